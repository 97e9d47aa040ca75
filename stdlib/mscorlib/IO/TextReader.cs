using System.Text;
using System.Threading.Tasks;

namespace System.IO
{
    [Serializable]
    public abstract class TextReader : MarshalByRefObject, IDisposable
    {
        public static readonly TextReader Null = new NullReader();

        [NonSerialized] private Turns turns;

        public static TextReader Synchronized(TextReader reader) =>
            (reader ?? throw Error.Null("reader")) as SynchronizedReader ?? new SynchronizedReader(reader);
        public virtual void Close() => Dispose();
        public void Dispose() => Dispose(true);
        protected virtual void Dispose(bool disposing) { }
        public virtual int Peek() => -1;
        public virtual int Read() => -1;

        public virtual int Read(char[] buffer, int index, int count)
        {
            Check.Range(buffer, index, count);
            int read = 0;
            for (int c; read < count && (c = Read()) >= 0;) buffer[index + read++] = (char)c;
            return read;
        }

        public virtual int ReadBlock(char[] buffer, int index, int count)
        {
            int total = 0, read;
            do total += read = Read(buffer, index + total, count - total); while (read > 0 && total < count);
            return total;
        }

        public virtual string ReadLine()
        {
            var line = new StringBuilder();
            for (int c; (c = Read()) >= 0; line.Append((char)c))
            {
                if (c == '\r' && Peek() == '\n') Read();
                if (c == '\r' || c == '\n') return line.ToString();
            }
            return line.Length > 0 ? line.ToString() : null;
        }

        public virtual string ReadToEnd()
        {
            var text = new StringBuilder();
            var buffer = new char[4096];
            for (int read; (read = Read(buffer, 0, buffer.Length)) > 0;) text.Append(buffer, 0, read);
            return text.ToString();
        }

        public virtual Task<string> ReadLineAsync() => turns.Take(MayWait, () => ReadLine());

        public virtual Task<string> ReadToEndAsync() => turns.Take(MayWait, () => ReadToEnd());

        public virtual Task<int> ReadAsync(char[] buffer, int index, int count) =>
            turns.Take(MayWait, () => Read(buffer, index, count));
        private bool MayWait => !(this is StringReader) && (this as StreamReader)?.BaseStream?.MayWait != false;

        internal static Exception Closed() => Error.Disposed("Cannot read from a closed TextReader.");

        internal static int FindLineEnd(ref char text, int count) =>
            Chars.IndexOfAny(ref text, count, '\n', '\r', '\r');

        private sealed class NullReader : TextReader { }

        private sealed class SynchronizedReader : TextReader
        {
            private readonly TextReader inner;

            public SynchronizedReader(TextReader inner) => this.inner = inner;

            public override int Peek()
            {
                lock (this) return inner.Peek();
            }

            public override int Read()
            {
                lock (this) return inner.Read();
            }

            public override int Read(char[] buffer, int index, int count)
            {
                lock (this) return inner.Read(buffer, index, count);
            }

            public override string ReadLine()
            {
                lock (this) return inner.ReadLine();
            }

            public override string ReadToEnd()
            {
                lock (this) return inner.ReadToEnd();
            }

            protected override void Dispose(bool disposing) => inner.Dispose();
        }
    }
}
