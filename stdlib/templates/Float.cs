//| assembly | $Type  | $type  | $x | $max                    | $epsilon
//| mscorlib | Single | float  | f  | 3.40282347E+38f         | 1.401298E-45f
//| mscorlib | Double | double | d  | 1.7976931348623157E+308 | 4.9406564584124654E-324

using System.Globalization;
using System.Runtime.CompilerServices;

namespace System
{
    [Serializable]
    public partial struct $Type : IFormattable
    {
        public const $type MinValue = -$max;
        public const $type MaxValue = $max;
        public const $type Epsilon = $epsilon;
        public const $type NegativeInfinity = -1$x / 0$x;
        public const $type PositiveInfinity = 1$x / 0$x;
        public const $type NaN = 0$x / 0$x;
        private const NumberStyles DefaultStyle = NumberStyles.Float | NumberStyles.AllowThousands;
        private const bool IsSingle = sizeof($type) == sizeof(float);

        private readonly $type value;

        public static bool IsNaN($type $x) => !($x <= PositiveInfinity);
        public static bool IsInfinity($type $x) => $x == PositiveInfinity || $x == NegativeInfinity;
        public static bool IsPositiveInfinity($type $x) => $x == PositiveInfinity;
        public static bool IsNegativeInfinity($type $x) => $x == NegativeInfinity;

        public static bool operator ==($type left, $type right) => left == right;
        public static bool operator !=($type left, $type right) => left != right;
        public static bool operator <($type left, $type right) => left < right;
        public static bool operator >($type left, $type right) => left > right;
        public static bool operator <=($type left, $type right) => left <= right;
        public static bool operator >=($type left, $type right) => left >= right;

        public int CompareTo($type value)
        {
            if (this.value < value) return -1;
            if (this.value > value) return 1;
            if (this.value == value) return 0;
            return !IsNaN(this.value) ? 1 : IsNaN(value) ? 0 : -1;
        }

        public bool Equals($type obj) => value == obj || IsNaN(value) && IsNaN(obj);

        /// Equal values hash alike: both zeros, and every NaN.
        public override int GetHashCode() =>
            value == 0 || IsNaN(value) ? 0
            : IsSingle ? Intrinsics.SingleToBits((float)value) : Intrinsics.DoubleToBits(value).GetHashCode();

        public override string ToString() => ToString(null, null);
        public string ToString(string format, IFormatProvider provider) =>
            NumberFormatter.Format(value, IsSingle, format, provider);

        private static Parsed Read(string s, NumberStyles style, IFormatProvider provider, out $type result)
        {
            Parsed outcome = NumberParser.Float(s, style, provider, TypeCode.$Type, out double number);
            result = ($type)number;
            return outcome;
        }
    }
}
