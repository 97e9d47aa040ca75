using System.IO;
using System.Text;

namespace System.Xml
{
    public enum ReadState { Initial, Interactive, Error, EndOfFile, Closed }

    public enum WhitespaceHandling { All, Significant, None }

    public enum DtdProcessing { Prohibit, Ignore, Parse }

    public sealed class XmlReaderSettings
    {
        public bool IgnoreWhitespace { get; set; }
        public bool IgnoreComments { get; set; }
        public bool IgnoreProcessingInstructions { get; set; }
        public bool CloseInput { get; set; }
        public ConformanceLevel ConformanceLevel { get; set; } = ConformanceLevel.Document;
        public DtdProcessing DtdProcessing { get; set; }
        public XmlResolver XmlResolver { set => RefuseResolver(value); }

        public bool ProhibitDtd
        {
            get => DtdProcessing == DtdProcessing.Prohibit;
            set => DtdProcessing = value ? DtdProcessing.Prohibit : DtdProcessing.Parse;
        }

        public XmlReaderSettings Clone() => (XmlReaderSettings)MemberwiseClone();

        internal bool Ignores(XmlNodeType type) =>
            type == XmlNodeType.Whitespace ? IgnoreWhitespace
            : type == XmlNodeType.Comment ? IgnoreComments
            : type == XmlNodeType.ProcessingInstruction ? IgnoreProcessingInstructions
            : type == XmlNodeType.DocumentType && DtdProcessing == DtdProcessing.Ignore;

        internal static void RefuseResolver(XmlResolver resolver)
        {
            if (resolver != null)
                throw Error.NotSupported("An XmlResolver is not supported: nothing external is opened.");
        }
    }

    public interface IXmlLineInfo
    {
        int LineNumber { get; }
        int LinePosition { get; }
        bool HasLineInfo();
    }

    public abstract class XmlReader : IDisposable
    {
        public abstract XmlNodeType NodeType { get; }
        public abstract string LocalName { get; }
        public abstract string Prefix { get; }
        public abstract string NamespaceURI { get; }
        public abstract string Value { get; }
        public abstract int Depth { get; }
        public abstract bool IsEmptyElement { get; }
        public abstract int AttributeCount { get; }
        public abstract bool EOF { get; }
        public abstract ReadState ReadState { get; }
        public abstract string BaseURI { get; }
        public abstract XmlNameTable NameTable { get; }
        public virtual XmlReaderSettings Settings => null;
        public virtual bool IsDefault => false;
        public virtual string this[string name, string namespaceURI] => GetAttribute(name, namespaceURI);
        public virtual string Name => Names.Qualify(Prefix, LocalName);
        public virtual bool HasAttributes => AttributeCount > 0;
        public virtual bool HasValue => NodeType > XmlNodeType.Element && NodeType != XmlNodeType.EndElement;
        public virtual string this[int i] => GetAttribute(i);
        public virtual string this[string name] => GetAttribute(name);

        public static XmlReader Create(string inputUri) => Create(inputUri, null);
        public static XmlReader Create(Stream input) => Create(input, null);
        public static XmlReader Create(TextReader input) => Create(input, null);
        public static XmlReader Create(string inputUri, XmlReaderSettings settings) =>
            new XmlTextReader(inputUri) { Options = settings?.Clone() ?? new XmlReaderSettings() };
        public static XmlReader Create(Stream input, XmlReaderSettings settings) =>
            new XmlTextReader(input) { Options = settings?.Clone() ?? new XmlReaderSettings() };
        public static XmlReader Create(TextReader input, XmlReaderSettings settings) =>
            new XmlTextReader(input) { Options = settings?.Clone() ?? new XmlReaderSettings() };

        public abstract bool Read();
        public abstract string GetAttribute(int i);
        public abstract string GetAttribute(string name);
        public abstract string GetAttribute(string name, string namespaceURI);
        public abstract bool MoveToAttribute(string name);
        public abstract bool MoveToFirstAttribute();
        public abstract bool MoveToNextAttribute();
        public abstract bool MoveToElement();
        public abstract bool ReadAttributeValue();
        public abstract string LookupNamespace(string prefix);

