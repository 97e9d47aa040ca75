// Prints the microseconds that one operation takes: host.exe ROW COUNT. The first tenth of the count is a warm-up.
using System;
using System.Diagnostics;
using System.Reflection;
using System.Reflection.Emit;

public static class Host
{
    static readonly Order order = new Order { Item = "tea", Count = 3, Prices = new[] { 2.5, 2.25 } };

    static void Main(string[] args)
    {
        var operation = (Action<int>)typeof(Host).GetMethod(args[0]).Invoke(null, null);
        int count = int.Parse(args[1]);
        for (int i = 0; i < count / 10; i++) operation(i);
        Stopwatch clock = Stopwatch.StartNew();
        for (int i = 0; i < count; i++) operation(i);
        Console.WriteLine((clock.Elapsed.TotalMilliseconds * 1000 / count).ToString("F4"));
    }

    static void Check(bool isRight)
    {
        if (!isRight) throw new InvalidOperationException("wrong answer");
    }

    static IPlugin Load(AppDomain domain) => (IPlugin)domain.CreateInstanceAndUnwrap("Plugin", "Plugin");

    public static Action<int> Cycle() => i =>
    {
        AppDomain domain = AppDomain.CreateDomain("plug-in");
        Check(Load(domain).Describe("Ann", order) == "Ann wants 3 tea");
        AppDomain.Unload(domain);
    };

    public static Action<int> CallWithNumbers()
    {
        IPlugin plugin = Load(AppDomain.CreateDomain("plug-in"));
        return i => Check(plugin.Add(i, 1) == i + 1);
    }

    public static Action<int> CallWithObject()
    {
        IPlugin plugin = Load(AppDomain.CreateDomain("plug-in"));
        return i => Check(plugin.Describe("Ann", order).Length == 15);
    }

    public static int Weigh(int count, string item) => count + item.Length;

    public static Action<int> Invoke()
    {
        MethodInfo method = typeof(Host).GetMethod("Weigh");
        return i => Check((int)method.Invoke(null, new object[] { i, "tea" }) == i + 3);
    }

    /// <summary>x => x &lt; 0 ? 0 : x * 3 + constant</summary>
    static void Write(ILGenerator il, int constant)
    {
        Label negative = il.DefineLabel();
        il.Emit(OpCodes.Ldarg_0);
        il.Emit(OpCodes.Ldc_I4_0);
        il.Emit(OpCodes.Blt, negative);
        il.Emit(OpCodes.Ldarg_0);
        il.Emit(OpCodes.Ldc_I4_3);
        il.Emit(OpCodes.Mul);
        il.Emit(OpCodes.Ldc_I4, constant);
        il.Emit(OpCodes.Add);
        il.Emit(OpCodes.Ret);
        il.MarkLabel(negative);
        il.Emit(OpCodes.Ldc_I4_0);
        il.Emit(OpCodes.Ret);
    }

    public static Action<int> EmitMethod() => i =>
    {
        var method = new DynamicMethod("F", typeof(int), new[] { typeof(int) });
        Write(method.GetILGenerator(), i);
        Check(((Func<int, int>)method.CreateDelegate(typeof(Func<int, int>)))(2) == 6 + i);
    };

    public static Action<int> EmitType()
    {
        ModuleBuilder module = AppDomain.CurrentDomain
            .DefineDynamicAssembly(new AssemblyName("Emitted"), AssemblyBuilderAccess.Run).DefineDynamicModule("Emitted");
        int made = 0;
        return i =>
        {
            TypeBuilder type = module.DefineType("T" + made++, TypeAttributes.Public);
            Write(type.DefineMethod("F", MethodAttributes.Public | MethodAttributes.Static, typeof(int),
                new[] { typeof(int) }).GetILGenerator(), i);
            Check((int)type.CreateType().GetMethod("F").Invoke(null, new object[] { 2 }) == 6 + i);
        };
    }
}
