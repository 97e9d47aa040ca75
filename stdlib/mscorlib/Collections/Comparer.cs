using System.Globalization;

namespace System.Collections
{
    [Serializable]
    public sealed class Comparer : IComparer
    {
        public static readonly Comparer Default = new Comparer();
        public static readonly Comparer DefaultInvariant = new Comparer();

        private Comparer() { }

        public Comparer(CultureInfo culture)
        {
            if (culture == null) throw Error.Null("culture");
        }

        public int Compare(object a, object b) => CompareObjects(a, b);

        internal static int CompareObjects(object a, object b)
        {
            if (a == b) return 0;
            if (a == null || b == null) return a == null ? -1 : 1;
            if (a is IComparable first) return first.CompareTo(b);
            if (b is IComparable second) return -second.CompareTo(a);
            throw Error.Argument("At least one object must implement IComparable.");
        }
    }

    [Serializable]
    public class CaseInsensitiveComparer : IComparer
    {
        public CaseInsensitiveComparer() { }

        public CaseInsensitiveComparer(CultureInfo culture)
        {
            if (culture == null) throw Error.Null("culture");
        }

        public static CaseInsensitiveComparer Default => new CaseInsensitiveComparer();
        public static CaseInsensitiveComparer DefaultInvariant => Default;
        public int Compare(object a, object b) => StringComparer.InvariantCultureIgnoreCase.Compare(a, b);
    }

    public static class StructuralComparisons
    {
        public static IComparer StructuralComparer { get; } = new Structural();
        public static IEqualityComparer StructuralEqualityComparer { get; } = new Structural();

        private sealed class Structural : IComparer, IEqualityComparer
        {
            public int Compare(object x, object y) =>
                x is IStructuralComparable parts && y != null ? parts.CompareTo(y, this)
                : Comparer.CompareObjects(x, y);
            public new bool Equals(object x, object y) =>
                x is IStructuralEquatable parts ? parts.Equals(y, this) : object.Equals(x, y);
            public int GetHashCode(object obj) =>
                obj is IStructuralEquatable parts ? parts.GetHashCode(this) : obj?.GetHashCode() ?? 0;
        }
    }
}
