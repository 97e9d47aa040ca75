using System.IO;
using System.Runtime.Serialization;

namespace System
{
    [Serializable]
    public class SystemException : Exception
    {
        public SystemException() : this("System error.") { }
        public SystemException(string message) : this(message, null) { }
        public SystemException(string message, Exception innerException) : base(message, innerException) =>
            HResult = unchecked((int)0x80131501);
        protected SystemException(SerializationInfo info, StreamingContext context) : base(info, context) { }
    }

    [Serializable]
    public class ApplicationException : Exception
    {
        public ApplicationException() : this("Error in the application.") { }
        public ApplicationException(string message) : this(message, null) { }
        public ApplicationException(string message, Exception innerException) : base(message, innerException) =>
            HResult = unchecked((int)0x80131600);
        protected ApplicationException(SerializationInfo info, StreamingContext context) : base(info, context) { }
    }

    [Serializable]
    public class AccessViolationException : SystemException
    {
        public AccessViolationException() : this("Attempted to read or write protected memory.") { }
        public AccessViolationException(string message) : this(message, null) { }
        public AccessViolationException(string message, Exception innerException) : base(message, innerException) =>
            HResult = unchecked((int)0x80004003);
        protected AccessViolationException(SerializationInfo info, StreamingContext context) : base(info, context) { }
    }

    [Serializable]
    public class AppDomainUnloadedException : SystemException
    {
        public AppDomainUnloadedException() : this("Attempted to access an unloaded AppDomain.") { }
        public AppDomainUnloadedException(string message) : this(message, null) { }
        public AppDomainUnloadedException(string message, Exception innerException) : base(message, innerException) =>
            HResult = unchecked((int)0x80131014);
        protected AppDomainUnloadedException(SerializationInfo info, StreamingContext context) : base(info, context) { }
    }

    [Serializable]
    public class ArithmeticException : SystemException
    {
        public ArithmeticException() : this("Overflow or underflow in the arithmetic operation.") { }
        public ArithmeticException(string message) : this(message, null) { }
        public ArithmeticException(string message, Exception innerException) : base(message, innerException) =>
            HResult = unchecked((int)0x80070216);
        protected ArithmeticException(SerializationInfo info, StreamingContext context) : base(info, context) { }
    }

    [Serializable]
    public class ArrayTypeMismatchException : SystemException
    {
        public ArrayTypeMismatchException()
            : this("Attempted to access an element as a type incompatible with the array.") { }
        public ArrayTypeMismatchException(string message) : this(message, null) { }
        public ArrayTypeMismatchException(string message, Exception innerException) : base(message, innerException) =>
            HResult = unchecked((int)0x80131503);
        protected ArrayTypeMismatchException(SerializationInfo info, StreamingContext context) : base(info, context) { }
    }

    [Serializable]
    public class CannotUnloadAppDomainException : SystemException
    {
        public CannotUnloadAppDomainException() : this("Attempt to unload the AppDomain failed.") { }
        public CannotUnloadAppDomainException(string message) : this(message, null) { }
        public CannotUnloadAppDomainException(string message, Exception innerException)
            : base(message, innerException) => HResult = unchecked((int)0x80131015);
        protected CannotUnloadAppDomainException(SerializationInfo info, StreamingContext context)
            : base(info, context) { }
    }

    [Serializable]
    public sealed class DataMisalignedException : SystemException
    {
        public DataMisalignedException()
            : this("A datatype misalignment was detected in a load or store instruction.") { }
        public DataMisalignedException(string message) : this(message, null) { }
        public DataMisalignedException(string message, Exception innerException) : base(message, innerException) =>
            HResult = unchecked((int)0x80131541);
    }

    [Serializable]
    public class DivideByZeroException : ArithmeticException
    {
        public DivideByZeroException() : this("Attempted to divide by zero.") { }
        public DivideByZeroException(string message) : this(message, null) { }
        public DivideByZeroException(string message, Exception innerException) : base(message, innerException) =>
            HResult = unchecked((int)0x80020012);
        protected DivideByZeroException(SerializationInfo info, StreamingContext context) : base(info, context) { }
    }

    [Serializable]
    public class DllNotFoundException : TypeLoadException
    {
        public DllNotFoundException() : this("Dll was not found.") { }
        public DllNotFoundException(string message) : this(message, null) { }
        public DllNotFoundException(string message, Exception inner) : base(message, inner) =>
            HResult = unchecked((int)0x80131524);
        protected DllNotFoundException(SerializationInfo info, StreamingContext context) : base(info, context) { }
    }

    [Serializable]
    public class EntryPointNotFoundException : TypeLoadException
    {
        public EntryPointNotFoundException() : this("Entry point was not found.") { }
        public EntryPointNotFoundException(string message) : this(message, null) { }
        public EntryPointNotFoundException(string message, Exception inner) : base(message, inner) =>
            HResult = unchecked((int)0x80131523);
        protected EntryPointNotFoundException(SerializationInfo info, StreamingContext context)
            : base(info, context) { }
    }

