using System.Text;

namespace System.IO
{
    [Serializable]
    public class StreamReader : TextReader
    {
        private const int DefaultBufferSize = 4096;

        public new static readonly StreamReader Null = new StreamReader(Stream.Null);

        private Stream stream;
        private Encoding encoding;
        private Decoder decoder;
        private readonly bool detectEncoding, leaveOpen;
        private readonly byte[] bytes;
        private readonly char[] chars;
        private int position, length;

        // Whether the stream gave less than was asked, so that reading on might wait.
        private bool drained;

        public StreamReader(Stream stream) : this(stream, true) { }
        public StreamReader(Stream stream, bool detectEncodingFromByteOrderMarks)
            : this(stream, Encoding.UTF8, detectEncodingFromByteOrderMarks) { }
        public StreamReader(Stream stream, Encoding encoding) : this(stream, encoding, true) { }
        public StreamReader(Stream stream, Encoding encoding, bool detectEncodingFromByteOrderMarks)
            : this(stream, encoding, detectEncodingFromByteOrderMarks, DefaultBufferSize) { }
        public StreamReader(Stream stream, Encoding encoding, bool detectEncodingFromByteOrderMarks, int bufferSize)
            : this(stream, encoding, detectEncodingFromByteOrderMarks, bufferSize, false) { }

        public StreamReader(Stream stream, Encoding encoding, bool detectEncodingFromByteOrderMarks, int bufferSize,
            bool leaveOpen)
        {
            this.stream = stream ?? throw Error.Null("stream");
            this.encoding = encoding ?? throw Error.Null("encoding");
            if (!stream.CanRead) throw Error.Argument("Stream was not readable.");
            if (bufferSize <= 0) throw Error.OutOfRange("bufferSize");
            detectEncoding = detectEncodingFromByteOrderMarks;
            this.leaveOpen = leaveOpen;
            bytes = new byte[Math.Max(bufferSize, 128)];
            chars = new char[Math.Max(bytes.Length + 4, encoding.GetMaxCharCount(bytes.Length))];
        }

        public StreamReader(string path) : this(path, true) { }
        public StreamReader(string path, bool detectEncodingFromByteOrderMarks)
            : this(path, Encoding.UTF8, detectEncodingFromByteOrderMarks) { }
        public StreamReader(string path, Encoding encoding) : this(path, encoding, true) { }
        public StreamReader(string path, Encoding encoding, bool detectEncodingFromByteOrderMarks)
            : this(path, encoding, detectEncodingFromByteOrderMarks, DefaultBufferSize) { }
        public StreamReader(string path, Encoding encoding, bool detectEncodingFromByteOrderMarks, int bufferSize)
            : this(File.OpenRead(path), encoding, detectEncodingFromByteOrderMarks, bufferSize) { }

        public virtual Stream BaseStream => stream;
        public virtual Encoding CurrentEncoding => encoding;
        public bool EndOfStream => !HasText();

        public override int Peek() => HasText() ? chars[position] : -1;
        public override int Read() => HasText() ? chars[position++] : -1;

        public override int Read(char[] buffer, int index, int count)
        {
            Check.Range(buffer, index, count);
            int total = 0;
            while (total < count && (total == 0 || !drained) && HasText())
            {
                int part = Math.Min(count - total, length - position);
                Array.Move(chars, position, buffer, index + total, part);
                position += part;
                total += part;
            }
            return total;
        }

        public override string ReadLine()
        {
            StringBuilder start = null;
            for (; HasText(); position = length)
            {
                Check.Range(chars.Length, position, length - position);
                int end = FindLineEnd(ref chars[position], length - position);
                if (end < 0)
                {
                    start = (start ?? new StringBuilder()).Append(chars, position, length - position);
                    continue;
                }
                string line = start?.Append(chars, position, end).ToString() ?? new string(chars, position, end);
                position += end + 1;
                if (chars[position - 1] == '\r' && HasText() && chars[position] == '\n') position++;
                return line;
            }
            return start?.ToString();
        }

        public override string ReadToEnd()
        {
            var text = new StringBuilder(length - position);
            for (; HasText(); position = length) text.Append(chars, position, length - position);
            return text.ToString();
        }

        public void DiscardBufferedData()
        {
            position = length = 0;
            decoder?.Reset();
        }

        protected override void Dispose(bool disposing)
        {
            if (leaveOpen || stream == Stream.Null) return;
            Stream open = stream;
            stream = null;
            position = length = 0;
            if (disposing) open?.Close();
        }

        private bool HasText() => position < length || Refill();

        private bool Refill()
        {
            if (stream == null) throw Closed();
            position = length = 0;
            int count;
            do
            {
                count = stream.Read(bytes, 0, bytes.Length);
                int start = decoder == null ? SkipPreamble(ref count) : 0;
                drained = count < bytes.Length;
                length = decoder.GetChars(bytes, start, count - start, chars, 0, count == 0);
            }
            while (length == 0 && count > 0);
            return length > 0;
        }

        /// Settles the encoding from the first bytes, and returns how many of them are its mark.
        private int SkipPreamble(ref int count)
        {
            int size = 0;
            bool mayBeMarked = count > 0 && (bytes[0] >= 0xEF || bytes[0] == 0);
            for (int more = 1; mayBeMarked && count < 4 && more > 0; count += more)
                more = stream.Read(bytes, count, bytes.Length - count);
            Encoding[] candidates = !mayBeMarked || !detectEncoding ? new[] { encoding }
                : new[] { Encoding.UTF32, encoding, Encoding.UTF8, Encoding.Unicode, Encoding.BigEndianUnicode,
                Encoding.GetEncoding(12001) };
            for (int i = 0; i < candidates.Length && size == 0; i++)
            {
                byte[] mark = candidates[i].GetPreamble();
                while (size < mark.Length && size < count && bytes[size] == mark[size]) size++;
                if (size < mark.Length) size = 0;
                if (size > 0) encoding = candidates[i];
            }
            decoder = encoding.GetDecoder();
            return size;
        }
    }
}
