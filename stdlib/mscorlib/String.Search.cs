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
            int found = IgnoresCase(options) ? Chars.IndexOfIgnoringCase(ref At(startIndex), count, value)
                : Chars.IndexOf(ref At(startIndex), count, value);
            return found < 0 ? -1 : startIndex + found;
        }

        public int IndexOfAny(char[] anyOf) => IndexOfAny(anyOf, 0, length);
        public int IndexOfAny(char[] anyOf, int startIndex) => IndexOfAny(anyOf, startIndex, length - startIndex);

        public int IndexOfAny(char[] anyOf, int startIndex, int count)
        {
            if (anyOf == null) throw Error.Null("anyOf");
            Check.Span(length, startIndex, count);
            if ((uint)(anyOf.Length - 1) < 3)
            {
                int last = anyOf.Length - 1;
                int found = Chars.IndexOfAny(ref At(startIndex), count, anyOf[0], anyOf[last >> 1], anyOf[last]);
                return found < 0 ? -1 : startIndex + found;
            }
            ulong sieve = Sieve(anyOf);
            for (int i = startIndex; i < startIndex + count; i++)
                if ((sieve >> At(i) & 1) != 0 && IsAmong(At(i), anyOf)) return i;
            return -1;
        }

        public int LastIndexOf(char value) => Chars.LastIndexOf(ref firstChar, length, value);
        public int LastIndexOf(char value, int startIndex) => LastIndexOf(value, startIndex, startIndex + 1);

        public int LastIndexOf(char value, int startIndex, int count)
        {
            if (length == 0) return -1;
            Check.BackwardSpan(length, startIndex, count);
            int first = startIndex + 1 - count, found = Chars.LastIndexOf(ref At(first), count, value);
            return found < 0 ? -1 : first + found;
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
            for (int first = startIndex + 1 - count, i = startIndex + 1 - value.length; i >= first; i--)
            {
                if (!IgnoresCase(options)) i = first + Chars.LastIndexOf(ref At(first), i + 1 - first, value.firstChar);
                if (i >= first && HasAt(i, value, options)) return i;
            }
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

        private static bool IsAmongOrSpace(char c, char[] set) =>
            set == null || set.Length == 0 ? char.IsWhiteSpace(c) : IsAmong(c, set);

        private static bool IsAmong(char c, char[] set)
        {
            foreach (char member in set)
                if (member == c) return true;
            return false;
        }

        /// Has the bit that the low six bits of each member stand for, which rules out most other characters.
        private static ulong Sieve(char[] set)
        {
            ulong sieve = 0;
            foreach (char member in set) sieve |= 1UL << member;
            return sieve;
        }
    }
}
