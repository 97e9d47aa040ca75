using System.Threading;
using System.Threading.Tasks;

namespace System.IO
{
    /// The asynchronous calls on one stream, reader or writer, which take effect in the order that they were made.
    internal struct Turns
    {
        private Task last;

        /// Work that may wait for another party goes to the pool. Any other is done at once.
        public Task<T> Take<T>(bool mayWait, Func<T> work, CancellationToken token = default(CancellationToken))
        {
            if (token.IsCancellationRequested) return Task.FromCanceled<T>(token);
            var task = new Task<T>(work, TaskCreationOptions.DenyChildAttach);
            return (Interlocked.Exchange(ref last, task) ?? Task.CompletedTask).Follow(task,
                mayWait ? TaskContinuationOptions.None : TaskContinuationOptions.ExecuteSynchronously,
                TaskScheduler.Default);
        }

        public Task Do(bool mayWait, Action work, CancellationToken token = default(CancellationToken)) =>
            Take(mayWait, () => { work(); return true; }, token);
    }
}
