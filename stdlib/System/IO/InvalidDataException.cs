namespace System.IO
{
    [Serializable]
    public sealed class InvalidDataException : SystemException
    {
        public InvalidDataException() : this("Found invalid data while decoding.") { }
        public InvalidDataException(string message) : this(message, null) { }
        public InvalidDataException(string message, Exception innerException) : base(message, innerException) { }
    }
}
