using System.Threading.Tasks;

namespace System.Threading
{
    public delegate void SendOrPostCallback(object state);

    public class SynchronizationContext
    {
        [ThreadStatic] private static SynchronizationContext current;

        public static SynchronizationContext Current => current;
        public static void SetSynchronizationContext(SynchronizationContext syncContext) => current = syncContext;
        public virtual void Send(SendOrPostCallback d, object state) => d(state);
        public virtual void Post(SendOrPostCallback d, object state) => ThreadPool.QueueUserWorkItem(d.Invoke, state);
        public virtual SynchronizationContext CreateCopy() => new SynchronizationContext();
        public virtual void OperationStarted() { }
        public virtual void OperationCompleted() { }

        /// An action that posts the given one to the calling thread's context or task scheduler, if it has one.
        internal static Action Bind(Action action)
        {
            if (action == null) throw Error.Null("continuation");
            SynchronizationContext context = current;
            TaskScheduler scheduler = Task.CurrentScheduler;
            return context == null && scheduler == null ? action : Posting(action, context, scheduler);
        }

        private static Action Posting(Action action, SynchronizationContext context, TaskScheduler scheduler) => () =>
        {
            if (context != null) context.Post(state => action(), null);
            else new Task(action).Start(scheduler);
        };
    }
}
