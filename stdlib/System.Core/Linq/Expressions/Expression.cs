using System.Collections.Generic;
using System.Collections.ObjectModel;
using System.Reflection;

namespace System.Linq.Expressions
{
    /// A node of a tree of code, and the factories that check and make nodes.
    public abstract partial class Expression
    {
        private const BindingFlags Anywhere = BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance
            | BindingFlags.Static | BindingFlags.IgnoreCase | BindingFlags.FlattenHierarchy;

        protected Expression() { }

        protected Expression(ExpressionType nodeType, Type type)
        {
            NodeType = nodeType;
            Type = type ?? throw Error.Null("type");
        }

        public virtual ExpressionType NodeType { get; }
        public virtual Type Type { get; }
        public virtual bool CanReduce => false;
        public virtual Expression Reduce() => this;
        public override string ToString() => Printer.Print(this);

        public static ConstantExpression Constant(object value) => Constant(value, value?.GetType() ?? typeof(object));
        public static ConstantExpression Constant(object value, Type type) =>
            (value == null ? !type.IsValueType || type.IsNullable() : type.Plain().IsInstanceOfType(value))
                ? new ConstantExpression(ExpressionType.Constant, type) { Value = value } : throw Mismatch();
        public static DefaultExpression Default(Type type) => new DefaultExpression(ExpressionType.Default, type);
        public static DefaultExpression Empty() => Default(typeof(void));
        public static ParameterExpression Parameter(Type type) => Parameter(type, null);
        public static ParameterExpression Parameter(Type type, string name) =>
            new ParameterExpression(ExpressionType.Parameter, type?.Referent()) { Name = name, IsByRef = type.IsByRef };
        public static ParameterExpression Variable(Type type) => Parameter(type);
        public static ParameterExpression Variable(Type type, string name) => Parameter(type, name);
        public static TypeBinaryExpression TypeIs(Expression expression, Type type) =>
            new TypeBinaryExpression(ExpressionType.TypeIs, typeof(bool))
                { Expression = expression, TypeOperand = type };

        public static MemberExpression Field(Expression expression, FieldInfo field) =>
            MakeMemberAccess(expression, field);
        public static MemberExpression Field(Expression expression, string fieldName) =>
            Field(expression, expression.Type, fieldName);
        public static MemberExpression Field(Expression expression, Type type, string fieldName) =>
            Field(expression, type.GetField(fieldName, Anywhere) ?? throw NoMember(type, fieldName));
        public static MemberExpression Property(Expression expression, PropertyInfo property) =>
            MakeMemberAccess(expression, property);
        public static MemberExpression Property(Expression expression, string propertyName) =>
            Property(expression, expression.Type, propertyName);
        public static MemberExpression Property(Expression expression, Type type, string propertyName) =>
            Property(expression, type.GetProperty(propertyName, Anywhere) ?? throw NoMember(type, propertyName));
        public static MemberExpression Property(Expression expression, MethodInfo propertyAccessor) =>
            Property(expression, (PropertyInfo)Owner(propertyAccessor));
        public static MemberExpression PropertyOrField(Expression expression, string propertyOrFieldName) =>
            expression.Type.GetProperty(propertyOrFieldName, Anywhere) != null
                ? Property(expression, propertyOrFieldName)
            : Field(expression, propertyOrFieldName);

        public static MemberExpression MakeMemberAccess(Expression expression, MemberInfo member)
        {
            var field = member as FieldInfo;
            bool isStatic = field?.IsStatic
                ?? ((PropertyInfo)member ?? throw Error.Null("member")).GetAccessors(true)[0].IsStatic;
            return new MemberExpression(ExpressionType.MemberAccess,
                field?.FieldType ?? ((PropertyInfo)member).PropertyType)
            {
                Expression = Receiver(expression, member, isStatic), Member = member,
            };
        }

