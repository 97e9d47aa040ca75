# A build redoes only what an edit reaches, and ends with the same bytes as a clean one.

mkdir -p 'my project'/{base/deep,other,app,parts}
cd 'my project'
cat >ferrule.toml <<'EOF'
format = 1
create-keys = true

[assembly.Base]
sources = ["base/**/*.cs"]
version = "1.2.0.0"
key = "key.snk"

[assembly.Other]
sources = ["other/*.cs"]

[module.Parts]
sources = ["parts/*.cs"]
references = ["Base"]

[assembly.App]
kind = "exe"
sources = ["app/*.cs"]
modules = ["Parts"]
merge = true
strings = ["app/Text.txt"]
satellites.de = ["app/German.txt"]
EOF
echo 'public class Base { public string Name = "one"; }' >base/deep/Base.cs
echo 'public class Other {}' >other/Other.cs
echo 'class Part : Base {}' >parts/Part.cs
echo 'class App { static void Main() { System.Console.WriteLine(new Part().Name); } }' >app/App.cs
echo A=a | tee app/Text.txt >app/German.txt

# rebuilt FILE...: exactly these shipped files are made again.
rebuilt() {
  expect_status 0 ferrule build
  [[ $(sed -n 's|.* \(bin/[^.]\)|\1|p' <<<"$output" | sort | xargs) == "$*" ]] || fail "rebuilt: $output"
}
rebuilt bin/App.exe bin/Base.dll bin/Other.dll bin/de/App.resources.dll
touch base/deep/Base.cs
rebuilt
echo '// a comment' >>other/Other.cs
rebuilt bin/Other.dll
echo A=b >app/German.txt
rebuilt bin/de/App.resources.dll
rm bin/Base.dll
rebuilt bin/Base.dll
sed -i 's/one/two/' base/deep/Base.cs
sed -i '/satellites/d' ferrule.toml
expect_no_mention Other ferrule build

mv bin incremental
(cd .. && ferrule build 'my project')
diff -r -x .build bin incremental

echo 'class Broken {' >other/Broken.cs
expect_failure_mentioning 'Broken.cs\(' ferrule build
expect_failure_mentioning 'Broken.cs\(' ferrule build
rm other/Broken.cs
expect_output ferrule run . <<<two
