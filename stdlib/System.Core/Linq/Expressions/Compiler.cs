using System.Collections.Generic;
using System.Reflection;
using System.Reflection.Emit;
using System.Runtime.CompilerServices;

namespace System.Linq.Expressions
{
    /// Turns one lambda into a dynamic method. The method's first argument is an array: the constants, which all its
    /// closures share, and then a box for each variable of an outer lambda that it uses.
    internal sealed partial class Compiler
    {
        /// Lists the variables that a lambda uses and does not declare, and those that its inner lambdas do.
        private sealed class FreeVariables : ExpressionVisitor
        {
            public readonly List<ParameterExpression> Free = new List<ParameterExpression>();
            public readonly HashSet<ParameterExpression> Captured = new HashSet<ParameterExpression>();
            private readonly List<ParameterExpression> declared = new List<ParameterExpression>();

            public FreeVariables(LambdaExpression lambda) =>
                Within(lambda.Parameters, lambda, () => Visit(lambda.Body));

            protected internal override Expression VisitBlock(BlockExpression node) =>
                Within(node.Variables, node, () => Visit(node.Expressions));
            protected override CatchBlock VisitCatchBlock(CatchBlock node) =>
                Within(new[] { node.Variable }, node, () => Visit(node.Body));

            protected internal override Expression VisitParameter(ParameterExpression node)
            {
                if (!declared.Contains(node) && !Free.Contains(node)) Free.Add(node);
                return node;
            }

            protected internal override Expression VisitLambda<T>(Expression<T> node)
            {
                foreach (ParameterExpression used in new FreeVariables(node).Free)
                    Captured.Add((ParameterExpression)VisitParameter(used));
                return node;
            }

            private T Within<T>(ICollection<ParameterExpression> variables, T node, Action visit)
            {
                declared.AddRange(variables);
                visit();
                declared.RemoveRange(declared.Count - variables.Count, variables.Count);
                return node;
            }
        }

        private readonly LambdaExpression lambda;
        private readonly FreeVariables variables;
        private readonly DynamicMethod method;
        private readonly ILGenerator il;
        private readonly List<object> constants = new List<object>();
        private object[] frozen;
        // What loads the address of each variable in scope or, if a lambda captures it, its box.
        private Dictionary<ParameterExpression, Action> places = new Dictionary<ParameterExpression, Action>();

        private Compiler(LambdaExpression lambda)
        {
            this.lambda = lambda;
            variables = new FreeVariables(lambda);
            IEnumerable<Type> types =
                lambda.Type.GetMethod("Invoke").GetParameters().Select(parameter => parameter.ParameterType);
            method = new DynamicMethod(lambda.Name ?? "lambda_method", lambda.ReturnType,
                types.Prepend(typeof(object[])).ToArray(), true);
            il = method.GetILGenerator();
            foreach (ParameterExpression outer in variables.Free)
            {
                variables.Captured.Add(outer);
                places[outer] = () => LoadFromClosure(1 + variables.Free.IndexOf(outer), BoxOf(outer));
            }
            for (short i = 1; i <= lambda.Parameters.Count; i++) DeclareParameter(lambda.Parameters[i - 1], i);
            Emit(lambda.Body, lambda.ReturnType);
            il.Emit(OpCodes.Ret);
            frozen = constants.ToArray();
        }

        public static Delegate Compile(LambdaExpression lambda)
        {
            var compiled = new Compiler(lambda);
            return compiled.variables.Free.Count == 0 ? compiled.Close(new object[1])
                : throw Error.InvalidOperation("variable '" + compiled.variables.Free[0]
                    + "' is referenced, but it is not defined");
        }

        /// The closure comes with its boxes.
        public Delegate Close(object[] closure)
        {
            closure[0] = frozen;
            return method.CreateDelegate(lambda.Type, closure);
        }

        private static Type BoxOf(ParameterExpression variable) => typeof(StrongBox<>).MakeGenericType(variable.Type);

        private void LoadFromClosure(int index, Type type)
        {
            il.Emit(OpCodes.Ldarg_0);
            LoadItem(index, type);
        }

        private void LoadItem(int index, Type type)
        {
            il.Emit(OpCodes.Ldc_I4, index);
            il.Emit(OpCodes.Ldelem_Ref);
            il.Emit(OpCodes.Unbox_Any, type);
        }

        private void DeclareParameter(ParameterExpression parameter, short index)
        {
            if (!variables.Captured.Contains(parameter))
            {
                places[parameter] = () => il.Emit(parameter.IsByRef ? OpCodes.Ldarg : OpCodes.Ldarga, index);
                return;
            }
            if (parameter.IsByRef)
                throw Error.InvalidOperation("Cannot close over byref parameter '" + parameter + "'");
            Declare(parameter);
            EmitAddress(parameter);
            il.Emit(OpCodes.Ldarg, index);
            il.Emit(OpCodes.Stobj, parameter.Type);
        }

