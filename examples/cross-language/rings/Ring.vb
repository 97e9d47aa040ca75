Imports System
Imports Shapes

Namespace Rounds
    ''' <summary>A disc with a hole. Its base class is written in C#.</summary>
    Public Class Ring
        Inherits Shape

        Public Sub New(radius As Integer, hole As Integer)
            MyBase.New(radius)
            If hole >= radius Then Throw New ArgumentException("The hole must be smaller than the ring.")
            Me.Hole = hole
        End Sub

        Public ReadOnly Property Hole As Integer

        Protected Overrides Function Covers(x As Integer, y As Integer) As Boolean
            Dim squared As Integer = x * x + y * y
            Return squared > Hole * Hole AndAlso squared <= Size * Size + Size
        End Function
    End Class
End Namespace
