using System.Runtime.CompilerServices;
using System.Text;

namespace System.Globalization
{
    /// Splits a custom date or duration format into runs of one letter and literal characters.
    internal struct TimePattern
    {
        private readonly string pattern;
        private int position;

        /// The letter of the current run, or NUL for a literal.
        public char Letter;
        public int Repeat;
        public char Literal;
        private char quote;

        public TimePattern(string pattern) : this() => this.pattern = pattern;

        public char Following => pattern.At(position);

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public bool MoveNext()
        {
            char c = Following;
            for (; quote == 0 ? c == '\'' || c == '"' : c == quote; c = pattern.At(++position)) quote ^= c;
            if (position == pattern.Length) return quote == 0 ? false : throw Error.Format();
            position++;
            Repeat = 1;
            if (c == '\\' || quote != 0)
            {
                Letter = '\0';
                Literal = c == '\\' ? Take() : c;
            }
            else if (c == '%') Letter = (c = Take()) != '%' ? c : throw Error.Format();
            else if ((Letter = c) >= 'A')
                for (; Following == c; position++) Repeat++;
            return true;
        }

        private char Take() => position < pattern.Length ? pattern[position++] : throw Error.Format();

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
        public char AfterNext => AtEnd ? '\0' : text.At(Position + 1);

        public void SkipWhite()
        {
            while (char.IsWhiteSpace(Next)) Position++;
        }

        public bool Accept(string word)
        {
            if (word.Length == 1) return Accept(word.First);
            if (!text.HasAt(Position, word, CompareOptions.OrdinalIgnoreCase)) return false;
            Position += word.Length;
            return true;
        }

        public bool Accept(char c)
        {
            if (AtEnd || Next != c && char.ToUpperInvariant(Next) != char.ToUpperInvariant(c)) return false;
            Position++;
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
            int end = start;
            for (; end - start < most && char.IsAsciiDigit(text.At(end)); end++)
                value = value * 10 + text.At(end) - '0';
            Position = end;
            return end - start >= least ? value : -1;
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
