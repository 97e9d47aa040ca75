//! Command lines: one table for each tool drives its parsing, its help and its shell completions.

use std::fmt::Write as _;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, bail, ensure};

use crate::files;

/// How deeply response files may name each other. A cycle ends here too.
const RESPONSE_DEPTH_LIMIT: usize = 16;

/// One subcommand of `ferrule`.
pub struct Tool {
    pub name: &'static str,
    /// One line, without a full stop.
    pub summary: &'static str,
    /// What follows the tool's name, such as `[flags] FILE...`; one line for each form.
    pub usage: &'static str,
    /// Command lines, without the leading `ferrule`.
    pub examples: &'static [&'static str],
    pub syntax: Syntax,
    /// Groups of flags, so that tools can share some.
    pub flags: &'static [&'static [Flag]],
    pub run: fn(&Arguments) -> Result<ExitCode>,
}

/// The conventions that a tool's command line follows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Syntax {
    /// `/out:x`, `-OUT:x` or `/out=x`, and `@response` files.
    Classic,
    /// `-t` differs from `-T`, and a value may be the next argument.
    Short,
    /// `--out x` or `--out=x`.
    Long,
    /// Like `Long`, but all that follows the first operand is passed on untouched.
    LongThenProgram,
}

/// One row of a tool's table. The first name is the one that the tool asks for; the rest are aliases.
pub struct Flag {
    pub names: &'static [&'static str],
    pub takes: Takes,
    /// Empty for a flag that is accepted only for compatibility, and left out of the help.
    pub help: &'static str,
}

/// What follows a flag's name. The text is the placeholder shown in the help.
#[derive(Clone, Copy)]
pub enum Takes {
    /// Nothing, `+` or `-`.
    Switch,
    Value(&'static str),
    /// Nothing, `+`, `-` or a value, as `/debug` does.
    OptionalValue(&'static str),
}

impl Flag {
    /// For each tool that reads text that people wrote.
    pub const CODE_PAGE: Flag =
        Flag::value(&["codepage"], "NUMBER", "The encoding of text without a byte order mark (default: UTF-8)");

    pub const fn switch(names: &'static [&'static str], help: &'static str) -> Flag {
        Flag { names, takes: Takes::Switch, help }
    }

    pub const fn value(names: &'static [&'static str], placeholder: &'static str, help: &'static str) -> Flag {
        Flag { names, takes: Takes::Value(placeholder), help }
    }

    pub const fn optional(names: &'static [&'static str], placeholder: &'static str, help: &'static str) -> Flag {
        Flag { names, takes: Takes::OptionalValue(placeholder), help }
    }
}

/// One use of a flag.
#[derive(Debug, PartialEq)]
pub struct Given {
    /// The flag's first name, however it was spelled.
    pub name: &'static str,
    /// False when it ended in `-`.
    pub on: bool,
    pub value: Option<String>,
}

/// A parsed command line. Flags are asked for by their first name, and the last use of one wins.
#[derive(Debug, Default)]
pub struct Arguments {
    pub operands: Vec<String>,
    /// In command-line order.
    pub given: Vec<Given>,
    /// The response files that were read.
    pub response_files: Vec<PathBuf>,
    wants_help: bool,
}

impl Arguments {
    /// Whether the flag was last turned on or off, if it was given at all.
    pub fn switch(&self, name: &str) -> Option<bool> {
        self.given.iter().rfind(|given| given.name == name).map(|given| given.on)
    }

    /// Whether the flag was given and not turned off.
    pub fn is_on(&self, name: &str) -> bool {
        self.switch(name) == Some(true)
    }

    pub fn value<'a>(&'a self, name: &'a str) -> Option<&'a str> {
        self.values(name).last()
    }

    /// The value of each use of the flag.
    pub fn values<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a str> {
        self.given.iter().filter(move |given| given.name == name).filter_map(|given| given.value.as_deref())
    }

    /// The meaning of a flag that takes one of some words, of which the first is the default.
    pub fn choice<T: Copy>(&self, name: &str, choices: &[(&str, T)]) -> Result<T> {
        let word = self.value(name).unwrap_or(choices[0].0);
        let chosen = choices.iter().find(|(choice, _)| choice.eq_ignore_ascii_case(word)).map(|&(_, value)| value);
        let words = || choices.iter().map(|&(choice, _)| choice).collect::<Vec<_>>().join(", ");
        chosen.with_context(|| format!("/{name} must be one of {}, not '{word}'", words()))
    }

    /// Whether `/debug` asks for a PDB.
    pub fn wants_pdb(&self) -> bool {
        self.is_on("debug") && !self.value("debug").is_some_and(|kind| kind.eq_ignore_ascii_case("none"))
    }

