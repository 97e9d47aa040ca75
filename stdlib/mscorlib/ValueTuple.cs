namespace System
{
    [Serializable]
    public partial struct ValueTuple : IEquatable<ValueTuple>, IComparable<ValueTuple>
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
        public static ValueTuple<T1, T2, T3, T4, T5, T6, T7, ValueTuple<T8>> Create<T1, T2, T3, T4, T5, T6, T7, T8>(
            T1 item1, T2 item2, T3 item3, T4 item4, T5 item5, T6 item6, T7 item7, T8 item8) =>
            new ValueTuple<T1, T2, T3, T4, T5, T6, T7, ValueTuple<T8>>(item1, item2, item3, item4, item5, item6, item7,
                Create(item8));
        public static ValueTuple Create() => default(ValueTuple);

        public bool Equals(ValueTuple other) => true;
        public override int GetHashCode() => 0;
        public int CompareTo(ValueTuple other) => 0;
        object[] Tuple.IItems.Items => new object[0];
    }

    [Serializable]
    public partial struct ValueTuple<T1> : IEquatable<ValueTuple<T1>>, IComparable<ValueTuple<T1>>
    {
        public T1 Item1;

        public ValueTuple(T1 item1)
        {
            Item1 = item1;
        }

        public bool Equals(ValueTuple<T1> other) => Tuple.Same(Item1, other.Item1);
        public override int GetHashCode() => new TupleHash().Add(Item1).Value;
        public int CompareTo(ValueTuple<T1> other) =>
            Tuple.Differ(Item1, other.Item1) ?? 0;
        object[] Tuple.IItems.Items => new object[] { Item1 };
    }

    [Serializable]
    public partial struct ValueTuple<T1, T2> : IEquatable<ValueTuple<T1, T2>>, IComparable<ValueTuple<T1, T2>>
    {
        public T1 Item1;
        public T2 Item2;

        public ValueTuple(T1 item1, T2 item2)
        {
            Item1 = item1;
            Item2 = item2;
        }

        public bool Equals(ValueTuple<T1, T2> other) => Tuple.Same(Item1, other.Item1)
            && Tuple.Same(Item2, other.Item2);
        public override int GetHashCode() => new TupleHash().Add(Item1).Add(Item2).Value;
        public int CompareTo(ValueTuple<T1, T2> other) =>
            Tuple.Differ(Item1, other.Item1)
            ?? Tuple.Differ(Item2, other.Item2) ?? 0;
        object[] Tuple.IItems.Items => new object[] { Item1, Item2 };
    }

    [Serializable]
    public partial struct ValueTuple<T1, T2, T3> :
        IEquatable<ValueTuple<T1, T2, T3>>,
        IComparable<ValueTuple<T1, T2, T3>>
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

        public bool Equals(ValueTuple<T1, T2, T3> other) => Tuple.Same(Item1, other.Item1)
            && Tuple.Same(Item2, other.Item2) && Tuple.Same(Item3, other.Item3);
        public override int GetHashCode() => new TupleHash().Add(Item1).Add(Item2).Add(Item3).Value;
        public int CompareTo(ValueTuple<T1, T2, T3> other) =>
            Tuple.Differ(Item1, other.Item1)
            ?? Tuple.Differ(Item2, other.Item2)
            ?? Tuple.Differ(Item3, other.Item3) ?? 0;
        object[] Tuple.IItems.Items => new object[] { Item1, Item2, Item3 };
    }

    [Serializable]
    public partial struct ValueTuple<T1, T2, T3, T4> :
        IEquatable<ValueTuple<T1, T2, T3, T4>>,
        IComparable<ValueTuple<T1, T2, T3, T4>>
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

        public bool Equals(ValueTuple<T1, T2, T3, T4> other) => Tuple.Same(Item1, other.Item1)
            && Tuple.Same(Item2, other.Item2) && Tuple.Same(Item3, other.Item3) && Tuple.Same(Item4, other.Item4);
        public override int GetHashCode() => new TupleHash().Add(Item1).Add(Item2).Add(Item3).Add(Item4).Value;
        public int CompareTo(ValueTuple<T1, T2, T3, T4> other) =>
            Tuple.Differ(Item1, other.Item1)
            ?? Tuple.Differ(Item2, other.Item2)
            ?? Tuple.Differ(Item3, other.Item3)
            ?? Tuple.Differ(Item4, other.Item4) ?? 0;
        object[] Tuple.IItems.Items => new object[] { Item1, Item2, Item3, Item4 };
    }

    [Serializable]
    public partial struct ValueTuple<T1, T2, T3, T4, T5> :
        IEquatable<ValueTuple<T1, T2, T3, T4, T5>>,
        IComparable<ValueTuple<T1, T2, T3, T4, T5>>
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

        public bool Equals(ValueTuple<T1, T2, T3, T4, T5> other) => Tuple.Same(Item1, other.Item1)
            && Tuple.Same(Item2, other.Item2) && Tuple.Same(Item3, other.Item3) && Tuple.Same(Item4, other.Item4)
            && Tuple.Same(Item5, other.Item5);
        public override int GetHashCode() =>
            new TupleHash().Add(Item1).Add(Item2).Add(Item3).Add(Item4).Add(Item5).Value;
        public int CompareTo(ValueTuple<T1, T2, T3, T4, T5> other) =>
            Tuple.Differ(Item1, other.Item1)
            ?? Tuple.Differ(Item2, other.Item2)
            ?? Tuple.Differ(Item3, other.Item3)
            ?? Tuple.Differ(Item4, other.Item4)
            ?? Tuple.Differ(Item5, other.Item5) ?? 0;
        object[] Tuple.IItems.Items => new object[] { Item1, Item2, Item3, Item4, Item5 };
    }

    [Serializable]
    public partial struct ValueTuple<T1, T2, T3, T4, T5, T6> :
        IEquatable<ValueTuple<T1, T2, T3, T4, T5, T6>>,
        IComparable<ValueTuple<T1, T2, T3, T4, T5, T6>>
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

        public bool Equals(ValueTuple<T1, T2, T3, T4, T5, T6> other) => Tuple.Same(Item1, other.Item1)
            && Tuple.Same(Item2, other.Item2) && Tuple.Same(Item3, other.Item3) && Tuple.Same(Item4, other.Item4)
            && Tuple.Same(Item5, other.Item5) && Tuple.Same(Item6, other.Item6);
        public override int GetHashCode() =>
            new TupleHash().Add(Item1).Add(Item2).Add(Item3).Add(Item4).Add(Item5).Add(Item6).Value;
        public int CompareTo(ValueTuple<T1, T2, T3, T4, T5, T6> other) =>
            Tuple.Differ(Item1, other.Item1)
            ?? Tuple.Differ(Item2, other.Item2)
            ?? Tuple.Differ(Item3, other.Item3)
            ?? Tuple.Differ(Item4, other.Item4)
            ?? Tuple.Differ(Item5, other.Item5)
            ?? Tuple.Differ(Item6, other.Item6) ?? 0;
        object[] Tuple.IItems.Items => new object[] { Item1, Item2, Item3, Item4, Item5, Item6 };
    }

    [Serializable]
    public partial struct ValueTuple<T1, T2, T3, T4, T5, T6, T7> :
        IEquatable<ValueTuple<T1, T2, T3, T4, T5, T6, T7>>,
        IComparable<ValueTuple<T1, T2, T3, T4, T5, T6, T7>>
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

        public bool Equals(ValueTuple<T1, T2, T3, T4, T5, T6, T7> other) => Tuple.Same(Item1, other.Item1)
            && Tuple.Same(Item2, other.Item2) && Tuple.Same(Item3, other.Item3) && Tuple.Same(Item4, other.Item4)
            && Tuple.Same(Item5, other.Item5) && Tuple.Same(Item6, other.Item6) && Tuple.Same(Item7, other.Item7);
        public override int GetHashCode() =>
            new TupleHash().Add(Item1).Add(Item2).Add(Item3).Add(Item4).Add(Item5).Add(Item6)
                .Add(Item7).Value;
        public int CompareTo(ValueTuple<T1, T2, T3, T4, T5, T6, T7> other) =>
            Tuple.Differ(Item1, other.Item1)
            ?? Tuple.Differ(Item2, other.Item2)
            ?? Tuple.Differ(Item3, other.Item3)
            ?? Tuple.Differ(Item4, other.Item4)
            ?? Tuple.Differ(Item5, other.Item5)
            ?? Tuple.Differ(Item6, other.Item6)
            ?? Tuple.Differ(Item7, other.Item7) ?? 0;
        object[] Tuple.IItems.Items => new object[] { Item1, Item2, Item3, Item4, Item5, Item6, Item7 };
    }

    [Serializable]
    public partial struct ValueTuple<T1, T2, T3, T4, T5, T6, T7, TRest> :
        IEquatable<ValueTuple<T1, T2, T3, T4, T5, T6, T7, TRest>>,
        IComparable<ValueTuple<T1, T2, T3, T4, T5, T6, T7, TRest>> where TRest : struct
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

        public bool Equals(ValueTuple<T1, T2, T3, T4, T5, T6, T7, TRest> other) => Tuple.Same(Item1, other.Item1)
            && Tuple.Same(Item2, other.Item2) && Tuple.Same(Item3, other.Item3) && Tuple.Same(Item4, other.Item4)
            && Tuple.Same(Item5, other.Item5) && Tuple.Same(Item6, other.Item6) && Tuple.Same(Item7, other.Item7)
            && Tuple.Same(Rest, other.Rest);
        public override int GetHashCode() =>
            new TupleHash().Add(Item1).Add(Item2).Add(Item3).Add(Item4).Add(Item5).Add(Item6)
                .Add(Item7).Add(Rest).Value;
        public int CompareTo(ValueTuple<T1, T2, T3, T4, T5, T6, T7, TRest> other) =>
            Tuple.Differ(Item1, other.Item1)
            ?? Tuple.Differ(Item2, other.Item2)
            ?? Tuple.Differ(Item3, other.Item3)
            ?? Tuple.Differ(Item4, other.Item4)
            ?? Tuple.Differ(Item5, other.Item5)
            ?? Tuple.Differ(Item6, other.Item6)
            ?? Tuple.Differ(Item7, other.Item7)
            ?? Tuple.Differ(Rest, other.Rest) ?? 0;
        object[] Tuple.IItems.Items =>
            Tuple.Join(new object[] { Item1, Item2, Item3, Item4, Item5, Item6, Item7 }, Rest);
    }
}