        public static IndexExpression ArrayAccess(Expression array, params Expression[] indexes) =>
            MakeIndex(array, null, indexes);
        public static IndexExpression Property(Expression instance, PropertyInfo indexer,
            params Expression[] arguments) =>
            MakeIndex(instance, indexer, arguments);
        public static IndexExpression Property(Expression instance, string propertyName,
            params Expression[] arguments) =>
            MakeIndex(instance, instance.Type.GetProperty(propertyName, TypesOf(arguments))
                ?? throw NoMember(instance.Type, propertyName), arguments);
        public static IndexExpression MakeIndex(Expression instance, PropertyInfo indexer,
            IEnumerable<Expression> arguments) =>
            new IndexExpression(ExpressionType.Index, indexer?.PropertyType ?? instance.Type.GetElementType())
            {
                Object = indexer == null ? instance : Receiver(instance, indexer, false),
                Indexer = indexer,
                Arguments = Fitted(arguments,
                    indexer?.GetIndexParameters() ?? instance.Type.GetMethod("Get").GetParameters()),
            };
        public static MethodCallExpression ArrayIndex(Expression array, params Expression[] indexes) =>
            Call(array, array.Type.GetMethod("Get"), indexes);

        public static MethodCallExpression Call(MethodInfo method, params Expression[] arguments) =>
            Call(null, method, arguments);
        public static MethodCallExpression Call(MethodInfo method, IEnumerable<Expression> arguments) =>
            Call(null, method, arguments);
        public static MethodCallExpression Call(MethodInfo method, Expression arg0) =>
            Call(method, new[] { arg0 });
        public static MethodCallExpression Call(MethodInfo method, Expression arg0, Expression arg1) =>
            Call(method, new[] { arg0, arg1 });
        public static MethodCallExpression Call(MethodInfo method, Expression arg0, Expression arg1, Expression arg2) =>
            Call(method, new[] { arg0, arg1, arg2 });
        public static MethodCallExpression Call(Expression instance, MethodInfo method) =>
            Call(instance, method, new Expression[0]);
        public static MethodCallExpression Call(Expression instance, MethodInfo method, Expression arg0,
            Expression arg1) =>
            Call(instance, method, new[] { arg0, arg1 });
        public static MethodCallExpression Call(Expression instance, MethodInfo method, Expression arg0,
            Expression arg1, Expression arg2) =>
            Call(instance, method, new[] { arg0, arg1, arg2 });
        public static MethodCallExpression Call(Expression instance, MethodInfo method,
            params Expression[] arguments) =>
            Call(instance, method, arguments.AsEnumerable());
        public static MethodCallExpression Call(Expression instance, string methodName, Type[] typeArguments,
            params Expression[] arguments) =>
            Call(instance, FindMethod(instance.Type, false, methodName, typeArguments, arguments), arguments);
        public static MethodCallExpression Call(Type type, string methodName, Type[] typeArguments,
            params Expression[] arguments) =>
            Call(FindMethod(type, true, methodName, typeArguments, arguments), arguments);
        public static MethodCallExpression Call(Expression instance, MethodInfo method,
            IEnumerable<Expression> arguments) =>
            new MethodCallExpression(ExpressionType.Call, (method ?? throw Error.Null("method")).ReturnType)
            {
                Object = Receiver(instance, method, method.IsStatic), Method = method,
                    Arguments = Fitted(arguments, method.GetParameters()),
            };

        public static InvocationExpression Invoke(Expression expression, params Expression[] arguments) =>
            Invoke(expression, arguments.AsEnumerable());

        public static InvocationExpression Invoke(Expression expression, IEnumerable<Expression> arguments)
        {
            MethodInfo invoke = Signature(expression.Type);
            return new InvocationExpression(ExpressionType.Invoke, invoke.ReturnType)
            {
                Expression = expression, Arguments = Fitted(arguments, invoke.GetParameters()),
            };
        }

        public static NewExpression New(Type type) =>
            type.IsValueType ? new NewExpression(ExpressionType.New, type) { Arguments = Listed<Expression>(null) }
            : New(type.GetConstructor(Anywhere & ~BindingFlags.Static, null, Type.EmptyTypes, null)
                ?? throw NoMember(type, ".ctor"));
        public static NewExpression New(ConstructorInfo constructor) => New(constructor, new Expression[0]);
        public static NewExpression New(ConstructorInfo constructor, params Expression[] arguments) =>
            New(constructor, arguments.AsEnumerable());
        public static NewExpression New(ConstructorInfo constructor, IEnumerable<Expression> arguments) =>
            New(constructor, arguments, (IEnumerable<MemberInfo>)null);
        public static NewExpression New(ConstructorInfo constructor, IEnumerable<Expression> arguments,
            params MemberInfo[] members) =>
            New(constructor, arguments, members.AsEnumerable());
        public static NewExpression New(ConstructorInfo constructor, IEnumerable<Expression> arguments,
            IEnumerable<MemberInfo> members) =>
            new NewExpression(ExpressionType.New, (constructor ?? throw Error.Null("constructor")).DeclaringType)
            {
                Constructor = constructor,
                Arguments = Fitted(arguments, constructor.GetParameters()),
                Members = members == null ? null : Listed(members.Select(Owner)),
            };

