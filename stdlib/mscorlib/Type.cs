using System.Globalization;
using System.Reflection;
using System.Runtime.CompilerServices;

namespace System
{
    [Serializable]
    public abstract class Type : MemberInfo
    {
        internal const BindingFlags PublicMembers = BindingFlags.Public | BindingFlags.Instance | BindingFlags.Static;
        internal const BindingFlags AllMembers = PublicMembers | BindingFlags.NonPublic;
        internal const BindingFlags Declared = AllMembers | BindingFlags.DeclaredOnly;

        public static readonly char Delimiter = '.';
        public static readonly Type[] EmptyTypes = new Type[0];
        public static readonly object Missing = Reflection.Missing.Value;

        public static Binder DefaultBinder => StandardBinder.Instance;

        public static Type GetTypeFromHandle(RuntimeTypeHandle handle) => RuntimeType.FromId((int)handle.value);

        public static RuntimeTypeHandle GetTypeHandle(object o)
        {
            if (o == null) throw new ArgumentNullException(nameof(o));
            return o.GetType().TypeHandle;
        }

        [MethodImpl(MethodImplOptions.NoInlining)]
        public static Type GetType(string typeName) =>
            TypeNameParser.Find(typeName, RuntimeAssembly.OfCaller(), true, false, false);

        [MethodImpl(MethodImplOptions.NoInlining)]
        public static Type GetType(string typeName, bool throwOnError) =>
            TypeNameParser.Find(typeName, RuntimeAssembly.OfCaller(), true, throwOnError, false);

        [MethodImpl(MethodImplOptions.NoInlining)]
        public static Type GetType(string typeName, bool throwOnError, bool ignoreCase) =>
            TypeNameParser.Find(typeName, RuntimeAssembly.OfCaller(), true, throwOnError, ignoreCase);

        public static TypeCode GetTypeCode(Type type) => (object)type == null ? TypeCode.Empty : type.GetTypeCodeImpl();

        public static Type[] GetTypeArray(object[] args)
        {
            if (args == null) throw new ArgumentNullException(nameof(args));
            var types = new Type[args.Length];
            for (int i = 0; i < args.Length; i++)
            {
                if (args[i] == null) throw new ArgumentNullException(nameof(args));
                types[i] = args[i].GetType();
            }
            return types;
        }

        // Identity.
        public abstract Assembly Assembly { get; }
        public abstract string AssemblyQualifiedName { get; }
        public abstract string FullName { get; }
        public abstract string Namespace { get; }
        public abstract Guid GUID { get; }
        public new abstract Module Module { get; }
        public abstract Type UnderlyingSystemType { get; }
        public virtual RuntimeTypeHandle TypeHandle { get { throw new NotSupportedException(); } }
        public override MemberTypes MemberType => MemberTypes.TypeInfo;
        public override Type DeclaringType => null;
        public override Type ReflectedType => null;

        public new Type GetType() => base.GetType();
        public override bool Equals(object o) => Equals(o as Type);

        public virtual bool Equals(Type o) =>
            (object)o != null && (object)UnderlyingSystemType == o.UnderlyingSystemType;

        public override int GetHashCode() =>
            (object)UnderlyingSystemType == this ? base.GetHashCode() : UnderlyingSystemType.GetHashCode();

        public override string ToString() => "Type: " + Name;

        public static bool operator ==(Type left, Type right) => (object)left == right;
        public static bool operator !=(Type left, Type right) => (object)left != right;

        // Attributes.
        protected abstract TypeAttributes GetAttributeFlagsImpl();
        public TypeAttributes Attributes => GetAttributeFlagsImpl();

        TypeAttributes Visibility => Attributes & TypeAttributes.VisibilityMask;

