using System.Globalization;
using System.Runtime.CompilerServices;

namespace System
{
    [Serializable]
    public partial struct DateTime : IFormattable
    {
        internal const long UnixEpoch = 719162 * TimeSpan.TicksPerDay;
        private const long OleEpoch = 693593 * TimeSpan.TicksPerDay;
        private const long FileTimeEpoch = 584388 * TimeSpan.TicksPerDay, MaxTicks = 3652059 * TimeSpan.TicksPerDay - 1;

        // Dates are computed in years that start in March, so that a leap day comes last.
        private const int DaysFromMarchToJanuary = 306, DaysPer400Years = 146097;
        private const int KindShift = 62;
        // The kind of a local time that is the first of two with the same reading.
        private const ulong LocalBeforeChange = 3;

        public static readonly DateTime MinValue = new DateTime(0);
        public static readonly DateTime MaxValue = new DateTime(MaxTicks);

        private readonly ulong data;

        public DateTime(long ticks) : this(ticks, DateTimeKind.Unspecified) { }
        private DateTime(ulong data) => this.data = data;

        public DateTime(long ticks, DateTimeKind kind)
        {
            if ((ulong)ticks > MaxTicks)
                throw Error.OutOfRange("ticks",
                    "Ticks must be between DateTime.MinValue.Ticks and DateTime.MaxValue.Ticks.");
            if ((uint)kind > (uint)DateTimeKind.Local) throw Error.Argument("Invalid DateTimeKind value.", "kind");
            data = (ulong)ticks | (ulong)kind << KindShift;
        }

        public DateTime(int year, int month, int day) : this(DateTicks(year, month, day)) { }
        public DateTime(int year, int month, int day, Calendar calendar) : this(year, month, day) { }
        public DateTime(int year, int month, int day, int hour, int minute, int second)
            : this(year, month, day, hour, minute, second, 0) { }
        public DateTime(int year, int month, int day, int hour, int minute, int second, DateTimeKind kind)
            : this(year, month, day, hour, minute, second, 0, kind) { }
        public DateTime(int year, int month, int day, int hour, int minute, int second, int millisecond)
            : this(year, month, day, hour, minute, second, millisecond, DateTimeKind.Unspecified) { }
        public DateTime(int year, int month, int day, int hour, int minute, int second, int millisecond,
            DateTimeKind kind)
            : this(DateTicks(year, month, day) + TimeTicks(hour, minute, second, millisecond), kind) { }

        public static DateTime UtcNow => FromUnixTicks(NativeSystem.WallClock());
        public static DateTime Now => UtcNow.ToLocalTime();
        public static DateTime Today => Now.Date;

        public long Ticks => (long)(data & (1UL << KindShift) - 1);
        public DateTimeKind Kind => (DateTimeKind)Math.Min(data >> KindShift, (ulong)DateTimeKind.Local);
        public DateTime Date => new DateTime(Ticks - TimeOfDay.Ticks, Kind);
        public TimeSpan TimeOfDay => new TimeSpan(Ticks - DayNumber * TimeSpan.TicksPerDay);
        private uint DayNumber => (uint)((ulong)Ticks / TimeSpan.TicksPerDay);
        public int Year => Split(out int month, out int day);

        public int Month
        {
            get
            {
                Split(out int month, out int day);
                return month;
            }
        }

        public int Day
        {
            get
            {
                Split(out int month, out int day);
                return day;
            }
        }

        public DayOfWeek DayOfWeek => (DayOfWeek)((DayNumber + 1) % 7);
        public int DayOfYear => (this - new DateTime(Year, 1, 1)).Days + 1;
        public int Hour => (int)((ulong)Ticks / TimeSpan.TicksPerHour % 24);
        public int Minute => (int)((ulong)Ticks / TimeSpan.TicksPerMinute % 60);
        public int Second => (int)((ulong)Ticks / TimeSpan.TicksPerSecond % 60);
        public int Millisecond => (int)((ulong)Ticks / TimeSpan.TicksPerMillisecond % 1000);

        public static bool IsLeapYear(int year) =>
            (uint)(year - 1) < 9999 ? year % 4 == 0 && (year % 100 != 0 || year % 400 == 0)
            : throw Error.OutOfRange("year", "Year must be between 1 and 9999.");

        public static int DaysInMonth(int year, int month)
        {
            if ((uint)(month - 1) >= 12) throw Error.OutOfRange("month", "Month must be between one and twelve.");
            int february = IsLeapYear(year) ? 29 : 28;
            return month == 2 ? february : 30 + (month + month / 8) % 2;
        }

        internal static bool IsDate(int year, int month, int day) =>
            (uint)(year - 1) < 9999 && (uint)(month - 1) < 12 && day > 0
            && (day <= 28 || day <= DaysInMonth(year, month));

        private static long DateTicks(int year, int month, int day)
        {
            if (!IsDate(year, month, day))
                throw Error.OutOfRange(null, "Year, Month, and Day parameters describe an un-representable DateTime.");
            uint years = (uint)(month <= 2 ? year - 1 : year), fromMarch = (uint)(month <= 2 ? month + 9 : month - 3);
            uint days = years * 365 + years / 4 - years / 100 + years / 400 + (fromMarch * 153 + 2) / 5;
            return (days + day - 1 - DaysFromMarchToJanuary) * TimeSpan.TicksPerDay;
        }

