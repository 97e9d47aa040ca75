# A saved dynamic assembly may be signed, have several modules, and hold resources, data and P/Invoke methods.

cat >make.cs <<'EOF'
using System;
using System.IO;
using System.Reflection;
using System.Reflection.Emit;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
class Make {
    const MethodAttributes Static = MethodAttributes.Public | MethodAttributes.Static;
    static void Main() {
        var name = new AssemblyName("made") { KeyPair = new StrongNameKeyPair(File.ReadAllBytes("key.snk")) };
        AssemblyBuilder assembly = AppDomain.CurrentDomain.DefineDynamicAssembly(name, AssemblyBuilderAccess.RunAndSave);
        ModuleBuilder module = assembly.DefineDynamicModule("made", "made.exe");
        module.DefineManifestResource("note", new MemoryStream(new byte[3]), ResourceAttributes.Public);
        TypeBuilder native = assembly.DefineDynamicModule("other").DefineType("Native");
        MethodBuilder abs = native.DefinePInvokeMethod("abs", "libc", Static, CallingConventions.Standard, typeof(int), new[] { typeof(int) }, CallingConvention.Cdecl, CharSet.Ansi);
        abs.SetImplementationFlags(MethodImplAttributes.PreserveSig);
        TypeBuilder type = module.DefineType("Program");
        FieldBuilder data = type.DefineInitializedData("data", BitConverter.GetBytes(-42), FieldAttributes.Private);
        FieldBuilder cell = type.DefineField("cell", typeof(int), new[] { typeof(IsVolatile) }, null, FieldAttributes.Static);
        MethodBuilder main = type.DefineMethod("Main", Static, CallingConventions.Standard, typeof(void), null, null, Type.EmptyTypes, null, null);
        ILGenerator il = main.GetILGenerator();
        il.Emit(OpCodes.Ldc_I4_1);
        il.Emit(OpCodes.Ldc_I4_1);
        il.Emit(OpCodes.Newobj, typeof(int[,]).GetConstructor(new[] { typeof(int), typeof(int) }));
        il.Emit(OpCodes.Ldc_I4_0);
        il.Emit(OpCodes.Ldc_I4_0);
        il.Emit(OpCodes.Call, module.GetArrayMethod(typeof(int[,]), "Get", CallingConventions.HasThis, typeof(int), new[] { typeof(int), typeof(int) }));
        il.Emit(OpCodes.Ldsflda, data);
        il.Emit(OpCodes.Ldind_I4);
        il.Emit(OpCodes.Add);
        il.Emit(OpCodes.Call, abs);
        il.Emit(OpCodes.Stsfld, cell);
        il.EmitWriteLine(cell);
        il.Emit(OpCodes.Ret);
        native.CreateType();
        type.CreateType().GetMethod("Main").Invoke(null, null);
        assembly.SetEntryPoint(main);
        assembly.Save("made.exe");
        Console.WriteLine(Assembly.LoadFrom("made.exe").GetManifestResourceStream("note").Length);
    }
}
EOF
ferrule sn -q -k 1024 key.snk
ferrule csc make.cs
expect_output ferrule run make.exe <<<$'42\n3'
ferrule sn -vf made.exe
expect_mention 'modreq.*IsVolatile' ferrule ildasm made.exe
expect_output_here_and_on_mono made.exe <<<42
