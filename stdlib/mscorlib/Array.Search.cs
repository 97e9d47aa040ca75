using System.Collections;
using System.Collections.Generic;
using System.Runtime.CompilerServices;

namespace System
{
    public abstract partial class Array
    {
        public static int IndexOf<T>(T[] array, T value) =>
            IndexOf(array, value, 0, (array ?? throw Error.Null("array")).Length);
        public static int IndexOf<T>(T[] array, T value, int startIndex) =>
            IndexOf(array, value, startIndex, (array ?? throw Error.Null("array")).Length - startIndex);

        public static int IndexOf<T>(T[] array, T value, int startIndex, int count)
        {
            Check.Span((array ?? throw Error.Null("array")).Length, startIndex, count);
            if (count >= 64 && (IntegerType<T>() != TypeCode.Empty || Intrinsics.IsEnum<T>()))
            {
                ref byte first = ref Intrinsics.As<T, byte>(ref At(array, startIndex));
                int found = NativeMemory.Find(ref first, count, Intrinsics.SizeOf<T>(), Defaults<T>.Bits(value));
                return found < 0 ? -1 : startIndex + found;
            }
            for (int i = startIndex, end = startIndex + count; i < end; i++)
                if (Defaults<T>.AreEqual(At(array, i), value)) return i;
            return -1;
        }

        public static int LastIndexOf<T>(T[] array, T value) =>
            LastIndexOf(array, value, (array ?? throw Error.Null("array")).Length - 1);
        public static int LastIndexOf<T>(T[] array, T value, int startIndex) =>
            LastIndexOf(array, value, startIndex, startIndex + 1);

        public static int LastIndexOf<T>(T[] array, T value, int startIndex, int count)
        {
            if ((array ?? throw Error.Null("array")).Length == 0) return -1;
            Check.BackwardSpan(array.Length, startIndex, count);
            for (int i = startIndex; i > startIndex - count; i--)
                if (Defaults<T>.AreEqual(array[i], value)) return i;
            return -1;
        }

        public static int IndexOf(Array array, object value) =>
            IndexOf(array, value, (array ?? throw Error.Null("array")).GetLowerBound(0));
        public static int IndexOf(Array array, object value, int startIndex) =>
            IndexOf(array, value, startIndex, (array ?? throw Error.Null("array")).GetUpperBound(0) + 1 - startIndex);

        public static int IndexOf(Array array, object value, int startIndex, int count)
        {
            int first = FirstIndex(array);
            Check.Span(array.Length, startIndex - first, count);
            for (int i = startIndex; i < startIndex + count; i++)
                if (Equals(array.GetValue(i), value)) return i;
            return first - 1;
        }

        public static int LastIndexOf(Array array, object value) =>
            LastIndexOf(array, value, (array ?? throw Error.Null("array")).GetUpperBound(0));
        public static int LastIndexOf(Array array, object value, int startIndex) =>
            LastIndexOf(array, value, startIndex, startIndex + 1 - FirstIndex(array));

        public static int LastIndexOf(Array array, object value, int startIndex, int count)
        {
            int first = FirstIndex(array);
            if (array.Length == 0) return first - 1;
            Check.BackwardSpan(array.Length, startIndex - first, count);
            for (int i = startIndex; i > startIndex - count; i--)
                if (Equals(array.GetValue(i), value)) return i;
            return first - 1;
        }

        private static int FirstIndex(Array array)
        {
            CheckVector(array, (array ?? throw Error.Null("array")).GetLowerBound(0), 0);
            return array.GetLowerBound(0);
        }

        public static bool Exists<T>(T[] array, Predicate<T> match) => FindIndex(array, match) >= 0;
        public static T Find<T>(T[] array, Predicate<T> match) => ItemOrDefault(array, FindIndex(array, match));
        public static T FindLast<T>(T[] array, Predicate<T> match) => ItemOrDefault(array, FindLastIndex(array, match));
        internal static T ItemOrDefault<T>(T[] array, int index) => index < 0 ? default(T) : array[index];

        public static T[] FindAll<T>(T[] array, Predicate<T> match)
        {
            if (array == null) throw Error.Null("array");
            if (match == null) throw Error.Null("match");
            var found = new Growable<T>(0);
            foreach (T item in array)
                if (match(item)) found.Add(item);
            return found.ToArray();
        }

