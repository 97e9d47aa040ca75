using System;
using System.Runtime.CompilerServices;

class P
{
    static void Show([CallerLineNumber] int line = 0, [CallerFilePath] string path = null) =>
        Console.WriteLine(line + " " + path.EndsWith("page.tt"));

    static void Main()
    {
#line 100 "page.tt"
        Show();

        Show();
#line 7
        Show();
#line default
        Show();
    }
}
