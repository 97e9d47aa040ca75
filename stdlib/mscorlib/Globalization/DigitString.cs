using System.Text;

namespace System.Globalization
{
    /// A number as decimal digits: 0.d1d2d3... times ten to the Scale. It is zero when Count is.
    internal unsafe struct DigitString
    {
        public const int Capacity = 56;

        /// Room for the digits, which the user of a DigitString keeps in a local.
        public struct Storage
        {
            private long a, b, c, d, e, f, g;
        }

        public readonly byte* Digits;
        public int Count, Scale;
        public bool Negative;

        public DigitString(Storage* storage)
        {
            Digits = (byte*)storage;
            Count = Scale = 0;
            Negative = false;
        }

        public char this[int index] => (uint)index < (uint)Count ? (char)Digits[index] : '0';

        public void Set(ulong magnitude)
        {
            Count = Scale = magnitude == 0 ? 0 : NumberFormatter.CountDigits(magnitude);
            for (int i = Count - 1; i >= 0; i--, magnitude /= 10) Digits[i] = (byte)('0' + magnitude % 10);
        }

        public void Set(double value, int precision)
        {
            Negative = value < 0;
            Count = value == 0 ? 0 : precision;
            Scale = value == 0 ? 0 : NativeNumber.Digits(Math.Abs(value), precision, Digits) + 1;
        }

        public double ToDouble()
        {
            double magnitude = NativeNumber.FromDigits(Digits, Count, Scale - Count);
            return Negative && Count != 0 ? -magnitude : magnitude;
        }

        /// Keeps so many leading digits, rounding halves away from zero, and drops trailing zeros.
        public void Round(int keep)
        {
            bool up = this[keep] >= '5';
            Count = Math.Max(0, Math.Min(keep, Count));
            while (Count > 0 && Digits[Count - 1] == (up ? '9' : '0')) Count--;
            if (up && Count > 0)
            {
                Digits[Count - 1]++;
            }
            else if (up)
            {
                Digits[Count++] = (byte)'1';
                Scale++;
            }
            else if (Count == 0)
            {
                Scale = 0;
                Negative = false;
            }
        }

        /// Appends the digits at the positions from start up to end, with zeros where there are none.
        public void AppendTo(StringBuilder text, int start, int end)
        {
            ref char target = ref text.Extend(end - start);
            for (int i = start; i < end; i++) Chars.At(ref target, i - start) = this[i];
        }
    }
}
