# Steps, stacks, the call tree and IL, from Visual Basic into C#, with breakpoints in a library that is not loaded yet.

cat >shapes.cs <<'EOF'
using System.Diagnostics;
public class Square {
    readonly int side;
    public Square(int side) { this.side = side; }
    public int Area() {
        int area = Quiet(side) * side;
        return area;
    }
    [DebuggerStepThrough] static int Quiet(int value) { return Secret(value); }
    [DebuggerHidden] static int Secret(int value) { return Plain(value); }
    static int Plain(int value) {
        return value;
    }
    public static int Fib(int n) {
        if (n < 2) return n;
        return Fib(n - 1) + Fib(n - 2);
    }
}
EOF
cat >app.vb <<'EOF'
Module App
    Sub Main()
        Console.WriteLine("start")
        Work(3)
    End Sub
    Sub Work(side As Integer)
        Dim shape As New Square(side)
        Dim area = shape.Area()
        Console.WriteLine(area + Square.Fib(4))
    End Sub
End Module
EOF
ferrule csc /debug /t:library shapes.cs
ferrule vbc /debug /r:shapes.dll app.vb

expect_transcript app.exe <<'EOF'
[thread 1] App::Main at app.vb:3
003:         Console.WriteLine("start")
> break shapes.cs:7
Breakpoint #1 (shapes.cs:7) is unbound: no module that is loaded has such code.
> break Square.Secret
Breakpoint #2 (Square.Secret) is unbound: no module that is loaded has such code.
> next
start
004:         Work(3)
> step
Breakpoint #1 is bound at shapes.cs:7.
[thread 1] App::Work at app.vb:7
007:         Dim shape As New Square(side)
> next
008:         Dim area = shape.Area()
> step
[thread 1] Square::Area at shapes.cs:6
006:         int area = Quiet(side) * side;
> step
[thread 1] Square::Plain at shapes.cs:12
012:         return value;
> where
Thread 1
0)* shapes!Square::Plain(value=3) at shapes.cs:12
1)  shapes!Square::Quiet(value=3) at shapes.cs:9
2)  shapes!Square::Area() at shapes.cs:6
3)  app!App::Work(side=3) at app.vb:8
4)  app!App::Main() at app.vb:4
> up
[thread 1] Square::Quiet at shapes.cs:9
009:     [DebuggerStepThrough] static int Quiet(int value) { return Secret(value); }
> print side
Error: 'side' needs an object.
> down
[thread 1] Square::Plain at shapes.cs:12
012:         return value;
> out
[thread 1] Square::Area at shapes.cs:6
006:         int area = Quiet(side) * side;
> go
Stopped at breakpoint #1.
[thread 1] Square::Area at shapes.cs:7
007:         return area;
> print
this=Square {side=3}
area=9
> dis 1
  IL_0012:  stloc.0
  // shapes.cs:7: return area;
* IL_0013:  ldloc.0
  IL_0014:  ret
> next 2
[thread 1] App::Work at app.vb:8
008:         Dim area = shape.Area()
009:         Console.WriteLine(area + Square.Fib(4))
> wt
12
     Calls        Own      Total
         1          6         83  App::Work
         1         13         77    Square::Fib
         2         26         64      Square::Fib
         4         28         38        Square::Fib
         2         10         10          Square::Fib
         1          -          0    System.Console::WriteLine
83 instructions total
010:     End Sub
> go
Process exited with status 0.
> go
Error: the program has ended.
EOF

# Optimised code still stops and has its variables.
expect_transcript <<'EOF'
> mode jit 1
JitOptimizations=1  Optimize the methods that are compiled from now on
> mode AppDomainLoads 1
AppDomainLoads=1    Report domains that are created or unloaded, and assemblies that are loaded
> mode class 1
ClassLoads=1        Report the program's classes when they are loaded
> break Fib if n == 1
Breakpoint #1 (Fib if n == 1) is unbound: no module that is loaded has such code.
> run app.exe
AppDomain created: #1
Assembly loaded: mscorlib, Version=4.0.0.0, Culture=neutral, PublicKeyToken=b77a5c561934e089
Assembly loaded: app, Version=0.0.0.0, Culture=neutral, PublicKeyToken=null
Class loaded: App
[thread 1] App::Main at app.vb:3
003:         Console.WriteLine("start")
> g
start
Assembly loaded: shapes, Version=0.0.0.0, Culture=neutral, PublicKeyToken=null
Breakpoint #1 is bound at shapes.cs:15.
Class loaded: Square
Stopped at breakpoint #1.
[thread 1] Square::Fib at shapes.cs:15
015:         if (n < 2) return n;
> w 2
Thread 1
0)* shapes!Square::Fib(n=1) at shapes.cs:15
1)  shapes!Square::Fib(n=2) at shapes.cs:16
... and 4 more
> del 1
Removed breakpoint #1.
> g
12
Process exited with status 0.
EOF

# A project in four languages, down to its IL, and the closing brace with the locals still in scope.
cp -r "${0%/tests/*}/examples/four-languages" .
sed -i '1a debug = true' four-languages/ferrule.toml
ferrule cordbg four-languages '!break Trunk::Lineage' '!go' '!step' '!where' '!out 5' '!next' '!print' >session.txt
expect_mention 'Root.il:[0-9]+.*Chain.cs:3.*Branch.vb:5.*Twig.tack:2.*014: +}.leaf=\{Leaf' tr '\n' ' ' <session.txt
