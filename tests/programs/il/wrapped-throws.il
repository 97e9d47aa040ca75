// An assembly that asks for it catches a thrown object that is no exception as a RuntimeWrappedException.
.assembly extern mscorlib { .ver 4:0:0:0 .publickeytoken = (B7 7A 5C 56 19 34 E0 89) }
.assembly wrapped {
  .custom instance void [mscorlib]System.Runtime.CompilerServices.RuntimeCompatibilityAttribute::.ctor()
    = (01 00 01 00 54 02 16 57 72 61 70 4E 6F 6E 45 78 63 65 70 74 69 6F 6E 54 68 72 6F 77 73 01)
}
.method static void Main() cil managed {
  .entrypoint
  .try { ldstr "text" throw }
  catch [mscorlib]System.Runtime.CompilerServices.RuntimeWrappedException {
    callvirt instance object [mscorlib]System.Runtime.CompilerServices.RuntimeWrappedException::get_WrappedException()
    call void [mscorlib]System.Console::WriteLine(object)
    leave done
  }
done:
  ret
}
