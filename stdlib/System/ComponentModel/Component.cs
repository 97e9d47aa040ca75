namespace System.ComponentModel
{
    public class Component : MarshalByRefObject, IDisposable
    {
        public event EventHandler Disposed;

        public void Dispose() => Dispose(true);
        protected virtual void Dispose(bool disposing) => Disposed?.Invoke(this, EventArgs.Empty);
    }

    [Serializable]
    public class InvalidEnumArgumentException : ArgumentException
    {
        public InvalidEnumArgumentException() { }
        public InvalidEnumArgumentException(string message) : base(message) { }
        public InvalidEnumArgumentException(string argumentName, int invalidValue, Type enumClass)
            : base("The value of argument '" + argumentName + "' (" + invalidValue + ") is invalid for Enum type '"
                + enumClass.Name + "'.",
                argumentName) { }
    }
}
