using System.Collections;
using System.Collections.Generic;

namespace System
{
    [Serializable]
    public struct ValueTuple
    {
        public static ValueTuple<T1> Create<T1>(T1 item1) => new ValueTuple<T1>(item1);
        public static ValueTuple<T1, T2> Create<T1, T2>(T1 item1, T2 item2) => new ValueTuple<T1, T2>(item1, item2);
        public static ValueTuple<T1, T2, T3> Create<T1, T2, T3>(T1 item1, T2 item2, T3 item3) =>
            new ValueTuple<T1, T2, T3>(item1, item2, item3);
        public static ValueTuple<T1, T2, T3, T4> Create<T1, T2, T3, T4>(T1 item1, T2 item2, T3 item3, T4 item4) =>
            new ValueTuple<T1, T2, T3, T4>(item1, item2, item3, item4);
        public static ValueTuple<T1, T2, T3, T4, T5> Create<T1, T2, T3, T4, T5>(T1 item1, T2 item2, T3 item3, T4 item4,
            T5 item5) => new ValueTuple<T1, T2, T3, T4, T5>(item1, item2, item3, item4, item5);
        public static ValueTuple<T1, T2, T3, T4, T5, T6> Create<T1, T2, T3, T4, T5, T6>(T1 item1, T2 item2, T3 item3,
            T4 item4, T5 item5, T6 item6) =>
            new ValueTuple<T1, T2, T3, T4, T5, T6>(item1, item2, item3, item4, item5, item6);
        public static ValueTuple<T1, T2, T3, T4, T5, T6, T7> Create<T1, T2, T3, T4, T5, T6, T7>(T1 item1, T2 item2,
            T3 item3, T4 item4, T5 item5, T6 item6, T7 item7) =>
            new ValueTuple<T1, T2, T3, T4, T5, T6, T7>(item1, item2, item3, item4, item5, item6, item7);
        public override string ToString() => "()";
    }

    [Serializable]
    public struct ValueTuple<T1> : IEquatable<ValueTuple<T1>>, IComparable, IComparable<ValueTuple<T1>>, Tuple.IItems
    {
        public T1 Item1;

        public ValueTuple(T1 item1)
        {
            Item1 = item1;
        }

        public bool Equals(ValueTuple<T1> other) => Defaults<T1>.AreEqual(Item1, other.Item1);
        public override bool Equals(object obj) => obj is ValueTuple<T1> other && Equals(other);
        public override int GetHashCode() => Defaults<T1>.Hash(Item1);
        public int CompareTo(ValueTuple<T1> other) => Defaults<T1>.Compare(Item1, other.Item1);
        public override string ToString() => Tuple.Text(this);
        int IComparable.CompareTo(object other) => Tuple.Compare(this, other, Comparer.Default);
        object[] Tuple.IItems.Items => new object[] { Item1 };
    }

    [Serializable]
    public struct ValueTuple<T1, T2> : IEquatable<ValueTuple<T1, T2>>, IComparable, IComparable<ValueTuple<T1, T2>>,
        Tuple.IItems
    {
        public T1 Item1;
        public T2 Item2;

        public ValueTuple(T1 item1, T2 item2)
        {
            Item1 = item1;
            Item2 = item2;
        }

        public bool Equals(ValueTuple<T1, T2> other) =>
            Defaults<T1>.AreEqual(Item1, other.Item1) && Defaults<T2>.AreEqual(Item2, other.Item2);
        public override bool Equals(object obj) => obj is ValueTuple<T1, T2> other && Equals(other);

        public override int GetHashCode()
        {
            int hash = Defaults<T1>.Hash(Item1);
            hash = Tuple.Combine(hash, Defaults<T2>.Hash(Item2));
            return hash;
        }

        public int CompareTo(ValueTuple<T1, T2> other)
        {
            int order = Defaults<T1>.Compare(Item1, other.Item1);
            if (order == 0) order = Defaults<T2>.Compare(Item2, other.Item2);
            return order;
        }

        public override string ToString() => Tuple.Text(this);
        int IComparable.CompareTo(object other) => Tuple.Compare(this, other, Comparer.Default);
        object[] Tuple.IItems.Items => new object[] { Item1, Item2 };
    }

