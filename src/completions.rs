//! `ferrule completions`: a shell's completion script, made from the tools' tables.

use std::fmt::Write;
use std::process::ExitCode;

use anyhow::{Result, bail};

use crate::files;
use crate::flags::{Arguments, Syntax, Takes, Tool};

pub const TOOL: Tool = Tool {
    name: "completions",
    summary: "Print a completion script for a shell",
    usage: "bash|zsh|fish",
    examples: &[
        "completions bash >~/.local/share/bash-completion/completions/ferrule",
        "completions fish >~/.config/fish/completions/ferrule.fish",
    ],
    syntax: Syntax::Long,
    flags: &[],
    run,
};

fn run(arguments: &Arguments) -> Result<ExitCode> {
    let script = match arguments.operands.join(" ").as_str() {
        "bash" => bash(),
        "zsh" => format!("autoload -U +X bashcompinit && bashcompinit\n{}", bash()),
        "fish" => fish(),
        _ => bail!("name one shell: bash, zsh or fish"),
    };
    files::print(&script).map(|()| ExitCode::SUCCESS)
}

/// Each flag as it is typed, with its help. Classic flags get `-`, since `/` also starts a path.
fn words(tool: &Tool) -> impl Iterator<Item = (String, &'static str)> {
    let flags = tool.documented_flags().map(|flag| match (tool.syntax, flag.takes, flag.names[0]) {
        (Syntax::Classic, Takes::Value(_), name) => (format!("-{name}:"), flag.help),
        (Syntax::Classic, _, name) => (format!("-{name}"), flag.help),
        (.., name) => (tool.spell(name), flag.help),
    });
    flags.chain([("--help".to_owned(), "Show the help")])
}

fn bash() -> String {
    let mut cases = String::new();
    for tool in crate::all_tools() {
        let flags: Vec<_> = words(tool).map(|(word, _)| word).collect();
        _ = writeln!(cases, "      {}) candidates='{}' ;;", tool.name, flags.join(" "));
    }
    let tools = crate::all_tools().map(|tool| tool.name).collect::<Vec<_>>().join(" ");
    format!(
        r#"_ferrule() {{
  local current=${{COMP_WORDS[COMP_CWORD]}} candidates=
  if ((COMP_CWORD == 1)); then
    candidates='{tools}'
  elif [[ $current == -* ]]; then
    case ${{COMP_WORDS[1]}} in
{cases}    esac
  fi
  COMPREPLY=($(compgen -W "$candidates" -- "$current"))
  if [[ ${{COMPREPLY[*]}} == *: ]]; then compopt -o nospace 2>/dev/null || true; fi
}}
complete -o default -F _ferrule ferrule
"#
    )
}

fn fish() -> String {
    let quote = |text: &str| format!("'{}'", text.replace('\\', "\\\\").replace('\'', "\\'"));
    let mut script = String::new();
    for tool in crate::all_tools() {
        _ = writeln!(
            script,
            "complete -c ferrule -f -n __fish_use_subcommand -a {} -d {}",
            tool.name,
            quote(tool.summary)
        );
        for (word, help) in words(tool) {
            let (kind, name) = word.strip_prefix("--").map_or(("-o", &word[1..]), |name| ("-l", name));
            let condition = format!("'__fish_seen_subcommand_from {}'", tool.name);
            _ = writeln!(script, "complete -c ferrule -n {condition} {kind} {} -d {}", quote(name), quote(help));
        }
    }
    script
}
