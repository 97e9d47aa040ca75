using System.Collections.Generic;

namespace System.Collections
{
    [Serializable]
    public class Stack : ICollection, ICloneable
    {
        private readonly List<object> items;

        public Stack() : this(10) { }
        public Stack(int initialCapacity) => items = new List<object>(initialCapacity);

        public Stack(ICollection col) : this((col ?? throw Error.Null("col")).Count)
        {
            foreach (object item in col) Push(item);
        }

        public virtual int Count => items.Count;
        public virtual bool IsSynchronized => false;
        public virtual object SyncRoot => this;
        public virtual void Push(object obj) => items.Add(obj);
        public virtual object Peek() => items.Count > 0 ? FromTop(0) : throw Error.InvalidOperation("Stack empty.");

        public virtual object Pop()
        {
            object top = Peek();
            items.RemoveLast();
            return top;
        }

        public virtual void Clear() => items.Clear();
        public virtual bool Contains(object obj) => items.Contains(obj);

        public virtual object[] ToArray()
        {
            object[] array = items.ToArray();
            Array.Reverse(array);
            return array;
        }

        public virtual void CopyTo(Array array, int index) => Sequences.CopyTo(ToArray(), array, index);
        public virtual object Clone() => new Stack(items);
        public virtual IEnumerator GetEnumerator() => new IndexEnumerator(this, FromTop, () => items.Version);
        private object FromTop(int depth) => items[items.Count - 1 - depth];
    }
}
