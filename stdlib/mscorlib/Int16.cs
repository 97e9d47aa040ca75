using System.Globalization;

namespace System
{
    [Serializable]
    public struct Int16 : IComparable, IFormattable, IConvertible, IComparable<short>, IEquatable<short>
    {
        public const short MinValue = -32768;
        public const short MaxValue = 32767;

        private readonly short value;

        public int CompareTo(short value) => this.value - value;

        public int CompareTo(object value)
        {
            if (value == null) return 1;
            if (!(value is short)) throw Error.MustBe("Int16");
            return CompareTo((short)value);
        }

        public bool Equals(short obj) => value == obj;
        public override bool Equals(object obj) => obj is short && value == (short)obj;
        public override int GetHashCode() => (ushort)value | value << 16;

        public override string ToString() => NumberFormatter.Format(value);
        public string ToString(string format) => ToString(format, null);
        public string ToString(IFormatProvider provider) => ToString(null, provider);
        public string ToString(string format, IFormatProvider provider) =>
            NumberFormatter.Format(value, TypeCode.Int16, format, provider);

        public static short Parse(string s) => Parse(s, NumberStyles.Integer, null);
        public static short Parse(string s, NumberStyles style) => Parse(s, style, null);
        public static short Parse(string s, IFormatProvider provider) => Parse(s, NumberStyles.Integer, provider);
        public static bool TryParse(string s, out short result) => TryParse(s, NumberStyles.Integer, null, out result);

        public static short Parse(string s, NumberStyles style, IFormatProvider provider)
        {
            Parsed outcome = NumberParser.Integer(s, style, provider, TypeCode.Int16, out long number);
            if (outcome != Parsed.Ok) throw NumberParser.Failure(outcome, "an Int16");
            return (short)number;
        }

        public static bool TryParse(string s, NumberStyles style, IFormatProvider provider, out short result)
        {
            Parsed outcome = NumberParser.Integer(s, style, provider, TypeCode.Int16, out long number);
            result = (short)number;
            return outcome == Parsed.Ok;
        }

        public TypeCode GetTypeCode() => TypeCode.Int16;
        bool IConvertible.ToBoolean(IFormatProvider provider) => Convert.ToBoolean(value);
        char IConvertible.ToChar(IFormatProvider provider) => Convert.ToChar(value);
        sbyte IConvertible.ToSByte(IFormatProvider provider) => Convert.ToSByte(value);
        byte IConvertible.ToByte(IFormatProvider provider) => Convert.ToByte(value);
        short IConvertible.ToInt16(IFormatProvider provider) => value;
        ushort IConvertible.ToUInt16(IFormatProvider provider) => Convert.ToUInt16(value);
        int IConvertible.ToInt32(IFormatProvider provider) => Convert.ToInt32(value);
        uint IConvertible.ToUInt32(IFormatProvider provider) => Convert.ToUInt32(value);
        long IConvertible.ToInt64(IFormatProvider provider) => Convert.ToInt64(value);
        ulong IConvertible.ToUInt64(IFormatProvider provider) => Convert.ToUInt64(value);
        float IConvertible.ToSingle(IFormatProvider provider) => Convert.ToSingle(value);
        double IConvertible.ToDouble(IFormatProvider provider) => Convert.ToDouble(value);
        decimal IConvertible.ToDecimal(IFormatProvider provider) => Convert.ToDecimal(value);
        DateTime IConvertible.ToDateTime(IFormatProvider provider) => throw Error.InvalidCast("Int16", "DateTime");
        object IConvertible.ToType(Type type, IFormatProvider provider) => Convert.ToType(this, type, provider);
    }
}
