//! From a project's description to its steps, each after those that it needs.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use ferrule_binder::{AssemblyFile, Library};
use ferrule_metadata::AssemblyName;

use super::file::{Kind, Project, Text, Unit};
use super::glob;
use super::step::{Action, Step, run_tool};
use crate::files;

/// The path of the program that `ferrule run` starts.
pub fn program(project: &Project) -> Result<PathBuf> {
    let programs: Vec<_> = project.contents.assemblies.iter().filter(|(_, unit)| unit.is_program()).collect();
    let (name, unit) = match (&project.contents.run, &programs[..]) {
        (Some(name), _) => *programs
            .iter()
            .find(|(it, _)| *it == name)
            .ok_or_else(|| project.mistake(name, "this is no program of the project"))?,
        (None, &[program]) => program,
        (None, []) => bail!("the project has no program: no assembly has kind = \"exe\""),
        (None, [_, (second, _), ..]) => {
            return Err(project.mistake(second, "there are several programs; choose one with run = \"NAME\""));
        }
    };
    Ok(assembly_path(project, name, unit))
}

pub fn steps(project: &Project) -> Result<Vec<Step>> {
    let unshipped = &modules_of(project, true) - &modules_of(project, false);
    let mut planner =
        Planner { project, steps: Vec::new(), planned: HashMap::new(), made_from: HashMap::new(), unshipped };
    for name in project.contents.assemblies.keys() {
        planner.unit(name, false)?;
    }
    for name in project.contents.modules.keys() {
        planner.unit(name, true)?;
    }
    Ok(planner.steps)
}

/// The modules that the merged assemblies use, or the others, with those that they use in turn.
fn modules_of(project: &Project, merged: bool) -> HashSet<&str> {
    let mut pending: Vec<_> = project.contents.assemblies.values().filter(|unit| unit.merge == merged).collect();
    let mut found = HashSet::new();
    while let Some(unit) = pending.pop() {
        let new = unit.modules.iter().filter(|&name| found.insert(name.get_ref().as_str()));
        pending.extend(new.filter_map(|name| project.contents.modules.get(name)));
    }
    found
}

fn assembly_path(project: &Project, name: &Text, unit: &Unit) -> PathBuf {
    project.output().join(format!("{name}.{}", if unit.is_program() { "exe" } else { "dll" }))
}

struct Planner<'a> {
    project: &'a Project,
    steps: Vec<Step>,
    /// By name and whether it is a module. `None` marks a unit that is being planned.
    planned: HashMap<(&'a str, bool), Option<Needs>>,
    /// The command behind each output, by its path in lower case.
    made_from: HashMap<String, String>,
    /// The modules that only merged assemblies use.
    unshipped: HashSet<&'a str>,
}

/// The files that a compiler must be shown, those that they in turn need included.
#[derive(Clone, Default)]
struct Needs {
    assemblies: Vec<PathBuf>,
    modules: Vec<PathBuf>,
}

impl Needs {
    fn add(&mut self, other: Needs) {
        for (own, more) in [(&mut self.assemblies, other.assemblies), (&mut self.modules, other.modules)] {
            let known: HashSet<_> = own.iter().map(|path| path.as_os_str().to_owned()).collect();
            own.extend(more.into_iter().filter(|path| !known.contains(path.as_os_str())));
        }
    }
}

/// A command line under construction, which notes the files that it names.
#[derive(Default)]
struct Command {
    arguments: Vec<String>,
    inputs: Vec<PathBuf>,
}

impl Command {
    fn flag(&mut self, flag: impl Into<String>) {
        self.arguments.push(flag.into());
    }

    /// An empty `flag` makes each file an operand.
    fn files<'a>(&mut self, flag: &str, paths: impl IntoIterator<Item = &'a PathBuf>) {
        for path in paths {
            let guard = if flag.is_empty() && path.to_string_lossy().starts_with(['-', '@']) { "./" } else { "" };
            self.flag(format!("{flag}{guard}{}", path.display()));
            self.inputs.push(path.clone());
        }
    }
}

