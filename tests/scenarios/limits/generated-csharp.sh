# C# of the sizes that generators write compiles and runs.
ulimit -v 4000000

# prints EXPECTED STATEMENTS [MEMBERS]: in the statements, x is 1.
prints() {
  printf 'using System; using static System.Console; class P { static int x = 1; static void Main() { %s } %s }' \
    "$2" "${3:-}" >generated.cs
  expect_output ferrule run generated.cs <<<"$1"
}

prints 10001 "WriteLine($(repeat 10000 'x +') x);"
prints 10000 "var s = x.ToString(); WriteLine(($(repeat 10000 's +') null).Length);"
prints 38890 "const string s = $(repeat 10000 '"@" +') \"\"; WriteLine(s.Length);"
prints True "WriteLine($(repeat 10000 'x != -@ &&') true);"
prints 4999 "x = 4999; $(repeat 5000 'if (x == @) WriteLine(@); else') WriteLine();"
prints 99999 "int[] a = { $(repeat 100000 '@,') }; WriteLine(a[a.Length - 1]);"
prints 10001 "WriteLine(new P()$(repeat 10000 '.Next()').n);" 'int n = 1; P Next() { n++; return this; }'
prints -9999 "x = 9999; switch (x) { $(repeat 10000 'case @: x = -@; break;') } WriteLine(x);"
prints 10001 "int v0 = x; $(repeat 10000 'int v~ = v@ + 1;') WriteLine(v10000);"
prints 10001 "goto L10000; L0: WriteLine(x); return; $(repeat 10000 'L~: x++; goto L@;')"
prints 1000 'WriteLine(new C1000().M());' \
  "class C0 { public virtual int M() => 0; } $(repeat 1000 'class C~ : C@ { public override int M() => base.M() + 1; }')"
prints 7777 'WriteLine(M(new C7777()));' "$(repeat 10000 'class C@ { } static int M(C@ c) => @;')"
prints 300 "var d = new D(); int n = 0; $(repeat 300 'n += d.M(new C@());') WriteLine(n);" \
  "class B { $(repeat 300 'public virtual int M(C@ c) => 0;') public int M<T>(T[] c) => 0; }
  class D : B { $(repeat 300 'public override int M(C@ c) => 1;') } $(repeat 300 'class C@ { }')"
prints 999 "try { throw new E999(); } $(repeat 1000 'catch (E@) { WriteLine(@); }')" "$(repeat 1000 'class E@ : Exception { }')"
prints 5000 'WriteLine(A0);' "$(repeat 5000 'const int A@ = A~ + 1;') const int A5000 = 0;"
prints 500 "var a = new int[1]; WriteLine($(repeat 30 'System.Linq.Enumerable.Sum(a, a@ =>') 500 $(run_of 30 ')'));"

# Names are found among many directives, and still only in the namespaces that they open.
usings="$(repeat 3000 'using N@; using A@ = N@.C@;') $(repeat 3001 'namespace N@ { class C@ { public static int V = @; } }')"
echo "$usings class P { static void Main() => System.Console.WriteLine(C2999.V + A1.V); }" >usings.cs
expect_output ferrule run usings.cs <<<3000
echo "$usings class P : C3000 { }" >usings.cs
expect_failure_mentioning 'CS0246.*C3000' ferrule csc /t:library usings.cs

# Of many locals, exactly the one that a branch leaves out is unassigned.
echo "class P { int M(bool b) { int $(run_of 2000 'v@, ') last; if (b) { $(repeat 2000 'v@ = 1;') last = 1; }
  else { $(repeat 2000 'v@ = 2;' | grep -v '^v1234 ') last = 2; } return $(repeat 2000 'v@ +') last; } }" >locals.cs
expect_failure_mentioning "CS0165.*'v1234'" ferrule csc /t:library locals.cs
[[ $(grep -c 'error CS' <<<"$output") == 1 ]]

# Nothing may follow each of the 2^40 paths through these constraints.
echo "class C<$(run_of 40 'A@, B@, ') A40, B40> $(repeat 40 'where A@ : A~, B~ where B@ : A~, B~')
  where B40 : System.Exception { string M(A0 a) { B40 b = a; return a.Message; } }" >constraints.cs
ferrule csc /t:library constraints.cs

# Nothing may visit each of the 16^8 fields of this struct.
fields=$(run_of 15 'f@, ')f15
echo "$(repeat 8 "struct S@ { public S~ $fields; }") struct S8 { int n; }
unsafe class P { void M(S0* p) { S0 s; s.f0 = p->f1; } }" >nested.cs
ferrule csc /t:library /unsafe nested.cs
