Module Program
    Sub Show(ParamArray items As Object())
        For Each item In items
            Console.Write(If(item, "Nothing").ToString() & "|")
        Next
        Console.WriteLine()
    End Sub
    Function Attempt(f As Func(Of Object)) As Object
        Try
            Return f()
        Catch e As Exception
            Return e.GetType().Name
        End Try
    End Function
    Sub Main()
        Dim text = "Hello, World", none As String = Nothing
        Show(Len(text), Len(none), Len(5), Left(text, 4), Left(text, 40), Right(text, 5), Mid(text, 8), Mid(text, 2, 3), Mid(text, 99), Mid(none, 1))
        Show(Attempt(Function() Left(text, -1)), Attempt(Function() Mid(text, 0, 1)), Attempt(Function() Asc(none)), Strings.Left(text, 1), Microsoft.VisualBasic.Right(text, 1))
        Show(InStr(text, "o"), InStr(6, text, "o"), InStr(text, "WORLD"), InStr(text, "WORLD", CompareMethod.Text), InStr(text, ""), InStr(none, "a"))
        Show(InStrRev(text, "o"), InStrRev(text, "o", 6), InStrRev(text, "z"), StrComp("a", "B"), StrComp("a", "B", vbTextCompare), StrComp(none, ""))
        Show(UCase(text), LCase(text), UCase("x"c), Trim("  a b  "), LTrim("  a "), RTrim(" a  "), Space(2), StrDup(3, "ab"), StrReverse(text), LSet("ab", 4), RSet("ab", 4))
        Show(Replace(text, "l", "L"), Replace(text, "l", "", 4), Replace(text, "l", "_", 1, 2), Replace("", "a", "b"), Replace(text, "", "b"), GetChar(text, 2))
        Show(Join(Split("a b  c"), "-"), Split("a,b,c", ",", 2)(1), Split("", ",").Length, Join(New Object() {1, "b", 2.5}), Join(Filter({"ab", "bc", "cd"}, "b"), "+"))
        Show(Asc("A"), AscW(text), Chr(66), ChrW(67), Hex(255), Hex(-1), Hex(-1S), Hex(2L ^ 0 + 9L), Oct(8), Str(5), Str(-0.5), Str(True))
        Show(Val("12abc"), Val(" 1 2 .5e1x"), Val("&HFFFF"), Val("x"), Val("-3-4"), Val("7"c), Int(-2.5), Fix(-2.5), Int(2.5D), Fix(7))
        Show(IsNumeric("12"), IsNumeric("1x"), IsNumeric(2.5), IsNumeric(Nothing), IsNothing(none), IsArray({1}), IsDate("2001-02-03"), IsDate("never"))
        Show(TypeName(1), TypeName(1L), TypeName(""), TypeName(Nothing), TypeName(New Integer(1, 1) {}), TypeName(#1/1/2000#), UBound({1, 2, 3}), LBound({1}))
        Show(IIf(True, 1, 2), Choose(2, "a", "b"), Choose(3, "a", "b"), Switch(False, 1, True, 2))
        Show(Format(1234.5, "0.00"), Format(0.256, "Percent"), Format(3, "Fixed"), Format(1, "Yes/No"), Format(#3/4/2005#, "yyyy-MM-dd"), FormatNumber(1234.567, 1), FormatPercent(0.5, 0))
        Dim day1 = DateSerial(2000, 14, 3)
        Show(Year(day1), Month(day1), Day(day1), Weekday(day1), MonthName(2), Hour(TimeSerial(1, 90, 0)), DateDiff(DateInterval.Month, #1/31/2000#, day1), DateAdd(DateInterval.Day, 30, day1).Month)
        Show(CInt(Rnd() * 1000), CInt(Rnd() * 1000), CInt(Rnd(0) * 1000), CInt(Rnd(-1) * 1000), Now.Year > 2000)
        Show("abc" Like "a*", "abc" Like "a?d", "a1" Like "[a-c]#", "d1" Like "[!a-c]#", "" Like "*", "ab" Like "*b*", "a*b" Like "a[*]b", "Abc" Like "a*", none Like "")
        Mid(text, 1, 2) = "JEFF" : Mid(text, 11) = "kers"
        Show(text, ControlChars.Quote, vbCrLf.Length, vbNullString)
    End Sub
End Module
