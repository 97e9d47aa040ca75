using System.Runtime.CompilerServices;

namespace System.Diagnostics
{
    public sealed class Debugger
    {
        private Debugger() { }

        public static bool IsAttached => IsLogging();

        [MethodImpl(MethodImplOptions.InternalCall)] public static extern bool IsLogging();
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern void Break();
        [MethodImpl(MethodImplOptions.InternalCall)] private static extern void Write(string text);

        /// A debugger cannot be attached to a program that is running already.
        public static bool Launch() => IsAttached;

        public static void Log(int level, string category, string message)
        {
            if (IsAttached) Write(string.IsNullOrEmpty(category) ? message ?? "" : category + ": " + message);
        }
    }
}
