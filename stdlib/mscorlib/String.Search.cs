using System.Globalization;

namespace System
{
    public sealed partial class String
    {
        public bool Contains(string value) =>
            Chars.IndexOf(ref firstChar, length, value ?? throw Error.Null("value")) >= 0;
        public int IndexOf(char value) => Chars.IndexOf(ref firstChar, length, value);
        public int IndexOf(char value, int startIndex) => IndexOf(value, startIndex, length - startIndex);

        public int IndexOf(char value, int startIndex, int count)
        {
            Check.Span(length, startIndex, count);
            int found = Chars.IndexOf(ref At(startIndex), count, value);
            return found < 0 ? -1 : startIndex + found;
        }

        public int IndexOf(string value) => IndexOf(value, 0, length);
        public int IndexOf(string value, int startIndex) => IndexOf(value, startIndex, length - startIndex);
        public int IndexOf(string value, int startIndex, int count) =>
            IndexOf(value, startIndex, count, CompareOptions.None);
        public int IndexOf(string value, StringComparison comparisonType) => IndexOf(value, 0, length, comparisonType);
        public int IndexOf(string value, int startIndex, StringComparison comparisonType) =>
            IndexOf(value, startIndex, length - startIndex, comparisonType);
        public int IndexOf(string value, int startIndex, int count, StringComparison comparisonType) =>
            IndexOf(value, startIndex, count, Options(comparisonType));

        internal int IndexOf(string value, int startIndex, int count, CompareOptions options)
        {
            if (value == null) throw Error.Null("value");
            Check.Span(length, startIndex, count);
            if (!IgnoresCase(options))
            {
                int found = Chars.IndexOf(ref At(startIndex), count, value);
                return found < 0 ? -1 : startIndex + found;
            }
            for (int i = startIndex; i <= startIndex + count - value.length; i++)
                if (HasAt(i, value, options)) return i;
            return -1;
        }

        public int IndexOfAny(char[] anyOf) => IndexOfAny(anyOf, 0, length);
        public int IndexOfAny(char[] anyOf, int startIndex) => IndexOfAny(anyOf, startIndex, length - startIndex);

        public int IndexOfAny(char[] anyOf, int startIndex, int count)
        {
            if (anyOf == null) throw Error.Null("anyOf");
            Check.Span(length, startIndex, count);
            for (int i = startIndex; i < startIndex + count; i++)
                if (IsAmong(At(i), anyOf)) return i;
            return -1;
        }

        public int LastIndexOf(char value) => LastIndexOf(value, length - 1, length);
        public int LastIndexOf(char value, int startIndex) => LastIndexOf(value, startIndex, startIndex + 1);

        public int LastIndexOf(char value, int startIndex, int count)
        {
            if (length == 0) return -1;
            Check.BackwardSpan(length, startIndex, count);
            for (int i = startIndex; i > startIndex - count; i--)
                if (At(i) == value) return i;
            return -1;
        }

        public int LastIndexOf(string value) => LastIndexOf(value, length - 1, length);
        public int LastIndexOf(string value, int startIndex) => LastIndexOf(value, startIndex, startIndex + 1);
        public int LastIndexOf(string value, int startIndex, int count) =>
            LastIndexOf(value, startIndex, count, CompareOptions.None);
        public int LastIndexOf(string value, StringComparison comparisonType) =>
            LastIndexOf(value, length - 1, length, comparisonType);
        public int LastIndexOf(string value, int startIndex, StringComparison comparisonType) =>
            LastIndexOf(value, startIndex, startIndex + 1, comparisonType);
        public int LastIndexOf(string value, int startIndex, int count, StringComparison comparisonType) =>
            LastIndexOf(value, startIndex, count, Options(comparisonType));

        internal int LastIndexOf(string value, int startIndex, int count, CompareOptions options)
        {
            if (value == null) throw Error.Null("value");
            if (length == 0 && (startIndex == -1 || startIndex == 0)) return value.length == 0 ? 0 : -1;
            if (startIndex == length)
            {
                startIndex--;
                if (count > 0) count--;
            }
            Check.BackwardSpan(length, startIndex, count);
            if (value.length == 0) return startIndex;
            for (int i = startIndex + 1 - value.length; i > startIndex - count; i--)
                if (HasAt(i, value, options)) return i;
            return -1;
        }

        public int LastIndexOfAny(char[] anyOf) => LastIndexOfAny(anyOf, length - 1, length);
        public int LastIndexOfAny(char[] anyOf, int startIndex) => LastIndexOfAny(anyOf, startIndex, startIndex + 1);

        public int LastIndexOfAny(char[] anyOf, int startIndex, int count)
        {
            if (anyOf == null) throw Error.Null("anyOf");
            if (length == 0) return -1;
            Check.BackwardSpan(length, startIndex, count);
            for (int i = startIndex; i > startIndex - count; i--)
                if (IsAmong(At(i), anyOf)) return i;
            return -1;
        }

        public string[] Split(params char[] separator) => Split(separator, int.MaxValue, StringSplitOptions.None);
        public string[] Split(char[] separator, int count) => Split(separator, count, StringSplitOptions.None);
        public string[] Split(char[] separator, StringSplitOptions options) => Split(separator, int.MaxValue, options);
        public string[] Split(char[] separator, int count, StringSplitOptions options) =>
            Split(separator, null, count, options);
        public string[] Split(string[] separator, StringSplitOptions options) =>
            Split(separator, int.MaxValue, options);
        public string[] Split(string[] separator, int count, StringSplitOptions options) =>
            Split(null, separator?.Length > 0 ? separator : null, count, options);

        private string[] Split(char[] characters, string[] texts, int count, StringSplitOptions options)
        {
            if (count < 0) throw Error.Negative("count");
            if ((uint)options > 1) throw Error.Argument("Illegal enum value: " + (int)options + ".");
            bool keepEmpty = options == StringSplitOptions.None;
            if (count == 0 || length == 0 && !keepEmpty) return new string[0];
            if (count == 1) return new[] { this };
            int guess = characters?.Length == 1 ? Chars.Count(ref firstChar, length, characters[0]) + 1 : 8;
            var parts = new Growable<string>(Math.Min(guess, count));
            for (int start = 0;;)
            {
                int end = NextSeparator(characters, texts, start, out int width);
                bool wanted = end > start || keepEmpty;
                if (wanted && parts.Count == count - 1) end = length;
                if (wanted) parts.Add(Slice(start, end - start));
                if (end == length) return parts.ToArray();
                start = end + width;
            }
        }

        /// Where the next separator starts, or the length if there is none.
        private int NextSeparator(char[] characters, string[] texts, int start, out int width)
        {
            width = 1;
            if (characters?.Length == 1)
            {
                int found = Chars.IndexOf(ref At(start), length - start, characters[0]);
                return found < 0 ? length : start + found;
            }
            for (; start < length; start++)
            {
                if (texts == null)
                {
                    if (IsAmongOrSpace(At(start), characters)) break;
                    continue;
                }
                foreach (string text in texts)
                {
                    if (IsNullOrEmpty(text) || text.firstChar != At(start)
                        || !HasAt(start, text, CompareOptions.Ordinal)) continue;
                    width = text.length;
                    return start;
                }
            }
            return start;
        }

        private static bool IsAmongOrSpace(char c, char[] set) =>
            set == null || set.Length == 0 ? char.IsWhiteSpace(c) : IsAmong(c, set);

        private static bool IsAmong(char c, char[] set)
        {
            foreach (char member in set)
                if (member == c) return true;
            return false;
        }
    }
}
