# What a scenario may use. The first command that fails ends the scenario, and the suite shows why.
set -eEuo pipefail
trap 'fail "status $? from: $(sed -n "$(scenario_line)s/^ *//p" "$0")"' ERR
peer_script=${BASH_SOURCE[0]%/*}/../peers/peer

ferrule() { "$FERRULE" "$@"; }

# Roslyn, Mono and .NET behind the same command line, with a GAC of their own.
peer() { FERRULE_HOME=$TMPDIR/peer-home "$peer_script" "$@"; }

scenario_line() { echo "${BASH_LINENO[-2]}"; }

fail() {
  printf 'line %s: %.400s\n' "$(scenario_line)" "${*//$'\n'/ | }" >&3
  exit 1
}

# Runs COMMAND... and sets $status, $stdout and $output (both streams). A crash is never a proper answer.
capture() {
  status=0
  stdout=$("$@" 2>"$TMPDIR/stderr") || status=$?
  output=$(printf '%s\n' "$stdout" | cat - "$TMPDIR/stderr")
  printf '$ %s\n%s\n' "$*" "$output"
  ((status < 126 || status > 192)) && [[ $output != *'panicked at'* ]] || fail "$*: crashed or missing ($status): $output"
}

# expect_status N COMMAND...
expect_status() {
  capture "${@:2}"
  ((status == $1)) || fail "${*:2}: status $status, not $1: $output"
}

# expect_output COMMAND... <<EOF: succeeds and prints exactly the given text.
expect_output() {
  local expected
  expected=$(cat)
  expect_status 0 "$@" </dev/null
  [[ $stdout == "$expected" ]] || fail "$*: $(diff <(echo "$expected") <(echo "$stdout") | sed -n 's/^</wanted/p; s/^>/got/p' || true)"
}

# expect_output_here_and_on_mono APP [ARGUMENT...] <<EOF
expect_output_here_and_on_mono() {
  local expected
  expected=$(cat)
  expect_output ferrule run "$@" <<<"$expected"
  [[ -n ${NO_PEERS:-} ]] || expect_output peer run "$@" <<<"$expected"
}

# The PATTERN below is an extended regular expression, matched against both streams, ignoring case.
mentions() { grep -Eqi -- "$1" <<<"$output"; }

# expect_mention PATTERN COMMAND...
expect_mention() {
  expect_status 0 "${@:2}"
  mentions "$1" || fail "${*:2}: no mention of '$1' in: $output"
}

# expect_no_mention PATTERN COMMAND...
expect_no_mention() {
  expect_status 0 "${@:2}"
  ! mentions "$1" || fail "${*:2}: still mentions '$1': $output"
}

# expect_failure_mentioning PATTERN COMMAND...
expect_failure_mentioning() {
  capture "${@:2}"
  ((status != 0)) || fail "${*:2}: should have failed with '$1', but succeeded: $output"
  mentions "$1" || fail "${*:2}: failed without mentioning '$1': $output"
}

# expect_transcript CORDBG-ARGUMENT... <<EOF: lines that start with "> " are commands, and the rest is what they print.
expect_transcript() {
  local transcript
  transcript=$(cat)
  debug() { sed -n 's/^> //p' <<<"$transcript" | ferrule cordbg "$@" | sed "s|$PWD/||"; }
  expect_output debug "$@" < <(grep -v '^> ' <<<"$transcript")
}

# build_version VERSION OUTPUT CSC-ARGUMENT...: compiles a C# library stamped with that version.
build_version() {
  echo "[assembly: System.Reflection.AssemblyVersion(\"$1\")]" >version.cs
  mkdir -p "$(dirname "$2")"
  ferrule csc /t:library "/out:$2" version.cs "${@:3}"
}

# token_from COMMAND...: the public key token that an `sn` command prints.
token_from() { "$@" | grep -Eow '[0-9a-f]{16}' | tail -n1; }

# write_config FILE [ELEMENT] <<EOF: the given text goes inside <assemblyBinding>, ELEMENT beside it.
write_config() {
  cat >"$1" <<EOF
<?xml version="1.0" encoding="utf-8"?>
<configuration>
  <runtime>${2:-}
    <assemblyBinding xmlns="urn:schemas-microsoft-com:asm.v1">
$(cat)
    </assemblyBinding>
  </runtime>
</configuration>
EOF
}

# tamper FILE WORD: overwrites the first letter of a string literal in a compiled file with X.
tamper() {
  local before pattern
  before=$(cksum <"$1")
  pattern=$(sed 's/./&\\x00/g' <<<"$2")
  LC_ALL=C sed -i "s/$pattern/X${pattern:1}/" "$1"
  [[ $(cksum <"$1") != "$before" ]] || fail "no literal '$2' in $1"
}

# repeat N TEXT: N lines of TEXT, in which @ stands for the line's number from 0, and ~ for the next one's.
repeat() {
  paste <(seq 0 $(($1 - 1))) <(seq "$1") | sed -E "s/(.*)\t(.*)/$(sed 's/[&/]/\\&/g; s/@/\\1/g; s/~/\\2/g' <<<"$2")/"
}

# run_of N TEXT: the same on one line.
run_of() { repeat "$@" | tr -d '\n'; }
