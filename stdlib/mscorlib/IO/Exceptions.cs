using System.Runtime.Serialization;

namespace System.IO
{
    [Serializable]
    public class IOException : SystemException
    {
        public IOException() : this("I/O error occurred.") { }
        public IOException(string message) : this(message, null) { }
        public IOException(string message, Exception innerException) : base(message, innerException) =>
            HResult = unchecked((int)0x80131620);
        public IOException(string message, int hresult) : base(message) => HResult = hresult;
        protected IOException(SerializationInfo info, StreamingContext context) : base(info, context) { }
    }

    [Serializable]
    public class DirectoryNotFoundException : IOException
    {
        public DirectoryNotFoundException() : this("Attempted to access a path that is not on the disk.") { }
        public DirectoryNotFoundException(string message) : this(message, null) { }
        public DirectoryNotFoundException(string message, Exception innerException) : base(message, innerException) =>
            HResult = unchecked((int)0x80070003);
        protected DirectoryNotFoundException(SerializationInfo info, StreamingContext context) : base(info, context) { }
    }

    [Serializable]
    public class EndOfStreamException : IOException
    {
        public EndOfStreamException() : this("Unable to read beyond the end of the stream.") { }
        public EndOfStreamException(string message) : this(message, null) { }
        public EndOfStreamException(string message, Exception innerException) : base(message, innerException) =>
            HResult = unchecked((int)0x80070026);
        protected EndOfStreamException(SerializationInfo info, StreamingContext context) : base(info, context) { }
    }

    [Serializable]
    public class PathTooLongException : IOException
    {
        public PathTooLongException() : this("The specified path, file name, or both are too long.") { }
        public PathTooLongException(string message) : this(message, null) { }
        public PathTooLongException(string message, Exception innerException) : base(message, innerException) =>
            HResult = unchecked((int)0x800700CE);
        protected PathTooLongException(SerializationInfo info, StreamingContext context) : base(info, context) { }
    }

    [Serializable]
    public class FileNotFoundException : IOException
    {
        public FileNotFoundException() : this("Unable to find the specified file.") { }
        public FileNotFoundException(string message) : this(message, null, null) { }
        public FileNotFoundException(string message, Exception innerException) : this(message, null, innerException) { }
        public FileNotFoundException(string message, string fileName) : this(message, fileName, null) { }

        public FileNotFoundException(string message, string fileName, Exception innerException)
            : base(message, innerException)
        {
            HResult = unchecked((int)0x80070002);
            FileName = fileName;
        }

        protected FileNotFoundException(SerializationInfo info, StreamingContext context) : base(info, context) { }

        public string FileName { get; }
        public string FusionLog => BindingLog.In(Message);
    }

    [Serializable]
    public class FileLoadException : IOException
    {
        public FileLoadException() : this("Could not load the specified file.") { }
        public FileLoadException(string message) : this(message, null, null) { }
        public FileLoadException(string message, Exception inner) : this(message, null, inner) { }
        public FileLoadException(string message, string fileName) : this(message, fileName, null) { }

        public FileLoadException(string message, string fileName, Exception inner) : base(message, inner)
        {
            HResult = unchecked((int)0x80131621);
            FileName = fileName;
        }

        protected FileLoadException(SerializationInfo info, StreamingContext context) : base(info, context) { }

        public string FileName { get; }
        public string FusionLog => BindingLog.In(Message);
    }
}
