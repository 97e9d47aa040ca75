using System.Reflection;
using System.Runtime.CompilerServices;
using System.Text;

namespace System.Diagnostics
{
    [Serializable]
    public class StackTrace
    {
        public const int METHODS_TO_SKIP = 0;

        readonly StackFrame[] frames;

        [MethodImpl(MethodImplOptions.NoInlining)] public StackTrace() { frames = StackFrame.OfCaller(0, false); }
        [MethodImpl(MethodImplOptions.NoInlining)]
        public StackTrace(bool fNeedFileInfo) { frames = StackFrame.OfCaller(0, fNeedFileInfo); }

        [MethodImpl(MethodImplOptions.NoInlining)]
        public StackTrace(int skipFrames) { frames = StackFrame.OfCaller(skipFrames, false); }

        [MethodImpl(MethodImplOptions.NoInlining)]
        public StackTrace(int skipFrames, bool fNeedFileInfo)
        {
            frames = StackFrame.OfCaller(skipFrames, fNeedFileInfo);
        }

        public StackTrace(StackFrame frame) { frames = new[] { frame }; }
        public StackTrace(Exception e) : this(e, 0, false) { }
        public StackTrace(Exception e, bool fNeedFileInfo) : this(e, 0, fNeedFileInfo) { }
        public StackTrace(Exception e, int skipFrames) : this(e, skipFrames, false) { }

        public StackTrace(Exception e, int skipFrames, bool fNeedFileInfo)
        {
            if (e == null) throw new ArgumentNullException(nameof(e));
            frames = StackFrame.Of(e.trace ?? new int[0], 0, skipFrames, fNeedFileInfo);
        }

        public virtual int FrameCount => frames.Length;
        public virtual StackFrame GetFrame(int index) => (uint)index < (uint)frames.Length ? frames[index] : null;
        public virtual StackFrame[] GetFrames() => frames.Length == 0 ? null : (StackFrame[])frames.Clone();

        public override string ToString()
        {
            var text = new StringBuilder();
            foreach (StackFrame frame in frames)
            {
                MethodBase method = frame?.GetMethod();
                if (method == null) continue;
                text.Append("   at ").Append(Metadata.MethodDisplay(RuntimeMethod.IdOf(method)));
                if (frame.GetFileName() != null)
                    text.Append(" in ").Append(frame.GetFileName()).Append(":line ").Append(frame.GetFileLineNumber());
                text.AppendLine();
            }
            return text.ToString();
        }
    }

    [Serializable]
    public class StackFrame
    {
        public const int OFFSET_UNKNOWN = -1;

        // A trace taken for a constructor starts with OfCaller and that constructor.
        const int OwnFrames = 2;

        int method, offset = OFFSET_UNKNOWN, line, column;
        string file;

        [MethodImpl(MethodImplOptions.NoInlining)] public StackFrame() { Become(OfCaller(0, false)); }
        [MethodImpl(MethodImplOptions.NoInlining)]
        public StackFrame(bool fNeedFileInfo) { Become(OfCaller(0, fNeedFileInfo)); }

        [MethodImpl(MethodImplOptions.NoInlining)]
        public StackFrame(int skipFrames) { Become(OfCaller(skipFrames, false)); }

        [MethodImpl(MethodImplOptions.NoInlining)]
        public StackFrame(int skipFrames, bool fNeedFileInfo) { Become(OfCaller(skipFrames, fNeedFileInfo)); }

        StackFrame(int method, int offset, bool withSource)
        {
            this.method = method;
            this.offset = offset;
            if (withSource) file = Machine.SourceOf(method, offset, out line, out column);
        }

        [MethodImpl(MethodImplOptions.NoInlining)]
        internal static StackFrame[] OfCaller(int skipFrames, bool withSource) =>
            Of(Machine.CaptureTrace(), OwnFrames, skipFrames, withSource);

        internal static StackFrame[] Of(int[] trace, int ownFrames, int skipFrames, bool withSource)
        {
            if (skipFrames < 0) throw new ArgumentOutOfRangeException(nameof(skipFrames));
            int[] places = Machine.ExpandTrace(trace);
            var frames = new StackFrame[Math.Max(0, places.Length / 2 - ownFrames - skipFrames)];
            for (int i = 0, at = 2 * (ownFrames + skipFrames); i < frames.Length; i++, at += 2)
                frames[i] = new StackFrame(places[at], places[at + 1], withSource);
            return frames;
        }

        void Become(StackFrame[] frames)
        {
            if (frames.Length == 0) return;
            StackFrame first = frames[0];
            method = first.method;
            offset = first.offset;
            file = first.file;
            line = first.line;
            column = first.column;
        }

        public virtual MethodBase GetMethod() => RuntimeMethod.FromId(method);
        public virtual int GetILOffset() => offset;
        public virtual int GetNativeOffset() => OFFSET_UNKNOWN;
        public virtual string GetFileName() => file;
        public virtual int GetFileLineNumber() => line;
        public virtual int GetFileColumnNumber() => column;

        public override string ToString()
        {
            if (method == 0) return "<null>" + Environment.NewLine;
            return GetMethod().Name + " at offset " + offset + " in file:line:column " + (file ?? "<filename unknown>")
                + ":" + line + ":" + column + Environment.NewLine;
        }
    }
}
