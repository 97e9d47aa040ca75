using System.Globalization;
using System.Runtime.CompilerServices;

namespace System
{
    /// The members that depend on how an array lies in memory.
    public abstract unsafe partial class Array
    {
        private const int MaxRank = 32;

        internal Array() { }

        public int Length => Word(0);
        public long LongLength => Length;
        public int Rank => IsVector ? 1 : Machine.Rank(Record);

        private IntPtr Record => Intrinsics.TypeRecord(this);
        private bool IsVector => (Machine.Flags(Record) & Machine.IsVector) != 0;
        private bool HasReferences => (Machine.Flags(Record) & Machine.HasReferences) != 0;
        private bool HoldsValues => (Machine.Flags(Machine.ElementRecord(Record)) & Machine.IsValueType) != 0;
        private RuntimeType ElementType => RuntimeType.FromId(Machine.TypeId(Machine.ElementRecord(Record)));
        internal int ElementSize => Machine.ElementSize(Record);
        internal ref byte Data => ref Intrinsics.Add(ref Intrinsics.ObjectData(this), Machine.BaseSize(Record) - 8);

        // The length, some padding, and then a length and a lower bound for each dimension of a general array.
        private int Word(int index) =>
            Intrinsics.Add(ref Intrinsics.As<byte, int>(ref Intrinsics.ObjectData(this)), index);
        private ref byte Element(int position) => ref Intrinsics.Add(ref Data, (long)position * ElementSize);
        private int Origin => IsVector ? 0 : Word(3);

        public int GetLength(int dimension) =>
            (uint)dimension >= (uint)Rank ? throw Error.Bounds() : IsVector ? Length : Word(2 + 2 * dimension);
        public int GetLowerBound(int dimension) =>
            (uint)dimension >= (uint)Rank ? throw Error.Bounds() : IsVector ? 0 : Word(3 + 2 * dimension);
        public int GetUpperBound(int dimension) => GetLowerBound(dimension) + GetLength(dimension) - 1;
        public long GetLongLength(int dimension) => GetLength(dimension);
        public object Clone() => Machine.Clone(this);

        public void Initialize()
        {
            if (!HoldsValues || ElementType.GetConstructor(Type.EmptyTypes) == null) return;
            for (int i = 0; i < Length; i++) Store(i, Activator.CreateInstance(ElementType));
        }

        public static Array CreateInstance(Type elementType, int length) =>
            length >= 0 ? Machine.NewVector(ElementId(elementType), length) : throw Error.Negative("length");
        public static Array CreateInstance(Type elementType, int length1, int length2) =>
            CreateInstance(elementType, new[] { length1, length2 });
        public static Array CreateInstance(Type elementType, int length1, int length2, int length3) =>
            CreateInstance(elementType, new[] { length1, length2, length3 });
        public static Array CreateInstance(Type elementType, params long[] lengths) =>
            CreateInstance(elementType, Narrow(lengths));
        public static Array CreateInstance(Type elementType, params int[] lengths) =>
            CreateInstance(elementType, lengths, new int[(lengths ?? throw Error.Null("lengths")).Length]);

        public static Array CreateInstance(Type elementType, int[] lengths, int[] lowerBounds)
        {
            int rank = (lengths ?? throw Error.Null("lengths")).Length;
            if (rank != (lowerBounds ?? throw Error.Null("lowerBounds")).Length)
                throw Error.Argument("Number of lengths and lowerBounds must match.");
            if (rank == 0) throw Error.Argument("Must provide at least one rank.");
            if (rank > MaxRank) throw new TypeLoadException("An array may have at most 32 dimensions.");
            if (rank == 1 && lowerBounds[0] == 0) return CreateInstance(elementType, lengths[0]);
            var bounds = new int[2 * rank];
            for (int i = 0; i < rank; i++)
            {
                if (lengths[i] < 0 || (long)lowerBounds[i] + lengths[i] - 1 > int.MaxValue)
                    throw Error.OutOfRange("lengths");
                bounds[2 * i] = lengths[i];
                bounds[2 * i + 1] = lowerBounds[i];
            }
            fixed (int* first = bounds) return Machine.NewGeneralArray(ElementId(elementType), rank, first);
        }

        private static int ElementId(Type elementType)
        {
            RuntimeType type = RuntimeType.From(elementType, "elementType");
            return type.IsByRef || type.ContainsGenericParameters || type == typeof(void)
                ? throw Error.NotSupported("Type is not supported.") : type.Id;
        }

