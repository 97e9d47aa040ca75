Imports System

Public Class Counter
    Inherits MarshalByRefObject
    Implements IPlugIn

    Private Shared calls As Integer

    Public Function Work() As String Implements IPlugIn.Work
        calls += 1
        Return "Call " & calls & " in " & AppDomain.CurrentDomain.FriendlyName
    End Function
End Class
