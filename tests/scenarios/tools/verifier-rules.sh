# Each rule of the verifier rejects something: a method that is named after a rule breaks that rule and no other.

cat >Rules.il <<'EOF'
.assembly extern mscorlib { .publickeytoken = (B7 7A 5C 56 19 34 E0 89) .ver 4:0:0:0 }
.assembly Rules {}
.class public abstract Base extends [mscorlib]System.Object {
  .field private static int32 secret
  .field family int32 inherited
  .field public initonly int32 constant
  .method family specialname rtspecialname instance void .ctor() {
    ldarg.0 call instance void [mscorlib]System.Object::.ctor() ret
  }
  .method public newslot abstract virtual instance void Hollow() { }
  .method public newslot virtual instance void Open() { ret }
  .method public static void OnlyClasses<class T>() { ret }
  .method public static void TakesPointer(int32& p) { ret }
  .method public static void TakesAny<T>() { ret }
  .method public static vararg void TakesMore() { ret }
  .method public static specialname rtspecialname void .cctor() { ret }
  .field public static valuetype [mscorlib]System.RuntimeArgumentHandle arguments
}
.class public sealed Wide extends [mscorlib]System.Enum { .field public specialname rtspecialname int64 value__ }
.class public explicit sealed Union extends [mscorlib]System.ValueType {
  .field [0] public string text
  .field [0] public int32[] numbers
}
.class public abstract uninitialized extends Base {
  .method public specialname rtspecialname instance void .ctor() { ret }
  .method public specialname rtspecialname instance void .ctor(int32 n) {
    ldarg.0 callvirt instance void Base::Open() ldarg.0 call instance void Base::.ctor() ret
  }
}
.class public abstract Breaks extends Base {
  .method static void structure() { pop ret }
  .method static void resolution() { call void [mscorlib]System.Object::NoSuchMethod() ret }
  .method static void 'max-stack'() { .maxstack 1 .locals init (int32 n) ldc.i4.0 ldc.i4.0 pop pop ret }
  .method static void 'backward-branch'() { br later  back: pop ret  later: ldc.i4.0 br back }
  .method static void 'init-locals'() { .locals (int32 n) ret }
  .method static void merge(int32 a, string b) { ldarg.0 brtrue other  ldarga a br join  other: ldarga b  join: pop ret }
  .method static void instruction() { ldc.i4.4 localloc pop ret }
  .method static void 'unmanaged-pointer'(int32* p) { ldarg.0 pop ret }
  .method static void operands(int32& p) { ldarg.0 ldc.i4.4 add pop ret }
  .method static void operands(int64 n) { ldarg.0 ldc.i4.4 add pop ret }
  .method static string assignment(object o) { ldarg.0 ret }
  .method static !!T assignment<class T>() { ldnull ret }
  .method static void assignment(string& s) { .locals init (object& o) ldarg.0 stloc.0 ret }
  .method static void reference() { ldc.i4.0 throw }
  .method static void address(int32& p) { ldarg.0 ldind.i8 pop ret }
  .method static void address(string& p) { ldarg.0 ldnull stobj [mscorlib]System.Object ret }
  .method static void 'read-only'(string[] a) { ldarg.0 ldc.i4.0 readonly. ldelema string ldnull stind.ref ret }
  .method static int32& 'escaping-pointer'(int32 n) { ldarga n ret }
  .method static void 'array'(int32[] a) { ldarg.0 ldc.i4.0 ldelem.ref pop ret }
  .method static void 'type-operand'(object o) { ldarg.0 unbox [mscorlib]System.String pop ret }
  .method static void receiver(object o) { ldarg.0 callvirt instance void Base::Open() ret }
  .method static void 'field-kind'() { ldsfld int32 Base::constant pop ret }
  .method static void 'init-only'(class Base b) { ldarg.0 ldc.i4.1 stfld int32 Base::constant ret }
  .method static void overlap(valuetype Union u) { ldarg.0 ldfld string Union::text pop ret }
  .method static void access() { ldsfld int32 Base::secret pop ret }
  .method static void 'family'(class Base b) { ldarg.0 ldfld int32 Base::inherited pop ret }
  .method static void constraint() { call void Base::OnlyClasses<int32>() ret }
  .method instance void 'abstract'() { ldarg.0 call instance void Base::Hollow() ret }
  .method static void 'non-virtual-call'(class Base b) { ldarg.0 call instance void Base::Open() ret }
  .method instance void constructor() { ldarg.0 call instance void Base::.ctor() ret }
  .method static void constructor(int32 n) { newobj instance void Base::Open() pop ret }
  .method static void delegate() {
    ldnull ldftn void Base::TakesPointer(int32&) newobj instance void [mscorlib]System.Action::.ctor(object, native int) pop ret
  }
  .method static void delegate(native int address) {
    ldnull ldarg.0 newobj instance void [mscorlib]System.Action::.ctor(object, native int) pop ret
  }
  .method static void 'tail-call'(int32 n) { ldarga n tail. call void Base::TakesPointer(int32&) ret }
  .method static void receiver(int64 address) { ldarg.0 ldfld int64 Wide::value__ pop ret }
  .method static void constructor(bool again) { call void Base::.cctor() ret }
  .method static void delegate(bool more) {
    ldnull ldftn vararg void Base::TakesMore() newobj instance void [mscorlib]System.Action::.ctor(object, native int) pop ret
  }
  .method static void delegate(int32 n) {
    ldarg.0 box int32 ldftn instance !0 valuetype [mscorlib]System.Nullable`1<int32>::get_Value()
    newobj instance void class [mscorlib]System.Func`1<int32>::.ctor(object, native int) pop ret
  }
  .method static vararg void 'escaping-pointer'() { arglist stsfld valuetype [mscorlib]System.RuntimeArgumentHandle Base::arguments ret }
  .method static vararg void 'escaping-pointer'(valuetype [mscorlib]System.RuntimeArgumentHandle& older) {
    ldarg.0 arglist stobj [mscorlib]System.RuntimeArgumentHandle ret
  }
  .method static void constraint(bool keeps) { call void Base::TakesAny<valuetype [mscorlib]System.RuntimeArgumentHandle>() ret }
}
.class public Outer extends [mscorlib]System.Object {
  .class nested public 'init-only'<T> extends [mscorlib]System.Object {
    .field public static initonly object shared
    .method static specialname rtspecialname void .cctor() { ldnull stsfld object class Outer/'init-only'<int32>::shared ret }
  }
}
EOF
ferrule ilasm /dll /output:Rules.dll Rules.il