        public bool IsAbstract => (Attributes & TypeAttributes.Abstract) != 0;
        public bool IsSealed => (Attributes & TypeAttributes.Sealed) != 0;
        public bool IsInterface => (Attributes & TypeAttributes.Interface) != 0;
        public bool IsClass => !IsInterface && !IsValueType;
        public bool IsImport => (Attributes & TypeAttributes.Import) != 0;
        public bool IsSpecialName => (Attributes & TypeAttributes.SpecialName) != 0;
        public bool IsPublic => Visibility == TypeAttributes.Public;
        public bool IsNotPublic => Visibility == TypeAttributes.NotPublic;
        public bool IsNested => DeclaringType != null;
        public bool IsNestedPublic => Visibility == TypeAttributes.NestedPublic;
        public bool IsNestedPrivate => Visibility == TypeAttributes.NestedPrivate;
        public bool IsNestedFamily => Visibility == TypeAttributes.NestedFamily;
        public bool IsNestedAssembly => Visibility == TypeAttributes.NestedAssembly;
        public bool IsNestedFamANDAssem => Visibility == TypeAttributes.NestedFamANDAssem;
        public bool IsNestedFamORAssem => Visibility == TypeAttributes.NestedFamORAssem;
        public bool IsAutoLayout => (Attributes & TypeAttributes.LayoutMask) == TypeAttributes.AutoLayout;
        public bool IsLayoutSequential => (Attributes & TypeAttributes.LayoutMask) == TypeAttributes.SequentialLayout;
        public bool IsExplicitLayout => (Attributes & TypeAttributes.LayoutMask) == TypeAttributes.ExplicitLayout;
        public bool IsAnsiClass => (Attributes & TypeAttributes.StringFormatMask) == TypeAttributes.AnsiClass;
        public bool IsUnicodeClass => (Attributes & TypeAttributes.StringFormatMask) == TypeAttributes.UnicodeClass;
        public bool IsAutoClass => (Attributes & TypeAttributes.StringFormatMask) == TypeAttributes.AutoClass;

        public virtual bool IsSerializable =>
            (Attributes & TypeAttributes.Serializable) != 0 || IsEnum || IsSubclassOf(typeof(Delegate));

        public bool IsVisible
        {
            get
            {
                if (IsGenericParameter) return true;
                if (HasElementType) return GetElementType().IsVisible;
                if (IsConstructedGenericType)
                    foreach (Type argument in GetGenericArguments())
                        if (!argument.IsVisible) return false;
                return IsPublic || IsNestedPublic && DeclaringType.IsVisible;
            }
        }

        // Kinds.
        protected abstract bool IsArrayImpl();
        protected abstract bool IsByRefImpl();
        protected abstract bool IsPointerImpl();
        protected abstract bool IsPrimitiveImpl();
        protected abstract bool IsCOMObjectImpl();
        protected abstract bool HasElementTypeImpl();
        protected virtual bool IsValueTypeImpl() => IsSubclassOf(typeof(ValueType)) && this != typeof(Enum);
        protected virtual bool IsMarshalByRefImpl() => typeof(MarshalByRefObject).IsAssignableFrom(this);

        protected virtual TypeCode GetTypeCodeImpl() =>
            UnderlyingSystemType == this ? TypeCode.Object : GetTypeCode(UnderlyingSystemType);

        public bool IsArray => IsArrayImpl();
        public bool IsByRef => IsByRefImpl();
        public bool IsPointer => IsPointerImpl();
        public bool IsPrimitive => IsPrimitiveImpl();
        public bool IsCOMObject => IsCOMObjectImpl();
        public bool HasElementType => HasElementTypeImpl();
        public bool IsValueType => IsValueTypeImpl();
        public bool IsMarshalByRef => IsMarshalByRefImpl();
        public virtual bool IsEnum => IsSubclassOf(typeof(Enum));

        public abstract Type GetElementType();
        public virtual int GetArrayRank() { throw NotOverridden(); }
        public virtual Type MakeArrayType() { throw NotOverridden(); }
        public virtual Type MakeArrayType(int rank) { throw NotOverridden(); }
        public virtual Type MakeByRefType() { throw NotOverridden(); }
        public virtual Type MakePointerType() { throw NotOverridden(); }

        // Generics.
        public virtual bool IsGenericType => false;
        public virtual bool IsGenericTypeDefinition => false;
        public virtual bool IsConstructedGenericType => IsGenericType && !IsGenericTypeDefinition;
        public virtual bool IsGenericParameter => false;
        public virtual bool ContainsGenericParameters => IsGenericParameter || IsGenericTypeDefinition;
        public virtual MethodBase DeclaringMethod => null;
        public virtual Type[] GenericTypeArguments => IsConstructedGenericType ? GetGenericArguments() : EmptyTypes;
        public virtual int GenericParameterPosition { get { throw NotOverridden(); } }
        public virtual GenericParameterAttributes GenericParameterAttributes { get { throw NotOverridden(); } }
        public virtual Type[] GetGenericArguments() { throw NotOverridden(); }
        public virtual Type[] GetGenericParameterConstraints() { throw NotOverridden(); }
        public virtual Type GetGenericTypeDefinition() { throw NotOverridden(); }
        public virtual Type MakeGenericType(params Type[] typeArguments) { throw NotOverridden(); }

