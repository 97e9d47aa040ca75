# The flags that recipes for ildasm and ilasm pass.

mkdir parts
echo '.method static void Main() { .entrypoint ldstr "ran" call void [mscorlib]System.Console::WriteLine(string) ret }' >parts/main.il
printf '%s\n' '.assembly app {}' '.subsystem 2' '#include "main.il"' >app.il
ferrule ilasm /nol /qui /opt /inc:parts /subsystem:3 /32bitpreferred /mdv:v4.0.30319 /pdb app.il
[[ -f app.pdb ]]
expect_output ferrule run app.exe <<<ran
expect_mention 'subsystem 0x0*3' ferrule ildasm /nobar /typelist /caverbal app.exe
expect_mention 'corflags 0x0*20003' ferrule ildasm app.exe
expect_mention '/all is not supported' ferrule ildasm /all app.exe
expect_failure_mentioning 'v2.0.50727 is not supported' ferrule ilasm /inc:parts /mdv:v2.0.50727 app.il

ferrule sn -k key.snk
ferrule sn -p key.snk public.snk
expect_mention delay-signed ferrule ilasm /inc:parts /key:public.snk app.il
ferrule sn -R app.exe key.snk
ferrule sn -vf app.exe

echo '.field static int32[0...600000000] large' >bounds.il
expect_failure_mentioning 'from 0 to 536870911 elements' ferrule ilasm /dll bounds.il
