using System.Globalization;

namespace System
{
    [Serializable]
    public struct Double : IComparable, IFormattable, IConvertible, IComparable<double>, IEquatable<double>
    {
        public const double MinValue = -1.7976931348623157E+308;
        public const double MaxValue = 1.7976931348623157E+308;
        public const double Epsilon = 4.9406564584124654E-324;
        public const double NegativeInfinity = -1.0 / 0.0;
        public const double PositiveInfinity = 1.0 / 0.0;
        public const double NaN = 0.0 / 0.0;

        private readonly double value;

        public static bool IsNaN(double d) => !(d <= PositiveInfinity);
        public static bool IsInfinity(double d) => d == PositiveInfinity || d == NegativeInfinity;
        public static bool IsPositiveInfinity(double d) => d == PositiveInfinity;
        public static bool IsNegativeInfinity(double d) => d == NegativeInfinity;

        public static bool operator ==(double left, double right) => left == right;
        public static bool operator !=(double left, double right) => left != right;
        public static bool operator <(double left, double right) => left < right;
        public static bool operator >(double left, double right) => left > right;
        public static bool operator <=(double left, double right) => left <= right;
        public static bool operator >=(double left, double right) => left >= right;

        public int CompareTo(double value)
        {
            if (this.value < value) return -1;
            if (this.value > value) return 1;
            if (this.value == value) return 0;
            return !IsNaN(this.value) ? 1 : IsNaN(value) ? 0 : -1;
        }

        public int CompareTo(object value)
        {
            if (value == null) return 1;
            if (!(value is double)) throw Error.MustBe("Double");
            return CompareTo((double)value);
        }

        public bool Equals(double obj) => value == obj || IsNaN(value) && IsNaN(obj);
        public override bool Equals(object obj) => obj is double && Equals((double)obj);

        public override int GetHashCode()
        {
            // Equal values hash alike: both zeros, and every NaN.
            if (value == 0 || IsNaN(value)) return 0;
            long bits = BitConverter.DoubleToInt64Bits(value);
            return (int)bits ^ (int)(bits >> 32);
        }

        public override string ToString() => ToString(null, null);
        public string ToString(string format) => ToString(format, null);
        public string ToString(IFormatProvider provider) => ToString(null, provider);
        public string ToString(string format, IFormatProvider provider) =>
            NumberFormatter.Format(value, false, format, provider);

        public static double Parse(string s) => Parse(s, NumberParser.FloatStyle, null);
        public static double Parse(string s, NumberStyles style) => Parse(s, style, null);
        public static double Parse(string s, IFormatProvider provider) => Parse(s, NumberParser.FloatStyle, provider);
        public static bool TryParse(string s, out double result) =>
            TryParse(s, NumberParser.FloatStyle, null, out result);

        public static double Parse(string s, NumberStyles style, IFormatProvider provider)
        {
            Parsed outcome = NumberParser.Float(s, style, provider, TypeCode.Double, out double number);
            if (outcome != Parsed.Ok) throw NumberParser.Failure(outcome, "a Double");
            return number;
        }

        public static bool TryParse(string s, NumberStyles style, IFormatProvider provider, out double result)
        {
            Parsed outcome = NumberParser.Float(s, style, provider, TypeCode.Double, out double number);
            result = number;
            return outcome == Parsed.Ok;
        }

        public TypeCode GetTypeCode() => TypeCode.Double;
        bool IConvertible.ToBoolean(IFormatProvider provider) => Convert.ToBoolean(value);
        char IConvertible.ToChar(IFormatProvider provider) => throw Error.InvalidCast("Double", "Char");
        sbyte IConvertible.ToSByte(IFormatProvider provider) => Convert.ToSByte(value);
        byte IConvertible.ToByte(IFormatProvider provider) => Convert.ToByte(value);
        short IConvertible.ToInt16(IFormatProvider provider) => Convert.ToInt16(value);
        ushort IConvertible.ToUInt16(IFormatProvider provider) => Convert.ToUInt16(value);
        int IConvertible.ToInt32(IFormatProvider provider) => Convert.ToInt32(value);
        uint IConvertible.ToUInt32(IFormatProvider provider) => Convert.ToUInt32(value);
        long IConvertible.ToInt64(IFormatProvider provider) => Convert.ToInt64(value);
        ulong IConvertible.ToUInt64(IFormatProvider provider) => Convert.ToUInt64(value);
        float IConvertible.ToSingle(IFormatProvider provider) => Convert.ToSingle(value);
        double IConvertible.ToDouble(IFormatProvider provider) => value;
        decimal IConvertible.ToDecimal(IFormatProvider provider) => Convert.ToDecimal(value);
        DateTime IConvertible.ToDateTime(IFormatProvider provider) => throw Error.InvalidCast("Double", "DateTime");
        object IConvertible.ToType(Type type, IFormatProvider provider) => Convert.ToType(this, type, provider);
    }
}
