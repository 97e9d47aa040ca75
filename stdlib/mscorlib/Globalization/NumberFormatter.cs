using System.Runtime.CompilerServices;
using System.Text;

namespace System.Globalization
{
    /// The standard numeric format strings.
    internal static unsafe class NumberFormatter
    {
        private const string Pairs = "00010203040506070809101112131415161718192021222324252627282930313233343536373839"
            + "40414243444546474849505152535455565758596061626364656667686970717273747576777879"
            + "8081828384858687888990919293949596979899";

        public static string Format(long value) =>
            value >= 0 ? Digits((ulong)value) : NumberFormatInfo.CurrentInfo.NegativeSign + Digits((ulong)-value);

        public static string Digits(ulong value)
        {
            int count = CountDigits(value);
            string text = Intrinsics.AllocateString(count);
            WriteDigits(ref text.First, count, value);
            return text;
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static int CountDigits(ulong value)
        {
            int count = 0;
            for (; value >= 100000000; value /= 100000000) count += 8;
            // Each term is minus one when the rest has reached that power of ten.
            int rest = (int)value;
            return count + 1 - (9 - rest >> 31) - (99 - rest >> 31) - (999 - rest >> 31) - (9999 - rest >> 31)
                - (99999 - rest >> 31) - (999999 - rest >> 31) - (9999999 - rest >> 31);
        }

        /// Fills count characters with the last digits of a number.
        public static void WriteDigits(ref char target, int count, ulong value)
        {
            for (; count >= 2; count -= 2)
            {
                ulong rest = value / 100;
                WritePair(ref Chars.At(ref target, count - 2), (int)(value - rest * 100));
                value = rest;
            }
            if (count == 1) target = (char)('0' + value);
        }

        /// The two digits of a number below 100.
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static void WritePair(ref char target, int value) =>
            Intrinsics.As<char, uint>(ref target) = Intrinsics.As<char, uint>(ref Pairs.At(2 * value));

        /// An integer of any type; a UInt64 comes as its bits.
        public static string Format(long value, TypeCode type, string format, IFormatProvider provider)
        {
            if (value >= 0 && string.IsNullOrEmpty(format)) return Digits((ulong)value);
            var text = new StringBuilder(24);
            Append(text, value, type, format, provider);
            return text.ToString();
        }

        public static void Append(StringBuilder text, long value, TypeCode type, string format,
            IFormatProvider provider)
        {
            char kind = ReadFormat(format, out int precision), upper = (char)(kind & ~0x20);
            bool negative = value < 0 && type != TypeCode.UInt64;
            ulong magnitude = (ulong)(negative ? -value : value);
            if (upper == 'X')
            {
                AppendHex(text, (ulong)value & Mask(type), precision, kind == 'X');
            }
            else if (upper == 'D' || upper == 'G' && precision <= 0)
            {
                if (negative) text.Append(NumberFormatInfo.GetInstance(provider).NegativeSign);
                text.AppendDigits(magnitude, precision);
            }
            else
            {
                DigitString.Storage storage;
                var number = new DigitString(&storage) { Negative = negative };
                number.Set(magnitude);
                Append(text, ref number, kind, precision, format, NumberFormatInfo.GetInstance(provider));
            }
        }

        /// The bits that an integer type has.
        public static ulong Mask(TypeCode type) => ulong.MaxValue >> 64 - (8 << (type - TypeCode.SByte >> 1));
        public static bool IsSigned(TypeCode type) => (type - TypeCode.SByte & 1) == 0;

        public static void AppendHex(StringBuilder text, ulong value, int width, bool upper)
        {
            int count = Math.Max(width, 67 - Intrinsics.LeadingZeroCount(value | 1) >> 2);
            string digits = upper ? "0123456789ABCDEF" : "0123456789abcdef";
            ref char target = ref text.Extend(count);
            for (int i = count - 1; i >= 0; i--, value >>= 4) Chars.At(ref target, i) = digits.At((int)value & 15);
        }

        /// As in the Framework, a number has 15 digits (a Single 7) unless the format asks for 17 (9).
        public static void Append(StringBuilder text, double value, bool single, string format,
            IFormatProvider provider)
        {
            NumberFormatInfo info = NumberFormatInfo.GetInstance(provider);
            if (!(Math.Abs(value) <= double.MaxValue))
            {
                text.Append(value > 0 ? info.PositiveInfinitySymbol : value < 0 ? info.NegativeInfinitySymbol
                    : info.NaNSymbol);
                return;
            }
            char kind = ReadFormat(format, out int precision), upper = (char)(kind & ~0x20);
            int digits = single ? 7 : 15;
            if (upper == 'E' && precision >= digits || upper == 'G' && precision > digits) digits += 2;
            DigitString.Storage storage;
            var number = new DigitString(&storage);
            number.Set(value, digits);
            if (upper == 'R')
            {
                double back = number.ToDouble();
                if (single ? (float)back != (float)value : back != value) number.Set(value, digits += 2);
                kind = 'G';
                precision = digits;
            }
            Append(text, ref number, kind, upper == 'G' && precision <= 0 ? digits : precision, format, info);
        }

        public static string Format(double value, bool single, string format, IFormatProvider provider)
        {
            var text = new StringBuilder(24);
            Append(text, value, single, format, provider);
            return text.ToString();
        }

        public static string Format(decimal value, string format, IFormatProvider provider)
        {
            DigitString.Storage storage;
            var number = new DigitString(&storage);
            number.Count = NativeNumber.DecimalDigits(&value, number.Digits);
            number.Scale = number.Count == 0 ? 0 : number.Count - value.Scale;
            number.Negative = value.IsNegative;
            char kind = ReadFormat(format, out int precision);
            NumberFormatInfo info = NumberFormatInfo.GetInstance(provider);
            if ((kind & ~0x20) != 'G' || precision > 0) return Format(ref number, kind, precision, format, info);
            // The general format keeps a decimal's trailing zeros.
            return precision < 0 ? Format(ref number, 'F', value.Scale, format, info)
                : Format(ref number, kind, 29, format, info);
        }

        private static string Format(ref DigitString number, char kind, int precision, string format,
            NumberFormatInfo info)
        {
            var text = new StringBuilder(24);
            Append(text, ref number, kind, precision, format, info);
            return text.ToString();
        }

        /// The letter of a standard format and its precision (or -1); NUL for a custom format.
        private static char ReadFormat(string format, out int precision)
        {
            precision = -1;
            if (string.IsNullOrEmpty(format)) return 'G';
            if ((uint)((format[0] | 0x20) - 'a') >= 26 || format.Length > 3) return '\0';
            for (int i = 1; i < format.Length; i++)
            {
                if (!char.IsAsciiDigit(format[i])) return '\0';
                precision = Math.Max(precision, 0) * 10 + format[i] - '0';
            }
            return format[0];
        }

        private static void Append(StringBuilder text, ref DigitString number, char kind, int precision, string format,
            NumberFormatInfo info)
        {
            char exponent = kind >= 'a' ? 'e' : 'E';
            switch ((char)(kind & ~0x20))
            {
                case '\0':
                    CustomNumberFormat.Append(text, ref number, format, info);
                    break;
                case 'F':
                    if (precision < 0) precision = info.NumberDecimalDigits;
                    number.Round(number.Scale + precision);
                    if (number.Negative) text.Append(info.NegativeSign);
                    AppendFixed(text, ref number, precision, info.NumberDecimalSeparator, null, null);
                    break;
                case 'E':
                    if (precision < 0) precision = 6;
                    number.Round(precision + 1);
                    AppendScientific(text, ref number, precision, exponent, 3, info);
                    break;
                case 'G':
                    number.Round(precision);
                    if (number.Scale > precision || number.Scale < -3)
                    {
                        AppendScientific(text, ref number, number.Count - 1, exponent, 2, info);
                        break;
                    }
                    if (number.Negative) text.Append(info.NegativeSign);
                    AppendFixed(text, ref number, number.Count - number.Scale, info.NumberDecimalSeparator, null, null);
                    break;
                case 'N':
                    AppendStyled(text, ref number, precision, ref info.Number, info);
                    break;
                case 'C':
                    AppendStyled(text, ref number, precision, ref info.Currency, info);
                    break;
                case 'P':
                    number.Scale += 2;
                    AppendStyled(text, ref number, precision, ref info.Percent, info);
                    break;
                default:
                    throw Error.Format("Format specifier was invalid.");
            }
        }

        private static void AppendStyled(StringBuilder text, ref DigitString number, int precision,
            ref NumberStyle style, NumberFormatInfo info)
        {
            if (precision < 0) precision = style.DecimalDigits;
            number.Round(number.Scale + precision);
            foreach (char part in style.Pattern(number.Negative))
            {
                if (part == 'n')
                    AppendFixed(text, ref number, precision, style.DecimalSeparator, style.GroupSeparator,
                        style.GroupSizes);
                else if (part == '-') text.Append(info.NegativeSign);
                else if (part == '$') text.Append(style.Symbol);
                else text.Append(part);
            }
        }

        private static void AppendFixed(StringBuilder text, ref DigitString number, int decimals, string point,
            string separator, int[] groups)
        {
            int whole = number.Scale;
            if (whole <= 0) text.Append('0');
            else if (groups == null) number.AppendTo(text, 0, whole);
            else
                for (int i = 0; i < whole; i++)
                {
                    text.Append(number[i]);
                    if (EndsGroup(whole - 1 - i, groups)) text.Append(separator);
                }
            if (decimals > 0) number.AppendTo(text.Append(point), whole, whole + decimals);
        }

        /// Whether a separator goes before the last so many digits of the whole part.
        public static bool EndsGroup(int digitsAfter, int[] groups)
        {
            if (digitsAfter == 0 || groups.Length == 0) return false;
            if (groups.Length == 1 && groups[0] == 3) return digitsAfter % 3 == 0;
            for (int i = 0; digitsAfter > 0; i++)
            {
                int size = groups[Math.Min(i, groups.Length - 1)];
                if (size == 0) return false;
                digitsAfter -= size;
            }
            return digitsAfter == 0;
        }

        private static void AppendScientific(StringBuilder text, ref DigitString number, int decimals, char letter,
            int width, NumberFormatInfo info)
        {
            if (number.Negative) text.Append(info.NegativeSign);
            text.Append(number[0]);
            if (decimals > 0) number.AppendTo(text.Append(info.NumberDecimalSeparator), 1, decimals + 1);
            int exponent = number.Count == 0 ? 0 : number.Scale - 1;
            text.Append(letter).Append(exponent < 0 ? info.NegativeSign
                : info.PositiveSign).AppendDigits(Math.Abs(exponent), width);
        }
    }
}