impl<'a> Planner<'a> {
    /// Plans an assembly or module once, and gives what its users need.
    fn unit(&mut self, used_as: &'a Text, is_module: bool) -> Result<Needs> {
        let project = self.project;
        let (table, what) =
            if is_module { (&project.contents.modules, "module") } else { (&project.contents.assemblies, "assembly") };
        let Some((name, unit)) = table.get_key_value(used_as) else {
            return Err(project.mistake(used_as, format!("the project has no [{what}.{used_as}]")));
        };
        let key = (name.get_ref().as_str(), is_module);
        if let Some(planned) = self.planned.get(&key) {
            return planned.clone().ok_or_else(|| project.mistake(used_as, format!("'{name}' would depend on itself")));
        }
        if !ferrule_files::is_plain_name(name.get_ref()) || name.get_ref().contains([',', ';', '=']) {
            return Err(project.mistake(name, "this cannot be the name of a file"));
        }
        self.planned.insert(key, None);
        let mut needs = self.dependencies(unit)?;
        if is_module {
            if unit.has_manifest_settings() {
                return Err(
                    project.mistake(name, "a module takes only sources, references, modules, defines and flags")
                );
            }
            let folder = if self.unshipped.contains(key.0) { project.scratch() } else { project.output().into() };
            let path = folder.join(format!("{name}.netmodule"));
            self.compile(name, unit, &needs, "module", Command::default(), &path)?;
            needs.modules.push(path);
        } else {
            let path = self.assembly(name, unit, &mut needs)?;
            needs.assemblies.push(path);
            needs.modules.clear();
        }
        self.planned.insert(key, Some(needs.clone()));
        Ok(needs)
    }

    fn dependencies(&mut self, unit: &'a Unit) -> Result<Needs> {
        let mut needs = Needs::default();
        for reference in &unit.references {
            let text = reference.get_ref();
            let is_ours = self.project.contents.assemblies.contains_key(reference);
            if !is_ours && Library::of(&AssemblyName::simple(text.trim_end_matches(".dll"))).is_some() {
                continue;
            }
            let is_file = !is_ours && [".dll", ".exe"].iter().any(|end| text.to_ascii_lowercase().ends_with(end));
            needs.add(if is_file { self.copy_assemblies(reference)? } else { self.unit(reference, false)? });
        }
        for module in &unit.modules {
            needs.add(self.unit(module, true)?);
        }
        Ok(needs)
    }

    /// Assemblies from elsewhere are copied beside the program, with their other files.
    fn copy_assemblies(&mut self, pattern: &Text) -> Result<Needs> {
        let assemblies = self.files([pattern])?;
        for path in &assemblies {
            let assembly = AssemblyFile::open(path).map_err(|error| self.project.mistake(pattern, error))?;
            let others = assembly.files()?.into_iter().map(|(name, _)| path.with_file_name(name));
            for file in others.chain([path.clone()]) {
                let copy = self.project.output().join(file.file_name().unwrap_or_default());
                if copy != file {
                    self.add(pattern, Action::Copy, vec![file], vec![copy])?;
                }
            }
        }
        Ok(Needs { assemblies, modules: Vec::new() })
    }

    fn assembly(&mut self, name: &Text, unit: &Unit, needs: &mut Needs) -> Result<PathBuf> {
        let path = assembly_path(self.project, name, unit);
        let target = match unit.kind {
            None | Some(Kind::Library) => "library",
            Some(Kind::Exe) => "exe",
            Some(Kind::WinExe) => "winexe",
        };
        let mut command = self.signing(name, unit)?;
        let mut resources = self.files(&unit.resources)?;
        resources.extend(self.string_tables(name, &unit.strings, "")?);
        if unit.merge || unit.sources.is_empty() {
            if !unit.sources.is_empty() {
                let own = self.project.scratch().join(format!("{name}.main.netmodule"));
                self.compile(name, unit, needs, "module", Command::default(), &own)?;
                needs.modules.push(own);
            }
            command.files("/embed:", &resources);
            self.link(name, unit, needs, target, command, &path)?;
        } else {
            command.files("/resource:", &resources);
            command.arguments.extend(unit.main.iter().map(|main| format!("/main:{main}")));
            self.compile(name, unit, needs, target, command, &path)?;
        }
        for (culture, tables) in &unit.satellites {
            self.satellite(name, unit, culture, tables, &path)?;
        }
        if let Some(config) = &unit.config {
            let source = self.files([config])?;
            self.add(config, Action::Copy, source, vec![path.with_added_extension("config")])?;
        }
        Ok(path)
    }

