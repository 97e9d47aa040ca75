using System.Collections.Generic;
using System.Text;

namespace System.Globalization
{
    /// Writes and reads durations.
    internal static class TimeSpanText
    {
        public static string Format(TimeSpan span, string format, IFormatProvider provider)
        {
            var text = new StringBuilder(26);
            ulong ticks = (ulong)(span.Ticks < 0 ? -span.Ticks : span.Ticks);
            int days = (int)(ticks / TimeSpan.TicksPerDay);
            var time = new TimeSpan((long)(ticks % TimeSpan.TicksPerDay));
            if (string.IsNullOrEmpty(format)) format = "c";
            if (format.Length == 1)
            {
                if (span.Ticks < 0) text.Append('-');
                int fraction = (int)(time.Ticks % TimeSpan.TicksPerSecond);
                if (format[0] == 'c' || (format[0] | 0x20) == 't')
                {
                    if (days > 0) text.AppendDigits(days, 1).Append('.');
                    text.AppendDigits(time.Hours, 2).Append(':').AppendDigits(time.Minutes, 2).Append(':');
                    text.AppendDigits(time.Seconds, 2);
                    return (fraction == 0 ? text : text.Append('.').AppendDigits(fraction, 7)).ToString();
                }
                format = Standard(format[0], days > 0, fraction != 0, provider);
            }
            for (var part = new TimePattern(format); part.MoveNext();)
            {
                if (part.Letter == 0) text.Append(part.Literal);
                else if (part.Letter == 'f' || part.Letter == 'F') part.AppendFraction(text, time.Ticks);
                else text.AppendDigits(part.Letter == 'd' && part.Repeat <= 8 ? days
                    : (int)(time.Ticks / Unit(ref part) % 60), part.Repeat);
            }
            return text.ToString();
        }

        private static string Standard(char kind, bool hasDays, bool hasFraction, IFormatProvider provider)
        {
            string point = "'" + NumberFormatInfo.GetInstance(provider).NumberDecimalSeparator + "'";
            if (kind == 'g') return (hasDays ? @"d\:" : "") + @"h\:mm\:ss" + (hasFraction ? point + "FFFFFFF" : "");
            return kind == 'G' ? @"d\:hh\:mm\:ss" + point + "fffffff" : throw Error.Format();
        }

        private static long Unit(ref TimePattern part)
        {
            int place = part.Repeat > 2 ? -1 : "smh".IndexOf(part.Letter);
            return place == 0 ? TimeSpan.TicksPerSecond : place == 1 ? TimeSpan.TicksPerMinute : place == 2
                ? TimeSpan.TicksPerHour : throw Error.Format();
        }

        /// Reads "[-]d" or "[-][d.]h:m[:s[.f]]"; a colon may also follow the days.
        public static Parsed Parse(string text, out TimeSpan result)
        {
            result = default(TimeSpan);
            if (text == null) return Parsed.Null;
            var input = new TimeScanner(text.Trim());
            bool negative = input.Accept("-");
            int first = input.Number(1, 9), fraction = 0;
            bool hasDays = input.AtEnd || input.Accept(".");
            var parts = new List<int> { first };
            if (hasDays && !input.AtEnd) parts.Add(input.Number(1, 9));
            while (input.Accept(":")) parts.Add(input.Number(1, 9));
            if (!hasDays && parts.Count < 4 && !(parts.Count == 3 && first > 23)) parts.Insert(0, 0);
            if (parts.Count == 4 && (input.Accept(".") || input.Accept(","))) fraction = input.Fraction(1, 7);
            if (!input.AtEnd || parts.Count == 2 || parts.Count > 4 || parts.Contains(-1) || fraction < 0)
                return Parsed.Malformed;
            while (parts.Count < 4) parts.Add(0);
            if (parts[0] > TimeSpan.MaxValue.Days || parts[1] > 23 || parts[2] > 59 || parts[3] > 59)
                return Parsed.Overflow;
            ulong ticks = (ulong)parts[0] * TimeSpan.TicksPerDay
                + (ulong)(new TimeSpan(parts[1], parts[2], parts[3]).Ticks + fraction);
            if (ticks > NumberParser.Limit(TypeCode.Int64, negative)) return Parsed.Overflow;
            result = new TimeSpan(negative ? -(long)ticks : (long)ticks);
            return Parsed.Ok;
        }

        public static Parsed Parse(string text, string format, out TimeSpan result)
        {
            if (format?.Length == 1) return Parse(text, out result);
            result = default(TimeSpan);
            if (text == null || format == null) return Parsed.Null;
            var input = new TimeScanner(text);
            long ticks = 0;
            for (var part = new TimePattern(format); part.MoveNext();)
            {
                char letter = part.Letter;
                int value = letter == 0 ? (input.Accept(part.Literal) ? 0 : -1) : letter == 'f' || letter == 'F'
                    ? input.Fraction(letter == 'f' ? part.Repeat : 0, part.Repeat)
                    : input.Number(part.Repeat, letter == 'd' && part.Repeat == 1 ? 8 : Math.Max(part.Repeat, 2));
                if (value < 0) return Parsed.Malformed;
                if (value > (letter == 'd' ? TimeSpan.MaxValue.Days - 1 : letter == 'h' ? 23
                    : letter == 'm' || letter == 's' ? 59 : value)) return Parsed.Overflow;
                ticks += value * (letter == 'd' ? TimeSpan.TicksPerDay : letter == 0 || letter == 'f' || letter == 'F'
                    ? 1 : Unit(ref part));
            }
            if (!input.AtEnd) return Parsed.Malformed;
            result = new TimeSpan(ticks);
            return Parsed.Ok;
        }

        public static Exception Failure(Parsed outcome) =>
            outcome == Parsed.Null ? Error.Null("input") : outcome == Parsed.Malformed
            ? Error.Format("String was not recognized as a valid TimeSpan.")
            : new OverflowException(
            "The TimeSpan could not be parsed because at least one of the numeric components is out of range or "
            + "contains too many digits.");
    }
}
