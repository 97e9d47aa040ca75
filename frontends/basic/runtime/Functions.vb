' The numeric, informational and choosing functions of Microsoft.VisualBasic.
Option Strict On
Imports System
Imports System.Globalization
Imports Microsoft.VisualBasic.CompilerServices

Namespace Microsoft.VisualBasic
    Module Conversion
        Function Int(Number As Short) As Short
            Return Number
        End Function

        Function Int(Number As Integer) As Integer
            Return Number
        End Function

        Function Int(Number As Long) As Long
            Return Number
        End Function

        Function Int(Number As Single) As Single
            Return CSng(Math.Floor(Number))
        End Function

        Function Int(Number As Double) As Double
            Return Math.Floor(Number)
        End Function

        Function Int(Number As Decimal) As Decimal
            Return Math.Floor(Number)
        End Function

        Function Int(Number As Object) As Object
            Return Whole(Number, True)
        End Function

        Function Fix(Number As Short) As Short
            Return Number
        End Function

        Function Fix(Number As Integer) As Integer
            Return Number
        End Function

        Function Fix(Number As Long) As Long
            Return Number
        End Function

        Function Fix(Number As Single) As Single
            Return CSng(Math.Truncate(Number))
        End Function

        Function Fix(Number As Double) As Double
            Return Math.Truncate(Number)
        End Function

        Function Fix(Number As Decimal) As Decimal
            Return Math.Truncate(Number)
        End Function

        Function Fix(Number As Object) As Object
            Return Whole(Number, False)
        End Function

        Private Function Whole(number As Object, floors As Boolean) As Object
            Select Case CodeOf(number)
                Case TypeCode.Boolean : Return Convert.ToInt32(number)
                Case TypeCode.Single : Return If(floors, Int(CSng(number)), Fix(CSng(number)))
                Case TypeCode.Decimal : Return If(floors, Int(CDec(number)), Fix(CDec(number)))
                Case TypeCode.Double, TypeCode.String : Return If(floors, Int(CDbl(number)), Fix(CDbl(number)))
            End Select
            Require(IsNumber(CodeOf(number)), "Number")
            Return number
        End Function

        Function Hex(Number As SByte) As String
            Return Digits(NarrowBits(Number), 16)
        End Function

        Function Hex(Number As Short) As String
            Return Digits(NarrowBits(Number), 16)
        End Function

        Function Hex(Number As Integer) As String
            Return Digits(NarrowBits(Number), 16)
        End Function

        Function Hex(Number As Long) As String
            Return Digits(Number, 16)
        End Function

        Function Hex(Number As Object) As String
            Return Digits(NarrowBits(Number), 16)
        End Function

        Function Oct(Number As SByte) As String
            Return Digits(NarrowBits(Number), 8)
        End Function

        Function Oct(Number As Short) As String
            Return Digits(NarrowBits(Number), 8)
        End Function

        Function Oct(Number As Integer) As String
            Return Digits(NarrowBits(Number), 8)
        End Function

        Function Oct(Number As Long) As String
            Return Digits(Number, 8)
        End Function

        Function Oct(Number As Object) As String
            Return Digits(NarrowBits(Number), 8)
        End Function

        Private Function Digits(bits As Long, radix As Integer) As String
            Return Convert.ToString(bits, radix).ToUpperInvariant()
        End Function

        ' A negative number has the bits of its own type, or else those of Integer if it fits that.
        Private Function NarrowBits(number As Object) As Long
            Dim bits = BitsOf(number)
            Select Case CodeOf(number)
                Case TypeCode.SByte : Return bits And &HFF
                Case TypeCode.Int16 : Return bits And &HFFFF
                Case TypeCode.UInt64 : Return bits
                Case Else : Return If(bits < 0 AndAlso bits >= Integer.MinValue, bits And &HFFFFFFFFL, bits)
            End Select
        End Function

        Function Str(Number As Object) As String
            If TypeOf Number Is Boolean Then Return CStr(Number)
            Dim value = If(IsNumber(CodeOf(Number)) AndAlso TypeOf Number IsNot [Enum], Number, CDbl(Number))
            Dim text = DirectCast(value, IFormattable).ToString(Nothing, CultureInfo.InvariantCulture)
            If text(0) <> "-"c Then text = " " & text
            Return If(Mid(text, 2, 2) = "0.", text.Remove(1, 1), text)
        End Function

        ' The number that the text starts with, once its blanks are removed.
        Function Val(InputStr As String) As Double
            Dim text = If(InputStr, "").Replace(" ", "").Replace(vbTab, "").Replace(vbCr, "").Replace(vbLf, "").
                ToUpperInvariant()
            If Left(text, 2) = "&H" OrElse Left(text, 2) = "&O" Then
                Dim last = If(text(1) = "H"c, Skip(text, 2, "0123456789ABCDEF", 16), Skip(text, 2, "01234567", 22))
                Dim number As Double
                If Not TryParseNumber(Left(text, last), number) Then Return 0
                ' The narrowest of Short and Integer that has the bits gives the sign.
                Dim range = If(number < 2 ^ 16, 2 ^ 16, 2 ^ 32)
                Return If(number >= range / 2 AndAlso number < range, number - range, number)
            End If
            Dim point = Skip(text, Skip(text, 0, "+-", 1)), length = Skip(text, Skip(text, point, ".", 1))
            If Left(text, length).Trim("+"c, "-"c, "."c) = "" Then Return 0
            Dim sign = Skip(text, length, "DE", 1), exponent = Skip(text, sign, "+-", 1)
            If sign > length AndAlso Skip(text, exponent) > exponent Then length = Skip(text, exponent)
            Return Double.Parse(Left(text, length).Replace("D"c, "E"c), NumberStyles.Float, CultureInfo.InvariantCulture)
        End Function

        ' The position after a run of the given characters.
        Private Function Skip(text As String, start As Integer, Optional characters As String = "0123456789",
                              Optional most As Integer = Integer.MaxValue) As Integer
            Dim at = start
            While at < text.Length AndAlso at - start < most AndAlso characters.IndexOf(text(at)) >= 0
                at += 1
            End While
            Return at
        End Function

        Function Val(Expression As Object) As Double
            Dim code = CodeOf(Expression)
            Return If(code = TypeCode.Boolean OrElse IsNumber(code), CDbl(Expression), Val(CStr(Expression)))
        End Function

        Function Val(Expression As Char) As Integer
            Return If(Expression >= "0"c AndAlso Expression <= "9"c, AscW(Expression) - AscW("0"c), 0)
        End Function
    End Module

    Module Information
        Function IsNothing(Expression As Object) As Boolean
            Return Expression Is Nothing
        End Function

        Function IsArray(VarName As Object) As Boolean
            Return TypeOf VarName Is Array
        End Function

        Function IsReference(Expression As Object) As Boolean
            Return TypeOf Expression IsNot ValueType
        End Function

        Function IsDBNull(Expression As Object) As Boolean
            Return CodeOf(Expression) = TypeCode.DBNull
        End Function

        Function IsDate(Expression As Object) As Boolean
            Return TypeOf Expression Is Date OrElse TypeOf Expression Is String AndAlso
                Date.TryParse(CStr(Expression), Nothing)
        End Function

        Function IsNumeric(Expression As Object) As Boolean
            Dim code = CodeOf(Expression)
            If code = TypeCode.String OrElse code = TypeCode.Char Then Return TryParseNumber(CStr(Expression), 0)
            Return code = TypeCode.Boolean OrElse IsNumber(code)
        End Function

        Function LBound(Array As Array, Optional Rank As Integer = 1) As Integer
            Return Array.GetLowerBound(Rank - 1)
        End Function

        Function UBound(Array As Array, Optional Rank As Integer = 1) As Integer
            Return Array.GetUpperBound(Rank - 1)
        End Function

        Function TypeName(VarName As Object) As String
            Return If(VarName Is Nothing, "Nothing", KeywordOf(VarName.GetType()))
        End Function
    End Module

    Module Interaction
        Function IIf(Expression As Boolean, TruePart As Object, FalsePart As Object) As Object
            Return If(Expression, TruePart, FalsePart)
        End Function

        Function Choose(Index As Double, ParamArray Choice As Object()) As Object
            Return If(Index >= 1 AndAlso Fix(Index) <= Choice.Length, Choice(CInt(Fix(Index)) - 1), Nothing)
        End Function

        Function Switch(ParamArray VarExpr As Object()) As Object
            Require(VarExpr.Length Mod 2 = 0, "VarExpr")
            For index = 0 To VarExpr.Length - 1 Step 2
                If CBool(VarExpr(index)) Then Return VarExpr(index + 1)
            Next
            Return Nothing
        End Function

        Function Environ(Expression As String) As String
            Return If(Environment.GetEnvironmentVariable(Expression), "")
        End Function
    End Module

    Module VBMath
        ' The generator's 24 bits, relative to the value that it starts with.
        Private state As Integer
        Private Const Start As Integer = &H50000, Mask As Integer = &HFFFFFF

        Function Rnd(Optional Number As Single = 1) As Single
            Dim seed As Long = state Xor Start
            If Number < 0 Then
                seed = BitConverter.ToInt32(BitConverter.GetBytes(Number), 0) And &HFFFFFFFFL
                seed = seed + (seed >> 24) And Mask
            End If
            If Number <> 0 Then seed = seed * 1140671485 + 12820163 And Mask
            state = CInt(seed) Xor Start
            Return CSng(seed / (Mask + 1))
        End Function

        Sub Randomize()
            Randomize(Timer)
        End Sub

        Sub Randomize(Number As Double)
            Dim high = CInt(BitConverter.DoubleToInt64Bits(Number) >> 32)
            state = ((state Xor Start) And &HFF Or ((high Xor high >> 16) And &HFFFF) << 8) Xor Start
        End Sub
    End Module
End Namespace
