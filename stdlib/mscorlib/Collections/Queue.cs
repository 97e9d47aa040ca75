using System.Collections.Generic;

namespace System.Collections
{
    [Serializable]
    public class Queue : ICollection, ICloneable
    {
        private Ring<object> ring;

        public Queue() : this(32) { }
        public Queue(int capacity) => ring = new Ring<object>(capacity);
        public Queue(int capacity, float growFactor) : this(capacity) { }

        public Queue(ICollection col) : this((col ?? throw Error.Null("col")).Count)
        {
            foreach (object item in col) Enqueue(item);
        }

        public virtual int Count => ring.Count;
        public virtual bool IsSynchronized => false;
        public virtual object SyncRoot => this;
        public virtual void Enqueue(object obj) => ring.Enqueue(obj);
        public virtual object Dequeue() => ring.Dequeue();
        public virtual object Peek() => ring.Peek();
        public virtual void Clear() => ring.Clear();
        public virtual void TrimToSize() => ring.Resize(ring.Count);
        public virtual bool Contains(object obj) => Array.IndexOf((Array)ToArray(), obj) >= 0;
        public virtual object[] ToArray() => ring.ToArray(ring.Count);
        public virtual void CopyTo(Array array, int index) => Sequences.CopyTo(ToArray(), array, index);
        public virtual object Clone() => new Queue(this);
        public static Queue Synchronized(Queue queue) => new SynchronizedQueue(queue ?? throw Error.Null("queue"));
        public virtual IEnumerator GetEnumerator() =>
            new IndexEnumerator(this, index => ring[index], () => ring.Version);

        private sealed class SynchronizedQueue : Queue
        {
            private readonly Queue inner;

            public SynchronizedQueue(Queue inner) : base(0) => this.inner = inner;

            public override int Count => inner.Count;
            public override bool IsSynchronized => true;
            public override object SyncRoot => inner.SyncRoot;
            public override IEnumerator GetEnumerator() => inner.GetEnumerator();

            public override void Enqueue(object obj)
            {
                lock (SyncRoot) inner.Enqueue(obj);
            }

            public override object Dequeue()
            {
                lock (SyncRoot) return inner.Dequeue();
            }

            public override object Peek()
            {
                lock (SyncRoot) return inner.Peek();
            }

            public override void Clear()
            {
                lock (SyncRoot) inner.Clear();
            }

            public override object[] ToArray()
            {
                lock (SyncRoot) return inner.ToArray();
            }
        }
    }

    /// Walks a classic collection by index.
    internal class IndexEnumerator : IEnumerator
    {
        private readonly ICollection collection;
        private readonly Func<int, object> item;
        private readonly Func<int> version;
        private readonly int expected;

        // Zero before the first item and -1 after the last.
        private int next;
        private object current;

        public IndexEnumerator(ICollection collection, Func<int, object> item, Func<int> version)
        {
            this.collection = collection;
            this.item = item;
            this.version = version;
            expected = version();
        }

        public object Current => next > 0 ? current : throw Error.NotPositioned();

        public bool MoveNext()
        {
            if (version() != expected) throw Error.Modified();
            if ((uint)next < (uint)collection.Count) current = item(next++);
            else next = -1;
            return next > 0;
        }

        public void Reset() => next = version() == expected ? 0 : throw Error.Modified();
    }
}
