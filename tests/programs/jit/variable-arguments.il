// A vararg method reads its extra arguments, of any type, through arglist.
.assembly extern mscorlib { .ver 4:0:0:0 .publickeytoken = (B7 7A 5C 56 19 34 E0 89) }
.assembly varargs { }

.class public Program extends [mscorlib]System.Object {
  .method static vararg void Show(string title) cil managed {
    .locals init (valuetype [mscorlib]System.ArgIterator rest)
    ldarg.0 call void [mscorlib]System.Console::WriteLine(string)
    ldloca.s rest arglist
    call instance void [mscorlib]System.ArgIterator::.ctor(valuetype [mscorlib]System.RuntimeArgumentHandle)
    br.s test
  next:
    ldloca.s rest call instance typedref [mscorlib]System.ArgIterator::GetNextArg()
    call object [mscorlib]System.TypedReference::ToObject(typedref)
    call void [mscorlib]System.Console::WriteLine(object)
  test:
    ldloca.s rest call instance int32 [mscorlib]System.ArgIterator::GetRemainingCount() brtrue.s next
    ret
  }

  .method static void Main() cil managed {
    .entrypoint
    ldstr "none" call vararg void Program::Show(string)
    ldstr "three" ldc.i4.s -7 ldc.r8 2.5 ldstr "text" call vararg void Program::Show(string, ..., int32, float64, string)
    ret
  }
}
