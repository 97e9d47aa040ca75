using System.Collections.Generic;
using System.Reflection.Emit;

namespace System.Linq.Expressions
{
    internal sealed partial class Compiler
    {
        // A label's place in the code, and the local in which a jump leaves its value.
        private readonly Dictionary<LabelTarget, Tuple<Label, LocalBuilder>> labels =
            new Dictionary<LabelTarget, Tuple<Label, LocalBuilder>>();

        private void EmitStatement(Expression node)
        {
            if (node is ConditionalExpression choice) EmitConditional(choice);
            else if (node is BlockExpression block) Scoped(block.Variables, () => EmitSteps(block));
            else if (node is LoopExpression loop) EmitLoop(loop);
            else if (node is TryExpression attempt) EmitTry(attempt);
            else if (node is LabelExpression label) Arrive(label.Target, label.DefaultValue);
            else if (node is GotoExpression jump)
            {
                Store(jump.Value, Of(jump.Target).Item2);
                // Leave also serves outside a protected block.
                il.Emit(OpCodes.Leave, Of(jump.Target).Item1);
                EmitDefault(node.Type);
            }
            else throw Error.NotSupported("Expressions of the kind " + node.NodeType + " are not supported.");
        }

        private void Scoped(IEnumerable<ParameterExpression> declared, Action emit)
        {
            Dictionary<ParameterExpression, Action> outer = places;
            if (declared.Any()) places = new Dictionary<ParameterExpression, Action>(outer);
            foreach (ParameterExpression variable in declared) Declare(variable);
            emit();
            places = outer;
        }

        private void EmitSteps(BlockExpression block)
        {
            for (int i = 0; i < block.Expressions.Count; i++)
                Emit(block.Expressions[i], i == block.Expressions.Count - 1 ? block.Type : typeof(void));
        }

        private void EmitConditional(ConditionalExpression node)
        {
            Label otherwise = il.DefineLabel(), end = il.DefineLabel();
            LocalBuilder result = Result(node.Type);
            Emit(node.Test);
            il.Emit(OpCodes.Brfalse, otherwise);
            Store(node.IfTrue, result);
            il.Emit(OpCodes.Br, end);
            il.MarkLabel(otherwise);
            Store(node.IfFalse, result);
            il.MarkLabel(end);
            Load(result);
        }

        private void EmitLoop(LoopExpression node)
        {
            Label top = Of(node.ContinueLabel ?? Expression.Label()).Item1;
            il.MarkLabel(top);
            Emit(node.Body, typeof(void));
            il.Emit(OpCodes.Br, top);
            Arrive(node.BreakLabel ?? Expression.Label(), null);
        }

        private void EmitTry(TryExpression node)
        {
            LocalBuilder result = Result(node.Type);
            il.BeginExceptionBlock();
            Store(node.Body, result);
            foreach (CatchBlock handler in node.Handlers)
            {
                il.BeginCatchBlock(handler.Test);
                LocalBuilder caught = Spill(handler.Test);
                ParameterExpression variable = handler.Variable ?? Expression.Variable(handler.Test);
                Scoped(new[] { variable }, () =>
                {
                    EmitAddress(variable);
                    Load(caught);
                    il.Emit(OpCodes.Stind_Ref);
                    Store(handler.Body, result);
                });
            }
            if (node.Finally != null)
            {
                il.BeginFinallyBlock();
                Store(node.Finally, null);
            }
            il.EndExceptionBlock();
            Load(result);
        }

        private void Arrive(LabelTarget target, Expression fallingValue)
        {
            Store(fallingValue, Of(target).Item2);
            il.MarkLabel(Of(target).Item1);
            Load(Of(target).Item2);
        }

        private Tuple<Label, LocalBuilder> Of(LabelTarget target) =>
            labels.TryGetValue(target, out Tuple<Label, LocalBuilder> known) ? known
            : labels[target] = Tuple.Create(il.DefineLabel(), Result(target.Type));

        /// Null for void.
        private LocalBuilder Result(Type type) => type == typeof(void) ? null : il.DeclareLocal(type);

        private void Store(Expression value, LocalBuilder result)
        {
            if (value == null) return;
            Emit(value, result?.LocalType ?? typeof(void));
            if (result != null) il.Emit(OpCodes.Stloc, result);
        }

        private void Load(LocalBuilder result)
        {
            if (result != null) il.Emit(OpCodes.Ldloc, result);
        }
    }
}
