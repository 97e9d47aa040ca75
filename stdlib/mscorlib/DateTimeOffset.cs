using System.Globalization;

namespace System
{
    [Serializable]
    public struct DateTimeOffset : IComparable, IFormattable, IComparable<DateTimeOffset>, IEquatable<DateTimeOffset>
    {
        public static readonly DateTimeOffset MinValue = new DateTimeOffset(0, TimeSpan.Zero);
        public static readonly DateTimeOffset MaxValue = new DateTimeOffset(DateTime.MaxValue, TimeSpan.Zero);

        public DateTimeOffset(DateTime dateTime) : this(dateTime, dateTime.UtcOffset) { }

        public DateTimeOffset(DateTime dateTime, TimeSpan offset) : this(dateTime.Ticks, offset)
        {
            if (dateTime.Kind != DateTimeKind.Unspecified && offset != dateTime.UtcOffset)
                throw Error.Argument("The UTC Offset of the dateTime parameter does not match the offset argument.",
                    "offset");
        }

        public DateTimeOffset(int year, int month, int day, int hour, int minute, int second, TimeSpan offset)
            : this(year, month, day, hour, minute, second, 0, offset) { }
        public DateTimeOffset(int year, int month, int day, int hour, int minute, int second, int millisecond,
            TimeSpan offset) : this(new DateTime(year, month, day, hour, minute, second, millisecond), offset) { }

        public DateTimeOffset(long ticks, TimeSpan offset)
        {
            if (offset.Ticks % TimeSpan.TicksPerMinute != 0)
                throw Error.Argument("Offset must be specified in whole minutes.", "offset");
            if (offset.Duration().Ticks > 14 * TimeSpan.TicksPerHour)
                throw Error.OutOfRange("offset", "Offset must be within plus or minus 14 hours.");
            UtcDateTime = new DateTime(ticks, DateTimeKind.Utc) - offset;
            Offset = offset;
        }

        public static DateTimeOffset Now => UtcNow.ToLocalTime();
        public static DateTimeOffset UtcNow => new DateTimeOffset(DateTime.UtcNow);

        public DateTime UtcDateTime { get; }
        public TimeSpan Offset { get; }
        public long UtcTicks => UtcDateTime.Ticks;
        public long Ticks => UtcTicks + Offset.Ticks;
        public DateTime DateTime => new DateTime(Ticks);
        public DateTime LocalDateTime => UtcDateTime.ToLocalTime();
        public DateTime Date => DateTime.Date;
        public TimeSpan TimeOfDay => DateTime.TimeOfDay;
        public DayOfWeek DayOfWeek => DateTime.DayOfWeek;
        public int DayOfYear => DateTime.DayOfYear;
        public int Year => DateTime.Year;
        public int Month => DateTime.Month;
        public int Day => DateTime.Day;
        public int Hour => DateTime.Hour;
        public int Minute => DateTime.Minute;
        public int Second => DateTime.Second;
        public int Millisecond => DateTime.Millisecond;

        public DateTimeOffset Add(TimeSpan timeSpan) => new DateTimeOffset(DateTime.Add(timeSpan), Offset);
        public DateTimeOffset AddTicks(long ticks) => new DateTimeOffset(DateTime.AddTicks(ticks), Offset);
        public DateTimeOffset AddYears(int years) => new DateTimeOffset(DateTime.AddYears(years), Offset);
        public DateTimeOffset AddMonths(int months) => new DateTimeOffset(DateTime.AddMonths(months), Offset);
        public DateTimeOffset AddDays(double days) => new DateTimeOffset(DateTime.AddDays(days), Offset);
        public DateTimeOffset AddHours(double hours) => new DateTimeOffset(DateTime.AddHours(hours), Offset);
        public DateTimeOffset AddMinutes(double minutes) => new DateTimeOffset(DateTime.AddMinutes(minutes), Offset);
        public DateTimeOffset AddSeconds(double seconds) => new DateTimeOffset(DateTime.AddSeconds(seconds), Offset);
        public DateTimeOffset AddMilliseconds(double milliseconds) =>
            new DateTimeOffset(DateTime.AddMilliseconds(milliseconds), Offset);
        public DateTimeOffset Subtract(TimeSpan value) => new DateTimeOffset(DateTime - value, Offset);
        public TimeSpan Subtract(DateTimeOffset value) => UtcDateTime - value.UtcDateTime;
        public DateTimeOffset ToOffset(TimeSpan offset) => new DateTimeOffset(UtcTicks + offset.Ticks, offset);
        public DateTimeOffset ToUniversalTime() => ToOffset(TimeSpan.Zero);
        public long ToFileTime() => UtcDateTime.ToFileTimeUtc();

        public static DateTimeOffset FromFileTime(long fileTime) => DateTime.FromFileTime(fileTime);
        public DateTimeOffset ToLocalTime() => ToOffset(new TimeSpan(DateTime.LocalOffset(UtcTicks)));
        public long ToUnixTimeSeconds() =>
            UtcTicks / TimeSpan.TicksPerSecond - DateTime.UnixEpoch / TimeSpan.TicksPerSecond;
        public static DateTimeOffset FromUnixTimeSeconds(long seconds) => DateTime.FromUnixTicks(0).AddSeconds(seconds);
        public long ToUnixTimeMilliseconds() =>
            UtcTicks / TimeSpan.TicksPerMillisecond - DateTime.UnixEpoch / TimeSpan.TicksPerMillisecond;
        public static DateTimeOffset FromUnixTimeMilliseconds(long milliseconds) =>
            DateTime.FromUnixTicks(0).AddMilliseconds(milliseconds);

