using System.Collections.Generic;

interface ITwice : IEnumerable<int>, IEnumerable<string> { }

class P
{
    static int i;
    static void Main() { }

    static void Void() { _ = Main(); } // error CS8209
    static void Null() { _ = null; } // error CS8183
    static void NoVariable() { (_ = i) = 3; } // error CS0131
    static bool NeverNull() => i is null; // error CS0037
    static bool NoValue() => Main() is var v; // error CS8117
    static void Thrown() { i = throw null; } // error CS8115
    static void Ambiguous(ITwice both) { foreach (var x in both) { } } // error CS1640
}
