using System.Collections.Generic;

namespace System.Collections.Specialized
{
    [Serializable]
    public class StringCollection : ICollection
    {
        private readonly List<string> items = new List<string>();

        public int Count => items.Count;
        public bool IsReadOnly => false;
        public bool IsSynchronized => false;
        public object SyncRoot => this;
        public string this[int index] { get => items[index]; set => items[index] = value; }
        public int Add(string value) => ((IList)items).Add(value);
        public void AddRange(string[] value) => items.AddRange(value);
        public void Insert(int index, string value) => items.Insert(index, value);
        public void Remove(string value) => items.Remove(value);
        public void RemoveAt(int index) => items.RemoveAt(index);
        public void Clear() => items.Clear();
        public bool Contains(string value) => items.Contains(value);
        public int IndexOf(string value) => items.IndexOf(value);
        public void CopyTo(string[] array, int index) => items.CopyTo(array, index);
        public StringEnumerator GetEnumerator() => new StringEnumerator(items.GetEnumerator());
        void ICollection.CopyTo(Array array, int index) => items.ToArray().CopyTo(array, index);
        IEnumerator IEnumerable.GetEnumerator() => items.GetEnumerator();
    }

    public class StringEnumerator
    {
        private readonly IEnumerator inner;

        internal StringEnumerator(IEnumerator inner) => this.inner = inner;

        public string Current => (string)inner.Current;
        public bool MoveNext() => inner.MoveNext();
        public void Reset() => inner.Reset();
    }
}
