// Hot calls whose base case is tested by the caller: effects happen once, and traces show each frame once.
using System;
using System.Diagnostics;

class Node
{
    public Node Left, Right;
    public int Value;
}

static class Shortcuts
{
    static int visits, leaves, deepest;

    static Node Build(int depth, int value)
    {
        if (depth == 0) return null;
        return new Node { Left = Build(depth - 1, value * 2), Right = Build(depth - 1, value * 2 + 1), Value = value };
    }

    static long Walk(Node node, bool measure)
    {
        if (node == null) { leaves++; return 1; }
        try
        {
            if (measure && node.Left == null) deepest = Math.Max(deepest, new StackTrace().FrameCount);
            return Walk(node.Left, measure) * 3 + node.Value - Walk(node.Right, measure);
        }
        catch (OverflowException) { return 0; }
        finally { visits++; }
    }

    static int Leftmost(Node node) => node.Left == null ? node.Value : Leftmost(node.Left) + (node.Value & 1);

    static void Main()
    {
        long sum = 0;
        Node pair = Build(2, 1);
        for (int round = 0; round < 400; round++)
        {
            sum = sum * 7 + Walk(Build(8, round), false);
            for (int i = 0; i < 200; i++) sum += Leftmost(pair);
        }
        Walk(Build(5, 1), true);
        Console.WriteLine(sum + " " + visits + " " + leaves + " " + (deepest - new StackTrace().FrameCount));
        try { Leftmost(null); } catch (NullReferenceException) { Console.WriteLine("null"); }
    }
}
