using System.Reflection;

namespace System.Linq.Expressions
{
    // The factories of arithmetic and logic are in templates/Expression.Binary.cs.
    public abstract partial class Expression
    {
        public static BinaryExpression Equal(Expression left, Expression right) => Equal(left, right, false, null);
        public static BinaryExpression Equal(Expression left, Expression right, bool liftToNull, MethodInfo method) =>
            MakeBinary(ExpressionType.Equal, left, right, liftToNull, method);
        public static BinaryExpression NotEqual(Expression left, Expression right) =>
            NotEqual(left, right, false, null);
        public static BinaryExpression NotEqual(Expression left, Expression right, bool liftToNull,
            MethodInfo method) =>
            MakeBinary(ExpressionType.NotEqual, left, right, liftToNull, method);
        public static BinaryExpression LessThan(Expression left, Expression right) =>
            LessThan(left, right, false, null);
        public static BinaryExpression LessThan(Expression left, Expression right, bool liftToNull,
            MethodInfo method) =>
            MakeBinary(ExpressionType.LessThan, left, right, liftToNull, method);
        public static BinaryExpression LessThanOrEqual(Expression left, Expression right) =>
            LessThanOrEqual(left, right, false, null);
        public static BinaryExpression LessThanOrEqual(Expression left, Expression right, bool liftToNull,
            MethodInfo method) =>
            MakeBinary(ExpressionType.LessThanOrEqual, left, right, liftToNull, method);
        public static BinaryExpression GreaterThan(Expression left, Expression right) =>
            GreaterThan(left, right, false, null);
        public static BinaryExpression GreaterThan(Expression left, Expression right, bool liftToNull,
            MethodInfo method) =>
            MakeBinary(ExpressionType.GreaterThan, left, right, liftToNull, method);
        public static BinaryExpression GreaterThanOrEqual(Expression left, Expression right) =>
            GreaterThanOrEqual(left, right, false, null);
        public static BinaryExpression GreaterThanOrEqual(Expression left, Expression right, bool liftToNull,
            MethodInfo method) =>
            MakeBinary(ExpressionType.GreaterThanOrEqual, left, right, liftToNull, method);
        public static BinaryExpression Assign(Expression left, Expression right) =>
            MakeBinary(ExpressionType.Assign, left, right);
        public static BinaryExpression Coalesce(Expression left, Expression right) =>
            MakeBinary(ExpressionType.Coalesce, left, right);
        public static BinaryExpression ArrayIndex(Expression array, Expression index) =>
            MakeBinary(ExpressionType.ArrayIndex, array, index);
        public static BinaryExpression MakeBinary(ExpressionType binaryType, Expression left, Expression right) =>
            MakeBinary(binaryType, left, right, false, null);

        public static BinaryExpression MakeBinary(ExpressionType binaryType, Expression left, Expression right,
            bool liftToNull,
            MethodInfo method)
        {
            Type a = (left ?? throw Error.Null("left")).Type, b = (right ?? throw Error.Null("right")).Type;
            BinaryExpression Typed(Type result, bool lifted = false) =>
                new BinaryExpression(binaryType, result)
                    { Left = left, Right = right, Method = method, IsLifted = lifted };
            if (binaryType == ExpressionType.Assign) return Typed(Writable(left, right).Type);
            if (binaryType == ExpressionType.ArrayIndex && a.IsArray && b == typeof(int))
                return Typed(a.GetElementType());
            if (binaryType == ExpressionType.Coalesce && (a.IsNullable() || !a.IsValueType))
                return Typed(a.Plain().Takes(b) ? a.Plain() : a.Takes(b) ? a : b);
            ExpressionType kind = Operators.WithoutAssignment(binaryType);
            if (method == null && !Operators.IsBuiltIn(kind, a.Plain(), b.Plain()))
                method = kind == ExpressionType.Power ? typeof(Math).GetMethod("Pow")
                    : Operators.Find(kind, null, a.Plain(), b.Plain());
            bool compares = Operators.Compares(kind),
                isLifted = a.IsNullable() && method?.GetParameters()[0].ParameterType != a;
            bool byIdentity = (kind == ExpressionType.Equal || kind == ExpressionType.NotEqual) && !a.IsValueType
                && !b.IsValueType;
            if (method == null && !byIdentity && !Operators.IsBuiltIn(kind, a.Plain(), b.Plain())
                || isLifted && !b.IsNullable()
                || !a.IsNullable() && b.IsNullable() && method?.GetParameters()[1].ParameterType != b)
                throw Error.InvalidOperation("The binary operator " + binaryType + " is not defined for the types '" + a
                    + "' and '" + b + "'.");
            Type type = method?.ReturnType ?? (compares ? typeof(bool) : a.Plain());
            return Typed(isLifted && (liftToNull || !compares) ? type.Lifted() : type, isLifted);
        }

