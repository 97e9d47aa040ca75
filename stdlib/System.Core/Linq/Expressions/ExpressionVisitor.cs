using System.Collections.ObjectModel;

namespace System.Linq.Expressions
{
    /// Visits a node's parts, and makes a new node if any of them changes.
    public abstract class ExpressionVisitor
    {
        public virtual Expression Visit(Expression node)
        {
            if (node == null) return null;
            if (node is ConstantExpression) return VisitConstant((ConstantExpression)node);
            if (node is DefaultExpression) return VisitDefault((DefaultExpression)node);
            if (node is ParameterExpression) return VisitParameter((ParameterExpression)node);
            if (node is UnaryExpression) return VisitUnary((UnaryExpression)node);
            if (node is BinaryExpression) return VisitBinary((BinaryExpression)node);
            if (node is TypeBinaryExpression) return VisitTypeBinary((TypeBinaryExpression)node);
            if (node is ConditionalExpression) return VisitConditional((ConditionalExpression)node);
            if (node is MemberExpression) return VisitMember((MemberExpression)node);
            if (node is IndexExpression) return VisitIndex((IndexExpression)node);
            if (node is MethodCallExpression) return VisitMethodCall((MethodCallExpression)node);
            if (node is InvocationExpression) return VisitInvocation((InvocationExpression)node);
            if (node is NewExpression) return VisitNew((NewExpression)node);
            if (node is NewArrayExpression) return VisitNewArray((NewArrayExpression)node);
            if (node is MemberInitExpression) return VisitMemberInit((MemberInitExpression)node);
            if (node is BlockExpression) return VisitBlock((BlockExpression)node);
            if (node is LoopExpression) return VisitLoop((LoopExpression)node);
            if (node is LabelExpression) return VisitLabel((LabelExpression)node);
            if (node is GotoExpression) return VisitGoto((GotoExpression)node);
            if (node is TryExpression) return VisitTry((TryExpression)node);
            return node is LambdaExpression lambda ? lambda.Accept(this) : VisitExtension(node);
        }

        public ReadOnlyCollection<Expression> Visit(ReadOnlyCollection<Expression> nodes) => Visit(nodes, Visit);
        public T VisitAndConvert<T>(T node, string callerName) where T : Expression => (T)Visit(node);
        public ReadOnlyCollection<T> VisitAndConvert<T>(ReadOnlyCollection<T> nodes, string callerName) where T
            : Expression =>
            Visit(nodes, node => (T)Visit(node));

        public static ReadOnlyCollection<T> Visit<T>(ReadOnlyCollection<T> nodes, Func<T, T> elementVisitor)
        {
            T[] visited = nodes.Select(elementVisitor).ToArray();
            return visited.SequenceEqual(nodes) ? nodes : Array.AsReadOnly(visited);
        }

        protected internal virtual Expression VisitConstant(ConstantExpression node) => node;
        protected internal virtual Expression VisitDefault(DefaultExpression node) => node;
        protected internal virtual Expression VisitParameter(ParameterExpression node) => node;
        protected internal virtual Expression VisitExtension(Expression node) =>
            node.CanReduce ? Visit(node.Reduce()) : throw Error.Argument("must be reducible node");

        protected internal virtual Expression VisitUnary(UnaryExpression node) =>
            Rebuild(node, node.Operand,
                operand => Expression.MakeUnary(node.NodeType, operand, node.Type, node.Method));

        protected internal virtual Expression VisitBinary(BinaryExpression node) =>
            Rebuild(node, node.Left, node.Right,
                (left, right) => Expression.MakeBinary(node.NodeType, left, right, node.IsLiftedToNull, node.Method));

        protected internal virtual Expression VisitTypeBinary(TypeBinaryExpression node) =>
            Rebuild(node, node.Expression,
                operand => Expression.TypeIs(operand, node.TypeOperand));

        protected internal virtual Expression VisitConditional(ConditionalExpression node) =>
            Rebuild(node, node.Test, Array.AsReadOnly(new[] { node.IfTrue, node.IfFalse }),
                (test, arms) => Expression.Condition(test, arms[0], arms[1], node.Type));

        protected internal virtual Expression VisitMember(MemberExpression node) =>
            Rebuild(node, node.Expression,
                instance => Expression.MakeMemberAccess(instance, node.Member));

        protected internal virtual Expression VisitIndex(IndexExpression node) =>
            Rebuild(node, node.Object, node.Arguments,
                (instance, arguments) => Expression.MakeIndex(instance, node.Indexer, arguments));

