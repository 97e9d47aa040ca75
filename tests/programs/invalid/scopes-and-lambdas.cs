using System;
using System.Linq;
class P {
    static int shadowed;
    static ref int Dangling() { int local = 0; return ref local; } // error CS8168
    static void Main() {
        int x = 0;
        Func<int, int> f = x => x; // error CS0136
        while (x > 0) { Action a = () => { break; }; } // error CS1632
        var q = from c in "text" select c = 'a'; // error CS1947
        var lengths = new[] { "a" }.Select(s => s.Lenght); // error CS1061
        shadowed = 1; // error CS0844
        int shadowed;
        Math.Max(val1: 1, val1: 2); // error CS1740
    }
}
