using System.Collections.Generic;

namespace System.Threading.Tasks
{
    /// Workers take runs of indices, which get shorter towards the end, or else one item of a sequence at a time.
    internal sealed class ParallelLoop
    {
        /// Does a run of iterations, or returns false if none is left.
        private delegate bool Batch<TLocal>(ParallelLoopState state, ref TLocal local);

        private long next, end, lowestBreak = long.MaxValue;
        private int workers;
        private CancellationToken token;
        public volatile bool Stopped, Failed;

        public long? LowestBreak => lowestBreak == long.MaxValue ? (long?)null : lowestBreak;
        public bool Admits(long index) =>
            !Stopped && !Failed && index <= Volatile.Read(ref lowestBreak) && !token.IsCancellationRequested;

        public void Break(long index)
        {
            lock (this) lowestBreak = Math.Min(lowestBreak, index);
        }

        public static ParallelLoopResult Run<TLocal>(long from, long to, ParallelOptions options, Func<TLocal> start,
            Func<long, ParallelLoopState, TLocal, TLocal> step, Action<TLocal> finish)
        {
            var loop = new ParallelLoop { next = from, end = to };
            return loop.Run(to - from, options, start, finish, (ParallelLoopState state, ref TLocal local) =>
            {
                long limit = loop.Take(out long index);
                if (index >= limit) return false;
                for (; index < limit && loop.Admits(index); index++) local = step(state.Index = index, state, local);
                return index == limit;
            });
        }

        /// A sequence that is not a list may be endless, or wait for its items.
        public static ParallelLoopResult Run<T, TLocal>(IEnumerable<T> source, ParallelOptions options,
            Func<TLocal> start,
            Func<T, ParallelLoopState, long, TLocal, TLocal> step, Action<TLocal> finish)
        {
            if ((source ?? throw Error.Null("source")) is IList<T> list)
                return Run(0, list.Count, options, start,
                    (index, state, local) => step(list[(int)index], state, index, local), finish);
            var loop = new ParallelLoop();
            using (IEnumerator<T> items = source.GetEnumerator())
                return loop.Run(long.MaxValue, options, start, finish, (ParallelLoopState state, ref TLocal local) =>
                {
                    T item;
                    lock (items)
                    {
                        if (!loop.Admits(state.Index = loop.next++) || !items.MoveNext()) return false;
                        item = items.Current;
                    }
                    local = step(item, state, state.Index, local);
                    return true;
                });
        }

        private ParallelLoopResult Run<TLocal>(long count, ParallelOptions parallelOptions, Func<TLocal> start,
            Action<TLocal> finish,
            Batch<TLocal> batch)
        {
            int degree = (parallelOptions ?? throw Error.Null("parallelOptions")).MaxDegreeOfParallelism;
            TaskScheduler scheduler = parallelOptions.TaskScheduler ?? TaskScheduler.Current;
            token = parallelOptions.CancellationToken;
            workers = (int)Math.Max(0, Math.Min(count, degree > 0 ? degree : Environment.ProcessorCount));
            var tasks = new Task[workers];
            for (int i = 0; i < tasks.Length; i++)
                tasks[i] = new Task(() => Work(start, batch, finish), token).On(scheduler);
            for (int i = 1; i < tasks.Length; i++) Task.Started(tasks[i]);
            // The caller does the first share, and then any that no other thread has begun.
            for (int i = 0; i < tasks.Length; i++)
            {
                if (i == 0) tasks[i].RunInline(TaskStatus.Created);
                else if (tasks[i].Scheduler == null) tasks[i].TryExecute();
                tasks[i].Block();
            }
            if (!Array.Exists(tasks, task => task.IsFaulted)) token.ThrowIfCancellationRequested();
            Task.WaitAll(tasks);
            return new ParallelLoopResult
                { IsCompleted = !Stopped && LowestBreak == null, LowestBreakIteration = LowestBreak };
        }

        private void Work<TLocal>(Func<TLocal> start, Batch<TLocal> batch, Action<TLocal> finish)
        {
            var state = new ParallelLoopState { Loop = this };
            TLocal local = start();
            try
            {
                while (batch(state, ref local)) { }
            }
            catch
            {
                Failed = true;
                throw;
            }
            finally
            {
                finish(local);
            }
        }

        private long Take(out long first)
        {
            lock (this)
            {
                first = next;
                return next += next < end ? 1 + (end - next) / (8 * workers) : 0;
            }
        }
    }
}
