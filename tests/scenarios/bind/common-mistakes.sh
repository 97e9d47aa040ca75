# Habits from Windows work, and a load that cannot says what was probably meant.

echo 'public class Base {}' >Base.cs
echo 'public class Plugin : Base {}' >Plugin.cs
cat >app.cs <<'END'
using System;
using System.IO;
using System.Reflection;
class App {
    static void Main(string[] args) {
        string folder = Path.GetDirectoryName(typeof(App).Assembly.CodeBase);
        switch (args[0]) {
            case "url": Console.WriteLine(Assembly.LoadFrom(folder + "/plug ins/Plugin.dll").GetType("Plugin").BaseType); break;
            case "base": Console.WriteLine(File.Exists(AppDomain.CurrentDomain.BaseDirectory + "app.exe")); break;
            case "extension": Assembly.Load("Plugin.dll"); break;
            case "file": Assembly.LoadFile(Path.GetFullPath("plug ins/Plugin.dll")).CreateInstance("Plugin"); break;
            case "partial": Console.WriteLine(Assembly.LoadWithPartialName("Shared").GetName().Version); break;
            case "platform": Console.WriteLine(AssemblyName.GetAssemblyName("Wide.dll").ProcessorArchitecture); break;
        }
    }
}
END
mkdir 'plug ins'
ferrule csc /t:library '/out:plug ins/Base.dll' Base.cs
ferrule csc /t:library '/out:plug ins/Plugin.dll' '/r:plug ins/Base.dll' Plugin.cs
ferrule csc app.cs
expect_output ferrule run app.exe url <<<Base
expect_output ferrule run app.exe base <<<True
expect_failure_mentioning 'has no extension' ferrule run app.exe extension
expect_failure_mentioning 'only LoadFrom would look' ferrule run app.exe file
ferrule csc /t:library /platform:x64 /out:Wide.dll Base.cs
expect_output ferrule run app.exe platform <<<Amd64

ferrule sn -k key.snk
build_version 1.0.0.0 1/Shared.dll Base.cs /keyfile:key.snk
build_version 2.0.0.0 2/Shared.dll Base.cs /keyfile:key.snk
ferrule gacutil /i 1/Shared.dll 2/Shared.dll /check_refs
expect_output ferrule run app.exe partial <<<2.0.0.0
ferrule gacutil /us 2/Shared.dll
expect_output ferrule run app.exe partial <<<1.0.0.0
expect_failure_mentioning FERRULE_HOME ferrule gacutil /i 2/Shared.dll /root elsewhere

expect_mention 'CS8002' ferrule csc /t:library /keyfile:key.snk '/r:plug ins/Base.dll' Plugin.cs
expect_failure_mentioning "'Base', which has no strong name" ferrule gacutil /i Plugin.dll /check_refs
expect_failure_mentioning 'is a key' ferrule sn -T key.snk
