namespace System.Globalization
{
    /// How a culture writes plain numbers, money or percentages.
    internal struct NumberStyle
    {
        public int DecimalDigits, PositivePattern, NegativePattern;
        public string DecimalSeparator, GroupSeparator, Symbol;
        public int[] GroupSizes;

        // Each list has the documented patterns in order; 'n' is the number and '$' the symbol.
        private string positivePatterns, negativePatterns;

        public NumberStyle(string symbol, string positivePatterns, string negativePatterns)
        {
            DecimalDigits = 2;
            PositivePattern = NegativePattern = 0;
            DecimalSeparator = ".";
            GroupSeparator = ",";
            GroupSizes = new[] { 3 };
            Symbol = symbol;
            this.positivePatterns = positivePatterns;
            this.negativePatterns = negativePatterns;
        }

        public string Pattern(bool negative)
        {
            string patterns = negative ? negativePatterns : positivePatterns;
            if (patterns.Length == 1) return patterns;
            int start = 0;
            for (int i = negative ? NegativePattern : PositivePattern; i > 0; i--)
                start = patterns.IndexOf('|', start) + 1;
            int end = patterns.IndexOf('|', start);
            return patterns.Substring(start, (end < 0 ? patterns.Length : end) - start);
        }
    }

    [Serializable]
    public sealed class NumberFormatInfo : ICloneable, IFormatProvider
    {
        private static NumberFormatInfo invariant;

        internal NumberStyle Number = new NumberStyle("", "n", "(n)|-n|- n|n-|n -");
        internal NumberStyle Currency = new NumberStyle("\u00a4", "$n|n$|$ n|n $",
            "($n)|-$n|$-n|$n-|(n$)|-n$|n-$|n$-|-n $|-$ n|n $-|$ n-|$ -n|n- $|($ n)|(n $)");
        internal NumberStyle Percent = new NumberStyle("%", "n $|n$|$n|$ n",
            "-n $|-n$|-$n|$-n|$n-|n-$|n$-|-$ n|n $-|$ n-|$ -n|n- $");
        private string positiveSign = "+", negativeSign = "-", perMille = "\u2030";
        private string nan = "NaN", positiveInfinity = "Infinity", negativeInfinity = "-Infinity";

        public NumberFormatInfo() => Number.NegativePattern = 1;

        public static NumberFormatInfo InvariantInfo =>
            invariant ?? (invariant = new NumberFormatInfo { IsReadOnly = true });
        public static NumberFormatInfo CurrentInfo => CultureInfo.Chosen?.NumberFormat ?? InvariantInfo;
        public bool IsReadOnly { get; internal set; }

        public string PositiveSign { get => positiveSign; set => positiveSign = Checked(value); }
        public string NegativeSign { get => negativeSign; set => negativeSign = Checked(value); }
        public string PerMilleSymbol { get => perMille; set => perMille = Checked(value); }
        public string NaNSymbol { get => nan; set => nan = Checked(value); }
        public string PositiveInfinitySymbol { get => positiveInfinity; set => positiveInfinity = Checked(value); }
        public string NegativeInfinitySymbol { get => negativeInfinity; set => negativeInfinity = Checked(value); }
        public string CurrencySymbol { get => Currency.Symbol; set => Currency.Symbol = Checked(value); }
        public string PercentSymbol { get => Percent.Symbol; set => Percent.Symbol = Checked(value); }

        public int NumberDecimalDigits { get => Number.DecimalDigits; set =>
            Number.DecimalDigits = Checked(value, 99); }
        public string NumberDecimalSeparator { get => Number.DecimalSeparator; set =>
            Number.DecimalSeparator = Checked(value); }
        public string NumberGroupSeparator { get => Number.GroupSeparator; set =>
            Number.GroupSeparator = Checked(value); }
        public int[] NumberGroupSizes { get => (int[])Number.GroupSizes.Clone(); set =>
            Number.GroupSizes = (int[])Checked(value).Clone(); }
        public int NumberNegativePattern { get => Number.NegativePattern; set =>
            Number.NegativePattern = Checked(value, 4); }

        public int CurrencyDecimalDigits { get => Currency.DecimalDigits; set =>
            Currency.DecimalDigits = Checked(value, 99); }
        public string CurrencyDecimalSeparator { get => Currency.DecimalSeparator; set =>
            Currency.DecimalSeparator = Checked(value); }
        public string CurrencyGroupSeparator { get => Currency.GroupSeparator; set =>
            Currency.GroupSeparator = Checked(value); }
        public int[] CurrencyGroupSizes { get => (int[])Currency.GroupSizes.Clone(); set =>
            Currency.GroupSizes = (int[])Checked(value).Clone(); }
        public int CurrencyNegativePattern { get => Currency.NegativePattern; set =>
            Currency.NegativePattern = Checked(value, 15); }

        public int PercentDecimalDigits { get => Percent.DecimalDigits; set =>
            Percent.DecimalDigits = Checked(value, 99); }
        public string PercentDecimalSeparator { get => Percent.DecimalSeparator; set =>
            Percent.DecimalSeparator = Checked(value); }
        public string PercentGroupSeparator { get => Percent.GroupSeparator; set =>
            Percent.GroupSeparator = Checked(value); }
        public int[] PercentGroupSizes { get => (int[])Percent.GroupSizes.Clone(); set =>
            Percent.GroupSizes = (int[])Checked(value).Clone(); }
        public int PercentNegativePattern { get => Percent.NegativePattern; set =>
            Percent.NegativePattern = Checked(value, 11); }

        public int CurrencyPositivePattern { get => Currency.PositivePattern; set =>
            Currency.PositivePattern = Checked(value, 3); }
        public int PercentPositivePattern { get => Percent.PositivePattern; set =>
            Percent.PositivePattern = Checked(value, 3); }

        public static NumberFormatInfo GetInstance(IFormatProvider formatProvider)
        {
            if (formatProvider == null) return CurrentInfo;
            if (formatProvider.GetType() == typeof(CultureInfo)) return ((CultureInfo)formatProvider).NumberFormat;
            return formatProvider as NumberFormatInfo
                ?? formatProvider.GetFormat(typeof(NumberFormatInfo)) as NumberFormatInfo ?? CurrentInfo;
        }

        public static NumberFormatInfo ReadOnly(NumberFormatInfo nfi) =>
            (nfi ?? throw Error.Null("nfi")).IsReadOnly ? nfi : nfi.Copy(true);
        public object Clone() => Copy(false);
        public object GetFormat(Type formatType) => formatType == typeof(NumberFormatInfo) ? this : null;

        private NumberFormatInfo Copy(bool readOnly)
        {
            var copy = (NumberFormatInfo)MemberwiseClone();
            copy.IsReadOnly = readOnly;
            return copy;
        }

        private T Checked<T>(T value) where T : class =>
            IsReadOnly ? throw CultureInfo.ReadOnlyError() : (value ?? throw Error.Null("value"));
        private int Checked(int value, int limit) =>
            IsReadOnly ? throw CultureInfo.ReadOnlyError() : (uint)value <= (uint)limit ? value
            : throw Error.OutOfRange("value");
    }
}
