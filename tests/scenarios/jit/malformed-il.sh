# A method with malformed IL throws InvalidProgramException when it is called, and the rest of the program runs.

bodies=(
  'pop ret'
  'ldc.i4.1 ret'
  'nop'
  'ldloc.3 pop ret'
  'ldc.i4.1 ldc.r8 1 add pop ret'
  'ldc.r8 1 ldlen pop ret'
  'ldc.i4.0 brtrue.s join ldc.i4.1 join: ret'
  'ldc.i4.0 brtrue.s other ldc.i4.1 br.s join other: ldc.r8 1 join: pop ret'
  'endfinally'
  'rethrow'
  '.try { ret } finally { endfinally }'
  'br.s inside .try { nop inside: leave.s done } finally { endfinally } done: ret'
  '.try { leave.s done } finally { leave.s done } done: ret'
  'tail. nop ret'
  '.emitbyte 0xA6 ret'
  '.emitbyte 0x2B .emitbyte 1 ldc.i4 5 pop ret'
)
{
  echo '.assembly extern mscorlib { .publickeytoken = (B7 7A 5C 56 19 34 E0 89) .ver 4:0:0:0 } .assembly bad {}'
  for index in "${!bodies[@]}"; do echo ".method static void M$index() { ${bodies[index]} }"; done
  echo '.method static void Main() { .entrypoint'
  for index in "${!bodies[@]}"; do
    echo ".try { call void M$index() leave next$index } catch [mscorlib]System.InvalidProgramException {"
    echo "pop ldc.i4 $index call void [mscorlib]System.Console::WriteLine(int32) leave next$index } next$index:"
  done
  echo 'ret }'
} >bad.il
ferrule ilasm -out:bad.exe bad.il

printf '%s\n' "${!bodies[@]}" | expect_output ferrule run bad.exe
