# IL lets an override be more visible than what it overrides. Callers must then name the override.

cat >lib.il <<'EOF'
.assembly extern mscorlib { .publickeytoken = (B7 7A 5C 56 19 34 E0 89) .ver 4:0:0:0 }
.assembly lib {}
.class public Base extends [mscorlib]System.Object {
  .method public specialname rtspecialname instance void .ctor() {
    ldarg.0  call instance void [mscorlib]System.Object::.ctor()  ret
  }
  .method family hidebysig newslot virtual instance string Name() { ldstr "base"  ret }
}
.class public Derived extends Base {
  .method public specialname rtspecialname instance void .ctor() { ldarg.0  call instance void Base::.ctor()  ret }
  .method public hidebysig virtual instance string Name() { ldstr "derived"  ret }
}
EOF
echo 'class App { static void Main() { System.Console.WriteLine(new Derived().Name()); } }' >app.cs
ferrule ilasm /dll lib.il
ferrule csc /r:lib.dll app.cs
expect_output_here_and_on_mono app.exe <<<'derived'
