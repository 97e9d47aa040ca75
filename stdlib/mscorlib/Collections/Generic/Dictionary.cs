using System.Runtime.CompilerServices;

namespace System.Collections.Generic
{
    [Serializable]
    public partial class Dictionary<TKey, TValue> : IDictionary<TKey, TValue>, IDictionary,
        IReadOnlyDictionary<TKey, TValue>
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

        private bool RemovePair(KeyValuePair<TKey, TValue> pair) =>
            Sequences.ContainsPair(this, pair) && Remove(pair.Key);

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
    }
}