        public static implicit operator DateTimeOffset(DateTime dateTime) => new DateTimeOffset(dateTime);
        public static DateTimeOffset operator +(DateTimeOffset dateTimeOffset, TimeSpan timeSpan) =>
            dateTimeOffset.Add(timeSpan);
        public static DateTimeOffset operator -(DateTimeOffset dateTimeOffset, TimeSpan timeSpan) =>
            dateTimeOffset.Subtract(timeSpan);
        public static TimeSpan operator -(DateTimeOffset left, DateTimeOffset right) => left.Subtract(right);
        public static bool operator ==(DateTimeOffset left, DateTimeOffset right) => left.UtcTicks == right.UtcTicks;
        public static bool operator !=(DateTimeOffset left, DateTimeOffset right) => left.UtcTicks != right.UtcTicks;
        public static bool operator <(DateTimeOffset left, DateTimeOffset right) => left.UtcTicks < right.UtcTicks;
        public static bool operator <=(DateTimeOffset left, DateTimeOffset right) => left.UtcTicks <= right.UtcTicks;
        public static bool operator >(DateTimeOffset left, DateTimeOffset right) => left.UtcTicks > right.UtcTicks;
        public static bool operator >=(DateTimeOffset left, DateTimeOffset right) => left.UtcTicks >= right.UtcTicks;

        public static int Compare(DateTimeOffset first, DateTimeOffset second) => first.CompareTo(second);
        public static bool Equals(DateTimeOffset first, DateTimeOffset second) => first == second;
        public int CompareTo(DateTimeOffset other) => UtcTicks.CompareTo(other.UtcTicks);
        int IComparable.CompareTo(object obj) =>
            obj == null ? 1 : obj is DateTimeOffset ? CompareTo((DateTimeOffset)obj)
            : throw Error.MustBe("DateTimeOffset");
        public bool Equals(DateTimeOffset other) => this == other;
        public bool EqualsExact(DateTimeOffset other) => this == other && Offset == other.Offset;
        public override bool Equals(object obj) => obj is DateTimeOffset && this == (DateTimeOffset)obj;
        public override int GetHashCode() => UtcTicks.GetHashCode();

        public override string ToString() => ToString(null, null);
        public string ToString(string format) => ToString(format, null);
        public string ToString(IFormatProvider formatProvider) => ToString(null, formatProvider);
        public string ToString(string format, IFormatProvider formatProvider) =>
            DateTimeFormatter.Format(DateTime, Offset, format, formatProvider);
        public static DateTimeOffset Parse(string input) => Parse(input, null);
        public static DateTimeOffset Parse(string input, IFormatProvider formatProvider) =>
            Parse(input, formatProvider, DateTimeStyles.None);
        public static DateTimeOffset Parse(string input, IFormatProvider formatProvider, DateTimeStyles styles) =>
            TryParse(input, formatProvider, styles, out DateTimeOffset result) ? result
            : throw DateTimeParser.Failure(input);
        public static DateTimeOffset ParseExact(string input, string format, IFormatProvider formatProvider) =>
            ParseExact(input, format, formatProvider, DateTimeStyles.None);
        public static DateTimeOffset ParseExact(string input, string format, IFormatProvider formatProvider,
            DateTimeStyles styles) =>
            TryParseExact(input, format ?? throw Error.Null("format"), formatProvider, styles,
            out DateTimeOffset result) ? result : throw DateTimeParser.Failure(input);
        public static bool TryParse(string input, out DateTimeOffset result) =>
            TryParse(input, null, DateTimeStyles.None, out result);
        public static bool TryParse(string input, IFormatProvider formatProvider, DateTimeStyles styles,
            out DateTimeOffset result) => Take(DateTimeParser.Read(input, formatProvider, styles), out result);
        public static bool TryParseExact(string input, string format, IFormatProvider formatProvider,
            DateTimeStyles styles, out DateTimeOffset result) =>
            Take(DateTimeParser.Read(input, new[] { format }, formatProvider, styles), out result);

        public static bool TryParseExact(string input, string[] formats, IFormatProvider formatProvider,
            DateTimeStyles styles,
            out DateTimeOffset result) => Take(DateTimeParser.Read(input, formats, formatProvider, styles), out result);
        public static DateTimeOffset ParseExact(string input, string[] formats, IFormatProvider formatProvider,
            DateTimeStyles styles) =>
            TryParseExact(input, formats, formatProvider, styles, out DateTimeOffset result) ? result
                : throw DateTimeParser.Failure(input);

        private static bool Take(DateTimeParser parsed, out DateTimeOffset result)
        {
            DateTimeOffset? moment = parsed?.ToDateTimeOffset();
            result = moment.GetValueOrDefault();
            return moment.HasValue;
        }
    }
}
