using System.Reflection;
using System.Runtime.CompilerServices;
using System.Text;

namespace System.Runtime.InteropServices
{
    /// How values of one managed type look to C, and how to convert them.
    internal abstract unsafe class NativeType
    {
        /// The element type in the descriptor of an array that names none.
        private const byte Unspecified = 0x50;

        public int Size = 8, Alignment = 8;

        /// Writes a value into zeroed memory.
        public abstract void Write(object value, byte* native);

        /// Reads a value. An object that C may have changed in place is passed as the original, and is updated.
        public abstract object Read(byte* native, object original);

        /// Frees what Write allocated.
        public virtual void Free(byte* native) { }

        /// Sets a bit for each eight-byte word that holds anything but floating-point numbers.
        public virtual void FindIntegers(int offset, ref long words)
        {
            for (int word = offset / 8; word * 8 < offset + Size && word < 64; word++) words |= 1L << word;
        }

        /// The descriptor is what MarshalAs compiles to: an UnmanagedType, then its details.
        public static NativeType Of(Type type, byte[] descriptor, bool wide, bool isField)
        {
            var kind = descriptor.Length == 0 || descriptor[0] == Unspecified ? 0 : (UnmanagedType)descriptor[0];
            if (kind == UnmanagedType.CustomMarshaler || kind == UnmanagedType.VBByRefStr && type != typeof(string))
                throw Unsupported(type, kind);
            if (type == typeof(bool))
                return new NativeBoolean(kind == UnmanagedType.I1 || kind == UnmanagedType.U1 ? 1
                    : kind == UnmanagedType.VariantBool ? 2 : 4);
            if (type == typeof(char))
                return wide || kind == UnmanagedType.U2 ? new NativeBits(type, 2) : (NativeType)new NativeChar();
            if (type.IsPointer) return new NativeBits(typeof(IntPtr), 8);
            if (type.IsPrimitive || type.IsEnum)
                return new NativeBits(type, Machine.ElementSize(Intrinsics.TypeRecord(Array.CreateInstance(type, 0))));
            if (type == typeof(string) || type == typeof(StringBuilder)) return OfText(type, kind, descriptor, wide);
            if (type.IsArray && (kind == UnmanagedType.ByValArray || !isField))
            {
                int subtype = kind == UnmanagedType.ByValArray
                    ? (descriptor[1] < 0x80 ? 2 : descriptor[1] < 0xC0 ? 3 : 5) : 1;
                var inner = descriptor.Length > subtype ? new[] { descriptor[subtype] } : new byte[0];
                var element = Of(type.GetElementType(), inner, wide, true);
                return isField ? new NativeInlineArray(type.GetElementType(), element, Count(descriptor))
                    : (NativeType)new NativeArrayPointer(element);
            }
            if (typeof(Delegate).IsAssignableFrom(type)) return new NativeFunction(type);
            if (type == typeof(HandleRef) || typeof(SafeHandle).IsAssignableFrom(type)) return new NativeHandle(type);
            if (type.IsArray || type.IsAutoLayout || type.IsGenericType)
                throw new MarshalDirectiveException("Type '" + type
                    + "' cannot be marshaled: it has no native layout.");
            var structure = NativeStructure.Of(type);
            return type.IsValueType || isField ? structure : (NativeType)new NativeClassPointer(structure);
        }

        private static NativeType OfText(Type type, UnmanagedType kind, byte[] descriptor, bool wide)
        {
            switch (kind)
            {
                case 0:
                case UnmanagedType.LPTStr: return new NativeTextPointer(wide, type);
                case UnmanagedType.LPStr:
                case UnmanagedType.LPUTF8Str:
                case UnmanagedType.AnsiBStr: return new NativeTextPointer(false, type);
                case UnmanagedType.LPWStr: return new NativeTextPointer(true, type);
                case UnmanagedType.ByValTStr: return new NativeInlineText(Count(descriptor), wide);
            }
            if (type != typeof(string)) throw Unsupported(type, kind);
            switch (kind)
            {
                case UnmanagedType.BStr: return new NativeCountedText(true);
                case UnmanagedType.TBStr:
                    return wide ? new NativeCountedText(true) : (NativeType)new NativeTextPointer(false, type);
                case UnmanagedType.VBByRefStr: return new NativeCountedText(wide);
                default: throw Unsupported(type, kind);
            }
        }

        private static Exception Unsupported(Type type, UnmanagedType kind) =>
            new MarshalDirectiveException("Type '" + type + "' cannot be marshaled as " + kind + ".");

        private static int Count(byte[] descriptor)
        {
            if (descriptor[1] < 0x80) return descriptor[1];
            if (descriptor[1] < 0xC0) return (descriptor[1] & 0x3F) << 8 | descriptor[2];
            return (descriptor[1] & 0x1F) << 24 | descriptor[2] << 16 | descriptor[3] << 8 | descriptor[4];
        }

        public static byte* Allocate(long size)
        {
            var block = (byte*)Marshal.AllocHGlobal((IntPtr)size);
            NativeMemory.Fill(ref *block, 0, size);
            return block;
        }
    }

    internal sealed unsafe class NativeBits : NativeType
    {
        private readonly RuntimeType type;

        public NativeBits(Type type, int size)
        {
            this.type = RuntimeType.From(type);
            Size = Alignment = size;
        }

        public override void Write(object value, byte* native)
        {
            if (value is Pointer) value = (IntPtr)Pointer.Unbox(value);
            if (value != null) NativeMemory.Move(ref *native, ref Intrinsics.ObjectData(value), Size);
        }

        public override object Read(byte* native, object original)
        {
            object box = type.Allocate();
            NativeMemory.Move(ref Intrinsics.ObjectData(box), ref *native, Size);
            return box;
        }

