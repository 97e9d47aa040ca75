using System.Runtime.CompilerServices;

namespace System.Text
{
    internal sealed unsafe class Utf8Codec : Codec
    {
        public Utf8Codec(bool strict) : base(strict, '\ufffd') { }

        protected override Run EncodeRun(char* source, int count, byte* target, int room)
        {
            int ascii = NativeEncoding.NarrowAscii(source, target, Math.Min(count, room));
            if (ascii == count) return Even(ascii);
            NativeEncoding.EncodeUtf8(source + ascii, count - ascii, target == null ? null : target + ascii,
                room - ascii,
                out Run rest);
            return new Run { Read = ascii + rest.Read, Written = ascii + rest.Written };
        }

        protected override Run DecodeRun(byte* source, int count, char* target, int room)
        {
            int ascii = NativeEncoding.WidenAscii(source, target, Math.Min(count, room));
            if (ascii == count) return Even(ascii);
            NativeEncoding.DecodeUtf8(source + ascii, count - ascii, target == null ? null : target + ascii,
                room - ascii,
                out Run rest);
            return new Run { Read = ascii + rest.Read, Written = ascii + rest.Written };
        }

        protected override int Read(byte* bytes, int count, out int scalar)
        {
            int lead = bytes[0], size = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2, value = lead & 0x7F >> size;
            scalar = lead < 0x80 ? lead : Invalid;
            if (lead < 0xC2 || lead > 0xF4) return 1;
            // The second byte's range rules out overlong forms, surrogates and values past U+10FFFF.
            int min = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80,
                max = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
            for (int i = 1; i < size; i++, min = 0x80, max = 0xBF)
            {
                if (i == count) return 0;
                if (bytes[i] < min || bytes[i] > max) return i;
                value = value << 6 | bytes[i] & 0x3F;
            }
            scalar = value;
            return size;
        }

        protected override int Write(int scalar, out uint bytes)
        {
            int size = scalar < 0x80 ? 1 : scalar < 0x800 ? 2 : scalar < 0x10000 ? 3 : 4;
            bytes = 0;
            for (int i = 1; i < size; i++, scalar >>= 6) bytes = (bytes | 0x80 | (uint)scalar & 0x3F) << 8;
            bytes |= (byte)(size == 1 ? scalar : 0xFF00 >> size | scalar);
            return size;
        }
    }

    internal sealed unsafe class Utf16Codec : Codec
    {
        private readonly bool bigEndian;

        public Utf16Codec(bool bigEndian, bool strict) : base(strict, '\ufffd') => this.bigEndian = bigEndian;

        protected override Run EncodeRun(char* source, int count, byte* target, int room)
        {
            int units = CopyRun(source, target, Math.Min(count, room / 2));
            return new Run { Read = units, Written = 2 * units };
        }

        protected override Run DecodeRun(byte* source, int count, char* target, int room)
        {
            int units = CopyRun(source, target, Math.Min(count / 2, room));
            return new Run { Read = 2 * units, Written = units };
        }

        private int CopyRun(void* source, void* target, int count)
        {
            int units = bigEndian ? 0 : NativeEncoding.BasicRun(source, count);
            if (target != null) NativeMemory.Move(ref *(byte*)target, ref *(byte*)source, 2L * units);
            return units;
        }

        protected override int Read(byte* bytes, int count, out int scalar)
        {
            scalar = Invalid;
            if (count < 2) return 0;
            char first = (char)Ordered(*(char*)bytes);
            if (!char.IsSurrogate(first)) scalar = first;
            if (!char.IsHighSurrogate(first)) return 2;
            if (count < 4) return 0;
            char second = (char)Ordered(*(char*)(bytes + 2));
            if (!char.IsLowSurrogate(second)) return 2;
            scalar = char.ConvertToUtf32(first, second);
            return 4;
        }

        protected override int Write(int scalar, out uint bytes)
        {
            bytes = Ordered(scalar > char.MaxValue ? SurrogatePair(scalar) : (uint)scalar);
            return scalar > char.MaxValue ? 4 : 2;
        }

        private uint Ordered(uint units) => bigEndian ? units >> 8 & 0x00FF00FF | units << 8 & 0xFF00FF00 : units;
    }

    internal sealed unsafe class Utf32Codec : Codec
    {
        private readonly bool bigEndian;

        public Utf32Codec(bool bigEndian, bool strict) : base(strict, '\ufffd') => this.bigEndian = bigEndian;

        protected override Run EncodeRun(char* source, int count, byte* target, int room) => default(Run);
        protected override Run DecodeRun(byte* source, int count, char* target, int room) => default(Run);

        protected override int Read(byte* bytes, int count, out int scalar)
        {
            uint value = count < 4 ? uint.MaxValue : Ordered(*(uint*)bytes);
            scalar = value > 0x10FFFF || value >> 11 == 0xD800 >> 11 ? Invalid : (int)value;
            return count < 4 ? 0 : 4;
        }

        protected override int Write(int scalar, out uint bytes)
        {
            bytes = Ordered((uint)scalar);
            return 4;
        }

        private uint Ordered(uint value) => bigEndian ? Intrinsics.ByteSwap(value) : value;
    }

    /// ASCII, and the characters given for the bytes above it. U+FFFD marks a byte that has none.
    internal sealed unsafe class SingleByteCodec : Codec
    {
        private readonly string upperHalf;

        public SingleByteCodec(string upperHalf) : base(false, '?') => this.upperHalf = upperHalf;

        protected override int Read(byte* bytes, int count, out int scalar)
        {
            int place = *bytes - 0x80;
            scalar = place < 0 ? *bytes : place < upperHalf.Length && upperHalf[place] != '\ufffd' ? upperHalf[place]
                : Invalid;
            return 1;
        }

        protected override int Write(int scalar, out uint bytes)
        {
            int place = scalar < 0xFFFD ? upperHalf.IndexOf((char)scalar) : -1;
            bytes = (uint)(place >= 0 ? 0x80 + place : scalar);
            return place >= 0 || scalar < 0x80 ? 1 : 0;
        }
    }
}
