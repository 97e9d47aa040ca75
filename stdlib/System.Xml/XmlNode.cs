using System.Collections;
using System.Collections.Generic;
using System.IO;
using System.Runtime.CompilerServices;
using System.Text;

namespace System.Xml
{
    public abstract class XmlNode : ICloneable, IEnumerable
    {
        internal XmlDocument Document;
        internal XmlNode Parent;
        private XmlNode first, last, previous, next;

        internal XmlNode() { }

        public abstract XmlNodeType NodeType { get; }
        public abstract string Name { get; }
        public abstract string LocalName { get; }
        public virtual string Prefix => "";
        public virtual string NamespaceURI => "";
        public virtual string Value { get => null; set =>
            throw Error.InvalidOperation("Cannot set a value on node type '" + NodeType + "'."); }
        public virtual XmlDocument OwnerDocument => Document == this ? null : Document;
        public virtual XmlNode ParentNode => NodeType == XmlNodeType.Attribute ? null : Parent;
        public virtual XmlNode FirstChild => first;
        public virtual XmlNode LastChild => last;
        public virtual XmlNode PreviousSibling => previous;
        public virtual XmlNode NextSibling => next;
        public virtual bool HasChildNodes => first != null;
        public virtual XmlNodeList ChildNodes => new NodeSequence(Children());
        public virtual XmlAttributeCollection Attributes => null;
        public virtual XmlElement this[string name] =>
            (XmlElement)new List<XmlNode>(Children()).Find(child => child is XmlElement && child.Name == name);
        public virtual string OuterXml => Markup(WriteTo);

        public virtual string InnerXml
        {
            get => Markup(WriteContentTo);
            set
            {
                var reader = new XmlTextReader(new StringReader(value));
                reader.Options.ConformanceLevel = ConformanceLevel.Fragment;
                DeclareScopes(reader.Scopes);
                RemoveChildren();
                for (reader.Read(); !reader.EOF;) Document.ReadInto(this, reader, true);
            }
        }

        public virtual string InnerText
        {
            get
            {
                var text = new StringBuilder(Value);
                foreach (XmlNode node in Descendants())
                    if (node.IsText) text.Append(node.Value);
                return text.ToString();
            }
            set
            {
                if (Value != null)
                {
                    Value = value;
                    return;
                }
                RemoveChildren();
                AppendChild(Document.CreateTextNode(value));
            }
        }

        internal bool IsText => this is XmlCharacterData && !(this is XmlComment);

        public virtual XmlNode AppendChild(XmlNode newChild) => InsertBefore(newChild, null);
        public virtual XmlNode PrependChild(XmlNode newChild) => InsertBefore(newChild, first);
        public virtual XmlNode InsertAfter(XmlNode newChild, XmlNode refChild) =>
            InsertBefore(newChild, refChild == null ? first : Own(refChild).next);

        public virtual XmlNode InsertBefore(XmlNode newChild, XmlNode refChild)
        {
            if ((newChild ?? throw Error.Null("newChild")) == refChild) return Own(refChild);
            if (newChild.Document != Document)
                throw Error.Argument("The node to be inserted is from a different document context.");
            if (!Accepts(newChild))
                throw Error.InvalidOperation("The specified node cannot be inserted as the valid child of this node.");
            for (XmlNode ancestor = this; ancestor != null
                && (newChild.first != null || newChild == this); ancestor = ancestor.Parent)
                if (ancestor == newChild)
                    throw Error.Argument("Cannot insert a node or any ancestor of that node as a child of itself.");
            if (refChild != null) Own(refChild);
            newChild.Parent?.RemoveChild(newChild);
            Join(refChild == null ? last : refChild.previous, newChild);
            Join(newChild, refChild);
            newChild.Parent = this;
            return newChild;
        }

        public virtual XmlNode RemoveChild(XmlNode oldChild)
        {
            Join(Own(oldChild).previous, oldChild.next);
            oldChild.Parent = oldChild.previous = oldChild.next = null;
            return oldChild;
        }

        public virtual XmlNode ReplaceChild(XmlNode newChild, XmlNode oldChild)
        {
            XmlNode following = Own(oldChild).next;
            RemoveChild(oldChild);
            InsertBefore(newChild, following);
            return oldChild;
        }