        private static long TimeTicks(int hour, int minute, int second, int millisecond)
        {
            if ((uint)millisecond > 999)
                throw Error.OutOfRange("millisecond", "Valid values are between 0 and 999, inclusive.");
            if ((uint)hour > 23 || (uint)minute > 59 || (uint)second > 59)
                throw Error.OutOfRange(null,
                    "Hour, Minute, and Second parameters describe an un-representable DateTime.");
            return new TimeSpan(0, hour, minute, second, millisecond).Ticks;
        }

        /// Returns the year.
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal int Split(out int month, out int day)
        {
            uint quarters = 4 * (DayNumber + DaysFromMarchToJanuary) + 3;
            uint inCentury = quarters % DaysPer400Years | 3, inYear = inCentury % 1461 / 4;
            uint fromMarch = (5 * inYear + 2) / 153, nextYear = fromMarch / 10;
            month = (int)(fromMarch + 3 - 12 * nextYear);
            day = (int)(inYear - (153 * fromMarch + 2) / 5 + 1);
            return (int)(quarters / DaysPer400Years * 100 + inCentury / 1461 + nextYear);
        }

        public DateTime Add(TimeSpan value) => AddTicks(value.Ticks);
        public DateTime AddTicks(long value) =>
            value >= -Ticks && value <= MaxTicks - Ticks ? new DateTime(Ticks + value, Kind)
            : throw Unrepresentable("value");
        public DateTime AddDays(double value) => Add(value, TimeSpan.TicksPerDay);
        public DateTime AddHours(double value) => Add(value, TimeSpan.TicksPerHour);
        public DateTime AddMinutes(double value) => Add(value, TimeSpan.TicksPerMinute);
        public DateTime AddSeconds(double value) => Add(value, TimeSpan.TicksPerSecond);
        public DateTime AddMilliseconds(double value) => Add(value, TimeSpan.TicksPerMillisecond);
        private DateTime Add(double value, long unit) =>
            Math.Abs(value * unit) <= MaxTicks
            ? Add(TimeSpan.FromMilliseconds(value * (unit / TimeSpan.TicksPerMillisecond)))
            : throw Unrepresentable("value");
        public DateTime AddYears(int value) =>
            value >= -10000 && value <= 10000 ? AddMonths(value * 12) : throw Unrepresentable("value");

        public DateTime AddMonths(int months)
        {
            long total = Split(out int month, out int day) * 12L + month - 1 + months;
            if (total < 12 || total >= 10000 * 12) throw Unrepresentable("months");
            int year = (int)(total / 12);
            month = (int)(total % 12) + 1;
            return new DateTime(DateTicks(year, month, day <= 28 ? day : Math.Min(day, DaysInMonth(year, month)))
                + TimeOfDay.Ticks,
                Kind);
        }

        public TimeSpan Subtract(DateTime value) => new TimeSpan(Ticks - value.Ticks);
        public DateTime Subtract(TimeSpan value) => AddTicks(-value.Ticks);
        private static Exception Unrepresentable(string name) =>
            Error.OutOfRange(name, "The added or subtracted value results in an un-representable DateTime.");

        public static DateTime operator +(DateTime d, TimeSpan t) => d.Add(t);
        public static DateTime operator -(DateTime d, TimeSpan t) => d.Subtract(t);
        public static TimeSpan operator -(DateTime d1, DateTime d2) => d1.Subtract(d2);
        public static bool operator ==(DateTime d1, DateTime d2) => d1.Ticks == d2.Ticks;
        public static bool operator !=(DateTime d1, DateTime d2) => d1.Ticks != d2.Ticks;
        public static bool operator <(DateTime t1, DateTime t2) => t1.Ticks < t2.Ticks;
        public static bool operator <=(DateTime t1, DateTime t2) => t1.Ticks <= t2.Ticks;
        public static bool operator >(DateTime t1, DateTime t2) => t1.Ticks > t2.Ticks;
        public static bool operator >=(DateTime t1, DateTime t2) => t1.Ticks >= t2.Ticks;

        public static int Compare(DateTime t1, DateTime t2) => t1.CompareTo(t2);
        public static bool Equals(DateTime t1, DateTime t2) => t1 == t2;
        public int CompareTo(DateTime value) => Ticks.CompareTo(value.Ticks);

        public bool Equals(DateTime value) => this == value;
        public override int GetHashCode() => Ticks.GetHashCode();

