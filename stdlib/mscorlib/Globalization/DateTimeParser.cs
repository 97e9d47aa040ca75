using System.Collections.Generic;

namespace System.Globalization
{
    /// Collects the parts of a date and time from text, freely or by a pattern. A part not given is -1.
    internal sealed class DateTimeParser
    {
        private const int LastTwoDigitYear = 2029;

        private TimeScanner input;
        private DateTimeFormatInfo info;
        private readonly DateTimeStyles styles;
        private int year = -1, month = -1, day = -1, weekday = -1, half = -1;
        private int hour, minute, second, fraction;
        private bool hasTime, saysUtc;

        // The "r" and "u" formats are in UTC, which only a DateTimeOffset takes note of.
        private bool impliesUtc;
        private TimeSpan? offset;
        private DateTime clock;

        private DateTimeParser(string text, IFormatProvider provider, DateTimeStyles styles)
        {
            input = new TimeScanner(text);
            info = DateTimeFormatInfo.GetInstance(provider);
            this.styles = styles;
        }

        /// Null if the text is not a date.
        public static DateTimeParser Read(string text, IFormatProvider provider, DateTimeStyles styles)
        {
            if (text == null) return null;
            var parser = new DateTimeParser(text, provider, styles);
            return parser.ReadFreely() && parser.Assemble() ? parser : null;
        }

        public static DateTimeParser Read(string text, string[] formats, IFormatProvider provider,
            DateTimeStyles styles)
        {
            if (text == null || formats == null) return null;
            foreach (string format in formats)
            {
                var parser = new DateTimeParser(text, provider, styles);
                if (!string.IsNullOrEmpty(format) && parser.ReadExactly(format) && parser.Assemble()) return parser;
            }
            return null;
        }

        public static Exception Failure(string text) =>
            text == null ? Error.Null("s") : Error.Format("String was not recognized as a valid DateTime.");

        public DateTime ToDateTime()
        {
            if (offset == null && !Has(DateTimeStyles.AssumeLocal | DateTimeStyles.AssumeUniversal)) return clock;
            bool wantsUtc = Has(DateTimeStyles.AdjustToUniversal) || saysUtc && Has(DateTimeStyles.RoundtripKind);
            if (offset == null && Has(DateTimeStyles.AssumeLocal) && !wantsUtc)
                return DateTime.SpecifyKind(clock, DateTimeKind.Local);
            DateTime utc = DateTime.Clamped(clock.Ticks - Offset.Ticks, DateTimeKind.Utc);
            return wantsUtc ? utc : utc.ToLocalTime();
        }

        /// Null if the offset, or the time in UTC, is out of range.
        public DateTimeOffset? ToDateTimeOffset()
        {
            TimeSpan ahead = impliesUtc ? TimeSpan.Zero : Offset;
            if (ahead.Duration() > new TimeSpan(14, 0, 0)
                || (ulong)(clock.Ticks - ahead.Ticks) > (ulong)DateTime.MaxValue.Ticks)
                return null;
            var moment = new DateTimeOffset(clock, ahead);
            return Has(DateTimeStyles.AdjustToUniversal) ? moment.ToUniversalTime() : moment;
        }

        private TimeSpan Offset => offset ?? (Has(DateTimeStyles.AssumeUniversal) ? TimeSpan.Zero : clock.UtcOffset);
        private bool Has(DateTimeStyles style) => (styles & style) != 0;
        private static int FullYear(int twoDigits) =>
            twoDigits < 0 ? -1 : LastTwoDigitYear - (LastTwoDigitYear - twoDigits) % 100;

