# run --sandbox gives a program the console and what the flags allow, and runs only code that is type-safe.

cat >app.cs <<'EOF'
using System;
using System.IO;
class App {
    static void Main(string[] args) {
        File.WriteAllText(args[1], File.ReadAllText(args[0]) + Environment.GetEnvironmentVariable("COLOUR"));
        Console.WriteLine("copied");
    }
}
EOF
mkdir from to
echo text >from/a.txt
ferrule csc app.cs
expect_failure_mentioning 'SecurityException.*from/a.txt' ferrule run --sandbox app.exe from/a.txt to/b.txt
expect_failure_mentioning 'SecurityException.*COLOUR' ferrule run --sandbox --allow-read from app.exe from/a.txt to/b.txt
allowed=(--sandbox --allow-read from --allow-env COLOUR --allow-write to)
expect_failure_mentioning 'SecurityException.*Write' ferrule run "${allowed[@]}" app.exe from/a.txt to-other.txt
[[ ! -e to/b.txt && ! -e to-other.txt ]]
expect_output ferrule run "${allowed[@]}" app.exe from/a.txt to/b.txt <<<'copied'
expect_output ferrule run "${allowed[@]}" app.cs -- from/a.txt to/c.txt <<<'copied'
expect_failure_mentioning 'need --sandbox' ferrule run --allow-read from app.exe

cat >greedy.cs <<'EOF'
using System.Security.Permissions;
[assembly: EnvironmentPermission(SecurityAction.RequestMinimum, Read = "COLOUR")]
class Greedy { static void Main() { System.Console.WriteLine("started"); } }
EOF
ferrule csc greedy.cs
expect_failure_mentioning 'greedy.exe.*COLOUR' ferrule run --sandbox greedy.exe
expect_output ferrule run --sandbox --allow-env COLOUR greedy.exe <<<'started'

# Each of these is refused, although every instruction of Main is verifiable on its own.
refused() {
  cat >unsafe.il <<EOF
.assembly extern mscorlib { .publickeytoken = (B7 7A 5C 56 19 34 E0 89) .ver 4:0:0:0 }
.assembly unsafe {}
$2
.method static void Main() { .entrypoint .locals init (int32 i) $3 ret }
EOF
  ferrule ilasm unsafe.il
  expect_failure_mentioning "$1" ferrule run --sandbox unsafe.exe
}
constructor='.method public specialname rtspecialname instance void .ctor() { ldarg.0 call instance void [mscorlib]System.Object::.ctor() ret }'
refused 'VerificationException.*Small' '.method static string Small(object o) { ldarg.0 ret }' 'ldnull call string Small(object) pop'
refused 'against its variance' ".class interface abstract I<+T> { .method public abstract virtual instance void Put(!T) { } }
  .class C extends [mscorlib]System.Object implements class I<string> { $constructor .method public virtual instance void Put(string) { ret } }" \
  'newobj instance void C::.ctor() pop'
refused 'stronger constraints' ".class B extends [mscorlib]System.Object { $constructor .method public newslot virtual instance void M<T>() { ret } }
  .class D extends B { .method public specialname rtspecialname instance void .ctor() { ldarg.0 call instance void B::.ctor() ret }
    .method public virtual instance void M<([mscorlib]System.Exception) T>() { ret } }" 'newobj instance void D::.ctor() pop'
refused 'cannot use the field' '.class explicit sealed U extends [mscorlib]System.ValueType {
    .field [0] public int64 number .field [0] public valuetype [mscorlib]System.RuntimeTypeHandle handle .field public static valuetype U one }' \
  'ldsflda valuetype U U::one ldc.i8 7 stfld int64 U::number'
