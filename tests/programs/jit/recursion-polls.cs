// Neither a collection nor an abort waits for recursion that has no loop and allocates nothing.
using System;
using System.Threading;

static class RecursionPolls
{
    static volatile bool started, done;

    static int Endless(int depth)
    {
        started = true;
        return depth == 0 || done ? 1 : Endless(depth - 1) + Endless(depth - 1);
    }

    static void Main()
    {
        var thread = new Thread(() => Endless(60));
        thread.Start();
        while (!started) Thread.Sleep(1);
        for (int i = 0; i < 5; i++)
        {
            Thread.Sleep(5);
            GC.Collect();
        }
        done = true;
        thread.Join();
        Console.WriteLine("collected");

        started = done = false;
        thread = new Thread(() =>
        {
            try { Endless(60); }
            finally { Console.WriteLine("aborted"); }
        });
        thread.Start();
        while (!started) Thread.Sleep(1);
        thread.Abort();
        thread.Join();
    }
}
