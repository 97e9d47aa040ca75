# C# and VB files of one assembly inherit from each other, and share events, constants, modules and extensions.

cat >shapes.cs <<'END'
using System;
public interface IObserved { event EventHandler<string> Changed; }
public abstract class Shape : INamed {
    public const int Sides = Limits.Most - 6;
    public event Action<int> Grew;
    public abstract string Name { get; }
    public virtual void Grow(int by = 2) { Grew?.Invoke(by); }
}
class Cube : Square {
    public override string Name => "cube of " + base.Name;
    public Cube() { Sized += size => Console.WriteLine("C# heard " + size); }
}
static class Extras { public static string Loud(this INamed named) => named.Name.ToUpper() + Limits.Mark(); }
END
cat >app.vb <<'END'
Public Interface INamed
    ReadOnly Property Name As String
End Interface
Public Module Limits
    Public Const Most = 10
    Function Mark() As String
        Return Left("!?", 1)
    End Function
End Module
Public Class Square
    Inherits Shape
    Implements IObserved
    Public Event Sized(size As Integer)
    Public Event Altered(sender As Object, what As String) Implements IObserved.Changed
    Public Overrides ReadOnly Property name As String = "square"
    Private Sub OnGrew(by As Integer) Handles MyBase.Grew
        RaiseEvent Sized(by * Sides)
        RaiseEvent Altered(Me, "size")
    End Sub
End Class
Module App
    WithEvents Solid As New Cube
    Sub OnAltered(sender As Object, what As String) Handles Solid.Altered
        Console.WriteLine("VB heard " & what)
    End Sub
    Sub Main()
        Solid.grow()
        Console.WriteLine(Solid.Loud)
    End Sub
End Module
END
for files in 'shapes.cs app.vb' 'app.vb shapes.cs'; do
  ferrule compile /out:app.exe $files
  expect_output_here_and_on_mono app.exe <<'END'
C# heard 8
VB heard size
CUBE OF SQUARE!
END
done
