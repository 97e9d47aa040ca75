using System.Collections.Generic;
using System.Globalization;

namespace System.Reflection.Emit
{
    /// <summary>What any row can carry beside its own columns: custom attributes, and perhaps a constant.</summary>
    internal sealed class Annotations
    {
        public readonly List<CustomAttributeBuilder> Attributes = new List<CustomAttributeBuilder>();
        public bool HasConstant;
        public object Constant;

        public void Add(CustomAttributeBuilder customBuilder) =>
            Attributes.Add(Unfinished.Required(customBuilder, nameof(customBuilder)));

        public void Add(ConstructorInfo con, byte[] binaryAttribute) =>
            Add(new CustomAttributeBuilder(con, binaryAttribute));

        public void SetConstant(object value)
        {
            if (value != null && Blob.ElementOf(Type.GetTypeCode(value.GetType())) == 0)
                throw new ArgumentException(value.GetType() + " is not a supported constant type.");
            HasConstant = true;
            Constant = value;
        }
    }

    /// <summary>The C function behind a method, with the flags of ECMA-335 II.23.1.8.</summary>
    internal sealed class NativeImport
    {
        public string Library, Name;
        public int Flags;
    }

    public class ParameterBuilder
    {
        internal readonly Annotations Annotations = new Annotations();

        ParameterBuilder(int position, ParameterAttributes attributes, string name)
        {
            Position = position;
            Attributes = (int)attributes;
            Name = name;
        }

        internal static ParameterBuilder Define(ParameterBuilder[] all, int position, ParameterAttributes attributes,
            string name)
        {
            if ((uint)position >= (uint)all.Length) throw new ArgumentOutOfRangeException(nameof(position));
            return all[position] = new ParameterBuilder(position, attributes, name);
        }

        internal static ParameterInfo[] Describe(MemberInfo member, Type[] types, ParameterBuilder[] all)
        {
            var parameters = new ParameterInfo[types.Length];
            for (int i = 0; i < types.Length; i++)
                parameters[i] = new ParameterInfo(member, i, types[i], all[i + 1]?.Name);
            return parameters;
        }

        public virtual string Name { get; }
        public virtual int Position { get; }
        public virtual int Attributes { get; }
        public bool IsIn => ((ParameterAttributes)Attributes & ParameterAttributes.In) != 0;
        public bool IsOut => ((ParameterAttributes)Attributes & ParameterAttributes.Out) != 0;
        public bool IsOptional => ((ParameterAttributes)Attributes & ParameterAttributes.Optional) != 0;

        public virtual void SetConstant(object defaultValue) => Annotations.SetConstant(defaultValue);
        public void SetCustomAttribute(CustomAttributeBuilder customBuilder) => Annotations.Add(customBuilder);

        public void SetCustomAttribute(ConstructorInfo con, byte[] binaryAttribute) =>
            Annotations.Add(con, binaryAttribute);
    }

    public sealed class MethodBuilder : MethodInfo
    {
        internal readonly Annotations Annotations = new Annotations();
        internal Type[] ParameterTypes;
        internal ParameterBuilder[] Described;
        internal GenericTypeParameterBuilder[] GenericParameters = new GenericTypeParameterBuilder[0];
        internal ILGenerator Generator;
        internal Modifiers Modifiers;
        internal NativeImport Import;

        // A TypeBuilder, or an array type whose method this only names.
        readonly Type owner;
        readonly string name;
        readonly MethodAttributes attributes;
        MethodImplAttributes implementation;
        Type result;

        internal MethodBuilder(Type owner, string name, MethodAttributes attributes, Type returnType,
            Type[] parameterTypes)
        {
            this.owner = owner;
            this.name = Unfinished.Name(name);
            this.attributes = attributes;
            SetReturnType(returnType);
            SetParameters(parameterTypes);
        }

        internal bool NeedsBody => !IsAbstract && Import == null
            && (implementation & (MethodImplAttributes.CodeTypeMask | MethodImplAttributes.InternalCall)) == 0;

        public bool InitLocals { get; set; } = true;

        public void SetReturnType(Type returnType) { result = returnType ?? typeof(void); }
        public void SetImplementationFlags(MethodImplAttributes attributes) { implementation = attributes; }

        public ParameterBuilder DefineParameter(int position, ParameterAttributes attributes, string strParamName) =>
            ParameterBuilder.Define(Described, position, attributes, strParamName);

        public GenericTypeParameterBuilder[] DefineGenericParameters(params string[] names) =>
            GenericTypeParameterBuilder.Define(ref GenericParameters, names, (TypeBuilder)owner, this);

        public void SetCustomAttribute(CustomAttributeBuilder customBuilder) => Annotations.Add(customBuilder);

        public void SetCustomAttribute(ConstructorInfo con, byte[] binaryAttribute) =>
            Annotations.Add(con, binaryAttribute);

        public ILGenerator GetILGenerator(int size) => GetILGenerator();

        public void SetParameters(params Type[] parameterTypes)
        {
            ParameterTypes = Unfinished.Copy(parameterTypes);
            Array.Resize(ref Described, ParameterTypes.Length + 1);
        }

