using System;

class Base { public static string operator +(short x, Base b) => "base"; }
class Derived : Base { public static string operator +(int x, Derived d) => "derived"; }

struct Small
{
    byte value;
    public static implicit operator Small(byte value) => new Small { value = value };
    public static implicit operator byte(Small small) => small.value;
}

enum Colour : byte { Red = 1, Last = 255 }
enum Copy { Same = Colour.Red, Next = Same + Colour.Red }

class P
{
    static string Pick(Func<byte, int> f) => "func";
    static string Pick(Action<int> f) => "action";
    static bool IsThis<T>(T value, P p) where T : class => value == p;
    static void Nothing() { }

    static void Main()
    {
        short s = 3;
        Console.WriteLine(s + new Derived());
        Small small = 200;
        small += 100;
        Console.WriteLine(small + " " + (small > 40) + " " + -small + " " + ~small);
        var colour = Colour.Last;
        colour++;
        Console.WriteLine(colour + " " + ~Colour.Red + " " + (Colour.Last - Colour.Red) + " " + (int)Copy.Next);
        Console.WriteLine((long)(UIntPtr)ulong.MaxValue + " " + (sbyte)(UIntPtr)5 + " " + (Colour)(IntPtr)Colour.Red);
        Console.WriteLine(Pick(x => x.GetHashCode()) + " " + IsThis("a", new P()));
        Action action = Nothing;
        Console.WriteLine((action == new Action(Nothing)) + " " + string.Concat(1, null, 'c', 2.5));
        Console.WriteLine((-2147483648).GetType() + " " + (-(2147483648)).GetType() + " " + (1u + -1).GetType());
        switch ('a') { case 'A': Console.WriteLine("upper"); break; case 'a': goto case 'A'; }
    }
}
