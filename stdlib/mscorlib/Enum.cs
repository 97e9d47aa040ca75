using System.Reflection;
using System.Runtime.CompilerServices;

namespace System
{
    [Serializable]
    public abstract class Enum : ValueType, IComparable, IFormattable, IConvertible
    {
        EnumTable Table => Intrinsics.As<RuntimeType>(GetType()).EnumTable;
        ulong Bits => EnumTable.BitsOf(this, GetTypeCode());
        internal object Number => Table.Number(Bits);

        public TypeCode GetTypeCode() => Intrinsics.As<RuntimeType>(GetType()).Code;

        public override bool Equals(object obj) =>
            obj != null && obj.GetType() == GetType() && Intrinsics.As<Enum>(obj).Bits == Bits;

        public override int GetHashCode()
        {
            TypeCode code = GetTypeCode();
            ulong bits = EnumTable.BitsOf(this, code);
            return code >= TypeCode.Int64 ? bits.GetHashCode() : (int)bits;
        }

        public int CompareTo(object target)
        {
            if (target == null) return 1;
            ulong other = SameType(target).Bits;
            return Table.IsSigned ? ((long)Bits).CompareTo((long)other) : Bits.CompareTo(other);
        }

        public bool HasFlag(Enum flag)
        {
            if (flag == null) throw new ArgumentNullException(nameof(flag));
            ulong wanted = SameType(flag).Bits;
            return (Bits & wanted) == wanted;
        }

        Enum SameType(object other)
        {
            if (other.GetType() != GetType()) throw NotSameType(other.GetType(), GetType());
            return Intrinsics.As<Enum>(other);
        }

        static Exception NotSameType(Type given, Type wanted)
        {
            return new ArgumentException(
                "The argument type, '" + given + "', is not the same as the enum type '" + wanted + "'.");
        }

        public override string ToString() => Table.Format(Bits);
        public string ToString(string format) => Table.Format(Bits, string.IsNullOrEmpty(format) ? "G" : format);
        public string ToString(IFormatProvider provider) => ToString();
        public string ToString(string format, IFormatProvider provider) => ToString(format);

        public static string Format(Type enumType, object value, string format)
        {
            EnumTable table = TableOf(enumType);
            if (format == null) throw new ArgumentNullException(nameof(format));
            return table.Format(ExactBits(enumType, value), format);
        }

        public static Type GetUnderlyingType(Type enumType) => TableOf(enumType).UnderlyingType;
        public static string[] GetNames(Type enumType) => (string[])TableOf(enumType).Names.Clone();
        public static string GetName(Type enumType, object value) => TableOf(enumType).NameOf(IntegerBits(value));

        public static Array GetValues(Type enumType)
        {
            EnumTable table = TableOf(enumType);
            Array values = Array.CreateInstance(enumType, table.Values.Length);
            for (int i = 0; i < table.Values.Length; i++) values.SetValue(table.Box(table.Values[i]), i);
            return values;
        }

        public static bool IsDefined(Type enumType, object value)
        {
            EnumTable table = TableOf(enumType);
            var name = value as string;
            if (name != null) return table.IndexOf(name, StringComparison.Ordinal) >= 0;
            return table.NameOf(ExactBits(enumType, value)) != null;
        }

        public static object Parse(Type enumType, string value) => Parse(enumType, value, false);

        public static object Parse(Type enumType, string value, bool ignoreCase)
        {
            EnumTable table = TableOf(enumType);
            if (value == null) throw new ArgumentNullException(nameof(value));
            ulong bits;
            bool overflow;
            if (table.TryParse(value, ignoreCase, out bits, out overflow)) return table.Box(bits);
            if (overflow)
                throw new OverflowException(
                    "Value was either too large or too small for " + table.UnderlyingType.Name + ".");
            if (value.Trim().Length == 0)
                throw new ArgumentException("Must specify valid information for parsing in the string.");
            throw new ArgumentException("Requested value '" + value.Trim() + "' was not found.");
        }

        public static bool TryParse<TEnum>(string value, out TEnum result) where TEnum : struct =>
            TryParse(value, false, out result);

