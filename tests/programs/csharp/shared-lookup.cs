// Lookup, conversions and interface mapping that the shared core decides.
using System;

interface IName { string Name(); }
interface IStart<T> { T Start(); }
interface IDefault { int Twice(int x = 21); }

class Base : IName {
    public string Name() { return "base"; }
    public string Named(int first) { return "base named"; }
    public string Defaulted(int x = 1) { return "base defaulted"; }
    public void Fill(out string s) { s = "base out"; }
}
class Middle : Base {
    public new virtual string Name() { return "middle"; }
    public new string Named(int second) { return "middle named"; }
    public new string Defaulted(int x) { return "middle defaulted"; }
    public void Fill(ref string s) { s = "middle ref"; }
}
class Lower : Middle { public override string Name() { return "lower"; } }
class Again : Lower, IName { }

class Engine : IStart<Engine>, IDefault {
    Engine IStart<Engine>.Start() { return this; }
    public int Twice(int x) { return 2 * x; }
}
class Turbo : Engine, IStart<Turbo> { Turbo IStart<Turbo>.Start() { return this; } }

struct Metres {
    public long Value;
    public static implicit operator Metres(long value) { return new Metres { Value = value }; }
    public static implicit operator short(Metres m) { return 1; }
    public static implicit operator short?(Metres m) { return 2; }
}

static class Program {
    static T Run<T>(T engine) where T : Engine, IStart<T> { return engine.Start(); }
    static int Answer<T>(T engine) where T : Engine, IDefault { return engine.Twice(); }

    static void Main() {
        var middle = new Middle();
        Console.WriteLine(middle.Named(first: 1) + ", " + middle.Named(1));
        Console.WriteLine(middle.Defaulted() + ", " + middle.Defaulted(2));
        string s;
        middle.Fill(out s);
        Console.WriteLine(s);
        Console.WriteLine(((IName)new Lower()).Name() + ", " + ((IName)new Again()).Name());
        Console.WriteLine(Run(new Turbo()) + " " + Answer(new Engine()));

        int? three = 3;
        Metres? some = (Metres)three;
        long? converted = some;
        Console.WriteLine(some.Value.Value + " " + converted);
        Console.WriteLine(new { ToString = 1 }.ToString + " " + new { A = 1, B = "x" });
        Console.WriteLine(2m / 3m + " " + (1.50m + 0.000m) + " " + (decimal)0.1f);
    }
}
