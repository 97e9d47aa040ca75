// A collection does not wait for a loop that has a counter, but ends only when another thread says so.
using System;
using System.Threading;

static class WaitingLoops
{
    static volatile bool started, done;
    static int turn;

    static void Misses(int step) { for (int i = 0; i != 1; i += step) if (done) break; }

    static void Stands(int step) { for (int i = 0; i < 10; i += step) if (done) break; }

    static void Swaps(int step) { for (int i = 0; i < 10; i += step) if (Interlocked.Add(ref turn, 0) != 0) break; }

    static void Run(Action<int> loop, int step)
    {
        started = done = false;
        turn = 0;
        var thread = new Thread(() => { started = true; loop(step); });
        thread.Start();
        while (!started) Thread.Sleep(1);
        Thread.Sleep(30);
        GC.Collect();
        done = true;
        Interlocked.Increment(ref turn);
        thread.Join();
        Console.WriteLine(loop.Method.Name);
    }

    static void Main()
    {
        Run(Misses, 2);
        Run(Stands, 0);
        Run(Swaps, 0);
    }
}
