using System.Runtime.CompilerServices;

namespace System.Threading
{
    public static class Interlocked
    {
        public static int Add(ref int location1, int value) => Intrinsics.ExchangeAdd(ref location1, value) + value;
        public static int Increment(ref int location) => Add(ref location, 1);
        public static int Decrement(ref int location) => Add(ref location, -1);
        public static long Add(ref long location1, long value) => Intrinsics.ExchangeAdd(ref location1, value) + value;
        public static long Increment(ref long location) => Add(ref location, 1);
        public static long Decrement(ref long location) => Add(ref location, -1);
        public static long Read(ref long location) => Intrinsics.VolatileRead(ref location);
        public static void MemoryBarrier() => Intrinsics.Fence();

        public static int Exchange(ref int location1, int value) => Intrinsics.Exchange(ref location1, value);
        public static int CompareExchange(ref int location1, int value, int comparand) =>
            Intrinsics.CompareExchange(ref location1, value, comparand);
        public static long Exchange(ref long location1, long value) => Intrinsics.Exchange(ref location1, value);
        public static long CompareExchange(ref long location1, long value, long comparand) =>
            Intrinsics.CompareExchange(ref location1, value, comparand);
        public static IntPtr Exchange(ref IntPtr location1, IntPtr value) => Intrinsics.Exchange(ref location1, value);
        public static IntPtr CompareExchange(ref IntPtr location1, IntPtr value, IntPtr comparand) =>
            Intrinsics.CompareExchange(ref location1, value, comparand);
        public static object Exchange(ref object location1, object value) => Intrinsics.Exchange(ref location1, value);
        public static object CompareExchange(ref object location1, object value, object comparand) =>
            Intrinsics.CompareExchange(ref location1, value, comparand);
        public static T Exchange<T>(ref T location1, T value) where T : class =>
            Intrinsics.Exchange(ref location1, value);
        public static T CompareExchange<T>(ref T location1, T value, T comparand) where T : class =>
            Intrinsics.CompareExchange(ref location1, value, comparand);
        public static float Exchange(ref float location1, float value) =>
            Intrinsics.BitsToSingle(
            Exchange(ref Intrinsics.As<float, int>(ref location1), Intrinsics.SingleToBits(value)));
        public static float CompareExchange(ref float location1, float value, float comparand) =>
            Intrinsics.BitsToSingle(
            CompareExchange(ref Intrinsics.As<float, int>(ref location1), Intrinsics.SingleToBits(value),
            Intrinsics.SingleToBits(comparand)));
        public static double Exchange(ref double location1, double value) =>
            Intrinsics.BitsToDouble(
            Exchange(ref Intrinsics.As<double, long>(ref location1), Intrinsics.DoubleToBits(value)));
        public static double CompareExchange(ref double location1, double value, double comparand) =>
            Intrinsics.BitsToDouble(
            CompareExchange(ref Intrinsics.As<double, long>(ref location1), Intrinsics.DoubleToBits(value),
            Intrinsics.DoubleToBits(comparand)));
    }

    public static class Volatile
    {
        public static bool Read(ref bool location) => Intrinsics.VolatileRead(ref location);
        public static void Write(ref bool location, bool value) => Intrinsics.VolatileWrite(ref location, value);
        public static sbyte Read(ref sbyte location) => Intrinsics.VolatileRead(ref location);
        public static void Write(ref sbyte location, sbyte value) => Intrinsics.VolatileWrite(ref location, value);
        public static byte Read(ref byte location) => Intrinsics.VolatileRead(ref location);
        public static void Write(ref byte location, byte value) => Intrinsics.VolatileWrite(ref location, value);
        public static short Read(ref short location) => Intrinsics.VolatileRead(ref location);
        public static void Write(ref short location, short value) => Intrinsics.VolatileWrite(ref location, value);
        public static ushort Read(ref ushort location) => Intrinsics.VolatileRead(ref location);
        public static void Write(ref ushort location, ushort value) => Intrinsics.VolatileWrite(ref location, value);
        public static int Read(ref int location) => Intrinsics.VolatileRead(ref location);
        public static void Write(ref int location, int value) => Intrinsics.VolatileWrite(ref location, value);
        public static uint Read(ref uint location) => Intrinsics.VolatileRead(ref location);
        public static void Write(ref uint location, uint value) => Intrinsics.VolatileWrite(ref location, value);
        public static long Read(ref long location) => Intrinsics.VolatileRead(ref location);
        public static void Write(ref long location, long value) => Intrinsics.VolatileWrite(ref location, value);
        public static ulong Read(ref ulong location) => Intrinsics.VolatileRead(ref location);
        public static void Write(ref ulong location, ulong value) => Intrinsics.VolatileWrite(ref location, value);
        public static IntPtr Read(ref IntPtr location) => Intrinsics.VolatileRead(ref location);
        public static void Write(ref IntPtr location, IntPtr value) => Intrinsics.VolatileWrite(ref location, value);
        public static UIntPtr Read(ref UIntPtr location) => Intrinsics.VolatileRead(ref location);
        public static void Write(ref UIntPtr location, UIntPtr value) => Intrinsics.VolatileWrite(ref location, value);
        public static float Read(ref float location) => Intrinsics.VolatileRead(ref location);
        public static void Write(ref float location, float value) => Intrinsics.VolatileWrite(ref location, value);
        public static double Read(ref double location) => Intrinsics.VolatileRead(ref location);
        public static void Write(ref double location, double value) => Intrinsics.VolatileWrite(ref location, value);
        public static T Read<T>(ref T location) where T : class => Intrinsics.VolatileRead(ref location);
        public static void Write<T>(ref T location, T value) where T : class =>
            Intrinsics.VolatileWrite(ref location, value);
    }
}
