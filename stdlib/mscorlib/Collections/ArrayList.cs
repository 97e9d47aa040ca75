namespace System.Collections
{
    [Serializable]
    public partial class ArrayList : IList, ICloneable
    {
        private object[] items;
        private int size, version;

        public ArrayList() => items = Array.Empty<object>();
        public ArrayList(int capacity) =>
            items = capacity >= 0 ? new object[capacity] : throw Error.Negative("capacity");
        public ArrayList(ICollection c) : this((c ?? throw Error.Null("c")).Count) => AddRange(c);

        public virtual int Count => size;
        public virtual bool IsReadOnly => false;
        public virtual bool IsFixedSize => false;
        public virtual bool IsSynchronized => false;
        public virtual object SyncRoot => this;

        public virtual int Capacity
        {
            get => items.Length;
            set => Array.Resize(ref items,
                value >= Count ? Math.Max(value, value == 0 ? 4 : 0)
                : throw Error.OutOfRange("value", "capacity was less than the current size."));
        }

        public virtual object this[int index]
        {
            get => (uint)index < (uint)size ? items[index] : throw Error.Index();
            set
            {
                items[index] = (uint)index < (uint)size ? value : throw Error.Index();
                version++;
            }
        }

        // Views override the members above and the next three; the rest are written in terms of those.
        public virtual int Add(object value)
        {
            object[] storage = items;
            int index = size++;
            if ((uint)index >= (uint)storage.Length) storage = items = Array.Enlarge(storage, index + 1);
            Array.At(storage, index) = value;
            version++;
            return index;
        }

        internal virtual int Version => version;

        /// Replaces a checked range by the given items.
        internal virtual void Splice(int index, int count, object[] replacement)
        {
            int grown = size - count + replacement.Length;
            if (grown > items.Length) items = Array.Enlarge(items, grown);
            Array.Copy(items, index + count, items, index + replacement.Length, size - index - count);
            Array.Move(replacement, 0, items, index, replacement.Length);
            Array.Release(items, grown, size - grown);
            size = grown;
            version++;
        }

        public static ArrayList Adapter(IList list) => new View(list, false, false);
        public static ArrayList ReadOnly(ArrayList list) => new View(list, true, true);
        public static IList ReadOnly(IList list) => new View(list, true, true);
        public static ArrayList FixedSize(ArrayList list) => new View(list, false, true);
        public static IList FixedSize(IList list) => new View(list, false, true);
        public static ArrayList Synchronized(ArrayList list) => new SynchronizedView(list);
        public static IList Synchronized(IList list) => new SynchronizedView(list);

        public static ArrayList Repeat(object value, int count)
        {
            if (count < 0) throw Error.Negative("count");
            var list = new ArrayList(Math.Max(count, 4));
            while (list.size < count) list.Add(value);
            return list;
        }

        public virtual void AddRange(ICollection c) => InsertRange(Count, c);
        public virtual void Insert(int index, object value) => InsertRange(index, new[] { value });
        public virtual void InsertRange(int index, ICollection c) =>
            Splice((uint)index <= (uint)Count ? index : throw Error.Index(), 0, Contents(c));

        public virtual void SetRange(int index, ICollection c)
        {
            if (index < 0 || index > Count - (c ?? throw Error.Null("c")).Count) throw Error.Index();
            Splice(index, c.Count, Contents(c));
        }

        public virtual void Clear() => RemoveRange(0, Count);
        public virtual void RemoveAt(int index) =>
            RemoveRange((uint)index < (uint)Count ? index : throw Error.Index(), 1);

        public virtual void Remove(object obj)
        {
            int index = IndexOf(obj);
            if (index >= 0) RemoveAt(index);
        }

        public virtual void RemoveRange(int index, int count)
        {
            Check.Range(Count, index, count);
            Splice(index, count, Array.Empty<object>());
        }

        public virtual void TrimToSize() => Capacity = Count;

        public virtual bool Contains(object item) => IndexOf(item) >= 0;
        public virtual int IndexOf(object value) => IndexOf(value, 0);
        public virtual int IndexOf(object value, int startIndex) => IndexOf(value, startIndex, Count - startIndex);

        public virtual int IndexOf(object value, int startIndex, int count)
        {
            Check.Span(Count, startIndex, count);
            for (int i = startIndex; i < startIndex + count; i++)
                if (Equals(this[i], value)) return i;
            return -1;
        }

        public virtual int LastIndexOf(object value) => LastIndexOf(value, Count - 1);
        public virtual int LastIndexOf(object value, int startIndex) => LastIndexOf(value, startIndex, startIndex + 1);
        public virtual int LastIndexOf(object value, int startIndex, int count) =>
            Array.LastIndexOf((Array)ToArray(), value, startIndex, count);
        public virtual int BinarySearch(object value) => BinarySearch(value, null);
        public virtual int BinarySearch(object value, IComparer comparer) => BinarySearch(0, Count, value, comparer);

        public virtual int BinarySearch(int index, int count, object value, IComparer comparer)
        {
            Check.Range(Count, index, count);
            return Array.BinarySearch(this is View ? ToArray() : items, index, count, value, comparer);
        }

        public virtual void Sort() => Sort(null);
        public virtual void Sort(IComparer comparer) => Sort(0, Count, comparer);

        public virtual void Sort(int index, int count, IComparer comparer)
        {
            object[] part = Slice(index, count);
            Array.Sort(part, (comparer ?? Comparer.Default).Compare);
            Splice(index, count, part);
        }

        public virtual void Reverse() => Reverse(0, Count);

        public virtual void Reverse(int index, int count)
        {
            object[] part = Slice(index, count);
            Array.Reverse(part);
            Splice(index, count, part);
        }

        public virtual object Clone() => new ArrayList(this);
        public virtual object[] ToArray() => Slice(0, Count);

        public virtual Array ToArray(Type type)
        {
            Array array = Array.CreateInstance(type ?? throw Error.Null("type"), Count);
            CopyTo(array);
            return array;
        }

        public virtual void CopyTo(Array array) => CopyTo(array, 0);
        public virtual void CopyTo(Array array, int arrayIndex) => CopyTo(0, array, arrayIndex, Count);
        public virtual void CopyTo(int index, Array array, int arrayIndex, int count) =>
            Slice(index, count).CopyTo(array, arrayIndex);

        public virtual ArrayList GetRange(int index, int count)
        {
            Check.Range(Count, index, count);
            return new Range(this, index, count);
        }

        public virtual IEnumerator GetEnumerator() => new Enumerator(this);
        public virtual IEnumerator GetEnumerator(int index, int count) => GetRange(index, count).GetEnumerator();

        private object[] Slice(int index, int count)
        {
            Check.Range(Count, index, count);
            var part = new object[count];
            for (int i = 0; i < count; i++) part[i] = this[index + i];
            return part;
        }

        private static object[] Contents(ICollection c)
        {
            var contents = new object[(c ?? throw Error.Null("c")).Count];
            c.CopyTo(contents, 0);
            return contents;
        }

        private sealed class Enumerator : IEnumerator
        {
            private readonly ArrayList list;
            private readonly int version;

            // Zero before the first item and -1 after the last.
            private int next;
            private object current;

            public Enumerator(ArrayList list)
            {
                this.list = list;
                version = list.Version;
            }

            public object Current => next > 0 ? current : throw Error.NotPositioned();

            public bool MoveNext()
            {
                if (version != list.Version) throw Error.Modified();
                if ((uint)next < (uint)list.Count) current = list[next++];
                else next = -1;
                return next > 0;
            }

            public void Reset() => next = version == list.Version ? 0 : throw Error.Modified();
        }
    }
}