        public virtual void RemoveAll()
        {
            Attributes?.RemoveAll();
            RemoveChildren();
        }

        public virtual XmlNode Clone() => CloneNode(true);
        public virtual XmlNode CloneNode(bool deep) => Document.ImportNode(this, deep);
        object ICloneable.Clone() => Clone();
        public IEnumerator GetEnumerator() => Children().GetEnumerator();
        public abstract void WriteTo(XmlWriter w);

        public virtual void WriteContentTo(XmlWriter w)
        {
            foreach (XmlNode child in Children()) child.WriteTo(w);
        }

        public XmlNodeList SelectNodes(string xpath) => SelectNodes(xpath, null);
        public XmlNodeList SelectNodes(string xpath, XmlNamespaceManager nsmgr) =>
            new NodeSequence(XPath.Compiler.Select(this, xpath, nsmgr));
        public XmlNode SelectSingleNode(string xpath) => SelectNodes(xpath)[0];
        public XmlNode SelectSingleNode(string xpath, XmlNamespaceManager nsmgr) => SelectNodes(xpath, nsmgr)[0];

        internal virtual bool Accepts(XmlNode child) => false;

        /// A copy without children, or a parent.
        internal virtual XmlNode CopyFor(XmlDocument document)
        {
            var copy = (XmlNode)MemberwiseClone();
            copy.Document = document;
            copy.Parent = copy.first = copy.last = copy.previous = copy.next = null;
            return copy;
        }

        internal IEnumerable<XmlNode> Children()
        {
            for (XmlNode child = first; child != null; child = child.next) yield return child;
        }

        internal IEnumerable<XmlNode> Descendants()
        {
            for (XmlNode node = first; node != null; node = node.first ?? After(node)) yield return node;
        }

        internal XmlNodeList ElementsNamed(string name) =>
            new NodeSequence(
            new List<XmlNode>(Descendants()).FindAll(node => node is XmlElement && (name == "*" || node.Name == name)));

        internal void RemoveChildren()
        {
            while (first != null) RemoveChild(first);
        }

        private XmlNode After(XmlNode node)
        {
            while (node != this && node.next == null) node = node.Parent;
            return node == this ? null : node.next;
        }

        private XmlNode Own(XmlNode child) =>
            child?.ParentNode == this ? child : throw Error.Argument("The node is not a child of this node.");

        private void Join(XmlNode before, XmlNode after)
        {
            if (before == null) first = after;
            else before.next = after;
            if (after == null) last = before;
            else after.previous = before;
        }

        private void DeclareScopes(XmlNamespaceManager scopes)
        {
            Parent?.DeclareScopes(scopes);
            if (Attributes == null) return;
            scopes.AddNamespace(Prefix, NamespaceURI);
            foreach (XmlNode attribute in Attributes)
                if (attribute.Prefix == "xmlns") scopes.AddNamespace(attribute.LocalName, attribute.Value);
        }

        private static string Markup(Action<XmlWriter> write)
        {
            var text = new StringWriter();
            write(new XmlTextWriter(text));
            return text.ToString();
        }
    }

    public abstract class XmlNodeList : IEnumerable, IDisposable
    {
        public abstract int Count { get; }

        [IndexerName("ItemOf")]
        public virtual XmlNode this[int i] => Item(i);
        public abstract XmlNode Item(int index);
        public abstract IEnumerator GetEnumerator();
        void IDisposable.Dispose() { }
    }

    internal sealed class NodeSequence : XmlNodeList
    {
        private readonly IEnumerable<XmlNode> nodes;

        public NodeSequence(IEnumerable<XmlNode> nodes) => this.nodes = nodes;

        private List<XmlNode> Listed => nodes as List<XmlNode> ?? new List<XmlNode>(nodes);
        public override int Count => Listed.Count;
        public override IEnumerator GetEnumerator() => nodes.GetEnumerator();

        public override XmlNode Item(int index)
        {
            List<XmlNode> list = Listed;
            return (uint)index < (uint)list.Count ? list[index] : null;
        }
    }
}
