// Loops that are replaced while they run: their variables, exits, handlers and frames.
using System;
using System.Collections.Generic;
using System.Diagnostics;

struct Wide
{
    public long A, B, C, D, E, F, G, H, I;
    public string Name;
    public void Add(int n) { A += n; I ^= A; }
}

static class ReplacedLoops
{
    const int Many = 50000;

    static Wide Returns(Wide wide, int stop)
    {
        for (int i = 0; ; i++)
        {
            wide.Add(i);
            if (i == stop) return wide;
            if (i % 1000 == 0) wide.Name = "at " + i;
        }
    }

    static string Exits(int way)
    {
        int last = -1, unread = 0;
        for (int row = 0; row < 3; row++)
        {
            for (int i = 0; i < Many; i++)
            {
                unread = last = row * Many + i;
                if (way == 1 && last == 70000) goto found;
                if (way == 2 && i == 40000) break;
            }
            unread = 0;
        }
        return "ended " + last + " " + unread;
    found:
        return "found " + last;
    }

    static void HandlersSeeVariables(List<int> items)
    {
        long sum = 0;
        int seen = 0;
        try
        {
            try
            {
                foreach (int item in items) { seen++; sum += 1000000 / item; }
            }
            finally { Console.WriteLine("finally " + seen); seen = -seen; }
        }
        catch (DivideByZeroException) { Console.WriteLine("caught " + sum); }
        Console.WriteLine("after " + seen);
    }

    static int CatchesInside()
    {
        int caught = 0, i = 0;
        while (true)
        {
            try
            {
                if (++i % 10000 == 0) throw new InvalidOperationException();
                if (i > Many) return caught;
                continue;
            }
            catch (InvalidOperationException) { caught++; }
            finally { caught += i & 1; }
        }
    }

    static int KeepsAnAddress()
    {
        int total = 0;
        ref int alias = ref total;
        for (int i = 0; i < Many; i++) { alias++; total += 2; }
        return alias;
    }

    static int FramesInLoop()
    {
        int before = new StackTrace().FrameCount, inside = 0;
        for (int i = 0; i < Many; i++)
            if (i == Many - 1) inside = new StackTrace().FrameCount;
        return inside - before;
    }

    static void Main()
    {
        Wide wide = Returns(new Wide { B = 7 }, Many);
        Console.WriteLine(wide.A + " " + wide.B + " " + wide.I + " " + wide.Name);
        for (int way = 0; way < 3; way++) Console.WriteLine(Exits(way));
        var items = new List<int>();
        for (int i = Many; i >= -1; i--) items.Add(i);
        HandlersSeeVariables(items);
        items.Remove(0);
        HandlersSeeVariables(items);
        Console.WriteLine(CatchesInside());
        Console.WriteLine(KeepsAnAddress());
        Console.WriteLine(FramesInLoop());
    }
}
