//| assembly | $kind  | $Type    | $arguments
//| mscorlib | struct | Boolean  | this
//| mscorlib | struct | Char     | this
//| mscorlib | struct | SByte    | this
//| mscorlib | struct | Byte     | this
//| mscorlib | struct | Int16    | this
//| mscorlib | struct | UInt16   | this
//| mscorlib | struct | Int32    | this
//| mscorlib | struct | UInt32   | this
//| mscorlib | struct | Int64    | this
//| mscorlib | struct | UInt64   | this
//| mscorlib | struct | Single   | this
//| mscorlib | struct | Double   | this
//| mscorlib | struct | Decimal  | this
//| mscorlib | struct | DateTime | this
//| mscorlib | class  | String   | this, provider

namespace System
{
    public partial $kind $Type : IConvertible
    {
        public TypeCode GetTypeCode() => TypeCode.$Type;
        bool IConvertible.ToBoolean(IFormatProvider provider) => Convert.ToBoolean($arguments);
        char IConvertible.ToChar(IFormatProvider provider) => Convert.ToChar($arguments);
        sbyte IConvertible.ToSByte(IFormatProvider provider) => Convert.ToSByte($arguments);
        byte IConvertible.ToByte(IFormatProvider provider) => Convert.ToByte($arguments);
        short IConvertible.ToInt16(IFormatProvider provider) => Convert.ToInt16($arguments);
        ushort IConvertible.ToUInt16(IFormatProvider provider) => Convert.ToUInt16($arguments);
        int IConvertible.ToInt32(IFormatProvider provider) => Convert.ToInt32($arguments);
        uint IConvertible.ToUInt32(IFormatProvider provider) => Convert.ToUInt32($arguments);
        long IConvertible.ToInt64(IFormatProvider provider) => Convert.ToInt64($arguments);
        ulong IConvertible.ToUInt64(IFormatProvider provider) => Convert.ToUInt64($arguments);
        float IConvertible.ToSingle(IFormatProvider provider) => Convert.ToSingle($arguments);
        double IConvertible.ToDouble(IFormatProvider provider) => Convert.ToDouble($arguments);
        decimal IConvertible.ToDecimal(IFormatProvider provider) => Convert.ToDecimal($arguments);
        DateTime IConvertible.ToDateTime(IFormatProvider provider) => Convert.ToDateTime($arguments);
        object IConvertible.ToType(Type type, IFormatProvider provider) => Convert.ToType(this, type, provider);
    }
}
