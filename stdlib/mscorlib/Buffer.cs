using System.Runtime.CompilerServices;

namespace System
{
    public static unsafe class Buffer
    {
        public static void BlockCopy(Array src, int srcOffset, Array dst, int dstOffset, int count)
        {
            Check.Range(ByteLength(src ?? throw Error.Null("src")), srcOffset, count);
            Check.Range(ByteLength(dst ?? throw Error.Null("dst")), dstOffset, count);
            NativeMemory.Move(ref At(dst, dstOffset), ref At(src, srcOffset), count);
        }

        public static int ByteLength(Array array) =>
            checked((array ?? throw Error.Null("array")).Length * ElementSize(array));
        public static byte GetByte(Array array, int index) =>
            (uint)index < (uint)ByteLength(array) ? At(array, index) : throw Error.Index();
        public static void SetByte(Array array, int index, byte value) =>
            At(array, (uint)index < (uint)ByteLength(array) ? index : throw Error.Index()) = value;
        public static void MemoryCopy(void* source, void* destination, long destinationSizeInBytes,
            long sourceBytesToCopy) =>
            MemoryCopy(source, destination, checked((ulong)destinationSizeInBytes), checked((ulong)sourceBytesToCopy));

        public static void MemoryCopy(void* source, void* destination, ulong destinationSizeInBytes,
            ulong sourceBytesToCopy)
        {
            if (sourceBytesToCopy > destinationSizeInBytes) throw Error.OutOfRange("sourceBytesToCopy");
            NativeMemory.Move(ref *(byte*)destination, ref *(byte*)source, (long)sourceBytesToCopy);
        }

        /// BlockCopy for bytes.
        internal static void Move(byte[] source, int sourceIndex, byte[] target, int targetIndex, int count)
        {
            Check.Range(source.Length, sourceIndex, count);
            Check.Range(target.Length, targetIndex, count);
            NativeMemory.Move(ref Array.At(target, targetIndex), ref Array.At(source, sourceIndex), count);
        }

        private static ref byte At(Array array, int offset) => ref Intrinsics.Add(ref array.Data, offset);

        private static int ElementSize(Array array)
        {
            if (array.GetType() == typeof(byte[])) return 1;
            if (array.GetType() == typeof(char[])) return 2;
            if (array.GetType() == typeof(int[])) return 4;
            Type element = array.GetType().GetElementType();
            if (!element.IsPrimitive && !element.IsEnum)
                throw Error.Argument("Object must be an array of primitives.", "array");
            return array.ElementSize;
        }
    }
}
