using System.Collections;
using System.Collections.Generic;
using System.Runtime.CompilerServices;

namespace System.Linq
{
    /// The operators that run a query.
    public static partial class Enumerable
    {
        public static TSource[] ToArray<TSource>(this IEnumerable<TSource> source) => Gather(source).ToArray();
        public static List<TSource> ToList<TSource>(this IEnumerable<TSource> source) =>
            new List<TSource>(Gather(source));
        public static HashSet<TSource> ToHashSet<TSource>(this IEnumerable<TSource> source) => source.ToHashSet(null);
        public static HashSet<TSource> ToHashSet<TSource>(this IEnumerable<TSource> source,
            IEqualityComparer<TSource> comparer) =>
            new HashSet<TSource>(source ?? throw Error.Null("source"), comparer);
        public static Dictionary<TKey, TSource> ToDictionary<TSource, TKey>(this IEnumerable<TSource> source,
            Func<TSource, TKey> keySelector) => source.ToDictionary(keySelector, item => item, null);
        public static Dictionary<TKey, TSource> ToDictionary<TSource, TKey>(this IEnumerable<TSource> source,
            Func<TSource, TKey> keySelector, IEqualityComparer<TKey> comparer) =>
            source.ToDictionary(keySelector, item => item, comparer);
        public static Dictionary<TKey, TElement> ToDictionary<TSource, TKey, TElement>(this IEnumerable<TSource> source,
            Func<TSource, TKey> keySelector, Func<TSource, TElement> elementSelector) =>
            source.ToDictionary(keySelector, elementSelector, null);

        public static Dictionary<TKey, TElement> ToDictionary<TSource, TKey, TElement>(this IEnumerable<TSource> source,
            Func<TSource, TKey> keySelector, Func<TSource, TElement> elementSelector, IEqualityComparer<TKey> comparer)
        {
            if (keySelector == null) throw Error.Null("keySelector");
            if (elementSelector == null) throw Error.Null("elementSelector");
            var dictionary = new Dictionary<TKey, TElement>(Math.Max(0, Cursor<TSource>.CountOf(source)), comparer);
            foreach (TSource item in Walk(source)) dictionary.Add(keySelector(item), elementSelector(item));
            return dictionary;
        }

        public static bool Any<TSource>(this IEnumerable<TSource> source) => FindFirst(source, null, out TSource found);
        public static bool Any<TSource>(this IEnumerable<TSource> source, Func<TSource, bool> predicate) =>
            FindFirst(source, predicate ?? throw Error.Null("predicate"), out TSource found);

        public static bool All<TSource>(this IEnumerable<TSource> source, Func<TSource, bool> predicate)
        {
            if (predicate == null) throw Error.Null("predicate");
            foreach (TSource item in Walk(source))
                if (!predicate(item)) return false;
            return true;
        }

        public static bool Contains<TSource>(this IEnumerable<TSource> source, TSource value) =>
            (source as ICollection<TSource>)?.Contains(value) ?? source.Contains(value, null);

        public static bool Contains<TSource>(this IEnumerable<TSource> source, TSource value,
            IEqualityComparer<TSource> comparer)
        {
            foreach (TSource item in Walk(source))
                if (comparer?.Equals(item, value) ?? Defaults<TSource>.AreEqual(item, value)) return true;
            return false;
        }

        public static bool SequenceEqual<TSource>(this IEnumerable<TSource> first, IEnumerable<TSource> second) =>
            first.SequenceEqual(second, null);

        public static bool SequenceEqual<TSource>(this IEnumerable<TSource> first, IEnumerable<TSource> second,
            IEqualityComparer<TSource> comparer)
        {
            if (first == null) throw Error.Null("first");
            if (second == null) throw Error.Null("second");
            var right = new Cursor<TSource>(second);
            try
            {
                foreach (TSource item in Walk(first))
                    if (!right.MoveNext()
                        || !(comparer?.Equals(item, right.Current) ?? Defaults<TSource>.AreEqual(item, right.Current)))
                        return false;
                return !right.MoveNext();
            }
            finally
            {
                right.Dispose();
            }
        }

