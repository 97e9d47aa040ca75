using System.Collections.Generic;

namespace System.Collections.ObjectModel
{
    [Serializable]
    public class ReadOnlyDictionary<TKey, TValue> : IDictionary<TKey, TValue>, IReadOnlyDictionary<TKey, TValue>
    {
        public ReadOnlyDictionary(IDictionary<TKey, TValue> dictionary) =>
            Dictionary = dictionary ?? throw Error.Null("dictionary");

        protected IDictionary<TKey, TValue> Dictionary { get; }
        public int Count => Dictionary.Count;
        public TValue this[TKey key] => Dictionary[key];
        public KeyCollection Keys => new KeyCollection(Dictionary.Keys);
        public ValueCollection Values => new ValueCollection(Dictionary.Values);
        public bool ContainsKey(TKey key) => Dictionary.ContainsKey(key);
        public bool TryGetValue(TKey key, out TValue value) => Dictionary.TryGetValue(key, out value);
        public IEnumerator<KeyValuePair<TKey, TValue>> GetEnumerator() => Dictionary.GetEnumerator();

        TValue IDictionary<TKey, TValue>.this[TKey key] { get => this[key]; set => throw Error.ReadOnly(); }
        ICollection<TKey> IDictionary<TKey, TValue>.Keys => Keys;
        IEnumerable<TKey> IReadOnlyDictionary<TKey, TValue>.Keys => Keys;
        ICollection<TValue> IDictionary<TKey, TValue>.Values => Values;
        IEnumerable<TValue> IReadOnlyDictionary<TKey, TValue>.Values => Values;
        bool ICollection<KeyValuePair<TKey, TValue>>.IsReadOnly => true;
        bool ICollection<KeyValuePair<TKey, TValue>>.Contains(KeyValuePair<TKey, TValue> item) =>
            Dictionary.Contains(item);
        void ICollection<KeyValuePair<TKey, TValue>>.CopyTo(KeyValuePair<TKey, TValue>[] array, int arrayIndex) =>
            Dictionary.CopyTo(array, arrayIndex);
        void ICollection<KeyValuePair<TKey, TValue>>.Add(KeyValuePair<TKey, TValue> item) => throw Error.ReadOnly();
        bool ICollection<KeyValuePair<TKey, TValue>>.Remove(KeyValuePair<TKey, TValue> item) => throw Error.ReadOnly();
        void ICollection<KeyValuePair<TKey, TValue>>.Clear() => throw Error.ReadOnly();
        void IDictionary<TKey, TValue>.Add(TKey key, TValue value) => throw Error.ReadOnly();
        bool IDictionary<TKey, TValue>.Remove(TKey key) => throw Error.ReadOnly();
        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        public sealed class KeyCollection : ICollection<TKey>, IReadOnlyCollection<TKey>
        {
            private readonly ICollection<TKey> inner;

            internal KeyCollection(ICollection<TKey> inner) => this.inner = inner;

            public int Count => inner.Count;
            public void CopyTo(TKey[] array, int arrayIndex) => inner.CopyTo(array, arrayIndex);
            public IEnumerator<TKey> GetEnumerator() => inner.GetEnumerator();
            bool ICollection<TKey>.IsReadOnly => true;
            bool ICollection<TKey>.Contains(TKey item) => inner.Contains(item);
            void ICollection<TKey>.Add(TKey item) => throw Error.ReadOnly();
            bool ICollection<TKey>.Remove(TKey item) => throw Error.ReadOnly();
            void ICollection<TKey>.Clear() => throw Error.ReadOnly();
            IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
        }

        public sealed class ValueCollection : ICollection<TValue>, IReadOnlyCollection<TValue>
        {
            private readonly ICollection<TValue> inner;

            internal ValueCollection(ICollection<TValue> inner) => this.inner = inner;

            public int Count => inner.Count;
            public void CopyTo(TValue[] array, int arrayIndex) => inner.CopyTo(array, arrayIndex);
            public IEnumerator<TValue> GetEnumerator() => inner.GetEnumerator();
            bool ICollection<TValue>.IsReadOnly => true;
            bool ICollection<TValue>.Contains(TValue item) => inner.Contains(item);
            void ICollection<TValue>.Add(TValue item) => throw Error.ReadOnly();
            bool ICollection<TValue>.Remove(TValue item) => throw Error.ReadOnly();
            void ICollection<TValue>.Clear() => throw Error.ReadOnly();
            IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
        }
    }
}
