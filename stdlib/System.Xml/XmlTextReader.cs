using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Text;

namespace System.Xml
{
    /// Reads a whole document into memory and checks that it is well formed. A DTD is passed over, and nothing outside
    /// the document is ever opened.
    public class XmlTextReader : XmlReader, IXmlLineInfo
    {
        private sealed class Item
        {
            public XmlNodeType Type;
            public string Name = "", Value = "", Uri = "";
            public int Position;
        }

        private const int MaxDepth = 2000;

        private readonly string text;
        private readonly IDisposable input;
        private readonly List<Item> attributes = new List<Item>(), open = new List<Item>();
        private Item node = new Item();
        private int position, attribute = -1;
        private bool empty, rootSeen;
        private ReadState state;
        internal readonly XmlNamespaceManager Scopes = new XmlNamespaceManager(null);
        internal XmlReaderSettings Options = new XmlReaderSettings { CloseInput = true,
            DtdProcessing = DtdProcessing.Parse };

        /// Only a file's path is understood.
        public XmlTextReader(string url) : this(new MemoryStream(File.ReadAllBytes(url))) { }
        public XmlTextReader(Stream input) : this(new StringReader(Decode(input ?? throw Error.Null("input")))) =>
            this.input = input;

        public XmlTextReader(TextReader input)
        {
            text = (input ?? throw Error.Null("input")).ReadToEnd().Replace("\r\n", "\n").Replace('\r', '\n');
            this.input = input;
        }

        public WhitespaceHandling WhitespaceHandling
        {
            get => Options.IgnoreWhitespace ? WhitespaceHandling.None : WhitespaceHandling.All;
            set => Options.IgnoreWhitespace = value != WhitespaceHandling.All;
        }

        private Item Current => attribute < 0 ? node : attributes[attribute];
        public override XmlNodeType NodeType => Current.Type;
        public override string Name => Current.Name;
        public override string LocalName => Names.Local(Name);
        public override string Prefix => Names.Prefix(Name);
        public override string NamespaceURI => Current.Uri;
        public override string Value => Current.Value;
        public override int Depth =>
            open.Count - (node.Type == XmlNodeType.Element || node.Type == XmlNodeType.EndElement ? 1 : 0)
            + (attribute < 0 ? 0 : 1);
        public override bool IsEmptyElement => empty && attribute < 0;
        public override int AttributeCount => attributes.Count;
        public override bool EOF => state == ReadState.EndOfFile;
        public override ReadState ReadState => state;
        public int LineNumber => LineOf(Current.Position);
        public int LinePosition => ColumnOf(Current.Position);
        public bool HasLineInfo() => true;

        public override string GetAttribute(int i) => attributes[i].Value;
        public override string GetAttribute(string name) => attributes.Find(item => item.Name == name)?.Value;
        public override string GetAttribute(string localName, string namespaceURI) =>
            attributes.Find(item => Names.Local(item.Name) == localName && item.Uri == (namespaceURI ?? ""))?.Value;
        public override bool MoveToAttribute(string name) => MoveTo(attributes.FindIndex(item => item.Name == name));
        public override bool MoveToFirstAttribute() => MoveTo(0);
        public override bool MoveToNextAttribute() => MoveTo(attribute + 1);
        public override string LookupNamespace(string prefix) => Scopes.LookupNamespace(prefix);

        public override bool MoveToElement()
        {
            bool moved = attribute >= 0;
            attribute = -1;
            return moved;
        }

        public override void Close()
        {
            state = ReadState.Closed;
            if (Options.CloseInput) input.Dispose();
        }

        public override bool Read()
        {
            if (state > ReadState.Interactive) return false;
            state = ReadState.Interactive;
            do Advance(); while (IsIgnored(node.Type));
            if (node.Type == XmlNodeType.None) state = ReadState.EndOfFile;
            return !EOF;
        }

        /// By the byte order mark, or else the declaration, or else as UTF-8.
        private static string Decode(Stream stream)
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

        private bool MoveTo(int index)
        {
            if ((uint)index >= (uint)attributes.Count) return false;
            attribute = index;
            return true;
        }

