# The flags that the compilers share: output names, warnings, references, dependency files, and the same bytes always.

echo 'static class Helper { internal static int Two() { int unused; return 2; } }' >helper.cs
echo 'class Program { static void Main() { System.Console.WriteLine(Helper.Two()); } }' >'the app.cs'

# A program is named after the file with its entry point.
expect_mention 'helper\.cs\(1,55\): warning CS0168' ferrule csc helper.cs 'the app.cs' /depfile:app.d
expect_output peer run 'the app.exe' <<<2
expect_output cat app.d <<'EOF'
the\ app.exe: \
  helper.cs \
  the\ app.cs
helper.cs:
the\ app.cs:
EOF
expect_no_mention warning ferrule csc /nowarn:CS0168 '*.cs'
expect_failure_mentioning 'error CS0168' ferrule csc /warnaserror /out:never.exe '*.cs'
expect_mention 'warning CS0168' ferrule csc /warnaserror /warnaserror-:168 '*.cs'
expect_failure_mentioning 'one of the inputs' ferrule csc /t:library /out:helper.cs helper.cs
[[ ! -e never.exe ]] && grep -q Helper helper.cs

# Internals are visible to friends only, with the key if one is named, and an alias keeps two types of one name apart.
echo '[assembly: System.Runtime.CompilerServices.InternalsVisibleTo("friend")]' >grant.cs
ferrule csc /t:library /nowarn /out:Lib.dll helper.cs grant.cs
ferrule csc /r:Lib.dll /out:friend.exe 'the app.cs'
expect_failure_mentioning 'CS0122' ferrule csc /r:Lib.dll /out:stranger.exe 'the app.cs'
echo '[assembly: System.Runtime.CompilerServices.InternalsVisibleTo("friend, PublicKey=00000000000000000400000000000000")]' >grant.cs
ferrule csc /t:library /nowarn /out:Lib.dll helper.cs grant.cs
expect_failure_mentioning 'CS0122' ferrule csc /r:Lib.dll /out:friend.exe 'the app.cs'
for n in 1 2; do
  echo "public class Same { public const int N = $n; }" >same.txt
  ferrule csc /t:library /out:Same$n.dll same.txt
done
echo 'extern alias Old; class P { static void Main() { System.Console.WriteLine(Old::Same.N * 10 + Same.N); } }' >alias.txt
ferrule csc /r:Old=Same1.dll /r:Same2.dll alias.txt
expect_output peer run alias.exe <<<12

# A base class in an assembly that is not referenced, and a damaged reference, are named.
echo 'public class Derived : Same { }' >derived.txt
ferrule csc /t:library /r:Same1.dll derived.txt
echo 'class Lowest : Derived { }' >lowest.txt
expect_failure_mentioning 'CS0012.*Same1' ferrule csc /t:library /r:derived.dll lowest.txt
head -c 700 Same1.dll >Cut.dll
expect_failure_mentioning 'CS0009.*Cut\.dll' ferrule csc /t:library /r:Cut.dll lowest.txt
echo '.assembly Ring {} .class public Derived extends Other {} .class public Other extends Derived {}' >Ring.il
ferrule ilasm /dll Ring.il
expect_failure_mentioning 'Ring\.dll.*cycle' ferrule csc /t:library /r:Ring.dll lowest.txt

# Each file's errors have its own language's codes.
echo 'class A : B { void F() { int x = "s"; } }' >a.cs
printf 'Class B\n  Inherits Absent\nEnd Class\n' >b.vb
expect_failure_mentioning 'b\.vb\(2,[0-9]+\): error BC30002' ferrule compile /t:library a.cs b.vb
expect_failure_mentioning 'same\.txt' ferrule compile /t:library a.cs same.txt

# Neither the folder nor the number of threads changes a byte.
mkdir one two
for n in $(seq 300); do
  echo "class C$n { object F(int x) { System.Func<int> f = () => x + $n; return new { V$((n % 7)) = f(), S = \"s$n\" }; } }"
done | tee one/many.cs >two/many.cs
(cd one && RAYON_NUM_THREADS=1 ferrule csc /t:library many.cs)
(cd two && RAYON_NUM_THREADS=4 ferrule csc /t:library many.cs)
cmp one/many.dll two/many.dll
