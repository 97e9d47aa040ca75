# Each permission is denied without its grant and allowed with it, however the demand is reached.

cat >Guest.cs <<'EOF'
using System;
using System.IO;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Security;
using System.Threading;
public interface IHost { string Read(string path); string ReadForGuest(string path); }
public class Guest : MarshalByRefObject {
    static string found;
    [DllImport("libc")] static extern int abs(int n);
    class Last { public string Path; ~Last() { found = Try(() => Text(Path)); } }

    static string Text(string path) { return File.ReadAllText(path).Trim(); }
    static void Abandon(string path) { new Last { Path = path }; }
    static string Try(Func<object> action) {
        try { return "" + action(); }
        catch (SecurityException) { return "denied"; }
        catch (TargetInvocationException e) when (e.InnerException is SecurityException) { return "denied"; }
    }
    public string Paths(string path) {
        string[] results = new string[5];
        results[0] = Try(() => { string text = null; for (int i = 0; i < 3; i++) text = Text(path); return text; });
        results[1] = Try(() => ((Func<string, string>)File.ReadAllText)(path).Trim());
        results[2] = Try(() => ((string)typeof(File).GetMethod("ReadAllText", new[] { typeof(string) }).Invoke(null, new object[] { path })).Trim());
        var thread = new Thread(() => { results[3] = Try(() => Text(path)); Abandon(path); });
        thread.Start(); thread.Join();
        for (int i = 0; i < 100 && found == null; i++) { GC.Collect(); GC.WaitForPendingFinalizers(); Thread.Sleep(1); }
        results[4] = found;
        return string.Join(" ", results);
    }
    public string Kinds(string folder) {
        return string.Join(" ",
            Try(() => { File.WriteAllText(folder + "/new.txt", ""); return "written"; }),
            Try(() => Directory.GetFiles(folder).Length > 0),
            Try(() => Environment.GetEnvironmentVariable("COLOUR")),
            Try(() => typeof(Other).GetField("secret", BindingFlags.Static | BindingFlags.NonPublic).GetValue(null)),
            Try(() => AppDomain.CreateDomain("inner").IsFullyTrusted));
    }
    public string Native() { return Try(() => abs(-3)) + " " + Try(() => Marshal.SizeOf(typeof(int))); }
    public string Never(string folder) {
        return string.Join(" ",
            Try(() => Text(folder + "/../closed/note.txt")),
            Try(() => typeof(string).GetFields(BindingFlags.Instance | BindingFlags.NonPublic)[0].GetValue("text")),
            Try(() => System.Runtime.InteropServices.Marshal.AllocHGlobal(1)),
            Try(() => { Environment.Exit(3); return ""; }),
            File.Exists(folder + "/../closed/note.txt"));
    }
    public string Through(IHost host, string path) { return Try(() => host.Read(path)) + " " + Try(() => host.ReadForGuest(path)); }
}
EOF
echo 'public class Other { static int secret = 5; public static int Use() { return secret; } }' >Other.cs
cat >host.cs <<'EOF'
using System;
using System.IO;
using System.Security;
using System.Security.Permissions;
class Host : MarshalByRefObject, IHost {
    static readonly string Open = Path.GetFullPath("open"), Note = Open + "/note.txt";
    public string Read(string path) { return File.ReadAllText(path).Trim(); }
    public string ReadForGuest(string path) { new FileIOPermission(FileIOPermissionAccess.Read, path).Assert(); return Read(path); }

    static Guest Make(SecurityPermissionFlag flags, params IPermission[] more) {
        var grant = new PermissionSet(PermissionState.None);
        grant.AddPermission(new SecurityPermission(SecurityPermissionFlag.Execution | flags));
        foreach (IPermission permission in more) grant.AddPermission(permission);
        var setup = new AppDomainSetup { ApplicationBase = Path.GetFullPath(".") };
        return (Guest)AppDomain.CreateDomain("sandbox", null, setup, grant).CreateInstanceAndUnwrap("Guest", "Guest");
    }
    static string Try(Func<string> action) { try { return action(); } catch (SecurityException) { return "denied"; } }
    static string Plain() { return Try(() => new Host().Read(Note)); }
    static string Denied() { new FileIOPermission(FileIOPermissionAccess.Read, Open).Deny(); return Plain(); }
    static string Reverted() { new FileIOPermission(PermissionState.Unrestricted).Deny(); CodeAccessPermission.RevertDeny(); return Plain(); }
    static string Limited() { new EnvironmentPermission(PermissionState.Unrestricted).PermitOnly(); return Plain() + " " + new Host().ReadForGuest(Note); }
    static string Failing() { new FileIOPermission(PermissionState.Unrestricted).Deny(); return new Host().Read(Note); }
    [EnvironmentPermission(SecurityAction.PermitOnly, Read = "COLOUR")]
    static string Declared() { return Environment.GetEnvironmentVariable("COLOUR") + " " + Plain() + " " + Try(Demanding) + " " + Asserting(); }
    [SecurityPermission(SecurityAction.Demand, UnmanagedCode = true)] static string Demanding() { return "called"; }
    [PermissionSet(SecurityAction.Assert, Unrestricted = true)] static string Asserting() { return Plain(); }

    static void Main() {
        Guest poor = Make(0), native = Make(SecurityPermissionFlag.UnmanagedCode);
        Guest rich = Make(SecurityPermissionFlag.ControlAppDomain, new FileIOPermission(FileIOPermissionAccess.AllAccess, Open),
            new EnvironmentPermission(EnvironmentPermissionAccess.Read, "COLOUR"), new ReflectionPermission(ReflectionPermissionFlag.MemberAccess));
        foreach (Guest guest in new[] { poor, rich })
            Console.WriteLine(guest.Paths(Note) + "\n" + guest.Kinds(Open) + "\n" + guest.Through(new Host(), Note) + "\n" + guest.Never(Open));
        Console.WriteLine(poor.Native() + " " + native.Native());
        Console.WriteLine(string.Join(" ", Denied(), Plain(), Reverted(), Limited(), Try(Failing), Plain()));
        Console.WriteLine(Declared() + " " + Demanding());
    }
}
EOF
mkdir open closed
echo public >open/note.txt
echo private >closed/note.txt
ferrule csc /t:library Other.cs
ferrule csc /t:library /r:Other.dll Guest.cs
ferrule csc /r:Guest.dll host.cs
COLOUR=green expect_output ferrule run host.exe <<'EOF'
denied denied denied denied denied
denied denied denied denied denied
denied public
denied denied denied denied False
public public public public public
written True green 5 False
public public
denied denied denied denied False
denied denied 3 4
denied public public denied public denied public
green denied denied public called
EOF
