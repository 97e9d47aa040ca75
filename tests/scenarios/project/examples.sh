# Every example prints what its expected.txt says.

cp -r "$(dirname "$0")/../../../examples" .
mkdir path
ln -s "$FERRULE" path/ferrule
for example in examples/*/; do
  rm -rf "$example"{bin,*.snk}
  if [[ -f $example/run.sh ]]; then
    expect_output env PATH="$PWD/path:$PATH" "$example/run.sh" <"$example/expected.txt"
  else
    expect_output ferrule run "$example" <"$example/expected.txt"
  fi
done
