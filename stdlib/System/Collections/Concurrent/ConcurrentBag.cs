using System.Collections.Generic;

namespace System.Collections.Concurrent
{
    [Serializable]
    public partial class ConcurrentBag<T> : IProducerConsumerCollection<T>, IReadOnlyCollection<T>
    {
        private readonly ConcurrentStack<T> items;

        public ConcurrentBag() => items = new ConcurrentStack<T>();
        public ConcurrentBag(IEnumerable<T> collection) => items = new ConcurrentStack<T>(collection);

        public int Count => items.Count;
        public void Add(T item) => items.Push(item);
        public bool TryTake(out T result) => items.TryPop(out result);
        public bool TryPeek(out T result) => items.TryPeek(out result);
        public T[] ToArray() => items.ToArray();
    }
}
