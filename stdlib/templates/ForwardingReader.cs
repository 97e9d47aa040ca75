//| assembly   | $Type
//| System.Xml | SubtreeReader
//| System.Xml | XmlNodeReader

namespace System.Xml
{
    partial class $Type
    {
        private readonly XmlReader inner;

        public override string LocalName => inner.LocalName;
        public override string Prefix => inner.Prefix;
        public override string NamespaceURI => inner.NamespaceURI;
        public override string Value => inner.Value;
        public override bool IsEmptyElement => inner.IsEmptyElement;
        public override int AttributeCount => inner.AttributeCount;
        public override string BaseURI => inner.BaseURI;
        public override XmlNameTable NameTable => inner.NameTable;
        public override bool EOF => ReadState == ReadState.EndOfFile;

        public override string GetAttribute(int attributeIndex) => inner.GetAttribute(attributeIndex);
        public override string GetAttribute(string name) => inner.GetAttribute(name);
        public override string GetAttribute(string name, string namespaceURI) => inner.GetAttribute(name, namespaceURI);
        public override bool MoveToAttribute(string name) => inner.MoveToAttribute(name);
        public override bool MoveToFirstAttribute() => inner.MoveToFirstAttribute();
        public override bool MoveToNextAttribute() => inner.MoveToNextAttribute();
        public override bool MoveToElement() => inner.MoveToElement();
        public override bool ReadAttributeValue() => inner.ReadAttributeValue();
        public override string LookupNamespace(string prefix) => inner.LookupNamespace(prefix);
    }
}
