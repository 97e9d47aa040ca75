using System.Runtime.CompilerServices;
using System.Threading;

namespace System.Text.RegularExpressions
{
    /// Runs a Program by backtracking. Choices and the undoing of registers share one stack on the heap.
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

        private readonly Program program;
        private readonly string text;
        private readonly int begin, end;
        private readonly TimeSpan timeout;
        private readonly Deadline deadline;
        private Growable<Frame> stack = new Growable<Frame>(16);
        private Growable<Span> spans = new Growable<Span>(4);

        // The program's registers, and then the number of spans in use.
        private readonly int[] registers;
        private int origin, backtracks;

        public Matcher(Program program, string text, int begin, int end, TimeSpan timeout)
        {
            this.program = program;
            this.text = text;
            this.begin = begin;
            this.end = end;
            this.timeout = timeout;
            deadline = new Deadline(Deadline.Milliseconds(timeout));
            registers = new int[program.Registers + 1];
        }

        /// Tries each position from start on. The origin is where \G matches.
        public bool Search(int origin, int start, int step)
        {
            this.origin = origin;
            CharSet first = program.First;
            for (int position = start; position >= begin && position <= end; position += step)
            {
                if (first != null && (position == end || !first.Contains(text[position]))) continue;
                if (Run(0, position) >= 0) return true;
            }
            return false;
        }

        /// A group's captures, in order.
        public Span[] Captures(int group)
        {
            var found = new Growable<Span>(1);
            for (int i = registers[group]; i > 0; i = spans.Items[i - 1].Previous) found.Add(spans.Items[i - 1]);
            Array.ReverseItems(found.Items, 0, found.Count);
            return found.ToArray();
        }

        /// Returns the position at the Accept that is reached, or -1 with all changes undone.
        private int Run(int next, int position)
        {
            Instruction[] code = program.Code;
            int floor = stack.Count, limit = 0;
            while (true)
            {
                Instruction current = code[next++];
                bool ok = true;
                switch (current.Operation)
                {
                    case Operation.Accept:
                        return position;
                    case Operation.One:
                        ok = Take(current, ref position);
                        break;
                    case Operation.Many:
                        ok = TakeMany(current, next++, ref position);
                        break;
                    case Operation.GiveBack:
                        if ((position -= current.Step) != limit) Push(next - 1, position, limit);
                        break;
                    case Operation.TakeMore:
                        if ((ok = Take(current, ref position)) && limit > 1) Push(next - 1, position, limit - 1);
                        break;
                    case Operation.Fork:
                        Push(current.Target, position, 0);
                        break;
                    case Operation.Jump:
                        next = current.Target;
                        break;
                    case Operation.Mark:
                        Store(current.Register, position);
                        break;
                    case Operation.Loop:
                        next = ChooseIteration(current, next, position);
                        break;
                    default:
                        ok = RunRare(current, ref next, ref position);
                        break;
                }
                while (!ok)
                {
                    if (stack.Count == floor) return -1;
                    Frame frame = stack.Items[--stack.Count];
                    if (frame.Resume < 0)
                    {
                        registers[~frame.Resume] = frame.Position;
                        continue;
                    }
                    if ((++backtracks & 0xFFF) == 0 && deadline.Remaining == 0)
                        throw new RegexMatchTimeoutException { Input = text, MatchTimeout = timeout };
                    next = frame.Resume;
                    position = frame.Position;
                    limit = frame.Limit;
                    ok = true;
                }
            }
        }

        private bool RunRare(Instruction current, ref int next, ref int position)
        {
            int register = current.Register, latest = registers[current.Group];
            switch (current.Operation)
            {
                case Operation.Anchor:
                    return IsAt(current.Node.Anchor, position);
                case Operation.Reference:
                    return latest > 0 && TakeAgain(current, spans.Items[latest - 1], ref position);
                case Operation.Capture:
                    spans.Count = registers[program.Registers];
                    int from = registers[register],
                        to = current.Node.Balanced == null ? position : spans.Items[spans.Count - 1].End;
                    spans.Add(new Span { Start = Math.Min(from, to), End = Math.Max(from, to), Previous = latest });
                    Store(program.Registers, spans.Count);
                    Store(current.Group, spans.Count);
                    return true;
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
            int kept = stack.Count, reached = Run(next, position);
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
        private bool Take(Instruction current, ref int position)
        {
            int index = position + (current.Step >> 1);
            if (index < begin || index >= end || !current.Set.Contains(text[index])) return false;
            position += current.Step;
            return true;
        }

        private bool TakeMany(Instruction current, int retry, ref int position)
        {
            Node repeat = current.Node;
            int count = 0, most = repeat.Lazy ? repeat.Min : repeat.Max, reached = position;
            while (count < most && Take(current, ref reached)) count++;
            if (count < repeat.Min) return false;
            if (repeat.Lazy ? repeat.Max > count : count > repeat.Min)
                Push(retry, reached, repeat.Lazy ? repeat.Max - count : position + current.Step * repeat.Min);
            position = reached;
            return true;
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

        private void Store(int register, int value)
        {
            Push(~register, registers[register], 0);
            registers[register] = value;
        }
    }

    [Serializable]
    public class RegexMatchTimeoutException : TimeoutException
    {
        public RegexMatchTimeoutException()
            : base("The RegEx engine has timed out while trying to match a pattern to an input string.") { }

        public string Input { get; internal set; }
        public TimeSpan MatchTimeout { get; internal set; }
    }
}
