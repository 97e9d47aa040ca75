# A new project runs at once, in either language; the shell completes tools and flags; every tool has help with examples.

for language in cs vb; do
  ferrule new --language $language "hello.$language é"
  expect_output ferrule run "hello.$language é" <<<'Hello, world!'
  expect_failure_mentioning 'already exists' ferrule new "hello.$language é"
  ferrule new --language $language --library lib$language
  ferrule build lib$language
  [[ -f lib$language/bin/lib$language.dll ]]
done

source <(ferrule completions bash)
completions() {
  COMP_WORDS=(ferrule "$@") COMP_CWORD=$#
  _ferrule
  echo "${COMPREPLY[*]}"
}
[[ $(completions gac) == gacutil && $(completions al -keyf) == -keyfile: && $(completions bind --j) == --json ]]
for tool in $(completions ''); do
  expect_mention "^  ferrule $tool" ferrule $tool --help
  mentions '^Examples:'
done