        // Enums.
        public virtual string GetEnumName(object value) => Enum.GetName(this, value);
        public virtual string[] GetEnumNames() => Enum.GetNames(this);
        public virtual Array GetEnumValues() => Enum.GetValues(this);
        public virtual Type GetEnumUnderlyingType() => Enum.GetUnderlyingType(this);
        public virtual bool IsEnumDefined(object value) => Enum.IsDefined(this, value);

        // Inheritance.
        public abstract Type BaseType { get; }
        public abstract Type[] GetInterfaces();
        public abstract Type GetInterface(string name, bool ignoreCase);
        public Type GetInterface(string name) => GetInterface(name, false);
        public virtual InterfaceMapping GetInterfaceMap(Type interfaceType) { throw NotOverridden(); }
        public virtual bool IsInstanceOfType(object o) => o != null && IsAssignableFrom(o.GetType());
        public virtual bool IsEquivalentTo(Type other) => this == other;

        public virtual bool IsAssignableFrom(Type c)
        {
            return c != null && (c == this || c.IsSubclassOf(this) || Array.IndexOf(c.GetInterfaces(), this) >= 0);
        }

        public virtual bool IsSubclassOf(Type c)
        {
            if (c == null) throw new ArgumentNullException(nameof(c));
            for (Type ancestor = BaseType; ancestor != null; ancestor = ancestor.BaseType)
                if (ancestor == c) return true;
            return c == typeof(object) && this != c;
        }

        public virtual Type[] FindInterfaces(TypeFilter filter, object filterCriteria)
        {
            if (filter == null) throw new ArgumentNullException(nameof(filter));
            return Array.FindAll(GetInterfaces(), type => filter(type, filterCriteria));
        }

        // Members.
        protected abstract ConstructorInfo GetConstructorImpl(BindingFlags bindingAttr, Binder binder,
            CallingConventions callConvention, Type[] types, ParameterModifier[] modifiers);

        public abstract ConstructorInfo[] GetConstructors(BindingFlags bindingAttr);
        public ConstructorInfo[] GetConstructors() => GetConstructors(BindingFlags.Public | BindingFlags.Instance);

        public ConstructorInfo GetConstructor(Type[] types) =>
            GetConstructor(BindingFlags.Public | BindingFlags.Instance, null, types, null);

        public ConstructorInfo GetConstructor(BindingFlags bindingAttr, Binder binder, Type[] types,
            ParameterModifier[] modifiers) =>
            GetConstructor(bindingAttr, binder, CallingConventions.Any, types, modifiers);

        public ConstructorInfo GetConstructor(BindingFlags bindingAttr, Binder binder,
            CallingConventions callConvention, Type[] types, ParameterModifier[] modifiers) =>
            GetConstructorImpl(bindingAttr, binder, callConvention, Required(types), modifiers);

        public ConstructorInfo TypeInitializer =>
            GetConstructor(BindingFlags.Static | BindingFlags.Public | BindingFlags.NonPublic, null, EmptyTypes, null);

        protected abstract MethodInfo GetMethodImpl(string name, BindingFlags bindingAttr, Binder binder,
            CallingConventions callConvention, Type[] types, ParameterModifier[] modifiers);

        public abstract MethodInfo[] GetMethods(BindingFlags bindingAttr);
        public MethodInfo[] GetMethods() => GetMethods(PublicMembers);
        public MethodInfo GetMethod(string name) => GetMethod(name, PublicMembers);

        public MethodInfo GetMethod(string name, BindingFlags bindingAttr) =>
            GetMethodImpl(Required(name), bindingAttr, null, CallingConventions.Any, null, null);

        public MethodInfo GetMethod(string name, Type[] types) => GetMethod(name, types, null);

        public MethodInfo GetMethod(string name, Type[] types, ParameterModifier[] modifiers) =>
            GetMethod(name, PublicMembers, null, types, modifiers);

        public MethodInfo GetMethod(string name, BindingFlags bindingAttr, Binder binder, Type[] types,
            ParameterModifier[] modifiers) =>
            GetMethod(name, bindingAttr, binder, CallingConventions.Any, types, modifiers);

        public MethodInfo GetMethod(string name, BindingFlags bindingAttr, Binder binder,
            CallingConventions callConvention, Type[] types, ParameterModifier[] modifiers) =>
            GetMethodImpl(Required(name), bindingAttr, binder, callConvention, Required(types), modifiers);

