using System.Collections.Generic;

namespace System.Reflection
{
    public interface ICustomAttributeProvider
    {
        object[] GetCustomAttributes(bool inherit);
        object[] GetCustomAttributes(Type attributeType, bool inherit);
        bool IsDefined(Type attributeType, bool inherit);
    }

    [Serializable] public delegate bool MemberFilter(MemberInfo m, object filterCriteria);
    [Serializable] public delegate bool TypeFilter(Type m, object filterCriteria);

    [Serializable]
    public abstract partial class MemberInfo : ICustomAttributeProvider
    {
        protected MemberInfo() { }

        public abstract string Name { get; }
        public abstract MemberTypes MemberType { get; }
        public abstract Type DeclaringType { get; }
        public abstract Type ReflectedType { get; }
        public virtual int MetadataToken { get { throw new InvalidOperationException(); } }
        public virtual Module Module => (this as Type ?? DeclaringType).Module;

        public abstract object[] GetCustomAttributes(bool inherit);
        public abstract object[] GetCustomAttributes(Type attributeType, bool inherit);
        public abstract bool IsDefined(Type attributeType, bool inherit);
        public virtual IList<CustomAttributeData> GetCustomAttributesData() => Reflection.CustomAttributes.DataOf(this);
        public virtual IEnumerable<CustomAttributeData> CustomAttributes => GetCustomAttributesData();

        /// <summary>The flags that a search needs in order to find this member.</summary>
        internal virtual BindingFlags Binding => BindingFlags.Default;

        /// <summary>The member whose custom attributes this one inherits.</summary>
        internal virtual MemberInfo Inherited => null;

        /// <summary>The attributes that metadata stores as flags, or null.</summary>
        internal virtual Attribute[] PseudoAttributes => null;

        internal static BindingFlags BindingOf(bool isPublic, bool isStatic)
        {
            return (isPublic ? BindingFlags.Public : BindingFlags.NonPublic)
                | (isStatic ? BindingFlags.Static : BindingFlags.Instance);
        }

        internal static Exception NotOverridden() =>
            new NotSupportedException("Derived classes must provide an implementation.");
    }

    [Serializable]
    public sealed class Missing
    {
        public static readonly Missing Value = new Missing();

        Missing() { }
    }

    /// <summary>How reflection passes an unmanaged pointer.</summary>
    [Serializable]
    public sealed unsafe class Pointer
    {
        internal readonly IntPtr Address;

        Pointer(IntPtr address) { Address = address; }

        public static object Box(void* ptr, Type type)
        {
            if (!RuntimeType.From(type).IsPointer) throw new ArgumentException("Type must be a Pointer.", nameof(type));
            return new Pointer((IntPtr)ptr);
        }

        public static void* Unbox(object ptr)
        {
            if (!(ptr is Pointer)) throw new ArgumentException("Type must be a Pointer.", nameof(ptr));
            return (void*)((Pointer)ptr).Address;
        }

        /// <summary>Stubs give pointers as native integers.</summary>
        internal static object Wrap(object value, Type type) =>
            value is IntPtr && type.IsPointer ? new Pointer((IntPtr)value) : value;
    }

    public struct InterfaceMapping
    {
        public Type TargetType;
        public Type InterfaceType;
        public MethodInfo[] TargetMethods;
        public MethodInfo[] InterfaceMethods;
    }
}
