namespace System.Collections.Generic
{
    [Serializable]
    public partial class Queue<T> : IEnumerable<T>, ICollection, IReadOnlyCollection<T>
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

        private int Version => ring.Version;
        private T At(int index) => ring[index];
    }
}
