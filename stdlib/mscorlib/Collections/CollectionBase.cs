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
        private static void Complete(Action notify, Action undo)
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
}
