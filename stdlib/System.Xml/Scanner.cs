using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Text;

namespace System.Xml
{
    /// The tokens of a document: names, text and references.
    internal sealed class Scanner
    {
        private const int MaxExpansion = 10000000, MaxEntityDepth = 64;

        public readonly string Text;
        public int Position;
        public string Source = "";
        /// The replacement text of each entity that the DTD declares; null for an external one.
        public Dictionary<string, string> Entities;

        // Recent names, by hash.
        private readonly QualifiedName[] recent = new QualifiedName[128];
        private readonly Dictionary<string, QualifiedName> names = new Dictionary<string, QualifiedName>();
        private readonly StringBuilder pieces = new StringBuilder();
        private int counted, line = 1, expanded;

        public Scanner(string text) =>
            Text = text.IndexOf('\r') < 0 ? text : text.Replace("\r\n", "\n").Replace('\r', '\n');

        public XmlNameTable NameTable { get; set; } = new NameTable();
        public bool AtEnd => Position == Text.Length;
        public char Next => Text.At(Position);

        /// By the byte order mark, or else the declaration, or else as UTF-8.
        public static string Decode(Stream stream)
        {
            var bytes = new MemoryStream();
            stream.CopyTo(bytes);
            string head = Encoding.ASCII.GetString(bytes.GetBuffer(), 0,
                (int)Math.Min(bytes.Length, 200)).Split('>')[0];
            int named = head.StartsWith("<?xml") ? head.IndexOf("encoding") : -1;
            string[] quoted = named < 0 ? new string[0] : head.Substring(named).Split('"', '\'');
            bool narrow = quoted.Length > 1 && !quoted[1].StartsWith("utf", StringComparison.OrdinalIgnoreCase);
            bytes.Position = 0;
            try
            {
                return new StreamReader(bytes,
                    narrow ? Encoding.GetEncoding(quoted[1]) : head.StartsWith("<\0") ? Encoding.Unicode
                    : StreamWriter.DefaultEncoding).ReadToEnd();
            }
            catch (ArgumentException error)
            {
                throw new XmlException(error.Message, error);
            }
        }

        /// Counts on from the place last asked about.
        public int LineOf(int place)
        {
            int breaks = Chars.Count(ref Text.At(Math.Min(place, counted)), Math.Abs(place - counted), '\n');
            line += place < counted ? -breaks : breaks;
            counted = place;
            return line;
        }

        public int ColumnOf(int place) => place == 0 ? 1 : place - Text.LastIndexOf('\n', place - 1);

        public Exception Fail(string message) =>
            new XmlException(message, null, LineOf(Position), ColumnOf(Position)) { SourceUri = Source };

        public bool Accept(char c)
        {
            if (Next != c) return false;
            Position++;
            return true;
        }

        public bool Accept(string token)
        {
            if (Next != token.First || !Text.HasAt(Position, token, CompareOptions.Ordinal)) return false;
            Position += token.Length;
            return true;
        }

        public void Expect(char c)
        {
            if (!Accept(c)) throw Fail("The expected token is '" + c + "'.");
        }

        public bool SkipSpace()
        {
            int start = Position, end = start;
            while (Names.IsSpace(Text.At(end))) end++;
            return (Position = end) > start;
        }

        public string Until(string end)
        {
            int start = Position, found = Text.IndexOf(end, start, StringComparison.Ordinal);
            Position = found >= 0 ? found + end.Length
                : throw Fail("Unexpected end of file while looking for '" + end + "'.");
            return Text.Substring(start, found - start);
        }

        /// Equal names give the same object.
        public QualifiedName Name()
        {
            if (!Names.IsStart(Next))
                throw Fail("Name cannot begin with the character 0x" + ((int)Next).ToString("X2") + ".");
            string text = Text;
            int start = Position, end = start, hash = 0;
            for (char c; Names.IsPart(c = text.At(end)); end++) hash = hash * 31 + c;
            Position = end;
            QualifiedName name = recent[hash & 127];
            if (name?.Text.Length == end - start && Chars.Equal(ref name.Text.First, ref text.At(start), end - start))
                return name;
            string spelling = NameTable.Add(text.Substring(start, end - start));
            if (!names.TryGetValue(spelling, out name)) names[spelling] = name = new QualifiedName(spelling, NameTable);
            return recent[hash & 127] = name;
        }

        public char Quote()
        {
            char quote = Next == '\'' ? '\'' : '"';
            Expect(quote);
            return quote;
        }

        public string AttributeValue()
        {
            char quote = Quote();
            string value = Characters(quote);
            Expect(quote);
            return value;
        }

        /// The text up to a tag or the quote, with its references replaced. In quotes, white space becomes spaces.
        public string Characters(char end)
        {
            string text = Text;
            pieces.Clear();
            while (true)
            {
                int start = Position, i = start;
                char c;
                while ((c = text.At(i)) > '<' ? c < 0xFFFE
                    : c != '<' && c != '&' && c != end && (c >= ' ' || end == '<' && Names.IsSpace(c)))
                    i++;
                Position = i;
                bool done = c == end || c == '<' || AtEnd;
                if (done && pieces.Length == 0) return string.Create(ref text.At(start), i - start);
                pieces.Append(ref text.At(start), i - start);
                if (done) return pieces.ToString();
                if (!Names.IsLegal(c))
                    throw Fail("Hexadecimal value 0x" + ((int)c).ToString("X2") + " is an invalid character.");
                Position++;
                if (c == '&') Expand(Until(";"), 0);
                else pieces.Append(' ');
            }
        }

        private void Expand(string reference, int depth)
        {
            switch (reference)
            {
                case "lt": pieces.Append('<'); return;
                case "gt": pieces.Append('>'); return;
                case "amp": pieces.Append('&'); return;
                case "quot": pieces.Append('"'); return;
                case "apos": pieces.Append('\''); return;
            }
            if (reference.First == '#') pieces.Append(Character(reference));
            else ExpandDeclared(reference, depth);
        }

        private string Character(string reference)
        {
            bool hex = reference.At(1) == 'x';
            return int.TryParse(reference.Substring(hex ? 2 : 1),
                hex ? NumberStyles.AllowHexSpecifier : NumberStyles.None,
                    CultureInfo.InvariantCulture, out int code) && code >= 0 && Names.IsLegal(code)
                        && (code & ~0x7FF) != 0xD800
                ? char.ConvertFromUtf32(code) : throw Fail("Invalid character reference.");
        }

        private void ExpandDeclared(string name, int depth)
        {
            string value = null;
            if (Entities?.TryGetValue(name, out value) != true)
                throw Fail("Reference to undeclared entity '" + name + "'.");
            if (value == null || value.IndexOf('<') >= 0)
                throw Fail("The entity '" + name + "' is external or holds markup, which is not supported.");
            if (depth == MaxEntityDepth || (expanded += value.Length + 1) > MaxExpansion)
                throw Fail("The entity '" + name + "' expands past the limit of " + MaxExpansion
                    + " characters or 64 levels.");
            for (int i = 0; i < value.Length; i++)
            {
                int end = value[i] == '&' ? value.IndexOf(';', i) : i;
                if (end < 0) throw Fail("The entity '" + name + "' has an unfinished reference.");
                if (end == i) pieces.Append(value[i]);
                else Expand(value.Substring(i + 1, end - i - 1), depth + 1);
                i = end;
            }
        }
    }
}
