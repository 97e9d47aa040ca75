using System.Collections.Generic;

namespace System.Threading.Tasks
{
    public class ParallelOptions
    {
        private int degree = -1;

        public CancellationToken CancellationToken { get; set; }

        public int MaxDegreeOfParallelism
        {
            get => degree;
            set => degree = value > 0 || value == -1 ? value : throw Error.OutOfRange("MaxDegreeOfParallelism");
        }
    }

    public struct ParallelLoopResult
    {
        public bool IsCompleted { get; internal set; }
        public long? LowestBreakIteration { get; internal set; }
    }

    public class ParallelLoopState
    {
        internal ParallelLoop Loop;
        internal long Index;

        internal ParallelLoopState() { }

        public bool IsStopped => Loop.Stopped;
        public bool IsExceptional => Loop.Failed;
        public long? LowestBreakIteration => Loop.LowestBreak;
        public bool ShouldExitCurrentIteration => !Loop.Admits(Index);
        public void Stop() => Loop.Stopped = true;
        public void Break() => Loop.Break(Index);
    }

    /// Workers take runs of indices, which get shorter towards the end.
    internal sealed class ParallelLoop
    {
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

        public static ParallelLoopResult Run<TLocal>(long from, long to, ParallelOptions parallelOptions,
            Func<TLocal> start, Func<long, ParallelLoopState, TLocal, TLocal> step, Action<TLocal> finish)
        {
            int degree = (parallelOptions ?? throw Error.Null("parallelOptions")).MaxDegreeOfParallelism;
            var loop = new ParallelLoop { next = from, end = to, token = parallelOptions.CancellationToken };
            loop.workers = (int)Math.Max(0, Math.Min(to - from, degree > 0 ? degree : Environment.ProcessorCount));
            var tasks = new Task[loop.workers];
            for (int i = 0; i < tasks.Length; i++)
                tasks[i] = new Task(() => loop.Work(start, step, finish), loop.token);
            for (int i = 1; i < tasks.Length; i++) Task.Started(tasks[i]);
            if (tasks.Length > 0 && !tasks[0].IsCompleted) tasks[0].RunSynchronously();
            foreach (Task task in tasks) task.Block();
            if (!Array.Exists(tasks, task => task.IsFaulted)) loop.token.ThrowIfCancellationRequested();
            Task.WaitAll(tasks);
            return new ParallelLoopResult { IsCompleted = !loop.Stopped && loop.LowestBreak == null,
                LowestBreakIteration = loop.LowestBreak };
        }

