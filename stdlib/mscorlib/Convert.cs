using System.Globalization;
using System.Runtime.CompilerServices;
using System.Text;

namespace System
{
    public static partial class Convert
    {
        private const int Base64LineBytes = 57;

        public static readonly object DBNull = System.DBNull.Value;

        public static bool IsDBNull(object value) => GetTypeCode(value) == TypeCode.DBNull;
        public static TypeCode GetTypeCode(object value) =>
            value == null ? TypeCode.Empty : (value as IConvertible)?.GetTypeCode() ?? TypeCode.Object;

        public static string ToString(string value) => value;
        public static string ToString(string value, IFormatProvider provider) => value;
        public static string ToString(object value) => ToString(value, null);

        public static string ToString(object value, IFormatProvider provider)
        {
            if (value is IConvertible convertible) return convertible.ToString(provider);
            return value is IFormattable formattable ? formattable.ToString(null, provider) : value == null ? ""
                : value.ToString();
        }

        public static object ChangeType(object value, Type conversionType) => ChangeType(value, conversionType, null);

        public static object ChangeType(object value, Type conversionType, IFormatProvider provider)
        {
            if (conversionType == null) throw Error.Null("conversionType");
            if (value == null)
                return conversionType.IsValueType
                    ? throw new InvalidCastException("Null object cannot be converted to a value type.") : value;
            if (value.GetType() == conversionType) return value;
            if (conversionType == typeof(object) && value is IConvertible) return value;
            return IsBaseType(conversionType) ? ChangeType(value, Type.GetTypeCode(conversionType), provider)
                : Convertible(value).ToType(conversionType, provider);
        }

        public static object ChangeType(object value, TypeCode typeCode) => ChangeType(value, typeCode, null);

        public static object ChangeType(object value, TypeCode typeCode, IFormatProvider provider)
        {
            if (value == null
                && (typeCode == TypeCode.Empty || typeCode == TypeCode.String || typeCode == TypeCode.Object))
                return null;
            IConvertible source = Convertible(value);
            switch (typeCode)
            {
                case TypeCode.Boolean: return source.ToBoolean(provider);
                case TypeCode.Char: return source.ToChar(provider);
                case TypeCode.SByte: return source.ToSByte(provider);
                case TypeCode.Byte: return source.ToByte(provider);
                case TypeCode.Int16: return source.ToInt16(provider);
                case TypeCode.UInt16: return source.ToUInt16(provider);
                case TypeCode.Int32: return source.ToInt32(provider);
                case TypeCode.UInt32: return source.ToUInt32(provider);
                case TypeCode.Int64: return source.ToInt64(provider);
                case TypeCode.UInt64: return source.ToUInt64(provider);
                case TypeCode.Single: return source.ToSingle(provider);
                case TypeCode.Double: return source.ToDouble(provider);
                case TypeCode.Decimal: return source.ToDecimal(provider);
                case TypeCode.DateTime: return source.ToDateTime(provider);
                case TypeCode.String: return source.ToString(provider);
                case TypeCode.Object: return value;
                case TypeCode.Empty:
                case TypeCode.DBNull: throw new InvalidCastException("Object cannot be cast to " + typeCode + ".");
                default: throw Error.Argument("Unknown TypeCode value.");
            }
        }

        /// IConvertible.ToType for the base types.
        internal static object ToType(IConvertible value, Type type, IFormatProvider provider)
        {
            if (type == null) throw Error.Null("type");
            if (type.IsInstanceOfType(value)) return value;
            if (!IsBaseType(type)) throw Error.InvalidCast(value.GetType().FullName, type.FullName);
            return ChangeType(value, Type.GetTypeCode(type), provider);
        }

        private static bool IsBaseType(Type type) => Type.GetTypeCode(type) >= TypeCode.Boolean && !type.IsEnum;
        private static IConvertible Convertible(object value) =>
            value as IConvertible ?? throw new InvalidCastException("Object must implement IConvertible.");

        private static double Rounded(double value, double min, double max, TypeCode type)
        {
            value = Math.Round(value);
            return value >= min && value < max + 1 ? value : throw Error.Overflow(type);
        }

        public static string ToString(byte value, int toBase) => ToBase(value, toBase, TypeCode.Byte);
        public static string ToString(short value, int toBase) => ToBase(value, toBase, TypeCode.Int16);
        public static string ToString(int value, int toBase) => ToBase(value, toBase, TypeCode.Int32);
        public static string ToString(long value, int toBase) => ToBase(value, toBase, TypeCode.Int64);

