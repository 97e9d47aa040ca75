using System.Collections;
using System.Collections.Generic;
using System.Runtime.CompilerServices;

namespace System.Xml
{
    public abstract class XmlLinkedNode : XmlNode
    {
        internal XmlLinkedNode() { }
    }

    public class XmlElement : XmlLinkedNode
    {
        private XmlAttributeCollection attributes;
        private bool writtenInFull;

        internal XmlElement(string name, string uri)
        {
            Name = Names.Checked(name);
            NamespaceURI = uri ?? "";
        }

        public override XmlNodeType NodeType => XmlNodeType.Element;
        public override string Name { get; }
        public override string NamespaceURI { get; }
        public override string LocalName => Names.Local(Name);
        public override string Prefix => Names.Prefix(Name);
        public override XmlAttributeCollection Attributes =>
            attributes ?? (attributes = new XmlAttributeCollection(this));
        public virtual bool HasAttributes => Attributes.Count > 0;

        public bool IsEmpty
        {
            get => !writtenInFull && !HasChildNodes;
            set
            {
                if (value) RemoveChildren();
                writtenInFull = !value;
            }
        }

        public virtual bool HasAttribute(string name) => Attributes[name] != null;
        public virtual string GetAttribute(string name) => Attributes[name]?.Value ?? "";
        public virtual string GetAttribute(string localName, string namespaceURI) =>
            Attributes[localName, namespaceURI]?.Value ?? "";
        public virtual XmlAttribute GetAttributeNode(string name) => Attributes[name];
        public virtual XmlAttribute SetAttributeNode(XmlAttribute newAttr) => Attributes.Append(newAttr);
        public virtual void SetAttribute(string name, string value) =>
            (Attributes[name] ?? Attributes.Append(Document.CreateAttribute(name))).Value = value;
        public virtual string SetAttribute(string localName, string namespaceURI, string value) =>
            (Attributes[localName, namespaceURI]
            ?? Attributes.Append(Document.CreateAttribute(localName, namespaceURI))).Value = value;
        public virtual void RemoveAttribute(string name) => Attributes.Remove(Attributes[name]);
        public virtual void RemoveAllAttributes() => Attributes.RemoveAll();
        public virtual XmlNodeList GetElementsByTagName(string name) => ElementsNamed(name);

        public override void WriteTo(XmlWriter w)
        {
            w.WriteStartElement(Prefix, LocalName, NamespaceURI);
            foreach (XmlNode attribute in Attributes) attribute.WriteTo(w);
            WriteContentTo(w);
            if (IsEmpty) w.WriteEndElement();
            else w.WriteFullEndElement();
        }

        internal override bool Accepts(XmlNode child) =>
            child is XmlLinkedNode && !(child is XmlDeclaration || child is XmlDocumentType);

        internal override XmlNode CopyFor(XmlDocument document)
        {
            var copy = (XmlElement)base.CopyFor(document);
            copy.attributes = null;
            foreach (XmlNode attribute in Attributes) copy.Attributes.Append((XmlAttribute)attribute.CopyFor(document));
            return copy;
        }
    }

    public class XmlAttribute : XmlNode
    {
        internal XmlAttribute(string name, string uri)
        {
            Name = Names.Checked(name);
            NamespaceURI = uri
                ?? (Names.IsDeclaration(name) ? XmlNamespaceManager.XmlnsUri : Prefix == "xml"
                ? XmlNamespaceManager.XmlUri : "");
        }

        public override XmlNodeType NodeType => XmlNodeType.Attribute;
        public override string Name { get; }
        public override string NamespaceURI { get; }
        public override string LocalName => Names.Local(Name);
        public override string Prefix => Names.Prefix(Name);
        public override string Value { get; set; } = "";
        public override string OuterXml => Name + "=\"" + XmlTextWriter.Escape(Value, true) + "\"";
        public virtual XmlElement OwnerElement => (XmlElement)Parent;
        public override void WriteTo(XmlWriter w) => w.WriteAttributeString(Prefix, LocalName, NamespaceURI, Value);
    }

    public class XmlNamedNodeMap : IEnumerable
    {
        internal readonly List<XmlAttribute> Items = new List<XmlAttribute>();

        internal XmlNamedNodeMap() { }

        public virtual int Count => Items.Count;
        public virtual XmlNode Item(int index) => (uint)index < (uint)Count ? Items[index] : null;
        public virtual XmlNode GetNamedItem(string name) => Items.Find(item => item.Name == name);
        public virtual IEnumerator GetEnumerator() => Items.GetEnumerator();
    }

    public sealed class XmlAttributeCollection : XmlNamedNodeMap
    {
        private readonly XmlElement owner;

        internal XmlAttributeCollection(XmlElement owner) => this.owner = owner;

        [IndexerName("ItemOf")]
        public XmlAttribute this[int i] => Items[i];

        [IndexerName("ItemOf")]
        public XmlAttribute this[string name] => (XmlAttribute)GetNamedItem(name);

        [IndexerName("ItemOf")]
        public XmlAttribute this[string localName, string namespaceURI] =>
            Items.Find(item => item.LocalName == localName && item.NamespaceURI == namespaceURI);

        public XmlAttribute Append(XmlAttribute node)
        {
            if (node.Document != owner.Document)
                throw Error.Argument("The named node is from a different document context.");
            node.OwnerElement?.Attributes.Remove(node);
            Remove(this[node.LocalName, node.NamespaceURI]);
            Items.Add(node);
            node.Parent = owner;
            return node;
        }

        public XmlAttribute Remove(XmlAttribute node)
        {
            if (!Items.Remove(node)) return null;
            node.Parent = null;
            return node;
        }

        public void RemoveAll()
        {
            while (Count > 0) Remove(Items[Count - 1]);
        }
    }
}
