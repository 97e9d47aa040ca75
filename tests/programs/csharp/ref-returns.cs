// ECMA-335 makes a returned reference unverifiable, so this is checked like unsafe code.
using System;

class P
{
    static ref int Larger(ref int a, ref int b) { if (a > b) return ref a; return ref b; }

    static void Main()
    {
        int x = 1, y = 2;
        ref int larger = ref Larger(ref x, ref y);
        larger *= 10;
        Larger(ref x, ref y)++;
        Console.WriteLine(x + " " + y);
    }
}
