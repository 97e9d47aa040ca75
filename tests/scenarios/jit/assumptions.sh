# What the optimiser takes for granted holds at every tier: for proxies, readonly statics, modules and final methods.

cat >Library.il <<'EOF'
.assembly extern mscorlib { .publickeytoken = (B7 7A 5C 56 19 34 E0 89) .ver 4:0:0:0 }
.assembly Library {}
.method static specialname rtspecialname void .cctor() { ldc.i4.7 stsfld int32 Setup::number ret }
.class public Setup extends [mscorlib]System.Object {
  .field public static int32 number
  .method public static int32 Get() { ldsfld int32 Setup::number ret }
}
.class public Top extends [mscorlib]System.Object {
  .method public newslot virtual instance int32 Level() { ldc.i4.0 ret }
}
.class public Middle extends Top {
  .method private newslot final virtual instance int32 Other() { .override Top::Level ldc.i4.1 ret }
}
.class public Bottom extends Middle {
  .method public specialname rtspecialname instance void .ctor() { ret }
  .method public virtual instance int32 Level() { ldc.i4.2 ret }
}
EOF
cat >app.cs <<'EOF'
using System;
using System.Reflection;
using System.Runtime.CompilerServices;

public class Remote : MarshalByRefObject { public virtual string Where() => AppDomain.CurrentDomain.FriendlyName; }

static class App
{
    const MethodImplOptions Apart = MethodImplOptions.NoInlining;
    static readonly Remote proxy = (Remote)AppDomain.CreateDomain("far").CreateInstanceAndUnwrap("app", "Remote");
    static readonly int[] early = new int[100], late = new int[100];

    [MethodImpl(Apart)] static string Where() => proxy.Where();
    [MethodImpl(Apart)] static bool IsRemote(object o) => o.GetType() == typeof(Remote);
    [MethodImpl(Apart)] static bool AreAlike(object a, object b) => a.GetType() == b.GetType();
    [MethodImpl(Apart)] static int Early() => early.Length;
    [MethodImpl(Apart)] static int Late() => late.Length;
    [MethodImpl(Apart)] static int Inlined() => Setup.Get();
    [MethodImpl(Apart)] static int Direct() => Setup.number;
    [MethodImpl(Apart)] static int Level(Middle middle) => middle.Level();

    static FieldInfo Field(string name) => typeof(App).GetField(name, BindingFlags.NonPublic | BindingFlags.Static);

    static void Main(string[] args)
    {
        GC.KeepAlive(proxy);
        Console.WriteLine(Where() + " " + IsRemote(proxy) + " " + AreAlike(proxy, new Remote()));
        Field("early").SetValue(null, new int[1]);
        Console.WriteLine(Early());
        Late();
        try { Field("late").SetValue(null, new int[1]); } catch (FieldAccessException) { Console.Error.WriteLine("refused"); }
        Console.WriteLine(Late() == ((int[])Field("late").GetValue(null)).Length);
        GC.KeepAlive(typeof(Setup));
        Console.WriteLine(args.Length > 0 ? Direct() : Inlined());
        Console.WriteLine(Make());
    }

    [MethodImpl(Apart)] static int Make() => Level(new Bottom());
}
EOF
ferrule ilasm /dll /output:Library.dll Library.il
ferrule csc /r:Library.dll app.cs

for tier in unoptimized first hot; do
  for argument in '' direct; do
    printf '%s\n' 'far True True' 1 True 7 2 | FERRULE_TIER=$tier expect_output ferrule run app.exe $argument
  done
done
FERRULE_TIER=hot expect_mention refused ferrule run app.exe
expect_no_mention refused ferrule run app.exe
