using System.Collections.Generic;
using static System.Linq.Expressions.Expression;

namespace System.Linq.Expressions
{
    /// Rewrites what IL has no instruction for in terms of simpler nodes. Each method returns null if there is no need.
    internal static class Lowering
    {
        public static Expression Lower(Expression node)
        {
            if (node is BinaryExpression binary) return Lower(binary);
            if (node is UnaryExpression unary) return Lower(unary);
            if (node is InvocationExpression invocation)
                return Call(invocation.Expression, invocation.Expression.Type.GetMethod("Invoke"),
                    invocation.Arguments);
            if (node is MemberInitExpression initializer)
                return Let(initializer.NewExpression, made => Block(initializer.Bindings.Cast<MemberAssignment>()
                    .Select(binding => (Expression)Assign(MakeMemberAccess(made, binding.Member), binding.Expression))
                    .Append(made)));
            return node.CanReduce ? node.Reduce() : null;
        }

        private static Expression Lower(BinaryExpression node)
        {
            ExpressionType kind = Operators.WithoutAssignment(node.NodeType);
            if (kind != node.NodeType)
                return Update(node.Left,
                    place => Assign(place, MakeBinary(kind, place, node.Right, true, node.Method)));
            if (kind == ExpressionType.ArrayIndex) return ArrayAccess(node.Left, node.Right);
            if (kind == ExpressionType.Coalesce)
                return Let(node.Left, left => Condition(HasValue(left), Expression.Convert(left, node.Type),
                    Expression.Convert(node.Right, node.Type)));
            if (node.IsLifted) return Lift(node);
            if (node.Method != null) return Call(node.Method, node.Left, node.Right);
            return kind == ExpressionType.AndAlso ? Condition(node.Left, node.Right, Constant(false))
                : kind == ExpressionType.OrElse ? Condition(node.Left, Constant(true), node.Right) : null;
        }

        /// "a + b" becomes "a.HasValue && b.HasValue ? a.Value + b.Value : null".
        private static Expression Lift(BinaryExpression node)
        {
            ExpressionType kind = node.NodeType;
            if (kind == ExpressionType.AndAlso || kind == ExpressionType.OrElse)
                throw Error.NotSupported("AndAlso and OrElse of nullable operands are not supported.");
            return Let(node.Left, a => Let(node.Right, b =>
            {
                Expression otherwise = Default(node.Type);
                if (!node.IsLiftedToNull && (kind == ExpressionType.Equal || kind == ExpressionType.NotEqual))
                    otherwise = MakeBinary(kind, HasValue(a), HasValue(b));
                // One operand can decide "&" and "|" alone.
                if (a.Type == typeof(bool?) && (kind == ExpressionType.And || kind == ExpressionType.Or))
                {
                    Expression decisive = Constant(kind == ExpressionType.Or, a.Type);
                    otherwise = Condition(Or(Equal(a, decisive), Equal(b, decisive)), decisive, otherwise);
                }
                Expression plain = MakeBinary(kind, ValueOf(a), ValueOf(b), false, node.Method);
                return Condition(And(HasValue(a), HasValue(b)), Expression.Convert(plain, node.Type), otherwise);
            }));
        }

        private static Expression Lower(UnaryExpression node)
        {
            ExpressionType kind = node.NodeType;
            Expression operand = node.Operand;
            if (kind >= ExpressionType.PreIncrementAssign && kind <= ExpressionType.PostDecrementAssign)
            {
                bool up = kind == ExpressionType.PreIncrementAssign || kind == ExpressionType.PostIncrementAssign;
                Expression Step(Expression value) =>
                    MakeUnary(up ? ExpressionType.Increment : ExpressionType.Decrement, value, null, node.Method);
                return Update(operand, place => kind <= ExpressionType.PreDecrementAssign ? Assign(place, Step(place))
                    : Let(place, old => Block(Assign(place, Step(old)), old)));
            }
            if (kind == ExpressionType.Throw || kind == ExpressionType.Quote || kind == ExpressionType.TypeAs)
                return null;
            bool converts = kind == ExpressionType.Convert || kind == ExpressionType.ConvertChecked
                || kind == ExpressionType.Unbox;
            if (converts && node.Method == null && (operand.Type == node.Type || node.Type == typeof(void)
                || !operand.Type.IsValueType || !node.Type.IsValueType))
                return null;
            Expression Plain(Expression value) => MakeUnary(kind, value, node.Type.Plain(), node.Method);
            if (operand.Type.IsNullable() && node.Method?.GetParameters()[0].ParameterType != operand.Type)
                return !node.Type.IsNullable() ? Plain(Property(operand, "Value"))
                    : Let(operand, value => Condition(HasValue(value),
                        Expression.Convert(Plain(ValueOf(value)), node.Type), Default(node.Type)));
            if (node.Method != null) return Expression.Convert(Call(node.Method, operand), node.Type);
            if (node.Type.IsNullable()) return New(node.Type.GetConstructors()[0], Plain(operand));
            Expression Number(int value) => Expression.Convert(Constant(value), node.Type);
            return kind == ExpressionType.Increment ? Add(operand, Number(1))
                : kind == ExpressionType.Decrement ? Subtract(operand, Number(1))
                : kind == ExpressionType.NegateChecked && !node.Type.IsFloat() ? SubtractChecked(Number(0), operand)
                : null;
        }

        /// Reads and writes a place, working out the place itself only once.
        private static Expression Update(Expression place, Func<Expression, Expression> change)
        {
            if (place is MemberExpression access && access.Expression?.Type.IsValueType == false)
                return Let(access.Expression, owner => change(MakeMemberAccess(owner, access.Member)));
            if (!(place is IndexExpression index)) return change(place);
            Expression Hold(IEnumerable<Expression> held, Expression owner) =>
                held.Count() == index.Arguments.Count ? change(MakeIndex(owner, index.Indexer, held))
                : Let(index.Arguments[held.Count()], next => Hold(held.Append(next), owner));
            return index.Object.Type.IsValueType ? Hold(new Expression[0], index.Object)
                : Let(index.Object, owner => Hold(new Expression[0], owner));
        }

        private static Expression Let(Expression value, Func<Expression, Expression> body)
        {
            ParameterExpression held = Variable(value.Type);
            return Block(new[] { held }, Assign(held, value), body(held));
        }

        private static Expression HasValue(Expression value) =>
            value.Type.IsNullable() ? Property(value, "HasValue")
                : (Expression)NotEqual(Expression.Convert(value, typeof(object)), Constant(null));
        private static Expression ValueOf(Expression value) => Call(value, "GetValueOrDefault", null);
    }
}
