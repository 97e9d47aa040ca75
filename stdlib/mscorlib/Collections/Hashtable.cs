using System.Collections.Generic;
using System.Runtime.CompilerServices;

namespace System.Collections
{
    /// Open addressing over a prime number of slots. A slot is never moved within its array, so one writer and many
    /// readers may share a table.
    [Serializable]
    public class Hashtable : IDictionary, ICloneable
    {
        private struct Slot
        {
            // Null if the slot was never used; the array itself once its entry is removed.
            public object Key;
            public object Value;
            public int Hash;
        }

        private const double LoadFactor = 0.72;

        private Slot[] slots;
        private int count, occupied, version;
        private readonly IEqualityComparer comparer;

        public Hashtable() : this(0) { }
        public Hashtable(int capacity) : this(capacity, null) { }
        public Hashtable(int capacity, float loadFactor) : this(capacity, null) { }
        public Hashtable(int capacity, float loadFactor, IEqualityComparer equalityComparer)
            : this(capacity, equalityComparer) { }
        public Hashtable(IEqualityComparer equalityComparer) : this(0, equalityComparer) { }

        public Hashtable(int capacity, IEqualityComparer equalityComparer)
        {
            if (capacity < 0) throw Error.Negative("capacity");
            slots = new Slot[Primes.AtLeast((int)(capacity / LoadFactor))];
            comparer = equalityComparer;
        }

        public Hashtable(IDictionary d) : this(d, null) { }
        public Hashtable(IDictionary d, float loadFactor) : this(d, null) { }

        public Hashtable(IDictionary d, IEqualityComparer equalityComparer)
            : this((d ?? throw Error.Null("d")).Count, equalityComparer)
        {
            for (IDictionaryEnumerator entries = d.GetEnumerator(); entries.MoveNext();)
                Add(entries.Key, entries.Value);
        }

        public virtual int Count => count;
        public virtual bool IsReadOnly => false;
        public virtual bool IsFixedSize => false;
        public virtual bool IsSynchronized => false;
        public virtual object SyncRoot => this;
        public virtual ICollection Keys => new DictionaryView(this, true);
        public virtual ICollection Values => new DictionaryView(this, false);
        protected IEqualityComparer EqualityComparer => comparer;

        public virtual object this[object key]
        {
            get
            {
                Slot[] table = slots;
                int index = Find(table, key, GetHash(Checked(key)));
                return index < 0 ? null : table[index].Value;
            }
            set => Put(key, value, true);
        }

        public static Hashtable Synchronized(Hashtable table) =>
            new SynchronizedTable(table ?? throw Error.Null("table"));
        public virtual void Add(object key, object value) => Put(key, value, false);
        public virtual bool Contains(object key) => ContainsKey(key);
        public virtual bool ContainsKey(object key) => Find(slots, key, GetHash(Checked(key))) >= 0;
        public virtual bool ContainsValue(object value) => new ArrayList(Values).Contains(value);

        public virtual void Remove(object key)
        {
            int index = Find(slots, key, GetHash(Checked(key)));
            if (index < 0) return;
            slots[index].Key = slots;
            slots[index].Value = null;
            count--;
            version++;
        }

        public virtual void Clear()
        {
            slots = new Slot[slots.Length];
            count = occupied = 0;
            version++;
        }

        public virtual object Clone() => new Hashtable(this, comparer);
        public virtual void CopyTo(Array array, int arrayIndex) => DictionaryView.Copy(this, array, arrayIndex);
        public virtual IDictionaryEnumerator GetEnumerator() => new SlotEnumerator(this);
        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
        protected virtual int GetHash(object key) => comparer == null ? key.GetHashCode() : comparer.GetHashCode(key);
        protected virtual bool KeyEquals(object item, object key) =>
            item == key || (comparer == null ? item.Equals(key) : comparer.Equals(item, key));

        private static object Checked(object key) =>
            key ?? throw new ArgumentNullException("key", "Key cannot be null.");

        /// The key's slot, or the complement of the unused one that ended the search.
        private int Find(Slot[] table, object key, int hash)
        {
            uint size = (uint)table.Length, index = (uint)(hash & int.MaxValue) % size, stride = 0;
            for (object item; (item = table[index].Key) != null; index = (index + stride) % size)
            {
                if (key != null && table[index].Hash == hash && item != table && KeyEquals(item, key))
                    return (int)index;
                if (stride == 0) stride = 1 + (uint)(hash & int.MaxValue) * 101 % (size - 1);
            }
            return ~(int)index;
        }

        private void Put(object key, object value, bool replace)
        {
            int hash = GetHash(Checked(key)), index = Find(slots, key, hash);
            if (index >= 0 && !replace)
                throw Error.Argument("Item has already been added. Key in dictionary: '" + slots[index].Key
                    + "'  Key being added: '" + key + "'");
            version++;
            if (index >= 0)
            {
                slots[index].Value = value;
                return;
            }
            if (occupied >= (int)(slots.Length * LoadFactor))
            {
                Rehash();
                index = Find(slots, null, hash);
            }
            slots[~index].Hash = hash;
            slots[~index].Value = value;
            Intrinsics.VolatileWrite(ref slots[~index].Key, key);
            count++;
            occupied++;
        }

        private void Rehash()
        {
            var table = new Slot[count > occupied / 2 ? Primes.AtLeast(2 * slots.Length) : slots.Length];
            foreach (Slot slot in slots)
                if (slot.Key != null && slot.Key != slots) table[~Find(table, null, slot.Hash)] = slot;
            slots = table;
            occupied = count;
        }

        private sealed class SlotEnumerator : IDictionaryEnumerator
        {
            private readonly Hashtable table;
            private readonly int version;
            private int index;
            private DictionaryEntry current;

            public SlotEnumerator(Hashtable table)
            {
                this.table = table;
                version = table.version;
                Reset();
            }

            public DictionaryEntry Entry => current.Key != null ? current : throw Error.NotPositioned();
            public object Current => Entry;
            public object Key => Entry.Key;
            public object Value => Entry.Value;

            public bool MoveNext()
            {
                Slot[] slots = Slots();
                current = default(DictionaryEntry);
                while (current.Key == null && index > 0)
                    if (slots[--index].Key != slots)
                        current = new DictionaryEntry(slots[index].Key, slots[index].Value);
                return current.Key != null;
            }

            public void Reset()
            {
                index = Slots().Length;
                current = default(DictionaryEntry);
            }

            private Slot[] Slots() => version == table.version ? table.slots : throw Error.Modified();
        }

        private sealed class SynchronizedTable : Hashtable
        {
            private readonly Hashtable inner;

            public SynchronizedTable(Hashtable inner) => this.inner = inner;

            public override int Count => inner.Count;
            public override bool IsSynchronized => true;
            public override object SyncRoot => inner.SyncRoot;

            public override object this[object key]
            {
                get => inner[key];
                set
                {
                    lock (SyncRoot) inner[key] = value;
                }
            }

            public override bool ContainsKey(object key) => inner.ContainsKey(key);
            public override IDictionaryEnumerator GetEnumerator() => inner.GetEnumerator();

            public override void Add(object key, object value)
            {
                lock (SyncRoot) inner.Add(key, value);
            }

            public override void Remove(object key)
            {
                lock (SyncRoot) inner.Remove(key);
            }

            public override void Clear()
            {
                lock (SyncRoot) inner.Clear();
            }

            public override object Clone()
            {
                lock (SyncRoot) return Synchronized((Hashtable)inner.Clone());
            }
        }
    }
}
