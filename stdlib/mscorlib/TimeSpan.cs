using System.Globalization;

namespace System
{
    [Serializable]
    public partial struct TimeSpan : IFormattable
    {
        public const long TicksPerMillisecond = 10000;
        public const long TicksPerSecond = 1000 * TicksPerMillisecond;
        public const long TicksPerMinute = 60 * TicksPerSecond;
        public const long TicksPerHour = 60 * TicksPerMinute;
        public const long TicksPerDay = 24 * TicksPerHour;
        private const long MaxMilliseconds = long.MaxValue / TicksPerMillisecond;
        private const string TooLong = "TimeSpan overflowed because the duration is too long.";

        public static readonly TimeSpan Zero = new TimeSpan(0);
        public static readonly TimeSpan MinValue = new TimeSpan(long.MinValue);
        public static readonly TimeSpan MaxValue = new TimeSpan(long.MaxValue);

        private readonly long ticks;

        public TimeSpan(long ticks) => this.ticks = ticks;
        public TimeSpan(int hours, int minutes, int seconds) : this(0, hours, minutes, seconds, 0) { }
        public TimeSpan(int days, int hours, int minutes, int seconds) : this(days, hours, minutes, seconds, 0) { }

        public TimeSpan(int days, int hours, int minutes, int seconds, int milliseconds)
        {
            long total = (((days * 24L + hours) * 60 + minutes) * 60 + seconds) * 1000 + milliseconds;
            ticks = Math.Abs(total) <= MaxMilliseconds ? total * TicksPerMillisecond
                : throw Error.OutOfRange(null, TooLong);
        }

        public long Ticks => ticks;
        public int Days => (int)(ticks / TicksPerDay);
        public int Hours => (int)(ticks / TicksPerHour % 24);
        public int Minutes => (int)(ticks / TicksPerMinute % 60);
        public int Seconds => (int)(ticks / TicksPerSecond % 60);
        public int Milliseconds => (int)(ticks / TicksPerMillisecond % 1000);
        public double TotalDays => ticks * (1.0 / TicksPerDay);
        public double TotalHours => ticks * (1.0 / TicksPerHour);
        public double TotalMinutes => ticks * (1.0 / TicksPerMinute);
        public double TotalSeconds => ticks * (1.0 / TicksPerSecond);
        public double TotalMilliseconds => ticks * (1.0 / TicksPerMillisecond);

        public static TimeSpan FromTicks(long value) => new TimeSpan(value);
        public static TimeSpan FromDays(double value) => Interval(value, TicksPerDay);
        public static TimeSpan FromHours(double value) => Interval(value, TicksPerHour);
        public static TimeSpan FromMinutes(double value) => Interval(value, TicksPerMinute);
        public static TimeSpan FromSeconds(double value) => Interval(value, TicksPerSecond);
        public static TimeSpan FromMilliseconds(double value) => Interval(value, TicksPerMillisecond);

        /// Rounded to the millisecond, as the Framework does.
        private static TimeSpan Interval(double value, long unit)
        {
            if (double.IsNaN(value))
                throw Error.Argument("TimeSpan does not accept floating point Not-a-Number values.");
            double milliseconds = value * (unit / TicksPerMillisecond) + (value >= 0 ? 0.5 : -0.5);
            return Math.Abs(milliseconds) <= MaxMilliseconds ? new TimeSpan((long)milliseconds * TicksPerMillisecond)
                : throw new OverflowException(TooLong);
        }

        public TimeSpan Add(TimeSpan ts)
        {
            long sum = ticks + ts.ticks;
            return ((ticks ^ sum) & (ts.ticks ^ sum)) >= 0 ? new TimeSpan(sum) : throw new OverflowException(TooLong);
        }

        public TimeSpan Subtract(TimeSpan ts)
        {
            long difference = ticks - ts.ticks;
            return ((ticks ^ ts.ticks) & (ticks ^ difference)) >= 0 ? new TimeSpan(difference)
                : throw new OverflowException(TooLong);
        }

        public TimeSpan Negate() => default(TimeSpan).Subtract(this);
        public TimeSpan Duration() => ticks < 0 ? Negate() : this;
        public static TimeSpan operator +(TimeSpan t) => t;
        public static TimeSpan operator -(TimeSpan t) => t.Negate();
        public static TimeSpan operator +(TimeSpan t1, TimeSpan t2) => t1.Add(t2);
        public static TimeSpan operator -(TimeSpan t1, TimeSpan t2) => t1.Subtract(t2);
        public static bool operator ==(TimeSpan t1, TimeSpan t2) => t1.ticks == t2.ticks;
        public static bool operator !=(TimeSpan t1, TimeSpan t2) => t1.ticks != t2.ticks;
        public static bool operator <(TimeSpan t1, TimeSpan t2) => t1.ticks < t2.ticks;
        public static bool operator <=(TimeSpan t1, TimeSpan t2) => t1.ticks <= t2.ticks;
        public static bool operator >(TimeSpan t1, TimeSpan t2) => t1.ticks > t2.ticks;
        public static bool operator >=(TimeSpan t1, TimeSpan t2) => t1.ticks >= t2.ticks;

        public static int Compare(TimeSpan t1, TimeSpan t2) => t1.CompareTo(t2);
        public static bool Equals(TimeSpan t1, TimeSpan t2) => t1 == t2;
        public int CompareTo(TimeSpan value) => ticks.CompareTo(value.ticks);

        public bool Equals(TimeSpan obj) => this == obj;
        public override int GetHashCode() => ticks.GetHashCode();

        public override string ToString() => ToString(null, null);
        public string ToString(string format) => ToString(format, null);
        public string ToString(string format, IFormatProvider formatProvider) =>
            TimeSpanText.Format(this, format, formatProvider);
        public static TimeSpan Parse(string s) => Result(TimeSpanText.Parse(s, out TimeSpan result), result);
        public static TimeSpan Parse(string input, IFormatProvider formatProvider) => Parse(input);
        public static TimeSpan ParseExact(string input, string format, IFormatProvider formatProvider) =>
            Result(TimeSpanText.Parse(input, format, out TimeSpan result), result);
        public static TimeSpan ParseExact(string input, string[] formats, IFormatProvider formatProvider) =>
            TryParseExact(input, formats, formatProvider, out TimeSpan result) ? result
            : throw TimeSpanText.Failure(Parsed.Malformed);

        public static bool TryParseExact(string input, string[] formats, IFormatProvider formatProvider,
            out TimeSpan result)
        {
            result = default(TimeSpan);
            foreach (string format in (formats ?? throw Error.Null("formats")))
                if (TryParseExact(input, format, formatProvider, out result)) return true;
            return false;
        }

        public static bool TryParse(string s, out TimeSpan result) => TimeSpanText.Parse(s, out result) == Parsed.Ok;
        public static bool TryParse(string input, IFormatProvider formatProvider, out TimeSpan result) =>
            TryParse(input, out result);
        public static bool TryParseExact(string input, string format, IFormatProvider formatProvider,
            out TimeSpan result) => TimeSpanText.Parse(input, format, out result) == Parsed.Ok;
        private static TimeSpan Result(Parsed outcome, TimeSpan value) =>
            outcome == Parsed.Ok ? value : throw TimeSpanText.Failure(outcome);
    }
}