        public override void FindIntegers(int offset, ref long words)
        {
            if (type != typeof(float) && type != typeof(double)) base.FindIntegers(offset, ref words);
        }
    }

    internal sealed unsafe class NativeBoolean : NativeType
    {
        public NativeBoolean(int size) { Size = Alignment = size; }

        public override void Write(object value, byte* native)
        {
            if (!(bool)value) return;
            if (Size == 2) *(short*)native = -1;
            else *native = 1;
        }

        public override object Read(byte* native, object original) =>
            (Size == 1 ? *native : Size == 2 ? *(short*)native : *(int*)native) != 0;
    }

    internal sealed unsafe class NativeChar : NativeType
    {
        public NativeChar() { Size = Alignment = 1; }
        public override void Write(object value, byte* native) =>
            *native = (byte)((char)value < 0x80 ? (char)value : '?');
        public override object Read(byte* native, object original) => (char)*native;
    }

    /// A block from the C allocator, or null.
    internal abstract unsafe class NativePointer : NativeType
    {
        public override void Free(byte* native) => Marshal.FreeHGlobal(*(IntPtr*)native);
    }

    internal sealed unsafe class NativeInlineArray : NativeType
    {
        private readonly Type elementType;
        private readonly NativeType element;
        private readonly int length;

        public NativeInlineArray(Type elementType, NativeType element, int length)
        {
            this.elementType = elementType;
            this.element = element;
            this.length = length;
            Size = checked(length * element.Size);
            Alignment = element.Alignment;
        }

        public override void Write(object value, byte* native)
        {
            if (value == null) return;
            if (((Array)value).Length < length)
                throw Error.Argument(
                    "Type could not be marshaled because the length of an embedded array instance does not match the declared length in the layout.");
            for (int i = 0; i < length; i++) element.Write(((Array)value).GetValue(i), native + i * element.Size);
        }

        public override object Read(byte* native, object original)
        {
            var array = (Array)original ?? Array.CreateInstance(elementType, length);
            for (int i = 0; i < length; i++) array.SetValue(element.Read(native + i * element.Size, null), i);
            return array;
        }

        public override void Free(byte* native)
        {
            for (int i = 0; i < length; i++) element.Free(native + i * element.Size);
        }

        public override void FindIntegers(int offset, ref long words)
        {
            for (int i = 0; i < length; i++) element.FindIntegers(offset + i * element.Size, ref words);
        }
    }

    /// A copy of an array, which keeps its length just before its first element.
    internal sealed unsafe class NativeArrayPointer : NativeType
    {
        private const int Header = 16;
        private readonly NativeType element;

        public NativeArrayPointer(NativeType element) { this.element = element; }

        private NativeInlineArray Contents(byte* elements) =>
            new NativeInlineArray(null, element, *(int*)(elements - Header));

        public override void Write(object value, byte* native)
        {
            if (value == null) return;
            byte* block = Allocate(Header + (long)((Array)value).Length * element.Size);
            *(int*)block = ((Array)value).Length;
            *(byte**)native = block + Header;
            Contents(block + Header).Write(value, block + Header);
        }

        public override object Read(byte* native, object original) =>
            original == null ? null : Contents(*(byte**)native).Read(*(byte**)native, original);

        public override void Free(byte* native)
        {
            byte* elements = *(byte**)native;
            if (elements == null) return;
            Contents(elements).Free(elements);
            Marshal.FreeHGlobal((IntPtr)(elements - Header));
        }
    }

    internal sealed unsafe class NativeClassPointer : NativePointer
    {
        private readonly NativeStructure contents;

        public NativeClassPointer(NativeStructure contents) { this.contents = contents; }

        public override void Write(object value, byte* native)
        {
            if (value != null) contents.Write(value, *(byte**)native = Allocate(contents.Size));
        }

        public override object Read(byte* native, object original) =>
            *(byte**)native == null ? null : contents.Read(*(byte**)native, original);

        public override void Free(byte* native)
        {
            if (*(byte**)native != null) contents.Free(*(byte**)native);
            base.Free(native);
        }

        /// The Framework pins such an object rather than copying it, so changes always show.
        public bool IsBlittable => contents.IsBlittable;
    }

    internal sealed unsafe class NativeFunction : NativeType
    {
        private readonly Type type;

        public NativeFunction(Type type) { this.type = type; }

        public override void Write(object value, byte* native)
        {
            if (value != null) *(IntPtr*)native = Marshal.GetFunctionPointerForDelegate((Delegate)value);
        }

        public override object Read(byte* native, object original) =>
            *(byte**)native == null ? null : Marshal.GetDelegateForFunctionPointer(*(IntPtr*)native, type);
    }

    /// A SafeHandle or a HandleRef. The stub keeps the argument alive for the length of the call.
    internal sealed unsafe class NativeHandle : NativeType
    {
        private readonly Type type;

        public NativeHandle(Type type) { this.type = type; }

        public override void Write(object value, byte* native)
        {
            if (value == null) throw Error.Null("SafeHandle");
            if (value is SafeHandle && ((SafeHandle)value).IsClosed)
                throw Error.Disposed("Safe handle has been closed");
            *(IntPtr*)native = value is HandleRef ? ((HandleRef)value).Handle
                : ((SafeHandle)value).DangerousGetHandle();
        }

        public override object Read(byte* native, object original)
        {
            if (original is HandleRef || (original as SafeHandle)?.DangerousGetHandle() == *(IntPtr*)native)
                return original;
            object handle = Activator.CreateInstance(type, true);
            typeof(SafeHandle).GetField("handle", BindingFlags.NonPublic | BindingFlags.Instance)
                .SetValue(handle, *(IntPtr*)native);
            return handle;
        }
    }
}
