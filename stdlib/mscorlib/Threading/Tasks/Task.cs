using System.Collections.Generic;
using System.Runtime.CompilerServices;
using System.Runtime.ExceptionServices;
using System.Security;

namespace System.Threading.Tasks
{
    /// Either runs a delegate, or is a promise that someone else completes.
    public partial class Task : IAsyncResult, IDisposable
    {
        // Continuations that complete further tasks nest only so deep before the rest go to the pool.
        private const int MaxNesting = 100;

        [ThreadStatic] private static Task running;
        [ThreadStatic] private static int nesting;
        private static int lastId;

        private readonly object gate = new object();
        private volatile TaskStatus status;
        private Action body;
        private List<Action> continuations;
        private List<Exception> errors;
        private ExceptionDispatchInfo first;
        private AggregateException exception;
        private Task parent;

        // The body and the attached children that have yet to finish.
        private int unfinished = 1, id;
        private bool canceledItself;
        internal CancellationToken Token;
        internal bool ContinuesOnPool;

        public Task(Action action) : this(action, CancellationToken.None) { }
        public Task(Action action, CancellationToken cancellationToken)
            : this(action, cancellationToken, TaskCreationOptions.None) { }
        public Task(Action action, TaskCreationOptions creationOptions)
            : this(action, CancellationToken.None, creationOptions) { }
        public Task(Action action, CancellationToken cancellationToken, TaskCreationOptions creationOptions) =>
            Prepare(action, cancellationToken, creationOptions);

        public Task(Action<object> action, object state) : this(() => action(state)) => AsyncState = state;

        internal Task() => status = TaskStatus.WaitingForActivation;

        public static TaskFactory Factory { get; } = new TaskFactory();
        public static int? CurrentId => running?.Id;

        public int Id
        {
            get
            {
                if (id == 0) Interlocked.CompareExchange(ref id, Interlocked.Increment(ref lastId), 0);
                return id;
            }
        }

        public TaskStatus Status => status;
        public bool IsCompleted => status >= TaskStatus.RanToCompletion;
        public bool IsCanceled => status == TaskStatus.Canceled;
        public bool IsFaulted => status == TaskStatus.Faulted;
        public AggregateException Exception =>
            IsFaulted ? exception ?? (exception = new AggregateException(errors)) : null;
        public object AsyncState { get; internal set; }
        public TaskCreationOptions CreationOptions { get; private set; }
        bool IAsyncResult.CompletedSynchronously => false;

        WaitHandle IAsyncResult.AsyncWaitHandle
        {
            get
            {
                var done = new ManualResetEvent(false);
                WhenDone(() => done.Set());
                return done;
            }
        }

        public void Start() => Schedule(Unstarted());
        public void Start(TaskScheduler scheduler) => Start();

        public void RunSynchronously()
        {
            if (Advance(Unstarted(), TaskStatus.WaitingToRun)) Execute();
            Block();
        }

        public void Dispose() => Dispose(true);

        protected virtual void Dispose(bool disposing)
        {
            if (!IsCompleted)
                throw Error.InvalidOperation(
                    "A task may only be disposed if it is in a completion state (RanToCompletion, Faulted or "
                    + "Canceled).");
        }

        public void Wait() => Wait(Timeout.Infinite);
        public void Wait(CancellationToken cancellationToken) => Wait(Timeout.Infinite, cancellationToken);
        public bool Wait(TimeSpan timeout) => Wait(Deadline.Milliseconds(timeout));
        public bool Wait(int millisecondsTimeout) => Wait(millisecondsTimeout, CancellationToken.None);

        public bool Wait(int millisecondsTimeout, CancellationToken cancellationToken)
        {
            if (!Block(millisecondsTimeout, cancellationToken)) return false;
            return status == TaskStatus.RanToCompletion ? true : throw new AggregateException(Failures);
        }

        public TaskAwaiter GetAwaiter() => new TaskAwaiter { Task = this };
        public ConfiguredTaskAwaitable ConfigureAwait(bool continueOnCapturedContext) =>
            new ConfiguredTaskAwaitable { Task = this, KeepsContext = continueOnCapturedContext };

        internal IEnumerable<Exception> Failures =>
            IsCanceled ? new List<Exception> { new TaskCanceledException(this) } : errors ?? new List<Exception>();

