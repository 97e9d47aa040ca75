# Visual Basic of the sizes that generators write compiles and runs.
ulimit -v 4000000

# prints EXPECTED STATEMENTS [MEMBERS]: in the statements, x is 1.
prints() {
  printf '%s\n' 'Imports System.Console' 'Module P' 'Dim x As Integer = 1' 'Sub Main()' "$2" 'End Sub' "${3:-}" \
    'End Module' >generated.vb
  expect_output ferrule run generated.vb <<<"$1"
}

prints 10001 "WriteLine($(repeat 10000 'x +') x)"
prints 10001 "Dim v As V : v.N = x : WriteLine(($(repeat 10000 'v +') v).N)" 'Structure V
  Dim N As Integer
  Shared Operator +(a As V, b As V) As V
    Return New V With {.N = a.N + b.N}
  End Operator
End Structure'
prints 10000 "Dim s = CStr(x) : WriteLine(($(repeat 10000 's &') Nothing).Length)"
prints 38890 "Const s = $(repeat 10000 '"@" &') \"\" : WriteLine(s.Length)"
prints True "WriteLine($(repeat 10000 'x <> -@ AndAlso') True)"
prints 4999 "x = 4999 : If x < 0 Then $(echo; repeat 5000 'ElseIf x = @ Then\nWriteLine(@)') : End If"
prints 99999 "Dim a = { $(repeat 100000 '@,') 0 } : WriteLine(a(a.Length - 2))"
prints 1 "WriteLine(CStr(x)$(run_of 10000 '.Trim()'))"
prints 1001 "WriteLine(Enumerable.Repeat(x, 1)$(run_of 1000 '.Select(Function(n) n + 1)').Sum())"
prints -9999 "x = 9999 : Select Case x $(echo; repeat 10000 'Case @ : x = -@') : End Select : WriteLine(x)"
prints 10001 "Dim v0 = x : $(repeat 10000 'Dim v~ = v@ + 1') : WriteLine(v10000)"
prints 1000 'WriteLine(New C1000().M())' "Class C0
  Overridable Function M() As Integer
    Return 0
  End Function
End Class
$(repeat 1000 'Class C~ : Inherits C@\nOverrides Function M() As Integer\nReturn MyBase.M() + 1\nEnd Function\nEnd Class')"
prints 7777 'M(New C7777())' "$(repeat 10000 'Class C@ : End Class\nSub M(c As C@)\nWriteLine(@)\nEnd Sub')"