# What is missing is reported once for the assembly, not at each use.
expect_failure_mentioning '\[missing\].*System.Object.NoSuchMethod' ferrule peverify Rules.dll
report=$(grep ' at IL_' <<<"$output")
for rule in $(ferrule peverify /rules | cut -d' ' -f1 | grep -vx resolution); do
  grep -Eq "[ .]$rule[[(.].* error \[$rule, " <<<"$report" || fail "nothing breaks $rule: $report"
done
while read -r line; do
  rule=$(sed -E 's/.* error \[([a-z-]+), .*/\1/' <<<"$line")
  [[ $line == *[\ .]$rule[[\(.]* ]] || fail "the wrong rule is named: $line"
done <<<"$report"
methods=$(($(sed -n '/ uninitialized /,$p' Rules.il | grep -c '\.method') - 1))
[[ $(sed 's/ at IL_.*//' <<<"$report" | sort -u | wc -l) == "$methods" ]] || fail "not all $methods methods are rejected: $report"

# A token that is wrong in a way that no list of references shows is reported where it is used.
cat >Token.il <<'EOF'
.assembly extern mscorlib { .publickeytoken = (B7 7A 5C 56 19 34 E0 89) .ver 4:0:0:0 }
.assembly Token {}
.method static void Use() { ldtoken valuetype [mscorlib]System.Nullable`1<int32, int32> pop ret }
.class public Hollow extends [mscorlib]System.Object implements [mscorlib]System.IDisposable { }
.class public Smuggler extends class [mscorlib]System.Collections.Generic.List`1<valuetype [mscorlib]System.Nullable`1<string>> { }
EOF
ferrule ilasm /dll /output:Token.dll Token.il
expect_failure_mentioning 'Use\(\) at IL_0000: error \[resolution' ferrule peverify Token.dll
expect_failure_mentioning 'Hollow.*does not implement System.IDisposable.Dispose' ferrule peverify /md Token.dll
expect_failure_mentioning 'Smuggler.*breaks a constraint' ferrule peverify /md Token.dll

# The result in a call's own signature is changed from int64 to object; its method is named by row.
cat >Site.il <<'EOF'
.assembly extern mscorlib { .publickeytoken = (B7 7A 5C 56 19 34 E0 89) .ver 4:0:0:0 }
.assembly Site {}
.method static vararg int64 Address() { ldc.i8 4660 ret }
.method static void Use() { ldc.i4.0 call vararg int64 Address(..., int32) pop ret }
EOF
ferrule ilasm /dll /output:Site.dll Site.il
ferrule peverify Site.dll
LC_ALL=C sed -zi 's/\x05\x01\x0a\x41\x08/\x05\x01\x1c\x41\x08/' Site.dll
expect_failure_mentioning 'not that of its method' ferrule peverify Site.dll

head -c 700 Rules.dll >cut.dll
expect_failure_mentioning 'cut.dll' ferrule peverify cut.dll
expect_failure_mentioning 'absent.dll' ferrule peverify absent.dll
