# A sandbox's paths are judged by where they lead.

mkdir -p real/inner private
echo open >real/open.txt
echo secret >private/secret.txt
ln -s real allowed
ln -s ../private real/out
ln -s ../private/new.txt real/dangling
ln -s ../open.txt real/inner/back
cat >app.cs <<'EOF'
using System;
using System.IO;
class App {
    static void Try(Func<object> action) {
        try { Console.WriteLine(action()); } catch (System.Security.SecurityException) { Console.WriteLine("denied"); }
    }
    static void Main() {
        foreach (string path in new[] { "allowed/open.txt", "allowed/inner/back", "allowed/out/secret.txt", "allowed/../private/secret.txt" })
            Try(() => File.ReadAllText(path).Trim());
        Try(() => File.Exists("allowed/out/secret.txt"));
        Try(() => Directory.GetFiles("allowed/out").Length);
        Try(() => File.Create("allowed/dangling"));
        Try(() => { File.Copy("allowed/open.txt", "allowed/out/copy.txt"); return "copied"; });
    }
}
EOF
expect_output ferrule run --sandbox --allow-read allowed --allow-write allowed app.cs <<'EOF'
open
open
denied
denied
False
denied
denied
denied
EOF
[[ $(ls private) == secret.txt ]] || fail 'a file was made outside'
