# al takes the assembly's attributes and resources from the modules, lets flags override them, and starts a private Main.

cat >app.cs <<'EOF'
using System;
using System.Reflection;
[assembly: AssemblyVersion("4.3.2.1")]
[assembly: AssemblyKeyFile("key.snk")]
[assembly: AssemblyTitle("from the source")]
[assembly: AssemblyCompany("from the source")]
[assembly: Motto("onwards")]
public class MottoAttribute : Attribute { public string Text; public MottoAttribute(string text) { Text = text; } }
class App {
    static T Get<T>() where T : Attribute { return (T)Attribute.GetCustomAttribute(typeof(App).Assembly, typeof(T)); }
    static int Main(string[] args) {
        var assembly = typeof(App).Assembly;
        Console.WriteLine(assembly.GetName().Version + " " + args[0] + " " + Get<MottoAttribute>().Text);
        Console.WriteLine(Get<AssemblyTitleAttribute>().Title + ", " + Get<AssemblyCompanyAttribute>().Company);
        Console.WriteLine(assembly.GetManifestResourceStream("notes.txt").Length);
        return 0;
    }
}
EOF
cat >version.cs <<'EOF'
class V {
    static void Main(string[] args) {
        var info = System.Diagnostics.FileVersionInfo.GetVersionInfo(System.IO.Path.GetFullPath(args[0]));
        System.Console.WriteLine(info.CompanyName + " " + info.FileMinorPart + " " + info.ProductVersion);
    }
}
EOF
echo text >notes.txt
printf '\0\0\1\0\1\0\1\1\0\0\1\0\40\0\10\0\0\0\26\0\0\0ICONDATA' >app.ico
ferrule sn -k key.snk
ferrule csc /t:module /resource:notes.txt app.cs
peer csc version.cs
for merge in /merge- /merge; do
  ferrule al $merge app.netmodule /t:exe /out:app.exe /company:Acme /productversion:7-beta /win32icon:app.ico
  ferrule sn -vf app.exe
  grep -q ICONDATA app.exe
  expect_output peer run version.exe app.exe <<<'Acme 3 7-beta'
  expect_output_here_and_on_mono app.exe go <<'EOF'
4.3.2.1 go onwards
from the source, Acme
5
EOF
done