    [Serializable]
    public sealed class ExecutionEngineException : SystemException
    {
        public ExecutionEngineException() : this("Internal error in the runtime.") { }
        public ExecutionEngineException(string message) : this(message, null) { }
        public ExecutionEngineException(string message, Exception innerException) : base(message, innerException) =>
            HResult = unchecked((int)0x80131506);
    }

    [Serializable]
    public class FieldAccessException : MemberAccessException
    {
        public FieldAccessException() : this("Attempted to access a field that is not accessible by the caller.") { }
        public FieldAccessException(string message) : this(message, null) { }
        public FieldAccessException(string message, Exception inner) : base(message, inner) =>
            HResult = unchecked((int)0x80131507);
        protected FieldAccessException(SerializationInfo info, StreamingContext context) : base(info, context) { }
    }

    [Serializable]
    public class FormatException : SystemException
    {
        public FormatException() : this("One of the identified items was in an invalid format.") { }
        public FormatException(string message) : this(message, null) { }
        public FormatException(string message, Exception innerException) : base(message, innerException) =>
            HResult = unchecked((int)0x80131537);
        protected FormatException(SerializationInfo info, StreamingContext context) : base(info, context) { }
    }

    [Serializable]
    public sealed class IndexOutOfRangeException : SystemException
    {
        public IndexOutOfRangeException() : this("Index was outside the bounds of the array.") { }
        public IndexOutOfRangeException(string message) : this(message, null) { }
        public IndexOutOfRangeException(string message, Exception innerException) : base(message, innerException) =>
            HResult = unchecked((int)0x80131508);
    }

    [Serializable]
    public sealed class InsufficientExecutionStackException : SystemException
    {
        public InsufficientExecutionStackException()
            : this("Insufficient stack to continue executing the program safely.") { }
        public InsufficientExecutionStackException(string message) : this(message, null) { }
        public InsufficientExecutionStackException(string message, Exception innerException)
            : base(message, innerException) => HResult = unchecked((int)0x80131578);
    }

    [Serializable]
    public sealed class InsufficientMemoryException : OutOfMemoryException
    {
        public InsufficientMemoryException()
            : this("Insufficient memory to meet the expected demands of an operation.") { }
        public InsufficientMemoryException(string message) : this(message, null) { }
        public InsufficientMemoryException(string message, Exception innerException) : base(message, innerException) =>
            HResult = unchecked((int)0x8013153D);
    }

    [Serializable]
    public class InvalidCastException : SystemException
    {
        public InvalidCastException() : this("Specified cast is not valid.") { }
        public InvalidCastException(string message) : this(message, null) { }
        public InvalidCastException(string message, Exception innerException) : base(message, innerException) =>
            HResult = unchecked((int)0x80004002);
        protected InvalidCastException(SerializationInfo info, StreamingContext context) : base(info, context) { }
    }

    [Serializable]
    public class InvalidOperationException : SystemException
    {
        public InvalidOperationException() : this("Operation is not valid due to the current state of the object.") { }
        public InvalidOperationException(string message) : this(message, null) { }
        public InvalidOperationException(string message, Exception innerException) : base(message, innerException) =>
            HResult = unchecked((int)0x80131509);
        protected InvalidOperationException(SerializationInfo info, StreamingContext context) : base(info, context) { }
    }

    [Serializable]
    public sealed class InvalidProgramException : SystemException
    {
        public InvalidProgramException() : this("Common Language Runtime detected an invalid program.") { }
        public InvalidProgramException(string message) : this(message, null) { }
        public InvalidProgramException(string message, Exception inner) : base(message, inner) =>
            HResult = unchecked((int)0x8013153A);
    }

    [Serializable]
    public class MemberAccessException : SystemException
    {
        public MemberAccessException() : this("Cannot access member.") { }
        public MemberAccessException(string message) : this(message, null) { }
        public MemberAccessException(string message, Exception inner) : base(message, inner) =>
            HResult = unchecked((int)0x8013151A);
        protected MemberAccessException(SerializationInfo info, StreamingContext context) : base(info, context) { }
    }

    [Serializable]
    public class MethodAccessException : MemberAccessException
    {
        public MethodAccessException() : this("Attempt to access the method failed.") { }
        public MethodAccessException(string message) : this(message, null) { }
        public MethodAccessException(string message, Exception inner) : base(message, inner) =>
            HResult = unchecked((int)0x80131510);
        protected MethodAccessException(SerializationInfo info, StreamingContext context) : base(info, context) { }
    }

    [Serializable]
    public sealed class MulticastNotSupportedException : SystemException
    {
        public MulticastNotSupportedException()
            : this("Attempted to add multiple callbacks to a delegate that does not support multicast.") { }
        public MulticastNotSupportedException(string message) : this(message, null) { }
        public MulticastNotSupportedException(string message, Exception inner) : base(message, inner) =>
            HResult = unchecked((int)0x80131514);
    }

