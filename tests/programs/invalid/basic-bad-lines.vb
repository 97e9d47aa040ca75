Module Program
    Sub Main()
        Dim a = (1 ' error BC30198
        Dim b = 1 2 ' error BC30205
        Dim Class As Integer ' error BC30183
        Dim c = 99999999999999999999 ' error BC30036
        Next ' error BC30092
        End While ' error BC30090
        Console.WriteLine "text" ' error BC30800
        Dim d = Sub() Dim e = 1 ' error BC36919
        Do ' error BC30083
    End Sub
    Function Fine() As Integer
        Select Case 1
            Case Else
            Case 2 ' error BC30321
        End Select
    End Function
End Module
#End If ' error BC30013
