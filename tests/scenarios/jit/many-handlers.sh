# The handlers of one block are no nesting, and have a limit of their own.

write() {
  cat >app.cs <<EOF
$(repeat "$1" 'class E@ : System.Exception {}')
class App { static void Main() {
  try { throw new E1400(); }
  $(repeat "$1" 'catch (E@) { System.Console.WriteLine(@); }')
} }
EOF
  ferrule csc app.cs
}

write 1500
ferrule peverify app.exe
expect_output ferrule run app.exe <<<1400

write 4097
expect_failure_mentioning 'more than 4096 exception clauses' ferrule run app.exe
