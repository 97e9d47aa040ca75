# A mistake in ferrule.toml is shown in its place.

echo 'class A {}' >a.cs
# mistake LINE PATTERN TEXT...
mistake() {
  printf '%s\n' "${@:3}" >ferrule.toml
  expect_failure_mentioning "$2" ferrule build
  mentions "ferrule.toml:$1:"
}
expect_failure_mentioning 'no ferrule.toml' ferrule build
mistake 1 'format = 1' '[assembly.A]'
mistake 1 'only format 1' 'format = 2' 'later = true'
mistake 3 'unknown field .source.; did you mean .sources' 'format = 1' '[assembly.A]' 'source = ["a.cs"]'
mistake 3 'no file matches' 'format = 1' '[assembly.A]' 'sources = ["*.vb"]'
mistake 3 'no \[assembly.B\]' 'format = 1' '[assembly.A]' 'references = ["B"]'
mistake 3 'depend on itself' 'format = 1' '[assembly.A]' 'references = ["A"]'
mistake 4 'not a version' 'format = 1' '[assembly.A]' 'sources = ["a.cs"]' 'version = "one"'
mistake 3 'no such key' 'format = 1' '[assembly.A]' 'key = "absent.snk"'
mistake 2 'name of a file' 'format = 1' '[assembly."../A"]' 'sources = ["a.cs"]'
