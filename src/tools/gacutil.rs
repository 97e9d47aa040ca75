//! `gacutil`: the global assembly cache and the download cache.

use std::path::Path;
use std::process::ExitCode;

use anyhow::{Result, bail, ensure};
use ferrule_binder::{AssemblyFile, Home, Installed, Removed, SkipList, Store};
use ferrule_metadata::{AssemblyName, AssemblyRefId};

use crate::files;
use crate::flags::{Arguments, Flag, Syntax, Tool};

pub const TOOL: Tool = Tool {
    name: "gacutil",
    summary: "Install, list and remove shared assemblies",
    usage: "/i FILE... [/f]\n/u NAME\n/l [NAME]\n/ir|/ur FILE|NAME SCHEME ID DESCRIPTION",
    examples: &[
        "gacutil /i Clock.dll",
        "gacutil /ir Clock.dll OPAQUE alarm \"Alarm 2.0\"",
        "gacutil /u \"Clock, Version=1.0.0.0\"",
    ],
    syntax: Syntax::Classic,
    flags: &[&[
        Flag::switch(&["i", "install"], "Verify and install strong-named assemblies"),
        Flag::switch(&["il"], "Install the assemblies that a file lists, one to a line"),
        Flag::switch(&["ir"], "Install, and record a reference (FILEPATH, UNINSTALL_KEY or OPAQUE) that holds it"),
        Flag::switch(&["u", "uninstall"], "Remove what matches a full or partial name, unless a reference holds it"),
        Flag::switch(&["ul"], "Remove the assemblies that a file lists"),
        Flag::switch(&["us"], "Remove the assemblies that have the names of these files"),
        Flag::switch(&["ur"], "Drop a reference, and the assembly if that was its last"),
        Flag::switch(&["uf"], "Remove, whatever references there are"),
        Flag::switch(&["l", "list"], "List the cache, or what matches a name"),
        Flag::switch(&["lr"], "List with references"),
        Flag::switch(&["ldl"], "List the download cache"),
        Flag::switch(&["cdl"], "Empty the download cache"),
        Flag::switch(&["f", "force"], "Replace an installed assembly of the same name"),
        Flag::switch(&["r"], "Make /i, /u or /l act as /ir, /ur or /lr"),
        Flag::switch(&["silent"], "Print no confirmation"),
        Flag::switch(&["check_refs"], "Install only an assembly whose references all have strong names"),
        Flag::switch(&["if"], ""),
        Flag::optional(&["root", "gacdir"], "FOLDER", ""),
        Flag::optional(&["package"], "NAME", ""),
        Flag::switch(&["nologo"], ""),
    ]],
    run,
};

const SCHEMES: [&str; 3] = ["FILEPATH", "UNINSTALL_KEY", "OPAQUE"];

/// Why an installer wants an assembly kept. Its scheme and id identify it.
struct Reference {
    key: String,
    line: String,
}

struct Session {
    home: Home,
    is_forced: bool,
    is_silent: bool,
    reference: Option<Reference>,
}

fn run(arguments: &Arguments) -> Result<ExitCode> {
    ensure!(!arguments.is_on("root"), "/root and /gacdir are not supported; set FERRULE_HOME to use another cache");
    ensure!(!arguments.is_on("package"), "/package is not supported; give compilers the assembly's file with /r");
    let command = arguments.command(&["f", "r", "silent", "check_refs", "nologo"])?;
    let is_traced = arguments.is_on("r") || command.ends_with('r');
    let mut operands = arguments.operands.clone();
    let session = Session {
        home: Home::from_env(),
        is_forced: arguments.is_on("f") || command.ends_with('f'),
        is_silent: arguments.is_on("silent"),
        reference: (is_traced && command.starts_with(['i', 'u'])).then(|| take_reference(&mut operands)).transpose()?,
    };
    if matches!(command, "il" | "ul") {
        let lists = operands.iter().map(|list| files::read_text(Path::new(list), None)).collect::<Result<Vec<_>>>()?;
        operands = lists
            .iter()
            .flat_map(|list| list.lines())
            .map(str::trim)
            .filter(|it| !it.is_empty())
            .map(Into::into)
            .collect();
    }
    if arguments.is_on("check_refs") && command.starts_with('i') {
        operands.iter().try_for_each(|file| check_references(file))?;
    }
    // A full name that the shell split at its spaces is still one name.
    let names: Vec<_> = operands.join("\n").replace(",\n", ", ").lines().map(str::to_owned).collect();
    match (command, &names[..]) {
        ("i" | "if" | "il" | "ir", [_, ..]) => operands.iter().try_for_each(|file| session.install(file))?,
        ("u" | "uf" | "ul" | "ur", [_, ..]) => names.iter().try_for_each(|name| session.remove(name))?,
        ("us", [_, ..]) => operands.iter().try_for_each(|file| session.remove(&open(file)?.name.to_string()))?,
        ("l" | "lr", [] | [_]) => list(&session.home.gac(), names.first(), is_traced)?,
        ("ldl", []) => list(&session.home.downloads(), None, false)?,
        ("cdl", []) => session.clear_downloads()?,
        _ => bail!("wrong operands for /{command}; see `ferrule gacutil --help`"),
    }
    Ok(ExitCode::SUCCESS)
}

