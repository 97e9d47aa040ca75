# InternalsVisibleTo names a friend by its public key, as `sn -tp` prints it.

ferrule sn -k key.snk
ferrule sn -k stranger.snk
public_key=$(ferrule sn -tp key.snk | grep '^0024')
cat >Lib.cs <<EOF
[assembly: System.Runtime.CompilerServices.InternalsVisibleTo("app, PublicKey=$public_key")]
internal class Secret { internal static string Word() { return "shared"; } }
EOF
echo 'class App { static void Main() { System.Console.WriteLine(Secret.Word()); } }' >app.cs
ferrule csc /t:library /keyfile:key.snk Lib.cs
ferrule csc /r:Lib.dll /keyfile:key.snk app.cs
expect_output_here_and_on_mono app.exe <<<shared
expect_failure_mentioning 'Secret|friend' ferrule csc /r:Lib.dll /keyfile:stranger.snk app.cs

# The same holds when the linker writes the manifest.
ferrule csc /t:module Lib.cs
ferrule al /merge Lib.netmodule /keyfile:key.snk /out:Lib.dll
ferrule csc /r:Lib.dll /keyfile:key.snk app.cs
expect_output_here_and_on_mono app.exe <<<shared
