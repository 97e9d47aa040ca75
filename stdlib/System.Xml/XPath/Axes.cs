using System.Collections.Generic;

namespace System.Xml.XPath
{
    /// Those from Ancestor on run backwards through the document.
    internal enum Axis
    {
        Child, Attribute, Self, Descendant, DescendantOrSelf, Parent, FollowingSibling, Following,
        Ancestor, AncestorOrSelf, PrecedingSibling, Preceding,
    }

    internal static class Axes
    {
        /// Adds the nodes along an axis that pass the test.
        public static void Collect(Axis axis, XmlNode origin, Predicate<XmlNode> test, List<XmlNode> found)
        {
            if ((axis == Axis.Self || axis == Axis.DescendantOrSelf || axis == Axis.AncestorOrSelf) && test(origin))
                found.Add(origin);
            if (axis == Axis.Attribute && origin is XmlElement element && element.HasAttributes)
            {
                foreach (XmlAttribute attribute in element.Attributes.Items)
                    if (!Names.IsDeclaration(attribute.Name) && test(attribute)) found.Add(attribute);
            }
            for (XmlNode node = origin; (node = Step(axis, origin, node)) != null;)
                if (test(node) && (axis != Axis.Preceding || !Holds(node, origin))) found.Add(node);
        }

        private static XmlNode Step(Axis axis, XmlNode origin, XmlNode node)
        {
            switch (axis)
            {
                case Axis.Child: return node == origin ? node.FirstChild : node.NextSibling;
                case Axis.Descendant:
                case Axis.DescendantOrSelf: return node.FirstChild ?? origin.After(node);
                case Axis.Parent: return node == origin ? node.Parent : null;
                case Axis.Ancestor:
                case Axis.AncestorOrSelf: return node.Parent;
                case Axis.FollowingSibling: return node.NextSibling;
                case Axis.PrecedingSibling: return node.PreviousSibling;
                case Axis.Following:
                    XmlNode inside = node is XmlAttribute ? node.Parent?.FirstChild : node == origin ? null
                        : node.FirstChild;
                    return inside ?? Root(node).After(node);
                case Axis.Preceding:
                    XmlNode before = node.PreviousSibling;
                    while (before?.LastChild != null) before = before.LastChild;
                    return before ?? node.Parent;
                default: return null;
            }
        }

        private static bool Holds(XmlNode ancestor, XmlNode node)
        {
            while (node != null && node != ancestor) node = node.Parent;
            return node != null;
        }

        public static XmlNode Root(XmlNode node)
        {
            while (node.Parent != null) node = node.Parent;
            return node;
        }

        /// Without duplicates, and in the order of the document. Nodes are numbered once for each state of their tree.
        public static List<XmlNode> Ordered(List<XmlNode> nodes)
        {
            if (nodes.Count < 2) return nodes;
            Number(Root(nodes[0]));
            int rising = 1;
            while (rising < nodes.Count && nodes[rising - 1].Ordinal < nodes[rising].Ordinal) rising++;
            if (rising == nodes.Count) return nodes;
            nodes.Sort((x, y) => x.Ordinal.CompareTo(y.Ordinal));
            XmlNode previous = null;
            return nodes.FindAll(node => previous != (previous = node));
        }

        private static void Number(XmlNode root)
        {
            // A root's own ordinal records the version, as a negative number so that it comes first.
            int stamp = root.Document.Version | int.MinValue, next = 0;
            if (root.Ordinal == stamp) return;
            for (XmlNode node = root; node != null; node = node.FirstChild ?? root.After(node))
            {
                if (node != root) node.Ordinal = ++next;
                if (!(node is XmlElement element) || !element.HasAttributes) continue;
                foreach (XmlAttribute attribute in element.Attributes.Items) attribute.Ordinal = ++next;
            }
            root.Ordinal = stamp;
        }
    }
}
