Module Program
    Sub Main()
        On Error Resume Next ' error FR0001
        Dim evens = From n In {1, 2} Where n Mod 2 = 0 ' error FR0001
    End Sub
End Module
