// Emitted code refers to loaded members whose signatures have custom modifiers.
using System;
using System.Reflection;
using System.Reflection.Emit;
using System.Runtime.CompilerServices;

public class Flags<T>
{
    public static volatile int Count = 40;
}

static class EmitModifiers
{
    const MethodAttributes Static = MethodAttributes.Public | MethodAttributes.Static;

    static void Main()
    {
        var assembly = AppDomain.CurrentDomain.DefineDynamicAssembly(new AssemblyName("Made"), AssemblyBuilderAccess.Run);
        ModuleBuilder module = assembly.DefineDynamicModule("Made");

        TypeBuilder type = module.DefineType("Callee", TypeAttributes.Public);
        Type[] required = { typeof(IsVolatile) }, optional = { typeof(IDisposable), typeof(Version) };
        ILGenerator il = type.DefineMethod("Add", Static, CallingConventions.Standard, typeof(int), required, null,
            new[] { typeof(int), typeof(int) }, new[] { null, required }, new[] { null, optional }).GetILGenerator();
        il.Emit(OpCodes.Ldarg_0); il.Emit(OpCodes.Ldarg_1); il.Emit(OpCodes.Add); il.Emit(OpCodes.Ret);
        MethodInfo add = type.CreateType().GetMethod("Add");

        type = module.DefineType("Caller", TypeAttributes.Public);
        il = type.DefineMethod("Run", Static, typeof(int), null).GetILGenerator();
        il.Emit(OpCodes.Volatile); il.Emit(OpCodes.Ldsfld, typeof(Flags<string>).GetField("Count"));
        il.Emit(OpCodes.Ldc_I4_2); il.Emit(OpCodes.Call, add); il.Emit(OpCodes.Ret);
        Console.WriteLine(type.CreateType().GetMethod("Run").Invoke(null, null));
    }
}
