using System.Globalization;

namespace System
{
    [Serializable]
    public unsafe struct IntPtr
    {
        public static readonly IntPtr Zero;

        private readonly void* value;

        public IntPtr(int value) => this.value = (void*)(long)value;
        public IntPtr(long value) => this.value = (void*)value;
        public IntPtr(void* value) => this.value = value;

        public static int Size => sizeof(void*);
        public int ToInt32() => checked((int)ToInt64());
        public long ToInt64() => (long)value;
        public void* ToPointer() => value;
        public override bool Equals(object obj) => obj is IntPtr && value == ((IntPtr)obj).value;
        public override int GetHashCode() => (int)ToInt64();
        public override string ToString() => ToInt64().ToString(CultureInfo.InvariantCulture);
        public string ToString(string format) => ToInt64().ToString(format, CultureInfo.InvariantCulture);

        public static IntPtr Add(IntPtr pointer, int offset) => new IntPtr((byte*)pointer.value + offset);
        public static IntPtr Subtract(IntPtr pointer, int offset) => new IntPtr((byte*)pointer.value - offset);
        public static IntPtr operator +(IntPtr pointer, int offset) => Add(pointer, offset);
        public static IntPtr operator -(IntPtr pointer, int offset) => Subtract(pointer, offset);
        public static bool operator ==(IntPtr value1, IntPtr value2) => value1.value == value2.value;
        public static bool operator !=(IntPtr value1, IntPtr value2) => value1.value != value2.value;
        public static explicit operator IntPtr(int value) => new IntPtr(value);
        public static explicit operator IntPtr(long value) => new IntPtr(value);
        public static explicit operator IntPtr(void* value) => new IntPtr(value);
        public static explicit operator int(IntPtr value) => value.ToInt32();
        public static explicit operator long(IntPtr value) => value.ToInt64();
        public static explicit operator void*(IntPtr value) => value.value;
    }
}
