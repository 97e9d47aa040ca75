using System.Collections.ObjectModel;
using System.Runtime.CompilerServices;

namespace System.Collections.Generic
{
    [Serializable]
    public class List<T> : IList<T>, IList, IReadOnlyList<T>
    {
        // Always exactly a T[], so stores need no type check.
        private T[] items;
        private int size, version;

        public List() => items = Array.Empty<T>();
        public List(int capacity) => items = capacity >= 0 ? new T[capacity] : throw Error.Negative("capacity");

        public List(IEnumerable<T> collection)
        {
            if ((collection ?? throw Error.Null("collection")) is ICollection<T> counted)
            {
                items = new T[size = counted.Count];
                counted.CopyTo(items, 0);
                return;
            }
            items = Array.Empty<T>();
            foreach (T item in collection) Add(item);
        }

        /// Takes over the storage.
        internal List(Growable<T> filled)
        {
            items = filled.Items;
            size = filled.Count;
        }

        public int Count => size;
        internal int Version => version;
        internal T[] Items => items;

        public int Capacity
        {
            get => items.Length;
            set => Array.Resize(ref items,
                value >= size ? value : throw Error.OutOfRange("value", "capacity was less than the current size."));
        }

        public T this[int index]
        {
            get => (uint)index < (uint)size ? items[index] : throw Error.Index();
            set
            {
                T[] storage = items;
                if ((uint)index >= (uint)size || (uint)index >= (uint)storage.Length) throw Error.Index();
                Array.At(storage, index) = value;
                version++;
            }
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public void Add(T item)
        {
            T[] storage = items;
            int index = size;
            if ((uint)index >= (uint)storage.Length) storage = items = Array.Enlarge(storage, index + 1);
            Array.At(storage, index) = item;
            size = index + 1;
            version++;
        }

        public void AddRange(IEnumerable<T> collection) => InsertRange(size, collection);

        public void Insert(int index, T item)
        {
            if ((uint)index > (uint)size)
                throw Error.OutOfRange("index", "Index must be within the bounds of the List.");
            OpenGap(index, 1);
            items[index] = item;
        }

        public void InsertRange(int index, IEnumerable<T> collection)
        {
            if (collection == null) throw Error.Null("collection");
            if ((uint)index > (uint)size) throw Error.Index();
            var counted = collection as ICollection<T>;
            if (counted == null && index == size)
            {
                foreach (T item in collection) Add(item);
                return;
            }
            // Storage is never shown to a collection that the program wrote.
            List<T> list = collection is T[] ? null
                : collection is List<T> other && other != this ? other : new List<T>(collection);
            T[] added = list?.items ?? (T[])collection;
            int count = list?.size ?? added.Length;
            OpenGap(index, count);
            Array.Move(added, 0, items, index, count);
        }

        private void OpenGap(int index, int count)
        {
            if (count > items.Length - size) items = Array.Enlarge(items, size + count);
            if (index < size) Array.Move(items, index, items, index + count, size - index);
            size += count;
            version++;
        }

        public void Clear() => Truncate(0);

        public bool Remove(T item)
        {
            int index = IndexOf(item);
            if (index >= 0) RemoveAt(index);
            return index >= 0;
        }

        public void RemoveAt(int index)
        {
            if ((uint)index >= (uint)size) throw Error.Index();
            if (index < --size) Array.Move(items, index + 1, items, index, size - index);
            if (Intrinsics.ContainsReferences<T>()) items[size] = default(T);
            version++;
        }

        public void RemoveRange(int index, int count)
        {
            Check.Range(size, index, count);
            if (count == 0) return;
            Array.Move(items, index + count, items, index, size - index - count);
            Truncate(size - count);
        }

        public int RemoveAll(Predicate<T> match)
        {
            if (match == null) throw Error.Null("match");
            int kept = 0;
            for (int i = 0; i < size; i++)
                if (!match(items[i])) items[kept++] = items[i];
            int removed = size - kept;
            if (removed > 0) Truncate(kept);
            return removed;
        }

        internal void RemoveLast()
        {
            int last = --size;
            if (Intrinsics.ContainsReferences<T>()) items[last] = default(T);
            version++;
        }

        private void Truncate(int count)
        {
            Array.Release(items, count, size - count);
            size = count;
            version++;
        }

        public void TrimExcess()
        {
            if (size < (int)(items.Length * 0.9)) Capacity = size;
        }

        public bool Contains(T item) => IndexOf(item) >= 0;
        public int IndexOf(T item) => Array.IndexOf(items, item, 0, size);
        public int IndexOf(T item, int index) => IndexOf(item, index, size - index);
        public int IndexOf(T item, int index, int count) => Array.IndexOf(Forward(index, count), item, index, count);
        public int LastIndexOf(T item) => LastIndexOf(item, size - 1, size);
        public int LastIndexOf(T item, int index) => LastIndexOf(item, index, index + 1);
        public int LastIndexOf(T item, int index, int count) =>
            size == 0 ? -1 : Array.LastIndexOf(Backward(index, count), item, index, count);
        public int BinarySearch(T item) => BinarySearch(0, size, item, null);
        public int BinarySearch(T item, IComparer<T> comparer) => BinarySearch(0, size, item, comparer);
        public int BinarySearch(int index, int count, T item, IComparer<T> comparer) =>
            Array.BinarySearch(Range(index, count), index, count, item, comparer);

        public bool Exists(Predicate<T> match) => FindIndex(match) >= 0;
        public T Find(Predicate<T> match) => Array.ItemOrDefault(items, FindIndex(match));
        public T FindLast(Predicate<T> match) => Array.ItemOrDefault(items, FindLastIndex(match));
        public int FindIndex(Predicate<T> match) => Array.FindIndex(items, 0, size, match);
        public int FindIndex(int startIndex, Predicate<T> match) => FindIndex(startIndex, size - startIndex, match);
        public int FindIndex(int startIndex, int count, Predicate<T> match) =>
            Array.FindIndex(Forward(startIndex, count), startIndex, count, match);
        public int FindLastIndex(Predicate<T> match) => FindLastIndex(size - 1, size, match);
        public int FindLastIndex(int startIndex, Predicate<T> match) =>
            FindLastIndex(startIndex, startIndex + 1, match);
        public int FindLastIndex(int startIndex, int count, Predicate<T> match) =>
            Array.FindLastIndex(size == 0 ? Array.Empty<T>() : Backward(startIndex, count), startIndex, count, match);

        public List<T> FindAll(Predicate<T> match)
        {
            if (match == null) throw Error.Null("match");
            var found = new List<T>();
            for (int i = 0; i < size; i++)
                if (match(items[i])) found.Add(items[i]);
            return found;
        }

        public bool TrueForAll(Predicate<T> match)
        {
            if (match == null) throw Error.Null("match");
            for (int i = 0; i < size; i++)
                if (!match(items[i])) return false;
            return true;
        }

        public void ForEach(Action<T> action)
        {
            if (action == null) throw Error.Null("action");
            foreach (T item in this) action(item);
        }

        public List<TOutput> ConvertAll<TOutput>(Converter<T, TOutput> converter)
        {
            if (converter == null) throw Error.Null("converter");
            var converted = new List<TOutput>(size);
            for (int i = 0; i < size; i++) converted.Add(converter(items[i]));
            return converted;
        }

        public void Reverse() => Reverse(0, size);

        public void Reverse(int index, int count)
        {
            Array.ReverseItems(Range(index, count), index, count);
            version++;
        }

        public void Sort() => Sort(0, size, null);
        public void Sort(IComparer<T> comparer) => Sort(0, size, comparer);

        public void Sort(int index, int count, IComparer<T> comparer)
        {
            Array.Sort(Range(index, count), index, count, comparer);
            version++;
        }

        public void Sort(Comparison<T> comparison) => Array.Sort(items, size, comparison);

        public T[] ToArray() => Array.Slice(items, 0, size);
        public List<T> GetRange(int index, int count) =>
            new List<T> { items = Array.Slice(Range(index, count), index, count), size = count };
        public ReadOnlyCollection<T> AsReadOnly() => new ReadOnlyCollection<T>(this);
        public void CopyTo(T[] array) => CopyTo(array, 0);
        public void CopyTo(T[] array, int arrayIndex) => Array.Copy(items, 0, array, arrayIndex, size);
        public void CopyTo(int index, T[] array, int arrayIndex, int count) =>
            Array.Copy(Range(index, count), index, array, arrayIndex, count);
        public Enumerator GetEnumerator() => new Enumerator(this);

        // The storage, once a part of it has been checked to be in use.
        private T[] Range(int index, int count)
        {
            Check.Range(size, index, count);
            return items;
        }

        private T[] Forward(int index, int count)
        {
            Check.Span(size, index, count);
            return items;
        }

        private T[] Backward(int index, int count)
        {
            Check.BackwardSpan(size, index, count);
            return items;
        }

        bool ICollection<T>.IsReadOnly => false;
        bool IList.IsReadOnly => false;
        bool IList.IsFixedSize => false;
        bool ICollection.IsSynchronized => false;
        object ICollection.SyncRoot => this;
        object IList.this[int index] { get => this[index]; set => this[index] = Check.Cast<T>(value, "value"); }

        int IList.Add(object item)
        {
            Add(Check.Cast<T>(item, "value"));
            return size - 1;
        }

        bool IList.Contains(object item) => Check.Fits<T>(item) && Contains((T)item);
        int IList.IndexOf(object item) => Check.Fits<T>(item) ? IndexOf((T)item) : -1;
        void IList.Insert(int index, object item) => Insert(index, Check.Cast<T>(item, "value"));

        void IList.Remove(object item)
        {
            if (Check.Fits<T>(item)) Remove((T)item);
        }

        void ICollection.CopyTo(Array array, int arrayIndex) => Sequences.CopyTo(ToArray(), array, arrayIndex);
        IEnumerator<T> IEnumerable<T>.GetEnumerator() => GetEnumerator();
        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        [Serializable]
        public struct Enumerator : IEnumerator<T>
        {
            private readonly List<T> list;
            private readonly int version;

            // Zero before the first item and -1 after the last.
            private int next;
            private T current;

            internal Enumerator(List<T> list)
            {
                this.list = list;
                version = list.version;
                next = 0;
                current = default(T);
            }

            public T Current => current;
            object IEnumerator.Current => next > 0 ? current : throw Error.NotPositioned();

            [MethodImpl(MethodImplOptions.AggressiveInlining)]
            public bool MoveNext()
            {
                if (version != list.version) throw Error.Modified();
                if ((uint)next < (uint)list.size)
                {
                    current = list.items[next++];
                    return true;
                }
                next = -1;
                current = default(T);
                return false;
            }

            void IEnumerator.Reset() => this = version == list.version ? new Enumerator(list) : throw Error.Modified();
            public void Dispose() { }
        }
    }
}
