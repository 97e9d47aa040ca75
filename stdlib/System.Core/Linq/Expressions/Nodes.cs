using System.Collections.ObjectModel;
using System.Reflection;

namespace System.Linq.Expressions
{
    public enum ExpressionType
    {
        Add, AddChecked, And, AndAlso, ArrayLength, ArrayIndex, Call, Coalesce, Conditional, Constant, Convert,
        ConvertChecked, Divide, Equal, ExclusiveOr, GreaterThan, GreaterThanOrEqual, Invoke, Lambda, LeftShift,
        LessThan, LessThanOrEqual, ListInit, MemberAccess, MemberInit, Modulo, Multiply, MultiplyChecked, Negate,
        UnaryPlus, NegateChecked, New, NewArrayInit, NewArrayBounds, Not, NotEqual, Or, OrElse, Parameter, Power,
        Quote, RightShift, Subtract, SubtractChecked, TypeAs, TypeIs, Assign, Block, DebugInfo, Decrement, Dynamic,
        Default, Extension, Goto, Increment, Index, Label, RuntimeVariables, Loop, Switch, Throw, Try, Unbox,
        AddAssign, AndAssign, DivideAssign, ExclusiveOrAssign, LeftShiftAssign, ModuloAssign, MultiplyAssign,
        OrAssign, PowerAssign, RightShiftAssign, SubtractAssign, AddAssignChecked, MultiplyAssignChecked,
        SubtractAssignChecked, PreIncrementAssign, PreDecrementAssign, PostIncrementAssign, PostDecrementAssign,
        TypeEqual, OnesComplement, IsTrue, IsFalse,
    }

    public enum GotoExpressionKind { Goto, Return, Break, Continue }

    public enum MemberBindingType { Assignment, MemberBinding, ListBinding }

    public class ConstantExpression : Expression
    {
        internal ConstantExpression(ExpressionType kind, Type type) : base(kind, type) { }
        public object Value { get; internal set; }
    }

    public sealed class DefaultExpression : Expression
    {
        internal DefaultExpression(ExpressionType kind, Type type) : base(kind, type) { }
    }

    public class ParameterExpression : Expression
    {
        internal ParameterExpression(ExpressionType kind, Type type) : base(kind, type) { }
        public string Name { get; internal set; }
        public bool IsByRef { get; internal set; }
    }

    public sealed class UnaryExpression : Expression
    {
        internal UnaryExpression(ExpressionType kind, Type type) : base(kind, type) { }
        public Expression Operand { get; internal set; }
        public MethodInfo Method { get; internal set; }
    }

    public class BinaryExpression : Expression
    {
        internal BinaryExpression(ExpressionType kind, Type type) : base(kind, type) { }
        public Expression Left { get; internal set; }
        public Expression Right { get; internal set; }
        public MethodInfo Method { get; internal set; }
        public bool IsLifted { get; internal set; }
        public bool IsLiftedToNull => IsLifted && Type.IsNullable();
    }

    public sealed class TypeBinaryExpression : Expression
    {
        internal TypeBinaryExpression(ExpressionType kind, Type type) : base(kind, type) { }
        public Expression Expression { get; internal set; }
        public Type TypeOperand { get; internal set; }
    }

    public class ConditionalExpression : Expression
    {
        internal ConditionalExpression(ExpressionType kind, Type type) : base(kind, type) { }
        public Expression Test { get; internal set; }
        public Expression IfTrue { get; internal set; }
        public Expression IfFalse { get; internal set; }
    }

    public class MemberExpression : Expression
    {
        internal MemberExpression(ExpressionType kind, Type type) : base(kind, type) { }
        public Expression Expression { get; internal set; }
        public MemberInfo Member { get; internal set; }
    }

    public sealed class IndexExpression : Expression
    {
        internal IndexExpression(ExpressionType kind, Type type) : base(kind, type) { }
        public Expression Object { get; internal set; }
        public PropertyInfo Indexer { get; internal set; }
        public ReadOnlyCollection<Expression> Arguments { get; internal set; }
    }

    public class MethodCallExpression : Expression
    {
        internal MethodCallExpression(ExpressionType kind, Type type) : base(kind, type) { }
        public Expression Object { get; internal set; }
        public MethodInfo Method { get; internal set; }
        public ReadOnlyCollection<Expression> Arguments { get; internal set; }
    }

