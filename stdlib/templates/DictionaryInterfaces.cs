//| assembly | $Namespace | $Type
//| mscorlib | Generic    | Dictionary
//| mscorlib | Concurrent | ConcurrentDictionary
//| System   | Generic    | SortedDictionary
//| System   | Generic    | SortedList

using System.Collections.Generic;

namespace System.Collections.$Namespace
{
    partial class $Type<TKey, TValue>
    {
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
        bool ICollection<KeyValuePair<TKey, TValue>>.Remove(KeyValuePair<TKey, TValue> pair) => RemovePair(pair);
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
    }
}
