namespace System
{
    /// Builds the library's common exceptions, so that the methods that throw them stay small enough to inline.
    internal static class Error
    {
        public static Exception Null(string name) => new ArgumentNullException(name);
        public static Exception OutOfRange(string name) => new ArgumentOutOfRangeException(name);
        public static Exception OutOfRange(string name, string message) =>
            new ArgumentOutOfRangeException(name, message);
        public static Exception Negative(string name) => OutOfRange(name, "Non-negative number required.");
        public static Exception Index() => Index("index");
        public static Exception Index(string name) =>
            OutOfRange(name, "Index was out of range. Must be non-negative and less than the size of the collection.");
        public static Exception Count() =>
            OutOfRange("count",
            "Count must be positive and count must refer to a location within the string/array/collection.");
        public static Exception Bounds() => new IndexOutOfRangeException();
        public static Exception Argument(string message) => new ArgumentException(message);
        public static Exception Argument(string message, string name) => new ArgumentException(message, name);
        public static Exception MustBe(string type) => Argument("Object must be of type " + type + ".");
        public static Exception DuplicateKey() => Argument("An item with the same key has already been added.");
        public static Exception KeyNotFound() => new System.Collections.Generic.KeyNotFoundException();
        public static Exception InvalidOperation(string message) => new InvalidOperationException(message);
        public static Exception Modified() =>
            InvalidOperation("Collection was modified; enumeration operation may not execute.");
        public static Exception NotPositioned() =>
            InvalidOperation("Enumeration has either not started or has already finished.");
        public static Exception NotSupported() => new NotSupportedException();
        public static Exception NotSupported(string message) => new NotSupportedException(message);
        public static Exception ReadOnly() => NotSupported("Collection is read-only.");
        public static Exception FixedSize() => NotSupported("Collection was of a fixed size.");
        public static Exception Disposed(string message) => new ObjectDisposedException(null, message);
        public static Exception Format(string message) => new FormatException(message);
        public static Exception Format() => Format("Input string was not in a correct format.");
        public static Exception OutOfMemory() => new OutOfMemoryException();
        public static Exception InvalidCast(string source, string target) =>
            new InvalidCastException("Invalid cast from '" + source + "' to '" + target + "'.");
        public static Exception Overflow(string type) =>
            new OverflowException("Value was either too large or too small for " + type + ".");

        public static Exception Overflow(TypeCode type)
        {
            switch (type)
            {
                case TypeCode.Char: return Overflow("a character");
                case TypeCode.SByte: return Overflow("a signed byte");
                case TypeCode.Byte: return Overflow("an unsigned byte");
                default: return Overflow((type.ToString()[0] == 'I' ? "an " : "a ") + type);
            }
        }
    }

    /// Argument checks that many methods share.
    internal static class Check
    {
        /// An offset and a count must lie within a sequence of the given length.
        public static void Range(int length, int index, int count)
        {
            if ((index | count) < 0 || length - index < count) throw BadRange(index, count);
        }

        public static void Range<T>(T[] buffer, int index, int count)
        {
            if (buffer == null) throw Error.Null("buffer");
            Range(buffer.Length, index, count);
        }

        /// As Range, for the methods that report every mistake as out of range.
        public static void Span(int length, int startIndex, int count)
        {
            if ((uint)startIndex > (uint)length) throw Error.Index("startIndex");
            if ((uint)count > (uint)(length - startIndex)) throw Error.Count();
        }

        /// The range of a search that runs from startIndex towards the front.
        public static void BackwardSpan(int length, int startIndex, int count)
        {
            if ((uint)startIndex >= (uint)length) throw Error.Index("startIndex");
            if ((uint)count > (uint)startIndex + 1) throw Error.Count();
        }

        /// The destination of a CopyTo must have room for count items from index on.
        public static void Destination(Array array, int index, int count)
        {
            if (array == null) throw Error.Null("array");
            if (array.Rank != 1)
                throw Error.Argument("Only single dimensional arrays are supported for the requested action.");
            if (index < 0) throw Error.Negative("index");
            if (array.Length - index < count)
                throw Error.Argument(
                    "Destination array is not long enough to copy all the items in the collection. Check array index "
                    + "and length.");
        }

        /// Whether a value from a non-generic interface can be stored as a T.
        public static bool Fits<T>(object value) => value is T || value == null && default(T) == null;

        public static T Cast<T>(object value, string name)
        {
            if (Fits<T>(value)) return (T)value;
            if (value == null) throw Error.Null(name);
            throw Error.Argument("The value \"" + value + "\" is not of type \"" + typeof(T)
                + "\" and cannot be used in this generic collection.", name);
        }

        private static Exception BadRange(int index, int count)
        {
            if ((index | count) < 0) return Error.Negative(index < 0 ? "index" : "count");
            return Error.Argument(
                "Offset and length were out of bounds for the array or count is greater than the number of elements "
                + "from index to the end of the source collection.");
        }
    }
}
