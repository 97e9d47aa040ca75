namespace System.Collections.Generic
{
    [Serializable]
    public class SortedDictionary<TKey, TValue> : IDictionary<TKey, TValue>, IDictionary,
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

        bool ICollection<KeyValuePair<TKey, TValue>>.IsReadOnly => false;
        bool IDictionary.IsReadOnly => false;
        bool IDictionary.IsFixedSize => false;
        bool ICollection.IsSynchronized => false;
        object ICollection.SyncRoot => this;
        ICollection<TKey> IDictionary<TKey, TValue>.Keys => Keys;
        ICollection<TValue> IDictionary<TKey, TValue>.Values => Values;
        IEnumerable<TKey> IReadOnlyDictionary<TKey, TValue>.Keys => Keys;
        IEnumerable<TValue> IReadOnlyDictionary<TKey, TValue>.Values => Values;
        ICollection IDictionary.Keys => (ICollection)Keys;
        ICollection IDictionary.Values => (ICollection)Values;

        object IDictionary.this[object key]
        {
            get => Sequences.Lookup(this, key);
            set => this[Check.Cast<TKey>(key, "key")] = Check.Cast<TValue>(value, "value");
        }

        void ICollection<KeyValuePair<TKey, TValue>>.Add(KeyValuePair<TKey, TValue> pair) => Add(pair.Key, pair.Value);
        bool ICollection<KeyValuePair<TKey, TValue>>.Contains(KeyValuePair<TKey, TValue> pair) =>
            Sequences.ContainsPair(this, pair);
        bool ICollection<KeyValuePair<TKey, TValue>>.Remove(KeyValuePair<TKey, TValue> pair) =>
            Sequences.ContainsPair(this, pair) && Remove(pair.Key);
        void ICollection.CopyTo(Array array, int index) => Sequences.CopyPairs(this, array, index);
        void IDictionary.Add(object key, object value) =>
            Add(Check.Cast<TKey>(key, "key"), Check.Cast<TValue>(value, "value"));
        bool IDictionary.Contains(object key) => Sequences.IsKey<TKey>(key) && ContainsKey((TKey)key);

        void IDictionary.Remove(object key)
        {
            if (Sequences.IsKey<TKey>(key)) Remove((TKey)key);
        }

        IEnumerator<KeyValuePair<TKey, TValue>> IEnumerable<KeyValuePair<TKey, TValue>>.GetEnumerator() =>
            GetEnumerator();
        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
        IDictionaryEnumerator IDictionary.GetEnumerator() => new EntryEnumerator<TKey, TValue>(GetEnumerator());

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

        [Serializable]
        public sealed class KeyCollection : ICollection<TKey>, ICollection, IReadOnlyCollection<TKey>
        {
            private readonly SortedDictionary<TKey, TValue> dictionary;

            public KeyCollection(SortedDictionary<TKey, TValue> dictionary) =>
                this.dictionary = dictionary ?? throw Error.Null("dictionary");

            public int Count => dictionary.Count;
            public void CopyTo(TKey[] array, int index) => Sequences.CopyTo(this, Count, array, index);
            public Enumerator GetEnumerator() => new Enumerator(dictionary);

            bool ICollection<TKey>.IsReadOnly => true;
            bool ICollection.IsSynchronized => false;
            object ICollection.SyncRoot => dictionary;
            bool ICollection<TKey>.Contains(TKey item) => dictionary.ContainsKey(item);
            void ICollection<TKey>.Add(TKey item) => throw Sequences.ViewIsReadOnly();
            bool ICollection<TKey>.Remove(TKey item) => throw Sequences.ViewIsReadOnly();
            void ICollection<TKey>.Clear() => throw Sequences.ViewIsReadOnly();
            void ICollection.CopyTo(Array array, int index) =>
                Sequences.CopyTo(Sequences.ToArray(this, Count), array, index);
            IEnumerator<TKey> IEnumerable<TKey>.GetEnumerator() => GetEnumerator();
            IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

            public struct Enumerator : IEnumerator<TKey>
            {
                private SortedDictionary<TKey, TValue>.Enumerator pairs;

                internal Enumerator(SortedDictionary<TKey, TValue> dictionary) => pairs = dictionary.GetEnumerator();

                public TKey Current => pairs.Current.Key;
                object IEnumerator.Current => pairs.Positioned.Key;
                public bool MoveNext() => pairs.MoveNext();
                void IEnumerator.Reset() => pairs.Restart();
                public void Dispose() { }
            }
        }

        [Serializable]
        public sealed class ValueCollection : ICollection<TValue>, ICollection, IReadOnlyCollection<TValue>
        {
            private readonly SortedDictionary<TKey, TValue> dictionary;

            public ValueCollection(SortedDictionary<TKey, TValue> dictionary) =>
                this.dictionary = dictionary ?? throw Error.Null("dictionary");

            public int Count => dictionary.Count;
            public void CopyTo(TValue[] array, int index) => Sequences.CopyTo(this, Count, array, index);
            public Enumerator GetEnumerator() => new Enumerator(dictionary);

            bool ICollection<TValue>.IsReadOnly => true;
            bool ICollection.IsSynchronized => false;
            object ICollection.SyncRoot => dictionary;
            bool ICollection<TValue>.Contains(TValue item) => dictionary.ContainsValue(item);
            void ICollection<TValue>.Add(TValue item) => throw Sequences.ViewIsReadOnly();
            bool ICollection<TValue>.Remove(TValue item) => throw Sequences.ViewIsReadOnly();
            void ICollection<TValue>.Clear() => throw Sequences.ViewIsReadOnly();
            void ICollection.CopyTo(Array array, int index) =>
                Sequences.CopyTo(Sequences.ToArray(this, Count), array, index);
            IEnumerator<TValue> IEnumerable<TValue>.GetEnumerator() => GetEnumerator();
            IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

            public struct Enumerator : IEnumerator<TValue>
            {
                private SortedDictionary<TKey, TValue>.Enumerator pairs;

                internal Enumerator(SortedDictionary<TKey, TValue> dictionary) => pairs = dictionary.GetEnumerator();

                public TValue Current => pairs.Current.Value;
                object IEnumerator.Current => pairs.Positioned.Value;
                public bool MoveNext() => pairs.MoveNext();
                void IEnumerator.Reset() => pairs.Restart();
                public void Dispose() { }
            }
        }
    }
}
