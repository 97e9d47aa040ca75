using System.IO;
using System.Runtime.Serialization;

namespace System.Security.Cryptography
{
    [Serializable]
    public class CryptographicException : SystemException
    {
        public CryptographicException() : this("Error occurred during a cryptographic operation.") { }
        public CryptographicException(string message) : this(message, null) { }
        public CryptographicException(string message, Exception inner) : base(message, inner) =>
            HResult = unchecked((int)0x80131430);
        protected CryptographicException(SerializationInfo info, StreamingContext context) : base(info, context) { }
    }
}