        public object GetValue(int index) => Load(Position(index));
        public object GetValue(int index1, int index2) => GetValue(new[] { index1, index2 });
        public object GetValue(int index1, int index2, int index3) => GetValue(new[] { index1, index2, index3 });
        public object GetValue(params int[] indices) => Load(Position(indices));
        public object GetValue(long index) => GetValue(Narrow(index));
        public object GetValue(long index1, long index2) => GetValue(new[] { index1, index2 });

        public object GetValue(long index1, long index2, long index3) => GetValue(new[] { index1, index2, index3 });
        public object GetValue(params long[] indices) => GetValue(Narrow(indices));
        public void SetValue(object value, int index) => Store(Position(index), value);
        public void SetValue(object value, int index1, int index2) => SetValue(value, new[] { index1, index2 });
        public void SetValue(object value, int index1, int index2, int index3) =>
            SetValue(value, new[] { index1, index2, index3 });
        public void SetValue(object value, params int[] indices) => Store(Position(indices), value);
        public void SetValue(object value, long index) => SetValue(value, Narrow(index));
        public void SetValue(object value, long index1, long index2) => SetValue(value, new[] { index1, index2 });

        public void SetValue(object value, long index1, long index2, long index3) =>
            SetValue(value, new[] { index1, index2, index3 });
        public void SetValue(object value, params long[] indices) => SetValue(value, Narrow(indices));

        private static int Narrow(long index) =>
            index == (int)index ? (int)index
            : throw Error.OutOfRange("index", "Arrays larger than 2GB are not supported.");
        private static int[] Narrow(long[] indices) => ConvertAll(indices ?? throw Error.Null("indices"), Narrow);
        private int Position(int index) => IsVector && (uint)index < (uint)Length ? index : Position(new[] { index });

        private int Position(int[] indices)
        {
            if ((indices ?? throw Error.Null("indices")).Length != Rank)
                throw Error.Argument("Indices length does not match the array rank.");
            int position = 0;
            for (int i = 0; i < indices.Length; i++)
            {
                int offset = indices[i] - GetLowerBound(i);
                position = (uint)offset < (uint)GetLength(i) ? position * GetLength(i) + offset : throw Error.Bounds();
            }
            return position;
        }

        private object Load(int position)
        {
            if (!HoldsValues && HasReferences) return Intrinsics.As<byte, object>(ref Element(position));
            RuntimeType type = ElementType;
            if (type.IsPointer) throw Error.NotSupported("Type is not supported.");
            int skipped = NullableHeader(ref type);
            if (skipped != 0 && Element(position) == 0) return null;
            object box = type.Allocate();
            Move(ref Intrinsics.ObjectData(box), ref Intrinsics.Add(ref Element(position), skipped),
                ElementSize - skipped);
            return box;
        }

        private void Store(int position, object value)
        {
            if (value == null)
            {
                NativeMemory.Fill(ref Element(position), 0, ElementSize);
                return;
            }
            RuntimeType type = ElementType;
            if (Intrinsics.TypeRecord(value) != Machine.ElementRecord(Record)
                && !type.TryCoerce(value, out object stored))
                throw value.GetType().IsPrimitive && type.IsPrimitive
                    ? Error.Argument("Cannot widen from source type to target type.")
                    : new InvalidCastException("Object cannot be stored in an array of this type.");
            if (!HoldsValues)
            {
                Intrinsics.As<byte, object>(ref Element(position)) = value;
                return;
            }
            if (Intrinsics.TypeRecord(value) != Machine.ElementRecord(Record)) value = type.Coerce(value);
            int skipped = NullableHeader(ref type);
            if (skipped != 0) Element(position) = 1;
            Move(ref Intrinsics.Add(ref Element(position), skipped), ref Intrinsics.ObjectData(value),
                ElementSize - skipped);
        }

        /// For elements that are nullable, steps to the underlying type and returns the offset of the value.
        private int NullableHeader(ref RuntimeType type)
        {
            Type underlying = Nullable.GetUnderlyingType(type);
            if (underlying == null) return 0;
            type = (RuntimeType)underlying;
            return ElementSize - Machine.NewVector(type.Id, 0).ElementSize;
        }

        private void Move(ref byte target, ref byte source, long size)
        {
            if (HasReferences) Machine.CopyReferences(ref target, ref source, size);
            else NativeMemory.Move(ref target, ref source, size);
        }

