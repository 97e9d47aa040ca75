Imports System.Collections
Imports System.Collections.Generic
Imports System.ComponentModel
Imports System.Linq
Imports System.Math
Imports System.Runtime.CompilerServices
Imports Pair = System.Collections.Generic.KeyValuePair(Of String, Integer)
<Flags> Public Enum Rights As Short
    None
    <Description("reads")> Read = 1 << 0
    Write = 1 << 1
    All = Read Or Write
End Enum
Class Bag : Inherits List(Of Integer)
    Function Summary() As String
        Return First() & ".." & Last & "/" & Count
    End Function
End Class
Partial Class Model
    Partial Private Sub OnRenamed(name As String)
    End Sub
    Partial Private Sub OnUnused(name As String)
    End Sub
End Class
Class Model
    Implements IEnumerable(Of String), IComparable(Of Model)
    Private _title As String = ""
    Event Changed(name As String)
    Property Title As String
        Get
            Return _title
        End Get
        Friend Set(value As String)
            If value = _title Then Exit Property
            _title = value
            OnRenamed(value) : OnUnused(Program.Loud("skipped"))
            Notify()
        End Set
    End Property
    Private Sub OnRenamed(name As String)
        Console.Write("renamed:" & name & " ")
    End Sub
    Private Sub Notify(<CallerMemberName> Optional name As String = Nothing, <CallerLineNumber> Optional line As Long = 0)
        RaiseEvent Changed(name & line)
    End Sub
    Iterator Function Words() As IEnumerator(Of String) Implements IEnumerable(Of String).GetEnumerator
        For Each word In Title.Split(" "c) : Yield word : Next
    End Function
    Private Function Untyped() As IEnumerator Implements IEnumerable.GetEnumerator
        Return Words()
    End Function
    Function CompareTo(other As Model) As Integer Implements IComparable(Of Model).CompareTo
        Return Title.Length - other.Title.Length
    End Function
End Class
Structure Vector
    Public X, Y As Double
    Sub New(x As Double)
        Me.New()
        Me.X = x
    End Sub
    Default ReadOnly Property Item(index As Integer) As Double
        Get
            Return If(index = 0, X, Y)
        End Get
    End Property
End Structure
Module Program
    Function Loud(text As String) As String
        Console.Write(text)
        Return text
    End Function
    Function Span(Optional from As Integer = 0, Optional [to] As Integer = 9, Optional [step] As Integer = 1) As String
        Return from & [to] & [step]
    End Function
    Sub Main(args As String())
        Dim model As New Model, key = 1, until = 2, custom = 3
        AddHandler model.Changed, AddressOf Console.WriteLine
        model.Title = "two words" : model.Title = "two words"
        For Each word As String In model : Console.Write(word.Length) : Next
        Console.WriteLine(New Bag From {3, 4}.Summary & Span(Step:=2, to:=5) & Sqrt(Abs(-16)) & Round(PI, 2) & key + until * custom & args.Length)
        Dim rights As Rights = Rights.Read
        rights = rights Or Rights.Write And Not Rights.Read
        Console.WriteLine(rights.ToString() & CInt(rights) & rights.HasFlag(Rights.Write) & CBool(rights And Rights.Read) & [Enum].GetName(GetType(Rights), 1S))
        Dim counts As New SortedDictionary(Of String, Integer) From {
            {"b", 2}, ' the second
            {"a", 1}
        }
        Dim found As Integer
        If counts.TryGetValue("a", found) AndAlso
           Not counts.ContainsKey("z") Then counts("z") = found + 25
        For Each entry As Pair In counts : Console.Write($"{entry.Key}={entry.Value} ") : Next
        Dim grid(,) As Integer = {{1, 2}, {3, 4}}, jagged()() As String = {({"a"}), New String(1) {}}
        Dim v As New Vector(2) With {.Y = .X * 2}, table As New Hashtable From {{1, "one"}}
        Console.WriteLine(grid(1, UBound(grid, 2)) & jagged(1).Length & v(1) & table(1).ToString() & {model, model}.Max().Title(0))
#Disable Warning BC42024
        Dim unused As Integer
#Enable Warning
        Do
            until -= 1
        Loop Until until = 0
        Global.System.Console.WriteLine(Integer.TryParse("7", until) & until & Date.MinValue.Year & String.Empty & CType(New Bag, IList).Count)
    End Sub
End Module