        public virtual void MoveToAttribute(int i)
        {
            if ((uint)i >= (uint)AttributeCount) throw Error.OutOfRange("i");
            for (MoveToFirstAttribute(); i > 0; i--) MoveToNextAttribute();
        }

        public virtual bool MoveToAttribute(string name, string ns)
        {
            if (GetAttribute(name, ns) == null) return false;
            for (MoveToFirstAttribute(); !HasName(name, ns ?? "");) MoveToNextAttribute();
            return true;
        }

        public static bool IsName(string str) => Names.IsName(str);
        public virtual XmlReader ReadSubtree() =>
            NodeType == XmlNodeType.Element ? new SubtreeReader(this)
            : throw Error.InvalidOperation("ReadSubtree() can be called only if the reader is on an element node.");

        public virtual void Close() { }
        public void Dispose() => Dispose(true);
        protected virtual void Dispose(bool disposing) => Close();

        public virtual XmlNodeType MoveToContent()
        {
            MoveToElement();
            while (NodeType != XmlNodeType.Element && NodeType != XmlNodeType.EndElement && NodeType != XmlNodeType.Text
                && NodeType != XmlNodeType.CDATA && Read()) { }
            return NodeType;
        }

        public virtual bool IsStartElement() => MoveToContent() == XmlNodeType.Element;
        public virtual bool IsStartElement(string name) => IsStartElement() && Name == name;
        public virtual bool IsStartElement(string localname, string ns) => IsStartElement() && HasName(localname, ns);
        public virtual void ReadStartElement(string localname, string ns) => Consume(IsStartElement(localname, ns));
        public virtual void ReadStartElement() => Consume(IsStartElement());
        public virtual void ReadStartElement(string name) => Consume(IsStartElement(name));
        public virtual void ReadEndElement() => Consume(MoveToContent() == XmlNodeType.EndElement);

        public virtual void Skip()
        {
            MoveToElement();
            if (NodeType == XmlNodeType.Element && !IsEmptyElement)
                for (int depth = Depth; Read() && Depth > depth;) { }
            Read();
        }

        public virtual bool ReadToFollowing(string name) => ToFollowing(name, null);
        public virtual bool ReadToFollowing(string localName, string namespaceURI) =>
            ToFollowing(localName, namespaceURI);

        private bool ToFollowing(string name, string ns)
        {
            while (Read())
                if (IsElement(name, ns)) return true;
            return false;
        }

        public virtual bool ReadToDescendant(string name) => ToDescendant(name, null);
        public virtual bool ReadToDescendant(string localName, string namespaceURI) =>
            ToDescendant(localName, namespaceURI);

        private bool ToDescendant(string name, string ns)
        {
            if (ReadState == ReadState.Initial) return ToFollowing(name, ns);
            if (NodeType != XmlNodeType.Element || IsEmptyElement) return false;
            for (int depth = Depth; Read() && Depth > depth;)
                if (IsElement(name, ns)) return true;
            return false;
        }

        public virtual bool ReadToNextSibling(string name) => ToNextSibling(name, null);
        public virtual bool ReadToNextSibling(string localName, string namespaceURI) =>
            ToNextSibling(localName, namespaceURI);

        private bool ToNextSibling(string name, string ns)
        {
            do Skip(); while (!EOF && NodeType != XmlNodeType.EndElement && !IsElement(name, ns));
            return IsElement(name, ns);
        }

        public virtual string ReadString()
        {
            MoveToElement();
            if (NodeType == XmlNodeType.Element && (IsEmptyElement || !Read())) return "";
            return ReadContentAsString();
        }

        public virtual string ReadContentAsString()
        {
            if (NodeType == XmlNodeType.Attribute) return Value;
            var text = new StringBuilder();
            for (; NodeType > XmlNodeType.Element && NodeType != XmlNodeType.EndElement; Read())
                if (NodeType != XmlNodeType.Comment && NodeType != XmlNodeType.ProcessingInstruction)
                    text.Append(Value);
            return text.ToString();
        }

        public virtual string ReadElementString() =>
            IsStartElement() ? ReadElementContentAsString() : throw Unexpected();
        public virtual string ReadElementString(string name) =>
            IsStartElement(name) ? ReadElementContentAsString() : throw Unexpected();

