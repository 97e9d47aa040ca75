// Reflection shows a method's code, locals, clauses and custom modifiers as they are stored.
.assembly extern mscorlib { .publickeytoken = (B7 7A 5C 56 19 34 E0 89) .ver 4:0:0:0 }
.assembly MethodBodies {}

.class abstract Sample extends [mscorlib]System.Object
{
  .field static int32 modreq([mscorlib]System.Runtime.CompilerServices.IsVolatile) flag

  .method public abstract virtual instance void Without(int32 modopt([mscorlib]System.Version) n) {}

  .method public static void With<T>()
  {
    .maxstack 3
    .locals init (!!T item, string text)
    .try {
      .try { leave.s end }
      catch [mscorlib]System.FormatException { pop leave.s end }
      filter { pop ldc.i4.0 endfilter } { pop leave.s end }
    } finally { endfinally }
  end:
    ret
  }
}

.method static void Print(class [mscorlib]System.Collections.IEnumerable items)
{
  ldarg.0 callvirt instance class [mscorlib]System.Collections.IEnumerator [mscorlib]System.Collections.IEnumerable::GetEnumerator()
next:
  dup callvirt instance bool [mscorlib]System.Collections.IEnumerator::MoveNext() brfalse.s done
  dup callvirt instance object [mscorlib]System.Collections.IEnumerator::get_Current()
  call void [mscorlib]System.Console::WriteLine(object)
  br.s next
done:
  pop ret
}

.method static void Main()
{
  .entrypoint
  .locals init (class [mscorlib]System.Reflection.MethodBody body, class [mscorlib]System.Reflection.MethodBase bare)
  ldtoken method void Sample::With<int64>()
  call class [mscorlib]System.Reflection.MethodBase [mscorlib]System.Reflection.MethodBase::GetMethodFromHandle(valuetype [mscorlib]System.RuntimeMethodHandle)
  callvirt instance class [mscorlib]System.Reflection.MethodBody [mscorlib]System.Reflection.MethodBase::GetMethodBody()
  stloc body
  ldloc body callvirt instance int32 [mscorlib]System.Reflection.MethodBody::get_MaxStackSize()
  call void [mscorlib]System.Console::WriteLine(int32)
  ldloc body callvirt instance uint8[] [mscorlib]System.Reflection.MethodBody::GetILAsByteArray()
  call string [mscorlib]System.BitConverter::ToString(uint8[])
  call void [mscorlib]System.Console::WriteLine(string)
  ldloc body callvirt instance class [mscorlib]System.Collections.Generic.IList`1<class [mscorlib]System.Reflection.LocalVariableInfo> [mscorlib]System.Reflection.MethodBody::get_LocalVariables()
  call void Print(class [mscorlib]System.Collections.IEnumerable)
  ldloc body callvirt instance class [mscorlib]System.Collections.Generic.IList`1<class [mscorlib]System.Reflection.ExceptionHandlingClause> [mscorlib]System.Reflection.MethodBody::get_ExceptionHandlingClauses()
  call void Print(class [mscorlib]System.Collections.IEnumerable)

  ldtoken method instance void Sample::Without(int32 modopt([mscorlib]System.Version))
  call class [mscorlib]System.Reflection.MethodBase [mscorlib]System.Reflection.MethodBase::GetMethodFromHandle(valuetype [mscorlib]System.RuntimeMethodHandle)
  stloc bare
  ldloc bare callvirt instance class [mscorlib]System.Reflection.MethodBody [mscorlib]System.Reflection.MethodBase::GetMethodBody()
  ldnull ceq call void [mscorlib]System.Console::WriteLine(bool)
  ldloc bare callvirt instance class [mscorlib]System.Reflection.ParameterInfo[] [mscorlib]System.Reflection.MethodBase::GetParameters()
  ldc.i4.0 ldelem.ref callvirt instance class [mscorlib]System.Type[] [mscorlib]System.Reflection.ParameterInfo::GetOptionalCustomModifiers()
  call void Print(class [mscorlib]System.Collections.IEnumerable)
  ldtoken Sample call class [mscorlib]System.Type [mscorlib]System.Type::GetTypeFromHandle(valuetype [mscorlib]System.RuntimeTypeHandle)
  ldstr "flag" ldc.i4.s 40
  callvirt instance class [mscorlib]System.Reflection.FieldInfo [mscorlib]System.Type::GetField(string, valuetype [mscorlib]System.Reflection.BindingFlags)
  callvirt instance class [mscorlib]System.Type[] [mscorlib]System.Reflection.FieldInfo::GetRequiredCustomModifiers()
  call void Print(class [mscorlib]System.Collections.IEnumerable)
  ret
}
