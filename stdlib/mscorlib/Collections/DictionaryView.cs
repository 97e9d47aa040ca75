namespace System.Collections
{
    /// The keys or the values of a classic dictionary.
    internal sealed class DictionaryView : ICollection
    {
        private readonly IDictionary dictionary;
        private readonly bool keys;

        public DictionaryView(IDictionary dictionary, bool keys)
        {
            this.dictionary = dictionary;
            this.keys = keys;
        }

        public int Count => dictionary.Count;
        public bool IsSynchronized => dictionary.IsSynchronized;
        public object SyncRoot => dictionary.SyncRoot;
        public void CopyTo(Array array, int index) => Copy(this, array, index);
        public IEnumerator GetEnumerator() => new Half { Entries = dictionary.GetEnumerator(), Keys = keys };

        public static void Copy(ICollection source, Array array, int index)
        {
            Check.Destination(array, index, source.Count);
            foreach (object item in source) array.SetValue(item, index++);
        }

        private sealed class Half : IEnumerator
        {
            public IDictionaryEnumerator Entries;
            public bool Keys;

            public object Current => Keys ? Entries.Key : Entries.Value;
            public bool MoveNext() => Entries.MoveNext();
            public void Reset() => Entries.Reset();
        }
    }
}
