//| assembly | $Type         | $wanted
//| mscorlib | Assembly      | attributeType
//| mscorlib | Module        | attributeType
//| mscorlib | MemberInfo    | type
//| mscorlib | ParameterInfo | attributeType

using System.Reflection;

namespace System
{
    partial class Attribute
    {
        public static Attribute[] GetCustomAttributes($Type element) => Find(element, typeof(Attribute), true);
        public static Attribute[] GetCustomAttributes($Type element, bool inherit) =>
            Find(element, typeof(Attribute), inherit);
        public static Attribute[] GetCustomAttributes($Type element, Type $wanted) => Find(element, $wanted, true);
        public static Attribute[] GetCustomAttributes($Type element, Type $wanted, bool inherit) =>
            Find(element, $wanted, inherit);
        public static Attribute GetCustomAttribute($Type element, Type attributeType) =>
            Single(Find(element, attributeType, true));
        public static Attribute GetCustomAttribute($Type element, Type attributeType, bool inherit) =>
            Single(Find(element, attributeType, inherit));
        public static bool IsDefined($Type element, Type attributeType) => Exists(element, attributeType, true);
        public static bool IsDefined($Type element, Type attributeType, bool inherit) =>
            Exists(element, attributeType, inherit);
    }
}