        public static DateTime SpecifyKind(DateTime value, DateTimeKind kind) => new DateTime(value.Ticks, kind);
        public DateTime ToLocalTime()
        {
            if (Kind == DateTimeKind.Local) return this;
            long offset = LocalOffset(Ticks);
            DateTime local = Clamped(Ticks + offset, DateTimeKind.Local);
            return local.UtcOffset.Ticks == offset ? local
                : new DateTime((ulong)local.Ticks | LocalBeforeChange << KindShift);
        }
        public DateTime ToUniversalTime() => Clamped(Ticks - UtcOffset.Ticks, DateTimeKind.Utc);
        public long ToFileTime() => ToUniversalTime().ToFileTimeUtc();
        public long ToFileTimeUtc() =>
            Kind == DateTimeKind.Local ? ToFileTime() : Ticks >= FileTimeEpoch ? Ticks - FileTimeEpoch
            : throw Error.OutOfRange(null, "Not a valid Win32 FileTime.");
        public static DateTime FromFileTime(long fileTime) => FromFileTimeUtc(fileTime).ToLocalTime();

        public double ToOADate()
        {
            // Before its epoch, the days count back but the time of day still counts forward.
            double days = Ticks == 0 ? 0 : (Date.Ticks - OleEpoch) / TimeSpan.TicksPerDay;
            double time = TimeOfDay.Ticks / TimeSpan.TicksPerMillisecond / 86400000.0;
            return days < 0 ? days - time : days + time;
        }

        public static DateTime FromOADate(double d) =>
            d > -657435 && d < 2958466 ? new DateTime(OleEpoch).AddDays(Math.Truncate(d)).AddDays(Math.Abs(d % 1))
            : throw Error.Argument("Not a legal OleAut date.");

        public bool IsDaylightSavingTime() => Kind != DateTimeKind.Utc && TimeZoneInfo.Local.IsDaylightSavingTime(this);
        public static DateTime FromFileTimeUtc(long fileTime) =>
            new DateTime(fileTime >= 0 ? fileTime + FileTimeEpoch : -1, DateTimeKind.Utc);
        public long ToBinary() => Kind == DateTimeKind.Local ? ToUniversalTime().Ticks | long.MinValue : (long)data;

        public static DateTime FromBinary(long dateData)
        {
            long ticks = dateData & (1L << KindShift) - 1;
            return dateData < 0 ? new DateTime(ticks).ToLocalTime()
                : new DateTime(ticks, (DateTimeKind)(dateData >> KindShift));
        }

        /// How far this clock reading is ahead of UTC; an unspecified kind counts as local.
        internal TimeSpan UtcOffset =>
            new TimeSpan(Kind == DateTimeKind.Utc ? 0
                : data >> KindShift == LocalBeforeChange ? LocalOffset(Ticks - TimeSpan.TicksPerDay)
                : NativeZone.Local.OffsetOfClock(Ticks, out int occurrences));
        internal static DateTime FromUnixTicks(long ticks) => Clamped(ticks + UnixEpoch, DateTimeKind.Utc);
        internal static DateTime Clamped(long ticks, DateTimeKind kind) =>
            new DateTime(Math.Max(0, Math.Min(ticks, MaxTicks)), kind);
        internal static long LocalOffset(long utcTicks) => NativeZone.Local.At(utcTicks).Offset;

        public override string ToString() => ToString(null, null);
        public string ToString(string format) => ToString(format, null);
        public string ToString(IFormatProvider provider) => ToString(null, provider);
        public string ToString(string format, IFormatProvider provider) =>
            DateTimeFormatter.Format(this, null, format, provider);
        public string ToShortDateString() => ToString("d");
        public string ToLongDateString() => ToString("D");
        public string ToShortTimeString() => ToString("t");
        public string ToLongTimeString() => ToString("T");

        public static DateTime Parse(string s) => Parse(s, null);
        public static DateTime Parse(string s, IFormatProvider provider) => Parse(s, provider, DateTimeStyles.None);
        public static DateTime Parse(string s, IFormatProvider provider, DateTimeStyles styles) =>
            TryParse(s, provider, styles, out DateTime result) ? result : throw DateTimeParser.Failure(s);
        public static DateTime ParseExact(string s, string format, IFormatProvider provider) =>
            ParseExact(s, format, provider, DateTimeStyles.None);
        public static DateTime ParseExact(string s, string format, IFormatProvider provider, DateTimeStyles style) =>
            ParseExact(s, new[] { (format ?? throw Error.Null("format")) }, provider, style);
        public static DateTime ParseExact(string s, string[] formats, IFormatProvider provider, DateTimeStyles style) =>
            TryParseExact(s, formats ?? throw Error.Null("formats"), provider, style, out DateTime result) ? result
            : throw DateTimeParser.Failure(s);
        public static bool TryParse(string s, out DateTime result) =>
            TryParse(s, null, DateTimeStyles.None, out result);
        public static bool TryParse(string s, IFormatProvider provider, DateTimeStyles styles, out DateTime result) =>
            Take(DateTimeParser.Read(s, provider, styles), out result);
        public static bool TryParseExact(string s, string format, IFormatProvider provider, DateTimeStyles style,
            out DateTime result) => TryParseExact(s, new[] { format }, provider, style, out result);
        public static bool TryParseExact(string s, string[] formats, IFormatProvider provider, DateTimeStyles style,
            out DateTime result) => Take(DateTimeParser.Read(s, formats, provider, style), out result);

        private static bool Take(DateTimeParser parsed, out DateTime result)
        {
            result = parsed?.ToDateTime() ?? default(DateTime);
            return parsed != null;
        }
    }
}
