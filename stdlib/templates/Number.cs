//| assembly | $Type
//| mscorlib | SByte
//| mscorlib | Byte
//| mscorlib | Int16
//| mscorlib | UInt16
//| mscorlib | Int32
//| mscorlib | UInt32
//| mscorlib | Int64
//| mscorlib | UInt64
//| mscorlib | Single
//| mscorlib | Double
//| mscorlib | Decimal

using System.Globalization;

namespace System
{
    public partial struct $Type
    {
        public string ToString(string format) => ToString(format, null);
        public string ToString(IFormatProvider provider) => ToString(null, provider);

        public static $Type Parse(string s) => Parse(s, DefaultStyle, null);
        public static $Type Parse(string s, NumberStyles style) => Parse(s, style, null);
        public static $Type Parse(string s, IFormatProvider provider) => Parse(s, DefaultStyle, provider);

        public static $Type Parse(string s, NumberStyles style, IFormatProvider provider)
        {
            Parsed outcome = Read(s, style, provider, out $Type result);
            return outcome == Parsed.Ok ? result : throw NumberParser.Failure(outcome, TypeCode.$Type);
        }

        public static bool TryParse(string s, out $Type result) => TryParse(s, DefaultStyle, null, out result);
        public static bool TryParse(string s, NumberStyles style, IFormatProvider provider, out $Type result) =>
            Read(s, style, provider, out result) == Parsed.Ok;
    }
}
