using System;
using System.Diagnostics;
using System; // warning CS0105

class Fields
{
    int unused; // warning CS0169
    int unread = 1; // warning CS0414
    int unassigned; // warning CS0649
    internal int unassignedInternal; // warning CS0649
    public event Action Silent; // warning CS0067
    public event Action Raised;
    object keptAlive = new object();
    int passed, counted, traced = 1, named = 1;
    Point origin;

    struct Point { public int X; }

    string Use()
    {
        Raised?.Invoke();
        int.TryParse("1", out passed);
        counted++;
        origin.X = unassigned;
        try { } catch (Exception seen) { Debug.WriteLine(seen.Message + traced); }
        return nameof(named);
    }
}

class Labelled : Attribute { public string Label; }
[Labelled(Label = "assigned here")]
public class Visible { public int MayBeAssignedElsewhere; }

class HidesNothing { public new void M() { } } // warning CS0109
class HalfEqual { public override bool Equals(object other) => true; } // warning CS0659
class OnlyOperators // warning CS0660
{
    public static bool operator ==(OnlyOperators a, OnlyOperators b) => true;
    public static bool operator !=(OnlyOperators a, OnlyOperators b) => false;
}
sealed class Closed { protected void M() { } } // warning CS0628
interface IBase { void M(); int GetHashCode(); }
interface IDerived : IBase
{
    void M(); // warning CS0108
    void M(int overload);
}
class Generic<T> { void M<T>() { } } // warning CS0693

class Slips
{
    static void Main() { }

    bool M(int x, bool b)
    {
        x = x; // warning CS1717
        if (b = true) { } // warning CS0665
        if (b) ; // warning CS0642
        void Unused() { } // warning CS8321
        int local; // warning CS0168
        return x == x; // warning CS1718
        x++; // warning CS0162
    }
}

// None of what follows deserves a warning, but for the marked line.
class ByRef { public virtual void M(ref int x) { } public void N(ref int x) { } public void Generic<T>() { } }
class ByOut : ByRef
{
    public void M(out int x) { x = 0; }
    public new void N(out int x) { x = 0; } // warning CS0109
    public int Generic => 0;
}
interface IByRef { void M(ref int x); }
interface IByOut : IByRef { void M(out int x); }

unsafe class Native
{
    struct Pointed { int a; Inner b; }
    struct Inner { int c; }
    struct Filled { int reserved; public int Size; }

    [System.Runtime.InteropServices.DllImport("c")] static extern void Fill(out Filled result);

    int M(void* memory) { Fill(out var filled); return (int)((Pointed*)memory + filled.Size); }
}

class OnlyNamed
{
    event Action Changed;
    static event Action Reset;
    int qualified;

    [Conditional("NEVER")] void Trace(Func<int> value) { }

    static string M()
    {
        int named, captured = 1;
        OnlyNamed receiver = null;
        void Named() { }
        int Traced() => 0;
        receiver?.Trace(() => captured + Traced());
        return nameof(Changed) + nameof(OnlyNamed.Reset) + nameof(OnlyNamed.qualified) + nameof(named) + nameof(Named);
    }
}
