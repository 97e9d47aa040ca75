namespace System.Collections.Generic
{
    [Serializable]
    public partial class SortedList<TKey, TValue> : IDictionary<TKey, TValue>, IDictionary,
        IReadOnlyDictionary<TKey, TValue>
    {
        private readonly List<TKey> keys;
        private readonly List<TValue> values;

        public SortedList() : this(0, null) { }
        public SortedList(int capacity) : this(capacity, null) { }
        public SortedList(IComparer<TKey> comparer) : this(0, comparer) { }

        public SortedList(int capacity, IComparer<TKey> comparer)
        {
            Keys = (keys = new List<TKey>(capacity)).AsReadOnly();
            Values = (values = new List<TValue>(capacity)).AsReadOnly();
            Comparer = comparer ?? Comparer<TKey>.Default;
        }

        public SortedList(IDictionary<TKey, TValue> dictionary) : this(dictionary, null) { }

        public SortedList(IDictionary<TKey, TValue> dictionary, IComparer<TKey> comparer)
            : this((dictionary ?? throw Error.Null("dictionary")).Count, comparer)
        {
            foreach (KeyValuePair<TKey, TValue> pair in new SortedDictionary<TKey, TValue>(dictionary, comparer))
                Add(pair.Key, pair.Value);
        }

        public int Count => keys.Count;
        public int Capacity { get => keys.Capacity; set => keys.Capacity = values.Capacity = value; }
        public IComparer<TKey> Comparer { get; }
        public IList<TKey> Keys { get; }
        public IList<TValue> Values { get; }

        public TValue this[TKey key]
        {
            get => TryGetValue(key, out TValue value) ? value : throw Error.KeyNotFound();
            set
            {
                int index = Search(key);
                if (index >= 0) values[index] = value;
                else Insert(~index, key, value);
            }
        }

        public void Add(TKey key, TValue value)
        {
            int index = Search(key);
            Insert(index < 0 ? ~index : throw Error.Argument("An entry with the same key already exists."), key, value);
        }

        public bool TryGetValue(TKey key, out TValue value)
        {
            int index = Search(key);
            value = index >= 0 ? values[index] : default(TValue);
            return index >= 0;
        }

        public bool ContainsKey(TKey key) => Search(key) >= 0;
        public bool ContainsValue(TValue value) => values.Contains(value);
        public int IndexOfKey(TKey key) => Math.Max(Search(key), -1);
        public int IndexOfValue(TValue value) => values.IndexOf(value);

        public bool Remove(TKey key)
        {
            int index = Search(key);
            if (index >= 0) RemoveAt(index);
            return index >= 0;
        }

        public void RemoveAt(int index)
        {
            keys.RemoveAt(index);
            values.RemoveAt(index);
        }

        public void Clear()
        {
            keys.Clear();
            values.Clear();
        }

        public void TrimExcess()
        {
            keys.TrimExcess();
            values.TrimExcess();
        }

        public IEnumerator<KeyValuePair<TKey, TValue>> GetEnumerator()
        {
            int index = 0;
            foreach (TValue value in values) yield return new KeyValuePair<TKey, TValue>(keys[index++], value);
        }

        private int Search(TKey key) => key != null ? keys.BinarySearch(key, Comparer) : throw Error.Null("key");

        private void Insert(int index, TKey key, TValue value)
        {
            keys.Insert(index, key);
            values.Insert(index, value);
        }

        private bool RemovePair(KeyValuePair<TKey, TValue> pair) =>
            Sequences.ContainsPair(this, pair) && Remove(pair.Key);
    }
}
