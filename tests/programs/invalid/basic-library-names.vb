Option Explicit Off

Module Program
    Sub Main()
        Console.WriteLine(vbObjectError) ' error FR0001
        Console.WriteLine(DatePart("d", Now)) ' error FR0001
        Dim items As New Collection ' error FR0001
        Console.WriteLine(FormatDigits(1)) ' error BC30451
    End Sub
End Module
