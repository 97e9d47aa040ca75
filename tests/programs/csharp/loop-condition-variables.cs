using System;
using System.Collections.Generic;

class P
{
    static bool Next(ref int counter, out int value) => (value = counter++) % 3 != 2;

    static void Main()
    {
        var shows = new List<Action>();
        int counter = 0;
        while (Next(ref counter, out var a)) { shows.Add(() => Console.Write(a)); if (a == 0) continue; }
        for (int i = 5; (object)i is int b && i < 7; i++) shows.Add(() => Console.Write(b));
        do { } while (Next(ref counter, out var c) && Keep(shows, () => Console.Write(c)));
        foreach (var show in shows) show();
        Console.WriteLine();
    }

    static bool Keep(List<Action> shows, Action show) { shows.Add(show); return true; }
}
