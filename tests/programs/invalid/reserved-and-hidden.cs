using System;
using System.Diagnostics;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

[assembly: InternalsVisibleTo("Friend, Version=1.0.0.0")] // error CS1725

class Reserves
{
    public string Value { set { } } // error CS0082
    public string get_Value() => null;
}
struct Grows<T> { static Grows<T[]> larger; } // error CS0523
struct Stays<T> { static Stays<T> same; static Stays<int> closed; }
class Half { public virtual int P { private get; set; } }
class Seals : Half { public sealed override int P { set { } } } // error CS0545
static class Static { public static int P { get; protected set; } } // error CS1057
partial class Parts { partial void M(); unsafe partial void M() { } } // error CS0764

interface I { void M(int[] values); int P { set; } void Show(); }
class Implements : I
{
    void I.M(params int[] values) { } // error CS0466
    public void M(int[] values) { }
    public int P { set { } }
    [Conditional("DEBUG")] public void Show() { } // error CS0629
}

[Guid("not one")] class Identified { } // error CS0591
class Marked : Attribute { [Obsolete("gone", true)] public int Old; }
[Marked(Old = 1)] class Uses { } // error CS0619

[Conditional("NEVER")] class Absent : Attribute { }
[Absent, Absent] class Twice { } // error CS0579

class Outer { class Secret { } public class Open : IComparable<Secret> { int IComparable<Secret>.CompareTo(Secret s) => 0; } }
class Calls
{
    [Obsolete("gone", true)] public static explicit operator int(Calls c) => 1;
    static void Take<T>(IComparable<T> value) { }
    static void Wrong([DefaultParameterValue("a")] short x) { } // error CS1908
    static void Narrow([CallerLineNumber] byte line = 0) { } // error CS4017

    static void Main()
    {
        Take(new Outer.Open()); // error CS0122
        var n = (int)new Calls(); // error CS0619
    }
}
