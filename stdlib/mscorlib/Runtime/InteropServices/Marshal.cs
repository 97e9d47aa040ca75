using System.Collections.Generic;
using System.Runtime.CompilerServices;
using System.Text;

namespace System.Runtime.InteropServices
{
    public static unsafe class Marshal
    {
        public static readonly int SystemDefaultCharSize = 1;

        public static int GetLastWin32Error() => Marshaller.lastError;

        // Memory. Both families use the C library's allocator.
        public static IntPtr AllocHGlobal(int cb) => AllocHGlobal((IntPtr)cb);
        public static IntPtr AllocHGlobal(IntPtr cb) => ReAllocHGlobal(IntPtr.Zero, cb);
        public static void FreeHGlobal(IntPtr hglobal) => Machine.Reallocate((void*)hglobal, -1);
        public static IntPtr AllocCoTaskMem(int cb) => AllocHGlobal(cb);
        public static IntPtr ReAllocCoTaskMem(IntPtr pv, int cb) => ReAllocHGlobal(pv, (IntPtr)cb);
        public static void FreeCoTaskMem(IntPtr ptr) => FreeHGlobal(ptr);

        public static IntPtr ReAllocHGlobal(IntPtr pv, IntPtr cb)
        {
            void* block = (long)cb < 0 ? null : Machine.Reallocate((void*)pv, (long)cb);
            if (block == null) throw Error.OutOfMemory();
            return (IntPtr)block;
        }

        public static byte ReadByte(IntPtr ptr) => *(byte*)ptr;
        public static byte ReadByte(IntPtr ptr, int ofs) => *(byte*)(ptr + ofs);
        public static void WriteByte(IntPtr ptr, byte val) => *(byte*)ptr = val;
        public static void WriteByte(IntPtr ptr, int ofs, byte val) => *(byte*)(ptr + ofs) = val;
        public static short ReadInt16(IntPtr ptr) => *(short*)ptr;
        public static short ReadInt16(IntPtr ptr, int ofs) => *(short*)(ptr + ofs);
        public static void WriteInt16(IntPtr ptr, short val) => *(short*)ptr = val;
        public static void WriteInt16(IntPtr ptr, int ofs, short val) => *(short*)(ptr + ofs) = val;
        public static int ReadInt32(IntPtr ptr) => *(int*)ptr;
        public static int ReadInt32(IntPtr ptr, int ofs) => *(int*)(ptr + ofs);
        public static void WriteInt32(IntPtr ptr, int val) => *(int*)ptr = val;
        public static void WriteInt32(IntPtr ptr, int ofs, int val) => *(int*)(ptr + ofs) = val;
        public static long ReadInt64(IntPtr ptr) => *(long*)ptr;
        public static long ReadInt64(IntPtr ptr, int ofs) => *(long*)(ptr + ofs);
        public static void WriteInt64(IntPtr ptr, long val) => *(long*)ptr = val;
        public static void WriteInt64(IntPtr ptr, int ofs, long val) => *(long*)(ptr + ofs) = val;
        public static IntPtr ReadIntPtr(IntPtr ptr) => *(IntPtr*)ptr;
        public static IntPtr ReadIntPtr(IntPtr ptr, int ofs) => *(IntPtr*)(ptr + ofs);
        public static void WriteIntPtr(IntPtr ptr, IntPtr val) => *(IntPtr*)ptr = val;
        public static void WriteIntPtr(IntPtr ptr, int ofs, IntPtr val) => *(IntPtr*)(ptr + ofs) = val;
        public static void WriteInt16(IntPtr ptr, char val) => *(char*)ptr = val;
        public static void WriteInt16(IntPtr ptr, int ofs, char val) => *(char*)(ptr + ofs) = val;