    fn compile(
        &mut self,
        name: &Text,
        unit: &Unit,
        needs: &Needs,
        target: &str,
        mut command: Command,
        path: &Path,
    ) -> Result<()> {
        let mut sources = self.files(&unit.sources)?;
        let is_il = |source: &PathBuf| source.extension().is_some_and(|it| it.eq_ignore_ascii_case("il"));
        if sources.iter().any(is_il) {
            let has_only_key = command.arguments.iter().all(|argument| argument.starts_with("/keyfile:"));
            if !(has_only_key && sources.iter().all(is_il) && needs.modules.is_empty() && unit.version.is_none()) {
                let advice = "IL states its own manifest; to combine it with anything but a key, make it a [module]";
                return Err(self.project.mistake(name, advice));
            }
            return self.assemble(name, unit, &sources, target, &command.inputs, path);
        }
        if let Some(version) = unit.version.as_ref().filter(|_| target != "module") {
            sources.push(self.version_source(name, version)?);
        }
        let contents = &self.project.contents;
        command.flag(format!("/target:{target}"));
        command.flag(format!("/out:{}", path.display()));
        command.flag(if contents.optimize.unwrap_or(!contents.debug) { "/optimize+" } else { "/optimize-" });
        command.arguments.extend(contents.debug.then(|| "/debug".into()));
        command.arguments.extend(unit.defines.iter().map(|symbol| format!("/define:{symbol}")));
        command.files("/reference:", &needs.assemblies);
        command.files("/addmodule:", &needs.modules);
        command.arguments.extend(unit.flags.iter().cloned());
        command.files("", &sources);
        self.add_tool(name, "compile", command, path, contents.debug)
    }

    fn assemble(
        &mut self,
        name: &Text,
        unit: &Unit,
        sources: &[PathBuf],
        target: &str,
        key: &[PathBuf],
        path: &Path,
    ) -> Result<()> {
        let mut command = Command::default();
        command.flag(if matches!(target, "library" | "module") { "/dll" } else { "/exe" });
        command.flag("/quiet");
        command.arguments.extend(self.project.contents.debug.then(|| "/debug".into()));
        command.flag(format!("/output:{}", path.display()));
        command.files("/key:", key);
        command.arguments.extend(unit.flags.iter().cloned());
        command.files("", sources);
        self.add_tool(name, "ilasm", command, path, self.project.contents.debug)
    }

    /// The compilers take a version only from an attribute.
    fn version_source(&mut self, name: &Text, version: &Text) -> Result<PathBuf> {
        let path = self.project.scratch().join(format!("{name}.version.cs"));
        let text = format!("[assembly: System.Reflection.AssemblyVersion(\"{}\")]\n", self.version(version)?);
        self.add(version, Action::Write(text), Vec::new(), vec![path.clone()]).map(|()| path)
    }

    fn version(&self, text: &Text) -> Result<ferrule_metadata::Version> {
        text.get_ref().parse().map_err(|error| self.project.mistake(text, error))
    }

    fn link(
        &mut self,
        name: &Text,
        unit: &Unit,
        needs: &Needs,
        target: &str,
        mut command: Command,
        path: &Path,
    ) -> Result<()> {
        if needs.modules.is_empty() && unit.resources.is_empty() && unit.strings.is_empty() {
            return Err(self.project.mistake(name, "an assembly needs sources, modules or resources"));
        }
        command.flag(format!("/target:{target}"));
        command.flag(format!("/out:{}", path.display()));
        if let Some(version) = &unit.version {
            command.flag(format!("/version:{}", self.version(version)?));
        }
        command.arguments.extend(unit.main.iter().map(|main| format!("/main:{main}.Main")));
        command.arguments.extend(unit.merge.then(|| "/merge".into()));
        command.files("", &needs.modules);
        let has_pdb = unit.merge && self.project.contents.debug;
        command.inputs.extend(needs.modules.iter().filter(|_| has_pdb).map(|module| module.with_extension("pdb")));
        self.add_tool(name, "al", command, path, has_pdb)
    }

