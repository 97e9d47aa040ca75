# C# and Visual Basic extend and call Tack by its inferred signatures, in its assembly or in another, which is signed
# and has a PDB. Tack matches on the unions of a reference and on the classes of other languages.

cat >shapes.tack <<'EOF'
namespace Geometry
module Shapes

type Outline = Circle(radius: float) | Dot

class Figure(name: string) =
  abstract Edge: Outline
  member Scale(factor) = factor * Units.Inch
  override ToString() = name ^ " " ^ Edge
end

let pair(x) = (x, x)
let explode(n) = 10 / n
EOF
cat >units.cs <<'EOF'
public static class Units { public const double Inch = 2.5; }
public class Point { public Point(int x, int y) { X = x; Y = y; } public int X { get; } public int Y { get; } }
EOF
cat >Wheel.vb <<'EOF'
Imports Geometry
Public Class Wheel
    Inherits Figure
    Sub New()
        MyBase.New("wheel")
    End Sub
    Public Overrides ReadOnly Property edge As Outline
        Get
            Return Shapes.Circle(Scale(2))
        End Get
    End Property
    Public Overrides Function scale(factor As Double) As Double
        Return MyBase.Scale(factor) + 1
    End Function
End Class
EOF
cat >client.tack <<'EOF'
open Geometry
let radius(figure: Figure) = match figure.Edge with | Circle(r) -> r end
let across(p) = match p with | Point(0, y) -> y | Point(x, _) -> x end
EOF
cat >app.cs <<'EOF'
using System;
using Geometry;
class App : Wheel {
    static void Main(string[] arguments) {
        Console.WriteLine("{0} {1} {2} {3}", new App(), Shapes.pair("a").Item2.Length, ClientModule.radius(new App()), ClientModule.across(new Point(0, 4)));
        if (arguments.Length > 0) Shapes.explode(0);
    }
}
EOF
expected='wheel Circle(6) 1 6 4'
expect_mention 'client.tack\(2,36\): warning TK0008: No pattern matches Dot' \
  ferrule compile /out:one.exe shapes.tack client.tack units.cs Wheel.vb app.cs
expect_output_here_and_on_mono one.exe <<<"$expected"

ferrule sn -k key.snk
ferrule compile /t:library /debug /keyfile:key.snk shapes.tack units.cs
ferrule sn -vf shapes.dll
expect_mention 'TK0008' ferrule compile /out:two.exe /r:shapes.dll client.tack Wheel.vb app.cs
expect_output_here_and_on_mono two.exe <<<"$expected"
expect_failure_mentioning 'explode.*shapes.tack:(line )?13' ferrule run two.exe fail
expect_mention '// shapes.tack:13: let explode' ferrule ildasm /source shapes.dll

ferrule sn -p key.snk public.snk
mkdir project
cp shapes.tack units.cs public.snk project
printf '%s\n' 'format = 1' '[assembly.S]' 'sources = ["*.tack", "*.cs"]' 'version = "2.1"' 'key = "public.snk"' \
  'delay-sign = true' >project/ferrule.toml
ferrule build project
expect_mention 'Version=2.1.0.0' ferrule inspect project/bin/S.dll