    [Serializable]
    public class NotImplementedException : SystemException
    {
        public NotImplementedException() : this("The method or operation is not implemented.") { }
        public NotImplementedException(string message) : this(message, null) { }
        public NotImplementedException(string message, Exception inner) : base(message, inner) =>
            HResult = unchecked((int)0x80004001);
        protected NotImplementedException(SerializationInfo info, StreamingContext context) : base(info, context) { }
    }

    [Serializable]
    public class NotSupportedException : SystemException
    {
        public NotSupportedException() : this("Specified method is not supported.") { }
        public NotSupportedException(string message) : this(message, null) { }
        public NotSupportedException(string message, Exception innerException) : base(message, innerException) =>
            HResult = unchecked((int)0x80131515);
        protected NotSupportedException(SerializationInfo info, StreamingContext context) : base(info, context) { }
    }

    [Serializable]
    public class NullReferenceException : SystemException
    {
        public NullReferenceException() : this("Object reference not set to an instance of an object.") { }
        public NullReferenceException(string message) : this(message, null) { }
        public NullReferenceException(string message, Exception innerException) : base(message, innerException) =>
            HResult = unchecked((int)0x80004003);
        protected NullReferenceException(SerializationInfo info, StreamingContext context) : base(info, context) { }
    }

    [Serializable]
    public class OutOfMemoryException : SystemException
    {
        public OutOfMemoryException() : this("Insufficient memory to continue the execution of the program.") { }
        public OutOfMemoryException(string message) : this(message, null) { }
        public OutOfMemoryException(string message, Exception innerException) : base(message, innerException) =>
            HResult = unchecked((int)0x8007000E);
        protected OutOfMemoryException(SerializationInfo info, StreamingContext context) : base(info, context) { }
    }

    [Serializable]
    public class OverflowException : ArithmeticException
    {
        public OverflowException() : this("Arithmetic operation resulted in an overflow.") { }
        public OverflowException(string message) : this(message, null) { }
        public OverflowException(string message, Exception innerException) : base(message, innerException) =>
            HResult = unchecked((int)0x80131516);
        protected OverflowException(SerializationInfo info, StreamingContext context) : base(info, context) { }
    }

    [Serializable]
    public class PlatformNotSupportedException : NotSupportedException
    {
        public PlatformNotSupportedException() : this("Operation is not supported on this platform.") { }
        public PlatformNotSupportedException(string message) : this(message, null) { }
        public PlatformNotSupportedException(string message, Exception inner) : base(message, inner) =>
            HResult = unchecked((int)0x80131539);
        protected PlatformNotSupportedException(SerializationInfo info, StreamingContext context)
            : base(info, context) { }
    }

    [Serializable]
    public class RankException : SystemException
    {
        public RankException() : this("Attempted to operate on an array with the incorrect number of dimensions.") { }
        public RankException(string message) : this(message, null) { }
        public RankException(string message, Exception innerException) : base(message, innerException) =>
            HResult = unchecked((int)0x80131517);
        protected RankException(SerializationInfo info, StreamingContext context) : base(info, context) { }
    }

    [Serializable]
    public sealed class StackOverflowException : SystemException
    {
        public StackOverflowException() : this("Operation caused a stack overflow.") { }
        public StackOverflowException(string message) : this(message, null) { }
        public StackOverflowException(string message, Exception innerException) : base(message, innerException) =>
            HResult = unchecked((int)0x800703E9);
    }

    [Serializable]
    public class TimeoutException : SystemException
    {
        public TimeoutException() : this("The operation has timed out.") { }
        public TimeoutException(string message) : this(message, null) { }
        public TimeoutException(string message, Exception innerException) : base(message, innerException) =>
            HResult = unchecked((int)0x80131505);
        protected TimeoutException(SerializationInfo info, StreamingContext context) : base(info, context) { }
    }

    [Serializable]
    public class TypeAccessException : TypeLoadException
    {
        public TypeAccessException() : this("Attempt to access the type failed.") { }
        public TypeAccessException(string message) : this(message, null) { }
        public TypeAccessException(string message, Exception inner) : base(message, inner) =>
            HResult = unchecked((int)0x80131543);
        protected TypeAccessException(SerializationInfo info, StreamingContext context) : base(info, context) { }
    }

    [Serializable]
    public class TypeUnloadedException : SystemException
    {
        public TypeUnloadedException() : this("Type had been unloaded.") { }
        public TypeUnloadedException(string message) : this(message, null) { }
        public TypeUnloadedException(string message, Exception innerException) : base(message, innerException) =>
            HResult = unchecked((int)0x80131013);
        protected TypeUnloadedException(SerializationInfo info, StreamingContext context) : base(info, context) { }
    }

    [Serializable]
    public class UnauthorizedAccessException : SystemException
    {
        public UnauthorizedAccessException() : this("Attempted to perform an unauthorized operation.") { }
        public UnauthorizedAccessException(string message) : this(message, null) { }
        public UnauthorizedAccessException(string message, Exception inner) : base(message, inner) =>
            HResult = unchecked((int)0x80070005);
        protected UnauthorizedAccessException(SerializationInfo info, StreamingContext context)
            : base(info, context) { }
    }
}
