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

# A link that leads inside is still not the sandbox's to delete or move.
ln -s ../real/open.txt private/file
ln -s ../real/inner private/folder
cat >remove.cs <<'EOF'
using System;
using System.IO;
class App {
    static void Try(Action action) {
        try { action(); Console.WriteLine("done"); } catch (System.Security.SecurityException) { Console.WriteLine("denied"); }
    }
    static void Main() {
        Try(() => File.Delete("private/file"));
        Try(() => Directory.Move("private/folder", "allowed/moved"));
        Try(() => Directory.CreateDirectory("allowed"));
        Try(() => File.Delete("allowed/inner/back"));
    }
}
EOF
expect_output ferrule run --sandbox --allow-read allowed --allow-write allowed remove.cs <<'EOF'
denied
denied
done
done
EOF

# Moving a link to a granted name does not move the grant.
mkdir -p work/deep/er work/deep/private
ln -s ../private work/deep/er/link
cat >move.cs <<'EOF'
using System.IO;
class App {
    static void Main() {
        Directory.Move("work/deep/er/link", "work/data");
        System.Console.WriteLine(File.ReadAllText("work/data/secret.txt"));
    }
}
EOF
expect_failure_mentioning 'SecurityException.*secret.txt' \
  ferrule run --sandbox --allow-read work --allow-write work --allow-read work/data move.cs
