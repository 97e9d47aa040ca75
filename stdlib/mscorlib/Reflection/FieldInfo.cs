using System.Globalization;
using System.Security;

namespace System.Reflection
{
    [Serializable]
    public abstract partial class FieldInfo : MemberInfo
    {
        protected FieldInfo() { }

        public static FieldInfo GetFieldFromHandle(RuntimeFieldHandle handle)
        {
            if (handle.value == IntPtr.Zero) throw new ArgumentException("The handle is invalid.");
            return RuntimeFieldInfo.FromId((int)handle.value);
        }

        public static FieldInfo GetFieldFromHandle(RuntimeFieldHandle handle, RuntimeTypeHandle declaringType)
        {
            FieldInfo field = GetFieldFromHandle(handle);
            Type owner = Type.GetTypeFromHandle(declaringType);
            return owner?.GetField(field.Name, Type.Declared) ?? field;
        }

        public override MemberTypes MemberType => MemberTypes.Field;
        public abstract FieldAttributes Attributes { get; }
        public abstract RuntimeFieldHandle FieldHandle { get; }
        public abstract Type FieldType { get; }
        public virtual Type[] GetRequiredCustomModifiers() => Modifiers.Of(this)?.At(0, true) ?? Type.EmptyTypes;
        public virtual Type[] GetOptionalCustomModifiers() => Modifiers.Of(this)?.At(0, false) ?? Type.EmptyTypes;
        public abstract object GetValue(object obj);

        public abstract void SetValue(object obj, object value, BindingFlags invokeAttr, Binder binder,
            CultureInfo culture);

        public void SetValue(object obj, object value) => SetValue(obj, value, BindingFlags.Default, null, null);
        public virtual object GetRawConstantValue() { throw NotOverridden(); }

        FieldAttributes Access => Attributes & FieldAttributes.FieldAccessMask;

        public bool IsPublic => Access == FieldAttributes.Public;
        public bool IsPrivate => Access == FieldAttributes.Private;
        public bool IsFamily => Access == FieldAttributes.Family;
        public bool IsAssembly => Access == FieldAttributes.Assembly;
        public bool IsFamilyAndAssembly => Access == FieldAttributes.FamANDAssem;
        public bool IsFamilyOrAssembly => Access == FieldAttributes.FamORAssem;
        public bool IsStatic => (Attributes & FieldAttributes.Static) != 0;
        public bool IsInitOnly => (Attributes & FieldAttributes.InitOnly) != 0;
        public bool IsLiteral => (Attributes & FieldAttributes.Literal) != 0;
        public bool IsNotSerialized => (Attributes & FieldAttributes.NotSerialized) != 0;
        public bool IsSpecialName => (Attributes & FieldAttributes.SpecialName) != 0;
        public bool IsPinvokeImpl => (Attributes & FieldAttributes.PinvokeImpl) != 0;

        /// <summary>The field as it was defined, before any generic argument was put in.</summary>
        internal virtual FieldInfo Typical => this;

        internal override BindingFlags Binding => BindingOf(IsPublic, IsStatic);
    }

    internal sealed partial class RuntimeFieldInfo : FieldInfo
    {
        readonly int id;
        readonly RuntimeType owner, reflected;
        readonly FieldAttributes attributes;
        string name;
        RuntimeType type;
        Stubs.Getter getter;
        Stubs.Setter setter;

        internal RuntimeFieldInfo(int id, RuntimeType owner, RuntimeType reflected)
        {
            this.id = id;
            this.owner = owner;
            this.reflected = reflected;
            attributes = (FieldAttributes)Metadata.FieldFlags(id);
        }

        internal static FieldInfo FromId(int id) =>
            Array.Find(RuntimeType.FromId(Metadata.FieldOwner(id)).Fields, field => ((RuntimeFieldInfo)field).id == id);

        public override string Name => name ?? (name = Metadata.FieldName(id));
        public override Type DeclaringType => owner;
        public override Type ReflectedType => reflected;
        public override int MetadataToken => Metadata.FieldToken(id);
        public override FieldAttributes Attributes => attributes;
        public override RuntimeFieldHandle FieldHandle => new RuntimeFieldHandle(id);
        public override Type FieldType => type ?? (type = RuntimeType.FromId(Metadata.FieldType(id)));

        public override object GetRawConstantValue()
        {
            if (!IsLiteral) throw new InvalidOperationException("The field " + Name + " is not a constant.");
            return BlobReader.Constant(Metadata.TypeModule(owner.Id), MetadataToken);
        }

        public override object GetValue(object obj)
        {
            if (IsLiteral) return BlobReader.Constant(Metadata.TypeModule(owner.Id), MetadataToken, FieldType);
            CheckAccess(false);
            return ReadUnchecked(obj);
        }

        /// <summary>For the library's own use, which a sandbox does not limit.</summary>
        internal object ReadUnchecked(object obj)
        {
            CheckTarget(obj);
            if (getter == null) getter = Stubs.Bind<Stubs.Getter>(Metadata.GetterStub(ClosedId));
            return Pointer.Wrap(getter(obj), FieldType);
        }

        public override void SetValue(object obj, object value, BindingFlags invokeAttr, Binder binder,
            CultureInfo culture)
        {
            if (IsLiteral) throw new FieldAccessException("Cannot set a constant field.");
            CheckAccess(true);
            WriteUnchecked(obj, StandardBinder.Fit(value, (RuntimeType)FieldType, invokeAttr, binder, culture));
        }

        internal void WriteUnchecked(object obj, object value)
        {
            CheckTarget(obj);
            if (setter == null) setter = Stubs.Bind<Stubs.Setter>(Metadata.SetterStub(ClosedId));
            setter(obj, ((RuntimeType)FieldType).Coerce(value));
        }

        void CheckAccess(bool writes)
        {
            if (!Demands.IsActive) return;
            if (writes && IsInitOnly && Grants.AnyIsPartial) StackWalk.Check(null);
            Demands.Member(owner, IsPublic, 0, id);
        }

        int ClosedId
        {
            get
            {
                if (owner.ContainsGenericParameters)
                    throw new InvalidOperationException("Late bound operations cannot be performed on fields of types "
                        + "for which ContainsGenericParameters is true.");
                return id;
            }
        }

        void CheckTarget(object target)
        {
            if (IsStatic) return;
            if (target == null) throw new TargetException("Non-static field requires a target.");
            if (!owner.IsInstanceOfType(target))
                throw new ArgumentException("Field '" + Name + "' defined on type '" + owner
                    + "' is not a field on the target object which is of type '" + target.GetType() + "'.");
        }

        internal override FieldInfo Typical => Module.ResolveField(MetadataToken);

        internal override Attribute[] PseudoAttributes =>
            IsNotSerialized ? new Attribute[] { new NonSerializedAttribute() } : null;

        public override bool Equals(object obj) => obj is RuntimeFieldInfo && ((RuntimeFieldInfo)obj).id == id
            && ((RuntimeFieldInfo)obj).reflected == reflected;

        public override int GetHashCode() => id;
        public override string ToString() => RuntimeType.SignatureName(FieldType) + " " + Name;
    }
}
