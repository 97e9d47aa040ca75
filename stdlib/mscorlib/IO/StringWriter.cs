using System.Text;

namespace System.IO
{
    [Serializable]
    public class StringWriter : TextWriter
    {
        private readonly StringBuilder text;
        private bool closed;

        public StringWriter() : this(new StringBuilder(), null) { }
        public StringWriter(IFormatProvider formatProvider) : this(new StringBuilder(), formatProvider) { }
        public StringWriter(StringBuilder sb) : this(sb, null) { }
        public StringWriter(StringBuilder sb, IFormatProvider formatProvider) : base(formatProvider) =>
            text = sb ?? throw Error.Null("sb");

        public override Encoding Encoding => new UnicodeEncoding(false, false);
        private StringBuilder Open => closed ? throw Error.Disposed("Cannot write to a closed TextWriter.") : text;
        public virtual StringBuilder GetStringBuilder() => text;
        public override string ToString() => text.ToString();
        public override void Write(char value) => Open.Append(value);
        public override void Write(string value) => Open.Append(value);

        public override void Write(char[] buffer, int index, int count)
        {
            Check.Range(buffer, index, count);
            Open.Append(buffer, index, count);
        }

        protected override void Dispose(bool disposing) => closed = true;
    }
}