        public virtual string ReadElementContentAsString()
        {
            if (NodeType != XmlNodeType.Element) throw Error.InvalidOperation("The reader is not on an element.");
            bool empty = IsEmptyElement;
            string text = ReadString();
            Consume(empty || NodeType == XmlNodeType.EndElement);
            return text;
        }

        public virtual int ReadContentAsInt() => XmlConvert.ToInt32(ReadContentAsString());
        public virtual int ReadElementContentAsInt() => XmlConvert.ToInt32(ReadElementContentAsString());
        public virtual long ReadContentAsLong() => XmlConvert.ToInt64(ReadContentAsString());
        public virtual long ReadElementContentAsLong() => XmlConvert.ToInt64(ReadElementContentAsString());
        public virtual double ReadContentAsDouble() => XmlConvert.ToDouble(ReadContentAsString());
        public virtual double ReadElementContentAsDouble() => XmlConvert.ToDouble(ReadElementContentAsString());
        public virtual decimal ReadContentAsDecimal() => XmlConvert.ToDecimal(ReadContentAsString());
        public virtual decimal ReadElementContentAsDecimal() => XmlConvert.ToDecimal(ReadElementContentAsString());
        public virtual bool ReadContentAsBoolean() => XmlConvert.ToBoolean(ReadContentAsString());
        public virtual bool ReadElementContentAsBoolean() => XmlConvert.ToBoolean(ReadElementContentAsString());
        public virtual float ReadContentAsFloat() => XmlConvert.ToSingle(ReadContentAsString());
        public virtual float ReadElementContentAsFloat() => XmlConvert.ToSingle(ReadElementContentAsString());
        public virtual DateTime ReadContentAsDateTime() => (DateTime)ReadContentAs(typeof(DateTime), null);
        public virtual DateTime ReadElementContentAsDateTime() =>
            (DateTime)ReadElementContentAs(typeof(DateTime), null);
        public virtual object ReadContentAs(Type returnType, IXmlNamespaceResolver namespaceResolver) =>
            XmlConvert.Read(ReadContentAsString(), returnType);
        public virtual object ReadElementContentAs(Type returnType, IXmlNamespaceResolver namespaceResolver) =>
            XmlConvert.Read(ReadElementContentAsString(), returnType);
        public virtual string ReadElementContentAsString(string localName, string namespaceURI) =>
            HasName(localName, namespaceURI) ? ReadElementContentAsString() : throw Unexpected();
        public virtual int ReadElementContentAsInt(string localName, string namespaceURI) =>
            XmlConvert.ToInt32(ReadElementContentAsString(localName, namespaceURI));
        public virtual string ReadElementString(string localname, string ns) =>
            IsStartElement(localname, ns) ? ReadElementContentAsString() : throw Unexpected();
        public virtual string ReadOuterXml() =>
            NodeType == XmlNodeType.Attribute ? Name + "=\"" + ReadInnerXml() + "\"" : TakeElement()?.OuterXml ?? "";
        public virtual string ReadInnerXml() => NodeType == XmlNodeType.Attribute
            ? new XmlTextWriter(TextWriter.Null).Escape(Value, true) : TakeElement()?.InnerXml ?? "";

        /// Moves past the node. Null unless it is an element.
        private XmlNode TakeElement()
        {
            if (NodeType == XmlNodeType.Element) return new XmlDocument { PreserveWhitespace = true }.ReadNode(this);
            if (ReadState == ReadState.Interactive) Read();
            return null;
        }

        private bool HasName(string localName, string ns) => LocalName == localName && NamespaceURI == ns;

        /// Without a namespace, the name is the qualified one.
        private bool IsElement(string name, string ns) =>
            NodeType == XmlNodeType.Element && (ns == null ? Name == name : HasName(name, ns));

        private void Consume(bool expected)
        {
            if (!expected) throw Unexpected();
            Read();
        }

        private Exception Unexpected()
        {
            var place = this as IXmlLineInfo;
            return new XmlException("'" + NodeType + "' is an invalid XmlNodeType.", null, place?.LineNumber ?? 0,
                place?.LinePosition ?? 0);
        }
    }
}
