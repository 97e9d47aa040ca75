using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace System.Reflection.Emit
{
    [Serializable]
    public enum PackingSize { Unspecified = 0, Size1 = 1, Size2 = 2, Size4 = 4, Size8 = 8, Size16 = 16, Size32 = 32,
        Size64 = 64, Size128 = 128 }

    public sealed class TypeBuilder : TypeInfo
    {
        public const int UnspecifiedTypeSize = 0;

        const MethodAttributes Special = MethodAttributes.SpecialName | MethodAttributes.RTSpecialName;

        internal readonly Annotations Annotations = new Annotations();
        internal readonly List<Type> Interfaces = new List<Type>();
        internal readonly List<FieldBuilder> Fields = new List<FieldBuilder>();
        internal readonly List<MethodBuilder> Methods = new List<MethodBuilder>();

        internal readonly List<AssociationBuilder> Properties = new List<AssociationBuilder>(),
            Events = new List<AssociationBuilder>();

        /// <summary>Each body, with the declaration that it overrides.</summary>
        internal readonly List<KeyValuePair<MethodInfo, MethodInfo>> Overrides =
            new List<KeyValuePair<MethodInfo, MethodInfo>>();

        internal GenericTypeParameterBuilder[] GenericParameters = new GenericTypeParameterBuilder[0];

        readonly ModuleBuilder module;
        readonly TypeBuilder outer;
        readonly string space, name;
        readonly TypeAttributes attributes;
        Type parent, created;

        internal TypeBuilder(ModuleBuilder module, TypeBuilder outer, string fullName, TypeAttributes attributes,
            Type parent, Type[] interfaces, PackingSize packing, int size)
        {
            int dot = outer == null ? Unfinished.Name(fullName).LastIndexOf('.') : -1;
            space = dot < 0 ? "" : fullName.Substring(0, dot);
            name = Unfinished.Name(fullName).Substring(dot + 1);
            this.module = module;
            this.outer = outer;
            this.attributes = attributes;
            PackingSize = packing;
            Size = size;
            if (IsInterface && !IsAbstract) throw new InvalidOperationException("Interface must be declared abstract.");
            SetParent(parent);
            Interfaces.AddRange(Unfinished.Copy(interfaces));
            module.Add(this);
        }

        public PackingSize PackingSize { get; }
        public int Size { get; }

        internal bool IsGlobal => name == ModuleBuilder.GlobalTypeName;
        internal override Type Finished => created ?? base.Finished;

        public override string Name => name;
        public override string Namespace => outer == null ? space : outer.Namespace;

        public override string FullName =>
            outer != null ? outer.FullName + "+" + name : space.Length == 0 ? name : space + "." + name;

        public override Module Module => module;
        public override Type BaseType => parent;
        public override Type DeclaringType => outer;
        public override Type ReflectedType => outer;
        public override Type UnderlyingSystemType => created ?? this;
        protected override TypeAttributes GetAttributeFlagsImpl() => attributes;
        public override Type[] GetInterfaces() => created?.GetInterfaces() ?? Interfaces.ToArray();

        public override bool IsGenericType => GenericParameters.Length > 0;
        public override bool IsGenericTypeDefinition => IsGenericType;
        public override Type[] GetGenericArguments() => Unfinished.Copy(GenericParameters);
        public override Type GetGenericTypeDefinition() => IsGenericType ? this : base.GetGenericTypeDefinition();
        public override Type MakeGenericType(params Type[] typeArguments) => ComposedType.Instance(this, typeArguments);

        public static MethodInfo GetMethod(Type type, MethodInfo method) =>
            new ComposedMethod(method, InstanceOf(type, method), null);

        public static ConstructorInfo GetConstructor(Type type, ConstructorInfo constructor) =>
            new ComposedConstructor(constructor, InstanceOf(type, constructor));

        public static FieldInfo GetField(Type type, FieldInfo field) =>
            new ComposedField(field, InstanceOf(type, field));

        static Type InstanceOf(Type type, MemberInfo member)
        {
            if (!type.IsGenericType || type.GetGenericTypeDefinition() != member.DeclaringType)
                throw new ArgumentException("The specified member must be declared on the generic type definition of "
                    + "the specified type.", nameof(type));
            return type;
        }

        public bool IsCreated() => created != null;

        T Append<T>(List<T> list, T item)
        {
            if (created != null) throw new InvalidOperationException("Unable to change after type has been created.");
            list.Add(item);
            return item;
        }

        public void SetParent(Type parent)
        {
            if (parent != null && parent.IsInterface) throw new ArgumentException("Cannot set parent to an interface.");
            this.parent = IsInterface || IsGlobal ? null : parent ?? typeof(object);
        }

        public void AddInterfaceImplementation(Type interfaceType) =>
            Append(Interfaces, Unfinished.Required(interfaceType, nameof(interfaceType)));

        public GenericTypeParameterBuilder[] DefineGenericParameters(params string[] names) =>
            GenericTypeParameterBuilder.Define(ref GenericParameters, names, this, null);

        public void SetCustomAttribute(CustomAttributeBuilder customBuilder) => Annotations.Add(customBuilder);

        public void SetCustomAttribute(ConstructorInfo con, byte[] binaryAttribute) =>
            Annotations.Add(con, binaryAttribute);

        public FieldBuilder DefineField(string fieldName, Type type, FieldAttributes attributes) =>
            Append(Fields, new FieldBuilder(this, fieldName, type, attributes));

        public FieldBuilder DefineField(string fieldName, Type type, Type[] requiredCustomModifiers,
            Type[] optionalCustomModifiers, FieldAttributes attributes)
        {
            FieldBuilder field = DefineField(fieldName, type, attributes);
            field.Modifiers = new Modifiers(requiredCustomModifiers, optionalCustomModifiers, null, null);
            return field;
        }

        public FieldBuilder DefineUninitializedData(string name, int size, FieldAttributes attributes) =>
            DefineInitializedData(name, new byte[size], attributes);

        public FieldBuilder DefineInitializedData(string name, byte[] data, FieldAttributes attributes)
        {
            if (Unfinished.Required(data, nameof(data)).Length == 0)
                throw new ArgumentException("Data size must be greater than 0.");
            FieldBuilder field = DefineField(name, module.BlockOf(data.Length),
                attributes | FieldAttributes.Static | FieldAttributes.HasFieldRVA);
            field.Data = (byte[])data.Clone();
            return field;
        }

        public MethodBuilder DefineMethod(string name, MethodAttributes attributes,
            CallingConventions callingConvention, Type returnType, Type[] returnTypeRequiredCustomModifiers,
            Type[] returnTypeOptionalCustomModifiers, Type[] parameterTypes,
            Type[][] parameterTypeRequiredCustomModifiers, Type[][] parameterTypeOptionalCustomModifiers)
        {
            MethodBuilder method = DefineMethod(name, attributes, callingConvention);
            method.SetSignature(returnType, returnTypeRequiredCustomModifiers, returnTypeOptionalCustomModifiers,
                parameterTypes, parameterTypeRequiredCustomModifiers, parameterTypeOptionalCustomModifiers);
            return method;
        }

        public MethodBuilder DefinePInvokeMethod(string name, string dllName, MethodAttributes attributes,
            CallingConventions callingConvention, Type returnType, Type[] parameterTypes,
            CallingConvention nativeCallConv, CharSet nativeCharSet) =>
            DefinePInvokeMethod(name, dllName, name, attributes, callingConvention, returnType, parameterTypes,
                nativeCallConv, nativeCharSet);

        public MethodBuilder DefinePInvokeMethod(string name, string dllName, string entryName,
            MethodAttributes attributes, CallingConventions callingConvention, Type returnType, Type[] parameterTypes,
            CallingConvention nativeCallConv, CharSet nativeCharSet)
        {
            MethodBuilder method = DefineMethod(name, attributes | MethodAttributes.PinvokeImpl, callingConvention,
                returnType, parameterTypes);
            method.Import = new NativeImport { Library = Unfinished.Name(dllName), Name = Unfinished.Name(entryName),
                Flags = (int)nativeCallConv << 8 | Math.Max((int)nativeCharSet - 1, 0) << 1 };
            return method;
        }

        public MethodBuilder DefineMethod(string name, MethodAttributes attributes) =>
            DefineMethod(name, attributes, null, null);

        public MethodBuilder DefineMethod(string name, MethodAttributes attributes,
            CallingConventions callingConvention) => DefineMethod(name, attributes, callingConvention, null, null);

        public MethodBuilder DefineMethod(string name, MethodAttributes attributes, Type returnType,
            Type[] parameterTypes) =>
            Append(Methods, new MethodBuilder(this, name, attributes, returnType, parameterTypes));

        public MethodBuilder DefineMethod(string name, MethodAttributes attributes,
            CallingConventions callingConvention, Type returnType, Type[] parameterTypes)
        {
            if ((callingConvention & CallingConventions.Any) == CallingConventions.VarArgs)
                throw new NotSupportedException("Emitted methods cannot take variable arguments.");
            return DefineMethod(name, attributes, returnType, parameterTypes);
        }

        public void DefineMethodOverride(MethodInfo methodInfoBody, MethodInfo methodInfoDeclaration)
        {
            if (Unfinished.Required(methodInfoBody, nameof(methodInfoBody)).DeclaringType != this)
                throw new ArgumentException("MethodOverride's body must be from this type.");
            Append(Overrides,
                new KeyValuePair<MethodInfo, MethodInfo>(methodInfoBody,
                Unfinished.Required(methodInfoDeclaration, nameof(methodInfoDeclaration))));
        }

        public ConstructorBuilder DefineTypeInitializer() =>
            DefineConstructor(MethodAttributes.Private | MethodAttributes.Static, CallingConventions.Standard, null);

        public ConstructorBuilder DefineConstructor(MethodAttributes attributes, CallingConventions callingConvention,
            Type[] parameterTypes) => DefineConstructor(attributes, callingConvention, parameterTypes, null, null);

        public ConstructorBuilder DefineConstructor(MethodAttributes attributes, CallingConventions callingConvention,
            Type[] parameterTypes, Type[][] requiredCustomModifiers, Type[][] optionalCustomModifiers)
        {
            string name = (attributes & MethodAttributes.Static) != 0 ? ".cctor" : ".ctor";
            return new ConstructorBuilder(DefineMethod(name, attributes | Special, callingConvention, null, null, null,
                parameterTypes, requiredCustomModifiers, optionalCustomModifiers));
        }

        public ConstructorBuilder DefineDefaultConstructor(MethodAttributes attributes)
        {
            Type definition = parent is ComposedType ? parent.GetGenericTypeDefinition() : parent;
            ConstructorInfo inherited =
                definition?.GetConstructor(BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic, null,
                EmptyTypes, null);
            if (inherited == null)
                throw new NotSupportedException(
                    "Parent does not have a default constructor. The default constructor must be explicitly defined.");
            ConstructorBuilder constructor = DefineConstructor(attributes, CallingConventions.Standard, null);
            ILGenerator il = constructor.GetILGenerator();
            il.Emit(OpCodes.Ldarg_0);
            il.Emit(OpCodes.Call, new ComposedConstructor(inherited, parent));
            il.Emit(OpCodes.Ret);
            return constructor;
        }

        public PropertyBuilder DefineProperty(string name, PropertyAttributes attributes,
            CallingConventions callingConvention, Type returnType, Type[] parameterTypes) =>
            DefineProperty(name, attributes, returnType, parameterTypes);

        public PropertyBuilder DefineProperty(string name, PropertyAttributes attributes, Type returnType,
            Type[] parameterTypes)
        {
            var row = new AssociationBuilder { Name = Unfinished.Name(name), Flags = (int)attributes,
                Type = returnType ?? typeof(void), Indexes = Unfinished.Copy(parameterTypes) };
            return new PropertyBuilder(this, Append(Properties, row));
        }

        public EventBuilder DefineEvent(string name, EventAttributes attributes, Type eventtype)
        {
            return new EventBuilder(
                Append(Events,
                new AssociationBuilder { Name = Unfinished.Name(name), Flags = (int)attributes,
                Type = Unfinished.Required(eventtype, nameof(eventtype)) }));
        }

        public TypeBuilder DefineNestedType(string name) => DefineNestedType(name, TypeAttributes.NestedPrivate);
        public TypeBuilder DefineNestedType(string name, TypeAttributes attr) => DefineNestedType(name, attr, null);

        public TypeBuilder DefineNestedType(string name, TypeAttributes attr, Type parent) =>
            DefineNestedType(name, attr, parent, null);

        public TypeBuilder DefineNestedType(string name, TypeAttributes attr, Type parent, Type[] interfaces) =>
            new TypeBuilder(module, this, name, attr, parent, interfaces, 0, 0);

        public TypeBuilder DefineNestedType(string name, TypeAttributes attr, Type parent, int typeSize) =>
            DefineNestedType(name, attr, parent, 0, typeSize);

        public TypeBuilder DefineNestedType(string name, TypeAttributes attr, Type parent, PackingSize packSize) =>
            DefineNestedType(name, attr, parent, packSize, 0);

        public TypeBuilder DefineNestedType(string name, TypeAttributes attr, Type parent, PackingSize packSize,
            int typeSize) => new TypeBuilder(module, this, name, attr, parent, null, packSize, typeSize);

        public TypeInfo CreateTypeInfo() => CreateType().GetTypeInfo();

        public Type CreateType()
        {
            if (created != null) return created;
            bool isClass = parent != null && !IsValueType && !(IsAbstract && IsSealed);
            if (isClass && !Methods.Exists(method => method.Name == ".ctor"))
                DefineDefaultConstructor(MethodAttributes.Public);
            foreach (MethodBuilder method in Methods)
            {
                if (method.IsAbstract && !IsAbstract)
                    throw new InvalidOperationException(
                        "Type must be declared abstract if any of its methods are abstract.");
                if (method.NeedsBody && (method.Generator == null || method.Generator.ILOffset == 0))
                    throw new InvalidOperationException("Method '" + method.Name + "' does not have a method body.");
            }
            return created = module.Load(this);
        }
    }

    public sealed class GenericTypeParameterBuilder : TypeInfo
    {
        internal readonly Annotations Annotations = new Annotations();

        readonly TypeBuilder type;
        readonly MethodBuilder method;
        readonly string name;
        readonly int position;
        GenericParameterAttributes attributes;
        Type baseConstraint;
        Type[] interfaceConstraints = EmptyTypes;

        GenericTypeParameterBuilder(TypeBuilder type, MethodBuilder method, string name, int position)
        {
            this.type = type;
            this.method = method;
            this.name = Required(name);
            this.position = position;
        }

        internal static GenericTypeParameterBuilder[] Define(ref GenericTypeParameterBuilder[] all, string[] names,
            TypeBuilder type, MethodBuilder method)
        {
            if (Unfinished.Required(names, nameof(names)).Length == 0)
                throw new ArgumentException("Array may not be empty.", nameof(names));
            if (all.Length > 0) throw new InvalidOperationException("The generic parameters are already defined.");
            all = new GenericTypeParameterBuilder[names.Length];
            for (int i = 0; i < names.Length; i++) all[i] = new GenericTypeParameterBuilder(type, method, names[i], i);
            return (GenericTypeParameterBuilder[])all.Clone();
        }

        public void SetGenericParameterAttributes(GenericParameterAttributes genericParameterAttributes)
        {
            attributes = genericParameterAttributes;
        }

        public void SetBaseTypeConstraint(Type baseTypeConstraint) { baseConstraint = baseTypeConstraint; }

        public void SetInterfaceConstraints(params Type[] interfaceConstraints)
        {
            this.interfaceConstraints = Unfinished.Copy(interfaceConstraints);
        }

        public void SetCustomAttribute(CustomAttributeBuilder customBuilder) => Annotations.Add(customBuilder);

        public void SetCustomAttribute(ConstructorInfo con, byte[] binaryAttribute) =>
            Annotations.Add(con, binaryAttribute);

        public override string Name => name;
        public override string Namespace => null;
        public override string FullName => null;
        public override Module Module => type.Module;
        public override Type BaseType => baseConstraint;
        public override Type DeclaringType => type;
        public override MethodBase DeclaringMethod => method;
        public override bool IsGenericParameter => true;
        public override int GenericParameterPosition => position;
        public override GenericParameterAttributes GenericParameterAttributes => attributes;
        protected override TypeAttributes GetAttributeFlagsImpl() => TypeAttributes.Public;
        public override Type[] GetInterfaces() => Unfinished.Copy(interfaceConstraints);

        public override Type[] GetGenericParameterConstraints()
        {
            var all = new List<Type>(interfaceConstraints);
            if (baseConstraint != null) all.Insert(0, baseConstraint);
            return all.ToArray();
        }
    }

    public sealed class EnumBuilder : TypeInfo
    {
        internal readonly TypeBuilder Builder;

        internal EnumBuilder(TypeBuilder builder, Type underlyingType)
        {
            Builder = builder;
            UnderlyingField = builder.DefineField("value__", underlyingType,
                FieldAttributes.Public | FieldAttributes.SpecialName | FieldAttributes.RTSpecialName);
        }

        public FieldBuilder UnderlyingField { get; }

        public FieldBuilder DefineLiteral(string literalName, object literalValue)
        {
            FieldBuilder field = Builder.DefineField(literalName, Builder,
                FieldAttributes.Public | FieldAttributes.Static | FieldAttributes.Literal);
            field.SetConstant(RuntimeType.From(UnderlyingField.FieldType).Coerce(literalValue));
            return field;
        }

        public Type CreateType() => Builder.CreateType();
        public TypeInfo CreateTypeInfo() => Builder.CreateTypeInfo();

        public void SetCustomAttribute(CustomAttributeBuilder customBuilder) =>
            Builder.SetCustomAttribute(customBuilder);

        public void SetCustomAttribute(ConstructorInfo con, byte[] binaryAttribute) =>
            Builder.SetCustomAttribute(con, binaryAttribute);

        internal override Type Finished => Builder.Finished;

        public override string Name => Builder.Name;
        public override string Namespace => Builder.Namespace;
        public override string FullName => Builder.FullName;
        public override Module Module => Builder.Module;
        public override Type BaseType => Builder.BaseType;
        public override Type GetEnumUnderlyingType() => UnderlyingField.FieldType;
        protected override TypeAttributes GetAttributeFlagsImpl() => Builder.Attributes;
    }
}
