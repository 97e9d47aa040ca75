# /debug writes a portable PDB that other runtimes read, and the same sources always give the same bytes.

cat >app.cs <<'EOF'
using System;
using System.Collections.Generic;
class App {
    static IEnumerable<int> Numbers() {
        yield return 1;
        Action fail = () => {
            throw new InvalidOperationException();
        };
        fail();
    }
    static void Main() {
        try {
            foreach (int number in Numbers()) Console.WriteLine(number);
        } catch (InvalidOperationException e) {
            Console.WriteLine(e.StackTrace.Replace("\n", ""));
        }
    }
}
EOF
ferrule csc /debug app.cs
expect_mention 'app.cs:line 7.*MoveNext.*app.cs:line 9.*Main.*app.cs:line 13' peer coreclr app.exe

mkdir elsewhere
cp app.cs elsewhere
(cd elsewhere && ferrule csc /debug app.cs)
cmp app.exe elsewhere/app.exe
cmp app.pdb elsewhere/app.pdb
