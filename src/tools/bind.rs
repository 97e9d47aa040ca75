//! `ferrule bind`: what every reference of a program would bind to, without running it.

use std::collections::HashSet;
use std::fmt::Write;
use std::path::Path;
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::{Result, bail};
use ferrule_binder::{AssemblyFile, BindError, Binder, Bound, Home, Setup};
use ferrule_metadata::{AssemblyName, AssemblyRefId, Module};
use serde::Serialize;

use crate::files;
use crate::flags::{Arguments, Flag, Syntax, Tool};

pub const TOOL: Tool = Tool {
    name: "bind",
    summary: "Show where each of a program's references would be loaded from, or why not",
    usage: "[--json] PROGRAM",
    examples: &["bind app.exe", "bind --json app.exe"],
    syntax: Syntax::Long,
    flags: &[&[Flag::switch(&["json"], "Print JSON")]],
    run,
};

/// The program, a reference, or another file of an assembly. Nodes are listed in depth-first order.
#[derive(Default, Serialize)]
struct Node {
    name: String,
    kind: &'static str,
    depth: usize,
    needed_by: Option<String>,
    /// The full name that was found.
    identity: Option<String>,
    /// `None` for the built-in library, and for a failure.
    path: Option<String>,
    error: Option<Failure>,
    log: Vec<String>,
}

#[derive(Serialize)]
struct Failure {
    exception: String,
    reason: String,
}

#[derive(Serialize)]
struct Report {
    ok: bool,
    nodes: Vec<Node>,
}

/// A reference that is yet to be bound, with the assembly that makes it and that one's depth.
type Pending = (AssemblyName, Arc<AssemblyFile>, usize);

fn run(arguments: &Arguments) -> Result<ExitCode> {
    let [program] = &arguments.operands[..] else { bail!("name one program or library") };
    let nodes = walk(&files::locate(program.as_ref()))?;
    let report = Report { ok: nodes.iter().all(|node| node.error.is_none()), nodes };
    files::print(&if arguments.is_on("json") {
        serde_json::to_string_pretty(&report)? + "\n"
    } else {
        render(&report)
    })?;
    Ok(if report.ok { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn walk(path: &Path) -> Result<Vec<Node>> {
    let root = Node { name: path.display().to_string(), kind: "program", ..Node::default() };
    let (program, binder) = match open(path) {
        Ok(opened) => opened,
        Err(error) => return Ok(vec![root.failed(error)]),
    };
    let (mut nodes, mut seen) = (vec![root.found(&program)], HashSet::from([program.name.clone()]));
    let mut pending = expand(&program, 0, &mut nodes)?;
    while let Some((name, requester, depth)) = pending.pop() {
        let node = Node::below(&requester, depth, "assembly", name.to_string());
        match binder.explain(&name, Some(&requester)) {
            Err(error) => nodes.push(node.failed(error)),
            Ok((Bound::Library(_), _)) => nodes.push(node),
            Ok((Bound::File(file), log)) => {
                nodes.push(Node { log, ..node.found(&file) });
                if seen.insert(file.name.clone()) {
                    pending.extend(expand(&file, depth + 1, &mut nodes)?);
                }
            }
        }
    }
    Ok(nodes)
}

/// Makes the checks that come before a program starts.
fn open(path: &Path) -> Result<(Arc<AssemblyFile>, Binder), BindError> {
    let home = Home::from_env();
    ferrule_binder::choose_runtime(&home, path)?;
    let binder = Binder::new(home, Setup::for_program(path))?;
    let program = binder.load_program(path)?;
    if binder.rights(&program)?.is_some() {
        binder.forbid_downloads();
    }
    Ok((program, binder))
}

/// Checks an assembly's other files, and gives the references of all its modules, last first.
fn expand(assembly: &Arc<AssemblyFile>, depth: usize, nodes: &mut Vec<Node>) -> Result<Vec<Pending>> {
    let mut modules: Vec<Arc<Module>> = vec![assembly.module.clone()];
    for (name, is_module) in assembly.files()? {
        let node = Node::below(assembly, depth, if is_module { "module" } else { "file" }, name.to_owned());
        let checked = if is_module {
            assembly.load_module(name).map(|it| modules.push(it))
        } else {
            assembly.read_file(name).map(drop)
        };
        nodes.push(match checked.and_then(|()| assembly.file_path(name)) {
            Ok(path) => Node { path: Some(path.display().to_string()), ..node },
            Err(error) => node.failed(error),
        });
    }
    let references = modules.iter().flat_map(|module| module.rows::<AssemblyRefId>());
    let mut names = references.map(|reference| reference.assembly_name()).collect::<Result<Vec<_>, _>>()?;
    let mut seen = HashSet::new();
    names.retain(|name| seen.insert(name.clone()));
    Ok(names.into_iter().rev().map(|name| (name, assembly.clone(), depth)).collect())
}

impl Node {
    fn below(parent: &AssemblyFile, parent_depth: usize, kind: &'static str, name: String) -> Node {
        Node { name, kind, depth: parent_depth + 1, needed_by: Some(parent.name.to_string()), ..Node::default() }
    }

    fn found(self, file: &AssemblyFile) -> Node {
        Node { identity: Some(file.name.to_string()), path: Some(file.label()), ..self }
    }

    fn failed(self, error: BindError) -> Node {
        let (namespace, class) = error.kind.exception();
        Node {
            error: Some(Failure { exception: format!("{namespace}.{class}"), reason: error.reason }),
            log: error.log,
            ..self
        }
    }
}

fn render(report: &Report) -> String {
    let mut text = String::new();
    for node in &report.nodes {
        let indent = "    ".repeat(node.depth);
        _ = writeln!(text, "{indent}{}", node.name);
        node.log.iter().for_each(|line| _ = writeln!(text, "{indent}  - {line}"));
        _ = match &node.error {
            Some(Failure { exception, reason }) => writeln!(text, "{indent}  => FAILS with {exception}: {reason}"),
            None => writeln!(text, "{indent}  => {}", node.path.as_deref().unwrap_or("the built-in library")),
        };
    }
    match report.nodes.iter().filter(|node| node.error.is_some()).count() {
        0 => text + "Everything binds.\n",
        count => text + &format!("{count} would fail to load.\n"),
    }
}
