using System.Runtime.CompilerServices;

namespace System.Text
{
    /// Converts between UTF-16 and one byte encoding. Subclasses say how a single scalar value is written.
    internal abstract unsafe class Codec
    {
        protected const int Invalid = -1;

        /// Whether bad input throws, rather than being replaced.
        public readonly bool Strict;
        private readonly bool extendsAscii;
        private readonly char replacement;

        protected Codec(bool strict, bool extendsAscii, char replacement)
        {
            Strict = strict;
            this.extendsAscii = extendsAscii;
            this.replacement = replacement;
        }

        /// Returns the bytes that one scalar (or Invalid) takes, or zero if the input ends inside it.
        protected abstract int Read(byte* bytes, int count, out int scalar);

        /// Packs the bytes of a scalar, the first lowest, and returns their number, or zero if it has none.
        protected abstract int Write(int scalar, out uint bytes);

        /// Only counts if the array is null.
        public int Encode(ref char text, int count, byte[] bytes, int index)
        {
            if (bytes != null && (uint)index > (uint)bytes.Length) throw Error.Index("byteIndex");
            int room = bytes == null ? int.MaxValue : bytes.Length - index, written = 0;
            var source = (char*)Intrinsics.AsPointer(ref text);
            byte* target = bytes == null ? null : (byte*)Intrinsics.AsPointer(ref Array.At(bytes, index));
            for (int i = 0; i < count;)
            {
                int scalar = source[i];
                if (scalar < 0x80 && extendsAscii && written < room)
                {
                    int run = NativeText.NarrowAscii(source + i, target == null ? null : target + written,
                        Math.Min(count - i, room - written));
                    i += run;
                    written += run;
                    continue;
                }
                if (++i < count && char.IsSurrogatePair((char)scalar, source[i]) && replacement != '?')
                    scalar = char.ConvertToUtf32((char)scalar, source[i++]);
                uint packed = 0;
                int size = (scalar & ~0x7FF) == 0xD800 ? 0 : Write(scalar, out packed);
                if (size == 0 && Strict)
                    throw new EncoderFallbackException("Unable to translate Unicode character \\u"
                        + scalar.ToString("X4") + " at index " + (i - 1) + " to specified code page.");
                if (size == 0) size = Write(replacement, out packed);
                if (size > room - written) throw TooSmall("bytes");
                for (int k = 0; k < size && target != null; k++) target[written + k] = (byte)(packed >> 8 * k);
                written += size;
            }
            return written;
        }

        /// Only counts if the target is null. Unless flushing, an unfinished last sequence is left unread.
        public int Decode(byte* source, int count, char* target, int room, bool flush, out int read)
        {
            int written = 0, i = 0;
            while (i < count)
            {
                if (source[i] < 0x80 && extendsAscii && written < room)
                {
                    int run = NativeText.WidenAscii(source + i, target == null ? null : target + written,
                        Math.Min(count - i, room - written));
                    i += run;
                    written += run;
                    continue;
                }
                int size = Read(source + i, count - i, out int scalar);
                if (size == 0 && !flush) break;
                if (size == 0 || scalar == Invalid)
                    scalar = !Strict ? replacement
                        : throw new DecoderFallbackException("Unable to translate bytes [" + source[i].ToString("X2")
                        + "] at index " + i + " from specified code page to Unicode.");
                i += size == 0 ? count - i : size;
                int units = scalar > char.MaxValue ? 2 : 1;
                if (units > room - written) throw TooSmall("chars");
                if (target != null && units == 1) target[written] = (char)scalar;
                else if (target != null) *(uint*)(target + written) = SurrogatePair(scalar);
                written += units;
            }
            read = i;
            return written;
        }

        public int Decode(byte[] bytes, int index, int count, char[] chars, int charIndex, bool flush, out int read)
        {
            Check.Span((bytes ?? throw Error.Null("bytes")).Length, index, count);
            var source = (byte*)Intrinsics.AsPointer(ref Array.At(bytes, index));
            if (chars == null) return Decode(source, count, null, int.MaxValue, flush, out read);
            if ((uint)charIndex > (uint)chars.Length) throw Error.Index("charIndex");
            return Decode(source, count, (char*)Intrinsics.AsPointer(ref Chars.At(chars, charIndex)),
                chars.Length - charIndex, flush, out read);
        }

        public int Decode(byte[] bytes, int index, int count, char[] chars, int charIndex) =>
            Decode(bytes, index, count, chars, charIndex, true, out int read);

        public int Encode(char[] chars, int index, int count, byte[] bytes, int byteIndex)
        {
            Check.Span((chars ?? throw Error.Null("chars")).Length, index, count);
            return Encode(ref Chars.At(chars, index), count, bytes, byteIndex);
        }

        public string GetString(byte[] bytes, int index, int count)
        {
            int length = Decode(bytes, index, count, null, 0);
            if (length == 0) return "";
            string text = Intrinsics.AllocateString(length);
            Decode((byte*)Intrinsics.AsPointer(ref bytes[index]), count, (char*)Intrinsics.AsPointer(ref text.First),
                length, true, out int read);
            return text;
        }

        /// The most output that so much input gives, with one unit left over from an earlier call.
        public static int Bound(int count, int multiplier, int divisor, string name)
        {
            long bound = ((long)count + 1) * multiplier / divisor + (divisor > 1 ? 1 : 0);
            return count >= 0 && bound <= int.MaxValue ? (int)bound : throw Error.OutOfRange(name);
        }

        public static Exception TooSmall(string name) =>
            Error.Argument("The output buffer is too small to contain the converted data.", name);
        protected static uint SurrogatePair(int scalar) =>
            (uint)(0xD7C0 + (scalar >> 10) | (0xDC00 | scalar & 0x3FF) << 16);
    }

    internal sealed unsafe class Utf8Codec : Codec
    {
        public Utf8Codec(bool strict) : base(strict, true, '\ufffd') { }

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

        public Utf16Codec(bool bigEndian, bool strict) : base(strict, false, '\ufffd') => this.bigEndian = bigEndian;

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

        public Utf32Codec(bool bigEndian, bool strict) : base(strict, false, '\ufffd') => this.bigEndian = bigEndian;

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

    /// The first characters of Unicode up to a limit, of which those from 0x80 on may be others.
    internal sealed unsafe class SingleByteCodec : Codec
    {
        private readonly int limit;
        private readonly string overlay;

        public SingleByteCodec(int limit, string overlay) : base(false, true, '?')
        {
            this.limit = limit;
            this.overlay = overlay;
        }

        protected override int Read(byte* bytes, int count, out int scalar)
        {
            scalar = *bytes >= limit ? Invalid : IsOverlaid(*bytes) ? overlay[*bytes - 0x80] : (int)*bytes;
            return 1;
        }

        protected override int Write(int scalar, out uint bytes)
        {
            int place = overlay.IndexOf((char)scalar);
            bytes = (uint)(place >= 0 ? 0x80 + place : scalar);
            return place >= 0 || scalar < limit && !IsOverlaid(scalar) ? 1 : 0;
        }

        private bool IsOverlaid(int value) => (uint)(value - 0x80) < (uint)overlay.Length;
    }
}
