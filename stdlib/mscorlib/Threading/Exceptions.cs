namespace System.Threading
{
    [Serializable]
    public class AbandonedMutexException : SystemException
    {
        public AbandonedMutexException() : this("The wait completed due to an abandoned mutex.") { }
        public AbandonedMutexException(string message) : base(message) { }
        public AbandonedMutexException(string message, Exception innerException) : base(message, innerException) { }
    }

    [Serializable]
    public class SemaphoreFullException : SystemException
    {
        public SemaphoreFullException()
            : this("Adding the specified count to the semaphore would cause it to exceed its maximum count.") { }
        public SemaphoreFullException(string message) : base(message) { }
        public SemaphoreFullException(string message, Exception innerException) : base(message, innerException) { }
    }

    [Serializable]
    public class SynchronizationLockException : SystemException
    {
        public SynchronizationLockException()
            : this("Object synchronization method was called from an unsynchronized block of code.") { }
        public SynchronizationLockException(string message) : base(message) { }
        public SynchronizationLockException(string message, Exception innerException)
            : base(message, innerException) { }
    }

    [Serializable]
    public class ThreadInterruptedException : SystemException
    {
        public ThreadInterruptedException() : this("Thread was interrupted from a waiting state.") { }
        public ThreadInterruptedException(string message) : base(message) { }
        public ThreadInterruptedException(string message, Exception innerException) : base(message, innerException) { }
    }

    [Serializable]
    public class ThreadStateException : SystemException
    {
        public ThreadStateException() : this("Thread was in an invalid state for the operation being executed.") { }
        public ThreadStateException(string message) : base(message) { }
        public ThreadStateException(string message, Exception innerException) : base(message, innerException) { }
    }

    [Serializable]
    public class LockRecursionException : Exception
    {
        public LockRecursionException() : this("The lock may not be entered recursively.") { }
        public LockRecursionException(string message) : base(message) { }
        public LockRecursionException(string message, Exception innerException) : base(message, innerException) { }
    }

    [Serializable]
    public sealed class ThreadAbortException : SystemException
    {
        internal ThreadAbortException() : base("Thread was being aborted.") => HResult = unchecked((int)0x80131530);

        public object ExceptionState => Thread.CurrentThread.AbortState;
    }
}
