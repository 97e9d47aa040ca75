using System.Globalization;
using System.Runtime.CompilerServices;

namespace System
{
    [Serializable]
    public partial struct Char
    {
        public const char MinValue = '\0';
        public const char MaxValue = '\uffff';

        // The number of each ASCII character's category, counted from '@'.
        private const string AsciiCategories = "NNNNNNNNNNNNNNNNNNNNNNNNNNNNNNNNKXXXZXXXTUXYXSXXHHHHHHHHHHXXYYYX"
            + "X@@@@@@@@@@@@@@@@@@@@@@@@@@TXU[R[AAAAAAAAAAAAAAAAAAAAAAAAAATYUYN";
        private const int LettersAndDigits =
            (2 << (int)UnicodeCategory.OtherLetter) - 1 | 1 << (int)UnicodeCategory.DecimalDigitNumber;

        private readonly char value;

        public int CompareTo(char value) => this.value - value;

        public bool Equals(char obj) => value == obj;
        public override int GetHashCode() => value | value << 16;
        public override string ToString() => ToString(value);
        public string ToString(IFormatProvider provider) => ToString(value);

        public static string ToString(char c)
        {
            string text = Intrinsics.AllocateString(1);
            text.First = c;
            return text;
        }

        public static char Parse(string s)
        {
            if (s == null) throw Error.Null("s");
            if (s.Length != 1) throw new FormatException("String must be exactly one character long.");
            return s[0];
        }

        public static bool TryParse(string s, out char result)
        {
            bool single = s != null && s.Length == 1;
            result = single ? s[0] : '\0';
            return single;
        }

        public static bool IsWhiteSpace(char c) =>
            c < 0x85 ? c == ' ' || (uint)(c - '\t') <= '\r' - '\t' : c == 0x85 || IsSeparator(c);
        public static bool IsControl(char c) => c < 0x20 || (uint)(c - 0x7F) <= 0x9F - 0x7F;
        public static bool IsLetterOrDigit(char c) => (LettersAndDigits >> (int)Category(c) & 1) != 0;
        public static bool IsLetterOrDigit(string s, int index) => IsLetter(s, index) || IsDigit(s, index);
        public static bool IsSurrogate(char c) => (c & 0xF800) == 0xD800;
        public static bool IsHighSurrogate(char c) => (c & 0xFC00) == 0xD800;
        public static bool IsLowSurrogate(char c) => (c & 0xFC00) == 0xDC00;
        public static bool IsSurrogatePair(char highSurrogate, char lowSurrogate) =>
            IsHighSurrogate(highSurrogate) && IsLowSurrogate(lowSurrogate);
        public static bool IsSurrogatePair(string s, int index) => ScalarAt(s, index) > MaxValue;

        public static bool IsDigit(char c) => c < 0x100 ? (uint)(c - '0') <= 9 : HasDigitCategory(c);
        public static bool IsLetter(char c) => c < 0x80 ? (uint)((c | 0x20) - 'a') < 26 : HasLetterCategory(c);
        public static bool IsUpper(char c) => c < 0x80 ? (uint)(c - 'A') < 26 : HasUpperCategory(c);
        public static bool IsLower(char c) => c < 0x80 ? (uint)(c - 'a') < 26 : HasLowerCategory(c);
        public static bool IsNumber(char c) => HasNumberCategory(c);
        public static bool IsSeparator(char c) => HasSeparatorCategory(c);
        public static bool IsPunctuation(char c) => HasPunctuationCategory(c);
        public static bool IsSymbol(char c) => HasSymbolCategory(c);

        public static bool IsDigit(string s, int index) => HasDigitCategory(ScalarAt(s, index));
        public static bool IsLetter(string s, int index) => HasLetterCategory(ScalarAt(s, index));
        public static bool IsUpper(string s, int index) => HasUpperCategory(ScalarAt(s, index));
        public static bool IsLower(string s, int index) => HasLowerCategory(ScalarAt(s, index));
        public static bool IsNumber(string s, int index) => HasNumberCategory(ScalarAt(s, index));
        public static bool IsSeparator(string s, int index) => HasSeparatorCategory(ScalarAt(s, index));
        public static bool IsPunctuation(string s, int index) => HasPunctuationCategory(ScalarAt(s, index));
        public static bool IsSymbol(string s, int index) => HasSymbolCategory(ScalarAt(s, index));
        public static bool IsWhiteSpace(string s, int index) => IsWhiteSpace(At(s, index));
        public static bool IsControl(string s, int index) => IsControl(At(s, index));
        public static bool IsSurrogate(string s, int index) => IsSurrogate(At(s, index));
        public static bool IsHighSurrogate(string s, int index) => IsHighSurrogate(At(s, index));
        public static bool IsLowSurrogate(string s, int index) => IsLowSurrogate(At(s, index));

