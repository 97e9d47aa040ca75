using System.Runtime.CompilerServices;

namespace System.Collections.Generic
{
    /// The circular buffer behind the queues.
    internal struct Ring<T>
    {
        private T[] items;
        private int head;
        public int Count, Version;

        public Ring(int capacity) : this() =>
            items = capacity >= 0 ? new T[capacity] : throw Error.Negative("capacity");

        public T this[int index] => items[Place(index, items)];

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public void Enqueue(T item)
        {
            if (Count == items.Length) Resize(Math.Max(4, (int)Math.Min(2L * Count, Array.MaxLength)));
            T[] storage = items;
            int place = Place(Count, storage);
            if ((uint)place >= (uint)storage.Length) throw Error.Bounds();
            Array.At(storage, place) = item;
            Count++;
            Version++;
        }

        public T Peek() => Count > 0 ? items[head] : throw Error.InvalidOperation("Queue empty.");

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public T Dequeue()
        {
            T item = Peek();
            if (Intrinsics.ContainsReferences<T>()) items[head] = default(T);
            head = Place(1, items);
            Count--;
            Version++;
            return item;
        }

        public void Clear()
        {
            Array.Release(items, 0, items.Length);
            head = Count = 0;
            Version++;
        }

        public void Resize(int capacity)
        {
            items = ToArray(capacity);
            head = 0;
            Version++;
        }

        public T[] ToArray(int length)
        {
            var array = new T[length];
            int front = Math.Min(Count, items.Length - head);
            Array.Move(items, head, array, 0, front);
            Array.Move(items, 0, array, front, Count - front);
            return array;
        }

        private int Place(int index, T[] storage) =>
            index < storage.Length - head ? head + index : head + index - storage.Length;
    }
}
