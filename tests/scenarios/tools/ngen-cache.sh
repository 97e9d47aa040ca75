# What `ngen` installs is used, is the same each time, goes with the last program that needs it, and may be damaged.

# methods_from Images|JIT COMMAND...
methods_from() { FERRULE_STATISTICS=1 "${@:2}" 2>&1 | sed -n "s/^$1: \([0-9]*\) .*/\1/p"; }
image() { echo "$FERRULE_HOME"/images/"$1"/*.image; }

cat >Pair.cs <<'EOF'
public struct Pair<T> { public T Left, Right; public string Show() { return Left + "|" + Right; } }
EOF
for name in one two; do
  echo "class App { static void Main() { System.Console.WriteLine(new Pair<string> { Left = \"$name\", Right = \"!\" }.Show()); } }" >$name.cs
done
ferrule csc /t:library Pair.cs
ferrule csc /r:Pair.dll one.cs
ferrule csc /r:Pair.dll two.cs
before=$(methods_from JIT ferrule run one.exe)
ferrule ngen install one.exe two.exe
(($(methods_from JIT ferrule run one.exe) <= before - 2)) || fail 'Main and the instantiation did not come from the image'
(($(FERRULE_NO_IMAGES=1 methods_from Images ferrule run one.exe) == 0)) || fail 'FERRULE_NO_IMAGES was ignored'

cp "$(image one)" whole
RAYON_NUM_THREADS=1 ferrule ngen install one.exe
cmp whole "$(image one)"

# A copy elsewhere has the same content, and so the same image.
mkdir 'other folder'
cp one.exe Pair.dll 'other folder'
(($(methods_from JIT ferrule run 'other folder/one.exe') <= before - 2)) || fail 'the copy did not use the image'

size=$(wc -c <whole)
for part in 1 2 3 4 5 6 7 8 9; do
  cp whole "$(image one)"
  printf 'damaged!' | dd of="$(image one)" bs=1 seek=$((size * part / 10)) conv=notrunc status=none
  expect_output ferrule run one.exe <<<'one|!'
  head -c $((size * part / 10)) whole >"$(image one)"
  expect_output ferrule run one.exe <<<'one|!'
done
cp "$(image two)" "$(image one)"
expect_output ferrule run one.exe <<<'one|!'

# A rebuilt program takes the place of its old image.
ferrule ngen install one.exe
sed -i 's/!/?/' one.cs
ferrule csc /r:Pair.dll one.cs
ferrule ngen update
expect_mention 'items = 1' ferrule ngen display one
expect_output ferrule run one.exe <<<'one|?'

rm one.exe
ferrule ngen uninstall one.exe
expect_mention 'Pair, Version' ferrule ngen display
ferrule ngen uninstall TWO
expect_mention 'items = 0' ferrule ngen display
expect_failure_mentioning "no native image of 'two'" ferrule ngen uninstall two
expect_failure_mentioning 'Pair.cs' ferrule ngen install Pair.cs
expect_failure_mentioning 'no action' ferrule ngen compile two.exe
