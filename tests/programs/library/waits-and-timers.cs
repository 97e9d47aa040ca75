// not on Mono: its events lose a signal that is withdrawn before the waiter wakes.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.CompilerServices;
using System.Threading;
using System.Threading.Tasks;

static class Program
{
    // How many of three threads that wait for an event get past it.
    static int Released(EventWaitHandle handle, Action signal)
    {
        int count = 0;
        Thread[] threads = Enumerable.Range(0, 3)
            .Select(i => new Thread(() => { if (handle.WaitOne(20000)) Interlocked.Increment(ref count); })).ToArray();
        foreach (Thread thread in threads)
        {
            thread.Start();
            while (thread.ThreadState != ThreadState.WaitSleepJoin) Thread.Sleep(1);
        }
        Thread.Sleep(50);
        signal();
        foreach (Thread thread in threads) thread.Join();
        return count;
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static WeakReference Race(Task lasting)
    {
        var work = new TaskCompletionSource<int>();
        Task<Task> winner = Task.WhenAny(lasting, work.Task);
        work.SetResult(1);
        return new WeakReference(winner.Result);
    }

    static void Main()
    {
        var manual = new ManualResetEvent(false);
        Console.WriteLine(Released(manual, () => { manual.Set(); manual.Reset(); }));
        var auto = new AutoResetEvent(false);
        Console.WriteLine(Released(auto, () => { auto.Set(); auto.Set(); auto.Set(); }) + " " + auto.WaitOne(0));

        // A task that goes on does not keep the winners of the races that it lost.
        var shutdown = new TaskCompletionSource<int>();
        List<WeakReference> winners = Enumerable.Range(0, 100).Select(i => Race(shutdown.Task)).ToList();
        GC.Collect();
        Console.WriteLine(winners.Count(winner => winner.IsAlive) < 50);
        Task<Task> last = Task.WhenAny(shutdown.Task, Task.Delay(Timeout.Infinite));
        shutdown.SetResult(0);
        Console.WriteLine(last.Result == shutdown.Task);

        var canceled = AsyncTaskMethodBuilder.Create();
        Task method = canceled.Task;
        canceled.SetException(new OperationCanceledException("its own reason"));
        try { Task.Run(() => method).GetAwaiter().GetResult(); }
        catch (OperationCanceledException error) { Console.WriteLine(error.Message); }

        var slots = new SemaphoreSlim(0);
        try { slots.Wait(-2); }
        catch (ArgumentOutOfRangeException) { slots.Release(); }
        Console.WriteLine(slots.CurrentCount);

        // The near timers fire, however the distant ones come and go around them.
        var random = new Random(1);
        var fired = new CountdownEvent(100);
        Timer[] timers = Enumerable.Range(0, 300)
            .Select(i => new Timer(state => fired.Signal(), null, random.Next(600000, 900000), Timeout.Infinite)).ToArray();
        for (int i = 0; i < timers.Length; i += 3)
        {
            timers[i].Change(random.Next(50), Timeout.Infinite);
            timers[i + 1].Dispose();
            timers[i + 2].Change(TimeSpan.FromDays(random.Next(1, 49)), Timeout.InfiniteTimeSpan);
        }
        Console.WriteLine(fired.Wait(60000));
        GC.KeepAlive(timers);
    }
}
