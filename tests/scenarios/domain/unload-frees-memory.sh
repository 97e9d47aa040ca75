# Cycles of create, load, call and unload run in flat memory, and a dead domain's ids are used again without mix-ups.

cat >Contract.cs <<'EOF'
public class Host : System.MarshalByRefObject { }
public interface IPlugin { string Work(int round, Host host); System.Type Kind { get; } void Fail(); }
EOF
for name in Even Odd; do
  cat >$name.cs <<EOF
using System;
using System.Collections.Generic;
using System.Reflection.Emit;
public class Plugin : MarshalByRefObject, IPlugin {
    $([[ $name == Odd ]] && echo 'class Padding {} static object padding = new Padding();' || true)
    struct $name : IComparable<$name> { public int N; public int CompareTo($name other) => N - other.N; }
    [ThreadStatic] static List<$name> items;
    static byte[] ballast = new byte[20000];
    public string Work(int round, Host host) {
        items = new List<$name> { new $name { N = round } };
        var method = new DynamicMethod("Round", typeof(string), null);
        method.GetILGenerator().Emit(OpCodes.Ldstr, "literal " + round);
        method.GetILGenerator().Emit(OpCodes.Ret);
        object text = method.Invoke(null, null);
        return typeof($name).Name + (text is IComparable<$name>) + (items[0] is IComparable<$name>) + text + ballast.Length;
    }
    public Type Kind => typeof(int[]);
    public void Fail() => throw new Exception("outer", Catch$name());
    static Exception Catch$name() { try { throw new FormatException(); } catch (Exception thrown) { return thrown; } }
}
EOF
done
cat >app.cs <<'EOF'
using System;
using System.IO;
class App {
    static readonly Host host = new Host();
    static IPlugin first;
    static Exception failure;
    static long Run(int from, int to) {
        for (int round = from; round < to; round++) {
            string name = round % 3 == 0 ? "Even" : "Odd";
            var domain = AppDomain.CreateDomain(name);
            var plugin = (IPlugin)domain.CreateInstanceAndUnwrap(name, "Plugin");
            string answer = plugin.Work(round, host);
            if (answer != name + "FalseTrueliteral " + round + "20000" || plugin.Kind != typeof(int[])) Console.WriteLine(answer);
            if (round == 0) try { (first = plugin).Fail(); } catch (Exception thrown) { failure = thrown; }
            AppDomain.Unload(domain);
            if (round % 4 == 0) GC.Collect();
        }
        return long.Parse(File.ReadAllText("/proc/self/statm").Split(' ')[1]) * 4;
    }
    static void Main(string[] args) {
        int rounds = int.Parse(args[0]);
        long warm = Run(0, rounds), growth = Run(rounds, 2 * rounds) - warm;
        Console.WriteLine(growth < 3000 ? "flat" : "grew by " + growth + " KiB");
        try { first.Fail(); } catch (AppDomainUnloadedException) { Console.WriteLine("gone"); }
        Console.WriteLine(failure.InnerException.Source + " " + failure.InnerException.StackTrace.Contains("CatchEven"));
    }
}
EOF
ferrule csc /t:library Contract.cs
ferrule csc /t:library /r:Contract.dll Even.cs
ferrule csc /t:library /r:Contract.dll Odd.cs
ferrule csc /r:Contract.dll app.cs
expect_output ferrule run app.exe 60 <<'EOF'
flat
gone
Even True
EOF
