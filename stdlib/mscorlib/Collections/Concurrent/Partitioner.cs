using System.Collections.Generic;

namespace System.Collections.Concurrent
{
    [Flags]
    public enum EnumerablePartitionerOptions { None, NoBuffering }

    /// Only the library's own partitioners exist. Each is one sequence that the workers of a loop share.
    public abstract class Partitioner<TSource>
    {
        internal IEnumerable<TSource> Items;

        internal Partitioner() { }

        public virtual IEnumerable<TSource> GetDynamicPartitions() => Items;
    }

    public abstract class OrderablePartitioner<TSource> : Partitioner<TSource>
    {
        internal OrderablePartitioner() { }
    }

    public static class Partitioner
    {
        private sealed class Shared<T> : OrderablePartitioner<T> { }

        public static OrderablePartitioner<TSource> Create<TSource>(IEnumerable<TSource> source) =>
            new Shared<TSource> { Items = source ?? throw Error.Null("source") };
        public static OrderablePartitioner<TSource> Create<TSource>(IEnumerable<TSource> source,
            EnumerablePartitionerOptions partitionerOptions) => Create(source);
        public static OrderablePartitioner<TSource> Create<TSource>(IList<TSource> list, bool loadBalance) =>
            Create(list);
        public static OrderablePartitioner<TSource> Create<TSource>(TSource[] array, bool loadBalance) => Create(array);

        public static OrderablePartitioner<Tuple<int, int>> Create(int fromInclusive, int toExclusive) =>
            Create(fromInclusive, toExclusive, (int)UsualSize(fromInclusive, toExclusive));
        public static OrderablePartitioner<Tuple<int, int>> Create(int fromInclusive, int toExclusive, int rangeSize) =>
            Ranges(fromInclusive, toExclusive, rangeSize, (start, end) => Tuple.Create((int)start, (int)end));
        public static OrderablePartitioner<Tuple<long, long>> Create(long fromInclusive, long toExclusive) =>
            Create(fromInclusive, toExclusive, UsualSize(fromInclusive, toExclusive));
        public static OrderablePartitioner<Tuple<long, long>> Create(long fromInclusive, long toExclusive,
            long rangeSize) =>
            Ranges(fromInclusive, toExclusive, rangeSize, Tuple.Create);

        private static long UsualSize(long from, long to) =>
            Math.Max(1, (to - from) / (3 * Environment.ProcessorCount));

        private static OrderablePartitioner<T> Ranges<T>(long from, long to, long size, Func<long, long, T> make) =>
            Create(to <= from ? throw Error.OutOfRange("toExclusive") : size <= 0 ? throw Error.OutOfRange("rangeSize")
                : Cut(from, to, size, make));

        private static IEnumerable<T> Cut<T>(long from, long to, long size, Func<long, long, T> make)
        {
            while (from < to) yield return make(from, from += Math.Min(size, to - from));
        }
    }
}