        public static void Copy(byte[] source, int startIndex, IntPtr destination, int length) =>
            CopyOut(source, startIndex, destination, length);
        public static void Copy(IntPtr source, byte[] destination, int startIndex, int length) =>
            CopyIn(source, destination, startIndex, length);
        public static void Copy(char[] source, int startIndex, IntPtr destination, int length) =>
            CopyOut(source, startIndex, destination, length);
        public static void Copy(IntPtr source, char[] destination, int startIndex, int length) =>
            CopyIn(source, destination, startIndex, length);
        public static void Copy(short[] source, int startIndex, IntPtr destination, int length) =>
            CopyOut(source, startIndex, destination, length);
        public static void Copy(IntPtr source, short[] destination, int startIndex, int length) =>
            CopyIn(source, destination, startIndex, length);
        public static void Copy(int[] source, int startIndex, IntPtr destination, int length) =>
            CopyOut(source, startIndex, destination, length);
        public static void Copy(IntPtr source, int[] destination, int startIndex, int length) =>
            CopyIn(source, destination, startIndex, length);
        public static void Copy(long[] source, int startIndex, IntPtr destination, int length) =>
            CopyOut(source, startIndex, destination, length);
        public static void Copy(IntPtr source, long[] destination, int startIndex, int length) =>
            CopyIn(source, destination, startIndex, length);
        public static void Copy(float[] source, int startIndex, IntPtr destination, int length) =>
            CopyOut(source, startIndex, destination, length);
        public static void Copy(IntPtr source, float[] destination, int startIndex, int length) =>
            CopyIn(source, destination, startIndex, length);
        public static void Copy(double[] source, int startIndex, IntPtr destination, int length) =>
            CopyOut(source, startIndex, destination, length);
        public static void Copy(IntPtr source, double[] destination, int startIndex, int length) =>
            CopyIn(source, destination, startIndex, length);
        public static void Copy(IntPtr[] source, int startIndex, IntPtr destination, int length) =>
            CopyOut(source, startIndex, destination, length);
        public static void Copy(IntPtr source, IntPtr[] destination, int startIndex, int length) =>
            CopyIn(source, destination, startIndex, length);

        private static void CopyOut<T>(T[] source, int start, IntPtr destination, int length) =>
            NativeMemory.Move(ref *(byte*)destination, ref Range(source, start, length, destination),
                (long)length * Intrinsics.SizeOf<T>());

        private static void CopyIn<T>(IntPtr source, T[] destination, int start, int length) =>
            NativeMemory.Move(ref Range(destination, start, length, source), ref *(byte*)source,
                (long)length * Intrinsics.SizeOf<T>());

        private static ref byte Range<T>(T[] array, int start, int length, IntPtr native)
        {
            if (array == null || native == IntPtr.Zero) throw Error.Null(array == null ? "array" : "ptr");
            Check.Span(array.Length, start, length);
            return ref Intrinsics.As<T, byte>(ref Intrinsics.Add(ref Intrinsics.ArrayData(array), start));
        }

        public static IntPtr UnsafeAddrOfPinnedArrayElement<T>(T[] arr, int index) =>
            UnsafeAddrOfPinnedArrayElement((Array)arr, index);

        public static IntPtr UnsafeAddrOfPinnedArrayElement(Array arr, int index)
        {
            if (arr == null) throw Error.Null("arr");
            IntPtr record = Intrinsics.TypeRecord(arr);
            var start = (byte*)Intrinsics.AsPointer(ref Intrinsics.ObjectData(arr)) - 8;
            return (IntPtr)(start + Machine.BaseSize(record) + (long)index * Machine.ElementSize(record));
        }

        // Text. The ANSI code page is UTF-8.
        public static string PtrToStringAuto(IntPtr ptr) => PtrToStringAnsi(ptr);
        public static string PtrToStringAuto(IntPtr ptr, int len) => PtrToStringAnsi(ptr, len);
        public static string PtrToStringUni(IntPtr ptr) => ptr == IntPtr.Zero ? null : new string((char*)ptr);
        public static string PtrToStringUni(IntPtr ptr, int len) => new string((char*)NotNull(ptr), 0, len);
        public static string PtrToStringAnsi(IntPtr ptr, int len) => Encoding.UTF8.GetString(NotNull(ptr), len);

        public static string PtrToStringAnsi(IntPtr ptr)
        {
            if (ptr == IntPtr.Zero) return null;
            int length = 0;
            while (((byte*)ptr)[length] != 0) length++;
            return PtrToStringAnsi(ptr, length);
        }

        public static IntPtr StringToHGlobalAnsi(string s) => ToNative(s, false);
        public static IntPtr StringToHGlobalAuto(string s) => ToNative(s, false);
        public static IntPtr StringToHGlobalUni(string s) => ToNative(s, true);
        public static IntPtr StringToCoTaskMemAnsi(string s) => ToNative(s, false);
        public static IntPtr StringToCoTaskMemAuto(string s) => ToNative(s, false);
        public static IntPtr StringToCoTaskMemUni(string s) => ToNative(s, true);

        private static IntPtr ToNative(string text, bool wide)
        {
            IntPtr native = IntPtr.Zero;
            new NativeTextPointer(wide, typeof(string)).Write(text, (byte*)&native);
            return native;
        }

        private static byte* NotNull(IntPtr ptr)
        {
            if (ptr == IntPtr.Zero) throw Error.Null("ptr");
            return (byte*)ptr;
        }