        /// A captured variable gets a new box each time that its scope is entered.
        private void Declare(ParameterExpression variable)
        {
            bool boxed = variables.Captured.Contains(variable);
            LocalBuilder local = il.DeclareLocal(boxed ? BoxOf(variable) : variable.Type);
            places[variable] = () => il.Emit(boxed ? OpCodes.Ldloc : OpCodes.Ldloca, local);
            if (!boxed) return;
            il.Emit(OpCodes.Newobj, local.LocalType.GetConstructor(Type.EmptyTypes));
            il.Emit(OpCodes.Stloc, local);
        }

        /// Leaves a value, unless the type wanted is void.
        private void Emit(Expression node, Type wanted)
        {
            Emit(node);
            if (wanted == typeof(void) && node.Type != typeof(void)) il.Emit(OpCodes.Pop);
        }

        private void Emit(Expression node)
        {
            if (Lowering.Lower(node) is Expression simpler) Emit(simpler);
            else if (node is ConstantExpression constant) EmitConstant(constant.Value, node.Type);
            else if (node is DefaultExpression) EmitDefault(node.Type);
            else if (node is UnaryExpression unary) EmitUnary(unary);
            else if (node is BinaryExpression binary) EmitBinary(binary);
            else if (node is TypeBinaryExpression test) EmitTypeTest(test);
            else if (node is MethodCallExpression call) EmitCall(call.Object, call.Method, call.Arguments);
            else if (node is NewExpression created) EmitNew(created);
            else if (node is NewArrayExpression array) EmitNewArray(array);
            else if (node is LambdaExpression inner) EmitLambda(inner);
            else if (node is ParameterExpression || node is MemberExpression || node is IndexExpression) EmitLoad(node);
            else EmitStatement(node);
        }

        private void EmitConstant(object value, Type type)
        {
            if (value == null) EmitDefault(type);
            else if (type == typeof(int) || type == typeof(bool) || type == typeof(char))
                il.Emit(OpCodes.Ldc_I4, Convert.ToInt32(value));
            else if (type == typeof(long)) il.Emit(OpCodes.Ldc_I8, (long)value);
            else if (type == typeof(double)) il.Emit(OpCodes.Ldc_R8, (double)value);
            else
            {
                LoadFromClosure(0, typeof(object[]));
                LoadItem(constants.Count, type);
                constants.Add(value);
            }
        }

        private void EmitDefault(Type type)
        {
            if (type != typeof(void)) il.Emit(OpCodes.Ldloc, il.DeclareLocal(type));
        }

        private LocalBuilder Spill(Type type)
        {
            LocalBuilder local = il.DeclareLocal(type);
            il.Emit(OpCodes.Stloc, local);
            return local;
        }

        private void EmitLambda(LambdaExpression node)
        {
            var inner = new Compiler(node);
            EmitConstant(new Func<object[], Delegate>(inner.Close), typeof(Func<object[], Delegate>));
            il.Emit(OpCodes.Ldc_I4, 1 + inner.variables.Free.Count);
            il.Emit(OpCodes.Newarr, typeof(object));
            for (int i = 0; i < inner.variables.Free.Count; i++)
            {
                il.Emit(OpCodes.Dup);
                il.Emit(OpCodes.Ldc_I4, 1 + i);
                places[inner.variables.Free[i]]();
                il.Emit(OpCodes.Stelem_Ref);
            }
            il.Emit(OpCodes.Callvirt, typeof(Func<object[], Delegate>).GetMethod("Invoke"));
            il.Emit(OpCodes.Castclass, node.Type);
        }

        private void EmitLoad(Expression node)
        {
            var access = node as MemberExpression;
            if (node is IndexExpression index)
                EmitCall(index.Object, index.Indexer?.GetGetMethod(true) ?? index.Object.Type.GetMethod("Get"),
                    index.Arguments);
            else if (access?.Member is PropertyInfo property)
                EmitCall(access.Expression, property.GetGetMethod(true), new Expression[0]);
            else if (access?.Member is FieldInfo field)
            {
                if (access.Expression != null) EmitReceiver(access.Expression);
                if (field.IsLiteral) EmitConstant(field.GetValue(null), node.Type);
                else il.Emit(field.IsStatic ? OpCodes.Ldsfld : OpCodes.Ldfld, field);
            }
            else
            {
                EmitAddress(node);
                il.Emit(OpCodes.Ldobj, node.Type);
            }
        }