        private static string ToBase(long value, int radix, TypeCode type)
        {
            CheckBase(radix);
            if (radix == 10) return value.ToString(CultureInfo.InvariantCulture);
            ulong bits = (ulong)value & NumberFormatter.Mask(type);
            int shift = Intrinsics.TrailingZeroCount((uint)radix);
            string text = Intrinsics.AllocateString((63 - Intrinsics.LeadingZeroCount(bits | 1)) / shift + 1);
            for (int i = text.Length - 1; i >= 0; i--, bits >>= shift)
                text.At(i) = "0123456789abcdef"[(int)bits & radix - 1];
            return text;
        }

        private static long FromBase(string value, int radix, TypeCode type)
        {
            CheckBase(radix);
            if (value == null) return 0;
            if (value.Length == 0) throw Error.Index();
            bool negative = value[0] == '-';
            if (negative && radix != 10)
                throw Error.Argument("String cannot contain a minus sign if the base is not 10.");
            int start = negative || value[0] == '+' ? 1 : 0;
            if (radix == 16 && value.HasAt(start, "0x", CompareOptions.OrdinalIgnoreCase)) start += 2;
            ulong magnitude = 0, limit = radix == 10 ? NumberParser.Limit(type, negative) : NumberFormatter.Mask(type);
            int i = start;
            for (; char.DigitValue(value.At(i)) < radix; i++)
            {
                uint digit = (uint)char.DigitValue(value[i]);
                if (digit > limit || magnitude > (limit - digit) / (uint)radix) throw Error.Overflow(type);
                magnitude = magnitude * (uint)radix + digit;
            }
            if (i == start) throw Error.Format("Could not find any recognizable digits.");
            if (i < value.Length)
                throw Error.Format("Additional non-parsable characters are at the end of the string.");
            return negative ? -(long)magnitude : (long)magnitude;
        }

        private static void CheckBase(int radix)
        {
            if (radix != 2 && radix != 8 && radix != 10 && radix != 16) throw Error.Argument("Invalid Base.");
        }

        public static string ToBase64String(byte[] inArray) => ToBase64String(inArray, Base64FormattingOptions.None);
        public static string ToBase64String(byte[] inArray, Base64FormattingOptions options) =>
            ToBase64String(inArray, 0, (inArray ?? throw Error.Null("inArray")).Length, options);
        public static string ToBase64String(byte[] inArray, int offset, int length) =>
            ToBase64String(inArray, offset, length, Base64FormattingOptions.None);

        public static string ToBase64String(byte[] inArray, int offset, int length, Base64FormattingOptions options)
        {
            Check.Span((inArray ?? throw Error.Null("inArray")).Length, offset, length);
            if (length == 0) return "";
            if (options == Base64FormattingOptions.InsertLineBreaks)
            {
                var lines = new string[(length - 1) / Base64LineBytes + 1];
                for (int i = 0, done = 0; i < lines.Length; i++, done += Base64LineBytes)
                    lines[i] = ToBase64String(inArray, offset + done, Math.Min(Base64LineBytes, length - done));
                return string.Join("\r\n", lines);
            }
            string text = Intrinsics.AllocateString(checked((length + 2) / 3 * 4));
            NativeEncoding.ToBase64(ref inArray[offset], length, ref text.First);
            return text;
        }

        public static int ToBase64CharArray(byte[] inArray, int offsetIn, int length, char[] outArray, int offsetOut)
        {
            string text = ToBase64String(inArray, offsetIn, length);
            text.CopyTo(0, outArray, offsetOut, text.Length);
            return text.Length;
        }

        public static byte[] FromBase64CharArray(char[] inArray, int offset, int length) =>
            FromBase64String(new string(inArray, offset, length));

        public static byte[] FromBase64String(string s)
        {
            int digits = (s ?? throw Error.Null("s")).Length;
            while (digits > 0 && s[digits - 1] == '=') digits--;
            var bytes = new byte[digits * 3L / 4];
            int count = NativeEncoding.FromBase64(ref s.First, s.Length, ref Array.At(bytes, 0), bytes.Length);
            if (count < 0)
                throw Error.Format(
                    "The input is not a valid Base-64 string as it contains a non-base 64 character, more than "
                    + "two padding characters, or an illegal character among the padding characters. ");
            return count == bytes.Length ? bytes : Array.Slice(bytes, 0, count);
        }
    }
}
