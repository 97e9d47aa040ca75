using System.Globalization;

namespace System.Diagnostics
{
    /// What Debug and Trace share. Their common members are in templates/Trace.cs.
    internal static class Tracing
    {
        public static readonly TraceListenerCollection Listeners = new TraceListenerCollection();
        public static bool AutoFlush;
        public static int IndentSize = 4;
        [ThreadStatic] public static int IndentLevel;

        public static void Write(string message, string category) =>
            When(true, listener => listener.Write(message, category));
        public static void WriteLine(string message, string category) =>
            When(true, listener => listener.WriteLine(message, category));
        public static void Fail(string message, string detail) =>
            When(true, listener => listener.Fail(message, detail));
        public static void When(bool condition, Action<TraceListener> action) => When(condition, Listeners, action);

        public static void When(bool condition, TraceListenerCollection listeners, Action<TraceListener> action)
        {
            if (!condition) return;
            listeners.Each(listener =>
            {
                listener.IndentLevel = IndentLevel;
                listener.IndentSize = IndentSize;
                action(listener);
                if (AutoFlush) listener.Flush();
            });
        }

        public static void Event(TraceEventType type, string format, object[] args) =>
            When(true, listener => listener.TraceEvent(new TraceEventCache(), AppDomain.CurrentDomain.FriendlyName,
                type, 0, format, args));
    }

    public static partial class Debug
    {
        [Conditional("DEBUG")] public static void Print(string message) => Tracing.WriteLine(message, null);
        [Conditional("DEBUG")] public static void Print(string format, params object[] args) =>
            Tracing.WriteLine(string.Format(CultureInfo.InvariantCulture, format, args), null);
        [Conditional("DEBUG")] public static void WriteLine(string format, params object[] args) =>
            Tracing.WriteLine(string.Format(CultureInfo.InvariantCulture, format, args), null);
    }

    public static partial class Trace
    {
        [Conditional("TRACE")] public static void TraceInformation(string message) =>
            Tracing.Event(TraceEventType.Information, message, null);
        [Conditional("TRACE")] public static void TraceInformation(string format, params object[] args) =>
            Tracing.Event(TraceEventType.Information, format, args);
        [Conditional("TRACE")] public static void TraceWarning(string message) =>
            Tracing.Event(TraceEventType.Warning, message, null);
        [Conditional("TRACE")] public static void TraceWarning(string format, params object[] args) =>
            Tracing.Event(TraceEventType.Warning, format, args);
        [Conditional("TRACE")] public static void TraceError(string message) =>
            Tracing.Event(TraceEventType.Error, message, null);
        [Conditional("TRACE")] public static void TraceError(string format, params object[] args) =>
            Tracing.Event(TraceEventType.Error, format, args);
    }

    public enum TraceEventType
    {
        Critical = 1, Error = 2, Warning = 4, Information = 8, Verbose = 16,
        Start = 0x100, Stop = 0x200, Suspend = 0x400, Resume = 0x800, Transfer = 0x1000,
    }

    [Flags]
    public enum SourceLevels
    {
        Off = 0, Critical = 1, Error = 3, Warning = 7, Information = 15, Verbose = 31, ActivityTracing = 0xFF00,
            All = -1,
    }

    public enum TraceLevel { Off, Error, Warning, Info, Verbose }

    /// Switches are set by the program; no configuration file is read.
    public abstract class Switch
    {
        protected Switch(string displayName, string description)
        {
            DisplayName = displayName ?? "";
            Description = description ?? "";
        }

        public string DisplayName { get; }
        public string Description { get; }
    }

    public class BooleanSwitch : Switch
    {
        public BooleanSwitch(string displayName, string description) : base(displayName, description) { }
        public bool Enabled { get; set; }
    }

    public class TraceSwitch : Switch
    {
        public TraceSwitch(string displayName, string description) : base(displayName, description) { }
        public TraceSwitch(string displayName, string description, string defaultSwitchValue)
            : this(displayName, description) =>
            Level = (TraceLevel)Enum.Parse(typeof(TraceLevel), defaultSwitchValue, true);

        public TraceLevel Level { get; set; }
        public bool TraceError => Level >= TraceLevel.Error;
        public bool TraceWarning => Level >= TraceLevel.Warning;
        public bool TraceInfo => Level >= TraceLevel.Info;
        public bool TraceVerbose => Level >= TraceLevel.Verbose;
    }

    public class SourceSwitch : Switch
    {
        public SourceSwitch(string name) : base(name, "") { }
        public SourceSwitch(string displayName, string defaultSwitchValue) : this(displayName) =>
            Level = (SourceLevels)Enum.Parse(typeof(SourceLevels), defaultSwitchValue, true);

        public SourceLevels Level { get; set; }
        public bool ShouldTrace(TraceEventType eventType) => ((int)Level & (int)eventType) != 0;
    }

    public class TraceSource
    {
        public TraceSource(string name) : this(name, SourceLevels.Off) { }

        public TraceSource(string name, SourceLevels defaultLevel)
        {
            Name = name ?? throw Error.Null("name");
            Switch = new SourceSwitch(name) { Level = defaultLevel };
        }

        public string Name { get; }
        public SourceSwitch Switch { get; set; }
        public TraceListenerCollection Listeners { get; } = new TraceListenerCollection();

        public void Flush() => Listeners.Each(listener => listener.Flush());
        public void Close() => Listeners.Each(listener => listener.Close());
        [Conditional("TRACE")] public void TraceInformation(string message) =>
            Send(TraceEventType.Information, 0, message, null);
        [Conditional("TRACE")] public void TraceInformation(string format, params object[] args) =>
            Send(TraceEventType.Information, 0, format, args);
        [Conditional("TRACE")] public void TraceEvent(TraceEventType eventType, int id) =>
            Send(eventType, id, "", null);
        [Conditional("TRACE")] public void TraceEvent(TraceEventType eventType, int id, string message) =>
            Send(eventType, id, message, null);
        [Conditional("TRACE")] public void TraceEvent(TraceEventType eventType, int id, string format,
            params object[] args) =>
            Send(eventType, id, format, args);
        [Conditional("TRACE")] public void TraceData(TraceEventType eventType, int id, object data) =>
            Send(eventType, id, data?.ToString(), null);

        private void Send(TraceEventType type, int id, string format, object[] args) =>
            Tracing.When(Switch.ShouldTrace(type), Listeners,
                listener => listener.TraceEvent(new TraceEventCache(), Name, type, id, format, args));
    }
}