        protected internal virtual Expression VisitMethodCall(MethodCallExpression node) =>
            Rebuild(node, node.Object, node.Arguments,
                (instance, arguments) => Expression.Call(instance, node.Method, arguments));

        protected internal virtual Expression VisitInvocation(InvocationExpression node) =>
            Rebuild(node, node.Expression, node.Arguments,
                (target, arguments) => Expression.Invoke(target, arguments));

        protected internal virtual Expression VisitNew(NewExpression node) =>
            Rebuild(node, null, node.Arguments,
                (none, arguments) => Expression.New(node.Constructor, arguments, node.Members));

        protected internal virtual Expression VisitNewArray(NewArrayExpression node) =>
            Rebuild(node, null, node.Expressions,
                (none, items) => new NewArrayExpression(node.NodeType, node.Type) { Expressions = items });

        protected internal virtual Expression VisitMemberInit(MemberInitExpression node) =>
            Rebuild(node, node.NewExpression, Visit(node.Bindings, VisitMemberBinding), node.Bindings,
                (created, bindings) => Expression.MemberInit((NewExpression)created, bindings));

        protected internal virtual Expression VisitLoop(LoopExpression node) =>
            Rebuild(node, node.Body,
                body => Expression.Loop(body, node.BreakLabel, node.ContinueLabel));

        protected internal virtual Expression VisitLabel(LabelExpression node) =>
            Rebuild(node, node.DefaultValue,
                value => Expression.Label(node.Target, value));

        protected internal virtual Expression VisitGoto(GotoExpression node) =>
            Rebuild(node, node.Value,
                value => Expression.MakeGoto(node.Kind, node.Target, value, node.Type));

        protected internal virtual Expression VisitLambda<T>(Expression<T> node) =>
            Rebuild(node, node.Body, VisitAndConvert(node.Parameters, null), node.Parameters,
                (body, parameters) => Expression.Lambda<T>(body, node.Name, parameters));

        protected internal virtual Expression VisitBlock(BlockExpression node)
        {
            ReadOnlyCollection<Expression> steps = Visit(node.Expressions);
            ReadOnlyCollection<ParameterExpression> variables = VisitAndConvert(node.Variables, null);
            return steps == node.Expressions && variables == node.Variables ? node
                : Expression.Block(node.Type, variables, steps);
        }

        protected internal virtual Expression VisitTry(TryExpression node)
        {
            Expression body = Visit(node.Body);
            ReadOnlyCollection<CatchBlock> handlers = Visit(node.Handlers, VisitCatchBlock);
            Expression cleanup = Visit(node.Finally);
            return body == node.Body && handlers == node.Handlers && cleanup == node.Finally ? node
                : Expression.TryCatchFinally(body, cleanup, handlers.ToArray());
        }

        protected virtual CatchBlock VisitCatchBlock(CatchBlock node)
        {
            var copy = new CatchBlock
                { Test = node.Test, Variable = VisitAndConvert(node.Variable, null), Body = Visit(node.Body) };
            return copy.Variable == node.Variable && copy.Body == node.Body ? node : copy;
        }

        protected virtual MemberBinding VisitMemberBinding(MemberBinding node) =>
            VisitMemberAssignment((MemberAssignment)node);

        protected virtual MemberAssignment VisitMemberAssignment(MemberAssignment node)
        {
            Expression value = Visit(node.Expression);
            return value == node.Expression ? node : Expression.Bind(node.Member, value);
        }

        private Expression Rebuild(Expression node, Expression part, Func<Expression, Expression> make) =>
            Rebuild(node, part, (Expression)null, (visited, none) => make(visited));

        private Expression Rebuild(Expression node, Expression first, Expression second,
            Func<Expression, Expression, Expression> make)
        {
            Expression a = Visit(first), b = Visit(second);
            return a == first && b == second ? node : make(a, b);
        }

        private Expression Rebuild(Expression node, Expression first, ReadOnlyCollection<Expression> rest,
            Func<Expression, ReadOnlyCollection<Expression>, Expression> make)
        {
            Expression head = Visit(first);
            ReadOnlyCollection<Expression> tail = Visit(rest);
            return head == first && tail == rest ? node : make(head, tail);
        }

        private Expression Rebuild<T>(Expression node, Expression part, T visited, T original,
            Func<Expression, T, Expression> make)
            where T : class
        {
            Expression head = Visit(part);
            return head == part && visited == original ? node : make(head, visited);
        }
    }
}
