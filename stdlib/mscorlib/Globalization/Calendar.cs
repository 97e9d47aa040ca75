namespace System.Globalization
{
    public enum CalendarWeekRule { FirstDay, FirstFullWeek, FirstFourDayWeek }

    /// The Gregorian calendar is the only one.
    [Serializable]
    public abstract class Calendar
    {
        internal Calendar() { }

        public virtual int GetYear(DateTime time) => time.Year;
        public virtual int GetMonth(DateTime time) => time.Month;
        public virtual int GetDayOfMonth(DateTime time) => time.Day;
        public virtual int GetDayOfYear(DateTime time) => time.DayOfYear;
        public virtual DayOfWeek GetDayOfWeek(DateTime time) => time.DayOfWeek;
        public virtual bool IsLeapYear(int year) => DateTime.IsLeapYear(year);
        public virtual int GetDaysInYear(int year) => IsLeapYear(year) ? 366 : 365;
        public virtual int GetDaysInMonth(int year, int month) => DateTime.DaysInMonth(year, month);
        public virtual DateTime AddWeeks(DateTime time, int weeks) => time.AddDays(7.0 * weeks);
        public virtual DateTime AddYears(DateTime time, int years) => time.AddYears(years);
        public virtual DateTime AddMonths(DateTime time, int months) => time.AddMonths(months);
        public virtual DateTime AddDays(DateTime time, int days) => time.AddDays(days);
        public virtual DateTime AddHours(DateTime time, int hours) => time.AddHours(hours);
        public virtual DateTime AddMinutes(DateTime time, int minutes) => time.AddMinutes(minutes);
        public virtual DateTime AddSeconds(DateTime time, int seconds) => time.AddSeconds(seconds);
        public virtual int GetHour(DateTime time) => time.Hour;
        public virtual int GetMinute(DateTime time) => time.Minute;
        public virtual int GetSecond(DateTime time) => time.Second;
        public virtual int GetMonthsInYear(int year) => 12;
        public virtual DateTime ToDateTime(int year, int month, int day, int hour, int minute, int second,
            int millisecond) =>
            new DateTime(year, month, day, hour, minute, second, millisecond);

        public virtual int GetWeekOfYear(DateTime time, CalendarWeekRule rule, DayOfWeek firstDayOfWeek)
        {
            int day = time.DayOfYear - 1, lead = ((time.DayOfWeek - firstDayOfWeek - day) % 7 + 7) % 7;
            int needed = rule == CalendarWeekRule.FirstDay ? 1 : rule == CalendarWeekRule.FirstFullWeek ? 7 : 4;
            int week = (day + lead) / 7 + (7 - lead >= needed ? 1 : 0);
            return week > 0 ? week : GetWeekOfYear(time.AddDays(-day - 1), rule, firstDayOfWeek);
        }
    }

    [Serializable]
    public class GregorianCalendar : Calendar { }
}
