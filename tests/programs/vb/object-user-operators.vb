' Operators on Object find those that the values' types define.
Class Money
    Public Amount As Decimal

    Shared Operator +(a As Money, b As Money) As Money
        Return New Money With {.Amount = a.Amount + b.Amount}
    End Operator
    Shared Operator *(a As Money, factor As Long) As String
        Return "long"
    End Operator
    Shared Operator *(a As Money, factor As Double) As String
        Return "double"
    End Operator
    Shared Operator /(a As Money, parts As Integer) As Money
        Return New Money With {.Amount = a.Amount / parts}
    End Operator
    Shared Operator -(a As Money) As Money
        Return New Money With {.Amount = -a.Amount}
    End Operator
    Shared Operator &(a As String, b As Money) As String
        Return a & b.Amount
    End Operator
    Shared Operator =(a As Money, b As Money) As Boolean
        Return a.Amount = b.Amount
    End Operator
    Shared Operator <>(a As Money, b As Money) As String
        Return "differs"
    End Operator
End Class

Class Tip
    Inherits Money
End Class

Module Program
    Sub Main()
        Dim a As Object = New Money With {.Amount = 2}, b As Object = New Tip With {.Amount = 3}
        Console.WriteLine("sum " & (a + b))
        Console.WriteLine("negated " & -b)
        Console.WriteLine(a * 2 & " " & a * 2.5F)
        Console.WriteLine(a <> b)
        If a = a Then Console.WriteLine("equal")
        Dim day As Object = #1/1/2020#, week As Object = TimeSpan.FromDays(7)
        Console.WriteLine(CDate(day + week).Day & " " & (week > week) & " " & CType(day - day, TimeSpan).Ticks)
        Try
            Console.WriteLine(a / 0)
        Catch e As DivideByZeroException
            Console.WriteLine("from the operator")
        End Try
        Try
            Console.WriteLine(a - b)
        Catch e As InvalidCastException
            Console.WriteLine("undefined")
        End Try
    End Sub
End Module
