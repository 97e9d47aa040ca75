using System.Globalization;

namespace System
{
    public sealed partial class String
    {
        public static bool operator ==(string a, string b) => Equals(a, b);
        public static bool operator !=(string a, string b) => !Equals(a, b);
        public static bool Equals(string a, string b) =>
            (object)a == b
            || (object)a != null && (object)b != null && a.length == b.length
            && Chars.Equal(ref a.firstChar, ref b.firstChar, a.length);
        public static bool Equals(string a, string b, StringComparison comparisonType) =>
            comparisonType == StringComparison.Ordinal ? Equals(a, b)
            : comparisonType == StringComparison.OrdinalIgnoreCase ? EqualsIgnoringCase(a, b)
            : Compare(a, b, comparisonType) == 0;

        internal static bool EqualsIgnoringCase(string a, string b) =>
            (object)a == b || (object)a != null && (object)b != null && a.length == b.length
            && Chars.CompareIgnoringCase(ref a.firstChar, a.length, ref b.firstChar, b.length) == 0;
        public bool Equals(string value) => Equals(this, value);
        public bool Equals(string value, StringComparison comparisonType) => Equals(this, value, comparisonType);
        public override bool Equals(object obj) => Equals(this, obj as string);
        public override int GetHashCode() => Chars.Hash(ref firstChar, length);

        public int CompareTo(string strB) => Compare(this, strB);

        public int CompareTo(object value)
        {
            if (value == null) return 1;
            if (!(value is string)) throw Error.MustBe("String");
            return CompareTo((string)value);
        }

        public static int CompareOrdinal(string strA, string strB)
        {
            if ((object)strA == null || (object)strB == null) return CompareNulls(strA, strB);
            if (strA.firstChar != strB.firstChar) return strA.firstChar - strB.firstChar;
            return Chars.Compare(ref strA.firstChar, strA.length, ref strB.firstChar, strB.length);
        }

        public static int CompareOrdinal(string strA, int indexA, string strB, int indexB, int length) =>
            Compare(strA, indexA, strB, indexB, length, CompareOptions.Ordinal);

        public static int Compare(string strA, string strB) => Compare(strA, strB, CompareOptions.None);
        public static int Compare(string strA, string strB, bool ignoreCase) =>
            Compare(strA, strB, Options(ignoreCase));
        public static int Compare(string strA, string strB, bool ignoreCase, CultureInfo culture) =>
            Compare(strA, strB, culture, Options(ignoreCase));
        public static int Compare(string strA, string strB, StringComparison comparisonType) =>
            Compare(strA, strB, Options(comparisonType));
        public static int Compare(string strA, string strB, CultureInfo culture, CompareOptions options) =>
            culture != null ? Compare(strA, strB, options) : throw Error.Null("culture");
        public static int Compare(string strA, int indexA, string strB, int indexB, int length) =>
            Compare(strA, indexA, strB, indexB, length, CompareOptions.None);
        public static int Compare(string strA, int indexA, string strB, int indexB, int length, bool ignoreCase) =>
            Compare(strA, indexA, strB, indexB, length, Options(ignoreCase));
        public static int Compare(string strA, int indexA, string strB, int indexB, int length, bool ignoreCase,
            CultureInfo culture) => Compare(strA, indexA, strB, indexB, length, culture, Options(ignoreCase));
        public static int Compare(string strA, int indexA, string strB, int indexB, int length,
            StringComparison comparisonType) => Compare(strA, indexA, strB, indexB, length, Options(comparisonType));
        public static int Compare(string strA, int indexA, string strB, int indexB, int length, CultureInfo culture,
            CompareOptions options) =>
            culture != null ? Compare(strA, indexA, strB, indexB, length, options) : throw Error.Null("culture");

        public bool StartsWith(string value) => StartsWith(value, CompareOptions.None);
        public bool StartsWith(string value, StringComparison comparisonType) =>
            StartsWith(value, Options(comparisonType));
        public bool StartsWith(string value, bool ignoreCase, CultureInfo culture) =>
            StartsWith(value, Options(ignoreCase));
        public bool EndsWith(string value) => EndsWith(value, CompareOptions.None);
        public bool EndsWith(string value, StringComparison comparisonType) => EndsWith(value, Options(comparisonType));
        public bool EndsWith(string value, bool ignoreCase, CultureInfo culture) =>
            EndsWith(value, Options(ignoreCase));

        internal bool StartsWith(string value, CompareOptions options) =>
            HasAt(0, value ?? throw Error.Null("value"), options);
        internal bool EndsWith(string value, CompareOptions options) =>
            HasAt(length - (value ?? throw Error.Null("value")).length, value, options);

        /// Searches match character for character: only case depends on the options.
        internal bool HasAt(int index, string value, CompareOptions options)
        {
            if (index < 0 || value.length > length - index) return false;
            return IgnoresCase(options)
                ? Chars.CompareIgnoringCase(ref At(index), value.length, ref value.firstChar, value.length) == 0
                : Chars.Equal(ref At(index), ref value.firstChar, value.length);
        }

        internal static int Compare(string a, string b, CompareOptions options) =>
            a == null || b == null ? CompareNulls(a, b)
            : Compare(ref a.firstChar, a.length, ref b.firstChar, b.length, options);

        private static int Compare(string strA, int indexA, string strB, int indexB, int length, CompareOptions options)
        {
            if (strA == null || strB == null) return CompareNulls(strA, strB);
            if (length < 0) throw Error.Negative("length");
            if ((uint)indexA > (uint)strA.length) throw Error.Index("indexA");
            if ((uint)indexB > (uint)strB.length) throw Error.Index("indexB");
            int lengthA = Math.Min(length, strA.length - indexA), lengthB = Math.Min(length, strB.length - indexB);
            return Compare(ref strA.At(indexA), lengthA, ref strB.At(indexB), lengthB, options);
        }

        private static int Compare(ref char a, int lengthA, ref char b, int lengthB, CompareOptions options)
        {
            if (options == CompareOptions.Ordinal) return Chars.Compare(ref a, lengthA, ref b, lengthB);
            if (options == CompareOptions.OrdinalIgnoreCase)
                return Chars.CompareIgnoringCase(ref a, lengthA, ref b, lengthB);
            return NativeText.Collate(ref a, lengthA, ref b, lengthB, options);
        }

        private static int CompareNulls(object a, object b) => a == b ? 0 : a == null ? -1 : 1;
        private static bool IgnoresCase(CompareOptions options) =>
            (options & (CompareOptions.IgnoreCase | CompareOptions.OrdinalIgnoreCase)) != 0;
        private static CompareOptions Options(bool ignoreCase) =>
            ignoreCase ? CompareOptions.IgnoreCase : CompareOptions.None;

        private static CompareOptions Options(StringComparison comparisonType)
        {
            if (comparisonType == StringComparison.Ordinal) return CompareOptions.Ordinal;
            if (comparisonType == StringComparison.OrdinalIgnoreCase) return CompareOptions.OrdinalIgnoreCase;
            if ((uint)comparisonType < (uint)StringComparison.Ordinal) return Options(((int)comparisonType & 1) != 0);
            throw Error.Argument("The string comparison type passed in is currently not supported.", "comparisonType");
        }
    }
}
