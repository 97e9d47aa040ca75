using System.Globalization;
using System.Runtime.CompilerServices;

namespace System
{
    internal enum DecimalRounding { ToEven, AwayFromZero, Truncate, Floor, Ceiling }

    /// A sign, a 96-bit integer, and the power of ten, up to 28, that divides it.
    [Serializable]
    public unsafe partial struct Decimal : IFormattable
    {
        public const decimal Zero = 0m;
        public const decimal One = 1m;
        public const decimal MinusOne = -1m;
        public const decimal MaxValue = 79228162514264337593543950335m;
        public const decimal MinValue = -79228162514264337593543950335m;
        private const NumberStyles DefaultStyle = NumberStyles.Number;
        private const int SignBit = int.MinValue, ScaleShift = 16, MaxScale = 28;

        private int flags;
        private uint high;
        private ulong low;

        public Decimal(int value) : this((long)value) { }
        public Decimal(uint value) : this((ulong)value) { }
        public Decimal(long value) : this((ulong)(value < 0 ? -value : value)) => flags = value < 0 ? SignBit : 0;
        public Decimal(ulong value) : this() => low = value;
        public Decimal(float value) => this = FromDouble(value, 7);
        public Decimal(double value) => this = FromDouble(value, 15);

        public Decimal(int lo, int mid, int hi, bool isNegative, byte scale)
        {
            if (scale > MaxScale)
                throw Error.OutOfRange("scale", "Decimal's scale value must be between 0 and 28, inclusive.");
            flags = scale << ScaleShift | (isNegative ? SignBit : 0);
            high = (uint)hi;
            low = (ulong)mid << 32 | (uint)lo;
        }

        public Decimal(int[] bits)
        {
            if (bits == null) throw Error.Null("bits");
            if (bits.Length != 4 || (bits[3] & 0x7F00FFFF) != 0 || (byte)(bits[3] >> ScaleShift) > MaxScale)
                throw Error.Argument(
                    "Decimal byte array constructor requires an array of length four containing valid decimal bytes.");
            this = new decimal(bits[0], bits[1], bits[2], bits[3] < 0, (byte)(bits[3] >> ScaleShift));
        }

        internal int Scale => (byte)(flags >> ScaleShift);
        internal bool IsNegative => flags < 0;
        private bool IsZero => (high | low) == 0;

        public static int[] GetBits(decimal d) => new[] { (int)d.low, (int)(d.low >> 32), (int)d.high, d.flags };

        internal static bool TryCreate(ref DigitString number, out decimal result)
        {
            decimal value = default(decimal);
            bool fits = NativeNumber.DecimalFromDigits(number.Digits, number.Count, number.Scale - number.Count,
                &value) != 0;
            result = fits && number.Negative ? -value : value;
            return fits;
        }

        private static decimal FromDouble(double value, int precision)
        {
            if (!(Math.Abs(value) < 7.922816251426434e28)) throw Overflow();
            DigitString.Storage storage;
            var number = new DigitString(&storage);
            number.Set(value, precision);
            number.Round(Math.Min(precision, number.Scale + MaxScale));
            return TryCreate(ref number, out decimal result) ? result : throw Overflow();
        }

        private static Exception Overflow() => Error.Overflow("a Decimal");

        // Most amounts have few digits, and are worked on here as 64-bit integers. The runtime does the rest.
        public static decimal Add(decimal d1, decimal d2)
        {
            if (!Align(d1, d2, out long left, out long right)) return AddWide(d1, d2);
            long sum = left + right;
            int sign = sum == 0 ? d1.flags & SignBit : (int)(sum >> 32) & SignBit;
            return new decimal
                { flags = Math.Max(d1.Scale, d2.Scale) << ScaleShift | sign, low = (ulong)(sum < 0 ? -sum : sum) };
        }

        /// Gives both as signed multiples of the finer unit, if they and their sum surely fit.
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private static bool Align(decimal d1, decimal d2, out long left, out long right)
        {
            int gap = d1.Scale - d2.Scale, distance = gap < 0 ? -gap : gap;
            left = d1.IsNegative ? -(long)d1.low : (long)d1.low;
            right = d2.IsNegative ? -(long)d2.low : (long)d2.low;
            if ((d1.high | d2.high | (d1.low | d2.low) >> 62) != 0) return false;
            if (gap == 0) return true;
            // Each digit takes fewer than four bits.
            if (4 * distance + 2 > Intrinsics.LeadingZeroCount(gap < 0 ? d1.low : d2.low)) return false;
            if (gap < 0) left *= (long)Math.PowerOfTen(distance);
            else right *= (long)Math.PowerOfTen(distance);
            return true;
        }

