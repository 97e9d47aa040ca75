# Programs without a PDB, sources that have moved or changed, and sources that are compiled on the spot.

mkdir 'src é' out
cat >'src é/app.cs' <<'EOF'
class App {
    static int Twice(int value) { int result = value * 2; return result; }
    static void Main() {
        System.Console.WriteLine(Twice(21));
    }
}
EOF
ferrule csc /out:bare.exe 'src é/app.cs'
expect_transcript bare.exe <<'EOF'
Warning: bare.exe has no PDB, so it is debugged as IL; compile with /debug, or put `debug = true` in ferrule.toml.
[thread 1] App::Main at IL_0000
* IL_0000:  ldc.i4.s   21
> step 2
* IL_0002:  call       int32 App::Twice(int32)
[thread 1] App::Twice at IL_0000
* IL_0000:  ldarg.0
> next 4
* IL_0001:  ldc.i4.2
* IL_0002:  mul
* IL_0003:  stloc.0
* IL_0004:  ldloc.0
> print
value=21
V_0=42
> show 1
  IL_0003:  stloc.0
* IL_0004:  ldloc.0
  IL_0005:  ret
> break 4
Error: this method has no source, so name the file too.
> out
[thread 1] App::Main at IL_0007
* IL_0007:  call       void [mscorlib]System.Console::WriteLine(int32)
> go
42
Process exited with status 0.
EOF

ferrule csc /debug /out:out/app.exe 'src é/app.cs'
(cd out && expect_mention '004:\*.*Twice\(21\)' ferrule cordbg app.exe '!show')
expect_mention 'value=21' ferrule cordbg 'src é/app.cs' "!break $PWD/src é/app.cs:2" '!go' '!print'
expect_mention 'value=21' ferrule cordbg out/app.exe '!break APP.CS:2' '!go' '!print'

mv 'src é' moved
expect_mention 'app.cs.* was not found' ferrule cordbg out/app.exe
expect_mention '004:\*.*Twice\(21\)' ferrule cordbg out/app.exe '!path moved' '!show'
echo '// edited' >>moved/app.cs
expect_mention 'app.cs has changed since it was compiled' ferrule cordbg out/app.exe '!path moved' '!show'
