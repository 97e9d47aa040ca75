// Hot code that has guessed its receivers still serves the ones that it has never seen, and null.
using System;

interface IShape
{
    int Sides();
}

class Triangle : IShape
{
    public virtual int Sides() => 3;
}

class Star : Triangle
{
    public override int Sides() => 10;
}

struct Polygon : IShape
{
    public int Count;
    public int Sides() => Count++;
}

static class Program
{
    static int Total(IShape shape, Func<int, int> weigh)
    {
        int total = 0;
        for (int i = 0; i < 3; i++) total += weigh(shape.Sides());
        return total;
    }

    static int Negate(int n) => -n;

    static void Unseen(Func<int, int> usual)
    {
        Console.WriteLine(Total(new Star(), usual));
        Console.WriteLine(Total(new Polygon { Count = 5 }, usual));
        Console.WriteLine(Total(new Triangle(), Negate));
        Console.WriteLine(Total(new Triangle(), usual + Negate));
        try { Total(null, usual); }
        catch (NullReferenceException) { Console.WriteLine("no shape"); }
        try { Total(new Triangle(), null); }
        catch (NullReferenceException) { Console.WriteLine("no function"); }
    }

    static void Main()
    {
        var triangle = new Triangle();
        Func<int, int> twice = n => 2 * n;
        long total = 0;
        for (int i = 0; i < 2000000; i++) total += Call(triangle, twice);
        Console.WriteLine(total);
        Unseen(twice);
    }

    [System.Runtime.CompilerServices.MethodImpl(System.Runtime.CompilerServices.MethodImplOptions.NoInlining)]
    static int Call(IShape shape, Func<int, int> weigh) => Total(shape, weigh);
}
