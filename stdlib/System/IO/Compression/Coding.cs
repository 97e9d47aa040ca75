namespace System.IO.Compression
{
    /// One direction of a DEFLATE stream, with or without the gzip framing of RFC 1952.
    internal sealed class Coding
    {
        private const int HasHeaderChecksum = 2, HasExtra = 4, HasName = 8, HasComment = 16;

        public readonly bool Compresses;
        public Stream Inner;
        private readonly NativeDeflate coder;
        private readonly bool framed, leaveOpen;
        private readonly byte[] buffer = new byte[16384];
        private int next, filled;
        private uint checksum, size;
        private bool begun, ended;

        public Coding(Stream stream, int level, bool framed, bool leaveOpen)
        {
            Inner = stream ?? throw Error.Null("stream");
            Compresses = level != NativeDeflate.Decompress;
            if (Compresses ? !stream.CanWrite : !stream.CanRead)
                throw Error.Argument("The base stream is not " + (Compresses ? "writeable." : "readable."), "stream");
            coder = new NativeDeflate(level);
            this.framed = framed;
            this.leaveOpen = leaveOpen;
        }

        public static int Level(CompressionMode mode) =>
            mode == CompressionMode.Compress ? Level(CompressionLevel.Optimal) : NativeDeflate.Decompress;
        public static int Level(CompressionLevel level) =>
            level == CompressionLevel.Optimal ? 6 : level == CompressionLevel.Fastest ? 1 : 0;

        public int Read(byte[] array, int offset, int count)
        {
            Require(false, array, offset, count);
            if (!begun && !Refill()) ended = true;
            else if (!begun && framed) SkipHeader();
            begun = true;
            var progress = new NativeDeflate.Progress();
            while (!ended && count > 0 && progress.Produced == 0)
            {
                if (!coder.Step(buffer, next, filled - next, array, offset, count, ref progress))
                    throw new InvalidDataException();
                next += progress.Consumed;
                Tally(array, offset, progress.Produced);
                ended = progress.Last != 0;
                if (!ended && progress.Produced == 0 && next == filled && !Refill()) throw Truncated();
                if (ended && framed && (Number(4) != checksum || Number(4) != size))
                    throw new InvalidDataException(
                        "The CRC or size in the GZip footer does not match the decompressed data.");
            }
            return progress.Produced;
        }

        public void Write(byte[] array, int offset, int count)
        {
            Require(true, array, offset, count);
            Tally(array, offset, count);
            Compress(array, offset, count, false);
        }

        public void Close()
        {
            if (Inner == null) return;
            using (coder)
            using (leaveOpen ? null : Inner)
            {
                if (Compresses) Compress(new byte[0], 0, 0, true);
                if (Compresses && framed) Inner.Write(BitConverter.GetBytes((ulong)size << 32 | checksum), 0, 8);
                Inner = null;
            }
        }

        private static Exception Truncated() => new InvalidDataException("The compressed data ends too soon.");

        private void Require(bool writing, byte[] array, int offset, int count)
        {
            Check.Range(array, offset, count);
            if (Inner == null) throw Stream.Closed();
            if (writing != Compresses)
                throw Error.InvalidOperation((writing ? "Writing to" : "Reading from")
                    + " the compression stream is not supported.");
        }

        private void Tally(byte[] array, int offset, int count)
        {
            if (framed) checksum = NativeDeflate.Checksum(checksum, ref Array.At(array, offset), count);
            size += (uint)count;
        }

        private void Compress(byte[] array, int offset, int count, bool last)
        {
            if (framed && !begun) Inner.Write(new byte[] { 0x1F, 0x8B, 8, 0, 0, 0, 0, 0, 0, 3 }, 0, 10);
            begun = true;
            while (count > 0 || last && !ended)
            {
                var progress = new NativeDeflate.Progress { Last = last ? 1 : 0 };
                coder.Step(array, offset, count, buffer, 0, buffer.Length, ref progress);
                Inner.Write(buffer, 0, progress.Produced);
                offset += progress.Consumed;
                count -= progress.Consumed;
                ended = progress.Last != 0;
            }
        }

        private void SkipHeader()
        {
            if (Number(3) != 0x088B1F)
                throw new InvalidDataException(
                    "The magic number in GZip header is not correct. Make sure you are passing in a GZip stream.");
            uint flags = Number(1);
            Number(6);
            if ((flags & HasExtra) != 0) Number((int)Number(2));
            while ((flags & HasName) != 0 && Number(1) != 0) { }
            while ((flags & HasComment) != 0 && Number(1) != 0) { }
            if ((flags & HasHeaderChecksum) != 0) Number(2);
        }

        private uint Number(int bytes)
        {
            uint value = 0;
            for (int i = 0; i < bytes; i++)
                value |= next < filled || Refill() ? (uint)buffer[next++] << 8 * i : throw Truncated();
            return value;
        }

        private bool Refill()
        {
            next = 0;
            return (filled = Inner.Read(buffer, 0, buffer.Length)) > 0;
        }
    }
}