        private bool IsIgnored(XmlNodeType type) =>
            type == XmlNodeType.Whitespace && Options.IgnoreWhitespace
            || type == XmlNodeType.Comment && Options.IgnoreComments
            || type == XmlNodeType.ProcessingInstruction && Options.IgnoreProcessingInstructions
            || type == XmlNodeType.DocumentType && Options.DtdProcessing == DtdProcessing.Ignore;
        private int LineOf(int place) => 1 + Chars.Count(ref text.First, place, '\n');
        private int ColumnOf(int place) => place == 0 ? 1 : place - text.LastIndexOf('\n', place - 1);

        private Exception Fail(string message)
        {
            state = ReadState.Error;
            return new XmlException(message, null, LineOf(position), ColumnOf(position));
        }

        private char Next => text.At(position);
        private bool AtTopLevel => open.Count == 0 && Options.ConformanceLevel == ConformanceLevel.Document;

        private bool Accept(string token)
        {
            if (!text.HasAt(position, token, CompareOptions.Ordinal)) return false;
            position += token.Length;
            return true;
        }

        private void Expect(string token)
        {
            if (!Accept(token)) throw Fail("The expected token is '" + token + "'.");
        }

        private bool SkipSpace()
        {
            int start = position;
            while (Names.IsSpace(Next)) position++;
            return position > start;
        }

        private string Until(string end)
        {
            int start = position, found = text.IndexOf(end, start);
            position = found >= 0 ? found + end.Length
                : throw Fail("Unexpected end of file while looking for '" + end + "'.");
            return text.Substring(start, found - start);
        }

        private Item Named(XmlNodeType type)
        {
            int start = position;
            if (!Names.IsStart(Next))
                throw Fail("Name cannot begin with the character 0x" + ((int)Next).ToString("X2") + ".");
            while (Names.IsPart(Next)) position++;
            return new Item { Type = type, Name = text.Substring(start, position - start), Position = start };
        }

        private Item Valued(XmlNodeType type, string end) =>
            new Item { Type = type, Position = position, Value = Until(end) };

        private void Advance()
        {
            if (empty || node.Type == XmlNodeType.EndElement)
            {
                open.RemoveAt(open.Count - 1);
                Scopes.PopScope();
            }
            attributes.Clear();
            attribute = -1;
            empty = false;
            if (position == text.Length) node = End();
            else if (Accept("<!--")) node = Valued(XmlNodeType.Comment, "-->");
            else if (!AtTopLevel && Accept("<![CDATA[")) node = Valued(XmlNodeType.CDATA, "]]>");
            else if (!rootSeen && Accept("<!DOCTYPE")) node = DocumentType();
            else if (Accept("<?")) node = Instruction();
            else if (Accept("</")) node = EndTag();
            else if (Accept("<")) node = StartTag();
            else node = Characters();
        }

        private Item End()
        {
            if (open.Count > 0)
                throw Fail("Unexpected end of file has occurred. The element '" + open[open.Count - 1].Name
                    + "' is not closed.");
            return AtTopLevel && !rootSeen ? throw Fail("Root element is missing.") : new Item();
        }

        private Item DocumentType()
        {
            if (Options.DtdProcessing == DtdProcessing.Prohibit)
                throw Fail("For security reasons DTD is prohibited in this XML document.");
            SkipSpace();
            Item item = Named(XmlNodeType.DocumentType);
            int start = position;
            for (bool inSubset = false; inSubset || Next != '>';)
            {
                if (position == text.Length) throw Fail("Unexpected end of file in the DOCTYPE.");
                if (Accept("<!--")) Until("-->");
                else if (Accept("\"") || Accept("'")) Until(text[position - 1].ToString());
                else inSubset = text[position++] == '[' || inSubset && text[position - 1] != ']';
            }
            item.Value = text.Substring(start, position++ - start).Trim();
            return item;
        }

