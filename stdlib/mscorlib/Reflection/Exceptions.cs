namespace System.Reflection
{
    [Serializable]
    public sealed class AmbiguousMatchException : SystemException
    {
        public AmbiguousMatchException() : base("Ambiguous match found.") { }
        public AmbiguousMatchException(string message) : base(message) { }
        public AmbiguousMatchException(string message, Exception inner) : base(message, inner) { }
    }

    [Serializable]
    public class CustomAttributeFormatException : FormatException
    {
        public CustomAttributeFormatException()
            : base("Binary format of the specified custom attribute was invalid.") { }

        public CustomAttributeFormatException(string message) : base(message) { }
        public CustomAttributeFormatException(string message, Exception inner) : base(message, inner) { }
    }

    [Serializable]
    public class TargetException : ApplicationException
    {
        public TargetException() : base("Object does not match target type.") { }
        public TargetException(string message) : base(message) { }
        public TargetException(string message, Exception inner) : base(message, inner) { }
    }

    [Serializable]
    public sealed class TargetParameterCountException : ApplicationException
    {
        public TargetParameterCountException() : base("Parameter count mismatch.") { }
        public TargetParameterCountException(string message) : base(message) { }
        public TargetParameterCountException(string message, Exception inner) : base(message, inner) { }
    }

    [Serializable]
    public sealed class TargetInvocationException : ApplicationException
    {
        public TargetInvocationException(Exception inner)
            : base("Exception has been thrown by the target of an invocation.", inner) { }

        public TargetInvocationException(string message, Exception inner) : base(message, inner) { }
    }

    [Serializable]
    public sealed class ReflectionTypeLoadException : SystemException
    {
        public ReflectionTypeLoadException(Type[] classes, Exception[] exceptions)
            : this(classes, exceptions, "Unable to load one or more of the requested types. Retrieve the "
                + "LoaderExceptions property for more information.") { }

        public ReflectionTypeLoadException(Type[] classes, Exception[] exceptions, string message) : base(message)
        {
            Types = classes;
            LoaderExceptions = exceptions;
        }

        public Type[] Types { get; }
        public Exception[] LoaderExceptions { get; }
    }
}
