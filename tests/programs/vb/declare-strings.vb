' not on Mono: it passes VBByRefStr as narrow text only, and cuts it to the string's length in characters.
Imports System.Runtime.InteropServices

Module Program
    Declare Function Length Lib "libc" Alias "strlen" (text As String) As Integer
    ' What Roslyn makes of a ByVal string.
    Declare Function strcpy Lib "libc" (<MarshalAs(UnmanagedType.VBByRefStr)> ByRef target As String,
                                        <MarshalAs(UnmanagedType.VBByRefStr)> ByRef source As String) As IntPtr
    Declare Unicode Function memcpy Lib "libc" (<MarshalAs(UnmanagedType.VBByRefStr)> ByRef target As String,
                                                source As String, size As IntPtr) As IntPtr
    Declare Function Same Lib "libc" Alias "labs" (<MarshalAs(UnmanagedType.VBByRefStr)> ByRef text As String) As IntPtr
    Declare Unicode Function Narrow Lib "libc" Alias "strlen" (<MarshalAs(UnmanagedType.LPUTF8Str)> text As String) As Integer
    Declare Function memcmp Lib "libc" (<MarshalAs(UnmanagedType.BStr)> text As String, bytes As Byte(), size As IntPtr) As Integer
    Declare Function getsubopt Lib "libc" (ByRef options As IntPtr, <MarshalAs(UnmanagedType.LPArray)> names As String(),
                                           ByRef value As IntPtr) As Integer
    Declare Function AsNumber Lib "libc" Alias "strlen" (<MarshalAs(UnmanagedType.I4)> text As String) As Integer
    Declare Function Converted Lib "libc" Alias "strlen" (
        <MarshalAs(UnmanagedType.CustomMarshaler, MarshalType:="Converter")> text As String) As Integer
    Declare Function ConvertedBytes Lib "libc" Alias "strlen" (
        <MarshalAs(UnmanagedType.CustomMarshaler, MarshalType:="Converter")> bytes As Byte()) As Integer
    Declare Function NotText Lib "libc" Alias "strlen" (<MarshalAs(UnmanagedType.VBByRefStr)> ByRef flag As Boolean) As Integer

    Structure Counted
        <MarshalAs(UnmanagedType.BStr)> Public Text As String
    End Structure

    Sub Show(text As String)
        Console.WriteLine(text.Replace(ChrW(0), "0"c))
    End Sub

    Sub Refused(native As Func(Of String, Integer))
        Try
            native("text")
        Catch e As MarshalDirectiveException
            Show(e.Message)
        End Try
    End Sub

    Sub Main()
        Console.WriteLine(Length("né") & " " & Narrow("né") & " " & memcmp("AB", {65, 0, 66, 0, 0, 0}, New IntPtr(6)))

        Dim target = "......", source = "né", before = target
        strcpy(target, source)
        Show(target & " " & source & " " & before)
        target = "......"
        memcpy(target, "abc", New IntPtr(4))
        Show(target)
        target = Nothing
        Console.WriteLine(Same(target).ToInt64() & " " & (target Is Nothing))

        Dim block = Marshal.AllocHGlobal(IntPtr.Size)
        Marshal.StructureToPtr(New Counted With {.Text = "a" & ChrW(0) & "b"}, block, False)
        Dim back = CType(Marshal.PtrToStructure(block, GetType(Counted)), Counted)
        Show(Marshal.ReadInt32(Marshal.ReadIntPtr(block), -4) & " " & back.Text)
        Marshal.DestroyStructure(block, GetType(Counted))
        Marshal.FreeHGlobal(block)

        Dim options = Marshal.StringToHGlobalAnsi("rw"), value As IntPtr
        Console.WriteLine(getsubopt(options, {"ro", "rw", Nothing}, value))

        Refused(AddressOf AsNumber)
        Refused(AddressOf Converted)
        Refused(Function(text) ConvertedBytes({65, 0}))
        Refused(Function(text) NotText(True))
    End Sub
End Module
