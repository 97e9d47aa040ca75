using System.Runtime.Serialization;

namespace System.Collections.Generic
{
    public sealed class LinkedListNode<T>
    {
        public LinkedListNode(T value) => Value = value;

        public T Value { get; set; }
        public LinkedList<T> List { get; internal set; }
        public LinkedListNode<T> Next { get; internal set; }
        public LinkedListNode<T> Previous { get; internal set; }
    }

    [Serializable]
    public class LinkedList<T> : ICollection<T>, ICollection, IReadOnlyCollection<T>, ISerializable,
        IDeserializationCallback
    {
        private int version;
        // Its elements are whole only once the rest of their graph is.
        private T[] arriving;

        public LinkedList() { }

        public LinkedList(IEnumerable<T> collection)
        {
            foreach (T item in (collection ?? throw Error.Null("collection"))) AddLast(item);
        }

        protected LinkedList(SerializationInfo info, StreamingContext context) =>
            arriving = (T[])info.GetValue("Data", typeof(T[]));

        public virtual void GetObjectData(SerializationInfo info, StreamingContext context) =>
            (info ?? throw Error.Null("info")).AddValue("Data", Sequences.ToArray(this, Count));

        public virtual void OnDeserialization(object sender)
        {
            foreach (T item in arriving ?? new T[0]) AddLast(item);
            arriving = null;
        }

        public int Count { get; private set; }
        public LinkedListNode<T> First { get; private set; }
        public LinkedListNode<T> Last { get; private set; }

        public LinkedListNode<T> AddFirst(T value) => Link(null, new LinkedListNode<T>(value), First);
        public LinkedListNode<T> AddLast(T value) => Link(Last, new LinkedListNode<T>(value), null);
        public LinkedListNode<T> AddBefore(LinkedListNode<T> node, T value) =>
            Link(Own(node).Previous, new LinkedListNode<T>(value), node);
        public LinkedListNode<T> AddAfter(LinkedListNode<T> node, T value) =>
            Link(Own(node), new LinkedListNode<T>(value), node.Next);
        public void AddFirst(LinkedListNode<T> node) => Link(null, node, First);
        public void AddLast(LinkedListNode<T> node) => Link(Last, node, null);
        public void AddBefore(LinkedListNode<T> node, LinkedListNode<T> newNode) =>
            Link(Own(node).Previous, newNode, node);
        public void AddAfter(LinkedListNode<T> node, LinkedListNode<T> newNode) => Link(Own(node), newNode, node.Next);
        public void RemoveFirst() => Remove(First ?? throw Error.InvalidOperation("The LinkedList is empty."));
        public void RemoveLast() => Remove(Last ?? throw Error.InvalidOperation("The LinkedList is empty."));

        public void Remove(LinkedListNode<T> node)
        {
            Join(Own(node).Previous, node.Next);
            node.Previous = node.Next = null;
            node.List = null;
            Count--;
        }

        public bool Remove(T value)
        {
            LinkedListNode<T> node = Find(value);
            if (node != null) Remove(node);
            return node != null;
        }

        public void Clear()
        {
            while (First != null) Remove(First);
        }

        public bool Contains(T value) => Find(value) != null;

        public LinkedListNode<T> Find(T value)
        {
            LinkedListNode<T> node = First;
            while (node != null && !Defaults<T>.AreEqual(node.Value, value)) node = node.Next;
            return node;
        }

        public LinkedListNode<T> FindLast(T value)
        {
            LinkedListNode<T> node = Last;
            while (node != null && !Defaults<T>.AreEqual(node.Value, value)) node = node.Previous;
            return node;
        }

        public void CopyTo(T[] array, int index) => Sequences.CopyTo(this, Count, array, index);
        public Enumerator GetEnumerator() => new Enumerator(this);

        bool ICollection<T>.IsReadOnly => false;
        bool ICollection.IsSynchronized => false;
        object ICollection.SyncRoot => this;
        void ICollection<T>.Add(T value) => AddLast(value);
        void ICollection.CopyTo(Array array, int index) =>
            Sequences.CopyTo(Sequences.ToArray(this, Count), array, index);
        IEnumerator<T> IEnumerable<T>.GetEnumerator() => GetEnumerator();
        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        private LinkedListNode<T> Own(LinkedListNode<T> node) =>
            (node ?? throw Error.Null("node")).List == this ? node
            : throw Error.InvalidOperation("The LinkedList node does not belong to current LinkedList.");

        private LinkedListNode<T> Link(LinkedListNode<T> before, LinkedListNode<T> node, LinkedListNode<T> after)
        {
            if ((node ?? throw Error.Null("node")).List != null)
                throw Error.InvalidOperation("The LinkedList node already belongs to a LinkedList.");
            node.List = this;
            Join(before, node);
            Join(node, after);
            Count++;
            return node;
        }

        private void Join(LinkedListNode<T> before, LinkedListNode<T> after)
        {
            if (before == null) First = after;
            else before.Next = after;
            if (after == null) Last = before;
            else after.Previous = before;
            version++;
        }

        [Serializable]
        public struct Enumerator : IEnumerator<T>
        {
            private readonly LinkedList<T> list;
            private readonly int version;
            private LinkedListNode<T> node, next;

            internal Enumerator(LinkedList<T> list)
            {
                this.list = list;
                version = list.version;
                node = null;
                next = list.First;
            }

            public T Current => node == null ? default(T) : node.Value;
            object IEnumerator.Current => node != null ? node.Value : throw Error.NotPositioned();

            public bool MoveNext()
            {
                if (version != list.version) throw Error.Modified();
                node = next;
                next = node?.Next;
                return node != null;
            }

            void IEnumerator.Reset() => this = version == list.version ? new Enumerator(list) : throw Error.Modified();
            public void Dispose() { }
        }
    }
}
