namespace System.IO
{
    [Serializable]
    public class StringReader : TextReader
    {
        private string text;
        private int position;

        public StringReader(string s) => text = s ?? throw Error.Null("s");

        private int Remaining => (text ?? throw Closed()).Length - position;
        public override int Peek() => Remaining > 0 ? text[position] : -1;
        public override int Read() => Remaining > 0 ? text[position++] : -1;

        public override int Read(char[] buffer, int index, int count)
        {
            Check.Range(buffer, index, count);
            count = Math.Min(count, Remaining);
            text.CopyTo(position, buffer, index, count);
            position += count;
            return count;
        }

        public override string ReadToEnd() => Take(Remaining);

        public override string ReadLine()
        {
            int remaining = Remaining, end = FindLineEnd(ref text.At(text.Length - remaining), remaining);
            if (end < 0) return remaining > 0 ? Take(remaining) : null;
            string line = Take(end);
            position += text[position] == '\r' && text.At(position + 1) == '\n' ? 2 : 1;
            return line;
        }

        protected override void Dispose(bool disposing) => text = null;
        private string Take(int count) => text.Substring((position += count) - count, count);
    }
}
