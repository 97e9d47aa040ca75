namespace System.Diagnostics
{
    public sealed class Debugger
    {
        private Debugger() { }

        public static bool IsAttached => false;
        public static bool IsLogging() => false;
        public static void Break() { }
        public static void Log(int level, string category, string message) { }
    }
}
