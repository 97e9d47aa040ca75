// Suspension inside protected regions, disposal at every state, and enumerators that share an enumerable.
using System;
using System.Collections;
using System.Collections.Generic;

struct Range
{
    public int Next;
    public IEnumerable<int> Take(int count) { while (count-- > 0) yield return Next++; }
}

struct Resource : IDisposable
{
    public int Uses;
    public void Dispose() { Console.Write("disposed" + Uses + " "); }
    public void Use() { Uses++; }
}

static class Program
{
    static IEnumerable<int> Nested()
    {
        yield return 0;
        Console.Write("after0 ");
        for (int i = 1; i < 3; i++)
            try
            {
                yield return i;
                try { using (var r = new Resource()) { r.Use(); yield return 10 * i; } }
                finally { Console.Write("inner "); }
                try { if (i == 2) throw new Exception(); }
                catch (Exception) { yield break; }
                finally { Console.Write("plain "); }
            }
            finally { Console.Write("outer" + i + " "); }
        yield return 99;
    }

    static IEnumerator Throws()
    {
        try { yield return "a"; throw new InvalidOperationException(); }
        finally { Console.Write("unwound "); }
    }

    static IEnumerable<Func<T>> Closures<T>(T[,] items, object gate)
    {
        lock (gate)
            foreach (var item in items)
                switch (item.ToString())
                {
                    case "skip": continue;
                    default: yield return () => item; break;
                }
    }

    static void Main()
    {
        for (int steps = 0; steps < 7; steps++)
        {
            using (var e = Nested().GetEnumerator())
                for (int i = 0; i < steps && e.MoveNext(); i++) Console.Write(e.Current + " ");
            Console.WriteLine("|");
        }

        var thrower = Throws();
        thrower.MoveNext();
        try { thrower.MoveNext(); } catch (InvalidOperationException) { Console.WriteLine(thrower.MoveNext()); }
        try { thrower.Reset(); } catch (NotSupportedException) { Console.WriteLine("no reset"); }

        var range = new Range { Next = 3 };
        var shared = range.Take(2);
        foreach (int a in shared) foreach (int b in (IEnumerable)shared) Console.Write(a * 10 + b + " ");
        Console.WriteLine(range.Next);

        foreach (var f in new List<Func<string>>(Closures(new[,] { { "a", "skip" }, { "b", "c" } }, new object()))) Console.Write(f());
        Console.WriteLine();
    }
}