    [Serializable]
    public struct ValueTuple<T1, T2, T3> : IEquatable<ValueTuple<T1, T2, T3>>, IComparable,
        IComparable<ValueTuple<T1, T2, T3>>, Tuple.IItems
    {
        public T1 Item1;
        public T2 Item2;
        public T3 Item3;

        public ValueTuple(T1 item1, T2 item2, T3 item3)
        {
            Item1 = item1;
            Item2 = item2;
            Item3 = item3;
        }

        public bool Equals(ValueTuple<T1, T2, T3> other) =>
            Defaults<T1>.AreEqual(Item1, other.Item1) && Defaults<T2>.AreEqual(Item2, other.Item2)
            && Defaults<T3>.AreEqual(Item3, other.Item3);
        public override bool Equals(object obj) => obj is ValueTuple<T1, T2, T3> other && Equals(other);

        public override int GetHashCode()
        {
            int hash = Defaults<T1>.Hash(Item1);
            hash = Tuple.Combine(hash, Defaults<T2>.Hash(Item2));
            hash = Tuple.Combine(hash, Defaults<T3>.Hash(Item3));
            return hash;
        }

        public int CompareTo(ValueTuple<T1, T2, T3> other)
        {
            int order = Defaults<T1>.Compare(Item1, other.Item1);
            if (order == 0) order = Defaults<T2>.Compare(Item2, other.Item2);
            if (order == 0) order = Defaults<T3>.Compare(Item3, other.Item3);
            return order;
        }

        public override string ToString() => Tuple.Text(this);
        int IComparable.CompareTo(object other) => Tuple.Compare(this, other, Comparer.Default);
        object[] Tuple.IItems.Items => new object[] { Item1, Item2, Item3 };
    }

    [Serializable]
    public struct ValueTuple<T1, T2, T3, T4> : IEquatable<ValueTuple<T1, T2, T3, T4>>, IComparable,
        IComparable<ValueTuple<T1, T2, T3, T4>>, Tuple.IItems
    {
        public T1 Item1;
        public T2 Item2;
        public T3 Item3;
        public T4 Item4;

        public ValueTuple(T1 item1, T2 item2, T3 item3, T4 item4)
        {
            Item1 = item1;
            Item2 = item2;
            Item3 = item3;
            Item4 = item4;
        }

        public bool Equals(ValueTuple<T1, T2, T3, T4> other) =>
            Defaults<T1>.AreEqual(Item1, other.Item1) && Defaults<T2>.AreEqual(Item2, other.Item2)
            && Defaults<T3>.AreEqual(Item3, other.Item3) && Defaults<T4>.AreEqual(Item4, other.Item4);
        public override bool Equals(object obj) => obj is ValueTuple<T1, T2, T3, T4> other && Equals(other);

        public override int GetHashCode()
        {
            int hash = Defaults<T1>.Hash(Item1);
            hash = Tuple.Combine(hash, Defaults<T2>.Hash(Item2));
            hash = Tuple.Combine(hash, Defaults<T3>.Hash(Item3));
            hash = Tuple.Combine(hash, Defaults<T4>.Hash(Item4));
            return hash;
        }

        public int CompareTo(ValueTuple<T1, T2, T3, T4> other)
        {
            int order = Defaults<T1>.Compare(Item1, other.Item1);
            if (order == 0) order = Defaults<T2>.Compare(Item2, other.Item2);
            if (order == 0) order = Defaults<T3>.Compare(Item3, other.Item3);
            if (order == 0) order = Defaults<T4>.Compare(Item4, other.Item4);
            return order;
        }

        public override string ToString() => Tuple.Text(this);
        int IComparable.CompareTo(object other) => Tuple.Compare(this, other, Comparer.Default);
        object[] Tuple.IItems.Items => new object[] { Item1, Item2, Item3, Item4 };
    }

