using System.Collections;
using System.Collections.Generic;

namespace System.Linq
{
    /// The lazy operators. Each checks its arguments at once, and leaves the work to an iterator.
    public static partial class Enumerable
    {
        public static IEnumerable<TResult> Empty<TResult>() => Array.Empty<TResult>();
        public static IEnumerable<TSource> AsEnumerable<TSource>(this IEnumerable<TSource> source) => source;
        public static IEnumerable<int> Range(int start, int count) =>
            count >= 0 && (long)start + count - 1 <= int.MaxValue ? new RangeIterator(start, count)
            : throw Error.OutOfRange("count");
        public static IEnumerable<TResult> Repeat<TResult>(TResult element, int count) =>
            Range(0, count).Select(index => element);

        public static IEnumerable<TSource> Where<TSource>(this IEnumerable<TSource> source,
            Func<TSource, bool> predicate) =>
            new WhereIterator<TSource>(source ?? throw Error.Null("source"),
            predicate ?? throw Error.Null("predicate"));
        public static IEnumerable<TSource> Where<TSource>(this IEnumerable<TSource> source,
            Func<TSource, int, bool> predicate) =>
            Indexed(source ?? throw Error.Null("source"), predicate ?? throw Error.Null("predicate"), Where);

        public static IEnumerable<TResult> Select<TSource, TResult>(this IEnumerable<TSource> source,
            Func<TSource, TResult> selector)
        {
            if (source == null) throw Error.Null("source");
            if (selector == null) throw Error.Null("selector");
            return source is WhereIterator<TSource> filtered ? filtered.Select(selector)
                : new SelectIterator<TSource, TResult>(source, null, selector);
        }

        public static IEnumerable<TResult> Select<TSource, TResult>(this IEnumerable<TSource> source,
            Func<TSource, int, TResult> selector) =>
            Indexed(source ?? throw Error.Null("source"), selector ?? throw Error.Null("selector"), Select);

        /// Runs an operator with a callback that also gets the element's index, counted afresh for each pass.
        private static IEnumerable<TResult> Indexed<TSource, TAnswer, TResult>(IEnumerable<TSource> source,
            Func<TSource, int, TAnswer> callback,
            Func<IEnumerable<TSource>, Func<TSource, TAnswer>, IEnumerable<TResult>> query)
        {
            int index = -1;
            foreach (TResult result in query(source, item => callback(item, checked(++index)))) yield return result;
        }

        public static IEnumerable<TResult> SelectMany<TSource, TResult>(this IEnumerable<TSource> source,
            Func<TSource, IEnumerable<TResult>> selector) => new FlatteningIterator<TResult>(source.Select(selector));
        public static IEnumerable<TResult> SelectMany<TSource, TResult>(this IEnumerable<TSource> source,
            Func<TSource, int, IEnumerable<TResult>> selector) =>
                new FlatteningIterator<TResult>(source.Select(selector));
        public static IEnumerable<TResult> SelectMany<TSource, TCollection, TResult>(this IEnumerable<TSource> source,
            Func<TSource, IEnumerable<TCollection>> collectionSelector,
            Func<TSource, TCollection, TResult> resultSelector) =>
            Pairings(source ?? throw Error.Null("source"), collectionSelector ?? throw Error.Null("collectionSelector"),
            resultSelector ?? throw Error.Null("resultSelector"));

        public static IEnumerable<TResult> SelectMany<TSource, TCollection, TResult>(this IEnumerable<TSource> source,
            Func<TSource, int, IEnumerable<TCollection>> collectionSelector,
            Func<TSource, TCollection, TResult> resultSelector)
        {
            if (source == null) throw Error.Null("source");
            if (collectionSelector == null) throw Error.Null("collectionSelector");
            if (resultSelector == null) throw Error.Null("resultSelector");
            return source.SelectMany((item, index) =>
                collectionSelector(item, index).Select(part => resultSelector(item, part)));
        }

        private static IEnumerable<TResult> Pairings<TSource, TPart, TResult>(IEnumerable<TSource> source,
            Func<TSource, IEnumerable<TPart>> parts, Func<TSource, TPart, TResult> combine)
        {
            foreach (TSource item in Walk(source))
                foreach (TPart part in new Cursor<TPart>(parts(item))) yield return combine(item, part);
        }

        public static IEnumerable<TSource> Concat<TSource>(this IEnumerable<TSource> first,
            IEnumerable<TSource> second) =>
            new FlatteningIterator<TSource>(
                new[] { (first ?? throw Error.Null("first")), (second ?? throw Error.Null("second")) });
        public static IEnumerable<TSource> Append<TSource>(this IEnumerable<TSource> source, TSource element) =>
            (source ?? throw Error.Null("source")).Concat(new[] { element });
        public static IEnumerable<TSource> Prepend<TSource>(this IEnumerable<TSource> source, TSource element) =>
            new[] { element }.Concat(source ?? throw Error.Null("source"));

        public static IEnumerable<TSource> Take<TSource>(this IEnumerable<TSource> source, int count) =>
            source is Ordering<TSource> ordered ? ordered.Least(count)
            : new SliceIterator<TSource>(source ?? throw Error.Null("source"), 0, count);

        public static IEnumerable<TSource> Skip<TSource>(this IEnumerable<TSource> source, int count) =>
            new SliceIterator<TSource>(source ?? throw Error.Null("source"), count, long.MaxValue);

