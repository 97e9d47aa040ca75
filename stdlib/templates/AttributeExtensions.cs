//| assembly | $Type         | $parameter     | $argument
//| mscorlib | Assembly      |                |
//| mscorlib | Module        |                |
//| mscorlib | MemberInfo    |                |
//| mscorlib | ParameterInfo |                |
//| mscorlib | MemberInfo    | , bool inherit | , inherit
//| mscorlib | ParameterInfo | , bool inherit | , inherit

using System.Collections.Generic;

namespace System.Reflection
{
    public static partial class CustomAttributeExtensions
    {
        public static Attribute GetCustomAttribute(this $Type element, Type attributeType$parameter) =>
            Attribute.GetCustomAttribute(element, attributeType$argument);
        public static T GetCustomAttribute<T>(this $Type element$parameter) where T : Attribute =>
            (T)Attribute.GetCustomAttribute(element, typeof(T)$argument);
        public static IEnumerable<Attribute> GetCustomAttributes(this $Type element$parameter) =>
            Attribute.GetCustomAttributes(element$argument);
        public static IEnumerable<Attribute> GetCustomAttributes(this $Type element, Type attributeType$parameter) =>
            Attribute.GetCustomAttributes(element, attributeType$argument);
        public static IEnumerable<T> GetCustomAttributes<T>(this $Type element$parameter) where T : Attribute =>
            (T[])Attribute.GetCustomAttributes(element, typeof(T)$argument);
        public static bool IsDefined(this $Type element, Type attributeType$parameter) =>
            Attribute.IsDefined(element, attributeType$argument);
    }
}