    [Serializable]
    public struct ValueTuple<T1, T2, T3, T4, T5> : IEquatable<ValueTuple<T1, T2, T3, T4, T5>>, IComparable,
        IComparable<ValueTuple<T1, T2, T3, T4, T5>>, Tuple.IItems
    {
        public T1 Item1;
        public T2 Item2;
        public T3 Item3;
        public T4 Item4;
        public T5 Item5;

        public ValueTuple(T1 item1, T2 item2, T3 item3, T4 item4, T5 item5)
        {
            Item1 = item1;
            Item2 = item2;
            Item3 = item3;
            Item4 = item4;
            Item5 = item5;
        }

        public bool Equals(ValueTuple<T1, T2, T3, T4, T5> other) =>
            Defaults<T1>.AreEqual(Item1, other.Item1) && Defaults<T2>.AreEqual(Item2, other.Item2)
            && Defaults<T3>.AreEqual(Item3, other.Item3) && Defaults<T4>.AreEqual(Item4, other.Item4)
            && Defaults<T5>.AreEqual(Item5, other.Item5);
        public override bool Equals(object obj) => obj is ValueTuple<T1, T2, T3, T4, T5> other && Equals(other);

        public override int GetHashCode()
        {
            int hash = Defaults<T1>.Hash(Item1);
            hash = Tuple.Combine(hash, Defaults<T2>.Hash(Item2));
            hash = Tuple.Combine(hash, Defaults<T3>.Hash(Item3));
            hash = Tuple.Combine(hash, Defaults<T4>.Hash(Item4));
            hash = Tuple.Combine(hash, Defaults<T5>.Hash(Item5));
            return hash;
        }

        public int CompareTo(ValueTuple<T1, T2, T3, T4, T5> other)
        {
            int order = Defaults<T1>.Compare(Item1, other.Item1);
            if (order == 0) order = Defaults<T2>.Compare(Item2, other.Item2);
            if (order == 0) order = Defaults<T3>.Compare(Item3, other.Item3);
            if (order == 0) order = Defaults<T4>.Compare(Item4, other.Item4);
            if (order == 0) order = Defaults<T5>.Compare(Item5, other.Item5);
            return order;
        }

        public override string ToString() => Tuple.Text(this);
        int IComparable.CompareTo(object other) => Tuple.Compare(this, other, Comparer.Default);
        object[] Tuple.IItems.Items => new object[] { Item1, Item2, Item3, Item4, Item5 };
    }

    [Serializable]
    public struct ValueTuple<T1, T2, T3, T4, T5, T6> : IEquatable<ValueTuple<T1, T2, T3, T4, T5, T6>>, IComparable,
        IComparable<ValueTuple<T1, T2, T3, T4, T5, T6>>, Tuple.IItems
    {
        public T1 Item1;
        public T2 Item2;
        public T3 Item3;
        public T4 Item4;
        public T5 Item5;
        public T6 Item6;

        public ValueTuple(T1 item1, T2 item2, T3 item3, T4 item4, T5 item5, T6 item6)
        {
            Item1 = item1;
            Item2 = item2;
            Item3 = item3;
            Item4 = item4;
            Item5 = item5;
            Item6 = item6;
        }

        public bool Equals(ValueTuple<T1, T2, T3, T4, T5, T6> other) =>
            Defaults<T1>.AreEqual(Item1, other.Item1) && Defaults<T2>.AreEqual(Item2, other.Item2)
            && Defaults<T3>.AreEqual(Item3, other.Item3) && Defaults<T4>.AreEqual(Item4, other.Item4)
            && Defaults<T5>.AreEqual(Item5, other.Item5) && Defaults<T6>.AreEqual(Item6, other.Item6);
        public override bool Equals(object obj) => obj is ValueTuple<T1, T2, T3, T4, T5, T6> other && Equals(other);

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

        public int CompareTo(ValueTuple<T1, T2, T3, T4, T5, T6> other)
        {
            int order = Defaults<T1>.Compare(Item1, other.Item1);
            if (order == 0) order = Defaults<T2>.Compare(Item2, other.Item2);
            if (order == 0) order = Defaults<T3>.Compare(Item3, other.Item3);
            if (order == 0) order = Defaults<T4>.Compare(Item4, other.Item4);
            if (order == 0) order = Defaults<T5>.Compare(Item5, other.Item5);
            if (order == 0) order = Defaults<T6>.Compare(Item6, other.Item6);
            return order;
        }

        public override string ToString() => Tuple.Text(this);
        int IComparable.CompareTo(object other) => Tuple.Compare(this, other, Comparer.Default);
        object[] Tuple.IItems.Items => new object[] { Item1, Item2, Item3, Item4, Item5, Item6 };
    }

