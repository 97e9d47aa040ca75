# Microsoft's client of the Debug Adapter Protocol sets a breakpoint in Visual Basic, steps into C# and reads a local.
# adapter.js goes on through the other requests.

cat >shapes.cs <<'EOF'
using System.Collections.Generic;
public class Square {
    public List<int> Sides = new List<int>();
    public int Area(int side) {
        int area = side * side;
        Sides.Add(side);
        return area;
    }
}
EOF
cat >app.vb <<'EOF'
Module App
    Function Main(arguments As String()) As Integer
        Dim shape As New Square()
        For side = 1 To 4
            Console.WriteLine("é " & shape.Area(side))
        Next
        If arguments.Length = 0 Then Return 3
        If arguments(0) = "wait" Then Threading.Thread.Sleep(-1)
        Throw New InvalidOperationException(arguments(0))
    End Function
End Module
EOF
ferrule csc /debug /t:library shapes.cs
ferrule vbc /debug /r:shapes.dll app.vb
expect_mention 'all passed' peer node "${0%.sh}.js"

expect_failure_mentioning 'is not a header' ferrule dap <<<'hello'
expect_failure_mentioning 'not a request in JSON' ferrule dap < <(printf 'Content-Length: 2\r\n\r\n[]')
expect_status 0 ferrule dap </dev/null
