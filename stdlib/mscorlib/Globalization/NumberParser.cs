using System.Runtime.CompilerServices;

namespace System.Globalization
{
    internal enum Parsed { Ok, Null, Malformed, Overflow }

    /// Reads numbers as NumberStyles describes them.
    internal unsafe struct NumberParser
    {
        private string text;
        private int position;
        private NumberStyles style;
        private NumberFormatInfo info;
        private bool signSeen, currencySeen, parenthesisOpen;

        public static Exception Failure(Parsed outcome, TypeCode type) =>
            outcome == Parsed.Null ? Error.Null("String") : outcome == Parsed.Malformed ? Error.Format()
            : Error.Overflow(type);

        /// An integer of any type; a UInt64 is returned as its bits.
        public static Parsed Integer(string s, NumberStyles style, IFormatProvider provider, TypeCode type,
            out long result)
        {
            result = 0;
            ulong magnitude = 0;
            bool negative = false, hex = (style & NumberStyles.AllowHexSpecifier) != 0;
            if (!IsPlain(s, style, provider, out magnitude, out negative, out int scale) || scale > 0)
            {
                negative = false;
                Parsed outcome = hex ? Hex(s, style, out magnitude)
                    : Magnitude(s, style, provider, out magnitude, out negative);
                if (outcome != Parsed.Ok) return outcome;
            }
            if (magnitude > (hex ? NumberFormatter.Mask(type) : Limit(type, negative))) return Parsed.Overflow;
            result = negative ? -(long)magnitude : (long)magnitude;
            return Parsed.Ok;
        }

        /// The common case: at most 19 characters, all digits but for a leading minus and a point within them.
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private static bool IsPlain(string s, NumberStyles style, IFormatProvider provider, out ulong magnitude,
            out bool negative, out int scale)
        {
            magnitude = 0;
            negative = false;
            scale = 0;
            if (s == null || (uint)(s.Length - 1) >= 19 || (style & ~NumberStyles.Any) != 0) return false;
            ulong value = 0;
            for (int i = 0, last = s.Length - 1; i <= last; i++)
            {
                char c = s.At(i);
                if (char.IsAsciiDigit(c)) value = value * 10 + (uint)(c - '0');
                else if (i == last || scale > 0 || !IsPlainMark(c, i, style, provider)) return false;
                else if (c == '-') negative = true;
                else scale = last - i;
            }
            magnitude = value;
            return true;
        }

        private static bool IsPlainMark(char c, int index, NumberStyles style, IFormatProvider provider)
        {
            if (c == '-' ? index > 0 || (style & NumberStyles.AllowLeadingSign) == 0
                : c != '.' || (style & NumberStyles.AllowDecimalPoint) == 0)
                return false;
            NumberFormatInfo info = NumberFormatInfo.GetInstance(provider);
            string mark = c == '-' ? info.NegativeSign : info.Number.DecimalSeparator;
            return mark.Length == 1 && mark.First == c;
        }

        private static Parsed Magnitude(string s, NumberStyles style, IFormatProvider provider, out ulong magnitude,
            out bool negative)
        {
            DigitString.Storage storage;
            var number = new DigitString(&storage);
            Parsed outcome = Read(s, style, provider, ref number);
            magnitude = 0;
            negative = number.Negative;
            if (outcome != Parsed.Ok) return outcome;
            number.Round(number.Count);
            if (number.Count > number.Scale) return Parsed.Overflow;
            for (int i = 0; i < number.Scale; i++)
            {
                uint digit = (uint)(number[i] - '0');
                if (magnitude > ulong.MaxValue / 10 || magnitude * 10 + digit < digit) return Parsed.Overflow;
                magnitude = magnitude * 10 + digit;
            }
            return Parsed.Ok;
        }

