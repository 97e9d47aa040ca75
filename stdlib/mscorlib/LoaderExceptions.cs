using System.IO;
using System.Runtime.Serialization;

namespace System
{
    internal static class BindingLog
    {
        /// <summary>The binder's message says what it tried, on indented lines after the first.</summary>
        public static string In(string message)
        {
            const string NextLine = "\n    ";
            int start = message.IndexOf(NextLine, StringComparison.Ordinal);
            return start < 0 ? null : message.Substring(start + NextLine.Length).Replace(NextLine, "\n");
        }
    }

    [Serializable]
    public class BadImageFormatException : SystemException
    {
        public BadImageFormatException() : this("Format of the executable (.exe) or library (.dll) is invalid.") { }
        public BadImageFormatException(string message) : this(message, null, null) { }
        public BadImageFormatException(string message, Exception inner) : this(message, null, inner) { }
        public BadImageFormatException(string message, string fileName) : this(message, fileName, null) { }

        public BadImageFormatException(string message, string fileName, Exception inner) : base(message, inner)
        {
            HResult = unchecked((int)0x8007000B);
            FileName = fileName;
        }

        protected BadImageFormatException(SerializationInfo info, StreamingContext context) : base(info, context) { }

        public string FileName { get; }
        public string FusionLog => BindingLog.In(Message);
    }

    [Serializable]
    public class MissingMemberException : MemberAccessException
    {
        public MissingMemberException() : this("Attempted to access a missing member.") { }
        public MissingMemberException(string message) : this(message, (Exception)null) { }
        public MissingMemberException(string message, Exception inner) : base(message, inner) =>
            HResult = unchecked((int)0x80131512);
        public MissingMemberException(string className, string memberName)
            : this("Member '" + className + "." + memberName + "' not found.") { }
        protected MissingMemberException(SerializationInfo info, StreamingContext context) : base(info, context) { }
    }

    [Serializable]
    public class MissingFieldException : MissingMemberException
    {
        public MissingFieldException() : this("Attempted to access a missing field.") { }
        public MissingFieldException(string message) : this(message, (Exception)null) { }
        public MissingFieldException(string message, Exception inner) : base(message, inner) =>
            HResult = unchecked((int)0x80131511);
        public MissingFieldException(string className, string fieldName)
            : this("Field '" + className + "." + fieldName + "' not found.") { }
        protected MissingFieldException(SerializationInfo info, StreamingContext context) : base(info, context) { }
    }

    [Serializable]
    public class MissingMethodException : MissingMemberException
    {
        public MissingMethodException() : this("Attempted to access a missing method.") { }
        public MissingMethodException(string message) : this(message, (Exception)null) { }
        public MissingMethodException(string message, Exception inner) : base(message, inner) =>
            HResult = unchecked((int)0x80131513);
        public MissingMethodException(string className, string methodName)
            : this("Method '" + className + "." + methodName + "' not found.") { }
        protected MissingMethodException(SerializationInfo info, StreamingContext context) : base(info, context) { }
    }

    [Serializable]
    public class TypeLoadException : SystemException
    {
        public TypeLoadException() : this("Failure has occurred while loading a type.") { }
        public TypeLoadException(string message) : this(message, null) { }
        public TypeLoadException(string message, Exception inner) : base(message, inner) =>
            HResult = unchecked((int)0x80131522);
        protected TypeLoadException(SerializationInfo info, StreamingContext context) : base(info, context) { }

        public string TypeName { get; internal set; } = "";
    }

    [Serializable]
    public sealed class TypeInitializationException : SystemException
    {
        public TypeInitializationException(string fullTypeName, Exception innerException)
            : base("The type initializer for '" + fullTypeName + "' threw an exception.", innerException)
        {
            HResult = unchecked((int)0x80131534);
            TypeName = fullTypeName ?? "";
        }

        public string TypeName { get; }
    }
}
