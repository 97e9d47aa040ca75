using System.Reflection;
using System.Runtime.CompilerServices;
using System.Text;

namespace System.Runtime.InteropServices
{
    /// Converts one parameter, or the result, of a native call. The runtime's stubs call these by name.
    internal sealed unsafe class Marshaller
    {
        private static readonly object adding = new object();
        private static Marshaller[] all = new Marshaller[0];
        [ThreadStatic] internal static int lastError;

        private NativeType native;
        private bool byRef, sends, updates;

        /// The room that a value takes as an argument.
        private int Room => (native.Size + 7) & ~7;

        private static int Create(int typeId, byte[] descriptor, int flags, bool wide)
        {
            Type type = RuntimeType.FromId(typeId);
            bool isIn = (flags & (int)ParameterAttributes.In) != 0, isOut = (flags & (int)ParameterAttributes.Out) != 0;
            var made = new Marshaller { byRef = type.IsByRef };
            made.native = NativeType.Of(type.IsByRef ? type.GetElementType() : type, descriptor, wide, false);
            made.sends = !type.IsByRef || isIn || !isOut;
            bool updatesByDefault = type.IsByRef || type == typeof(StringBuilder);
            made.updates = isOut || updatesByDefault && !isIn
                || (made.native as NativeClassPointer)?.IsBlittable == true;
            lock (adding)
            {
                var grown = all;
                Array.Resize(ref grown, grown.Length + 1);
                grown[grown.Length - 1] = made;
                return (all = grown).Length - 1;
            }
        }

        /// A type that C passes just as it does the native value.
        private static int Shape(int marshaller)
        {
            long integers = 0;
            all[marshaller].native.FindIntegers(0, ref integers);
            return RuntimeType.From(Words(integers, all[marshaller].Room / 8)).Id;
        }

        private static Type Words(long integers, int count)
        {
            if (count == 1) return (integers & 1) != 0 ? typeof(long) : typeof(double);
            return typeof(Pair<,>)
                .MakeGenericType(Words(integers, count / 2), Words(integers >> count / 2, count - count / 2));
        }

        private struct Pair<TFirst, TSecond>
        {
            public TFirst First;
            public TSecond Second;
        }

        /// Makes the native copy, and after it a second one: C may overwrite the first, but we free what we made.
        private static IntPtr Send(int marshaller, object value)
        {
            var self = all[marshaller];
            byte* copy = NativeType.Allocate(2L * self.Room);
            if (self.sends) self.native.Write(value, copy);
            NativeMemory.Move(ref copy[self.Room], ref *copy, self.Room);
            return (IntPtr)copy;
        }

        private static object Update(int marshaller, IntPtr copy, object value)
        {
            var self = all[marshaller];
            object updated = self.updates ? self.native.Read((byte*)copy, self.sends ? value : null) : value;
            GC.KeepAlive(value);
            return updated;
        }

        private static void Release(int marshaller, IntPtr copy)
        {
            if (copy == IntPtr.Zero) return;
            var self = all[marshaller];
            self.native.Free((byte*)copy + (self.byRef && self.native is NativeText ? 0 : self.Room));
            Marshal.FreeHGlobal(copy);
        }

        private static object TakeResult(int marshaller, IntPtr result)
        {
            var native = all[marshaller].native;
            object value = native.Read((byte*)result, null);
            if (native is NativeText) native.Free((byte*)result);
            return value;
        }

        private static object Receive(IntPtr argument, int marshaller) =>
            all[marshaller].native.Read((byte*)argument, null);

        private static void GiveResult(IntPtr result, object value, int marshaller)
        {
            *(long*)result = 0;
            all[marshaller].native.Write(value, (byte*)result);
        }

        /// The first element of a vector that the stub has pinned.
        private static IntPtr Elements(Array vector) =>
            vector == null ? IntPtr.Zero : (IntPtr)((byte*)Intrinsics.AsPointer(ref Intrinsics.ObjectData(vector)) + 8);

        private static void SaveError() => lastError = Machine.LastNativeError();

        private static bool UsesWideText(int delegateType)
        {
            var attribute = Attribute.GetCustomAttribute(RuntimeType.FromId(delegateType),
                typeof(UnmanagedFunctionPointerAttribute));
            return ((UnmanagedFunctionPointerAttribute)attribute)?.CharSet == CharSet.Unicode;
        }
    }
}
