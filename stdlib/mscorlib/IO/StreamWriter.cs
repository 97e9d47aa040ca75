using System.Text;

namespace System.IO
{
    [Serializable]
    public class StreamWriter : TextWriter
    {
        private const int DefaultBufferSize = 1024;

        public new static readonly StreamWriter Null = new StreamWriter(Stream.Null);

        private static Encoding strictUtf8;
        private Stream stream;
        private readonly Encoding encoding;
        private readonly Encoder encoder;
        private readonly bool leaveOpen;
        private readonly char[] chars;
        private readonly byte[] bytes;
        private int length;
        private bool autoFlush;
        internal bool PreambleWritten;

        public StreamWriter(Stream stream) : this(stream, DefaultEncoding) { }
        public StreamWriter(Stream stream, Encoding encoding) : this(stream, encoding, DefaultBufferSize) { }
        public StreamWriter(Stream stream, Encoding encoding, int bufferSize)
            : this(stream, encoding, bufferSize, false) { }

        public StreamWriter(Stream stream, Encoding encoding, int bufferSize, bool leaveOpen)
        {
            this.stream = stream ?? throw Error.Null("stream");
            this.encoding = encoding ?? throw Error.Null("encoding");
            if (!stream.CanWrite) throw Error.Argument("Stream was not writable.");
            if (bufferSize <= 0) throw Error.OutOfRange("bufferSize");
            this.leaveOpen = leaveOpen;
            encoder = encoding.GetEncoder();
            chars = new char[Math.Max(bufferSize, 128)];
            bytes = new byte[encoding.GetMaxByteCount(chars.Length)];
            PreambleWritten = stream.CanSeek && stream.Position > 0;
        }

        public StreamWriter(string path) : this(path, false) { }
        public StreamWriter(string path, bool append) : this(path, append, DefaultEncoding) { }
        public StreamWriter(string path, bool append, Encoding encoding)
            : this(path, append, encoding, DefaultBufferSize) { }
        public StreamWriter(string path, bool append, Encoding encoding, int bufferSize)
            : this(Open(path, append, encoding), encoding, bufferSize) { }

        internal static Encoding DefaultEncoding => strictUtf8 ?? (strictUtf8 = new UTF8Encoding(false, true));
        public virtual Stream BaseStream => stream;
        public override Encoding Encoding => encoding;

        public virtual bool AutoFlush
        {
            get => autoFlush;
            set
            {
                autoFlush = value;
                Finish();
            }
        }

        public override void Write(char value)
        {
            if (length == chars.Length || stream == null) Drain(false);
            chars[length++] = value;
            Finish();
        }

        public override void Write(string value)
        {
            if (value != null) Write(ref value.First, value.Length);
        }

        public override void Write(char[] buffer, int index, int count)
        {
            Check.Range(buffer, index, count);
            Write(ref Chars.At(buffer, index), count);
        }

        public override void Flush()
        {
            Drain(true);
            stream.Flush();
        }

        protected override void Dispose(bool disposing)
        {
            if (!disposing || stream == null || stream == Stream.Null) return;
            try
            {
                Flush();
            }
            finally
            {
                if (!leaveOpen)
                {
                    Stream open = stream;
                    stream = null;
                    open.Close();
                }
            }
        }

        // The encoding is checked first, so that a mistake does not empty the file.
        private static Stream Open(string path, bool append, Encoding encoding) =>
            encoding == null ? throw Error.Null("encoding")
            : new FileStream(path, append ? FileMode.Append : FileMode.Create, FileAccess.Write);

        private void Write(ref char text, int count)
        {
            for (int done = 0, part; done < count; done += part)
            {
                if (length == chars.Length || stream == null) Drain(false);
                int start = length;
                part = Math.Min(count - done, chars.Length - start);
                Chars.Copy(ref Chars.At(chars, start), ref Chars.At(ref text, done), part);
                length = start + part;
            }
            Finish();
        }

        private void Finish()
        {
            if (!autoFlush) return;
            Drain(false);
            stream.Flush();
        }

        private void Drain(bool last)
        {
            if (stream == null) throw Error.Disposed("Cannot write to a closed TextWriter.");
            if (!PreambleWritten)
            {
                PreambleWritten = true;
                byte[] mark = encoding.GetPreamble();
                if (mark.Length > 0) stream.Write(mark, 0, mark.Length);
            }
            int count = encoder.GetBytes(chars, 0, length, bytes, 0, last);
            length = 0;
            if (count > 0) stream.Write(bytes, 0, count);
        }
    }
}
