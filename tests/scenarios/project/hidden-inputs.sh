# Files that only a flag or an IL text names are watched too, and a module is shipped if anything needs it as a file.

cat >ferrule.toml <<'EOF'
format = 1
output = '.\out'

[module.Deep]
sources = ["Deep.cs"]

[module.Middle]
sources = ["Middle.cs"]
modules = ["Deep"]

[assembly.Merged]
modules = ["Deep"]
merge = true

[assembly.Raw]
sources = ["Raw.il"]

[assembly.App]
kind = "exe"
sources = ["App.cs"]
modules = ["Middle"]
references = ["Raw"]
flags = ["@more.rsp"]
EOF
echo 'public class Deep { public static string Word = "deep"; }' >Deep.cs
echo 'public class Middle : Deep {}' >Middle.cs
printf '%s\n' '.assembly Raw {}' '.mresource public raw.txt {}' '.class public Raw {' '#include "body.inc"' '}' >Raw.il
echo '.method public static string Word() { ldstr "one" ret }' >body.inc
cat >App.cs <<'EOF'
using System;
class App {
    static string Read(Type type, string name) =>
        new System.IO.StreamReader(type.Assembly.GetManifestResourceStream(name)).ReadLine();
    static void Main() =>
        Console.WriteLine(string.Join(" ", Middle.Word, Raw.Word(), Read(typeof(Raw), "raw.txt"), Read(typeof(App), "own")));
}
EOF
echo /resource:own.txt,own >more.rsp
echo one | tee raw.txt >own.txt
expect_output ferrule run . <<<'deep one one one'
[[ -f out/Deep.netmodule ]]
sed -i s/one/two/ body.inc
expect_output ferrule run . <<<'deep two one one'
echo two >raw.txt
expect_output ferrule run . <<<'deep two two one'
echo two >own.txt
expect_output ferrule run . <<<'deep two two two'
echo three >other.txt
echo /resource:other.txt,own >more.rsp
expect_output ferrule run . <<<'deep two two three'
expect_mention 'up to date' ferrule build

# A build is not confined, so the sandbox starts none.
rm -r out
expect_failure_mentioning 'ferrule build' ferrule run --sandbox .
[[ ! -e out ]]
