using System.IO;
using System.Runtime.Serialization;

namespace System
{
    [Serializable]
    public class ArgumentException : SystemException
    {
        private readonly string paramName;

        public ArgumentException() : this("Value does not fall within the expected range.") { }
        public ArgumentException(string message) : this(message, null, null) { }
        public ArgumentException(string message, Exception innerException) : this(message, null, innerException) { }
        public ArgumentException(string message, string paramName) : this(message, paramName, null) { }

        public ArgumentException(string message, string paramName, Exception innerException)
            : base(message, innerException)
        {
            HResult = unchecked((int)0x80070057);
            this.paramName = paramName;
        }

        protected ArgumentException(SerializationInfo info, StreamingContext context) : base(info, context) { }

        public virtual string ParamName => paramName;
        public override string Message =>
            string.IsNullOrEmpty(paramName) ? base.Message : base.Message + "\nParameter name: " + paramName;
    }

    [Serializable]
    public class ArgumentNullException : ArgumentException
    {
        public ArgumentNullException() : this(null) { }
        public ArgumentNullException(string paramName) : this(paramName, "Value cannot be null.") { }
        public ArgumentNullException(string message, Exception innerException) : base(message, innerException) { }
        public ArgumentNullException(string paramName, string message) : base(message, paramName) =>
            HResult = unchecked((int)0x80004003);
        protected ArgumentNullException(SerializationInfo info, StreamingContext context) : base(info, context) { }
    }

    [Serializable]
    public class ArgumentOutOfRangeException : ArgumentException
    {
        private readonly object actualValue;

        public ArgumentOutOfRangeException() : this(null) { }
        public ArgumentOutOfRangeException(string paramName)
            : this(paramName, "Specified argument was out of the range of valid values.") { }
        public ArgumentOutOfRangeException(string paramName, string message) : this(paramName, null, message) { }
        public ArgumentOutOfRangeException(string message, Exception innerException) : base(message, innerException) { }

        public ArgumentOutOfRangeException(string paramName, object actualValue, string message)
            : base(message, paramName)
        {
            HResult = unchecked((int)0x80131502);
            this.actualValue = actualValue;
        }

        protected ArgumentOutOfRangeException(SerializationInfo info, StreamingContext context)
            : base(info, context) { }

        public virtual object ActualValue => actualValue;
        public override string Message =>
            actualValue == null ? base.Message : base.Message + "\nActual value was " + actualValue + ".";
    }

    [Serializable]
    public class ObjectDisposedException : InvalidOperationException
    {
        private readonly string objectName;

        public ObjectDisposedException(string objectName) : this(objectName, "Cannot access a disposed object.") { }
        public ObjectDisposedException(string objectName, string message) : base(message) =>
            this.objectName = objectName;
        public ObjectDisposedException(string message, Exception innerException) : base(message, innerException) { }
        protected ObjectDisposedException(SerializationInfo info, StreamingContext context) : base(info, context) { }

        public string ObjectName => objectName ?? "";
        public override string Message =>
            ObjectName.Length == 0 ? base.Message : base.Message + "\nObject name: '" + objectName + "'.";
    }

    [Serializable]
    public class NotFiniteNumberException : ArithmeticException
    {
        public NotFiniteNumberException() : this(0) { }
        public NotFiniteNumberException(double offendingNumber)
            : this("Number encountered was not a finite quantity.", offendingNumber) { }
        public NotFiniteNumberException(string message) : base(message) { }
        public NotFiniteNumberException(string message, Exception innerException) : base(message, innerException) { }
        public NotFiniteNumberException(string message, double offendingNumber) : base(message) =>
            OffendingNumber = offendingNumber;

        public double OffendingNumber { get; }
    }
}
