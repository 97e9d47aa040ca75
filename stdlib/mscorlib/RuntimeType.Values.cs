using System.Reflection;

namespace System
{
    // Making values of the type, and fitting other values to it.
    internal sealed partial class RuntimeType
    {
        RuntimeConstructorInfo defaultConstructor;

        RuntimeType NullableValue => Shape == TypeShape.Instance && GetGenericTypeDefinition() == typeof(Nullable<>)
            ? FromId(Metadata.TypeArguments(Id)[0]) : null;

        /// <summary>What the parameterless constructor makes.</summary>
        internal object CreateDefault(bool nonPublic)
        {
            if (defaultConstructor == null)
            {
                CheckCreatable();
                foreach (RuntimeConstructorInfo constructor in Constructors)
                    if (!constructor.IsStatic && constructor.Method.ParameterTypes.Length == 0)
                        defaultConstructor = constructor;
                if (defaultConstructor == null && IsValueType) return Coerce(null);
            }
            if (defaultConstructor == null || !nonPublic && !defaultConstructor.IsPublic)
                throw new MissingMethodException("No parameterless constructor defined for " + this + ".");
            return defaultConstructor.Method.Construct(null, BindingFlags.Default, null, null);
        }

        internal void CheckCreatable()
        {
            if (ContainsGenericParameters)
                throw new ArgumentException(
                    "Cannot create an instance of " + this + " because Type.ContainsGenericParameters is true.");
            if (IsAbstract)
                throw new MissingMethodException(IsInterface
                    ? "Cannot create an instance of an interface." : "Cannot create an abstract class.");
            if (this == typeof(void) || this == typeof(TypedReference))
                throw new NotSupportedException("Cannot dynamically create an instance of " + this + ".");
        }

        /// <summary>The value as exactly this type, widened if need be. Null stands for the default value.</summary>
        internal object Coerce(object value)
        {
            if (value != null && value.GetType() == this) return value;
            object result;
            if (TryCoerce(value, out result)) return result;
            throw new ArgumentException(
                "Object of type '" + value.GetType() + "' cannot be converted to type '" + this + "'.");
        }

        internal bool TryCoerce(object value, out object result)
        {
            if (IsByRef) return ((RuntimeType)GetElementType()).TryCoerce(value, out result);
            if (IsPointer)
                return ((RuntimeType)typeof(IntPtr)).TryCoerce(value is Pointer ? ((Pointer)value).Address : value,
                    out result);
            result = value;
            if (value == null)
            {
                if (IsValueType && NullableValue == null) result = Allocate();
                return true;
            }
            var source = (RuntimeType)value.GetType();
            if (IsInstanceOfType(value)) return true;
            if (!Widens(source.Code, Code)) return false;
            result = Widen(value, source.Code);
            return true;
        }

        /// <summary>Whether every value of one primitive type fits in the other.</summary>
        internal static bool Widens(TypeCode from, TypeCode to)
        {
            if (from < TypeCode.Boolean || from > TypeCode.Double || to < TypeCode.Boolean || to > TypeCode.Double)
                return false;
            if (from == to) return true;
            if (from == TypeCode.Boolean) return false;
            if (to == TypeCode.Char) return from == TypeCode.Byte || from == TypeCode.UInt16;
            if (from == TypeCode.Char) return to >= TypeCode.UInt16;
            if (to >= TypeCode.Single) return to > from;
            // Integer codes alternate signed, unsigned, by growing size.
            bool fromSigned = ((int)from & 1) != 0, toSigned = ((int)to & 1) != 0;
            return to > from && (toSigned || !fromSigned);
        }

        object Widen(object value, TypeCode from)
        {
            if (from == TypeCode.Single) return (double)(float)value;
            ulong bits = EnumTable.BitsOf(value, from);
            if (Code == TypeCode.Single) return from == TypeCode.UInt64 ? (float)bits : (float)(long)bits;
            if (Code == TypeCode.Double) return from == TypeCode.UInt64 ? (double)bits : (double)(long)bits;
            return EnumTable.Box(this, bits);
        }
    }
}
