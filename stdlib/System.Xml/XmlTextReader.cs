using System.Collections.Generic;
using System.IO;

namespace System.Xml
{
    /// Reads a whole document into memory and checks that it is well formed. Nothing outside it is ever opened.
    public class XmlTextReader : XmlReader, IXmlLineInfo
    {
        private struct Item
        {
            public XmlNodeType Type;
            public QualifiedName Name;
            public string Value, Uri;
            public int Position;

            // Whether xml:space asks for an element's white space to be kept.
            public bool KeepsSpace;
        }

        private const int MaxDepth = 2000;

        private readonly Scanner input;
        private readonly IDisposable source;
        // The current node, and then its attributes.
        private Growable<Item> items = new Growable<Item>(8);
        private Growable<Item> open = new Growable<Item>(8);
        private DocumentType documentType;
        private int current;
        private bool empty, rootSeen, inAttributeValue;
        private ReadState state;
        internal readonly XmlNamespaceManager Scopes = new XmlNamespaceManager(null);
        internal XmlReaderSettings Options =
            new XmlReaderSettings { CloseInput = true, DtdProcessing = DtdProcessing.Parse };

        /// Only files are understood.
        public XmlTextReader(string url)
            : this(url, new MemoryStream(File.ReadAllBytes(url.StartsWith("file:") ? new Uri(url).LocalPath : url))) { }
        public XmlTextReader(string url, Stream input) : this(input) => this.input.Source = url;
        public XmlTextReader(string url, TextReader input) : this(input) => this.input.Source = url;
        public XmlTextReader(Stream input)
            : this(new StringReader(Scanner.Decode(input ?? throw Error.Null("input")))) =>
            source = input;
        public XmlTextReader(Stream input, XmlNameTable nt) : this(input) => this.input.NameTable = nt;
        public XmlTextReader(TextReader input, XmlNameTable nt) : this(input) => this.input.NameTable = nt;

        public XmlTextReader(TextReader input)
        {
            this.input = new Scanner((input ?? throw Error.Null("input")).ReadToEnd());
            source = input;
            Add(XmlNodeType.None, QualifiedName.Empty, 0, "");
        }

        public WhitespaceHandling WhitespaceHandling
        {
            get => Options.IgnoreWhitespace ? WhitespaceHandling.None : WhitespaceHandling.All;
            set => Options.IgnoreWhitespace = value != WhitespaceHandling.All;
        }

        public DtdProcessing DtdProcessing { get => Options.DtdProcessing; set => Options.DtdProcessing = value; }
        public XmlResolver XmlResolver { set => Options.XmlResolver = value; }

        private XmlNodeType Kind => items.Items[0].Type;
        internal QualifiedName QualifiedName => inAttributeValue ? QualifiedName.Empty : items.Items[current].Name;
        public override XmlNodeType NodeType => inAttributeValue ? XmlNodeType.Text : items.Items[current].Type;
        public override string Name => QualifiedName.Text;
        public override string LocalName => QualifiedName.Local;
        public override string Prefix => QualifiedName.Prefix;
        public override string NamespaceURI => items.Items[current].Uri;
        public override string Value => items.Items[current].Value;
        public override int Depth =>
            open.Count - (Kind == XmlNodeType.Element || Kind == XmlNodeType.EndElement ? 1 : 0)
            + (inAttributeValue ? 2 : current > 0 ? 1 : 0);
        public override bool IsEmptyElement => empty && current == 0;
        public override int AttributeCount => items.Count - 1;
        public override bool EOF => state == ReadState.EndOfFile;
        public override ReadState ReadState => state;
        public override string BaseURI => input.Source;
        public override XmlNameTable NameTable => input.NameTable;
        public override XmlReaderSettings Settings => Options;
        public int LineNumber => input.LineOf(items.Items[current].Position);
        public int LinePosition => input.ColumnOf(items.Items[current].Position);

