namespace System.Collections.Generic
{
    [Serializable]
    public class Queue<T> : IEnumerable<T>, ICollection, IReadOnlyCollection<T>
    {
        private Ring<T> ring;

        public Queue() : this(0) { }
        public Queue(int capacity) => ring = new Ring<T>(capacity);

        public Queue(IEnumerable<T> collection) : this(4)
        {
            foreach (T item in (collection ?? throw Error.Null("collection"))) Enqueue(item);
        }

        public int Count => ring.Count;
        public void Enqueue(T item) => ring.Enqueue(item);
        public T Dequeue() => ring.Dequeue();
        public T Peek() => ring.Peek();
        public void Clear() => ring.Clear();
        public void TrimExcess() => ring.Resize(Count);
        public T[] ToArray() => ring.ToArray(Count);
        public bool Contains(T item) => Sequences.Contains(this, item);

        public void CopyTo(T[] array, int arrayIndex) => Sequences.CopyTo(this, Count, array, arrayIndex);

        public Enumerator GetEnumerator() => new Enumerator(this);

        bool ICollection.IsSynchronized => false;

        object ICollection.SyncRoot => this;

        void ICollection.CopyTo(Array array, int index) => Sequences.CopyTo(ToArray(), array, index);

        IEnumerator<T> IEnumerable<T>.GetEnumerator() => GetEnumerator();

        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        [Serializable]
        public struct Enumerator : IEnumerator<T>
        {
            private readonly Queue<T> owner;
            private readonly int version;

            // Zero before the first item and -1 after the last.
            private int next;
            private T current;

            internal Enumerator(Queue<T> owner) : this()
            {
                this.owner = owner;
                version = owner.ring.Version;
            }

            public T Current => next > 0 ? current : throw Error.NotPositioned();
            object IEnumerator.Current => Current;

            public bool MoveNext()
            {
                if (version != owner.ring.Version) throw Error.Modified();
                if ((uint)next < (uint)owner.Count) current = owner.ring[next++];
                else next = -1;
                return next > 0;
            }

            void IEnumerator.Reset() => next = version == owner.ring.Version ? 0 : throw Error.Modified();
            public void Dispose() => next = -1;
        }
    }
}
