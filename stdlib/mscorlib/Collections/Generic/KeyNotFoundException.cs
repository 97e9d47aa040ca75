using System.IO;
using System.Runtime.Serialization;

namespace System.Collections.Generic
{
    [Serializable]
    public class KeyNotFoundException : SystemException
    {
        public KeyNotFoundException() : this("The given key was not present in the dictionary.") { }
        public KeyNotFoundException(string message) : this(message, null) { }
        public KeyNotFoundException(string message, Exception innerException) : base(message, innerException) =>
            HResult = unchecked((int)0x80131577);
        protected KeyNotFoundException(SerializationInfo info, StreamingContext context) : base(info, context) { }
    }
}
