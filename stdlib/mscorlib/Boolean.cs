namespace System
{
    [Serializable]
    public partial struct Boolean
    {
        public static readonly string TrueString = "True";
        public static readonly string FalseString = "False";

        private readonly bool value;

        public int CompareTo(bool value) => this.value == value ? 0 : value ? -1 : 1;

        public bool Equals(bool obj) => value == obj;
        public override int GetHashCode() => value ? 1 : 0;
        public override string ToString() => value ? "True" : "False";
        public string ToString(IFormatProvider provider) => ToString();

        public static bool Parse(string value)
        {
            if (value == null) throw Error.Null("value");
            if (!TryParse(value, out bool result))
                throw new FormatException("String was not recognized as a valid Boolean.");
            return result;
        }

        public static bool TryParse(string value, out bool result)
        {
            value = value?.Trim().Trim('\0').Trim();
            result = string.Equals(value, "True", StringComparison.OrdinalIgnoreCase);
            return result || string.Equals(value, "False", StringComparison.OrdinalIgnoreCase);
        }
    }
}
