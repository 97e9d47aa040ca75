using System.Collections.Generic;
using System.Runtime.CompilerServices;

namespace System.Threading.Tasks
{
    public partial class Task
    {
        private CancellationTokenSource ended;

        public static Task CompletedTask { get; } = FromResult(false);
        public static Task<TResult> FromResult<TResult>(TResult result) =>
            new Task<TResult> { Value = result, state = (int)TaskStatus.RanToCompletion };
        public static Task FromException(Exception exception) => FromException<bool>(exception);

        public static Task<TResult> FromException<TResult>(Exception exception)
        {
            var task = new Task<TResult>();
            task.TrySetExceptions(new[] { (exception ?? throw Error.Null("exception")) });
            return task;
        }

        public static Task FromCanceled(CancellationToken cancellationToken) => FromCanceled<bool>(cancellationToken);
        public static Task<TResult> FromCanceled<TResult>(CancellationToken cancellationToken) =>
            cancellationToken.IsCancellationRequested
            ? new Task<TResult> { Token = cancellationToken, state = (int)TaskStatus.Canceled }
            : throw Error.OutOfRange("cancellationToken");

        public static Task Run(Action action) => Run(action, CancellationToken.None);
        public static Task Run(Action action, CancellationToken cancellationToken) =>
            Started(new Task(action, cancellationToken, TaskCreationOptions.DenyChildAttach));
        public static Task Run(Func<Task> function) => Run(function, CancellationToken.None);
        public static Task<TResult> Run<TResult>(Func<TResult> function) => Run(function, CancellationToken.None);
        public static Task<TResult> Run<TResult>(Func<TResult> function, CancellationToken cancellationToken) =>
            Started(new Task<TResult>(function, cancellationToken, TaskCreationOptions.DenyChildAttach));
        public static Task<TResult> Run<TResult>(Func<Task<TResult>> function) =>
            Run<TResult>(function, CancellationToken.None);
        public static Task Run(Func<Task> function, CancellationToken cancellationToken) =>
            Unwrap<Task, bool>(Run<Task>(function, cancellationToken));
        public static Task<TResult> Run<TResult>(Func<Task<TResult>> function, CancellationToken cancellationToken) =>
            Unwrap<Task<TResult>, TResult>(Run<Task<TResult>>(function, cancellationToken));

        public static YieldAwaitable Yield() => default(YieldAwaitable);
        public static Task Delay(int millisecondsDelay) => Delay(millisecondsDelay, CancellationToken.None);
        public static Task Delay(TimeSpan delay) => Delay(delay, CancellationToken.None);
        public static Task Delay(TimeSpan delay, CancellationToken cancellationToken) =>
            Delay(Deadline.Milliseconds(delay), cancellationToken);

        public static Task Delay(int millisecondsDelay, CancellationToken cancellationToken)
        {
            if (cancellationToken.IsCancellationRequested) return FromCanceled(cancellationToken);
            if (millisecondsDelay == 0) return CompletedTask;
            var task = new Task<bool>();
            task.Limit(millisecondsDelay, cancellationToken);
            return task;
        }

        public static Task WhenAll(params Task[] tasks) => WhenAll((IEnumerable<Task>)tasks);
        public static Task WhenAll(IEnumerable<Task> tasks) => Gather(Listed(tasks), () => false);
        public static Task<TResult[]> WhenAll<TResult>(params Task<TResult>[] tasks) =>
            WhenAll((IEnumerable<Task<TResult>>)tasks);

        public static Task<TResult[]> WhenAll<TResult>(IEnumerable<Task<TResult>> tasks)
        {
            Task<TResult>[] all = Listed(tasks);
            return Gather(all, () => Array.ConvertAll(all, task => task.Value));
        }

        public static Task<Task> WhenAny(params Task[] tasks) => Race(Listed(tasks));
        public static Task<Task> WhenAny(IEnumerable<Task> tasks) => Race(Listed(tasks));
        public static Task<Task<TResult>> WhenAny<TResult>(params Task<TResult>[] tasks) => Race(Listed(tasks));
        public static Task<Task<TResult>> WhenAny<TResult>(IEnumerable<Task<TResult>> tasks) => Race(Listed(tasks));
        public static void WaitAll(params Task[] tasks) => WaitAll(tasks, Timeout.Infinite);
        public static void WaitAll(Task[] tasks, CancellationToken cancellationToken) =>
            WaitAll(tasks, Timeout.Infinite, cancellationToken);
        public static int WaitAny(params Task[] tasks) => WaitAny(tasks, Timeout.Infinite);
        public static bool WaitAll(Task[] tasks, TimeSpan timeout) => WaitAll(tasks, Deadline.Milliseconds(timeout));
        public static bool WaitAll(Task[] tasks, int millisecondsTimeout) =>
            WaitAll(tasks, millisecondsTimeout, CancellationToken.None);
        public static int WaitAny(Task[] tasks, CancellationToken cancellationToken) =>
            WaitAny(tasks, Timeout.Infinite, cancellationToken);
        public static int WaitAny(Task[] tasks, TimeSpan timeout) => WaitAny(tasks, Deadline.Milliseconds(timeout));
        public static int WaitAny(Task[] tasks, int millisecondsTimeout) =>
            WaitAny(tasks, millisecondsTimeout, CancellationToken.None);

