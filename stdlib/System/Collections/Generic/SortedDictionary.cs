namespace System.Collections.Generic
{
    [Serializable]
    public partial class SortedDictionary<TKey, TValue> : IDictionary<TKey, TValue>, IDictionary,
        IReadOnlyDictionary<TKey, TValue>
    {
        private readonly Tree<TKey, TValue> tree;

        public SortedDictionary() : this((IComparer<TKey>)null) { }
        public SortedDictionary(IComparer<TKey> comparer) => tree = new Tree<TKey, TValue>(comparer);
        public SortedDictionary(IDictionary<TKey, TValue> dictionary) : this(dictionary, null) { }

        public SortedDictionary(IDictionary<TKey, TValue> dictionary, IComparer<TKey> comparer) : this(comparer)
        {
            foreach (KeyValuePair<TKey, TValue> pair in (dictionary ?? throw Error.Null("dictionary")))
                Add(pair.Key, pair.Value);
        }

        public int Count => tree.Count;
        public IComparer<TKey> Comparer => tree.Comparer;
        public KeyCollection Keys => new KeyCollection(this);
        public ValueCollection Values => new ValueCollection(this);

        public TValue this[TKey key]
        {
            get => (tree.Find(Checked(key)) ?? throw Error.KeyNotFound()).Value;
            set
            {
                tree.FindOrAdd(Checked(key), out bool added).Value = value;
                tree.Version++;
            }
        }

        public void Add(TKey key, TValue value)
        {
            Tree<TKey, TValue>.Node node = tree.FindOrAdd(Checked(key), out bool added);
            node.Value = added ? value : throw Error.Argument("An entry with the same key already exists.");
        }

        public bool TryGetValue(TKey key, out TValue value)
        {
            Tree<TKey, TValue>.Node node = tree.Find(Checked(key));
            value = node == null ? default(TValue) : node.Value;
            return node != null;
        }

        public bool ContainsKey(TKey key) => tree.Find(Checked(key)) != null;
        public bool ContainsValue(TValue value) => Sequences.Contains(Values, value);
        public bool Remove(TKey key) => tree.Remove(Checked(key));
        public void Clear() => tree.Clear();
        public void CopyTo(KeyValuePair<TKey, TValue>[] array, int index) =>
            Sequences.CopyTo(this, Count, array, index);
        public Enumerator GetEnumerator() => new Enumerator(new Tree<TKey, TValue>.Walk(tree, tree.Root?.First, null));

        private static TKey Checked(TKey key) => key != null ? key : throw Error.Null("key");

        private bool RemovePair(KeyValuePair<TKey, TValue> pair) =>
            Sequences.ContainsPair(this, pair) && Remove(pair.Key);

        public struct Enumerator : IEnumerator<KeyValuePair<TKey, TValue>>
        {
            private Tree<TKey, TValue>.Walk walk;

            internal Enumerator(Tree<TKey, TValue>.Walk walk) => this.walk = walk;

            public KeyValuePair<TKey, TValue> Current =>
                walk.Node == null ? default(KeyValuePair<TKey, TValue>) : Positioned;
            internal KeyValuePair<TKey, TValue> Positioned =>
                new KeyValuePair<TKey, TValue>(walk.Positioned.Key, walk.Node.Value);
            object IEnumerator.Current => Positioned;
            public bool MoveNext() => walk.MoveNext();
            internal void Restart() => walk.Restart();
            void IEnumerator.Reset() => Restart();
            public void Dispose() { }
        }
    }
}
