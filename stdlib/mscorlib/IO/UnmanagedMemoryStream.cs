namespace System.IO
{
    /// What ResourceManager.GetStream returns. Its bytes are managed ones, so it has no pointer to give.
    public class UnmanagedMemoryStream : Stream
    {
        private readonly MemoryStream bytes;

        internal UnmanagedMemoryStream(MemoryStream bytes) => this.bytes = bytes;

        public override bool CanRead => bytes.CanRead;
        public override bool CanSeek => bytes.CanSeek;
        public override bool CanWrite => bytes.CanWrite;
        public override long Length => bytes.Length;
        public override long Position { get => bytes.Position; set => bytes.Position = value; }

        public override int ReadByte() => bytes.ReadByte();
        public override int Read(byte[] buffer, int offset, int count) => bytes.Read(buffer, offset, count);
        public override void Write(byte[] buffer, int offset, int count) => bytes.Write(buffer, offset, count);
        public override long Seek(long offset, SeekOrigin loc) => bytes.Seek(offset, loc);
        public override void SetLength(long value) => bytes.SetLength(value);
        public override void Flush() { }
        protected override void Dispose(bool disposing) => bytes.Dispose();
    }
}
