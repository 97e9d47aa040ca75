using System.Collections.Generic;
using System.IO;
using System.Text;

namespace System.Xml
{
    public class XmlDocument : XmlNode
    {
        private readonly Dictionary<string, QualifiedName> names = new Dictionary<string, QualifiedName>();
        /// Counts the changes to the tree.
        internal int Version;

        public XmlDocument() : this(new NameTable()) { }

        public XmlDocument(XmlNameTable nt)
        {
            Document = this;
            NameTable = nt;
        }

        public bool PreserveWhitespace { get; set; }
        public XmlNameTable NameTable { get; }
        public virtual XmlResolver XmlResolver { set => XmlReaderSettings.RefuseResolver(value); }
        public virtual XmlDocumentType DocumentType => (XmlDocumentType)FindChild(child => child is XmlDocumentType);
        public XmlElement DocumentElement =>
            (XmlElement)FindChild(child => child is XmlElement);
        public override XmlNodeType NodeType => XmlNodeType.Document;
        public override string Name => "#document";
        public override string LocalName => Name;
        public override string InnerXml { get => base.InnerXml; set => LoadXml(value); }

        public XmlElement CreateElement(string name) => CreateElement(null, name, null);
        public XmlElement CreateElement(string qualifiedName, string namespaceURI) =>
            CreateElement(null, qualifiedName, namespaceURI);
        public virtual XmlElement CreateElement(string prefix, string localName, string namespaceURI) =>
            new XmlElement(Named(prefix, localName), namespaceURI) { Document = this };
        public XmlAttribute CreateAttribute(string name) => CreateAttribute(null, name, null);
        public XmlAttribute CreateAttribute(string qualifiedName, string namespaceURI) =>
            CreateAttribute(null, qualifiedName, namespaceURI);
        public virtual XmlAttribute CreateAttribute(string prefix, string localName, string namespaceURI) =>
            new XmlAttribute(Named(prefix, localName), namespaceURI) { Document = this };
        public virtual XmlText CreateTextNode(string text) => new XmlText { Document = this, Data = text };
        public virtual XmlCDataSection CreateCDataSection(string data) =>
            new XmlCDataSection { Document = this, Data = data };
        public virtual XmlComment CreateComment(string data) => new XmlComment { Document = this, Data = data };
        public virtual XmlWhitespace CreateWhitespace(string text) =>
            new XmlWhitespace { Document = this, Data = text };
        public virtual XmlSignificantWhitespace CreateSignificantWhitespace(string text) =>
            new XmlSignificantWhitespace { Document = this, Data = text };
        public virtual XmlProcessingInstruction CreateProcessingInstruction(string target, string data) =>
            new XmlProcessingInstruction(target) { Document = this, Data = data };
        public virtual XmlDeclaration CreateXmlDeclaration(string version, string encoding, string standalone) =>
            new XmlDeclaration { Document = this, Version = version, Encoding = encoding ?? "",
            Standalone = standalone ?? "" };
        public virtual XmlNodeList GetElementsByTagName(string name) => ElementsNamed(name, null);
        public virtual XmlNodeList GetElementsByTagName(string localName, string namespaceURI) =>
            ElementsNamed(localName, namespaceURI);
        public virtual XmlDocumentFragment CreateDocumentFragment() => new XmlDocumentFragment { Document = this };
        public virtual XmlDocumentType CreateDocumentType(string name, string publicId, string systemId,
            string internalSubset) =>
            new XmlDocumentType(name)
                { Document = this, PublicId = publicId, SystemId = systemId, InternalSubset = internalSubset };
        public virtual XmlNode CreateNode(XmlNodeType type, string name, string namespaceURI) =>
            CreateNode(type, null, name, namespaceURI);
        public virtual XmlNode CreateNode(string nodeTypeString, string name, string namespaceURI) =>
            CreateNode((XmlNodeType)Enum.Parse(typeof(XmlNodeType), nodeTypeString, true), name, namespaceURI);

        public virtual XmlNode CreateNode(XmlNodeType type, string prefix, string name, string namespaceURI)
        {
            switch (type)
            {
                case XmlNodeType.Element: return CreateElement(prefix, name, namespaceURI);
                case XmlNodeType.Attribute: return CreateAttribute(prefix, name, namespaceURI);
                case XmlNodeType.DocumentFragment: return CreateDocumentFragment();
                default: return Leaf(type, name, "")
                    ?? throw Error.Argument("Cannot create a node of type " + type + ".");
            }
        }

        public virtual XmlNode ImportNode(XmlNode node, bool deep) =>
            (node ?? throw Error.Null("node")) is XmlDocument
            ? throw Error.InvalidOperation("Cannot import nodes of type 'Document'.")
            : Fill(node.CopyFor(this), node, deep);

        public override XmlNode CloneNode(bool deep)
        {
            var copy = new XmlDocument { PreserveWhitespace = PreserveWhitespace };
            return copy.Fill(copy, this, deep);
        }

        public virtual void LoadXml(string xml) => Load(new StringReader(xml));
        public virtual void Load(string filename) => Load(new XmlTextReader(filename));
        public virtual void Load(Stream inStream) => Load(new XmlTextReader(inStream));
        public virtual void Load(TextReader txtReader) => Load(new XmlTextReader(txtReader));

