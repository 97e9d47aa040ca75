using System.Collections;
using System.Collections.Generic;
using System.Runtime.CompilerServices;

namespace System.Linq
{
    public interface IOrderedEnumerable<TElement> : IEnumerable<TElement>
    {
        IOrderedEnumerable<TElement> CreateOrderedEnumerable<TKey>(Func<TElement, TKey> keySelector,
            IComparer<TKey> comparer, bool descending);
    }

    /// One key of a stable sort, and through its parent the more significant ones.
    internal abstract class Ordering<T> : IOrderedEnumerable<T>
    {
        protected IEnumerable<T> source;

        public IOrderedEnumerable<T> CreateOrderedEnumerable<TKey>(Func<T, TKey> keySelector, IComparer<TKey> comparer,
            bool descending) => new Ordering<T, TKey>(source, this, keySelector, comparer, descending);

        public IEnumerator<T> GetEnumerator() => Least(int.MaxValue).Start();
        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        /// The first so many elements, which are found without sorting the rest.
        public Iterator<T> Least(int count) => new Sorted { Ordering = this, Limit = Math.Max(0, count) };

        /// Computes the keys of this and every more significant level, and returns the most significant.
        public abstract SortKeys Prepare(T[] items, SortKeys next);

        private sealed class Sorted : Iterator<T>
        {
            public Ordering<T> Ordering;
            public int Limit;
            private T[] items;
            private int[] places;
            private int next;

            public override bool MoveNext()
            {
                if (next == Limit) return false;
                if (places == null)
                {
                    items = Ordering.source.ToArray();
                    places = Ordering.Prepare(items, null).Least(items.Length, Limit);
                }
                if (next == places.Length) return false;
                current = items[places[next++]];
                return true;
            }

            public override void Dispose() => next = Limit;
            protected override Iterator<T> Copy() => Ordering.Least(Limit);
        }
    }

    internal sealed class Ordering<T, TKey> : Ordering<T>
    {
        private readonly Ordering<T> parent;
        private readonly Func<T, TKey> keySelector;
        private readonly IComparer<TKey> comparer;
        private readonly bool descending;

        public Ordering(IEnumerable<T> source, Ordering<T> parent, Func<T, TKey> keySelector, IComparer<TKey> comparer,
            bool descending)
        {
            this.source = source;
            this.parent = parent;
            this.keySelector = keySelector ?? throw Error.Null("keySelector");
            this.comparer = comparer;
            this.descending = descending;
        }

        public override SortKeys Prepare(T[] items, SortKeys next)
        {
            var level = new SortKeys<TKey> { Keys = new TKey[items.Length], Comparer = comparer,
                Descending = descending, Next = next };
            SortKeys top = parent == null ? level : parent.Prepare(items, level);
            for (int i = 0; i < items.Length; i++) Array.At(level.Keys, i) = keySelector(items[i]);
            return top;
        }
    }

    internal abstract class SortKeys
    {
        /// Orders two elements by their original places, which also break the last tie.
        public abstract int Compare(int x, int y);

        /// Sorts a range of places that are in rising order.
        public abstract void Sort(int[] places, int start, int count);

        /// The places of at least the first so many elements, in order.
        public abstract int[] Least(int count, int limit);
    }

    internal sealed class SortKeys<TKey> : SortKeys
    {
        private const int FewLimit = 32;

        public TKey[] Keys;
        public IComparer<TKey> Comparer;
        public bool Descending;
        public SortKeys Next;

        public override int Compare(int x, int y) => new Order { Level = this }.Compare(x, y);
        public override int[] Least(int count, int limit)
        {
            bool few = limit <= FewLimit && limit < count / 2;
            var places = new int[few ? limit : count];
            for (int i = 0; i < places.Length; i++) places[i] = i;
            Sort(places, 0, places.Length);
            var order = new Order { Level = this };
            for (int place = places.Length; place < count; place++)
            {
                int i = limit;
                for (; i > 0 && order.Compare(place, places[i - 1]) < 0; i--)
                    if (i < limit) places[i] = places[i - 1];
                if (i < limit) places[i] = place;
            }
            return places;
        }

