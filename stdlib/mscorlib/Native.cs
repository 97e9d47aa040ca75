using System.Globalization;
using System.Runtime.CompilerServices;

namespace System
{
    // The library's internal calls. They take addresses and numbers only, and never throw or allocate. A path is
    // NUL-terminated UTF-16; a call that can fail returns minus the error number.

    internal static class NativeMemory
    {
        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern void Move(ref byte destination, ref byte source, long count);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern void Fill(ref byte destination, int value, long count);

        /// Sorts integers or doubles in place. Decimal stands for unsigned integers of 128 bits.
        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern void Sort(ref byte items, int count, TypeCode type);

        // These take elements of 1, 2, 4 or 8 bytes. A search returns -1 if no element has the value's low bits.
        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern int Find(ref byte items, int count, int size, long value);
        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern int FindLast(ref byte items, int count, int size, long value);
        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern void Reverse(ref byte items, int count, int size);

        public struct Summary
        {
            public long Sum;
            public int Least, Greatest;
        }

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern void Summarize(ref int items, int count, out Summary result);
    }

    internal static unsafe class NativeText
    {
        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern int Category(int scalar);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern double NumericValue(int scalar);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern int ToUpper(int unit);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern int ToLower(int unit);

        /// Orders two texts as a dictionary would.
        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern int Collate(ref char left, int leftLength, ref char right, int rightLength,
            CompareOptions options);

        /// A hash that agrees with Collate.
        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern int CollationHash(ref char text, int length, CompareOptions options);

        /// Returns the length of the normalised text, and writes it if it fits.
        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern int Normalize(ref char text, int length, int form, ref char result, int capacity);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern void ChangeCase(ref char source, ref char target, int count, bool upper);
        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern void Replace(ref char source, ref char target, int count, char old, char replacement);

        /// The first of so many starts that has first, and last at the distance after it, apart from the ignored bits.
        /// Returns the number of starts if none has.
        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern int FindPair(ref char text, int starts, int distance, char first, char last, int ignored);

        public const int CaseBlock = 16;

        /// How far two runs of at least CaseBlock characters surely differ only in the case of ASCII letters.
        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern int AlikeButForCase(ref char left, ref char right, int count);
    }

    internal static unsafe class NativeNumber
    {
        /// Writes the leading digits of a positive number, correctly rounded, and returns its decimal exponent.
        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern int Digits(double value, int count, byte* digits);

        /// The double nearest to the ASCII digits times ten to the exponent.
        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern double FromDigits(byte* digits, int count, int exponent);

        // Decimal arithmetic replaces its left operand, and returns zero on overflow.
        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern int DecimalAdd(decimal* left, decimal* right);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern int DecimalMultiply(decimal* left, decimal* right);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern int DecimalDivide(decimal* left, decimal* right);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern int DecimalRemainder(decimal* left, decimal* right);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern int DecimalCompare(decimal* left, decimal* right);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern void DecimalRound(decimal* value, int scale, DecimalRounding rounding);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern int DecimalDigits(decimal* value, byte* digits);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern int DecimalFromDigits(byte* digits, int count, int exponent, decimal* result);
    }

    internal static unsafe class NativeSystem
    {
        /// Writes text to standard output (1) or error (2) as UTF-8, and a line feed after it unless endLine is zero.
        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern void ConsoleWrite(int stream, ref char text, int length, int endLine);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern void ConsoleWriteBytes(int stream, byte* bytes, int count);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern void ConsoleFlush();

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern int IsTerminal(int descriptor);

        /// Columns in the high half, and rows in the low.
        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern int TerminalSize();

        /// Waits for one key, without echo, and returns the number of its bytes.
        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern int ReadKey(ref byte bytes, int capacity);

        /// Ticks since 1970 in UTC.
        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern long WallClock();

        /// Ticks since an arbitrary moment.
        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern long MonotonicClock();

        /// Takes over Ctrl+C for the process.
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern void CatchInterrupts();

        /// False if no interrupt can come.
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern bool AwaitInterrupt();

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern void RandomBytes(ref byte destination, int count);
        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern void RandomBlock(out Guid block);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern int ProcessorCount();

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern int ProcessId();

        /// Ends the process without running anything else.
        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern void Terminate(int exitCode);

        /// Returns the length of the text asked for, and writes it if it fits.
        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern int Query(SystemText what, ref char argument, ref char result, int capacity);

        /// The text asked for, or null with the error number.
        public static string Query(SystemText what, string argument, out int error)
        {
            for (var buffer = new char[256];;)
            {
                int length = Query(what, ref argument.First, ref buffer[0], buffer.Length);
                error = length < 0 ? -length : 0;
                if (length <= buffer.Length) return length < 0 ? null : new string(buffer, 0, length);
                buffer = new char[length];
            }
        }

        public static string Query(SystemText what, string argument = "") => Query(what, argument, out int error);
    }

    /// Lists come as NUL-terminated entries. A directory's entries start with 'd' or 'f', in capitals for a link.
    internal enum SystemText { Environment, CurrentDirectory, HostName, KernelRelease, ErrorMessage, DirectoryEntries }
}
