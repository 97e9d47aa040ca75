using System.Collections;
using System.Collections.Generic;

namespace System.Linq
{
    /// The operators that work with keys.
    public static partial class Enumerable
    {
        public static IOrderedEnumerable<TSource> OrderBy<TSource, TKey>(this IEnumerable<TSource> source,
            Func<TSource, TKey> keySelector) => source.OrderBy(keySelector, null);
        public static IOrderedEnumerable<TSource> OrderBy<TSource, TKey>(this IEnumerable<TSource> source,
            Func<TSource, TKey> keySelector, IComparer<TKey> comparer) =>
            new Ordering<TSource, TKey>(source ?? throw Error.Null("source"), null, keySelector, comparer, false);
        public static IOrderedEnumerable<TSource> ThenBy<TSource, TKey>(this IOrderedEnumerable<TSource> source,
            Func<TSource, TKey> keySelector) => source.ThenBy(keySelector, null);
        public static IOrderedEnumerable<TSource> ThenBy<TSource, TKey>(this IOrderedEnumerable<TSource> source,
            Func<TSource, TKey> keySelector, IComparer<TKey> comparer) =>
            (source ?? throw Error.Null("source")).CreateOrderedEnumerable(keySelector, comparer, false);

        public static IOrderedEnumerable<TSource> OrderByDescending<TSource, TKey>(this IEnumerable<TSource> source,
            Func<TSource, TKey> keySelector) => source.OrderByDescending(keySelector, null);
        public static IOrderedEnumerable<TSource> OrderByDescending<TSource, TKey>(this IEnumerable<TSource> source,
            Func<TSource, TKey> keySelector, IComparer<TKey> comparer) =>
            new Ordering<TSource, TKey>(source ?? throw Error.Null("source"), null, keySelector, comparer, true);
        public static IOrderedEnumerable<TSource> ThenByDescending<TSource, TKey>(
            this IOrderedEnumerable<TSource> source, Func<TSource, TKey> keySelector) =>
            source.ThenByDescending(keySelector, null);
        public static IOrderedEnumerable<TSource> ThenByDescending<TSource, TKey>(
            this IOrderedEnumerable<TSource> source, Func<TSource, TKey> keySelector, IComparer<TKey> comparer) =>
            (source ?? throw Error.Null("source")).CreateOrderedEnumerable(keySelector, comparer, true);

        public static ILookup<TKey, TSource> ToLookup<TSource, TKey>(this IEnumerable<TSource> source,
            Func<TSource, TKey> keySelector) => source.ToLookup(keySelector, item => item, null);
        public static ILookup<TKey, TSource> ToLookup<TSource, TKey>(this IEnumerable<TSource> source,
            Func<TSource, TKey> keySelector, IEqualityComparer<TKey> comparer) =>
            source.ToLookup(keySelector, item => item, comparer);
        public static ILookup<TKey, TElement> ToLookup<TSource, TKey, TElement>(this IEnumerable<TSource> source,
            Func<TSource, TKey> keySelector, Func<TSource, TElement> elementSelector) =>
            source.ToLookup(keySelector, elementSelector, null);
        public static IEnumerable<IGrouping<TKey, TSource>> GroupBy<TSource, TKey>(this IEnumerable<TSource> source,
            Func<TSource, TKey> keySelector) => source.GroupBy(keySelector, item => item, null);
        public static IEnumerable<IGrouping<TKey, TSource>> GroupBy<TSource, TKey>(this IEnumerable<TSource> source,
            Func<TSource, TKey> keySelector, IEqualityComparer<TKey> comparer) =>
            source.GroupBy(keySelector, item => item, comparer);
        public static IEnumerable<IGrouping<TKey, TElement>> GroupBy<TSource, TKey, TElement>(
            this IEnumerable<TSource> source, Func<TSource, TKey> keySelector,
            Func<TSource, TElement> elementSelector) => source.GroupBy(keySelector, elementSelector, null);

        public static ILookup<TKey, TElement> ToLookup<TSource, TKey, TElement>(this IEnumerable<TSource> source,
            Func<TSource, TKey> keySelector, Func<TSource, TElement> elementSelector, IEqualityComparer<TKey> comparer)
        {
            if (keySelector == null) throw Error.Null("keySelector");
            if (elementSelector == null) throw Error.Null("elementSelector");
            var lookup = new Lookup<TKey, TElement>(comparer);
            foreach (TSource item in Walk(source)) lookup.Add(keySelector(item), elementSelector(item));
            return lookup;
        }

        public static IEnumerable<IGrouping<TKey, TElement>> GroupBy<TSource, TKey, TElement>(
            this IEnumerable<TSource> source, Func<TSource, TKey> keySelector, Func<TSource, TElement> elementSelector,
            IEqualityComparer<TKey> comparer)
        {
            if (source == null) throw Error.Null("source");
            if (keySelector == null) throw Error.Null("keySelector");
            if (elementSelector == null) throw Error.Null("elementSelector");
            return new Deferred<IGrouping<TKey, TElement>>(() =>
                source.ToLookup(keySelector, elementSelector, comparer));
        }