        public static NewArrayExpression NewArrayInit(Type type, params Expression[] initializers) =>
            NewArrayInit(type, initializers.AsEnumerable());
        public static NewArrayExpression NewArrayInit(Type type, IEnumerable<Expression> initializers) =>
            new NewArrayExpression(ExpressionType.NewArrayInit, type.MakeArrayType())
                { Expressions = Listed(initializers.Select(item => Fitted(item, type))) };
        public static NewArrayExpression NewArrayBounds(Type type, params Expression[] bounds) =>
            new NewArrayExpression(ExpressionType.NewArrayBounds,
                bounds.Length == 1 ? type.MakeArrayType() : type.MakeArrayType(bounds.Length))
            {
                Expressions = Listed(bounds.Select(bound => Fitted(bound, typeof(int)))),
            };

        public static MemberAssignment Bind(MethodInfo propertyAccessor, Expression expression) =>
            Bind(Owner(propertyAccessor), expression);
        public static MemberAssignment Bind(MemberInfo member, Expression expression) =>
            new MemberAssignment { Member = member, Expression = expression };
        public static MemberInitExpression MemberInit(NewExpression newExpression, params MemberBinding[] bindings) =>
            MemberInit(newExpression, bindings.AsEnumerable());
        public static MemberInitExpression MemberInit(NewExpression newExpression,
            IEnumerable<MemberBinding> bindings) =>
            new MemberInitExpression(ExpressionType.MemberInit, newExpression.Type)
                { NewExpression = newExpression, Bindings = Listed(bindings) };

        public static Expression<TDelegate> Lambda<TDelegate>(Expression body,
            params ParameterExpression[] parameters) =>
            Lambda<TDelegate>(body, null, parameters);
        public static Expression<TDelegate> Lambda<TDelegate>(Expression body,
            IEnumerable<ParameterExpression> parameters) =>
            Lambda<TDelegate>(body, null, parameters);
        public static Expression<TDelegate> Lambda<TDelegate>(Expression body, string name,
            IEnumerable<ParameterExpression> parameters) =>
            (Expression<TDelegate>)Fill(new Expression<TDelegate> { Name = name }, body, parameters);
        public static LambdaExpression Lambda(Expression body, params ParameterExpression[] parameters) =>
            Lambda(body, parameters.AsEnumerable());
        public static LambdaExpression Lambda(Expression body, IEnumerable<ParameterExpression> parameters) =>
            Lambda(GetDelegateType(TypesOf(Listed(parameters)).Append(body.Type).ToArray()), body, parameters);
        public static LambdaExpression Lambda(Type delegateType, Expression body,
            params ParameterExpression[] parameters) =>
            Lambda(delegateType, body, parameters.AsEnumerable());
        public static LambdaExpression Lambda(Type delegateType, Expression body,
            IEnumerable<ParameterExpression> parameters) =>
            Fill((LambdaExpression)Activator.CreateInstance(typeof(Expression<>).MakeGenericType(delegateType), true),
                body, parameters);

        public static Type GetDelegateType(params Type[] typeArgs) =>
            typeArgs.Last() == typeof(void) ? GetActionType(typeArgs.Take(typeArgs.Length - 1).ToArray())
                : GetFuncType(typeArgs);
        public static Type GetFuncType(params Type[] typeArgs) => DelegateType("System.Func`", typeArgs);
        public static Type GetActionType(params Type[] typeArgs) =>
            typeArgs.Length == 0 ? typeof(Action) : DelegateType("System.Action`", typeArgs);

        private static Type DelegateType(string family, Type[] arguments) =>
            (typeof(Action).Assembly.GetType(family + arguments.Length)
                ?? typeof(Expression).Assembly.GetType(family + arguments.Length)
                ?? throw Error.Argument("An incorrect number of type arguments was given for a delegate."))
                    .MakeGenericType(arguments);

