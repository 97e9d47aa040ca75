using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using static System.Math;

delegate void Callback(int plain, [In] ref int shared);
abstract class Table { [IndexerName("Cell")] public abstract int this[int i] { get; } }
class Squares : Table { public override int this[int i] => i * i; }
interface IOld { void Finalize(); }
enum Color { Red, Green }

partial class P
{
    static partial void Missing(int n);
    static partial void Present(int n);
}

partial class P
{
    static int calls;
    Color Color { get; } = Color.Green;
    static partial void Present(int n) { Console.WriteLine("present " + n); }
    [Conditional("NEVER")] static void Trace(int n) { }
    static string Caller([CallerMemberName] string name = null) => name;
    static string Property => Caller();
    static void Close(IOld old) => old?.Finalize();

    static void Main()
    {
        Missing(++calls); Trace(++calls); Present(++calls); Close(null);
        Console.WriteLine(typeof(Squares).GetProperty("Cell").Name + new Squares()[3] + Property + Max(1, 2));
        Console.WriteLine(typeof(Callback).GetMethod("EndInvoke").GetParameters()[0].IsIn);
        Console.WriteLine(new P().Color + " " + typeof(Dictionary<,>.KeyCollection).Name + " " + typeof(int*).Name + nameof(P.Color));
        IEnumerable<T> Repeat<T>(T item, int times = 2) { while (times-- > 0) yield return item; }
        Console.WriteLine(string.Concat(Repeat('z')) + (int.TryParse("7", out var parsed) ? parsed : throw new Exception()));
    }
}
