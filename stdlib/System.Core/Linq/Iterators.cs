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

        /// The number of elements, where that is known without running anything, or else -1.
        public virtual int KnownCount => -1;

        /// Runs the whole query. An operator that overrides this shares one loop with the fold.
        public virtual TFold Fold<TFold>(TFold fold) where TFold : struct, IFold<T> => Cursor<T>.Fold(this, fold);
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

        public override TFold Fold<TFold>(TFold fold) =>
            Cursor<T>.Fold(source, new Filtered<T, TFold> { Predicate = predicate, Next = fold }).Next;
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

        public override int KnownCount => predicate == null ? Cursor<TSource>.CountOf(source) : -1;

        public override TFold Fold<TFold>(TFold fold)
        {
            var fused = new Projected<TSource, TResult, TFold>
                { Predicate = predicate, Selector = selector, Next = fold };
            return Cursor<TSource>.Fold(source, fused).Next;
        }
    }

    /// Skip and Take. The source is never asked for more than is wanted.
    internal sealed class SliceIterator<T> : Stage<T, T>
    {
        private readonly int skip;
        private readonly long take;
        private int skipped;
        private long taken;

        public SliceIterator(IEnumerable<T> source, int skip, long take)
        {
            this.source = source;
            this.skip = Math.Max(0, skip);
            this.take = Math.Max(0, take);
        }

        public override int KnownCount
        {
            get
            {
                int all = Cursor<T>.CountOf(source);
                return all < 0 ? -1 : (int)Math.Min(take, Math.Max(0, all - skip));
            }
        }

        public override bool MoveNext()
        {
            if (taken == take)
            {
                Dispose();
                return false;
            }
            do
            {
                if (skipped < skip) skipped += cursor.Jump(skip - skipped);
                for (; cursor.MoveNext(); skipped++)
                {
                    if (skipped < skip) continue;
                    current = cursor.Current;
                    taken++;
                    return true;
                }
            } while (Open());
            return false;
        }

        protected override Iterator<T> Copy() => new SliceIterator<T>(source, skip, take);
    }

    /// The elements of each sequence in turn.
    internal sealed class FlatteningIterator<T> : Stage<IEnumerable<T>, T>
    {
        private Cursor<T> part;

        public FlatteningIterator(IEnumerable<IEnumerable<T>> source) => this.source = source;

        public override bool MoveNext()
        {
            while (!part.MoveNext())
            {
                ClosePart();
                while (!cursor.MoveNext())
                    if (!Open()) return false;
                part = new Cursor<T>(cursor.Current);
            }
            current = part.Current;
            return true;
        }

        public override TFold Fold<TFold>(TFold fold)
        {
            foreach (IEnumerable<T> sequence in new Cursor<IEnumerable<T>>(source))
                fold = Cursor<T>.Fold(sequence, fold);
            return fold;
        }

        public override void Dispose()
        {
            ClosePart();
            base.Dispose();
        }

        protected override Iterator<T> Copy() => new FlatteningIterator<T>(source);

        private void ClosePart()
        {
            Cursor<T> open = part;
            part = default(Cursor<T>);
            open.Dispose();
        }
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
        public override int KnownCount => count;
        protected override Iterator<int> Copy() => new RangeIterator(start, count);
    }
}
