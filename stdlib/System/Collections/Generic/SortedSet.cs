namespace System.Collections.Generic
{
    [Serializable]
    public class SortedSet<T> : ISet<T>, ICollection, IReadOnlyCollection<T>
    {
        private readonly Tree<T, Nothing> tree;

        // A view shares its set's tree, and sees only what lies between two values.
        private bool isView;
        private T lower, upper;

        public SortedSet() : this((IComparer<T>)null) { }
        public SortedSet(IComparer<T> comparer) => tree = new Tree<T, Nothing>(comparer);
        public SortedSet(IEnumerable<T> collection) : this(collection, null) { }
        public SortedSet(IEnumerable<T> collection, IComparer<T> comparer) : this(comparer) =>
            UnionWith(collection ?? throw Error.Null("collection"));

        public IComparer<T> Comparer => tree.Comparer;
        public T Min => KeyOf(First);
        public T Max => KeyOf(Last);

        public int Count
        {
            get
            {
                if (!isView) return tree.Count;
                int count = 0;
                foreach (T item in this) count++;
                return count;
            }
        }

        bool ICollection<T>.IsReadOnly => false;
        bool ICollection.IsSynchronized => false;
        object ICollection.SyncRoot => this;

        public bool Add(T item)
        {
            tree.FindOrAdd(Covers(item) ? item : throw Error.OutOfRange("item"), out bool added);
            return added;
        }

        void ICollection<T>.Add(T item) => Add(item);
        public virtual bool Contains(T item) => Covers(item) && tree.Find(item) != null;

        public bool TryGetValue(T equalValue, out T actualValue)
        {
            Tree<T, Nothing>.Node node = Visible(tree.Find(equalValue));
            actualValue = KeyOf(node);
            return node != null;
        }

        public bool Remove(T item) => Covers(item) && tree.Remove(item);
        public int RemoveWhere(Predicate<T> match) => Sets.RemoveWhere(this, match);

        public virtual void Clear()
        {
            if (isView) RemoveWhere(item => true);
            else tree.Clear();
        }

        public virtual SortedSet<T> GetViewBetween(T lowerValue, T upperValue)
        {
            if (tree.Compare(lowerValue, upperValue) > 0)
                throw Error.Argument("Must be less than or equal to upperValue.", "lowerValue");
            if (!Covers(lowerValue) || !Covers(upperValue))
                throw Error.OutOfRange(Covers(lowerValue) ? "upperValue" : "lowerValue");
            return new SortedSet<T>(tree) { isView = true, lower = lowerValue, upper = upperValue };
        }

        public IEnumerable<T> Reverse()
        {
            int version = tree.Version;
            for (Tree<T, Nothing>.Node node = Last; node != null; node = Visible(node.Previous))
            {
                yield return node.Key;
                if (version != tree.Version) throw Error.Modified();
            }
        }

        public void CopyTo(T[] array) => CopyTo(array, 0);
        public void CopyTo(T[] array, int index) => Sequences.CopyTo(this, Count, array, index);
        public void CopyTo(T[] array, int index, int count) => Sets.CopyTo(this, array, index, count);
        void ICollection.CopyTo(Array array, int index) =>
            Sequences.CopyTo(Sequences.ToArray(this, Count), array, index);

        public void UnionWith(IEnumerable<T> other) => Sets.Unite(this, other);

        public void ExceptWith(IEnumerable<T> other) => Sets.Subtract(this, other);

        public virtual void IntersectWith(IEnumerable<T> other) => Sets.Intersect(this, Like(other));

        public void SymmetricExceptWith(IEnumerable<T> other) => Sets.Toggle(this, Like(other));

        public bool IsSubsetOf(IEnumerable<T> other) => Like(other).IsSupersetOf(this);

        public bool IsSupersetOf(IEnumerable<T> other) => !Sets.Any(this, other, false);

        public bool IsProperSubsetOf(IEnumerable<T> other) => Sets.IsProperPart(this, Like(other));

        public bool IsProperSupersetOf(IEnumerable<T> other) => Sets.IsProperPart(Like(other), this);

        public bool Overlaps(IEnumerable<T> other) => Sets.Any(this, other, true);

        public bool SetEquals(IEnumerable<T> other) => Sets.AreEqual(this, Like(other));

        public Enumerator GetEnumerator() => new Enumerator(new Tree<T, Nothing>.Walk(tree, First, Last));
        IEnumerator<T> IEnumerable<T>.GetEnumerator() => GetEnumerator();
        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        private SortedSet(Tree<T, Nothing> tree) => this.tree = tree;
        private Tree<T, Nothing>.Node First => isView ? Visible(tree.AtLeast(lower)) : tree.Root?.First;
        private Tree<T, Nothing>.Node Last => isView ? Visible(tree.AtMost(upper)) : tree.Root?.Last;
        private Tree<T, Nothing>.Node Visible(Tree<T, Nothing>.Node node) =>
            node != null && Covers(node.Key) ? node : null;
        private bool Covers(T item) => !isView || tree.Compare(lower, item) <= 0 && tree.Compare(item, upper) <= 0;
        private static T KeyOf(Tree<T, Nothing>.Node node) => node == null ? default(T) : node.Key;
        private ISet<T> Like(IEnumerable<T> other) => new SortedSet<T>(other ?? throw Error.Null("other"), Comparer);

        [Serializable]
        public struct Enumerator : IEnumerator<T>
        {
            private Tree<T, Nothing>.Walk walk;

            internal Enumerator(Tree<T, Nothing>.Walk walk) => this.walk = walk;

            public T Current => KeyOf(walk.Node);
            object IEnumerator.Current => walk.Positioned.Key;
            public bool MoveNext() => walk.MoveNext();
            void IEnumerator.Reset() => walk.Restart();
            public void Dispose() { }
        }
    }
}
