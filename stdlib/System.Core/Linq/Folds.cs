using System.Collections.Generic;
using System.Runtime.CompilerServices;

namespace System.Linq
{
    /// What an operator does with each element of a whole sequence. A struct, so that it is compiled into the loop.
    internal interface IFold<T>
    {
        void Add(T item);
    }

    internal struct Filtered<T, TFold> : IFold<T> where TFold : struct, IFold<T>
    {
        public Func<T, bool> Predicate;
        public TFold Next;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public void Add(T item)
        {
            if (Predicate(item)) Next.Add(item);
        }
    }

    internal struct Projected<T, TResult, TFold> : IFold<T> where TFold : struct, IFold<TResult>
    {
        public Func<T, bool> Predicate;
        public Func<T, TResult> Selector;
        public TFold Next;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public void Add(T item)
        {
            if (Predicate == null || Predicate(item)) Next.Add(Selector(item));
        }
    }

    internal struct Gathering<T> : IFold<T>
    {
        public Growable<T> All;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public void Add(T item) => All.Add(item);
    }

    internal struct Tally<T> : IFold<T>
    {
        public Func<T, bool> Predicate;
        public long Count;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public void Add(T item) => Count += Predicate == null || Predicate(item) ? 1 : 0;
    }

    /// The least or the greatest element that is not null.
    internal struct Extreme<T> : IFold<T>
    {
        public bool Least, Found;
        public T Best;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public void Add(T item)
        {
            if (item == null) return;
            if (!Found || (Least ? Defaults<T>.Compare(item, Best) < 0 : Defaults<T>.Compare(item, Best) > 0))
                Best = item;
            Found = true;
        }
    }
}
