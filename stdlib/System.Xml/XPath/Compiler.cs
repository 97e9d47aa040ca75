using System.Collections.Generic;
using System.Globalization;

namespace System.Xml.XPath
{
    /// Turns an XPath 1.0 expression into nested delegates.
    internal sealed class Compiler
    {
        public struct Context
        {
            public XmlNode Node;
            public int Position, Size;
        }

        private delegate object Expression(Context context);

        // The binary operators, loosest first.
        private const string Levels = "or,and,= !=,<= >= < >,+ -,* div mod,|";
        private const int MaxLength = 10000;

        private static readonly string[][] levels = Array.ConvertAll(Levels.Split(','), level => level.Split(' '));
        private string text;
        private IXmlNamespaceResolver namespaces;
        private int position;

        public static object Evaluate(XmlNode node, string xpath, IXmlNamespaceResolver namespaces)
        {
            if ((xpath ?? throw Error.Null("xpath")).Length > MaxLength)
                throw new XPathException("The xpath query is too complex.");
            var compiler = new Compiler { text = xpath, namespaces = namespaces };
            Expression expression = compiler.Binary(0);
            if (compiler.Next != 0) throw compiler.Malformed();
            return expression(new Context { Node = node, Position = 1, Size = 1 });
        }

        private char Next
        {
            get
            {
                while (Names.IsSpace(text.At(position))) position++;
                return text.At(position);
            }
        }

        private Exception Malformed() => new XPathException("'" + text + "' has an invalid token.");

        private bool Accept(string token)
        {
            if (Next != token[0] || !text.HasAt(position, token, CompareOptions.Ordinal)) return false;
            position += token.Length;
            return true;
        }

        private T Closed<T>(T value, string bracket) => Accept(bracket) ? value : throw Malformed();

        private string Word()
        {
            int start = Names.IsStart(Next) ? position : throw Malformed();
            while (Names.IsPart(text.At(position)) && !text.HasAt(position, "::", CompareOptions.Ordinal)) position++;
            return text.Substring(start, position - start);
        }

        private Expression Binary(int level)
        {
            if (level == levels.Length) return Path();
            Expression left = Binary(level + 1);
            for (string sign; (sign = Array.Find(levels[level], Accept)) != null;)
                left = Apply(left, sign, Binary(level + 1));
            return left;
        }

        private static Expression Apply(Expression left, string sign, Expression right)
        {
            switch (sign)
            {
                case "or": return context => Values.Truth(left(context)) || Values.Truth(right(context));
                case "and": return context => Values.Truth(left(context)) && Values.Truth(right(context));
                case "+": return context => Values.Number(left(context)) + Values.Number(right(context));
                case "-": return context => Values.Number(left(context)) - Values.Number(right(context));
                case "*": return context => Values.Number(left(context)) * Values.Number(right(context));
                case "div": return context => Values.Number(left(context)) / Values.Number(right(context));
                case "mod": return context => Values.Number(left(context)) % Values.Number(right(context));
                case "|":
                    return context =>
                    {
                        var nodes = new List<XmlNode>(Values.Nodes(left(context)));
                        nodes.AddRange(Values.Nodes(right(context)));
                        return Axes.Ordered(nodes);
                    };
                default: return context => Values.Compare(left(context), sign, right(context));
            }
        }

        private Expression Path()
        {
            Expression path = context => new List<XmlNode> { Axes.Root(context.Node) };
            if (Next != '/') path = Primary() ?? Step(context => new List<XmlNode> { context.Node });
            while (Accept("/"))
            {
                if (Accept("/")) path = Along(path, Axis.DescendantOrSelf, node => true, null);
                if (Names.IsStart(Next) || Next == '@' || Next == '*' || Next == '.') path = Step(path);
            }
            return path;
        }

