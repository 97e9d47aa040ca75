using System.Globalization;

namespace System.Reflection
{
    [Serializable]
    public abstract partial class PropertyInfo : MemberInfo
    {
        protected PropertyInfo() { }

        public override MemberTypes MemberType => MemberTypes.Property;
        public abstract PropertyAttributes Attributes { get; }
        public abstract Type PropertyType { get; }
        public abstract bool CanRead { get; }
        public abstract bool CanWrite { get; }
        public bool IsSpecialName => (Attributes & PropertyAttributes.SpecialName) != 0;
        public abstract ParameterInfo[] GetIndexParameters();

        public abstract MethodInfo[] GetAccessors(bool nonPublic);
        public abstract MethodInfo GetGetMethod(bool nonPublic);
        public abstract MethodInfo GetSetMethod(bool nonPublic);
        public MethodInfo[] GetAccessors() => GetAccessors(false);
        public MethodInfo GetGetMethod() => GetGetMethod(false);
        public MethodInfo GetSetMethod() => GetSetMethod(false);
        public virtual MethodInfo GetMethod => GetGetMethod(true);
        public virtual MethodInfo SetMethod => GetSetMethod(true);

        public abstract object GetValue(object obj, BindingFlags invokeAttr, Binder binder, object[] index,
            CultureInfo culture);

        public abstract void SetValue(object obj, object value, BindingFlags invokeAttr, Binder binder, object[] index,
            CultureInfo culture);

        public object GetValue(object obj) => GetValue(obj, null);

        public virtual object GetValue(object obj, object[] index) =>
            GetValue(obj, BindingFlags.Default, null, index, null);

        public void SetValue(object obj, object value) => SetValue(obj, value, null);

        public virtual void SetValue(object obj, object value, object[] index) =>
            SetValue(obj, value, BindingFlags.Default, null, index, null);
    }

    internal sealed partial class RuntimePropertyInfo : PropertyInfo
    {
        internal readonly Association Association;

        internal RuntimePropertyInfo(Association association) { Association = association; }

        public override string Name => Association.Name;
        public override Type DeclaringType => Association.Owner;
        public override Type ReflectedType => Association.Reflected;
        public override int MetadataToken => Association.Token;
        public override PropertyAttributes Attributes => (PropertyAttributes)Association.Flags;
        public override Type PropertyType => Association.Type;
        public override bool CanRead => GetMethod != null;
        public override bool CanWrite => SetMethod != null;
        public override MethodInfo[] GetAccessors(bool nonPublic) => Association.Accessors(Semantics.Any, nonPublic);
        public override MethodInfo GetGetMethod(bool nonPublic) => Association.Accessor(Semantics.Getter, nonPublic);
        public override MethodInfo GetSetMethod(bool nonPublic) => Association.Accessor(Semantics.Setter, nonPublic);
        internal override BindingFlags Binding => Association.Binding;

        public override ParameterInfo[] GetIndexParameters()
        {
            ParameterInfo[] declared = (GetMethod ?? SetMethod)?.GetParameters() ?? new ParameterInfo[0];
            var indexes = new ParameterInfo[CanRead || declared.Length == 0 ? declared.Length : declared.Length - 1];
            for (int i = 0; i < indexes.Length; i++)
                indexes[i] = new RuntimeParameterInfo(this, i, declared[i].ParameterType,
                    declared[i].Name == null ? 0 : declared[i].MetadataToken);
            return indexes;
        }

        internal bool IsHiddenBy(PropertyInfo other)
        {
            return other.Name == Name && other.PropertyType == PropertyType
                && StandardBinder.SameTypes(other.GetIndexParameters(), GetIndexParameters());
        }

        public override object GetValue(object obj, BindingFlags invokeAttr, Binder binder, object[] index,
            CultureInfo culture)
        {
            MethodInfo getter = GetGetMethod(true);
            if (getter == null) throw new ArgumentException("Property Get method was not found.");
            return getter.Invoke(obj, invokeAttr, binder, index, culture);
        }

        public override void SetValue(object obj, object value, BindingFlags invokeAttr, Binder binder, object[] index,
            CultureInfo culture)
        {
            MethodInfo setter = GetSetMethod(true);
            if (setter == null) throw new ArgumentException("Property set method not found.");
            var arguments = new object[index == null ? 1 : index.Length + 1];
            index?.CopyTo(arguments, 0);
            arguments[arguments.Length - 1] = value;
            setter.Invoke(obj, invokeAttr, binder, arguments, culture);
        }

        internal override MemberInfo Inherited
        {
            get
            {
                Type owner = Association.OverriddenOwner;
                return owner == null ? null : Array.Find(owner.GetProperties(Type.Declared), IsHiddenBy);
            }
        }

        public override bool Equals(object obj) => Association.SameAs((obj as RuntimePropertyInfo)?.Association);
        public override int GetHashCode() => Association.Token;

        public override string ToString()
        {
            Type[] indexes = Array.ConvertAll(GetIndexParameters(), index => index.ParameterType);
            return RuntimeType.SignatureName(PropertyType) + " " + Name
                + (indexes.Length == 0 ? "" : " [" + RuntimeMethod.Describe(indexes) + "]");
        }
    }
}
