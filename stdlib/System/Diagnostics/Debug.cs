namespace System.Diagnostics
{
    // There are no listeners: messages go nowhere, as without a debugger, and a failed assertion goes to standard
    // error.
    public static class Debug
    {
        [Conditional("DEBUG")] public static void Assert(bool condition) => Assertion.Check(condition, "", "");
        [Conditional("DEBUG")] public static void Assert(bool condition, string message) =>
            Assert(condition, message, "");
        [Conditional("DEBUG")] public static void Fail(string message) => Assertion.Check(false, message, "");
        [Conditional("DEBUG")] public static void Fail(string message, string detailMessage) =>
            Assertion.Check(false, message, detailMessage);
        [Conditional("DEBUG")] public static void Assert(bool condition, string message, string detailMessage) =>
            Assertion.Check(condition, message, detailMessage);
        [Conditional("DEBUG")] public static void Write(string message) { }
        [Conditional("DEBUG")] public static void Write(object value) { }
        [Conditional("DEBUG")] public static void WriteLine(string message) { }
        [Conditional("DEBUG")] public static void WriteLine(object value) { }
        [Conditional("DEBUG")] public static void WriteLine(string message, string category) { }
        [Conditional("DEBUG")] public static void WriteLineIf(bool condition, string message) { }
        [Conditional("DEBUG")] public static void Indent() { }
        [Conditional("DEBUG")] public static void Unindent() { }
        [Conditional("DEBUG")] public static void Flush() { }
        [Conditional("DEBUG")] public static void WriteLine(string format, params object[] args) { }
        [Conditional("DEBUG")] public static void Print(string message) { }
        [Conditional("DEBUG")] public static void Print(string format, params object[] args) { }

        [Conditional("DEBUG")] public static void WriteLine(object value, string category) { }

        [Conditional("DEBUG")] public static void WriteIf(bool condition, string message) { }
    }

    public static class Trace
    {
        [Conditional("TRACE")] public static void Assert(bool condition) => Assertion.Check(condition, "", "");
        [Conditional("TRACE")] public static void Assert(bool condition, string message) =>
            Assert(condition, message, "");
        [Conditional("TRACE")] public static void Fail(string message) => Assertion.Check(false, message, "");
        [Conditional("TRACE")] public static void Fail(string message, string detailMessage) =>
            Assertion.Check(false, message, detailMessage);
        [Conditional("TRACE")] public static void Assert(bool condition, string message, string detailMessage) =>
            Assertion.Check(condition, message, detailMessage);
        [Conditional("TRACE")] public static void Write(string message) { }
        [Conditional("TRACE")] public static void Write(object value) { }
        [Conditional("TRACE")] public static void WriteLine(string message) { }
        [Conditional("TRACE")] public static void WriteLine(object value) { }
        [Conditional("TRACE")] public static void WriteLine(string message, string category) { }
        [Conditional("TRACE")] public static void WriteLineIf(bool condition, string message) { }
        [Conditional("TRACE")] public static void Indent() { }
        [Conditional("TRACE")] public static void Unindent() { }
        [Conditional("TRACE")] public static void Flush() { }
        [Conditional("TRACE")] public static void TraceInformation(string message) { }
        [Conditional("TRACE")] public static void TraceWarning(string message) { }
        [Conditional("TRACE")] public static void TraceError(string message) { }
        [Conditional("TRACE")] public static void TraceInformation(string format, params object[] args) { }

        [Conditional("TRACE")] public static void TraceWarning(string format, params object[] args) { }

        [Conditional("TRACE")] public static void TraceError(string format, params object[] args) { }
    }

    internal static class Assertion
    {
        public static void Check(bool condition, string message, string detail)
        {
            if (!condition)
                Console.Error.WriteLine(("Assertion failed. " + message + " " + detail).TrimEnd() + "\n"
                    + Environment.StackTrace);
        }
    }
}
