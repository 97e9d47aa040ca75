using System.Collections;
using System.Collections.Generic;
using System.Runtime.CompilerServices;

namespace System
{
    /// The generic interfaces of T[]. The runtime calls these methods with the array as their receiver.
    internal sealed class ArrayInterfaces<T>
    {
        private T[] Items => Intrinsics.As<T[]>(this);

        public int Count => Items.Length;
        public bool IsReadOnly => true;

        public T this[int index]
        {
            get => (uint)index < (uint)Count ? Items[index] : throw Error.Index();
            set => Items[index] = (uint)index < (uint)Count ? value : throw Error.Index();
        }

        public IEnumerator<T> GetEnumerator() => new ArrayEnumerator<T>(Items);
        public bool Contains(T item) => IndexOf(item) >= 0;
        public int IndexOf(T item) => Array.IndexOf(Items, item);
        public void CopyTo(T[] array, int arrayIndex) => Array.Copy(Items, 0, array, arrayIndex, Count);
        public void Add(T item) => throw Error.FixedSize();
        public void Insert(int index, T item) => throw Error.FixedSize();
        public bool Remove(T item) => throw Error.FixedSize();
        public void RemoveAt(int index) => throw Error.FixedSize();
        public void Clear() => throw Error.ReadOnly();
    }

    internal sealed class ArrayEnumerator<T> : IEnumerator<T>
    {
        private readonly T[] items;
        private int index = -1;

        public ArrayEnumerator(T[] items) => this.items = items;

        public T Current => (uint)index < (uint)items.Length ? items[index] : throw Error.NotPositioned();
        object IEnumerator.Current => Current;
        public bool MoveNext() => index < items.Length && ++index < items.Length;
        public void Reset() => index = -1;
        public void Dispose() { }
    }
}
