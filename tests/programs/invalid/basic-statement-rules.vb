Class Item
    Public ReadOnly Fixed As Integer
    Public Property Moment As Collections.DictionaryEntry
    Sub New() ' error BC30298
        Me.New(1)
    End Sub
    Sub New(n As Integer) ' error BC30298
        Me.New()
    End Sub
End Class
Module Program
    Sub Main()
        Dim i As Integer, item As Item = Nothing
        item.Fixed = 1 ' error BC30064
        item.Moment.Key = 1 ' error BC30068
        item.Moment ' error BC30545
        For i = 1 To 2
            For i = 1 To 2 ' error BC30069
            Next
        Next
        For n = 1 To 2UI ' error BC30983
        Next
        For Each x In 5 ' error BC32023
        Next
        Exit Do ' error BC30089
        GoTo Inside ' error BC30754
        Try
Inside:
        Catch e As Item ' error BC30392
        End Try
        GoTo Captured ' error BC36597
        If i = 1 Then
            Dim z = 1
Captured:
            Dim f = Function() z
        End If
        Throw ' error BC30666
        Using item ' error BC36010
        End Using
        SyncLock i ' error BC30582
        End SyncLock
        ReDim i(1) ' error BC30049
        later = 1 ' error BC32000
        Dim later As Integer
        If True Then
            Dim i As String ' error BC30616
        End If
        Return 1 ' error BC30647
    End Sub
End Module
