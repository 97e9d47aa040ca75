namespace System.Runtime.CompilerServices
{
    /// <summary>The rare paths of IL instructions. Only generated code calls these, by name.</summary>
    internal static unsafe class JitHelpers
    {
        // The box is not of exactly the target type, but an enum and its underlying type unbox as each other.
        static void CheckUnbox(object value, RuntimeTypeHandle target)
        {
            RuntimeType actual = (RuntimeType)value.GetType(), wanted = (RuntimeType)Type.GetTypeFromHandle(target);
            if (actual.Code != wanted.Code
                || actual.Code == TypeCode.Object && Underlying(actual) != Underlying(wanted))
                throw new InvalidCastException("Specified cast is not valid.");
        }

        static Type Underlying(Type type) => type.IsEnum ? Enum.GetUnderlyingType(type) : type;

        static void InitializeArray(Array array, byte* data, int size)
        {
            Type element = Underlying(array.GetType().GetElementType());
            // A type record starts with the size of an empty instance, and the size of an element.
            var sizes = (int*)Intrinsics.TypeRecord(array);
            long bytes = (long)array.Length * sizes[1];
            if (!element.IsPrimitive || bytes > size) throw new ArgumentException("The field does not fit the array.");
            const int HeaderSize = 8;
            fixed (byte* fields = &Intrinsics.ObjectData(array))
            {
                for (int i = 0; i < bytes; i++) fields[sizes[0] - HeaderSize + i] = data[i];
            }
        }

        static void ThrowNullDelegateTarget()
        {
            throw new ArgumentException("Delegate to an instance method cannot have null 'this'.");
        }

        // The constructor of a vector of vectors that is given a length for each depth.
        static void FillWithVectors(object[] vector, int* lengths, int depth)
        {
            if (*lengths < 0) throw new OverflowException();
            Type element = vector.GetType().GetElementType().GetElementType();
            for (int i = 0; i < vector.Length; i++)
            {
                vector[i] = Array.CreateInstance(element, *lengths);
                if (depth > 1) FillWithVectors((object[])vector[i], lengths + 1, depth - 1);
            }
        }
    }
}
