using System.Collections;
using System.Collections.Generic;
using System.Collections.ObjectModel;

namespace System.Linq
{
    public interface IGrouping<out TKey, out TElement> : IEnumerable<TElement>
    {
        TKey Key { get; }
    }

    public interface ILookup<TKey, TElement> : IEnumerable<IGrouping<TKey, TElement>>
    {
        int Count { get; }
        IEnumerable<TElement> this[TKey key] { get; }
        bool Contains(TKey key);
    }

    /// A sequence that only wraps a list, which our own operators read directly.
    internal interface IListView<T>
    {
        List<T> List { get; }
    }

    public class Lookup<TKey, TElement> : ILookup<TKey, TElement>
    {
        private HashTable<TKey, List<TElement>> groups;

        internal Lookup(IEqualityComparer<TKey> comparer) => groups = new HashTable<TKey, List<TElement>>(0, comparer);

        public int Count => groups.Count;

        public IEnumerable<TElement> this[TKey key]
        {
            get
            {
                int index = groups.Find(key);
                return index < 0 ? Enumerable.Empty<TElement>() : new Grouping(key, groups.Entries[index].Value);
            }
        }

        public bool Contains(TKey key) => groups.Find(key) >= 0;
        public IEnumerable<TResult> ApplyResultSelector<TResult>(
            Func<TKey, IEnumerable<TElement>, TResult> resultSelector) =>
            this.Select(group => resultSelector(group.Key, group));

        public IEnumerator<IGrouping<TKey, TElement>> GetEnumerator()
        {
            for (int i = 0; i < groups.Count; i++)
                yield return new Grouping(groups.Entries[i].Key, groups.Entries[i].Value);
        }

        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        internal void Add(TKey key, TElement element)
        {
            int index = groups.FindOrAdd(key);
            if (index < 0) groups.Entries[index = ~index].Value = new List<TElement>(1);
            groups.Entries[index].Value.Add(element);
        }

        /// The elements with a key, for a caller that will not change them.
        internal IEnumerable<TElement> Peek(TKey key)
        {
            int index = groups.Find(key);
            return index < 0 ? Enumerable.Empty<TElement>() : groups.Entries[index].Value;
        }

        private sealed class Grouping : ReadOnlyCollection<TElement>, IGrouping<TKey, TElement>, IListView<TElement>
        {
            public Grouping(TKey key, List<TElement> elements) : base(elements) => Key = key;

            public TKey Key { get; }
            List<TElement> IListView<TElement>.List => (List<TElement>)Items;
        }
    }
}
