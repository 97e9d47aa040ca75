namespace System.IO
{
    public sealed class BufferedStream : Stream
    {
        private readonly Stream inner;

        // Holds either the unread bytes from next up to filled, or so many unwritten ones.
        private readonly byte[] cache;
        private int next, filled, unwritten;

        public BufferedStream(Stream stream) : this(stream, 4096) { }

        public BufferedStream(Stream stream, int bufferSize)
        {
            inner = stream ?? throw Error.Null("stream");
            cache = bufferSize > 0 ? new byte[bufferSize] : throw Error.OutOfRange("bufferSize");
        }

        public override bool CanRead => inner.CanRead;
        public override bool CanWrite => inner.CanWrite;
        public override bool CanSeek => inner.CanSeek;
        public override long Length => Settled().Length;
        public override long Position { get => inner.Position + unwritten - (filled - next); set =>
            Settled().Position = value; }
        public override long Seek(long offset, SeekOrigin origin) => Settled().Seek(offset, origin);
        public override void SetLength(long value) => Settled().SetLength(value);
        public override void Flush() => Settled().Flush();
        public override int ReadByte() => next < filled || Refill() ? cache[next++] : -1;

        public override int Read(byte[] array, int offset, int count)
        {
            Check.Range(array, offset, count);
            if (next == filled && count >= cache.Length) return Settled().Read(array, offset, count);
            if (count == 0 || next == filled && !Refill()) return 0;
            int part = Math.Min(count, filled - next);
            Array.Move(cache, next, array, offset, part);
            next += part;
            return part < count && CanSeek ? part + Read(array, offset + part, count - part) : part;
        }

        public override void WriteByte(byte value)
        {
            if (HasRoom(1)) cache[unwritten++] = value;
            else inner.WriteByte(value);
        }

        public override void Write(byte[] array, int offset, int count)
        {
            Check.Range(array, offset, count);
            if (HasRoom(count)) Array.Move(array, offset, cache, (unwritten += count) - count, count);
            else inner.Write(array, offset, count);
        }

        protected override void Dispose(bool disposing)
        {
            using (inner)
                if (unwritten > 0) Flush();
        }

        private bool HasRoom(int count)
        {
            if (unwritten == 0 && !CanWrite) throw NotWritable();
            if (next < filled || count > cache.Length - unwritten) Settled();
            return next == filled && count <= cache.Length;
        }

        private bool Refill()
        {
            int read = Settled().Read(cache, 0, cache.Length);
            next = 0;
            return (filled = read) > 0;
        }

        /// The inner stream, at this one's position if it can be put there.
        private Stream Settled()
        {
            if (unwritten > 0) inner.Write(cache, 0, unwritten);
            unwritten = 0;
            if (next < filled && inner.CanSeek)
            {
                inner.Seek(next - filled, SeekOrigin.Current);
                next = filled;
            }
            return inner;
        }
    }
}