        public static void Clear(Array array, int index, int length)
        {
            index -= (array ?? throw Error.Null("array")).Origin;
            if ((index | length) < 0 || array.Length - index < length) throw Error.Bounds();
            NativeMemory.Fill(ref array.Element(index), 0, (long)length * array.ElementSize);
        }

        public static void Copy(Array sourceArray, Array destinationArray, int length) =>
            Copy(sourceArray, (sourceArray ?? throw Error.Null("sourceArray")).Origin, destinationArray,
            (destinationArray ?? throw Error.Null("destinationArray")).Origin, length);
        public static void Copy(Array sourceArray, Array destinationArray, long length) =>
            Copy(sourceArray, destinationArray, Narrow(length));
        public static void Copy(Array sourceArray, long sourceIndex, Array destinationArray, long destinationIndex,
            long length) =>
            Copy(sourceArray, Narrow(sourceIndex), destinationArray, Narrow(destinationIndex), Narrow(length));

        public static void Copy(Array sourceArray, int sourceIndex, Array destinationArray, int destinationIndex,
            int length)
        {
            int from = sourceIndex - (sourceArray ?? throw Error.Null("sourceArray")).Origin,
                to = destinationIndex - (destinationArray ?? throw Error.Null("destinationArray")).Origin;
            if ((from | to | length) < 0 || sourceArray.Length - from < length || destinationArray.Length - to < length)
                throw BadCopy(sourceArray, from, to, length);
            if (sourceArray.Record == destinationArray.Record || sourceArray.CopiesAsIs(destinationArray))
                sourceArray.Move(ref destinationArray.Element(to), ref sourceArray.Element(from),
                    (long)length * sourceArray.ElementSize);
            else sourceArray.CopyConverting(from, destinationArray, to, length);
        }

        public static void ConstrainedCopy(Array sourceArray, int sourceIndex, Array destinationArray,
            int destinationIndex, int length)
        {
            if (!(sourceArray ?? throw Error.Null("sourceArray")).CopiesAsIs(destinationArray
                ?? throw Error.Null("destinationArray"))) throw Mismatch();
            Copy(sourceArray, sourceIndex, destinationArray, destinationIndex, length);
        }

        private static Exception BadCopy(Array source, int from, int to, int length)
        {
            if (length < 0) return Error.Negative("length");
            if ((from | to) < 0)
                return Error.OutOfRange(from < 0 ? "srcIndex" : "dstIndex",
                    "Number was less than the array's lower bound in the first dimension.");
            return Error.Argument(source.Length - from < length
                ? "Source array was not long enough. Check srcIndex and length, and the array's lower bounds."
                : "Destination array was not long enough. Check destIndex and length, and the array's lower bounds.");
        }

        private static Exception Mismatch() =>
            new ArrayTypeMismatchException("Source array type cannot be assigned to destination array type.");

        private bool CopiesAsIs(Array target)
        {
            if (Rank != target.Rank)
                throw new RankException("The specified arrays must have the same number of dimensions.");
            if (HoldsValues != target.HoldsValues) return false;
            RuntimeType from = ElementType, to = target.ElementType;
            if (!HoldsValues) return to.IsAssignableFrom(from);
            return (object)from == to || from.Code != TypeCode.Object && Signless(from.Code) == Signless(to.Code);
        }

        private static TypeCode Signless(TypeCode code) =>
            code >= TypeCode.SByte && code <= TypeCode.UInt64 && !NumberFormatter.IsSigned(code) ? code - 1 : code;

        /// Boxes, unboxes, widens or casts each element.
        private void CopyConverting(int from, Array target, int to, int length)
        {
            RuntimeType source = ElementType, wanted = target.ElementType;
            bool widening = HoldsValues && target.HoldsValues;
            bool possible = widening ? RuntimeType.Widens(source.Code, wanted.Code) && source.Code != TypeCode.Object
                : wanted.IsAssignableFrom(source) || source.IsAssignableFrom(wanted)
                || !HoldsValues && !target.HoldsValues && (source.IsInterface || wanted.IsInterface);
            if (!possible) throw Mismatch();
            for (int i = 0; i < length; i++)
            {
                object item = Load(from + i);
                if (!widening
                    && (item == null ? target.HoldsValues && Nullable.GetUnderlyingType(wanted) == null
                    : !wanted.IsInstanceOfType(item)))
                    throw new InvalidCastException(
                    "At least one element in the source array could not be cast down to the destination array type.");
                target.Store(to + i, item);
            }
        }
    }
}