        public void SetSignature(Type returnType, Type[] returnTypeRequiredCustomModifiers,
            Type[] returnTypeOptionalCustomModifiers, Type[] parameterTypes,
            Type[][] parameterTypeRequiredCustomModifiers, Type[][] parameterTypeOptionalCustomModifiers)
        {
            if (returnType != null) SetReturnType(returnType);
            if (parameterTypes != null) SetParameters(parameterTypes);
            Modifiers = new Modifiers(returnTypeRequiredCustomModifiers, returnTypeOptionalCustomModifiers,
                parameterTypeRequiredCustomModifiers, parameterTypeOptionalCustomModifiers);
        }

        public Module GetModule() => owner.Module;

        public ILGenerator GetILGenerator()
        {
            if (!NeedsBody) throw new InvalidOperationException("Method body should not exist.");
            return Generator ?? (Generator = new ILGenerator());
        }

        public override string Name => name;
        public override Type DeclaringType => owner;
        public override Type ReflectedType => owner;
        public override Type ReturnType => result;
        public override MethodAttributes Attributes => attributes;
        public override ParameterInfo[] GetParameters() => ParameterBuilder.Describe(this, ParameterTypes, Described);
        public override MethodImplAttributes GetMethodImplementationFlags() => implementation;
        public override MethodInfo GetBaseDefinition() => this;
        public override bool IsGenericMethod => GenericParameters.Length > 0;
        public override bool IsGenericMethodDefinition => IsGenericMethod;
        public override Type[] GetGenericArguments() => Unfinished.Copy(GenericParameters);
        public override MethodInfo GetGenericMethodDefinition() => this;

        public override MethodInfo MakeGenericMethod(params Type[] typeArguments) =>
            ComposedMethod.Instance(this, typeArguments);

        public override RuntimeMethodHandle MethodHandle { get { throw Unfinished.Member(); } }
        public override ICustomAttributeProvider ReturnTypeCustomAttributes => null;

        public override object Invoke(object obj, BindingFlags invokeAttr, Binder binder, object[] parameters,
            CultureInfo culture)
        {
            throw Unfinished.Member();
        }

        public override object[] GetCustomAttributes(bool inherit) { throw Unfinished.Member(); }
        public override object[] GetCustomAttributes(Type attributeType, bool inherit) { throw Unfinished.Member(); }
        public override bool IsDefined(Type attributeType, bool inherit) { throw Unfinished.Member(); }
    }

    public sealed class ConstructorBuilder : ConstructorInfo
    {
        readonly MethodBuilder method;

        internal ConstructorBuilder(MethodBuilder method) { this.method = method; }

        internal override MethodBase Typical => method;

        public bool InitLocals
        {
            get { return method.InitLocals; }
            set { method.InitLocals = value; }
        }

        public ILGenerator GetILGenerator() => method.GetILGenerator();
        public ILGenerator GetILGenerator(int streamSize) => method.GetILGenerator();

        public void SetImplementationFlags(MethodImplAttributes attributes) =>
            method.SetImplementationFlags(attributes);

        public ParameterBuilder DefineParameter(int iSequence, ParameterAttributes attributes, string strParamName) =>
            method.DefineParameter(iSequence, attributes, strParamName);

        public void SetCustomAttribute(CustomAttributeBuilder customBuilder) =>
            method.SetCustomAttribute(customBuilder);

        public void SetCustomAttribute(ConstructorInfo con, byte[] binaryAttribute) =>
            method.SetCustomAttribute(con, binaryAttribute);

        public override string Name => method.Name;
        public override Type DeclaringType => method.DeclaringType;
        public override Type ReflectedType => method.DeclaringType;
        public override MethodAttributes Attributes => method.Attributes;
        public override ParameterInfo[] GetParameters() => method.GetParameters();
        public override MethodImplAttributes GetMethodImplementationFlags() => method.GetMethodImplementationFlags();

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

        public override object[] GetCustomAttributes(bool inherit) { throw Unfinished.Member(); }
        public override object[] GetCustomAttributes(Type attributeType, bool inherit) { throw Unfinished.Member(); }
        public override bool IsDefined(Type attributeType, bool inherit) { throw Unfinished.Member(); }
    }

    public sealed class FieldBuilder : FieldInfo
    {
        internal readonly Annotations Annotations = new Annotations();
        internal int Offset = -1;
        internal Modifiers Modifiers;
        internal byte[] Data;

        readonly TypeBuilder owner;
        readonly string name;
        readonly Type type;
        readonly FieldAttributes attributes;

        internal FieldBuilder(TypeBuilder owner, string name, Type type, FieldAttributes attributes)
        {
            this.owner = owner;
            this.name = Unfinished.Name(name);
            this.type = Unfinished.Required(type, nameof(type));
            this.attributes = attributes;
        }

        public void SetOffset(int iOffset) { Offset = iOffset; }
        public void SetConstant(object defaultValue) => Annotations.SetConstant(defaultValue);
        public void SetCustomAttribute(CustomAttributeBuilder customBuilder) => Annotations.Add(customBuilder);

