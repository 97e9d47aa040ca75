using System.Collections;
using System.Collections.Generic;
using System.Runtime.CompilerServices;

namespace System.Linq
{
    /// A lazy query that is also its own first enumerator, so that one pass over it allocates nothing more.
    internal abstract class Iterator<T> : IEnumerable<T>, IEnumerator<T>
    {
        private int claimed;
        internal T current;

        public T Current => current;
        object IEnumerator.Current => current;
        public abstract bool MoveNext();
        public abstract void Dispose();
        public void Reset() => throw Error.NotSupported();
        public IEnumerator<T> GetEnumerator() => Start();
        IEnumerator IEnumerable.GetEnumerator() => Start();

        public Iterator<T> Start()
        {
            Iterator<T> pass = Intrinsics.Exchange(ref claimed, 1) == 0 ? this : Copy();
            pass.claimed = 1;
            return pass;
        }

        /// The same query, not yet started.
        protected abstract Iterator<T> Copy();
    }

    /// One pass over a sequence. Arrays, lists and our own queries are read without interface calls.
    internal struct Cursor<T> : IDisposable
    {
        private T[] array;
        private List<T> list;
        private Iterator<T> query;
        private IEnumerator<T> other;
        private int index, version;
        private T current;

        public Cursor(IEnumerable<T> source) : this()
        {
            if (source.GetType() == typeof(List<T>)) version = (list = Intrinsics.As<List<T>>(source)).Version;
            else if (source.GetType() == typeof(T[])) array = Intrinsics.As<T[]>(source);
            else if (source is Iterator<T> iterator) query = iterator.Start();
            else other = source.GetEnumerator();
        }

        public T Current => current;
        public Cursor<T> GetEnumerator() => this;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public bool MoveNext()
        {
            if (list != null)
            {
                if (version != list.Version) throw Error.Modified();
                if ((uint)index >= (uint)list.Count) return false;
                current = list[index++];
            }
            else if (query != null)
            {
                if (!query.MoveNext()) return false;
                current = query.current;
            }
            else if (array != null)
            {
                if ((uint)index >= (uint)array.Length) return false;
                current = array[index++];
            }
            else
            {
                if (other == null || !other.MoveNext()) return false;
                current = other.Current;
            }
            return true;
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public void Dispose()
        {
            query?.Dispose();
            other?.Dispose();
        }
    }

    /// A query over one source, which is opened at the first step and closed at the last.
    internal abstract class Stage<TSource, TResult> : Iterator<TResult>
    {
        protected IEnumerable<TSource> source;
        protected Cursor<TSource> cursor;
        private bool opened;

        /// Called when the cursor has no more. Returns whether that was only because it had not been opened.
        protected bool Open()
        {
            if (opened)
            {
                Dispose();
                return false;
            }
            opened = true;
            cursor = new Cursor<TSource>(source);
            return true;
        }

        public override void Dispose()
        {
            Cursor<TSource> open = cursor;
            cursor = default(Cursor<TSource>);
            opened = true;
            open.Dispose();
        }
    }

    internal sealed class WhereIterator<T> : Stage<T, T>
    {
        private readonly Func<T, bool> predicate;

        public WhereIterator(IEnumerable<T> source, Func<T, bool> predicate)
        {
            this.source = source;
            this.predicate = predicate;
        }

        public override bool MoveNext()
        {
            do
            {
                while (cursor.MoveNext())
                {
                    T item = cursor.Current;
                    if (!predicate(item)) continue;
                    current = item;
                    return true;
                }
            }
            while (Open());
            return false;
        }

        public Iterator<TResult> Select<TResult>(Func<T, TResult> selector) =>
            new SelectIterator<T, TResult>(source, predicate, selector);
        protected override Iterator<T> Copy() => new WhereIterator<T>(source, predicate);
    }

    /// Select, with the Where before it if there is one.
    internal sealed class SelectIterator<TSource, TResult> : Stage<TSource, TResult>
    {
        private readonly Func<TSource, bool> predicate;
        private readonly Func<TSource, TResult> selector;

        public SelectIterator(IEnumerable<TSource> source, Func<TSource, bool> predicate,
            Func<TSource, TResult> selector)
        {
            this.source = source;
            this.predicate = predicate;
            this.selector = selector;
        }

        public override bool MoveNext()
        {
            do
            {
                while (cursor.MoveNext())
                {
                    TSource item = cursor.Current;
                    if (predicate != null && !predicate(item)) continue;
                    current = selector(item);
                    return true;
                }
            }
            while (Open());
            return false;
        }

        protected override Iterator<TResult> Copy() =>
            new SelectIterator<TSource, TResult>(source, predicate, selector);
    }

    internal sealed class RangeIterator : Iterator<int>
    {
        private readonly int start, count;
        private int taken;

        public RangeIterator(int start, int count)
        {
            this.start = start;
            this.count = count;
        }

        public override bool MoveNext()
        {
            if (taken == count) return false;
            current = start + taken++;
            return true;
        }

        public override void Dispose() => taken = count;
        protected override Iterator<int> Copy() => new RangeIterator(start, count);
    }
}
