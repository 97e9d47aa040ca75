namespace System.Collections
{
    [Serializable]
    public class SortedList : IDictionary, ICloneable
    {
        private readonly ArrayList keys = new ArrayList(), values = new ArrayList();
        private readonly IComparer comparer;

        public SortedList() { }
        public SortedList(int initialCapacity) : this(null, initialCapacity) { }
        public SortedList(IComparer comparer) => this.comparer = comparer;
        public SortedList(IComparer comparer, int capacity) : this(comparer) => Capacity = capacity;
        public SortedList(IDictionary d) : this(d, null) { }

        public SortedList(IDictionary d, IComparer comparer) : this(comparer)
        {
            foreach (object key in (d ?? throw Error.Null("d")).Keys) Add(key, d[key]);
        }

        public virtual int Count => keys.Count;
        public virtual int Capacity { get => keys.Capacity; set => keys.Capacity = values.Capacity = value; }
        public virtual bool IsReadOnly => false;
        public virtual bool IsFixedSize => false;
        public virtual bool IsSynchronized => false;
        public virtual object SyncRoot => this;
        public virtual ICollection Keys => GetKeyList();
        public virtual ICollection Values => GetValueList();

        public virtual object this[object key]
        {
            get
            {
                int index = IndexOfKey(key);
                return index < 0 ? null : values[index];
            }
            set
            {
                int index = IndexOfKey(key);
                if (index < 0) Add(key, value);
                else values[index] = value;
            }
        }

        public virtual void Add(object key, object value)
        {
            int index = keys.BinarySearch(key ?? throw Error.Null("key"), comparer);
            if (index >= 0)
                throw Error.Argument("Item has already been added. Key in dictionary: '" + keys[index]
                    + "'  Key being added: '" + key + "'");
            keys.Insert(~index, key);
            values.Insert(~index, value);
        }

        public virtual void Remove(object key)
        {
            int index = IndexOfKey(key);
            if (index >= 0) RemoveAt(index);
        }

        public virtual void RemoveAt(int index)
        {
            keys.RemoveAt(index);
            values.RemoveAt(index);
        }

        public virtual void Clear()
        {
            keys.Clear();
            values.Clear();
        }

        public virtual void TrimToSize()
        {
            keys.TrimToSize();
            values.TrimToSize();
        }

        public virtual bool Contains(object key) => IndexOfKey(key) >= 0;
        public virtual bool ContainsKey(object key) => IndexOfKey(key) >= 0;
        public virtual bool ContainsValue(object value) => values.Contains(value);
        public virtual int IndexOfKey(object key) =>
            Math.Max(keys.BinarySearch(key ?? throw Error.Null("key"), comparer), -1);
        public virtual int IndexOfValue(object value) => values.IndexOf(value);
        public virtual object GetKey(int index) => keys[index];
        public virtual object GetByIndex(int index) => values[index];
        public virtual void SetByIndex(int index, object value) => values[index] = value;
        public virtual IList GetKeyList() => ArrayList.ReadOnly(keys);
        public virtual IList GetValueList() => ArrayList.ReadOnly(values);
        public virtual object Clone() => new SortedList(this, comparer);
        public virtual void CopyTo(Array array, int arrayIndex) => DictionaryView.Copy(this, array, arrayIndex);
        public virtual IDictionaryEnumerator GetEnumerator() => new ParallelListEnumerator(keys, values);
        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
    }

    internal sealed class ParallelListEnumerator : IndexEnumerator, IDictionaryEnumerator
    {
        public ParallelListEnumerator(ArrayList keys, ArrayList values)
            : base(keys, index => new DictionaryEntry(keys[index], values[index]), () => values.Version) { }

        public DictionaryEntry Entry => (DictionaryEntry)Current;
        public object Key => Entry.Key;
        public object Value => Entry.Value;
    }
}
