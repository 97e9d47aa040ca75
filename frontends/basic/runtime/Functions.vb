' The numeric, informational and choosing functions of Microsoft.VisualBasic.
Option Strict On
Imports System
Imports System.Globalization
Imports Microsoft.VisualBasic.CompilerServices

Namespace Microsoft.VisualBasic
    Module Conversion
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

        Function Hex(Number As Object) As String
            Return If(TypeOf Number Is Integer, Hex(CInt(Number)),
                If(TypeOf Number Is Short, Hex(CShort(Number)), Hex(CLng(Number))))
        End Function

        Function Hex(Number As Short) As String
            Return Convert.ToString(Number And &HFFFF, 16).ToUpperInvariant()
        End Function

        Function Hex(Number As Integer) As String
            Return Convert.ToString(Number, 16).ToUpperInvariant()
        End Function

        Function Hex(Number As Long) As String
            Return Convert.ToString(Number, 16).ToUpperInvariant()
        End Function

        Function Oct(Number As Object) As String
            Return If(TypeOf Number Is Integer, Oct(CInt(Number)),
                If(TypeOf Number Is Short, Oct(CShort(Number)), Oct(CLng(Number))))
        End Function

        Function Oct(Number As Short) As String
            Return Convert.ToString(Number And &HFFFF, 8)
        End Function

        Function Oct(Number As Integer) As String
            Return Convert.ToString(Number, 8)
        End Function

        Function Oct(Number As Long) As String
            Return Convert.ToString(Number, 8)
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
            Dim isBits = Left(text, 1) = "&", length = 0, number As Double
            While length < text.Length AndAlso If(isBits, "&HO0123456789ABCDEF", "+-.0123456789E").
                IndexOf(text(length)) >= 0
                length += 1
            End While
            For length = length To 1 Step -1
                If isBits AndAlso TryParseNumber(Left(text, length), number) Then
                    ' The narrowest of Short and Integer that has the bits gives the sign.
                    Dim range = If(number < 2 ^ 16, 2 ^ 16, 2 ^ 32)
                    Return If(number >= range / 2 AndAlso number < range, number - range, number)
                End If
                If Double.TryParse(Left(text, length), NumberStyles.Float, CultureInfo.InvariantCulture, number) Then
                    Return number
                End If
            Next
            Return 0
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
