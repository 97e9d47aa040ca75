# Roslyn sees the modules, extension methods, constants and WithEvents variables of a VB library as what they are.

cat >Parts.vb <<'END'
Imports System.Runtime.CompilerServices
Public Class Bell
    Public Event Rang()
    Sub Ring()
        RaiseEvent Rang()
    End Sub
End Class
Public Class Tower
    Public WithEvents Bell As New Bell
End Class
Public Module Tools
    Public Const Price = 1.5D, Opened = #1/2/2003#, Width = 4, Area = Width * 2L
    <Extension> Function Twice(text As String, Optional gap As Char = "-"c) As String
        Return text & gap & text
    End Function
End Module
END
cat >app.vb <<'END'
Class Church
    Inherits Tower
    Sub Hear() Handles Bell.Rang
        Console.WriteLine("ding".Twice & " " & Price & " " & Opened.Year & " " & Area.GetType().Name)
    End Sub
    Shared Sub Main()
        Call New Church().Bell.Ring()
    End Sub
End Class
END
echo 'class App { static void Main() { long area = Tools.Area; System.Console.WriteLine("a".Twice() + area); } }' >sharp.cs
ferrule vbc /t:library Parts.vb
for compiler in ferrule peer; do
  $compiler vbc /r:Parts.dll app.vb
  expect_output_here_and_on_mono app.exe <<<'ding-ding 1.5 2003 Int64'
  $compiler csc /r:Parts.dll sharp.cs
  expect_output_here_and_on_mono sharp.exe <<<'a-a8'
done