        /// The address of a variable, a field or an element, or else of a copy.
        private void EmitAddress(Expression node)
        {
            if (node is ParameterExpression variable)
            {
                places[variable]();
                if (variables.Captured.Contains(variable)) il.Emit(OpCodes.Ldflda, BoxOf(variable).GetField("Value"));
            }
            else if (node is MemberExpression access && access.Member is FieldInfo field && !field.IsLiteral
                && !field.IsInitOnly)
            {
                if (access.Expression != null) EmitReceiver(access.Expression);
                il.Emit(field.IsStatic ? OpCodes.Ldsflda : OpCodes.Ldflda, field);
            }
            else if (node is IndexExpression index && index.Indexer == null)
                EmitCall(index.Object, index.Object.Type.GetMethod("Address"), index.Arguments);
            else if (node.NodeType == ExpressionType.ArrayIndex) EmitAddress(Lowering.Lower(node));
            else
            {
                Emit(node);
                il.Emit(OpCodes.Ldloca, Spill(node.Type));
            }
        }

        private void EmitReceiver(Expression node)
        {
            if (node.Type.IsValueType) EmitAddress(node);
            else Emit(node);
        }

        /// Evaluates the operands in order, and only then pushes them, so that a statement always finds the stack
        /// empty.
        private void EmitOperands(Expression receiver, IEnumerable<Expression> operands,
            ParameterInfo[] parameters = null)
        {
            var held = new List<LocalBuilder>();
            void Hold(Expression operand, bool byAddress)
            {
                if (byAddress) EmitAddress(operand);
                else Emit(operand);
                held.Add(Spill(byAddress ? operand.Type.MakeByRefType() : operand.Type));
            }
            if (receiver != null) Hold(receiver, receiver.Type.IsValueType);
            int position = 0;
            foreach (Expression operand in operands)
                Hold(operand, parameters?[position++].ParameterType.IsByRef ?? false);
            foreach (LocalBuilder local in held) il.Emit(OpCodes.Ldloc, local);
        }

        private void EmitCall(Expression receiver, MethodInfo target, IEnumerable<Expression> arguments)
        {
            bool inherited = receiver?.Type.IsValueType == true && !target.DeclaringType.IsValueType;
            if (inherited && !target.IsVirtual) receiver = Expression.Convert(receiver, target.DeclaringType);
            EmitOperands(receiver, arguments, target.GetParameters());
            if (inherited && target.IsVirtual) il.Emit(OpCodes.Constrained, receiver.Type);
            il.Emit(receiver == null || target.DeclaringType.IsValueType || target.DeclaringType.IsArray ? OpCodes.Call
                : OpCodes.Callvirt, target);
        }

        private void EmitNew(NewExpression node)
        {
            EmitOperands(null, node.Arguments, node.Constructor?.GetParameters());
            if (node.Constructor == null) EmitDefault(node.Type);
            else il.Emit(OpCodes.Newobj, node.Constructor);
        }

        private void EmitNewArray(NewArrayExpression node)
        {
            Type element = node.Type.GetElementType();
            if (node.NodeType == ExpressionType.NewArrayInit)
            {
                ParameterExpression array = Expression.Variable(node.Type);
                Emit(Expression.Block(new[] { array }, node.Expressions
                    .Select((item, i) =>
                        (Expression)Expression.Assign(Expression.ArrayAccess(array, Expression.Constant(i)), item))
                    .Prepend(Expression.Assign(array,
                        Expression.NewArrayBounds(element, Expression.Constant(node.Expressions.Count))))
                    .Append(array)));
                return;
            }
            EmitOperands(null, node.Expressions);
            if (node.Expressions.Count == 1) il.Emit(OpCodes.Newarr, element);
            else il.Emit(OpCodes.Newobj,
                node.Type.GetConstructor(node.Expressions.Select(bound => bound.Type).ToArray()));
        }

        private void EmitAssign(Expression target, Expression value)
        {
            var access = target as MemberExpression;
            var index = target as IndexExpression;
            MethodInfo setter = (index?.Indexer ?? access?.Member as PropertyInfo)?.GetSetMethod(true)
                ?? index?.Object.Type.GetMethod("Set");
            ParameterExpression result = Expression.Variable(target.Type);
            if (setter == null)
            {
                EmitAddress(target);
                LocalBuilder address = Spill(target.Type.MakeByRefType());
                Emit(value);
                LocalBuilder stored = Spill(target.Type);
                il.Emit(OpCodes.Ldloc, address);
                il.Emit(OpCodes.Ldloc, stored);
                il.Emit(OpCodes.Stobj, target.Type);
                il.Emit(OpCodes.Ldloc, stored);
                return;
            }
            IEnumerable<Expression> arguments = index?.Arguments ?? Enumerable.Empty<Expression>();
            Emit(Expression.Block(new[] { result },
                Expression.Call(index?.Object ?? access.Expression, setter,
                    arguments.Append(Expression.Assign(result, value))), result));
        }
    }
}
