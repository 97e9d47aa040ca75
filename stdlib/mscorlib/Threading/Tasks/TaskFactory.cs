using System.Collections.Generic;

namespace System.Threading.Tasks
{
    // The factories' other members are in templates.
    public partial class TaskFactory
    {
        public Task FromAsync(Func<AsyncCallback, object, IAsyncResult> beginMethod, Action<IAsyncResult> endMethod,
            object state) =>
            FromAsync(beginMethod, result =>
            {
                endMethod(result);
                return false;
            }, state);

        public Task<TResult> FromAsync<TResult>(Func<AsyncCallback, object, IAsyncResult> beginMethod,
            Func<IAsyncResult, TResult> endMethod, object state)
        {
            var promise = new Task<TResult> { AsyncState = state };
            beginMethod(result =>
            {
                try { promise.TrySetResult(endMethod(result)); }
                catch (Exception error) { promise.SetEscaped(error); }
            }, state);
            return promise;
        }
    }

    public class TaskCompletionSource<TResult>
    {
        public TaskCompletionSource() { }
        public TaskCompletionSource(object state) => Task.AsyncState = state;
        public TaskCompletionSource(object state, TaskCreationOptions creationOptions) : this(creationOptions) =>
            Task.AsyncState = state;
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
