' Finds the user-defined operator that values of type Object have at run time.
Option Strict On
Imports System
Imports System.Reflection

Namespace Microsoft.VisualBasic.CompilerServices
    Module UserOperators
        ' Whether the operands' types declare an operator that takes them, and if so its result.
        Function TryOperator(name As String, operands As Object(), ByRef result As Object) As Boolean
            Dim best As MethodInfo = Nothing, bestDistance = Integer.MaxValue
            For Each operand In operands
                If operand Is Nothing Then Continue For
                For Each method In operand.GetType().GetMethods(
                    BindingFlags.Public Or BindingFlags.Static Or BindingFlags.FlattenHierarchy)
                    If method.Name <> name OrElse method.GetParameters().Length <> operands.Length Then Continue For
                    Dim total = 0
                    For Each parameter In method.GetParameters()
                        total += Distance(operands(parameter.Position), parameter.ParameterType)
                    Next
                    If total < Math.Min(bestDistance, Unfit) Then best = method : bestDistance = total
                Next
            Next
            If best Is Nothing Then Return False
            result = Invoke(best, operands)
            Return True
        End Function

        Private Const Unfit As Integer = 10000

        ' How far a value must be converted: not at all, to a base or a wider number, or by narrowing.
        Private Function Distance(value As Object, target As Type) As Integer
            If value Is Nothing Then Return 1
            If target.IsInstanceOfType(value) Then
                Dim steps = 0, current = value.GetType()
                While current IsNot Nothing AndAlso current IsNot target
                    steps += 1
                    current = current.BaseType
                End While
                Return If(target Is GetType(Object), 50, steps)
            End If
            Dim given = CodeOf(value), wanted = Type.GetTypeCode(target)
            If target.IsEnum OrElse Not IsNumber(wanted) Then Return Unfit
            If IsNumber(given) Then Return If(given <= wanted, wanted - given, 100)
            Return If(given = TypeCode.String, 100, Unfit)
        End Function

        Private Function Invoke(method As MethodInfo, operands As Object()) As Object
            For Each parameter In method.GetParameters()
                Dim value = operands(parameter.Position), target = parameter.ParameterType
                If value IsNot Nothing AndAlso Not target.IsInstanceOfType(value) Then
                    operands(parameter.Position) = ToCode(value, Type.GetTypeCode(target))
                End If
            Next
            Try
                Return method.Invoke(Nothing, operands)
            Catch wrapper As TargetInvocationException
                Throw wrapper.InnerException
            End Try
        End Function
    End Module
End Namespace
