using System.Runtime.CompilerServices;

namespace System.Collections.Generic
{
    /// The AVL tree behind SortedSet and SortedDictionary.
    internal sealed class Tree<TKey, TValue>
    {
        public sealed class Node
        {
            public TKey Key;
            public TValue Value;
            public Node Left, Right, Parent;
            public int Height = 1;

            public Node First => Edge(true);
            public Node Last => Edge(false);
            public Node Next => Neighbour(false);
            public Node Previous => Neighbour(true);

            public Node Child(bool left) => left ? Left : Right;

            private Node Edge(bool left)
            {
                Node node = this;
                while (node.Child(left) != null) node = node.Child(left);
                return node;
            }

            private Node Neighbour(bool left)
            {
                if (Child(left) != null) return Child(left).Edge(!left);
                Node node = this;
                while (node.Parent != null && node.Parent.Child(left) == node) node = node.Parent;
                return node.Parent;
            }
        }

        // Null stands for the default order, whose calls are compiled in place.
        private readonly IComparer<TKey> comparer;
        public Node Root;
        public int Count, Version;

        public Tree(IComparer<TKey> comparer) => this.comparer = comparer;

        public IComparer<TKey> Comparer => comparer ?? Comparer<TKey>.Default;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public int Compare(TKey x, TKey y) => comparer == null ? Defaults<TKey>.Compare(x, y) : comparer.Compare(x, y);

        public Node Find(TKey key)
        {
            Node node = Descend(key, out int order);
            return order == 0 ? node : null;
        }

        public Node AtLeast(TKey key)
        {
            Node node = Descend(key, out int order);
            return order > 0 ? node.Next : node;
        }

        public Node AtMost(TKey key)
        {
            Node node = Descend(key, out int order);
            return order < 0 ? node.Previous : node;
        }

        public Node FindOrAdd(TKey key, out bool added)
        {
            Node parent = Descend(key, out int order);
            added = parent == null || order != 0;
            if (!added) return parent;
            var node = new Node { Key = key };
            Attach(parent, order < 0, node);
            Changed(parent, 1);
            return node;
        }

        public bool Remove(TKey key)
        {
            Node node = Find(key);
            if (node == null) return false;
            if (node.Left != null && node.Right != null)
            {
                Node heir = node.Right.First;
                node.Key = heir.Key;
                node.Value = heir.Value;
                node = heir;
            }
            Replace(node, node.Left ?? node.Right);
            Changed(node.Parent, -1);
            return true;
        }

        public void Clear()
        {
            Root = null;
            Changed(null, -Count);
        }

        /// The key's node, or the leaf under which it belongs, with the last comparison.
        private Node Descend(TKey key, out int order)
        {
            Node last = null;
            int sign = 0;
            for (Node node = Root; node != null; node = sign < 0 ? node.Left : node.Right)
                if ((sign = Compare(key, (last = node).Key)) == 0) break;
            order = sign;
            return last;
        }

        /// Restores the balance from a node upwards, as far as heights change.
        private void Changed(Node node, int growth)
        {
            Count += growth;
            Version++;
            for (; node != null; node = node.Parent)
            {
                int before = node.Height, lean = HeightOf(node.Left) - HeightOf(node.Right);
                if (lean > 1 || lean < -1)
                {
                    bool left = lean > 0;
                    Node heavy = node.Child(left);
                    if (HeightOf(heavy.Child(!left)) > HeightOf(heavy.Child(left))) Lift(heavy, !left);
                    node = Lift(node, left);
                }
                if (Measure(node) == before) return;
            }
        }

        /// Rotates a child into its parent's place, and returns it.
        private Node Lift(Node parent, bool left)
        {
            Node child = parent.Child(left);
            Replace(parent, child);
            Attach(parent, left, child.Child(!left));
            Attach(child, !left, parent);
            Measure(parent);
            Measure(child);
            return child;
        }

        private void Replace(Node old, Node replacement) => Attach(old.Parent, old.Parent?.Left == old, replacement);

        private void Attach(Node parent, bool left, Node child)
        {
            if (child != null) child.Parent = parent;
            if (parent == null) Root = child;
            else if (left) parent.Left = child;
            else parent.Right = child;
        }

        private static int HeightOf(Node node) => node == null ? 0 : node.Height;
        private static int Measure(Node node) => node.Height = 1 + Math.Max(HeightOf(node.Left), HeightOf(node.Right));

        /// A pass over the nodes from one to another, inclusive.
        public struct Walk
        {
            private readonly Tree<TKey, TValue> tree;
            private readonly int version;
            private readonly Node first, last;
            private bool started;
            public Node Node;

            public Walk(Tree<TKey, TValue> tree, Node first, Node last) : this()
            {
                this.tree = tree;
                this.first = first;
                this.last = last;
                version = tree.Version;
            }

            public Node Positioned => Node ?? throw Error.NotPositioned();

            public bool MoveNext()
            {
                if (version != tree.Version) throw Error.Modified();
                Node = !started ? first : Node == last ? null : Node?.Next;
                started = true;
                return Node != null;
            }

            public void Restart() =>
                this = version == tree.Version ? new Walk(tree, first, last) : throw Error.Modified();
        }
    }
}