        public virtual void Load(XmlReader reader)
        {
            RemoveChildren();
            if (reader.ReadState == ReadState.Initial) reader.Read();
            while (!reader.EOF && reader.NodeType != XmlNodeType.EndElement)
                ReadInto(this, reader, PreserveWhitespace);
        }

        public virtual XmlNode ReadNode(XmlReader reader) => ReadNode(reader, PreserveWhitespace);

        private XmlNode ReadNode(XmlReader reader, bool keepWhitespace)
        {
            if (reader.ReadState == ReadState.Initial) reader.Read();
            XmlNode node = NodeAt(reader);
            if (node is XmlElement element && !element.IsEmpty)
                for (reader.Read(); reader.NodeType != XmlNodeType.EndElement;)
                    ReadInto(node, reader, keepWhitespace);
            if (node != null) reader.Read();
            return node;
        }

        public virtual void Save(string filename)
        {
            // A document that cannot be written must not cost the file its old contents.
            var bytes = new MemoryStream();
            Save(bytes);
            File.WriteAllBytes(filename, bytes.ToArray());
        }

        public virtual void Save(Stream outStream)
        {
            string name = (FirstChild as XmlDeclaration)?.Encoding;
            XmlWriter writer =
                Indenting(new XmlTextWriter(outStream, string.IsNullOrEmpty(name) ? null : Encoding.GetEncoding(name)));
            WriteTo(DocumentElement != null ? writer
                : throw new XmlException("Invalid XML document. The document does not have a root element."));
            writer.Flush();
        }

        public virtual void Save(TextWriter writer) => Save(Indenting(new XmlTextWriter(writer)));

        /// The writer declares the encoding that it really uses.
        public virtual void Save(XmlWriter w)
        {
            string standalone = (FirstChild as XmlDeclaration)?.Standalone;
            if (string.IsNullOrEmpty(standalone)) w.WriteStartDocument();
            else w.WriteStartDocument(standalone == "yes");
            foreach (XmlNode child in Children())
                if (!(child is XmlDeclaration)) child.WriteTo(w);
            w.Flush();
        }

        public override void WriteTo(XmlWriter w) => WriteContentTo(w);

        internal override bool Accepts(XmlNode child) =>
            child is XmlElement ? (DocumentElement ?? child) == child
            : child is XmlLinkedNode && (!child.IsText || child is XmlWhitespace);

        internal void ReadInto(XmlNode parent, XmlReader reader, bool keepWhitespace)
        {
            XmlNode node = ReadNode(reader, keepWhitespace);
            if (keepWhitespace || !(node is XmlWhitespace)) parent.Adopt(node);
        }

        private XmlWriter Indenting(XmlTextWriter writer)
        {
            if (!PreserveWhitespace) writer.Formatting = Formatting.Indented;
            return writer;
        }

        private XmlNode Fill(XmlNode copy, XmlNode original, bool deep)
        {
            if (deep)
                foreach (XmlNode child in original.Children()) copy.AppendChild(ImportNode(child, true));
            return copy;
        }

        private QualifiedName Named(string prefix, string local)
        {
            string text = Names.Qualify(prefix, local) ?? throw Error.Null("name");
            return names.TryGetValue(text, out QualifiedName name) ? name
                : names[text] = new QualifiedName(Names.Checked(text), NameTable);
        }

        private QualifiedName NameAt(XmlReader reader) =>
            (reader as XmlTextReader)?.QualifiedName ?? Named(null, reader.Name);

        private XmlNode Leaf(XmlNodeType type, string name, string value)
        {
            switch (type)
            {
                case XmlNodeType.Text: return CreateTextNode(value);
                case XmlNodeType.CDATA: return CreateCDataSection(value);
                case XmlNodeType.Comment: return CreateComment(value);
                case XmlNodeType.Whitespace: return CreateWhitespace(value);
                case XmlNodeType.SignificantWhitespace: return CreateSignificantWhitespace(value);
                case XmlNodeType.ProcessingInstruction: return CreateProcessingInstruction(name, value);
                default: return null;
            }
        }

        private XmlNode NodeAt(XmlReader reader)
        {
            switch (reader.NodeType)
            {
                case XmlNodeType.XmlDeclaration:
                    return CreateXmlDeclaration(reader["version"], reader["encoding"], reader["standalone"]);
                case XmlNodeType.DocumentType: return CreateDocumentType(reader.Name, reader["PUBLIC"],
                    reader["SYSTEM"], reader.Value);
                case XmlNodeType.Element:
                    var element = new XmlElement(NameAt(reader), reader.NamespaceURI)
                        { Document = this, IsEmpty = reader.IsEmptyElement };
                    for (int i = 0; reader.MoveToNextAttribute(); i++)
                        element.Attributes.Adopt(new XmlAttribute(NameAt(reader),
                            reader.NamespaceURI) { Document = this, Value = reader.Value }, i);
                    return element;
                default: return Leaf(reader.NodeType, reader.Name, reader.Value);
            }
        }
    }
}
