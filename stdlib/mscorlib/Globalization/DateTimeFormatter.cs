using System.Text;

namespace System.Globalization
{
    internal static class DateTimeFormatter
    {
        /// The offset is that of a DateTimeOffset, or null for a DateTime.
        public static string Format(DateTime time, TimeSpan? offset, string format, IFormatProvider provider)
        {
            DateTimeFormatInfo info = DateTimeFormatInfo.GetInstance(provider);
            if (string.IsNullOrEmpty(format))
                format = DateTimeFormatInfo.Expand("G", ref info) + (offset.HasValue ? " zzz" : "");
            if (format == "U") time = offset.HasValue ? throw Error.Format() : time.ToUniversalTime();
            if (offset.HasValue && (format == "u" || format == "r" || format == "R")) time -= offset.Value;
            var pattern = new TimePattern(DateTimeFormatInfo.Expand(format, ref info));
            var text = new StringBuilder(40);
            int year = time.Split(out int month, out int day);
            while (pattern.MoveNext())
            {
                int number;
                switch (pattern.Repeat > 2 ? '\0' : pattern.Letter)
                {
                    case 'y': number = year % 100; break;
                    case 'M': number = month; break;
                    case 'd': number = day; break;
                    case 'H': number = time.Hour; break;
                    case 'm': number = time.Minute; break;
                    case 's': number = time.Second; break;
                    case '-':
                    case ' ': text.Append(pattern.Letter); continue;
                    case ':': text.Append(info.TimeSeparator); continue;
                    default: Append(text, pattern, time, offset, info); continue;
                }
                if (number >= 10 || pattern.Repeat == 2) NumberFormatter.WritePair(ref text.Extend(2), number);
                else text.Append((char)('0' + number));
            }
            return text.ToString();
        }

        /// The parts that are not numbers of one or two digits.
        private static void Append(StringBuilder text, TimePattern part, DateTime time, TimeSpan? offset,
            DateTimeFormatInfo info)
        {
            int repeat = part.Repeat, width = Math.Min(repeat, 2);
            switch (part.Letter)
            {
                case '\0': text.Append(part.Literal); break;
                case '/': text.Append(info.DateSeparator); break;
                case 'g': text.Append("A.D."); break;
                case 'y': text.AppendDigits(time.Year, repeat); break;
                case 'H': text.AppendDigits(time.Hour, width); break;
                case 'h': text.AppendDigits((time.Hour + 11) % 12 + 1, width); break;
                case 'm': text.AppendDigits(time.Minute, width); break;
                case 's': text.AppendDigits(time.Second, width); break;
                case 'M': text.Append((repeat == 3 ? info.ShortMonths : info.Months)[time.Month - 1]); break;
                case 'd': text.Append((repeat == 3 ? info.ShortDays : info.Days)[(int)time.DayOfWeek]); break;
                case 'f':
                case 'F':
                    if (!part.AppendFraction(text, time.Ticks) && text.Length > 0 && text[text.Length - 1] == '.')
                        text.Length--;
                    break;
                case 't':
                    string half = time.Hour < 12 ? info.AMDesignator : info.PMDesignator;
                    text.Append(half, 0, repeat == 1 ? Math.Min(1, half.Length) : half.Length);
                    break;
                case 'z':
                    AppendOffset(text, offset ?? time.UtcOffset, repeat);
                    break;
                case 'K':
                    if (offset.HasValue || time.Kind == DateTimeKind.Local)
                        AppendOffset(text, offset ?? time.UtcOffset, 3);
                    else if (time.Kind == DateTimeKind.Utc) text.Append('Z');
                    break;
                default: text.Append(part.Letter, repeat); break;
            }
        }

        private static void AppendOffset(StringBuilder text, TimeSpan offset, int repeat)
        {
            text.Append(offset.Ticks < 0 ? '-' : '+').AppendDigits(Math.Abs(offset.Hours), Math.Min(repeat, 2));
            if (repeat > 2) text.Append(':').AppendDigits(Math.Abs(offset.Minutes), 2);
        }
    }
}
