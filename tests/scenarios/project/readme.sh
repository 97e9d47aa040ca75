# The README's commands work: each `cargo run`, with this binary in its place, and each tool that its table names.

root=$(dirname "$0")/../../..
cp -r "$root/examples" .
mapfile -t commands < <(sed -n 's/^cargo run --release -- \([^#]*\).*/\1/p' "$root/README.md")
((${#commands[@]} > 0))
for command in "${commands[@]}"; do
  read -ra words <<<"$command"
  expect_output ferrule "${words[@]}" <"${words[1]}/expected.txt"
done
tools=$(grep '^| `ferrule ' "$root/README.md" | cut -d'|' -f2 | grep -Eo '`(ferrule )?[a-z]+' | sed 's/.*[` ]//')
for tool in $tools; do
  expect_mention "^  ferrule $tool" ferrule "$tool" --help
done
