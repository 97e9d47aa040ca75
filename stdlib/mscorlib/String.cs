using System.Collections;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using System.Text;

namespace System
{
    /// Immutable UTF-16 text, followed in memory by a NUL. The runtime turns each constructor into its Construct.
    [Serializable]
    public sealed unsafe partial class String : IComparable, ICloneable, IConvertible, IEnumerable, IComparable<string>,
        IEnumerable<char>, IEquatable<string>
    {
        public static readonly string Empty = "";

        private readonly int length;
        private char firstChar;

        [MethodImpl(MethodImplOptions.InternalCall)]
        public extern String(char[] value);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public extern String(char[] value, int startIndex, int length);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public extern String(char c, int count);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public extern String(char* value);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public extern String(char* value, int startIndex, int length);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public extern String(sbyte* value);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public extern String(sbyte* value, int startIndex, int length);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public extern String(sbyte* value, int startIndex, int length, Encoding enc);

        private static string Construct(char[] value) =>
            value == null ? "" : Create(ref Chars.At(value, 0), value.Length);

        private static string Construct(char[] value, int startIndex, int length)
        {
            if (value == null) throw Error.Null("value");
            Check.Span(value.Length, startIndex, length);
            return Create(ref Chars.At(value, startIndex), length);
        }

        private static string Construct(char c, int count)
        {
            if (count < 0) throw Error.Negative("count");
            if (count == 0) return "";
            string text = Intrinsics.AllocateString(count);
            if (c != 0) Chars.Fill(ref text.firstChar, c, count);
            return text;
        }

        private static string Construct(char* value)
        {
            int count = 0;
            while (value != null && value[count] != 0) count++;
            return Construct(value, 0, count);
        }

        private static string Construct(char* value, int startIndex, int length)
        {
            if (startIndex < 0) throw Error.Negative("startIndex");
            if (length < 0) throw Error.Negative("length");
            return length == 0 ? "" : Create(ref value[startIndex], length);
        }

        private static string Construct(sbyte* value)
        {
            int count = 0;
            while (value != null && value[count] != 0) count++;
            return Construct(value, 0, count, null);
        }

        private static string Construct(sbyte* value, int startIndex, int length) =>
            Construct(value, startIndex, length, null);

        private static string Construct(sbyte* value, int startIndex, int length, Encoding enc)
        {
            if (startIndex < 0) throw Error.Negative("startIndex");
            if (length < 0) throw Error.Negative("length");
            return length == 0 ? "" : (enc ?? Encoding.UTF8).GetString((byte*)value + startIndex, length);
        }

        internal static string Create(ref char source, int count)
        {
            if (count == 0) return "";
            string text = Intrinsics.AllocateString(count);
            Chars.Copy(ref text.firstChar, ref source, count);
            return text;
        }

        internal ref char First => ref firstChar;
        internal ref char At(int index) => ref Intrinsics.Add(ref firstChar, index);

        public int Length => length;

        [IndexerName("Chars")]
        public char this[int index] => (uint)index < (uint)length ? At(index) : throw Error.Bounds();

        public static bool IsNullOrEmpty(string value) => (object)value == null || value.length == 0;

        public static bool IsNullOrWhiteSpace(string value)
        {
            if (value == null) return true;
            foreach (char c in value)
                if (!char.IsWhiteSpace(c)) return false;
            return true;
        }

        public static string Copy(string str)
        {
            if (str == null) throw Error.Null("str");
            string copy = Intrinsics.AllocateString(str.length);
            Chars.Copy(ref copy.firstChar, ref str.firstChar, str.length);
            return copy;
        }

        public static string Intern(string str) => Machine.Intern(str ?? throw Error.Null("str"), true);
        public static string IsInterned(string str) => Machine.Intern(str ?? throw Error.Null("str"), false);

        public void CopyTo(int sourceIndex, char[] destination, int destinationIndex, int count)
        {
            if (destination == null) throw Error.Null("destination");
            Check.Span(length, sourceIndex, count);
            Check.Span(destination.Length, destinationIndex, count);
            Chars.Copy(ref Chars.At(destination, destinationIndex), ref At(sourceIndex), count);
        }

        public char[] ToCharArray() => ToCharArray(0, length);

        public char[] ToCharArray(int startIndex, int length)
        {
            Check.Span(Length, startIndex, length);
            var result = new char[length];
            Chars.Copy(ref Chars.At(result, 0), ref At(startIndex), length);
            return result;
        }

        public object Clone() => this;
        public override string ToString() => this;
        public string ToString(IFormatProvider provider) => this;
        public CharEnumerator GetEnumerator() => new CharEnumerator(this);
        IEnumerator<char> IEnumerable<char>.GetEnumerator() => GetEnumerator();
        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
    }

    public sealed class CharEnumerator : IEnumerator<char>, ICloneable
    {
        private readonly string text;
        private int index = -1;

        internal CharEnumerator(string text) => this.text = text;

        public char Current => (uint)index < (uint)text.Length ? text[index] : throw Error.NotPositioned();
        object IEnumerator.Current => Current;
        public bool MoveNext() => index < text.Length && ++index < text.Length;
        public void Reset() => index = -1;
        public object Clone() => MemberwiseClone();
        public void Dispose() { }
    }
}
