namespace System.Collections.Generic
{
    [Serializable]
    public partial class Stack<T> : IEnumerable<T>, ICollection, IReadOnlyCollection<T>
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

        private int Version => items.Version;
        private T At(int index) => items[Count - 1 - index];
    }
}