        public static bool TryParse<TEnum>(string value, bool ignoreCase, out TEnum result) where TEnum : struct
        {
            EnumTable table = TableOf(typeof(TEnum));
            result = default(TEnum);
            ulong bits;
            bool overflow;
            if (value == null || !table.TryParse(value, ignoreCase, out bits, out overflow)) return false;
            result = Intrinsics.As<ulong, TEnum>(ref bits);
            return true;
        }

        public static object ToObject(Type enumType, object value) => TableOf(enumType).Box(IntegerBits(value));
        public static object ToObject(Type enumType, sbyte value) => ToObject(enumType, (ulong)value);
        public static object ToObject(Type enumType, byte value) => ToObject(enumType, (ulong)value);
        public static object ToObject(Type enumType, short value) => ToObject(enumType, (ulong)value);
        public static object ToObject(Type enumType, ushort value) => ToObject(enumType, (ulong)value);
        public static object ToObject(Type enumType, int value) => ToObject(enumType, (ulong)value);
        public static object ToObject(Type enumType, uint value) => ToObject(enumType, (ulong)value);
        public static object ToObject(Type enumType, long value) => ToObject(enumType, (ulong)value);
        public static object ToObject(Type enumType, ulong value) => TableOf(enumType).Box(value);

        static EnumTable TableOf(Type enumType)
        {
            RuntimeType type = RuntimeType.From(enumType, nameof(enumType));
            if (!type.IsEnum) throw new ArgumentException("Type provided must be an Enum.", nameof(enumType));
            return type.EnumTable;
        }

        static ulong IntegerBits(object value)
        {
            if (value == null) throw new ArgumentNullException(nameof(value));
            TypeCode code = Type.GetTypeCode(value.GetType());
            if (code < TypeCode.Boolean || code > TypeCode.UInt64)
                throw new ArgumentException("The value passed in must be an enum base or an underlying type for an "
                    + "enum, such as an Int32.", nameof(value));
            return EnumTable.BitsOf(value, code);
        }

        /// <summary>The bits of a value of the enum itself or of its underlying type.</summary>
        static ulong ExactBits(Type enumType, object value)
        {
            if (value == null) throw new ArgumentNullException(nameof(value));
            Type type = value.GetType();
            if (type != enumType && type != GetUnderlyingType(enumType)) throw NotSameType(type, enumType);
            return IntegerBits(value);
        }

        IConvertible Convertible => (IConvertible)Number;

        bool IConvertible.ToBoolean(IFormatProvider provider) => Convertible.ToBoolean(provider);
        char IConvertible.ToChar(IFormatProvider provider) => Convertible.ToChar(provider);
        sbyte IConvertible.ToSByte(IFormatProvider provider) => Convertible.ToSByte(provider);
        byte IConvertible.ToByte(IFormatProvider provider) => Convertible.ToByte(provider);
        short IConvertible.ToInt16(IFormatProvider provider) => Convertible.ToInt16(provider);
        ushort IConvertible.ToUInt16(IFormatProvider provider) => Convertible.ToUInt16(provider);
        int IConvertible.ToInt32(IFormatProvider provider) => Convertible.ToInt32(provider);
        uint IConvertible.ToUInt32(IFormatProvider provider) => Convertible.ToUInt32(provider);
        long IConvertible.ToInt64(IFormatProvider provider) => Convertible.ToInt64(provider);
        ulong IConvertible.ToUInt64(IFormatProvider provider) => Convertible.ToUInt64(provider);
        float IConvertible.ToSingle(IFormatProvider provider) => Convertible.ToSingle(provider);
        double IConvertible.ToDouble(IFormatProvider provider) => Convertible.ToDouble(provider);
        decimal IConvertible.ToDecimal(IFormatProvider provider) => Convertible.ToDecimal(provider);
        DateTime IConvertible.ToDateTime(IFormatProvider provider) => Convertible.ToDateTime(provider);

        object IConvertible.ToType(Type type, IFormatProvider provider)
        {
            if (type == typeof(string)) return ToString();
            return type != null && type.IsInstanceOfType(this) ? this : Convertible.ToType(type, provider);
        }
    }
}