        public static int Count<TSource>(this IEnumerable<TSource> source) =>
            (source as ICollection<TSource>)?.Count ?? (source as ICollection)?.Count
            ?? checked((int)CountWhere(source, null));
        public static int Count<TSource>(this IEnumerable<TSource> source, Func<TSource, bool> predicate) =>
            checked((int)source.LongCount(predicate));
        public static long LongCount<TSource>(this IEnumerable<TSource> source) => CountWhere(source, null);
        public static long LongCount<TSource>(this IEnumerable<TSource> source, Func<TSource, bool> predicate) =>
            CountWhere(source, predicate ?? throw Error.Null("predicate"));

        public static TSource First<TSource>(this IEnumerable<TSource> source) =>
            FindFirst(source, null, out TSource found) ? found : throw NoElements();
        public static TSource First<TSource>(this IEnumerable<TSource> source, Func<TSource, bool> predicate) =>
            FindFirst(source, predicate ?? throw Error.Null("predicate"), out TSource found) ? found : throw NoMatch();
        public static TSource FirstOrDefault<TSource>(this IEnumerable<TSource> source) =>
            FindFirst(source, null, out TSource found) ? found : default(TSource);
        public static TSource FirstOrDefault<TSource>(this IEnumerable<TSource> source,
            Func<TSource, bool> predicate) =>
            FindFirst(source, predicate ?? throw Error.Null("predicate"), out TSource found) ? found : default(TSource);

        public static TSource Last<TSource>(this IEnumerable<TSource> source) =>
            FindLast(source, null, out TSource found) ? found : throw NoElements();
        public static TSource Last<TSource>(this IEnumerable<TSource> source, Func<TSource, bool> predicate) =>
            FindLast(source, predicate ?? throw Error.Null("predicate"), out TSource found) ? found : throw NoMatch();
        public static TSource LastOrDefault<TSource>(this IEnumerable<TSource> source) =>
            FindLast(source, null, out TSource found) ? found : default(TSource);
        public static TSource LastOrDefault<TSource>(this IEnumerable<TSource> source, Func<TSource, bool> predicate) =>
            FindLast(source, predicate ?? throw Error.Null("predicate"), out TSource found) ? found : default(TSource);

        public static TSource Single<TSource>(this IEnumerable<TSource> source) =>
            FindSingle(source, null, out TSource found) ? found : throw NoElements();
        public static TSource Single<TSource>(this IEnumerable<TSource> source, Func<TSource, bool> predicate) =>
            FindSingle(source, predicate ?? throw Error.Null("predicate"), out TSource found) ? found : throw NoMatch();
        public static TSource SingleOrDefault<TSource>(this IEnumerable<TSource> source) =>
            FindSingle(source, null, out TSource found) ? found : default(TSource);
        public static TSource SingleOrDefault<TSource>(this IEnumerable<TSource> source,
            Func<TSource, bool> predicate) =>
            FindSingle(source, predicate ?? throw Error.Null("predicate"), out TSource found) ? found
            : default(TSource);

        public static TSource ElementAt<TSource>(this IEnumerable<TSource> source, int index) =>
            FindAt(source, index, out TSource found) ? found : throw Error.Index();
        public static TSource ElementAtOrDefault<TSource>(this IEnumerable<TSource> source, int index) =>
            FindAt(source, index, out TSource found) ? found : default(TSource);

        public static TSource Aggregate<TSource>(this IEnumerable<TSource> source, Func<TSource, TSource, TSource> func)
        {
            if (func == null) throw Error.Null("func");
            TSource result = default(TSource);
            bool any = false;
            foreach (TSource item in Walk(source))
            {
                result = any ? func(result, item) : item;
                any = true;
            }
            return any ? result : throw NoElements();
        }

        public static TAccumulate Aggregate<TSource, TAccumulate>(this IEnumerable<TSource> source, TAccumulate seed,
            Func<TAccumulate, TSource, TAccumulate> func)
        {
            if (func == null) throw Error.Null("func");
            foreach (TSource item in Walk(source)) seed = func(seed, item);
            return seed;
        }

        public static TResult Aggregate<TSource, TAccumulate, TResult>(this IEnumerable<TSource> source,
            TAccumulate seed, Func<TAccumulate, TSource, TAccumulate> func,
            Func<TAccumulate, TResult> resultSelector) =>
            (resultSelector ?? throw Error.Null("resultSelector"))(source.Aggregate(seed, func));

