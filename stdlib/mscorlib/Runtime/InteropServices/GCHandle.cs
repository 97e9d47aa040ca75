using System.Runtime.CompilerServices;

namespace System.Runtime.InteropServices
{
    public enum GCHandleType { Weak, WeakTrackResurrection, Normal, Pinned }

    public unsafe struct GCHandle
    {
        // The address of the reference, with the lowest bit set if it is pinned.
        private long handle;

        public bool IsAllocated => handle != 0;

        public object Target
        {
            get => Machine.Target(Address);
            set => Machine.Target(Address) = IsPinned ? Pinnable(value) : value;
        }

        private bool IsPinned => (handle & 1) != 0;
        private IntPtr Address =>
            IsAllocated ? (IntPtr)(handle & ~1) : throw Error.InvalidOperation("Handle is not initialized.");

        public static GCHandle Alloc(object value) => Alloc(value, GCHandleType.Normal);

        public static GCHandle Alloc(object value, GCHandleType type)
        {
            if ((uint)type > (uint)GCHandleType.Pinned) throw Error.OutOfRange("type");
            bool pinned = type == GCHandleType.Pinned;
            return new GCHandle { handle = (long)Machine.NewHandle((int)type, pinned ? Pinnable(value) : value)
                + (pinned ? 1 : 0) };
        }

        public void Free()
        {
            var taken = new GCHandle { handle = Intrinsics.Exchange(ref handle, 0) };
            Machine.FreeHandle(taken.Address);
        }

        public IntPtr AddrOfPinnedObject()
        {
            object target = Target;
            if (!IsPinned) throw Error.InvalidOperation("Handle is not pinned.");
            if (target is string text) return (IntPtr)Intrinsics.AsPointer(ref text.First);
            if (target is Array array) return (IntPtr)Intrinsics.AsPointer(ref array.Data);
            return target == null ? IntPtr.Zero : (IntPtr)Intrinsics.AsPointer(ref Intrinsics.ObjectData(target));
        }

        public static IntPtr ToIntPtr(GCHandle value) => (IntPtr)value.handle;
        public static GCHandle FromIntPtr(IntPtr value) =>
            value != IntPtr.Zero ? new GCHandle { handle = (long)value }
            : throw Error.InvalidOperation("Handle is not initialized.");
        public static explicit operator IntPtr(GCHandle value) => ToIntPtr(value);
        public static explicit operator GCHandle(IntPtr value) => FromIntPtr(value);
        public static bool operator ==(GCHandle a, GCHandle b) => a.handle == b.handle;
        public static bool operator !=(GCHandle a, GCHandle b) => a.handle != b.handle;
        public override bool Equals(object o) => o is GCHandle && this == (GCHandle)o;
        public override int GetHashCode() => handle.GetHashCode();

        private static object Pinnable(object value) =>
            value == null || (Machine.Flags(Intrinsics.TypeRecord(value)) & Machine.HasReferences) == 0 ? value
            : throw Error.Argument("Object contains non-primitive or non-blittable data.");
    }
}
