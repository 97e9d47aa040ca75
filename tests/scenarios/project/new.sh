# A new project runs at once, in each language; every tool has help with examples.

for language in cs vb tack; do
  ferrule new --language $language "hello.$language é"
  expect_output ferrule run "hello.$language é" <<<'Hello, world!'
  expect_failure_mentioning 'already exists' ferrule new "hello.$language é"
  ferrule new --language $language --library lib$language
  ferrule build lib$language
  [[ -f lib$language/bin/lib$language.dll ]]
done

for tool in $(ferrule completions --words '' | cut -f1); do
  expect_mention "^  ferrule $tool" ferrule $tool --help
  mentions '^Examples:'
done