        protected abstract PropertyInfo GetPropertyImpl(string name, BindingFlags bindingAttr, Binder binder,
            Type returnType, Type[] types, ParameterModifier[] modifiers);

        public abstract PropertyInfo[] GetProperties(BindingFlags bindingAttr);
        public PropertyInfo[] GetProperties() => GetProperties(PublicMembers);
        public PropertyInfo GetProperty(string name) => GetProperty(name, PublicMembers);

        public PropertyInfo GetProperty(string name, BindingFlags bindingAttr) =>
            GetPropertyImpl(Required(name), bindingAttr, null, null, null, null);

        public PropertyInfo GetProperty(string name, Type returnType) =>
            GetPropertyImpl(Required(name), PublicMembers, null, returnType, null, null);

        public PropertyInfo GetProperty(string name, Type[] types) => GetProperty(name, null, types);

        public PropertyInfo GetProperty(string name, Type returnType, Type[] types) =>
            GetProperty(name, returnType, types, null);

        public PropertyInfo GetProperty(string name, Type returnType, Type[] types, ParameterModifier[] modifiers) =>
            GetProperty(name, PublicMembers, null, returnType, types, modifiers);

        public PropertyInfo GetProperty(string name, BindingFlags bindingAttr, Binder binder, Type returnType,
            Type[] types, ParameterModifier[] modifiers) =>
            GetPropertyImpl(Required(name), bindingAttr, binder, returnType, Required(types), modifiers);

        public abstract FieldInfo[] GetFields(BindingFlags bindingAttr);
        public abstract FieldInfo GetField(string name, BindingFlags bindingAttr);
        public FieldInfo[] GetFields() => GetFields(PublicMembers);
        public FieldInfo GetField(string name) => GetField(name, PublicMembers);

        public abstract EventInfo[] GetEvents(BindingFlags bindingAttr);
        public abstract EventInfo GetEvent(string name, BindingFlags bindingAttr);
        public virtual EventInfo[] GetEvents() => GetEvents(PublicMembers);
        public EventInfo GetEvent(string name) => GetEvent(name, PublicMembers);

        public abstract Type[] GetNestedTypes(BindingFlags bindingAttr);
        public abstract Type GetNestedType(string name, BindingFlags bindingAttr);
        public Type[] GetNestedTypes() => GetNestedTypes(PublicMembers);
        public Type GetNestedType(string name) => GetNestedType(name, PublicMembers);

        public abstract MemberInfo[] GetMembers(BindingFlags bindingAttr);
        public MemberInfo[] GetMembers() => GetMembers(PublicMembers);
        public MemberInfo[] GetMember(string name) => GetMember(name, PublicMembers);

        public virtual MemberInfo[] GetMember(string name, BindingFlags bindingAttr) =>
            GetMember(name, MemberTypes.All, bindingAttr);

        public virtual MemberInfo[] GetMember(string name, MemberTypes type, BindingFlags bindingAttr)
        {
            throw NotOverridden();
        }

        public virtual MemberInfo[] FindMembers(MemberTypes memberType, BindingFlags bindingAttr, MemberFilter filter,
            object filterCriteria)
        {
            return Array.FindAll(GetMembers(bindingAttr), member =>
                (member.MemberType & memberType) != 0 && (filter == null || filter(member, filterCriteria)));
        }

        public virtual MemberInfo[] GetDefaultMembers()
        {
            var attribute = (DefaultMemberAttribute)Attribute.GetCustomAttribute(this, typeof(DefaultMemberAttribute));
            return attribute == null ? new MemberInfo[0] : GetMember(attribute.MemberName);
        }

        public abstract object InvokeMember(string name, BindingFlags invokeAttr, Binder binder, object target,
            object[] args, ParameterModifier[] modifiers, CultureInfo culture, string[] namedParameters);

        public object InvokeMember(string name, BindingFlags invokeAttr, Binder binder, object target, object[] args) =>
            InvokeMember(name, invokeAttr, binder, target, args, null, null, null);

        public object InvokeMember(string name, BindingFlags invokeAttr, Binder binder, object target, object[] args,
            CultureInfo culture) => InvokeMember(name, invokeAttr, binder, target, args, null, culture, null);

        internal static string Required(string name)
        {
            if (name == null) throw new ArgumentNullException(nameof(name));
            return name;
        }

        static Type[] Required(Type[] types)
        {
            if (types == null) throw new ArgumentNullException(nameof(types));
            foreach (Type type in types)
                if (type == null) throw new ArgumentNullException(nameof(types));
            return types;
        }
    }
}
