//! The `ferrule` command: it picks a tool by its first argument, or by the name that it was started under.

mod compile;
mod completions;
mod debug;
mod files;
mod flags;
mod il;
mod inspect;
mod peverify;
mod project;
mod run;
mod sources;
mod tools;

use std::fmt::Write as _;
use std::path::Path;
use std::process::ExitCode;

use ferrule_allocator::{Allocator, Priority};
use ferrule_core::Language;

use flags::Tool;

#[global_allocator]
static ALLOCATOR: Allocator = Allocator::undecided();

mod library {
    /// The simple name and the bytes of each assembly of the class library.
    pub fn assemblies() -> &'static [(&'static str, &'static [u8])] {
        ferrule_stdlib::ASSEMBLIES
    }

    /// Those assemblies with their native image.
    pub fn for_runtime() -> ferrule_vm::Library {
        ferrule_vm::Library { assemblies: assemblies(), image: ferrule_stdlib_image::IMAGE }
    }
}

fn languages() -> &'static [&'static dyn Language] {
    &[&ferrule_csharp::CSharp, &ferrule_basic::Basic, &ferrule_tack::Tack]
}

fn all_tools() -> impl Iterator<Item = &'static Tool> {
    const GROUPS: &[&[Tool]] = &[
        &[run::TOOL],
        project::TOOLS,
        compile::TOOLS,
        il::TOOLS,
        tools::TOOLS,
        debug::TOOLS,
        &[peverify::TOOL, inspect::TOOL, completions::TOOL],
    ];
    GROUPS.iter().copied().flatten()
}

fn main() -> ExitCode {
    let words: Result<Vec<String>, _> = std::env::args_os().map(|word| word.into_string()).collect();
    match words {
        Ok(words) => dispatch(&words),
        Err(word) => fail(&format!("the argument {word:?} is not valid UTF-8")),
    }
}

fn dispatch(words: &[String]) -> ExitCode {
    let find = |name: &str| all_tools().find(|tool| tool.name == name);
    let Some((program, arguments)) = words.split_first() else { return fail("the command line is empty") };
    if let Some(tool) = Path::new(program).file_stem().and_then(|name| find(name.to_str()?)) {
        return start(tool, arguments);
    }
    let text = match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        [] | ["help" | "--help" | "-h" | "/?"] => help(),
        ["--version" | "-V"] => format!("ferrule {}\n", env!("CARGO_PKG_VERSION")),
        ["help", name] if let Some(tool) = find(name) => tool.help(),
        [name, ..] => {
            return match find(name) {
                Some(tool) => start(tool, &arguments[1..]),
                // This is how the kernel's binfmt handler starts a program.
                None if name.to_ascii_lowercase().ends_with(".exe") => start(&run::TOOL, arguments),
                None => fail(&format!("there is no tool '{name}'; `ferrule --help` lists them")),
            };
        }
    };
    files::print(&text).map_or_else(|error| fail(&format!("{error:#}")), |()| ExitCode::SUCCESS)
}

fn start(tool: &Tool, arguments: &[String]) -> ExitCode {
    ALLOCATOR.choose(if tool.name == run::TOOL.name { Priority::Footprint } else { Priority::Speed });
    tool.main(arguments)
}

fn help() -> String {
    let mut text = format!("{}\n\nUsage: ferrule TOOL [ARGUMENT...]\n\n", env!("CARGO_PKG_DESCRIPTION"));
    for tool in all_tools() {
        let _ = writeln!(text, "  {:<12} {}", tool.name, tool.summary);
    }
    text + "\n`ferrule TOOL --help` explains a tool. A link that is named after a tool acts as that tool.\n"
}

fn fail(message: &str) -> ExitCode {
    eprintln!("ferrule: error: {message}");
    ExitCode::FAILURE
}
