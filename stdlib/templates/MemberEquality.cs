//| assembly | $Type           | $other
//| mscorlib | Assembly        | o
//| mscorlib | Module          | o
//| mscorlib | MemberInfo      | obj
//| mscorlib | MethodBase      | obj
//| mscorlib | MethodInfo      | obj
//| mscorlib | ConstructorInfo | obj
//| mscorlib | FieldInfo       | obj
//| mscorlib | PropertyInfo    | obj
//| mscorlib | EventInfo       | obj

namespace System.Reflection
{
    partial class $Type
    {
        public override bool Equals(object $other) => base.Equals($other);
        public override int GetHashCode() => base.GetHashCode();
        public static bool operator ==($Type left, $Type right) => Equals(left, right);
        public static bool operator !=($Type left, $Type right) => !Equals(left, right);
    }
}
