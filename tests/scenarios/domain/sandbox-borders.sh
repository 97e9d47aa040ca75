# What a sandbox hands over, copies or makes gives its code no more rights than it has.

cat >Contract.cs <<'EOF'
public interface IGuest { void Run(string task); }
EOF
cat >Guest.cs <<'EOF'
using System;
using System.IO;
using System.Reflection;
using System.Runtime.Serialization;
using System.Security;
using System.Security.Permissions;
[Serializable] class GuestException : Exception {
    [OnDeserialized] void Arrive(StreamingContext context) => Console.WriteLine("trusted: " + AppDomain.CurrentDomain.IsFullyTrusted);
}
[Serializable] class Token : CodeAccessPermission, IPermission {
    [OnDeserialized] void Arrive(StreamingContext context) => Console.WriteLine("trusted: " + AppDomain.CurrentDomain.IsFullyTrusted);
    void IPermission.Demand() { }
    public override IPermission Copy() => new Token();
    public override IPermission Intersect(IPermission other) => other;
    public override bool IsSubsetOf(IPermission other) => other != null;
    public override SecurityElement ToXml() => null;
    public override void FromXml(SecurityElement element) { }
}
class Reader : FileStream { public Reader() : base("guest/Guest.dll", FileMode.Open, FileAccess.Read) { } public object Twin() => MemberwiseClone(); }
class Weak : WeakReference { public Weak() : base(null) { } public object Twin() => MemberwiseClone(); }
class Own { ~Own() { } public object Twin() => MemberwiseClone(); }
public class Guest : MarshalByRefObject, IGuest {
    public void Run(string task) {
        AppDomain domain = AppDomain.CurrentDomain;
        switch (task) {
            case "throw": throw new GuestException();
            case "clone a file": new Reader().Twin(); break;
            case "clone a weak reference": new Weak().Twin(); break;
            case "clone its own": new Own().Twin(); break;
            case "load inside": Assembly.LoadFrom("guest/.\\Contract.dll"); break;
            case "load outside": Assembly.LoadFrom("guest/..\\private\\Private.dll"); break;
            case "make a domain":
                PermissionSet grant = domain.PermissionSet;
                grant.AddPermission(new Token());
                AppDomain.CreateDomain("inner", null, domain.SetupInformation, grant);
                break;
            case "cache outside":
                var setup = new AppDomainSetup { ApplicationName = "../private", ShadowCopyFiles = "true" };
                AppDomain.CreateDomain("inner", null, setup).SetCachePath("cache");
                break;
        }
    }
}
EOF
cat >host.cs <<'EOF'
using System;
using System.IO;
using System.Security;
using System.Security.Permissions;
class Host {
    static void Main(string[] tasks) {
        var grant = new PermissionSet(PermissionState.None);
        grant.AddPermission(new SecurityPermission(SecurityPermissionFlag.Execution | SecurityPermissionFlag.ControlAppDomain));
        grant.AddPermission(new FileIOPermission(FileIOPermissionAccess.Read, Path.GetFullPath("guest")));
        grant.AddPermission(new FileIOPermission(FileIOPermissionAccess.Write, Path.GetFullPath("cache")));
        var guest = (IGuest)AppDomain.CreateDomain("sandbox", null, AppDomain.CurrentDomain.SetupInformation, grant).CreateInstanceAndUnwrap("Guest", "Guest");
        foreach (string task in tasks)
            try { guest.Run(task); Console.WriteLine(task + ": done"); }
            catch (Exception error) { Console.WriteLine(task + ": " + error.GetType().Name); }
    }
}
EOF
mkdir guest private
ferrule csc /t:library /out:guest/Contract.dll Contract.cs
ferrule csc /t:library /out:private/Private.dll Contract.cs
ferrule csc /t:library /r:guest/Contract.dll /out:guest/Guest.dll Guest.cs
ferrule csc /r:guest/Contract.dll /out:guest/host.exe host.cs
expect_output ferrule run guest/host.exe throw clone\ {'a file','a weak reference','its own'} load\ {in,out}side 'make a domain' 'cache outside' <<'EOF'
throw: SerializationException
clone a file: SecurityException
clone a weak reference: SecurityException
clone its own: done
load inside: done
load outside: SecurityException
trusted: False
make a domain: done
cache outside: SecurityException
EOF

# A host that refers to an assembly has chosen to trust it.
echo 'class Known { public Guest guest = null; }' >known.cs
ferrule csc /r:guest/Contract.dll /r:guest/Guest.dll /out:guest/host.exe host.cs known.cs
expect_output ferrule run guest/host.exe throw <<'EOF'
trusted: True
throw: GuestException
EOF
