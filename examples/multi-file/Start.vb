Imports System

Friend Class Start
    Public Shared Sub Main()
        Console.WriteLine(Words.Shout("one assembly, three files"))
        For Each type As Type In New Type() {GetType(Start), GetType(Words)}
            Console.WriteLine(type.Name & " is in " & type.Module.Name & " of " & type.Assembly.ManifestModule.Name)
        Next
    End Sub
End Class
