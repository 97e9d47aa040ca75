using System.Globalization;
using System.Runtime.CompilerServices;

namespace System
{
    public sealed partial class String
    {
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
            return texts == null && count - 1 > length ? SplitAll(characters, keepEmpty)
                : SplitSome(characters, texts, count, keepEmpty);
        }

        /// The separators are marked, 64 characters to a word, once to count the parts and once to cut them.
        private string[] SplitAll(char[] separators, bool keepEmpty)
        {
            ulong first = Separators(separators, 0), before = 1;
            int count = 0;
            for (int block = 0; block <= length; block += 64)
            {
                ulong ends = block == 0 ? first : Separators(separators, block);
                count += Intrinsics.PopCount(keepEmpty ? ends : ends & ~(ends << 1 | before));
                before = ends >> 63;
            }
            var parts = new string[count];
            for (int block = 0, start = 0, filled = 0; filled < parts.Length && block <= length; block += 64)
                for (ulong ends = block == 0 ? first : Separators(separators, block); ends != 0; ends &= ends - 1)
                {
                    int end = block + Intrinsics.TrailingZeroCount(ends);
                    if ((keepEmpty || end > start) && filled < parts.Length)
                        Array.At(parts, filled++) = Slice(start, end - start);
                    start = end + 1;
                }
            return parts;
        }

        /// A bit for each separator among 64 characters, and one for the end of the text. No set means white space.
        private ulong Separators(char[] set, int start)
        {
            int count = Math.Min(64, length - start);
            ulong marks = 0;
            if (set == null || set.Length == 0)
            {
                for (int i = 0; i < count; i++) marks |= (char.IsWhiteSpace(At(start + i)) ? 1UL : 0) << i;
            }
            else if (count < 8)
            {
                foreach (char separator in set)
                    for (int i = 0; i < count; i++) marks |= (At(start + i) == separator ? 1UL : 0) << i;
            }
            else
            {
                foreach (char separator in set)
                {
                    for (int i = 0; i < count - 8; i += 8)
                        marks |= (ulong)(uint)Intrinsics.MatchChars(ref At(start + i), separator) << i;
                    marks |= (ulong)(uint)Intrinsics.MatchChars(ref At(start + count - 8), separator) << count - 8;
                }
            }
            return count < 64 ? marks | 1UL << count : marks;
        }

        private string[] SplitSome(char[] characters, string[] texts, int count, bool keepEmpty)
        {
            var parts = new Growable<string>(Math.Min(8, count));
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
            if (texts == null)
            {
                while (start < length && !IsAmongOrSpace(At(start), characters)) start++;
                return start;
            }
            if (texts.Length == 1 && texts[0] is string only && (width = only.length) > 0)
            {
                int found = Chars.IndexOf(ref At(start), length - start, only);
                return found < 0 ? length : start + found;
            }
            for (; start < length; start++)
                foreach (string text in texts)
                {
                    if (IsNullOrEmpty(text) || text.firstChar != At(start)) continue;
                    width = text.length;
                    if (HasAt(start, text, CompareOptions.Ordinal)) return start;
                }
            return start;
        }
    }
}
