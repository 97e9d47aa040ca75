using System.Collections.Generic;
using System.Globalization;

namespace System.Text.RegularExpressions
{
    internal sealed class Parser
    {
        private const int MaxDepth = 1000;
        // The first and last code of the best-known blocks, and their names.
        private const string Blocks =
            "0000007FBasicLatin 008000FFLatin-1Supplement 0100017FLatinExtended-A 0180024FLatinExtended-B "
            + "025002AFIPAExtensions 0300036FCombiningDiacriticalMarks 037003FFGreek 037003FFGreekandCoptic "
            + "040004FFCyrillic 0530058FArmenian 059005FFHebrew 060006FFArabic 0900097FDevanagari 0E000E7FThai "
            + "10A010FFGeorgian 1E001EFFLatinExtendedAdditional 1F001FFFGreekExtended 2000206FGeneralPunctuation "
            + "20A020CFCurrencySymbols 219021FFArrows 220022FFMathematicalOperators 2500257FBoxDrawing "
            + "3000303FCJKSymbolsandPunctuation 3040309FHiragana 30A030FFKatakana 4E009FFFCJKUnifiedIdeographs "
            + "AC00D7AFHangulSyllables D800DB7FHighSurrogates DC00DFFFLowSurrogates E000F8FFPrivateUse";

        private readonly string pattern;
        private RegexOptions options;
        private int position, depth;
        // Whether the set being read may have members above ASCII.
        private bool isWide;
        public int UnnamedGroups;
        public readonly List<string> GroupNames = new List<string>();

        public Parser(string pattern, RegexOptions options)
        {
            this.pattern = pattern;
            this.options = options;
        }

        public Node Parse()
        {
            Node root = Alternatives();
            return AtEnd ? root : throw Fail("Too many )'s.");
        }

        public Exception Fail(string reason) => Error.Argument("parsing \"" + pattern + "\" - " + reason);

        public static string Unescape(string text)
        {
            var parser = new Parser(text, RegexOptions.None);
            var result = new StringBuilder();
            while (!parser.AtEnd) result.Append(parser.Accept("\\") ? parser.EscapedChar() : text[parser.position++]);
            return result.ToString();
        }

        private bool AtEnd => position == pattern.Length;
        private char Next => pattern.At(position);
        private bool Has(RegexOptions option) => (options & option) != 0;

        private bool Accept(string text)
        {
            if (!pattern.HasAt(position, text, CompareOptions.Ordinal)) return false;
            position += text.Length;
            return true;
        }

        private char Take(string reason) => AtEnd ? throw Fail(reason) : pattern[position++];

        private string Until(char close, string reason)
        {
            int start = position, end = pattern.IndexOf(close, start);
            position = end >= 0 ? end + 1 : throw Fail(reason);
            return pattern.Substring(start, end - start);
        }

        private int Number()
        {
            int start = position;
            while (char.IsAsciiDigit(Next)) position++;
            if (start == position) return -1;
            return int.TryParse(pattern.Substring(start, position - start), out int value) ? value
                : throw Fail("Capture group numbers must be less than or equal to Int32.MaxValue.");
        }

        private void SkipBlanks()
        {
            while (true)
            {
                if (Accept("(?#")) Until(')', "Unterminated (?#...) comment.");
                else if (!Has(RegexOptions.IgnorePatternWhitespace)) return;
                else if (char.IsWhiteSpace(Next)) position++;
                else if (Next != '#') return;
                else position = pattern.IndexOf('\n', position) < 0 ? pattern.Length : pattern.IndexOf('\n', position);
            }
        }

        private Node Alternatives()
        {
            var choice = new Node(NodeKind.Choice);
            do
            {
                var sequence = new Node(NodeKind.Sequence);
                for (SkipBlanks(); !AtEnd && Next != '|' && Next != ')'; SkipBlanks())
                    sequence.Children.Add(Quantified(Atom()));
                choice.Children.Add(sequence);
            }
            while (Accept("|"));
            return choice;
        }

        private Node Quantified(Node atom)
        {
            SkipBlanks();
            if (!Quantifier(out int min, out int max)) return atom;
            if (min > max) throw Fail("Illegal {x,y} with x > y.");
            var repeat = new Node(NodeKind.Repeat, atom) { Min = min, Max = max, Lazy = Accept("?") };
            char following = Next;
            return Quantifier(out min, out max) ? throw Fail("Nested quantifier " + following + ".") : repeat;
        }

