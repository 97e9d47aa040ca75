using System;
using System.Diagnostics;
using System.Runtime.InteropServices;
[Obsolete("gone", true)] class Old { }
[StructLayout(LayoutKind.Explicit)] struct Union { int missing; } // error CS0625
struct Plain { [FieldOffset(0)] int placed; } // error CS0636
class P {
    Old field; // error CS0619
    [Conditional("X")] int Value() { return 0; } // error CS0578
    [DllImport("c")] static void Managed() { } // error CS0601
    static void Main() { }
}
