// Uses all of library.cs, so that the compiler imports all of a damaged copy.
using System;
using Sample;

[Note(Colour.Red, 1.0, Kind = typeof(Shape<string>.Corner.Tip))]
class Client : Square, ISource<object>
{
    static Pair<Point> origin;

    public object Next() { return Scale + Unit + Primes[Version] + this[0]; }
    protected override U Convert<U>(Map<string, U> map, ref int count, int[,] grid) { return base.Convert(map, ref count); }

    static void Main()
    {
        var client = new Client();
        client.Changed += (sender, e) => Console.WriteLine(sender);
        int count = client.Measure();
        ISource<object> source = (INamed)client;
        Pair<Pair<int>> local;
        local.First.First = 1;
        foreach (var pair in client.Pairs("a", "b")) Console.WriteLine(pair.Second + origin.First + 1L);
        switch (origin.Second.Colour) { case Colour.Green: client[1] = client.Convert(text => text.Length, ref count, null) + client.Name; break; }
        Corner corner = new Corner.Tip();
    }
}
