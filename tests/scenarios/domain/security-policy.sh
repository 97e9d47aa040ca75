# The administrator's policy limits assemblies by folder, address, strong name and publisher.

cat >Plugin.cs <<'EOF'
using System;
using System.IO;
using System.Threading.Tasks;
public static class Plugin {
    static string Try(Action action) {
        try { action(); return "yes"; } catch (Exception error) when (error.GetBaseException() is System.Security.SecurityException) { return "no"; }
    }
    public static string Run(string path, Action host) {
        Func<string, string> read = File.ReadAllText;
        return "read " + Try(() => read(path)) + ", by the host " + Try(host) + ", on the pool " + Try(() => read.EndInvoke(read.BeginInvoke(path, null, null)))
            + ", new code " + Try(() => System.Reflection.Assembly.LoadFrom("app.exe"));
    }
}
EOF
cat >app.cs <<'EOF'
using System;
using System.IO;
class App {
    static void Main(string[] args) {
        Action read = () => File.ReadAllText("data.txt");
        Console.WriteLine(System.Reflection.Assembly.LoadFrom(args[0]).GetType("Plugin").GetMethod("Run").Invoke(null, new object[] { "data.txt", read }));
        read();
    }
}
EOF
echo text >data.txt
mkdir -p plugins "$FERRULE_HOME/roots"
ferrule sn -q -k 1024 key.snk
ferrule csc /t:library /keyfile:key.snk /out:plugins/Plugin.dll Plugin.cs
ferrule csc app.cs
policy() { echo "<policy>$*</policy>" >"$FERRULE_HOME/security.config"; }
is_trusted() { expect_output ferrule app.exe "${1:-plugins/Plugin.dll}" <<<'read yes, by the host yes, on the pool yes, new code yes'; }
is_limited() { expect_output ferrule app.exe "${1:-plugins/Plugin.dll}" <<<'read no, by the host no, on the pool no, new code no'; }

policy "<grant folder='$PWD/plug'/>"
is_trusted
policy "<grant folder='$PWD/plugins'/>"
is_limited
policy "<grant folder='$PWD/plugins'><read path='$PWD/data.txt'/></grant>"
expect_output ferrule app.exe plugins/Plugin.dll <<<'read yes, by the host yes, on the pool yes, new code no'
policy "<grant publicKeyToken='$(token_from ferrule sn -T plugins/Plugin.dll)' fullTrust='true'/><grant folder='$PWD/plugins'/>"
is_trusted

policy "<grant publisher='CN=Acme' fullTrust='true'/><grant name='plugin'/>"
openssl req -x509 -config /dev/null -newkey rsa:2048 -nodes -days 2 -subj /CN=Acme -keyout acme.key -out acme.pem
ferrule signcode -spc acme.pem -v acme.key plugins/Plugin.dll
is_limited
cp acme.pem "$FERRULE_HOME/roots"
is_trusted

exec 4< <(exec python3 -u -m http.server 0 --bind 127.0.0.1 --directory plugins 2>/dev/null)
trap "kill $!" EXIT
read -r _ _ _ _ _ port _ <&4
write_config app.exe.config '<loadFromRemoteSources enabled="true"/>' </dev/null
policy "<grant url='http://127.0.0.1:$port/'/>"
is_limited "http://127.0.0.1:$port/Plugin.dll"

# A limited program runs in a sandbox, if that meets its minimum request.
policy "<grant folder='$PWD'/>"
expect_failure_mentioning SecurityException ferrule app.exe plugins/Plugin.dll
cat >needy.cs <<'EOF'
using System.Security.Permissions;
[assembly: EnvironmentPermission(SecurityAction.RequestMinimum, Read = "HOME")]
class App { static void Main() { System.Console.WriteLine("ran"); } }
EOF
ferrule csc needy.cs
expect_failure_mentioning 'cannot run.*EnvironmentPermission' ferrule needy.exe
policy "<grant folder='$PWD'><environment name='HOME'/></grant>"
expect_output ferrule needy.exe <<<ran

policy "<grant foldr='/'/>"
expect_failure_mentioning "security.config\(1,9\): <grant> has no attribute 'foldr'" ferrule needy.exe
