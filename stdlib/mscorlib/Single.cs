using System.Globalization;
using System.Runtime.CompilerServices;

namespace System
{
    [Serializable]
    public struct Single : IComparable, IFormattable, IConvertible, IComparable<float>, IEquatable<float>
    {
        public const float MinValue = -3.40282347E+38f;
        public const float MaxValue = 3.40282347E+38f;
        public const float Epsilon = 1.401298E-45f;
        public const float NegativeInfinity = -1.0f / 0.0f;
        public const float PositiveInfinity = 1.0f / 0.0f;
        public const float NaN = 0.0f / 0.0f;

        private readonly float value;

        public static bool IsNaN(float f) => !(f <= PositiveInfinity);
        public static bool IsInfinity(float f) => f == PositiveInfinity || f == NegativeInfinity;
        public static bool IsPositiveInfinity(float f) => f == PositiveInfinity;
        public static bool IsNegativeInfinity(float f) => f == NegativeInfinity;

        public static bool operator ==(float left, float right) => left == right;
        public static bool operator !=(float left, float right) => left != right;
        public static bool operator <(float left, float right) => left < right;
        public static bool operator >(float left, float right) => left > right;
        public static bool operator <=(float left, float right) => left <= right;
        public static bool operator >=(float left, float right) => left >= right;

        public int CompareTo(float value)
        {
            if (this.value < value) return -1;
            if (this.value > value) return 1;
            if (this.value == value) return 0;
            return !IsNaN(this.value) ? 1 : IsNaN(value) ? 0 : -1;
        }

        public int CompareTo(object value)
        {
            if (value == null) return 1;
            if (!(value is float)) throw Error.MustBe("Single");
            return CompareTo((float)value);
        }

        public bool Equals(float obj) => value == obj || IsNaN(value) && IsNaN(obj);
        public override bool Equals(object obj) => obj is float && Equals((float)obj);

        public override int GetHashCode()
        {
            // Equal values hash alike: both zeros, and every NaN.
            if (value == 0 || IsNaN(value)) return 0;
            float copy = value;
            return Intrinsics.As<float, int>(ref copy);
        }

        public override string ToString() => ToString(null, null);
        public string ToString(string format) => ToString(format, null);
        public string ToString(IFormatProvider provider) => ToString(null, provider);
        public string ToString(string format, IFormatProvider provider) =>
            NumberFormatter.Format(value, true, format, provider);

        public static float Parse(string s) => Parse(s, NumberParser.FloatStyle, null);
        public static float Parse(string s, NumberStyles style) => Parse(s, style, null);
        public static float Parse(string s, IFormatProvider provider) => Parse(s, NumberParser.FloatStyle, provider);
        public static bool TryParse(string s, out float result) =>
            TryParse(s, NumberParser.FloatStyle, null, out result);

        public static float Parse(string s, NumberStyles style, IFormatProvider provider)
        {
            Parsed outcome = NumberParser.Float(s, style, provider, TypeCode.Single, out double number);
            if (outcome != Parsed.Ok) throw NumberParser.Failure(outcome, "a Single");
            return (float)number;
        }

        public static bool TryParse(string s, NumberStyles style, IFormatProvider provider, out float result)
        {
            Parsed outcome = NumberParser.Float(s, style, provider, TypeCode.Single, out double number);
            result = (float)number;
            return outcome == Parsed.Ok;
        }

        public TypeCode GetTypeCode() => TypeCode.Single;
        bool IConvertible.ToBoolean(IFormatProvider provider) => Convert.ToBoolean(value);
        char IConvertible.ToChar(IFormatProvider provider) => throw Error.InvalidCast("Single", "Char");
        sbyte IConvertible.ToSByte(IFormatProvider provider) => Convert.ToSByte(value);
        byte IConvertible.ToByte(IFormatProvider provider) => Convert.ToByte(value);
        short IConvertible.ToInt16(IFormatProvider provider) => Convert.ToInt16(value);
        ushort IConvertible.ToUInt16(IFormatProvider provider) => Convert.ToUInt16(value);
        int IConvertible.ToInt32(IFormatProvider provider) => Convert.ToInt32(value);
        uint IConvertible.ToUInt32(IFormatProvider provider) => Convert.ToUInt32(value);
        long IConvertible.ToInt64(IFormatProvider provider) => Convert.ToInt64(value);
        ulong IConvertible.ToUInt64(IFormatProvider provider) => Convert.ToUInt64(value);
        float IConvertible.ToSingle(IFormatProvider provider) => value;
        double IConvertible.ToDouble(IFormatProvider provider) => Convert.ToDouble(value);
        decimal IConvertible.ToDecimal(IFormatProvider provider) => Convert.ToDecimal(value);
        DateTime IConvertible.ToDateTime(IFormatProvider provider) => throw Error.InvalidCast("Single", "DateTime");
        object IConvertible.ToType(Type type, IFormatProvider provider) => Convert.ToType(this, type, provider);
    }
}