        private static LambdaExpression Fill(LambdaExpression lambda, Expression body,
            IEnumerable<ParameterExpression> parameters)
        {
            MethodInfo invoke = Signature(lambda.Type);
            ParameterInfo[] given = invoke.GetParameters();
            lambda.Parameters = Listed(parameters);
            if (given.Length != lambda.Parameters.Count)
                throw Error.Argument("Incorrect number of parameters supplied for lambda declaration");
            if (!given.Zip(lambda.Parameters, (actual, declared) => declared.IsByRef == actual.ParameterType.IsByRef
                && declared.Type.Takes(actual.ParameterType.Referent())).All(fits => fits))
                throw Mismatch();
            lambda.Body = Fitted(body ?? throw Error.Null("body"), invoke.ReturnType);
            return lambda;
        }

        private static MethodInfo Signature(Type type) =>
            type.IsSubclassOf(typeof(MulticastDelegate)) ? type.GetMethod("Invoke")
                : throw Error.Argument("The type '" + type + "' is not a delegate.");
        private static Exception Mismatch() => Error.Argument("Argument types do not match");
        private static Exception NoMember(Type type, string name) =>
            Error.Argument("'" + name + "' is not a member of type '" + type + "'");
        private static ReadOnlyCollection<T> Listed<T>(IEnumerable<T> items) =>
            Array.AsReadOnly(items?.ToArray() ?? new T[0]);
        private static Type[] TypesOf(IEnumerable<Expression> items) => items.Select(item => item.Type).ToArray();

        /// The property that an accessor belongs to; any other member is itself.
        private static MemberInfo Owner(MemberInfo member) =>
            !(member is MethodInfo accessor) ? member
            : accessor.DeclaringType.GetProperties(Anywhere)
            .First(property => property.GetAccessors(true).Contains(accessor));

        private static Expression Receiver(Expression instance, MemberInfo member, bool isStatic) =>
            (isStatic ? instance == null : instance != null && member.DeclaringType.IsAssignableFrom(instance.Type))
                ? instance
            : throw Error.Argument("The member '" + member + "' cannot be used with "
                + (instance?.Type.ToString() ?? "no instance") + ".");

        /// Anything fits void, and a lambda is quoted where a tree is wanted.
        private static Expression Fitted(Expression value, Type type) =>
            type == typeof(void) || type.Takes((value ?? throw Error.Null("expression")).Type) ? value
            : value is LambdaExpression && type.IsInstanceOfType(value) ? Quote(value)
            : throw Error.Argument("Expression of type '" + value.Type + "' cannot be used for type '" + type + "'");

        private static ReadOnlyCollection<Expression> Fitted(IEnumerable<Expression> arguments,
            ParameterInfo[] parameters)
        {
            ReadOnlyCollection<Expression> given = Listed(arguments);
            return given.Count == parameters.Length
                ? Listed(given.Zip(parameters, (value, parameter) => Fitted(value, parameter.ParameterType.Referent())))
                : throw Error.Argument("Incorrect number of arguments supplied");
        }

        private static MethodInfo FindMethod(Type type, bool isStatic, string name, Type[] typeArguments,
            Expression[] arguments)
        {
            int arity = typeArguments?.Length ?? 0;
            Type[] types = TypesOf(Listed(arguments));
            IEnumerable<Type> Wanted(MethodInfo method) =>
                method.GetParameters().Select(parameter => parameter.ParameterType.Referent());
            MethodInfo[] fitting = type.GetMethods(Anywhere)
                .Where(method => method.IsStatic == isStatic
                    && method.Name.Equals(name, StringComparison.OrdinalIgnoreCase)
                    && method.GetGenericArguments().Length == arity && method.GetParameters().Length == types.Length)
                .Select(method => arity == 0 ? method : method.MakeGenericMethod(typeArguments))
                .Where(method => Wanted(method).Zip(types, Operators.Takes).All(fits => fits)).ToArray();
            return fitting.Length == 1 ? fitting[0]
                : fitting.FirstOrDefault(method => Wanted(method).SequenceEqual(types))
                ?? throw Error.InvalidOperation("No single method '" + name + "' on type '" + type
                    + "' is compatible with the supplied arguments.");
        }
    }
}
