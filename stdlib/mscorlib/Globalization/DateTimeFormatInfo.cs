namespace System.Globalization
{
    [Serializable]
    public sealed class DateTimeFormatInfo : ICloneable, IFormatProvider
    {
        internal string[] Months =
            "January February March April May June July August September October November December ".Split(' ');
        internal string[] ShortMonths = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec ".Split(' ');
        internal string[] Days = "Sunday Monday Tuesday Wednesday Thursday Friday Saturday".Split(' ');
        internal string[] ShortDays = "Sun Mon Tue Wed Thu Fri Sat".Split(' ');
        private string am = "AM", pm = "PM", dateMark = "/", timeMark = ":";
        private string shortDate = "MM/dd/yyyy", longDate = "dddd, dd MMMM yyyy", shortTime = "HH:mm",
            longTime = "HH:mm:ss";
        private string monthDay = "MMMM dd", yearMonth = "yyyy MMMM", full;
        private DayOfWeek firstDay;

        public static DateTimeFormatInfo InvariantInfo => CultureInfo.InvariantCulture.DateTimeFormat;
        public static DateTimeFormatInfo CurrentInfo => CultureInfo.CurrentCulture.DateTimeFormat;
        public bool IsReadOnly { get; internal set; }

        public string AMDesignator { get => am; set => am = Checked(value); }
        public string PMDesignator { get => pm; set => pm = Checked(value); }
        public string DateSeparator { get => dateMark; set => dateMark = Checked(value); }
        public string TimeSeparator { get => timeMark; set => timeMark = Checked(value); }
        public string ShortDatePattern { get => shortDate; set => shortDate = Checked(value); }
        public string LongDatePattern { get => longDate; set => longDate = Checked(value); }
        public string ShortTimePattern { get => shortTime; set => shortTime = Checked(value); }
        public string LongTimePattern { get => longTime; set => longTime = Checked(value); }
        public string MonthDayPattern { get => monthDay; set => monthDay = Checked(value); }
        public string YearMonthPattern { get => yearMonth; set => yearMonth = Checked(value); }
        public string FullDateTimePattern { get => full ?? longDate + " " + longTime; set => full = Checked(value); }
        public string RFC1123Pattern => "ddd, dd MMM yyyy HH':'mm':'ss 'GMT'";
        public string SortableDateTimePattern => "yyyy'-'MM'-'dd'T'HH':'mm':'ss";
        public string UniversalSortableDateTimePattern => "yyyy'-'MM'-'dd HH':'mm':'ss'Z'";
        public DayOfWeek FirstDayOfWeek { get => firstDay; set => firstDay = Checked(value); }
        public Calendar Calendar => new GregorianCalendar();

        public CalendarWeekRule CalendarWeekRule =>
            firstDay == DayOfWeek.Monday ? CalendarWeekRule.FirstFourDayWeek : CalendarWeekRule.FirstDay;
        public string[] MonthNames { get => Copy(Months, 13); set => Months = Copy(Checked(value), 13); }
        public string[] AbbreviatedMonthNames { get => Copy(ShortMonths, 13); set =>
            ShortMonths = Copy(Checked(value), 13); }
        public string[] DayNames { get => Copy(Days, 7); set => Days = Copy(Checked(value), 7); }
        public string[] AbbreviatedDayNames { get => Copy(ShortDays, 7); set => ShortDays = Copy(Checked(value), 7); }

        public string GetMonthName(int month) =>
            (uint)(month - 1) < 13 ? Months[month - 1] : throw Error.OutOfRange("month");
        public string GetAbbreviatedMonthName(int month) =>
            (uint)(month - 1) < 13 ? ShortMonths[month - 1] : throw Error.OutOfRange("month");
        public string GetDayName(DayOfWeek dayofweek) =>
            (uint)dayofweek < 7 ? Days[(int)dayofweek] : throw Error.OutOfRange("dayofweek");
        public string GetAbbreviatedDayName(DayOfWeek dayofweek) =>
            (uint)dayofweek < 7 ? ShortDays[(int)dayofweek] : throw Error.OutOfRange("dayofweek");
        public static DateTimeFormatInfo GetInstance(IFormatProvider provider) =>
            provider?.GetFormat(typeof(DateTimeFormatInfo)) as DateTimeFormatInfo ?? CurrentInfo;
        public object GetFormat(Type formatType) => formatType == typeof(DateTimeFormatInfo) ? this : null;

        public object Clone()
        {
            var copy = (DateTimeFormatInfo)MemberwiseClone();
            copy.IsReadOnly = false;
            return copy;
        }

        /// The custom pattern that a format stands for. Some standard formats are the same in every culture.
        internal static string Expand(string format, ref DateTimeFormatInfo info)
        {
            if (format.Length != 1) return format;
            char kind = format[0];
            if ((kind | 0x20) == 'o' || (kind | 0x20) == 'r' || kind == 's' || kind == 'u') info = InvariantInfo;
            switch (kind)
            {
                case 'd': return info.shortDate;
                case 'D': return info.longDate;
                case 'f': return info.longDate + " " + info.shortTime;
                case 'F': case 'U': return info.FullDateTimePattern;
                case 'g': return info.shortDate + " " + info.shortTime;
                case 'G': return info.shortDate + " " + info.longTime;
                case 'm': case 'M': return info.monthDay;
                case 'o': case 'O': return "yyyy-MM-ddTHH:mm:ss.fffffffK";
                case 'r': case 'R': return info.RFC1123Pattern;
                case 's': return "yyyy-MM-ddTHH:mm:ss";
                case 't': return info.shortTime;
                case 'T': return info.longTime;
                case 'u': return info.UniversalSortableDateTimePattern;
                case 'y': case 'Y': return info.yearMonth;
                default: throw Error.Format();
            }
        }

        private T Checked<T>(T value) =>
            IsReadOnly ? throw CultureInfo.ReadOnlyError() : value != null ? value : throw Error.Null("value");
        private static string[] Copy(string[] names, int count) =>
            names.Length == count ? Array.Slice(names, 0, count)
            : throw Error.Argument("Length of the array must be " + count + ".", "value");
    }
}
