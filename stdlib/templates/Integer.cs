//| assembly | $Type  | $type  | $min                 | $max                 | $hash
//| mscorlib | SByte  | sbyte  | -128                 | 127                  | value ^ value << 8
//| mscorlib | Byte   | byte   | 0                    | 255                  | value
//| mscorlib | Int16  | short  | -32768               | 32767                | (ushort)value + (value << 16)
//| mscorlib | UInt16 | ushort | 0                    | 65535                | value
//| mscorlib | Int32  | int    | -2147483648          | 2147483647           | value
//| mscorlib | UInt32 | uint   | 0                    | 4294967295           | (int)value
//| mscorlib | Int64  | long   | -9223372036854775808 | 9223372036854775807  | (int)(value ^ value >> 32)
//| mscorlib | UInt64 | ulong  | 0                    | 18446744073709551615 | (int)(value ^ value >> 32)

using System.Globalization;

namespace System
{
    [Serializable]
    public partial struct $Type : IFormattable
    {
        public const $type MinValue = $min;
        public const $type MaxValue = $max;
        private const NumberStyles DefaultStyle = NumberStyles.Integer;

        private readonly $type value;

        /// The narrow types give the difference.
        public int CompareTo($type value) =>
            sizeof($type) < sizeof(int) ? (int)this.value - (int)value : this.value < value ? -1 : this.value > value
                ? 1 : 0;
        public bool Equals($type obj) => value == obj;
        public override int GetHashCode() => $hash;

        public override string ToString() =>
            MinValue == 0 ? NumberFormatter.Digits((ulong)value) : NumberFormatter.Format((long)value);
        public string ToString(string format, IFormatProvider provider) =>
            NumberFormatter.Format((long)value, TypeCode.$Type, format, provider);

        private static Parsed Read(string s, NumberStyles style, IFormatProvider provider, out $type result)
        {
            Parsed outcome = NumberParser.Integer(s, style, provider, TypeCode.$Type, out long number);
            result = ($type)number;
            return outcome;
        }
    }
}