        [MethodImpl(MethodImplOptions.NoInlining)]
        private static decimal AddWide(decimal d1, decimal d2) =>
            NativeNumber.DecimalAdd(&d1, &d2) != 0 ? d1 : throw Overflow();
        public static decimal Subtract(decimal d1, decimal d2) => Add(d1, Negate(d2));
        public static decimal Multiply(decimal d1, decimal d2)
        {
            ulong top = Intrinsics.MultiplyHigh(d1.low, d2.low);
            int scale = d1.Scale + d2.Scale;
            if ((d1.high | d2.high | top >> 32) != 0 || scale > MaxScale) return MultiplyWide(d1, d2);
            int sign = (d1.flags ^ d2.flags) & SignBit;
            return new decimal { flags = scale << ScaleShift | sign, high = (uint)top, low = d1.low * d2.low };
        }

        [MethodImpl(MethodImplOptions.NoInlining)]
        private static decimal MultiplyWide(decimal d1, decimal d2) =>
            NativeNumber.DecimalMultiply(&d1, &d2) != 0 ? d1 : throw Overflow();

        public static decimal Divide(decimal d1, decimal d2)
        {
            if (d2.IsZero) throw new DivideByZeroException();
            return NativeNumber.DecimalDivide(&d1, &d2) != 0 ? d1 : throw Overflow();
        }

        public static decimal Remainder(decimal d1, decimal d2)
        {
            if (d2.IsZero) throw new DivideByZeroException();
            return NativeNumber.DecimalRemainder(&d1, &d2) != 0 ? d1 : throw Overflow();
        }

        public static decimal Negate(decimal d)
        {
            d.flags ^= SignBit;
            return d;
        }

        public static decimal Truncate(decimal d) => Round(d, 0, DecimalRounding.Truncate);
        public static decimal Floor(decimal d) => Round(d, 0, DecimalRounding.Floor);
        public static decimal Ceiling(decimal d) => Round(d, 0, DecimalRounding.Ceiling);
        public static decimal Round(decimal d) => Round(d, 0);
        public static decimal Round(decimal d, int decimals) => Round(d, decimals, MidpointRounding.ToEven);
        public static decimal Round(decimal d, MidpointRounding mode) => Round(d, 0, mode);

        public static decimal Round(decimal d, int decimals, MidpointRounding mode)
        {
            if ((uint)decimals > MaxScale)
                throw Error.OutOfRange("decimals", "Decimal can only round to between 0 and 28 digits of precision.");
            return (uint)mode <= 1 ? Round(d, decimals, (DecimalRounding)mode) : throw Math.BadRounding();
        }

        private static decimal Round(decimal d, int scale, DecimalRounding rounding)
        {
            int dropped = d.Scale - scale;
            if (dropped <= 0) return d;
            if (d.high != 0 || dropped > 18 || rounding > DecimalRounding.Truncate)
                return RoundWide(d, scale, rounding);
            ulong unit = Math.PowerOfTen(dropped), whole = d.low / unit, twiceRest = 2 * (d.low - whole * unit);
            // The unit is even, so adding one only decides a tie.
            ulong bias = rounding == DecimalRounding.ToEven ? whole & 1 : 1;
            if (rounding != DecimalRounding.Truncate) whole += twiceRest + bias > unit ? 1UL : 0;
            return new decimal { flags = d.flags & SignBit | scale << ScaleShift, low = whole };
        }

        [MethodImpl(MethodImplOptions.NoInlining)]
        private static decimal RoundWide(decimal d, int scale, DecimalRounding rounding)
        {
            NativeNumber.DecimalRound(&d, scale, rounding);
            return d;
        }

        public static int Compare(decimal d1, decimal d2) =>
            Align(d1, d2, out long left, out long right) ? left.CompareTo(right) : CompareWide(d1, d2);

        [MethodImpl(MethodImplOptions.NoInlining)]
        private static int CompareWide(decimal d1, decimal d2) => NativeNumber.DecimalCompare(&d1, &d2);
        public static bool Equals(decimal d1, decimal d2) => Compare(d1, d2) == 0;
        public int CompareTo(decimal value) => Compare(this, value);

        public bool Equals(decimal value) => Equals(this, value);

        public override int GetHashCode()
        {
            // Equal values have the same digits, apart from trailing zeros.
            decimal value = this;
            DigitString.Storage storage;
            var number = new DigitString(&storage);
            number.Count = NativeNumber.DecimalDigits(&value, number.Digits);
            number.Scale = number.Count - Scale;
            number.Negative = IsNegative;
            return number.ToDouble().GetHashCode();
        }

