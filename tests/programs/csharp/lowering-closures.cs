// Captured variables in every kind of scope, generic contexts, constructors, and calls to the base class.
using System;
using System.Collections.Generic;

class Base<T>
{
    public Func<string> Given;
    public Base(Func<string> given) { Given = given; }
    public virtual string Name<U>(T t, ref U u) { return "base " + t + " " + u; }
    public virtual int Size { get { return 1; } set { Console.WriteLine("base size " + value); } }
    public override string ToString() { return "Base"; }
}

class Derived<T> : Base<List<T>> where T : struct
{
    int field = 5;
    Func<int, int> initialised = x => { Func<int> inner = () => x * 2; return inner(); };

    public Derived(int n) : base(() => "before " + n++)
    {
        Func<int> both = () => n + field;
        Console.WriteLine(Given() + " " + both() + " " + initialised(4));
    }

    public override string Name<U>(List<T> t, ref U u) { return "derived"; }
    public override int Size { get { return 2; } set { } }
    public override string ToString() { return "Derived"; }

    public void CallBase<V>(V v)
    {
        Action a = () => { base.Size += 10; Console.WriteLine(base.Name(null, ref v)); };
        a();
        Func<Func<string>> f = () => base.ToString;
        Console.WriteLine(f()());
    }

    public IEnumerable<string> Names<V>(V v) where V : IComparable<V>
    {
        yield return base.ToString();
        Func<V, int> compare = w => v.CompareTo(w) + field;
        yield return compare(v).ToString();
    }

    public string Locals<A>(A a)
    {
        int calls = 0;
        string Pair<B>(B b)
        {
            calls++;
            Func<string> both = () => a + "/" + b + "/" + default(T);
            Func<B, string> plain = x => typeof(B).Name + typeof(A).Name;
            return both() + plain(b);
        }
        bool Even(int n) { return n == 0 || Odd(n - 1); }
        bool Odd(int n) { calls += field; return n != 0 && Even(n - 1); }
        int Twice(int n) { return 2 * n; }
        IEnumerable<C> Repeat<C>(C c) { for (int i = 0; i < 2; i++) { calls++; yield return c; } }
        Func<int, bool> even = Even;
        Func<int, int> twice = Twice;
        Func<bool> nested = () => Even(2);
        return Pair(1) + " " + Pair("s") + " " + even(3) + nested() + twice(4) + string.Join("", Repeat('c')) + " " + calls;
    }
}

struct Counter
{
    public int Value;
    public void Add() { Value++; }
}

static class Program
{
    static Func<int> Constant<T>() { return () => typeof(T).Name.Length; }

    static void Main()
    {
        var d = new Derived<int>(1);
        d.CallBase("v");
        Console.WriteLine(string.Join(",", d.Names(3)));
        Console.WriteLine(d.Locals(1.5f > 1));

        var actions = new List<Func<string>>();
        int outer = 0;
        for (int i = 0; i < 2; i++)
        {
            int middle = i * 10;
            foreach (var c in "ab")
            {
                actions.Add(() => outer++ + ":" + i + ":" + c);
                actions.Add(() => { int own = middle; Func<string> deep = () => own + "" + outer; return deep(); });
            }
        }
        foreach (var action in actions) Console.Write(action() + " ");
        Console.WriteLine();

        Func<string> later = null;
        try { throw new ArgumentException("kept"); }
        catch (Exception e) when ((later = () => e.Message) != null && later() == "other") { }
        catch (ArgumentException e) { var first = later; later = () => first() + e.GetType().Name; }
        Console.WriteLine(later());

        var counter = new Counter();
        Action add = () => counter.Add();
        add();
        counter.Value += 5;
        object boxed = 7;
        if (boxed is int n && int.TryParse("8", out var m)) later = () => (n + m + counter.Value).ToString();
        Console.WriteLine(later());

        switch (outer)
        {
            case 4: int inSwitch = 1; later = () => "s" + inSwitch; goto default;
            default: inSwitch = 2; break;
        }
        Console.WriteLine(later() + " " + Constant<int>()() + Constant<string>()() + ReferenceEquals(Constant<int>(), Constant<int>()));
    }
}
