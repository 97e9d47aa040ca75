//! `ferrule run`: a program, a project, or source files that are compiled in memory.

use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Command, ExitCode};

use anyhow::{Result, bail, ensure};
use ferrule_binder::Home;
use ferrule_vm::{Options, Program, Runtime, Sandbox};

use crate::flags::{Arguments, Flag, Syntax, Tool};
use crate::{compile, project};

pub const TOOL: Tool = Tool {
    name: "run",
    summary: "Run a program, a project, or source files",
    usage: "PROGRAM.exe [ARGUMENT...]\nFOLDER [ARGUMENT...]\nSOURCE... [-- ARGUMENT...]",
    examples: &[
        "run app.exe input.txt",
        "run examples/cross-language",
        "run shapes.cs circle.vb -- --radius 2",
        "run --sandbox --allow-read data app.exe",
    ],
    syntax: Syntax::LongThenProgram,
    flags: &[&[
        Flag::switch(&["sandbox"], "Run only verifiable code, with no rights but the console and those allowed below"),
        Flag::value(&["allow-read"], "PATH", "Let the sandbox read a file, or a folder and all below it"),
        Flag::value(&["allow-write"], "PATH", "Let the sandbox write, create and delete there"),
        Flag::value(&["allow-env"], "NAME", "Let the sandbox read an environment variable"),
    ]],
    run,
};

fn run(arguments: &Arguments) -> Result<ExitCode> {
    let Some(program) = find_program(&arguments.operands, sandbox(arguments)?)? else { return Ok(ExitCode::FAILURE) };
    if let Some(other) = ferrule_binder::choose_runtime(&Home::from_env(), &program.path)? {
        let error = Command::new(&other).args(std::env::args_os().skip(1)).exec();
        bail!("cannot run '{}': {error}", other.display());
    }
    let runtime = Runtime::new(crate::library::for_runtime(), &program.path, Options::from_env()?)?;
    // Exiting here spares the runtime's teardown, and stops its background threads.
    std::process::exit(runtime.run(program)?)
}

fn sandbox(arguments: &Arguments) -> Result<Option<Sandbox>> {
    let absolute = |path: &str| Ok(std::path::absolute(path)?.to_string_lossy().into_owned());
    let paths = |flag| arguments.values(flag).map(absolute).collect::<Result<Vec<_>>>();
    let variables = arguments.values("allow-env").map(String::from).collect();
    let sandbox = Sandbox { readable: paths("allow-read")?, writable: paths("allow-write")?, variables };
    if !arguments.is_on("sandbox") && arguments.given.iter().any(|flag| flag.name.starts_with("allow-")) {
        bail!("the --allow flags need --sandbox; without it a program may do anything");
    }
    Ok(arguments.is_on("sandbox").then_some(sandbox))
}

/// `None` means that compilation failed, and its errors were shown.
pub fn find_program(operands: &[String], sandbox: Option<Sandbox>) -> Result<Option<Program>> {
    let Some((first, rest)) = operands.split_first() else { bail!("name a program, a project folder or source files") };
    let sources = operands.iter().take_while(|operand| is_source(operand)).count();
    if sources > 0 {
        let (sources, rest) = operands.split_at(sources);
        let flags = ["/debug", "/optimize", if sandbox.is_some() { "/unsafe-" } else { "/unsafe" }].map(String::from);
        let arguments = after_separator(rest);
        return Ok(compile::in_memory(&[&flags, sources].concat())?.map(|compiled| Program {
            path: Path::new(first).with_extension("exe"),
            image: Some(compiled.bytes),
            pdb: compiled.pdb,
            arguments,
            sandbox,
        }));
    }
    let (path, arguments) = if Path::new(first).is_dir() || has_extension(first, &["toml"]) {
        ensure!(
            sandbox.is_none(),
            "a project's build can read and write any file, so --sandbox does not start one; if you trust its \
             ferrule.toml, run `ferrule build` and then name the program"
        );
        (project::program(Path::new(first))?, after_separator(rest))
    } else {
        (first.into(), rest.to_vec())
    };
    Ok(Some(Program { path, image: None, pdb: None, arguments, sandbox }))
}

fn after_separator(arguments: &[String]) -> Vec<String> {
    arguments.iter().skip(usize::from(arguments.first().is_some_and(|first| first == "--"))).cloned().collect()
}

fn is_source(path: &str) -> bool {
    crate::languages().iter().any(|language| has_extension(path, language.dialect().extensions))
}

fn has_extension(path: &str, extensions: &[&str]) -> bool {
    Path::new(path)
        .extension()
        .is_some_and(|actual| extensions.iter().any(|wanted| actual.eq_ignore_ascii_case(wanted)))
}
