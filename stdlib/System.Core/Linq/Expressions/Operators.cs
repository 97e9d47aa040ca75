using System.Reflection;
using static System.Linq.Expressions.ExpressionType;

namespace System.Linq.Expressions
{
    /// What each operator is called, and which types have it.
    internal static class Operators
    {
        public static bool IsNullable(this Type type) => Nullable.GetUnderlyingType(type) != null;
        public static Type Plain(this Type type) => Nullable.GetUnderlyingType(type) ?? type;
        public static Type Lifted(this Type type) =>
            type.IsValueType && !type.IsNullable() ? typeof(Nullable<>).MakeGenericType(type) : type;
        public static Type Referent(this Type type) => type.IsByRef ? type.GetElementType() : type;

        /// Whether a value can be used as it is.
        public static bool Takes(this Type target, Type source) =>
            target == source || !source.IsValueType && target.IsAssignableFrom(source);

        public static bool IsNumeric(this Type type) =>
            Type.GetTypeCode(type) >= TypeCode.Char && Type.GetTypeCode(type) <= TypeCode.Double;
        public static bool IsFloat(this Type type) => type == typeof(float) || type == typeof(double);
        public static bool IsUnsigned(this Type type) =>
            type.IsNumeric() && !type.IsFloat() && (int)Type.GetTypeCode(type) % 2 == 0;

        public static bool Compares(ExpressionType kind) =>
            kind == Equal || kind == NotEqual || kind == LessThan || kind == LessThanOrEqual || kind == GreaterThan
                || kind == GreaterThanOrEqual;

        public static ExpressionType WithoutAssignment(ExpressionType kind) =>
            kind >= AddAssign && kind <= SubtractAssignChecked
                ? (ExpressionType)Enum.Parse(typeof(ExpressionType), kind.ToString().Replace("Assign", ""))
            : kind;

        public static bool Converts(Type from, Type to) =>
            to == typeof(void) || from.Plain() == to.Plain() || to.IsAssignableFrom(from.Plain())
                || from.IsAssignableFrom(to.Plain())
            || (from.Plain().IsNumeric() || from.Plain() == typeof(bool)) && to.Plain().IsNumeric()
            || !from.IsValueType && !to.IsValueType && (from.IsInterface || to.IsInterface);

        public static bool IsBuiltIn(ExpressionType kind, Type left, Type right)
        {
            bool number = left.IsNumeric() && !left.IsEnum, integer = number && !left.IsFloat(),
                truth = left == typeof(bool);
            if (kind == LeftShift || kind == RightShift) return integer && right == typeof(int);
            if (left != right) return false;
            switch (kind)
            {
                case Equal:
                case NotEqual: return left.IsNumeric() || truth;
                case AndAlso:
                case OrElse: return truth;
                case And:
                case Or:
                case ExclusiveOr:
                case Not: return integer || truth;
                case OnesComplement: return integer;
                case Power: return false;
                default: return number && Spelling(kind) != null;
            }
        }

        /// A user-defined operator of any of the types.
        public static MethodInfo Find(ExpressionType kind, Type result, params Type[] operands)
        {
            string[] names = kind == ExpressionType.Convert ? new[] { "op_Implicit", "op_Explicit" }
                : new[] { "op_" + Spelling(kind)?.Split(' ')[1] };
            return operands.Append(result ?? operands[0])
                .SelectMany(type =>
                    type.GetMethods(BindingFlags.Public | BindingFlags.Static | BindingFlags.FlattenHierarchy))
                .FirstOrDefault(method => names.Contains(method.Name) && (result == null || method.ReturnType == result)
                    && method.GetParameters().Length == operands.Length
                    && method.GetParameters()
                    .All(parameter => parameter.ParameterType.Takes(operands[parameter.Position])));
        }

        /// The operator's sign and, after a space, the name of the method that defines it.
        public static string Spelling(ExpressionType kind)
        {
            switch (kind)
            {
                case Add:
                case AddChecked: return "+ Addition";
                case Subtract:
                case SubtractChecked: return "- Subtraction";
                case Multiply:
                case MultiplyChecked: return "* Multiply";
                case Divide: return "/ Division";
                case Modulo: return "% Modulus";
                case Power: return "^ Exponent";
                case And: return "& BitwiseAnd";
                case Or: return "| BitwiseOr";
                case ExclusiveOr: return "^ ExclusiveOr";
                case LeftShift: return "<< LeftShift";
                case RightShift: return ">> RightShift";
                case Equal: return "== Equality";
                case NotEqual: return "!= Inequality";
                case LessThan: return "< LessThan";
                case LessThanOrEqual: return "<= LessThanOrEqual";
                case GreaterThan: return "> GreaterThan";
                case GreaterThanOrEqual: return ">= GreaterThanOrEqual";
                case Negate:
                case NegateChecked: return "- UnaryNegation";
                case UnaryPlus: return "+ UnaryPlus";
                case Not: return "! LogicalNot";
                case OnesComplement: return "~ OnesComplement";
                case Increment:
                case PreIncrementAssign:
                case PostIncrementAssign: return "++ Increment";
                case Decrement:
                case PreDecrementAssign:
                case PostDecrementAssign: return "-- Decrement";
                default: return null;
            }
        }
    }
}
