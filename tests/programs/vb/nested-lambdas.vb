' Each level is tried before it is bound, which must not double the work.
Imports System.Linq
Module Program
    Sub Main()
        Dim two = {1, 2}, one = {1}
        Dim deep = Function() Function() Function() Function() Function() Function() Function() Function() _
            Function() Function() Function() Function() Function() Function() Function() Function() _
            Function() Function() Function() Function() Function() Function() Function() Function() _
            Function() Function() Function() Function() Function() Function() Function() Function() "bottom"
        Console.WriteLine(deep()()()()()()()()()()()()()()()()()()()()()()()()()()()()()()()().Length)
        Console.WriteLine(two.Sum(Function(a) two.Sum(Function(b) one.Sum(Function(c) one.Max(Function(d) a * b / (c + d))))))
    End Sub
End Module