        internal void Prepare(Action action, CancellationToken token, TaskCreationOptions options)
        {
            body = StackWalk.Bind(action ?? throw Error.Null("action"));
            status = TaskStatus.Created;
            Token = token;
            CreationOptions = options;
            ContinuesOnPool = (options & TaskCreationOptions.RunContinuationsAsynchronously) != 0;
            if ((options & TaskCreationOptions.AttachedToParent) != 0 && running != null
                && (running.CreationOptions & TaskCreationOptions.DenyChildAttach) == 0)
                Interlocked.Increment(ref (parent = running).unfinished);
            if (!token.CanBeCanceled) return;
            CancellationTokenRegistration registration = token.Register(CancelIfUnstarted);
            WhenDone(registration.Dispose);
        }

        internal void Schedule(TaskStatus from)
        {
            if (!Advance(from, TaskStatus.WaitingToRun)) return;
            if ((CreationOptions & TaskCreationOptions.LongRunning) != 0)
                new Thread(Execute) { IsBackground = true }.Start();
            else ThreadPool.QueueUserWorkItem(task => ((Task)task).Execute(), this);
        }

        internal void Block() => Block(Timeout.Infinite, CancellationToken.None);

        /// A pool thread runs a task that is still queued rather than wait for another to do so.
        internal bool Block(int timeout, CancellationToken token)
        {
            if (status == TaskStatus.WaitingToRun && timeout == Timeout.Infinite && !token.CanBeCanceled
                && Thread.CurrentThread.IsThreadPoolThread) Execute();
            if (IsCompleted) return true;
            lock (gate) return token.WaitUntil(gate, () => IsCompleted, timeout);
        }

        /// The end of an await: throws what the task first threw.
        internal void Observe()
        {
            Block();
            if (status == TaskStatus.RanToCompletion) return;
            first?.Throw();
            throw new TaskCanceledException(this);
        }

        internal void WhenDone(Action action)
        {
            if (!TryDefer(action)) action();
        }

        internal void Resume(Action action)
        {
            if (!TryDefer(StackWalk.Bind(action))) Post(action);
        }

        internal static void Post(Action action) => ThreadPool.QueueUserWorkItem(state => ((Action)state)(), action);
        internal bool TrySetCanceled(CancellationToken token) => TryComplete(TaskStatus.Canceled, () => Token = token);
        internal bool TrySetExceptions(IEnumerable<Exception> exceptions) =>
            TryComplete(TaskStatus.Faulted, () => Record(exceptions));

        /// An exception that left an async method.
        internal void SetEscaped(Exception error)
        {
            var canceled = error as OperationCanceledException;
            if (canceled != null) Token = canceled.CancellationToken;
            TryComplete(canceled != null ? TaskStatus.Canceled : TaskStatus.Faulted, () => Record(new[] { error }));
        }

        /// Stores the outcome, unless there already is one, and runs the continuations.
        internal bool TryComplete(TaskStatus outcome, Action store)
        {
            List<Action> waiting;
            lock (gate)
            {
                if (IsCompleted) return false;
                store?.Invoke();
                status = outcome;
                waiting = continuations;
                continuations = null;
                body = null;
                Monitor.PulseAll(gate);
            }
            parent?.PartFinished(IsFaulted ? Exception : null);
            if (waiting != null) waiting.ForEach(Continue);
            return true;
        }

        private void Continue(Action action)
        {
            if (ContinuesOnPool || nesting >= MaxNesting)
            {
                Post(action);
                return;
            }
            nesting++;
            try
            {
                action();
            }
            finally
            {
                nesting--;
            }
        }

        private bool TryDefer(Action action)
        {
            lock (gate)
            {
                if (!IsCompleted) (continuations ?? (continuations = new List<Action>(1))).Add(action);
                return !IsCompleted;
            }
        }

        private TaskStatus Unstarted() =>
            status == TaskStatus.Created ? status
            : throw Error.InvalidOperation("Start may not be called on a task that was already started.");

        private bool Advance(TaskStatus from, TaskStatus to)
        {
            lock (gate)
            {
                if (status != from) return false;
                status = to;
                return true;
            }
        }

