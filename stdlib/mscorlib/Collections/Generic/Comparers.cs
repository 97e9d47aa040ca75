using System.Runtime.CompilerServices;

namespace System.Collections.Generic
{
    /// Default equality and order. Each test on T folds away when the method is compiled for a type.
    internal static class Defaults<T>
    {
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static bool AreEqual(T x, T y)
        {
            if (!Intrinsics.IsValueType<T>() && (object)x == (object)y) return true;
            if (x == null || y == null) return x == null && y == null;
            if (Intrinsics.IsAssignable<T, IEquatable<T>>()) return Intrinsics.CallEquals(ref x, y);
            return Intrinsics.IsEnum<T>() ? Bits(x) == Bits(y) : x.Equals(y);
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static int Hash(T value)
        {
            if (Intrinsics.IsEnum<T>() && Intrinsics.SizeOf<T>() == sizeof(int)) return (int)Bits(value);
            return value == null ? 0 : value.GetHashCode();
        }

        /// A hash that only has to agree with AreEqual.
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static int TableHash(T value) => Intrinsics.IsEnum<T>() ? Bits(value).GetHashCode() : Hash(value);

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static int Compare(T x, T y)
        {
            if (x == null || y == null) return x != null ? 1 : y != null ? -1 : 0;
            // Without a top bit set, it does not matter whether the enum is signed.
            if (Intrinsics.IsEnum<T>() && (Bits(x) | Bits(y)) >= 0) return Bits(x).CompareTo(Bits(y));
            if (Intrinsics.IsAssignable<T, IComparable<T>>()) return Intrinsics.CallCompareTo(ref x, y);
            return Intrinsics.IsValueType<T>() && default(T) == null ? Comparer<T>.Default.Compare(x, y)
                : Comparer.CompareObjects(x, y);
        }

        /// An integer or an enum, sign-extended.
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static long Bits(T value)
        {
            if (Intrinsics.SizeOf<T>() == sizeof(int)) return Intrinsics.As<T, int>(ref value);
            if (Intrinsics.SizeOf<T>() == sizeof(sbyte)) return Intrinsics.As<T, sbyte>(ref value);
            if (Intrinsics.SizeOf<T>() == sizeof(short)) return Intrinsics.As<T, short>(ref value);
            return Intrinsics.As<T, long>(ref value);
        }
    }

    [Serializable]
    public abstract class EqualityComparer<T> : IEqualityComparer, IEqualityComparer<T>
    {
        public static EqualityComparer<T> Default { get; } = new DefaultEqualityComparer<T>();

        public abstract bool Equals(T x, T y);
        public abstract int GetHashCode(T obj);
        bool IEqualityComparer.Equals(object x, object y) =>
            x == y || x != null && y != null && Equals(Check.Cast<T>(x, "x"), Check.Cast<T>(y, "y"));
        int IEqualityComparer.GetHashCode(object obj) => obj == null ? 0 : GetHashCode(Check.Cast<T>(obj, "obj"));
    }

    internal sealed class DefaultEqualityComparer<T> : EqualityComparer<T>
    {
        public override bool Equals(T x, T y) => Defaults<T>.AreEqual(x, y);
        public override int GetHashCode(T obj) => Defaults<T>.Hash(obj);
    }

    [Serializable]
    public abstract class Comparer<T> : IComparer, IComparer<T>
    {
        public static Comparer<T> Default { get; } = Intrinsics.IsValueType<T>() && default(T) == null
            ? (Comparer<T>)((RuntimeType)typeof(NullableComparer<>).MakeGenericType(typeof(T).GetGenericArguments()))
                .Allocate()
            : new DefaultComparer<T>();
        public static Comparer<T> Create(Comparison<T> comparison) =>
            new ComparisonComparer(comparison ?? throw Error.Null("comparison"));

        public abstract int Compare(T x, T y);

        int IComparer.Compare(object x, object y)
        {
            if (x == null || y == null) return x == y ? 0 : x == null ? -1 : 1;
            return Compare(Check.Cast<T>(x, "x"), Check.Cast<T>(y, "y"));
        }

        private sealed class ComparisonComparer : Comparer<T>
        {
            private readonly Comparison<T> comparison;

            public ComparisonComparer(Comparison<T> comparison) => this.comparison = comparison;

            public override int Compare(T x, T y) => comparison(x, y);
        }
    }

    internal sealed class DefaultComparer<T> : Comparer<T>
    {
        public override int Compare(T x, T y) => Defaults<T>.Compare(x, y);
    }

    internal sealed class NullableComparer<T> : Comparer<T?> where T : struct
    {
        public override int Compare(T? x, T? y) => x.HasValue && y.HasValue
            ? Defaults<T>.Compare(x.GetValueOrDefault(), y.GetValueOrDefault()) : x.HasValue.CompareTo(y.HasValue);
    }
}
