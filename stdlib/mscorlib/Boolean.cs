namespace System
{
    [Serializable]
    public struct Boolean : IComparable, IConvertible, IComparable<bool>, IEquatable<bool>
    {
        public static readonly string TrueString = "True";
        public static readonly string FalseString = "False";

        private readonly bool value;

        public int CompareTo(bool value) => this.value == value ? 0 : value ? -1 : 1;

        public int CompareTo(object obj)
        {
            if (obj == null) return 1;
            if (!(obj is bool)) throw Error.MustBe("Boolean");
            return CompareTo((bool)obj);
        }

        public bool Equals(bool obj) => value == obj;
        public override bool Equals(object obj) => obj is bool && value == (bool)obj;
        public override int GetHashCode() => value ? 1 : 0;
        public override string ToString() => value ? "True" : "False";
        public string ToString(IFormatProvider provider) => ToString();

        public static bool Parse(string value)
        {
            if (value == null) throw Error.Null("value");
            if (!TryParse(value, out bool result))
                throw new FormatException("String was not recognized as a valid Boolean.");
            return result;
        }

        public static bool TryParse(string value, out bool result)
        {
            value = value?.Trim().Trim('\0').Trim();
            result = string.Equals(value, "True", StringComparison.OrdinalIgnoreCase);
            return result || string.Equals(value, "False", StringComparison.OrdinalIgnoreCase);
        }

        public TypeCode GetTypeCode() => TypeCode.Boolean;
        bool IConvertible.ToBoolean(IFormatProvider provider) => value;
        char IConvertible.ToChar(IFormatProvider provider) => throw Error.InvalidCast("Boolean", "Char");
        sbyte IConvertible.ToSByte(IFormatProvider provider) => Convert.ToSByte(value);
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
        DateTime IConvertible.ToDateTime(IFormatProvider provider) => throw Error.InvalidCast("Boolean", "DateTime");
        object IConvertible.ToType(Type type, IFormatProvider provider) => Convert.ToType(this, type, provider);
    }
}
