using System.Runtime.CompilerServices;

namespace System
{
    /// Copies, searches and compares runs of characters, eight at a time. Callers check the bounds.
    internal static class Chars
    {
        /// Past this many characters without a match, the runtime's wider vectors are worth a call.
        private const int NearLimit = 64;
        private const ulong Lanes = 0x0001000100010001, AboveAscii = 0xFF80 * Lanes;

        public static ref char At(ref char text, int index) => ref Intrinsics.Add(ref text, index);
        public static ref char At(char[] text, int index) => ref Intrinsics.Add(ref Intrinsics.ArrayData(text), index);
        private static ref byte Bytes(ref char text, int index) =>
            ref Intrinsics.As<char, byte>(ref At(ref text, index));
        private static ref ulong Four(ref char text, int index) =>
            ref Intrinsics.As<char, ulong>(ref At(ref text, index));
        private static ref uint Two(ref char text, int index) => ref Intrinsics.As<char, uint>(ref At(ref text, index));

        /// The runs may overlap. Short ones are moved as a first and a last piece, both read before either is written.
        public static void Copy(ref char target, ref char source, int count)
        {
            if (count > 16)
            {
                NativeMemory.Move(ref Bytes(ref target, 0), ref Bytes(ref source, 0), 2L * count);
            }
            else if (count > 8)
            {
                ulong a = Four(ref source, 0), b = Four(ref source, 4);
                Intrinsics.Copy16(ref Bytes(ref target, count - 8), ref Bytes(ref source, count - 8));
                Four(ref target, 0) = a;
                Four(ref target, 4) = b;
            }
            else if (count >= 4)
            {
                ulong first = Four(ref source, 0), last = Four(ref source, count - 4);
                Four(ref target, 0) = first;
                Four(ref target, count - 4) = last;
            }
            else if (count >= 2)
            {
                uint first = Two(ref source, 0), last = Two(ref source, count - 2);
                Two(ref target, 0) = first;
                Two(ref target, count - 2) = last;
            }
            else if (count == 1)
            {
                target = source;
            }
        }

        public static void Fill(ref char target, char value, int count)
        {
            int i = 0;
            for (; i <= count - 4; i += 4) Four(ref target, i) = value * Lanes;
            for (; i < count; i++) At(ref target, i) = value;
        }

