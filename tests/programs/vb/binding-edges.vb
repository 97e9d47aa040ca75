Option Compare Text

Module Program
    Sub Main()
        ' Only the library's functions take their default from Option Compare.
        Console.WriteLine(Chosen() & " " & InStr("aB", "b"))

        ' An overload is not the implementation of a partial method.
        Note(1)
        Note("implemented")

        Dim logger As New Logger
        logger?.Trace(Chosen())
        Dim relaxed As Action(Of Short) = AddressOf logger.Trace
        relaxed(1)

#If CInt(1.5) = 2 Then
        Console.WriteLine("rounded")
#End If

        Dim kept As FormattableString = $"{1}+{2,3}"
        Dim general As IFormattable = $"{1.5}"
        Console.WriteLine(kept.Format & " " & kept.ArgumentCount & " " & general.ToString(Nothing, Nothing))
        Console.WriteLine(FormattableString.Invariant($"{7:00}") & " " & Kind($"{1}"))

        ' The overload that narrows nothing but the Object wins.
        Dim boxed As Object = 2
        Console.WriteLine(Pick(1, boxed))

        Dim one As Tally? = New Tally With {.Count = 1}
        Console.WriteLine((one + one + one.Value).Value.Count & " " & (one + Nothing).HasValue)
    End Sub

    Function Chosen(Optional method As CompareMethod = CompareMethod.Binary) As Integer
        Console.WriteLine("chosen")
        Return method
    End Function

    Partial Private Sub Note(value As Integer)
    End Sub

    Partial Private Sub Note(value As System.String)
    End Sub

    Private Sub Note(value As String)
        Console.WriteLine(value)
    End Sub

    Function Kind(value As String) As String
        Return "text"
    End Function

    Function Kind(value As FormattableString) As String
        Return "formattable"
    End Function

    Function Pick(first As Integer, second As Integer) As String
        Return "numbers"
    End Function

    Function Pick(first As String, second As Object) As String
        Return "text"
    End Function
End Module

Class Logger
    <Diagnostics.Conditional("NEVER")>
    Sub Trace(value As Integer)
        Console.WriteLine("traced")
    End Sub
End Class

Structure Tally
    Dim Count As Integer

    Shared Operator +(a As Tally, b As Tally) As Tally
        Return New Tally With {.Count = a.Count + b.Count}
    End Operator
End Structure
