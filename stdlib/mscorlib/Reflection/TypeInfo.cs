using System.Collections.Generic;

namespace System.Reflection
{
    public interface IReflectableType
    {
        TypeInfo GetTypeInfo();
    }

    [Serializable]
    public abstract partial class TypeInfo : Type, IReflectableType
    {
        internal TypeInfo() { }

        TypeInfo IReflectableType.GetTypeInfo() => this;

        public virtual Type AsType() => this;
        public virtual Type[] GenericTypeParameters => IsGenericTypeDefinition ? GetGenericArguments() : EmptyTypes;
        public virtual IEnumerable<Type> ImplementedInterfaces => GetInterfaces();
        public virtual bool IsAssignableFrom(TypeInfo typeInfo) => IsAssignableFrom((Type)typeInfo);

        public virtual IEnumerable<ConstructorInfo> DeclaredConstructors => GetConstructors(Declared);
        public virtual IEnumerable<EventInfo> DeclaredEvents => GetEvents(Declared);
        public virtual IEnumerable<FieldInfo> DeclaredFields => GetFields(Declared);
        public virtual IEnumerable<MemberInfo> DeclaredMembers => GetMembers(Declared);
        public virtual IEnumerable<MethodInfo> DeclaredMethods => GetMethods(Declared);
        public virtual IEnumerable<PropertyInfo> DeclaredProperties => GetProperties(Declared);

        public virtual IEnumerable<TypeInfo> DeclaredNestedTypes =>
            Array.ConvertAll(GetNestedTypes(Declared), type => type.GetTypeInfo());

        public virtual EventInfo GetDeclaredEvent(string name) => GetEvent(name, Declared);
        public virtual FieldInfo GetDeclaredField(string name) => GetField(name, Declared);
        public virtual MethodInfo GetDeclaredMethod(string name) => GetMethod(name, Declared);
        public virtual PropertyInfo GetDeclaredProperty(string name) => GetProperty(name, Declared);
        public virtual TypeInfo GetDeclaredNestedType(string name) => GetNestedType(name, Declared)?.GetTypeInfo();

        public virtual IEnumerable<MethodInfo> GetDeclaredMethods(string name) =>
            Array.FindAll(GetMethods(Declared), method => method.Name == name);
    }

    public static class IntrospectionExtensions
    {
        public static TypeInfo GetTypeInfo(this Type type)
        {
            if (type == null) throw new ArgumentNullException(nameof(type));
            return ((IReflectableType)type).GetTypeInfo();
        }
    }

    public static class RuntimeReflectionExtensions
    {
        public static IEnumerable<EventInfo> GetRuntimeEvents(this Type type) =>
            RuntimeType.From(type).GetEvents(Type.AllMembers);

        public static IEnumerable<FieldInfo> GetRuntimeFields(this Type type) =>
            RuntimeType.From(type).GetFields(Type.AllMembers);

        public static IEnumerable<MethodInfo> GetRuntimeMethods(this Type type) =>
            RuntimeType.From(type).GetMethods(Type.AllMembers);

        public static IEnumerable<PropertyInfo> GetRuntimeProperties(this Type type) =>
            RuntimeType.From(type).GetProperties(Type.AllMembers);

        public static EventInfo GetRuntimeEvent(this Type type, string name) => RuntimeType.From(type).GetEvent(name);
        public static FieldInfo GetRuntimeField(this Type type, string name) => RuntimeType.From(type).GetField(name);

        public static MethodInfo GetRuntimeMethod(this Type type, string name, Type[] parameters) =>
            RuntimeType.From(type).GetMethod(name, parameters);

        public static PropertyInfo GetRuntimeProperty(this Type type, string name) =>
            RuntimeType.From(type).GetProperty(name);

        public static MethodInfo GetRuntimeBaseDefinition(this MethodInfo method) => method.GetBaseDefinition();
        public static MethodInfo GetMethodInfo(this Delegate del) => del.Method;
    }
}
