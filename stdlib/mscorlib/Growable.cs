using System.Runtime.CompilerServices;

namespace System
{
    /// An array that is being filled: a list without the object around it.
    internal struct Growable<T>
    {
        public T[] Items;
        public int Count;

        public Growable(int capacity)
        {
            Items = new T[capacity];
            Count = 0;
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public void Add(T item)
        {
            if (Count == Items.Length) Items = Array.Enlarge(Items, Count + 1);
            Array.At(Items, Count++) = item;
        }

        public T[] ToArray() => Count == Items.Length ? Items : Array.Slice(Items, 0, Count);
    }
}
