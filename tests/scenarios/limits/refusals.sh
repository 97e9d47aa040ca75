# Past a limit the compilers say which, in little memory, and do not hang.
ulimit -v 4000000

# refuses PATTERN STATEMENTS [MEMBERS]
refuses() {
  printf 'using System; class P { static int x; static void Main() { %s } %s }' "$2" "${3:-}" >generated.cs
  expect_failure_mentioning "$1" ferrule csc generated.cs
}

basic_refuses() {
  printf '%s\n' 'Module P' 'Dim x As Integer' 'Sub Main()' "$2" 'End Sub' "${3:-}" 'End Module' >generated.vb
  expect_failure_mentioning "$1" ferrule vbc generated.vb
}

opening=$(run_of 500000 '(') closing=$(run_of 500000 ')')
refuses 'CS8078.*2000 deep' "x = $opening 1 $closing;"
refuses 'CS8078.*2000 deep' "$(run_of 500000 '{') $(run_of 500000 '}')"
refuses 'CS8078.*200 deep' "$(run_of 100000 'Func<') int $(run_of 100000 '>') f;"
refuses 'CS8078.*50000 deep' "x = $(run_of 60000 '- ') x;"
refuses 'CS8078.*50000 deep' "$(run_of 60000 'if (x > 0) ') x++;"
refuses 'CS8078.*50000 deep' "D d = $(repeat 10000 'a@ =>') null;" 'delegate D D(int a);'
refuses 'CS8078.*500 range variables' "var q = from a in new int[1] $(repeat 1000 'let b@ = a') select a;"
refuses 'CS8078.*10000 names' "var v0 = 1; $(repeat 64 'var v~ = Tuple.Create(v@, v@);')"
refuses 'CS8078.*10000 names' 'new C64<int>().M();' \
  "class C0<T> { public void M() { } } $(repeat 64 'class C~<T> : C@<Tuple<T, T>> { }')"
refuses 'CS8078.*5000 bases' '' "class C0 { } $(repeat 6000 'class C~ : C@ { }')"
refuses 'CS8078.*too long a chain' '' "$(repeat 60000 'const int A@ = A~;') const int A60000 = 0;"
refuses 'CS8078.*lambdas nest' "$(repeat 30 'M(a@ =>') 1 $(run_of 30 ')');" \
  'static int M(Func<int, int> f) => 0; static int M(Func<string, int> f) => 0;'
refuses CS0523 '' 'struct S<T> { S<S<T>> a; S<T[]> b; } struct User { S<int> s; }'
refuses CS0266 '' 'interface N<in T> { } class E<T> : N<N<E<E<T>>>> { N<E<int>> f = new E<int>(); }'
refuses CS8095 '' "const string A0 = \"aa\"; $(repeat 64 'const string A~ = A@ + A@;')"

basic_refuses BC37249 "x = $opening 1 $closing"
basic_refuses BC37249 "$(repeat 100000 'If x > 0 Then')"
basic_refuses BC37249 "Dim f As $(run_of 100000 'Func(Of ')"
basic_refuses BC37249 "x = $(run_of 60000 '- ') x"
basic_refuses 'BC37249.*10000 names' "Dim v0 = 1 : $(repeat 64 'Dim v~ = Tuple.Create(v@, v@)')"
basic_refuses 'BC37249.*lambdas nest' "$(run_of 30 'M(Function(a@) ') 1 $(run_of 30 ')')" \
  "$(printf 'Function M(f As Func(Of %s, Integer)) As Integer\nReturn 0\nEnd Function\n' Integer String)"

# Many errors cost no more than their number, and which of them get advice does not depend on the threads.
printf 'class P { static void Main() { } %s }' "$(repeat 2000 '[System.Obsolete] int Defined@() => Definde@();')" >errors.cs
expect_status 1 ferrule csc errors.cs
[[ $(grep -c 'error CS0103' <<<"$output") == 2000 && $(grep -c 'did you mean' <<<"$output") == 100 ]]

# Constraints that a reference makes circular are cut.
echo '.assembly extern mscorlib { } .assembly circular { }
.class public C { .method public static void M<(!!U) T, (!!T) U>() { ret } }' >circular.il
ferrule ilasm /dll circular.il
echo 'class P { static void Main() { C.M<int, int>(); } }' >circular.cs
ferrule csc /r:circular.dll circular.cs

# A mistake that both the language and the shared checks know is reported once.
echo 'namespace N { class A { class A { } void M(int a, int a) { } } } class N { }' >once.cs
expect_status 1 ferrule csc /t:library once.cs
[[ $(grep -o 'error CS[0-9]*' <<<"$output" | xargs) == 'error CS0542 error CS0100 error CS0101' ]]
