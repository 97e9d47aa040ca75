# Real shells complete tools, flags, the values of flags, and files.

mkdir path
ln -s "$FERRULE" path/ferrule
export PATH=$PWD/path:$PATH HOME=$PWD TERM=vt100
touch hello.cs key.snk
cases=('gac|gacutil' 'help ilas|help ilasm' 'csc -keyf|csc -keyfile:' 'csc /keyfile:ke|csc /keyfile:key.snk'
  'csc /t:li|csc /t:library' 'csc hel|csc hello.cs' 'new --language t|new --language tack' 'bind --j|bind --json'
  'completions z|completions zsh')

# typed SHELL...: types each case and a tab on a terminal, and has the shell record the line that results.
typed() {
  peer zsh -fc '
    zmodload zsh/zpty
    zpty shell "$1"
    zpty -w shell "source <(ferrule completions ${1%% *})"
    for line in "${@:2}"; do
      zpty -w shell "ferrule $line"$'\''\t\001'\''"echo >>lines.txt "
    done
    zpty -w shell exit
    zpty -r shell >terminal.txt' zsh "$1" "${cases[@]%|*}"
  cat lines.txt
  rm lines.txt
}
for shell in 'bash --norc' 'zsh -f -o emacs'; do
  printf 'ferrule %s\n' "${cases[@]#*|}" | expect_output typed "$shell"
done

for case in "${cases[@]}"; do
  completed=$(peer fish --no-config -c "ferrule completions fish | source; complete -C 'ferrule ${case%|*}'")
  [[ ${completed%%$'\t'*} == "${case##*[| ]}" ]] || fail "fish made '$completed' of '${case%|*}'"
done