    /// For a tool whose flags are commands: the one flag given that is not among `modifiers`.
    pub fn command(&self, modifiers: &[&str]) -> Result<&'static str> {
        let mut commands = self.given.iter().map(|given| given.name).filter(|name| !modifiers.contains(name));
        match (commands.next(), commands.next()) {
            (Some(command), None) => Ok(command),
            (Some(first), Some(second)) => bail!("-{first} and -{second} cannot be used together"),
            (None, _) => bail!("nothing to do; --help lists the commands"),
        }
    }

    /// The items of each use of the flag, which are separated by commas or semicolons.
    pub fn list<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a str> {
        self.values(name).flat_map(|value| value.split([',', ';'])).map(str::trim).filter(|item| !item.is_empty())
    }

    /// The value of [`Flag::CODE_PAGE`].
    pub fn code_page(&self) -> Result<Option<u16>> {
        let parse = |number: &str| number.parse().with_context(|| format!("'{number}' is not a code page"));
        self.value("codepage").map(parse).transpose()
    }
}

impl Tool {
    /// Runs the tool on the arguments that follow its name, and reports its error if it has one.
    pub fn main(&self, arguments: &[String]) -> ExitCode {
        let outcome = self.parse(arguments).and_then(|arguments| {
            if arguments.wants_help {
                return files::print(&self.help()).map(|()| ExitCode::SUCCESS);
            }
            (self.run)(&arguments)
        });
        outcome.unwrap_or_else(|error| {
            eprintln!("{}: error: {error:#}", self.name);
            ExitCode::FAILURE
        })
    }

    pub fn parse(&self, arguments: &[String]) -> Result<Arguments> {
        let (mut words, mut parsed) = (Vec::with_capacity(arguments.len()), Arguments::default());
        match self.syntax {
            Syntax::Classic => expand_response_files(arguments.to_vec(), 0, &mut words, &mut parsed.response_files)?,
            _ => words.extend_from_slice(arguments),
        }
        let mut words = words.into_iter();
        while let Some(word) = words.next() {
            if word == "--" {
                parsed.operands.extend(words.by_ref());
            } else if let Some(given) = self.parse_flag(&word, &mut words)? {
                parsed.given.push(given);
            } else if ["--help", "-help", "/help", "-h", "-?", "/?"].contains(&word.to_ascii_lowercase().as_str()) {
                parsed.wants_help = true;
            } else {
                ensure!(!self.looks_like_flag(&word), "unknown flag '{word}'; see `ferrule {} --help`", self.name);
                parsed.operands.push(word);
                if self.syntax == Syntax::LongThenProgram {
                    parsed.operands.extend(words.by_ref());
                }
            }
        }
        Ok(parsed)
    }

    /// Every flag that the help shows.
    pub fn documented_flags(&self) -> impl Iterator<Item = &'static Flag> {
        self.flags.iter().copied().flatten().filter(|flag| !flag.help.is_empty())
    }

    /// One of a flag's names with the prefix that this tool's users type.
    pub fn spell(&self, name: &str) -> String {
        match self.syntax {
            Syntax::Classic => format!("/{name}"),
            Syntax::Long | Syntax::LongThenProgram if name.len() > 1 => format!("--{name}"),
            _ => format!("-{name}"),
        }
    }

    pub fn help(&self) -> String {
        let mut text = format!("{}.\n\nUsage:\n", self.summary);
        for form in self.usage.lines() {
            _ = writeln!(text, "  ferrule {} {form}", self.name);
        }
        let rows: Vec<_> = self.documented_flags().map(|flag| (self.synopsis(flag), flag.help)).collect();
        if let Some(width) = rows.iter().map(|(synopsis, _)| synopsis.len()).max() {
            text.push_str("\nFlags:\n");
            for (synopsis, help) in rows {
                _ = writeln!(text, "  {synopsis:width$}  {help}");
            }
        }
        if self.syntax == Syntax::Classic {
            text.push_str("\nFlags start with / or -, in any letter case. @FILE reads more arguments from a file.\n");
        }
        text.push_str("\nExamples:\n");
        for example in self.examples {
            _ = writeln!(text, "  ferrule {example}");
        }
        text
    }

    fn synopsis(&self, flag: &Flag) -> String {
        let names = flag.names.iter().take(2).map(|name| self.spell(name)).collect::<Vec<_>>().join(", ");
        match (flag.takes, self.syntax) {
            (Takes::Switch, _) => names,
            (Takes::Value(value), Syntax::Classic) => format!("{names}:{value}"),
            (Takes::Value(value), _) => format!("{names} {value}"),
            (Takes::OptionalValue(value), Syntax::Classic) => format!("{names}[:{value}]"),
            (Takes::OptionalValue(value), _) => format!("{names}[={value}]"),
        }
    }

    fn takes_slashes(&self) -> bool {
        matches!(self.syntax, Syntax::Classic | Syntax::Short)
    }

    /// Tells a misspelled flag from an operand. `/nonsense` is a flag; `/home/me/a.cs` is a path.
    fn looks_like_flag(&self, word: &str) -> bool {
        match word.strip_prefix('/') {
            Some(rest) => {
                let name = rest.split([':', '=']).next().unwrap_or(rest);
                self.takes_slashes() && !name.contains(['/', '.']) && !Path::new(word).exists()
            }
            None => word.starts_with('-') && word.len() > 1,
        }
    }

    /// Reads `word` as one of the table's flags, taking its value from `rest` where the syntax allows that.
    fn parse_flag(&self, word: &str, rest: &mut impl Iterator<Item = String>) -> Result<Option<Given>> {
        let body = word.strip_prefix("--").or_else(|| word.strip_prefix('-'));
        let Some(body) = body.or_else(|| word.strip_prefix('/').filter(|_| self.takes_slashes())) else {
            return Ok(None);
        };
        let (head, value) = body.split_once([':', '=']).map_or((body, None), |(head, value)| (head, Some(value)));
        let name = head.strip_suffix(['+', '-']).unwrap_or(head);
        let is_named = |candidate: &&str| match self.syntax {
            Syntax::Classic => candidate.eq_ignore_ascii_case(name),
            _ => *candidate == name,
        };
        let Some(flag) = self.flags.iter().copied().flatten().find(|flag| flag.names.iter().any(is_named)) else {
            return Ok(None);
        };
        let mut value = value.map(|value| unquote(value).to_owned());
        match flag.takes {
            Takes::Switch => ensure!(value.is_none(), "'{word}': this flag takes no value"),
            Takes::Value(_) if value.is_none() => {
                let next = if self.syntax == Syntax::Classic { None } else { rest.next() };
                value = Some(next.with_context(|| format!("'{word}' needs a value: {}", self.synopsis(flag)))?);
            }
            Takes::Value(_) | Takes::OptionalValue(_) => {}
        }
        Ok(Some(Given { name: flag.names[0], on: !head.ends_with('-'), value }))
    }
}

