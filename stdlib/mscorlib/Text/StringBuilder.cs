using System.Globalization;
using System.Runtime.CompilerServices;

namespace System.Text
{
    /// Text in one buffer that doubles as it fills.
    [Serializable]
    public sealed unsafe partial class StringBuilder
    {
        private const int DefaultCapacity = 16;

        private char[] buffer;
        private int length;
        private readonly int maxCapacity;

        public StringBuilder() : this(DefaultCapacity) { }

        public StringBuilder(int capacity)
        {
            if (capacity < 0) throw Error.Negative("capacity");
            buffer = new char[capacity == 0 ? DefaultCapacity : capacity];
            maxCapacity = int.MaxValue;
        }

        public StringBuilder(int capacity, int maxCapacity)
        {
            if (maxCapacity < 1) throw Error.OutOfRange("maxCapacity");
            if ((uint)capacity > (uint)maxCapacity) throw Error.OutOfRange("capacity");
            buffer = new char[capacity == 0 ? Math.Min(DefaultCapacity, maxCapacity) : capacity];
            this.maxCapacity = maxCapacity;
        }

        public StringBuilder(string value) : this(value, DefaultCapacity) { }
        public StringBuilder(string value, int capacity) : this(value, 0, value?.Length ?? 0, capacity) { }
        public StringBuilder(string value, int startIndex, int length, int capacity)
            : this(capacity < 0 ? capacity : Math.Max(capacity, length)) => Append(value, startIndex, length);

        public int MaxCapacity => maxCapacity;

        public int Capacity
        {
            get => buffer.Length;
            set
            {
                if (value < length || value > maxCapacity) throw Error.OutOfRange("value");
                Array.Resize(ref buffer, value);
            }
        }

        public int Length
        {
            get => length;
            set
            {
                if ((uint)value > (uint)maxCapacity) throw Error.OutOfRange("value");
                if (value > length) Append('\0', value - length);
                length = value;
            }
        }

        [IndexerName("Chars")]
        public char this[int index]
        {
            get => (uint)index < (uint)length ? buffer[index] : throw Error.Bounds();
            set => buffer[index] = (uint)index < (uint)length ? value : throw Error.Index();
        }

        public int EnsureCapacity(int capacity)
        {
            if (capacity < 0) throw Error.Negative("capacity");
            if (capacity > Capacity) Capacity = capacity;
            return Capacity;
        }

        public StringBuilder Clear()
        {
            length = 0;
            return this;
        }

        public override string ToString()
        {
            char[] text = buffer;
            return string.Create(ref Chars.At(text, 0), Math.Min(length, text.Length));
        }

        public string ToString(int startIndex, int length)
        {
            Check.Span(Length, startIndex, length);
            return new string(buffer, startIndex, length);
        }

        public void CopyTo(int sourceIndex, char[] destination, int destinationIndex, int count)
        {
            if (destination == null) throw Error.Null("destination");
            if ((uint)sourceIndex > (uint)length) throw Error.Index("sourceIndex");
            Check.Range(length, sourceIndex, count);
            Array.Copy(buffer, sourceIndex, destination, destinationIndex, count);
        }

        public bool Equals(StringBuilder sb) =>
            sb != null && Capacity == sb.Capacity && maxCapacity == sb.maxCapacity && ToString() == sb.ToString();

        /// Lengthens the text and returns the first of the new characters, for the caller to fill.
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal ref char Extend(int count)
        {
            char[] text = buffer;
            int start = length;
            if (count > text.Length - start) text = Grow(start, count);
            length = start + count;
            return ref Chars.At(text, start);
        }

        [MethodImpl(MethodImplOptions.NoInlining)]
        private char[] Grow(int used, int extra)
        {
            if (extra > maxCapacity - used)
                throw Error.OutOfRange("requiredLength", "capacity was less than the current size.");
            char[] old = buffer,
                larger =
                new char[Math.Max(used + extra,
                (int)Math.Min(2L * old.Length, Math.Min(maxCapacity, Array.MaxLength)))];
            Chars.Copy(ref Chars.At(larger, 0), ref Chars.At(old, 0), Math.Min(used, old.Length));
            return buffer = larger;
        }

        internal StringBuilder Append(ref char source, int count)
        {
            Chars.Copy(ref Extend(count), ref source, count);
            return this;
        }

        public StringBuilder Append(char value)
        {
            Extend(1) = value;
            return this;
        }

        public StringBuilder Append(char value, int repeatCount)
        {
            if (repeatCount < 0) throw Error.Negative("repeatCount");
            Chars.Fill(ref Extend(repeatCount), value, repeatCount);
            return this;
        }

        public StringBuilder Append(string value) => value == null ? this : Append(ref value.First, value.Length);

        public StringBuilder Append(string value, int startIndex, int count)
        {
            if (value == null && (startIndex | count) == 0) return this;
            Check.Span((value ?? throw Error.Null("value")).Length, startIndex, count);
            return Append(ref value.At(startIndex), count);
        }

        public StringBuilder Append(char[] value) =>
            value == null ? this : Append(ref Chars.At(value, 0), value.Length);

        public StringBuilder Append(char[] value, int startIndex, int charCount)
        {
            if (value == null && (startIndex | charCount) == 0) return this;
            Check.Span((value ?? throw Error.Null("value")).Length, startIndex, charCount);
            return Append(ref Chars.At(value, startIndex), charCount);
        }

