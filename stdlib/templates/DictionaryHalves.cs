//| assembly | $Type            | $Half
//| mscorlib | Dictionary       | Key
//| mscorlib | Dictionary       | Value
//| System   | SortedDictionary | Key
//| System   | SortedDictionary | Value

namespace System.Collections.Generic
{
    partial class $Type<TKey, TValue>
    {
        [Serializable]
        public sealed class $HalfCollection : ICollection<T$Half>, ICollection, IReadOnlyCollection<T$Half>
        {
            private readonly $Type<TKey, TValue> dictionary;

            public $HalfCollection($Type<TKey, TValue> dictionary) =>
                this.dictionary = dictionary ?? throw Error.Null("dictionary");

            public int Count => dictionary.Count;
            public void CopyTo(T$Half[] array, int index) => Sequences.CopyTo(this, Count, array, index);
            public Enumerator GetEnumerator() => new Enumerator(dictionary);

            bool ICollection<T$Half>.IsReadOnly => true;
            bool ICollection.IsSynchronized => false;
            object ICollection.SyncRoot => dictionary;
            bool ICollection<T$Half>.Contains(T$Half item) => dictionary.Contains$Half(item);
            void ICollection<T$Half>.Add(T$Half item) => throw Sequences.ViewIsReadOnly();
            bool ICollection<T$Half>.Remove(T$Half item) => throw Sequences.ViewIsReadOnly();
            void ICollection<T$Half>.Clear() => throw Sequences.ViewIsReadOnly();
            void ICollection.CopyTo(Array array, int index) =>
                Sequences.CopyTo(Sequences.ToArray(this, Count), array, index);
            IEnumerator<T$Half> IEnumerable<T$Half>.GetEnumerator() => GetEnumerator();
            IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

            public struct Enumerator : IEnumerator<T$Half>
            {
                private $Type<TKey, TValue>.Enumerator pairs;

                internal Enumerator($Type<TKey, TValue> dictionary) => pairs = dictionary.GetEnumerator();

                public T$Half Current => pairs.Current.$Half;
                object IEnumerator.Current => pairs.Positioned.$Half;
                public bool MoveNext() => pairs.MoveNext();
                void IEnumerator.Reset() => pairs.Restart();
                public void Dispose() { }
            }
        }
    }
}