    public sealed class InvocationExpression : Expression
    {
        internal InvocationExpression(ExpressionType kind, Type type) : base(kind, type) { }
        public Expression Expression { get; internal set; }
        public ReadOnlyCollection<Expression> Arguments { get; internal set; }
    }

    public class NewExpression : Expression
    {
        internal NewExpression(ExpressionType kind, Type type) : base(kind, type) { }
        public ConstructorInfo Constructor { get; internal set; }
        public ReadOnlyCollection<Expression> Arguments { get; internal set; }
        public ReadOnlyCollection<MemberInfo> Members { get; internal set; }
    }

    public class NewArrayExpression : Expression
    {
        internal NewArrayExpression(ExpressionType kind, Type type) : base(kind, type) { }
        public ReadOnlyCollection<Expression> Expressions { get; internal set; }
    }

    public sealed class MemberInitExpression : Expression
    {
        internal MemberInitExpression(ExpressionType kind, Type type) : base(kind, type) { }
        public NewExpression NewExpression { get; internal set; }
        public ReadOnlyCollection<MemberBinding> Bindings { get; internal set; }
    }

    public class BlockExpression : Expression
    {
        internal BlockExpression(ExpressionType kind, Type type) : base(kind, type) { }
        public ReadOnlyCollection<ParameterExpression> Variables { get; internal set; }
        public ReadOnlyCollection<Expression> Expressions { get; internal set; }
        public Expression Result => Expressions[Expressions.Count - 1];
    }

    public sealed class LoopExpression : Expression
    {
        internal LoopExpression(ExpressionType kind, Type type) : base(kind, type) { }
        public Expression Body { get; internal set; }
        public LabelTarget BreakLabel { get; internal set; }
        public LabelTarget ContinueLabel { get; internal set; }
    }

    public sealed class LabelExpression : Expression
    {
        internal LabelExpression(ExpressionType kind, Type type) : base(kind, type) { }
        public LabelTarget Target { get; internal set; }
        public Expression DefaultValue { get; internal set; }
    }

    public sealed class GotoExpression : Expression
    {
        internal GotoExpression(ExpressionType kind, Type type) : base(kind, type) { }
        public GotoExpressionKind Kind { get; internal set; }
        public LabelTarget Target { get; internal set; }
        public Expression Value { get; internal set; }
    }

    public sealed class TryExpression : Expression
    {
        internal TryExpression(ExpressionType kind, Type type) : base(kind, type) { }
        public Expression Body { get; internal set; }
        public ReadOnlyCollection<CatchBlock> Handlers { get; internal set; }
        public Expression Finally { get; internal set; }
    }

    public abstract class LambdaExpression : Expression
    {
        internal LambdaExpression(ExpressionType kind, Type type) : base(kind, type) { }
        public string Name { get; internal set; }
        public Expression Body { get; internal set; }
        public ReadOnlyCollection<ParameterExpression> Parameters { get; internal set; }
        public Type ReturnType => Type.GetMethod("Invoke").ReturnType;
        public Delegate Compile() => Compiler.Compile(this);
        internal abstract Expression Accept(ExpressionVisitor visitor);
    }

    public sealed class Expression<TDelegate> : LambdaExpression
    {
        internal Expression() : base(ExpressionType.Lambda, typeof(TDelegate)) { }
        public new TDelegate Compile() => (TDelegate)(object)base.Compile();
        internal override Expression Accept(ExpressionVisitor visitor) => visitor.VisitLambda(this);
    }

    public sealed class LabelTarget
    {
        internal LabelTarget() { }
        public string Name { get; internal set; }
        public Type Type { get; internal set; }
        public override string ToString() => Name ?? "UnamedLabel";
    }

    public sealed class CatchBlock
    {
        internal CatchBlock() { }
        public Type Test { get; internal set; }
        public ParameterExpression Variable { get; internal set; }
        public Expression Body { get; internal set; }
    }

    public abstract class MemberBinding
    {
        internal MemberBinding() { }
        public MemberBindingType BindingType => MemberBindingType.Assignment;
        public MemberInfo Member { get; internal set; }
    }

    public sealed class MemberAssignment : MemberBinding
    {
        internal MemberAssignment() { }
        public Expression Expression { get; internal set; }
        public override string ToString() => Member.Name + " = " + Expression;
    }
}
