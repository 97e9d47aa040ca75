using System.Globalization;

namespace System
{
    [Serializable]
    public struct UInt16 : IComparable, IFormattable, IConvertible, IComparable<ushort>, IEquatable<ushort>
    {
        public const ushort MinValue = 0;
        public const ushort MaxValue = 65535;

        private readonly ushort value;

        public int CompareTo(ushort value) => this.value - value;

        public int CompareTo(object value)
        {
            if (value == null) return 1;
            if (!(value is ushort)) throw Error.MustBe("UInt16");
            return CompareTo((ushort)value);
        }

        public bool Equals(ushort obj) => value == obj;
        public override bool Equals(object obj) => obj is ushort && value == (ushort)obj;
        public override int GetHashCode() => value;

        public override string ToString() => NumberFormatter.Digits(value);
        public string ToString(string format) => ToString(format, null);
        public string ToString(IFormatProvider provider) => ToString(null, provider);
        public string ToString(string format, IFormatProvider provider) =>
            NumberFormatter.Format(value, TypeCode.UInt16, format, provider);

        public static ushort Parse(string s) => Parse(s, NumberStyles.Integer, null);
        public static ushort Parse(string s, NumberStyles style) => Parse(s, style, null);
        public static ushort Parse(string s, IFormatProvider provider) => Parse(s, NumberStyles.Integer, provider);
        public static bool TryParse(string s, out ushort result) => TryParse(s, NumberStyles.Integer, null, out result);

        public static ushort Parse(string s, NumberStyles style, IFormatProvider provider)
        {
            Parsed outcome = NumberParser.Integer(s, style, provider, TypeCode.UInt16, out long number);
            if (outcome != Parsed.Ok) throw NumberParser.Failure(outcome, "a UInt16");
            return (ushort)number;
        }

        public static bool TryParse(string s, NumberStyles style, IFormatProvider provider, out ushort result)
        {
            Parsed outcome = NumberParser.Integer(s, style, provider, TypeCode.UInt16, out long number);
            result = (ushort)number;
            return outcome == Parsed.Ok;
        }

        public TypeCode GetTypeCode() => TypeCode.UInt16;
        bool IConvertible.ToBoolean(IFormatProvider provider) => Convert.ToBoolean(value);
        char IConvertible.ToChar(IFormatProvider provider) => Convert.ToChar(value);
        sbyte IConvertible.ToSByte(IFormatProvider provider) => Convert.ToSByte(value);
        byte IConvertible.ToByte(IFormatProvider provider) => Convert.ToByte(value);
        short IConvertible.ToInt16(IFormatProvider provider) => Convert.ToInt16(value);
        ushort IConvertible.ToUInt16(IFormatProvider provider) => value;
        int IConvertible.ToInt32(IFormatProvider provider) => Convert.ToInt32(value);
        uint IConvertible.ToUInt32(IFormatProvider provider) => Convert.ToUInt32(value);
        long IConvertible.ToInt64(IFormatProvider provider) => Convert.ToInt64(value);
        ulong IConvertible.ToUInt64(IFormatProvider provider) => Convert.ToUInt64(value);
        float IConvertible.ToSingle(IFormatProvider provider) => Convert.ToSingle(value);
        double IConvertible.ToDouble(IFormatProvider provider) => Convert.ToDouble(value);
        decimal IConvertible.ToDecimal(IFormatProvider provider) => Convert.ToDecimal(value);
        DateTime IConvertible.ToDateTime(IFormatProvider provider) => throw Error.InvalidCast("UInt16", "DateTime");
        object IConvertible.ToType(Type type, IFormatProvider provider) => Convert.ToType(this, type, provider);
    }
}
