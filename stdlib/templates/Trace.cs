//| assembly | $Type | $SYMBOL
//| System   | Debug | DEBUG
//| System   | Trace | TRACE

// The overloads call one another.
#define $SYMBOL

namespace System.Diagnostics
{
    public static partial class $Type
    {
        public static TraceListenerCollection Listeners => Tracing.Listeners;
        public static bool AutoFlush { get => Tracing.AutoFlush; set => Tracing.AutoFlush = value; }
        public static int IndentLevel { get => Tracing.IndentLevel; set => Tracing.IndentLevel = Math.Max(0, value); }
        public static int IndentSize { get => Tracing.IndentSize; set => Tracing.IndentSize = Math.Max(0, value); }

        [Conditional("$SYMBOL")] public static void Assert(bool condition) => Assert(condition, "");
        [Conditional("$SYMBOL")] public static void Assert(bool condition, string message) =>
            Assert(condition, message, null);
        [Conditional("$SYMBOL")] public static void Fail(string message) => Fail(message, null);
        [Conditional("$SYMBOL")] public static void Fail(string message, string detailMessage) =>
            Tracing.Fail(message, detailMessage);
        [Conditional("$SYMBOL")] public static void Indent() => IndentLevel++;
        [Conditional("$SYMBOL")] public static void Unindent() => IndentLevel--;
        [Conditional("$SYMBOL")] public static void Flush() => Tracing.When(true, listener => listener.Flush());
        [Conditional("$SYMBOL")] public static void Close() => Tracing.Listeners.Each(listener => listener.Close());
        [Conditional("$SYMBOL")] public static void Write(string message) => Tracing.Write(message, null);
        [Conditional("$SYMBOL")] public static void Write(string message, string category) =>
            Tracing.Write(message, category);
        [Conditional("$SYMBOL")] public static void WriteIf(bool condition, string message) =>
            WriteIf(condition, message, null);
        [Conditional("$SYMBOL")] public static void WriteIf(bool condition, string message, string category) =>
            Tracing.When(condition, listener => listener.Write(message, category));
        [Conditional("$SYMBOL")] public static void Write(object value) => Tracing.Write(value?.ToString(), null);
        [Conditional("$SYMBOL")] public static void Write(object value, string category) =>
            Tracing.Write(value?.ToString(), category);
        [Conditional("$SYMBOL")] public static void WriteIf(bool condition, object value) =>
            WriteIf(condition, value, null);
        [Conditional("$SYMBOL")] public static void WriteIf(bool condition, object value, string category) =>
            Tracing.When(condition, listener => listener.Write(value, category));
        [Conditional("$SYMBOL")] public static void WriteLine(string message) => Tracing.WriteLine(message, null);
        [Conditional("$SYMBOL")] public static void WriteLine(string message, string category) =>
            Tracing.WriteLine(message, category);
        [Conditional("$SYMBOL")] public static void WriteLineIf(bool condition, string message) =>
            WriteLineIf(condition, message, null);
        [Conditional("$SYMBOL")] public static void WriteLineIf(bool condition, string message, string category) =>
            Tracing.When(condition, listener => listener.WriteLine(message, category));
        [Conditional("$SYMBOL")] public static void WriteLine(object value) =>
            Tracing.WriteLine(value?.ToString(), null);
        [Conditional("$SYMBOL")] public static void WriteLine(object value, string category) =>
            Tracing.WriteLine(value?.ToString(), category);
        [Conditional("$SYMBOL")] public static void WriteLineIf(bool condition, object value) =>
            WriteLineIf(condition, value, null);
        [Conditional("$SYMBOL")] public static void WriteLineIf(bool condition, object value, string category) =>
            Tracing.When(condition, listener => listener.WriteLine(value, category));

        [Conditional("$SYMBOL")]
        public static void Assert(bool condition, string message, string detailMessage)
        {
            if (!condition) Fail(message, detailMessage);
        }
    }
}
