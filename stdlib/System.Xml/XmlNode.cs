using System.Collections;
using System.Collections.Generic;
using System.IO;
using System.Runtime.CompilerServices;
using System.Text;

namespace System.Xml
{
    public abstract class XmlNode : ICloneable, IEnumerable, XPath.IXPathNavigable
    {
        internal XmlDocument Document;
        internal XmlNode Parent;
        /// The place in the document, as XPath last numbered it.
        internal int Ordinal;
        private XmlNode first, last, previous, next;
        private XmlNodeList children;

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
        public virtual XmlNodeList ChildNodes => children ?? (children = new ChildList(this));
        public virtual bool IsReadOnly => false;
        public virtual XmlAttributeCollection Attributes => null;
        public virtual XmlElement this[string name] =>
            (XmlElement)FindChild(child => child is XmlElement && child.Name == name);
        public virtual XmlElement this[string localname, string ns] =>
            (XmlElement)FindChild(child => child is XmlElement && child.LocalName == localname
                && child.NamespaceURI == ns);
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
                if (first == last && (first == null || first.IsText)) return (first ?? this).Value ?? "";
                var text = new StringBuilder();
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
            if (newChild is XmlDocumentFragment)
            {
                XmlNode moved = newChild.first;
                while (newChild.first != null) InsertBefore(newChild.first, refChild);
                return moved;
            }
            if (!Accepts(newChild))
                throw Error.InvalidOperation("The specified node cannot be inserted as the valid child of this node.");
            for (XmlNode ancestor = this; ancestor != null
                && (newChild.first != null || newChild == this); ancestor = ancestor.Parent)
                if (ancestor == newChild)
                    throw Error.Argument("Cannot insert a node or any ancestor of that node as a child of itself.");
            if (refChild != null) Own(refChild);
            newChild.Parent?.RemoveChild(newChild);
            Adopt(newChild, refChild);
            return newChild;
        }

        /// Links in a node that is known to fit.
        internal void Adopt(XmlNode child, XmlNode following = null)
        {
            Join(following == null ? last : following.previous, child);
            Join(child, following);
            child.Parent = this;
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
        public virtual XPath.XPathNavigator CreateNavigator() => new XPath.NodeNavigator(this);
        public virtual string GetNamespaceOfPrefix(string prefix) => Scopes.LookupNamespace(prefix) ?? "";
        public virtual string GetPrefixOfNamespace(string namespaceURI) => Scopes.LookupPrefix(namespaceURI) ?? "";

        /// Joins neighbouring text, and drops empty text.
        public virtual void Normalize()
        {
            foreach (XmlNode node in new List<XmlNode>(Descendants()))
            {
                if (!(node is XmlText)) continue;
                if (node.previous is XmlText before) before.AppendData(node.Value);
                if (node.previous is XmlText || node.Value.Length == 0) node.Parent.RemoveChild(node);
            }
        }

        public abstract void WriteTo(XmlWriter w);

        public virtual void WriteContentTo(XmlWriter w)
        {
            for (XmlNode child = first; child != null; child = child.next) child.WriteTo(w);
        }

        public XmlNodeList SelectNodes(string xpath) => SelectNodes(xpath, null);
        public XmlNodeList SelectNodes(string xpath, XmlNamespaceManager nsmgr) =>
            new NodeSequence(XPath.Values.Nodes(XPath.Compiler.Evaluate(this, xpath, nsmgr)));
        public XmlNode SelectSingleNode(string xpath) => SelectNodes(xpath)[0];
        public XmlNode SelectSingleNode(string xpath, XmlNamespaceManager nsmgr) => SelectNodes(xpath, nsmgr)[0];

        internal virtual bool Accepts(XmlNode child) => false;

        /// A copy without children, or a parent.
        internal virtual XmlNode CopyFor(XmlDocument document)
        {
            var copy = (XmlNode)MemberwiseClone();
            copy.Document = document;
            copy.children = null;
            copy.Ordinal = 0;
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

        /// Without a namespace, the name is the qualified one.
        internal XmlNodeList ElementsNamed(string name, string ns) =>
            new NodeSequence(new List<XmlNode>(Descendants()).FindAll(node =>
                node is XmlElement && (name == "*" || (ns == null ? node.Name : node.LocalName) == name)
                && (ns == null || ns == "*" || node.NamespaceURI == ns)));

        internal XmlNode FindChild(Predicate<XmlNode> test)
        {
            XmlNode child = first;
            while (child != null && !test(child)) child = child.next;
            return child;
        }

        private XmlNamespaceManager Scopes
        {
            get
            {
                var scopes = new XmlNamespaceManager(null);
                DeclareScopes(scopes);
                return scopes;
            }
        }

        internal void RemoveChildren()
        {
            while (first != null) RemoveChild(first);
        }

        /// The next node in the document after one and all that it holds, if that is within this node.
        internal XmlNode After(XmlNode node)
        {
            while (node != this && node.next == null) node = node.Parent;
            return node == this ? null : node.next;
        }

        private XmlNode Own(XmlNode child) =>
            child?.ParentNode == this ? child : throw Error.Argument("The node is not a child of this node.");

        private void Join(XmlNode before, XmlNode after)
        {
            Document.Version++;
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
                if (Names.IsDeclaration(attribute.Name))
                    scopes.AddNamespace(attribute.Prefix == "" ? "" : attribute.LocalName, attribute.Value);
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
        private readonly List<XmlNode> nodes;

        public NodeSequence(List<XmlNode> nodes) => this.nodes = nodes;

        public override int Count => nodes.Count;
        public override IEnumerator GetEnumerator() => nodes.GetEnumerator();
        public override XmlNode Item(int index) => (uint)index < (uint)Count ? nodes[index] : null;
    }

    /// A live view. While the document is unchanged it keeps its count and its place, so that a loop by index is
    /// linear.
    internal sealed class ChildList : XmlNodeList
    {
        private readonly XmlNode parent;
        private XmlNode node;
        private int version = -1, place, count;

        public ChildList(XmlNode parent) => this.parent = parent;

        public override IEnumerator GetEnumerator() => parent.GetEnumerator();

        public override int Count
        {
            get
            {
                lock (this)
                {
                    Refresh();
                    if (count < 0) count = new List<XmlNode>(parent.Children()).Count;
                    return count;
                }
            }
        }

        public override XmlNode Item(int index)
        {
            lock (this)
            {
                Refresh();
                for (; place < index && node?.NextSibling != null; place++) node = node.NextSibling;
                for (; place > Math.Max(0, index); place--) node = node.PreviousSibling;
                return place == index ? node : null;
            }
        }

        private void Refresh()
        {
            if (version == parent.Document.Version) return;
            version = parent.Document.Version;
            node = parent.FirstChild;
            place = 0;
            count = -1;
        }
    }
}