        public static IEnumerable<TSource> TakeWhile<TSource>(this IEnumerable<TSource> source,
            Func<TSource, bool> predicate) =>
            TakePrefix(source ?? throw Error.Null("source"), predicate ?? throw Error.Null("predicate"));
        public static IEnumerable<TSource> TakeWhile<TSource>(this IEnumerable<TSource> source,
            Func<TSource, int, bool> predicate) =>
            Indexed(source ?? throw Error.Null("source"), predicate ?? throw Error.Null("predicate"), TakePrefix);
        public static IEnumerable<TSource> SkipWhile<TSource>(this IEnumerable<TSource> source,
            Func<TSource, bool> predicate) =>
            SkipPrefix(source ?? throw Error.Null("source"), predicate ?? throw Error.Null("predicate"));
        public static IEnumerable<TSource> SkipWhile<TSource>(this IEnumerable<TSource> source,
            Func<TSource, int, bool> predicate) =>
            Indexed(source ?? throw Error.Null("source"), predicate ?? throw Error.Null("predicate"), SkipPrefix);

        private static IEnumerable<T> TakePrefix<T>(IEnumerable<T> source, Func<T, bool> predicate)
        {
            foreach (T item in Walk(source))
            {
                if (!predicate(item)) break;
                yield return item;
            }
        }

        private static IEnumerable<T> SkipPrefix<T>(IEnumerable<T> source, Func<T, bool> predicate)
        {
            bool skipping = true;
            foreach (T item in Walk(source))
            {
                skipping = skipping && predicate(item);
                if (!skipping) yield return item;
            }
        }

        public static IEnumerable<TResult> Zip<TFirst, TSecond, TResult>(this IEnumerable<TFirst> first,
            IEnumerable<TSecond> second, Func<TFirst, TSecond, TResult> resultSelector) =>
            Zipped(first ?? throw Error.Null("first"), second ?? throw Error.Null("second"),
            resultSelector ?? throw Error.Null("resultSelector"));

        private static IEnumerable<TResult> Zipped<TFirst, TSecond, TResult>(IEnumerable<TFirst> first,
            IEnumerable<TSecond> second, Func<TFirst, TSecond, TResult> combine)
        {
            using (IEnumerator<TFirst> left = first.GetEnumerator())
            using (IEnumerator<TSecond> right = second.GetEnumerator())
                while (left.MoveNext() && right.MoveNext()) yield return combine(left.Current, right.Current);
        }

        public static IEnumerable<TSource> Reverse<TSource>(this IEnumerable<TSource> source) =>
            Reversed(source ?? throw Error.Null("source"));

        private static IEnumerable<T> Reversed<T>(IEnumerable<T> source)
        {
            Growable<T> all = Gather(source);
            for (int i = all.Count - 1; i >= 0; i--) yield return all.Items[i];
        }

        public static IEnumerable<TSource> DefaultIfEmpty<TSource>(this IEnumerable<TSource> source) =>
            source.DefaultIfEmpty(default(TSource));
        public static IEnumerable<TSource> DefaultIfEmpty<TSource>(this IEnumerable<TSource> source,
            TSource defaultValue) => OrElse(source ?? throw Error.Null("source"), defaultValue);

        private static IEnumerable<T> OrElse<T>(IEnumerable<T> source, T fallback)
        {
            bool any = false;
            foreach (T item in Walk(source))
            {
                any = true;
                yield return item;
            }
            if (!any) yield return fallback;
        }

        public static IEnumerable<TResult> Cast<TResult>(this IEnumerable source) =>
            source as IEnumerable<TResult> ?? Converted<TResult>(source ?? throw Error.Null("source"), true);
        public static IEnumerable<TResult> OfType<TResult>(this IEnumerable source) =>
            Converted<TResult>(source ?? throw Error.Null("source"), false);

        private static IEnumerable<T> Converted<T>(IEnumerable source, bool all)
        {
            foreach (object item in source)
                if (all || item is T) yield return (T)item;
        }

        public static IEnumerable<TSource> Distinct<TSource>(this IEnumerable<TSource> source) => source.Distinct(null);
        public static IEnumerable<TSource> Distinct<TSource>(this IEnumerable<TSource> source,
            IEqualityComparer<TSource> comparer) =>
            Sifted(source ?? throw Error.Null("source"), Empty<TSource>(), false, comparer);
        public static IEnumerable<TSource> Union<TSource>(this IEnumerable<TSource> first,
            IEnumerable<TSource> second) => first.Union(second, null);
        public static IEnumerable<TSource> Except<TSource>(this IEnumerable<TSource> first,
            IEnumerable<TSource> second) => first.Except(second, null);
        public static IEnumerable<TSource> Intersect<TSource>(this IEnumerable<TSource> first,
            IEnumerable<TSource> second) => first.Intersect(second, null);
        public static IEnumerable<TSource> Union<TSource>(this IEnumerable<TSource> first, IEnumerable<TSource> second,
            IEqualityComparer<TSource> comparer) => first.Concat(second).Distinct(comparer);
        public static IEnumerable<TSource> Except<TSource>(this IEnumerable<TSource> first, IEnumerable<TSource> second,
            IEqualityComparer<TSource> comparer) =>
            Sifted(first ?? throw Error.Null("first"), second ?? throw Error.Null("second"), false, comparer);
        public static IEnumerable<TSource> Intersect<TSource>(this IEnumerable<TSource> first,
            IEnumerable<TSource> second, IEqualityComparer<TSource> comparer) =>
            Sifted(first ?? throw Error.Null("first"), second ?? throw Error.Null("second"), true, comparer);

        /// The distinct elements that are, or are not, among the others.
        private static IEnumerable<T> Sifted<T>(IEnumerable<T> source, IEnumerable<T> others, bool among,
            IEqualityComparer<T> comparer)
        {
            var set = new HashTable<T, Nothing>(0, comparer);
            foreach (T other in others) set.FindOrAdd(other);
            foreach (T item in new Cursor<T>(source))
                if (among ? set.Remove(item) : set.FindOrAdd(item) < 0) yield return item;
        }
    }
}
