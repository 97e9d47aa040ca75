using System.Collections.Generic;
using System.Threading;

namespace System.Collections.Concurrent
{
    public class BlockingCollection<T> : IEnumerable<T>, IReadOnlyCollection<T>, IDisposable
    {
        private readonly object gate = new object();
        private readonly IProducerConsumerCollection<T> items;

        public BlockingCollection() : this(new ConcurrentQueue<T>()) { }
        public BlockingCollection(int boundedCapacity) : this(new ConcurrentQueue<T>(), boundedCapacity) { }
        public BlockingCollection(IProducerConsumerCollection<T> collection) =>
            items = collection ?? throw Error.Null("collection");
        public BlockingCollection(IProducerConsumerCollection<T> collection, int boundedCapacity) : this(collection) =>
            BoundedCapacity = boundedCapacity > 0 ? boundedCapacity : throw Error.OutOfRange("boundedCapacity");

        public int BoundedCapacity { get; } = -1;
        public int Count => items.Count;
        public bool IsAddingCompleted { get; private set; }
        public bool IsCompleted => IsAddingCompleted && Count == 0;

        public void Add(T item) => Add(item, CancellationToken.None);
        public void Add(T item, CancellationToken cancellationToken) =>
            TryAdd(item, Timeout.Infinite, cancellationToken);
        public T Take() => Take(CancellationToken.None);
        public T Take(CancellationToken cancellationToken) =>
            TryTake(out T item, Timeout.Infinite, cancellationToken) ? item
            : throw Error.InvalidOperation(
            "The collection argument is empty and has been marked as complete with regards to additions.");
        public bool TryAdd(T item) => TryAdd(item, 0);
        public bool TryAdd(T item, TimeSpan timeout) => TryAdd(item, Deadline.Milliseconds(timeout));
        public bool TryAdd(T item, int millisecondsTimeout) =>
            TryAdd(item, millisecondsTimeout, CancellationToken.None);
        public bool TryTake(out T item) => TryTake(out item, 0);
        public bool TryTake(out T item, TimeSpan timeout) => TryTake(out item, Deadline.Milliseconds(timeout));
        public bool TryTake(out T item, int millisecondsTimeout) =>
            TryTake(out item, millisecondsTimeout, CancellationToken.None);

        public bool TryAdd(T item, int millisecondsTimeout, CancellationToken cancellationToken)
        {
            lock (gate)
            {
                if (!cancellationToken.WaitUntil(gate, () => IsAddingCompleted || (uint)Count < (uint)BoundedCapacity,
                    millisecondsTimeout)) return false;
                if (IsAddingCompleted)
                    throw Error.InvalidOperation(
                        "The collection has been marked as complete with regards to additions.");
                Monitor.PulseAll(gate);
                return items.TryAdd(item);
            }
        }

        public bool TryTake(out T item, int millisecondsTimeout, CancellationToken cancellationToken)
        {
            lock (gate)
            {
                cancellationToken.WaitUntil(gate, () => IsAddingCompleted || Count > 0, millisecondsTimeout);
                Monitor.PulseAll(gate);
                return items.TryTake(out item);
            }
        }

        public void CompleteAdding()
        {
            lock (gate)
            {
                IsAddingCompleted = true;
                Monitor.PulseAll(gate);
            }
        }

        public IEnumerable<T> GetConsumingEnumerable() => GetConsumingEnumerable(CancellationToken.None);

        public IEnumerable<T> GetConsumingEnumerable(CancellationToken cancellationToken)
        {
            for (T item; TryTake(out item, Timeout.Infinite, cancellationToken);) yield return item;
        }

        public T[] ToArray() => items.ToArray();
        public void CopyTo(T[] array, int index) => items.CopyTo(array, index);
        public void Dispose() => Dispose(true);
        protected virtual void Dispose(bool disposing) { }
        IEnumerator<T> IEnumerable<T>.GetEnumerator() => items.GetEnumerator();
        IEnumerator IEnumerable.GetEnumerator() => items.GetEnumerator();
    }
}
