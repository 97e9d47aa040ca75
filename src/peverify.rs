//! `peverify`: the verifier of Partition III, which also lists what an assembly refers to in vain.

use std::collections::HashMap;
use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::process::ExitCode;
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Context, Result, bail};
use ferrule_binder::{AssemblyFile, BindError, Binder, Bound, Home, Library, Setup};
use ferrule_metadata::{AssemblyName, Module};
use ferrule_types::{AssemblyId, DomainId, Error, ErrorKind, Resolver, TypeSystem};
use ferrule_verifier::{Report, Rule, verify_assembly, verify_metadata};

use crate::files;
use crate::flags::{Arguments, Flag, Syntax, Tool};

pub const TOOL: Tool = Tool {
    name: "peverify",
    summary: "Check that assemblies are type-safe, and that all they refer to exists",
    usage: "[flags] ASSEMBLY...",
    examples: &[
        "peverify app.exe",
        "peverify /md Library.dll",
        "peverify /ignore:unmanaged-pointer,instruction Fast.dll",
    ],
    syntax: Syntax::Classic,
    flags: &[&[
        Flag::switch(&["md"], "Check references and types only, unless /il is given too"),
        Flag::switch(&["il"], "Check the code of methods as well (the default)"),
        Flag::value(&["ignore"], "RULES", "Do not report these rules"),
        Flag::switch(&["quiet"], "Print only the verdict"),
        Flag::switch(&["rules"], "List the rules"),
        Flag::switch(&["nologo"], ""),
        Flag::switch(&["verbose"], ""),
    ]],
    run,
};

const DOMAIN: DomainId = DomainId(1);

fn run(arguments: &Arguments) -> Result<ExitCode> {
    let mut out = BufWriter::new(io::stdout().lock());
    if arguments.is_on("rules") {
        for rule in Rule::ALL {
            writeln!(out, "{:<18} {:<14} {}", rule.name(), rule.clause(), rule.text())?;
        }
    } else if arguments.operands.is_empty() {
        bail!("name an assembly to verify");
    }
    let ignored = arguments.list("ignore").map(rule_named).collect::<Result<Vec<_>>>()?;
    let verify = if arguments.is_on("md") && !arguments.is_on("il") { verify_metadata } else { verify_assembly };
    let mut faults = 0;
    for file in &arguments.operands {
        let (types, assembly) = load(&files::locate(Path::new(file)))?;
        let mut report = verify(&types, assembly)?;
        report.findings.retain(|finding| !ignored.contains(&finding.rule));
        if !arguments.is_on("quiet") {
            print(&mut out, file, &types, &report)?;
        }
        match report.count() {
            0 => writeln!(out, "All classes and methods in {file} verified."),
            1 => writeln!(out, "1 error verifying {file}."),
            count => writeln!(out, "{count} errors verifying {file}."),
        }?;
        faults += report.count();
        if arguments.operands.len() == 1 {
            // The process is about to end, and freeing every type is a tenth of its time.
            std::mem::forget(types);
        }
    }
    out.flush()?;
    Ok(if faults == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn rule_named(name: &str) -> Result<Rule> {
    let rule = Rule::ALL.iter().find(|rule| rule.name().eq_ignore_ascii_case(name));
    rule.copied().with_context(|| format!("there is no rule named '{name}'; /rules lists them"))
}

fn print(out: &mut impl Write, file: &str, types: &TypeSystem, report: &Report) -> io::Result<()> {
    for error in &report.missing {
        writeln!(out, "{file}: error [missing]: {error}")?;
    }
    for error in &report.types {
        writeln!(out, "{file}: error [type]: {error}")?;
    }
    for finding in &report.findings {
        let (method, rule) = (types.method_display(finding.method), finding.rule);
        writeln!(
            out,
            "{file}: {method} at IL_{:04x}: error [{}, {}]: {}",
            finding.offset,
            rule.name(),
            rule.clause(),
            finding.detail
        )?;
    }
    Ok(())
}

/// References bind as they would if the file were run. Its own signature is `sn`'s business.
fn load(path: &Path) -> Result<(TypeSystem, AssemblyId)> {
    let file = Arc::new(AssemblyFile::open(path)?);
    let files = Arc::new(Files::default());
    let resolver = Binding { binder: Binder::new(Home::from_env(), Setup::for_program(path))?, files: files.clone() };
    let types = TypeSystem::new(crate::library::assemblies(), Box::new(resolver))?;
    let assembly = files.assembly_of(&types, file)?;
    Ok((types, assembly))
}

/// The file of each assembly that has been loaded.
#[derive(Default)]
struct Files(Mutex<HashMap<AssemblyId, Arc<AssemblyFile>>>);

impl Files {
    /// The file under test was not bound, so a reference back to it is recognised by its identity.
    fn assembly_of(&self, types: &TypeSystem, file: Arc<AssemblyFile>) -> Result<AssemblyId, Error> {
        let mut known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((&assembly, _)) = known.iter().find(|(_, other)| other.name == file.name) {
            return Ok(assembly);
        }
        let assembly = types.add_assembly(DOMAIN, file.module.clone(), file.path.clone())?;
        known.insert(assembly, file);
        Ok(assembly)
    }

    fn file_of(&self, assembly: AssemblyId) -> Option<Arc<AssemblyFile>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).get(&assembly).cloned()
    }
}

struct Binding {
    binder: Binder,
    files: Arc<Files>,
}

impl Resolver for Binding {
    fn assembly(&self, types: &TypeSystem, requester: AssemblyId, name: &AssemblyName) -> Result<AssemblyId, Error> {
        match self.binder.bind(name, self.files.file_of(requester).as_deref()).map_err(unavailable)? {
            Bound::Library(_) => Ok(types.core_library()),
            Bound::File(file) => self.files.assembly_of(types, file),
        }
    }

    fn module_file(&self, _: &TypeSystem, assembly: AssemblyId, file_name: &str) -> Result<Arc<Module>, Error> {
        let file = self.files.file_of(assembly).ok_or_else(|| Error::new(ErrorKind::FileNotFound, file_name))?;
        file.load_module(file_name).map_err(unavailable)
    }

    fn is_facade(&self, name: &AssemblyName) -> bool {
        Library::of(name).is_some()
    }
}

/// One line for the report, without the log of the places that were tried.
fn unavailable(error: BindError) -> Error {
    Error::new(ErrorKind::FileNotFound, format!("Could not load '{}': {}", error.file_name, error.reason))
}
