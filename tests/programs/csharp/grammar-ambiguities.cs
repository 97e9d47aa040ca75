#define FIRST
#undef SECOND
using System;
using System.Collections.Generic;
using System.Linq;
using Pairs = System.Collections.Generic.Dictionary<string, System.Collections.Generic.List<int?>>;

class P
{
    static string F(bool a, bool b) => "two " + a + b;
    static string F(int a) => "one " + a;
    static int G<A, B>(int n) => n;
    static int Twice(int n) => 2 * n;

    static void Main()
    {
        int a = 1, b = 2, c = 3, d = 4, @int = 5, größe = 6, \u0061b = 7;
        Console.WriteLine(F(a < b, c > d) + ", " + F(G<int, string>(7)));
        Console.WriteLine((a) - b + " " + (int) - b + " " + (long)(int)1.5 + " " + (@int + größe + ab));
        int[] products = { a * b, c }, chosen = { a < b ? Twice(c) : d };
        Console.WriteLine(products[0] + " " + chosen[0] + " " + (a > b ? .5 : 1));
        var shifted = 256 >> 2; shifted >>= 1;
        List<List<int>> nested = new List<List<int>> { new List<int> { shifted } };
        Console.WriteLine(nested?[0]?[0] ?? -1);
        object boxed = 3;
        Console.WriteLine((boxed is int ? "int" : "other") + (boxed as int? ?? 0) + (boxed is int? ? 1 : 2) + (boxed as string + "!"));
        Console.WriteLine(new Pairs { ["k"] = new List<int?> { null, 1 } }["k"].Count);

        int from = 1, where = 2, yield = 3, partial = 4, var = 5, when = 6, async = 7, get = 8;
        Console.WriteLine(from + where + yield + partial + var + when + async + get);
        var query = from x in from y in new[] { 3, 1, 2 } orderby y descending select y
                    let square = x * x
                    where square > 1
                    group square by x > 2 ? "big" : "small" into g
                    select $"{g.Key,6}:{g.Sum():D2}{{{$"{g.Count()}"}}}";
        Console.WriteLine(string.Join("|", query));
        switch (a) { case 1: List<int> list = null; label: int? none = list?.Count; Console.WriteLine(none == null); break; }
#if FIRST && !(SECOND || false)
        Console.WriteLine(@"verbatim ""text"" \n" + '\x41' + "\U0001F600".Length + 0x1F.ToString().Length);
#elif FIRST
        not even tokens '
#else
#error unreachable
#endif
    }
}