        public override void Sort(int[] places, int start, int count)
        {
            if (count > FewLimit && Comparer == null && Ranks<TKey>.Size != 0) SortByRank(places, start, count);
            else
                IntroSort<int, Order, NoCompanions>.Sort(places, start, start + count - 1, 64,
                    new Order { Level = this },
                    new NoCompanions());
        }

        /// Has the runtime sort each key's rank and place as one integer, and leaves ties to the next level.
        private void SortByRank(int[] places, int start, int count)
        {
            bool wide = Ranks<TKey>.Size > sizeof(int);
            var packed = new ulong[wide ? 2L * count : count];
            for (int i = 0; i < count; i++)
            {
                int place = places[start + i];
                ulong rank = Ranks<TKey>.Of(Keys[place]) ^ (Descending ? ulong.MaxValue : 0);
                if (wide) packed[2L * i + 1] = rank;
                packed[wide ? 2L * i : i] = (wide ? 0 : rank << 32) | (uint)place;
            }
            NativeMemory.Sort(ref Intrinsics.As<ulong, byte>(ref packed[0]), count,
                wide ? TypeCode.Decimal : TypeCode.UInt64);
            for (int i = 0; i < count; i++) places[start + i] = (int)packed[wide ? 2L * i : i];
            for (int first = start, end; Next != null && first < start + count; first = end)
            {
                ulong rank = Ranks<TKey>.Of(Keys[places[first]]);
                for (end = first + 1; end < start + count && Ranks<TKey>.Of(Keys[places[end]]) == rank;) end++;
                if (end - first > 1) Next.Sort(places, first, end - first);
            }
        }

        private struct Order : IOrder<int>
        {
            public SortKeys<TKey> Level;

            [MethodImpl(MethodImplOptions.AggressiveInlining)]
            public int Compare(int x, int y)
            {
                TKey a = Level.Keys[Level.Descending ? y : x], b = Level.Keys[Level.Descending ? x : y];
                int order = Level.Comparer == null ? Defaults<TKey>.Compare(a, b) : Level.Comparer.Compare(a, b);
                return order != 0 ? order : Level.Next == null ? x - y : Level.Next.Compare(x, y);
            }
        }
    }

    /// Unsigned integers in the same order as the keys that they stand for.
    internal static class Ranks<T>
    {
        /// The bytes that a rank needs, or zero for a type that has none.
        public static int Size
        {
            [MethodImpl(MethodImplOptions.AggressiveInlining)]
            get => Intrinsics.SameType<T, int>() || Intrinsics.SameType<T, char>() ? sizeof(int)
                : Intrinsics.SameType<T, long>() || Intrinsics.SameType<T, double>()
                || Intrinsics.SameType<T, DateTime>()
                ? sizeof(long) : 0;
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static ulong Of(T key)
        {
            if (Intrinsics.SameType<T, int>()) return (uint)(Intrinsics.As<T, int>(ref key) ^ int.MinValue);
            if (Intrinsics.SameType<T, char>()) return Intrinsics.As<T, char>(ref key);
            if (Intrinsics.SameType<T, long>()) return (ulong)(Intrinsics.As<T, long>(ref key) ^ long.MinValue);
            if (Intrinsics.SameType<T, DateTime>()) return (ulong)Intrinsics.As<T, DateTime>(ref key).Ticks;
            if (!Intrinsics.SameType<T, double>()) return 0;
            // NaN comes first, and the two zeros are equal.
            double value = Intrinsics.As<T, double>(ref key);
            long bits = value == 0 ? 0 : Intrinsics.DoubleToBits(value);
            return double.IsNaN(value) ? 0 : (ulong)(bits ^ (bits >> 63 | long.MinValue));
        }
    }
}
