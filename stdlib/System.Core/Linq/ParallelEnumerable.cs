using System.Collections;
using System.Collections.Generic;
using System.Threading;
using System.Threading.Tasks;

namespace System.Linq
{
    public class ParallelQuery<TSource> : IEnumerable<TSource>
    {
        internal IEnumerable<TSource> Items;
        internal ParallelOptions Options;

        internal ParallelQuery() { }

        public virtual IEnumerator<TSource> GetEnumerator() => Items.GetEnumerator();
        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        internal ParallelQuery<T> Then<T>(IEnumerable<T> items) =>
            new ParallelQuery<T> { Items = items, Options = Options };

        /// Maps the source on all processors, a batch at a time. Batches grow, so that a query can stop early.
        internal IEnumerable<TResult> Map<TResult>(Func<TSource, TResult> selector)
        {
            const int LargestBatch = 1 << 16;
            var batch = new List<TSource>();
            using (IEnumerator<TSource> items = GetEnumerator())
                for (int size = 256; ; size = Math.Min(4 * size, LargestBatch))
                {
                    for (batch.Clear(); batch.Count < size && items.MoveNext();) batch.Add(items.Current);
                    var results = new TResult[batch.Count];
                    Parallel.For(0, batch.Count, Options, i => results[i] = selector(batch[i]));
                    foreach (TResult result in results) yield return result;
                    if (batch.Count < size) break;
                }
        }
    }

    public class OrderedParallelQuery<TSource> : ParallelQuery<TSource>
    {
        internal OrderedParallelQuery() { }
    }

    /// Selectors and predicates run in parallel, and the rest on the calling thread. Order is always kept.
    public static partial class ParallelEnumerable
    {
        public static ParallelQuery<TSource> AsParallel<TSource>(this IEnumerable<TSource> source) =>
            new ParallelQuery<TSource>
                { Items = source ?? throw Error.Null("source"), Options = new ParallelOptions() };
        public static ParallelQuery<int> Range(int start, int count) => Enumerable.Range(start, count).AsParallel();
        public static ParallelQuery<TSource> AsOrdered<TSource>(this ParallelQuery<TSource> source) => source;
        public static ParallelQuery<TSource> AsUnordered<TSource>(this ParallelQuery<TSource> source) => source;
        public static IEnumerable<TSource> AsSequential<TSource>(this ParallelQuery<TSource> source) => source.Items;
        public static ParallelQuery<TSource> WithDegreeOfParallelism<TSource>(this ParallelQuery<TSource> source,
            int degreeOfParallelism) =>
            With(source, degreeOfParallelism, source.Options.CancellationToken);
        public static ParallelQuery<TSource> WithCancellation<TSource>(this ParallelQuery<TSource> source,
            CancellationToken cancellationToken) =>
            With(source, source.Options.MaxDegreeOfParallelism, cancellationToken);

        public static void ForAll<TSource>(this ParallelQuery<TSource> source, Action<TSource> action) =>
            Parallel.ForEach(source.Items, source.Options, action);
        public static ParallelQuery<TResult> Select<TSource, TResult>(this ParallelQuery<TSource> source,
            Func<TSource, TResult> selector) =>
            source.Then(source.Map(selector ?? throw Error.Null("selector")));
        public static ParallelQuery<TSource> Where<TSource>(this ParallelQuery<TSource> source,
            Func<TSource, bool> predicate) =>
            source.Then(source.Map(item => Pair(predicate(item), item)).Where(pair => pair.Key)
                .Select(pair => pair.Value));
        public static ParallelQuery<TResult> SelectMany<TSource, TResult>(this ParallelQuery<TSource> source,
            Func<TSource, IEnumerable<TResult>> selector) =>
                source.Then(source.Map(item => selector(item).ToArray()).SelectMany(part => part));
        public static ParallelQuery<IGrouping<TKey, TSource>> GroupBy<TSource, TKey>(this ParallelQuery<TSource> source,
            Func<TSource, TKey> keySelector) =>
            source.Then(source.Map(item => Pair(keySelector(item), item))
                .GroupBy(pair => pair.Key, pair => pair.Value));
        public static ParallelQuery<TSource> Distinct<TSource>(this ParallelQuery<TSource> source) =>
            source.Then(source.Items.Distinct());
        public static ParallelQuery<TSource> Take<TSource>(this ParallelQuery<TSource> source, int count) =>
            source.Then(source.Items.Take(count));
        public static ParallelQuery<TSource> Skip<TSource>(this ParallelQuery<TSource> source, int count) =>
            source.Then(source.Items.Skip(count));
        public static OrderedParallelQuery<TSource> OrderBy<TSource, TKey>(this ParallelQuery<TSource> source,
            Func<TSource, TKey> keySelector) => Ordered(source, source.Items.OrderBy(keySelector));
        public static OrderedParallelQuery<TSource> OrderByDescending<TSource, TKey>(this ParallelQuery<TSource> source,
            Func<TSource, TKey> keySelector) => Ordered(source, source.Items.OrderByDescending(keySelector));
        public static OrderedParallelQuery<TSource> ThenBy<TSource, TKey>(this OrderedParallelQuery<TSource> source,
            Func<TSource, TKey> keySelector) =>
                Ordered(source, ((IOrderedEnumerable<TSource>)source.Items).ThenBy(keySelector));
        public static OrderedParallelQuery<TSource> ThenByDescending<TSource, TKey>(
            this OrderedParallelQuery<TSource> source,
            Func<TSource, TKey> keySelector) =>
                Ordered(source, ((IOrderedEnumerable<TSource>)source.Items).ThenByDescending(keySelector));

