using System.Collections.Generic;
using System.Globalization;

namespace System.Xml.XPath
{
    [Serializable]
    public class XPathException : SystemException
    {
        public XPathException() { }
        public XPathException(string message) : base(message) { }
    }

    /// The values of XPath 1.0: a list of nodes, a string, a double or a bool.
    internal static class Values
    {
        public static List<XmlNode> Nodes(object value) =>
            value as List<XmlNode> ?? throw new XPathException("Expression must evaluate to a node-set.");
        public static bool Truth(object value) =>
            value is List<XmlNode> nodes ? nodes.Count > 0 : value is string text ? text.Length > 0
            : Math.Abs(Number(value)) > 0;

        public static string Text(object value)
        {
            if (value is List<XmlNode> nodes) return nodes.Count > 0 ? nodes[0].InnerText : "";
            return value is bool truth ? XmlConvert.ToString(truth) : value is double number
                ? XmlConvert.ToString(number) : (string)value;
        }

        public static double Number(object value)
        {
            if (value is double || value is bool) return Convert.ToDouble(value);
            return double.TryParse(Text(value), NumberStyles.Float, CultureInfo.InvariantCulture, out double number)
                ? number : double.NaN;
        }

        /// A comparison with nodes holds if it does for any of them.
        public static bool Compare(object left, string relation, object right)
        {
            if (left is List<XmlNode> lefts && !(right is bool))
                return lefts.Exists(node => Compare(node.InnerText, relation, right));
            if (right is List<XmlNode> rights && !(left is bool))
                return rights.Exists(node => Compare(left, relation, node.InnerText));
            if (relation == "=" || relation == "!=")
                return (left is bool || right is bool ? Truth(left) == Truth(right) : left is double || right is double
                    ? Number(left) == Number(right) : Text(left) == Text(right)) == (relation == "=");
            double a = Number(left), b = Number(right);
            return (relation[0] == '<' ? a < b : a > b) || relation.Length == 2 && a == b;
        }

        /// Without duplicates, and in the order of the document.
        public static List<XmlNode> Ordered(List<XmlNode> nodes)
        {
            if (nodes.Count < 2) return nodes;
            var wanted = new Dictionary<XmlNode, bool>();
            foreach (XmlNode node in nodes) wanted[node] = true;
            var all = new List<XmlNode>();
            foreach (XmlNode node in Axis("descendant-or-self", Root(nodes[0])))
            {
                all.Add(node);
                if (node.Attributes != null) all.AddRange(node.Attributes.Items);
            }
            return all.FindAll(wanted.ContainsKey);
        }

        public static XmlNode Root(XmlNode node)
        {
            while (node.Parent != null) node = node.Parent;
            return node;
        }

        public static List<XmlNode> Axis(string axis, XmlNode node)
        {
            var nodes = new List<XmlNode>();
            if (axis.EndsWith("self")) nodes.Add(node);
            if (axis == "child") nodes.AddRange(node.Children());
            else if (axis.StartsWith("descendant")) nodes.AddRange(node.Descendants());
            else if (axis == "attribute")
                nodes.AddRange(node.Attributes?.Items.FindAll(item => !Names.IsDeclaration(item.Name))
                    ?? new List<XmlAttribute>());
            else if (axis == "parent" || axis.StartsWith("ancestor"))
                Follow(nodes, node, item => axis == "parent" && item != node ? null : item.Parent);
            else if (axis == "following-sibling") Follow(nodes, node, item => item.NextSibling);
            else if (axis == "preceding-sibling") Follow(nodes, node, item => item.PreviousSibling);
            else if (axis != "self") throw new XPathException("The axis '" + axis + "' is not supported.");
            return nodes;
        }

        public static object Call(string name, object[] arguments, Compiler.Context context)
        {
            object first = arguments.Length > 0 ? arguments[0] : new List<XmlNode> { context.Node };
            switch (name + "/" + Math.Max(1, arguments.Length))
            {
                case "position/1": return (double)context.Position;
                case "last/1": return (double)context.Size;
                case "true/1": return true;
                case "false/1": return false;
                case "not/1": return !Truth(first);
                case "boolean/1": return Truth(first);
                case "number/1": return Number(first);
                case "string/1": return Text(first);
                case "count/1": return (double)Nodes(first).Count;
                case "name/1": return Truth(first) ? Nodes(first)[0].Name : "";
                case "local-name/1": return Truth(first) ? Nodes(first)[0].LocalName : "";
                case "namespace-uri/1": return Truth(first) ? Nodes(first)[0].NamespaceURI : "";
                case "string-length/1": return (double)Text(first).Length;
                case "normalize-space/1": return string.Join(" ",
                    Text(first).Split(new char[0], StringSplitOptions.RemoveEmptyEntries));
                case "contains/2": return Text(first).Contains(Text(arguments[1]));
                case "starts-with/2": return Text(first).StartsWith(Text(arguments[1]));
                default: return name == "concat" ? string.Concat(Array.ConvertAll(arguments, Text))
                    : throw new XPathException("The function '" + name + "' is not supported with these arguments.");
            }
        }

        private static void Follow(List<XmlNode> nodes, XmlNode node, Func<XmlNode, XmlNode> step)
        {
            while ((node = step(node)) != null) nodes.Add(node);
        }
    }
}
