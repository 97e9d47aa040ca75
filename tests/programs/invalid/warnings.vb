Module Warnings
    Sub Main()
        Try
        Catch general As ArgumentException
        Catch special As ArgumentNullException ' warning BC42029
        Catch again As ArgumentException ' warning BC42031
        Catch filtered As Exception When False
        Catch other As Exception
        End Try
    End Sub

    Function Text(flag As Boolean) As String
        If flag Then Return "a"
    End Function ' warning BC42105

    Function Number(flag As Boolean) As Integer
        If flag Then Return 1
    End Function ' warning BC42353

    ReadOnly Property Name As String
        Get
        End Get ' warning BC42107
    End Property

    Function ByName() As Integer
        ByName = 1
    End Function

    Function EveryCase(n As Integer) As Integer
        Select Case n
            Case 1 To 3 : Return 1
            Case Else : Throw New ArgumentException()
        End Select
    End Function

    Function Endless() As Integer
        Do
            Try
                Return 1
            Finally
            End Try
        Loop
    End Function
End Module
