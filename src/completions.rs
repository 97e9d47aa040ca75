//! `ferrule completions`: a small script for each shell, which asks this command what the tools' tables offer.

use std::process::ExitCode;

use anyhow::{Result, bail};

use crate::files;
use crate::flags::{Arguments, Flag, Syntax, Takes, Tool};

pub const TOOL: Tool = Tool {
    name: "completions",
    summary: "Print a completion script for a shell",
    usage: "bash|zsh|fish",
    examples: &[
        "completions bash >~/.local/share/bash-completion/completions/ferrule",
        "completions zsh >~/.zfunc/_ferrule",
        "completions fish >~/.config/fish/completions/ferrule.fish",
    ],
    syntax: Syntax::Long,
    flags: &[&[Flag::switch(&["words"], "")]],
    run,
};

// Each script passes the words up to the cursor, and completes file names when it gets no answer.

const BASH: &str = r#"_ferrule() {
  local line=${COMP_LINE:0:COMP_POINT} words word
  read -ra words <<<"$line"
  [[ $line != *[[:space:]] ]] || words+=('')
  COMPREPLY=()
  while IFS=$'\t' read -r word _; do
    # Bash replaces only what follows the last colon or equals sign.
    COMPREPLY+=("${word#"${words[-1]%"${words[-1]##*[:=]}"}"}")
  done < <(ferrule completions --words -- "${words[@]:1}")
  if [[ ${COMPREPLY[*]} == *: ]]; then compopt -o nospace 2>/dev/null || true; fi
}
complete -o default -F _ferrule ferrule
"#;

const ZSH: &str = r#"#compdef ferrule
_ferrule() {
  local -a found=(${(f)"$(ferrule completions --words -- "${(@)words[2,CURRENT]}")"})
  found=(${${found//:/\\:}/$'\t'/:})
  local -a open=(${(M)found:#*\\::*}) closed=(${found:#*\\::*})
  if (($#found)); then
    _describe ferrule open -S '' -- closed
  else
    compset -P '[-/]*[:=]'
    _files
  fi
}
if [[ $funcstack[1] == _ferrule ]]; then
  _ferrule
else
  (($+functions[compdef])) || { autoload -Uz compinit && compinit; }
  compdef _ferrule ferrule
fi
"#;

const FISH: &str = r#"function __ferrule_words
  set -l current (commandline -ct)
  ferrule completions --words -- (commandline -opc)[2..] "$current"
end
complete -c ferrule -f -n 'count (__ferrule_words) >/dev/null' -a '(__ferrule_words)'
"#;

fn run(arguments: &Arguments) -> Result<ExitCode> {
    let text = match arguments.operands.join(" ").as_str() {
        _ if arguments.is_on("words") => {
            candidates(&arguments.operands).iter().map(|(word, help)| format!("{word}\t{help}\n")).collect()
        }
        "bash" => BASH.to_owned(),
        "zsh" => ZSH.to_owned(),
        "fish" => FISH.to_owned(),
        _ => bail!("name one shell: bash, zsh or fish"),
    };
    files::print(&text).map(|()| ExitCode::SUCCESS)
}

/// A word, with what it means.
type Candidate = (String, &'static str);

/// What the last of the words may become.
fn candidates(words: &[String]) -> Vec<Candidate> {
    let words: Vec<_> = words.iter().map(String::as_str).collect();
    let mut all = match words[..] {
        [_] | ["help", _] => crate::all_tools().map(|tool| (tool.name.to_owned(), tool.summary)).collect(),
        [name, .., current] if let Some(tool) = crate::all_tools().find(|tool| tool.name == name) => {
            arguments_of(tool, words[words.len() - 2], current)
        }
        _ => Vec::new(),
    };
    all.retain(|(word, _)| words.last().is_some_and(|current| word.starts_with(current)));
    all
}

fn arguments_of(tool: &Tool, previous: &str, current: &str) -> Vec<Candidate> {
    let is_classic = tool.syntax == Syntax::Classic;
    let values = |flag: &str, prefix: &str| {
        let flag = flag.strip_prefix(['-', '/'])?.trim_start_matches('-');
        let (Takes::Value(placeholder) | Takes::OptionalValue(placeholder)) =
            tool.documented_flags().find(|it| it.names.contains(&flag))?.takes
        else {
            return None;
        };
        Some(choices(placeholder, prefix))
    };
    if let Some((flag, _)) = current.split_once([':', '=']) {
        return values(flag, &current[..=flag.len()]).unwrap_or_default();
    }
    // A slash may start a path too, and only what is no flag's beginning is left to the shell.
    let lead = current.get(..1).filter(|&lead| lead == "-" || (lead == "/" && is_classic && current.len() > 1));
    let Some(lead) = lead else {
        return values(previous, "").filter(|_| !is_classic).unwrap_or_else(|| choices(tool.usage, ""));
    };
    let flags = tool.documented_flags().map(|flag| match (is_classic, flag.takes, flag.names[0]) {
        (true, Takes::Value(_), name) => (format!("{lead}{name}:"), flag.help),
        (true, _, name) => (format!("{lead}{name}"), flag.help),
        (.., name) => (tool.spell(name), flag.help),
    });
    flags.chain([("--help".to_owned(), "Show the help")]).collect()
}

/// The words of a placeholder such as `binary|text`; one such as `FILE` has none.
fn choices(placeholder: &str, prefix: &str) -> Vec<Candidate> {
    let is_word = |word: &str| word.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit());
    let words = placeholder.split('|').filter(|_| placeholder.contains('|') && placeholder.split('|').all(is_word));
    words.map(|word| (format!("{prefix}{word}"), "")).collect()
}
