# Exceptions, threads, System.Diagnostics.Debugger, other domains, and the ways in which a session ends.

cat >app.cs <<'EOF'
using System;
using System.Diagnostics;
using System.Threading;
class App {
    static readonly object gate = new object();
    static readonly ManualResetEvent started = new ManualResetEvent(false);
    static int Locked { get { lock (gate) return 1; } }
    static void Work(object label) {
        lock (gate) for (long spins = 0; ; spins++) if (spins == 1000) started.Set();
    }
    static bool Wanted(int code) {
        return code > 1;
    }
    static void Main(string[] args) {
        Debug.WriteLine("attached " + Debugger.IsAttached, "app");
        new Thread(Work) { Name = "spinner", IsBackground = true }.Start("busy");
        started.WaitOne();
        Debugger.Break(); int code = 2;
        try {
            throw new FormatException("handled");
        } catch (FormatException) when (Wanted(code)) {
            Console.WriteLine("caught");
        }
        if (args.Length > 0) Environment.Exit(3);
        throw new InvalidOperationException("fatal");
    }
}
EOF
ferrule csc /debug /d:DEBUG app.cs

expect_transcript app.exe <<'EOF'
[thread 1] App::Main at app.cs:15
015:         Debug.WriteLine("attached " + Debugger.IsAttached, "app");
> go
app: attached True
Stopped at Debugger.Break.
[thread 1] App::Main at app.cs:18
018:         Debugger.Break(); int code = 2;
> threads
* Thread 1 in App::Main at app.cs:18
  Thread 2 "spinner" in App::Work at app.cs:9
> threads 2
[thread 2] App::Work at app.cs:9
009:         lock (gate) for (long spins = 0; ; spins++) if (spins == 1000) started.Set();
> print label
label="busy"
> threads 1
[thread 1] App::Main at app.cs:18
018:         Debugger.Break(); int code = 2;
> print Locked
Error: System.TimeoutException: The debugger's call took too long, or waited for a thread that is held.
> catch exception SystemException
Stopping at: exceptions off, unhandled on, class off, module off, thread off, SystemException on.
> break Wanted
Breakpoint #1 (Wanted) is bound at app.cs:12.
> go
First chance exception: System.FormatException: handled
[thread 1] App::Main at app.cs:20
020:             throw new FormatException("handled");
> print $exception.Message
$exception.Message="handled"
> go
Stopped at breakpoint #1.
[thread 1] App::Wanted at app.cs:12
012:         return code > 1;
> up
[thread 1] App::Main at app.cs:21
021:         } catch (FormatException) when (Wanted(code)) {
> print code
code=2
> ignore exception SystemException
Stopping at: exceptions off, unhandled on, class off, module off, thread off, SystemException off.
> go
caught
Unhandled exception: System.InvalidOperationException: fatal
[thread 1] App::Main at app.cs:25
025:         throw new InvalidOperationException("fatal");
> go
Process exited with status 1.
> print
Error: the program has ended.
> run app.exe leave
Breakpoint #1 is bound at app.cs:12.
[thread 1] App::Main at app.cs:15
015:         Debug.WriteLine("attached " + Debugger.IsAttached, "app");
> break
#1 (Wanted) is bound at app.cs:12, hits: 0
> delete
Removed breakpoint #1.
> go 2
app: attached True
Stopped at Debugger.Break.
[thread 1] App::Main at app.cs:18
018:         Debugger.Break(); int code = 2;
caught
Process exited with status 3.
> run
[thread 1] App::Main at app.cs:15
015:         Debug.WriteLine("attached " + Debugger.IsAttached, "app");
> kill
Process killed.
> where
Error: no program has been started.
> frobnicate
Error: there is no command 'frobnicate'; `help` lists them.
> quit
> run
EOF

cat >domains.cs <<'EOF'
using System;
class Guest : MarshalByRefObject {
    static int visits;
    public void Visit(int round) {
        visits += round;
    }
    static void Main() {
        for (int round = 1; round <= 3; round++) {
            var domain = AppDomain.CreateDomain("guest");
            ((Guest)domain.CreateInstanceAndUnwrap("domains", "Guest")).Visit(round);
            AppDomain.Unload(domain);
            GC.Collect();
        }
        Console.WriteLine(Console.ReadLine());
    }
}
EOF
ferrule csc /debug domains.cs
echo typed >input.txt
expect_transcript --input input.txt domains.exe <<'EOF'
[thread 1] Guest::Main at domains.cs:8
008:         for (int round = 1; round <= 3; round++) {
> break 5 if round > 1
Breakpoint #1 (domains.cs:5 if round > 1) is bound at domains.cs:5.
> go
Stopped at breakpoint #1.
[thread 1] Guest::Visit at domains.cs:5
005:         visits += round;
> print round + visits
round + visits=2
> mode domain 1
AppDomainLoads=1    Report domains that are created or unloaded, and assemblies that are loaded
AppDomain created: #1
Assembly loaded: mscorlib, Version=4.0.0.0, Culture=neutral, PublicKeyToken=b77a5c561934e089
Assembly loaded: domains, Version=0.0.0.0, Culture=neutral, PublicKeyToken=null
AppDomain created: #2
Assembly loaded: domains, Version=0.0.0.0, Culture=neutral, PublicKeyToken=null
AppDomain unloaded: #2
AppDomain created: #3
Assembly loaded: domains, Version=0.0.0.0, Culture=neutral, PublicKeyToken=null
> go
AppDomain unloaded: #3
AppDomain created: #4
Assembly loaded: domains, Version=0.0.0.0, Culture=neutral, PublicKeyToken=null
Stopped at breakpoint #1.
[thread 1] Guest::Visit at domains.cs:5
005:         visits += round;
> mode domain 0
AppDomainLoads=0    Report domains that are created or unloaded, and assemblies that are loaded
> go
typed
Process exited with status 0.
EOF

# A step over a collection, while another thread runs from one watched line to the next.
ferrule csc /debug "${0%/scenarios/*}/programs/jit/recursion-polls.cs" /out:busy.exe
expect_mention collected ferrule cordbg busy.exe '!break 23' '!go' '!delete' '!step 3' '!go'

expect_failure_mentioning "cannot read 'absent.exe'" ferrule cordbg absent.exe
expect_failure_mentioning "'input.txt' is not a program" ferrule cordbg input.txt
