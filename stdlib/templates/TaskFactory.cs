//| assembly | $Self
//| mscorlib | TaskFactory
//| mscorlib | TaskFactory<TResult>

namespace System.Threading.Tasks
{
    public partial class $Self
    {
        public TaskFactory() { }
        public TaskFactory(CancellationToken cancellationToken) => CancellationToken = cancellationToken;
        public TaskFactory(TaskScheduler scheduler) => Scheduler = scheduler;
        public TaskFactory(TaskCreationOptions creationOptions, TaskContinuationOptions continuationOptions)
            : this(CancellationToken.None, creationOptions, continuationOptions, null) { }

        public TaskFactory(CancellationToken cancellationToken, TaskCreationOptions creationOptions,
            TaskContinuationOptions continuationOptions, TaskScheduler scheduler)
        {
            CancellationToken = cancellationToken;
            CreationOptions = creationOptions;
            ContinuationOptions = continuationOptions;
            Scheduler = scheduler;
        }

        public CancellationToken CancellationToken { get; }
        public TaskCreationOptions CreationOptions { get; }
        public TaskContinuationOptions ContinuationOptions { get; }
        public TaskScheduler Scheduler { get; }
    }
}
