using System.Collections.Generic;
using System.Runtime.CompilerServices;

namespace System.Linq.Expressions
{
    /// Writes a tree on one line. Statements are only outlined.
    internal static class Printer
    {
        public static string Print(Expression node)
        {
            if (node is ConstantExpression constant) return Value(constant.Value);
            if (node is ParameterExpression parameter) return parameter.Name ?? "Param";
            if (node is UnaryExpression unary) return Unary(unary);
            if (node is BinaryExpression binary) return Binary(binary);
            if (node is TypeBinaryExpression test) return "(" + test.Expression + " Is " + test.TypeOperand.Name + ")";
            if (node is ConditionalExpression choice)
                return "IIF(" + choice.Test + ", " + choice.IfTrue + ", " + choice.IfFalse + ")";
            if (node is MemberExpression access)
                return (access.Expression?.ToString() ?? access.Member.DeclaringType.Name) + "." + access.Member.Name;
            if (node is IndexExpression index)
                return index.Object + (index.Indexer == null ? "" : "." + index.Indexer.Name) + "["
                    + List(index.Arguments) + "]";
            if (node is MethodCallExpression call) return Call(call);
            if (node is InvocationExpression invocation)
                return "Invoke(" + List(invocation.Arguments.Prepend(invocation.Expression)) + ")";
            if (node is NewExpression created)
                return "new " + node.Type.Name + "(" + List(created.Arguments.Select((argument, i) =>
                    (created.Members == null ? "" : created.Members[i].Name + " = ") + argument)) + ")";
            if (node is NewArrayExpression array)
                return node.NodeType == ExpressionType.NewArrayInit ? "new [] {" + List(array.Expressions) + "}"
                    : "new " + node.Type + "(" + List(array.Expressions) + ")";
            if (node is MemberInitExpression initializer)
                return initializer.NewExpression + " {" + List(initializer.Bindings) + "}";
            if (node is LambdaExpression lambda)
                return (lambda.Parameters.Count == 1 ? List(lambda.Parameters) : "(" + List(lambda.Parameters) + ")")
                    + " => " + lambda.Body;
            return node is DefaultExpression ? "default(" + node.Type.Name + ")" : node is BlockExpression ? "{ ... }"
                : node.NodeType.ToString().ToLowerInvariant() + " { ... }";
        }

        private static string List<T>(IEnumerable<T> items) => string.Join(", ", items);

        private static string Value(object value) =>
            value == null ? "null" : value is string ? "\"" + value + "\""
            : value.ToString() == value.GetType().ToString() ? "value(" + value + ")" : value.ToString();

        private static string Unary(UnaryExpression node)
        {
            switch (node.NodeType)
            {
                case ExpressionType.Quote: return node.Operand.ToString();
                case ExpressionType.Negate:
                case ExpressionType.NegateChecked: return "-" + node.Operand;
                case ExpressionType.TypeAs: return "(" + node.Operand + " As " + node.Type.Name + ")";
                default: return node.NodeType + "(" + node.Operand + ")";
            }
        }

        private static string Binary(BinaryExpression node)
        {
            ExpressionType kind = Operators.WithoutAssignment(node.NodeType);
            if (kind == ExpressionType.ArrayIndex) return node.Left + "[" + node.Right + "]";
            bool logical = node.Type.Plain() == typeof(bool)
                && (kind == ExpressionType.And || kind == ExpressionType.Or);
            string sign = kind == ExpressionType.Coalesce ? "??" : kind == ExpressionType.Assign ? "="
                : (logical ? null : Operators.Spelling(kind)?.Split(' ')[0]) ?? kind.ToString();
            return "(" + node.Left + " " + sign + (kind == node.NodeType ? " " : "= ") + node.Right + ")";
        }

        private static string Call(MethodCallExpression node)
        {
            bool extends = node.Method.IsDefined(typeof(ExtensionAttribute), false);
            Expression receiver = extends ? node.Arguments[0] : node.Object;
            return receiver + (receiver == null ? "" : ".") + node.Method.Name + "("
                + List(node.Arguments.Skip(extends ? 1 : 0)) + ")";
        }
    }
}
