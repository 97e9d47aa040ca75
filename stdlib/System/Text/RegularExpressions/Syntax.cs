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

    /// A set of characters, with the answers for ASCII worked out in advance.
    internal sealed class CharSet
    {
        // The two-letter name of each UnicodeCategory.
        private const string CategoryNames = "LuLlLtLmLoMnMcMeNdNlNoZsZlZpCcCfCsCoPcPdPsPePiPfPoSmScSkSoCn";

        private readonly ulong low, high;
        private readonly Predicate<char> test;

        public CharSet(Predicate<char> test)
        {
            this.test = test;
            for (int c = 0; c < 64; c++)
            {
                if (test((char)c)) low |= 1UL << c;
                if (test((char)(c + 64))) high |= 1UL << c;
            }
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public bool Contains(char c) => c < 128 ? ((c < 64 ? low : high) >> c & 1) != 0 : test(c);

        public static bool IsWord(char c) =>
            c < 128 ? char.DigitValue(c) < 36 || c == '_'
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
