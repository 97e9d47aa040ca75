using System.Collections;
using System.Collections.Generic;

namespace System
{
    [Serializable]
    public struct ArraySegment<T> : IList<T>, IReadOnlyList<T>
    {
        public ArraySegment(T[] array) : this(array, 0, (array ?? throw Error.Null("array")).Length) { }

        public ArraySegment(T[] array, int offset, int count)
        {
            Check.Range((array ?? throw Error.Null("array")).Length, offset, count);
            Array = array;
            Offset = offset;
            Count = count;
        }

        public T[] Array { get; }
        public int Offset { get; }
        public int Count { get; }

        public bool Equals(ArraySegment<T> obj) => Array == obj.Array && Offset == obj.Offset && Count == obj.Count;
        public override bool Equals(object obj) => obj is ArraySegment<T> && Equals((ArraySegment<T>)obj);
        public override int GetHashCode() => Array == null ? 0 : Array.GetHashCode() ^ Offset ^ Count;
        public static bool operator ==(ArraySegment<T> a, ArraySegment<T> b) => a.Equals(b);
        public static bool operator !=(ArraySegment<T> a, ArraySegment<T> b) => !a.Equals(b);

        T IList<T>.this[int index] { get => Array[Place(index)]; set => Array[Place(index)] = value; }
        T IReadOnlyList<T>.this[int index] => Array[Place(index)];
        bool ICollection<T>.IsReadOnly => true;
        int IList<T>.IndexOf(T item) => Math.Max(-1, System.Array.IndexOf(Array, item, Offset, Count) - Offset);
        bool ICollection<T>.Contains(T item) => System.Array.IndexOf(Array, item, Offset, Count) >= 0;
        void ICollection<T>.CopyTo(T[] array, int arrayIndex) =>
            System.Array.Copy(Array, Offset, array, arrayIndex, Count);
        void IList<T>.Insert(int index, T item) => throw Error.NotSupported();
        void IList<T>.RemoveAt(int index) => throw Error.NotSupported();
        void ICollection<T>.Add(T item) => throw Error.NotSupported();
        void ICollection<T>.Clear() => throw Error.NotSupported();
        bool ICollection<T>.Remove(T item) => throw Error.NotSupported();
        IEnumerator<T> IEnumerable<T>.GetEnumerator() => Items();
        IEnumerator IEnumerable.GetEnumerator() => Items();

        private int Place(int index) => (uint)index < (uint)Count ? Offset + index : throw Error.Index();

        private IEnumerator<T> Items()
        {
            for (int i = 0; i < Count; i++) yield return Array[Offset + i];
        }
    }
}