        private bool Assemble()
        {
            if (year < 0)
            {
                DateTime today = Has(DateTimeStyles.NoCurrentDateDefault) ? default(DateTime) : DateTime.Now;
                year = today.Year;
                if (month < 0 && day < 0)
                {
                    month = today.Month;
                    day = today.Day;
                }
            }
            if (month < 0) month = 1;
            if (day < 0) day = 1;
            if (half == 0 && hour > 12) return false;
            if (half >= 0 && hour <= 12) hour = hour % 12 + 12 * half;
            if (!DateTime.IsDate(year, month, day) || hour > 23 || minute > 59 || second > 59) return false;
            clock = DateTime.Clamped(new DateTime(year, month, day, hour, minute, second).Ticks + fraction,
                DateTimeKind.Unspecified);
            return weekday < 0 || weekday == (int)clock.DayOfWeek;
        }

        private bool ReadFreely()
        {
            var numbers = new List<int>();
            int yearPlace = -1, partsBeforeTime = -1;
            for (input.SkipWhite(); !input.AtEnd; input.SkipWhite())
            {
                // A minus sign starts an offset after a time or a whole date. Elsewhere it joins the parts of a date.
                int parts = numbers.Count + (month < 0 ? 0 : 1);
                bool offsetMayFollow = parts == partsBeforeTime || parts == 3 && char.IsAsciiDigit(input.AfterNext);
                if (char.IsAsciiDigit(input.Next))
                {
                    int start = input.Position, number = input.Number(1, 9);
                    if (input.Position - start > 2 && yearPlace < 0) yearPlace = numbers.Count;
                    if (!hasTime && ReadTime(number)) partsBeforeTime = parts;
                    else numbers.Add(number);
                }
                else if (offset == null && offsetMayFollow && (input.Next == '+' || input.Next == '-'))
                {
                    if (!ReadOffset()) return false;
                }
                else if (char.IsLetter(input.Next))
                {
                    if (!ReadWord() || char.IsLetter(input.Next)) return false;
                }
                else if (input.Next >= ',' && input.Next <= '/') input.Position++;
                else return false;
            }
            if (numbers.Count == 0 && month < 0) return hasTime;
            return AssignDate(numbers, yearPlace);
        }

        private bool ReadTime(int first)
        {
            if (input.Accept(':'))
            {
                minute = input.Number(1, 2);
                if (input.Accept(':')) second = input.Number(1, 2);
                if (input.Accept('.')) fraction = input.Fraction(1, int.MaxValue);
            }
            else
            {
                input.SkipWhite();
                if (!char.IsLetter(input.Next) || char.IsAsciiDigit(input.AfterNext) || !ReadHalf(false)) return false;
            }
            // An impossible hour fails the whole text later.
            hour = (minute | second | fraction) < 0 ? 99 : first;
            return hasTime = true;
        }

        private bool ReadWord()
        {
            if (input.Next == 'T' && char.IsAsciiDigit(input.AfterNext)) return input.Accept('T');
            if (ReadName(info.Months, ref month, 1) || ReadName(info.Days, ref weekday, 0)) return true;
            if (ReadName(info.ShortMonths, ref month, 1) || ReadName(info.ShortDays, ref weekday, 0)) return true;
            return ReadHalf(false) || ReadUtc() || input.Accept('T');
        }

        private bool ReadName(string[] names, ref int part, int first)
        {
            int index = input.AcceptName(names);
            if (index >= 0) part = index + first;
            return index >= 0;
        }

        private bool ReadHalf(bool initial)
        {
            string am = info.AMDesignator, pm = info.PMDesignator;
            return ReadName(initial ? new[] { am.First.ToString(), pm.First.ToString() } : new[] { am, pm }, ref half,
                0);
        }

        private bool ReadUtc()
        {
            if (!input.Accept('Z') && !input.Accept("GMT")) return false;
            offset = TimeSpan.Zero;
            return saysUtc = true;
        }

        private bool ReadOffset()
        {
            bool negative = input.Accept('-');
            if (!negative && !input.Accept('+')) return false;
            int hours = input.Number(1, 2), minutes = input.Accept(':') ? input.Number(2, 2) : input.Number(0, 2);
            offset = new TimeSpan(hours, minutes, 0);
            if (negative) offset = -offset;
            return (uint)hours <= 14 && (uint)minutes < 60;
        }

