namespace System.Collections.Specialized
{
    public enum NotifyCollectionChangedAction { Add, Remove, Replace, Move, Reset }
    public delegate void NotifyCollectionChangedEventHandler(object sender, NotifyCollectionChangedEventArgs e);

    public interface INotifyCollectionChanged
    {
        event NotifyCollectionChangedEventHandler CollectionChanged;
    }

    public class NotifyCollectionChangedEventArgs : EventArgs
    {
        public NotifyCollectionChangedEventArgs(NotifyCollectionChangedAction action) => Action = action;
        public NotifyCollectionChangedEventArgs(NotifyCollectionChangedAction action, object changedItem)
            : this(action, changedItem, -1) { }
        public NotifyCollectionChangedEventArgs(NotifyCollectionChangedAction action, object changedItem, int index)
            : this(action, changedItem, changedItem, index, index) { }
        public NotifyCollectionChangedEventArgs(NotifyCollectionChangedAction action, object newItem, object oldItem,
            int index) : this(action, newItem, oldItem, index, index) { }
        public NotifyCollectionChangedEventArgs(NotifyCollectionChangedAction action, object changedItem, int index,
            int oldIndex) : this(action, changedItem, changedItem, index, oldIndex) { }

        private NotifyCollectionChangedEventArgs(NotifyCollectionChangedAction action, object newItem, object oldItem,
            int index, int oldIndex) : this(action)
        {
            if (action != NotifyCollectionChangedAction.Remove)
            {
                NewItems = Array.AsReadOnly(new[] { newItem });
                NewStartingIndex = index;
            }
            if (action != NotifyCollectionChangedAction.Add)
            {
                OldItems = Array.AsReadOnly(new[] { oldItem });
                OldStartingIndex = oldIndex;
            }
        }

        public NotifyCollectionChangedAction Action { get; }
        public IList NewItems { get; }
        public IList OldItems { get; }
        public int NewStartingIndex { get; } = -1;
        public int OldStartingIndex { get; } = -1;
    }
}
