using System.Collections.Generic;
using System.Globalization;
using System.Runtime.CompilerServices;

namespace System.Text.RegularExpressions
{
    [Flags]
    public enum RegexOptions
    {
        None = 0, IgnoreCase = 1, Multiline = 2, ExplicitCapture = 4, Compiled = 8, Singleline = 0x10,
        IgnorePatternWhitespace = 0x20, RightToLeft = 0x40, ECMAScript = 0x100, CultureInvariant = 0x200,
    }

    internal enum NodeKind { Set, Sequence, Choice, Repeat, Capture, Reference, Anchor, Atomic, Look, Conditional }

    /// A parsed pattern.
    internal sealed class Node
    {
        public readonly NodeKind Kind;
        public readonly List<Node> Children;
        public CharSet Set;

        // The group that is captured, referred to or tested, and the one that a balancing group takes a capture from.
        public string Name, Balanced;
        public int Min, Max;

        // One of "AbBGzZ" as after a backslash, or '^' or '$' for the ends of a line.
        public char Anchor;
        public bool Lazy, Negated, Behind, IgnoreCase;

        public Node(NodeKind kind, params Node[] children)
        {
            Kind = kind;
            Children = new List<Node>(children);
        }
    }

    /// The characters with which the rest of a pattern can start. It may say too much, but never too little.
    internal struct Outlook
    {
        // A bit for each ASCII character.
        public ulong Low, High;
        /// Whether characters above ASCII may do, and whether the end of the text may.
        public bool Beyond, End;

        public static Outlook Open =>
            new Outlook { Low = ulong.MaxValue, High = ulong.MaxValue, Beyond = true, End = true };

        /// Takes -1 for the end of the text.
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public bool Admits(int c) => (uint)c < 128 ? ((c < 64 ? Low : High) >> c & 1) != 0 : c < 0 ? End : Beyond;

        public Outlook Or(Outlook other) => new Outlook
        {
            Low = Low | other.Low, High = High | other.High, Beyond = Beyond || other.Beyond, End = End || other.End,
        };

        public bool Meets(Outlook other) => (Low & other.Low | High & other.High) != 0 || Beyond && other.Beyond;
        public bool Is(Outlook other) =>
            Low == other.Low && High == other.High && Beyond == other.Beyond && End == other.End;

        /// The characters, if there are between one and so many, or else null.
        public string Members(int most)
        {
            int count = Intrinsics.PopCount(Low) + Intrinsics.PopCount(High);
            if (Beyond || End || count == 0 || count > most) return null;
            string members = "";
            for (int c = 0; c < 128; c++)
                if (Admits(c)) members += (char)c;
            return members;
        }
    }

    /// A set of characters, with the answers for ASCII worked out in advance.
    internal sealed class CharSet
    {
        // The two-letter name of each UnicodeCategory.
        private const string CategoryNames = "LuLlLtLmLoMnMcMeNdNlNoZsZlZpCcCfCsCoPcPdPsPePiPfPoSmScSkSoCn";

        private readonly bool[] ascii = new bool[128];
        private readonly Predicate<char> test;
        public readonly Outlook Outlook;
        /// The one ASCII character that the set consists of, or -1.
        public readonly int Only = -1;

        public CharSet(Predicate<char> test, bool onlyAscii)
        {
            this.test = test;
            for (int c = 0; c < 128; c++)
            {
                if (!(ascii[c] = test((char)c))) continue;
                if (c < 64) Outlook.Low |= 1UL << c;
                else Outlook.High |= 1UL << c;
            }
            Outlook.Beyond = !onlyAscii;
            if (Outlook.Members(1) is string one) Only = one[0];
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public bool Contains(char c) => c < 128 ? Array.At(ascii, c) : test(c);

        public static bool IsWord(char c) =>
            c < 128 ? ((c < 64 ? 0x03FF000000000000UL : 0x07FFFFFE87FFFFFEUL) >> c & 1) != 0
            : char.IsLetterOrDigit(c) || char.GetUnicodeCategory(c) == UnicodeCategory.NonSpacingMark
            || char.GetUnicodeCategory(c) == UnicodeCategory.ConnectorPunctuation;

        /// The characters of a category such as "Lu" or "L", or null if there is no such category.
        public static Predicate<char> Category(string name)
        {
            int mask = 0;
            for (int i = 0; i < CategoryNames.Length && name.Length > 0 && name.Length <= 2; i += 2)
                if (CategoryNames.HasAt(i, name, CompareOptions.Ordinal)) mask |= 1 << i / 2;
            if (mask == 0) return null;
            return c => (mask >> (int)char.GetUnicodeCategory(c) & 1) != 0;
        }
    }
}
