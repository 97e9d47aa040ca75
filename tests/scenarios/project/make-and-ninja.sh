# With the compiler's dependency file, Make and Ninja rebuild after any input changes or goes, and not otherwise.

printf 'app.exe:\n\t"$(FERRULE)" compile /out:$@ /depfile:app.d /r:Lib.dll /recurse:src/*\n-include app.d\n' >Makefile
cat >build.ninja <<EOF
rule compile
  command = "$FERRULE" compile /out:\$out /depfile:app.d /r:Lib.dll '/recurse:src/*'
  depfile = app.d
  deps = gcc
build app.exe: compile
EOF
rebuilds() {
  expect_mention 'compile' "$@"
  expect_no_mention 'compile' "$@"
}
edit() {
  touch -d tomorrow "$1"
  expect_mention 'compile' "${@:2}"
  touch -d yesterday "$1"
  expect_status 0 "${@:2}"
  expect_no_mention 'compile' "${@:2}"
}
for tool in make 'peer ninja'; do
  rm -rf src app.exe app.d
  mkdir src
  echo 'public class Lib {}' >Lib.cs
  ferrule csc /t:library Lib.cs
  echo 'class App : Lib { static void Main() {} }' >src/App.cs
  odd=('src/a b#é$.vb' 'src/c:d.cs')
  touch "${odd[@]}"
  rebuilds $tool
  for input in src/App.cs Lib.dll "${odd[@]}"; do
    edit "$input" $tool
  done
  rm "${odd[@]}"
  rebuilds $tool
done
