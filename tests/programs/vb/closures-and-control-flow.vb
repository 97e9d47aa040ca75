Imports System.Collections.Generic
Structure Counter
    Implements IDisposable
    Public Value As Integer
    Public Inner As Box
    Sub Bump()
        Value += 1
    End Sub
    Sub Dispose() Implements IDisposable.Dispose
        Console.Write("disposed" & Value & " ")
    End Sub
    Shared Operator +(a As Counter, b As Counter) As Counter
        Return New Counter With {.Value = a.Value + b.Value}
    End Operator
    Shared Operator -(a As Counter, b As Counter) As Counter
        Return New Counter With {.Value = a.Value - b.Value}
    End Operator
    Shared Operator <=(a As Counter, b As Counter) As Boolean
        Return a.Value <= b.Value
    End Operator
    Shared Operator >=(a As Counter, b As Counter) As Boolean
        Return a.Value >= b.Value
    End Operator
    Shared Widening Operator CType(value As Integer) As Counter
        Return New Counter With {.Value = value}
    End Operator
End Structure
Class Box
    Public Item As Counter
    Public ReadOnly Frozen As Counter
    Public Event Changed(amount As Integer)
    Overridable Function Name() As String
        Return "box"
    End Function
    Sub Fire()
        RaiseEvent Changed(7)
    End Sub
    Function Ticket() As Integer
        Static count As Integer, history(1) As Integer
        count += 1 : history(1) += count
        Return history(1)
    End Function
End Class
Class Crate
    Inherits Box
    Overrides Function Name() As String
        Dim viaLambda = Function() MyBase.Name(), viaAddress As Func(Of Object) = AddressOf MyBase.Name
        Return "crate of " & viaLambda() & viaAddress().ToString()
    End Function
End Class
Module Program
    WithEvents Watched As New Box
    Sub Heard() Handles Watched.Changed
        Console.Write("heard ")
    End Sub
    Function Loud(Of T)(value As T) As T
        Console.Write("<" & value.ToString() & ">")
        Return value
    End Function
    Sub Swap(Of T)(ByRef a As T, ByRef b As T)
        Dim kept = a : a = b : b = kept
    End Sub
    Sub Named(a As Integer, b As Integer, Optional ByRef c As Integer = 5)
        Console.WriteLine(a & b & c)
    End Sub
    Function Guarded(fail As Boolean) As String
        Guarded = "start"
        Try
            If fail Then Throw New FormatException
            Exit Function
        Catch
            Return "caught"
        Finally
            Guarded &= "!"
        End Try
    End Function
    Sub Main()
        For c As Counter = 3 To 1 Step -1 : Console.Write(c.Value) : Next
        For n As Integer? = 1 To 2 : Console.Write(n) : Next
        Dim cells(1) As Integer, slot = 0
        For cells(slot) = 1 To 2 : Console.Write(cells(0)) : Next
        Using c As Counter = 4
            c.Bump()
        End Using
        Dim box As New Box, original = box
        With box.Item
            box = New Crate
            .Bump() : .Value *= 5
            Dim later = Sub() .Bump()
            later()
        End With
        original.Frozen.Bump()
        Console.WriteLine(original.Item.Value & box.Item.Value & original.Frozen.Value & box.Name & box.Ticket & box.Ticket & original.Ticket)
        Dim actions As New List(Of Action)
        For Each word In {"a", "b"}
            Dim seen As String
            seen &= word
            actions.Add(Sub() Console.Write(word & seen & " "))
        Next
        actions.ForEach(Sub(run) run())
        Dim first = Watched
        first.Fire() : Watched = box : first.Fire() : box.Fire()
        Dim table As New Dictionary(Of Integer, String) From {{1, "x"}, {2, "y"}}
        Swap(table(Loud(1)), table(Loud(2)))
        Console.WriteLine(table(1) & table(2) & Guarded(False) & Guarded(True))
        Named(b:=Loud(1), a:=Loud(2))
        Dim unknown As Boolean? = Nothing, yes As Boolean? = True, no As Boolean? = False
        Console.WriteLine((unknown AndAlso no).ToString() & (no AndAlso Loud(True)).ToString() & (unknown OrElse Loud(False)).HasValue & (yes Xor unknown).HasValue & (Not no).Value)
        Dim small As Byte? = 200, day As DayOfWeek? = DayOfWeek.Friday, moment As Date? = #1/1/2000#
        Console.WriteLine((small + 100).Value & (-small).Value & (day > DayOfWeek.Monday).Value & (moment + TimeSpan.FromDays(1)).Value.Day & CType(day, Long?).Value & small & unknown & CStr(small))
        Select Case Loud(5UL)
            Case 1, 2, 2 : Console.WriteLine("low")
            Case 5 : Console.WriteLine("five")
            Case 5 : Console.WriteLine("never")
        End Select
        Select Case Loud(1.5)
            Case 1, 2 : Console.WriteLine("rounded")
            Case Else : Console.WriteLine("exact")
        End Select
        Select Case Loud(2)
            Case 1.6 : Console.WriteLine("rounded")
            Case Else : Console.WriteLine("exact")
        End Select
        Dim digits = "2", maybeDay = If(yes.Value, DayOfWeek.Monday, day)
        Console.WriteLine((yes.Value < digits) & " " & maybeDay.HasValue & " " & (small Like "2*") & " " & (Nothing << small.Value).GetType().Name)
        Dim n1 = 0
10:     n1 += 1
        If n1 < 3 Then GoTo 10
        Console.WriteLine(n1 & 1E+20 & 2.50D & CInt(-0.5) & (5 Mod -3) & (-5 \ 2) & CULng(1E+19) & (CByte(1) << 9) & (CSByte(-128) >> 9))
    End Sub
End Module
