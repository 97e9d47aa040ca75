# al /merge joins modules from three compilers, whose generated types share names, into one file that runs anywhere.

module() {
  cat >"$1.cs" <<EOF
using System;
using System.Collections.Generic;
using System.Linq;
public class $1<T> $2 where T : IComparable<T> {
    public event Action<string> Said$1;
    public T Value$1 { get; set; }
    static readonly int[] Table = { $3, 2, 3, 4, 5, 6 };
    IEnumerable<int> Scaled(int by) { foreach (var n in Table.Select(n => n * by)) yield return n; }
    public string Say$1(int by = 2) {
        var pair = new { Name = "$1", Sum = Scaled(by).Sum() };
        if (Said$1 != null) Said$1(pair.Name);
        try { throw new Oops(); } catch (Oops) { return pair + " " + Value$1; }
    }
}
EOF
}
module Ours '' 1
module Roslyn ': Ours<T>' 10
module Mcs '' 100
echo 'public class Caller { public static string Call() { return new Roslyn<int>().SayRoslyn(); } }' >>Mcs.cs
echo 'public class Oops : System.Exception {}' >>Ours.cs
cat >Start.cs <<'EOF'
using System;
class Start {
    static void Main(string[] args) {
        var all = new Mcs<string> { ValueMcs = "v" };
        all.SaidMcs += Console.WriteLine;
        Console.WriteLine(new Roslyn<string>().SayOurs() + "|" + Caller.Call() + "|" + all.SayMcs(1));
        Console.WriteLine(typeof(Ours<>).Module == typeof(Start).Module);
        if (args.Length > 0) throw new InvalidOperationException();
    }
}
EOF
ferrule csc /t:module /debug Ours.cs
peer csc /t:module /debug:portable /addmodule:Ours.netmodule Roslyn.cs
peer mcs -t:module -addmodule:Ours.netmodule,Roslyn.netmodule -out:Mcs.netmodule Mcs.cs
peer csc /t:module /debug:portable /addmodule:Ours.netmodule,Roslyn.netmodule,Mcs.netmodule Start.cs
ferrule al /merge Mcs.netmodule Roslyn.netmodule Start.netmodule Ours.netmodule /t:exe /out:one/app.exe
expect_failure_mentioning 'Start.pdb.*input' ferrule al /merge ./*.netmodule /t:exe /out:Start.exe
rm ./*.netmodule ./*.pdb

ferrule peverify one/app.exe
peer peverify one/app.exe
for runtime in 'peer run' 'peer coreclr' 'ferrule run'; do
  expect_output $runtime one/app.exe <<'EOF'
Mcs
{ Name = Ours, Sum = 42 } |{ Name = Roslyn, Sum = 60 } 0|{ Name = Mcs, Sum = 120 } v
True
EOF
done

# The joined PDB still gives lines. Mono blames the instruction after a throw.
expect_failure_mentioning 'Start.cs:line 8' ferrule run one/app.exe fail
expect_failure_mentioning 'Start.cs:[89]' peer run --debug one/app.exe fail