    [Serializable]
    public struct ValueTuple<T1, T2, T3, T4, T5, T6, T7> : IEquatable<ValueTuple<T1, T2, T3, T4, T5, T6, T7>>,
        IComparable, IComparable<ValueTuple<T1, T2, T3, T4, T5, T6, T7>>, Tuple.IItems
    {
        public T1 Item1;
        public T2 Item2;
        public T3 Item3;
        public T4 Item4;
        public T5 Item5;
        public T6 Item6;
        public T7 Item7;

        public ValueTuple(T1 item1, T2 item2, T3 item3, T4 item4, T5 item5, T6 item6, T7 item7)
        {
            Item1 = item1;
            Item2 = item2;
            Item3 = item3;
            Item4 = item4;
            Item5 = item5;
            Item6 = item6;
            Item7 = item7;
        }

        public bool Equals(ValueTuple<T1, T2, T3, T4, T5, T6, T7> other) =>
            Defaults<T1>.AreEqual(Item1, other.Item1) && Defaults<T2>.AreEqual(Item2, other.Item2)
            && Defaults<T3>.AreEqual(Item3, other.Item3) && Defaults<T4>.AreEqual(Item4, other.Item4)
            && Defaults<T5>.AreEqual(Item5, other.Item5) && Defaults<T6>.AreEqual(Item6, other.Item6)
            && Defaults<T7>.AreEqual(Item7, other.Item7);
        public override bool Equals(object obj) => obj is ValueTuple<T1, T2, T3, T4, T5, T6, T7> other && Equals(other);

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

        public int CompareTo(ValueTuple<T1, T2, T3, T4, T5, T6, T7> other)
        {
            int order = Defaults<T1>.Compare(Item1, other.Item1);
            if (order == 0) order = Defaults<T2>.Compare(Item2, other.Item2);
            if (order == 0) order = Defaults<T3>.Compare(Item3, other.Item3);
            if (order == 0) order = Defaults<T4>.Compare(Item4, other.Item4);
            if (order == 0) order = Defaults<T5>.Compare(Item5, other.Item5);
            if (order == 0) order = Defaults<T6>.Compare(Item6, other.Item6);
            if (order == 0) order = Defaults<T7>.Compare(Item7, other.Item7);
            return order;
        }

        public override string ToString() => Tuple.Text(this);
        int IComparable.CompareTo(object other) => Tuple.Compare(this, other, Comparer.Default);
        object[] Tuple.IItems.Items => new object[] { Item1, Item2, Item3, Item4, Item5, Item6, Item7 };
    }

    [Serializable]
    public struct ValueTuple<T1, T2, T3, T4, T5, T6, T7, TRest>
        : IEquatable<ValueTuple<T1, T2, T3, T4, T5, T6, T7, TRest>>, IComparable,
        IComparable<ValueTuple<T1, T2, T3, T4, T5, T6, T7, TRest>>, Tuple.IItems where TRest : struct
    {
        public T1 Item1;
        public T2 Item2;
        public T3 Item3;
        public T4 Item4;
        public T5 Item5;
        public T6 Item6;
        public T7 Item7;
        public TRest Rest;

        public ValueTuple(T1 item1, T2 item2, T3 item3, T4 item4, T5 item5, T6 item6, T7 item7, TRest rest)
        {
            Item1 = item1;
            Item2 = item2;
            Item3 = item3;
            Item4 = item4;
            Item5 = item5;
            Item6 = item6;
            Item7 = item7;
            Rest = rest;
        }

        public bool Equals(ValueTuple<T1, T2, T3, T4, T5, T6, T7, TRest> other) =>
            Defaults<T1>.AreEqual(Item1, other.Item1) && Defaults<T2>.AreEqual(Item2, other.Item2)
            && Defaults<T3>.AreEqual(Item3, other.Item3) && Defaults<T4>.AreEqual(Item4, other.Item4)
            && Defaults<T5>.AreEqual(Item5, other.Item5) && Defaults<T6>.AreEqual(Item6, other.Item6)
            && Defaults<T7>.AreEqual(Item7, other.Item7) && Defaults<TRest>.AreEqual(Rest, other.Rest);
        public override bool Equals(object obj) =>
            obj is ValueTuple<T1, T2, T3, T4, T5, T6, T7, TRest> other && Equals(other);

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

        public int CompareTo(ValueTuple<T1, T2, T3, T4, T5, T6, T7, TRest> other)
        {
            int order = Defaults<T1>.Compare(Item1, other.Item1);
            if (order == 0) order = Defaults<T2>.Compare(Item2, other.Item2);
            if (order == 0) order = Defaults<T3>.Compare(Item3, other.Item3);
            if (order == 0) order = Defaults<T4>.Compare(Item4, other.Item4);
            if (order == 0) order = Defaults<T5>.Compare(Item5, other.Item5);
            if (order == 0) order = Defaults<T6>.Compare(Item6, other.Item6);
            if (order == 0) order = Defaults<T7>.Compare(Item7, other.Item7);
            if (order == 0) order = Defaults<TRest>.Compare(Rest, other.Rest);
            return order;
        }

        public override string ToString() => Tuple.Text(this);
        int IComparable.CompareTo(object other) => Tuple.Compare(this, other, Comparer.Default);
        object[] Tuple.IItems.Items =>
            Tuple.Join(new object[] { Item1, Item2, Item3, Item4, Item5, Item6, Item7 }, Rest);
    }
}
