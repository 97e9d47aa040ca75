using System.Text;

namespace System.Globalization
{
    /// One section of a picture format such as "#,##0.00;(0.00);nil".
    internal struct CustomNumberFormat
    {
        private readonly string format;
        private readonly int start, end;

        // Placeholders before and after the point, and how many of each must show a digit.
        private readonly int wholePlaces, decimalPlaces, wholeZeros, decimalZeros;

        // The power of ten that percent signs and trailing commas apply.
        private readonly int shift;
        private readonly bool grouped, scientific;

        public static void Append(StringBuilder text, ref DigitString number, string format, NumberFormatInfo info)
        {
            var section = new CustomNumberFormat(format,
                FindSection(format, number.Count == 0 ? 2 : number.Negative ? 1 : 0));
            number.Scale += section.shift;
            number.Round(section.decimalPlaces + (section.scientific ? section.wholePlaces : number.Scale));
            if (number.Count == 0) section = new CustomNumberFormat(format, FindSection(format, 2));
            if (number.Negative && section.start == 0) text.Append(info.NegativeSign);
            section.Write(text, ref number, info);
        }

        /// Where a section starts; one that is missing or empty falls back to the first.
        private static int FindSection(string format, int section)
        {
            int i = 0;
            for (; section > 0 && i < format.Length; i = TokenEnd(format, i))
                if (format[i] == ';') section--;
            return i < format.Length && format[i] != ';' ? i : 0;
        }

        /// Steps over a quoted text, an escape, an exponent or a single character.
        private static int TokenEnd(string format, int i)
        {
            char c = format[i++];
            if (c == '\\') return Math.Min(i + 1, format.Length);
            if (c == '\'' || c == '"')
            {
                int close = format.IndexOf(c, i);
                return close < 0 ? format.Length : close + 1;
            }
            if ((c | 0x20) != 'e') return i;
            int zeros = format.At(i) == '+' || format.At(i) == '-' ? i + 1 : i;
            if (format.At(zeros) != '0') return i;
            while (format.At(zeros) == '0') zeros++;
            return zeros;
        }

        private CustomNumberFormat(string format, int start) : this()
        {
            this.format = format;
            this.start = start;
            bool afterPoint = false;
            int commas = 0, i = start;
            for (int next; i < format.Length && format[i] != ';'; i = next)
            {
                char c = format[i];
                next = TokenEnd(format, i);
                if ((c == '0' || c == '#') && afterPoint)
                {
                    decimalPlaces++;
                    if (c == '0') decimalZeros = decimalPlaces;
                }
                else if (c == '0' || c == '#')
                {
                    wholePlaces++;
                    if (c == '0' || wholeZeros > 0) wholeZeros++;
                    grouped |= commas > 0;
                    commas = 0;
                }
                else if (c == '.') afterPoint = true;
                else if (c == ',' && wholePlaces > 0 && !afterPoint) commas++;
                else if (c == '%') shift += 2;
                else if (c == '\u2030') shift += 3;
                else if ((c | 0x20) == 'e' && next > i + 1) scientific = true;
            }
            shift -= 3 * commas;
            end = i;
        }

        private void Write(StringBuilder text, ref DigitString number, NumberFormatInfo info)
        {
            int point = scientific ? wholePlaces : number.Scale;
            int wholeDigits = Math.Max(wholeZeros, number.Count == 0 && !scientific ? 0 : point);
            int decimalDigits = Math.Max(decimalZeros, number.Count - point);
            // Places count down to 1 before the point, then from 0 downwards.
            int place = wholePlaces, unwritten = wholeDigits;
            bool pointSeen = false, exponentSeen = false;
            for (int i = start, next; i < end; i = next)
            {
                char c = format[i];
                next = TokenEnd(format, i);
                if (c == '0' || c == '#' || c == '.')
                {
                    for (; unwritten > 0 && unwritten >= place; unwritten--)
                    {
                        text.Append(number[point - unwritten]);
                        if (grouped && NumberFormatter.EndsGroup(unwritten - 1, info.Number.GroupSizes))
                            text.Append(info.NumberGroupSeparator);
                    }
                    if (c == '.')
                    {
                        if (!pointSeen && decimalDigits > 0) text.Append(info.NumberDecimalSeparator);
                        pointSeen = true;
                        continue;
                    }
                    if (place <= 0 && -place < decimalDigits) text.Append(number[point - place]);
                    place--;
                }
                else if ((c | 0x20) == 'e' && next > i + 1 && !exponentSeen)
                {
                    exponentSeen = true;
                    WriteExponent(text, i, next, number.Count == 0 ? 0 : number.Scale - point, info);
                }
                else
                {
                    WriteLiteral(text, i, next, info);
                }
            }
        }

        private void WriteExponent(StringBuilder text, int i, int next, int exponent, NumberFormatInfo info)
        {
            char sign = format[i + 1];
            text.Append(format[i]).Append(exponent < 0 ? info.NegativeSign : sign == '+' ? info.PositiveSign : "");
            text.AppendDigits(Math.Abs(exponent), Math.Min(10, next - i - (sign == '0' ? 1 : 2)));
        }

        private void WriteLiteral(StringBuilder text, int i, int next, NumberFormatInfo info)
        {
            char c = format[i];
            int rest = next - i - 1;
            if (c == '\'' || c == '"') text.Append(format, i + 1, rest > 0 && format[next - 1] == c ? rest - 1 : rest);
            else if (c == '\\') text.Append(format, i + 1, rest);
            else if (c == '%') text.Append(info.PercentSymbol);
            else if (c == '\u2030') text.Append(info.PerMilleSymbol);
            else if (c != ',') text.Append(format, i, rest + 1);
        }
    }
}
