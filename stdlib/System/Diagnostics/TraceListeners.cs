using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.IO;

namespace System.Diagnostics
{
    public class TraceEventCache
    {
        public DateTime DateTime { get; } = DateTime.UtcNow;
    }

    public abstract class TraceListener : MarshalByRefObject, IDisposable
    {
        protected TraceListener() { }
        protected TraceListener(string name) => Name = name ?? "";

        public virtual string Name { get; set; } = "";
        public int IndentLevel { get; set; }
        public int IndentSize { get; set; } = 4;
        protected bool NeedIndent { get; set; } = true;

        public abstract void Write(string message);
        public abstract void WriteLine(string message);
        public virtual void Write(object o) => Write(o?.ToString());
        public virtual void WriteLine(object o) => WriteLine(o?.ToString());
        public virtual void Write(object o, string category) => Write(o?.ToString(), category);
        public virtual void WriteLine(object o, string category) => WriteLine(o?.ToString(), category);
        public virtual void Write(string message, string category) =>
            Write(category == null ? message : category + ": " + message);
        public virtual void WriteLine(string message, string category) =>
            WriteLine(category == null ? message : category + ": " + message);
        public virtual void Fail(string message) => Fail(message, null);
        public virtual void Fail(string message, string detailMessage) =>
            WriteLine("Fail: " + message + (detailMessage == null ? "" : " " + detailMessage));

        public virtual void TraceEvent(TraceEventCache eventCache, string source, TraceEventType eventType, int id,
            string format,
            params object[] args) =>
            TraceEvent(eventCache, source, eventType, id,
                args == null ? format : string.Format(CultureInfo.InvariantCulture, format, args));

        public virtual void TraceEvent(TraceEventCache eventCache, string source, TraceEventType eventType, int id,
            string message)
        {
            Write(source + " " + eventType + ": " + id.ToString(CultureInfo.InvariantCulture) + " : ");
            WriteLine(message);
        }

        public virtual void Flush() { }
        public virtual void Close() { }
        public void Dispose() => Dispose(true);
        protected virtual void Dispose(bool disposing) { }

        protected virtual void WriteIndent()
        {
            NeedIndent = false;
            Write(new string(' ', IndentLevel * IndentSize));
        }
    }

    /// Messages go to the debugger, if there is one. A failed assertion goes to standard error.
    public class DefaultTraceListener : TraceListener
    {
        public DefaultTraceListener() : base("Default") { }

        public override void Write(string message) => Debugger.Log(0, null, message);
        public override void WriteLine(string message) => Write(message + "\n");

        public override void Fail(string message, string detailMessage)
        {
            string text = ("Assertion failed. " + message + " " + detailMessage).TrimEnd();
            Console.Error.WriteLine(text + "\n" + Environment.StackTrace);
            Debugger.Break();
        }
    }

    public class TextWriterTraceListener : TraceListener
    {
        public TextWriterTraceListener() { }
        public TextWriterTraceListener(TextWriter writer) : this(writer, "") { }
        public TextWriterTraceListener(TextWriter writer, string name) : base(name) =>
            Writer = writer ?? throw Error.Null("writer");
        public TextWriterTraceListener(Stream stream) : this(stream, "") { }
        public TextWriterTraceListener(Stream stream, string name) : this(new StreamWriter(stream), name) { }
        public TextWriterTraceListener(string fileName) : this(fileName, "") { }
        public TextWriterTraceListener(string fileName, string name) : this(File.AppendText(fileName), name) { }

        public TextWriter Writer { get; set; }

        public override void Write(string message)
        {
            if (NeedIndent) WriteIndent();
            Writer?.Write(message);
        }

        public override void WriteLine(string message)
        {
            if (NeedIndent) WriteIndent();
            Writer?.WriteLine(message);
            NeedIndent = true;
        }

        public override void Flush() => Writer?.Flush();
        protected override void Dispose(bool disposing) => Close();

        public override void Close()
        {
            Writer?.Close();
            Writer = null;
        }
    }

    public class ConsoleTraceListener : TextWriterTraceListener
    {
        public ConsoleTraceListener() : this(false) { }
        public ConsoleTraceListener(bool useErrorStream) : base(useErrorStream ? Console.Error : Console.Out) { }
        public override void Close() { }
    }

    public class TraceListenerCollection : IEnumerable
    {
        private readonly List<TraceListener> items = new List<TraceListener> { new DefaultTraceListener() };

        internal TraceListenerCollection() { }

        public int Count => items.Count;
        public TraceListener this[int i] => items[i];
        public TraceListener this[string name] => items.Find(listener => listener.Name == name);
        public bool Contains(TraceListener listener) => items.Contains(listener);
        public IEnumerator GetEnumerator() => items.ToArray().GetEnumerator();
        public void AddRange(TraceListener[] value) => Array.ForEach(value, listener => Add(listener));
        public void Remove(string name) => Remove(this[name]);
        public void RemoveAt(int index) => Remove(this[index]);
        public void Clear() => Each(Remove);

        public int Add(TraceListener listener)
        {
            lock (items) return ((IList)items).Add(listener ?? throw Error.Null("listener"));
        }

        public void Remove(TraceListener listener)
        {
            lock (items) items.Remove(listener);
        }

        internal void Each(Action<TraceListener> action)
        {
            lock (items) Array.ForEach(items.ToArray(), action);
        }
    }
}
