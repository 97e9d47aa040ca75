// Places where a plausible lowering gives another result than the language's.
using System;
using System.Runtime.CompilerServices;

struct Contrary
{
    public static bool operator ==(Contrary? a, Contrary? b) => false;
    public static bool operator !=(Contrary? a, Contrary? b) => true;
    public override bool Equals(object other) => false;
    public override int GetHashCode() => 0;
}

struct Counter { public int N; public void Bump() => N++; }

// A constructor may change only its own object's read-only fields in place.
class Holder
{
    public readonly Counter Count;
    public Holder(Holder other) { if (other != null) other.Count.Bump(); Count.Bump(); }
}

class Shared<T>
{
    public static readonly Counter Count;
    static Shared() { if (typeof(T) != typeof(int)) Shared<int>.Count.Bump(); Count.Bump(); }
}

// A call that nobody wrote gets no caller information.
class Told { public Told([CallerMemberName] string member = "nobody") { Console.WriteLine(member); } }
class Implied : Told { }
class HalfImplied : Told { public HalfImplied() { } }
class Written : Told { public Written() : base() { } }

class Passing { public virtual string M(ref int x) => "ref"; }
class PassingOut : Passing { public string M(out int x) { x = 0; return "out"; } }

partial class P
{
    static partial void Halves(int first, int second);
    static partial void Halves(int second, int first) { Console.WriteLine(second + " " + first); }

    static void Main()
    {
        Contrary? none = null;
        Console.WriteLine((none is null) + " " + (none == null));
        Console.WriteLine((new uint[0] is int[]) + " " + ((object)new uint[0] is int[]));
        Console.WriteLine((0 - DayOfWeek.Sunday) + " " + (DayOfWeek.Monday - 0) + " " + (2 - DayOfWeek.Monday));

        var first = new Holder(null);
        var second = new Holder(first);
        Console.WriteLine(first.Count.N + " " + second.Count.N);
        Console.WriteLine(Shared<string>.Count.N + " " + Shared<int>.Count.N);

        new Implied();
        new HalfImplied();
        new Written();
        Halves(first: 1, second: 2);

        int x;
        Console.WriteLine(new PassingOut().M(out x) + " " + new PassingOut().M(ref x));
        _ = new Action(Main);
        _ = (Action)(() => { });
    }
}
