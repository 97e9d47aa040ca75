Module Program
    Sub Main()
        Dim thing As Object = "text"
        Console.WriteLine(thing.Length) ' error FR0001
        Console.WriteLine(thing(0)) ' error FR0001
        Console.WriteLine(Math.Abs(thing)) ' error FR0001
        Console.WriteLine(My.Computer.Name) ' error FR0001
    End Sub
End Module