        public static decimal operator +(decimal d1, decimal d2) => Add(d1, d2);
        public static decimal operator -(decimal d1, decimal d2) => Subtract(d1, d2);
        public static decimal operator *(decimal d1, decimal d2) => Multiply(d1, d2);
        public static decimal operator /(decimal d1, decimal d2) => Divide(d1, d2);
        public static decimal operator %(decimal d1, decimal d2) => Remainder(d1, d2);
        public static decimal operator +(decimal d) => d;
        public static decimal operator -(decimal d) => Negate(d);
        public static decimal operator ++(decimal d) => Add(d, new decimal(1));
        public static decimal operator --(decimal d) => Add(d, new decimal(-1));
        public static bool operator ==(decimal d1, decimal d2) => Compare(d1, d2) == 0;
        public static bool operator !=(decimal d1, decimal d2) => Compare(d1, d2) != 0;
        public static bool operator <(decimal d1, decimal d2) => Compare(d1, d2) < 0;
        public static bool operator <=(decimal d1, decimal d2) => Compare(d1, d2) <= 0;
        public static bool operator >(decimal d1, decimal d2) => Compare(d1, d2) > 0;
        public static bool operator >=(decimal d1, decimal d2) => Compare(d1, d2) >= 0;

        public static implicit operator decimal(sbyte value) => new decimal(value);
        public static implicit operator decimal(byte value) => new decimal(value);
        public static implicit operator decimal(short value) => new decimal(value);
        public static implicit operator decimal(ushort value) => new decimal(value);
        public static implicit operator decimal(int value) => new decimal(value);
        public static implicit operator decimal(uint value) => new decimal(value);
        public static implicit operator decimal(long value) => new decimal(value);
        public static implicit operator decimal(ulong value) => new decimal(value);
        public static implicit operator decimal(char value) => new decimal(value);
        public static explicit operator decimal(float value) => new decimal(value);
        public static explicit operator decimal(double value) => new decimal(value);
        public static explicit operator sbyte(decimal value) => ToSByte(value);
        public static explicit operator byte(decimal value) => ToByte(value);
        public static explicit operator short(decimal value) => ToInt16(value);
        public static explicit operator ushort(decimal value) => ToUInt16(value);
        public static explicit operator int(decimal value) => ToInt32(value);
        public static explicit operator uint(decimal value) => ToUInt32(value);
        public static explicit operator long(decimal value) => ToInt64(value);
        public static explicit operator ulong(decimal value) => ToUInt64(value);
        public static explicit operator float(decimal value) => ToSingle(value);
        public static explicit operator double(decimal value) => ToDouble(value);
        public static explicit operator char(decimal value) => (char)ToUInt16(value);

        public static sbyte ToSByte(decimal value) => (sbyte)ToInteger(value, TypeCode.SByte);
        public static byte ToByte(decimal value) => (byte)ToInteger(value, TypeCode.Byte);
        public static short ToInt16(decimal value) => (short)ToInteger(value, TypeCode.Int16);
        public static ushort ToUInt16(decimal value) => (ushort)ToInteger(value, TypeCode.UInt16);
        public static int ToInt32(decimal d) => (int)ToInteger(d, TypeCode.Int32);
        public static uint ToUInt32(decimal d) => (uint)ToInteger(d, TypeCode.UInt32);
        public static ulong ToUInt64(decimal d) => (ulong)ToInteger(d, TypeCode.UInt64);
        public static long ToInt64(decimal d) => ToInteger(d, TypeCode.Int64);
        public static float ToSingle(decimal d) => (float)ToDouble(d);

        public static double ToDouble(decimal d)
        {
            double magnitude = (d.low + d.high * 18446744073709551616.0)
                / (d.Scale <= 18 ? (long)Math.PowerOfTen(d.Scale) : Math.Pow(10, d.Scale));
            return d.IsNegative ? -magnitude : magnitude;
        }

        private static long ToInteger(decimal d, TypeCode type)
        {
            d = Truncate(d);
            if (d.high != 0 || d.low > NumberParser.Limit(type, d.IsNegative)) throw Error.Overflow(type);
            return d.IsNegative ? -(long)d.low : (long)d.low;
        }

        public override string ToString() => ToString(null, null);
        public string ToString(string format, IFormatProvider provider) =>
            NumberFormatter.Format(this, format, provider);

        private static Parsed Read(string s, NumberStyles style, IFormatProvider provider, out decimal result) =>
            NumberParser.Decimal(s, style, provider, out result);
    }
}
