using System.Runtime.CompilerServices;
using System.Text;

namespace System.Reflection.Emit
{
    /// <summary>Growing bytes, with the encodings of ECMA-335 II.23.</summary>
    internal sealed class Blob
    {
        // The element type of each TypeCode from Boolean to Double follows Void's, in the same order.
        const int ElementBias = TypeCode.Boolean - (TypeCode)0x02;
        public const byte StringElement = 0x0E, ClassElement = 0x12;

        byte[] bytes = new byte[32];

        public int Length { get; private set; }

        public byte[] ToArray()
        {
            var copy = new byte[Length];
            Buffer.BlockCopy(bytes, 0, copy, 0, Length);
            return copy;
        }

        int Reserve(int count)
        {
            if (Length + count > bytes.Length) Array.Resize(ref bytes, Math.Max(2 * bytes.Length, Length + count));
            Length += count;
            return Length - count;
        }

        public Blob Byte(int value) => Integer(value, 1);

        public Blob Integer(long value, int size)
        {
            Patch(Reserve(size), value, size);
            return this;
        }

        public void Patch(int at, long value, int size)
        {
            for (int i = 0; i < size; i++) bytes[at + i] = (byte)(value >> 8 * i);
        }

        public Blob Bytes(byte[] more)
        {
            int at = Reserve(more.Length);
            Buffer.BlockCopy(more, 0, bytes, at, more.Length);
            return this;
        }

        public Blob Compressed(int value)
        {
            if (value < 0x80) return Byte(value);
            if (value < 0x4000) return Byte(0x80 | value >> 8).Byte(value);
            return Byte(0xC0 | value >> 24).Byte(value >> 16).Byte(value >> 8).Byte(value);
        }

        public Blob Counted(byte[] more) => Compressed(more.Length).Bytes(more);
        public Blob Utf8(string text) => text == null ? Byte(0xFF) : Counted(Encoding.UTF8.GetBytes(text));

        public Blob Utf16(string text)
        {
            foreach (char unit in text) Integer(unit, 2);
            return this;
        }

        /// <summary>The element type of a number, a string or an enum's underlying type; 0 for any other.</summary>
        public static int ElementOf(TypeCode code) => code == TypeCode.String
            ? StringElement : code >= TypeCode.Boolean && code <= TypeCode.Double ? (int)code - ElementBias : 0;

        /// <summary>The bytes of a boxed number or enum.</summary>
        public Blob Number(object value)
        {
            if (value is float) return Integer(Intrinsics.SingleToBits((float)value), 4);
            if (value is double) return Integer(Intrinsics.DoubleToBits((double)value), 8);
            TypeCode code = Type.GetTypeCode(value.GetType());
            return Integer((long)EnumTable.BitsOf(value, code), EnumTable.SizeOf(code));
        }
    }
}
