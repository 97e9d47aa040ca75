using System.Reflection;

namespace System
{
    [Serializable]
    public struct RuntimeTypeHandle
    {
        internal readonly IntPtr value;

        internal RuntimeTypeHandle(int id) { value = (IntPtr)id; }

        public IntPtr Value => value;

        public bool Equals(RuntimeTypeHandle handle) => value == handle.value;
        public override bool Equals(object obj) => obj is RuntimeTypeHandle && Equals((RuntimeTypeHandle)obj);
        public override int GetHashCode() => (int)value;

        public static bool operator ==(RuntimeTypeHandle left, object right) => left.Equals(right);
        public static bool operator ==(object left, RuntimeTypeHandle right) => right.Equals(left);
        public static bool operator !=(RuntimeTypeHandle left, object right) => !left.Equals(right);
        public static bool operator !=(object left, RuntimeTypeHandle right) => !right.Equals(left);
    }

    [Serializable]
    public struct RuntimeMethodHandle
    {
        internal readonly IntPtr value;

        internal RuntimeMethodHandle(int id) { value = (IntPtr)id; }

        public IntPtr Value => value;

        public IntPtr GetFunctionPointer() => Machine.FunctionPointer((int)value);
        public bool Equals(RuntimeMethodHandle handle) => value == handle.value;
        public override bool Equals(object obj) => obj is RuntimeMethodHandle && Equals((RuntimeMethodHandle)obj);
        public override int GetHashCode() => (int)value;

        public static bool operator ==(RuntimeMethodHandle left, RuntimeMethodHandle right) =>
            left.value == right.value;

        public static bool operator !=(RuntimeMethodHandle left, RuntimeMethodHandle right) =>
            left.value != right.value;
    }

    [Serializable]
    public struct RuntimeFieldHandle
    {
        internal readonly IntPtr value;

        internal RuntimeFieldHandle(int id) { value = (IntPtr)id; }

        public IntPtr Value => value;

        public bool Equals(RuntimeFieldHandle handle) => value == handle.value;
        public override bool Equals(object obj) => obj is RuntimeFieldHandle && Equals((RuntimeFieldHandle)obj);
        public override int GetHashCode() => (int)value;

        public static bool operator ==(RuntimeFieldHandle left, RuntimeFieldHandle right) => left.value == right.value;
        public static bool operator !=(RuntimeFieldHandle left, RuntimeFieldHandle right) => left.value != right.value;
    }

    public struct RuntimeArgumentHandle
    {
        internal readonly IntPtr value;
    }
}
