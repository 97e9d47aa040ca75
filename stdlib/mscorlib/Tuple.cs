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

        internal static object[] Join(object[] first, object rest)
        {
            var items = new List<object>(first);
            items.AddRange(((IItems)rest).Items);
            return items.ToArray();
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

    [Serializable]
    public partial class Tuple<T1>
    {
        public T1 Item1 { get; }

        public Tuple(T1 item1)
        {
            Item1 = item1;
        }

        private bool Equals(Tuple<T1> other) => Tuple.Same(Item1, other.Item1);
        public override int GetHashCode() => new TupleHash().Add(Item1).Value;
        object[] Tuple.IItems.Items => new object[] { Item1 };
    }

    [Serializable]
    public partial class Tuple<T1, T2>
    {
        public T1 Item1 { get; }
        public T2 Item2 { get; }

        public Tuple(T1 item1, T2 item2)
        {
            Item1 = item1;
            Item2 = item2;
        }

        private bool Equals(Tuple<T1, T2> other) => Tuple.Same(Item1, other.Item1) && Tuple.Same(Item2, other.Item2);
        public override int GetHashCode() => new TupleHash().Add(Item1).Add(Item2).Value;
        object[] Tuple.IItems.Items => new object[] { Item1, Item2 };
    }

    [Serializable]
    public partial class Tuple<T1, T2, T3>
    {
        public T1 Item1 { get; }
        public T2 Item2 { get; }
        public T3 Item3 { get; }

        public Tuple(T1 item1, T2 item2, T3 item3)
        {
            Item1 = item1;
            Item2 = item2;
            Item3 = item3;
        }

        private bool Equals(Tuple<T1, T2, T3> other) => Tuple.Same(Item1, other.Item1)
            && Tuple.Same(Item2, other.Item2) && Tuple.Same(Item3, other.Item3);
        public override int GetHashCode() => new TupleHash().Add(Item1).Add(Item2).Add(Item3).Value;
        object[] Tuple.IItems.Items => new object[] { Item1, Item2, Item3 };
    }

    [Serializable]
    public partial class Tuple<T1, T2, T3, T4>
    {
        public T1 Item1 { get; }
        public T2 Item2 { get; }
        public T3 Item3 { get; }
        public T4 Item4 { get; }

        public Tuple(T1 item1, T2 item2, T3 item3, T4 item4)
        {
            Item1 = item1;
            Item2 = item2;
            Item3 = item3;
            Item4 = item4;
        }

        private bool Equals(Tuple<T1, T2, T3, T4> other) => Tuple.Same(Item1, other.Item1)
            && Tuple.Same(Item2, other.Item2) && Tuple.Same(Item3, other.Item3) && Tuple.Same(Item4, other.Item4);
        public override int GetHashCode() => new TupleHash().Add(Item1).Add(Item2).Add(Item3).Add(Item4).Value;
        object[] Tuple.IItems.Items => new object[] { Item1, Item2, Item3, Item4 };
    }

    [Serializable]
    public partial class Tuple<T1, T2, T3, T4, T5>
    {
        public T1 Item1 { get; }
        public T2 Item2 { get; }
        public T3 Item3 { get; }
        public T4 Item4 { get; }
        public T5 Item5 { get; }

        public Tuple(T1 item1, T2 item2, T3 item3, T4 item4, T5 item5)
        {
            Item1 = item1;
            Item2 = item2;
            Item3 = item3;
            Item4 = item4;
            Item5 = item5;
        }

        private bool Equals(Tuple<T1, T2, T3, T4, T5> other) => Tuple.Same(Item1, other.Item1)
            && Tuple.Same(Item2, other.Item2) && Tuple.Same(Item3, other.Item3) && Tuple.Same(Item4, other.Item4)
            && Tuple.Same(Item5, other.Item5);
        public override int GetHashCode() =>
            new TupleHash().Add(Item1).Add(Item2).Add(Item3).Add(Item4).Add(Item5).Value;
        object[] Tuple.IItems.Items => new object[] { Item1, Item2, Item3, Item4, Item5 };
    }

    [Serializable]
    public partial class Tuple<T1, T2, T3, T4, T5, T6>
    {
        public T1 Item1 { get; }
        public T2 Item2 { get; }
        public T3 Item3 { get; }
        public T4 Item4 { get; }
        public T5 Item5 { get; }
        public T6 Item6 { get; }

        public Tuple(T1 item1, T2 item2, T3 item3, T4 item4, T5 item5, T6 item6)
        {
            Item1 = item1;
            Item2 = item2;
            Item3 = item3;
            Item4 = item4;
            Item5 = item5;
            Item6 = item6;
        }

        private bool Equals(Tuple<T1, T2, T3, T4, T5, T6> other) => Tuple.Same(Item1, other.Item1)
            && Tuple.Same(Item2, other.Item2) && Tuple.Same(Item3, other.Item3) && Tuple.Same(Item4, other.Item4)
            && Tuple.Same(Item5, other.Item5) && Tuple.Same(Item6, other.Item6);
        public override int GetHashCode() =>
            new TupleHash().Add(Item1).Add(Item2).Add(Item3).Add(Item4).Add(Item5).Add(Item6).Value;
        object[] Tuple.IItems.Items => new object[] { Item1, Item2, Item3, Item4, Item5, Item6 };
    }

    [Serializable]
    public partial class Tuple<T1, T2, T3, T4, T5, T6, T7>
    {
        public T1 Item1 { get; }
        public T2 Item2 { get; }
        public T3 Item3 { get; }
        public T4 Item4 { get; }
        public T5 Item5 { get; }
        public T6 Item6 { get; }
        public T7 Item7 { get; }

        public Tuple(T1 item1, T2 item2, T3 item3, T4 item4, T5 item5, T6 item6, T7 item7)
        {
            Item1 = item1;
            Item2 = item2;
            Item3 = item3;
            Item4 = item4;
            Item5 = item5;
            Item6 = item6;
            Item7 = item7;
        }

        private bool Equals(Tuple<T1, T2, T3, T4, T5, T6, T7> other) => Tuple.Same(Item1, other.Item1)
            && Tuple.Same(Item2, other.Item2) && Tuple.Same(Item3, other.Item3) && Tuple.Same(Item4, other.Item4)
            && Tuple.Same(Item5, other.Item5) && Tuple.Same(Item6, other.Item6) && Tuple.Same(Item7, other.Item7);
        public override int GetHashCode() =>
            new TupleHash().Add(Item1).Add(Item2).Add(Item3).Add(Item4).Add(Item5).Add(Item6)
                .Add(Item7).Value;
        object[] Tuple.IItems.Items => new object[] { Item1, Item2, Item3, Item4, Item5, Item6, Item7 };
    }

    [Serializable]
    public partial class Tuple<T1, T2, T3, T4, T5, T6, T7, TRest>
    {
        public T1 Item1 { get; }
        public T2 Item2 { get; }
        public T3 Item3 { get; }
        public T4 Item4 { get; }
        public T5 Item5 { get; }
        public T6 Item6 { get; }
        public T7 Item7 { get; }
        public TRest Rest { get; }

        public Tuple(T1 item1, T2 item2, T3 item3, T4 item4, T5 item5, T6 item6, T7 item7, TRest rest)
        {
            if (!(rest is Tuple.IItems))
                throw Error.Argument("The last element of an eight element tuple must be a tuple.");
            Item1 = item1;
            Item2 = item2;
            Item3 = item3;
            Item4 = item4;
            Item5 = item5;
            Item6 = item6;
            Item7 = item7;
            Rest = rest;
        }

        private bool Equals(Tuple<T1, T2, T3, T4, T5, T6, T7, TRest> other) => Tuple.Same(Item1, other.Item1)
            && Tuple.Same(Item2, other.Item2) && Tuple.Same(Item3, other.Item3) && Tuple.Same(Item4, other.Item4)
            && Tuple.Same(Item5, other.Item5) && Tuple.Same(Item6, other.Item6) && Tuple.Same(Item7, other.Item7)
            && Tuple.Same(Rest, other.Rest);
        public override int GetHashCode() =>
            new TupleHash().Add(Item1).Add(Item2).Add(Item3).Add(Item4).Add(Item5).Add(Item6)
                .Add(Item7).Add(Rest).Value;
        object[] Tuple.IItems.Items =>
            Tuple.Join(new object[] { Item1, Item2, Item3, Item4, Item5, Item6, Item7 }, Rest);
    }
}
