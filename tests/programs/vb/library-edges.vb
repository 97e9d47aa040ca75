' The embedded runtime on its less usual arguments, and the operators on Object on their less usual values.
Module Program
    Sub Show(ParamArray values As Object())
        Console.WriteLine(String.Join(" | ", values.Select(Function(value) TypeName(value) & " " & value.ToString())))
    End Sub

    Sub Main()
        Dim leap = #2/29/2020 1:02:03 PM#, boxed As Object = leap
        For Each interval In {"yyyy", "Q", "m", "y", "d", "w", "ww", "h", "n", "s"}
            Dim later = DateAdd(interval, 2.9, leap)
            Show(interval, later.ToString("s"), DateDiff(interval, leap, later))
        Next
        Show(Day(DateAdd(DateInterval.Day, 1, boxed)))

        Show("a[1]" Like "a[[]1]", "[]" Like "[[]]", "ab" Like "a[]b", "a" Like "a[]*[]", "a" Like "a[[]")
        Try
            Show("b" Like "[c-a]")
        Catch e As ArgumentException
            Show("reversed range")
        End Try

        Show(Hex(CSByte(-1)), Hex(-1S), Hex(-1), Hex(-1L), Hex(-1.0), Hex(-1.0E+10), Hex(ULong.MaxValue), Oct(CSByte(-1)))
        Show(Int(3S), Int("-3.5"), Fix(CObj(-3.5F)), Int(CObj(2.5D)), Fix(CObj(7L)))
        Show(Val("1D2"), Val("-.5e1x"), Val("1e+"), Val("1.5.6"), Val("+-1"), Val("&HFFFFg"), Val("&O18"), Val(True))
        Show(TypeName(New Collections.Generic.Dictionary(Of String, Integer())), TypeName(New Integer(1, 1)() {}))
        Show(Len("a"c), InStr(4, "abc", ""), Replace("aaa", "a", "b", 1, Integer.MaxValue))
        Show(StrReverse("a" & ChrW(&H20D7) & "b").IndexOf("a"c), FormatNumber(Long.MaxValue, 0), FormatNumber(Nothing))

        Dim none As Object = Nothing, yes As Object = True, large As Object = 3.0E+38F, friday As Object = DayOfWeek.Friday
        Dim letters As Object = "ab".ToCharArray(), zero As Object = ChrW(0), missing As Object = DBNull.Value
        Show(-none, -yes, TypeName(large * large), TypeName(large * 1), friday Or none)
        Show(letters = "ab", letters + "c", zero = none, missing + "x")
        Dim counter As Object
        For counter = 1 To 2.5
            Show(counter)
        Next
        For counter = DayOfWeek.Monday To DayOfWeek.Tuesday
            Show(counter)
        Next
    End Sub
End Module
