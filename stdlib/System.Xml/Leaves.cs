using System.Text;

namespace System.Xml
{
    public abstract class XmlCharacterData : XmlLinkedNode
    {
        internal XmlCharacterData() { }

        public virtual string Data { get; set; }
        public virtual int Length => Value.Length;
        public override string Value { get => Data ?? ""; set => Data = value; }
        public override string LocalName => Name;
        public virtual void AppendData(string strData) => Data += strData;
        public virtual void InsertData(int offset, string strData) => ReplaceData(offset, 0, strData);
        public virtual void DeleteData(int offset, int count) => ReplaceData(offset, count, "");
        public virtual void ReplaceData(int offset, int count, string strData) =>
            Data = Value.Remove(offset, Math.Min(count, Length - offset)).Insert(offset, strData);
        public virtual string Substring(int offset, int count) =>
            Value.Substring(offset, Math.Min(count, Length - offset));
    }

    public class XmlText : XmlCharacterData
    {
        internal XmlText() { }

        public override XmlNodeType NodeType => XmlNodeType.Text;
        public override string Name => "#text";
        public override void WriteTo(XmlWriter w) => w.WriteString(Data);
    }

    public class XmlCDataSection : XmlCharacterData
    {
        internal XmlCDataSection() { }

        public override XmlNodeType NodeType => XmlNodeType.CDATA;
        public override string Name => "#cdata-section";
        public override void WriteTo(XmlWriter w) => w.WriteCData(Data);
    }

    public class XmlComment : XmlCharacterData
    {
        internal XmlComment() { }

        public override XmlNodeType NodeType => XmlNodeType.Comment;
        public override string Name => "#comment";
        public override void WriteTo(XmlWriter w) => w.WriteComment(Data);
    }

    public class XmlWhitespace : XmlCharacterData
    {
        internal XmlWhitespace() { }

        public override XmlNodeType NodeType => XmlNodeType.Whitespace;
        public override string Name => "#whitespace";
        public override void WriteTo(XmlWriter w) => w.WriteWhitespace(Data);
    }

    public class XmlSignificantWhitespace : XmlCharacterData
    {
        internal XmlSignificantWhitespace() { }
        public override XmlNodeType NodeType => XmlNodeType.SignificantWhitespace;
        public override string Name => "#significant-whitespace";
        public override void WriteTo(XmlWriter w) => w.WriteString(Data);
    }

    public class XmlProcessingInstruction : XmlLinkedNode
    {
        internal XmlProcessingInstruction(string target) => Target = target;

        public string Target { get; }
        public string Data { get; set; }
        public override XmlNodeType NodeType => XmlNodeType.ProcessingInstruction;
        public override string Name => Target;
        public override string LocalName => Target;
        public override string Value { get => Data ?? ""; set => Data = value; }
        public override void WriteTo(XmlWriter w) => w.WriteProcessingInstruction(Target, Data);
    }

    public class XmlDeclaration : XmlLinkedNode
    {
        internal XmlDeclaration() { }

        public string Version { get; internal set; }
        public string Encoding { get; set; }
        public string Standalone { get; set; }
        public override XmlNodeType NodeType => XmlNodeType.XmlDeclaration;
        public override string Name => "xml";
        public override string LocalName => Name;
        public override string Value =>
            (Part("version", Version) + Part("encoding", Encoding) + Part("standalone", Standalone)).Trim();
        public override void WriteTo(XmlWriter w) => w.WriteProcessingInstruction(Name, Value);
        private static string Part(string name, string value) =>
            string.IsNullOrEmpty(value) ? "" : " " + name + "=\"" + value + "\"";
    }

    public class XmlDocumentType : XmlLinkedNode
    {
        internal XmlDocumentType(string name) => Name = name;
        public string PublicId { get; internal set; }
        public string SystemId { get; internal set; }
        public string InternalSubset { get; internal set; }
        public override XmlNodeType NodeType => XmlNodeType.DocumentType;
        public override string Name { get; }
        public override string LocalName => Name;
        public override void WriteTo(XmlWriter w) => w.WriteDocType(Name, PublicId, SystemId, InternalSubset);
    }

    /// Inserting one inserts its children.
    public class XmlDocumentFragment : XmlNode
    {
        internal XmlDocumentFragment() { }
        public override XmlNodeType NodeType => XmlNodeType.DocumentFragment;
        public override string Name => "#document-fragment";
        public override string LocalName => Name;
        public override void WriteTo(XmlWriter w) => WriteContentTo(w);
        internal override bool Accepts(XmlNode child) => child is XmlLinkedNode;
    }
}
