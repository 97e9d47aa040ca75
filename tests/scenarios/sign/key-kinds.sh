# Each size and kind of key, either hash and either PE format signs, verifies, loads and catches a change.

echo 'public class Lib { public static string Text() { return "genuine"; } }' >Lib.cs
echo 'class App { static void Main() { System.Console.WriteLine(Lib.Text()); } }' >app.cs
signs() {
  local kind=$1 hash=$2 platform=$3
  ferrule sn -k $kind $kind.snk
  ferrule sn -p $kind.snk public.snk $hash
  ferrule csc /t:library /platform:$platform /delaysign+ /keyfile:public.snk Lib.cs
  cp Lib.dll delayed.dll
  ferrule sn -R Lib.dll $kind.snk
  ferrule sn -vf Lib.dll
  ferrule sn -D Lib.dll delayed.dll
  [[ $hash == sha256 ]] || peer sn -vf Lib.dll
  ferrule csc /r:Lib.dll app.cs
  expect_output ferrule run app.exe <<<genuine
  tamper Lib.dll genuine
  expect_failure_mentioning 'altered' ferrule sn -vf Lib.dll
  expect_failure_mentioning 'differ' ferrule sn -D Lib.dll delayed.dll
  expect_failure_mentioning 'FileLoadException' ferrule run app.exe
}
signs 1024 sha1 anycpu
signs 2048 sha256 anycpu
signs 3072 sha1 x64
signs ed25519 sha256 x64
expect_failure_mentioning '1024 to 16384' ferrule sn -k 512 small.snk
