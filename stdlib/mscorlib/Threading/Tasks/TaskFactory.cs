using System.Collections.Generic;

namespace System.Threading.Tasks
{
    public class TaskFactory
    {
        public Task StartNew(Action action) => Task.Started(new Task(action));
        public Task StartNew(Action action, CancellationToken cancellationToken) =>
            Task.Started(new Task(action, cancellationToken));
        public Task StartNew(Action action, TaskCreationOptions creationOptions) =>
            Task.Started(new Task(action, creationOptions));
        public Task StartNew(Action action, CancellationToken cancellationToken, TaskCreationOptions creationOptions,
            TaskScheduler scheduler) => Task.Started(new Task(action, cancellationToken, creationOptions));
        public Task StartNew(Action<object> action, object state) => Task.Started(new Task(action, state));
        public Task<TResult> StartNew<TResult>(Func<TResult> function) => Task.Started(new Task<TResult>(function));
        public Task<TResult> StartNew<TResult>(Func<TResult> function, CancellationToken cancellationToken) =>
            Task.Started(new Task<TResult>(function, cancellationToken));
        public Task<TResult> StartNew<TResult>(Func<TResult> function, TaskCreationOptions creationOptions) =>
            Task.Started(new Task<TResult>(function, creationOptions));
        public Task<TResult> StartNew<TResult>(Func<TResult> function, CancellationToken cancellationToken,
            TaskCreationOptions creationOptions, TaskScheduler scheduler) =>
            Task.Started(new Task<TResult>(function, cancellationToken, creationOptions));
        public Task<TResult> StartNew<TResult>(Func<object, TResult> function, object state) =>
            Task.Started(new Task<TResult>(function, state));
    }

    public class TaskFactory<TResult>
    {
        public Task<TResult> StartNew(Func<TResult> function) => Task.Factory.StartNew(function);
        public Task<TResult> StartNew(Func<TResult> function, CancellationToken cancellationToken) =>
            Task.Factory.StartNew(function, cancellationToken);
        public Task<TResult> StartNew(Func<object, TResult> function, object state) =>
            Task.Factory.StartNew(function, state);
    }

    public class TaskCompletionSource<TResult>
    {
        public TaskCompletionSource() { }
        public TaskCompletionSource(object state) => Task.AsyncState = state;
        public TaskCompletionSource(TaskCreationOptions creationOptions) =>
            Task.ContinuesOnPool = (creationOptions & TaskCreationOptions.RunContinuationsAsynchronously) != 0;

        public Task<TResult> Task { get; } = new Task<TResult>();

        public bool TrySetResult(TResult result) => Task.TrySetResult(result);
        public bool TrySetCanceled() => TrySetCanceled(CancellationToken.None);
        public bool TrySetCanceled(CancellationToken cancellationToken) => Task.TrySetCanceled(cancellationToken);
        public bool TrySetException(Exception exception) =>
            TrySetException(new[] { (exception ?? throw Error.Null("exception")) });

        public bool TrySetException(IEnumerable<Exception> exceptions)
        {
            var all = new List<Exception>(exceptions ?? throw Error.Null("exceptions"));
            return all.Count > 0 && !all.Contains(null) ? Task.TrySetExceptions(all)
                : throw Error.Argument("The exceptions collection was empty or included a null.", "exceptions");
        }

        public void SetResult(TResult result) => Once(TrySetResult(result));
        public void SetCanceled() => Once(TrySetCanceled());
        public void SetException(Exception exception) => Once(TrySetException(exception));
        public void SetException(IEnumerable<Exception> exceptions) => Once(TrySetException(exceptions));

        private static void Once(bool first)
        {
            if (!first)
                throw Error.InvalidOperation(
                    "An attempt was made to transition a task to a final state when it had already completed.");
        }
    }
}
