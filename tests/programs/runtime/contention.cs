// Eight threads allocate, lock and throw. An argument makes them go on for that many seconds.
using System;
using System.Collections.Generic;
using System.Threading;

class Ledger { public long Total; public readonly Queue<int[]> Recent = new Queue<int[]>(); }
class Refused : Exception { public int Amount; }
class Finalizable { public static int Alive; public Finalizable() { Interlocked.Increment(ref Alive); } ~Finalizable() { Interlocked.Decrement(ref Alive); } }

static class Program {
    const int Threads = 8, Steps = 4000;

    static int Post(Ledger ledger, int amount) {
        var entry = new int[1 + amount % 50];
        entry[entry.Length - 1] = amount;
        lock (ledger) {
            ledger.Recent.Enqueue(entry);
            if (ledger.Recent.Count > 100) {
                var old = ledger.Recent.Dequeue();
                if (1 + old[old.Length - 1] % 50 != old.Length) throw new InvalidOperationException("damaged entry");
            }
            if (amount % 7 == 0) throw new Refused { Amount = amount };
            ledger.Total += amount;
        }
        return 0;
    }

    static long Round() {
        var ledgers = new Ledger[5];
        for (int i = 0; i < ledgers.Length; i++) ledgers[i] = new Ledger();
        long refused = 0;
        var threads = new List<Thread>();
        for (int t = 0; t < Threads; t++) {
            int first = t * Steps;
            threads.Add(new Thread(() => {
                for (int amount = first; amount < first + Steps; amount++) {
                    // A lock on an object that has a hash code needs a side record, which must be reclaimed.
                    object own = amount % 64 == 0 ? new Finalizable() : new object();
                    int hash = own.GetHashCode();
                    try { lock (own) Post(ledgers[amount % ledgers.Length], amount); }
                    catch (Refused e) when (e.Amount == amount) { Interlocked.Add(ref refused, e.Amount); }
                    if (own.GetHashCode() != hash) throw new InvalidOperationException("hash changed");
                }
            }));
        }
        threads.ForEach(thread => thread.Start());
        threads.ForEach(thread => thread.Join());
        foreach (var ledger in ledgers) refused += ledger.Total;
        return refused;
    }

    static void Main(string[] args) {
        var end = DateTime.UtcNow.AddSeconds(args.Length > 0 ? int.Parse(args[0]) : 0);
        long total = Round();
        while (DateTime.UtcNow < end) if (Round() != total) throw new InvalidOperationException("totals differ");
        Console.WriteLine(total);
    }
}
