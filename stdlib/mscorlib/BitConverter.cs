using System.Globalization;
using System.Runtime.CompilerServices;
using System.Text;

namespace System
{
    public static class BitConverter
    {
        public static readonly bool IsLittleEndian = true;

        public static long DoubleToInt64Bits(double value) => Intrinsics.DoubleToBits(value);
        public static double Int64BitsToDouble(long value) => Intrinsics.BitsToDouble(value);

        public static byte[] GetBytes(bool value) => Bytes(value);
        public static byte[] GetBytes(char value) => Bytes(value);
        public static byte[] GetBytes(short value) => Bytes(value);
        public static byte[] GetBytes(ushort value) => Bytes(value);
        public static byte[] GetBytes(int value) => Bytes(value);
        public static byte[] GetBytes(uint value) => Bytes(value);
        public static byte[] GetBytes(long value) => Bytes(value);
        public static byte[] GetBytes(ulong value) => Bytes(value);
        public static byte[] GetBytes(float value) => Bytes(value);
        public static byte[] GetBytes(double value) => Bytes(value);

        public static bool ToBoolean(byte[] value, int startIndex) => Read<byte>(value, startIndex) != 0;
        public static char ToChar(byte[] value, int startIndex) => Read<char>(value, startIndex);
        public static short ToInt16(byte[] value, int startIndex) => Read<short>(value, startIndex);
        public static ushort ToUInt16(byte[] value, int startIndex) => Read<ushort>(value, startIndex);
        public static int ToInt32(byte[] value, int startIndex) => Read<int>(value, startIndex);
        public static uint ToUInt32(byte[] value, int startIndex) => Read<uint>(value, startIndex);
        public static long ToInt64(byte[] value, int startIndex) => Read<long>(value, startIndex);
        public static ulong ToUInt64(byte[] value, int startIndex) => Read<ulong>(value, startIndex);
        public static float ToSingle(byte[] value, int startIndex) => Read<float>(value, startIndex);
        public static double ToDouble(byte[] value, int startIndex) => Read<double>(value, startIndex);

        public static string ToString(byte[] value) => ToString(value, 0);
        public static string ToString(byte[] value, int startIndex) =>
            ToString(value, startIndex, (value ?? throw Error.Null("value")).Length - startIndex);

        public static string ToString(byte[] value, int startIndex, int length)
        {
            if (value == null) throw Error.Null("value");
            if (startIndex > 0 && startIndex >= value.Length) throw Error.Index("startIndex");
            Check.Range(value.Length, startIndex, length);
            var text = new StringBuilder(checked(3 * length));
            for (int i = 0; i < length; i++)
                NumberFormatter.AppendHex(i == 0 ? text : text.Append('-'), value[startIndex + i], 2, true);
            return text.ToString();
        }

        private static byte[] Bytes<T>(T value)
        {
            var bytes = new byte[Intrinsics.SizeOf<T>()];
            Intrinsics.As<byte, T>(ref bytes[0]) = value;
            return bytes;
        }

        private static T Read<T>(byte[] value, int startIndex)
        {
            if (value == null) throw Error.Null("value");
            if ((uint)startIndex >= (uint)value.Length) throw Error.Index("startIndex");
            Check.Range(value.Length, startIndex, Intrinsics.SizeOf<T>());
            return Intrinsics.As<byte, T>(ref value[startIndex]);
        }
    }
}
