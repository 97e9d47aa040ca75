using System.Globalization;
using System.Text;
using System.Threading.Tasks;

namespace System.IO
{
    [Serializable]
    public abstract class TextWriter : MarshalByRefObject, IDisposable
    {
        public static readonly TextWriter Null = new NullWriter();

        protected char[] CoreNewLine = { '\n' };
        private readonly IFormatProvider formatProvider;
        [NonSerialized] private Turns turns;

        protected TextWriter() { }
        protected TextWriter(IFormatProvider formatProvider) => this.formatProvider = formatProvider;

        public abstract Encoding Encoding { get; }
        public virtual IFormatProvider FormatProvider => formatProvider ?? CultureInfo.CurrentCulture;
        public virtual string NewLine { get => new string(CoreNewLine); set =>
            CoreNewLine = (value ?? "\n").ToCharArray(); }

        public static TextWriter Synchronized(TextWriter writer) =>
            (writer ?? throw Error.Null("writer")) is SynchronizedWriter || writer is ConsoleWriter ? writer
            : new SynchronizedWriter(writer);
        public virtual void Flush() { }
        public virtual void Close() => Dispose();
        public void Dispose() => Dispose(true);
        protected virtual void Dispose(bool disposing) { }

        public virtual void Write(char value) { }

        public virtual void Write(char[] buffer)
        {
            if (buffer != null) Write(buffer, 0, buffer.Length);
        }

        public virtual void Write(char[] buffer, int index, int count)
        {
            Check.Range(buffer, index, count);
            for (int i = 0; i < count; i++) Write(buffer[index + i]);
        }

        public virtual void Write(string value)
        {
            if (value != null) Write(value.ToCharArray());
        }

        public virtual void Write(bool value) => Write(value.ToString());
        public virtual void Write(int value) => Write(value.ToString(FormatProvider));
        public virtual void Write(uint value) => Write(value.ToString(FormatProvider));
        public virtual void Write(long value) => Write(value.ToString(FormatProvider));
        public virtual void Write(ulong value) => Write(value.ToString(FormatProvider));
        public virtual void Write(float value) => Write(value.ToString(FormatProvider));
        public virtual void Write(double value) => Write(value.ToString(FormatProvider));
        public virtual void Write(decimal value) => Write(value.ToString(FormatProvider));

        public virtual void Write(object value)
        {
            if (value != null) Write(Text(value));
        }

        public virtual void Write(string format, object arg0) => Write(string.Format(FormatProvider, format, arg0));
        public virtual void Write(string format, object arg0, object arg1) =>
            Write(string.Format(FormatProvider, format, arg0, arg1));
        public virtual void Write(string format, object arg0, object arg1, object arg2) =>
            Write(string.Format(FormatProvider, format, arg0, arg1, arg2));
        public virtual void Write(string format, params object[] arg) =>
            Write(string.Format(FormatProvider, format, arg));

        public virtual void WriteLine(string format, object arg0) =>
            WriteLine(string.Format(FormatProvider, format, arg0));
        public virtual void WriteLine(string format, object arg0, object arg1) =>
            WriteLine(string.Format(FormatProvider, format, arg0, arg1));
        public virtual void WriteLine(string format, object arg0, object arg1, object arg2) =>
            WriteLine(string.Format(FormatProvider, format, arg0, arg1, arg2));
        public virtual void WriteLine(string format, params object[] arg) =>
            WriteLine(string.Format(FormatProvider, format, arg));

        public virtual void WriteLine() => Write(CoreNewLine);
        public virtual void WriteLine(object value) => WriteLine(Text(value));
        public virtual void WriteLine(string value) => Write(value + new string(CoreNewLine));

        public virtual void WriteLine(char[] buffer, int index, int count)
        {
            Write(buffer, index, count);
            WriteLine();
        }

        public virtual void WriteLine(char[] buffer)
        {
            Write(buffer);
            WriteLine();
        }

        public virtual void WriteLine(char value)
        {
            Write(value);
            WriteLine();
        }

        public virtual void WriteLine(bool value)
        {
            Write(value);
            WriteLine();
        }

        public virtual void WriteLine(int value)
        {
            Write(value);
            WriteLine();
        }

        public virtual void WriteLine(uint value)
        {
            Write(value);
            WriteLine();
        }

        public virtual void WriteLine(long value)
        {
            Write(value);
            WriteLine();
        }

        public virtual void WriteLine(ulong value)
        {
            Write(value);
            WriteLine();
        }

        public virtual void WriteLine(float value)
        {
            Write(value);
            WriteLine();
        }

        public virtual void WriteLine(double value)
        {
            Write(value);
            WriteLine();
        }

        public virtual void WriteLine(decimal value)
        {
            Write(value);
            WriteLine();
        }

        public virtual Task FlushAsync() => turns.Do(MayWait, Flush);

        public virtual Task WriteAsync(string value) => turns.Do(MayWait, () => Write(value));
        public virtual Task WriteAsync(char value) => WriteAsync(value.ToString());

        public virtual Task WriteAsync(char[] buffer, int index, int count) =>
            WriteAsync(new string(buffer, index, count));

        public virtual Task WriteLineAsync(string value) => turns.Do(MayWait, () => WriteLine(value));

        public virtual Task WriteLineAsync() => turns.Do(MayWait, () => WriteLine());
        private bool MayWait => (this as StreamWriter)?.BaseStream?.MayWait == true;

        private string Text(object value) =>
            value is IFormattable formattable ? formattable.ToString(null, FormatProvider) : value?.ToString();

        private sealed class NullWriter : TextWriter
        {
            public override Encoding Encoding => Encoding.Default;
            public override void Write(string value) { }
        }

        private sealed class SynchronizedWriter : TextWriter
        {
            private readonly TextWriter inner;

            public SynchronizedWriter(TextWriter inner) => this.inner = inner;

            public override Encoding Encoding => inner.Encoding;
            public override IFormatProvider FormatProvider => inner.FormatProvider;
            public override string NewLine { get => inner.NewLine; set => inner.NewLine = value; }

            public override void Flush()
            {
                lock (this) inner.Flush();
            }

            public override void Write(char value)
            {
                lock (this) inner.Write(value);
            }

            public override void Write(string value)
            {
                lock (this) inner.Write(value);
            }

            public override void Write(char[] buffer, int index, int count)
            {
                lock (this) inner.Write(buffer, index, count);
            }

            public override void WriteLine()
            {
                lock (this) inner.WriteLine();
            }

            public override void WriteLine(string value)
            {
                lock (this) inner.WriteLine(value);
            }

            protected override void Dispose(bool disposing) => inner.Dispose();
        }
    }
}
