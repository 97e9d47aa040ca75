# A native image is no way round verification for a library that the policy limits.

cat >Plugin.il <<'EOF'
.assembly extern mscorlib { .publickeytoken = (B7 7A 5C 56 19 34 E0 89) .ver 4:0:0:0 }
.assembly Plugin {}
.class public abstract sealed Plugin extends [mscorlib]System.Object {
  .method public static string AsText(object o) { ldarg.0 ret }
}
EOF
echo 'class App { static void Main() { System.Console.WriteLine(Plugin.AsText("ran")); } }' >app.cs
ferrule ilasm /dll Plugin.il
ferrule csc /optimize /r:Plugin.dll app.cs
ferrule ngen install app.exe
expect_output ferrule app.exe <<<ran
echo "<policy><grant name='Plugin'/></policy>" >"$FERRULE_HOME/security.config"
expect_failure_mentioning 'VerificationException.*AsText' ferrule app.exe
