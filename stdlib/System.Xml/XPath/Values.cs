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
            value is bool truth ? truth
            : value is List<XmlNode> nodes ? nodes.Count > 0 : value is string text ? text.Length > 0
            : Math.Abs(Number(value)) > 0;

        public static string Text(object value)
        {
            if (value is List<XmlNode> nodes) return nodes.Count > 0 ? nodes[0].InnerText : "";
            return value is bool truth ? XmlConvert.ToString(truth) : value is double number
                ? number.ToString("R", CultureInfo.InvariantCulture) : (string)value;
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

        /// The signature is a name and, after a slash, the number of arguments or else one.
        public static object Call(string signature, object[] arguments, Compiler.Context context)
        {
            object first = arguments.Length > 0 ? arguments[0] : new List<XmlNode> { context.Node };
            switch (signature)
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
                case "concat": return string.Concat(Array.ConvertAll(arguments, Text));
                case "substring-before/2": return Around(Text(first), Text(arguments[1]), true);
                case "substring-after/2": return Around(Text(first), Text(arguments[1]), false);
                case "substring/2": return Substring(Text(first), Round(arguments[1]), double.PositiveInfinity);
                case "substring/3": return Substring(Text(first), Round(arguments[1]),
                    Round(arguments[1]) + Round(arguments[2]));
                case "translate/3": return Translate(Text(first), Text(arguments[1]), Text(arguments[2]));
                case "floor/1": return Math.Floor(Number(first));
                case "ceiling/1": return Math.Ceiling(Number(first));
                case "round/1": return Round(first);
                case "sum/1":
                    double sum = 0;
                    foreach (XmlNode node in Nodes(first)) sum += Number(node.InnerText);
                    return sum;
                default: throw new XPathException("The function '" + signature + "' is not supported.");
            }
        }

        private static double Round(object value) => Math.Floor(Number(value) + 0.5);

        private static string Around(string text, string mark, bool before)
        {
            int found = text.IndexOf(mark, StringComparison.Ordinal);
            return found < 0 ? "" : before ? text.Substring(0, found) : text.Substring(found + mark.Length);
        }

        /// Positions count from one, and the end is excluded.
        private static string Substring(string text, double start, double end)
        {
            start = Math.Max(start, 1);
            end = Math.Min(end, text.Length + 1);
            return start < end ? text.Substring((int)start - 1, (int)(end - start)) : "";
        }

        private static string Translate(string text, string from, string to) =>
            new string(Array.ConvertAll(Array.FindAll(text.ToCharArray(), c => from.IndexOf(c) < to.Length),
                c => from.IndexOf(c) < 0 ? c : to[from.IndexOf(c)]));
    }
}
