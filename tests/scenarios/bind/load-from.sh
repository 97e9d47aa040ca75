# What LoadFrom loads finds its references beside it; one file is one assembly; a retargetable reference takes any publisher.

mkdir plug
echo 'public class Helper { public static string Word() { return "beside"; } }' >Helper.cs
echo 'public class Plug { public static string Run() { return Helper.Word(); } }' >Plug.cs
cat >app.cs <<'EOF'
using System;
using System.IO;
using System.Reflection;
class App {
    static void Main() {
        var plug = Assembly.LoadFrom("plug/Plug.dll");
        Console.WriteLine(plug.GetType("Plug").GetMethod("Run").Invoke(null, null));
        Console.WriteLine(plug == Assembly.LoadFrom("file://" + Path.GetFullPath("plug/../plug/Plug.dll")));
        Console.WriteLine(Assembly.LoadFrom("app.exe") == typeof(App).Assembly);
        try { Assembly.Load("Helper"); } catch (FileNotFoundException) { Console.WriteLine("not by name"); }
        try { Assembly.LoadFrom("app.cs"); } catch (BadImageFormatException) { Console.WriteLine("no assembly"); }
        Console.WriteLine(Assembly.Load("Any, Version=9.0.0.0, Culture=neutral, PublicKeyToken=0123456789abcdef, Retargetable=Yes").GetName().Version);
    }
}
EOF
ferrule csc /t:library /out:plug/Helper.dll Helper.cs
ferrule csc /t:library /out:plug/Plug.dll /r:plug/Helper.dll Plug.cs
ferrule al /embed:app.cs /version:2.0 /out:Any.dll
ferrule csc app.cs
expect_output ferrule run app.exe <<'EOF'
beside
True
True
not by name
no assembly
2.0.0.0
EOF