        public static bool WaitAll(Task[] tasks, int millisecondsTimeout, CancellationToken cancellationToken)
        {
            var deadline = new Deadline(millisecondsTimeout);
            var failures = new List<Exception>();
            foreach (Task task in Listed(tasks))
            {
                if (!task.Block(deadline.Remaining, cancellationToken)) return false;
                failures.AddRange(task.Failures);
            }
            return failures.Count == 0 ? true : throw new AggregateException(failures);
        }

        public static int WaitAny(Task[] tasks, int millisecondsTimeout, CancellationToken cancellationToken)
        {
            if ((tasks ?? throw Error.Null("tasks")).Length == 0) return -1;
            Task<Task> winner = WhenAny(tasks);
            try
            {
                return winner.Block(millisecondsTimeout, cancellationToken) ? Array.IndexOf(tasks, winner.Value) : -1;
            }
            finally
            {
                // Calls the race off.
                winner.TrySetResult(null);
            }
        }

        internal static TTask Started<TTask>(TTask task) where TTask : Task
        {
            task.Schedule(TaskStatus.Created);
            return task;
        }

        internal static Task<TResult> Unwrap<TTask, TResult>(Task<TTask> outer) where TTask : Task
        {
            var promise = new Task<TResult>();
            outer.WhenDone(() =>
            {
                Task inner = outer.Status == TaskStatus.RanToCompletion ? outer.Value : (Task)outer;
                if (inner == null) promise.TrySetCanceled(CancellationToken.None);
                else inner.WhenDone(() => promise.Adopt(inner));
            });
            return promise;
        }

        internal TTask Follow<TTask>(TTask task, TaskContinuationOptions options, TaskScheduler scheduler) where TTask
            : Task
        {
            task.On(scheduler).Advance(TaskStatus.Created, TaskStatus.WaitingForActivation);
            WhenDone(() =>
            {
                TaskContinuationOptions veto = IsFaulted ? TaskContinuationOptions.NotOnFaulted : IsCanceled
                    ? TaskContinuationOptions.NotOnCanceled : TaskContinuationOptions.NotOnRanToCompletion;
                if ((options & veto) != 0) task.CancelIfUnstarted();
                else if ((options & TaskContinuationOptions.ExecuteSynchronously) == 0)
                    task.Schedule(TaskStatus.WaitingForActivation);
                else task.RunInline(TaskStatus.WaitingForActivation);
            });
            return task;
        }

        private static TTask[] Listed<TTask>(IEnumerable<TTask> tasks) where TTask : Task
        {
            TTask[] all = Sequences.ToArray(tasks ?? throw Error.Null("tasks"), 4);
            return Array.IndexOf(all, null) < 0 ? all
                : throw Error.Argument("The tasks argument included a null value.", "tasks");
        }

        private static Task<TResult> Gather<TResult>(Task[] tasks, Func<TResult> result)
        {
            var promise = new Task<TResult>();
            int left = tasks.Length + 1;
            Action arrive = () =>
            {
                if (Interlocked.Decrement(ref left) > 0) return;
                var failures = new List<Exception>();
                foreach (Task task in tasks)
                    if (task.IsFaulted) failures.AddRange(task.errors);
                Task canceled = Array.Find(tasks, task => task.IsCanceled);
                if (failures.Count > 0) promise.TrySetExceptions(failures);
                else if (canceled != null) promise.Adopt(canceled);
                else promise.TrySetResult(result());
            };
            foreach (Task task in tasks) task.WhenDone(arrive);
            arrive();
            return promise;
        }

        private static Task<TTask> Race<TTask>(TTask[] tasks) where TTask : Task
        {
            if (tasks.Length == 0) throw Error.Argument("The tasks argument contains no tasks.", "tasks");
            var promise = new Task<TTask>();
            TTask done = Array.Find(tasks, task => task.IsCompleted);
            if (done != null) promise.TrySetResult(done);
            else
                foreach (TTask task in tasks)
                    promise.WhenDone(task.OnEnd(() => promise.TrySetResult(task)).Dispose);
            return promise;
        }

        /// As WhenDone, for an action that may be withdrawn: a task can outlive any number of races.
        private CancellationTokenRegistration OnEnd(Action action)
        {
            if (ended == null && Interlocked.CompareExchange(ref ended, new CancellationTokenSource(), null) == null)
                WhenDone(ended.Cancel);
            return ended.Register(action);
        }
    }
}
