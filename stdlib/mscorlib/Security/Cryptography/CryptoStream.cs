using System.IO;

namespace System.Security.Cryptography
{
    public enum CryptoStreamMode { Read, Write }

    /// Passes whole blocks through a transform as they are read or written.
    public class CryptoStream : Stream
    {
        private readonly Stream stream;
        private readonly ICryptoTransform transform;
        private readonly CryptoStreamMode mode;
        private readonly bool leaveOpen;
        private readonly MemoryStream input = new MemoryStream();
        private MemoryStream output = new MemoryStream();

        public CryptoStream(Stream stream, ICryptoTransform transform, CryptoStreamMode mode, bool leaveOpen)
            : this(stream, transform, mode) => this.leaveOpen = leaveOpen;

        public CryptoStream(Stream stream, ICryptoTransform transform, CryptoStreamMode mode)
        {
            this.stream = stream ?? throw Error.Null("stream");
            this.transform = transform ?? throw Error.Null("transform");
            this.mode = mode;
        }

        public bool HasFlushedFinalBlock { get; private set; }
        public override bool CanRead => mode == CryptoStreamMode.Read;
        public override bool CanWrite => mode == CryptoStreamMode.Write;
        public override bool CanSeek => false;
        public override long Length => throw NotSeekable();
        public override long Position { get => throw NotSeekable(); set => throw NotSeekable(); }
        public override long Seek(long offset, SeekOrigin origin) => throw NotSeekable();
        public override void SetLength(long value) => throw NotSeekable();
        public override void Flush() { }

        public override int Read(byte[] buffer, int offset, int count)
        {
            Check.Range(buffer, offset, count);
            if (!CanRead) throw NotReadable();
            while (count > 0 && output.Position == output.Length && !HasFlushedFinalBlock)
            {
                int read = stream.Read(buffer, offset, count);
                input.Write(buffer, offset, read);
                output = new MemoryStream(Transform(read == 0));
            }
            return output.Read(buffer, offset, count);
        }

        public override void Write(byte[] buffer, int offset, int count)
        {
            if (!CanWrite) throw NotWritable();
            input.Write(buffer, offset, count);
            Send(false);
        }

        public void FlushFinalBlock()
        {
            if (HasFlushedFinalBlock)
                throw Error.NotSupported(
                    "FlushFinalBlock() method was called twice on a CryptoStream. It can only be called once.");
            Send(true);
            stream.Flush();
        }

        public void Clear() => Close();

        protected override void Dispose(bool disposing)
        {
            if (CanWrite && !HasFlushedFinalBlock) FlushFinalBlock();
            if (!leaveOpen) stream.Close();
        }

        private void Send(bool last)
        {
            byte[] bytes = Transform(last);
            stream.Write(bytes, 0, bytes.Length);
        }

        private byte[] Transform(bool last)
        {
            byte[] waiting = input.ToArray();
            input.SetLength(0);
            if (HasFlushedFinalBlock = last) return transform.TransformFinalBlock(waiting, 0, waiting.Length);
            int blocks = waiting.Length / transform.InputBlockSize, whole = blocks * transform.InputBlockSize;
            int step = transform.CanTransformMultipleBlocks ? whole : transform.InputBlockSize;
            var result = new Growable<byte>((blocks + 1) * transform.OutputBlockSize);
            for (int done = 0; done < whole; done += step)
                result.Count += transform.TransformBlock(waiting, done, step, result.Items, result.Count);
            input.Write(waiting, whole, waiting.Length - whole);
            return result.ToArray();
        }
    }
}
