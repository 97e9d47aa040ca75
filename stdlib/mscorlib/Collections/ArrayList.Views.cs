namespace System.Collections
{
    public partial class ArrayList
    {
        /// Another list, seen as an ArrayList.
        private class View : ArrayList
        {
            protected readonly IList inner;
            private readonly bool readOnly, fixedSize;

            public View(IList list, bool readOnly, bool fixedSize)
            {
                inner = list ?? throw Error.Null("list");
                this.readOnly = readOnly;
                this.fixedSize = fixedSize;
            }

            public override int Count => inner.Count;
            public override int Capacity { get => Count; set { } }
            public override bool IsReadOnly => readOnly || inner.IsReadOnly;
            public override bool IsFixedSize => fixedSize || inner.IsFixedSize;
            public override object SyncRoot => inner.SyncRoot;
            public override object this[int index] { get => inner[index]; set => inner[index] = readOnly
                ? throw Error.ReadOnly() : value; }
            internal override int Version => (inner as ArrayList)?.Version ?? 0;

            public override int Add(object value)
            {
                Insert(Count, value);
                return Count - 1;
            }

            internal override void Splice(int index, int count, object[] replacement)
            {
                if (readOnly || fixedSize && count != replacement.Length)
                    throw readOnly ? Error.ReadOnly() : Error.FixedSize();
                for (; count > replacement.Length; count--) inner.RemoveAt(index + count - 1);
                for (int i = 0; i < replacement.Length; i++)
                {
                    if (i < count) inner[index + i] = replacement[i];
                    else inner.Insert(index + i, replacement[i]);
                }
            }
        }

        private sealed class Range : View
        {
            private readonly int start;
            private int length, seen;

            public Range(ArrayList list, int start, int length) : base(list, false, false)
            {
                this.start = start;
                this.length = length;
                seen = list.Version;
            }

            public override int Count =>
                seen == Version ? length
                : throw Error.InvalidOperation(
                "This range in the underlying list is invalid. A possible cause is that elements were removed.");

            public override object this[int index]
            {
                get => inner[start + Checked(index)];
                set => Splice(Checked(index), 1, new[] { value });
            }

            internal override void Splice(int index, int count, object[] replacement)
            {
                ((ArrayList)inner).Splice(start + index, count, replacement);
                length += replacement.Length - count;
                seen = Version;
            }

            private int Checked(int index) => (uint)index < (uint)Count ? index : throw Error.Index();
        }

        private sealed class SynchronizedView : View
        {
            public SynchronizedView(IList list) : base(list, false, false) { }

            public override bool IsSynchronized => true;

            public override object this[int index]
            {
                get
                {
                    lock (SyncRoot) return inner[index];
                }
                set
                {
                    lock (SyncRoot) inner[index] = value;
                }
            }

            public override int Add(object value)
            {
                lock (SyncRoot) return base.Add(value);
            }

            public override void AddRange(ICollection c)
            {
                lock (SyncRoot) base.AddRange(c);
            }

            public override void Remove(object obj)
            {
                lock (SyncRoot) base.Remove(obj);
            }

            public override void Clear()
            {
                lock (SyncRoot) base.Clear();
            }

            public override int IndexOf(object value)
            {
                lock (SyncRoot) return base.IndexOf(value);
            }

            public override object[] ToArray()
            {
                lock (SyncRoot) return base.ToArray();
            }

            internal override void Splice(int index, int count, object[] replacement)
            {
                lock (SyncRoot) base.Splice(index, count, replacement);
            }
        }
    }
}
