# Extension methods are found in any class that a reference marks, as other compilers do not make it static.

cat >Lib.il <<'EOF'
.assembly extern mscorlib { .publickeytoken = (B7 7A 5C 56 19 34 E0 89) .ver 4:0:0:0 }
.assembly Lib { .custom instance void [mscorlib]System.Runtime.CompilerServices.ExtensionAttribute::.ctor() }
.class public Holder extends [mscorlib]System.Object {
  .custom instance void [mscorlib]System.Runtime.CompilerServices.ExtensionAttribute::.ctor()
  .method public static int32 Twice(int32 n) {
    .custom instance void [mscorlib]System.Runtime.CompilerServices.ExtensionAttribute::.ctor()
    ldarg.0 dup add ret
  }
}
EOF
echo 'class App { static void Main() { System.Console.WriteLine(21.Twice()); } }' >app.cs
ferrule ilasm /dll Lib.il
ferrule csc /r:Lib.dll app.cs
expect_output ferrule run app.exe <<<42
