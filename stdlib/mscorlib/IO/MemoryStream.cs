namespace System.IO
{
    [Serializable]
    public class MemoryStream : Stream
    {
        private byte[] data;

        // The stream is the bytes from origin up to end, and may grow up to limit. All index the data.
        private readonly int origin;
        private int position, end, limit;
        private readonly bool expandable, writable, visible;
        private bool closed;

        public MemoryStream() : this(0) { }

        public MemoryStream(int capacity)
        {
            if (capacity < 0) throw Error.Negative("capacity");
            data = new byte[limit = capacity];
            expandable = writable = visible = true;
        }

        public MemoryStream(byte[] buffer) : this(buffer, true) { }
        public MemoryStream(byte[] buffer, bool writable)
            : this(buffer, 0, (buffer ?? throw Error.Null("buffer")).Length, writable, false) { }
        public MemoryStream(byte[] buffer, int index, int count) : this(buffer, index, count, true, false) { }
        public MemoryStream(byte[] buffer, int index, int count, bool writable)
            : this(buffer, index, count, writable, false) { }

        public MemoryStream(byte[] buffer, int index, int count, bool writable, bool publiclyVisible)
        {
            Check.Range(buffer, index, count);
            data = buffer;
            origin = position = index;
            end = limit = index + count;
            this.writable = writable;
            visible = publiclyVisible;
        }

        public override bool CanRead => !closed;
        public override bool CanSeek => !closed;
        public override bool CanWrite => !closed && writable;
        public override long Length => Open(end) - origin;
        public override long Position { get => Open(position) - origin; set => position = Open(Place(value)); }

        public virtual int Capacity
        {
            get => Open(limit) - origin;
            set
            {
                if (value < Length) throw Error.OutOfRange("value", "capacity was less than the current size.");
                if (value == limit - origin) return;
                if (!expandable) throw Error.NotSupported("Memory stream is not expandable.");
                Array.Resize(ref data, value);
                limit = value;
            }
        }

        public override int ReadByte() => Open(position) < end ? data[position++] : -1;

        public override int Read(byte[] buffer, int offset, int count)
        {
            Check.Range(buffer, offset, count);
            count = Math.Min(count, end - Open(position));
            if (count <= 0) return 0;
            Array.Move(data, position, buffer, offset, count);
            position += count;
            return count;
        }

        public override void WriteByte(byte value)
        {
            Cover(position + 1L);
            data[position++] = value;
        }

        public override void Write(byte[] buffer, int offset, int count)
        {
            Check.Range(buffer, offset, count);
            Cover((long)position + count);
            Array.Move(buffer, offset, data, position, count);
            position += count;
        }

        public override long Seek(long offset, SeekOrigin loc) => Position = Resolve(offset, loc);

        public override void SetLength(long value)
        {
            int old = end, place = Place(value);
            Cover(place);
            if (place > old) Array.Clear(data, old, place - old);
            end = place;
            position = Math.Min(position, end);
        }

        public override void Flush() { }
        public virtual byte[] ToArray() => Array.Slice(data, origin, end - origin);
        public virtual byte[] GetBuffer() =>
            visible ? data
            : throw new UnauthorizedAccessException("MemoryStream's internal buffer cannot be accessed.");

        public virtual bool TryGetBuffer(out ArraySegment<byte> buffer)
        {
            buffer = visible ? new ArraySegment<byte>(data, origin, end - origin) : default(ArraySegment<byte>);
            return visible;
        }

        public virtual void WriteTo(Stream stream) =>
            (stream ?? throw Error.Null("stream")).Write(data, origin, Open(end) - origin);
        protected override void Dispose(bool disposing) => closed = true;

        private int Open(int value) => closed ? throw Closed() : value;
        private int Place(long value) =>
            (ulong)value <= (ulong)(int.MaxValue - origin) ? origin + (int)value : throw Error.OutOfRange("value");

        /// Lengthens the stream if it ends before the given place; a gap before the position becomes zeros.
        private void Cover(long place)
        {
            if (closed || !writable) throw closed ? Closed() : NotWritable();
            if (place <= end) return;
            if (place > Array.MaxLength) throw new IOException("Stream was too long.");
            if (place > limit) Capacity = (int)Math.Min(Math.Max(Math.Max(place, 256), 2L * limit), Array.MaxLength);
            if (position > end) Array.Clear(data, end, (int)Math.Min(position, place) - end);
            end = (int)place;
        }
    }
}
