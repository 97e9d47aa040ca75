using System.Runtime.CompilerServices;

namespace System.Text
{
    /// Converts between UTF-16 and one byte encoding. Subclasses say how a single scalar value is written.
    internal abstract unsafe class Codec
    {
        protected const int Invalid = -1;

        /// What stands in for bad input. Null means the replacement character.
        public EncoderFallback EncoderFallback;
        public DecoderFallback DecoderFallback;
        public readonly char Replacement;

        protected Codec(bool strict, char replacement)
        {
            Replacement = replacement;
            if (!strict) return;
            EncoderFallback = new EncoderExceptionFallback();
            DecoderFallback = new DecoderExceptionFallback();
        }

        public Codec Copy() => (Codec)MemberwiseClone();

        // These convert as much as is easy, which may be nothing. A null target only counts.
        protected virtual Run EncodeRun(char* source, int count, byte* target, int room) =>
            Even(NativeEncoding.NarrowAscii(source, target, Math.Min(count, room)));
        protected virtual Run DecodeRun(byte* source, int count, char* target, int room) =>
            Even(NativeEncoding.WidenAscii(source, target, Math.Min(count, room)));

        protected static Run Even(int count) => new Run { Read = count, Written = count };

        /// Returns the bytes that one scalar (or Invalid) takes, or zero if the input ends inside it.
        protected abstract int Read(byte* bytes, int count, out int scalar);

        /// Packs the bytes of a scalar, the first lowest, and returns their number, or zero if it has none.
        protected abstract int Write(int scalar, out uint bytes);

        /// Only counts if the array is null.
        public int Encode(ref char text, int count, byte[] bytes, int index)
        {
            var source = (char*)Intrinsics.AsPointer(ref text);
            if (bytes == null) return Encode(source, count, null, int.MaxValue, true);
            if ((uint)index > (uint)bytes.Length) throw Error.Index("byteIndex");
            return Encode(source, count, (byte*)Intrinsics.AsPointer(ref Array.At(bytes, index)), bytes.Length - index,
                true);
        }

        private int Encode(char* source, int count, byte* target, int room, bool mayFallBack)
        {
            for (int i = 0, written = 0;;)
            {
                Run run = EncodeRun(source + i, count - i, target == null ? null : target + written, room - written);
                if (run.Written > room - written) throw TooSmall("bytes");
                written += run.Written;
                if ((i += run.Read) == count) return written;
                int units = i + 1 < count && char.IsSurrogatePair(source[i], source[i + 1]) ? 2 : 1;
                written += EncodeOne(source, i, units, target == null ? null : target + written, room - written,
                    mayFallBack);
                i += units;
            }
        }

        private int EncodeOne(char* source, int index, int units, byte* target, int room, bool mayFallBack)
        {
            int scalar = units == 2 ? char.ConvertToUtf32(source[index], source[index + 1]) : source[index];
            uint packed = 0;
            int size = (scalar & ~0x7FF) == 0xD800 ? 0 : Write(scalar, out packed);
            if (size == 0)
            {
                if (!mayFallBack) throw Error.Argument("Recursive fallback not allowed.", "chars");
                string substitute =
                    EncoderFallback?.Substitute(source[index], units == 2 ? source[index + 1] : '\0', index)
                    ?? new string(Replacement, units);
                return Encode((char*)Intrinsics.AsPointer(ref substitute.First), substitute.Length, target, room,
                    false);
            }
            if (size > room) throw TooSmall("bytes");
            for (int i = 0; i < size && target != null; i++) target[i] = (byte)(packed >> 8 * i);
            return size;
        }

        /// Only counts if the target is null. Unless flushing, an unfinished last sequence is left unread.
        public int Decode(byte* source, int count, char* target, int room, bool flush, out int read)
        {
            int written = 0, i = 0;
            while (true)
            {
                Run run = DecodeRun(source + i, count - i, target == null ? null : target + written, room - written);
                if (run.Written > room - written) throw TooSmall("chars");
                written += run.Written;
                if ((i += run.Read) == count) break;
                int size = Read(source + i, count - i, out int scalar);
                if (size == 0 && !flush) break;
                if (size == 0) size = count - i;
                string substitute = scalar == Invalid ? Substitute(source, i, size) : null;
                int units = substitute?.Length ?? (scalar > char.MaxValue ? 2 : 1);
                if (units > room - written) throw TooSmall("chars");
                if (target != null && substitute != null) Chars.Copy(ref target[written], ref substitute.First, units);
                else if (target != null && units == 1) target[written] = (char)scalar;
                else if (target != null) *(uint*)(target + written) = SurrogatePair(scalar);
                written += units;
                i += size;
            }
            read = i;
            return written;
        }

        private string Substitute(byte* source, int index, int size)
        {
            if (DecoderFallback == null) return Replacement.ToString();
            var unknown = new byte[size];
            NativeMemory.Move(ref unknown[0], ref source[index], size);
            return DecoderFallback.Substitute(unknown, index);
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
        public int Bound(int count, int multiplier, int divisor, string name)
        {
            int longest = Math.Max(1, Math.Max(EncoderFallback?.MaxCharCount ?? 0, DecoderFallback?.MaxCharCount ?? 0));
            long bound = (((long)count + 1) * multiplier / divisor + (divisor > 1 ? 1 : 0)) * longest;
            return count >= 0 && bound <= int.MaxValue ? (int)bound : throw Error.OutOfRange(name);
        }

        public static Exception TooSmall(string name) =>
            Error.Argument("The output buffer is too small to contain the converted data.", name);
        protected static uint SurrogatePair(int scalar) =>
            (uint)(0xD7C0 + (scalar >> 10) | (0xDC00 | scalar & 0x3FF) << 16);
    }
}
