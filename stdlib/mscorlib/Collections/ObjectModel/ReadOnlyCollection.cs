using System.Collections.Generic;

namespace System.Collections.ObjectModel
{
    [Serializable]
    public class ReadOnlyCollection<T> : IList<T>, IList, IReadOnlyList<T>
    {
        public ReadOnlyCollection(IList<T> list) => Items = list ?? throw Error.Null("list");

        protected IList<T> Items { get; }
        public int Count => Items.Count;
        public T this[int index] => Items[index];
        public bool Contains(T value) => Items.Contains(value);
        public int IndexOf(T value) => Items.IndexOf(value);
        public void CopyTo(T[] array, int index) => Items.CopyTo(array, index);
        public IEnumerator<T> GetEnumerator() => Items.GetEnumerator();

        bool ICollection<T>.IsReadOnly => true;
        bool IList.IsReadOnly => true;
        bool IList.IsFixedSize => true;
        bool ICollection.IsSynchronized => false;
        object ICollection.SyncRoot => (Items as ICollection)?.SyncRoot ?? this;
        T IList<T>.this[int index] { get => this[index]; set => throw Error.ReadOnly(); }
        object IList.this[int index] { get => this[index]; set => throw Error.ReadOnly(); }
        bool IList.Contains(object value) => Check.Fits<T>(value) && Contains((T)value);
        int IList.IndexOf(object value) => Check.Fits<T>(value) ? IndexOf((T)value) : -1;
        void ICollection.CopyTo(Array array, int index) =>
            Sequences.CopyTo(Sequences.ToArray(Items, Count), array, index);
        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
        void ICollection<T>.Add(T value) => throw Error.ReadOnly();
        void ICollection<T>.Clear() => throw Error.ReadOnly();
        bool ICollection<T>.Remove(T value) => throw Error.ReadOnly();
        void IList<T>.Insert(int index, T value) => throw Error.ReadOnly();
        void IList<T>.RemoveAt(int index) => throw Error.ReadOnly();
        int IList.Add(object value) => throw Error.ReadOnly();
        void IList.Clear() => throw Error.ReadOnly();
        void IList.Insert(int index, object value) => throw Error.ReadOnly();
        void IList.Remove(object value) => throw Error.ReadOnly();
        void IList.RemoveAt(int index) => throw Error.ReadOnly();
    }
}
