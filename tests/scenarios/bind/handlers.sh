# What AssemblyResolve and ModuleResolve handlers are asked, and how often.

echo 'public class Part { public static string Text() { return "part"; } }' >Part.cs
cat >app.cs <<'END'
using System;
using System.IO;
using System.Reflection;
using System.Runtime.CompilerServices;
class App {
    [MethodImpl(MethodImplOptions.NoInlining)]
    static void Use() { Console.WriteLine(Part.Text()); }
    static void Main() {
        AppDomain.CurrentDomain.AssemblyResolve += (sender, e) => {
            string name = new AssemblyName(e.Name).Name;
            Console.WriteLine("asked for " + name);
            return name == "Part" ? Assembly.Load(File.ReadAllBytes("spare/Part.dll")) : Assembly.Load(e.Name);
        };
        Use();
        string full = Array.Find(typeof(App).Assembly.GetReferencedAssemblies(), name => name.Name == "Part").FullName;
        Console.WriteLine(Assembly.Load(full) == Assembly.Load(full));
        try { Assembly.Load("Again"); } catch (FileNotFoundException) { Console.WriteLine("no recursion"); }
    }
}
END
ferrule sn -k key.snk
build_version 1.0.0.0 spare/Part.dll Part.cs /keyfile:key.snk
ferrule csc /r:spare/Part.dll app.cs

# A file of another version is put right by the handler, whose answer is remembered. An altered file is not.
build_version 2.0.0.0 Part.dll Part.cs /keyfile:key.snk
printf '%s\n' 'asked for Part' part True 'asked for Again' 'no recursion' | expect_output ferrule run app.exe
cp spare/Part.dll .
tamper Part.dll part
expect_failure_mentioning FileLoadException ferrule run app.exe

cat >modules.cs <<'END'
using System;
using System.IO;
using System.Runtime.CompilerServices;
class App {
    [MethodImpl(MethodImplOptions.NoInlining)]
    static void Use() { Console.WriteLine(Part.Text()); }
    static void Main() {
        var own = typeof(App).Assembly;
        own.ModuleResolve += (sender, e) => own.LoadModule(e.Name, File.ReadAllBytes("spare/" + e.Name));
        Use();
    }
}
END
ferrule csc /t:module /out:spare/Part.netmodule Part.cs
ferrule csc /addmodule:spare/Part.netmodule modules.cs
expect_output ferrule run modules.exe <<<part
tamper spare/Part.netmodule part
expect_failure_mentioning 'FileLoadException.*hash' ferrule run modules.exe