        public static bool TrueForAll<T>(T[] array, Predicate<T> match)
        {
            if (array == null) throw Error.Null("array");
            if (match == null) throw Error.Null("match");
            foreach (T item in array)
                if (!match(item)) return false;
            return true;
        }

        public static int FindIndex<T>(T[] array, Predicate<T> match) => FindIndex(array, 0, match);
        public static int FindIndex<T>(T[] array, int startIndex, Predicate<T> match) =>
            FindIndex(array, startIndex, (array ?? throw Error.Null("array")).Length - startIndex, match);

        public static int FindIndex<T>(T[] array, int startIndex, int count, Predicate<T> match)
        {
            if (array == null) throw Error.Null("array");
            if (match == null) throw Error.Null("match");
            Check.Span(array.Length, startIndex, count);
            for (int i = startIndex; i < startIndex + count; i++)
                if (match(array[i])) return i;
            return -1;
        }

        public static int FindLastIndex<T>(T[] array, Predicate<T> match) =>
            FindLastIndex(array, (array ?? throw Error.Null("array")).Length - 1, match);
        public static int FindLastIndex<T>(T[] array, int startIndex, Predicate<T> match) =>
            FindLastIndex(array, startIndex, startIndex + 1, match);

        public static int FindLastIndex<T>(T[] array, int startIndex, int count, Predicate<T> match)
        {
            if (array == null) throw Error.Null("array");
            if (match == null) throw Error.Null("match");
            if (array.Length == 0 && startIndex == -1 && count == 0) return -1;
            Check.BackwardSpan(array.Length, startIndex, count);
            for (int i = startIndex; i > startIndex - count; i--)
                if (match(array[i])) return i;
            return -1;
        }

        public static int BinarySearch<T>(T[] array, T value) => BinarySearch(array, value, null);
        public static int BinarySearch<T>(T[] array, T value, IComparer<T> comparer) =>
            BinarySearch(array, 0, (array ?? throw Error.Null("array")).Length, value, comparer);
        public static int BinarySearch<T>(T[] array, int index, int length, T value) =>
            BinarySearch(array, index, length, value, null);

        public static int BinarySearch<T>(T[] array, int index, int length, T value, IComparer<T> comparer)
        {
            Check.Range((array ?? throw Error.Null("array")).Length, index, length);
            try
            {
                return comparer == null || comparer is DefaultComparer<T>
                    ? Bisect(array, index, length, value, new DefaultOrder<T>())
                    : Bisect(array, index, length, value, new ComparerOrder<T>(comparer));
            }
            catch (Exception error)
            {
                throw ComparerFailed(error);
            }
        }

        private static int Bisect<T, TOrder>(T[] array, int low, int length, T value, TOrder order)
            where TOrder : struct, IOrder<T>
        {
            for (int high = low + length - 1; low <= high;)
            {
                int middle = (int)((uint)(low + high) >> 1), sign = order.Compare(At(array, middle), value);
                if (sign == 0) return middle;
                // Arithmetic, because a branch here is mispredicted every other time.
                int below = sign >> 31;
                low += middle + 1 - low & below;
                high += middle - 1 - high & ~below;
            }
            return ~low;
        }

        public static int BinarySearch(Array array, object value) => BinarySearch(array, value, null);
        public static int BinarySearch(Array array, object value, IComparer comparer) =>
            BinarySearch(array, FirstIndex(array), array.Length, value, comparer);
        public static int BinarySearch(Array array, int index, int length, object value) =>
            BinarySearch(array, index, length, value, null);

        public static int BinarySearch(Array array, int index, int length, object value, IComparer comparer)
        {
            CheckVector(array, index, length);
            comparer = comparer ?? Comparer.Default;
            try
            {
                for (int high = index + length - 1; index <= high;)
                {
                    int middle = index + (high - index >> 1), sign = comparer.Compare(array.GetValue(middle), value);
                    if (sign == 0) return middle;
                    if (sign < 0) index = middle + 1;
                    else high = middle - 1;
                }
                return ~index;
            }
            catch (Exception error)
            {
                throw ComparerFailed(error);
            }
        }
    }
}
