//| assembly | $Type
//| System   | Queue
//| System   | Stack

namespace System.Collections.Generic
{
    public partial class $Type<T>
    {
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
            private readonly $Type<T> owner;
            private readonly int version;

            // Zero before the first item and -1 after the last.
            private int next;
            private T current;

            internal Enumerator($Type<T> owner) : this()
            {
                this.owner = owner;
                version = owner.Version;
            }

            public T Current => next > 0 ? current : throw Error.NotPositioned();
            object IEnumerator.Current => Current;

            public bool MoveNext()
            {
                if (version != owner.Version) throw Error.Modified();
                if ((uint)next < (uint)owner.Count) current = owner.At(next++);
                else next = -1;
                return next > 0;
            }

            void IEnumerator.Reset() => next = version == owner.Version ? 0 : throw Error.Modified();
            public void Dispose() => next = -1;
        }
    }
}
