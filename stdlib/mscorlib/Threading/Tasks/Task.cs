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
        private const int BusyRounds = 7;

        [ThreadStatic] private static Task running;
        [ThreadStatic] private static int nesting;
        private static int lastId;

        /// The latest first.
        private sealed class Continuation
        {
            public Action Action;
            public object Next;
        }

        // A TaskStatus. Whoever sets claimed is the one to store the outcome.
        private int state, claimed;
        // What blocked threads wait on, once there are any.
        private object gate;
        private Action body;
        private AsyncFlow flow;
        // The Continuations, or the task itself once they have been taken to be run.
        private object continuations;
        private List<Exception> errors;
        private ExceptionDispatchInfo first;
        private AggregateException exception;
        private Task parent;

        // The body and the attached children that have yet to finish.
        private int unfinished = 1, id;
        private bool canceledItself;
        internal CancellationToken Token;
        internal bool ContinuesOnPool;
        /// Null stands for the default.
        internal TaskScheduler Scheduler;

        public Task(Action action) : this(action, CancellationToken.None) { }
        public Task(Action action, CancellationToken cancellationToken)
            : this(action, cancellationToken, TaskCreationOptions.None) { }
        public Task(Action action, TaskCreationOptions creationOptions)
            : this(action, CancellationToken.None, creationOptions) { }
        public Task(Action action, CancellationToken cancellationToken, TaskCreationOptions creationOptions) =>
            Prepare(action, cancellationToken, creationOptions);

        public Task(Action<object> action, object state) : this(action, state, CancellationToken.None) { }
        public Task(Action<object> action, object state, CancellationToken cancellationToken)
            : this(action, state, cancellationToken, TaskCreationOptions.None) { }
        public Task(Action<object> action, object state, TaskCreationOptions creationOptions)
            : this(action, state, CancellationToken.None, creationOptions) { }
        public Task(Action<object> action, object state, CancellationToken cancellationToken,
            TaskCreationOptions creationOptions)
            : this(() => action(state), cancellationToken, creationOptions) => AsyncState = state;

        internal Task() => state = (int)TaskStatus.WaitingForActivation;

        public static TaskFactory Factory { get; } = new TaskFactory();
        public static int? CurrentId => running?.Id;
        internal static TaskScheduler CurrentScheduler =>
            running?.Scheduler == null || (running.CreationOptions & TaskCreationOptions.HideScheduler) != 0 ? null
                : running.Scheduler;

        public int Id
        {
            get
            {
                if (id == 0) Interlocked.CompareExchange(ref id, Interlocked.Increment(ref lastId), 0);
                return id;
            }
        }

        public TaskStatus Status => (TaskStatus)Volatile.Read(ref state);
        public bool IsCompleted => Status >= TaskStatus.RanToCompletion;
        public bool IsCanceled => Status == TaskStatus.Canceled;
        public bool IsFaulted => Status == TaskStatus.Faulted;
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

        public void Start() => Start(TaskScheduler.Current);
        public void Start(TaskScheduler scheduler) => On(scheduler).Schedule(Unstarted());

        public void RunSynchronously() => RunSynchronously(TaskScheduler.Current);

        public void RunSynchronously(TaskScheduler scheduler)
        {
            On(scheduler).RunInline(Unstarted());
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
            return Status == TaskStatus.RanToCompletion ? true : throw new AggregateException(Failures);
        }

        public TaskAwaiter GetAwaiter() => new TaskAwaiter { Task = this };
        public ConfiguredTaskAwaitable ConfigureAwait(bool continueOnCapturedContext) =>
            new ConfiguredTaskAwaitable { Task = this, KeepsContext = continueOnCapturedContext };

        internal IEnumerable<Exception> Failures =>
            IsCanceled ? new List<Exception> { new TaskCanceledException(this) } : errors ?? new List<Exception>();

        internal void Prepare(Action action, CancellationToken token, TaskCreationOptions options)
        {
            body = StackWalk.Bind(action ?? throw Error.Null("action"));
            flow = AsyncFlow.Current;
            state = (int)TaskStatus.Created;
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

        internal Task On(TaskScheduler scheduler)
        {
            if (scheduler == null) throw Error.Null("scheduler");
            if (Status < TaskStatus.WaitingToRun && scheduler != TaskScheduler.Default) Scheduler = scheduler;
            return this;
        }

        internal void Schedule(TaskStatus from)
        {
            if (!Advance(from, TaskStatus.WaitingToRun)) return;
            if (Scheduler != null) Scheduler.QueueTask(this);
            else if ((CreationOptions & TaskCreationOptions.LongRunning) != 0) StartThread();
            else ThreadPool.QueueUserWorkItem(task => ((Task)task).TryExecute(), this);
        }

        private void StartThread() => new Thread(() => TryExecute()) { IsBackground = true }.Start();

        internal void RunInline(TaskStatus from)
        {
            if (!Advance(from, TaskStatus.WaitingToRun)) return;
            if (Scheduler == null) TryExecute();
            else if (!Scheduler.TryInline(this, false)) Scheduler.QueueTask(this);
        }

        internal void Block() => Block(Timeout.Infinite, CancellationToken.None);

        /// A pool thread runs a task that is still queued rather than wait for another to do so.
        internal bool Block(int timeout, CancellationToken token)
        {
            if (Status == TaskStatus.WaitingToRun && timeout == Timeout.Infinite && !token.CanBeCanceled)
            {
                if (Scheduler != null) Scheduler.TryInline(this, true);
                else if (Thread.CurrentThread.IsThreadPoolThread) TryExecute();
            }
            return IsCompleted || Sleep(timeout, token);
        }

        private bool Sleep(int timeout, CancellationToken token)
        {
            // Most tasks that are waited for end sooner than a sleep would.
            for (int round = 0; round < BusyRounds && timeout != 0; round++)
            {
                Thread.SpinWait(8 << round);
                if (IsCompleted) return true;
            }
            Interlocked.CompareExchange(ref gate, new object(), null);
            lock (gate) return token.WaitUntil(gate, () => IsCompleted, timeout);
        }

        /// The end of an await: throws what the task first threw.
        internal void Observe()
        {
            Block();
            if (Status == TaskStatus.RanToCompletion) return;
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
        internal bool TrySetCanceled(CancellationToken token)
        {
            if (!Claim()) return false;
            Token = token;
            return Complete(TaskStatus.Canceled);
        }

        /// Keeps the exception that canceled the other task, for an await to throw.
        internal void AdoptCancellation(Task canceled)
        {
            if (!Claim()) return;
            Token = canceled.Token;
            first = canceled.first;
            Complete(TaskStatus.Canceled);
        }

        internal bool TrySetExceptions(IEnumerable<Exception> exceptions)
        {
            if (!Claim()) return false;
            Record(exceptions);
            return Complete(TaskStatus.Faulted);
        }

        /// An exception that left an async method.
        internal void SetEscaped(Exception error)
        {
            if (!Claim()) return;
            var canceled = error as OperationCanceledException;
            if (canceled != null) Token = canceled.CancellationToken;
            Record(new[] { error });
            Complete(canceled != null ? TaskStatus.Canceled : TaskStatus.Faulted);
        }

        /// Wins the right to store the outcome. A loser returns only once the outcome can be seen.
        internal bool Claim()
        {
            if (!IsCompleted && Interlocked.Exchange(ref claimed, 1) == 0) return true;
            for (var spinner = new SpinWait(); !IsCompleted;) spinner.SpinOnce();
            return false;
        }

        /// Publishes the outcome and runs the continuations, in the order of their arrival. Returns true.
        internal bool Complete(TaskStatus outcome)
        {
            body = null;
            flow = null;
            Volatile.Write(ref state, (int)outcome);
            // The exchange is also the fence between the outcome and the look for sleepers.
            object waiting = Interlocked.Exchange(ref continuations, this), earliest = null;
            if (gate != null) CancellationToken.Wake(gate);
            parent?.PartFinished(IsFaulted ? Exception : null);
            while (waiting is Continuation latest)
            {
                waiting = latest.Next;
                latest.Next = earliest;
                earliest = latest;
            }
            for (; earliest is Continuation next; earliest = next.Next) Continue(next.Action);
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
            for (var added = new Continuation { Action = action }; !IsCompleted;)
            {
                object head = added.Next = Volatile.Read(ref continuations);
                if (head != this && Interlocked.CompareExchange(ref continuations, added, head) == head) return true;
            }
            return false;
        }

        private TaskStatus Unstarted() =>
            Status == TaskStatus.Created ? Status
            : throw Error.InvalidOperation("Start may not be called on a task that was already started.");

        private bool Advance(TaskStatus from, TaskStatus to) =>
            Interlocked.CompareExchange(ref state, (int)to, (int)from) == (int)from;

        private void CancelIfUnstarted()
        {
            for (TaskStatus early = TaskStatus.Created; early < TaskStatus.Running; early++)
                if (Advance(early, TaskStatus.Running)) Complete(TaskStatus.Canceled);
        }

        internal bool TryExecute()
        {
            if (!Advance(TaskStatus.WaitingToRun, TaskStatus.Running)) return false;
            Task outer = running;
            AsyncFlow outerFlow = AsyncFlow.Current;
            running = this;
            AsyncFlow.Current = flow;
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
            AsyncFlow.Current = outerFlow;
            state = (int)TaskStatus.WaitingForChildrenToComplete;
            PartFinished(failure);
            return true;
        }

        private void PartFinished(Exception failure)
        {
            if (failure != null)
            {
                Interlocked.CompareExchange(ref gate, new object(), null);
                lock (gate) Record(new[] { failure });
            }
            if (Interlocked.Decrement(ref unfinished) == 0)
                Complete(errors != null ? TaskStatus.Faulted : canceledItself ? TaskStatus.Canceled
                    : TaskStatus.RanToCompletion);
        }

        private void Record(IEnumerable<Exception> exceptions)
        {
            (errors ?? (errors = new List<Exception>())).AddRange(exceptions);
            first = ExceptionDispatchInfo.Capture(errors[0]);
        }
    }
}
