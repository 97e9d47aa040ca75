// Each part of a place is evaluated once and in order, and a struct is changed where it lives.
using System;
using System.Collections.Generic;

interface ICount { int N { get; set; } void Bump(); }
struct S : ICount { public int F; public int N { get { return F; } set { F = value; } } public void Bump() { F++; } public override string ToString() { return base.ToString() + F; } }
class C : ICount { public S Inner; public readonly S Fixed; public volatile int V; public int N { get; set; } public void Bump() { N++; } public long this[int a, int b = 2] { get { return a * 10 + b; } set { Console.Write("set" + value + " "); } } }
class A : IComparable { public int CompareTo(object o) { return 1; } }
class B : IComparable { public int CompareTo(object o) { return 2; } }
enum Small : byte { One = 1, Top = 255 }

static class Program
{
    static T Say<T>(string text, T value) { Console.Write(text + " "); return value; }
    static void Swap(ref int a, out int b, int c) { b = a; a = c; }
    static string Generic<T>(T t, T[] items) where T : ICount
    {
        t.N += 2; t.Bump(); t?.Bump(); items[0].Bump(); items[0].N++;
        return t.N + "/" + items[0].N + "/" + t?.N + (t == null);
    }
    static string Catch<E>(Exception thrown) where E : Exception
    {
        try { try { throw thrown; } catch (E e) when (e.Message == "f") { return "filter"; } catch (E e) { return e.Message; } }
        catch { return "other"; }
    }
    static int Never() { try { return 1; } finally { Console.Write("finally "); } }
    static string Word(string s)
    {
        switch (s)
        {
            case null: return "null"; case "": return "empty";
            case "cat": case "cot": case "cut": case "cab": case "dog": return "three";
            case "bird": goto case "cat";
            default: return "none";
        }
    }
    static int Dense(long v) { switch (v) { case -1: return 1; case 0: return 2; case 1: return 3; case 3: return 4; case long.MaxValue: return 5; case long.MinValue: return 6; case 1L << 40: return 7; default: return 0; } }
    static int Unsigned(uint? v) { switch (v) { case null: return 1; case 0: return 2; case 100: return 3; case 1000: return 4; case 0x80000000: return 5; case uint.MaxValue: return 6; } return 0; }

    static void Main()
    {
        var c = new C();
        Say("c", c)[b: Say("b", 1), a: Say("a", 2)] += Say("v", 5);
        Console.WriteLine(Say("c", c)[3]++ + " " + (c[1] = 4) + " " + c.V++ + ++c.V);
        c.Inner.Bump(); c.Inner.N += 2; c.Fixed.Bump();
        var structs = new S[2, 2];
        structs[Say("i", 1), 1].F += 3; structs[1, 1].Bump();
        Console.WriteLine(c.Inner + " " + c.Fixed.F + " " + structs[1, 1].N);
        Console.WriteLine(Generic(new S(), new S[1]) + " " + Generic<ICount>(new C(), new ICount[] { new C() }));

        int x = 1, y = 2;
        int[] numbers = { 1, 2, 3, 4, 5, y }, other = { 9 };
        Swap(c: Say("c", x + 5), b: out numbers[Say("b", 0)], a: ref x);
        x += x += 2;
        numbers[y] += y = 0;
        numbers[0] += (numbers = other)[0];
        object[] strings = new string[] { "s" };
        strings[0] += "t";
        Console.WriteLine(x + " " + y + " " + numbers[0] + " " + strings[0]);

        IComparable either = x > 0 ? (IComparable)new A() : new B();
        Console.WriteLine(either.CompareTo(null) + " " + ((IComparable)null ?? new B()).CompareTo(null));
        Small small = Small.Top; small++;
        byte b = 200; b <<= 1; b += 200; char ch = 'a'; ch++; sbyte sb = -128; sb--; uint u = 1; ulong big = ulong.MaxValue;
        Console.WriteLine(small + " " + ~Small.One + " " + b + ch + sb + " " + (u << 33) + " " + (big > 1) + (long)(u - 2) + " " + ((double)big > 1e19));
        try { checked { b = (byte)(b * 100); } } catch (OverflowException) { Console.WriteLine("overflow"); }
        double nan = double.NaN;
        Console.WriteLine((nan <= 1) + " " + !(nan > 1) + " " + (nan >= 1 ? 1 : nan != nan ? 2 : 3));

        bool? yes = true, no = false, maybe = null; int? none = null, some = 2; decimal? money = 1.50m;
        Console.WriteLine((maybe & no) + "|" + (maybe | yes) + "|" + (maybe & yes) + "|" + (none == null) + (none != some) + (none < some) + (some++ + some) + (money *= 2) + (none ?? some ?? 7) + (long?)some);
        Console.WriteLine(Catch<ArgumentException>(new ArgumentException("f")) + Catch<ArgumentException>(new ArgumentException("m")) + Catch<ArgumentException>(new Exception()) + Never());
        foreach (var s in new[] { null, "", "cat", "cab", "cub", "bird", "dog", "horse" }) Console.Write(Word(s) + " ");
        foreach (var v in new[] { -1, 0, 2, 3, 1L << 32, 1L << 40, long.MinValue, long.MaxValue }) Console.Write(Dense(v));
        foreach (var v in new uint?[] { null, 0, 7, 1000, 0x80000000, uint.MaxValue }) Console.Write(Unsigned(v));
        double[,] grid = { { 1, 2, x }, { 4, 5, -0.0 } };
        Console.WriteLine(" " + grid[0, 2] + grid[1, 1] + (1 / grid[1, 2] < 0) + new[] { Small.One, Small.Top, Small.One, Small.Top }[3]);
    }
}
