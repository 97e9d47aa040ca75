namespace System.Runtime.CompilerServices
{
    /// <summary>Operations that the JIT expands in place. They have no bodies, so no delegate can point at
    /// one.</summary>
    internal static unsafe class Intrinsics
    {
        // Reinterpretation and byref arithmetic. Nothing is checked.
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern T As<T>(object value);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern ref TTo As<TFrom, TTo>(ref TFrom source);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern ref T Add<T>(ref T source, int count);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern ref T Add<T>(ref T source, long count);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern ref T AddBytes<T>(ref T source, long bytes);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern long ByteOffset<T>(ref T origin,
            ref T target);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern bool AreSame<T>(ref T left, ref T right);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern void* AsPointer<T>(ref T source);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern ref T AsRef<T>(void* source);

        // Facts about types, folded to constants.
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern int SizeOf<T>();
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern bool IsValueType<T>();
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern bool ContainsReferences<T>();
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern bool SameType<T, U>();
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern bool IsAssignable<TFrom, TTo>();
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern bool IsEnum<T>();
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern IntPtr TypeRecordOf<T>();

        // Constrained calls to IEquatable<T> and IComparable<T>, for use under IsAssignable.
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern bool CallEquals<T>(ref T left, T right);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern int CallCompareTo<T>(ref T left, T right);

        // Object layout. A store through ArrayData skips the covariance check but keeps the write barrier.
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern ref T ArrayData<T>(T[] array);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern ref char StringData(string text);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern ref byte ObjectData(object value);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern IntPtr TypeRecord(object value);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern IntPtr CurrentThread();
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern string AllocateString(int length);

        // Bits. The zero counts of 0 are the operand's width.
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern int LeadingZeroCount(uint value);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern int LeadingZeroCount(ulong value);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern int TrailingZeroCount(uint value);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern int TrailingZeroCount(ulong value);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern int PopCount(uint value);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern int PopCount(ulong value);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern uint RotateLeft(uint value, int count);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern ulong RotateLeft(ulong value, int count);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern uint RotateRight(uint value, int count);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern ulong RotateRight(ulong value, int count);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern uint ByteSwap(uint value);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern ulong ByteSwap(ulong value);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern ulong MultiplyHigh(ulong left, ulong right);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern long MultiplyHigh(long left, long right);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern long DoubleToBits(double value);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern double BitsToDouble(long bits);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern int SingleToBits(float value);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern float BitsToSingle(int bits);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern double RoundToEven(double value);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern double Truncate(double value);

        // Sixteen unaligned bytes at a time. Bit i of a mask stands for byte i, or for char i.
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern int MatchBytes(ref byte source, byte value);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern int MatchChars(ref char source, char value);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern int EqualBytes(ref byte left, ref byte right);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern void Copy16(ref byte destination,
            ref byte source);

        // Atomics, each a full fence that returns the old value. T is int, long, IntPtr or a reference type.
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern T CompareExchange<T>(ref T location, T value,
            T comparand);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern T Exchange<T>(ref T location, T value);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern int ExchangeAdd(ref int location, int value);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern long ExchangeAdd(ref long location,
            long value);

        // Ordering and liveness. T is a primitive or a reference type.
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern T VolatileRead<T>(ref T location);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern void VolatileWrite<T>(ref T location,
            T value);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern void Fence();
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern void KeepAlive(object value);
    }
}