        private void CancelIfUnstarted()
        {
            for (TaskStatus early = TaskStatus.Created; early < TaskStatus.Running; early++)
                if (Advance(early, TaskStatus.Running)) TryComplete(TaskStatus.Canceled, null);
        }

        private void Execute()
        {
            if (!Advance(TaskStatus.WaitingToRun, TaskStatus.Running)) return;
            Task outer = running;
            running = this;
            Exception failure = null;
            try
            {
                body();
            }
            catch (Exception error)
            {
                canceledItself = error is OperationCanceledException stop && stop.CancellationToken == Token
                    && Token.IsCancellationRequested;
                if (canceledItself) first = ExceptionDispatchInfo.Capture(error);
                else failure = error;
            }
            running = outer;
            status = TaskStatus.WaitingForChildrenToComplete;
            PartFinished(failure);
        }

        private void PartFinished(Exception failure)
        {
            if (failure != null)
                lock (gate) Record(new[] { failure });
            if (Interlocked.Decrement(ref unfinished) == 0)
                TryComplete(errors != null ? TaskStatus.Faulted : canceledItself ? TaskStatus.Canceled
                    : TaskStatus.RanToCompletion, null);
        }

        private void Record(IEnumerable<Exception> exceptions)
        {
            (errors ?? (errors = new List<Exception>())).AddRange(exceptions);
            first = ExceptionDispatchInfo.Capture(errors[0]);
        }
    }

    public class Task<TResult> : Task
    {
        internal TResult Value;

        public Task(Func<TResult> function) : this(function, CancellationToken.None) { }
        public Task(Func<TResult> function, CancellationToken cancellationToken)
            : this(function, cancellationToken, TaskCreationOptions.None) { }
        public Task(Func<TResult> function, TaskCreationOptions creationOptions)
            : this(function, CancellationToken.None, creationOptions) { }
        public Task(Func<TResult> function, CancellationToken cancellationToken, TaskCreationOptions creationOptions) =>
            Prepare(function != null ? () => Value = function() : (Action)null, cancellationToken, creationOptions);
        public Task(Func<object, TResult> function, object state) : this(() => function(state)) => AsyncState = state;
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

        public Task ContinueWith(Action<Task<TResult>> continuationAction) =>
            ContinueWith(continuationAction, TaskContinuationOptions.None);
        public Task ContinueWith(Action<Task<TResult>> continuationAction, TaskScheduler scheduler) =>
            ContinueWith(continuationAction);
        public Task ContinueWith(Action<Task<TResult>> continuationAction, CancellationToken cancellationToken) =>
            Follow(new Task(() => continuationAction(this), cancellationToken), TaskContinuationOptions.None);
        public Task ContinueWith(Action<Task<TResult>> continuationAction,
            TaskContinuationOptions continuationOptions) =>
            Follow(new Task(() => continuationAction(this), (TaskCreationOptions)(byte)continuationOptions),
            continuationOptions);
        public Task<TNewResult> ContinueWith<TNewResult>(Func<Task<TResult>, TNewResult> continuationFunction) =>
            ContinueWith(continuationFunction, TaskContinuationOptions.None);
        public Task<TNewResult> ContinueWith<TNewResult>(Func<Task<TResult>, TNewResult> continuationFunction,
            TaskScheduler scheduler) => ContinueWith(continuationFunction);
        public Task<TNewResult> ContinueWith<TNewResult>(Func<Task<TResult>, TNewResult> continuationFunction,
            CancellationToken cancellationToken) =>
            Follow(new Task<TNewResult>(() => continuationFunction(this), cancellationToken),
            TaskContinuationOptions.None);
        public Task<TNewResult> ContinueWith<TNewResult>(Func<Task<TResult>, TNewResult> continuationFunction,
            TaskContinuationOptions continuationOptions) =>
            Follow(new Task<TNewResult>(() => continuationFunction(this),
            (TaskCreationOptions)(byte)continuationOptions), continuationOptions);

        internal bool TrySetResult(TResult result) => TryComplete(TaskStatus.RanToCompletion, () => Value = result);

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
            else if (done.IsCanceled) TrySetCanceled(done.Token);
            else TrySetResult(done is Task<TResult> valued ? valued.Value : default(TResult));
        }
    }
}
