using System.Collections.Generic;

namespace System.Threading.Tasks
{
    public abstract class TaskScheduler
    {
        private static int lastId;

        public static TaskScheduler Default { get; } = new PoolScheduler();
        public static TaskScheduler Current => Task.CurrentScheduler ?? Default;
        public int Id { get; } = Interlocked.Increment(ref lastId);
        public virtual int MaximumConcurrencyLevel => int.MaxValue;

        public static TaskScheduler FromCurrentSynchronizationContext() =>
            new ContextScheduler(SynchronizationContext.Current
                ?? throw Error.InvalidOperation(
                    "The current SynchronizationContext may not be used as a TaskScheduler."));

        protected internal abstract void QueueTask(Task task);
        protected abstract bool TryExecuteTaskInline(Task task, bool taskWasPreviouslyQueued);
        protected abstract IEnumerable<Task> GetScheduledTasks();
        protected internal virtual bool TryDequeue(Task task) => false;

        protected bool TryExecuteTask(Task task) =>
            (task.Scheduler ?? Default) == this ? task.TryExecute()
            : throw Error.InvalidOperation(
                "ExecuteTask may not be called for a task which was queued to a different TaskScheduler.");

        internal bool TryInline(Task task, bool queued) => TryExecuteTaskInline(task, queued);

        /// Tasks hold null in place of this one, and go to the pool themselves.
        private sealed class PoolScheduler : TaskScheduler
        {
            protected internal override void QueueTask(Task task) => Task.Post(() => TryExecuteTask(task));
            protected override bool TryExecuteTaskInline(Task task, bool taskWasPreviouslyQueued) =>
                TryExecuteTask(task);
            protected override IEnumerable<Task> GetScheduledTasks() => null;
        }

        private sealed class ContextScheduler : TaskScheduler
        {
            private readonly SynchronizationContext context;

            public ContextScheduler(SynchronizationContext context) => this.context = context;
            public override int MaximumConcurrencyLevel => 1;
            protected internal override void QueueTask(Task task) => context.Post(state => TryExecuteTask(task), null);
            protected override bool TryExecuteTaskInline(Task task, bool taskWasPreviouslyQueued) =>
                SynchronizationContext.Current == context && TryExecuteTask(task);
            protected override IEnumerable<Task> GetScheduledTasks() => null;
        }
    }
}
