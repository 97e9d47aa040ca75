using System.Globalization;
using System.Runtime.CompilerServices;

namespace System.Reflection
{
    [Serializable]
    public abstract partial class MethodBase : MemberInfo
    {
        protected MethodBase() { }

        [MethodImpl(MethodImplOptions.NoInlining)]
        public static MethodBase GetCurrentMethod() => RuntimeMethod.FromId(Metadata.Caller(1)).Typical;

        public static MethodBase GetMethodFromHandle(RuntimeMethodHandle handle)
        {
            if (handle.value == IntPtr.Zero) throw new ArgumentException("The handle is invalid.");
            return RuntimeMethod.FromId((int)handle.value);
        }

        public static MethodBase GetMethodFromHandle(RuntimeMethodHandle handle, RuntimeTypeHandle declaringType)
        {
            MethodBase method = GetMethodFromHandle(handle);
            Type owner = Type.GetTypeFromHandle(declaringType);
            if (owner == null || !owner.IsGenericType || method.DeclaringType.IsAssignableFrom(owner)) return method;
            foreach (MemberInfo member in owner.GetMember(method.Name, Type.Declared))
                if (member.MetadataToken == method.MetadataToken && member.Module == method.Module)
                    return (MethodBase)member;
            throw new ArgumentException("The method is not declared by '" + owner + "'.");
        }

        public abstract MethodAttributes Attributes { get; }
        public abstract RuntimeMethodHandle MethodHandle { get; }
        public abstract MethodImplAttributes GetMethodImplementationFlags();
        public abstract ParameterInfo[] GetParameters();

        public abstract object Invoke(object obj, BindingFlags invokeAttr, Binder binder, object[] parameters,
            CultureInfo culture);

        public object Invoke(object obj, object[] parameters) =>
            Invoke(obj, BindingFlags.Default, null, parameters, null);

        public virtual MethodImplAttributes MethodImplementationFlags => GetMethodImplementationFlags();
        public virtual CallingConventions CallingConvention => CallingConventions.Standard;
        public virtual bool ContainsGenericParameters => false;
        public virtual bool IsGenericMethod => false;
        public virtual bool IsGenericMethodDefinition => false;
        public virtual Type[] GetGenericArguments() { throw NotOverridden(); }
        public virtual MethodBody GetMethodBody() { throw new InvalidOperationException("The method is not loaded."); }

        MethodAttributes Access => Attributes & MethodAttributes.MemberAccessMask;

        public bool IsPublic => Access == MethodAttributes.Public;
        public bool IsPrivate => Access == MethodAttributes.Private;
        public bool IsFamily => Access == MethodAttributes.Family;
        public bool IsAssembly => Access == MethodAttributes.Assembly;
        public bool IsFamilyAndAssembly => Access == MethodAttributes.FamANDAssem;
        public bool IsFamilyOrAssembly => Access == MethodAttributes.FamORAssem;
        public bool IsStatic => (Attributes & MethodAttributes.Static) != 0;
        public bool IsFinal => (Attributes & MethodAttributes.Final) != 0;
        public bool IsVirtual => (Attributes & MethodAttributes.Virtual) != 0;
        public bool IsAbstract => (Attributes & MethodAttributes.Abstract) != 0;
        public bool IsHideBySig => (Attributes & MethodAttributes.HideBySig) != 0;
        public bool IsSpecialName => (Attributes & MethodAttributes.SpecialName) != 0;
        public bool IsConstructor => this is ConstructorInfo && !IsStatic;

        /// <summary>The method as it was defined, before any generic argument was put in.</summary>
        internal virtual MethodBase Typical => this;

        internal override BindingFlags Binding => BindingOf(IsPublic, IsStatic);
    }

    [Serializable]
    public abstract partial class MethodInfo : MethodBase
    {
        protected MethodInfo() { }

        public override MemberTypes MemberType => MemberTypes.Method;
        public virtual Type ReturnType { get { throw NotOverridden(); } }
        public virtual ParameterInfo ReturnParameter { get { throw NotOverridden(); } }
        public abstract ICustomAttributeProvider ReturnTypeCustomAttributes { get; }
        public abstract MethodInfo GetBaseDefinition();

        public override Type[] GetGenericArguments() { throw NotOverridden(); }
        public virtual MethodInfo GetGenericMethodDefinition() { throw NotOverridden(); }
        public virtual MethodInfo MakeGenericMethod(params Type[] typeArguments) { throw NotOverridden(); }
        public virtual Delegate CreateDelegate(Type delegateType) => Delegate.CreateDelegate(delegateType, this);

        public virtual Delegate CreateDelegate(Type delegateType, object target) =>
            Delegate.CreateDelegate(delegateType, target, this);
    }

    [Serializable]
    public abstract partial class ConstructorInfo : MethodBase
    {
        public static readonly string ConstructorName = ".ctor";
        public static readonly string TypeConstructorName = ".cctor";

        protected ConstructorInfo() { }

        public override MemberTypes MemberType => MemberTypes.Constructor;
        public abstract object Invoke(BindingFlags invokeAttr, Binder binder, object[] parameters, CultureInfo culture);
        public object Invoke(object[] parameters) => Invoke(BindingFlags.Default, null, parameters, null);
    }
}
