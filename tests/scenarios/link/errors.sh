# What cannot make a working assembly is a link error, and leaves no file.

refused() {
  expect_failure_mentioning "$1" ferrule al /out:bad.dll "${@:2}"
  [[ ! -e bad.dll ]]
}
echo 'namespace N { public class Part { public static int Size(int n) { return n; } } }' >A.cs
echo 'class User { static int Use() { return N.Part.Size(1); } }' >B.cs
echo text >notes.txt
ferrule csc /t:module A.cs
ferrule csc /t:module /out:Twin.netmodule A.cs
ferrule csc /t:library A.cs
ferrule csc /t:module /addmodule:A.netmodule B.cs

refused "N.Part.*both 'A.netmodule' and 'Twin.netmodule'" A.netmodule Twin.netmodule
refused "B.netmodule.*module 'A.netmodule'" B.netmodule
refused 'A.dll.*not a module' A.dll
refused 'notes.txt.*not a module' notes.txt
refused 'satellite.*A.netmodule' A.netmodule /culture:de
refused 'culture' /embed:notes.txt /culture:../x
refused "two resources.*notes.txt" /embed:notes.txt /link:notes.txt
refused "entry point 'Main'" A.netmodule /t:exe
refused 'cannot be an entry point' A.netmodule /t:exe /main:N.Part.Size
refused 'version' A.netmodule /version:1.x
expect_failure_mentioning 'is an input' ferrule al /embed:notes.txt /out:notes.txt
refused 'notes.txt.*is an input' /embed:notes.txt /link:A.cs,source,notes.txt
expect_output cat notes.txt <<<text
echo '.assembly extern Far {} .mresource public away { .assembly extern Far }' >Away.il
ferrule ilasm /dll /output:Away.netmodule Away.il
refused "resource 'away'" Away.netmodule

# B was compiled against members and types that A no longer has.
sed -i 's/int n/long n/; s/return n/return 0/' A.cs
ferrule csc /t:module A.cs
refused 'N.Part.Size' A.netmodule B.netmodule
sed -i 's/Part/Piece/' A.cs
ferrule csc /t:module A.cs
refused "type 'N.Part'" /merge A.netmodule B.netmodule

printf '<configuration>\n<runtime>\n</configuration>\n' >policy.config
expect_failure_mentioning 'policy.config\(3' ferrule al /link:policy.config /out:policy.1.0.A.dll
expect_failure_mentioning 'policy.config\(3' ferrule al /embed:policy.config /out:policy.1.0.A.dll
