using System.Collections.Generic;
using System.Threading;

namespace System.Collections.Concurrent
{
    public interface IProducerConsumerCollection<T> : IEnumerable<T>, ICollection
    {
        bool TryAdd(T item);
        bool TryTake(out T item);
        T[] ToArray();
        void CopyTo(T[] array, int index);
    }

    [Serializable]
    public partial class ConcurrentQueue<T> : IProducerConsumerCollection<T>, IReadOnlyCollection<T>
    {
        // Held for a few instructions at a time, and cheaper than a monitor.
        [NonSerialized] private SpinLock gate;
        private Ring<T> ring = new Ring<T>(0);

        public ConcurrentQueue() { }

        public ConcurrentQueue(IEnumerable<T> collection)
        {
            foreach (T item in (collection ?? throw Error.Null("collection"))) ring.Enqueue(item);
        }

        public int Count => Volatile.Read(ref ring.Count);

        public void Enqueue(T item)
        {
            bool held = false;
            try
            {
                gate.Enter(ref held);
                ring.Enqueue(item);
            }
            finally
            {
                if (held) gate.Exit();
            }
        }

        public bool TryDequeue(out T result) => TryFirst(true, out result);
        public bool TryPeek(out T result) => TryFirst(false, out result);

        private bool TryFirst(bool remove, out T result)
        {
            bool held = false;
            try
            {
                if (Count > 0) gate.Enter(ref held);
                bool any = held && ring.Count > 0;
                result = !any ? default(T) : remove ? ring.Dequeue() : ring.Peek();
                return any;
            }
            finally
            {
                if (held) gate.Exit();
            }
        }

        public T[] ToArray()
        {
            bool held = false;
            try
            {
                gate.Enter(ref held);
                return ring.ToArray(ring.Count);
            }
            finally
            {
                if (held) gate.Exit();
            }
        }

        bool IProducerConsumerCollection<T>.TryTake(out T item) => TryDequeue(out item);
    }

    [Serializable]
    public partial class ConcurrentStack<T> : IProducerConsumerCollection<T>, IReadOnlyCollection<T>
    {
        private readonly List<T> items;

        public ConcurrentStack() => items = new List<T>();
        public ConcurrentStack(IEnumerable<T> collection) => items = new List<T>(collection);

        public int Count
        {
            get
            {
                lock (items) return items.Count;
            }
        }

        public void Push(T item)
        {
            lock (items) items.Add(item);
        }

        public void PushRange(T[] items)
        {
            lock (this.items) this.items.AddRange(items);
        }

        public bool TryPeek(out T result)
        {
            lock (items)
            {
                result = items.Count > 0 ? items[items.Count - 1] : default(T);
                return items.Count > 0;
            }
        }

        public bool TryPop(out T result)
        {
            lock (items)
            {
                if (!TryPeek(out result)) return false;
                items.RemoveLast();
                return true;
            }
        }

        public int TryPopRange(T[] items)
        {
            int count = 0;
            lock (this.items)
                while (count < (items ?? throw Error.Null("items")).Length && TryPop(out T item)) items[count++] = item;
            return count;
        }

        public void Clear()
        {
            lock (items) items.Clear();
        }

        public T[] ToArray()
        {
            T[] array;
            lock (items) array = items.ToArray();
            Array.Reverse(array);
            return array;
        }

        bool IProducerConsumerCollection<T>.TryTake(out T item) => TryPop(out item);
    }
}
