# Optimised code whose cold paths turn busy is compiled once more, and gives the same answers.

cat >phases.cs <<'EOF'
using System;
using System.Runtime.CompilerServices;

class Phases
{
    [MethodImpl(MethodImplOptions.NoInlining)]
    static long Total(int[] items, Func<int, long> weigh)
    {
        long sum = 0;
        foreach (int item in items) sum += weigh(item);
        return sum;
    }

    // Runs until a line comes in.
    static void Phase(Func<int, long> weigh, long expected)
    {
        var line = System.Threading.Tasks.Task.Run(() => Console.ReadLine());
        int[] items = { 1, 2, 3, 4, 5, 6, 7, 8 };
        while (!line.IsCompleted)
            if (Total(items, weigh) != expected) throw new Exception("wrong sum");
    }

    static void Main()
    {
        Phase(n => n, 36);
        Phase(n => n * n, 204);
        Phase(n => -n, -36);
        Console.WriteLine("right");
    }
}
EOF
ferrule csc /optimize phases.cs

after() { timeout 120 bash -c "until grep -qs 'Total.*($1)' listing; do sleep 0.05; done"; sleep 0.2; echo; }
{ after Hot; after 'Hot, revised'; after 'Hot, revised'; } |
  FERRULE_DUMP=ssa FERRULE_DUMP_ONLY=Total ferrule run phases.exe >answer 2>listing
expect_output cat answer <<<right
expect_output grep -c 'Total.*(Hot, revised)' listing <<<1
