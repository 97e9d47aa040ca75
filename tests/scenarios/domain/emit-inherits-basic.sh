# A saved dynamic assembly whose class inherits from a Visual Basic one runs on Mono too.

cat >Shapes.vb <<'EOF'
Public MustInherit Class Shape
    Protected ReadOnly Name As String
    Protected Sub New(name As String)
        Me.Name = name
    End Sub
    Public MustOverride Function Area() As Integer
    Public Sub Show()
        System.Console.WriteLine(Name & " " & Area())
    End Sub
End Class
EOF
cat >maker.cs <<'EOF'
using System;
using System.Reflection;
using System.Reflection.Emit;
class Maker {
    static void Main() {
        var assembly = AppDomain.CurrentDomain.DefineDynamicAssembly(new AssemblyName("square"), AssemblyBuilderAccess.Save);
        var type = assembly.DefineDynamicModule("square", "square.exe").DefineType("Square", TypeAttributes.Public, typeof(Shape));
        var constructor = type.DefineConstructor(MethodAttributes.Public, CallingConventions.Standard, null);
        var il = constructor.GetILGenerator();
        il.Emit(OpCodes.Ldarg_0); il.Emit(OpCodes.Ldstr, "square");
        il.Emit(OpCodes.Call, typeof(Shape).GetConstructors(BindingFlags.NonPublic | BindingFlags.Instance)[0]); il.Emit(OpCodes.Ret);
        il = type.DefineMethod("Area", MethodAttributes.Public | MethodAttributes.Virtual, typeof(int), null).GetILGenerator();
        il.Emit(OpCodes.Ldc_I4, 49); il.Emit(OpCodes.Ret);
        var main = type.DefineMethod("Main", MethodAttributes.Public | MethodAttributes.Static);
        il = main.GetILGenerator();
        il.Emit(OpCodes.Newobj, constructor); il.Emit(OpCodes.Callvirt, typeof(Shape).GetMethod("Show")); il.Emit(OpCodes.Ret);
        type.CreateType();
        assembly.SetEntryPoint(main);
        assembly.Save("square.exe");
    }
}
EOF
ferrule vbc /t:library Shapes.vb
ferrule csc /r:Shapes.dll maker.cs
ferrule run maker.exe
ferrule peverify square.exe
expect_output_here_and_on_mono square.exe <<<'square 49'
