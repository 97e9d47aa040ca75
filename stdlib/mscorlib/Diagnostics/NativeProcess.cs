using System.Runtime.CompilerServices;

namespace System.Diagnostics
{
    internal static class NativeProcess
    {
        /// The text is NUL-separated: the folder, so many variables, the program and its arguments. Each of the three
        /// pipes that is not zero is replaced by a descriptor. Returns the process id, or minus the error number.
        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern int Spawn(ref char text, int length, int variables, ref int pipes);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern int Wait(int id);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern void Kill(int id);
    }
}
