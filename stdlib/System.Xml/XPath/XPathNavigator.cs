using System.Collections;
using System.Collections.Generic;
using System.IO;

namespace System.Xml.XPath
{
    public enum XPathNodeType
    {
        Root, Element, Attribute, Namespace, Text, SignificantWhitespace, Whitespace, ProcessingInstruction, Comment,
            All,
    }

    public interface IXPathNavigable
    {
        XPathNavigator CreateNavigator();
    }

    public class XPathDocument : IXPathNavigable
    {
        private readonly XmlDocument document = new XmlDocument();

        public XPathDocument(XmlReader reader) => document.Load(reader);
        public XPathDocument(TextReader textReader) => document.Load(textReader);
        public XPathDocument(Stream stream) => document.Load(stream);
        public XPathDocument(string uri) => document.Load(uri);

        public XPathNavigator CreateNavigator() => document.CreateNavigator();
    }

    public abstract class XPathItem
    {
        internal XPathItem() { }

        public abstract string Value { get; }
        public virtual bool ValueAsBoolean => XmlConvert.ToBoolean(Value);
        public virtual int ValueAsInt => XmlConvert.ToInt32(Value);
        public virtual long ValueAsLong => XmlConvert.ToInt64(Value);
        public virtual double ValueAsDouble => XmlConvert.ToDouble(Value);
        public virtual DateTime ValueAsDateTime => (DateTime)XmlConvert.Read(Value, typeof(DateTime));
    }

    /// A place in an XmlDocument. Programs cannot derive navigators over other stores.
    public abstract class XPathNavigator : XPathItem, IXPathNavigable
    {
        private XmlNode node;

        internal XPathNavigator(XmlNode node) => this.node = node;

        private bool IsNamed => node is XmlElement || node is XmlAttribute || node is XmlProcessingInstruction;
        public virtual string Name => IsNamed ? node.Name : "";
        public virtual string LocalName => IsNamed ? node.LocalName : "";
        public virtual string Prefix => node.Prefix;
        public virtual string NamespaceURI => node.NamespaceURI;
        public override string Value => node.InnerText;
        public virtual XmlNameTable NameTable => node.Document.NameTable;
        public virtual object UnderlyingObject => node;
        public virtual bool HasChildren => node.HasChildNodes;
        public virtual bool HasAttributes => Clone().MoveToFirstAttribute();
        public virtual bool IsEmptyElement => (node as XmlElement)?.IsEmpty ?? false;
        public virtual XPathNodeType NodeType =>
            node is XmlElement ? XPathNodeType.Element : node is XmlAttribute ? XPathNodeType.Attribute
            : node is XmlComment ? XPathNodeType.Comment : node is XmlWhitespace ? XPathNodeType.Whitespace
            : node is XmlSignificantWhitespace ? XPathNodeType.SignificantWhitespace
            : node is XmlProcessingInstruction ? XPathNodeType.ProcessingInstruction
            : node.IsText ? XPathNodeType.Text : XPathNodeType.Root;

        public virtual XPathNavigator Clone() => new NodeNavigator(node);
        public virtual XPathNavigator CreateNavigator() => Clone();
        public virtual bool IsSamePosition(XPathNavigator other) => node == other?.node;
        public virtual string GetAttribute(string localName, string namespaceURI) =>
            node.Attributes?[localName, namespaceURI]?.Value ?? "";
        public virtual void SetValue(string value) => node.InnerText = value;
        public override string ToString() => Value;

        public virtual bool MoveTo(XPathNavigator other) => Go(other?.node);
        public virtual void MoveToRoot() => Go(Axes.Root(node));
        public virtual bool MoveToParent() => Go(node.Parent);
        public virtual bool MoveToFirstChild() => Go(Axis.Child, IsVisible);
        public virtual bool MoveToFirstAttribute() => Go(Axis.Attribute, IsVisible);
        public virtual bool MoveToChild(string localName, string namespaceURI) => Go(node[localName, namespaceURI]);
        public virtual bool MoveToAttribute(string localName, string namespaceURI) =>
            Go(node.Attributes?[localName, namespaceURI]);
        public virtual bool MoveToPrevious() => IsVisible(node.PreviousSibling) && Go(node.PreviousSibling);

        public virtual bool MoveToNext()
        {
            XmlNode next = node.NextSibling;
            while (next != null && !IsVisible(next)) next = next.NextSibling;
            return Go(next);
        }

        public virtual bool MoveToNextAttribute()
        {
            if (!(node is XmlAttribute attribute) || attribute.OwnerElement == null) return false;
            List<XmlAttribute> all = attribute.OwnerElement.Attributes.Items;
            return Go(Array.ItemOrDefault(all.Items,
                all.FindIndex(all.IndexOf(attribute) + 1, next => !Names.IsDeclaration(next.Name))));
        }

        public virtual XPathNodeIterator Select(string xpath) => Select(xpath, null);
        public virtual XPathNodeIterator Select(string xpath, IXmlNamespaceResolver resolver) =>
            new NodeIterator(Values.Nodes(Compiler.Evaluate(node, xpath, resolver)));
        public virtual XPathNavigator SelectSingleNode(string xpath) => SelectSingleNode(xpath, null);
        public virtual object Evaluate(string xpath) => Evaluate(xpath, null);

        public virtual XPathNavigator SelectSingleNode(string xpath, IXmlNamespaceResolver resolver)
        {
            XPathNodeIterator found = Select(xpath, resolver);
            return found.MoveNext() ? found.Current : null;
        }

        public virtual object Evaluate(string xpath, IXmlNamespaceResolver resolver)
        {
            object value = Compiler.Evaluate(node, xpath, resolver);
            return value is List<XmlNode> nodes ? new NodeIterator(nodes) : value;
        }

        private static bool IsVisible(XmlNode node) => !(node is XmlDeclaration || node is XmlDocumentType);

        private bool Go(XmlNode target)
        {
            node = target ?? node;
            return target != null;
        }

        private bool Go(Axis axis, Predicate<XmlNode> test)
        {
            var found = new List<XmlNode>();
            Axes.Collect(axis, node, test, found);
            return found.Count > 0 && Go(found[0]);
        }
    }

    internal sealed class NodeNavigator : XPathNavigator
    {
        public NodeNavigator(XmlNode node) : base(node) { }
    }

    public abstract class XPathNodeIterator : IEnumerable
    {
        public abstract XPathNavigator Current { get; }
        public abstract int CurrentPosition { get; }
        public abstract int Count { get; }
        public abstract bool MoveNext();
        public abstract XPathNodeIterator Clone();

        public virtual IEnumerator GetEnumerator()
        {
            for (XPathNodeIterator copy = Clone(); copy.MoveNext();) yield return copy.Current;
        }
    }

    internal sealed class NodeIterator : XPathNodeIterator
    {
        private readonly List<XmlNode> nodes;
        private XPathNavigator current;
        private int position;

        public NodeIterator(List<XmlNode> nodes) => this.nodes = nodes;

        public override XPathNavigator Current => current;
        public override int CurrentPosition => position;
        public override int Count => nodes.Count;
        public override bool MoveNext() => position < Count && (current = new NodeNavigator(nodes[position++])) != null;
        public override XPathNodeIterator Clone() => (XPathNodeIterator)MemberwiseClone();
    }
}
