// One of each construct of Partition II, in the spellings of several assemblers.
.module extern other.netmodule
.assembly extern mscorlib { .publickeytoken = (B7 7A 5C 56 19 34 E0 89) .ver 4:0:0:0 }
.assembly extern retargetable Lib as Old { .ver 1:0:0:0 .locale "de" .hash = (01 02) }
.assembly extern Lib { .ver 2:0:0:0 }
.assembly 'every thing' {
  .custom instance void [mscorlib]System.CLSCompliantAttribute::.ctor(bool) = { bool(true) }
  .permissionset reqmin = { [mscorlib]System.Security.Permissions.SecurityPermissionAttribute =
    { property bool 'SkipVerification' = bool(true) } }
  .hash algorithm 0x8004
  .ver 1:2:3:4
}
.file other.netmodule .hash = (AA BB)
.file nometadata notes.txt .hash = (CC)
.class extern public Far.Away { .file other.netmodule .class 0x02000002 }
.class extern nested public Inner { .class extern Far.Away }
.class extern forwarder Moved { .assembly extern Lib }
.mresource public notes { .file notes.txt at 0 }
.mresource private elsewhere { .assembly extern Old }
.module everything.dll
.custom ([mscorlib]System.Object) instance void [mscorlib]System.ObsoleteAttribute::.ctor()
.corflags 1

.data Table = { int32(1) [3], float64(0.5), bytearray (01 02 03 04), char*("hi") }
.field static int32 First at Table
.method static vararg void Log(string) { ret }
.method static pinvokeimpl("libc" as "puts" ansi cdecl lasterr bestfit:off) int32 marshal(error)
  Puts([in] string marshal(lpstr) text, int32[] marshal(int32[4 + 1]) 'flags', object marshal(custom("A", "b")) o)
  cil managed preservesig {}

.namespace Shapes {
  .class interface public IMaker`2<+ class T, - (class [mscorlib]System.IDisposable) U> {
    .param type T
    .custom instance void [mscorlib]System.ObsoleteAttribute::.ctor()
    .method public abstract virtual !T Make<valuetype .ctor V>(!U, !!V&) {}
  }
  .class public explicit value Union {
    .pack 2
    .size 16
    .field [0] public unsigned int8 Low
    .field [0] public marshal(fixed array [4] int8) native unsigned int Whole
  }
  .class public enum Colour {
    .field public specialname rtspecialname int16 value__
    .field public static literal valuetype Shapes.Colour Red = int16(0xFFFF)
  }
}

.class public Maker implements class Shapes.IMaker`2<string, class [Old]Thing> {
  .interfaceimpl type class Shapes.IMaker`2<string, class [Old]Thing>
  .custom instance void [mscorlib]System.ObsoleteAttribute::.ctor(string) = { string('why') field int32[] N = int32[2](1 2) }
  .class nested family '<odd.name\'s>' extends [Lib]Thing/Part {}
  .field static literal float32 Quiet = float32(0x7FC00001)
  .field static literal string Lone = bytearray (00 D8)
  .field static literal object Nothing = nullref
  .field privatescope int32 Twin$PST04000001
  .field privatescope int32 Twin$PST04000002
  .field int32 modreq([mscorlib]System.Runtime.CompilerServices.IsVolatile) Seen
  .field method unmanaged cdecl void* *(int32[0...,5,-1...3], char[...]) Callback

  .method public instance void .ctor() { ldarg.0 call instance void .base::.ctor() ret }
  .method private virtual string Build<valuetype .ctor V>(class [Old]Thing thing, [out][opt] !!V& result) noinlining {
    .override method instance !0 class Shapes.IMaker`2<string, class [Old]Thing>::Make<[1]>(!1, !!0&)
    .param [1] = nullref
    .custom instance void [mscorlib]System.ObsoleteAttribute::.ctor()
    .maxstack 4
    .locals init ([0] int32 value, [1] uint8& pinned held)
    .try {
      .try { ldarg thing brnull out_ leave.s done }
      filter { pop ldc.i4.M1 endfilter } { pop rethrow }
      catch [mscorlib]System.Exception { pop out_: leave done }
    } fault { endfault }
  done:
    ldc.r4 1.
    ldc.r8 (01 00 00 00 00 00 F8 7F)
    ldc.r8 -0.0
    ldc.i8 0x8000000000000000
    ldloc value
    switch (done, 0)
    ldstr "a\tb" + "\"c\101"
    ldc.i4 0xFFFFFFFF
    call vararg void Log(string, ..., int32)
    ldtoken field int32 Maker::Twin$PST04000002
    ldtoken method instance string Maker::Build<int32>(class [Old]Thing, !!0&)
    ldtoken !!V[]
    ldsfld int32 [.module other.netmodule]::Global
    unaligned. 1 volatile. ldind.u8
    tail. calli unmanaged stdcall int32*(native int)
    ret
  }
  .method void Apart() {
  a: leave.s d
  b: ret
  c: endfinally
  d: ret
    .try a to b finally handler c to d
  }
  .method specialname int32 get_Size() { ldc.i4.0 ret }
  .method specialname void Hook(class [mscorlib]System.EventHandler) { ret }
  .property instance int32 Size() = int32(3) { .get instance int32 Maker::get_Size() }
  .event specialname [mscorlib]System.EventHandler Changed {
    .addon instance void Maker::Hook(class [mscorlib]System.EventHandler)
    .removeon instance void Maker::Hook(class [mscorlib]System.EventHandler)
  }
}
