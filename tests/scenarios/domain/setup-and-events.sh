# What a setup forbids or adds, the events that reach other domains, and objects that stand in for others as they cross.

mkdir -p plugins/bin
echo 'public class Lib : System.MarshalByRefObject { public string Place => GetType().Assembly.Location; }' >Lib.cs
ferrule csc /t:library /out:plugins/Lib.dll Lib.cs
cat >app.cs <<'EOF'
using System;
using System.IO;
using System.Runtime.Serialization;
using System.Threading;
[Serializable] class Singleton : ISerializable {
    public static readonly Singleton Only = new Singleton();
    void ISerializable.GetObjectData(SerializationInfo info, StreamingContext context) { info.SetType(typeof(Helper)); info.AddValue("note", "kept"); }
    [Serializable] class Helper : IObjectReference {
        string note = null;
        public object GetRealObject(StreamingContext context) => note == "kept" ? Only : null;
    }
}
class App {
    static AppDomain Plugins(AppDomainSetup setup) { setup.ApplicationBase = "plugins"; return AppDomain.CreateDomain("plugins", null, setup); }
    static void Main(string[] args) {
        if (args.Length > 0) {
            AppDomain.CurrentDomain.UnhandledException += (sender, e) => Console.WriteLine("default hears " + ((Exception)e.ExceptionObject).Message);
            AppDomain.CreateDomain("failing").DoCallBack(() => {
                AppDomain.CurrentDomain.UnhandledException += (sender, e) => Console.WriteLine("child hears");
                new Thread(() => throw new Exception("boom")).Start();
            });
            return;
        }
        try { Plugins(new AppDomainSetup { PrivateBinPath = "bin", PrivateBinPathProbe = "*" }).CreateInstance("Lib", "Lib"); }
        catch (FileNotFoundException) { Console.WriteLine("base not probed"); }

        var shadowed = Plugins(new AppDomainSetup { ShadowCopyFiles = "true", CachePath = Path.GetFullPath("cache"), ApplicationName = "Shop" });
        string place = ((Lib)shadowed.CreateInstanceAndUnwrap("Lib", "Lib")).Place;
        Console.WriteLine(place.StartsWith(Path.GetFullPath("cache/Shop/")) + " " + File.Exists(place));

        var child = AppDomain.CreateDomain("child");
        child.SetData("one", Singleton.Only);
        child.DoCallBack(() => {
            Console.WriteLine(AppDomain.CurrentDomain.GetData("one") == Singleton.Only);
            AppDomain.CurrentDomain.ProcessExit += (sender, e) => Console.WriteLine("child exits");
        });
        AppDomain.CurrentDomain.TypeResolve += (sender, e) => typeof(Lib).Assembly;
        Console.WriteLine(Type.GetType("Lib"));
    }
}
EOF
cp plugins/Lib.dll .
ferrule csc /r:Lib.dll app.cs
expect_output ferrule run app.exe <<'EOF'
base not probed
True True
True
Lib
child exits
EOF
expect_status 1 ferrule run app.exe fail
[[ $stdout == $'child hears\ndefault hears boom' ]] || fail "$output"