        private bool Quantifier(out int min, out int max)
        {
            min = Next == '+' ? 1 : 0;
            max = Next == '?' ? 1 : int.MaxValue;
            if (Accept("*") || Accept("+") || Accept("?")) return true;
            int start = position;
            if (Accept("{") && (min = Number()) >= 0)
            {
                max = Accept(",") ? Number() & int.MaxValue : min;
                if (Accept("}")) return true;
            }
            position = start;
            return false;
        }

        private Node Atom()
        {
            if (Quantifier(out int min, out int max)) throw Fail("Quantifier {x,y} following nothing.");
            char c = pattern[position++];
            isWide = c == '.';
            bool lines = Has(RegexOptions.Multiline), anything = Has(RegexOptions.Singleline);
            switch (c)
            {
                case '(': return Group();
                case '[': return SetOf(Class());
                case '\\': return Escape();
                case '.': return SetOf(other => anything || other != '\n');
                case '^': return new Node(NodeKind.Anchor) { Anchor = lines ? '^' : 'A' };
                case '$': return new Node(NodeKind.Anchor) { Anchor = lines ? '$' : 'Z' };
                default: return SetOf(Range(c, c));
            }
        }

        private Node SetOf(Predicate<char> test) => new Node(NodeKind.Set) { Set = new CharSet(test, !isWide) };

        private Predicate<char> Range(char first, char last)
        {
            isWide |= last >= 128;
            Predicate<char> exact = c => c >= first && c <= last;
            if (!Has(RegexOptions.IgnoreCase)) return exact;
            return c => exact(c) || exact(char.ToLowerInvariant(c)) || exact(char.ToUpperInvariant(c));
        }

        private Node Group()
        {
            RegexOptions outer = options;
            if (++depth > MaxDepth) throw Fail("Groups are nested more than " + MaxDepth + " deep.");
            Node group = GroupHead();
            // "(?i)" has no body, and lasts to the end of the enclosing group.
            if (group != null)
            {
                group.Children.Add(Alternatives());
                if (!Accept(")")) throw Fail("Not enough )'s.");
                options = outer;
            }
            depth--;
            return group ?? new Node(NodeKind.Sequence);
        }

        private Node GroupHead()
        {
            if (!Accept("?"))
                return Has(RegexOptions.ExplicitCapture) ? new Node(NodeKind.Sequence)
                    : new Node(NodeKind.Capture) { Name = (++UnnamedGroups).ToString() };
            if (Accept(">")) return new Node(NodeKind.Atomic);
            bool behind = Accept("<");
            if (Next == '=' || Next == '!')
                return new Node(NodeKind.Look) { Behind = behind, Negated = pattern[position++] == '!' };
            if (behind || Accept("'"))
                return NamedGroup(Until(behind ? '>' : '\'', "Unrecognized grouping construct.").Split('-'));
            if (Accept("("))
                return Next == '?' ? new Node(NodeKind.Conditional, Group())
                : new Node(NodeKind.Conditional) { Name = Until(')', "Malformed (?(...) ).") };
            for (bool on = true; Next != ':' && Next != ')'; position++)
            {
                int place = "imn sx".IndexOf(char.ToLowerInvariant(Next));
                if (Next == '-') on = false;
                else if (place < 0 || Next == ' ') throw Fail("Unrecognized grouping construct.");
                else options = on ? options | (RegexOptions)(1 << place) : options & ~(RegexOptions)(1 << place);
            }
            return pattern[position++] == ':' ? new Node(NodeKind.Sequence) : null;
        }

        private Node NamedGroup(string[] names)
        {
            string name = names[0];
            if (names.Length > 2 || names.Length == 1 && name.Length == 0
                || !Array.TrueForAll(name.ToCharArray(), CharSet.IsWord))
                throw Fail("Invalid group name: Group names must begin with a word character.");
            if (name.Length > 0 && !GroupNames.Contains(name)) GroupNames.Add(name);
            return new Node(NodeKind.Capture) { Name = name.Length > 0 ? name : null,
                Balanced = names.Length > 1 ? names[1] : null };
        }