        // Structures.
        public static int SizeOf(Type t) => Layout(t).Size;
        public static int SizeOf(object structure) => Layout(structure?.GetType()).Size;
        public static int SizeOf<T>() => SizeOf(typeof(T));
        public static int SizeOf<T>(T structure) => SizeOf((object)structure);
        public static IntPtr OffsetOf<T>(string fieldName) => OffsetOf(typeof(T), fieldName);
        public static T PtrToStructure<T>(IntPtr ptr) => (T)PtrToStructure(ptr, typeof(T));
        public static void PtrToStructure<T>(IntPtr ptr, T structure) => PtrToStructure(ptr, (object)structure);
        public static void StructureToPtr<T>(T structure, IntPtr ptr, bool fDeleteOld) =>
            StructureToPtr((object)structure, ptr, fDeleteOld);
        public static void DestroyStructure<T>(IntPtr ptr) => DestroyStructure(ptr, typeof(T));
        public static void DestroyStructure(IntPtr ptr, Type structuretype) => Layout(structuretype).Free(NotNull(ptr));

        public static object PtrToStructure(IntPtr ptr, Type structureType) =>
            ptr == IntPtr.Zero ? null : Layout(structureType).Read((byte*)ptr, null);

        public static void PtrToStructure(IntPtr ptr, object structure)
        {
            if (structure is ValueType) throw Error.Argument("The structure must not be a value class.", "structure");
            Layout(structure?.GetType()).Read(NotNull(ptr), structure);
        }

        public static void StructureToPtr(object structure, IntPtr ptr, bool fDeleteOld)
        {
            var layout = Layout(structure?.GetType());
            if (fDeleteOld) layout.Free(NotNull(ptr));
            NativeMemory.Fill(ref *NotNull(ptr), 0, layout.Size);
            layout.Write(structure, (byte*)ptr);
        }

        public static IntPtr OffsetOf(Type t, string fieldName)
        {
            int offset = (Layout(t) as NativeStructure)?.OffsetOf(fieldName) ?? -1;
            if (offset < 0)
                throw Error.Argument("Field passed in is not a marshaled member of the type '" + t + "'.", "fieldName");
            return (IntPtr)offset;
        }

        private static NativeType Layout(Type type)
        {
            if (type == null) throw Error.Null("t");
            if (type.IsGenericType || type.IsAutoLayout && !type.IsPointer)
                throw Error.Argument("Type '" + type
                    + "' cannot be marshaled as an unmanaged structure; no meaningful size or offset can be computed.");
            return NativeType.Of(type, new byte[0], false, true);
        }

        // Functions. A delegate keeps one pointer for life, and a pointer made from a delegate leads back to it.
        private static class Callbacks
        {
            public static readonly ConditionalWeakTable<Delegate, object> Pointers =
                new ConditionalWeakTable<Delegate, object>();
            public static readonly Dictionary<IntPtr, IntPtr> Handles = new Dictionary<IntPtr, IntPtr>();
        }

        public static IntPtr GetFunctionPointerForDelegate<TDelegate>(TDelegate d) =>
            GetFunctionPointerForDelegate((Delegate)(object)d);
        public static TDelegate GetDelegateForFunctionPointer<TDelegate>(IntPtr ptr) =>
            (TDelegate)(object)GetDelegateForFunctionPointer(ptr, typeof(TDelegate));

        public static IntPtr GetFunctionPointerForDelegate(Delegate d)
        {
            if (d == null) throw Error.Null("d");
            lock (Callbacks.Handles)
            {
                if (Callbacks.Pointers.TryGetValue(d, out object known)) return (IntPtr)known;
                IntPtr handle = Machine.NewHandle((int)GCHandleType.WeakTrackResurrection, d);
                IntPtr function = Machine.NewCallback(RuntimeType.From(d.GetType()).Id, handle);
                Callbacks.Pointers.Add(d, function);
                Callbacks.Handles[function] = handle;
                return function;
            }
        }

        public static Delegate GetDelegateForFunctionPointer(IntPtr ptr, Type t)
        {
            NotNull(ptr);
            if (t == null) throw Error.Null("t");
            if (!t.IsSubclassOf(typeof(MulticastDelegate)))
                throw Error.Argument("Type must derive from Delegate.", "t");
            lock (Callbacks.Handles)
            {
                object original = Callbacks.Handles.TryGetValue(ptr, out IntPtr handle) ? Machine.Target(handle) : null;
                if (t.IsInstanceOfType(original)) return (Delegate)original;
                var made = (Delegate)RuntimeType.From(t).Allocate();
                Machine.BindNative(made, ptr);
                Callbacks.Pointers.Add(made, ptr);
                return made;
            }
        }
    }
}
