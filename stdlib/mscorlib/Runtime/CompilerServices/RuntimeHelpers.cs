namespace System.Runtime.CompilerServices
{
    public static class RuntimeHelpers
    {
        public static int OffsetToStringData => 12;

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern void InitializeArray(Array array, RuntimeFieldHandle fldHandle);

        public static int GetHashCode(object o)
        {
            if (o == null) return 0;
            int word = Machine.SyncWord(o);
            return (word & Machine.SyncTag) == Machine.SyncHashed ? word & ~Machine.SyncTag : Machine.AssignHashCode(o);
        }

        public static new bool Equals(object o1, object o2) => o1 == o2 || IsBox(o1) && o1.Equals(o2);
        public static object GetObjectValue(object obj) =>
            IsBox(obj) && !obj.GetType().IsPrimitive ? Machine.Clone(obj) : obj;
        public static void RunClassConstructor(RuntimeTypeHandle type) => Machine.InitializeType((int)type.Value);

        // No handler is interrupted by an abort or a failure to compile, so there is nothing to prepare.
        public static void PrepareConstrainedRegions() { }
        public static void PrepareMethod(RuntimeMethodHandle method) { }
        public static void PrepareDelegate(Delegate d) { }
        public static void PrepareMethod(RuntimeMethodHandle method, RuntimeTypeHandle[] instantiation) { }

        private static bool IsBox(object value) =>
            value != null && (Machine.Flags(Intrinsics.TypeRecord(value)) & Machine.IsValueType) != 0;
    }
}