        public static TSource Min<TSource>(this IEnumerable<TSource> source) => FindExtreme(source, true);
        public static TResult Min<TSource, TResult>(this IEnumerable<TSource> source,
            Func<TSource, TResult> selector) => FindExtreme(source.Select(selector), true);
        public static TSource Max<TSource>(this IEnumerable<TSource> source) => FindExtreme(source, false);
        public static TResult Max<TSource, TResult>(this IEnumerable<TSource> source,
            Func<TSource, TResult> selector) => FindExtreme(source.Select(selector), false);

        private static Cursor<T> Walk<T>(IEnumerable<T> source) => new Cursor<T>(source ?? throw Error.Null("source"));
        private static Exception NoElements() => Error.InvalidOperation("Sequence contains no elements");
        private static Exception NoMatch() => Error.InvalidOperation("Sequence contains no matching element");

        private static TFold Fold<T, TFold>(IEnumerable<T> source, TFold fold) where TFold : struct, IFold<T> =>
            source is Iterator<T> query ? query.Fold(fold) : Cursor<T>.Fold(source ?? throw Error.Null("source"), fold);

        /// Has the runtime go over a long array or list of integers. Returns false for any other sequence.
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private static bool Summarize<T>(IEnumerable<T> source, out NativeMemory.Summary summary, out int count)
        {
            summary = default(NativeMemory.Summary);
            count = 0;
            if (!Intrinsics.SameType<T, int>()) return false;
            List<int> list = source?.GetType() == typeof(List<int>) ? (List<int>)source : null;
            int[] items = list?.Items ?? source as int[];
            if (items == null || (count = Math.Min(items.Length, list?.Count ?? items.Length)) < 16) return false;
            NativeMemory.Summarize(ref items[0], count, out summary);
            return true;
        }

        private static IEnumerable<T> Present<T>(IEnumerable<T?> source) where T : struct =>
            source.Where(value => value.HasValue).Select(value => value.GetValueOrDefault());

        internal static Growable<T> Gather<T>(IEnumerable<T> source)
        {
            if (source is ICollection<T> counted)
            {
                var items = new T[counted.Count];
                counted.CopyTo(items, 0);
                return new Growable<T> { Items = items, Count = items.Length };
            }
            int expected = Math.Max(0, (source as Iterator<T>)?.KnownCount ?? 0);
            return Fold(source, new Gathering<T> { All = new Growable<T>(expected) }).All;
        }

        private static long CountWhere<T>(IEnumerable<T> source, Func<T, bool> predicate) =>
            Fold(source, new Tally<T> { Predicate = predicate }).Count;

        private static T FindExtreme<T>(IEnumerable<T> source, bool least)
        {
            if (Summarize(source, out NativeMemory.Summary summary, out int count))
                return (T)(object)(least ? summary.Least : summary.Greatest);
            Extreme<T> extreme = Fold(source, new Extreme<T> { Least = least });
            return extreme.Found || extreme.Best == null ? extreme.Best : throw NoElements();
        }

        private static bool FindFirst<T>(IEnumerable<T> source, Func<T, bool> predicate, out T found)
        {
            if (predicate == null && source is Ordering<T> ordered) source = ordered.Least(1);
            foreach (T item in Walk(source))
            {
                if (predicate != null && !predicate(item)) continue;
                found = item;
                return true;
            }
            found = default(T);
            return false;
        }

        private static bool FindLast<T>(IEnumerable<T> source, Func<T, bool> predicate, out T found)
        {
            if (predicate == null && source is IList<T> list) return FindAt(list, list.Count - 1, out found);
            T last = default(T);
            bool any = false;
            foreach (T item in Walk(source))
            {
                if (predicate != null && !predicate(item)) continue;
                last = item;
                any = true;
            }
            found = last;
            return any;
        }

        private static bool FindSingle<T>(IEnumerable<T> source, Func<T, bool> predicate, out T found)
        {
            found = default(T);
            bool any = false;
            foreach (T item in Walk(source))
            {
                if (predicate != null && !predicate(item)) continue;
                if (any) throw Error.InvalidOperation("Sequence contains more than one "
                    + (predicate == null ? "element" : "matching element"));
                found = item;
                any = true;
            }
            return any;
        }

        private static bool FindAt<T>(IEnumerable<T> source, int index, out T found)
        {
            found = default(T);
            if (!((source ?? throw Error.Null("source")) is IList<T> list))
                return index >= 0 && FindFirst(source.Skip(index), null, out found);
            if ((uint)index >= (uint)list.Count) return false;
            found = list[index];
            return true;
        }
    }
}