        /// A long number is the year; the others follow the culture's order, or year-month-day after a leading year.
        private bool AssignDate(List<int> numbers, int yearPlace)
        {
            string pattern = info.ShortDatePattern;
            int wanted = month < 0 ? 3 : 2;
            bool dayFirst = yearPlace != 0 && pattern.IndexOf('d') < pattern.IndexOf('M');
            if (yearPlace >= 0)
            {
                if (yearPlace >= numbers.Count) return false;
                year = numbers[yearPlace];
                numbers.RemoveAt(yearPlace);
            }
            else if (numbers.Count == wanted)
            {
                int place = pattern.First == 'y' ? 0 : wanted - 1;
                year = FullYear(numbers[place]);
                numbers.RemoveAt(place);
            }
            if (month < 0)
            {
                if (numbers.Count == 0 || numbers.Count == 1 && year < 0) return false;
                int place = dayFirst ? numbers.Count - 1 : 0;
                month = numbers[place];
                numbers.RemoveAt(place);
            }
            if (numbers.Count == 1) day = numbers[0];
            return numbers.Count == 1 || numbers.Count == 0 && year >= 0;
        }

        private bool ReadExactly(string format)
        {
            var pattern = new TimePattern(DateTimeFormatInfo.Expand(format, ref info));
            if (format == "U") offset = TimeSpan.Zero;
            impliesUtc = format == "r" || format == "R" || format == "u";
            if (Has(DateTimeStyles.AllowLeadingWhite)) input.SkipWhite();
            while (pattern.MoveNext())
            {
                if (Has(DateTimeStyles.AllowInnerWhite)) input.SkipWhite();
                if (!ReadPart(ref pattern)) return false;
            }
            if (Has(DateTimeStyles.AllowTrailingWhite)) input.SkipWhite();
            return input.AtEnd;
        }

        private bool ReadPart(ref TimePattern part)
        {
            int repeat = part.Repeat, least = Math.Min(repeat, 2);
            switch (part.Letter)
            {
                case '\0': return input.Accept(part.Literal);
                case '/': return input.Accept(info.DateSeparator);
                case ':': return input.Accept(info.TimeSeparator);
                case '.': return input.Accept('.') || part.Following == 'F';
                case ' ': return input.Accept(' ') || Has(DateTimeStyles.AllowInnerWhite);
                case 'g': return input.Accept("A.D.") || input.Accept("AD");
                case 'y': return (year = repeat <= 2 ? FullYear(input.Number(least, 2))
                    : input.Number(repeat, Math.Max(repeat, 4))) >= 0;
                case 'M': return repeat <= 2 ? (month = input.Number(least, 2)) >= 0
                    : ReadName(repeat == 3 ? info.ShortMonths : info.Months, ref month, 1);
                case 'd': return repeat <= 2 ? (day = input.Number(least, 2)) >= 0
                    : ReadName(repeat == 3 ? info.ShortDays : info.Days, ref weekday, 0);
                case 'H': return (hour = input.Number(least, 2)) >= 0;
                case 'h':
                    half = Math.Max(half, 0);
                    return (uint)(hour = input.Number(least, 2)) <= 12;
                case 'm': return (minute = input.Number(least, 2)) >= 0;
                case 's': return (second = input.Number(least, 2)) >= 0;
                case 'f': return (fraction = input.Fraction(repeat, repeat)) >= 0;
                case 'F': return (fraction = input.Fraction(0, repeat)) >= 0;
                case 't': return ReadHalf(repeat == 1);
                case 'z': return ReadOffset();
                case 'Z': return ReadUtc();
                case 'K': return input.Next == '+' || input.Next == '-' ? ReadOffset() : input.Next != 'Z' || ReadUtc();
                default: return repeat == 1 ? input.Accept(part.Letter) : input.Accept(new string(part.Letter, repeat));
            }
        }
    }
}