        public bool HasLineInfo() => true;
        public override string GetAttribute(int i) =>
            (uint)i < (uint)AttributeCount ? items.Items[i + 1].Value : throw Error.OutOfRange("i");
        public override string GetAttribute(string name) => Array.ItemOrDefault(items.Items, Find(name)).Value;
        public override bool MoveToAttribute(string name) => MoveTo(Find(name));
        public override bool MoveToFirstAttribute() => MoveTo(1);
        public override bool MoveToNextAttribute() => MoveTo(current + 1);
        public override bool MoveToElement() => current > 0 && MoveTo(0);
        public override bool ReadAttributeValue() => current > 0 && !inAttributeValue && (inAttributeValue = true);
        public override string LookupNamespace(string prefix) => Scopes.LookupNamespace(prefix);

        public override string GetAttribute(string localName, string namespaceURI)
        {
            for (int i = 1; i < items.Count; i++)
                if (items.Items[i].Name.Local == localName && items.Items[i].Uri == (namespaceURI ?? ""))
                    return items.Items[i].Value;
            return null;
        }

        public override void Close()
        {
            state = ReadState.Closed;
            if (Options.CloseInput) source.Dispose();
        }

        public override bool Read()
        {
            if (state > ReadState.Interactive) return false;
            // Stays so if the text is malformed.
            state = ReadState.Error;
            do Advance();
            while (Options.Ignores(Kind));
            state = Kind == XmlNodeType.None ? ReadState.EndOfFile : ReadState.Interactive;
            return !EOF;
        }

        private int Find(string name)
        {
            for (int i = 1; i < items.Count; i++)
                if (items.Items[i].Name.Text == name) return i;
            return -1;
        }

        private bool MoveTo(int index)
        {
            if ((uint)index >= (uint)items.Count) return false;
            current = index;
            inAttributeValue = false;
            return true;
        }

        private bool KeepsSpace => open.Count > 0 && open.Items[open.Count - 1].KeepsSpace;
        private bool AtTopLevel => open.Count == 0 && Options.ConformanceLevel == ConformanceLevel.Document;

        private void Add(XmlNodeType type, QualifiedName name, int position, string value) =>
            items.Add(new Item { Type = type, Name = name, Position = position, Value = value, Uri = "" });

        private void Advance()
        {
            if (empty || Kind == XmlNodeType.EndElement)
            {
                open.Count--;
                Scopes.PopScope();
            }
            items.Count = current = 0;
            empty = inAttributeValue = false;
            if (!input.Accept('<'))
            {
                if (input.AtEnd) End();
                else Characters();
            }
            else if (input.Accept('/')) EndTag();
            else if (input.Accept('?')) Instruction();
            else if (input.Accept("!--"))
                Add(XmlNodeType.Comment, QualifiedName.Empty, input.Position, input.Until("-->"));
            else if (!AtTopLevel && input.Accept("![CDATA["))
                Add(XmlNodeType.CDATA, QualifiedName.Empty, input.Position, input.Until("]]>"));
            else if (!rootSeen && input.Accept("!DOCTYPE")) ReadDocumentType();
            else StartTag();
        }

        private void End()
        {
            if (open.Count > 0)
                throw input.Fail("Unexpected end of file has occurred. The element '"
                    + open.Items[open.Count - 1].Name.Text
                    + "' is not closed.");
            if (AtTopLevel && !rootSeen) throw input.Fail("Root element is missing.");
            Add(XmlNodeType.None, QualifiedName.Empty, input.Position, "");
        }

        private void ReadDocumentType()
        {
            if (Options.DtdProcessing == DtdProcessing.Prohibit)
                throw input.Fail("For security reasons DTD is prohibited in this XML document.");
            input.SkipSpace();
            int position = input.Position;
            QualifiedName name = input.Name();
            var type = new DocumentType(input);
            Add(XmlNodeType.DocumentType, name, position, type.Subset);
            if (type.PublicId != null)
                Add(XmlNodeType.Attribute, new QualifiedName("PUBLIC", NameTable), position, type.PublicId);
            if (type.SystemId != null)
                Add(XmlNodeType.Attribute, new QualifiedName("SYSTEM", NameTable), position, type.SystemId);
            if (Options.DtdProcessing == DtdProcessing.Parse) documentType = type;
            else input.Entities = null;
        }

