# A program can ask for its assembly's files, modules, platform and version resource, and for the log of a failed bind.

echo 'public class Words { public static string Hello() { return "hello"; } }' >Words.cs
cat >Start.cs <<'EOF'
using System;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Reflection;

class Start {
    static void Main(string[] arguments) {
        Assembly own = typeof(Start).Assembly;
        Console.WriteLine(string.Join(" ", own.GetFiles(true).Select(file => Path.GetFileName(file.Name)).OrderBy(name => name)));
        Console.WriteLine(new StreamReader(own.GetFile("notes.txt")).ReadLine());
        PortableExecutableKinds kind;
        ImageFileMachine machine;
        own.ManifestModule.GetPEKind(out kind, out machine);
        Console.WriteLine(kind + " " + machine);
        var info = FileVersionInfo.GetVersionInfo(own.Location);
        Console.WriteLine($"{info.CompanyName}|{info.FileDescription}|{info.FileVersion}|{info.ProductVersion}");
        Console.WriteLine($"{info.FileMajorPart} {info.FileMinorPart} {info.FileBuildPart} {info.FilePrivatePart}");
        Console.WriteLine(FileVersionInfo.GetVersionInfo("notes.txt").FileVersion == null);

        Console.WriteLine(own.GetFiles().Length + " " + own.GetLoadedModules().Length);
        Console.WriteLine(own.GetModules().Length + " " + own.GetLoadedModules().Length);
        try { Assembly.Load("Absent"); }
        catch (FileNotFoundException e) { Console.WriteLine(e.FusionLog.Contains("Absent/Absent.exe")); }
    }
}
EOF
echo noted >notes.txt
ferrule csc /t:module Words.cs
ferrule csc /t:module Start.cs
ferrule al Start.netmodule Words.netmodule /link:notes.txt /t:exe /out:tool.exe /platform:x64 \
  /company:Acmé /title:Tool /fileversion:1.2.3.4 /productversion:5.0-beta
expect_output ferrule run tool.exe <<'EOF'
notes.txt Start.netmodule tool.exe Words.netmodule
noted
ILOnly, PE32Plus AMD64
Acmé|Tool|1.2.3.4|5.0-beta
1 2 3 4
True
3 2
3 3
True
EOF
