# Each permission is denied and granted, by whichever route its demand is reached: in a sandbox, and under Deny.

echo 'public class Other { static int secret = 7; }' >Other.cs
cat >app.cs <<'EOF'
using System;
using System.Collections.Generic;
using System.IO;
using System.Reflection;
using System.Reflection.Emit;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Security;
using System.Security.Permissions;
using System.Threading;
using System.Threading.Tasks;

public static class Operations {
    [DllImport("libc")] static extern int getpid();
    public static string Current;
    public static void File() => System.IO.File.ReadAllText(App.Data);
    public static void Variable() => Environment.GetEnvironmentVariable("HOME");
    public static void Reflection() => typeof(Other).GetField("secret", BindingFlags.NonPublic | BindingFlags.Static).GetValue(null);
    public static void Native() => getpid();
    public static void Domain() => AppDomain.CurrentDomain.AppendPrivatePath("bin");
    public static void Thread() => new Thread(() => { }).Abort();

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static void Perform() {
        switch (Current) {
            case "File": File(); break;
            case "Variable": Variable(); break;
            case "Reflection": Reflection(); break;
            case "Native": Native(); break;
            case "Domain": Domain(); break;
            case "Thread": Thread(); break;
        }
    }
}

public class Routes : MarshalByRefObject {
    static readonly AutoResetEvent done = new AutoResetEvent(false);
    static string outcome;
    static void Try(Action action) {
        try { action(); outcome = "granted"; }
        catch (Exception error) { outcome = error.GetBaseException() is SecurityException ? "denied" : error.ToString(); }
        done.Set();
    }
    static void Try() => Try(() => Operations.Perform());
    class Garbage { ~Garbage() { Try(); } }
    static void Emit(ILGenerator il) { il.Emit(OpCodes.Call, typeof(Operations).GetMethod(Operations.Current)); il.Emit(OpCodes.Ret); }

    static readonly Dictionary<string, Action> routes = new Dictionary<string, Action> {
        ["inlined"] = Try,
        ["delegate"] = () => Try((Action)Delegate.CreateDelegate(typeof(Action), typeof(Operations).GetMethod(Operations.Current))),
        ["reflection"] = () => Try(() => typeof(Operations).GetMethod(Operations.Current).Invoke(null, null)),
        ["thread"] = () => new Thread(() => Try()).Start(),
        ["pool"] = () => ThreadPool.QueueUserWorkItem(_ => Try()),
        ["task"] = () => Task.Run(() => Try()),
        ["continuation"] = () => Task.Delay(1).ContinueWith(_ => Try()),
        ["await"] = () => Task.Delay(5).GetAwaiter().OnCompleted(Try),
        ["timer"] = () => new Timer(_ => Try(), null, 1, -1),
        ["BeginInvoke"] = () => new Action(Try).BeginInvoke(null, null),
        ["dynamic method"] = () => {
            var method = new DynamicMethod("Run", null, null);
            Emit(method.GetILGenerator());
            Try((Action)method.CreateDelegate(typeof(Action)));
        },
        ["dynamic type"] = () => {
            TypeBuilder type = AppDomain.CurrentDomain.DefineDynamicAssembly(new AssemblyName("Emitted"), AssemblyBuilderAccess.Run)
                .DefineDynamicModule("Emitted").DefineType("Emitted", TypeAttributes.Public);
            Emit(type.DefineMethod("Run", MethodAttributes.Public | MethodAttributes.Static).GetILGenerator());
            Try(() => type.CreateType().GetMethod("Run").Invoke(null, null));
        },
        ["finalizer"] = () => new Thread(() => new Garbage()).Start(),
    };

    // The outcome that the first route has, then the routes that differ.
    public string Take(string operation) {
        Operations.Current = operation;
        string usual = null, report = "";
        foreach (var route in routes) {
            route.Value();
            while (!done.WaitOne(20)) GC.Collect();
            if (outcome != (usual = usual ?? outcome)) report += ", " + route.Key + " " + outcome;
        }
        return usual + report;
    }
}

public class App {
    public static string Data => Path.Combine(AppDomain.CurrentDomain.BaseDirectory, "data.txt");
    static readonly Dictionary<string, CodeAccessPermission> needs = new Dictionary<string, CodeAccessPermission> {
        ["File"] = new FileIOPermission(FileIOPermissionAccess.Read, Data),
        ["Variable"] = new EnvironmentPermission(EnvironmentPermissionAccess.Read, "HOME"),
        ["Reflection"] = new ReflectionPermission(ReflectionPermissionFlag.MemberAccess),
        ["Native"] = new SecurityPermission(SecurityPermissionFlag.UnmanagedCode),
        ["Domain"] = new SecurityPermission(SecurityPermissionFlag.ControlAppDomain),
        ["Thread"] = new SecurityPermission(SecurityPermissionFlag.ControlThread),
    };
    static Routes Sandbox(IPermission extra) {
        var grant = new PermissionSet(PermissionState.None);
        grant.AddPermission(new SecurityPermission(SecurityPermissionFlag.Execution));
        grant.AddPermission(extra);
        return (Routes)AppDomain.CreateDomain("sandbox", null, AppDomain.CurrentDomain.SetupInformation, grant).CreateInstanceAndUnwrap("app", "Routes");
    }
    static string Asserting(string name) { needs[name].Assert(); return new Routes().Take(name); }
    static string Denying(string name, Func<string, string> take) { needs[name].Deny(); return take(name); }
    static void Main() {
        Routes bare = Sandbox(null);
        foreach (string name in needs.Keys)
            Console.WriteLine(string.Join(" | ", name, bare.Take(name), Sandbox(needs[name]).Take(name), Denying(name, new Routes().Take), Denying(name, Asserting)));
    }
}
EOF
echo text >data.txt
ferrule csc /t:library /nowarn:414 Other.cs
ferrule csc /optimize /r:Other.dll app.cs
# A finalizer has no callers, so only its domain's grant counts.
expect_output ferrule run app.exe <<'EOF'
File | denied | granted | denied, finalizer granted | granted
Variable | denied | granted | denied, finalizer granted | granted
Reflection | denied | granted | denied, finalizer granted | granted
Native | denied | granted | denied, finalizer granted | granted
Domain | denied | granted | denied, finalizer granted | granted
Thread | denied | granted | denied, finalizer granted | granted
EOF
