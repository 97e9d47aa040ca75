using System.Collections.Generic;

namespace System.Text.RegularExpressions
{
    internal enum Operation
    {
        Accept, One, Text, Many, GiveBack, TakeMore, Anchor, Reference, Fork, Jump, Mark, Capture, Uncapture,
            IfCaptured,
        StartLoop, Loop, Iterate, Atomic, Look,
    }

    internal sealed class Instruction
    {
        public Operation Operation;
        public Node Node;
        public CharSet Set;

        // One step through the text: 1, or -1 when matching backwards.
        public int Step;
        public int Target, Register, Group;
        public string Text;
        /// How a match can go on from here.
        public Outlook Outlook;
        /// Of a repeated set: that giving characters back cannot help, and that it is how every match begins.
        public bool Possessive, Leads;
    }

    /// A pattern as instructions for the Matcher. The first registers hold each group's latest capture.
    internal sealed class Program
    {
        public readonly Instruction[] Code;
        public readonly int[] GroupNumbers;
        public readonly string[] GroupNames;
        public int Registers;

        /// Whether a match can only start at the beginning of the text.
        public readonly bool Anchored;
        /// The text that every match starts with, or else the two or three characters that it may. Either may be null.
        public readonly string Prefix, Initials;

        private readonly Parser parser;
        private readonly List<Instruction> code = new List<Instruction>();

        public Program(string pattern, RegexOptions options)
        {
            parser = new Parser(pattern, options);
            Node root = parser.Parse();
            var groups = new SortedList<int, string>();
            for (int i = 0; i <= parser.UnnamedGroups; i++) groups[i] = i.ToString();
            foreach (string name in parser.GroupNames)
                if (int.TryParse(name, out int number)) groups[number] = name;
            int free = 0;
            foreach (string name in parser.GroupNames.FindAll(name => !groups.ContainsValue(name)))
            {
                while (groups.ContainsKey(free)) free++;
                groups[free] = name;
            }
            GroupNumbers = Sequences.ToArray(groups.Keys, Registers = groups.Count);
            GroupNames = Sequences.ToArray(groups.Values, groups.Count);
            bool backwards = (options & RegexOptions.RightToLeft) != 0;
            Compile(root, backwards ? -1 : 1);
            Emit(Operation.Accept, null, 0);
            Code = code.ToArray();
            LookAhead();
            if (backwards) return;
            Instruction first = Array.Find(Code, step => step.Operation != Operation.Mark);
            Anchored = first.Operation == Operation.Anchor && first.Node.Anchor == 'A';
            Prefix = first.Text;
            Initials = Code[0].Outlook.Members(3);
            MarkLeader();
        }

        /// The index of a group, given its name or number, or -1.
        public int IndexOf(string name) =>
            char.IsAsciiDigit(name?.First ?? ' ') && int.TryParse(name, out int number)
                ? Array.IndexOf(GroupNumbers, number) : Array.IndexOf(GroupNames, name);

        private int Group(string name) =>
            IndexOf(name) >= 0 ? IndexOf(name) : throw parser.Fail("Reference to undefined group " + name + ".");

        /// Works out each instruction's outlook from those of its successors, until loops add nothing more.
        private void LookAhead()
        {
            for (bool changed = true; changed;)
            {
                changed = false;
                for (int i = Code.Length - 1; i >= 0; i--)
                {
                    Outlook found = OutlookAt(i);
                    changed |= !found.Is(Code[i].Outlook);
                    Code[i].Outlook = found;
                }
            }
            for (int i = 0; i < Code.Length; i++)
                if (Code[i].Operation == Operation.Many && Code[i].Step > 0 && !Code[i].Node.Lazy)
                    Code[i].Possessive = !Code[i].Set.Outlook.Meets(Code[i + 2].Outlook);
        }

        private Outlook OutlookAt(int index)
        {
            Instruction here = Code[index];
            if (here.Step < 0 || here.Operation == Operation.Accept || here.Operation == Operation.Reference)
                return Outlook.Open;
            Outlook next = Code[index + 1].Outlook, target = Code[here.Target].Outlook;
            switch (here.Operation)
            {
                case Operation.One:
                case Operation.Text: return here.Set.Outlook;
                case Operation.Many: return here.Node.Min > 0 ? here.Set.Outlook : here.Set.Outlook.Or(next);
                case Operation.Jump:
                case Operation.Look: return target;
                case Operation.Fork:
                case Operation.Loop:
                case Operation.IfCaptured: return next.Or(target);
                default: return next;
            }
        }

        /// When a pattern opens with an unbounded repetition and fails, it would fail from anywhere within that run
        /// too,
        /// unless captures can steer it or a loop can lead back to it.
        private void MarkLeader()
        {
            int index = Array.FindIndex(Code,
                step => step.Operation != Operation.Mark && step.Operation != Operation.Anchor);
            Instruction leader = Code[index];
            leader.Leads = leader.Operation == Operation.Many && !leader.Node.Lazy && leader.Node.Max == int.MaxValue
                && !Array.Exists(Code,
                    step => step.Operation == Operation.Reference || step.Operation == Operation.IfCaptured
                    || step.Operation == Operation.Uncapture
                    || step.Operation == Operation.Jump && step.Target <= index);
        }

        private static bool MayBeEmpty(Node node)
        {
            switch (node.Kind)
            {
                case NodeKind.Set: return false;
                case NodeKind.Choice: return node.Children.Exists(MayBeEmpty);
                case NodeKind.Repeat: return node.Min == 0 || MayBeEmpty(node.Children[0]);
                case NodeKind.Sequence:
                case NodeKind.Capture:
                case NodeKind.Atomic: return node.Children.TrueForAll(MayBeEmpty);
                default: return true;
            }
        }

