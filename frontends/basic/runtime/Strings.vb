' The constants and string functions of Microsoft.VisualBasic. Positions count from 1.
Option Strict On
Imports System
Imports System.Globalization
Imports System.Text
Imports Microsoft.VisualBasic.CompilerServices

Namespace Microsoft.VisualBasic
    Enum CompareMethod
        Binary
        Text
    End Enum

    Module Constants
        Public Const vbCr As String = ChrW(13), vbLf As String = ChrW(10), vbCrLf As String = vbCr & vbLf
        Public Const vbNewLine As String = vbCrLf, vbTab As String = ChrW(9), vbBack As String = ChrW(8)
        Public Const vbFormFeed As String = ChrW(12), vbVerticalTab As String = ChrW(11)
        Public Const vbNullChar As String = ChrW(0), vbNullString As String = Nothing
        Public Const vbBinaryCompare As CompareMethod = CompareMethod.Binary
        Public Const vbTextCompare As CompareMethod = CompareMethod.Text
    End Module

    NotInheritable Class ControlChars
        Public Const Cr As Char = ChrW(13), Lf As Char = ChrW(10), CrLf As String = Cr & Lf, NewLine As String = CrLf
        Public Const Tab As Char = ChrW(9), Back As Char = ChrW(8), FormFeed As Char = ChrW(12)
        Public Const VerticalTab As Char = ChrW(11)
        Public Const NullChar As Char = ChrW(0), Quote As Char = """"c
    End Class

    Module Strings
        Function AscW([String] As Char) As Integer
            Return AscW([String])
        End Function

        Function AscW([String] As String) As Integer
            Require([String] <> "", "String")
            Return AscW([String](0))
        End Function

        Function Asc([String] As Char) As Integer
            Return If(AscW([String]) < 256, AscW([String]), AscW("?"c))
        End Function

        Function Asc([String] As String) As Integer
            Return Asc(ChrW(AscW([String])))
        End Function

        Function ChrW(CharCode As Integer) As Char
            Require(CharCode >= -32768 AndAlso CharCode <= 65535, "CharCode")
            Return Convert.ToChar(CharCode And &HFFFF)
        End Function

        Function Chr(CharCode As Integer) As Char
            Require(CharCode >= 0 AndAlso CharCode <= 255, "CharCode")
            Return Convert.ToChar(CharCode)
        End Function

        Function Len(Expression As String) As Integer
            Return If(Expression, "").Length
        End Function

        Function Len(Expression As Char) As Integer
            Return 2
        End Function

        ' Of anything but a string, the size in bytes.
        Function Len(Expression As Object) As Integer
            Select Case CodeOf(Expression)
                Case TypeCode.SByte, TypeCode.Byte : Return 1
                Case TypeCode.Boolean, TypeCode.Char, TypeCode.Int16, TypeCode.UInt16 : Return 2
                Case TypeCode.Int32, TypeCode.UInt32, TypeCode.Single : Return 4
                Case TypeCode.Empty, TypeCode.String, TypeCode.Object : Return Len(CStr(Expression))
                Case Else : Return 8
            End Select
        End Function

        Function Left(str As String, Length As Integer) As String
            Return Mid(str, 1, Length)
        End Function

        Function Right(str As String, Length As Integer) As String
            Require(Length >= 0, "Length")
            Return If(str, "").Substring(Math.Max(Len(str) - Length, 0))
        End Function

        Function Mid(str As String, Start As Integer) As String
            Return If(str Is Nothing, Nothing, Mid(str, Start, str.Length))
        End Function

        Function Mid(str As String, Start As Integer, Length As Integer) As String
            Require(Start >= 1, "Start")
            Require(Length >= 0, "Length")
            Return If(Start > Len(str), "", str.Substring(Start - 1, Math.Min(Length, str.Length - Start + 1)))
        End Function

        Function GetChar(str As String, Index As Integer) As Char
            Require(Index >= 1 AndAlso Index <= Len(str), "Index")
            Return str(Index - 1)
        End Function

        Function Trim(str As String) As String
            Return LTrim(RTrim(str))
        End Function

        Function LTrim(str As String) As String
            Return If(str, "").TrimStart(" "c, ChrW(&H3000))
        End Function

        Function RTrim(str As String) As String
            Return If(str, "").TrimEnd(" "c, ChrW(&H3000))
        End Function

        Function LSet(Source As String, Length As Integer) As String
            Return Left(Source, Length).PadRight(Length)
        End Function

        Function RSet(Source As String, Length As Integer) As String
            Return Left(Source, Length).PadLeft(Length)
        End Function

        Function UCase(Value As String) As String
            Return If(Value, "").ToUpper()
        End Function

        Function UCase(Value As Char) As Char
            Return Char.ToUpper(Value)
        End Function

        Function LCase(Value As String) As String
            Return Value?.ToLower()
        End Function

        Function LCase(Value As Char) As Char
            Return Char.ToLower(Value)
        End Function

        Function Space(Number As Integer) As String
            Return StrDup(Number, " "c)
        End Function

        Function StrDup(Number As Integer, Character As Char) As String
            Require(Number >= 0, "Number")
            Return New String(Character, Number)
        End Function

        Function StrDup(Number As Integer, Character As String) As String
            Return StrDup(Number, ChrW(AscW(Character)))
        End Function

        ' A letter keeps its combining marks, and a surrogate pair its order.
        Function StrReverse(Expression As String) As String
            Dim result As New StringBuilder, last = Len(Expression)
            For first = last - 1 To 0 Step -1
                If first = 0 OrElse Not (Char.IsLowSurrogate(Expression(first)) OrElse IsMark(Expression, first)) Then
                    result.Append(Expression, first, last - first)
                    last = first
                End If
            Next
            Return result.ToString()
        End Function

        Private Function IsMark(text As String, index As Integer) As Boolean
            Dim category = Char.GetUnicodeCategory(text, index)
            Return category >= UnicodeCategory.NonSpacingMark AndAlso category <= UnicodeCategory.EnclosingMark
        End Function

        Private Function Comparison(Compare As CompareMethod) As StringComparison
            Return If(Compare = CompareMethod.Text, StringComparison.CurrentCultureIgnoreCase, StringComparison.Ordinal)
        End Function

        Function StrComp(String1 As String, String2 As String,
                         Optional Compare As CompareMethod = CompareMethod.Binary) As Integer
            Return Math.Sign(String.Compare(If(String1, ""), If(String2, ""), Comparison(Compare)))
        End Function

        Function InStr(String1 As String, String2 As String,
                       Optional Compare As CompareMethod = CompareMethod.Binary) As Integer
            Return InStr(1, String1, String2, Compare)
        End Function

        Function InStr(Start As Integer, String1 As String, String2 As String,
                       Optional Compare As CompareMethod = CompareMethod.Binary) As Integer
            Require(Start >= 1, "Start")
            If String1 <> "" AndAlso String2 = "" Then Return Start
            Return If(Start > Len(String1), 0, String1.IndexOf(String2, Start - 1, Comparison(Compare)) + 1)
        End Function

        Function InStrRev(StringCheck As String, StringMatch As String, Optional Start As Integer = -1,
                          Optional Compare As CompareMethod = CompareMethod.Binary) As Integer
            Require(Start >= 1 OrElse Start = -1, "Start")
            If Start = -1 Then Start = Len(StringCheck)
            If Start = 0 OrElse Start > Len(StringCheck) Then Return 0
            Return If(StringMatch = "", Start, Left(StringCheck, Start).LastIndexOf(StringMatch,
                Comparison(Compare)) + 1)
        End Function

        Function Replace(Expression As String, Find As String, Replacement As String, Optional Start As Integer = 1,
                         Optional Count As Integer = -1,
                         Optional Compare As CompareMethod = CompareMethod.Binary) As String
            Require(Count >= -1, "Count")
            Dim rest = Mid(Expression, Start)
            If rest = "" Then Return Nothing
            Dim limit = If(Count = -1, -1, Math.Min(Count, rest.Length) + 1)
            Return String.Join(If(Replacement, ""), Split(rest, Find, limit, Compare))
        End Function

        Function Split(Expression As String, Optional Delimiter As String = " ", Optional Limit As Integer = -1,
                       Optional Compare As CompareMethod = CompareMethod.Binary) As String()
            Expression = If(Expression, "")
            Dim parts As New Collections.Generic.List(Of String), start = 0
            While Delimiter <> "" AndAlso parts.Count + 1 <> Limit
                Dim found = Expression.IndexOf(Delimiter, start, Comparison(Compare))
                If found < 0 Then Exit While
                parts.Add(Expression.Substring(start, found - start))
                start = found + Delimiter.Length
            End While
            parts.Add(Expression.Substring(start))
            Return parts.ToArray()
        End Function

        Function Join(SourceArray As String(), Optional Delimiter As String = " ") As String
            Return If(SourceArray Is Nothing OrElse SourceArray.Length = 0, Nothing,
                String.Join(Delimiter, SourceArray))
        End Function

        Function Join(SourceArray As Object(), Optional Delimiter As String = " ") As String
            Dim texts(SourceArray.Length - 1) As String
            For index = 0 To texts.Length - 1
                texts(index) = CStr(SourceArray(index))
            Next
            Return Join(texts, Delimiter)
        End Function

        Function Filter(Source As String(), Match As String, Optional Include As Boolean = True,
                        Optional Compare As CompareMethod = CompareMethod.Binary) As String()
            If Match = "" Then Return Nothing
            Dim kept As New Collections.Generic.List(Of String)
            For Each text As String In Source
                If text IsNot Nothing AndAlso text.IndexOf(Match, Comparison(Compare)) >= 0 = Include Then
                    kept.Add(text)
                End If
            Next
            Return kept.ToArray()
        End Function

        Function Format(Expression As Object, Optional Style As String = "") As String
            If Expression Is Nothing Then Return ""
            Select Case If(Style, "").ToLowerInvariant()
                Case "", "general number", "general date"
                    Return If(CodeOf(Expression) = TypeCode.Object, Expression.ToString(), CStr(Expression))
                Case "yes/no" : Return If(CBool(Expression), "Yes", "No")
                Case "on/off" : Return If(CBool(Expression), "On", "Off")
                Case "true/false" : Return CStr(CBool(Expression))
                Case "fixed" : Return CDbl(Expression).ToString("0.00")
                Case "standard" : Return CDbl(Expression).ToString("N2")
                Case "currency" : Return CDbl(Expression).ToString("C")
                Case "percent" : Return CDbl(Expression).ToString("0.00%")
                Case "scientific" : Return CDbl(Expression).ToString("0.00E+00")
                Case "long date", "medium date" : Return CDate(Expression).ToString("D")
                Case "short date" : Return CDate(Expression).ToString("d")
                Case "long time", "medium time" : Return CDate(Expression).ToString("T")
                Case "short time" : Return CDate(Expression).ToString("t")
            End Select
            Dim formattable = TryCast(Expression, IFormattable)
            Return If(formattable Is Nothing, CStr(Expression), formattable.ToString(Style, Nothing))
        End Function

        Function FormatNumber(Expression As Object, Optional NumDigitsAfterDecimal As Integer = -1) As String
            Return FormatDigits(Expression, "N", NumDigitsAfterDecimal)
        End Function

        Function FormatCurrency(Expression As Object, Optional NumDigitsAfterDecimal As Integer = -1) As String
            Return FormatDigits(Expression, "C", NumDigitsAfterDecimal)
        End Function

        Function FormatPercent(Expression As Object, Optional NumDigitsAfterDecimal As Integer = -1) As String
            Return If(Expression Is Nothing, "", FormatNumber(CDbl(Expression) * 100, NumDigitsAfterDecimal) & "%")
        End Function

        Private Function FormatDigits(value As Object, style As String, digits As Integer) As String
            If value Is Nothing Then Return ""
            If digits >= 0 Then style &= digits
            Dim isExact = TypeOf value Is Decimal OrElse TypeOf value Is Long OrElse TypeOf value Is ULong
            Return If(isExact, CDec(value).ToString(style), CDbl(value).ToString(style))
        End Function
    End Module
End Namespace