        public static UnaryExpression Negate(Expression expression) => Negate(expression, null);
        public static UnaryExpression Negate(Expression expression, MethodInfo method) =>
            MakeUnary(ExpressionType.Negate, expression, null, method);
        public static UnaryExpression NegateChecked(Expression expression) => NegateChecked(expression, null);
        public static UnaryExpression NegateChecked(Expression expression, MethodInfo method) =>
            MakeUnary(ExpressionType.NegateChecked, expression, null, method);
        public static UnaryExpression UnaryPlus(Expression expression) => UnaryPlus(expression, null);
        public static UnaryExpression UnaryPlus(Expression expression, MethodInfo method) =>
            MakeUnary(ExpressionType.UnaryPlus, expression, null, method);
        public static UnaryExpression Not(Expression expression) => Not(expression, null);
        public static UnaryExpression Not(Expression expression, MethodInfo method) =>
            MakeUnary(ExpressionType.Not, expression, null, method);
        public static UnaryExpression OnesComplement(Expression expression) =>
            MakeUnary(ExpressionType.OnesComplement, expression, null);
        public static UnaryExpression Increment(Expression expression) =>
            MakeUnary(ExpressionType.Increment, expression, null);
        public static UnaryExpression Decrement(Expression expression) =>
            MakeUnary(ExpressionType.Decrement, expression, null);
        public static UnaryExpression PreIncrementAssign(Expression expression) =>
            MakeUnary(ExpressionType.PreIncrementAssign, expression, null);
        public static UnaryExpression PreDecrementAssign(Expression expression) =>
            MakeUnary(ExpressionType.PreDecrementAssign, expression, null);
        public static UnaryExpression PostIncrementAssign(Expression expression) =>
            MakeUnary(ExpressionType.PostIncrementAssign, expression, null);
        public static UnaryExpression PostDecrementAssign(Expression expression) =>
            MakeUnary(ExpressionType.PostDecrementAssign, expression, null);
        public static UnaryExpression Quote(Expression expression) => MakeUnary(ExpressionType.Quote, expression, null);
        public static UnaryExpression Convert(Expression expression, Type type) => Convert(expression, type, null);
        public static UnaryExpression Convert(Expression expression, Type type, MethodInfo method) =>
            MakeUnary(ExpressionType.Convert, expression, type, method);
        public static UnaryExpression ConvertChecked(Expression expression, Type type) =>
            ConvertChecked(expression, type, null);
        public static UnaryExpression ConvertChecked(Expression expression, Type type, MethodInfo method) =>
            MakeUnary(ExpressionType.ConvertChecked, expression, type, method);
        public static UnaryExpression TypeAs(Expression expression, Type type) =>
            MakeUnary(ExpressionType.TypeAs, expression, type);
        public static UnaryExpression Unbox(Expression expression, Type type) =>
            MakeUnary(ExpressionType.Unbox, expression, type);
        public static UnaryExpression ArrayLength(Expression array) =>
            MakeUnary(ExpressionType.ArrayLength, array, null);
        public static UnaryExpression Throw(Expression value) => Throw(value, typeof(void));
        public static UnaryExpression Throw(Expression value, Type type) =>
            new UnaryExpression(ExpressionType.Throw, type) { Operand = value };
        public static UnaryExpression Rethrow() => Throw(null);
        public static UnaryExpression MakeUnary(ExpressionType unaryType, Expression operand, Type type) =>
            MakeUnary(unaryType, operand, type, null);

        public static UnaryExpression MakeUnary(ExpressionType unaryType, Expression operand, Type type,
            MethodInfo method)
        {
            if (unaryType == ExpressionType.Throw) return Throw(operand, type);
            Type from = (operand ?? throw Error.Null("expression")).Type;
            bool defined = true;
            switch (unaryType)
            {
                case ExpressionType.Convert:
                case ExpressionType.ConvertChecked:
                case ExpressionType.Unbox:
                    if (method == null && !Operators.Converts(from, type ?? throw Error.Null("type")))
                        defined = (method = Operators.Find(ExpressionType.Convert, type.Plain(), from.Plain())) != null;
                    break;
                case ExpressionType.TypeAs: defined = !type.IsValueType || type.IsNullable(); break;
                case ExpressionType.Quote: type = operand.GetType(); break;
                case ExpressionType.ArrayLength:
                    defined = from.IsArray;
                    type = typeof(int);
                    break;
                default:
                    if (method == null && !Operators.IsBuiltIn(unaryType, from.Plain(), from.Plain()))
                        defined = (method = Operators.Find(unaryType, null, from.Plain())) != null;
                    type = method == null ? from : from.IsNullable() ? method.ReturnType.Lifted() : method.ReturnType;
                    break;
            }
            return defined ? new UnaryExpression(unaryType, type) { Operand = operand, Method = method }
                : throw Error.InvalidOperation("The unary operator " + unaryType + " is not defined for the type '"
                    + from + "'.");
        }

        private static Expression Writable(Expression target, Expression value)
        {
            bool writable = target is ParameterExpression
                || target is IndexExpression index && index.Indexer?.CanWrite != false
                || target is MemberExpression access
                && (access.Member is FieldInfo field ? !field.IsInitOnly && !field.IsLiteral
                    : ((PropertyInfo)access.Member).CanWrite);
            Fitted(value, target.Type);
            return writable ? target : throw Error.Argument("Expression must be writeable", "left");
        }
    }
}