        private void Instruction()
        {
            int position = input.Position;
            QualifiedName name = input.Name();
            input.SkipSpace();
            int start = input.Position;
            if (name.Text == "xml" && position != 2)
                throw input.Fail("Unexpected XML declaration. It must be the first node in the document.");
            Add(name.Text == "xml" ? XmlNodeType.XmlDeclaration : XmlNodeType.ProcessingInstruction, name, position,
                "");
            for (; name.Text == "xml" && input.Next != '?'; input.SkipSpace())
                Attribute(input.Position, input.Name(), null);
            input.Position = start;
            items.Items[0].Value = input.Until("?>");
        }

        private void EndTag()
        {
            Item item = open.Count > 0 ? open.Items[open.Count - 1] : throw input.Fail("Unexpected end tag.");
            int position = input.Position;
            if (!input.Accept(item.Name.Text) || Names.IsPart(input.Next))
            {
                input.Position = position;
                string found = input.Name().Text;
                input.Position = position;
                throw input.Fail("The '" + item.Name.Text + "' start tag on line " + input.LineOf(item.Position)
                    + " position "
                    + input.ColumnOf(item.Position) + " does not match the end tag of '" + found + "'.");
            }
            input.SkipSpace();
            input.Expect('>');
            item.Type = XmlNodeType.EndElement;
            item.Position = position;
            items.Add(item);
        }

        private void StartTag()
        {
            if (AtTopLevel && rootSeen) throw input.Fail("There are multiple root elements.");
            if (open.Count == MaxDepth) throw input.Fail("Elements are nested more than " + MaxDepth + " deep.");
            Add(XmlNodeType.Element, position: input.Position, name: input.Name(), value: "");
            rootSeen = true;
            Scopes.PushScope();
            while (input.SkipSpace() && input.Next != '/' && input.Next != '>')
                Attribute(input.Position, input.Name(), null);
            empty = input.Accept('/');
            input.Expect('>');
            if (documentType != null) AddDefaults();
            for (int i = 0; i < items.Count; i++)
            {
                QualifiedName name = items.Items[i].Name;
                if (i > 0 && name.Text == "xmlns") items.Items[i].Uri = XmlNamespaceManager.XmlnsUri;
                else if (i == 0 || name.Prefix.Length > 0)
                    items.Items[i].Uri = Scopes.LookupNamespace(name.Prefix)
                        ?? throw input.Fail("'" + name.Prefix + "' is an undeclared prefix.");
            }
            string space = GetAttribute("xml:space");
            items.Items[0].KeepsSpace = space == null ? KeepsSpace : space == "preserve";
            open.Add(items.Items[0]);
        }

        private void AddDefaults()
        {
            if (!documentType.Defaults.TryGetValue(Name, out List<KeyValuePair<QualifiedName, string>> defaults))
                return;
            foreach (KeyValuePair<QualifiedName, string> pair in defaults)
                if (pair.Key.SeenAt != items.Items[0].Position)
                    Attribute(items.Items[0].Position, pair.Key, pair.Value);
        }

        /// Reads the value, unless one is given.
        private void Attribute(int position, QualifiedName name, string value)
        {
            if (name.SeenAt == items.Items[0].Position)
                throw input.Fail("'" + name.Text + "' is a duplicate attribute name.");
            name.SeenAt = items.Items[0].Position;
            if (value == null)
            {
                input.SkipSpace();
                input.Expect('=');
                input.SkipSpace();
                value = input.AttributeValue();
            }
            Add(XmlNodeType.Attribute, name, position, value);
            if (Names.IsDeclaration(name.Text))
                Scopes.AddNamespace(name.Prefix.Length == 0 ? "" : name.Local, NameTable.Add(value));
        }

        private void Characters()
        {
            int start = input.Position;
            input.SkipSpace();
            bool blank = input.Next == '<' || input.AtEnd;
            if (!blank && AtTopLevel) throw input.Fail("Data at the root level is invalid.");
            input.Position = start;
            Add(!blank ? XmlNodeType.Text : KeepsSpace ? XmlNodeType.SignificantWhitespace : XmlNodeType.Whitespace,
                QualifiedName.Empty, start, input.Characters('<'));
        }
    }
}
