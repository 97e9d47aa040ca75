using System.Collections.Generic;

namespace System.Collections.ObjectModel
{
    [Serializable]
    public class Collection<T> : IList<T>, IList, IReadOnlyList<T>
    {
        public Collection() => Items = new List<T>();
        public Collection(IList<T> list) => Items = list ?? throw Error.Null("list");

        protected IList<T> Items { get; }
        public int Count => Items.Count;
        public T this[int index] { get => Items[index]; set => SetItem(Writable(index, Count), value); }
        public void Add(T item) => Insert(Count, item);
        public void Insert(int index, T item) => InsertItem(Writable(index, Count + 1), item);
        public void RemoveAt(int index) => RemoveItem(Writable(index, Count));

        public bool Remove(T item)
        {
            if (Items.IsReadOnly) throw Error.ReadOnly();
            int index = IndexOf(item);
            if (index >= 0) RemoveItem(index);
            return index >= 0;
        }

        public void Clear()
        {
            if (Items.IsReadOnly) throw Error.ReadOnly();
            ClearItems();
        }

        public bool Contains(T item) => Items.Contains(item);
        public int IndexOf(T item) => Items.IndexOf(item);
        public void CopyTo(T[] array, int index) => Items.CopyTo(array, index);
        public IEnumerator<T> GetEnumerator() => Items.GetEnumerator();

        protected virtual void ClearItems() => Items.Clear();
        protected virtual void InsertItem(int index, T item) => Items.Insert(index, item);
        protected virtual void RemoveItem(int index) => Items.RemoveAt(index);
        protected virtual void SetItem(int index, T item) => Items[index] = item;
        private int Writable(int index, int limit) =>
            Items.IsReadOnly ? throw Error.ReadOnly() : (uint)index < (uint)limit ? index : throw Error.Index();

        bool ICollection<T>.IsReadOnly => Items.IsReadOnly;
        bool IList.IsReadOnly => Items.IsReadOnly;
        bool IList.IsFixedSize => (Items as IList)?.IsFixedSize ?? Items.IsReadOnly;
        bool ICollection.IsSynchronized => false;
        object ICollection.SyncRoot => (Items as ICollection)?.SyncRoot ?? this;
        object IList.this[int index] { get => this[index]; set => this[index] = Check.Cast<T>(value, "value"); }

        int IList.Add(object value)
        {
            Add(Check.Cast<T>(value, "value"));
            return Count - 1;
        }

        bool IList.Contains(object value) => Check.Fits<T>(value) && Contains((T)value);
        int IList.IndexOf(object value) => Check.Fits<T>(value) ? IndexOf((T)value) : -1;
        void IList.Insert(int index, object value) => Insert(index, Check.Cast<T>(value, "value"));

        void IList.Remove(object value)
        {
            if (Check.Fits<T>(value)) Remove((T)value);
        }

        void ICollection.CopyTo(Array array, int index) =>
            Sequences.CopyTo(Sequences.ToArray(Items, Count), array, index);
        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
    }

    [Serializable]
    public abstract class KeyedCollection<TKey, TItem> : Collection<TItem>
    {
        private readonly Dictionary<TKey, TItem> byKey;

        protected KeyedCollection() : this(null) { }
        protected KeyedCollection(IEqualityComparer<TKey> comparer) => byKey = new Dictionary<TKey, TItem>(comparer);
        protected KeyedCollection(IEqualityComparer<TKey> comparer, int dictionaryCreationThreshold)
            : this(comparer) { }

        public IEqualityComparer<TKey> Comparer => byKey.Comparer;
        protected IDictionary<TKey, TItem> Dictionary => byKey;
        public TItem this[TKey key] => byKey[key];
        public bool Contains(TKey key) => byKey.ContainsKey(key);
        public bool Remove(TKey key) => byKey.TryGetValue(key, out TItem item) && Remove(item);

        protected abstract TKey GetKeyForItem(TItem item);

        protected void ChangeItemKey(TItem item, TKey newKey)
        {
            if (!Contains(item)) throw Error.Argument("The specified item does not exist in this KeyedCollection.");
            Rekey(GetKeyForItem(item), newKey, item);
        }

        protected override void ClearItems()
        {
            base.ClearItems();
            byKey.Clear();
        }

        protected override void InsertItem(int index, TItem item)
        {
            TKey key = GetKeyForItem(item);
            if (key != null) byKey.Add(key, item);
            base.InsertItem(index, item);
        }

        protected override void RemoveItem(int index)
        {
            TKey key = GetKeyForItem(Items[index]);
            if (key != null) byKey.Remove(key);
            base.RemoveItem(index);
        }

        protected override void SetItem(int index, TItem item)
        {
            Rekey(GetKeyForItem(Items[index]), GetKeyForItem(item), item);
            base.SetItem(index, item);
        }

        private void Rekey(TKey old, TKey key, TItem item)
        {
            if (key != null && !Comparer.Equals(old, key) && byKey.ContainsKey(key)) throw Error.DuplicateKey();
            if (old != null) byKey.Remove(old);
            if (key != null) byKey[key] = item;
        }
    }
}
