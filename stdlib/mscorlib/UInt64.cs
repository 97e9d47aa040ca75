using System.Globalization;

namespace System
{
    [Serializable]
    public struct UInt64 : IComparable, IFormattable, IConvertible, IComparable<ulong>, IEquatable<ulong>
    {
        public const ulong MinValue = 0;
        public const ulong MaxValue = 18446744073709551615;

        private readonly ulong value;

        public int CompareTo(ulong value) => this.value < value ? -1 : this.value > value ? 1 : 0;

        public int CompareTo(object value)
        {
            if (value == null) return 1;
            if (!(value is ulong)) throw Error.MustBe("UInt64");
            return CompareTo((ulong)value);
        }

        public bool Equals(ulong obj) => value == obj;
        public override bool Equals(object obj) => obj is ulong && value == (ulong)obj;
        public override int GetHashCode() => (int)value ^ (int)(value >> 32);

        public override string ToString() => NumberFormatter.Digits(value);
        public string ToString(string format) => ToString(format, null);
        public string ToString(IFormatProvider provider) => ToString(null, provider);
        public string ToString(string format, IFormatProvider provider) =>
            NumberFormatter.Format((long)value, TypeCode.UInt64, format, provider);

        public static ulong Parse(string s) => Parse(s, NumberStyles.Integer, null);
        public static ulong Parse(string s, NumberStyles style) => Parse(s, style, null);
        public static ulong Parse(string s, IFormatProvider provider) => Parse(s, NumberStyles.Integer, provider);
        public static bool TryParse(string s, out ulong result) => TryParse(s, NumberStyles.Integer, null, out result);

        public static ulong Parse(string s, NumberStyles style, IFormatProvider provider)
        {
            Parsed outcome = NumberParser.Integer(s, style, provider, TypeCode.UInt64, out long number);
            if (outcome != Parsed.Ok) throw NumberParser.Failure(outcome, "a UInt64");
            return (ulong)number;
        }

        public static bool TryParse(string s, NumberStyles style, IFormatProvider provider, out ulong result)
        {
            Parsed outcome = NumberParser.Integer(s, style, provider, TypeCode.UInt64, out long number);
            result = (ulong)number;
            return outcome == Parsed.Ok;
        }

        public TypeCode GetTypeCode() => TypeCode.UInt64;
        bool IConvertible.ToBoolean(IFormatProvider provider) => Convert.ToBoolean(value);
        char IConvertible.ToChar(IFormatProvider provider) => Convert.ToChar(value);
        sbyte IConvertible.ToSByte(IFormatProvider provider) => Convert.ToSByte(value);
        byte IConvertible.ToByte(IFormatProvider provider) => Convert.ToByte(value);
        short IConvertible.ToInt16(IFormatProvider provider) => Convert.ToInt16(value);
        ushort IConvertible.ToUInt16(IFormatProvider provider) => Convert.ToUInt16(value);
        int IConvertible.ToInt32(IFormatProvider provider) => Convert.ToInt32(value);
        uint IConvertible.ToUInt32(IFormatProvider provider) => Convert.ToUInt32(value);
        long IConvertible.ToInt64(IFormatProvider provider) => Convert.ToInt64(value);
        ulong IConvertible.ToUInt64(IFormatProvider provider) => value;
        float IConvertible.ToSingle(IFormatProvider provider) => Convert.ToSingle(value);
        double IConvertible.ToDouble(IFormatProvider provider) => Convert.ToDouble(value);
        decimal IConvertible.ToDecimal(IFormatProvider provider) => Convert.ToDecimal(value);
        DateTime IConvertible.ToDateTime(IFormatProvider provider) => throw Error.InvalidCast("UInt64", "DateTime");
        object IConvertible.ToType(Type type, IFormatProvider provider) => Convert.ToType(this, type, provider);
    }
}