        private static Parsed Hex(string s, NumberStyles style, out ulong magnitude)
        {
            magnitude = 0;
            if ((style & ~NumberStyles.HexNumber) != 0) throw BadStyle();
            if (s == null) return Parsed.Null;
            var parser = new NumberParser { text = s, style = style };
            parser.SkipWhite(NumberStyles.AllowLeadingWhite);
            int start = parser.position;
            bool overflow = false;
            for (; char.DigitValue(parser.Next) < 16; parser.position++)
            {
                overflow |= magnitude >> 60 != 0;
                magnitude = magnitude << 4 | (uint)char.DigitValue(parser.Next);
            }
            if (parser.position == start) return Parsed.Malformed;
            parser.SkipWhite(NumberStyles.AllowTrailingWhite);
            return !parser.AtEnd() ? Parsed.Malformed : overflow ? Parsed.Overflow : Parsed.Ok;
        }

        public static Parsed Float(string s, NumberStyles style, IFormatProvider provider, TypeCode type,
            out double result)
        {
            if (!IsPlain(s, style, provider, out ulong digits, out bool negative, out int scale) || digits > 1UL << 53)
                return AnyFloat(s, style, provider, type, out result);
            // Both operands are exact, so the division rounds correctly.
            result = (negative ? -(long)digits : (long)digits) / (double)(long)Math.PowerOfTen(scale);
            return Parsed.Ok;
        }

        private static Parsed AnyFloat(string s, NumberStyles style, IFormatProvider provider, TypeCode type,
            out double result)
        {
            DigitString.Storage storage;
            var number = new DigitString(&storage);
            Parsed outcome = Read(s, style, provider, ref number);
            result = 0;
            if (outcome == Parsed.Ok)
            {
                double value = number.ToDouble();
                if (double.IsInfinity(type == TypeCode.Single ? (float)value : value)) return Parsed.Overflow;
                result = value;
            }
            if (outcome != Parsed.Malformed) return outcome;
            NumberFormatInfo info = NumberFormatInfo.GetInstance(provider);
            s = s.Trim();
            if (s == info.PositiveInfinitySymbol) result = double.PositiveInfinity;
            else if (s == info.NegativeInfinitySymbol) result = double.NegativeInfinity;
            else if (s == info.NaNSymbol) result = double.NaN;
            else return outcome;
            return Parsed.Ok;
        }

        public static Parsed Decimal(string s, NumberStyles style, IFormatProvider provider, out decimal result)
        {
            if (IsPlain(s, style, provider, out ulong digits, out bool negative, out int scale))
            {
                result = new decimal((int)digits, (int)(digits >> 32), 0, negative, (byte)scale);
                return Parsed.Ok;
            }
            DigitString.Storage storage;
            var number = new DigitString(&storage);
            Parsed outcome = Read(s, style, provider, ref number);
            result = default(decimal);
            return outcome == Parsed.Ok && !decimal.TryCreate(ref number, out result) ? Parsed.Overflow : outcome;
        }

        private static Exception BadStyle() =>
            Error.Argument("An undefined or unsupported NumberStyles value is being used.", "style");

        private static Parsed Read(string s, NumberStyles style, IFormatProvider provider, ref DigitString number)
        {
            if ((style & ~NumberStyles.Any) != 0) throw BadStyle();
            if (s == null) return Parsed.Null;
            var parser = new NumberParser { text = s, style = style, info = NumberFormatInfo.GetInstance(provider) };
            if (!char.IsAsciiDigit(parser.Next)) parser.ReadPrefix(ref number);
            if (!parser.ReadDigits(ref number)) return Parsed.Malformed;
            if (parser.position < s.Length)
            {
                parser.ReadExponent(ref number);
                parser.ReadSuffix(ref number);
            }
            return !parser.parenthesisOpen && parser.AtEnd() ? Parsed.Ok : Parsed.Malformed;
        }

        private char Next => text.At(position);
        private bool Allows(NumberStyles flag) => (style & flag) != 0;

