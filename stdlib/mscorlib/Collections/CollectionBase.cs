namespace System.Collections
{
    [Serializable]
    public abstract class CollectionBase : IList
    {
        protected CollectionBase() => InnerList = new ArrayList();
        protected CollectionBase(int capacity) => InnerList = new ArrayList(capacity);

        protected ArrayList InnerList { get; }
        protected IList List => this;
        public int Count => InnerList.Count;
        public int Capacity { get => InnerList.Capacity; set => InnerList.Capacity = value; }
        public IEnumerator GetEnumerator() => InnerList.GetEnumerator();

        public void Clear()
        {
            OnClear();
            InnerList.Clear();
            OnClearComplete();
        }

        public void RemoveAt(int index)
        {
            object value = InnerList[index];
            OnValidate(value);
            Remove(index, value);
        }

        protected virtual void OnValidate(object value)
        {
            if (value == null) throw Error.Null("value");
        }

        protected virtual void OnClear() { }
        protected virtual void OnClearComplete() { }
        protected virtual void OnInsert(int index, object value) { }
        protected virtual void OnInsertComplete(int index, object value) { }
        protected virtual void OnRemove(int index, object value) { }
        protected virtual void OnRemoveComplete(int index, object value) { }
        protected virtual void OnSet(int index, object oldValue, object newValue) { }
        protected virtual void OnSetComplete(int index, object oldValue, object newValue) { }

        bool IList.IsReadOnly => false;
        bool IList.IsFixedSize => false;
        bool ICollection.IsSynchronized => false;
        object ICollection.SyncRoot => InnerList.SyncRoot;

        object IList.this[int index]
        {
            get => InnerList[index];
            set
            {
                object old = InnerList[index];
                OnValidate(value);
                OnSet(index, old, value);
                InnerList[index] = value;
                Complete(() => OnSetComplete(index, old, value), () => InnerList[index] = old);
            }
        }

        bool IList.Contains(object value) => InnerList.Contains(value);
        int IList.IndexOf(object value) => InnerList.IndexOf(value);
        void ICollection.CopyTo(Array array, int index) => InnerList.CopyTo(array, index);

        int IList.Add(object value)
        {
            int index = Count;
            List.Insert(index, value);
            return index;
        }

        void IList.Insert(int index, object value)
        {
            if ((uint)index > (uint)Count) throw Error.Index();
            OnValidate(value);
            OnInsert(index, value);
            InnerList.Insert(index, value);
            Complete(() => OnInsertComplete(index, value), () => InnerList.RemoveAt(index));
        }

        void IList.Remove(object value)
        {
            OnValidate(value);
            int index = InnerList.IndexOf(value);
            Remove(index >= 0 ? index
                : throw Error.Argument(
                "Cannot remove the specified item because it was not found in the specified Collection."), value);
        }

        private void Remove(int index, object value)
        {
            OnRemove(index, value);
            InnerList.RemoveAt(index);
            Complete(() => OnRemoveComplete(index, value), () => InnerList.Insert(index, value));
        }

        /// A change is taken back if the subclass objects to it afterwards.
        internal static void Complete(Action notify, Action undo)
        {
            try
            {
                notify();
            }
            catch
            {
                undo();
                throw;
            }
        }
    }

    [Serializable]
    public abstract class ReadOnlyCollectionBase : ICollection
    {
        protected ArrayList InnerList { get; } = new ArrayList();
        public virtual int Count => InnerList.Count;
        public virtual IEnumerator GetEnumerator() => InnerList.GetEnumerator();
        bool ICollection.IsSynchronized => false;
        object ICollection.SyncRoot => InnerList.SyncRoot;
        void ICollection.CopyTo(Array array, int index) => InnerList.CopyTo(array, index);
    }

    [Serializable]
    public abstract class DictionaryBase : IDictionary
    {
        protected Hashtable InnerHashtable { get; } = new Hashtable();
        protected IDictionary Dictionary => this;
        public int Count => InnerHashtable.Count;
        public void CopyTo(Array array, int index) => InnerHashtable.CopyTo(array, index);
        public IDictionaryEnumerator GetEnumerator() => InnerHashtable.GetEnumerator();

        public void Clear()
        {
            OnClear();
            InnerHashtable.Clear();
            OnClearComplete();
        }

        protected virtual object OnGet(object key, object currentValue) => currentValue;
        protected virtual void OnValidate(object key, object value) { }
        protected virtual void OnClear() { }
        protected virtual void OnClearComplete() { }
        protected virtual void OnInsert(object key, object value) { }
        protected virtual void OnInsertComplete(object key, object value) { }
        protected virtual void OnRemove(object key, object value) { }
        protected virtual void OnRemoveComplete(object key, object value) { }
        protected virtual void OnSet(object key, object oldValue, object newValue) { }
        protected virtual void OnSetComplete(object key, object oldValue, object newValue) { }

        bool IDictionary.IsReadOnly => false;
        bool IDictionary.IsFixedSize => false;
        bool ICollection.IsSynchronized => false;
        object ICollection.SyncRoot => InnerHashtable.SyncRoot;
        ICollection IDictionary.Keys => InnerHashtable.Keys;
        ICollection IDictionary.Values => InnerHashtable.Values;

        object IDictionary.this[object key]
        {
            get
            {
                object value = InnerHashtable[key];
                OnGet(key, value);
                return value;
            }
            set
            {
                OnValidate(key, value);
                object old = InnerHashtable[key];
                Action undo = () => InnerHashtable.Remove(key);
                if (InnerHashtable.Contains(key)) undo = () => InnerHashtable[key] = old;
                OnSet(key, old, value);
                InnerHashtable[key] = value;
                CollectionBase.Complete(() => OnSetComplete(key, old, value), undo);
            }
        }

        bool IDictionary.Contains(object key) => InnerHashtable.Contains(key);
        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        void IDictionary.Add(object key, object value)
        {
            OnValidate(key, value);
            OnInsert(key, value);
            InnerHashtable.Add(key, value);
            CollectionBase.Complete(() => OnInsertComplete(key, value), () => InnerHashtable.Remove(key));
        }

        void IDictionary.Remove(object key)
        {
            if (!InnerHashtable.Contains(key)) return;
            object value = InnerHashtable[key];
            OnValidate(key, value);
            OnRemove(key, value);
            InnerHashtable.Remove(key);
            CollectionBase.Complete(() => OnRemoveComplete(key, value), () => InnerHashtable.Add(key, value));
        }
    }
}
