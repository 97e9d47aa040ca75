using System.Runtime.CompilerServices;

namespace System.Threading.Tasks
{
    public partial class Task<TResult> : Task
    {
        internal TResult Value;

        public Task(Func<TResult> function) : this(function, CancellationToken.None) { }
        public Task(Func<TResult> function, CancellationToken cancellationToken)
            : this(function, cancellationToken, TaskCreationOptions.None) { }
        public Task(Func<TResult> function, TaskCreationOptions creationOptions)
            : this(function, CancellationToken.None, creationOptions) { }
        public Task(Func<TResult> function, CancellationToken cancellationToken, TaskCreationOptions creationOptions) =>
            Prepare(function != null ? () => Value = function() : (Action)null, cancellationToken, creationOptions);
        public Task(Func<object, TResult> function, object state) : this(function, state, CancellationToken.None) { }
        public Task(Func<object, TResult> function, object state, CancellationToken cancellationToken)
            : this(function, state, cancellationToken, TaskCreationOptions.None) { }
        public Task(Func<object, TResult> function, object state, TaskCreationOptions creationOptions)
            : this(function, state, CancellationToken.None, creationOptions) { }
        public Task(Func<object, TResult> function, object state, CancellationToken cancellationToken,
            TaskCreationOptions creationOptions)
            : this(() => function(state), cancellationToken, creationOptions) => AsyncState = state;
        internal Task() { }

        public new static TaskFactory<TResult> Factory { get; } = new TaskFactory<TResult>();

        public TResult Result
        {
            get
            {
                Wait();
                return Value;
            }
        }

        public new TaskAwaiter<TResult> GetAwaiter() => new TaskAwaiter<TResult> { Task = this };
        public new ConfiguredTaskAwaitable<TResult> ConfigureAwait(bool continueOnCapturedContext) =>
            new ConfiguredTaskAwaitable<TResult> { Task = this, KeepsContext = continueOnCapturedContext };

        internal bool TrySetResult(TResult result)
        {
            if (!Claim()) return false;
            Value = result;
            return Complete(TaskStatus.RanToCompletion);
        }

        internal TResult Observed()
        {
            Observe();
            return Value;
        }

        /// Completes with the default value when time runs out, or as canceled.
        internal void Limit(int timeout, CancellationToken token)
        {
            if (timeout != Timeout.Infinite)
                WhenDone(new Timer(state => TrySetResult(default(TResult)), null, timeout, Timeout.Infinite).Dispose);
            if (token.CanBeCanceled) WhenDone(token.Register(() => TrySetCanceled(token)).Dispose);
        }

        /// Takes the outcome of a task that has completed.
        internal void Adopt(Task done)
        {
            if (done.IsFaulted) TrySetExceptions(done.Failures);
            else if (done.IsCanceled) AdoptCancellation(done);
            else TrySetResult(done is Task<TResult> valued ? valued.Value : default(TResult));
        }
    }
}
