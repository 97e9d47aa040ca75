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
        private readonly QualifiedName name;

        internal XmlElement(QualifiedName name, string uri)
        {
            this.name = name;
            NamespaceURI = uri ?? "";
        }

        public override XmlNodeType NodeType => XmlNodeType.Element;
        public override string Name => name.Text;
        public override string NamespaceURI { get; }
        public override string LocalName => name.Local;
        public override string Prefix => name.Prefix;
        public override XmlAttributeCollection Attributes =>
            attributes ?? (attributes = new XmlAttributeCollection(this));
        public virtual bool HasAttributes => attributes?.Count > 0;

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
        public virtual bool HasAttribute(string localName, string namespaceURI) =>
            Attributes[localName, namespaceURI] != null;
        public virtual XmlAttribute GetAttributeNode(string name) => Attributes[name];
        public virtual XmlAttribute GetAttributeNode(string localName, string namespaceURI) =>
            Attributes[localName, namespaceURI];
        public virtual XmlAttribute RemoveAttributeNode(XmlAttribute oldAttr) => Attributes.Remove(oldAttr);
        public virtual XmlNode RemoveAttributeAt(int i) => Attributes.RemoveAt(i);
        public virtual void RemoveAttribute(string localName, string namespaceURI) =>
            Attributes.Remove(Attributes[localName, namespaceURI]);
        public virtual XmlAttribute SetAttributeNode(XmlAttribute newAttr) => Attributes.Append(newAttr);
        public virtual void SetAttribute(string name, string value) =>
            (Attributes[name] ?? Attributes.Append(Document.CreateAttribute(name))).Value = value;
        public virtual string SetAttribute(string localName, string namespaceURI, string value) =>
            (Attributes[localName, namespaceURI]
            ?? Attributes.Append(Document.CreateAttribute(localName, namespaceURI))).Value = value;
        public virtual void RemoveAttribute(string name) => Attributes.Remove(Attributes[name]);
        public virtual void RemoveAllAttributes() => Attributes.RemoveAll();
        public virtual XmlNodeList GetElementsByTagName(string name) => ElementsNamed(name, null);
        public virtual XmlNodeList GetElementsByTagName(string localName, string namespaceURI) =>
            ElementsNamed(localName, namespaceURI);

        public override void WriteTo(XmlWriter w)
        {
            w.WriteStartElement(Prefix, LocalName, NamespaceURI);
            for (int i = 0; i < attributes?.Count; i++) attributes[i].WriteTo(w);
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
        private readonly QualifiedName name;

        internal XmlAttribute(QualifiedName name, string uri)
        {
            this.name = name;
            NamespaceURI = uri
                ?? (Names.IsDeclaration(Name) ? XmlNamespaceManager.XmlnsUri : Prefix == "xml"
                ? XmlNamespaceManager.XmlUri : "");
        }

        public override XmlNodeType NodeType => XmlNodeType.Attribute;
        public override string Name => name.Text;
        public override string NamespaceURI { get; }
        public override string LocalName => name.Local;
        public override string Prefix => name.Prefix;
        public override string Value { get; set; } = "";
        public override string OuterXml =>
            Name + "=\"" + new XmlTextWriter(IO.TextWriter.Null).Escape(Value, true) + "\"";
        public virtual bool Specified => true;
        public virtual XmlElement OwnerElement => (XmlElement)Parent;
        public override void WriteTo(XmlWriter w) => w.WriteAttributeString(Prefix, LocalName, NamespaceURI, Value);
    }

    public class XmlNamedNodeMap : IEnumerable
    {
        internal readonly List<XmlAttribute> Items = new List<XmlAttribute>(2);

        internal XmlNamedNodeMap() { }

        public virtual int Count => Items.Count;
        public virtual XmlNode Item(int index) => (uint)index < (uint)Count ? Items[index] : null;
        public virtual XmlNode GetNamedItem(string localName, string namespaceURI) =>
            Items.Find(item => item.LocalName == localName && item.NamespaceURI == namespaceURI);
        public virtual XmlNode SetNamedItem(XmlNode node) => ((XmlAttributeCollection)this).Append((XmlAttribute)node);
        public virtual XmlNode RemoveNamedItem(string name) =>
            ((XmlAttributeCollection)this).Remove((XmlAttribute)GetNamedItem(name));

        public virtual XmlNode GetNamedItem(string name)
        {
            foreach (XmlAttribute item in Items)
                if (item.Name == name) return item;
            return null;
        }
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
            (XmlAttribute)GetNamedItem(localName, namespaceURI);

        public XmlAttribute Append(XmlAttribute node) => InsertBefore(node, null);
        public XmlAttribute Prepend(XmlAttribute node) => InsertAfter(node, null);
        public XmlAttribute InsertAfter(XmlAttribute newNode, XmlAttribute refNode) =>
            InsertBefore(newNode, (XmlAttribute)Item(Items.IndexOf(refNode) + 1));
        public XmlAttribute RemoveAt(int i) => Remove((XmlAttribute)Item(i));
        public void CopyTo(XmlAttribute[] array, int index) => Items.CopyTo(array, index);

        public XmlAttribute InsertBefore(XmlAttribute newNode, XmlAttribute refNode)
        {
            XmlAttribute node = newNode ?? throw Error.Null("newNode");
            if (node.Document != owner.Document)
                throw Error.Argument("The named node is from a different document context.");
            node.OwnerElement?.Attributes.Remove(node);
            Remove(this[node.LocalName, node.NamespaceURI]);
            Adopt(node, Items.Contains(refNode) ? Items.IndexOf(refNode) : Count);
            return node;
        }

        internal void Adopt(XmlAttribute node, int index)
        {
            Items.Insert(index, node);
            owner.Document.Version++;
            node.Parent = owner;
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
