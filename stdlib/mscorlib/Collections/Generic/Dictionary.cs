using System.Runtime.CompilerServices;

namespace System.Collections.Generic
{
    [Serializable]
    public class Dictionary<TKey, TValue> : IDictionary<TKey, TValue>, IDictionary, IReadOnlyDictionary<TKey, TValue>
    {
        private HashTable<TKey, TValue> table;
        private readonly IEqualityComparer<TKey> comparer;
        private KeyCollection keys;
        private ValueCollection values;

        public Dictionary() : this(0, null) { }
        public Dictionary(int capacity) : this(capacity, null) { }
        public Dictionary(IEqualityComparer<TKey> comparer) : this(0, comparer) { }

        public Dictionary(int capacity, IEqualityComparer<TKey> comparer)
        {
            table = new HashTable<TKey, TValue>(capacity, comparer);
            this.comparer = comparer;
        }

        public Dictionary(IDictionary<TKey, TValue> dictionary) : this(dictionary, null) { }

        public Dictionary(IDictionary<TKey, TValue> dictionary, IEqualityComparer<TKey> comparer)
            : this((dictionary ?? throw Error.Null("dictionary")).Count, comparer)
        {
            foreach (KeyValuePair<TKey, TValue> pair in dictionary) Add(pair.Key, pair.Value);
        }

        public int Count => table.Count;
        public IEqualityComparer<TKey> Comparer => comparer ?? EqualityComparer<TKey>.Default;
        public KeyCollection Keys => keys ?? (keys = new KeyCollection(this));
        public ValueCollection Values => values ?? (values = new ValueCollection(this));

        public TValue this[TKey key]
        {
            get
            {
                int index = table.Find(Checked(key));
                return index >= 0 ? table.Entries[index].Value : throw Error.KeyNotFound();
            }
            set
            {
                int index = table.FindOrAdd(Checked(key));
                table.Entries[index ^ index >> 31].Value = value;
                table.Version++;
            }
        }

        public void Add(TKey key, TValue value)
        {
            int index = table.FindOrAdd(Checked(key));
            if (index >= 0) throw Error.DuplicateKey();
            table.Entries[~index].Value = value;
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public bool TryGetValue(TKey key, out TValue value)
        {
            int index = table.Find(Checked(key));
            value = index >= 0 ? table.Entries[index].Value : default(TValue);
            return index >= 0;
        }

        public bool ContainsKey(TKey key) => table.Find(Checked(key)) >= 0;
        public bool ContainsValue(TValue value) => Sequences.Contains(Values, value);
        public bool Remove(TKey key) => table.Remove(Checked(key));
        public void Clear() => table.Clear();
        public Enumerator GetEnumerator() => new Enumerator(this);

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
        void ICollection<KeyValuePair<TKey, TValue>>.CopyTo(KeyValuePair<TKey, TValue>[] array, int index) =>
            Sequences.CopyTo(this, Count, array, index);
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

        [Serializable]
        public struct Enumerator : IEnumerator<KeyValuePair<TKey, TValue>>
        {
            private readonly Dictionary<TKey, TValue> dictionary;
            private readonly int version;

            // Zero before the first pair and -1 after the last.
            private int next;
            private KeyValuePair<TKey, TValue> current;

            internal Enumerator(Dictionary<TKey, TValue> dictionary) : this()
            {
                this.dictionary = dictionary;
                version = dictionary.table.Version;
            }

            public KeyValuePair<TKey, TValue> Current => current;
            internal KeyValuePair<TKey, TValue> Positioned => next > 0 ? current : throw Error.NotPositioned();
            object IEnumerator.Current => Positioned;

            [MethodImpl(MethodImplOptions.AggressiveInlining)]
            public bool MoveNext()
            {
                next = dictionary.table.NextFrom(next, version);
                if (next < 0)
                {
                    current = default(KeyValuePair<TKey, TValue>);
                    return false;
                }
                ref HashTable<TKey, TValue>.Entry entry = ref dictionary.table.Entries[next++];
                current = new KeyValuePair<TKey, TValue>(entry.Key, entry.Value);
                return true;
            }

            internal void Restart() =>
                this = version == dictionary.table.Version ? new Enumerator(dictionary) : throw Error.Modified();
            void IEnumerator.Reset() => Restart();
            public void Dispose() { }
        }

        [Serializable]
        public sealed class KeyCollection : ICollection<TKey>, ICollection, IReadOnlyCollection<TKey>
        {
            private readonly Dictionary<TKey, TValue> dictionary;

            public KeyCollection(Dictionary<TKey, TValue> dictionary) =>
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
                private Dictionary<TKey, TValue>.Enumerator pairs;

                internal Enumerator(Dictionary<TKey, TValue> dictionary) => pairs = dictionary.GetEnumerator();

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
            private readonly Dictionary<TKey, TValue> dictionary;

            public ValueCollection(Dictionary<TKey, TValue> dictionary) =>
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
                private Dictionary<TKey, TValue>.Enumerator pairs;

                internal Enumerator(Dictionary<TKey, TValue> dictionary) => pairs = dictionary.GetEnumerator();

                public TValue Current => pairs.Current.Value;
                object IEnumerator.Current => pairs.Positioned.Value;
                public bool MoveNext() => pairs.MoveNext();
                void IEnumerator.Reset() => pairs.Restart();
                public void Dispose() { }
            }
        }
    }
}
