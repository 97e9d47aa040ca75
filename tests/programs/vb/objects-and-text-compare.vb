Option Compare Text
Option Explicit Off
Module Program
    Enum Size
        Small = 1
    End Enum
    Function Unbox(Of T)(value As Object) As T
        Return CType(value, T)
    End Function
    Sub Main()
        Dim one As Object = 1, word As Object = "word", half As Object = 0.5, none As Object
        Console.WriteLine((one = 1) & " " & (one < half) & " " & (word = "WORD") & " " & (none = 0) & " " & (none = "") & " " & (one = "1"))
        Console.WriteLine(word & one & half & none & CObj(Size.Small) & DBNull.Value)
        Console.WriteLine(("a" = "A") & " " & ("a" < "B") & " " & ("Abc" Like "a*") & " " & InStr("Hello", "L"))
        Select Case word
            Case "Word" : Console.WriteLine("matched")
            Case Else : Console.WriteLine("missed")
        End Select
        Console.WriteLine(CByte(CObj(True)) & " " & CShort(CObj("7.5")) & " " & CULng(CObj("18446744073709551615")) & " " & CType(one, Size).ToString())
        Console.WriteLine(Unbox(Of Long)(one) & Unbox(Of String)(half) & Unbox(Of Integer)(Nothing) & CInt("42") & CDate("2001-02-03").Month)
        count% = 2 : label = "n"
        count += 1
        Console.WriteLine(label & count)
        Console.WriteLine((one + one) & " " & (one + half) & " " & (word + word) & " " & (one / 4) & " " & TypeName(one * 2S) & " " & (-half) & " " & (Not one) & " " & (7 \ one) & " " & (one Or 6))
        Dim big As Object = Integer.MaxValue
        big += 1
        Console.WriteLine(big & TypeName(big) & TypeName(one + 1D) & TypeName(CObj(CByte(1)) + CByte(1)) & (CObj(True) And False) & (half ^ 2) & (CObj(7) Mod 4) & (one << 3) & ("1" + one))
        Dim counter As Object
        For counter = 3 To 1 Step -1 : Console.Write(counter) : Next
        Console.WriteLine(TypeName(-CObj(CByte(3))) & (CObj(Size.Small) Or CObj(Size.Small)).ToString() & (Not CObj(CByte(1))) & (CObj(-8S) >> 1) & TypeName(CObj(1UL) + -1))
    End Sub
End Module
