namespace System.Collections.Generic
{
    /// What the collections' less-used interfaces have in common.
    internal static class Sequences
    {
        public static T[] ToArray<T>(IEnumerable<T> source, int count)
        {
            var items = new Growable<T>(count);
            foreach (T item in source) items.Add(item);
            return items.ToArray();
        }

        public static void CopyTo<T>(IEnumerable<T> source, int count, T[] array, int index)
        {
            Check.Destination(array, index, count);
            foreach (T item in source) array[index++] = item;
        }

        public static void CopyTo(Array items, Array array, int index)
        {
            Check.Destination(array, index, items.Length);
            try
            {
                Array.Copy(items, 0, array, index, items.Length);
            }
            catch (ArrayTypeMismatchException)
            {
                throw Error.Argument("Target array type is not compatible with the type of items in the collection.");
            }
        }

        public static void CopyPairs<TKey, TValue>(ICollection<KeyValuePair<TKey, TValue>> source, Array array,
            int index)
        {
            KeyValuePair<TKey, TValue>[] pairs = ToArray(source, source.Count);
            if (array is DictionaryEntry[])
                CopyTo(Array.ConvertAll(pairs, pair => new DictionaryEntry(pair.Key, pair.Value)), array, index);
            else CopyTo(pairs, array, index);
        }

        public static bool Contains<T>(IEnumerable<T> source, T value)
        {
            foreach (T item in source)
                if (Defaults<T>.AreEqual(item, value)) return true;
            return false;
        }

        public static bool ContainsPair<TKey, TValue>(IDictionary<TKey, TValue> source,
            KeyValuePair<TKey, TValue> pair) =>
            source.TryGetValue(pair.Key, out TValue value) && Defaults<TValue>.AreEqual(value, pair.Value);
        public static object Lookup<TKey, TValue>(IDictionary<TKey, TValue> source, object key) =>
            IsKey<TKey>(key) && source.TryGetValue((TKey)key, out TValue value) ? (object)value : null;
        public static bool IsKey<TKey>(object key) => (key ?? throw Error.Null("key")) is TKey;
        public static Exception ViewIsReadOnly() =>
            Error.NotSupported("Mutating a key or value collection derived from a dictionary is not allowed.");
    }

    /// A generic dictionary's pairs, as IDictionary gives them.
    internal sealed class EntryEnumerator<TKey, TValue> : IDictionaryEnumerator
    {
        private readonly IEnumerator<KeyValuePair<TKey, TValue>> pairs;
        private bool positioned;

        public EntryEnumerator(IEnumerator<KeyValuePair<TKey, TValue>> pairs) => this.pairs = pairs;

        public DictionaryEntry Entry =>
            positioned ? new DictionaryEntry(pairs.Current.Key, pairs.Current.Value) : throw Error.NotPositioned();
        public object Current => Entry;
        public object Key => Entry.Key;
        public object Value => Entry.Value;
        public bool MoveNext() => positioned = pairs.MoveNext();

        public void Reset()
        {
            pairs.Reset();
            positioned = false;
        }
    }
}
