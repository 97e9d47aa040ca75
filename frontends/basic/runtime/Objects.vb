' The operators on Object, which choose their type from the values at run time.
Option Strict On
Imports System

Namespace Microsoft.VisualBasic.CompilerServices
    Module ObjectOperators
        ' Negative, zero or positive as the values are ordered, and NaN if they are not.
        Private Function Compare(left As Object, right As Object, ignoreCase As Boolean) As Double
            Dim a = CodeOf(left), b = CodeOf(right)
            If IsText(left) AndAlso IsText(right) Then
                Dim first = TextOf(left, right), second = TextOf(right, left)
                Return If(ignoreCase, CompareText(first, second), String.CompareOrdinal(first, second))
            ElseIf a = TypeCode.DateTime OrElse b = TypeCode.DateTime Then
                Return Date.Compare(CDate(left), CDate(right))
            ElseIf IsLogical(a, b) Then
                Return CInt(CBool(left)) - CInt(CBool(right))
            End If
            Select Case CommonCode("=", left, right)
                Case TypeCode.Single : Return If(CSng(left) = CSng(right), 0, CDbl(CSng(left)) - CSng(right))
                Case TypeCode.Double : Return If(CDbl(left) = CDbl(right), 0, CDbl(left) - CDbl(right))
                Case Else : Return Decimal.Compare(CDec(left), CDec(right))
            End Select
        End Function

        Function Relation(symbol As String, name As String, left As Object, right As Object,
                ignoreCase As Boolean) As Object
            Dim result As Object = Nothing
            If HasObject(left, right) AndAlso TryOperator(name, {left, right}, result) Then Return result
            Dim order = Compare(left, right, ignoreCase)
            Select Case symbol
                Case "=" : Return order = 0
                Case "<>" : Return order <> 0
                Case "<" : Return order < 0
                Case "<=" : Return order <= 0
                Case ">" : Return order > 0
                Case Else : Return order >= 0
            End Select
        End Function

        Function Concatenate(left As Object, right As Object) As Object
            Dim result As Object = Nothing
            If HasObject(left, right) AndAlso TryOperator("op_Concatenate", {left, right}, result) Then Return result
            Return If(TypeOf left Is DBNull, "", CStr(left)) & If(TypeOf right Is DBNull, "", CStr(right))
        End Function

        Function Unary(symbol As String, name As String, operand As Object) As Object
            Dim result As Object = Nothing
            If HasObject(operand, Nothing) AndAlso TryOperator(name, {operand}, result) Then Return result
            If symbol = "Not" AndAlso TypeOf operand Is Boolean Then Return Not CBool(operand)
            Dim code = CommonCode(symbol, operand, operand)
            If symbol = "Not" Then Return FromBits(Not BitsOf(operand), Integral(code), operand, operand)
            If symbol = "+" Then Return ToCode(operand, code)
            Return Binary("*", "", ToCode(operand, code), CSByte(-1))
        End Function

        Function Binary(symbol As String, name As String, left As Object, right As Object) As Object
            Dim result As Object = Nothing
            If HasObject(left, right) AndAlso TryOperator(name, {left, right}, result) Then Return result
            If TypeOf left Is Date AndAlso TypeOf right Is Date AndAlso symbol = "-" Then Return CDate(left) - CDate(right)
            If symbol = "+" AndAlso If(left, right) IsNot Nothing Then
                If IsText(left) AndAlso IsText(right) Then Return TextOf(left, right) & TextOf(right, left)
                If Joins(left, right) OrElse Joins(right, left) Then Return Concatenate(left, right)
            End If
            Dim code = CommonCode(symbol, left, right)
            Select Case symbol
                Case "^" : Return CDbl(left) ^ CDbl(right)
                Case "And", "Or", "Xor" : Return Bitwise(symbol, Integral(code), left, right)
                Case "<<", ">>" : Return Shift(symbol, Integral(CommonCode(symbol, left, left)), left, CInt(right))
                Case "\" : Return Fit(Math.Truncate(Math.Round(CDec(left)) / Math.Round(CDec(right))), Integral(code))
                Case "/"
                    If code <> CodeOf(left) AndAlso code <> CodeOf(right) OrElse code < TypeCode.Single Then
                        code = TypeCode.Double
                    End If
            End Select
            If code = TypeCode.Single Then
                Dim wide = Approximate(symbol, CSng(left), CSng(right))
                Dim overflows = Single.IsInfinity(CSng(wide)) AndAlso
                    Not Single.IsInfinity(CSng(left)) AndAlso Not Single.IsInfinity(CSng(right))
                Return If(overflows, CObj(wide), CObj(CSng(wide)))
            End If
            If code = TypeCode.Double Then Return Approximate(symbol, CDbl(left), CDbl(right))
            Try
                Return Fit(Exact(symbol, CDec(left), CDec(right)), code)
            Catch overflow As OverflowException
                Return Approximate(symbol, CDbl(left), CDbl(right))
            End Try
        End Function

        ' The first value of a loop's counter, in a type that suits the limit and the step too.
        Function FirstCount(start As Object, limit As Object, [step] As Object) As Object
            If HasObject(start, limit) OrElse HasObject([step], Nothing) Then Return start
            If TypeOf start Is [Enum] AndAlso start.GetType() Is limit?.GetType() Then Return start
            Dim wide = ToCode(start, CommonCode("For", start, limit))
            Return ToCode(wide, CommonCode("For", wide, [step]))
        End Function

        Function NextCount(counter As Object, [step] As Object) As Object
            Dim sum = Binary("+", "op_Addition", counter, [step])
            Return If(TypeOf counter Is [Enum], [Enum].ToObject(counter.GetType(), CLng(sum)), sum)
        End Function

        ' Whether an operand is of a type for which the language has no operators of its own.
        Private Function HasObject(left As Object, right As Object) As Boolean
            Return CodeOf(left) = TypeCode.Object OrElse CodeOf(right) = TypeCode.Object
        End Function

        Private Function IsText(value As Object) As Boolean
            Return value Is Nothing OrElse TypeOf value Is String OrElse TypeOf value Is Char OrElse TypeOf value Is Char()
        End Function

        ' Nothing takes the type of the other operand.
        Private Function TextOf(value As Object, other As Object) As String
            Return If(value Is Nothing AndAlso TypeOf other Is Char, vbNullChar, CStr(value) & "")
        End Function

        ' Whether "+" joins two values as text, although one is none.
        Private Function Joins(value As Object, other As Object) As Boolean
            Return TypeOf value Is Date AndAlso (TypeOf other Is Date OrElse TypeOf other Is String) OrElse
                TypeOf value Is DBNull AndAlso TypeOf other Is String
        End Function

        ' Whether a Boolean meets a Boolean, a string or Nothing.
        Private Function IsLogical(a As TypeCode, b As TypeCode) As Boolean
            Dim other = If(a = TypeCode.Boolean, b, a)
            Return (a = TypeCode.Boolean OrElse b = TypeCode.Boolean) AndAlso
                (other = TypeCode.Boolean OrElse other = TypeCode.String OrElse other = TypeCode.Empty)
        End Function

        ' The narrowest numeric type that holds both operands.
        Private Function CommonCode(symbol As String, left As Object, right As Object) As TypeCode
            Dim a = NumericCode(symbol, If(left, right)), b = NumericCode(symbol, If(right, left))
            If TypeOf If(left, right) Is Boolean AndAlso TypeOf If(right, left) Is Boolean Then Return TypeCode.Int16
            Dim low = If(a < b, a, b), high = If(a < b, b, a)
            If high = TypeCode.Decimal AndAlso low >= TypeCode.Single Then Return low
            ' Each unsigned type follows the signed type of its size, and precedes the next wider one.
            If high >= TypeCode.Single OrElse IsSigned(high) OrElse Not IsSigned(low) Then Return high
            Return If(high = TypeCode.UInt64, TypeCode.Decimal, CType(high + 1, TypeCode))
        End Function

        Private Function NumericCode(symbol As String, value As Object) As TypeCode
            Select Case CodeOf(value)
                Case TypeCode.Empty : Return TypeCode.Int32
                Case TypeCode.Boolean : Return TypeCode.SByte
                Case TypeCode.String : Return TypeCode.Double
                Case TypeCode.SByte To TypeCode.Decimal : Return CodeOf(value)
            End Select
            Throw New InvalidCastException("Operator '" & symbol & "' is not defined for an Object of type '" &
                KeywordOf(value.GetType()) & "'.")
        End Function

        Private Function IsSigned(code As TypeCode) As Boolean
            Return (code - TypeCode.SByte) Mod 2 = 0
        End Function

        Private Function Integral(code As TypeCode) As TypeCode
            Return If(code < TypeCode.Single, code, TypeCode.Int64)
        End Function

        Private Function WidthOf(code As TypeCode) As Integer
            Return 8 << (code - TypeCode.SByte) \ 2
        End Function

        Private Function Approximate(symbol As String, a As Double, b As Double) As Double
            Return If(symbol = "+", a + b, If(symbol = "-", a - b,
                If(symbol = "*", a * b, If(symbol = "/", a / b, a Mod b))))
        End Function

        Private Function Exact(symbol As String, a As Decimal, b As Decimal) As Decimal
            Return If(symbol = "+", a + b, If(symbol = "-", a - b,
                If(symbol = "*", a * b, If(symbol = "/", a / b, a Mod b))))
        End Function

        ' A result that overflows its type takes the next wider signed one.
        Private Function Fit(value As Decimal, code As TypeCode) As Object
            While code < TypeCode.Single
                Dim half As Decimal = 1UL << WidthOf(code) - 1
                If If(IsSigned(code), value >= -half AndAlso value < half, value >= 0 AndAlso value < half * 2) Then
                    Return ToCode(value, code)
                End If
                code = CType(code + If(IsSigned(code), 2, 1), TypeCode)
            End While
            Return value
        End Function

        Function BitsOf(value As Object) As Long
            Return If(CodeOf(value) = TypeCode.UInt64, BitConverter.ToInt64(BitConverter.GetBytes(CULng(value)), 0),
                CLng(value))
        End Function

        ' The low bits as a value of a type, or of the enum that both operands are.
        Private Function FromBits(bits As Long, code As TypeCode, left As Object, right As Object) As Object
            Dim spare = 64 - WidthOf(code)
            Dim value = ToCode(If(IsSigned(code), CObj(bits << spare >> spare),
                BitConverter.ToUInt64(BitConverter.GetBytes(bits << spare), 0) >> spare), code)
            Return If(TypeOf left Is [Enum] AndAlso left.GetType() Is right?.GetType(),
                [Enum].ToObject(left.GetType(), value), value)
        End Function

        Private Function Bitwise(symbol As String, code As TypeCode, left As Object, right As Object) As Object
            Dim logical = IsLogical(CodeOf(left), CodeOf(right))
            Dim a = If(logical, CLng(CBool(left)), BitsOf(left)), b = If(logical, CLng(CBool(right)), BitsOf(right))
            Dim bits = If(symbol = "And", a And b, If(symbol = "Or", a Or b, a Xor b))
            Return If(logical, CObj(bits <> 0), FromBits(bits, code, If(left, right), If(right, left)))
        End Function

        Private Function Shift(symbol As String, code As TypeCode, value As Object, count As Integer) As Object
            count = count And WidthOf(code) - 1
            If code = TypeCode.UInt64 AndAlso symbol = ">>" Then Return CULng(value) >> count
            Return FromBits(If(symbol = "<<", BitsOf(value) << count, BitsOf(value) >> count), code, Nothing, Nothing)
        End Function
    End Module
End Namespace
