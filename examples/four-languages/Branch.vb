Public Class Branch
    Inherits Trunk

    Public Overrides Function Lineage() As String
        Return MyBase.Lineage() & " > Visual Basic"
    End Function
End Class
