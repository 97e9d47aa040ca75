//| assembly | $Type
//| System   | ListDictionary
//| System   | HybridDictionary

namespace System.Collections.Specialized
{
    [Serializable]
    public class $Type : IDictionary
    {
        private readonly OrderedDictionary entries = new OrderedDictionary();

        public int Count => entries.Count;
        public bool IsReadOnly => false;
        public bool IsFixedSize => false;
        public bool IsSynchronized => false;
        public object SyncRoot => this;
        public ICollection Keys => entries.Keys;
        public ICollection Values => entries.Values;
        public object this[object key] { get => entries[key]; set => entries[key] = value; }
        public void Add(object key, object value) => entries.Add(key, value);
        public void Remove(object key) => entries.Remove(key);
        public void Clear() => entries.Clear();
        public bool Contains(object key) => entries.Contains(key);
        public void CopyTo(Array array, int index) => entries.CopyTo(array, index);
        public IDictionaryEnumerator GetEnumerator() => entries.GetEnumerator();
        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
    }
}