        public static int IndexOf(ref char text, int count, char value)
        {
            int near = count > 4 * NearLimit ? NearLimit : count, found = IndexOfNear(ref text, near, value);
            return found >= 0 || near == count ? found
                : NativeMemory.Find(ref Bytes(ref text, 0), count, sizeof(char), value);
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private static int IndexOfNear(ref char text, int count, char value)
        {
            if (count < 8)
            {
                for (int i = 0; i < count; i++)
                    if (At(ref text, i) == value) return i;
                return -1;
            }
            for (int i = 0, last = count - 8;; i += 8)
            {
                if (i > last) i = last;
                int matches = Intrinsics.MatchChars(ref At(ref text, i), value);
                if (matches != 0) return i + Intrinsics.TrailingZeroCount((uint)matches);
                if (i == last) return -1;
            }
        }

        public static int LastIndexOf(ref char text, int count, char value)
        {
            if (count < 8)
            {
                while (--count >= 0 && At(ref text, count) != value) { }
                return count;
            }
            for (int i = count - 8;; i -= 8)
            {
                if (i < 0) i = 0;
                int matches = Intrinsics.MatchChars(ref At(ref text, i), value);
                if (matches != 0) return i + 31 - Intrinsics.LeadingZeroCount((uint)matches);
                if (i == 0) return -1;
                if (count - i == NearLimit && i > 4 * NearLimit)
                    return NativeMemory.FindLast(ref Bytes(ref text, 0), i, sizeof(char), value);
            }
        }

        /// A bit for each of eight characters that is one of the three.
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static int Match(ref char text, char a, char b, char c) =>
            Intrinsics.MatchChars(ref text, a) | Intrinsics.MatchChars(ref text, b) | Intrinsics.MatchChars(ref text,
                c);

        public static int IndexOfAny(ref char text, int count, char a, char b, char c)
        {
            if (count < 8)
            {
                for (int i = 0; i < count; i++)
                    if (At(ref text, i) == a || At(ref text, i) == b || At(ref text, i) == c) return i;
                return -1;
            }
            for (int i = 0, last = count - 8;; i += 8)
            {
                if (i > last) i = last;
                int matches = Match(ref At(ref text, i), a, b, c);
                if (matches != 0) return i + Intrinsics.TrailingZeroCount((uint)matches);
                if (i == last) return -1;
            }
        }

        public static int Count(ref char text, int count, char value)
        {
            int found = 0, i = 0;
            for (; i <= count - 8; i += 8)
                found += Intrinsics.PopCount((uint)Intrinsics.MatchChars(ref At(ref text, i), value));
            for (; i < count; i++) found += At(ref text, i) == value ? 1 : 0;
            return found;
        }

        /// Candidates are the places that have the value's first and last characters.
        public static int IndexOf(ref char text, int count, string value)
        {
            int length = value.Length, starts = count - length + 1, i = 0;
            if (length <= 1) return length == 0 ? 0 : IndexOf(ref text, count, value.First);
            char first = value.First, last = value.At(length - 1);
            if (starts < 8)
            {
                for (; i < starts; i++)
                    if (At(ref text, i) == first && Equal(ref At(ref text, i), ref value.First, length)) return i;
                return -1;
            }
            for (int barren = 0; i < starts; i += 8)
            {
                if (i > starts - 8) i = starts - 8;
                int matches = Intrinsics.MatchChars(ref At(ref text, i), first)
                    & Intrinsics.MatchChars(ref At(ref text, i + length - 1), last);
                for (; matches != 0; matches &= matches - 1, barren = 0)
                {
                    int start = i + Intrinsics.TrailingZeroCount((uint)matches);
                    if (Equal(ref At(ref text, start), ref value.First, length)) return start;
                }
                if ((barren += 8) < 4 * NearLimit) continue;
                i += NativeText.FindPair(ref At(ref text, i + 8), starts - i - 8, length - 1, first, last, 0);
                barren = 0;
            }
            return -1;
        }

        public static int IndexOfIgnoringCase(ref char text, int count, string value)
        {
            int length = value.Length, starts = count - length + 1;
            if (length == 0) return 0;
            char first = value.First, last = value.At(length - 1);
            for (int i = 0; i < starts; i++)
            {
                // The cases of an ASCII letter differ in one bit, and no other character is a case of it.
                if ((first | last) < 0x80)
                    i += NativeText.FindPair(ref At(ref text, i), starts - i, length - 1, first, last, 0x20);
                if (i < starts && CompareIgnoringCase(ref At(ref text, i), length, ref value.First, length) == 0)
                    return i;
            }
            return -1;
        }

        public static bool Equal(ref char left, ref char right, int count)
        {
            if (count >= 8)
            {
                int last = count - 8;
                for (int i = 0; i < last; i += 8)
                    if (Intrinsics.EqualBytes(ref Bytes(ref left, i), ref Bytes(ref right, i)) != 0xFFFF) return false;
                return Intrinsics.EqualBytes(ref Bytes(ref left, last), ref Bytes(ref right, last)) == 0xFFFF;
            }
            if (count >= 4)
                return Four(ref left, 0) == Four(ref right, 0)
                    && Four(ref left, count - 4) == Four(ref right, count - 4);
            if (count >= 2)
                return Two(ref left, 0) == Two(ref right, 0) && Two(ref left, count - 2) == Two(ref right, count - 2);
            return count == 0 || left == right;
        }

        public static int Compare(ref char left, int leftLength, ref char right, int rightLength)
        {
            int common = leftLength < rightLength ? leftLength : rightLength;
            for (int i = 0; i < common; i += 4)
            {
                ulong a = Word(ref left, i, common), b = Word(ref right, i, common);
                if (a != b) return Difference(a, b);
            }
            return leftLength - rightLength;
        }

        /// Four characters from an index on. At the end of the run, these are its last four, or all that it has.
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private static ulong Word(ref char text, int index, int count)
        {
            if (count >= 4) return Four(ref text, index < count - 4 ? index : count - 4);
            return text | (ulong)At(ref text, count >> 1) << 16 | (ulong)At(ref text, count - 1) << 32;
        }

        /// Between the first characters in which two words differ.
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private static int Difference(ulong a, ulong b)
        {
            int shift = Intrinsics.TrailingZeroCount(a ^ b) & ~15;
            return (char)(a >> shift) - (char)(b >> shift);
        }

        /// Capitalises four ASCII characters: each sum carries into bit 7 from its bound on.
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private static ulong Upper(ulong word) =>
            word ^ ((word + (0x80 - 'a') * Lanes ^ word + (0x7F - 'z') * Lanes) & 0x80 * Lanes) >> 2;

        /// For four ASCII characters. They may differ in bit 5 where the one, made small, is a letter.
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private static bool DifferBeyondCase(ulong a, ulong b)
        {
            ulong small = a | 0x20 * Lanes;
            return ((a ^ b) & ~(Upper(small) ^ small)) != 0;
        }

        public static int CompareIgnoringCase(ref char left, int leftLength, ref char right, int rightLength)
        {
            int common = leftLength < rightLength ? leftLength : rightLength, i = 0;
            if (common >= NativeText.CaseBlock) i = NativeText.AlikeButForCase(ref left, ref right, common);
            if (i == common) return leftLength - rightLength;
            for (int last = common - 4; last >= 0; i += 4)
            {
                if (i > last) i = last;
                ulong a = Four(ref left, i), b = Four(ref right, i);
                if (((a | b) & AboveAscii) != 0 || DifferBeyondCase(a, b)) break;
                if (i == last) return leftLength - rightLength;
            }
            for (; i < common; i++)
            {
                char a = At(ref left, i), b = At(ref right, i);
                if (a != b && char.ToUpperInvariant(a) != char.ToUpperInvariant(b))
                    return char.ToUpperInvariant(a) - char.ToUpperInvariant(b);
            }
            return leftLength - rightLength;
        }

        public static int Hash(ref char text, int count)
        {
            ulong hash = (ulong)count;
            if (count >= 4)
            {
                for (int i = 0; i < count - 4; i += 4) hash = Mix(hash, Four(ref text, i));
                hash = Mix(hash, Four(ref text, count - 4));
            }
            else if (count > 0)
            {
                hash = Mix(hash, Word(ref text, 0, count) << 16);
            }
            return (int)(hash ^ hash >> 32);
        }

        public static int HashIgnoringCase(string text)
        {
            int count = text.Length;
            ulong hash = (ulong)count, union = 0;
            for (int i = 0; i < count; i += 4)
            {
                ulong word = Word(ref text.First, i, count);
                union |= word;
                hash = Mix(hash, Upper(word));
            }
            return (union & AboveAscii) == 0 ? (int)(hash ^ hash >> 32) : text.ToUpperInvariant().GetHashCode();
        }

        private static ulong Mix(ulong hash, ulong word) =>
            Intrinsics.RotateLeft((hash ^ word) * 0x9E3779B97F4A7C15, 29);
    }
}
