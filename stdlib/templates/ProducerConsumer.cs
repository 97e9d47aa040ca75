//| assembly | $Type           | $Add
//| mscorlib | ConcurrentQueue | Enqueue
//| mscorlib | ConcurrentStack | Push
//| System   | ConcurrentBag   | Add

using System.Collections.Generic;

namespace System.Collections.Concurrent
{
    partial class $Type<T>
    {
        public bool IsEmpty => Count == 0;
        public void CopyTo(T[] array, int index) => ToArray().CopyTo(array, index);
        public IEnumerator<T> GetEnumerator() => new ArrayEnumerator<T>(ToArray());

        bool ICollection.IsSynchronized => false;
        object ICollection.SyncRoot => throw Error.NotSupported();
        void ICollection.CopyTo(Array array, int index) => ToArray().CopyTo(array, index);
        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        bool IProducerConsumerCollection<T>.TryAdd(T item)
        {
            $Add(item);
            return true;
        }
    }
}
