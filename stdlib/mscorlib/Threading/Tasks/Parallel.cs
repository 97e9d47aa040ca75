using System.Collections.Concurrent;
using System.Collections.Generic;

namespace System.Threading.Tasks
{
    public class ParallelOptions
    {
        private int degree = -1;

        public CancellationToken CancellationToken { get; set; }
        public TaskScheduler TaskScheduler { get; set; } = TaskScheduler.Default;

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

    // The overloads of For are in templates/ParallelFor.cs.
    public static partial class Parallel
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

        public static ParallelLoopResult ForEach<TSource>(IEnumerable<TSource> source, Action<TSource> body) =>
            ForEach(source, new ParallelOptions(), body);
        public static ParallelLoopResult ForEach<TSource>(IEnumerable<TSource> source, ParallelOptions parallelOptions,
            Action<TSource> body) =>
            ParallelLoop.Run(source, parallelOptions, () => false, (item, state, index, none) =>
            {
                body(item);
                return none;
            }, none => { });
        public static ParallelLoopResult ForEach<TSource>(IEnumerable<TSource> source,
            Action<TSource, ParallelLoopState> body) =>
            ForEach(source, new ParallelOptions(), body);
        public static ParallelLoopResult ForEach<TSource>(IEnumerable<TSource> source, ParallelOptions parallelOptions,
            Action<TSource, ParallelLoopState> body) =>
            ParallelLoop.Run(source, parallelOptions, () => false, (item, state, index, none) =>
            {
                body(item, state);
                return none;
            }, none => { });
        public static ParallelLoopResult ForEach<TSource>(IEnumerable<TSource> source,
            Action<TSource, ParallelLoopState, long> body) =>
            ForEach(source, new ParallelOptions(), body);
        public static ParallelLoopResult ForEach<TSource>(IEnumerable<TSource> source, ParallelOptions parallelOptions,
            Action<TSource, ParallelLoopState, long> body) =>
            ParallelLoop.Run(source, parallelOptions, () => false, (item, state, index, none) =>
            {
                body(item, state, index);
                return none;
            }, none => { });
        public static ParallelLoopResult ForEach<TSource, TLocal>(IEnumerable<TSource> source, Func<TLocal> localInit,
            Func<TSource, ParallelLoopState, TLocal, TLocal> body, Action<TLocal> localFinally) =>
            ForEach(source, new ParallelOptions(), localInit, body, localFinally);
        public static ParallelLoopResult ForEach<TSource, TLocal>(IEnumerable<TSource> source,
            ParallelOptions parallelOptions,
            Func<TLocal> localInit, Func<TSource, ParallelLoopState, TLocal, TLocal> body,
                Action<TLocal> localFinally) =>
            ParallelLoop.Run(source, parallelOptions, localInit,
                (item, state, index, local) => body(item, state, local), localFinally);
        public static ParallelLoopResult ForEach<TSource, TLocal>(IEnumerable<TSource> source, Func<TLocal> localInit,
            Func<TSource, ParallelLoopState, long, TLocal, TLocal> body, Action<TLocal> localFinally) =>
            ForEach(source, new ParallelOptions(), localInit, body, localFinally);
        public static ParallelLoopResult ForEach<TSource, TLocal>(IEnumerable<TSource> source,
            ParallelOptions parallelOptions,
            Func<TLocal> localInit, Func<TSource, ParallelLoopState, long, TLocal, TLocal> body,
                Action<TLocal> localFinally) =>
            ParallelLoop.Run(source, parallelOptions, localInit, body, localFinally);
        public static ParallelLoopResult ForEach<TSource>(Partitioner<TSource> source, Action<TSource> body) =>
            ForEach(source, new ParallelOptions(), body);
        public static ParallelLoopResult ForEach<TSource>(Partitioner<TSource> source, ParallelOptions parallelOptions,
            Action<TSource> body) =>
            ForEach((source ?? throw Error.Null("source")).GetDynamicPartitions(), parallelOptions, body);
        public static ParallelLoopResult ForEach<TSource>(Partitioner<TSource> source,
            Action<TSource, ParallelLoopState> body) =>
            ForEach(source, new ParallelOptions(), body);
        public static ParallelLoopResult ForEach<TSource>(Partitioner<TSource> source, ParallelOptions parallelOptions,
            Action<TSource, ParallelLoopState> body) =>
            ForEach((source ?? throw Error.Null("source")).GetDynamicPartitions(), parallelOptions, body);
        public static ParallelLoopResult ForEach<TSource, TLocal>(Partitioner<TSource> source, Func<TLocal> localInit,
            Func<TSource, ParallelLoopState, TLocal, TLocal> body, Action<TLocal> localFinally) =>
            ForEach(source, new ParallelOptions(), localInit, body, localFinally);
        public static ParallelLoopResult ForEach<TSource, TLocal>(Partitioner<TSource> source,
            ParallelOptions parallelOptions,
            Func<TLocal> localInit, Func<TSource, ParallelLoopState, TLocal, TLocal> body,
                Action<TLocal> localFinally) =>
            ForEach((source ?? throw Error.Null("source")).GetDynamicPartitions(), parallelOptions, localInit, body,
                localFinally);
    }
}
