using System.Globalization;

namespace System
{
    [Serializable]
    public unsafe struct UIntPtr
    {
        public static readonly UIntPtr Zero;

        private readonly void* value;

        public UIntPtr(uint value) => this.value = (void*)(ulong)value;
        public UIntPtr(ulong value) => this.value = (void*)value;
        public UIntPtr(void* value) => this.value = value;

        public static int Size => sizeof(void*);
        public uint ToUInt32() => checked((uint)ToUInt64());
        public ulong ToUInt64() => (ulong)value;
        public void* ToPointer() => value;
        public override bool Equals(object obj) => obj is UIntPtr && value == ((UIntPtr)obj).value;
        public override int GetHashCode() => (int)ToUInt64() & int.MaxValue;
        public override string ToString() => ToUInt64().ToString(CultureInfo.InvariantCulture);

        public static UIntPtr Add(UIntPtr pointer, int offset) => new UIntPtr((byte*)pointer.value + offset);
        public static UIntPtr Subtract(UIntPtr pointer, int offset) => new UIntPtr((byte*)pointer.value - offset);
        public static UIntPtr operator +(UIntPtr pointer, int offset) => Add(pointer, offset);
        public static UIntPtr operator -(UIntPtr pointer, int offset) => Subtract(pointer, offset);
        public static bool operator ==(UIntPtr value1, UIntPtr value2) => value1.value == value2.value;
        public static bool operator !=(UIntPtr value1, UIntPtr value2) => value1.value != value2.value;
        public static explicit operator UIntPtr(uint value) => new UIntPtr(value);
        public static explicit operator UIntPtr(ulong value) => new UIntPtr(value);
        public static explicit operator UIntPtr(void* value) => new UIntPtr(value);
        public static explicit operator uint(UIntPtr value) => value.ToUInt32();
        public static explicit operator ulong(UIntPtr value) => value.ToUInt64();
        public static explicit operator void*(UIntPtr value) => value.value;
    }
}
