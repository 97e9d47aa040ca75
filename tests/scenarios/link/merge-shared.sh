# What a module's methods or fields share, they still share after merging.

cat >data.il <<'EOF'
.assembly extern mscorlib { .publickeytoken = (B7 7A 5C 56 19 34 E0 89) .ver 4:0:0:0 }
.data whole = bytearray (01 00 53 48 41 52 45 44)
.class Start extends [mscorlib]System.Object {
  .field static int16 Lower at whole
  .field static int64 Whole at whole
  .field static int64 Again at whole
  .method static void Main() {
    ldsfld int16 Start::Lower call void [mscorlib]System.Console::WriteLine(int32)
    ldsfld int64 Start::Again call void [mscorlib]System.Console::WriteLine(int64)
    ret
  }
}
EOF
ferrule ilasm /dll /output:data.netmodule data.il
ferrule al /merge data.netmodule /t:exe /out:data.exe
expect_output_here_and_on_mono data.exe <<<$'1\n'$((0x4445524148530001))
expect_output grep -ao SHARED data.exe <<<SHARED

# Optimisers point equal methods at one body.
{
  echo ".class public Same { .method public static int32 First() { $(run_of 20000 'nop ') ldc.i4.7 ret }"
  repeat 1000 '.method public static int32 M@() { ldc.i4.0 ret }'
  echo '}'
} >same.il
ferrule ilasm /dll /output:same.netmodule same.il
python3 - <<'EOF'
image = bytearray(open("same.netmodule", "rb").read())
first = image.index(b"\x50\x20\0\0\0\0\x16\0")
for row in range(first, first + 1001 * 14, 14):
    image[row : row + 4] = image[first : first + 4]
open("same.netmodule", "wb").write(image)
EOF
ferrule al /merge same.netmodule /out:same.dll
(($(stat -c %s same.dll) < 2 * $(stat -c %s same.netmodule))) || fail 'the body was copied for each method'
echo 'class App { static void Main() { System.Console.WriteLine(Same.M999()); } }' >app.cs
ferrule csc /r:same.dll app.cs
expect_output ferrule run app.exe <<<7
