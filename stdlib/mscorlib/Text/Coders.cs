namespace System.Text
{
    [Serializable]
    public abstract class Encoder
    {
        public abstract int GetByteCount(char[] chars, int index, int count, bool flush);
        public abstract int GetBytes(char[] chars, int charIndex, int charCount, byte[] bytes, int byteIndex,
            bool flush);
        public virtual void Reset() =>
            GetBytes(new char[0], 0, 0, new byte[GetByteCount(new char[0], 0, 0, true)], 0, true);
    }

    [Serializable]
    public abstract class Decoder
    {
        public abstract int GetCharCount(byte[] bytes, int index, int count);
        public abstract int GetChars(byte[] bytes, int byteIndex, int byteCount, char[] chars, int charIndex);
        public virtual int GetCharCount(byte[] bytes, int index, int count, bool flush) =>
            GetCharCount(bytes, index, count);
        public virtual int GetChars(byte[] bytes, int byteIndex, int byteCount, char[] chars, int charIndex,
            bool flush) => GetChars(bytes, byteIndex, byteCount, chars, charIndex);
        public virtual void Reset() =>
            GetChars(new byte[0], 0, 0, new char[GetCharCount(new byte[0], 0, 0, true)], 0, true);
    }

    /// Keeps a trailing high surrogate for the next call.
    internal sealed class CarryingEncoder : Encoder
    {
        private readonly Encoding encoding;
        private char[] carried;

        public CarryingEncoder(Encoding encoding) => this.encoding = encoding;

        public override int GetByteCount(char[] chars, int index, int count, bool flush)
        {
            Prepare(ref chars, ref index, ref count, flush);
            return encoding.GetByteCount(chars, index, count);
        }

        public override int GetBytes(char[] chars, int charIndex, int charCount, byte[] bytes, int byteIndex,
            bool flush)
        {
            char[] rest = Prepare(ref chars, ref charIndex, ref charCount, flush);
            int written = encoding.GetBytes(chars, charIndex, charCount, bytes, byteIndex);
            carried = rest;
            return written;
        }

        private char[] Prepare(ref char[] chars, ref int index, ref int count, bool flush)
        {
            CarryingDecoder.Prepend(carried, ref chars, ref index, ref count);
            return !flush && count > 0 && char.IsHighSurrogate(chars[index + count - 1])
                ? new[] { chars[index + --count] } : null;
        }
    }

    /// Keeps the bytes of an unfinished sequence for the next call.
    internal sealed class CarryingDecoder : Decoder
    {
        private readonly Encoding encoding;
        private byte[] carried;

        public CarryingDecoder(Encoding encoding) => this.encoding = encoding;

        public override int GetCharCount(byte[] bytes, int index, int count) =>
            GetCharCount(bytes, index, count, false);

        public override int GetCharCount(byte[] bytes, int index, int count, bool flush)
        {
            Prepend(carried, ref bytes, ref index, ref count);
            return encoding.Codec?.Decode(bytes, index, count, null, 0, flush, out int read)
                ?? encoding.GetCharCount(bytes, index, count);
        }

        public override int GetChars(byte[] bytes, int byteIndex, int byteCount, char[] chars, int charIndex) =>
            GetChars(bytes, byteIndex, byteCount, chars, charIndex, false);

        public override int GetChars(byte[] bytes, int byteIndex, int byteCount, char[] chars, int charIndex,
            bool flush)
        {
            if (encoding.Codec == null) return encoding.GetChars(bytes, byteIndex, byteCount, chars, charIndex);
            Prepend(carried, ref bytes, ref byteIndex, ref byteCount);
            int written = encoding.Codec.Decode(bytes, byteIndex, byteCount, chars ?? throw Error.Null("chars"),
                charIndex, flush, out int read);
            carried = read == byteCount ? null : Array.Slice(bytes, byteIndex + read, byteCount - read);
            return written;
        }

        public override void Reset() => carried = null;

        public static void Prepend<T>(T[] carried, ref T[] input, ref int index, ref int count)
        {
            Check.Span((input ?? throw Error.Null("input")).Length, index, count);
            if (carried == null) return;
            T[] joined = Array.Enlarge(carried, carried.Length + count);
            Array.Move(input, index, joined, carried.Length, count);
            input = joined;
            index = 0;
            count += carried.Length;
        }
    }
}
