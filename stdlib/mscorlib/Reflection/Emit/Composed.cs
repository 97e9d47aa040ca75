using System.Globalization;

namespace System.Reflection.Emit
{
    /// <summary>An array, pointer or instantiation that has a part which is still being built.</summary>
    internal sealed class ComposedType : TypeInfo
    {
        readonly TypeShape shape;
        readonly Type inner;
        readonly int rank;
        readonly Type[] arguments;

        public ComposedType(TypeShape shape, Type inner, int rank, Type[] arguments)
        {
            if (shape == TypeShape.Array && rank <= 0) throw new IndexOutOfRangeException();
            this.shape = shape;
            this.inner = inner;
            this.rank = rank;
            this.arguments = arguments;
        }

        public static Type Instance(Type definition, Type[] typeArguments)
        {
            if (!definition.IsGenericTypeDefinition)
                throw new InvalidOperationException(definition + " is not a generic type definition.");
            return new ComposedType(TypeShape.Instance, definition, 0,
                CheckedArguments(typeArguments, definition.GetGenericArguments().Length));
        }

        public static Type[] CheckedArguments(Type[] typeArguments, int count)
        {
            if (typeArguments == null || Array.IndexOf(typeArguments, null) >= 0)
                throw new ArgumentNullException(nameof(typeArguments));
            if (typeArguments.Length != count)
                throw new ArgumentException(
                    "The number of generic arguments provided doesn't equal the arity of the generic definition.");
            return (Type[])typeArguments.Clone();
        }

        public static bool IsUnfinished(Type[] types) =>
            types != null && Array.Exists(types, type => type is TypeInfo && !(type is RuntimeType));

        bool IsInstance => shape == TypeShape.Instance;
        string Suffix => IsInstance ? "[" + string.Join<Type>(",", arguments) + "]" : RuntimeType.SuffixOf(shape, rank);

        internal bool IsVector => shape == TypeShape.Vector;

        public override string Name => IsInstance ? inner.Name : inner.Name + Suffix;
        public override string FullName => inner.FullName == null ? null : inner.FullName + Suffix;
        public override string Namespace => inner.Namespace;
        public override Module Module => inner.Module;
        public override Type BaseType => IsInstance ? inner.BaseType : rank > 0 ? typeof(Array) : null;

        protected override TypeAttributes GetAttributeFlagsImpl() =>
            IsInstance ? inner.Attributes : TypeAttributes.Public | TypeAttributes.Sealed;

        protected override bool IsArrayImpl() => rank > 0;
        protected override bool IsByRefImpl() => shape == TypeShape.ByRef;
        protected override bool IsPointerImpl() => shape == TypeShape.Pointer;
        public override int GetArrayRank() => rank;
        public override Type GetElementType() => IsInstance ? null : inner;
        public override bool IsGenericType => IsInstance;

        public override bool ContainsGenericParameters => IsInstance
            ? Array.Exists(arguments, type => type.ContainsGenericParameters) : inner.ContainsGenericParameters;

        public override Type[] GetGenericArguments() => IsInstance ? (Type[])arguments.Clone() : EmptyTypes;
        public override Type GetGenericTypeDefinition() => IsInstance ? inner : base.GetGenericTypeDefinition();
    }

    /// <summary>A method of an unfinished instantiation, or an unfinished instantiation of a generic method.</summary>
    internal sealed class ComposedMethod : MethodInfo
    {
        readonly MethodInfo definition;
        readonly Type owner;
        readonly Type[] arguments;

        public ComposedMethod(MethodInfo definition, Type owner, Type[] arguments)
        {
            this.definition = definition;
            this.owner = owner;
            this.arguments = arguments;
        }

        public static MethodInfo Instance(MethodInfo generic, Type[] typeArguments)
        {
            if (!generic.IsGenericMethodDefinition)
                throw new InvalidOperationException(generic + " is not a generic method definition.");
            return new ComposedMethod(generic, generic.DeclaringType,
                ComposedType.CheckedArguments(typeArguments, generic.GetGenericArguments().Length));
        }

        internal override MethodBase Typical => definition.Typical;

        public override string Name => definition.Name;
        public override Type DeclaringType => owner;
        public override Type ReflectedType => owner;
        public override Type ReturnType => definition.ReturnType;
        public override MethodAttributes Attributes => definition.Attributes;
        public override ParameterInfo[] GetParameters() => definition.GetParameters();

        public override MethodImplAttributes GetMethodImplementationFlags() =>
            definition.GetMethodImplementationFlags();

