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
        public virtual string Name => Names.Qualify(Prefix, LocalName);
        public virtual bool HasAttributes => AttributeCount > 0;
        public virtual bool HasValue => NodeType > XmlNodeType.Element && NodeType != XmlNodeType.EndElement;
        public virtual string this[int i] => GetAttribute(i);
        public virtual string this[string name] => GetAttribute(name);

        public static XmlReader Create(string inputUri) => Create(inputUri, null);
        public static XmlReader Create(Stream input) => Create(input, null);
        public static XmlReader Create(TextReader input) => Create(input, null);
        public static XmlReader Create(string inputUri, XmlReaderSettings settings) =>
            new XmlTextReader(inputUri) { Options = settings ?? new XmlReaderSettings() };
        public static XmlReader Create(Stream input, XmlReaderSettings settings) =>
            new XmlTextReader(input) { Options = settings ?? new XmlReaderSettings() };
        public static XmlReader Create(TextReader input, XmlReaderSettings settings) =>
            new XmlTextReader(input) { Options = settings ?? new XmlReaderSettings() };

        public abstract bool Read();
        public abstract string GetAttribute(int i);
        public abstract string GetAttribute(string name);
        public abstract string GetAttribute(string name, string namespaceURI);
        public abstract bool MoveToAttribute(string name);
        public abstract bool MoveToFirstAttribute();
        public abstract bool MoveToNextAttribute();
        public abstract bool MoveToElement();
        public abstract string LookupNamespace(string prefix);

        public virtual void MoveToAttribute(int i)
        {
            if ((uint)i >= (uint)AttributeCount) throw Error.OutOfRange("i");
            for (MoveToFirstAttribute(); i > 0; i--) MoveToNextAttribute();
        }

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

        public virtual bool ReadToFollowing(string name)
        {
            while (Read())
                if (IsElement(name)) return true;
            return false;
        }

        public virtual bool ReadToDescendant(string name)
        {
            if (ReadState == ReadState.Initial) return ReadToFollowing(name);
            if (NodeType != XmlNodeType.Element || IsEmptyElement) return false;
            for (int depth = Depth; Read() && Depth > depth;)
                if (IsElement(name)) return true;
            return false;
        }

        public virtual bool ReadToNextSibling(string name)
        {
            do Skip(); while (!EOF && NodeType != XmlNodeType.EndElement && !IsElement(name));
            return IsElement(name);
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
        public virtual string ReadOuterXml() =>
            NodeType == XmlNodeType.Element ? new XmlDocument { PreserveWhitespace = true }.ReadNode(this).OuterXml
            : "";
        public virtual string ReadInnerXml() =>
            NodeType == XmlNodeType.Element ? new XmlDocument { PreserveWhitespace = true }.ReadNode(this).InnerXml
            : "";

        private bool IsElement(string name) => NodeType == XmlNodeType.Element && Name == name;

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