/// Build scripts written for Windows leave quotes around a value.
fn unquote(value: &str) -> &str {
    let inner = value.strip_prefix('"').and_then(|value| value.strip_suffix('"'));
    inner.filter(|inner| !inner.contains('"')).unwrap_or(value)
}

fn expand_response_files(
    arguments: Vec<String>,
    depth: usize,
    words: &mut Vec<String>,
    read: &mut Vec<PathBuf>,
) -> Result<()> {
    for argument in arguments {
        match argument.strip_prefix('@') {
            None => words.push(argument),
            Some(path) if depth == RESPONSE_DEPTH_LIMIT => {
                bail!("response file '{path}' includes itself, or is nested more than {RESPONSE_DEPTH_LIMIT} deep")
            }
            Some(path) => {
                let path = files::locate(Path::new(unquote(path)));
                let text = files::read_text(&path, None)?;
                read.push(path);
                expand_response_files(text.split(['\r', '\n']).flat_map(split_line).collect(), depth + 1, words, read)?;
            }
        }
    }
    Ok(())
}

/// Splits at spaces outside quotes. `\"` is a literal quote, and a word that starts with `#` begins a comment.
pub fn split_line(line: &str) -> Vec<String> {
    let mut words = Vec::new();
    let mut characters = line.chars().peekable();
    loop {
        while characters.next_if(|character| character.is_whitespace()).is_some() {}
        if matches!(characters.peek(), None | Some('#')) {
            return words;
        }
        let (mut word, mut quoted) = (String::new(), false);
        while let Some(character) = characters.next_if(|character| quoted || !character.is_whitespace()) {
            match character {
                '"' => quoted = !quoted,
                '\\' if characters.next_if_eq(&'"').is_some() => word.push('"'),
                _ => word.push(character),
            }
        }
        words.push(word);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(syntax: Syntax, line: &str) -> Result<Arguments> {
        const FLAGS: &[Flag] = &[
            Flag::value(&["target", "t"], "KIND", "what to make"),
            Flag::switch(&["optimize", "o"], "optimise"),
            Flag::optional(&["debug"], "KIND", "write symbols"),
        ];
        let run = |_: &Arguments| Ok(ExitCode::SUCCESS);
        Tool { name: "t", summary: "", usage: "", examples: &[], syntax, flags: &[FLAGS], run }.parse(&split_line(line))
    }

    #[test]
    fn classic_flags_take_either_prefix_and_the_last_use_wins() {
        let parsed = parse(Syntax::Classic, "/t:exe -TARGET:library /o+ /o- /debug /t/a.cs \"b c.cs\" # x").unwrap();
        assert_eq!(parsed.value("target"), Some("library"));
        assert_eq!(parsed.switch("optimize"), Some(false));
        assert!(parsed.is_on("debug"));
        assert_eq!(parsed.operands, ["/t/a.cs", "b c.cs"]);
    }

    #[test]
    fn mistakes_are_named() {
        for (line, message) in [("/nonsense", "unknown flag"), ("/t", "needs a value"), ("/o:1", "takes no value")] {
            assert!(parse(Syntax::Classic, line).unwrap_err().to_string().contains(message), "{line}");
        }
    }

    #[test]
    fn a_program_keeps_its_own_arguments() {
        let parsed = parse(Syntax::LongThenProgram, "--target x app.exe --help @a -o").unwrap();
        assert_eq!(parsed.value("target"), Some("x"));
        assert_eq!(parsed.operands, ["app.exe", "--help", "@a", "-o"]);
    }
}
