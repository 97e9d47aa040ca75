using System.Runtime.CompilerServices;
using System.Threading;

namespace System.Text.RegularExpressions
{
    /// Runs a Program by backtracking. Choices and the undoing of registers share one stack on the heap. One thread
    /// at a time uses a matcher, for any number of searches.
    internal sealed class Matcher
    {
        private struct Frame
        {
            // Where to resume, or the complement of a register whose old value is in Position.
            public int Resume;
            public int Position, Limit;
        }

        public struct Span
        {
            public int Start, End;

            // The same group's capture before this one, counted from one.
            public int Previous;
        }

        private readonly Regex regex;
        private readonly Program program;
        private readonly int timeout;
        private Deadline deadline;
        private Growable<Frame> stack = new Growable<Frame>(16);
        private Growable<Span> spans = new Growable<Span>(4);
        // The program's registers, and then the number of spans in use.
        private readonly int[] registers;
        private string text;
        private int begin, end, origin, backtracks, nesting;
        // The last start that the attempt so far has ruled out.
        private int ruledOut;
        private bool dirty;

        /// The text that the last successful search matched.
        public Span Found;

        public Matcher(Regex regex)
        {
            this.regex = regex;
            program = regex.Program;
            timeout = Deadline.Milliseconds(regex.MatchTimeout);
            registers = new int[program.Registers + 1];
        }

        public Matcher Over(string text, int begin, int end)
        {
            this.text = text;
            this.begin = begin;
            this.end = end;
            return this;
        }

        /// The origin is where \G matches. After an empty match, the first attempt is one character further on.
        public bool Search(int origin, bool afterEmpty)
        {
            int step = regex.RightToLeft ? -1 : 1;
            this.origin = origin;
            if (timeout >= 0) deadline = new Deadline(timeout);
            for (int position = afterEmpty ? origin + step : origin; position >= begin && position <= end;
                position = ruledOut + step)
            {
                if (program.Anchored ? position > begin : (position = NextStart(position)) < 0) return false;
                if (dirty)
                    for (int i = 0; i < registers.Length; i++) registers[i] = 0;
                dirty = false;
                stack.Count = 0;
                int reached = Run(0, ruledOut = position);
                if (reached < 0) continue;
                Found = new Span { Start = Math.Min(position, reached), End = Math.Max(position, reached) };
                return true;
            }
            return false;
        }

        public bool SearchOn() => Search(regex.RightToLeft ? Found.Start : Found.End, Found.Start == Found.End);

        /// The latest capture of each group, and then every capture. Previous is an index into the result, or zero for
        /// none; a group without a capture has a negative start.
        public Span[] Captures()
        {
            int groups = program.GroupNames.Length, used = registers[program.Registers];
            if (groups == 1) return null;
            var all = new Span[groups + used];
            for (int i = 0; i < used; i++)
            {
                all[groups + i] = spans.Items[i];
                if (spans.Items[i].Previous > 0) all[groups + i].Previous += groups - 1;
            }
            for (int i = 1; i < groups; i++)
                all[i] = registers[i] > 0 ? all[groups + registers[i] - 1] : new Span { Start = -1 };
            return all;
        }

