.assembly extern mscorlib { .publickeytoken = (B7 7A 5C 56 19 34 E0 89) .ver 4:0:0:0 }
.assembly Root {}

.class public Root extends [mscorlib]System.Object
{
  .method public specialname rtspecialname instance void .ctor()
  {
    ldarg.0
    call instance void [mscorlib]System.Object::.ctor()
    ret
  }

  .method public hidebysig newslot virtual instance string Lineage()
  {
    ldstr "IL"
    ret
  }
}
