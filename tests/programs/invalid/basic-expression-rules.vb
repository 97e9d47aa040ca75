Option Strict On
Imports System.Linq
Module Program
    Sub Twice(ByRef n As Integer)
    End Sub
    Sub Main()
        Dim n = 1, text = "a", boxed As Object = n, small As Byte = 1
        Dim a = text + 1 ' error BC30512
        Dim b = True = 1 ' error BC30512
        Dim c = boxed.Length ' error BC30574
        Dim d = If(n > 0, 1L, 1UL) ' error BC36913
        Dim e = {1, "a"} ' error BC36915
        Dim f = Integer.MaxValue + 1 ' error BC30439
        Dim g = 1 \ 0 ' error BC30542
        Dim h = AddressOf Main ' error BC30581
        Dim i = Main() ' error BC30491
        Dim j = n Is Nothing ' error BC30020
        Dim k = DirectCast(n, Long) ' error BC30311
        Dim l = New With {.A = 1, .A = 2} ' error BC36547
        Dim m = {1}.Select(Function(x) x.Missing) ' error BC30456
        Dim o = Console ' error BC30109
        Dim p As Char = 65 ' error BC32007
        Dim q = -"a"c ' error BC30487
        Dim r = New Integer(1) {1} ' error BC30567
        Dim s As Func(Of Integer) = Sub() Main() ' error BC36670
        Dim t = Function(n As Integer) n ' error BC36641
        small += 1 ' error BC30512
        Twice() ' error BC30455
        Twice(1, 2) ' error BC30057
        Twice(m:=1) ' error BC30272
        Math.Max(1) ' error BC30516
        Math.Max(text, text) ' error BC30518
    End Sub
End Module
