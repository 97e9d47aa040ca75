using System.Collections;
using System.Collections.ObjectModel;
using System.Runtime.CompilerServices;

namespace System
{
    [Serializable]
    public abstract partial class Array : ICloneable, IList, IStructuralComparable, IStructuralEquatable
    {
        internal const int MaxLength = 0x7FEFFFFF;

        public bool IsFixedSize => true;
        public bool IsReadOnly => false;
        public bool IsSynchronized => false;
        public object SyncRoot => this;

        public static T[] Empty<T>() => EmptyArray<T>.Value;
        public static ReadOnlyCollection<T> AsReadOnly<T>(T[] array) =>
            new ReadOnlyCollection<T>(array ?? throw Error.Null("array"));

        public static void Resize<T>(ref T[] array, int newSize)
        {
            if (newSize < 0) throw Error.Negative("newSize");
            T[] old = array;
            if (old != null && old.Length == newSize) return;
            var resized = new T[newSize];
            if (old != null) Move(old, 0, resized, 0, Math.Min(old.Length, newSize));
            array = resized;
        }

        public static TOutput[] ConvertAll<TInput, TOutput>(TInput[] array, Converter<TInput, TOutput> converter)
        {
            if (array == null) throw Error.Null("array");
            if (converter == null) throw Error.Null("converter");
            var result = new TOutput[array.Length];
            for (int i = 0; i < array.Length; i++) At(result, i) = converter(array[i]);
            return result;
        }

        public static void ForEach<T>(T[] array, Action<T> action)
        {
            if (array == null) throw Error.Null("array");
            if (action == null) throw Error.Null("action");
            foreach (T item in array) action(item);
        }

        public void CopyTo(Array array, int index)
        {
            if (array != null && array.Rank != 1)
                throw Error.Argument("Only single dimensional arrays are supported for the requested action.");
            Copy(this, GetLowerBound(0), array, index, Length);
        }

        public void CopyTo(Array array, long index) =>
            CopyTo(array, index == (int)index ? (int)index : throw Error.Index());
        public IEnumerator GetEnumerator() => new ElementEnumerator(this);

        public static void Reverse(Array array) =>
            Reverse(array, (array ?? throw Error.Null("array")).GetLowerBound(0), array.Length);

        public static void Reverse(Array array, int index, int length)
        {
            CheckVector(array, index, length);
            if (array is object[] objects) ReverseItems(objects, index, length);
            else if (array is int[] words) ReverseItems(words, index, length);
            else if (array is char[] characters) ReverseItems(characters, index, length);
            else if (array is byte[] bytes) ReverseItems(bytes, index, length);
            else if (array is long[] longs) ReverseItems(longs, index, length);
            else if (array is double[] reals) ReverseItems(reals, index, length);
            else ReverseBoxed(array, index, index + length - 1);
        }

        private static void ReverseBoxed(Array array, int first, int last)
        {
            for (; first < last; first++, last--)
            {
                object item = array.GetValue(first);
                array.SetValue(array.GetValue(last), first);
                array.SetValue(item, last);
            }
        }

