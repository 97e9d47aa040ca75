# A sandbox may have fully trusted assemblies. They assert what they do for it, and offer it only what they choose.

ferrule sn -q -k 1024 key.snk
cat >Helper.cs <<'EOF'
using System;
using System.IO;
using System.Security;
using System.Security.Permissions;
[assembly: AllowPartiallyTrustedCallers]
public static class Helper {
    static string secret = "hidden";
    public static string Read(string path) => File.ReadAllText(path).Trim();
    [SecuritySafeCritical] public static string ReadAsserting(string path) {
        new FileIOPermission(FileIOPermissionAccess.Read, path).Assert();
        return Read(path);
    }
    [SecuritySafeCritical] public static string CallAsserting(Func<string> callback) {
        new PermissionSet(PermissionState.Unrestricted).Assert();
        return callback();
    }
    [SecurityCritical] public static string Critical() => secret;
}
EOF
cat >Plugin.cs <<'EOF'
using System;
using System.IO;
using System.Reflection;
using System.Reflection.Emit;
using System.Security;
using System.Security.Permissions;
public static class Plugin {
    static void Try(string title, Func<object> action) {
        try { Console.WriteLine(title + ": " + action()); }
        catch (Exception error) { Console.WriteLine(title + ": " + error.GetBaseException().GetType().Name); }
    }
    public static void Run(string path) {
        Try("trusted", () => typeof(Plugin).Assembly.IsFullyTrusted + " " + typeof(Helper).Assembly.IsFullyTrusted);
        Try("through the helper", () => Helper.Read(path));
        Try("asserted", () => Helper.ReadAsserting(path));
        Try("under its assert", () => Helper.CallAsserting(() => File.ReadAllText(path)));
        Try("own assert", () => { new FileIOPermission(PermissionState.Unrestricted).Assert(); return Helper.Read(path); });
        Try("critical", () => Helper.Critical());
        Try("critical by reflection", () => typeof(Helper).GetMethod("Critical").Invoke(null, null));
        Try("private", () => typeof(Helper).GetField("secret", BindingFlags.NonPublic | BindingFlags.Static).GetValue(null));
        Try("not offered", () => Array.Find(AppDomain.CurrentDomain.GetAssemblies(), found => found.GetName().Name == "app").GetType("Sandboxer").GetMethod("Anything").Invoke(null, null));
        Try("unverifiable", () => {
            var method = new DynamicMethod("Forge", typeof(string), null, typeof(Helper), true);
            method.GetILGenerator().Emit(OpCodes.Ldc_I8, 8L);
            method.GetILGenerator().Emit(OpCodes.Ret);
            return method.Invoke(null, null);
        });
        Try("emitted, private", () => {
            var method = new DynamicMethod("Peek", typeof(string), null, typeof(Helper), true);
            method.GetILGenerator().Emit(OpCodes.Ldsfld, typeof(Helper).GetField("secret", BindingFlags.NonPublic | BindingFlags.Static));
            method.GetILGenerator().Emit(OpCodes.Ret);
            return method.Invoke(null, null);
        });
        File.ReadAllText(path);
    }
}
EOF
cat >app.cs <<'EOF'
using System;
using System.IO;
using System.Reflection;
using System.Security;
using System.Security.Permissions;
using System.Security.Policy;
public class Sandboxer : MarshalByRefObject {
    public static string Anything() => "reached";
    public void Execute(string path) {
        try { Assembly.Load("Plugin").GetType("Plugin").GetMethod("Run").Invoke(null, new object[] { path }); }
        catch (TargetInvocationException wrapper) {
            new PermissionSet(PermissionState.Unrestricted).Assert();
            Console.WriteLine(((SecurityException)wrapper.InnerException).PermissionType.Name + " " + File.ReadAllText(path).Trim());
            CodeAccessPermission.RevertAssert();
        }
    }
    static void Main() {
        var zone = new Evidence();
        zone.AddHostEvidence(new Zone(SecurityZone.Internet));
        AppDomain domain = AppDomain.CreateDomain("sandbox", null, new AppDomainSetup { ApplicationBase = "plugins" },
            SecurityManager.GetStandardSandbox(zone), typeof(Sandboxer).Assembly.Evidence.GetHostEvidence<StrongName>(),
            Assembly.LoadFile(Path.GetFullPath("plugins/Helper.dll")).Evidence.GetHostEvidence<StrongName>());
        var sandboxer = (Sandboxer)Activator.CreateInstanceFrom(domain, typeof(Sandboxer).Assembly.ManifestModule.FullyQualifiedName, "Sandboxer").Unwrap();
        sandboxer.Execute(Path.GetFullPath("data.txt"));
    }
}
EOF
mkdir plugins
echo text >data.txt
ferrule csc /t:library /keyfile:key.snk /out:plugins/Helper.dll Helper.cs
ferrule csc /t:library /r:plugins/Helper.dll /out:plugins/Plugin.dll Plugin.cs
ferrule csc /keyfile:key.snk app.cs
expect_output ferrule run app.exe <<'EOF'
trusted: False True
through the helper: SecurityException
asserted: text
under its assert: SecurityException
own assert: SecurityException
critical: SecurityException
critical by reflection: SecurityException
private: SecurityException
not offered: SecurityException
unverifiable: VerificationException
emitted, private: VerificationException
FileIOPermission text
EOF
