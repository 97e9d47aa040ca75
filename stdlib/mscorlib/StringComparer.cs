using System.Collections;
using System.Collections.Generic;
using System.Globalization;

namespace System
{
    [Serializable]
    public abstract class StringComparer : IComparer, IEqualityComparer, IComparer<string>, IEqualityComparer<string>
    {
        public static StringComparer Ordinal { get; } = new OrdinalComparer();
        public static StringComparer OrdinalIgnoreCase { get; } = new CaselessComparer();
        public static StringComparer InvariantCulture { get; } = new OptionsComparer(CompareOptions.None);
        public static StringComparer InvariantCultureIgnoreCase { get; } =
            new OptionsComparer(CompareOptions.IgnoreCase);
        public static StringComparer CurrentCulture => InvariantCulture;
        public static StringComparer CurrentCultureIgnoreCase => InvariantCultureIgnoreCase;

        public static StringComparer Create(CultureInfo culture, bool ignoreCase)
        {
            if (culture == null) throw Error.Null("culture");
            return ignoreCase ? InvariantCultureIgnoreCase : InvariantCulture;
        }

        public abstract int Compare(string x, string y);
        public abstract bool Equals(string x, string y);
        public abstract int GetHashCode(string obj);

        public int Compare(object x, object y) =>
            x is string a && y is string b ? Compare(a, b) : Comparer.Default.Compare(x, y);
        public new bool Equals(object x, object y) =>
            x is string a && y is string b ? Equals(a, b) : object.Equals(x, y);
        public int GetHashCode(object obj) =>
            obj is string text ? GetHashCode(text) : (obj ?? throw Error.Null("obj")).GetHashCode();

        private sealed class OrdinalComparer : StringComparer
        {
            public override int Compare(string x, string y) => string.CompareOrdinal(x, y);
            public override bool Equals(string x, string y) => x == y;
            public override int GetHashCode(string obj) => (obj ?? throw Error.Null("obj")).GetHashCode();
        }

        private sealed class CaselessComparer : StringComparer
        {
            public override int Compare(string x, string y) => string.Compare(x, y, CompareOptions.OrdinalIgnoreCase);
            public override bool Equals(string x, string y) => string.EqualsIgnoringCase(x, y);
            public override int GetHashCode(string obj) => Chars.HashIgnoringCase(obj ?? throw Error.Null("obj"));
        }

        private sealed class OptionsComparer : StringComparer
        {
            private readonly CompareOptions options;

            public OptionsComparer(CompareOptions options) => this.options = options;

            public override int Compare(string x, string y) => string.Compare(x, y, options);
            public override bool Equals(string x, string y) => x == y || Compare(x, y) == 0;
            public override int GetHashCode(string obj) => CompareInfo.Hash(obj ?? throw Error.Null("obj"), options);
        }
    }
}
