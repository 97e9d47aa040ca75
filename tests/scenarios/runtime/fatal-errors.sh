# Whatever goes wrong, a program ends with a message and a trace, never by a signal.

cat >app.cs <<'EOF'
using System;
using System.Collections.Generic;
using System.Threading;
class App {
    static int Deep(int n) { return Deep(n + 1) * 3 ^ n; }
    static void Fail() { throw new FormatException("no good"); }
    static int Main(string[] args) {
        Console.WriteLine("before");
        switch (args[0]) {
            case "overflow": return Deep(0);
            case "overflow-on-thread": var deep = new Thread(() => Deep(0), 100000); deep.Start(); deep.Join(); break;
            case "throw": try { Fail(); } finally { Console.WriteLine("finally"); } break;
            case "throw-on-thread": var thread = new Thread(Fail); thread.Start(); thread.Join(); break;
            case "fill":
                var held = new List<int[]>();
                try { for (;;) held.Add(new int[20]); } catch (OutOfMemoryException) { held = null; }
                try { Console.WriteLine(new long[int.MaxValue / 2].Length); } catch (OutOfMemoryException) { Console.WriteLine("refused"); }
                break;
        }
        return 0;
    }
}
EOF
ferrule csc /debug app.cs
for how in overflow overflow-on-thread; do
  expect_failure_mentioning 'StackOverflowException' ferrule run app.exe $how
  mentions 'at App\.Deep' && [[ $stdout == before ]] || fail "$how: $output"
done
for how in throw throw-on-thread; do
  expect_failure_mentioning 'Unhandled Exception: System.FormatException: no good' ferrule run app.exe $how
  mentions 'at App\.Fail\(\) in .*app\.cs:line 6' && [[ $stdout == before ]] || fail "$how: $output"
done
FERRULE_HEAP_LIMIT=32 expect_output ferrule run app.exe fill <<<$'before\nrefused'

(ulimit -v 4000000 && expect_output ferrule run app.exe nothing <<<before)
expect_failure_mentioning 'app\.cs:line 6' ferrule run app.cs -- throw
