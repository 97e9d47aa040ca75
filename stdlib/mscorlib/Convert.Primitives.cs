namespace System
{
    /// The conversions between each pair of base types.
    public static partial class Convert
    {

        public static bool ToBoolean(object value) => ToBoolean(value, null);
        public static bool ToBoolean(object value, IFormatProvider provider) =>
            value == null ? false : ((IConvertible)value).ToBoolean(provider);
        public static bool ToBoolean(string value) => value != null && bool.Parse(value);
        public static bool ToBoolean(string value, IFormatProvider provider) => ToBoolean(value);
        public static bool ToBoolean(bool value) => value;
        public static bool ToBoolean(char value) => throw Error.InvalidCast("Char", "Boolean");
        public static bool ToBoolean(sbyte value) => value != 0;
        public static bool ToBoolean(byte value) => value != 0;
        public static bool ToBoolean(short value) => value != 0;
        public static bool ToBoolean(ushort value) => value != 0;
        public static bool ToBoolean(int value) => value != 0;
        public static bool ToBoolean(uint value) => value != 0;
        public static bool ToBoolean(long value) => value != 0;
        public static bool ToBoolean(ulong value) => value != 0;
        public static bool ToBoolean(float value) => value != 0;
        public static bool ToBoolean(double value) => value != 0;
        public static bool ToBoolean(decimal value) => value != 0;
        public static bool ToBoolean(DateTime value) => throw Error.InvalidCast("DateTime", "Boolean");

        public static char ToChar(object value) => ToChar(value, null);
        public static char ToChar(object value, IFormatProvider provider) =>
            value == null ? '\0' : ((IConvertible)value).ToChar(provider);
        public static char ToChar(string value) => char.Parse(value);
        public static char ToChar(string value, IFormatProvider provider) => char.Parse(value);
        public static char ToChar(bool value) => throw Error.InvalidCast("Boolean", "Char");
        public static char ToChar(char value) => value;
        public static char ToChar(sbyte value) => value >= 0 ? (char)value : throw Error.Overflow(TypeCode.Char);
        public static char ToChar(byte value) => (char)value;
        public static char ToChar(short value) => value >= 0 ? (char)value : throw Error.Overflow(TypeCode.Char);
        public static char ToChar(ushort value) => (char)value;
        public static char ToChar(int value) =>
            value >= 0 && value <= char.MaxValue ? (char)value : throw Error.Overflow(TypeCode.Char);
        public static char ToChar(uint value) =>
            value <= char.MaxValue ? (char)value : throw Error.Overflow(TypeCode.Char);
        public static char ToChar(long value) =>
            value >= 0 && value <= char.MaxValue ? (char)value : throw Error.Overflow(TypeCode.Char);
        public static char ToChar(ulong value) =>
            value <= char.MaxValue ? (char)value : throw Error.Overflow(TypeCode.Char);
        public static char ToChar(float value) => throw Error.InvalidCast("Single", "Char");
        public static char ToChar(double value) => throw Error.InvalidCast("Double", "Char");
        public static char ToChar(decimal value) => throw Error.InvalidCast("Decimal", "Char");
        public static char ToChar(DateTime value) => throw Error.InvalidCast("DateTime", "Char");

        public static sbyte ToSByte(object value) => ToSByte(value, null);
        public static sbyte ToSByte(object value, IFormatProvider provider) =>
            value == null ? default(sbyte) : ((IConvertible)value).ToSByte(provider);
        public static sbyte ToSByte(string value) => ToSByte(value, (IFormatProvider)null);
        public static sbyte ToSByte(string value, IFormatProvider provider) =>
            value == null ? default(sbyte) : sbyte.Parse(value, provider);
        public static sbyte ToSByte(string value, int fromBase) => (sbyte)FromBase(value, fromBase, TypeCode.SByte);
        public static sbyte ToSByte(bool value) => (sbyte)(value ? 1 : 0);
        public static sbyte ToSByte(char value) =>
            value <= sbyte.MaxValue ? (sbyte)value : throw Error.Overflow(TypeCode.SByte);
        public static sbyte ToSByte(sbyte value) => value;
        public static sbyte ToSByte(byte value) =>
            value <= sbyte.MaxValue ? (sbyte)value : throw Error.Overflow(TypeCode.SByte);
        public static sbyte ToSByte(short value) =>
            value >= sbyte.MinValue && value <= sbyte.MaxValue ? (sbyte)value : throw Error.Overflow(TypeCode.SByte);
        public static sbyte ToSByte(ushort value) =>
            value <= sbyte.MaxValue ? (sbyte)value : throw Error.Overflow(TypeCode.SByte);
        public static sbyte ToSByte(int value) =>
            value >= sbyte.MinValue && value <= sbyte.MaxValue ? (sbyte)value : throw Error.Overflow(TypeCode.SByte);
        public static sbyte ToSByte(uint value) =>
            value <= sbyte.MaxValue ? (sbyte)value : throw Error.Overflow(TypeCode.SByte);
        public static sbyte ToSByte(long value) =>
            value >= sbyte.MinValue && value <= sbyte.MaxValue ? (sbyte)value : throw Error.Overflow(TypeCode.SByte);
        public static sbyte ToSByte(ulong value) =>
            value <= (ulong)sbyte.MaxValue ? (sbyte)value : throw Error.Overflow(TypeCode.SByte);
        public static sbyte ToSByte(float value) => ToSByte((double)value);
        public static sbyte ToSByte(double value) =>
            (sbyte)Rounded(value, sbyte.MinValue, sbyte.MaxValue, TypeCode.SByte);
        public static sbyte ToSByte(decimal value) => (sbyte)decimal.Round(value);
        public static sbyte ToSByte(DateTime value) => throw Error.InvalidCast("DateTime", "SByte");

        public static byte ToByte(object value) => ToByte(value, null);
        public static byte ToByte(object value, IFormatProvider provider) =>
            value == null ? default(byte) : ((IConvertible)value).ToByte(provider);
        public static byte ToByte(string value) => ToByte(value, (IFormatProvider)null);
        public static byte ToByte(string value, IFormatProvider provider) =>
            value == null ? default(byte) : byte.Parse(value, provider);
        public static byte ToByte(string value, int fromBase) => (byte)FromBase(value, fromBase, TypeCode.Byte);
        public static byte ToByte(bool value) => (byte)(value ? 1 : 0);
        public static byte ToByte(char value) =>
            value <= byte.MaxValue ? (byte)value : throw Error.Overflow(TypeCode.Byte);
        public static byte ToByte(sbyte value) => value >= 0 ? (byte)value : throw Error.Overflow(TypeCode.Byte);
        public static byte ToByte(byte value) => value;
        public static byte ToByte(short value) =>
            value >= 0 && value <= byte.MaxValue ? (byte)value : throw Error.Overflow(TypeCode.Byte);
        public static byte ToByte(ushort value) =>
            value <= byte.MaxValue ? (byte)value : throw Error.Overflow(TypeCode.Byte);
        public static byte ToByte(int value) =>
            value >= 0 && value <= byte.MaxValue ? (byte)value : throw Error.Overflow(TypeCode.Byte);
        public static byte ToByte(uint value) =>
            value <= byte.MaxValue ? (byte)value : throw Error.Overflow(TypeCode.Byte);
        public static byte ToByte(long value) =>
            value >= 0 && value <= byte.MaxValue ? (byte)value : throw Error.Overflow(TypeCode.Byte);
        public static byte ToByte(ulong value) =>
            value <= byte.MaxValue ? (byte)value : throw Error.Overflow(TypeCode.Byte);
        public static byte ToByte(float value) => ToByte((double)value);
        public static byte ToByte(double value) => (byte)Rounded(value, byte.MinValue, byte.MaxValue, TypeCode.Byte);
        public static byte ToByte(decimal value) => (byte)decimal.Round(value);
        public static byte ToByte(DateTime value) => throw Error.InvalidCast("DateTime", "Byte");

        public static short ToInt16(object value) => ToInt16(value, null);
        public static short ToInt16(object value, IFormatProvider provider) =>
            value == null ? default(short) : ((IConvertible)value).ToInt16(provider);
        public static short ToInt16(string value) => ToInt16(value, (IFormatProvider)null);
        public static short ToInt16(string value, IFormatProvider provider) =>
            value == null ? default(short) : short.Parse(value, provider);
        public static short ToInt16(string value, int fromBase) => (short)FromBase(value, fromBase, TypeCode.Int16);
        public static short ToInt16(bool value) => (short)(value ? 1 : 0);
        public static short ToInt16(char value) =>
            value <= short.MaxValue ? (short)value : throw Error.Overflow(TypeCode.Int16);
        public static short ToInt16(sbyte value) => value;
        public static short ToInt16(byte value) => value;
        public static short ToInt16(short value) => value;
        public static short ToInt16(ushort value) =>
            value <= short.MaxValue ? (short)value : throw Error.Overflow(TypeCode.Int16);
        public static short ToInt16(int value) =>
            value >= short.MinValue && value <= short.MaxValue ? (short)value : throw Error.Overflow(TypeCode.Int16);
        public static short ToInt16(uint value) =>
            value <= short.MaxValue ? (short)value : throw Error.Overflow(TypeCode.Int16);
        public static short ToInt16(long value) =>
            value >= short.MinValue && value <= short.MaxValue ? (short)value : throw Error.Overflow(TypeCode.Int16);
        public static short ToInt16(ulong value) =>
            value <= (ulong)short.MaxValue ? (short)value : throw Error.Overflow(TypeCode.Int16);
        public static short ToInt16(float value) => ToInt16((double)value);
        public static short ToInt16(double value) =>
            (short)Rounded(value, short.MinValue, short.MaxValue, TypeCode.Int16);
        public static short ToInt16(decimal value) => (short)decimal.Round(value);
        public static short ToInt16(DateTime value) => throw Error.InvalidCast("DateTime", "Int16");

        public static ushort ToUInt16(object value) => ToUInt16(value, null);
        public static ushort ToUInt16(object value, IFormatProvider provider) =>
            value == null ? default(ushort) : ((IConvertible)value).ToUInt16(provider);
        public static ushort ToUInt16(string value) => ToUInt16(value, (IFormatProvider)null);
        public static ushort ToUInt16(string value, IFormatProvider provider) =>
            value == null ? default(ushort) : ushort.Parse(value, provider);
        public static ushort ToUInt16(string value, int fromBase) => (ushort)FromBase(value, fromBase, TypeCode.UInt16);
        public static ushort ToUInt16(bool value) => (ushort)(value ? 1 : 0);
        public static ushort ToUInt16(char value) => value;
        public static ushort ToUInt16(sbyte value) =>
            value >= 0 ? (ushort)value : throw Error.Overflow(TypeCode.UInt16);
        public static ushort ToUInt16(byte value) => value;
        public static ushort ToUInt16(short value) =>
            value >= 0 ? (ushort)value : throw Error.Overflow(TypeCode.UInt16);
        public static ushort ToUInt16(ushort value) => value;
        public static ushort ToUInt16(int value) =>
            value >= 0 && value <= ushort.MaxValue ? (ushort)value : throw Error.Overflow(TypeCode.UInt16);
        public static ushort ToUInt16(uint value) =>
            value <= ushort.MaxValue ? (ushort)value : throw Error.Overflow(TypeCode.UInt16);
        public static ushort ToUInt16(long value) =>
            value >= 0 && value <= ushort.MaxValue ? (ushort)value : throw Error.Overflow(TypeCode.UInt16);
        public static ushort ToUInt16(ulong value) =>
            value <= ushort.MaxValue ? (ushort)value : throw Error.Overflow(TypeCode.UInt16);
        public static ushort ToUInt16(float value) => ToUInt16((double)value);
        public static ushort ToUInt16(double value) =>
            (ushort)Rounded(value, ushort.MinValue, ushort.MaxValue, TypeCode.UInt16);
        public static ushort ToUInt16(decimal value) => (ushort)decimal.Round(value);
        public static ushort ToUInt16(DateTime value) => throw Error.InvalidCast("DateTime", "UInt16");

        public static int ToInt32(object value) => ToInt32(value, null);
        public static int ToInt32(object value, IFormatProvider provider) =>
            value == null ? default(int) : ((IConvertible)value).ToInt32(provider);
        public static int ToInt32(string value) => ToInt32(value, (IFormatProvider)null);
        public static int ToInt32(string value, IFormatProvider provider) =>
            value == null ? default(int) : int.Parse(value, provider);
        public static int ToInt32(string value, int fromBase) => (int)FromBase(value, fromBase, TypeCode.Int32);
        public static int ToInt32(bool value) => value ? 1 : 0;
        public static int ToInt32(char value) => value;
        public static int ToInt32(sbyte value) => value;
        public static int ToInt32(byte value) => value;
        public static int ToInt32(short value) => value;
        public static int ToInt32(ushort value) => value;
        public static int ToInt32(int value) => value;
        public static int ToInt32(uint value) =>
            value <= int.MaxValue ? (int)value : throw Error.Overflow(TypeCode.Int32);
        public static int ToInt32(long value) =>
            value >= int.MinValue && value <= int.MaxValue ? (int)value : throw Error.Overflow(TypeCode.Int32);
        public static int ToInt32(ulong value) =>
            value <= (ulong)int.MaxValue ? (int)value : throw Error.Overflow(TypeCode.Int32);
        public static int ToInt32(float value) => ToInt32((double)value);
        public static int ToInt32(double value) => (int)Rounded(value, int.MinValue, int.MaxValue, TypeCode.Int32);
        public static int ToInt32(decimal value) => (int)decimal.Round(value);
        public static int ToInt32(DateTime value) => throw Error.InvalidCast("DateTime", "Int32");

        public static uint ToUInt32(object value) => ToUInt32(value, null);
        public static uint ToUInt32(object value, IFormatProvider provider) =>
            value == null ? default(uint) : ((IConvertible)value).ToUInt32(provider);
        public static uint ToUInt32(string value) => ToUInt32(value, (IFormatProvider)null);
        public static uint ToUInt32(string value, IFormatProvider provider) =>
            value == null ? default(uint) : uint.Parse(value, provider);
        public static uint ToUInt32(string value, int fromBase) => (uint)FromBase(value, fromBase, TypeCode.UInt32);
        public static uint ToUInt32(bool value) => (uint)(value ? 1 : 0);
        public static uint ToUInt32(char value) => value;
        public static uint ToUInt32(sbyte value) => value >= 0 ? (uint)value : throw Error.Overflow(TypeCode.UInt32);
        public static uint ToUInt32(byte value) => value;
        public static uint ToUInt32(short value) => value >= 0 ? (uint)value : throw Error.Overflow(TypeCode.UInt32);
        public static uint ToUInt32(ushort value) => value;
        public static uint ToUInt32(int value) => value >= 0 ? (uint)value : throw Error.Overflow(TypeCode.UInt32);
        public static uint ToUInt32(uint value) => value;
        public static uint ToUInt32(long value) =>
            value >= 0 && value <= uint.MaxValue ? (uint)value : throw Error.Overflow(TypeCode.UInt32);
        public static uint ToUInt32(ulong value) =>
            value <= uint.MaxValue ? (uint)value : throw Error.Overflow(TypeCode.UInt32);
        public static uint ToUInt32(float value) => ToUInt32((double)value);
        public static uint ToUInt32(double value) =>
            (uint)Rounded(value, uint.MinValue, uint.MaxValue, TypeCode.UInt32);
        public static uint ToUInt32(decimal value) => (uint)decimal.Round(value);
        public static uint ToUInt32(DateTime value) => throw Error.InvalidCast("DateTime", "UInt32");

        public static long ToInt64(object value) => ToInt64(value, null);
        public static long ToInt64(object value, IFormatProvider provider) =>
            value == null ? default(long) : ((IConvertible)value).ToInt64(provider);
        public static long ToInt64(string value) => ToInt64(value, (IFormatProvider)null);
        public static long ToInt64(string value, IFormatProvider provider) =>
            value == null ? default(long) : long.Parse(value, provider);
        public static long ToInt64(string value, int fromBase) => FromBase(value, fromBase, TypeCode.Int64);
        public static long ToInt64(bool value) => value ? 1 : 0;
        public static long ToInt64(char value) => value;
        public static long ToInt64(sbyte value) => value;
        public static long ToInt64(byte value) => value;
        public static long ToInt64(short value) => value;
        public static long ToInt64(ushort value) => value;
        public static long ToInt64(int value) => value;
        public static long ToInt64(uint value) => value;
        public static long ToInt64(long value) => value;
        public static long ToInt64(ulong value) =>
            value <= (ulong)long.MaxValue ? (long)value : throw Error.Overflow(TypeCode.Int64);
        public static long ToInt64(float value) => ToInt64((double)value);
        public static long ToInt64(double value) => (long)Rounded(value, long.MinValue, long.MaxValue, TypeCode.Int64);
        public static long ToInt64(decimal value) => (long)decimal.Round(value);
        public static long ToInt64(DateTime value) => throw Error.InvalidCast("DateTime", "Int64");

        public static ulong ToUInt64(object value) => ToUInt64(value, null);
        public static ulong ToUInt64(object value, IFormatProvider provider) =>
            value == null ? default(ulong) : ((IConvertible)value).ToUInt64(provider);
        public static ulong ToUInt64(string value) => ToUInt64(value, (IFormatProvider)null);
        public static ulong ToUInt64(string value, IFormatProvider provider) =>
            value == null ? default(ulong) : ulong.Parse(value, provider);
        public static ulong ToUInt64(string value, int fromBase) => (ulong)FromBase(value, fromBase, TypeCode.UInt64);
        public static ulong ToUInt64(bool value) => (ulong)(value ? 1 : 0);
        public static ulong ToUInt64(char value) => value;
        public static ulong ToUInt64(sbyte value) => value >= 0 ? (ulong)value : throw Error.Overflow(TypeCode.UInt64);
        public static ulong ToUInt64(byte value) => value;
        public static ulong ToUInt64(short value) => value >= 0 ? (ulong)value : throw Error.Overflow(TypeCode.UInt64);
        public static ulong ToUInt64(ushort value) => value;
        public static ulong ToUInt64(int value) => value >= 0 ? (ulong)value : throw Error.Overflow(TypeCode.UInt64);
        public static ulong ToUInt64(uint value) => value;
        public static ulong ToUInt64(long value) => value >= 0 ? (ulong)value : throw Error.Overflow(TypeCode.UInt64);
        public static ulong ToUInt64(ulong value) => value;
        public static ulong ToUInt64(float value) => ToUInt64((double)value);
        public static ulong ToUInt64(double value) =>
            (ulong)Rounded(value, ulong.MinValue, ulong.MaxValue, TypeCode.UInt64);
        public static ulong ToUInt64(decimal value) => (ulong)decimal.Round(value);
        public static ulong ToUInt64(DateTime value) => throw Error.InvalidCast("DateTime", "UInt64");

        public static float ToSingle(object value) => ToSingle(value, null);
        public static float ToSingle(object value, IFormatProvider provider) =>
            value == null ? default(float) : ((IConvertible)value).ToSingle(provider);
        public static float ToSingle(string value) => ToSingle(value, (IFormatProvider)null);
        public static float ToSingle(string value, IFormatProvider provider) =>
            value == null ? default(float) : float.Parse(value, provider);
        public static float ToSingle(bool value) => value ? 1 : 0;
        public static float ToSingle(char value) => throw Error.InvalidCast("Char", "Single");
        public static float ToSingle(sbyte value) => (float)value;
        public static float ToSingle(byte value) => (float)value;
        public static float ToSingle(short value) => (float)value;
        public static float ToSingle(ushort value) => (float)value;
        public static float ToSingle(int value) => (float)value;
        public static float ToSingle(uint value) => (float)value;
        public static float ToSingle(long value) => (float)value;
        public static float ToSingle(ulong value) => (float)value;
        public static float ToSingle(float value) => value;
        public static float ToSingle(double value) => (float)value;
        public static float ToSingle(decimal value) => (float)value;
        public static float ToSingle(DateTime value) => throw Error.InvalidCast("DateTime", "Single");

        public static double ToDouble(object value) => ToDouble(value, null);
        public static double ToDouble(object value, IFormatProvider provider) =>
            value == null ? default(double) : ((IConvertible)value).ToDouble(provider);
        public static double ToDouble(string value) => ToDouble(value, (IFormatProvider)null);
        public static double ToDouble(string value, IFormatProvider provider) =>
            value == null ? default(double) : double.Parse(value, provider);
        public static double ToDouble(bool value) => value ? 1 : 0;
        public static double ToDouble(char value) => throw Error.InvalidCast("Char", "Double");
        public static double ToDouble(sbyte value) => (double)value;
        public static double ToDouble(byte value) => (double)value;
        public static double ToDouble(short value) => (double)value;
        public static double ToDouble(ushort value) => (double)value;
        public static double ToDouble(int value) => (double)value;
        public static double ToDouble(uint value) => (double)value;
        public static double ToDouble(long value) => (double)value;
        public static double ToDouble(ulong value) => (double)value;
        public static double ToDouble(float value) => (double)value;
        public static double ToDouble(double value) => value;
        public static double ToDouble(decimal value) => (double)value;
        public static double ToDouble(DateTime value) => throw Error.InvalidCast("DateTime", "Double");

        public static decimal ToDecimal(object value) => ToDecimal(value, null);
        public static decimal ToDecimal(object value, IFormatProvider provider) =>
            value == null ? default(decimal) : ((IConvertible)value).ToDecimal(provider);
        public static decimal ToDecimal(string value) => ToDecimal(value, (IFormatProvider)null);
        public static decimal ToDecimal(string value, IFormatProvider provider) =>
            value == null ? default(decimal) : decimal.Parse(value, provider);
        public static decimal ToDecimal(bool value) => value ? 1 : 0;
        public static decimal ToDecimal(char value) => throw Error.InvalidCast("Char", "Decimal");
        public static decimal ToDecimal(sbyte value) => (decimal)value;
        public static decimal ToDecimal(byte value) => (decimal)value;
        public static decimal ToDecimal(short value) => (decimal)value;
        public static decimal ToDecimal(ushort value) => (decimal)value;
        public static decimal ToDecimal(int value) => (decimal)value;
        public static decimal ToDecimal(uint value) => (decimal)value;
        public static decimal ToDecimal(long value) => (decimal)value;
        public static decimal ToDecimal(ulong value) => (decimal)value;
        public static decimal ToDecimal(float value) => (decimal)value;
        public static decimal ToDecimal(double value) => (decimal)value;
        public static decimal ToDecimal(decimal value) => value;
        public static decimal ToDecimal(DateTime value) => throw Error.InvalidCast("DateTime", "Decimal");

        public static DateTime ToDateTime(object value) => ToDateTime(value, null);
        public static DateTime ToDateTime(object value, IFormatProvider provider) =>
            value == null ? DateTime.MinValue : ((IConvertible)value).ToDateTime(provider);
        public static DateTime ToDateTime(string value) => ToDateTime(value, (IFormatProvider)null);
        public static DateTime ToDateTime(string value, IFormatProvider provider) =>
            value == null ? DateTime.MinValue : DateTime.Parse(value, provider);
        public static DateTime ToDateTime(bool value) => throw Error.InvalidCast("Boolean", "DateTime");
        public static DateTime ToDateTime(char value) => throw Error.InvalidCast("Char", "DateTime");
        public static DateTime ToDateTime(sbyte value) => throw Error.InvalidCast("SByte", "DateTime");
        public static DateTime ToDateTime(byte value) => throw Error.InvalidCast("Byte", "DateTime");
        public static DateTime ToDateTime(short value) => throw Error.InvalidCast("Int16", "DateTime");
        public static DateTime ToDateTime(ushort value) => throw Error.InvalidCast("UInt16", "DateTime");
        public static DateTime ToDateTime(int value) => throw Error.InvalidCast("Int32", "DateTime");
        public static DateTime ToDateTime(uint value) => throw Error.InvalidCast("UInt32", "DateTime");
        public static DateTime ToDateTime(long value) => throw Error.InvalidCast("Int64", "DateTime");
        public static DateTime ToDateTime(ulong value) => throw Error.InvalidCast("UInt64", "DateTime");
        public static DateTime ToDateTime(float value) => throw Error.InvalidCast("Single", "DateTime");
        public static DateTime ToDateTime(double value) => throw Error.InvalidCast("Double", "DateTime");
        public static DateTime ToDateTime(decimal value) => throw Error.InvalidCast("Decimal", "DateTime");
        public static DateTime ToDateTime(DateTime value) => value;

        public static string ToString(bool value) => value.ToString();
        public static string ToString(bool value, IFormatProvider provider) => value.ToString(provider);
        public static string ToString(char value) => value.ToString();
        public static string ToString(char value, IFormatProvider provider) => value.ToString(provider);
        public static string ToString(sbyte value) => value.ToString();
        public static string ToString(sbyte value, IFormatProvider provider) => value.ToString(provider);
        public static string ToString(byte value) => value.ToString();
        public static string ToString(byte value, IFormatProvider provider) => value.ToString(provider);
        public static string ToString(short value) => value.ToString();
        public static string ToString(short value, IFormatProvider provider) => value.ToString(provider);
        public static string ToString(ushort value) => value.ToString();
        public static string ToString(ushort value, IFormatProvider provider) => value.ToString(provider);
        public static string ToString(int value) => value.ToString();
        public static string ToString(int value, IFormatProvider provider) => value.ToString(provider);
        public static string ToString(uint value) => value.ToString();
        public static string ToString(uint value, IFormatProvider provider) => value.ToString(provider);
        public static string ToString(long value) => value.ToString();
        public static string ToString(long value, IFormatProvider provider) => value.ToString(provider);
        public static string ToString(ulong value) => value.ToString();
        public static string ToString(ulong value, IFormatProvider provider) => value.ToString(provider);
        public static string ToString(float value) => value.ToString();
        public static string ToString(float value, IFormatProvider provider) => value.ToString(provider);
        public static string ToString(double value) => value.ToString();
        public static string ToString(double value, IFormatProvider provider) => value.ToString(provider);
        public static string ToString(decimal value) => value.ToString();
        public static string ToString(decimal value, IFormatProvider provider) => value.ToString(provider);
        public static string ToString(DateTime value) => value.ToString();
        public static string ToString(DateTime value, IFormatProvider provider) => value.ToString(provider);
    }
}
