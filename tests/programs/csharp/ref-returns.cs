// ECMA-335 makes a returned reference unverifiable, so this is checked like unsafe code.
using System;

class P
{
    static ref int Larger(ref int a, ref int b) { if (a > b) return ref a; return ref b; }

    static int calls;
    static int[] cells = new int[4];
    static ref int Next => ref cells[calls++];
    ref int this[int skip] => ref cells[calls++ + skip];

    static void Main()
    {
        int x = 1, y = 2;
        ref int larger = ref Larger(ref x, ref y);
        larger *= 10;
        Larger(ref x, ref y)++;
        Console.WriteLine(x + " " + y);

        // An update calls the getter once.
        Next += 5;
        Next++;
        new P()[1] -= 7;
        Console.WriteLine(calls + ": " + string.Join(" ", cells));
    }
}
