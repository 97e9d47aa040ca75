using System.Text;

namespace System.Globalization
{
    /// Splits a custom date or duration format into runs of one letter and pieces of literal text.
    internal struct TimePattern
    {
        private readonly string pattern;
        private int position;

        /// The letter of the current run, or NUL for literal text.
        public char Letter;
        public int Repeat;
        public string Literal;

        public TimePattern(string pattern) : this() => this.pattern = pattern;

        public char Following => pattern.At(position);

        public bool MoveNext()
        {
            if (position == pattern.Length) return false;
            char c = pattern[position++];
            Letter = '\0';
            Repeat = 1;
            if (c == '\\') Literal = Take().ToString();
            else if (c == '\'' || c == '"') Literal = Quoted(c);
            else Letter = c == '%' ? Take() : c;
            if (Letter == '%') throw Error.Format();
            if (Letter != c || !char.IsLetter(c)) return true;
            for (; Following == c; position++) Repeat++;
            return true;
        }

        private char Take() => position < pattern.Length ? pattern[position++] : throw Error.Format();

        private string Quoted(char quote)
        {
            var text = new StringBuilder();
            for (char c; (c = Take()) != quote;) text.Append(c == '\\' ? Take() : c);
            return text.ToString();
        }

        /// Appends a run of 'f', or of 'F', which drops trailing zeros. Returns whether anything was written.
        public bool AppendFraction(StringBuilder text, long ticks)
        {
            if (Repeat > 7) throw Error.Format();
            int digits = 7, fraction = (int)(ticks % TimeSpan.TicksPerSecond);
            for (; digits > Repeat || Letter == 'F' && digits > 0 && fraction % 10 == 0; digits--) fraction /= 10;
            if (digits > 0) text.AppendDigits(fraction, digits);
            return digits > 0;
        }
    }

    /// A position in the text of a date, time or duration.
    internal struct TimeScanner
    {
        private readonly string text;
        public int Position;

        public TimeScanner(string text) : this() => this.text = text;

        public bool AtEnd => Position == text.Length;
        public char Next => text.At(Position);

        public void SkipWhite()
        {
            while (char.IsWhiteSpace(Next)) Position++;
        }

        public bool Accept(string word)
        {
            if (!text.HasAt(Position, word, CompareOptions.OrdinalIgnoreCase)) return false;
            Position += word.Length;
            return true;
        }

        /// The index of the longest name that comes next, or -1.
        public int AcceptName(string[] names)
        {
            int best = -1;
            for (int i = 0; i < names.Length; i++)
                if (names[i].Length > (best < 0 ? 0 : names[best].Length)
                    && text.HasAt(Position, names[i], CompareOptions.OrdinalIgnoreCase)) best = i;
            if (best >= 0) Position += names[best].Length;
            return best;
        }

        /// A number with so many digits (at most nine), or -1.
        public int Number(int least, int most)
        {
            int start = Position, value = 0;
            for (; Position - start < most && char.IsAsciiDigit(Next); Position++) value = value * 10 + Next - '0';
            return Position - start >= least ? value : -1;
        }

        /// The digits after a decimal point as ticks, or -1.
        public int Fraction(int least, int most)
        {
            int start = Position, ticks = Number(least, Math.Min(most, 7));
            for (int digits = Position - start; digits < 7 && ticks > 0; digits++) ticks *= 10;
            if (Position - start < most && char.IsAsciiDigit(Next) && Next >= '5') ticks++;
            while (Position - start < most && char.IsAsciiDigit(Next)) Position++;
            return ticks;
        }
    }
}