fn open(file: &str) -> Result<AssemblyFile> {
    Ok(AssemblyFile::open(&files::locate(Path::new(file)))?)
}

fn check_references(file: &str) -> Result<()> {
    let assembly = open(file)?;
    for reference in assembly.module.rows::<AssemblyRefId>() {
        let name = reference.assembly_name()?;
        ensure!(name.is_strong(), "'{file}' refers to '{}', which has no strong name", name.name);
    }
    Ok(())
}

fn take_reference(operands: &mut Vec<String>) -> Result<Reference> {
    let is_scheme = |word: &String| SCHEMES.iter().any(|scheme| scheme.eq_ignore_ascii_case(word));
    let Some(start) = operands.windows(3).rposition(|words| is_scheme(&words[0])) else {
        bail!("a reference is a scheme ({}), an id and a description", SCHEMES.join(", "));
    };
    let words: Vec<_> = operands.drain(start..start + 3).collect();
    let key = format!("SCHEME: <{}> ID: <{}>", words[0].to_ascii_uppercase(), words[1]);
    Ok(Reference { line: format!("{key} DESCRIPTION: <{}>", words[2]), key })
}

impl Session {
    fn confirm(&self, message: &str) -> Result<()> {
        if self.is_silent { Ok(()) } else { files::print(&format!("{message}\n")) }
    }

    fn install(&self, file: &str) -> Result<()> {
        let reference = self.reference.as_ref().map(|reference| reference.line.as_str());
        let path = files::locate(Path::new(file));
        let outcome = match self.home.gac().install(&path, &SkipList::load(&self.home)?, self.is_forced, reference)? {
            Installed::Added => "was added to the cache",
            Installed::Replaced => "replaced the copy in the cache",
            Installed::Unchanged => "is already in the cache",
            Installed::Kept => bail!("the cache already has a different build of '{file}'; add /f to replace it"),
        };
        self.confirm(&format!("'{file}' {outcome}"))
    }

    fn remove(&self, name: &str) -> Result<()> {
        let gac = self.home.gac();
        let entries = gac.list(Some(&name.parse()?))?;
        let hint = if name.to_ascii_lowercase().ends_with(".dll") {
            "; give the assembly's name, not its file, or use /us"
        } else {
            ""
        };
        ensure!(!entries.is_empty(), "no assembly in the cache matches '{name}'{hint}");
        let drops = |line: &str| self.is_forced || self.reference.as_ref().is_some_and(|it| line.starts_with(&it.key));
        let mut held = Vec::new();
        for entry in entries {
            if self.reference.is_some() && !entry.references.iter().any(|line| drops(line)) {
                held.push(format!("'{}' has no such reference", entry.name));
                continue;
            }
            match gac.remove(&entry.name, drops)? {
                Removed::Gone => self.confirm(&format!("Uninstalled: {}", entry.name))?,
                Removed::Held(references) => {
                    let message = format!("'{}' is still required by:\n  {}", entry.name, references.join("\n  "));
                    if self.reference.is_some() { self.confirm(&message)? } else { held.push(message) }
                }
            }
        }
        ensure!(held.is_empty(), "{}", held.join("\n"));
        Ok(())
    }

    fn clear_downloads(&self) -> Result<()> {
        let cache = self.home.downloads();
        cache.list(None)?.iter().try_for_each(|entry| cache.remove(&entry.name, |_| true).map(drop))?;
        self.confirm("The download cache is now empty")
    }
}

fn list(store: &Store, pattern: Option<&String>, shows_references: bool) -> Result<()> {
    let pattern: Option<AssemblyName> = pattern.map(|pattern| pattern.parse()).transpose()?;
    let entries = store.list(pattern.as_ref())?;
    let mut lines = Vec::new();
    for entry in &entries {
        lines.push(format!("  {}", entry.name));
        let references = entry.references.iter().filter(|_| shows_references);
        lines.extend(entry.source.iter().chain(references).map(|line| format!("      {line}")));
    }
    lines.push(format!("Number of items = {}\n", entries.len()));
    files::print(&lines.join("\n"))
}
