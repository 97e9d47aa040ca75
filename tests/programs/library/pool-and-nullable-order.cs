using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;

struct Weight : IComparable<Weight>
{
    public int Grams;

    public int CompareTo(Weight other) => other.Grams - Grams;
    public override string ToString() => Grams + "g";
}

static class Program
{
    static void Main()
    {
        var weights = new List<Weight?> { new Weight { Grams = 1 }, null, new Weight { Grams = 3 } };
        weights.Sort();
        Console.WriteLine(string.Join("|", weights) + " " + weights.Max() + " " + Comparer<int?>.Default.Compare(2, null));

        // Bursts from several threads, with pauses in which the workers fall asleep.
        int done = 0;
        var threads = Enumerable.Range(0, 3).Select(_ => new Thread(() =>
        {
            for (int burst = 1; burst <= 40; burst++)
            {
                Task.WaitAll(Enumerable.Range(0, burst).Select(n => Task.Run(() => Interlocked.Increment(ref done))).ToArray());
                if (burst % 4 == 0) Thread.Sleep(1);
            }
        })).ToList();
        threads.ForEach(thread => thread.Start());
        threads.ForEach(thread => thread.Join());
        Console.WriteLine(done);

        // All must run at once, so the pool has to grow.
        int count = Environment.ProcessorCount + 2;
        var arrivals = new CountdownEvent(count);
        for (int i = 0; i < count; i++) ThreadPool.QueueUserWorkItem(_ => { arrivals.Signal(); arrivals.Wait(); });
        arrivals.Wait();
        Console.WriteLine("met");
    }
}