        private Instruction Emit(Operation operation, Node node, int step, int register = 0, int group = 0)
        {
            var instruction = new Instruction { Operation = operation, Node = node, Set = node?.Set, Step = step,
                Register = register, Group = group };
            code.Add(instruction);
            return instruction;
        }

        private void Compile(Node node, int step)
        {
            switch (node.Kind)
            {
                case NodeKind.Set: Emit(Operation.One, node, step); break;
                case NodeKind.Anchor: Emit(Operation.Anchor, node, step); break;
                case NodeKind.Reference: Emit(Operation.Reference, node, step, 0, Group(node.Name)); break;
                case NodeKind.Choice: CompileChoice(node.Children, step); break;
                case NodeKind.Repeat: CompileRepeat(node, step); break;
                case NodeKind.Capture: CompileCapture(node, step); break;
                case NodeKind.Conditional: CompileConditional(node, step); break;
                case NodeKind.Sequence: CompileSequence(node.Children, step); break;
                default:
                    Instruction head = Emit(node.Kind == NodeKind.Look ? Operation.Look : Operation.Atomic, node, step);
                    Compile(node.Children[0], node.Kind == NodeKind.Atomic ? step : node.Behind ? -1 : 1);
                    Emit(Operation.Accept, node, step);
                    head.Target = code.Count;
                    break;
            }
        }

        /// Going forwards, plain characters in a row are compared as one text.
        private void CompileSequence(List<Node> parts, int step)
        {
            for (int i = 0, end; i < parts.Count; i = end)
            {
                for (end = i; step > 0 && end < parts.Count && parts[end].Kind == NodeKind.Set
                    && parts[end].Set.Only >= 0;) end++;
                if (end - i > 1)
                    Emit(Operation.Text, parts[i], step).Text =
                        new string(parts.GetRange(i, end - i).ConvertAll(part => (char)part.Set.Only).ToArray());
                else Compile(parts[step > 0 ? i : parts.Count - 1 - i], step);
                end = Math.Max(end, i + 1);
            }
        }

        /// A greedy "?", "*" or "+" over what always takes text needs no counting.
        private void CompileSimpleRepeat(Node node, int step)
        {
            int top = code.Count;
            if (node.Min == 1) Compile(node.Children[0], step);
            Instruction fork = Emit(Operation.Fork, null, step);
            if (node.Min == 0) Compile(node.Children[0], step);
            if (node.Max > 1) Emit(Operation.Jump, null, step).Target = top;
            fork.Target = code.Count;
        }

        private void CompileChoice(List<Node> choices, int step)
        {
            var exits = new List<Instruction>();
            for (int i = 0; i < choices.Count - 1; i++)
            {
                Instruction fork = Emit(Operation.Fork, null, step);
                Compile(choices[i], step);
                exits.Add(Emit(Operation.Jump, null, step));
                fork.Target = code.Count;
            }
            Compile(choices[choices.Count - 1], step);
            foreach (Instruction exit in exits) exit.Target = code.Count;
        }

        private void CompileCapture(Node node, int step)
        {
            int start = Registers++;
            Emit(Operation.Mark, node, step, start);
            Compile(node.Children[0], step);
            if (node.Balanced != null) Emit(Operation.Uncapture, node, step, start, Group(node.Balanced));
            if (node.Name != null) Emit(Operation.Capture, node, step, start, Group(node.Name));
        }

        private void CompileRepeat(Node node, int step)
        {
            Node body = node.Children[0];
            if (body.Kind == NodeKind.Set)
            {
                node.Set = body.Set;
                Emit(Operation.Many, node, step);
                Emit(node.Lazy ? Operation.TakeMore : Operation.GiveBack, node, step);
                return;
            }
            if (!node.Lazy && (node.Min <= 1 && node.Max == int.MaxValue || node.Min == 0 && node.Max == 1)
                && !MayBeEmpty(body))
            {
                CompileSimpleRepeat(node, step);
                return;
            }
            // A count of iterations, and where the latest began.
            int state = (Registers += 2) - 2;
            Emit(Operation.StartLoop, node, step, state);
            int top = code.Count;
            Instruction loop = Emit(Operation.Loop, node, step, state);
            Emit(Operation.Iterate, node, step, state);
            Compile(body, step);
            Emit(Operation.Jump, node, step).Target = top;
            loop.Target = code.Count;
        }

        /// "(?(test)yes|no)" is "test yes | not-test no".
        private void CompileConditional(Node node, int step)
        {
            List<Node> arms = node.Children[node.Children.Count - 1].Children;
            if (arms.Count > 2) throw parser.Fail("Too many | in (?()|).");
            Node no = arms.Count > 1 ? arms[1] : new Node(NodeKind.Sequence);
            if (node.Name == null)
            {
                Node test = node.Children[0], opposite = new Node(NodeKind.Look, test) { Negated = true };
                CompileChoice(
                    new List<Node> { new Node(NodeKind.Sequence, test, arms[0]),
                    new Node(NodeKind.Sequence, opposite, no) }, step);
                return;
            }
            Instruction branch = Emit(Operation.IfCaptured, node, step, 0, Group(node.Name));
            Compile(arms[0], step);
            Instruction exit = Emit(Operation.Jump, node, step);
            branch.Target = code.Count;
            Compile(no, step);
            exit.Target = code.Count;
        }
    }
}
