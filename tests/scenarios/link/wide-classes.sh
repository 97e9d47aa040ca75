# Each of very many members and nested types is found from another module, and one that has gone is missed.

wide() {
  echo "public class Wide { $(repeat "$1" 'public static int M@() { return @; } public class C@ {}') }" >Wide.cs
  echo 'public class Other { public class C999 {} }' >>Wide.cs
  ferrule csc /t:module Wide.cs
}
wide 1000
echo "class User { static void Main() { int sum = 0; $(repeat 1000 'sum += Wide.M@(); new Wide.C@();')
  System.Console.WriteLine(sum + \" \" + typeof(Wide.C999)); } }" >User.cs
ferrule csc /t:module /addmodule:Wide.netmodule User.cs
ferrule al /merge Wide.netmodule User.netmodule /t:exe /out:app.exe
expect_output ferrule run app.exe <<<'499500 Wide+C999'
wide 999
expect_failure_mentioning "Wide.M999" ferrule al Wide.netmodule User.netmodule /out:bad.dll
mentions "type 'C999'"
