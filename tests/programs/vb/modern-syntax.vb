Option Strict On
Imports System.Collections.Generic
Imports System.Linq
Imports System.Runtime.CompilerServices
#Const Level = 2
Class Node
    Public Property [Next] As Node
    Public ReadOnly Property Name As String
    Public Values As Integer() = {1, 2}
    Public Notify As Action
    Sub New(name As String)
        Me.Name = name
    End Sub
    Iterator Function Chain() As IEnumerable(Of Node)
        Dim current = Me
        Try
            While current IsNot Nothing
                Yield current
                If current.Name = "stop" Then Exit Function
                current = current.Next
            End While
        Finally
            Console.Write("done ")
        End Try
    End Function
    ReadOnly Iterator Property Twice As IEnumerable(Of Integer)
        Get
            For Each value In Values : Yield value : Yield value : Next
        End Get
    End Property
End Class
Module Extensions
    <Extension> Function Pair(Of T, U)(items As IEnumerable(Of T), other As U) As String
        Return items.First().ToString() & GetType(U).Name
    End Function
    <Extension> Function Shout(text As String) As String
        Return text.ToUpper()
    End Function
End Module
Module Program
    Const Inferred = 2 * 21, Chained = Inferred + 1L, Today = DayOfWeek.Monday, Price = 1.5D, Start = #1/2/2003#
    Function Apply(f As Func(Of Integer, Integer)) As String
        Return "int"
    End Function
    Function Apply(f As Func(Of Integer, String)) As String
        Return "string"
    End Function
    Function Apply(f As Action(Of Integer)) As String
        Return "action"
    End Function
    Function Itself(Of T)(value As T) As T
        Return value
    End Function
    Function Hex2(n As Integer) As String
        Return n.ToString("X2")
    End Function
    Sub Main()
        Dim list As New Node("a") With {.Next = New Node("stop") With {.Next = New Node("c")}}, none As Node = Nothing
        Console.WriteLine(String.Join(",", list.Chain().Select(Function(n) n.Name)) & String.Concat(list.Twice))
        Console.WriteLine($"{list?.Next?.Name,6}|{none?.Next.Name}|{If(none?.Values(0), -1):D3}|{list.Values?(1)}|{{}}|""{NameOf(Node.Name)}""")
        none?.Notify() : list.Notify?.Invoke()
        Dim person = New With {Key .Name = "Ann", .Age = 30, .Next = .Age + 1, list.Values}
        person.Age += 5
        Console.WriteLine(person.Name & person.Age & person.Next & person.Values.Length & (New With {Key .A = 1}).Equals(New With {Key .A = 1}))
        Console.WriteLine(New With {.A = 1, .B = "x"})
        Console.WriteLine({1, 2}.Pair(Of Long)(3) & {"a"}.Pair("b") & "x".Shout & Chained.GetType().Name & Today.ToString() & Price & Start.Year)
        Console.WriteLine(GetType(Program).GetField("Chained", Reflection.BindingFlags.NonPublic Or Reflection.BindingFlags.Static).FieldType.Name)
        Console.WriteLine(Apply(Function(x) x) & Apply(Function(x) x.ToString()) & Apply(Sub(x) Console.Write(x)))
        Dim numbers = Enumerable.Range(1, 6).ToList()
        Console.WriteLine(numbers.Sum(Function(n) n / 2) & " " & numbers.Max & " " & numbers.Where(Function(n) n > 2).Count & " " & numbers.Aggregate(0L, Function(a, n) a + n))
        For Each group In numbers.GroupBy(Function(n) n Mod 2).OrderByDescending(Function(g) g.Key)
            Console.Write(group.Key & ":" & group.Average() & ":" & group(1) & " ")
        Next
        Console.Write(Itself(Function() 8)())
        Dim shout As Func(Of String) = AddressOf "y".Shout
        Dim squares = Iterator Function(count As Integer)
                          For i = 1 To count : Yield i * i : Next
                      End Function
        Console.WriteLine(shout() & squares(3).Last() & numbers.Select(AddressOf Hex2).Last() & "a,b".Split(","c)(1))
#If Level > 2 Then
        not Visual Basic at all
#ElseIf Level = 2 AndAlso Not Undefined Then
        If numbers.Any Then : Console.WriteLine("level two") : End If
#Else
        Console.WriteLine("never")
#End If
        numbers.ForEach(Sub(n) If n = 1 Then Console.Write("one") Else Console.Write("."))
        Console.WriteLine(
            2 ^ -1 + &B101 + 1_000 &
            "two
lines"
        )
    End Sub
End Module
