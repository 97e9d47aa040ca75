# On Mono's GAC our tokens and verdicts are those of Mono's sn; on the .NET SDK our digests are those of osslsigncode.
# EVERY=1 checks all of the files, not a sample.

sample() { sort | awk "NR % ${EVERY:-$1} == 0"; }
mono_root=$(dirname "$(dirname "$(peer which mono)")")
checked=0
for file in $(find "$mono_root/lib/mono/gac" -name '*.dll' -type f | sample 8); do
  token=$(token_from ferrule sn -T "$file")
  [[ $token == "$(token_from peer sn -T "$file")" ]] || fail "$file: another token"
  peer sn -vf "$file"
  # Mono signs its copies of Microsoft's assemblies with a key of its own, and its machine.config says to accept that.
  if grep -qs "<map Token=\"$token\"" {,"$mono_root"}/etc/mono/4.5/machine.config; then
    expect_failure_mentioning 'failed strong-name verification|ECMA standard key' ferrule sn -vf "$file"
  else
    ferrule sn -vf "$file"
  fi
  ((++checked))
done
((checked > 0))

checked=0
while read -r file; do
  theirs=$(osslsigncode verify -in "$file" 2>&1 | awk '/^Calculated message digest/ && !n++ { print tolower($5) }' || true)
  if [[ -n $theirs ]]; then
    expect_failure_mentioning "digest of .*: $theirs" ferrule chktrust -v "$file"
    mentions 'has a sound signature' || fail "$output"
    ((++checked))
  else
    expect_failure_mentioning 'no Authenticode signature' ferrule chktrust "$file"
  fi
done < <(find "${FERRULE_PEERS:-${XDG_CACHE_HOME:-$HOME/.cache}/ferrule-peers}/lib/dotnet" -name '*.dll' | sample 100)
((checked > 0))
