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

        public IEnumerator<T> GetEnumerator()
        {
            T[] items = source.ToArray();
            var places = new int[items.Length];
            for (int i = 0; i < places.Length; i++) places[i] = i;
            Prepare(items, null).Sort(places);
            foreach (int place in places) yield return items[place];
        }

        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        /// Computes the keys of this and every more significant level, and returns the most significant.
        public abstract SortKeys Prepare(T[] items, SortKeys next);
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
        public abstract void Sort(int[] places);
    }

    internal sealed class SortKeys<TKey> : SortKeys
    {
        public TKey[] Keys;
        public IComparer<TKey> Comparer;
        public bool Descending;
        public SortKeys Next;

        public override int Compare(int x, int y) => new Order { Level = this }.Compare(x, y);
        public override void Sort(int[] places) =>
            IntroSort<int, Order, NoCompanions>.Sort(places, 0, places.Length - 1, 64, new Order { Level = this },
            new NoCompanions());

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
}