        private void Work<TLocal>(Func<TLocal> start, Func<long, ParallelLoopState, TLocal, TLocal> step,
            Action<TLocal> finish)
        {
            var state = new ParallelLoopState { Loop = this };
            TLocal local = start();
            try
            {
                for (long limit = Take(out state.Index); state.Index < limit && Admits(state.Index);)
                {
                    local = step(state.Index, state, local);
                    if (++state.Index == limit) limit = Take(out state.Index);
                }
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

    public static class Parallel
    {
        public static void Invoke(params Action[] actions) =>
            Invoke(new ParallelOptions { MaxDegreeOfParallelism = Math.Max(1,
            (actions ?? throw Error.Null("actions")).Length) }, actions);

        public static void Invoke(ParallelOptions parallelOptions, params Action[] actions)
        {
            // One action's failure does not keep the others from running.
            Task[] tasks = Array.ConvertAll(actions ?? throw Error.Null("actions"), action => new Task(action));
            ForEach(tasks, parallelOptions, task => task.RunSynchronously());
            Task.WaitAll(tasks);
        }

        public static ParallelLoopResult For(int fromInclusive, int toExclusive, Action<int> body) =>
            For(fromInclusive, toExclusive, new ParallelOptions(), body);
        public static ParallelLoopResult For(int fromInclusive, int toExclusive, Action<int, ParallelLoopState> body) =>
            For(fromInclusive, toExclusive, new ParallelOptions(), body);
        public static ParallelLoopResult For(int fromInclusive, int toExclusive, ParallelOptions parallelOptions,
            Action<int> body) => Loop(fromInclusive, toExclusive, parallelOptions, (index, state) => body((int)index));
        public static ParallelLoopResult For(int fromInclusive, int toExclusive, ParallelOptions parallelOptions,
            Action<int, ParallelLoopState> body) =>
            Loop(fromInclusive, toExclusive, parallelOptions, (index, state) => body((int)index, state));
        public static ParallelLoopResult For<TLocal>(int fromInclusive, int toExclusive, Func<TLocal> localInit,
            Func<int, ParallelLoopState, TLocal, TLocal> body, Action<TLocal> localFinally) =>
            ParallelLoop.Run(fromInclusive, toExclusive, new ParallelOptions(), localInit,
            (index, state, local) => body((int)index, state, local), localFinally);

        public static ParallelLoopResult For(long fromInclusive, long toExclusive, Action<long> body) =>
            For(fromInclusive, toExclusive, new ParallelOptions(), body);
        public static ParallelLoopResult For(long fromInclusive, long toExclusive,
            Action<long, ParallelLoopState> body) => For(fromInclusive, toExclusive, new ParallelOptions(), body);
        public static ParallelLoopResult For(long fromInclusive, long toExclusive, ParallelOptions parallelOptions,
            Action<long> body) => Loop(fromInclusive, toExclusive, parallelOptions, (index, state) => body(index));
        public static ParallelLoopResult For(long fromInclusive, long toExclusive, ParallelOptions parallelOptions,
            Action<long, ParallelLoopState> body) =>
            Loop(fromInclusive, toExclusive, parallelOptions, (index, state) => body(index, state));
        public static ParallelLoopResult For<TLocal>(long fromInclusive, long toExclusive, Func<TLocal> localInit,
            Func<long, ParallelLoopState, TLocal, TLocal> body, Action<TLocal> localFinally) =>
            ParallelLoop.Run(fromInclusive, toExclusive, new ParallelOptions(), localInit,
            (index, state, local) => body(index, state, local), localFinally);

        public static ParallelLoopResult ForEach<TSource>(IEnumerable<TSource> source, Action<TSource> body) =>
            ForEach(source, new ParallelOptions(), body);

        public static ParallelLoopResult ForEach<TSource>(IEnumerable<TSource> source, ParallelOptions parallelOptions,
            Action<TSource> body)
        {
            IList<TSource> items = Indexed(source);
            return Loop(0, items.Count, parallelOptions, (index, state) => body(items[(int)index]));
        }

        public static ParallelLoopResult ForEach<TSource>(IEnumerable<TSource> source,
            Action<TSource, ParallelLoopState> body) => ForEach(source, new ParallelOptions(), body);

        public static ParallelLoopResult ForEach<TSource>(IEnumerable<TSource> source, ParallelOptions parallelOptions,
            Action<TSource, ParallelLoopState> body)
        {
            IList<TSource> items = Indexed(source);
            return Loop(0, items.Count, parallelOptions, (index, state) => body(items[(int)index], state));
        }

        public static ParallelLoopResult ForEach<TSource>(IEnumerable<TSource> source,
            Action<TSource, ParallelLoopState, long> body) => ForEach(source, new ParallelOptions(), body);

        public static ParallelLoopResult ForEach<TSource>(IEnumerable<TSource> source, ParallelOptions parallelOptions,
            Action<TSource, ParallelLoopState, long> body)
        {
            IList<TSource> items = Indexed(source);
            return Loop(0, items.Count, parallelOptions, (index, state) => body(items[(int)index], state, index));
        }

        public static ParallelLoopResult ForEach<TSource, TLocal>(IEnumerable<TSource> source, Func<TLocal> localInit,
            Func<TSource, ParallelLoopState, TLocal, TLocal> body, Action<TLocal> localFinally)
        {
            IList<TSource> items = Indexed(source);
            return For(0, items.Count, localInit,
                (int index, ParallelLoopState state, TLocal local) => body(items[index], state, local), localFinally);
        }

        private static IList<T> Indexed<T>(IEnumerable<T> source) =>
            source as IList<T> ?? new List<T>(source ?? throw Error.Null("source"));

        private static ParallelLoopResult Loop(long from, long to, ParallelOptions options,
            Action<long, ParallelLoopState> body)
        {
            Func<long, ParallelLoopState, bool, bool> step = (index, state, nothing) =>
            {
                body(index, state);
                return nothing;
            };
            return ParallelLoop.Run(from, to, options, () => false, step, nothing => { });
        }
    }
}
