using System.Runtime.CompilerServices;

namespace System
{
    public static class Math
    {
        public const double PI = 3.14159265358979323846;
        public const double E = 2.7182818284590452354;

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern double Sqrt(double d);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern double Floor(double d);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern double Ceiling(double a);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern double Abs(double value);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern double Sin(double a);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern double Cos(double d);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern double Tan(double a);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern double Asin(double d);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern double Acos(double d);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern double Atan(double d);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern double Sinh(double value);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern double Cosh(double value);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern double Tanh(double value);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern double Exp(double d);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern double Log(double d);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern double Log10(double d);

        public static float Abs(float value) => (float)Abs((double)value);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern double Atan2(double y, double x);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern double Pow(double x, double y);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern double IEEERemainder(double x, double y);

        public static double Log(double a, double newBase) =>
            newBase == 1 || a != 1 && (newBase == 0 || double.IsPositiveInfinity(newBase)) ? double.NaN
            : Log(a) / Log(newBase);
        public static double Truncate(double d) => Intrinsics.Truncate(d);
        public static double Round(double a) => Intrinsics.RoundToEven(a);
        public static double Round(double value, int digits) => Round(value, digits, MidpointRounding.ToEven);
        public static double Round(double value, MidpointRounding mode) => Round(value, 0, mode);

        public static double Round(double value, int digits, MidpointRounding mode)
        {
            if ((uint)digits > 15)
                throw Error.OutOfRange("digits", "Rounding digits must be between 0 and 15, inclusive.");
            if ((uint)mode > 1) throw BadRounding();
            if (!(Abs(value) < 1e16)) return value;
            double power = (long)PowerOfTen(digits);
            value *= power;
            if (mode == MidpointRounding.ToEven) return Round(value) / power;
            double whole = Truncate(value);
            return (Abs(value - whole) >= 0.5 ? whole + Sign(value) : whole) / power;
        }

        public static decimal Round(decimal d) => decimal.Round(d);
        public static decimal Round(decimal d, int decimals) => decimal.Round(d, decimals);
        public static decimal Round(decimal d, MidpointRounding mode) => decimal.Round(d, mode);
        public static decimal Round(decimal d, int decimals, MidpointRounding mode) => decimal.Round(d, decimals, mode);
        public static decimal Floor(decimal d) => decimal.Floor(d);
        public static decimal Ceiling(decimal d) => decimal.Ceiling(d);
        public static decimal Truncate(decimal d) => decimal.Truncate(d);
        public static decimal Abs(decimal value) => value.IsNegative ? -value : value;

        public static sbyte Abs(sbyte value) =>
            value != sbyte.MinValue ? (sbyte)Abs((int)value) : throw NoAbsoluteValue();
        public static short Abs(short value) =>
            value != short.MinValue ? (short)Abs((int)value) : throw NoAbsoluteValue();
        public static int Abs(int value) =>
            value != int.MinValue ? (value ^ value >> 31) - (value >> 31) : throw NoAbsoluteValue();
        public static long Abs(long value) =>
            value != long.MinValue ? (value ^ value >> 63) - (value >> 63) : throw NoAbsoluteValue();

        public static sbyte Min(sbyte val1, sbyte val2) => val1 <= val2 ? val1 : val2;
        public static sbyte Max(sbyte val1, sbyte val2) => val1 >= val2 ? val1 : val2;
        public static byte Min(byte val1, byte val2) => val1 <= val2 ? val1 : val2;
        public static byte Max(byte val1, byte val2) => val1 >= val2 ? val1 : val2;
        public static short Min(short val1, short val2) => val1 <= val2 ? val1 : val2;
        public static short Max(short val1, short val2) => val1 >= val2 ? val1 : val2;
        public static ushort Min(ushort val1, ushort val2) => val1 <= val2 ? val1 : val2;
        public static ushort Max(ushort val1, ushort val2) => val1 >= val2 ? val1 : val2;
        public static int Min(int val1, int val2) => val1 <= val2 ? val1 : val2;
        public static int Max(int val1, int val2) => val1 >= val2 ? val1 : val2;
        public static uint Min(uint val1, uint val2) => val1 <= val2 ? val1 : val2;
        public static uint Max(uint val1, uint val2) => val1 >= val2 ? val1 : val2;
        public static long Min(long val1, long val2) => val1 <= val2 ? val1 : val2;
        public static long Max(long val1, long val2) => val1 >= val2 ? val1 : val2;
        public static ulong Min(ulong val1, ulong val2) => val1 <= val2 ? val1 : val2;
        public static ulong Max(ulong val1, ulong val2) => val1 >= val2 ? val1 : val2;
        public static decimal Min(decimal val1, decimal val2) => val1 <= val2 ? val1 : val2;
        public static decimal Max(decimal val1, decimal val2) => val1 >= val2 ? val1 : val2;
        public static float Min(float val1, float val2) => val1 < val2 || float.IsNaN(val1) ? val1 : val2;
        public static float Max(float val1, float val2) => val1 > val2 || float.IsNaN(val1) ? val1 : val2;
        public static double Min(double val1, double val2) => val1 < val2 || double.IsNaN(val1) ? val1 : val2;
        public static double Max(double val1, double val2) => val1 > val2 || double.IsNaN(val1) ? val1 : val2;

        public static int Sign(sbyte value) => value < 0 ? -1 : value > 0 ? 1 : 0;
        public static int Sign(short value) => value < 0 ? -1 : value > 0 ? 1 : 0;
        public static int Sign(int value) => value < 0 ? -1 : value > 0 ? 1 : 0;
        public static int Sign(long value) => value < 0 ? -1 : value > 0 ? 1 : 0;
        public static int Sign(decimal value) => value < 0 ? -1 : value > 0 ? 1 : 0;
        public static int Sign(float value) => Sign((double)value);
        public static int Sign(double value) => value < 0 ? -1 : value > 0 ? 1 : value == 0 ? 0 : throw NoSign();

        public static long BigMul(int a, int b) => (long)a * b;

        public static int DivRem(int a, int b, out int result)
        {
            int quotient = a / b;
            result = a - quotient * b;
            return quotient;
        }

        public static long DivRem(long a, long b, out long result)
        {
            long quotient = a / b;
            result = a - quotient * b;
            return quotient;
        }

        /// Up to the nineteenth, from a factor for each bit of the exponent.
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal static ulong PowerOfTen(int exponent)
        {
            ulong low = 0x03E8_0064_000A_0001UL >> 16 * (exponent & 3) & 0xFFFF;
            if (exponent < 4) return low;
            return low * ((exponent & 4) != 0 ? 10000UL : 1) * ((exponent & 8) != 0 ? 100000000UL : 1)
                * (exponent >= 16 ? 10000000000000000UL : 1);
        }

        internal static Exception BadRounding() =>
            Error.Argument("The value is not valid for this usage of the type MidpointRounding.", "mode");
        private static Exception NoSign() =>
            new ArithmeticException("Function does not accept floating point Not-a-Number values.");
        private static Exception NoAbsoluteValue() =>
            new OverflowException("Negating the minimum value of a twos complement number is invalid.");
    }
}
