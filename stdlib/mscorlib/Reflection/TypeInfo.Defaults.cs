using System.Globalization;
using System.Reflection.Emit;

namespace System.Reflection
{
    // What the types of Reflection.Emit have in common. They are public, and so can share no base class of their own.
    public abstract partial class TypeInfo
    {
        /// <summary>The type that answers questions about members, once there is one.</summary>
        internal virtual Type Finished { get { throw new NotSupportedException(
            "The invoked member is not supported before the type is created."); } }

        public override Assembly Assembly => Module.Assembly;
        public override string AssemblyQualifiedName => FullName == null ? null : FullName + ", " + Assembly.FullName;
        public override Guid GUID => Finished.GUID;
        public override Type UnderlyingSystemType => this;
        public override string ToString() => FullName ?? Name;

        protected override bool IsArrayImpl() => false;
        protected override bool IsByRefImpl() => false;
        protected override bool IsPointerImpl() => false;
        protected override bool IsPrimitiveImpl() => false;
        protected override bool IsCOMObjectImpl() => false;
        protected override bool HasElementTypeImpl() => GetElementType() != null;
        public override Type GetElementType() => null;

        public override Type MakeArrayType() => new ComposedType(TypeShape.Vector, this, 1, null);
        public override Type MakeArrayType(int rank) => new ComposedType(TypeShape.Array, this, rank, null);
        public override Type MakeByRefType() => new ComposedType(TypeShape.ByRef, this, 0, null);
        public override Type MakePointerType() => new ComposedType(TypeShape.Pointer, this, 0, null);

        public override Type[] GetInterfaces() => Finished.GetInterfaces();
        public override Type GetInterface(string name, bool ignoreCase) => Finished.GetInterface(name, ignoreCase);

        public override ConstructorInfo[] GetConstructors(BindingFlags bindingAttr) =>
            Finished.GetConstructors(bindingAttr);

        public override MethodInfo[] GetMethods(BindingFlags bindingAttr) => Finished.GetMethods(bindingAttr);
        public override PropertyInfo[] GetProperties(BindingFlags bindingAttr) => Finished.GetProperties(bindingAttr);
        public override FieldInfo[] GetFields(BindingFlags bindingAttr) => Finished.GetFields(bindingAttr);

        public override FieldInfo GetField(string name, BindingFlags bindingAttr) =>
            Finished.GetField(name, bindingAttr);

        public override EventInfo[] GetEvents(BindingFlags bindingAttr) => Finished.GetEvents(bindingAttr);

        public override EventInfo GetEvent(string name, BindingFlags bindingAttr) =>
            Finished.GetEvent(name, bindingAttr);

        public override Type[] GetNestedTypes(BindingFlags bindingAttr) => Finished.GetNestedTypes(bindingAttr);

        public override Type GetNestedType(string name, BindingFlags bindingAttr) =>
            Finished.GetNestedType(name, bindingAttr);

        public override MemberInfo[] GetMembers(BindingFlags bindingAttr) => Finished.GetMembers(bindingAttr);

        public override MemberInfo[] GetMember(string name, MemberTypes type, BindingFlags bindingAttr) =>
            Finished.GetMember(name, type, bindingAttr);

        public override object[] GetCustomAttributes(bool inherit) => Finished.GetCustomAttributes(inherit);

        public override object[] GetCustomAttributes(Type attributeType, bool inherit) =>
            Finished.GetCustomAttributes(attributeType, inherit);

        public override bool IsDefined(Type attributeType, bool inherit) => Finished.IsDefined(attributeType, inherit);

        protected override ConstructorInfo GetConstructorImpl(BindingFlags bindingAttr, Binder binder,
            CallingConventions callConvention, Type[] types, ParameterModifier[] modifiers)
        {
            return Finished.GetConstructor(bindingAttr, binder, callConvention, types, modifiers);
        }

        protected override MethodInfo GetMethodImpl(string name, BindingFlags bindingAttr, Binder binder,
            CallingConventions callConvention, Type[] types, ParameterModifier[] modifiers)
        {
            return types == null ? Finished.GetMethod(name, bindingAttr)
                : Finished.GetMethod(name, bindingAttr, binder, callConvention, types, modifiers);
        }

        protected override PropertyInfo GetPropertyImpl(string name, BindingFlags bindingAttr, Binder binder,
            Type returnType, Type[] types, ParameterModifier[] modifiers)
        {
            return types == null ? Finished.GetProperty(name, bindingAttr)
                : Finished.GetProperty(name, bindingAttr, binder, returnType, types, modifiers);
        }

        public override object InvokeMember(string name, BindingFlags invokeAttr, Binder binder, object target,
            object[] args, ParameterModifier[] modifiers, CultureInfo culture, string[] namedParameters)
        {
            return Finished.InvokeMember(name, invokeAttr, binder, target, args, modifiers, culture, namedParameters);
        }
    }
}
