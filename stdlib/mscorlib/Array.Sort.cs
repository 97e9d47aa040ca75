using System.Collections;
using System.Collections.Generic;
using System.Runtime.CompilerServices;

namespace System
{
    public abstract partial class Array
    {
        public static void Sort<T>(T[] array) =>
            Sort(array, 0, (array ?? throw Error.Null("array")).Length, (IComparer<T>)null);
        public static void Sort<T>(T[] array, IComparer<T> comparer) =>
            Sort(array, 0, (array ?? throw Error.Null("array")).Length, comparer);
        public static void Sort<T>(T[] array, int index, int length) => Sort(array, index, length, (IComparer<T>)null);

        public static void Sort<T>(T[] array, int index, int length, IComparer<T> comparer)
        {
            Check.Range((array ?? throw Error.Null("array")).Length, index, length);
            if (length < 2) return;
            if (comparer != null && !(comparer is DefaultComparer<T>))
                Sort(array, index, length, new ComparerOrder<T>(comparer), new NoCompanions());
            else if (IntegerType<T>() != TypeCode.Empty)
                NativeMemory.Sort(ref Intrinsics.As<T, byte>(ref At(array, index)), length, IntegerType<T>());
            else if (Intrinsics.SameType<T, double>())
                NativeMemory.Sort(ref Intrinsics.As<T, byte>(ref At(array, index)), length, TypeCode.Double);
            else Sort(array, index, length, new DefaultOrder<T>(), new NoCompanions());
        }

        public static void Sort<T>(T[] array, Comparison<T> comparison) =>
            Sort(array, (array ?? throw Error.Null("array")).Length, comparison);

        internal static void Sort<T>(T[] array, int length, Comparison<T> comparison)
        {
            Check.Range(array.Length, 0, length);
            Sort(array, 0, length, new ComparisonOrder<T>(comparison ?? throw Error.Null("comparison")),
                new NoCompanions());
        }

        public static void Sort<TKey, TValue>(TKey[] keys, TValue[] items) => Sort(keys, items, (IComparer<TKey>)null);
        public static void Sort<TKey, TValue>(TKey[] keys, TValue[] items, IComparer<TKey> comparer) =>
            Sort(keys, items, 0, (keys ?? throw Error.Null("keys")).Length, comparer);
        public static void Sort<TKey, TValue>(TKey[] keys, TValue[] items, int index, int length) =>
            Sort(keys, items, index, length, (IComparer<TKey>)null);

        public static void Sort<TKey, TValue>(TKey[] keys, TValue[] items, int index, int length,
            IComparer<TKey> comparer)
        {
            Check.Range(Math.Min((keys ?? throw Error.Null("keys")).Length, items?.Length ?? keys.Length), index,
                length);
            if (items == null || (object)items == keys) Sort(keys, index, length, comparer);
            else if (comparer == null)
                Sort(keys, index, length, new DefaultOrder<TKey>(), new Companions<TValue>(items));
            else Sort(keys, index, length, new ComparerOrder<TKey>(comparer), new Companions<TValue>(items));
        }

        public static void Sort(Array array) => Sort(array ?? throw Error.Null("array"), (Array)null, (IComparer)null);
        public static void Sort(Array array, IComparer comparer) =>
            Sort(array ?? throw Error.Null("array"), null, comparer);
        public static void Sort(Array array, int index, int length) =>
            Sort(array ?? throw Error.Null("array"), null, index, length, null);
        public static void Sort(Array array, int index, int length, IComparer comparer) =>
            Sort(array ?? throw Error.Null("array"), null, index, length, comparer);
        public static void Sort(Array keys, Array items) => Sort(keys, items, null);
        public static void Sort(Array keys, Array items, IComparer comparer) =>
            Sort(keys, items, FirstIndex(keys), keys.Length, comparer);
        public static void Sort(Array keys, Array items, int index, int length) =>
            Sort(keys, items, index, length, null);

        public static void Sort(Array keys, Array items, int index, int length, IComparer comparer)
        {
            object[] boxedKeys = Box(keys, index, length),
                boxedItems = items == null ? null : Box(items, index, length);
            Sort(boxedKeys, boxedItems, Comparer<object>.Create((comparer ?? Comparer.Default).Compare));
            Copy(boxedKeys, 0, keys, index, length);
            if (items != null) Copy(boxedItems, 0, items, index, length);
        }

        private static object[] Box(Array array, int index, int length)
        {
            CheckVector(array, index, length);
            var boxed = new object[length];
            Copy(array, index, boxed, 0, length);
            return boxed;
        }

        private static void Sort<T, TOrder, TCompanions>(T[] keys, int index, int length, TOrder order,
            TCompanions companions) where TOrder : struct, IOrder<T> where TCompanions : struct, ICompanions
        {
            try
            {
                IntroSort<T, TOrder, TCompanions>.Sort(keys, index, index + length - 1,
                    2 * (32 - Intrinsics.LeadingZeroCount((uint)keys.Length)), order, companions);
            }
            catch (IndexOutOfRangeException)
            {
                throw Error.Argument(
                    "Unable to sort because the IComparer.Compare() method returns inconsistent results.");
            }
            catch (Exception error)
            {
                throw ComparerFailed(error);
            }
        }

        private static Exception ComparerFailed(Exception error) =>
            new InvalidOperationException("Failed to compare two elements in the array.", error);

        /// Equal integers cannot be told apart, so any algorithm may sort them.
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal static TypeCode IntegerType<T>()
        {
            if (Intrinsics.SameType<T, int>()) return TypeCode.Int32;
            if (Intrinsics.SameType<T, long>()) return TypeCode.Int64;
            if (Intrinsics.SameType<T, uint>()) return TypeCode.UInt32;
            if (Intrinsics.SameType<T, ulong>()) return TypeCode.UInt64;
            if (Intrinsics.SameType<T, char>()) return TypeCode.UInt16;
            if (Intrinsics.SameType<T, ushort>()) return TypeCode.UInt16;
            if (Intrinsics.SameType<T, short>()) return TypeCode.Int16;
            if (Intrinsics.SameType<T, byte>()) return TypeCode.Byte;
            return TypeCode.Empty;
        }
    }
}
