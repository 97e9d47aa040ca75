# A library that a sandbox is told to trust is trusted, also if it defines a permission of the sandbox's grant.

cat >Door.cs <<'EOF'
using System;
using System.Security;
[assembly: AllowPartiallyTrustedCallers]
[Serializable] public class DoorPermission : CodeAccessPermission {
    public override IPermission Copy() => new DoorPermission();
    public override IPermission Intersect(IPermission other) => other;
    public override bool IsSubsetOf(IPermission other) => other != null;
    public override SecurityElement ToXml() => null;
    public override void FromXml(SecurityElement element) { }
}
EOF
cat >app.cs <<'EOF'
using System;
using System.Security;
using System.Security.Permissions;
using System.Security.Policy;
public class App : MarshalByRefObject {
    public string Look() => typeof(DoorPermission).Assembly.IsFullyTrusted + " " + typeof(App).Assembly.IsFullyTrusted + " " + SecurityManager.IsGranted(new DoorPermission());
    static void Main() {
        var grant = new PermissionSet(PermissionState.None);
        grant.AddPermission(new SecurityPermission(SecurityPermissionFlag.Execution));
        grant.AddPermission(new DoorPermission());
        StrongName door = typeof(DoorPermission).Assembly.Evidence.GetHostEvidence<StrongName>();
        AppDomain sandbox = AppDomain.CreateDomain("sandbox", null, AppDomain.CurrentDomain.SetupInformation, grant, door);
        Console.WriteLine(((App)sandbox.CreateInstanceAndUnwrap("app", "App")).Look());
    }
}
EOF
ferrule sn -q -k 1024 key.snk
ferrule csc /t:library /keyfile:key.snk Door.cs
ferrule csc /r:Door.dll app.cs
expect_output ferrule run app.exe <<<'True False True'
