using System;
using System.Collections.Concurrent;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;

static class Program
{
    static void Show(params object[] values) => Console.WriteLine(string.Join(" ", values));

    static string Outcome(Task task)
    {
        try { task.Wait(); }
        catch (AggregateException all)
        {
            return task.Status + ":" + string.Join("+", all.Flatten().InnerExceptions.Select(e => e.GetType().Name));
        }
        return task.Status.ToString();
    }

    static void Main()
    {
        Task<int>[] squares = Enumerable.Range(1, 5).Select(n => Task.Run(() => n * n)).ToArray();
        Show(Task.WhenAll(squares).Result.Sum(), squares[1].ContinueWith(done => done.Result + 1).Result);
        Task failed = Task.Run(new Action(() => { throw new FormatException(); }));
        var source = new CancellationTokenSource();
        Task never = Task.Delay(Timeout.Infinite, source.Token);
        Show(Task.WaitAny(never, Task.Delay(5)), never.Wait(5));
        source.Token.Register(() => Show("second"));
        source.Token.Register(() => Show("first"));
        source.Cancel();
        Show(Outcome(failed), Outcome(never), Outcome(Task.WhenAll(failed, never)), Outcome(Task.Run(() => 1, source.Token)));
        Show(Outcome(failed.ContinueWith(done => { }, TaskContinuationOptions.OnlyOnRanToCompletion)));
        Show(Task.Run(() => Task.FromResult("inner")).Result, Outcome(Task.Factory.StartNew(() =>
            { Task.Factory.StartNew(() => { throw new RankException(); }, TaskCreationOptions.AttachedToParent); })));

        var promise = new TaskCompletionSource<int>();
        Task<int> chain = promise.Task;
        for (int i = 0; i < 2000; i++) chain = chain.ContinueWith(done => done.Result + 1, TaskContinuationOptions.ExecuteSynchronously);
        promise.SetResult(0);
        Show(chain.Result, promise.TrySetResult(1));

        var counts = new ConcurrentDictionary<int, int>();
        var local = new ThreadLocal<int>(true);
        Parallel.For(0, 2000, i => { counts.AddOrUpdate(i % 3, 1, (key, count) => count + 1); local.Value++; });
        Show(string.Join(",", counts.OrderBy(pair => pair.Key)), local.Values.Sum());
        Show(Parallel.For(0, 100, (i, loop) => { if (i >= 7) loop.Break(); }).LowestBreakIteration);

        var pipe = new BlockingCollection<int>(2);
        Task.Run(() => { for (int i = 0; i < 50; i++) pipe.Add(i); pipe.CompleteAdding(); });
        Show(pipe.GetConsumingEnumerable().Sum(), pipe.IsCompleted);

        // More waiting tasks than processors: the pool has to grow.
        int many = Environment.ProcessorCount + 2;
        var arrived = new CountdownEvent(many);
        Task.WaitAll(Enumerable.Range(0, many).Select(i => Task.Run(() => { arrived.Signal(); arrived.Wait(); })).ToArray());

        var slots = new SemaphoreSlim(1);
        var shared = new ReaderWriterLockSlim();
        shared.EnterReadLock();
        Show(slots.Wait(0), slots.Wait(5), slots.Release(), slots.CurrentCount);
        var writer = new Thread(() => Show(shared.TryEnterWriteLock(5), shared.TryEnterReadLock(0)));
        writer.Start();
        writer.Join();
        var ticks = new SemaphoreSlim(0);
        using (new Timer(state => ticks.Release(), null, 1, 1)) Show(ticks.Wait(60000) && ticks.Wait(60000));
    }
}