        public override bool IsGenericMethod => definition.IsGenericMethod;
        public override bool IsGenericMethodDefinition => IsGenericMethod && arguments == null;
        public override Type[] GetGenericArguments() => arguments ?? definition.GetGenericArguments();
        public override MethodInfo GetGenericMethodDefinition() => definition;
        public override MethodInfo MakeGenericMethod(params Type[] typeArguments) => Instance(this, typeArguments);
        public override MethodInfo GetBaseDefinition() => this;

        public override RuntimeMethodHandle MethodHandle { get { throw Unfinished.Member(); } }
        public override ICustomAttributeProvider ReturnTypeCustomAttributes { get { throw Unfinished.Member(); } }

        public override object Invoke(object obj, BindingFlags invokeAttr, Binder binder, object[] parameters,
            CultureInfo culture)
        {
            throw Unfinished.Member();
        }

        public override object[] GetCustomAttributes(bool inherit) => definition.GetCustomAttributes(inherit);

        public override object[] GetCustomAttributes(Type attributeType, bool inherit) =>
            definition.GetCustomAttributes(attributeType, inherit);

        public override bool IsDefined(Type attributeType, bool inherit) =>
            definition.IsDefined(attributeType, inherit);
    }

    /// <summary>A constructor of an unfinished instantiation.</summary>
    internal sealed class ComposedConstructor : ConstructorInfo
    {
        readonly ConstructorInfo definition;
        readonly Type owner;

        public ComposedConstructor(ConstructorInfo definition, Type owner)
        {
            this.definition = definition;
            this.owner = owner;
        }

        internal override MethodBase Typical => definition.Typical;

        public override string Name => definition.Name;
        public override Type DeclaringType => owner;
        public override Type ReflectedType => owner;
        public override MethodAttributes Attributes => definition.Attributes;
        public override ParameterInfo[] GetParameters() => definition.GetParameters();

        public override MethodImplAttributes GetMethodImplementationFlags() =>
            definition.GetMethodImplementationFlags();

        public override RuntimeMethodHandle MethodHandle { get { throw Unfinished.Member(); } }

        public override object Invoke(BindingFlags invokeAttr, Binder binder, object[] parameters, CultureInfo culture)
        {
            throw Unfinished.Member();
        }

        public override object Invoke(object obj, BindingFlags invokeAttr, Binder binder, object[] parameters,
            CultureInfo culture)
        {
            throw Unfinished.Member();
        }

        public override object[] GetCustomAttributes(bool inherit) => definition.GetCustomAttributes(inherit);

        public override object[] GetCustomAttributes(Type attributeType, bool inherit) =>
            definition.GetCustomAttributes(attributeType, inherit);

        public override bool IsDefined(Type attributeType, bool inherit) =>
            definition.IsDefined(attributeType, inherit);
    }

    /// <summary>A field of an unfinished instantiation.</summary>
    internal sealed class ComposedField : FieldInfo
    {
        readonly FieldInfo definition;
        readonly Type owner;

        public ComposedField(FieldInfo definition, Type owner)
        {
            this.definition = definition;
            this.owner = owner;
        }

        internal override FieldInfo Typical => definition.Typical;

        public override string Name => definition.Name;
        public override Type DeclaringType => owner;
        public override Type ReflectedType => owner;
        public override Type FieldType => definition.FieldType;
        public override FieldAttributes Attributes => definition.Attributes;

        public override RuntimeFieldHandle FieldHandle { get { throw Unfinished.Member(); } }
        public override object GetValue(object obj) { throw Unfinished.Member(); }

        public override void SetValue(object obj, object value, BindingFlags invokeAttr, Binder binder,
            CultureInfo culture)
        {
            throw Unfinished.Member();
        }

        public override object[] GetCustomAttributes(bool inherit) => definition.GetCustomAttributes(inherit);

        public override object[] GetCustomAttributes(Type attributeType, bool inherit) =>
            definition.GetCustomAttributes(attributeType, inherit);

        public override bool IsDefined(Type attributeType, bool inherit) =>
            definition.IsDefined(attributeType, inherit);
    }

    internal static class Unfinished
    {
        public static Exception Member() =>
            new NotSupportedException("The invoked member is not supported in a dynamic module.");

        public static T Required<T>(T argument, string name) where T : class
        {
            if (argument == null) throw new ArgumentNullException(name);
            return argument;
        }

        public static string Name(string name)
        {
            if (Required(name, nameof(name)).Length == 0)
                throw new ArgumentException("Empty name is not legal.", nameof(name));
            return name;
        }

        public static Type[] Copy(Type[] types) =>
            types == null ? Type.EmptyTypes : Array.ConvertAll(types, type => Required(type, nameof(types)));
    }
}
