using System.Globalization;

namespace System
{
    [Serializable]
    public struct Int64 : IComparable, IFormattable, IConvertible, IComparable<long>, IEquatable<long>
    {
        public const long MinValue = -9223372036854775808;
        public const long MaxValue = 9223372036854775807;

        private readonly long value;

        public int CompareTo(long value) => this.value < value ? -1 : this.value > value ? 1 : 0;

        public int CompareTo(object value)
        {
            if (value == null) return 1;
            if (!(value is long)) throw Error.MustBe("Int64");
            return CompareTo((long)value);
        }

        public bool Equals(long obj) => value == obj;
        public override bool Equals(object obj) => obj is long && value == (long)obj;
        public override int GetHashCode() => (int)value ^ (int)(value >> 32);

        public override string ToString() => NumberFormatter.Format(value);
        public string ToString(string format) => ToString(format, null);
        public string ToString(IFormatProvider provider) => ToString(null, provider);
        public string ToString(string format, IFormatProvider provider) =>
            NumberFormatter.Format(value, TypeCode.Int64, format, provider);

        public static long Parse(string s) => Parse(s, NumberStyles.Integer, null);
        public static long Parse(string s, NumberStyles style) => Parse(s, style, null);
        public static long Parse(string s, IFormatProvider provider) => Parse(s, NumberStyles.Integer, provider);
        public static bool TryParse(string s, out long result) => TryParse(s, NumberStyles.Integer, null, out result);

        public static long Parse(string s, NumberStyles style, IFormatProvider provider)
        {
            Parsed outcome = NumberParser.Integer(s, style, provider, TypeCode.Int64, out long number);
            if (outcome != Parsed.Ok) throw NumberParser.Failure(outcome, "an Int64");
            return number;
        }

        public static bool TryParse(string s, NumberStyles style, IFormatProvider provider, out long result)
        {
            Parsed outcome = NumberParser.Integer(s, style, provider, TypeCode.Int64, out long number);
            result = number;
            return outcome == Parsed.Ok;
        }

        public TypeCode GetTypeCode() => TypeCode.Int64;
        bool IConvertible.ToBoolean(IFormatProvider provider) => Convert.ToBoolean(value);
        char IConvertible.ToChar(IFormatProvider provider) => Convert.ToChar(value);
        sbyte IConvertible.ToSByte(IFormatProvider provider) => Convert.ToSByte(value);
        byte IConvertible.ToByte(IFormatProvider provider) => Convert.ToByte(value);
        short IConvertible.ToInt16(IFormatProvider provider) => Convert.ToInt16(value);
        ushort IConvertible.ToUInt16(IFormatProvider provider) => Convert.ToUInt16(value);
        int IConvertible.ToInt32(IFormatProvider provider) => Convert.ToInt32(value);
        uint IConvertible.ToUInt32(IFormatProvider provider) => Convert.ToUInt32(value);
        long IConvertible.ToInt64(IFormatProvider provider) => value;
        ulong IConvertible.ToUInt64(IFormatProvider provider) => Convert.ToUInt64(value);
        float IConvertible.ToSingle(IFormatProvider provider) => Convert.ToSingle(value);
        double IConvertible.ToDouble(IFormatProvider provider) => Convert.ToDouble(value);
        decimal IConvertible.ToDecimal(IFormatProvider provider) => Convert.ToDecimal(value);
        DateTime IConvertible.ToDateTime(IFormatProvider provider) => throw Error.InvalidCast("Int64", "DateTime");
        object IConvertible.ToType(Type type, IFormatProvider provider) => Convert.ToType(this, type, provider);
    }
}
