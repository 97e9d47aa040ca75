//! The table of commands, which drives their lookup and their help.

use anyhow::{Context, Result};
use ferrule_debugger::Motion;

use super::{Session, say};

struct Command {
    /// What is in brackets may be left off, in whole or in part.
    names: &'static [&'static str],
    operands: &'static str,
    help: &'static str,
    run: fn(&mut Session, &str) -> Result<()>,
}

const fn command(
    names: &'static [&'static str],
    operands: &'static str,
    help: &'static str,
    run: fn(&mut Session, &str) -> Result<()>,
) -> Command {
    Command { names, operands, help, run }
}

const STEP: Command =
    command(&["s[tep]", "i[n]", "si"], "[COUNT]", "Go to the next line, into calls", |session, count| {
        session.proceed(Motion::Into, count)
    });
const NEXT: Command = command(&["n[ext]", "so"], "[COUNT]", "Go to the next line, over calls", |session, count| {
    session.proceed(Motion::Over, count)
});

const COMMANDS: &[Command] = &[
    command(&["r[un]"], "[PROGRAM [ARGUMENT...]]", "Start a program, or the last one again", Session::run),
    command(&["k[ill]"], "", "End the program", |session, _| session.kill()),
    command(&["g[o]", "c[ontinue]"], "[COUNT]", "Go on until something stops the program", |session, count| {
        session.proceed(Motion::Go, count)
    }),
    STEP,
    NEXT,
    command(&["o[ut]"], "[COUNT]", "Go on until the method has returned", |session, count| {
        session.proceed(Motion::Out, count)
    }),
    command(&["wt"], "", "Run to the method's return, and show its calls with their IL instructions", |session, _| {
        session.proceed(Motion::Trace, "")
    }),
    command(
        &["b[reak]", "stop"],
        "[[FILE:]LINE | [CLASS::]METHOD] [if CONDITION]",
        "Set a breakpoint, or list them",
        Session::set_breakpoint,
    ),
    command(&["del[ete]", "rem[ove]"], "[NUMBER...]", "Remove some breakpoints, or all", Session::delete),
    command(
        &["ca[tch]"],
        "[EVENT]",
        "Stop at e[xception] [CLASS], u[nhandled], c[lass], m[odule] or t[hread]",
        |session, event| session.catch(event, true),
    ),
    command(&["ig[nore]"], "[EVENT]", "Do not stop at such an event", |session, event| session.catch(event, false)),
    command(&["w[here]", "bt"], "[COUNT]", "Show the stack of the thread", Session::stack),
    command(&["u[p]"], "[COUNT]", "Select the frame of a caller", |session, count| session.climb(count, 1)),
    command(&["d[own]"], "[COUNT]", "Select the frame of a callee", |session, count| session.climb(count, -1)),
    command(&["t[hreads]"], "[NUMBER]", "List the threads, or select one", Session::threads),
    command(&["sh[ow]"], "[COUNT]", "Show this many source lines on each side", Session::show),
    command(
        &["dis[assemble]"],
        "[COUNT]",
        "Show the method's IL, or this many instructions on each side",
        Session::disassemble,
    ),
    command(&["p[rint]"], "[EXPRESSION]", "Show a value and its parts, or all arguments and locals", Session::print),
    command(&["set"], "TARGET [=] EXPRESSION", "Change a variable, field, element or property", Session::set),
    command(&["l[ist]"], "[mod]", "List the program's modules", |session, _| session.modules()),
    command(&["m[ode]"], "[NAME [0|1]]", "List the modes, or change one", Session::mode),
    command(&["pa[th]"], "FOLDER[;FOLDER...]", "Look for source files in these folders too", Session::path),
    command(&["h[elp]", "?"], "[COMMAND]", "Explain the commands", |_, name| help(name)),
    command(&["q[uit]", "ex[it]"], "", "End the program and the debugger", |_, _| std::process::exit(0)),
];

/// Whether a word is a name such as `sh[ow]`, written out at least up to the bracket.
pub fn is_short_for(word: &str, name: &str) -> bool {
    let required = name.find('[').unwrap_or(name.len());
    word.len() >= required && name.replace(['[', ']'], "").to_lowercase().starts_with(&word.to_lowercase())
}

/// The first word of a line, and the rest.
pub fn first_word(line: &str) -> (&str, &str) {
    let line = line.trim();
    line.split_once(char::is_whitespace).map_or((line, ""), |(word, rest)| (word, rest.trim_start()))
}

/// An operand that is a count, if there is one.
pub fn count(text: &str) -> Result<Option<usize>> {
    (!text.is_empty()).then(|| text.parse().ok().with_context(|| format!("'{text}' is not a number"))).transpose()
}

impl Command {
    fn is_named(&self, word: &str) -> bool {
        self.names.iter().any(|name| is_short_for(word, name))
    }
}

fn find(word: &str) -> Result<&'static Command> {
    let command = COMMANDS.iter().find(|command| command.is_named(word));
    command.with_context(|| format!("there is no command '{word}'; `help` lists them"))
}

pub fn is_step(line: &str) -> bool {
    [STEP, NEXT].iter().any(|command| command.is_named(first_word(line).0))
}

/// A line that starts with `#` is a comment.
pub fn run(session: &mut Session, line: &str) -> Result<()> {
    match first_word(line) {
        (word, _) if word.is_empty() || word.starts_with('#') => Ok(()),
        (word, operands) => (find(word)?.run)(session, operands),
    }
}

fn help(word: &str) -> Result<()> {
    for command in if word.is_empty() { COMMANDS } else { std::slice::from_ref(find(word)?) } {
        let full = command.names[0].replace(['[', ']'], "");
        say!(
            "{}\n    {}. Also: {}",
            format!("{full} {}", command.operands).trim_end(),
            command.help,
            command.names.join(", ")
        );
    }
    Ok(())
}