        public static IEnumerable<TResult> GroupBy<TSource, TKey, TResult>(this IEnumerable<TSource> source,
            Func<TSource, TKey> keySelector, Func<TKey, IEnumerable<TSource>, TResult> resultSelector) =>
            source.GroupBy(keySelector, item => item, resultSelector, null);
        public static IEnumerable<TResult> GroupBy<TSource, TKey, TResult>(this IEnumerable<TSource> source,
            Func<TSource, TKey> keySelector, Func<TKey, IEnumerable<TSource>, TResult> resultSelector,
            IEqualityComparer<TKey> comparer) => source.GroupBy(keySelector, item => item, resultSelector, comparer);
        public static IEnumerable<TResult> GroupBy<TSource, TKey, TElement, TResult>(this IEnumerable<TSource> source,
            Func<TSource, TKey> keySelector, Func<TSource, TElement> elementSelector,
            Func<TKey, IEnumerable<TElement>, TResult> resultSelector) =>
            source.GroupBy(keySelector, elementSelector, resultSelector, null);

        public static IEnumerable<TResult> GroupBy<TSource, TKey, TElement, TResult>(this IEnumerable<TSource> source,
            Func<TSource, TKey> keySelector, Func<TSource, TElement> elementSelector,
            Func<TKey, IEnumerable<TElement>, TResult> resultSelector, IEqualityComparer<TKey> comparer)
        {
            if (resultSelector == null) throw Error.Null("resultSelector");
            return source.GroupBy(keySelector, elementSelector,
                comparer).Select(group => resultSelector(group.Key, group));
        }

        public static IEnumerable<TResult> Join<TOuter, TInner, TKey, TResult>(this IEnumerable<TOuter> outer,
            IEnumerable<TInner> inner, Func<TOuter, TKey> outerKeySelector, Func<TInner, TKey> innerKeySelector,
            Func<TOuter, TInner, TResult> resultSelector) =>
            outer.Join(inner, outerKeySelector, innerKeySelector, resultSelector, null);

        public static IEnumerable<TResult> Join<TOuter, TInner, TKey, TResult>(this IEnumerable<TOuter> outer,
            IEnumerable<TInner> inner, Func<TOuter, TKey> outerKeySelector, Func<TInner, TKey> innerKeySelector,
            Func<TOuter, TInner, TResult> resultSelector, IEqualityComparer<TKey> comparer)
        {
            if (outer == null) throw Error.Null("outer");
            if (inner == null) throw Error.Null("inner");
            if (outerKeySelector == null) throw Error.Null("outerKeySelector");
            if (innerKeySelector == null) throw Error.Null("innerKeySelector");
            if (resultSelector == null) throw Error.Null("resultSelector");
            return new Deferred<TResult>(() =>
            {
                Lookup<TKey, TInner> matches = Joinable(inner, innerKeySelector, comparer);
                return Pairings(outer, item => matches.Peek(outerKeySelector(item)), resultSelector);
            });
        }

        public static IEnumerable<TResult> GroupJoin<TOuter, TInner, TKey, TResult>(this IEnumerable<TOuter> outer,
            IEnumerable<TInner> inner, Func<TOuter, TKey> outerKeySelector, Func<TInner, TKey> innerKeySelector,
            Func<TOuter, IEnumerable<TInner>, TResult> resultSelector) =>
            outer.GroupJoin(inner, outerKeySelector, innerKeySelector, resultSelector, null);

        public static IEnumerable<TResult> GroupJoin<TOuter, TInner, TKey, TResult>(this IEnumerable<TOuter> outer,
            IEnumerable<TInner> inner, Func<TOuter, TKey> outerKeySelector, Func<TInner, TKey> innerKeySelector,
            Func<TOuter, IEnumerable<TInner>, TResult> resultSelector, IEqualityComparer<TKey> comparer)
        {
            if (outer == null) throw Error.Null("outer");
            if (inner == null) throw Error.Null("inner");
            if (outerKeySelector == null) throw Error.Null("outerKeySelector");
            if (innerKeySelector == null) throw Error.Null("innerKeySelector");
            if (resultSelector == null) throw Error.Null("resultSelector");
            return new Deferred<TResult>(() =>
            {
                Lookup<TKey, TInner> matches = Joinable(inner, innerKeySelector, comparer);
                return outer.Select(item => resultSelector(item, matches[outerKeySelector(item)]));
            });
        }

        /// A null key joins with nothing.
        private static Lookup<TKey, T> Joinable<T, TKey>(IEnumerable<T> source, Func<T, TKey> keyOf,
            IEqualityComparer<TKey> comparer)
        {
            var lookup = new Lookup<TKey, T>(comparer);
            foreach (T item in Walk(source))
            {
                TKey key = keyOf(item);
                if (key != null) lookup.Add(key, item);
            }
            return lookup;
        }

        /// A sequence that is made anew for each pass.
        private sealed class Deferred<T> : IEnumerable<T>
        {
            private readonly Func<IEnumerable<T>> make;

            public Deferred(Func<IEnumerable<T>> make) => this.make = make;

            public IEnumerator<T> GetEnumerator() => make().GetEnumerator();
            IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
        }
    }
}
