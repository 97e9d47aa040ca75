' A structure held in an Object is copied when it is assigned or passed by value.
Imports System

Interface ICounter
    Function Bump() As Integer
End Interface

Structure Counter
    Implements ICounter
    Private count As Integer
    Function Bump() As Integer Implements ICounter.Bump
        count += 1
        Return count
    End Function
End Structure

Module Program
    Function Bump(counter As Object) As Integer
        Return DirectCast(counter, ICounter).Bump()
    End Function

    Sub Main()
        Dim first As Object = New Counter()
        DirectCast(first, ICounter).Bump()
        Dim second As Object = first
        Dim inferred = first
        Dim third As Object
        third = first
        For Each copy In {second, inferred, third}
            Console.Write(DirectCast(copy, ICounter).Bump() & " ")
        Next
        Console.WriteLine(Bump(first) & " " & Bump(first) & " " & (second Is first) & " " & Object.ReferenceEquals(first, first))
        Dim text As Object = "same"
        Dim other As Object = text
        Console.WriteLine(other Is text)
    End Sub
End Module