        /// Null if a step comes next.
        private Expression Primary()
        {
            char c = Next;
            int start = position;
            if (Accept("-")) return Apply(context => 0.0, "-", Path());
            if (Accept("("))
            {
                Expression inner = Closed(Binary(0), ")");
                List<Expression> predicates = Predicates();
                return context =>
                    predicates.Count == 0 ? inner(context) : Filter(Values.Nodes(inner(context)), 0, predicates);
            }
            if (c == '"' || c == '\'')
            {
                position = text.IndexOf(c, start + 1) + 1;
                string literal = position > 0 ? text.Substring(start + 1, position - start - 2) : throw Malformed();
                return context => literal;
            }
            if (char.IsAsciiDigit(c))
            {
                while (char.IsAsciiDigit(text.At(position)) || text.At(position) == '.') position++;
                object number = Values.Number(text.Substring(start, position - start));
                return context => number;
            }
            string name = Names.IsStart(c) ? Word() : "node";
            if (KindTest(name) == null && Accept("(")) return Call(name);
            position = start;
            return null;
        }

        private Expression Call(string name)
        {
            var arguments = new List<Expression>();
            while (arguments.Count == 0 ? Next != ')' : Accept(",")) arguments.Add(Binary(0));
            string signature = name == "concat" ? name : name + "/" + Math.Max(1, arguments.Count);
            return Closed<Expression>(context =>
            {
                var values = new object[arguments.Count];
                for (int i = 0; i < values.Length; i++) values[i] = arguments[i](context);
                return Values.Call(signature, values, context);
            }, ")");
        }

        private Expression Step(Expression from)
        {
            if (Accept(".")) return Along(from, Accept(".") ? Axis.Parent : Axis.Self, node => true, null);
            Axis axis = Accept("@") ? Axis.Attribute : Axis.Child;
            string name = Accept("*") ? "*" : Word();
            if (Accept("::"))
            {
                if (!Enum.TryParse(name.Replace("-", ""), true, out axis))
                    throw new XPathException("The axis '" + name + "' is not supported.");
                name = Accept("*") ? "*" : Word();
            }
            if (name.EndsWith(":")) name += Closed("*", "*");
            Predicate<XmlNode> test = Accept("(") ? Closed(KindTest(name) ?? throw Malformed(), ")")
                : NameTest(name, axis == Axis.Attribute ? XmlNodeType.Attribute : XmlNodeType.Element);
            return Along(from, axis, test, Predicates());
        }

        private static Predicate<XmlNode> KindTest(string kind)
        {
            if (kind == "text") return node => node.IsText;
            if (kind == "comment") return node => node is XmlComment;
            if (kind == "processing-instruction") return node => node is XmlProcessingInstruction;
            if (kind == "node") return node => !(node is XmlDeclaration || node is XmlDocumentType);
            return null;
        }

        private Predicate<XmlNode> NameTest(string name, XmlNodeType type)
        {
            string prefix = Names.Prefix(name), local = Names.Local(name);
            string uri = prefix.Length == 0 ? "" : namespaces?.LookupNamespace(prefix)
                ?? throw new XPathException("Namespace prefix '" + prefix + "' is not defined.");
            return node =>
                node.NodeType == type
                && (name == "*" || node.NamespaceURI == uri && (local == "*" || node.LocalName == local));
        }

        private List<Expression> Predicates()
        {
            var predicates = new List<Expression>();
            while (Accept("[")) predicates.Add(Closed(Binary(0), "]"));
            return predicates;
        }

        private static Expression Along(Expression from, Axis axis, Predicate<XmlNode> test,
            List<Expression> predicates)
        {
            return context =>
            {
                List<XmlNode> origins = Values.Nodes(from(context)), found = new List<XmlNode>();
                foreach (XmlNode origin in origins)
                {
                    int start = found.Count;
                    Axes.Collect(axis, origin, test, found);
                    Filter(found, start, predicates);
                }
                if (origins.Count > 1) return Axes.Ordered(found);
                if (axis >= Axis.Ancestor) found.Reverse();
                return found;
            };
        }

        /// Keeps, of the nodes from an index on, those that pass.
        private static List<XmlNode> Filter(List<XmlNode> nodes, int start, List<Expression> predicates)
        {
            for (int i = 0; i < predicates?.Count; i++)
            {
                int size = nodes.Count - start, kept = start;
                for (int place = 1; place <= size; place++)
                {
                    XmlNode node = nodes[start + place - 1];
                    object value = predicates[i](new Context { Node = node, Position = place, Size = size });
                    if (value is double number ? number == place : Values.Truth(value)) nodes[kept++] = node;
                }
                nodes.RemoveRange(kept, nodes.Count - kept);
            }
            return nodes;
        }
    }
}