        private Node Escape()
        {
            if (!AtEnd && "AbBGzZ".IndexOf(Next) >= 0)
                return new Node(NodeKind.Anchor) { Anchor = pattern[position++] };
            string name = Accept("k<") ? Until('>', "Malformed \\k<...> named back reference.") : Accept("k'")
                ? Until('\'', "Malformed \\k<...> named back reference.") : Next >= '1' && Next <= '9'
                ? Number().ToString() : null;
            if (name != null)
                return new Node(NodeKind.Reference) { Name = name, IgnoreCase = Has(RegexOptions.IgnoreCase) };
            Predicate<char> named = NamedSet();
            if (named != null) return SetOf(named);
            char c = EscapedChar();
            return SetOf(Range(c, c));
        }

        /// After a backslash: one of d, s, w and p, or its opposite; otherwise null.
        private Predicate<char> NamedSet()
        {
            char letter = Next;
            if (AtEnd || "dswpDSWP".IndexOf(letter) < 0) return null;
            position++;
            isWide = true;
            Predicate<char> test;
            char kind = char.ToLowerInvariant(letter);
            if (kind == 'd') test = char.IsDigit;
            else if (kind == 's') test = char.IsWhiteSpace;
            else if (kind == 'w') test = CharSet.IsWord;
            else test = Property();
            bool wanted = letter == kind, asciiOnly = kind != 'p' && Has(RegexOptions.ECMAScript);
            return c => (test(c) && (!asciiOnly || c < 128)) == wanted;
        }

        private Predicate<char> Property()
        {
            const string Incomplete = "Incomplete \\p{X} character escape.";
            string name = Accept("{") ? Until('}', Incomplete) : throw Fail(Incomplete);
            return CharSet.Category(name) ?? Block(name) ?? throw Fail("Unknown property '" + name + "'.");
        }

        private Predicate<char> Block(string name)
        {
            string entry = Array.Find(Blocks.Split(' '), block => "Is" + block.Substring(8) == name);
            return entry == null ? null
                : Range((char)Convert.ToInt32(entry.Substring(0, 4), 16),
                    (char)Convert.ToInt32(entry.Substring(4, 4), 16));
        }

        private char EscapedChar()
        {
            char c = Take("Illegal \\ at end of pattern.");
            int simple = "abefnrtv".IndexOf(c);
            if (simple >= 0) return "\a\b\u001b\f\n\r\t\v"[simple];
            if (c == 'c') return (char)(Take("Missing control character.") & 0x1F);
            if (c == 'x' || c == 'u') return Digits(0, 16, c == 'x' ? 2 : 4, true);
            if (c >= '0' && c <= '7') return Digits(c - '0', 8, 2, false);
            return CharSet.IsWord(c) && !Has(RegexOptions.ECMAScript)
                ? throw Fail("Unrecognized escape sequence \\" + c + ".") : c;
        }

        private char Digits(int value, int radix, int count, bool required)
        {
            for (; count > 0 && char.DigitValue(Next) < radix; count--)
                value = value * radix + char.DigitValue(pattern[position++]);
            return required && count > 0 ? throw Fail("Insufficient hexadecimal digits.") : (char)value;
        }

        private Predicate<char> Class()
        {
            const string Unterminated = "Unterminated [] set.";
            bool negated = Accept("^");
            isWide |= negated;
            var parts = new List<Predicate<char>>();
            Predicate<char> subtracted = c => false;
            while (parts.Count == 0 || !Accept("]"))
            {
                if (parts.Count > 0 && Accept("-["))
                {
                    if (++depth > MaxDepth) throw Fail("Sets are nested too deep.");
                    subtracted = Class();
                    depth--;
                    continue;
                }
                bool escaped = Accept("\\");
                Predicate<char> named = escaped ? NamedSet() : null;
                char first = named != null ? '\0' : escaped ? EscapedChar() : Take(Unterminated), last = first;
                if (named == null && Next == '-' && "[]".IndexOf(pattern.At(position + 1)) < 0)
                {
                    position++;
                    last = Accept("\\") ? EscapedChar() : Take(Unterminated);
                }
                parts.Add(named ?? (first <= last ? Range(first, last) : throw Fail("[x-y] range in reverse order.")));
            }
            return c => parts.Exists(part => part(c)) != negated && !subtracted(c);
        }
    }
}
