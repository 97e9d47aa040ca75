using System.Collections.Generic;
using System.Collections.ObjectModel;

namespace System.Linq.Expressions
{
    public abstract partial class Expression
    {
        public static ConditionalExpression IfThen(Expression test, Expression ifTrue) =>
            IfThenElse(test, ifTrue, Empty());
        public static ConditionalExpression IfThenElse(Expression test, Expression ifTrue, Expression ifFalse) =>
            Condition(test, ifTrue, ifFalse, typeof(void));
        public static ConditionalExpression Condition(Expression test, Expression ifTrue, Expression ifFalse) =>
            ifTrue.Type == ifFalse.Type ? Condition(test, ifTrue, ifFalse, ifTrue.Type) : throw Mismatch();
        public static ConditionalExpression Condition(Expression test, Expression ifTrue, Expression ifFalse,
            Type type) =>
            new ConditionalExpression(ExpressionType.Conditional, type)
            {
                Test = Fitted(test, typeof(bool)), IfTrue = Fitted(ifTrue, type), IfFalse = Fitted(ifFalse, type),
            };

        public static BlockExpression Block(Expression arg0, Expression arg1) =>
            Block(new[] { arg0, arg1 });
        public static BlockExpression Block(Expression arg0, Expression arg1, Expression arg2) =>
            Block(new[] { arg0, arg1, arg2 });
        public static BlockExpression Block(Expression arg0, Expression arg1, Expression arg2, Expression arg3) =>
            Block(new[] { arg0, arg1, arg2, arg3 });
        public static BlockExpression Block(Expression arg0, Expression arg1, Expression arg2, Expression arg3,
            Expression arg4) =>
            Block(new[] { arg0, arg1, arg2, arg3, arg4 });
        public static BlockExpression Block(params Expression[] expressions) => Block(expressions.AsEnumerable());
        public static BlockExpression Block(IEnumerable<Expression> expressions) =>
            Block(new ParameterExpression[0], expressions);
        public static BlockExpression Block(Type type, params Expression[] expressions) =>
            Block(type, null, expressions.AsEnumerable());
        public static BlockExpression Block(IEnumerable<ParameterExpression> variables,
            params Expression[] expressions) =>
            Block(variables, expressions.AsEnumerable());
        public static BlockExpression Block(IEnumerable<ParameterExpression> variables,
            IEnumerable<Expression> expressions) =>
            Block(null, variables, expressions);
        public static BlockExpression Block(Type type, IEnumerable<ParameterExpression> variables,
            params Expression[] expressions) =>
            Block(type, variables, expressions.AsEnumerable());

        public static BlockExpression Block(Type type, IEnumerable<ParameterExpression> variables,
            IEnumerable<Expression> expressions)
        {
            ReadOnlyCollection<Expression> steps = Listed(expressions.DefaultIfEmpty(Empty()));
            Fitted(steps.Last(), type = type ?? steps.Last().Type);
            return new BlockExpression(ExpressionType.Block, type)
                { Variables = Listed(variables), Expressions = steps };
        }

        public static LoopExpression Loop(Expression body) => Loop(body, null);
        public static LoopExpression Loop(Expression body, LabelTarget @break) => Loop(body, @break, null);
        public static LoopExpression Loop(Expression body, LabelTarget @break, LabelTarget @continue) =>
            new LoopExpression(ExpressionType.Loop, @break?.Type ?? typeof(void))
                { Body = body, BreakLabel = @break, ContinueLabel = @continue };

        public static LabelTarget Label() => Label(typeof(void));
        public static LabelTarget Label(string name) => Label(typeof(void), name);
        public static LabelTarget Label(Type type) => Label(type, null);
        public static LabelTarget Label(Type type, string name) =>
            new LabelTarget { Type = type ?? throw Error.Null("type"), Name = name };
        public static LabelExpression Label(LabelTarget target) => Label(target, null);
        public static LabelExpression Label(LabelTarget target, Expression defaultValue) =>
            new LabelExpression(ExpressionType.Label, target.Type)
                { Target = target, DefaultValue = Fitted(defaultValue, target.Type) };

        public static GotoExpression Goto(LabelTarget target) =>
            MakeGoto(GotoExpressionKind.Goto, target, null, typeof(void));
        public static GotoExpression Goto(LabelTarget target, Expression value) => Goto(target, value, typeof(void));
        public static GotoExpression Goto(LabelTarget target, Expression value, Type type) =>
            MakeGoto(GotoExpressionKind.Goto, target, value, type);
        public static GotoExpression Return(LabelTarget target) =>
            MakeGoto(GotoExpressionKind.Return, target, null, typeof(void));
        public static GotoExpression Return(LabelTarget target, Expression value) =>
            Return(target, value, typeof(void));
        public static GotoExpression Return(LabelTarget target, Expression value, Type type) =>
            MakeGoto(GotoExpressionKind.Return, target, value, type);
        public static GotoExpression Break(LabelTarget target) =>
            MakeGoto(GotoExpressionKind.Break, target, null, typeof(void));
        public static GotoExpression Break(LabelTarget target, Expression value) => Break(target, value, typeof(void));
        public static GotoExpression Break(LabelTarget target, Expression value, Type type) =>
            MakeGoto(GotoExpressionKind.Break, target, value, type);
        public static GotoExpression Continue(LabelTarget target) =>
            MakeGoto(GotoExpressionKind.Continue, target, null, typeof(void));
        public static GotoExpression MakeGoto(GotoExpressionKind kind, LabelTarget target, Expression value,
            Type type) =>
            new GotoExpression(ExpressionType.Goto, type)
                { Kind = kind, Target = target, Value = Fitted(value, target.Type) };

        public static CatchBlock Catch(Type type, Expression body) => new CatchBlock { Test = type, Body = body };
        public static CatchBlock Catch(ParameterExpression variable, Expression body) =>
            new CatchBlock { Test = variable.Type, Variable = variable, Body = body };
        public static TryExpression TryCatch(Expression body, params CatchBlock[] handlers) =>
            TryCatchFinally(body, null, handlers);
        public static TryExpression TryFinally(Expression body, Expression @finally) => TryCatchFinally(body, @finally);
        public static TryExpression TryCatchFinally(Expression body, Expression @finally,
            params CatchBlock[] handlers) =>
            handlers.All(handler => handler.Body.Type == body.Type)
                ? new TryExpression(ExpressionType.Try, body.Type)
                { Body = body, Finally = @finally, Handlers = Listed(handlers) }
                : throw Error.Argument("Body of catch must have the same type as body of try.");
    }
}
