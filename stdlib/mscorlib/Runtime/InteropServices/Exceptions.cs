using System.IO;
using System.Runtime.Serialization;

namespace System.Runtime.InteropServices
{
    [Serializable]
    public class ExternalException : SystemException
    {
        public ExternalException() : this("External component has thrown an exception.") { }
        public ExternalException(string message) : this(message, null) { }
        public ExternalException(string message, Exception inner) : base(message, inner) =>
            HResult = unchecked((int)0x80004005);
        public ExternalException(string message, int errorCode) : base(message) => HResult = errorCode;
        protected ExternalException(SerializationInfo info, StreamingContext context) : base(info, context) { }

        public virtual int ErrorCode => HResult;
    }

    [Serializable]
    public class MarshalDirectiveException : SystemException
    {
        public MarshalDirectiveException() : this("Marshaling directives are invalid.") { }
        public MarshalDirectiveException(string message) : this(message, null) { }
        public MarshalDirectiveException(string message, Exception inner) : base(message, inner) =>
            HResult = unchecked((int)0x80131535);
        protected MarshalDirectiveException(SerializationInfo info, StreamingContext context) : base(info, context) { }
    }
}
