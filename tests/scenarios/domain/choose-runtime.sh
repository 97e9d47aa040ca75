# A program's configuration names the runtimes that may run it, and may pin an installed version of Ferrule.

echo 'class App { static void Main() { System.Console.WriteLine("here"); } }' >app.cs
ferrule csc app.cs
supports() {
  printf '<configuration><startup>%s</startup></configuration>' "$(printf '<supportedRuntime version="%s"/>' "$@")" >app.exe.config
}

supports v2.0.50727 v4.0
expect_output ferrule app.exe <<<here
supports v2.0.50727
expect_failure_mentioning 'app.exe.config asks for the runtime v2.0.50727' ferrule app.exe
supports "ferrule-$(ferrule --version | grep -Eo '[0-9]+(\.[0-9]+)+')"
expect_output ferrule app.exe <<<here

supports ferrule-9.1
expect_failure_mentioning 'ferrule-9.1, which is not installed.*versions' ferrule app.exe
mkdir -p "$FERRULE_HOME/versions/9.1"
printf '#!/bin/sh\necho "9.1: $*"\n' >"$FERRULE_HOME/versions/9.1/ferrule"
chmod +x "$FERRULE_HOME/versions/9.1/ferrule"
supports ferrule-9.2 ferrule-9.1 v4.0
expect_output ferrule run --sandbox app.exe 'a b' <<<'9.1: run --sandbox app.exe a b'

ln -sf "$FERRULE" "$FERRULE_HOME/versions/9.1/ferrule"
expect_output ferrule app.exe <<<here