        public static bool Any<TSource>(this ParallelQuery<TSource> source) => source.Items.Any();
        public static bool Any<TSource>(this ParallelQuery<TSource> source, Func<TSource, bool> predicate) =>
            source.Where(predicate).Any();
        public static bool All<TSource>(this ParallelQuery<TSource> source, Func<TSource, bool> predicate) =>
            !source.Any(item => !predicate(item));
        public static int Count<TSource>(this ParallelQuery<TSource> source) => source.Items.Count();
        public static int Count<TSource>(this ParallelQuery<TSource> source, Func<TSource, bool> predicate) =>
            source.Where(predicate).Count();
        public static TSource First<TSource>(this ParallelQuery<TSource> source) => source.Items.First();
        public static TSource First<TSource>(this ParallelQuery<TSource> source, Func<TSource, bool> predicate) =>
            source.Where(predicate).First();
        public static TSource FirstOrDefault<TSource>(this ParallelQuery<TSource> source) =>
            source.Items.FirstOrDefault();
        public static TSource FirstOrDefault<TSource>(this ParallelQuery<TSource> source,
            Func<TSource, bool> predicate) =>
            source.Where(predicate).FirstOrDefault();
        public static TSource Min<TSource>(this ParallelQuery<TSource> source) => source.Items.Min();
        public static TSource Max<TSource>(this ParallelQuery<TSource> source) => source.Items.Max();
        public static TSource[] ToArray<TSource>(this ParallelQuery<TSource> source) => source.Items.ToArray();
        public static List<TSource> ToList<TSource>(this ParallelQuery<TSource> source) => source.Items.ToList();
        public static Dictionary<TKey, TElement> ToDictionary<TSource, TKey, TElement>(
            this ParallelQuery<TSource> source,
            Func<TSource, TKey> keySelector, Func<TSource, TElement> elementSelector) =>
            source.Map(item => Pair(keySelector(item), elementSelector(item)))
                .ToDictionary(pair => pair.Key, pair => pair.Value);
        public static TSource Aggregate<TSource>(this ParallelQuery<TSource> source,
            Func<TSource, TSource, TSource> func) =>
            source.Items.Aggregate(func);
        public static TAccumulate Aggregate<TSource, TAccumulate>(this ParallelQuery<TSource> source, TAccumulate seed,
            Func<TAccumulate, TSource, TAccumulate> func) => source.Items.Aggregate(seed, func);

        private static KeyValuePair<TKey, T> Pair<TKey, T>(TKey key, T item) => new KeyValuePair<TKey, T>(key, item);
        private static OrderedParallelQuery<T> Ordered<T>(ParallelQuery<T> source, IOrderedEnumerable<T> items) =>
            new OrderedParallelQuery<T> { Items = items, Options = source.Options };
        private static ParallelQuery<T> With<T>(ParallelQuery<T> source, int degree, CancellationToken token) =>
            new ParallelQuery<T> { Items = source.Items,
                Options = new ParallelOptions { MaxDegreeOfParallelism = degree, CancellationToken = token } };
    }
}
