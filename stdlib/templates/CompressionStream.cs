//| assembly | $Type         | $gzip
//| System   | DeflateStream | false
//| System   | GZipStream    | true

namespace System.IO.Compression
{
    public class $Type : Stream
    {
        private readonly Coding coding;

        public $Type(Stream stream, CompressionMode mode) : this(stream, mode, false) { }
        public $Type(Stream stream, CompressionLevel compressionLevel)
            : this(stream, compressionLevel, false) { }
        public $Type(Stream stream, CompressionMode mode, bool leaveOpen) =>
            coding = new Coding(stream, Coding.Level(mode), $gzip, leaveOpen);
        public $Type(Stream stream, CompressionLevel compressionLevel, bool leaveOpen) =>
            coding = new Coding(stream, Coding.Level(compressionLevel), $gzip, leaveOpen);

        public Stream BaseStream => coding.Inner;
        public override bool CanRead => BaseStream != null && !coding.Compresses;
        public override bool CanWrite => BaseStream != null && coding.Compresses;
        public override bool CanSeek => false;
        public override long Length => throw NotSeekable();
        public override long Position { get => throw NotSeekable(); set => throw NotSeekable(); }
        public override long Seek(long offset, SeekOrigin origin) => throw NotSeekable();
        public override void SetLength(long value) => throw NotSeekable();
        public override void Flush() { }
        public override int Read(byte[] array, int offset, int count) => coding.Read(array, offset, count);
        public override void Write(byte[] array, int offset, int count) => coding.Write(array, offset, count);
        protected override void Dispose(bool disposing) => coding.Close();
    }
}