        private bool Accept(string word)
        {
            if (word.Length == 0) return false;
            // People type a space where a culture has a no-break space.
            if (word.First == Next ? !text.HasAt(position, word, CompareOptions.Ordinal)
                : Next != ' ' || word != "\u00a0") return false;
            position += word.Length;
            return true;
        }

        private void SkipWhite(NumberStyles flag)
        {
            while (Allows(flag) && (Next == ' ' || (uint)(Next - '\t') <= '\r' - '\t')) position++;
        }

        private bool AtEnd()
        {
            while (position < text.Length && Next == 0) position++;
            return position == text.Length;
        }

        private bool AcceptSign(NumberStyles flag, ref DigitString number)
        {
            if (signSeen || !Allows(flag)) return false;
            number.Negative = Accept(info.NegativeSign);
            return signSeen = number.Negative || Accept(info.PositiveSign);
        }

        private bool AcceptCurrency() =>
            !currencySeen && Allows(NumberStyles.AllowCurrencySymbol) && (currencySeen = Accept(info.CurrencySymbol));

        private void ReadPrefix(ref DigitString number)
        {
            while (true)
            {
                if (!signSeen || currencySeen) SkipWhite(NumberStyles.AllowLeadingWhite);
                if (!signSeen && Allows(NumberStyles.AllowParentheses) && Accept("("))
                    signSeen = parenthesisOpen = number.Negative = true;
                else if (!AcceptSign(NumberStyles.AllowLeadingSign, ref number) && !AcceptCurrency()) return;
            }
        }

        private void ReadSuffix(ref DigitString number)
        {
            while (true)
            {
                SkipWhite(NumberStyles.AllowTrailingWhite);
                if (parenthesisOpen && Accept(")")) parenthesisOpen = false;
                else if (!AcceptSign(NumberStyles.AllowTrailingSign, ref number) && !AcceptCurrency()) return;
            }
        }

        private bool ReadDigits(ref DigitString number)
        {
            bool any = false, afterPoint = false;
            while (position < text.Length)
            {
                char c = Next;
                if (char.IsAsciiDigit(c))
                {
                    any = true;
                    position++;
                    if (c == '0' && number.Count == 0)
                    {
                        if (afterPoint) number.Scale--;
                        continue;
                    }
                    // Past the capacity, the last digit only records that the rest is not zero.
                    if (number.Count < DigitString.Capacity) number.Digits[number.Count++] = (byte)c;
                    else if (c != '0') number.Digits[number.Count - 1] |= 1;
                    if (!afterPoint) number.Scale++;
                }
                else if (afterPoint) break;
                else if (Allows(NumberStyles.AllowDecimalPoint)
                    && AcceptEither(info.Number.DecimalSeparator, info.Currency.DecimalSeparator)) afterPoint = true;
                else if (!any || !Allows(NumberStyles.AllowThousands)
                    || !AcceptEither(info.Number.GroupSeparator, info.Currency.GroupSeparator)) break;
            }
            return any;
        }

        private bool AcceptEither(string plain, string monetary) =>
            Accept(plain) || Allows(NumberStyles.AllowCurrencySymbol) && Accept(monetary);

        private void ReadExponent(ref DigitString number)
        {
            if (!Allows(NumberStyles.AllowExponent) || (Next | 0x20) != 'e') return;
            int start = position++, exponent = 0;
            bool negative = !Accept(info.PositiveSign) && Accept(info.NegativeSign);
            if (!char.IsAsciiDigit(Next)) position = start;
            for (; char.IsAsciiDigit(Next); position++) exponent = Math.Min(exponent * 10 + Next - '0', 99999999);
            number.Scale += negative ? -exponent : exponent;
        }

        /// The largest magnitude that an integer type holds with the given sign.
        public static ulong Limit(TypeCode type, bool negative)
        {
            ulong mask = NumberFormatter.Mask(type);
            return NumberFormatter.IsSigned(type) ? (mask >> 1) + (negative ? 1u : 0u) : negative ? 0 : mask;
        }
    }
}