        private Item Instruction()
        {
            Item item = Named(XmlNodeType.ProcessingInstruction);
            SkipSpace();
            int start = position;
            if (item.Name == "xml")
            {
                item.Type = item.Position == 2 ? XmlNodeType.XmlDeclaration
                    : throw Fail("Unexpected XML declaration. It must be the first node in the document.");
                for (; Next != '?'; SkipSpace()) ReadAttribute();
                position = start;
            }
            item.Value = Until("?>");
            return item;
        }

        private Item EndTag()
        {
            Item item = Named(XmlNodeType.EndElement),
                start = open.Count > 0 ? open[open.Count - 1] : throw Fail("Unexpected end tag.");
            if (item.Name != start.Name)
                throw Fail("The '" + start.Name + "' start tag on line " + LineOf(start.Position)
                    + " does not match the end tag of '" + item.Name + "'.");
            SkipSpace();
            Expect(">");
            item.Uri = start.Uri;
            return item;
        }

        private Item StartTag()
        {
            if (AtTopLevel && rootSeen) throw Fail("There are multiple root elements.");
            if (open.Count == MaxDepth) throw Fail("Elements are nested more than " + MaxDepth + " deep.");
            Item item = Named(XmlNodeType.Element);
            rootSeen = true;
            open.Add(item);
            Scopes.PushScope();
            while (SkipSpace() && Next != '/' && Next != '>') ReadAttribute();
            empty = Accept("/");
            Expect(">");
            item.Uri = UriOf(item.Name);
            foreach (Item part in attributes)
                part.Uri = part.Name == "xmlns" ? XmlNamespaceManager.XmlnsUri : part.Name.IndexOf(':') < 0 ? ""
                    : UriOf(part.Name);
            return item;
        }

        private string UriOf(string name) =>
            Scopes.LookupNamespace(Names.Prefix(name))
            ?? throw Fail("'" + Names.Prefix(name) + "' is an undeclared prefix.");

        private void ReadAttribute()
        {
            Item item = Named(XmlNodeType.Attribute);
            if (GetAttribute(item.Name) != null) throw Fail("'" + item.Name + "' is a duplicate attribute name.");
            SkipSpace();
            Expect("=");
            SkipSpace();
            char quote = Next == '\'' ? '\'' : '"';
            Expect(quote.ToString());
            item.Value = Unescaped(quote);
            Expect(quote.ToString());
            attributes.Add(item);
            if (Names.IsDeclaration(item.Name))
                Scopes.AddNamespace(item.Name == "xmlns" ? "" : Names.Local(item.Name), item.Value);
        }

        private Item Characters()
        {
            int start = position;
            SkipSpace();
            bool blank = Next == '<' || position == text.Length;
            if (!blank && AtTopLevel) throw Fail("Data at the root level is invalid.");
            position = start;
            return new Item { Type = blank ? XmlNodeType.Whitespace : XmlNodeType.Text, Position = start,
                Value = Unescaped('<') };
        }

        private string Unescaped(char end)
        {
            var value = new StringBuilder();
            while (position < text.Length && Next != end && Next != '<')
            {
                if (!Names.IsLegal(Next))
                    throw Fail("Hexadecimal value 0x" + ((int)Next).ToString("X2") + " is an invalid character.");
                char c = text[position++];
                if (c == '&') value.Append(Reference());
                else value.Append(end != '<' && Names.IsSpace(c) ? ' ' : c);
            }
            return value.ToString();
        }

        private string Reference()
        {
            if (Accept("#"))
            {
                NumberStyles style = Accept("x") ? NumberStyles.AllowHexSpecifier : NumberStyles.None;
                bool valid = int.TryParse(Until(";"), style, CultureInfo.InvariantCulture, out int code) && code >= 0
                    && Names.IsLegal(code) && (code & ~0x7FF) != 0xD800;
                return valid ? char.ConvertFromUtf32(code) : throw Fail("Invalid character reference.");
            }
            string name = Named(XmlNodeType.EntityReference).Name;
            Expect(";");
            int known = Array.IndexOf(new[] { "lt", "gt", "amp", "quot", "apos" }, name);
            return known >= 0 ? "<>&\"'".Substring(known, 1)
                : throw Fail("Reference to the entity '" + name
                + "'; only the five predefined entities are supported.");
        }
    }
}
