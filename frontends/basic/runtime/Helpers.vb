' What the compiler calls for conversions, comparisons and statements that have no instruction.
Option Strict On
Imports System
Imports System.Globalization

Namespace Microsoft.VisualBasic.CompilerServices
    ' Marks a class as a module for other compilations.
    NotInheritable Class StandardModuleAttribute
        Inherits Attribute
    End Class

    Module Helpers
        Function CodeOf(value As Object) As TypeCode
            Return If(value Is Nothing, TypeCode.Empty, Type.GetTypeCode(value.GetType()))
        End Function

        Function IsNumber(code As TypeCode) As Boolean
            Return code >= TypeCode.SByte AndAlso code <= TypeCode.Decimal
        End Function

        Private Function Invalid(value As Object, target As String) As Exception
            Dim text = TryCast(value, String)
            Dim source = If(text IsNot Nothing, "string """ & text & """", "type '" & KeywordOf(value.GetType()) & "'")
            Return New InvalidCastException("Conversion from " & source & " to type '" & target & "' is not valid.")
        End Function

        Function KeywordOf(kind As Type) As String
            Dim ranks = ""
            While kind.IsArray
                ranks &= "(" & New String(","c, kind.GetArrayRank() - 1) & ")"
                kind = kind.GetElementType()
            End While
            If ranks <> "" Then Return KeywordOf(kind) & ranks
            Dim mark = kind.Name.IndexOf("`"c)
            If kind.IsGenericType AndAlso mark >= 0 Then
                Dim arguments = Array.ConvertAll(kind.GetGenericArguments(), AddressOf KeywordOf)
                Return kind.Name.Remove(mark) & "(Of " & String.Join(",", arguments) & ")"
            End If
            If kind.IsEnum Then Return kind.Name
            Select Case Type.GetTypeCode(kind)
                Case TypeCode.Int16 : Return "Short"
                Case TypeCode.UInt16 : Return "UShort"
                Case TypeCode.Int32 : Return "Integer"
                Case TypeCode.UInt32 : Return "UInteger"
                Case TypeCode.Int64 : Return "Long"
                Case TypeCode.UInt64 : Return "ULong"
                Case TypeCode.DateTime : Return "Date"
                Case Else : Return kind.Name
            End Select
        End Function

        ' Reads text such as "&HFF" or "&O17".
        Private Function TryParseBits(text As String, ByRef bits As Long) As Boolean
            text = text.Trim()
            If text.Length < 3 OrElse text(0) <> "&"c Then Return False
            Dim letter = Char.ToUpperInvariant(text(1))
            If letter <> "H"c AndAlso letter <> "O"c Then Return False
            Dim width = If(letter = "H"c, 4, 3)
            For Each digit In text.Substring(2)
                Dim value = "0123456789ABCDEF".IndexOf(Char.ToUpperInvariant(digit))
                If value < 0 OrElse value >> width <> 0 OrElse bits >> 64 - width <> 0 Then Return False
                bits = bits << width Or value
            Next
            Return True
        End Function

        Function TryParseNumber(text As String, ByRef number As Double) As Boolean
            Dim bits As Long
            If Not TryParseBits(text, bits) Then Return Double.TryParse(text, NumberStyles.Any, Nothing, number)
            number = bits
            Return True
        End Function

        Private Function NumberOf(value As Object, target As String) As Double
            Dim code = CodeOf(value), number As Double
            If code = TypeCode.Empty Then Return 0
            If code = TypeCode.Boolean Then Return If(DirectCast(value, Boolean), -1, 0)
            If IsNumber(code) Then Return Convert.ToDouble(value)
            If code = TypeCode.String AndAlso TryParseNumber(DirectCast(value, String), number) Then Return number
            Throw Invalid(value, target)
        End Function

        Private Function ExactNumberOf(value As Object, target As String) As Decimal
            Dim code = CodeOf(value), bits As Long, number As Decimal
            If IsNumber(code) Then Return Convert.ToDecimal(value)
            If code = TypeCode.String Then
                Dim text = DirectCast(value, String)
                If TryParseBits(text, bits) Then Return bits
                If Decimal.TryParse(text, NumberStyles.Any, Nothing, number) Then Return number
            End If
            Return CDec(NumberOf(value, target))
        End Function

        Function ToDouble(value As Object) As Double
            Return If(TypeOf value Is Double, DirectCast(value, Double), NumberOf(value, "Double"))
        End Function

        Function ToDecimal(value As Object) As Decimal
            Return ExactNumberOf(value, "Decimal")
        End Function

        Function ToInteger(value As Object) As Integer
            Return If(TypeOf value Is Integer, DirectCast(value, Integer), CInt(NumberOf(value, "Integer")))
        End Function

        Function ToLong(value As Object) As Long
            If TypeOf value Is Long Then Return DirectCast(value, Long)
            If TypeOf value Is Double OrElse TypeOf value Is Single Then Return CLng(Convert.ToDouble(value))
            Return CLng(ExactNumberOf(value, "Long"))
        End Function

        ' True has all the bits of the unsigned type set.
        Function ToUnsigned(value As Object, allBits As ULong) As ULong
            If TypeOf value Is Boolean Then Return If(DirectCast(value, Boolean), allBits, 0UL)
            If TypeOf value Is Double OrElse TypeOf value Is Single Then Return CULng(Convert.ToDouble(value))
            Return CULng(ExactNumberOf(value, If(allBits = 255UL, "Byte", "ULong")))
        End Function

        Function ToBoolean(value As Object) As Boolean
            If TypeOf value Is Boolean Then Return DirectCast(value, Boolean)
            Dim text = TryCast(value, String)
            If String.Equals(text, "True", StringComparison.OrdinalIgnoreCase) Then Return True
            If String.Equals(text, "False", StringComparison.OrdinalIgnoreCase) Then Return False
            Return NumberOf(value, "Boolean") <> 0
        End Function

        Function ToChar(value As Object) As Char
            If TypeOf value Is Char Then Return DirectCast(value, Char)
            Dim text = TryCast(value, String)
            If text Is Nothing AndAlso value IsNot Nothing Then Throw Invalid(value, "Char")
            Return If(text = "", Nothing, text(0))
        End Function

        Function ToChars(value As Object) As Char()
            Return If(TryCast(value, Char()), If(ToText(value), "").ToCharArray())
        End Function

        Function ToDate(value As Object) As Date
            If value Is Nothing Then Return Nothing
            If TypeOf value Is Date Then Return DirectCast(value, Date)
            Const Styles = DateTimeStyles.AllowWhiteSpaces Or DateTimeStyles.NoCurrentDateDefault
            Dim text = TryCast(value, String), result As Date
            If text IsNot Nothing AndAlso Date.TryParse(text.Trim("#"c), Nothing, Styles, result) Then Return result
            Throw Invalid(value, "Date")
        End Function

        Function DateToText(value As Date) As String
            If value.Ticks < TimeSpan.TicksPerDay Then Return value.ToString("T")
            Return value.ToString(If(value.Ticks Mod TimeSpan.TicksPerDay = 0, "d", "G"))
        End Function

        Function ToText(value As Object) As String
            If value Is Nothing OrElse TypeOf value Is String Then Return DirectCast(value, String)
            If TypeOf value Is Char() Then Return New String(DirectCast(value, Char()))
            If TypeOf value Is [Enum] Then Return DirectCast(value, [Enum]).ToString("D")
            If TypeOf value Is Date Then Return DateToText(DirectCast(value, Date))
            If CodeOf(value) < TypeCode.Boolean Then Throw Invalid(value, "String")
            Return value.ToString()
        End Function

        Function ToAny(Of T)(value As Object) As T
            If value Is Nothing Then Return Nothing
            If TypeOf value IsNot T Then value = ToCode(value, Type.GetTypeCode(GetType(T)))
            Return DirectCast(value, T)
        End Function

        Function ToCode(value As Object, code As TypeCode) As Object
            Select Case code
                Case TypeCode.Boolean : Return CBool(value)
                Case TypeCode.Char : Return CChar(value)
                Case TypeCode.SByte : Return CSByte(value)
                Case TypeCode.Byte : Return CByte(value)
                Case TypeCode.Int16 : Return CShort(value)
                Case TypeCode.UInt16 : Return CUShort(value)
                Case TypeCode.Int32 : Return CInt(value)
                Case TypeCode.UInt32 : Return CUInt(value)
                Case TypeCode.Int64 : Return CLng(value)
                Case TypeCode.UInt64 : Return CULng(value)
                Case TypeCode.Single : Return CSng(value)
                Case TypeCode.Double : Return CDbl(value)
                Case TypeCode.Decimal : Return CDec(value)
                Case TypeCode.DateTime : Return CDate(value)
                Case TypeCode.String : Return CStr(value)
                Case Else : Return value
            End Select
        End Function

        Function CompareText(left As String, right As String) As Integer
            Return String.Compare(If(left, ""), If(right, ""), StringComparison.CurrentCultureIgnoreCase)
        End Function

        Function IsLike(text As String, pattern As String, ignoreCase As Boolean) As Boolean
            text = If(text, "")
            pattern = If(pattern, "")
            If ignoreCase Then text = text.ToUpper() : pattern = pattern.ToUpper()
            ' After a mismatch, the last "*" takes one more character.
            Dim at = 0, position = 0, afterStar = -1, starEnd = 0
            While at < text.Length
                If position < pattern.Length AndAlso pattern(position) = "*"c Then
                    position += 1 : afterStar = position : starEnd = at
                ElseIf String.CompareOrdinal(pattern, position, "[]", 0, 2) = 0 Then
                    position += 2
                ElseIf position < pattern.Length AndAlso MatchesOne(text(at), pattern, position) Then
                    at += 1
                ElseIf afterStar < 0 Then
                    Return False
                Else
                    starEnd += 1 : at = starEnd : position = afterStar
                End If
            End While
            Return pattern.Substring(position).Replace("[]", "").Trim("*"c).Length = 0
        End Function

        ' Tests a character against the element at a position of a pattern, and moves past that element.
        Private Function MatchesOne(character As Char, pattern As String, ByRef position As Integer) As Boolean
            Dim first = pattern(position)
            position += 1
            If first = "#"c Then Return Char.IsDigit(character)
            If first <> "["c Then Return first = "?"c OrElse first = character
            Dim last = pattern.IndexOf("]"c, position), found = False
            Require(last >= 0, "Pattern")
            Dim negated = pattern(position) = "!"c AndAlso position + 1 < last
            If negated Then position += 1
            While position < last
                Dim width = If(position + 2 < last AndAlso pattern(position + 1) = "-"c, 2, 0)
                Require(pattern(position) <= pattern(position + width), "Pattern")
                If character >= pattern(position) AndAlso character <= pattern(position + width) Then found = True
                position += width + 1
            End While
            position += 1
            Return found <> negated
        End Function

        ' ReDim Preserve: copies what fits of each row.
        Function Preserve(old As Array, fresh As Array) As Array
            If old Is Nothing Then Return fresh
            If old.Rank <> fresh.Rank Then
                Throw New InvalidCastException("'ReDim' cannot change the number of dimensions.")
            End If
            Dim last = old.Rank - 1
            For dimension = 0 To last - 1
                If old.GetLength(dimension) <> fresh.GetLength(dimension) Then
                    Throw New ArrayTypeMismatchException("'ReDim' can only change the rightmost dimension.")
                End If
            Next
            Dim oldWidth = old.GetLength(last), width = fresh.GetLength(last)
            If oldWidth = 0 Then Return fresh
            For row = 0 To old.Length \ oldWidth - 1
                Array.Copy(old, row * oldWidth, fresh, row * width, Math.Min(oldWidth, width))
            Next
            Return fresh
        End Function

        ' The Mid statement.
        Function Overwrite(text As String, start As Integer, length As Integer, value As String) As String
            Require(start >= 1 AndAlso start <= If(text, "").Length, "Start")
            Require(length >= 0, "Length")
            value = If(value, "")
            length = Math.Min(Math.Min(length, value.Length), text.Length - start + 1)
            Return text.Substring(0, start - 1) & value.Substring(0, length) & text.Substring(start - 1 + length)
        End Function

        Sub Require(condition As Boolean, argument As String)
            If Not condition Then Throw New ArgumentException("Argument '" & argument & "' is not a valid value.")
        End Sub
    End Module
End Namespace
