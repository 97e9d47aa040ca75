using System.Runtime.CompilerServices;

namespace System.Collections.Generic
{
    [Serializable]
    public class HashSet<T> : ISet<T>, IReadOnlyCollection<T>
    {
        private HashTable<T, Nothing> table;
        private readonly IEqualityComparer<T> comparer;

        public HashSet() : this(0, null) { }
        public HashSet(int capacity) : this(capacity, null) { }
        public HashSet(IEqualityComparer<T> comparer) : this(0, comparer) { }

        public HashSet(int capacity, IEqualityComparer<T> comparer)
        {
            table = new HashTable<T, Nothing>(capacity, comparer);
            this.comparer = comparer;
        }

        public HashSet(IEnumerable<T> collection) : this(collection, null) { }
        public HashSet(IEnumerable<T> collection, IEqualityComparer<T> comparer) : this(0, comparer) =>
            UnionWith(collection ?? throw Error.Null("collection"));

        public int Count => table.Count;
        public IEqualityComparer<T> Comparer => comparer ?? EqualityComparer<T>.Default;
        bool ICollection<T>.IsReadOnly => false;

        public bool Add(T item) => table.FindOrAdd(item) < 0;
        void ICollection<T>.Add(T item) => Add(item);
        public bool Contains(T item) => table.Find(item) >= 0;
        public bool Remove(T item) => table.Remove(item);
        public void Clear() => table.Clear();

        public bool TryGetValue(T equalValue, out T actualValue)
        {
            int index = table.Find(equalValue);
            actualValue = index >= 0 ? table.Entries[index].Key : default(T);
            return index >= 0;
        }

        public int RemoveWhere(Predicate<T> match) => Sets.RemoveWhere(this, match);

        public void TrimExcess()
        {
            T[] items = Sequences.ToArray(this, Count);
            table = new HashTable<T, Nothing>(items.Length, comparer) { Version = table.Version + 1 };
            UnionWith(items);
        }

        public void CopyTo(T[] array) => CopyTo(array, 0);
        public void CopyTo(T[] array, int arrayIndex) => Sequences.CopyTo(this, Count, array, arrayIndex);
        public void CopyTo(T[] array, int arrayIndex, int count) => Sets.CopyTo(this, array, arrayIndex, count);

        public void UnionWith(IEnumerable<T> other) => Sets.Unite(this, other);

        public void ExceptWith(IEnumerable<T> other) => Sets.Subtract(this, other);

        public void IntersectWith(IEnumerable<T> other) => Sets.Intersect(this, Like(other));

        public void SymmetricExceptWith(IEnumerable<T> other) => Sets.Toggle(this, Like(other));

        public bool IsSubsetOf(IEnumerable<T> other) => Like(other).IsSupersetOf(this);

        public bool IsSupersetOf(IEnumerable<T> other) => !Sets.Any(this, other, false);

        public bool IsProperSubsetOf(IEnumerable<T> other) => Sets.IsProperPart(this, Like(other));

        public bool IsProperSupersetOf(IEnumerable<T> other) => Sets.IsProperPart(Like(other), this);

        public bool Overlaps(IEnumerable<T> other) => Sets.Any(this, other, true);

        public bool SetEquals(IEnumerable<T> other) => Sets.AreEqual(this, Like(other));

        public static IEqualityComparer<HashSet<T>> CreateSetComparer() => new SetComparer();
        public Enumerator GetEnumerator() => new Enumerator(this);
        IEnumerator<T> IEnumerable<T>.GetEnumerator() => GetEnumerator();
        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        private ISet<T> Like(IEnumerable<T> other) =>
            other is HashSet<T> set && set != this && set.Comparer.Equals(Comparer) ? set
            : new HashSet<T>(other ?? throw Error.Null("other"), comparer);

        [Serializable]
        public struct Enumerator : IEnumerator<T>
        {
            private readonly HashSet<T> set;
            private readonly int version;

            // Zero before the first item and -1 after the last.
            private int next;
            private T current;

            internal Enumerator(HashSet<T> set) : this()
            {
                this.set = set;
                version = set.table.Version;
            }

            public T Current => current;
            object IEnumerator.Current => next > 0 ? current : throw Error.NotPositioned();

            [MethodImpl(MethodImplOptions.AggressiveInlining)]
            public bool MoveNext()
            {
                next = set.table.NextFrom(next, version);
                current = next < 0 ? default(T) : set.table.Entries[next++].Key;
                return next > 0;
            }

            void IEnumerator.Reset() =>
                this = version == set.table.Version ? new Enumerator(set) : throw Error.Modified();
            public void Dispose() { }
        }

        private sealed class SetComparer : IEqualityComparer<HashSet<T>>
        {
            public bool Equals(HashSet<T> x, HashSet<T> y) => x == y || x != null && y != null && x.SetEquals(y);

            public int GetHashCode(HashSet<T> obj)
            {
                int hash = 0;
                foreach (T item in obj ?? new HashSet<T>()) hash ^= Defaults<T>.Hash(item);
                return hash;
            }
        }
    }
}
