# Variables that a compiler moves into closures and iterators are shown under their own names, and only in their scope.
# Both compilers' programs give the same answers, and so does a PDB that is embedded, with the source in it.

cat >app.cs <<'EOF'
using System;
using System.Collections.Generic;
class App {
    int seed = 10;
    IEnumerable<int> Numbers(int limit) {
        for (int i = 0; i < limit; i++) yield return i;
        for (int i = 5; i < 6; i++) {
            int square = i * i + seed;
            yield return square;
        }
    }
    int Sum(int offset) {
        const int Ten = 10;
        offset += Ten;
        int total = 0;
        foreach (int number in Numbers(2)) {
            Action<int> add = weight => {
                total += number * weight + offset + seed;
            };
            add(2);
        }
        return total;
    }
    static void Main() { Console.WriteLine(new App().Sum(1)); }
}
EOF
cat >app.vb <<'EOF'
Imports System.Collections.Generic
Module App
    Iterator Function Numbers(limit As Integer) As IEnumerable(Of Integer)
        If limit > 0 Then
            Dim value As Integer
            value = 1
            Yield value
        End If
        If limit > 1 Then
            Dim value As Integer
            value = 2
            Yield value
        End If
    End Function
    Sub Main()
        Dim total = 0
        Dim add = Sub(number As Integer)
                      total += number
                  End Sub
        For Each item In Numbers(2)
            add(item)
        Next
    End Sub
End Module
EOF
variables() { ferrule cordbg app.exe "$@" | grep -E '^[a-zA-Z]+=' | sort; }

check_csharp() {
  expect_output variables '!break app.cs:9' '!go' '!print' <<'EOF'
i=5
limit=2
square=35
this=App {seed=10}
EOF
  expect_output variables '!break app.cs:18 if number == 1' '!go' '!print' <<'EOF'
number=1
offset=11
this=App {seed=10}
total=21
weight=2
EOF
  expect_output variables '!break app.cs:22' '!go' '!print' <<'EOF'
Ten=10
offset=11
this=App {seed=10}
total=135
EOF
  expect_mention 'App::Numbers at app.cs:[56]' ferrule cordbg app.exe '!break App.Numbers' '!go'
}

check_basic() {
  expect_output variables '!b 7' '!b 12' '!b 18' '!go' '!print VALUE' '!go' '!print' '!go' '!print' <<'EOF'
VALUE=1
limit=2
number=1
total=0
value=2
EOF
}

ferrule csc /debug app.cs
check_csharp
ferrule vbc /debug app.vb
check_basic
peer vbc -debug:portable app.vb
check_basic
peer csc -debug:embedded -embed app.cs
rm app.cs app.pdb
check_csharp
expect_mention '024:\*.*static void Main' ferrule cordbg app.exe '!show'
