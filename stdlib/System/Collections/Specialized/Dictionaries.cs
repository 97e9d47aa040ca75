
namespace System.Collections.Specialized
{
    [Serializable]
    public class StringDictionary : IEnumerable
    {
        internal Hashtable Entries = new Hashtable();
        internal bool KeepsCase;

        public virtual int Count => Entries.Count;
        public virtual ICollection Keys => Entries.Keys;
        public virtual ICollection Values => Entries.Values;
        public virtual string this[string key] { get => (string)Entries[Folded(key)]; set =>
            Entries[Folded(key)] = value; }
        public virtual void Add(string key, string value) => Entries.Add(Folded(key), value);
        public virtual void Remove(string key) => Entries.Remove(Folded(key));
        public virtual void Clear() => Entries.Clear();
        public virtual bool ContainsKey(string key) => Entries.ContainsKey(Folded(key));
        public virtual bool ContainsValue(string value) => Entries.ContainsValue(value);
        public virtual IEnumerator GetEnumerator() => Entries.GetEnumerator();
        private string Folded(string key) => KeepsCase ? key : (key ?? throw Error.Null("key")).ToLowerInvariant();
    }

    public interface IOrderedDictionary : IDictionary
    {
        object this[int index] { get; set; }
        new IDictionaryEnumerator GetEnumerator();
        void Insert(int index, object key, object value);
        void RemoveAt(int index);
    }

    [Serializable]
    public class OrderedDictionary : IOrderedDictionary
    {
        private readonly ArrayList keys = new ArrayList(), values = new ArrayList();

        // Each key's index, or null once an insertion or removal has moved some.
        private Hashtable places;
        private readonly IEqualityComparer comparer;

        public OrderedDictionary() { }
        public OrderedDictionary(int capacity) { }
        public OrderedDictionary(IEqualityComparer comparer) => this.comparer = comparer;

        public int Count => keys.Count;
        public bool IsReadOnly => false;
        public ICollection Keys => ArrayList.ReadOnly(keys);
        public ICollection Values => ArrayList.ReadOnly(values);
        public object this[int index] { get => values[index]; set => values[index] = value; }

        public object this[object key]
        {
            get => Contains(key) ? values[IndexOf(key)] : null;
            set
            {
                if (Contains(key)) values[IndexOf(key)] = value;
                else Add(key, value);
            }
        }

        public bool Contains(object key) => IndexOf(key) >= 0;
        public void Add(object key, object value) => Insert(Count, key, value);

        public void Insert(int index, object key, object value)
        {
            if (Contains(key)) throw Error.DuplicateKey();
            if (index == Count) places[key] = index;
            else places = null;
            keys.Insert(index, key);
            values.Insert(index, value);
        }

        public void Remove(object key)
        {
            if (Contains(key)) RemoveAt(IndexOf(key));
        }

        public void RemoveAt(int index)
        {
            if (index == Count - 1) places?.Remove(keys[index]);
            else places = null;
            keys.RemoveAt(index);
            values.RemoveAt(index);
        }

        public void Clear()
        {
            keys.Clear();
            values.Clear();
            places = null;
        }

        public void CopyTo(Array array, int index) => DictionaryView.Copy(this, array, index);
        public virtual IDictionaryEnumerator GetEnumerator() => new ParallelListEnumerator(keys, values);
        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
        bool IDictionary.IsFixedSize => false;
        bool ICollection.IsSynchronized => false;
        object ICollection.SyncRoot => this;

        private int IndexOf(object key)
        {
            if (places == null)
            {
                places = new Hashtable(comparer);
                for (int i = 0; i < keys.Count; i++) places[keys[i]] = i;
            }
            return (int?)places[key] ?? -1;
        }
    }
}