    fn satellite(&mut self, name: &Text, unit: &Unit, culture: &Text, tables: &[Text], main: &PathBuf) -> Result<()> {
        if !ferrule_files::is_plain_name(culture.get_ref()) {
            return Err(self.project.mistake(culture, "this is not a culture name, such as de or de-CH"));
        }
        let path = self.project.output().join(culture.get_ref()).join(format!("{name}.resources.dll"));
        let mut command = self.signing(name, unit)?;
        command.flag(format!("/culture:{culture}"));
        command.flag(format!("/out:{}", path.display()));
        command.files("/template:", [main]);
        command.files("/embed:", &self.string_tables(name, tables, &format!(".{culture}"))?);
        self.add_tool(culture, "al", command, &path, false)
    }

    /// Converts each table to `STEM.resources`, where the stem ends in `suffix`, as `ResourceManager` expects.
    fn string_tables(&mut self, owner: &Text, patterns: &[Text], suffix: &str) -> Result<Vec<PathBuf>> {
        let mut outputs = Vec::new();
        for pattern in patterns {
            for table in self.files([pattern])? {
                let stem = table.file_stem().unwrap_or_default().to_string_lossy().into_owned();
                let has_suffix = stem.to_ascii_lowercase().ends_with(&suffix.to_ascii_lowercase());
                let stem = &stem[..stem.len() - if has_suffix { suffix.len() } else { 0 }];
                let output = self.project.scratch().join(format!("{owner}.strings/{stem}{suffix}.resources"));
                outputs.push(output.clone());
                self.add(pattern, Action::Convert, vec![table], vec![output])?;
            }
        }
        Ok(outputs)
    }

    /// Starts a command with the flags that sign. A key is no step's output, as it must never be made twice.
    fn signing(&self, name: &Text, unit: &Unit) -> Result<Command> {
        let mut command = Command::default();
        match &unit.key {
            Some(key) => {
                let path = files::locate(&files::portable(key.get_ref()));
                if !path.exists() {
                    if !self.project.contents.create_keys {
                        return Err(self.project.mistake(
                            key,
                            "there is no such key; make it with `ferrule sn -k`, or set create-keys = true",
                        ));
                    }
                    // If this fails because another build made the key just now, that key will do.
                    let made = run_tool("sn", &["-q", "-k", "--", &path.to_string_lossy()].map(str::to_owned));
                    made.map(drop).or_else(|error| if path.exists() { Ok(()) } else { Err(error) })?;
                }
                command.files("/keyfile:", [&path]);
                command.arguments.extend(unit.delay_sign.then(|| "/delaysign+".into()));
            }
            None if unit.delay_sign => return Err(self.project.mistake(name, "delay-sign needs a key")),
            None => {}
        }
        Ok(command)
    }

    /// The files that the patterns match, each once. A pattern that matches nothing is a mistake.
    fn files<'t>(&self, patterns: impl IntoIterator<Item = &'t Text>) -> Result<Vec<PathBuf>> {
        let (mut paths, mut seen) = (Vec::new(), HashSet::new());
        for pattern in patterns {
            let found = glob::expand(pattern.get_ref(), self.project.output());
            if found.is_empty() {
                return Err(self.project.mistake(pattern, "no file matches this"));
            }
            paths.extend(found.into_iter().filter(|path| seen.insert(path.clone())));
        }
        Ok(paths)
    }

    fn add_tool(
        &mut self,
        place: &Text,
        tool: &'static str,
        command: Command,
        path: &Path,
        has_pdb: bool,
    ) -> Result<()> {
        let outputs = std::iter::once(path.to_owned()).chain(has_pdb.then(|| path.with_extension("pdb"))).collect();
        self.add(place, Action::Tool(tool, command.arguments), command.inputs, outputs)
    }

    /// Adds a step, unless the very same one is there.
    fn add(&mut self, place: &Text, action: Action, inputs: Vec<PathBuf>, outputs: Vec<PathBuf>) -> Result<()> {
        let step = Step { action, inputs, outputs };
        let command = step.to_string();
        for output in &step.outputs {
            match self.made_from.insert(output.to_string_lossy().to_lowercase(), command.clone()) {
                Some(earlier) if earlier == command => return Ok(()),
                Some(_) => {
                    return Err(self
                        .project
                        .mistake(place, format!("something else also makes '{}'", output.display())));
                }
                None => {}
            }
        }
        self.steps.push(step);
        Ok(())
    }
}
