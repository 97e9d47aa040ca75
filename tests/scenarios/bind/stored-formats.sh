# A GAC and a skip list in format 1, laid out here by hand, stay readable.

echo 'public class Clock {}' >Clock.cs
echo 'class App { static void Main() { System.Console.WriteLine(typeof(Clock).Assembly.GlobalAssemblyCache); } }' >app.cs
ferrule sn -k ed25519 key.snk
token=$(token_from ferrule sn -t key.snk)
folder=$FERRULE_HOME/gac/clock
build_version 1.2.0.0 "$folder/0123/Clock.dll" Clock.cs /keyfile:key.snk /delaysign+
ferrule csc "/r:$folder/0123/Clock.dll" app.cs

echo 1 >"$FERRULE_HOME/gac/.format"
cat >"$folder/1.2.0.0_neutral_$token.entry" <<EOF
name=Clock, Version=1.2.0.0, Culture=neutral, PublicKeyToken=$token
content=0123
manifest=Clock.dll
verified=no
reference=SCHEME: <OPAQUE> ID: <alarm> DESCRIPTION: <Alarm>
EOF
expect_failure_mentioning 'FileLoadException.*delay-signed' ferrule run app.exe
echo "Clock,$token" >"$FERRULE_HOME/skip-verification"
expect_output ferrule run app.exe <<<True
ferrule gacutil /ur Clock OPAQUE alarm Alarm
expect_mention 'items = 0' ferrule gacutil /l