        /// The first position from one on where a match could start, or -1.
        private int NextStart(int position)
        {
            Outlook first = program.Code[0].Outlook;
            if (first.End) return position;
            string few = program.Initials, input = text;
            if (few == null)
            {
                for (int last = end; position < last; position++)
                    if (first.Admits(input.At(position))) return position;
                return -1;
            }
            ref char rest = ref input.At(position);
            int found = program.Prefix != null ? Chars.IndexOf(ref rest, end - position, program.Prefix)
                : Chars.IndexOfAny(ref rest, end - position, few[0], few[few.Length >> 1], few[few.Length - 1]);
            return found < 0 ? -1 : position + found;
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private int Peek(int position) => position < end ? text.At(position) : -1;

        /// Returns the position at the Accept that is reached, or -1 with the changes of a nested run undone.
        private int Run(int next, int position)
        {
            Instruction[] code = program.Code;
            int floor = stack.Count, limit = 0;
            while (true)
            {
                Instruction current = code[next++];
                switch (current.Operation)
                {
                    case Operation.Accept: return position;
                    case Operation.One:
                        if (!Takes(current, position)) break;
                        position += current.Step;
                        continue;
                    case Operation.Text:
                        string word = current.Text;
                        if (word.Length > end - position
                            || !Chars.Equal(ref text.At(position), ref word.First, word.Length))
                            break;
                        position += word.Length;
                        continue;
                    case Operation.Many:
                        if ((position = TakeMany(current, next++, position)) < 0) break;
                        continue;
                    case Operation.GiveBack:
                        do position -= current.Step;
                        while (position != limit && !current.Outlook.Admits(Peek(position)));
                        if (position != limit) Push(next - 1, position, limit);
                        continue;
                    case Operation.TakeMore:
                        bool took;
                        while ((took = Takes(current, position)) && --limit > 0
                            && !current.Outlook.Admits(Peek(position + current.Step)))
                            position += current.Step;
                        if (!took) break;
                        position += current.Step;
                        if (limit > 0) Push(next - 1, position, limit);
                        continue;
                    case Operation.Fork:
                        int coming = Peek(position);
                        if (!code[next].Outlook.Admits(coming)) next = current.Target;
                        else if (code[current.Target].Outlook.Admits(coming)) Push(current.Target, position, 0);
                        continue;
                    case Operation.Jump: next = current.Target; continue;
                    case Operation.Mark: Store(current.Register, position); continue;
                    case Operation.Capture: Capture(current, position); continue;
                    case Operation.Loop: next = ChooseIteration(current, next, position); continue;
                    case Operation.Anchor:
                        if (!IsAt(current.Node.Anchor, position)) break;
                        continue;
                    default:
                        // Copies, so that the loop's own variables can stay in registers.
                        int resume = next, reached = position;
                        if (!RunRare(current, ref resume, ref reached)) break;
                        next = resume;
                        position = reached;
                        continue;
                }
                Frame frame;
                while (true)
                {
                    if (stack.Count == floor) return -1;
                    frame = stack.Items[--stack.Count];
                    if (frame.Resume >= 0) break;
                    registers[~frame.Resume] = frame.Position;
                }
                if ((++backtracks & 0xFFF) == 0 && timeout >= 0 && deadline.Remaining == 0)
                    throw new RegexMatchTimeoutException(text, regex.ToString(), regex.MatchTimeout);
                next = frame.Resume;
                position = frame.Position;
                limit = frame.Limit;
            }
        }

        private void Capture(Instruction current, int position)
        {
            spans.Count = registers[program.Registers];
            int from = registers[current.Register];
            int to = current.Node.Balanced == null ? position : spans.Items[spans.Count - 1].End;
            spans.Add(new Span { Start = Math.Min(from, to), End = Math.Max(from, to),
                Previous = registers[current.Group] });
            Store(program.Registers, spans.Count);
            Store(current.Group, spans.Count);
        }

        private bool RunRare(Instruction current, ref int next, ref int position)
        {
            int register = current.Register, latest = registers[current.Group];
            switch (current.Operation)
            {
                case Operation.Reference:
                    return latest > 0 && TakeAgain(current, spans.Items[latest - 1], ref position);
                case Operation.Uncapture:
                    if (latest > 0) Balance(current, spans.Items[latest - 1]);
                    return latest > 0;
                case Operation.IfCaptured:
                    if (latest == 0) next = current.Target;
                    return true;
                case Operation.StartLoop:
                case Operation.Iterate:
                    bool first = current.Operation == Operation.StartLoop;
                    Store(register, first ? 0 : registers[register] + 1);
                    Store(register + 1, first ? -1 : position);
                    return true;
                default:
                    int reached = RunWithoutChoices(next, position);
                    if (current.Operation == Operation.Atomic) position = reached;
                    next = current.Target;
                    return reached >= 0 != current.Node.Negated;
            }
        }

        /// Drops a group's latest capture, and leaves the text between it and the balancing group for Capture to take.
        private void Balance(Instruction current, Span opening)
        {
            spans.Count = registers[program.Registers];
            spans.Add(new Span { End = registers[current.Register] });
            Store(program.Registers, spans.Count);
            Store(current.Register, current.Step > 0 ? opening.End : opening.Start);
            Store(current.Group, opening.Previous);
        }

        /// Runs a part of the program, then forgets the choices that it left open.
        private int RunWithoutChoices(int next, int position)
        {
            nesting++;
            int kept = stack.Count, reached = Run(next, position);
            nesting--;
            for (int i = kept; i < stack.Count; i++)
                if (stack.Items[i].Resume < 0) stack.Items[kept++] = stack.Items[i];
            stack.Count = kept;
            return reached;
        }

        private int ChooseIteration(Instruction loop, int body, int position)
        {
            int count = registers[loop.Register];
            if (count < loop.Node.Min) return body;
            // An iteration that matched nothing ends the loop.
            if (count == loop.Node.Max || registers[loop.Register + 1] == position) return loop.Target;
            Push(loop.Node.Lazy ? body : loop.Target, position, 0);
            return loop.Node.Lazy ? loop.Target : body;
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private bool Takes(Instruction current, int position)
        {
            int index = position + (current.Step >> 1);
            return (uint)(index - begin) < (uint)(end - begin) && current.Set.Contains(text.At(index));
        }

        /// Returns the position reached, or -1.
        private int TakeMany(Instruction current, int retry, int position)
        {
            Node repeat = current.Node;
            CharSet set = current.Set;
            int step = current.Step, count = 0;
            int most = Math.Min(repeat.Lazy ? repeat.Min : repeat.Max, step > 0 ? end - position : position - begin);
            ref char first = ref text.At(position + (step >> 1));
            if (step > 0)
                while (count < most && set.Contains(Chars.At(ref first, count))) count++;
            else
                while (count < most && set.Contains(Chars.At(ref first, -count))) count++;
            int reached = position + step * count;
            if (current.Leads && count > 0) ruledOut = reached - 1;
            if (count < repeat.Min) return -1;
            if (repeat.Lazy ? repeat.Max > count : count > repeat.Min && !current.Possessive)
                Push(retry, reached, repeat.Lazy ? repeat.Max - count : position + step * repeat.Min);
            return reached;
        }

        private bool TakeAgain(Instruction current, Span span, ref int position)
        {
            int length = span.End - span.Start, start = current.Step > 0 ? position : position - length;
            position += current.Step * length;
            return start >= begin && length <= end - start
                && string.Compare(text, start, text, span.Start, length,
                current.Node.IgnoreCase ? StringComparison.OrdinalIgnoreCase : StringComparison.Ordinal) == 0;
        }

        private bool IsAt(char anchor, int position)
        {
            switch (anchor)
            {
                case 'A': return position == begin;
                case 'G': return position == origin;
                case 'z': return position == end;
                case 'Z': return position == end || position == end - 1 && text[position] == '\n';
                case '^': return position == begin || text[position - 1] == '\n';
                case '$': return position == end || text[position] == '\n';
                default: return IsWordAt(position - 1) != IsWordAt(position) == (anchor == 'b');
            }
        }

        private bool IsWordAt(int index) => index >= begin && index < end && CharSet.IsWord(text[index]);
        private void Push(int resume, int position, int limit) =>
            stack.Add(new Frame { Resume = resume, Position = position, Limit = limit });

        /// With no choice open, a failure ends the attempt, and the old value will not be needed.
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private void Store(int register, int value)
        {
            if ((stack.Count | nesting) != 0) Push(~register, registers[register], 0);
            registers[register] = value;
            dirty = true;
        }
    }

    [Serializable]
    public class RegexMatchTimeoutException : TimeoutException
    {
        public RegexMatchTimeoutException()
            : base("The RegEx engine has timed out while trying to match a pattern to an input string.") { }

        public RegexMatchTimeoutException(string message) : base(message) { }

        public RegexMatchTimeoutException(string regexInput, string regexPattern, TimeSpan matchTimeout) : this()
        {
            Input = regexInput;
            Pattern = regexPattern;
            MatchTimeout = matchTimeout;
        }

        public string Input { get; } = "";
        public string Pattern { get; } = "";
        public TimeSpan MatchTimeout { get; }
    }
}
