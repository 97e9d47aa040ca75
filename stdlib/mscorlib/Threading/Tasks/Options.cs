namespace System.Threading.Tasks
{
    public enum TaskStatus { Created, WaitingForActivation, WaitingToRun, Running, WaitingForChildrenToComplete,
        RanToCompletion, Canceled, Faulted }

    [Flags]
    public enum TaskCreationOptions
    {
        None = 0, PreferFairness = 1, LongRunning = 2, AttachedToParent = 4, DenyChildAttach = 8, HideScheduler = 0x10,
        RunContinuationsAsynchronously = 0x40,
    }

    [Flags]
    public enum TaskContinuationOptions
    {
        None = 0, PreferFairness = 1, LongRunning = 2, AttachedToParent = 4, DenyChildAttach = 8, HideScheduler = 0x10,
        RunContinuationsAsynchronously = 0x40, NotOnRanToCompletion = 0x10000, NotOnFaulted = 0x20000,
            NotOnCanceled = 0x40000, OnlyOnCanceled = 0x30000,
        OnlyOnFaulted = 0x50000, OnlyOnRanToCompletion = 0x60000, ExecuteSynchronously = 0x80000,
    }

    [Serializable]
    public class TaskCanceledException : OperationCanceledException
    {
        private const string DefaultMessage = "A task was canceled.";

        public TaskCanceledException() : base(DefaultMessage) { }
        public TaskCanceledException(string message) : base(message) { }
        public TaskCanceledException(string message, Exception innerException) : base(message, innerException) { }
        public TaskCanceledException(Task task) : base(DefaultMessage, task?.Token ?? CancellationToken.None) =>
            Task = task;

        public Task Task { get; }
    }
}