        public void SetCustomAttribute(ConstructorInfo con, byte[] binaryAttribute) =>
            Annotations.Add(con, binaryAttribute);

        public override string Name => name;
        public override Type DeclaringType => owner;
        public override Type ReflectedType => owner;
        public override Type FieldType => type;
        public override FieldAttributes Attributes => attributes;

        public override RuntimeFieldHandle FieldHandle { get { throw Unfinished.Member(); } }
        public override object GetValue(object obj) { throw Unfinished.Member(); }

        public override void SetValue(object obj, object val, BindingFlags invokeAttr, Binder binder,
            CultureInfo culture)
        {
            throw Unfinished.Member();
        }

        public override object[] GetCustomAttributes(bool inherit) { throw Unfinished.Member(); }
        public override object[] GetCustomAttributes(Type attributeType, bool inherit) { throw Unfinished.Member(); }
        public override bool IsDefined(Type attributeType, bool inherit) { throw Unfinished.Member(); }
    }

    /// <summary>A property or an event under construction.</summary>
    internal sealed class AssociationBuilder
    {
        public readonly Annotations Annotations = new Annotations();

        public readonly List<KeyValuePair<Semantics, MethodBuilder>> Accessors =
            new List<KeyValuePair<Semantics, MethodBuilder>>();

        public string Name;
        public int Flags;
        public Type Type;
        public Type[] Indexes;

        public void Add(Semantics role, MethodBuilder mdBuilder) =>
            Accessors.Add(
            new KeyValuePair<Semantics, MethodBuilder>(role, Unfinished.Required(mdBuilder, nameof(mdBuilder))));

        public MethodInfo Find(Semantics role, bool nonPublic) =>
            Accessors.Find(accessor => accessor.Key == role && (nonPublic || accessor.Value.IsPublic)).Value;
    }

    public sealed class PropertyBuilder : PropertyInfo
    {
        readonly TypeBuilder owner;
        readonly AssociationBuilder row;

        internal PropertyBuilder(TypeBuilder owner, AssociationBuilder row)
        {
            this.owner = owner;
            this.row = row;
        }

        public void SetGetMethod(MethodBuilder mdBuilder) => row.Add(Semantics.Getter, mdBuilder);
        public void SetSetMethod(MethodBuilder mdBuilder) => row.Add(Semantics.Setter, mdBuilder);
        public void AddOtherMethod(MethodBuilder mdBuilder) => row.Add(Semantics.Other, mdBuilder);
        public void SetConstant(object defaultValue) => row.Annotations.SetConstant(defaultValue);
        public void SetCustomAttribute(CustomAttributeBuilder customBuilder) => row.Annotations.Add(customBuilder);

        public void SetCustomAttribute(ConstructorInfo con, byte[] binaryAttribute) =>
            row.Annotations.Add(con, binaryAttribute);

        public override string Name => row.Name;
        public override Type DeclaringType => owner;
        public override Type ReflectedType => owner;
        public override Type PropertyType => row.Type;
        public override PropertyAttributes Attributes => (PropertyAttributes)row.Flags;
        public override bool CanRead => GetMethod != null;
        public override bool CanWrite => SetMethod != null;
        public override MethodInfo GetGetMethod(bool nonPublic) => row.Find(Semantics.Getter, nonPublic);
        public override MethodInfo GetSetMethod(bool nonPublic) => row.Find(Semantics.Setter, nonPublic);

        public override MethodInfo[] GetAccessors(bool nonPublic) { throw Unfinished.Member(); }
        public override ParameterInfo[] GetIndexParameters() { throw Unfinished.Member(); }

        public override object GetValue(object obj, BindingFlags invokeAttr, Binder binder, object[] index,
            CultureInfo culture)
        {
            throw Unfinished.Member();
        }

        public override void SetValue(object obj, object value, BindingFlags invokeAttr, Binder binder, object[] index,
            CultureInfo culture)
        {
            throw Unfinished.Member();
        }

        public override object[] GetCustomAttributes(bool inherit) { throw Unfinished.Member(); }
        public override object[] GetCustomAttributes(Type attributeType, bool inherit) { throw Unfinished.Member(); }
        public override bool IsDefined(Type attributeType, bool inherit) { throw Unfinished.Member(); }
    }

    public sealed class EventBuilder
    {
        readonly AssociationBuilder row;

        internal EventBuilder(AssociationBuilder row) { this.row = row; }

        public void SetAddOnMethod(MethodBuilder mdBuilder) => row.Add(Semantics.AddOn, mdBuilder);
        public void SetRemoveOnMethod(MethodBuilder mdBuilder) => row.Add(Semantics.RemoveOn, mdBuilder);
        public void SetRaiseMethod(MethodBuilder mdBuilder) => row.Add(Semantics.Fire, mdBuilder);
        public void AddOtherMethod(MethodBuilder mdBuilder) => row.Add(Semantics.Other, mdBuilder);
        public void SetCustomAttribute(CustomAttributeBuilder customBuilder) => row.Annotations.Add(customBuilder);

        public void SetCustomAttribute(ConstructorInfo con, byte[] binaryAttribute) =>
            row.Annotations.Add(con, binaryAttribute);
    }
}
