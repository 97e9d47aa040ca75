namespace System.IO
{
    public class FileStream : Stream
    {
        private const int DefaultBufferSize = 4096;

        private int descriptor = -1;
        private readonly string path;
        private readonly FileAccess access;
        private readonly bool seekable, deleteOnClose;
        private WriteClaim claim;
        private long appendStart;
        // Until it seeks, it writes after whatever other processes have added.
        private bool appends;
        private readonly int bufferSize;

        // The buffer holds the file's bytes from start on: either filled ones read ahead, or ones still to be written.
        private byte[] cache;
        private long start;
        private int used, filled;
        private bool dirty;

        public FileStream(string path, FileMode mode)
            : this(path, mode, mode == FileMode.Append ? FileAccess.Write : FileAccess.ReadWrite) { }
        public FileStream(string path, FileMode mode, FileAccess access) : this(path, mode, access, FileShare.Read) { }
        public FileStream(string path, FileMode mode, FileAccess access, FileShare share)
            : this(path, mode, access, share, DefaultBufferSize) { }
        public FileStream(string path, FileMode mode, FileAccess access, FileShare share, int bufferSize)
            : this(path, mode, access, share, bufferSize, FileOptions.None) { }
        public FileStream(string path, FileMode mode, FileAccess access, FileShare share, int bufferSize, bool useAsync)
            : this(path, mode, access, share, bufferSize) { }

        public FileStream(string path, FileMode mode, FileAccess access, FileShare share, int bufferSize,
            FileOptions options)
        {
            this.path = Path.GetFullPath(path);
            if (mode < FileMode.CreateNew || mode > FileMode.Append) throw Error.OutOfRange("mode");
            if (access < FileAccess.Read || access > FileAccess.ReadWrite) throw Error.OutOfRange("access");
            if (bufferSize <= 0) throw Error.OutOfRange("bufferSize");
            bool needsWrite = mode != FileMode.Open && mode != FileMode.OpenOrCreate;
            if (needsWrite && access == FileAccess.Read || mode == FileMode.Append && access != FileAccess.Write)
                throw Error.Argument("Combining FileMode: " + mode + " with FileAccess: " + access + " is invalid.");
            this.access = access;
            this.bufferSize = bufferSize;
            // The file is emptied only once it is claimed.
            FileMode opening = mode == FileMode.Create ? FileMode.OpenOrCreate
                : mode == FileMode.Truncate ? FileMode.Open : mode;
            descriptor =
                (int)Checked(NativeFile.Open(ref Security.Demands.Open(this.path, mode, access).First, opening, access,
                (share & FileShare.ReadWrite) != 0));
            Checked(NativeFile.StatusOf(descriptor, out FileStatus status));
            seekable = status.Seekable != 0;
            if (seekable && access != FileAccess.Read) Claim(status, mode, share);
            deleteOnClose = (options & FileOptions.DeleteOnClose) != 0;
        }

        private void Claim(FileStatus status, FileMode mode, FileShare share)
        {
            if ((claim = WriteClaim.Take(status, (share & FileShare.Write) != 0)) == null)
            {
                NativeFile.Close(descriptor);
                descriptor = -1;
                throw FileErrors.For(FileErrors.Locked, path);
            }
            // The last writer may have changed the length since it was read.
            Checked(NativeFile.StatusOf(descriptor, out status));
            if (appends = mode == FileMode.Append) start = appendStart = status.Length;
            else if ((mode == FileMode.Create || mode == FileMode.Truncate) && status.Length > 0)
                Checked(NativeFile.SetLength(descriptor, 0));
        }

        /// Takes over one end of a pipe.
        internal FileStream(int descriptor, FileAccess access)
        {
            this.descriptor = descriptor;
            this.access = access;
            path = "[Unknown]";
            bufferSize = DefaultBufferSize;
        }

        ~FileStream()
        {
            try
            {
                Dispose(false);
            }
            catch (IOException)
            {
                // There is nobody left to tell.
            }
        }

        public string Name => path;
        public virtual bool IsAsync => false;
        public override bool CanRead => descriptor >= 0 && access != FileAccess.Write;
        public override bool CanWrite => descriptor >= 0 && access != FileAccess.Read;
        public override bool CanSeek => descriptor >= 0 && seekable;

        public override long Length
        {
            get
            {
                if (!CanSeek) throw Refusal(NotSeekable());
                Checked(NativeFile.StatusOf(descriptor, out FileStatus status));
                return dirty ? Math.Max(status.Length, start + used) : status.Length;
            }
        }

        public override long Position
        {
            get => CanSeek ? start + used : throw Refusal(NotSeekable());
            set => Seek(value >= 0 ? value : throw Error.Negative("value"), SeekOrigin.Begin);
        }

        public override long Seek(long offset, SeekOrigin origin)
        {
            if (!CanSeek) throw Refusal(NotSeekable());
            long target = Resolve(offset, origin);
            if (target < appendStart)
                throw new IOException(
                    "Unable seek backward to overwrite data that previously existed in a file opened in Append mode.");
            if (!dirty && (ulong)(target - start) <= (ulong)filled)
            {
                used = (int)(target - start);
            }
            else
            {
                Settle();
                appends &= target == start;
                start = target;
            }
            return target;
        }

        public override void SetLength(long value)
        {
            if (value < 0) throw Error.Negative("value");
            if (!CanSeek || !CanWrite) throw Refusal(seekable ? NotWritable() : NotSeekable());
            if (value < appendStart)
                throw new IOException(
                    "Unable to truncate data that previously existed in a file opened in Append mode.");
            Settle();
            appends = false;
            Checked(NativeFile.SetLength(descriptor, value));
            start = Math.Min(start, value);
        }

        public override int ReadByte() => used < filled || Refill() ? cache[used++] : -1;

        public override int Read(byte[] array, int offset, int count)
        {
            Check.Range(array, offset, count);
            int total = 0;
            do
            {
                if (used >= filled && count - total >= bufferSize)
                    return total + ReadDirectly(array, offset + total, count - total);
                if (used >= filled && !Refill()) break;
                int part = Math.Min(count - total, filled - used);
                Array.Move(cache, used, array, offset + total, part);
                used += part;
                total += part;
            }
            while (total < count && seekable);
            return total;
        }

        public override void WriteByte(byte value)
        {
            if (!dirty || used == bufferSize) StartWriting();
            cache[used++] = value;
        }

        public override void Write(byte[] array, int offset, int count)
        {
            Check.Range(array, offset, count);
            if (!dirty || count > bufferSize - used) StartWriting();
            if (count < bufferSize)
            {
                Array.Move(array, offset, cache, used, count);
                used += count;
            }
            else
            {
                start += Checked(NativeFile.Write(descriptor, ref array[offset], count, Offset));
            }
        }

        public override void Flush() => Flush(false);

        public virtual void Flush(bool flushToDisk)
        {
            if (descriptor < 0) throw FileClosed();
            if (dirty || seekable) Settle();
            if (flushToDisk) Checked(NativeFile.Sync(descriptor));
        }

        protected override void Dispose(bool disposing)
        {
            if (descriptor < 0) return;
            try
            {
                Settle();
            }
            finally
            {
                claim?.Release();
                NativeFile.Close(descriptor);
                descriptor = -1;
                if (deleteOnClose) NativeFile.TryChange(FileOperation.DeleteFile, path);
            }
        }

        private long Offset => appends ? NativeFile.AtEnd : seekable ? start : -1;
        private long Checked(long result) => FileErrors.Check(result, path);
        private Exception Refusal(Exception whenOpen) => descriptor < 0 ? FileClosed() : whenOpen;
        private static Exception FileClosed() => Error.Disposed("Cannot access a closed file.");

        private bool Refill()
        {
            filled = ReadDirectly(cache ?? (cache = new byte[bufferSize]), 0, bufferSize);
            start -= filled;
            return filled > 0;
        }

        private int ReadDirectly(byte[] target, int offset, int count)
        {
            if (!CanRead) throw Refusal(NotReadable());
            Settle();
            int read = (int)Checked(NativeFile.Read(descriptor, ref target[offset], count, Offset));
            start += read;
            return read;
        }

        private void StartWriting()
        {
            if (!CanWrite) throw Refusal(NotWritable());
            Settle();
            cache = cache ?? new byte[bufferSize];
            dirty = true;
        }

        /// Empties the buffer, writing it if need be, and keeps the position.
        private void Settle()
        {
            long offset = Offset;
            int pending = dirty ? used : 0;
            start += used;
            used = filled = 0;
            dirty = false;
            if (pending > 0) Checked(NativeFile.Write(descriptor, ref cache[0], pending, offset));
        }
    }
}
