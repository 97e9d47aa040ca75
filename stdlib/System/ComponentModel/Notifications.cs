namespace System.ComponentModel
{
    public interface INotifyPropertyChanged
    {
        event PropertyChangedEventHandler PropertyChanged;
    }

    public delegate void PropertyChangedEventHandler(object sender, PropertyChangedEventArgs e);

    public class PropertyChangedEventArgs : EventArgs
    {
        public PropertyChangedEventArgs(string propertyName) => PropertyName = propertyName;

        public virtual string PropertyName { get; }
    }

    public interface INotifyPropertyChanging
    {
        event PropertyChangingEventHandler PropertyChanging;
    }

    public delegate void PropertyChangingEventHandler(object sender, PropertyChangingEventArgs e);

    public class PropertyChangingEventArgs : EventArgs
    {
        public PropertyChangingEventArgs(string propertyName) => PropertyName = propertyName;

        public virtual string PropertyName { get; }
    }

    public class CancelEventArgs : EventArgs
    {
        public CancelEventArgs() { }
        public CancelEventArgs(bool cancel) => Cancel = cancel;

        public bool Cancel { get; set; }
    }

    [Serializable]
    public class Win32Exception : Runtime.InteropServices.ExternalException
    {
        public Win32Exception(string message) : base(message) { }
        public Win32Exception(int error)
            : this(error, NativeSystem.Query(SystemText.ErrorMessage, error.ToString())) { }
        public Win32Exception(int error, string message) : base(message) => NativeErrorCode = error;

        public int NativeErrorCode { get; }
    }
}
