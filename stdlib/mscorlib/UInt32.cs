using System.Globalization;

namespace System
{
    [Serializable]
    public struct UInt32 : IComparable, IFormattable, IConvertible, IComparable<uint>, IEquatable<uint>
    {
        public const uint MinValue = 0;
        public const uint MaxValue = 4294967295;

        private readonly uint value;

        public int CompareTo(uint value) => this.value < value ? -1 : this.value > value ? 1 : 0;

        public int CompareTo(object value)
        {
            if (value == null) return 1;
            if (!(value is uint)) throw Error.MustBe("UInt32");
            return CompareTo((uint)value);
        }

        public bool Equals(uint obj) => value == obj;
        public override bool Equals(object obj) => obj is uint && value == (uint)obj;
        public override int GetHashCode() => (int)value;

        public override string ToString() => NumberFormatter.Digits(value);
        public string ToString(string format) => ToString(format, null);
        public string ToString(IFormatProvider provider) => ToString(null, provider);
        public string ToString(string format, IFormatProvider provider) =>
            NumberFormatter.Format(value, TypeCode.UInt32, format, provider);

        public static uint Parse(string s) => Parse(s, NumberStyles.Integer, null);
        public static uint Parse(string s, NumberStyles style) => Parse(s, style, null);
        public static uint Parse(string s, IFormatProvider provider) => Parse(s, NumberStyles.Integer, provider);
        public static bool TryParse(string s, out uint result) => TryParse(s, NumberStyles.Integer, null, out result);

        public static uint Parse(string s, NumberStyles style, IFormatProvider provider)
        {
            Parsed outcome = NumberParser.Integer(s, style, provider, TypeCode.UInt32, out long number);
            if (outcome != Parsed.Ok) throw NumberParser.Failure(outcome, "a UInt32");
            return (uint)number;
        }

        public static bool TryParse(string s, NumberStyles style, IFormatProvider provider, out uint result)
        {
            Parsed outcome = NumberParser.Integer(s, style, provider, TypeCode.UInt32, out long number);
            result = (uint)number;
            return outcome == Parsed.Ok;
        }

        public TypeCode GetTypeCode() => TypeCode.UInt32;
        bool IConvertible.ToBoolean(IFormatProvider provider) => Convert.ToBoolean(value);
        char IConvertible.ToChar(IFormatProvider provider) => Convert.ToChar(value);
        sbyte IConvertible.ToSByte(IFormatProvider provider) => Convert.ToSByte(value);
        byte IConvertible.ToByte(IFormatProvider provider) => Convert.ToByte(value);
        short IConvertible.ToInt16(IFormatProvider provider) => Convert.ToInt16(value);
        ushort IConvertible.ToUInt16(IFormatProvider provider) => Convert.ToUInt16(value);
        int IConvertible.ToInt32(IFormatProvider provider) => Convert.ToInt32(value);
        uint IConvertible.ToUInt32(IFormatProvider provider) => value;
        long IConvertible.ToInt64(IFormatProvider provider) => Convert.ToInt64(value);
        ulong IConvertible.ToUInt64(IFormatProvider provider) => Convert.ToUInt64(value);
        float IConvertible.ToSingle(IFormatProvider provider) => Convert.ToSingle(value);
        double IConvertible.ToDouble(IFormatProvider provider) => Convert.ToDouble(value);
        decimal IConvertible.ToDecimal(IFormatProvider provider) => Convert.ToDecimal(value);
        DateTime IConvertible.ToDateTime(IFormatProvider provider) => throw Error.InvalidCast("UInt32", "DateTime");
        object IConvertible.ToType(Type type, IFormatProvider provider) => Convert.ToType(this, type, provider);
    }
}
