using System.Collections.Generic;

namespace System.Collections.Concurrent
{
    /// Keys are spread over several ordinary dictionaries, each with its own lock.
    [Serializable]
    public class ConcurrentDictionary<TKey, TValue> : IDictionary<TKey, TValue>, IDictionary,
        IReadOnlyDictionary<TKey, TValue>
    {
        private const int ShardBits = 4;

        private readonly Dictionary<TKey, TValue>[] shards = new Dictionary<TKey, TValue>[1 << ShardBits];
        private readonly IEqualityComparer<TKey> comparer;

        public ConcurrentDictionary() : this((IEqualityComparer<TKey>)EqualityComparer<TKey>.Default) { }
        public ConcurrentDictionary(int concurrencyLevel, int capacity) : this() { }
        public ConcurrentDictionary(int concurrencyLevel, int capacity, IEqualityComparer<TKey> comparer)
            : this(comparer) { }

        public ConcurrentDictionary(IEqualityComparer<TKey> comparer)
        {
            this.comparer = comparer ?? throw Error.Null("comparer");
            for (int i = 0; i < shards.Length; i++) shards[i] = new Dictionary<TKey, TValue>(comparer);
        }

        public ConcurrentDictionary(IEnumerable<KeyValuePair<TKey, TValue>> collection)
            : this(collection, EqualityComparer<TKey>.Default) { }

        public ConcurrentDictionary(IEnumerable<KeyValuePair<TKey, TValue>> collection,
            IEqualityComparer<TKey> comparer) : this(comparer)
        {
            foreach (KeyValuePair<TKey, TValue> pair in (collection ?? throw Error.Null("collection")))
                Add(pair.Key, pair.Value);
        }

        public int Count
        {
            get
            {
                int count = 0;
                WithAll(0, shard => count += shard.Count);
                return count;
            }
        }

        public bool IsEmpty => Count == 0;
        public ICollection<TKey> Keys => Array.AsReadOnly(Array.ConvertAll(ToArray(), pair => pair.Key));
        public ICollection<TValue> Values => Array.AsReadOnly(Array.ConvertAll(ToArray(), pair => pair.Value));

        public TValue this[TKey key]
        {
            get => TryGetValue(key, out TValue value) ? value : throw Error.KeyNotFound();
            set
            {
                lock (ShardOf(key, out Dictionary<TKey, TValue> shard)) shard[key] = value;
            }
        }

        public bool ContainsKey(TKey key) => TryGetValue(key, out TValue value);

        public bool TryGetValue(TKey key, out TValue value)
        {
            lock (ShardOf(key, out Dictionary<TKey, TValue> shard)) return shard.TryGetValue(key, out value);
        }

        public bool TryAdd(TKey key, TValue value)
        {
            lock (ShardOf(key, out Dictionary<TKey, TValue> shard))
            {
                if (shard.ContainsKey(key)) return false;
                shard[key] = value;
                return true;
            }
        }

        public bool TryRemove(TKey key, out TValue value)
        {
            lock (ShardOf(key, out Dictionary<TKey, TValue> shard))
                return shard.TryGetValue(key, out value) && shard.Remove(key);
        }

        public bool TryUpdate(TKey key, TValue newValue, TValue comparisonValue)
        {
            lock (ShardOf(key, out Dictionary<TKey, TValue> shard))
            {
                if (!shard.TryGetValue(key, out TValue old) || !Defaults<TValue>.AreEqual(old, comparisonValue))
                    return false;
                shard[key] = newValue;
                return true;
            }
        }

        public TValue GetOrAdd(TKey key, Func<TKey, TValue> valueFactory) =>
            TryGetValue(key, out TValue value) ? value
            : GetOrAdd(key, (valueFactory ?? throw Error.Null("valueFactory"))(key));
        public TValue GetOrAdd<TArg>(TKey key, Func<TKey, TArg, TValue> valueFactory, TArg factoryArgument) =>
            TryGetValue(key, out TValue value) ? value
            : GetOrAdd(key, (valueFactory ?? throw Error.Null("valueFactory"))(key, factoryArgument));

        public TValue GetOrAdd(TKey key, TValue value)
        {
            lock (ShardOf(key, out Dictionary<TKey, TValue> shard))
                return shard.TryGetValue(key, out TValue old) ? old : shard[key] = value;
        }

        public TValue AddOrUpdate(TKey key, TValue addValue, Func<TKey, TValue, TValue> updateValueFactory) =>
            AddOrUpdate(key, absent => addValue, updateValueFactory);

        public TValue AddOrUpdate(TKey key, Func<TKey, TValue> addValueFactory,
            Func<TKey, TValue, TValue> updateValueFactory)
        {
            if (addValueFactory == null) throw Error.Null("addValueFactory");
            if (updateValueFactory == null) throw Error.Null("updateValueFactory");
            while (true)
            {
                bool present = TryGetValue(key, out TValue old);
                TValue value = present ? updateValueFactory(key, old) : addValueFactory(key);
                if (present ? TryUpdate(key, value, old) : TryAdd(key, value)) return value;
            }
        }

        public void Clear() => WithAll(0, shard => shard.Clear());

        public KeyValuePair<TKey, TValue>[] ToArray()
        {
            var pairs = new List<KeyValuePair<TKey, TValue>>();
            WithAll(0, pairs.AddRange);
            return pairs.ToArray();
        }

        public IEnumerator<KeyValuePair<TKey, TValue>> GetEnumerator() =>
            new ArrayEnumerator<KeyValuePair<TKey, TValue>>(ToArray());

        private Dictionary<TKey, TValue> ShardOf(TKey key, out Dictionary<TKey, TValue> shard) =>
            shard = shards[key != null ? comparer.GetHashCode(key) & shards.Length - 1 : throw Error.Null("key")];

        /// Visits the shards, keeping each locked until the last has been seen.
        private void WithAll(int index, Action<Dictionary<TKey, TValue>> visit)
        {
            lock (shards[index])
            {
                visit(shards[index]);
                if (index + 1 < shards.Length) WithAll(index + 1, visit);
            }
        }

        private void Add(TKey key, TValue value)
        {
            if (!TryAdd(key, value)) throw Error.Argument("The key already existed in the dictionary.");
        }

        private bool Remove(TKey key) => TryRemove(key, out TValue value);

        void IDictionary<TKey, TValue>.Add(TKey key, TValue value) => Add(key, value);
        bool IDictionary<TKey, TValue>.Remove(TKey key) => Remove(key);
        bool ICollection<KeyValuePair<TKey, TValue>>.IsReadOnly => false;
        bool IDictionary.IsReadOnly => false;
        bool IDictionary.IsFixedSize => false;
        bool ICollection.IsSynchronized => false;
        object ICollection.SyncRoot => this;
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
        bool ICollection<KeyValuePair<TKey, TValue>>.Remove(KeyValuePair<TKey, TValue> pair)
        {
            lock (ShardOf(pair.Key, out Dictionary<TKey, TValue> shard))
                return Sequences.ContainsPair(shard, pair) && shard.Remove(pair.Key);
        }

        void ICollection<KeyValuePair<TKey, TValue>>.CopyTo(KeyValuePair<TKey, TValue>[] array, int index) =>
            ToArray().CopyTo(array, index);
        void ICollection.CopyTo(Array array, int index) => Sequences.CopyPairs(this, array, index);
        void IDictionary.Add(object key, object value) =>
            Add(Check.Cast<TKey>(key, "key"), Check.Cast<TValue>(value, "value"));
        bool IDictionary.Contains(object key) => Sequences.IsKey<TKey>(key) && ContainsKey((TKey)key);

        void IDictionary.Remove(object key)
        {
            if (Sequences.IsKey<TKey>(key)) Remove((TKey)key);
        }

        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
        IDictionaryEnumerator IDictionary.GetEnumerator() => new EntryEnumerator<TKey, TValue>(GetEnumerator());
    }
}
