using System.Collections;
using System.Collections.Generic;
using System.IO;
using System.Reflection;
using System.Runtime.Serialization;

namespace System
{
    [Serializable]
    public class Exception : ISerializable
    {
        // The runtime knows these two by name, and sets the trace at each throw.
        internal string message;
        internal int[] trace;

        // The frames of earlier throws, kept by ExceptionDispatchInfo.
        internal string earlierTrace;
        private IDictionary data;
        private string source;

        public Exception() { }
        public Exception(string message) => this.message = message;
        public Exception(string message, Exception innerException) : this(message) => InnerException = innerException;
        protected Exception(SerializationInfo info, StreamingContext context)
            : this((info ?? throw Error.Null("info")).GetString("Message"),
            (Exception)info.GetValue("InnerException", typeof(Exception))) => HResult = info.GetInt32("HResult");

        public virtual string Message => message ?? "Exception of type '" + GetType() + "' was thrown.";
        public Exception InnerException { get; }
        public int HResult { get; protected set; } = unchecked((int)0x80131500);
        public virtual string HelpLink { get; set; }
        public virtual IDictionary Data => data ?? (data = new Dictionary<object, object>());
        public virtual string StackTrace =>
            trace == null ? null : earlierTrace + Machine.FormatTrace(trace).TrimEnd('\n');
        public virtual string Source { get => source
            ?? TargetSite?.Module.Assembly.GetName().Name; set => source = value; }

        public MethodBase TargetSite
        {
            get
            {
                int[] frames = trace == null ? null : Machine.ExpandTrace(trace);
                return frames?.Length > 0 ? RuntimeMethod.FromId(frames[0]) : null;
            }
        }

        /// Turns the trace into text, so that it outlasts the code that it names.
        internal void FreezeTrace()
        {
            if (trace == null) return;
            source = source ?? RuntimeAssembly.FromId(Machine.ThrowingAssembly(trace))?.GetName().Name;
            earlierTrace += Machine.FormatTrace(trace);
            trace = new int[0];
        }

        public new Type GetType() => base.GetType();

        public virtual Exception GetBaseException()
        {
            Exception deepest = this;
            while (deepest.InnerException != null) deepest = deepest.InnerException;
            return deepest;
        }

        public virtual void GetObjectData(SerializationInfo info, StreamingContext context)
        {
            (info ?? throw Error.Null("info")).AddValue("Message", message);
            info.AddValue("InnerException", InnerException);
            info.AddValue("HResult", HResult);
        }

        public override string ToString()
        {
            string text = GetType().ToString(), reason = Message, frames = StackTrace;
            if (!string.IsNullOrEmpty(reason)) text += ": " + reason;
            if (InnerException != null)
                text += " ---> " + InnerException + "\n   --- End of inner exception stack trace ---";
            return string.IsNullOrEmpty(frames) ? text : text + "\n" + frames;
        }
    }
}
