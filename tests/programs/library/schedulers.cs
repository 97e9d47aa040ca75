using System;
using System.Collections.Concurrent;
using System.Collections.Generic;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;

static class Program
{
    class Manual : TaskScheduler
    {
        public readonly BlockingCollection<Task> Queue = new BlockingCollection<Task>();
        public void RunUntil(Task last) { while (!last.IsCompleted) TryExecuteTask(Queue.Take()); }
        protected override void QueueTask(Task task) => Queue.Add(task);
        protected override bool TryExecuteTaskInline(Task task, bool queued) => false;
        protected override IEnumerable<Task> GetScheduledTasks() => Queue;
    }

    static readonly AsyncLocal<string> user = new AsyncLocal<string>();

    static Task<string> Visit(Thread home)
    {
        user.Value = "inner";
        return Task.Run(() => user.Value).ContinueWith(seen => seen.Result + " " + user.Value + " " + (Thread.CurrentThread == home));
    }

    static IEnumerable<int> Endless()
    {
        for (int i = 0;; i++) yield return i;
    }

    static void Main()
    {
        var scheduler = new Manual();
        Thread home = Thread.CurrentThread;
        user.Value = "outer";
        Task<string> visit = new TaskFactory(scheduler).StartNew(() => Visit(home)).Unwrap();
        scheduler.RunUntil(visit);
        Console.WriteLine(visit.Result + " " + user.Value);

        Task<int>[] parts = Enumerable.Range(1, 3).Select(n => Task.Factory.StartNew(state => (int)state * 2, n)).ToArray();
        Console.WriteLine(Task.Factory.ContinueWhenAll(parts, all => all.Sum(part => part.Result))
            .ContinueWith((sum, label) => (string)label + sum.Result, "sum ").Result);

        Console.WriteLine(Parallel.ForEach(Endless(), (n, loop) => { if (n >= 50) loop.Break(); }).LowestBreakIteration);
        long total = 0;
        Parallel.ForEach(Partitioner.Create(0, 100, 7), range => Interlocked.Add(ref total, range.Item2 - range.Item1));
        Console.WriteLine(total + " " + Enumerable.Range(0, 600).AsParallel().AsOrdered().Where(n => n % 7 == 0).Select(n => (long)n * n).Sum());

        var counts = new ConcurrentDictionary<int, decimal>();
        Parallel.For(0, 600, n => counts.AddOrUpdate(n % 150, 1, (key, count) => count + 1));
        Console.WriteLine(counts.Count + " " + counts.Values.Distinct().Single());
    }
}
