using System.Globalization;

namespace System
{
    [Serializable]
    public struct SByte : IComparable, IFormattable, IConvertible, IComparable<sbyte>, IEquatable<sbyte>
    {
        public const sbyte MinValue = -128;
        public const sbyte MaxValue = 127;

        private readonly sbyte value;

        public int CompareTo(sbyte value) => this.value - value;

        public int CompareTo(object obj)
        {
            if (obj == null) return 1;
            if (!(obj is sbyte)) throw Error.MustBe("SByte");
            return CompareTo((sbyte)obj);
        }

        public bool Equals(sbyte obj) => value == obj;
        public override bool Equals(object obj) => obj is sbyte && value == (sbyte)obj;
        public override int GetHashCode() => value ^ value << 8;

        public override string ToString() => NumberFormatter.Format(value);
        public string ToString(string format) => ToString(format, null);
        public string ToString(IFormatProvider provider) => ToString(null, provider);
        public string ToString(string format, IFormatProvider provider) =>
            NumberFormatter.Format(value, TypeCode.SByte, format, provider);

        public static sbyte Parse(string s) => Parse(s, NumberStyles.Integer, null);
        public static sbyte Parse(string s, NumberStyles style) => Parse(s, style, null);
        public static sbyte Parse(string s, IFormatProvider provider) => Parse(s, NumberStyles.Integer, provider);
        public static bool TryParse(string s, out sbyte result) => TryParse(s, NumberStyles.Integer, null, out result);

        public static sbyte Parse(string s, NumberStyles style, IFormatProvider provider)
        {
            Parsed outcome = NumberParser.Integer(s, style, provider, TypeCode.SByte, out long number);
            if (outcome != Parsed.Ok) throw NumberParser.Failure(outcome, "a signed byte");
            return (sbyte)number;
        }

        public static bool TryParse(string s, NumberStyles style, IFormatProvider provider, out sbyte result)
        {
            Parsed outcome = NumberParser.Integer(s, style, provider, TypeCode.SByte, out long number);
            result = (sbyte)number;
            return outcome == Parsed.Ok;
        }

        public TypeCode GetTypeCode() => TypeCode.SByte;
        bool IConvertible.ToBoolean(IFormatProvider provider) => Convert.ToBoolean(value);
        char IConvertible.ToChar(IFormatProvider provider) => Convert.ToChar(value);
        sbyte IConvertible.ToSByte(IFormatProvider provider) => value;
        byte IConvertible.ToByte(IFormatProvider provider) => Convert.ToByte(value);
        short IConvertible.ToInt16(IFormatProvider provider) => Convert.ToInt16(value);
        ushort IConvertible.ToUInt16(IFormatProvider provider) => Convert.ToUInt16(value);
        int IConvertible.ToInt32(IFormatProvider provider) => Convert.ToInt32(value);
        uint IConvertible.ToUInt32(IFormatProvider provider) => Convert.ToUInt32(value);
        long IConvertible.ToInt64(IFormatProvider provider) => Convert.ToInt64(value);
        ulong IConvertible.ToUInt64(IFormatProvider provider) => Convert.ToUInt64(value);
        float IConvertible.ToSingle(IFormatProvider provider) => Convert.ToSingle(value);
        double IConvertible.ToDouble(IFormatProvider provider) => Convert.ToDouble(value);
        decimal IConvertible.ToDecimal(IFormatProvider provider) => Convert.ToDecimal(value);
        DateTime IConvertible.ToDateTime(IFormatProvider provider) => throw Error.InvalidCast("SByte", "DateTime");
        object IConvertible.ToType(Type type, IFormatProvider provider) => Convert.ToType(this, type, provider);
    }
}
