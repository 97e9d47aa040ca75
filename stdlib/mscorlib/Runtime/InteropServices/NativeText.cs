using System.Text;

namespace System.Runtime.InteropServices
{
    /// Text in a block of its own. One that C hands back, as a result or through a reference, belongs to the caller.
    internal abstract class NativeText : NativePointer
    {
    }

    /// A string or a StringBuilder, as UTF-8 or UTF-16.
    internal sealed unsafe class NativeTextPointer : NativeText
    {
        private readonly bool wide, isBuilder;

        public NativeTextPointer(bool wide, Type type)
        {
            this.wide = wide;
            isBuilder = type == typeof(StringBuilder);
        }

        public override void Write(object value, byte* native)
        {
            if (value == null) return;
            var bytes = (wide ? Encoding.Unicode : Encoding.UTF8).GetBytes(value.ToString());
            long room = isBuilder ? 3L * ((StringBuilder)value).Capacity : bytes.Length;
            *(byte**)native = Allocate(room + 2);
            Marshal.Copy(bytes, 0, *(IntPtr*)native, bytes.Length);
        }

        public override object Read(byte* native, object original)
        {
            string text = wide ? Marshal.PtrToStringUni(*(IntPtr*)native) : Marshal.PtrToStringAnsi(*(IntPtr*)native);
            if (!isBuilder || text == null) return text;
            return ((StringBuilder)original ?? new StringBuilder()).Clear().Append(text);
        }
    }

    /// Text that follows its size in bytes, and so keeps its null characters: a BSTR, or Visual Basic's buffer.
    internal sealed unsafe class NativeCountedText : NativeText
    {
        private const int Header = 4;
        private readonly Encoding encoding;

        public NativeCountedText(bool wide) { encoding = wide ? Encoding.Unicode : Encoding.UTF8; }

        public override void Write(object value, byte* native)
        {
            if (value == null) return;
            var bytes = encoding.GetBytes((string)value);
            byte* block = Allocate(Header + bytes.Length + 2L);
            *(int*)block = bytes.Length;
            *(byte**)native = block + Header;
            Marshal.Copy(bytes, 0, *(IntPtr*)native, bytes.Length);
        }

        public override object Read(byte* native, object original)
        {
            byte* text = *(byte**)native;
            if (text == null) return null;
            var bytes = new byte[*(int*)(text - Header)];
            Marshal.Copy((IntPtr)text, bytes, 0, bytes.Length);
            return encoding.GetString(bytes);
        }

        public override void Free(byte* native)
        {
            if (*(byte**)native != null) Marshal.FreeHGlobal((IntPtr)(*(byte**)native - Header));
        }
    }

    internal sealed unsafe class NativeInlineText : NativeType
    {
        public NativeInlineText(int length, bool wide)
        {
            Alignment = wide ? 2 : 1;
            Size = length * Alignment;
        }

        public override void Write(object value, byte* native)
        {
            var bytes = (Alignment == 2 ? Encoding.Unicode : Encoding.UTF8).GetBytes((string)value ?? "");
            Marshal.Copy(bytes, 0, (IntPtr)native, Math.Max(0, Math.Min(bytes.Length, Size - Alignment)));
        }

        public override object Read(byte* native, object original)
        {
            int length = 0;
            while (length < Size && (native[length] | native[length + Alignment - 1]) != 0) length += Alignment;
            return Alignment == 2 ? Marshal.PtrToStringUni((IntPtr)native, length / 2)
                : Marshal.PtrToStringAnsi((IntPtr)native, length);
        }
    }
}
