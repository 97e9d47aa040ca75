using System;
using System.Threading;

static class Program
{
    static readonly AutoResetEvent ready = new AutoResetEvent(false);
    static long spins;

    static void Spin()
    {
        ready.Set();
        while (true) spins++;
    }

    static void Abort(string title, ThreadStart body)
    {
        Console.WriteLine(title);
        var thread = new Thread(body);
        thread.Start();
        ready.WaitOne();
        thread.Abort("why");
        thread.Join();
        Console.WriteLine("  alive: " + thread.IsAlive);
    }

    static void Main()
    {
        Abort("a loop", () =>
        {
            int turns = 0;
            try
            {
                ready.Set();
                while (true) turns |= 1;
            }
            finally { Console.WriteLine("  finally"); }
        });
        Abort("a catch throws it again", () =>
        {
            try
            {
                try { Spin(); }
                catch (Exception caught) { Console.WriteLine("  inner " + caught.GetType().Name); }
                Console.WriteLine("  not reached");
            }
            catch (ThreadAbortException caught) { Console.WriteLine("  outer " + caught.ExceptionState); }
            Console.WriteLine("  not reached");
        });
        Abort("reset", () =>
        {
            try
            {
                ready.Set();
                Thread.Sleep(Timeout.Infinite);
            }
            catch (ThreadAbortException)
            {
                Console.WriteLine("  " + (Thread.CurrentThread.ThreadState & ThreadState.AbortRequested));
                Thread.ResetAbort();
            }
            Thread.Sleep(10);
            Console.WriteLine("  goes on");
        });
        object gate = new object();
        lock (gate)
            Abort("a lock", () =>
            {
                ready.Set();
                lock (gate) Console.WriteLine("  not reached");
            });
        Abort("reflection", () =>
        {
            try { new ThreadStart(Spin).Method.Invoke(null, null); }
            finally { Console.WriteLine("  finally"); }
        });
        try { Thread.CurrentThread.Abort(); }
        catch (ThreadAbortException)
        {
            Console.WriteLine("itself");
            Thread.ResetAbort();
        }
        try { Thread.ResetAbort(); }
        catch (ThreadStateException) { Console.WriteLine("nothing to reset"); }
    }
}
