namespace System.Globalization
{
    [Serializable]
    public class TextInfo
    {
        internal TextInfo(string cultureName)
        {
            CultureName = cultureName;
            HasDottedI = cultureName.StartsWith("tr") || cultureName.StartsWith("az");
        }

        public string CultureName { get; }
        public virtual string ListSeparator =>
            CultureInfo.GetCultureInfo(CultureName).NumberFormat.NumberDecimalSeparator == "," ? ";" : ",";
        private bool HasDottedI { get; }

        public virtual char ToUpper(char c) =>
            c == 'i' && HasDottedI ? '\u0130' : c == '\u0131' ? 'I' : char.ToUpperInvariant(c);
        public virtual char ToLower(char c) =>
            c == 'I' && HasDottedI ? '\u0131' : c == '\u0130' ? 'i' : char.ToLowerInvariant(c);
        public virtual string ToUpper(string str) =>
            HasDottedI ? new string(Array.ConvertAll((str ?? throw Error.Null("str")).ToCharArray(), ToUpper))
            : (str ?? throw Error.Null("str")).ToUpperInvariant();
        public virtual string ToLower(string str) =>
            HasDottedI ? new string(Array.ConvertAll((str ?? throw Error.Null("str")).ToCharArray(), ToLower))
            : (str ?? throw Error.Null("str")).ToLowerInvariant();

        /// Words that are all in capitals are taken for acronyms, and left alone.
        public string ToTitleCase(string str)
        {
            char[] text = (str ?? throw Error.Null("str")).ToCharArray();
            for (int start = 0, end; start < text.Length; start = end)
            {
                end = start + 1;
                if (!char.IsLetter(text[start])) continue;
                bool anyLower = char.IsLower(text[start]);
                for (; end < text.Length && (char.IsLetterOrDigit(text[end]) || text[end] == '\''); end++)
                    anyLower |= char.IsLower(text[end]);
                text[start] = ToUpper(text[start]);
                for (int i = start + 1; anyLower && i < end; i++) text[i] = ToLower(text[i]);
            }
            return new string(text);
        }
    }

    /// Every culture sorts as the invariant one does.
    [Serializable]
    public class CompareInfo
    {
        internal CompareInfo(string name) => Name = name;

        public virtual string Name { get; }
        public static CompareInfo GetCompareInfo(string name) => CultureInfo.GetCultureInfo(name).CompareInfo;
        public virtual int Compare(string string1, string string2) => Compare(string1, string2, CompareOptions.None);
        public virtual int Compare(string string1, string string2, CompareOptions options) =>
            string.Compare(string1, string2, options);
        public virtual bool IsPrefix(string source, string prefix) => IsPrefix(source, prefix, CompareOptions.None);
        public virtual bool IsPrefix(string source, string prefix, CompareOptions options) =>
            (source ?? throw Error.Null("source")).StartsWith(prefix, options);
        public virtual bool IsSuffix(string source, string suffix) => IsSuffix(source, suffix, CompareOptions.None);
        public virtual bool IsSuffix(string source, string suffix, CompareOptions options) =>
            (source ?? throw Error.Null("source")).EndsWith(suffix, options);
        public virtual int IndexOf(string source, string value) => IndexOf(source, value, CompareOptions.None);
        public virtual int IndexOf(string source, string value, CompareOptions options) =>
            (source ?? throw Error.Null("source")).IndexOf(value, 0, source.Length, options);
        public virtual int IndexOf(string source, char value) => IndexOf(source, value, CompareOptions.None);

        public virtual int IndexOf(string source, char value, CompareOptions options) =>
            IndexOf(source, value.ToString(), options);

        public virtual int IndexOf(string source, string value, int startIndex, CompareOptions options) =>
            (source ?? throw Error.Null("source")).IndexOf(value, startIndex, source.Length - startIndex, options);
        public virtual int LastIndexOf(string source, string value) => LastIndexOf(source, value, CompareOptions.None);
        public virtual int LastIndexOf(string source, string value, CompareOptions options) =>
            (source ?? throw Error.Null("source")).LastIndexOf(value, source.Length - 1, source.Length, options);
        public virtual int GetHashCode(string source, CompareOptions options) =>
            Hash(source ?? throw Error.Null("source"), options);

        internal static int Hash(string text, CompareOptions options)
        {
            if (options == CompareOptions.Ordinal) return text.GetHashCode();
            return options == CompareOptions.OrdinalIgnoreCase ? Chars.HashIgnoringCase(text)
                : NativeText.CollationHash(ref text.First, text.Length, options);
        }
    }

    public static class CharUnicodeInfo
    {
        public static UnicodeCategory GetUnicodeCategory(char ch) => char.GetUnicodeCategory(ch);
        public static UnicodeCategory GetUnicodeCategory(string s, int index) => char.GetUnicodeCategory(s, index);
        public static double GetNumericValue(char ch) => char.GetNumericValue(ch);
        public static int GetDecimalDigitValue(char ch) => char.IsDigit(ch) ? (int)GetNumericValue(ch) : -1;
        public static int GetDecimalDigitValue(string s, int index) =>
            char.IsDigit(s, index) ? (int)GetNumericValue(s, index) : -1;

        public static double GetNumericValue(string s, int index) => char.GetNumericValue(s, index);
    }
}
