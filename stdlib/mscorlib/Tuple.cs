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
        internal static int Combine(int hash, int next) =>
            (int)Intrinsics.RotateLeft((uint)hash * 0x9E3779B1, 15) + next;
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

    [Serializable]
    public class Tuple<T1> : IStructuralEquatable, IStructuralComparable, IComparable, Tuple.IItems
    {
        public Tuple(T1 item1)
        {
            Item1 = item1;
        }

        public T1 Item1 { get; }

        public override bool Equals(object obj) => obj is Tuple<T1> other && Defaults<T1>.AreEqual(Item1, other.Item1);
        public override int GetHashCode() => Defaults<T1>.Hash(Item1);
        public override string ToString() => Tuple.Text(this);
        object[] Tuple.IItems.Items => new object[] { Item1 };
        int IComparable.CompareTo(object obj) => Tuple.Compare(this, obj, Comparer.Default);
        int IStructuralComparable.CompareTo(object other, IComparer comparer) => Tuple.Compare(this, other, comparer);
        bool IStructuralEquatable.Equals(object other, IEqualityComparer comparer) =>
            Tuple.Equals(this, other, comparer);
        int IStructuralEquatable.GetHashCode(IEqualityComparer comparer) => Tuple.Hash(this, comparer);
    }

    [Serializable]
    public class Tuple<T1, T2> : IStructuralEquatable, IStructuralComparable, IComparable, Tuple.IItems
    {
        public Tuple(T1 item1, T2 item2)
        {
            Item1 = item1;
            Item2 = item2;
        }

        public T1 Item1 { get; }
        public T2 Item2 { get; }

        public override bool Equals(object obj) =>
            obj is Tuple<T1, T2> other && Defaults<T1>.AreEqual(Item1, other.Item1)
            && Defaults<T2>.AreEqual(Item2, other.Item2);

        public override int GetHashCode()
        {
            int hash = Defaults<T1>.Hash(Item1);
            hash = Tuple.Combine(hash, Defaults<T2>.Hash(Item2));
            return hash;
        }

        public override string ToString() => Tuple.Text(this);
        object[] Tuple.IItems.Items => new object[] { Item1, Item2 };
        int IComparable.CompareTo(object obj) => Tuple.Compare(this, obj, Comparer.Default);
        int IStructuralComparable.CompareTo(object other, IComparer comparer) => Tuple.Compare(this, other, comparer);
        bool IStructuralEquatable.Equals(object other, IEqualityComparer comparer) =>
            Tuple.Equals(this, other, comparer);
        int IStructuralEquatable.GetHashCode(IEqualityComparer comparer) => Tuple.Hash(this, comparer);
    }

    [Serializable]
    public class Tuple<T1, T2, T3> : IStructuralEquatable, IStructuralComparable, IComparable, Tuple.IItems
    {
        public Tuple(T1 item1, T2 item2, T3 item3)
        {
            Item1 = item1;
            Item2 = item2;
            Item3 = item3;
        }

        public T1 Item1 { get; }
        public T2 Item2 { get; }
        public T3 Item3 { get; }

        public override bool Equals(object obj) =>
            obj is Tuple<T1, T2, T3> other && Defaults<T1>.AreEqual(Item1, other.Item1)
            && Defaults<T2>.AreEqual(Item2, other.Item2) && Defaults<T3>.AreEqual(Item3, other.Item3);

        public override int GetHashCode()
        {
            int hash = Defaults<T1>.Hash(Item1);
            hash = Tuple.Combine(hash, Defaults<T2>.Hash(Item2));
            hash = Tuple.Combine(hash, Defaults<T3>.Hash(Item3));
            return hash;
        }

        public override string ToString() => Tuple.Text(this);
        object[] Tuple.IItems.Items => new object[] { Item1, Item2, Item3 };
        int IComparable.CompareTo(object obj) => Tuple.Compare(this, obj, Comparer.Default);
        int IStructuralComparable.CompareTo(object other, IComparer comparer) => Tuple.Compare(this, other, comparer);
        bool IStructuralEquatable.Equals(object other, IEqualityComparer comparer) =>
            Tuple.Equals(this, other, comparer);
        int IStructuralEquatable.GetHashCode(IEqualityComparer comparer) => Tuple.Hash(this, comparer);
    }

    [Serializable]
    public class Tuple<T1, T2, T3, T4> : IStructuralEquatable, IStructuralComparable, IComparable, Tuple.IItems
    {
        public Tuple(T1 item1, T2 item2, T3 item3, T4 item4)
        {
            Item1 = item1;
            Item2 = item2;
            Item3 = item3;
            Item4 = item4;
        }

        public T1 Item1 { get; }
        public T2 Item2 { get; }
        public T3 Item3 { get; }
        public T4 Item4 { get; }

        public override bool Equals(object obj) =>
            obj is Tuple<T1, T2, T3, T4> other && Defaults<T1>.AreEqual(Item1, other.Item1)
            && Defaults<T2>.AreEqual(Item2, other.Item2) && Defaults<T3>.AreEqual(Item3, other.Item3)
            && Defaults<T4>.AreEqual(Item4, other.Item4);

        public override int GetHashCode()
        {
            int hash = Defaults<T1>.Hash(Item1);
            hash = Tuple.Combine(hash, Defaults<T2>.Hash(Item2));
            hash = Tuple.Combine(hash, Defaults<T3>.Hash(Item3));
            hash = Tuple.Combine(hash, Defaults<T4>.Hash(Item4));
            return hash;
        }

        public override string ToString() => Tuple.Text(this);
        object[] Tuple.IItems.Items => new object[] { Item1, Item2, Item3, Item4 };
        int IComparable.CompareTo(object obj) => Tuple.Compare(this, obj, Comparer.Default);
        int IStructuralComparable.CompareTo(object other, IComparer comparer) => Tuple.Compare(this, other, comparer);
        bool IStructuralEquatable.Equals(object other, IEqualityComparer comparer) =>
            Tuple.Equals(this, other, comparer);
        int IStructuralEquatable.GetHashCode(IEqualityComparer comparer) => Tuple.Hash(this, comparer);
    }

    [Serializable]
    public class Tuple<T1, T2, T3, T4, T5> : IStructuralEquatable, IStructuralComparable, IComparable, Tuple.IItems
    {
        public Tuple(T1 item1, T2 item2, T3 item3, T4 item4, T5 item5)
        {
            Item1 = item1;
            Item2 = item2;
            Item3 = item3;
            Item4 = item4;
            Item5 = item5;
        }

        public T1 Item1 { get; }
        public T2 Item2 { get; }
        public T3 Item3 { get; }
        public T4 Item4 { get; }
        public T5 Item5 { get; }

        public override bool Equals(object obj) =>
            obj is Tuple<T1, T2, T3, T4, T5> other && Defaults<T1>.AreEqual(Item1, other.Item1)
            && Defaults<T2>.AreEqual(Item2, other.Item2) && Defaults<T3>.AreEqual(Item3, other.Item3)
            && Defaults<T4>.AreEqual(Item4, other.Item4) && Defaults<T5>.AreEqual(Item5, other.Item5);

        public override int GetHashCode()
        {
            int hash = Defaults<T1>.Hash(Item1);
            hash = Tuple.Combine(hash, Defaults<T2>.Hash(Item2));
            hash = Tuple.Combine(hash, Defaults<T3>.Hash(Item3));
            hash = Tuple.Combine(hash, Defaults<T4>.Hash(Item4));
            hash = Tuple.Combine(hash, Defaults<T5>.Hash(Item5));
            return hash;
        }

        public override string ToString() => Tuple.Text(this);
        object[] Tuple.IItems.Items => new object[] { Item1, Item2, Item3, Item4, Item5 };
        int IComparable.CompareTo(object obj) => Tuple.Compare(this, obj, Comparer.Default);
        int IStructuralComparable.CompareTo(object other, IComparer comparer) => Tuple.Compare(this, other, comparer);
        bool IStructuralEquatable.Equals(object other, IEqualityComparer comparer) =>
            Tuple.Equals(this, other, comparer);
        int IStructuralEquatable.GetHashCode(IEqualityComparer comparer) => Tuple.Hash(this, comparer);
    }

    [Serializable]
    public class Tuple<T1, T2, T3, T4, T5, T6> : IStructuralEquatable, IStructuralComparable, IComparable, Tuple.IItems
    {
        public Tuple(T1 item1, T2 item2, T3 item3, T4 item4, T5 item5, T6 item6)
        {
            Item1 = item1;
            Item2 = item2;
            Item3 = item3;
            Item4 = item4;
            Item5 = item5;
            Item6 = item6;
        }

        public T1 Item1 { get; }
        public T2 Item2 { get; }
        public T3 Item3 { get; }
        public T4 Item4 { get; }
        public T5 Item5 { get; }
        public T6 Item6 { get; }

        public override bool Equals(object obj) =>
            obj is Tuple<T1, T2, T3, T4, T5, T6> other && Defaults<T1>.AreEqual(Item1, other.Item1)
            && Defaults<T2>.AreEqual(Item2, other.Item2) && Defaults<T3>.AreEqual(Item3, other.Item3)
            && Defaults<T4>.AreEqual(Item4, other.Item4) && Defaults<T5>.AreEqual(Item5, other.Item5)
            && Defaults<T6>.AreEqual(Item6, other.Item6);

        public override int GetHashCode()
        {
            int hash = Defaults<T1>.Hash(Item1);
            hash = Tuple.Combine(hash, Defaults<T2>.Hash(Item2));
            hash = Tuple.Combine(hash, Defaults<T3>.Hash(Item3));
            hash = Tuple.Combine(hash, Defaults<T4>.Hash(Item4));
            hash = Tuple.Combine(hash, Defaults<T5>.Hash(Item5));
            hash = Tuple.Combine(hash, Defaults<T6>.Hash(Item6));
            return hash;
        }

        public override string ToString() => Tuple.Text(this);
        object[] Tuple.IItems.Items => new object[] { Item1, Item2, Item3, Item4, Item5, Item6 };
        int IComparable.CompareTo(object obj) => Tuple.Compare(this, obj, Comparer.Default);
        int IStructuralComparable.CompareTo(object other, IComparer comparer) => Tuple.Compare(this, other, comparer);
        bool IStructuralEquatable.Equals(object other, IEqualityComparer comparer) =>
            Tuple.Equals(this, other, comparer);
        int IStructuralEquatable.GetHashCode(IEqualityComparer comparer) => Tuple.Hash(this, comparer);
    }

    [Serializable]
    public class Tuple<T1, T2, T3, T4, T5, T6, T7> : IStructuralEquatable, IStructuralComparable, IComparable,
        Tuple.IItems
    {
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

        public T1 Item1 { get; }
        public T2 Item2 { get; }
        public T3 Item3 { get; }
        public T4 Item4 { get; }
        public T5 Item5 { get; }
        public T6 Item6 { get; }
        public T7 Item7 { get; }

        public override bool Equals(object obj) =>
            obj is Tuple<T1, T2, T3, T4, T5, T6, T7> other && Defaults<T1>.AreEqual(Item1, other.Item1)
            && Defaults<T2>.AreEqual(Item2, other.Item2) && Defaults<T3>.AreEqual(Item3, other.Item3)
            && Defaults<T4>.AreEqual(Item4, other.Item4) && Defaults<T5>.AreEqual(Item5, other.Item5)
            && Defaults<T6>.AreEqual(Item6, other.Item6) && Defaults<T7>.AreEqual(Item7, other.Item7);

        public override int GetHashCode()
        {
            int hash = Defaults<T1>.Hash(Item1);
            hash = Tuple.Combine(hash, Defaults<T2>.Hash(Item2));
            hash = Tuple.Combine(hash, Defaults<T3>.Hash(Item3));
            hash = Tuple.Combine(hash, Defaults<T4>.Hash(Item4));
            hash = Tuple.Combine(hash, Defaults<T5>.Hash(Item5));
            hash = Tuple.Combine(hash, Defaults<T6>.Hash(Item6));
            hash = Tuple.Combine(hash, Defaults<T7>.Hash(Item7));
            return hash;
        }

        public override string ToString() => Tuple.Text(this);
        object[] Tuple.IItems.Items => new object[] { Item1, Item2, Item3, Item4, Item5, Item6, Item7 };
        int IComparable.CompareTo(object obj) => Tuple.Compare(this, obj, Comparer.Default);
        int IStructuralComparable.CompareTo(object other, IComparer comparer) => Tuple.Compare(this, other, comparer);
        bool IStructuralEquatable.Equals(object other, IEqualityComparer comparer) =>
            Tuple.Equals(this, other, comparer);
        int IStructuralEquatable.GetHashCode(IEqualityComparer comparer) => Tuple.Hash(this, comparer);
    }

    [Serializable]
    public class Tuple<T1, T2, T3, T4, T5, T6, T7, TRest> : IStructuralEquatable, IStructuralComparable, IComparable,
        Tuple.IItems
    {
        public Tuple(T1 item1, T2 item2, T3 item3, T4 item4, T5 item5, T6 item6, T7 item7, TRest rest)
        {
            if (!(rest is Tuple.IItems))
                throw Error.Argument("The last element of an eight element Tuple must be a Tuple.");
            Item1 = item1;
            Item2 = item2;
            Item3 = item3;
            Item4 = item4;
            Item5 = item5;
            Item6 = item6;
            Item7 = item7;
            Rest = rest;
        }

        public T1 Item1 { get; }
        public T2 Item2 { get; }
        public T3 Item3 { get; }
        public T4 Item4 { get; }
        public T5 Item5 { get; }
        public T6 Item6 { get; }
        public T7 Item7 { get; }
        public TRest Rest { get; }

        public override bool Equals(object obj) =>
            obj is Tuple<T1, T2, T3, T4, T5, T6, T7, TRest> other && Defaults<T1>.AreEqual(Item1, other.Item1)
            && Defaults<T2>.AreEqual(Item2, other.Item2) && Defaults<T3>.AreEqual(Item3, other.Item3)
            && Defaults<T4>.AreEqual(Item4, other.Item4) && Defaults<T5>.AreEqual(Item5, other.Item5)
            && Defaults<T6>.AreEqual(Item6, other.Item6) && Defaults<T7>.AreEqual(Item7, other.Item7)
            && Defaults<TRest>.AreEqual(Rest, other.Rest);

        public override int GetHashCode()
        {
            int hash = Defaults<T1>.Hash(Item1);
            hash = Tuple.Combine(hash, Defaults<T2>.Hash(Item2));
            hash = Tuple.Combine(hash, Defaults<T3>.Hash(Item3));
            hash = Tuple.Combine(hash, Defaults<T4>.Hash(Item4));
            hash = Tuple.Combine(hash, Defaults<T5>.Hash(Item5));
            hash = Tuple.Combine(hash, Defaults<T6>.Hash(Item6));
            hash = Tuple.Combine(hash, Defaults<T7>.Hash(Item7));
            hash = Tuple.Combine(hash, Defaults<TRest>.Hash(Rest));
            return hash;
        }

        public override string ToString() => Tuple.Text(this);

        object[] Tuple.IItems.Items =>
            Tuple.Join(new object[] { Item1, Item2, Item3, Item4, Item5, Item6, Item7 }, Rest);
        int IComparable.CompareTo(object obj) => Tuple.Compare(this, obj, Comparer.Default);
        int IStructuralComparable.CompareTo(object other, IComparer comparer) => Tuple.Compare(this, other, comparer);
        bool IStructuralEquatable.Equals(object other, IEqualityComparer comparer) =>
            Tuple.Equals(this, other, comparer);
        int IStructuralEquatable.GetHashCode(IEqualityComparer comparer) => Tuple.Hash(this, comparer);
    }
}
