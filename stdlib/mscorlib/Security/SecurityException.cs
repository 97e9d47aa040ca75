using System.IO;
using System.Runtime.Serialization;

namespace System.Security
{
    [Serializable]
    public class SecurityException : SystemException
    {
        public SecurityException() : this("Security error.") { }
        public SecurityException(string message) : this(message, null) { }
        public SecurityException(string message, Exception inner) : base(message, inner) =>
            HResult = unchecked((int)0x8013150A);
        protected SecurityException(SerializationInfo info, StreamingContext context) : base(info, context) { }
    }

    [Serializable]
    public class VerificationException : SystemException
    {
        public VerificationException() : this("Operation could destabilize the runtime.") { }
        public VerificationException(string message) : this(message, null) { }
        public VerificationException(string message, Exception innerException) : base(message, innerException) =>
            HResult = unchecked((int)0x8013150D);
        protected VerificationException(SerializationInfo info, StreamingContext context) : base(info, context) { }
    }
}
