Imports System.Runtime.InteropServices
Class Base
    Overridable Sub Defaults(Optional x As Integer = 1)
    End Sub
    Overridable Sub Required(Optional x As Integer = 1)
    End Sub
    Overridable Sub Spread(ParamArray x As Integer())
    End Sub
    Overridable Sub Constrained(Of T As Class)(x As T)
    End Sub
    Overridable Property Both As Integer
End Class
Class Derived
    Inherits Base
    Overrides Sub Defaults(Optional x As Integer = 2) ' error BC30307
    End Sub
    Overrides Sub Required(x As Integer) ' error BC30308
    End Sub
    Overrides Sub Spread(x As Integer()) ' error BC30906
    End Sub
    Overrides Sub Constrained(Of T)(x As T) ' error BC32077
    End Sub
    Overrides ReadOnly Property Both As Integer ' error BC30362
    Overloads Sub Mixed(a As String)
    End Sub
    Sub Mixed(a As Date) ' error BC31409
    End Sub
    Public Private Field As Integer ' error BC30176
    Const Text As Integer = "12" ' error BC30060
    Dim Reference As TypedReference ' error BC31396
    Partial Sub Visible() ' error BC31432
    End Sub
    <DllImport("native")> Sub Instance() ' error BC31529
    End Sub
    Delegate Sub Callback(Optional x As Integer = 1) ' error BC33010
    Sub Late(Optional a As Integer = 1, b As Integer) ' error BC30202
    End Sub
    ReadOnly Property Lone As Integer
        Private Get ' error BC31105
            Return 1
        End Get
    End Property
    Shared Operator +(a As Integer, b As Integer) As Derived ' error BC33021
        Return Nothing
    End Operator
End Class
Interface IAlarm
    Event Rang(times As Integer)
End Interface
Class Alarm
    Implements IAlarm
    Event Bell(times As String) Implements IAlarm.Rang ' error BC30401
End Class
Class Generic(Of T)
    Dim T As Integer ' error BC32054
End Class
Structure Pair
    Dim First As Integer = 1 ' error BC31049
    Sub New() ' error BC30629
    End Sub
End Structure
Enum Small As Byte
    Last = 255
    Beyond ' error BC30439
End Enum
Module Program
    Shared Sub Helper() ' error BC30433
    End Sub
    Sub Main()
    End Sub
End Module
