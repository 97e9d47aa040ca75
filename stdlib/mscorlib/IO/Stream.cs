using System.Threading;
using System.Threading.Tasks;

namespace System.IO
{
    [Serializable]
    public abstract class Stream : MarshalByRefObject, IDisposable
    {
        public static readonly Stream Null = new NullStream();

        [NonSerialized] private Turns turns;

        public abstract bool CanRead { get; }
        public abstract bool CanWrite { get; }
        public abstract bool CanSeek { get; }
        public abstract long Length { get; }
        public abstract long Position { get; set; }
        public virtual bool CanTimeout => false;
        public virtual int ReadTimeout { get => throw NoTimeouts(); set => throw NoTimeouts(); }
        public virtual int WriteTimeout { get => throw NoTimeouts(); set => throw NoTimeouts(); }

        public abstract int Read(byte[] buffer, int offset, int count);
        public abstract void Write(byte[] buffer, int offset, int count);
        public abstract long Seek(long offset, SeekOrigin origin);
        public abstract void SetLength(long value);
        public abstract void Flush();

        public virtual int ReadByte()
        {
            var one = new byte[1];
            return Read(one, 0, 1) == 0 ? -1 : one[0];
        }

        public virtual void WriteByte(byte value) => Write(new[] { value }, 0, 1);
        public void CopyTo(Stream destination) => CopyTo(destination, 81920);

        public void CopyTo(Stream destination, int bufferSize)
        {
            if (destination == null) throw Error.Null("destination");
            if (bufferSize <= 0) throw Error.OutOfRange("bufferSize");
            if (!CanRead) throw CanWrite ? NotReadable() : Closed();
            if (!destination.CanWrite) throw destination.CanRead ? NotWritable() : Closed();
            var buffer = new byte[bufferSize];
            for (int read; (read = Read(buffer, 0, buffer.Length)) > 0;) destination.Write(buffer, 0, read);
        }

        public Task FlushAsync() => FlushAsync(CancellationToken.None);

        public virtual Task FlushAsync(CancellationToken cancellationToken) =>
            turns.Do(MayWait, Flush, cancellationToken);

        public Task CopyToAsync(Stream destination) => Task.Run(() => CopyTo(destination));
        public Task CopyToAsync(Stream destination, int bufferSize) =>
            CopyToAsync(destination, bufferSize, CancellationToken.None);

        public virtual Task CopyToAsync(Stream destination, int bufferSize, CancellationToken cancellationToken) =>
            Task.Run(() => CopyTo(destination, bufferSize), cancellationToken);

        public Task<int> ReadAsync(byte[] buffer, int offset, int count) =>
            ReadAsync(buffer, offset, count, CancellationToken.None);

        public virtual Task<int> ReadAsync(byte[] buffer, int offset, int count, CancellationToken cancellationToken) =>
            turns.Take(MayWait, () => Read(buffer, offset, count), cancellationToken);

        public Task WriteAsync(byte[] buffer, int offset, int count) =>
            WriteAsync(buffer, offset, count, CancellationToken.None);

        public virtual Task WriteAsync(byte[] buffer, int offset, int count, CancellationToken cancellationToken) =>
            turns.Do(MayWait, () => Write(buffer, offset, count), cancellationToken);
        public virtual IAsyncResult BeginRead(byte[] buffer, int offset, int count, AsyncCallback callback,
            object state) => Notifying(turns.Take(MayWait, () => Read(buffer, offset, count)), callback, state);

        public virtual IAsyncResult BeginWrite(byte[] buffer, int offset, int count, AsyncCallback callback,
            object state) => Notifying(turns.Do(MayWait, () => Write(buffer, offset, count)), callback, state);

        public virtual int EndRead(IAsyncResult asyncResult) =>
            ((Task<int>)(asyncResult ?? throw Error.Null("asyncResult"))).Observed();

        public virtual void EndWrite(IAsyncResult asyncResult) =>
            ((Task)(asyncResult ?? throw Error.Null("asyncResult"))).Observe();

        public void Dispose() => Close();

        public virtual void Close()
        {
            Dispose(true);
            GC.SuppressFinalize(this);
        }

        protected virtual void Dispose(bool disposing) { }

        /// Whether a call may depend on another party, as on a pipe.
        internal bool MayWait => !(this is MemoryStream) && (this as FileStream)?.CanSeek != true;

        /// Reads until the count is reached or the stream ends.
        internal int ReadFully(byte[] buffer, int offset, int count)
        {
            int total = 0;
            for (int read; total < count && (read = Read(buffer, offset + total, count - total)) > 0;) total += read;
            return total;
        }

        /// The position that a Seek asks for.
        internal long Resolve(long offset, SeekOrigin origin)
        {
            if ((uint)origin > (uint)SeekOrigin.End) throw Error.Argument("Invalid seek origin.");
            offset += origin == SeekOrigin.Current ? Position : origin == SeekOrigin.End ? Length : 0;
            return offset >= 0 ? offset
                : throw new IOException("An attempt was made to move the position before the beginning of the stream.");
        }

        internal static Exception Closed() => Error.Disposed("Cannot access a closed Stream.");
        internal static Exception NotReadable() => Error.NotSupported("Stream does not support reading.");
        internal static Exception NotWritable() => Error.NotSupported("Stream does not support writing.");
        internal static Exception NotSeekable() => Error.NotSupported("Stream does not support seeking.");
        private static Exception NoTimeouts() => Error.InvalidOperation("Timeouts are not supported on this stream.");

        private static Task Notifying(Task task, AsyncCallback callback, object state)
        {
            task.AsyncState = state;
            if (callback != null) task.Resume(() => callback(task));
            return task;
        }

        private sealed class NullStream : Stream
        {
            public override bool CanRead => true;
            public override bool CanWrite => true;
            public override bool CanSeek => true;
            public override long Length => 0;
            public override long Position { get => 0; set { } }
            public override int Read(byte[] buffer, int offset, int count) => 0;
            public override void Write(byte[] buffer, int offset, int count) { }
            public override long Seek(long offset, SeekOrigin origin) => 0;
            public override void SetLength(long value) { }
            public override void Flush() { }
        }
    }

    /// A stream without a position.
    internal abstract class ForwardStream : Stream
    {
        public override bool CanSeek => false;
        public override long Length => throw NotSeekable();
        public override long Position { get => throw NotSeekable(); set => throw NotSeekable(); }
        public override long Seek(long offset, SeekOrigin origin) => throw NotSeekable();
        public override void SetLength(long value) => throw NotSeekable();
    }
}
