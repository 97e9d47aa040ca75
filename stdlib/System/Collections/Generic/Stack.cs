namespace System.Collections.Generic
{
    [Serializable]
    public class Stack<T> : IEnumerable<T>, ICollection, IReadOnlyCollection<T>
    {
        private readonly List<T> items;

        public Stack() => items = new List<T>();
        public Stack(int capacity) => items = new List<T>(capacity);
        public Stack(IEnumerable<T> collection) => items = new List<T>(collection);

        public int Count => items.Count;
        public void Push(T item) => items.Add(item);
        public T Peek() => Count > 0 ? items[Count - 1] : throw Error.InvalidOperation("Stack empty.");

        public T Pop()
        {
            T top = Peek();
            items.RemoveLast();
            return top;
        }

        public void Clear() => items.Clear();
        public void TrimExcess() => items.TrimExcess();
        public T[] ToArray() => Sequences.ToArray(this, Count);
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
            private readonly Stack<T> owner;
            private readonly int version;

            // Zero before the first item and -1 after the last.
            private int next;
            private T current;

            internal Enumerator(Stack<T> owner) : this()
            {
                this.owner = owner;
                version = owner.items.Version;
            }

            public T Current => next > 0 ? current : throw Error.NotPositioned();
            object IEnumerator.Current => Current;

            public bool MoveNext()
            {
                if (version != owner.items.Version) throw Error.Modified();
                if ((uint)next < (uint)owner.Count) current = owner.items[owner.Count - ++next];
                else next = -1;
                return next > 0;
            }

            void IEnumerator.Reset() => next = version == owner.items.Version ? 0 : throw Error.Modified();
            public void Dispose() => next = -1;
        }
    }
}
