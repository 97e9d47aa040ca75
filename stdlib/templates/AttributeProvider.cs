//| assembly | $Namespace        | $Type                  | $virtual | $inherit
//| mscorlib | System            | RuntimeType            | override | inherit
//| mscorlib | System.Reflection | RuntimeMethodInfo      | override | inherit
//| mscorlib | System.Reflection | RuntimeConstructorInfo | override | false
//| mscorlib | System.Reflection | RuntimeFieldInfo       | override | false
//| mscorlib | System.Reflection | RuntimePropertyInfo    | override | false
//| mscorlib | System.Reflection | RuntimeEventInfo       | override | false
//| mscorlib | System.Reflection | Assembly               | virtual  | false
//| mscorlib | System.Reflection | Module                 | virtual  | false
//| mscorlib | System.Reflection | ParameterInfo          | virtual  | false

namespace $Namespace
{
    partial class $Type
    {
        public $virtual object[] GetCustomAttributes(bool inherit) => GetCustomAttributes(typeof(object), inherit);
        public $virtual object[] GetCustomAttributes(Type attributeType, bool inherit) =>
            Reflection.CustomAttributes.Of(this, attributeType, $inherit);
        public $virtual bool IsDefined(Type attributeType, bool inherit) =>
            Reflection.CustomAttributes.IsDefined(this, attributeType, $inherit);
    }
}
