using System.Reflection;

namespace System
{
    /// <summary>An address and a type id, in the order in which <c>mkrefany</c> stores them.</summary>
    public struct TypedReference
    {
        readonly IntPtr address;
        readonly IntPtr type;

        public static Type GetTargetType(TypedReference value) => RuntimeType.FromId((int)value.type);
        public static RuntimeTypeHandle TargetTypeToken(TypedReference value) => new RuntimeTypeHandle((int)value.type);

        public static unsafe object ToObject(TypedReference value)
        {
            if (value.type == IntPtr.Zero) return null;
            MethodInfo read =
                typeof(TypedReference).GetMethod(nameof(Read), BindingFlags.Static | BindingFlags.NonPublic);
            return RuntimeMethod.Of(read.MakeGenericMethod(GetTargetType(value))).InvokeUnchecked(null,
                (IntPtr)(&value.address));
        }

        // Takes the address of the address: the original stays on the stack, where it pins what it points into.
        static unsafe object Read<T>(IntPtr address) => Runtime.CompilerServices.Intrinsics.AsRef<T>(*(void**)address);

        public override int GetHashCode() => (int)type;

        public override bool Equals(object o)
        {
            throw new NotSupportedException("Typed references cannot be compared.");
        }
    }
}
