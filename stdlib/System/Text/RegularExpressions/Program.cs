using System.Collections.Generic;

namespace System.Text.RegularExpressions
{
    internal enum Operation
    {
        Accept, One, Many, GiveBack, TakeMore, Anchor, Reference, Fork, Jump, Mark, Capture, Uncapture, IfCaptured,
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
    }

    /// A pattern as instructions for the Matcher. The first registers hold each group's latest capture.
    internal sealed class Program
    {
        public readonly Instruction[] Code;
        public readonly int[] GroupNumbers;
        public readonly string[] GroupNames;
        public int Registers;

        /// The characters that a match can start with, or null for any.
        public readonly CharSet First;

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
            Compile(new Node(NodeKind.Capture, root) { Name = "0" }, backwards ? -1 : 1);
            Emit(Operation.Accept, null, 0);
            Code = code.ToArray();
            var starts = new List<CharSet>();
            if (!backwards && Starts(root, starts)) First = new CharSet(c => starts.Exists(set => set.Contains(c)));
        }

        /// The index of a group, given its name or number, or -1.
        public int IndexOf(string name) =>
            int.TryParse(name, out int number) ? Array.IndexOf(GroupNumbers, number) : Array.IndexOf(GroupNames, name);

        private int Group(string name) =>
            IndexOf(name) >= 0 ? IndexOf(name) : throw parser.Fail("Reference to undefined group " + name + ".");

        /// Collects what a node can start with, and says whether it must start with one of those.
        private static bool Starts(Node node, List<CharSet> sets)
        {
            switch (node.Kind)
            {
                case NodeKind.Set:
                    sets.Add(node.Set);
                    return true;
                case NodeKind.Anchor:
                case NodeKind.Look:
                    return false;
                case NodeKind.Reference:
                case NodeKind.Conditional:
                    sets.Add(new CharSet(c => true));
                    return false;
                case NodeKind.Choice:
                    return node.Children.FindAll(child => !Starts(child, sets)).Count == 0;
                default:
                    return node.Children.Exists(child => Starts(child, sets))
                        && (node.Kind != NodeKind.Repeat || node.Min > 0);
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
                case NodeKind.Sequence:
                    for (int i = 0, count = node.Children.Count; i < count; i++)
                        Compile(node.Children[step > 0 ? i : count - 1 - i], step);
                    break;
                default:
                    Instruction head = Emit(node.Kind == NodeKind.Look ? Operation.Look : Operation.Atomic, node, step);
                    Compile(node.Children[0], node.Kind == NodeKind.Atomic ? step : node.Behind ? -1 : 1);
                    Emit(Operation.Accept, node, step);
                    head.Target = code.Count;
                    break;
            }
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
