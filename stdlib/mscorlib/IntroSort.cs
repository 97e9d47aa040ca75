using System.Collections.Generic;
using System.Runtime.CompilerServices;

namespace System
{
    /// An order as a struct, so that each sort is compiled for the one that it uses.
    internal interface IOrder<T>
    {
        int Compare(T x, T y);
    }

    internal struct DefaultOrder<T> : IOrder<T>
    {
        public int Compare(T x, T y) => Defaults<T>.Compare(x, y);
    }

    internal struct ComparerOrder<T> : IOrder<T>
    {
        private readonly IComparer<T> comparer;

        public ComparerOrder(IComparer<T> comparer) => this.comparer = comparer;

        public int Compare(T x, T y) => comparer.Compare(x, y);
    }

    internal struct ComparisonOrder<T> : IOrder<T>
    {
        private readonly Comparison<T> comparison;

        public ComparisonOrder(Comparison<T> comparison) => this.comparison = comparison;

        public int Compare(T x, T y) => comparison(x, y);
    }

    /// The items that move along with the keys being sorted.
    internal interface ICompanions
    {
        void Swap(int i, int j);
    }

    internal struct NoCompanions : ICompanions
    {
        public void Swap(int i, int j) { }
    }

    internal struct Companions<T> : ICompanions
    {
        private readonly T[] items;

        public Companions(T[] items) => this.items = items;

        public void Swap(int i, int j) => Array.Swap(ref Array.At(items, i), ref Array.At(items, j));
    }

    /// The documented sort: insertion up to 16 elements, quicksort above that, and heapsort once the recursion is too
    /// deep. Bounds are inclusive.
    internal static class IntroSort<T, TOrder, TCompanions> where TOrder : struct, IOrder<T>
        where TCompanions : struct, ICompanions
    {
        private const int InsertionLimit = 16;

        public static void Sort(T[] keys, int low, int high, int depth, TOrder order, TCompanions companions)
        {
            for (; high - low >= InsertionLimit; depth--)
            {
                if (depth == 0)
                {
                    HeapSort(keys, low, high, order, companions);
                    return;
                }
                int split = Partition(keys, low, high, order, companions);
                Sort(keys, split + 1, high, depth - 1, order, companions);
                high = split - 1;
            }
            if (high - low == 1) Arrange(keys, low, high, order, companions);
            else if (high - low == 2) ArrangeThree(keys, low, high, order, companions);
            else InsertionSort(keys, low, high, order, companions);
        }

        private static int Partition(T[] keys, int low, int high, TOrder order, TCompanions companions)
        {
            int middle = ArrangeThree(keys, low, high, order, companions), home = high - 1;
            T pivot = keys[middle];
            Swap(keys, middle, home, companions);
            for (int left = low, right = home;;)
            {
                // These reads stay checked: an inconsistent order would run them off the ends.
                do left++; while (order.Compare(keys[left], pivot) < 0);
                do right--; while (order.Compare(pivot, keys[right]) < 0);
                if (left > high || right < low) throw Error.Bounds();
                if (left >= right)
                {
                    Swap(keys, left, home, companions);
                    return left;
                }
                Swap(keys, left, right, companions);
            }
        }

        private static void InsertionSort(T[] keys, int low, int high, TOrder order, TCompanions companions)
        {
            for (int next = low + 1; next <= high; next++)
            {
                T key = Array.At(keys, next);
                int place = next;
                while (place > low && order.Compare(key, Array.At(keys, place - 1)) < 0) place--;
                if (place == next) continue;
                for (int i = next; i > place; i--)
                {
                    Array.At(keys, i) = Array.At(keys, i - 1);
                    companions.Swap(i, i - 1);
                }
                Array.At(keys, place) = key;
            }
        }

        private static void HeapSort(T[] keys, int low, int high, TOrder order, TCompanions companions)
        {
            int count = high - low + 1;
            for (int node = count / 2 - 1; node >= 0; node--) Sink(keys, low, node, count, order, companions);
            while (--count > 0)
            {
                Swap(keys, low, low + count, companions);
                Sink(keys, low, 0, count, order, companions);
            }
        }

        private static void Sink(T[] keys, int origin, int node, int count, TOrder order, TCompanions companions)
        {
            while (node < count / 2)
            {
                int child = 2 * node + 1;
                if (child + 1 < count && order.Compare(keys[origin + child], keys[origin + child + 1]) < 0) child++;
                if (order.Compare(keys[origin + node], keys[origin + child]) >= 0) return;
                Swap(keys, origin + node, origin + child, companions);
                node = child;
            }
        }

        /// Orders the first, middle and last elements, and returns the middle's index.
        private static int ArrangeThree(T[] keys, int low, int high, TOrder order, TCompanions companions)
        {
            int middle = low + (high - low >> 1);
            Arrange(keys, low, middle, order, companions);
            Arrange(keys, low, high, order, companions);
            Arrange(keys, middle, high, order, companions);
            return middle;
        }

        private static void Arrange(T[] keys, int i, int j, TOrder order, TCompanions companions)
        {
            if (order.Compare(Array.At(keys, i), Array.At(keys, j)) > 0) Swap(keys, i, j, companions);
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private static void Swap(T[] keys, int i, int j, TCompanions companions)
        {
            Array.Swap(ref Array.At(keys, i), ref Array.At(keys, j));
            companions.Swap(i, j);
        }
    }
}