        public StringBuilder Append(char* value, int valueCount) =>
            valueCount >= 0 ? Append(ref *value, valueCount) : throw Error.Negative("valueCount");
        // Not in the Framework; see MonoOverloads.cs.
        internal StringBuilder Append(StringBuilder value) => Append(value?.ToString());

        public StringBuilder Append(object value) => Append(value?.ToString());
        public StringBuilder Append(bool value) => Append(value.ToString());
        public StringBuilder Append(float value) => Append(value, true);
        public StringBuilder Append(double value) => Append(value, false);
        public StringBuilder Append(decimal value) => Append(value.ToString());
        public StringBuilder Append(sbyte value) => Append((long)value);
        public StringBuilder Append(short value) => Append((long)value);
        public StringBuilder Append(int value) => Append((long)value);
        public StringBuilder Append(byte value) => AppendDigits(value, 1);
        public StringBuilder Append(ushort value) => AppendDigits(value, 1);
        public StringBuilder Append(uint value) => AppendDigits(value, 1);
        public StringBuilder Append(ulong value) => AppendDigits(value, 1);
        public StringBuilder Append(long value) =>
            value >= 0 ? AppendDigits((ulong)value, 1)
            : Append(NumberFormatInfo.CurrentInfo.NegativeSign).AppendDigits((ulong)-value, 1);
        public StringBuilder AppendLine() => Append('\n');
        public StringBuilder AppendLine(string value) => Append(value).Append('\n');

        /// Appends a number in decimal, padded with zeros to the given width.
        internal StringBuilder AppendDigits(ulong value, int width)
        {
            int count = Math.Max(NumberFormatter.CountDigits(value), width);
            NumberFormatter.WriteDigits(ref Extend(count), count, value);
            return this;
        }

        internal StringBuilder AppendDigits(int value, int width) => AppendDigits((ulong)value, width);

        private StringBuilder Append(double value, bool single)
        {
            NumberFormatter.Append(this, value, single, null, null);
            return this;
        }

        public StringBuilder Insert(int index, string value) => Insert(index, value, 1);

        public StringBuilder Insert(int index, string value, int count)
        {
            if ((uint)index > (uint)length) throw Error.Index();
            if (count < 0) throw Error.Negative("count");
            if (string.IsNullOrEmpty(value)) return this;
            if ((long)value.Length * count > maxCapacity - length) throw Error.OutOfMemory();
            OpenGap(index, value.Length * count);
            for (int i = 0; i < count; i++) value.CopyTo(0, buffer, index + i * value.Length, value.Length);
            return this;
        }

        public StringBuilder Insert(int index, char[] value) => Insert(index, new string(value));
        public StringBuilder Insert(int index, char[] value, int startIndex, int charCount) =>
            Insert(index,
            value == null && (startIndex | charCount) == 0 ? "" : new string(value, startIndex, charCount));
        public StringBuilder Insert(int index, object value) => Insert(index, value?.ToString());
        public StringBuilder Insert(int index, bool value) => Insert(index, value.ToString());
        public StringBuilder Insert(int index, char value) => Insert(index, value.ToString());
        public StringBuilder Insert(int index, sbyte value) => Insert(index, value.ToString());
        public StringBuilder Insert(int index, byte value) => Insert(index, value.ToString());
        public StringBuilder Insert(int index, short value) => Insert(index, value.ToString());
        public StringBuilder Insert(int index, ushort value) => Insert(index, value.ToString());
        public StringBuilder Insert(int index, int value) => Insert(index, value.ToString());
        public StringBuilder Insert(int index, uint value) => Insert(index, value.ToString());
        public StringBuilder Insert(int index, long value) => Insert(index, value.ToString());
        public StringBuilder Insert(int index, ulong value) => Insert(index, value.ToString());
        public StringBuilder Insert(int index, float value) => Insert(index, value.ToString());
        public StringBuilder Insert(int index, double value) => Insert(index, value.ToString());
        public StringBuilder Insert(int index, decimal value) => Insert(index, value.ToString());

        private void OpenGap(int index, int count)
        {
            int tail = length - index;
            Extend(count);
            if (tail > 0) Array.Move(buffer, index, buffer, index + count, tail);
        }

        public StringBuilder Remove(int startIndex, int length)
        {
            Check.Span(Length, startIndex, length);
            this.length -= length;
            Array.Move(buffer, startIndex + length, buffer, startIndex, this.length - startIndex);
            return this;
        }

        public StringBuilder Replace(char oldChar, char newChar) => Replace(oldChar, newChar, 0, length);

        public StringBuilder Replace(char oldChar, char newChar, int startIndex, int count)
        {
            Check.Span(length, startIndex, count);
            for (int i = startIndex; i < startIndex + count; i++)
                if (buffer[i] == oldChar) buffer[i] = newChar;
            return this;
        }

        public StringBuilder Replace(string oldValue, string newValue) => Replace(oldValue, newValue, 0, length);

        public StringBuilder Replace(string oldValue, string newValue, int startIndex, int count)
        {
            string old = ToString(startIndex, count), replaced = old.Replace(oldValue, newValue);
            return (object)replaced == old ? this : Remove(startIndex, count).Insert(startIndex, replaced);
        }
    }

    public enum NormalizationForm { FormC = 1, FormD = 2, FormKC = 5, FormKD = 6 }
}
