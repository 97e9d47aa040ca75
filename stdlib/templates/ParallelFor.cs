//| assembly | $index
//| mscorlib | int
//| mscorlib | long

namespace System.Threading.Tasks
{
    public static partial class Parallel
    {
        public static ParallelLoopResult For($index fromInclusive, $index toExclusive, Action<$index> body) =>
            For(fromInclusive, toExclusive, new ParallelOptions(), body);
        public static ParallelLoopResult For($index fromInclusive, $index toExclusive, ParallelOptions parallelOptions,
            Action<$index> body) =>
            ParallelLoop.Run(fromInclusive, toExclusive, parallelOptions, () => false, (index, state, none) =>
            {
                body(($index)index);
                return none;
            }, none => { });

        public static ParallelLoopResult For($index fromInclusive, $index toExclusive,
            Action<$index, ParallelLoopState> body) =>
            For(fromInclusive, toExclusive, new ParallelOptions(), body);
        public static ParallelLoopResult For($index fromInclusive, $index toExclusive, ParallelOptions parallelOptions,
            Action<$index, ParallelLoopState> body) =>
            ParallelLoop.Run(fromInclusive, toExclusive, parallelOptions, () => false, (index, state, none) =>
            {
                body(($index)index, state);
                return none;
            }, none => { });

        public static ParallelLoopResult For<TLocal>($index fromInclusive, $index toExclusive, Func<TLocal> localInit,
            Func<$index, ParallelLoopState, TLocal, TLocal> body, Action<TLocal> localFinally) =>
            For(fromInclusive, toExclusive, new ParallelOptions(), localInit, body, localFinally);
        public static ParallelLoopResult For<TLocal>($index fromInclusive, $index toExclusive,
            ParallelOptions parallelOptions,
            Func<TLocal> localInit, Func<$index, ParallelLoopState, TLocal, TLocal> body,
                Action<TLocal> localFinally) =>
            ParallelLoop.Run(fromInclusive, toExclusive, parallelOptions, localInit,
                (index, state, local) => body(($index)index, state, local), localFinally);
    }
}