        internal static void ReverseItems<T>(T[] items, int index, int count)
        {
            Check.Range(items.Length, index, count);
            if (count >= 32 && (IntegerType<T>() != TypeCode.Empty || Intrinsics.SameType<T, double>()))
            {
                NativeMemory.Reverse(ref Intrinsics.As<T, byte>(ref At(items, index)), count, Intrinsics.SizeOf<T>());
                return;
            }
            for (int last = index + count - 1; index < last; index++, last--)
                Swap(ref At(items, index), ref At(items, last));
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal static void Swap<T>(ref T left, ref T right)
        {
            T saved = left;
            left = right;
            right = saved;
        }

        /// An element, without the checks of its index and of the array's exact type.
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal static ref T At<T>(T[] array, int index) => ref Intrinsics.Add(ref Intrinsics.ArrayData(array), index);

        /// Copy, for a target that is known to be exactly a T[].
        internal static void Move<T>(T[] source, int sourceIndex, T[] target, int targetIndex, int count)
        {
            Check.Range(source.Length, sourceIndex, count);
            Check.Range(target.Length, targetIndex, count);
            if (count <= 4 && source != target)
            {
                for (int i = 0; i < count; i++) At(target, targetIndex + i) = At(source, sourceIndex + i);
                return;
            }
            ref byte from = ref Intrinsics.As<T, byte>(ref At(source, sourceIndex));
            ref byte to = ref Intrinsics.As<T, byte>(ref At(target, targetIndex));
            long size = (long)count * Intrinsics.SizeOf<T>();
            if (Intrinsics.ContainsReferences<T>()) Machine.CopyReferences(ref to, ref from, size);
            else NativeMemory.Move(ref to, ref from, size);
        }

        internal static T[] Slice<T>(T[] items, int index, int count)
        {
            var result = new T[count];
            Move(items, index, result, 0, count);
            return result;
        }

        /// A copy with twice the room, or more if that is needed.
        [MethodImpl(MethodImplOptions.NoInlining)]
        internal static T[] Enlarge<T>(T[] items, int needed)
        {
            if (needed < 0) throw Error.OutOfMemory();
            var larger = new T[Math.Max(needed, items.Length == 0 ? 4 : (int)Math.Min(2L * items.Length, MaxLength))];
            Move(items, 0, larger, 0, items.Length);
            return larger;
        }

        /// Lets go of the objects that part of a collection's storage refers to.
        internal static void Release<T>(T[] items, int index, int count)
        {
            if (Intrinsics.ContainsReferences<T>() && count > 0) Clear(items, index, count);
        }

        private static void CheckVector(Array array, int index, int length)
        {
            if (array == null) throw Error.Null("array");
            if (array.Rank != 1) throw new RankException("Only single dimension arrays are supported here.");
            Check.Range(array.Length, index - array.GetLowerBound(0), length);
        }

        int ICollection.Count => Length;
        object IList.this[int index] { get => GetValue(index); set => SetValue(value, index); }
        int IList.Add(object value) => throw Error.FixedSize();
        void IList.Insert(int index, object value) => throw Error.FixedSize();
        void IList.Remove(object value) => throw Error.FixedSize();
        void IList.RemoveAt(int index) => throw Error.FixedSize();
        void IList.Clear() => Clear(this, GetLowerBound(0), Length);
        bool IList.Contains(object value) => IndexOf(this, value) >= GetLowerBound(0);
        int IList.IndexOf(object value) => IndexOf(this, value);

        int IStructuralComparable.CompareTo(object other, IComparer comparer)
        {
            if (other == null) return 1;
            if (!(other is Array array) || array.Length != Length)
                throw Error.Argument(
                    "Object is not an array with the same number of elements as the array to compare it to.", "other");
            int order = 0;
            for (int i = 0; i < Length && order == 0; i++) order = comparer.Compare(GetValue(i), array.GetValue(i));
            return order;
        }

        bool IStructuralEquatable.Equals(object other, IEqualityComparer comparer)
        {
            if (!(other is Array array) || array.Length != Length) return false;
            for (int i = 0; i < Length; i++)
                if (!comparer.Equals(GetValue(i), array.GetValue(i))) return false;
            return true;
        }

        int IStructuralEquatable.GetHashCode(IEqualityComparer comparer)
        {
            if (comparer == null) throw Error.Null("comparer");
            int hash = 0;
            for (int i = Math.Max(0, Length - 8); i < Length; i++) hash = hash * 33 ^ comparer.GetHashCode(GetValue(i));
            return hash;
        }

        private static class EmptyArray<T>
        {
            public static readonly T[] Value = new T[0];
        }

        private sealed class ElementEnumerator : IEnumerator
        {
            private readonly Array array;
            private int position = -1;

            public ElementEnumerator(Array array) => this.array = array;

            public object Current
            {
                get
                {
                    if ((uint)position >= (uint)array.Length) throw Error.NotPositioned();
                    if (array is object[] objects) return objects[position];
                    if (array.Rank == 1) return array.GetValue(array.GetLowerBound(0) + position);
                    var indices = new int[array.Rank];
                    for (int i = indices.Length - 1, rest = position; i >= 0; rest /= array.GetLength(i--))
                        indices[i] = array.GetLowerBound(i) + rest % array.GetLength(i);
                    return array.GetValue(indices);
                }
            }

            public bool MoveNext() => position < array.Length && ++position < array.Length;
            public void Reset() => position = -1;
        }
    }
}
