// Handlers and filters see the latest values of locals, of struct fields, and of objects that never reach the heap.
using System;

struct Point
{
    public int X, Y;
}

class Counter
{
    public int Count;
}

static class Program
{
    static int Interrupted(int[] a)
    {
        var point = new Point();
        var counter = new Counter();
        try
        {
            for (int i = 0; ; i++)
            {
                point.X = i;
                counter.Count += 10;
                point.Y += a[i];
            }
        }
        catch (IndexOutOfRangeException)
        {
            return point.X * 10000 + point.Y * 100 + counter.Count;
        }
    }

    static int Filtered(int divisor)
    {
        int step = 1;
        try
        {
            try
            {
                step = 2;
                step += 10 / divisor;
            }
            finally
            {
                step *= 10;
            }
        }
        catch (DivideByZeroException) when (++step == 3)
        {
            step++;
        }
        return step;
    }

    static string Exits(int how)
    {
        string path = "";
        for (int turn = 0; turn < 2; turn++)
        {
            try
            {
                try
                {
                    if (how == 0) continue;
                    if (how == 1) break;
                    if (how == 2) return path += "r";
                    throw new InvalidOperationException();
                }
                finally
                {
                    try { path += 1 / (how - 1); }
                    catch (DivideByZeroException) { path += "z"; }
                    finally { path += "f"; }
                }
            }
            catch (InvalidOperationException)
            {
                path += "c";
            }
        }
        return path;
    }

    // Each iteration's object is distinct, though one instruction makes them all.
    static int Previous()
    {
        var previous = new Counter();
        int total = 0;
        for (int i = 1; i < 4; i++)
        {
            var current = new Counter();
            current.Count += i;
            total = total * 10 + previous.Count;
            previous = current;
        }
        return total;
    }

    static void Main()
    {
        Console.WriteLine(Interrupted(new[] { 1, 2, 3 }));
        Console.WriteLine(Filtered(5) + " " + Filtered(0));
        for (int how = 0; how < 4; how++) Console.WriteLine(Exits(how));
        Console.WriteLine(Previous());
    }
}