        private static bool HasDigitCategory(int c) => Category(c) == UnicodeCategory.DecimalDigitNumber;
        private static bool HasLetterCategory(int c) =>
            Within(c, UnicodeCategory.UppercaseLetter, UnicodeCategory.OtherLetter);
        private static bool HasUpperCategory(int c) => Category(c) == UnicodeCategory.UppercaseLetter;
        private static bool HasLowerCategory(int c) => Category(c) == UnicodeCategory.LowercaseLetter;
        private static bool HasNumberCategory(int c) =>
            Within(c, UnicodeCategory.DecimalDigitNumber, UnicodeCategory.OtherNumber);
        private static bool HasSeparatorCategory(int c) =>
            Within(c, UnicodeCategory.SpaceSeparator, UnicodeCategory.ParagraphSeparator);
        private static bool HasPunctuationCategory(int c) =>
            Within(c, UnicodeCategory.ConnectorPunctuation, UnicodeCategory.OtherPunctuation);
        private static bool HasSymbolCategory(int c) =>
            Within(c, UnicodeCategory.MathSymbol, UnicodeCategory.OtherSymbol);

        public static UnicodeCategory GetUnicodeCategory(char c) => Category(c);
        public static UnicodeCategory GetUnicodeCategory(string s, int index) => Category(ScalarAt(s, index));
        public static double GetNumericValue(char c) => NativeText.NumericValue(c);
        public static double GetNumericValue(string s, int index) => NativeText.NumericValue(ScalarAt(s, index));

        public static char ToUpper(char c) => CultureInfo.Chosen?.TextInfo.ToUpper(c) ?? ToUpperInvariant(c);
        public static char ToLower(char c) => CultureInfo.Chosen?.TextInfo.ToLower(c) ?? ToLowerInvariant(c);
        public static char ToUpper(char c, CultureInfo culture) =>
            (culture ?? throw Error.Null("culture")).TextInfo.ToUpper(c);
        public static char ToLower(char c, CultureInfo culture) =>
            (culture ?? throw Error.Null("culture")).TextInfo.ToLower(c);
        public static char ToUpperInvariant(char c) =>
            (char)(c >= 0x80 ? NativeText.ToUpper(c) : (uint)(c - 'a') < 26 ? c - 0x20 : c);
        public static char ToLowerInvariant(char c) =>
            (char)(c >= 0x80 ? NativeText.ToLower(c) : (uint)(c - 'A') < 26 ? c + 0x20 : c);

        public static string ConvertFromUtf32(int utf32)
        {
            if ((uint)utf32 > 0x10FFFF || (utf32 & ~0x7FF) == 0xD800) throw Error.OutOfRange("utf32");
            if (utf32 <= MaxValue) return ToString((char)utf32);
            return new string(new[] { (char)(0xD7C0 + (utf32 >> 10)), (char)(0xDC00 | utf32 & 0x3FF) });
        }

        public static int ConvertToUtf32(char highSurrogate, char lowSurrogate)
        {
            if (!IsHighSurrogate(highSurrogate)) throw Error.OutOfRange("highSurrogate");
            if (!IsLowSurrogate(lowSurrogate)) throw Error.OutOfRange("lowSurrogate");
            return (highSurrogate - 0xD7C0 << 10) + (lowSurrogate & 0x3FF);
        }

        public static int ConvertToUtf32(string s, int index)
        {
            int scalar = ScalarAt(s, index);
            if ((scalar & ~0x7FF) == 0xD800)
                throw Error.Argument("Found an unpaired surrogate at index " + index + ".", "s");
            return scalar;
        }

        /// The value of a digit in any base up to 36, or a larger number for other characters.
        internal static int DigitValue(char c)
        {
            // Both are worked out first, so that the choice needs no branch: digits and letters come in no order.
            int digit = c - '0', letter = (c | 0x20) - 'a', value = (uint)letter < 26 ? letter + 10 : 99;
            return (uint)digit <= 9 ? digit : value;
        }
        internal static bool IsAsciiDigit(char c) => (uint)(c - '0') <= 9;

        private static UnicodeCategory Category(int c) =>
            (UnicodeCategory)(c < 0x80 ? AsciiCategories.At(c) - '@' : NativeText.Category(c));
        private static bool Within(int c, UnicodeCategory first, UnicodeCategory last) =>
            (uint)(Category(c) - first) <= (uint)(last - first);

        private static char At(string s, int index)
        {
            if (s == null) throw Error.Null("s");
            if ((uint)index >= (uint)s.Length) throw Error.OutOfRange("index");
            return s[index];
        }

        private static int ScalarAt(string s, int index)
        {
            char c = At(s, index);
            return index + 1 < s.Length && IsSurrogatePair(c, s[index + 1]) ? ConvertToUtf32(c, s[index + 1]) : c;
        }
    }
}
