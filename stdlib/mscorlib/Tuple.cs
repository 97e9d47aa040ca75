using System.Collections;
using System.Collections.Generic;
using System.Runtime.CompilerServices;

namespace System
{
    public static class Tuple
    {
        public static Tuple<T1> Create<T1>(T1 item1) => new Tuple<T1>(item1);
        public static Tuple<T1, T2> Create<T1, T2>(T1 item1, T2 item2) => new Tuple<T1, T2>(item1, item2);
        public static Tuple<T1, T2, T3> Create<T1, T2, T3>(T1 item1, T2 item2, T3 item3) =>
            new Tuple<T1, T2, T3>(item1, item2, item3);
        public static Tuple<T1, T2, T3, T4> Create<T1, T2, T3, T4>(T1 item1, T2 item2, T3 item3, T4 item4) =>
            new Tuple<T1, T2, T3, T4>(item1, item2, item3, item4);
        public static Tuple<T1, T2, T3, T4, T5> Create<T1, T2, T3, T4, T5>(T1 item1, T2 item2, T3 item3, T4 item4,
            T5 item5) => new Tuple<T1, T2, T3, T4, T5>(item1, item2, item3, item4, item5);
        public static Tuple<T1, T2, T3, T4, T5, T6> Create<T1, T2, T3, T4, T5, T6>(T1 item1, T2 item2, T3 item3,
            T4 item4, T5 item5, T6 item6) =>
            new Tuple<T1, T2, T3, T4, T5, T6>(item1, item2, item3, item4, item5, item6);
        public static Tuple<T1, T2, T3, T4, T5, T6, T7> Create<T1, T2, T3, T4, T5, T6, T7>(T1 item1, T2 item2, T3 item3,
            T4 item4, T5 item5, T6 item6, T7 item7) =>
            new Tuple<T1, T2, T3, T4, T5, T6, T7>(item1, item2, item3, item4, item5, item6, item7);
        public static Tuple<T1, T2, T3, T4, T5, T6, T7, Tuple<T8>> Create<T1, T2, T3, T4, T5, T6, T7, T8>(T1 item1,
            T2 item2, T3 item3, T4 item4, T5 item5, T6 item6, T7 item7, T8 item8) =>
            new Tuple<T1, T2, T3, T4, T5, T6, T7, Tuple<T8>>(item1, item2, item3, item4, item5, item6, item7,
            Create(item8));
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal static bool Same<T>(T x, T y) => Defaults<T>.AreEqual(x, y);

        /// The order of two items, or null if it leaves the next ones to decide.
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal static int? Differ<T>(T x, T y)
        {
            int order = Defaults<T>.Compare(x, y);
            return order == 0 ? (int?)null : order;
        }
        internal static string Text(IItems tuple) => "(" + string.Join<object>(", ", tuple.Items) + ")";
        internal static bool Equals(IItems tuple, object other, IEqualityComparer comparer) =>
            other?.GetType() == tuple.GetType()
            && ((IStructuralEquatable)tuple.Items).Equals(((IItems)other).Items, comparer);
        internal static int Hash(IItems tuple, IEqualityComparer comparer) =>
            ((IStructuralEquatable)tuple.Items).GetHashCode(comparer);

        internal static int Compare(IItems tuple, object other, IComparer comparer)
        {
            if (other == null) return 1;
            if (other.GetType() != tuple.GetType())
                throw Error.Argument("Argument must be of type " + tuple.GetType() + ".", "other");
            return ((IStructuralComparable)tuple.Items).CompareTo(((IItems)other).Items, comparer);
        }

        internal static void CheckRest<TRest>(TRest rest)
        {
            if (!(rest is IItems)) throw Error.Argument("The last element of an eight element tuple must be a tuple.");
        }

        /// Puts the items of the last one in its place.
        internal static object[] Spread(object[] items)
        {
            var all = new List<object>(items);
            all.RemoveLast();
            all.AddRange(((IItems)items[items.Length - 1]).Items);
            return all.ToArray();
        }

        /// All of a tuple's items, those of its rest included.
        internal interface IItems
        {
            object[] Items { get; }
        }
    }

    /// The hash of one item is the item's own.
    internal struct TupleHash
    {
        public int Value;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public TupleHash Add<T>(T item) =>
            new TupleHash { Value = (int)Intrinsics.RotateLeft((uint)Value * 0x9E3779B1, 15) + Defaults<T>.Hash(item) };
    }
}
