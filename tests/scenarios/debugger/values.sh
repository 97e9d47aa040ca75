# Values of every kind, expressions over them, and changing them, while the collector moves all that it may.
export FERRULE_GC_STRESS=1

cat >app.cs <<'EOF'
using System;
using System.Collections.Generic;
using System.Diagnostics;
namespace Shop {
[Flags] enum Way { None, Up = 1, Down = 2 }
struct Point { public int X, Y; public void Move() { X++; } }
[DebuggerDisplay(@"\{{Count} of {name,nq}\}")] class Pile { string name = "tins"; int Count => 3; }
class Cart<T> {
    public static int Made = 5;
    [ThreadStatic] static string mine;
    public List<T> Items = new List<T>();
    public string Name { get; set; }
    public int Size => Items.Count;
    public int Broken => throw new InvalidOperationException("no");
    public void Add<U>(T item, U extra, ref int tally) {
        mine = "here";
        Items.Add(item);
    }
}
class App {
    const string Title = "tab\tle";
    static void Main() {
        const decimal Rate = -0.25m; const Way Start = Way.Down;
        var cart = new Cart<string> { Name = "mine" };
        int[,] grid = { { 1, 2 }, { 3, 4 } };
        var point = new Point { X = 1, Y = 2 };
        var map = new Dictionary<string, Point> { { "a", point } };
        int? maybe = null; var way = Way.Up | Start; char letter = '\n'; object boxed = 1.5f; int tally = -1;
        var price = 1.50m; var pile = new Pile();
        cart.Add("pear", 2.5, ref tally);
        Console.WriteLine($"{tally} {maybe} {point.X} {cart.Name} {price} {grid[1, 0]} {boxed} {cart.Items[0]}");
    }
}}
EOF
ferrule csc /debug app.cs

expect_transcript app.exe <<'EOF'
[thread 1] Shop.App::Main at app.cs:24
024:         var cart = new Cart<string> { Name = "mine" };
> break 17
Breakpoint #1 (app.cs:17) is bound at app.cs:17.
> go
Stopped at breakpoint #1.
[thread 1] Shop.Cart<string>::Add<double> at app.cs:17
017:         Items.Add(item);
> print
this=Shop.Cart<string> {Items=System.Collections.Generic.List<string> (Count=0), Name="mine"}
item="pear"
extra=2.5
tally=-1
> print this
this=Shop.Cart<string> {Items=System.Collections.Generic.List<string> (Count=0), Name="mine"}
  Items=System.Collections.Generic.List<string> (Count=0)
  Name="mine"
> print Size + Made * 2
Size + Made * 2=10
> print mine
mine="here"
> print Broken
Error: System.InvalidOperationException: no.
> set tally = 7
tally=7
> out
[thread 1] Shop.App::Main at app.cs:31
031:         Console.WriteLine($"{tally} {maybe} {point.X} {cart.Name} {price} {grid[1, 0]} {boxed} {cart.Items[0]}");
> print
cart=Shop.Cart<string> {Items=System.Collections.Generic.List<string> (Count=1), Name="mine"}
grid=int[2,2]
point=Shop.Point {X=1, Y=2}
map=System.Collections.Generic.Dictionary<string, Shop.Point> (Count=1)
maybe=null
way=Up | Down
letter='\n'
boxed=1.5
tally=7
price=1.50
pile={3 of tins}
Rate=-0.25
Start=Down
> print grid
grid=int[2,2]
  [0,0]=1
  [0,1]=2
  [1,0]=3
  [1,1]=4
> print map
map=System.Collections.Generic.Dictionary<string, Shop.Point> (Count=1)
  [0]=System.Collections.Generic.KeyValuePair<string, Shop.Point> {key="a", value={Shop.Point}}
> print map["a"].Y - grid(1, 1)
map["a"].Y - grid(1, 1)=-2
> print cart.Items[0].Length == 4 AndAlso Not way = Way.None
cart.Items[0].Length == 4 AndAlso Not way = Way.None=true
> print App.Title + 1
App.Title + 1="tab\tle1"
> print price * 2 + Rate
price * 2 + Rate=2.75
> print 0.1m + 0.20m
0.1m + 0.20m=0.30
> print Math.Max(1, 2.5)
Math.Max(1, 2.5)=2.5
> print point.Move()
point.Move()=null
> print grid[2, 0]
Error: the index 2 is outside the array, whose length is 2.
> print nothing.Here
Error: the value before '.Here' is null.
> print missing
Error: there is no 'missing' here.
> print (1 +
Error: the expression is not complete.
> set maybe 4
maybe=4
> set cart.Name = "yours"
cart.Name="yours"
> set cart.Items[0] = "plum"
cart.Items[0]="plum"
> set price = 3
price=3
> set grid[1, 0] = 30
grid[1, 0]=30
> set boxed = point.Y
boxed=2
> set letter = 100000
Error: 100000 is not a char.
> mode hex 1
HexDisplay=1        Show integers in base 16
> print -tally
-tally=0xfffffff9
> go
7 4 2 yours 3 30 2 plum
Process exited with status 0.
EOF
