//! Breakpoints, and finding the code that they mean.

use std::fmt;
use std::path::{Path, PathBuf};

use ferrule_metadata::{MethodDef, MethodDefId, SequencePoint, TypeDef, TypeDefId};
use ferrule_vm::debug::Definition;

use crate::symbols::{Modules, Symbols, Visibility};
use crate::{Position, names};

/// Where a user wants to stop.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Target {
    /// A line without code means the next that has some.
    Line(PathBuf, u32),
    /// `Method`, `Class.Method` or `Namespace.Class::Method`, with all of its overloads and instantiations.
    Method(String),
}

impl fmt::Display for Target {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Target::Line(file, line) => write!(formatter, "{}:{line}", file.display()),
            Target::Method(name) => formatter.write_str(name),
        }
    }
}

/// A breakpoint as a user asks for it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Request {
    pub target: Target,
    /// An expression that must be true.
    pub condition: Option<String>,
    /// The hits before this one are let pass.
    pub from_hit: u64,
    /// A message, with expressions in braces, to log in place of stopping.
    pub log: Option<String>,
}

/// A breakpoint that is set.
#[derive(Clone, Debug)]
pub struct Breakpoint {
    pub id: u32,
    pub request: Request,
    pub hits: u64,
    sites: Vec<Site>,
    /// Its code in the modules that the program is expected to load.
    foreseen: Vec<Site>,
}

#[derive(Clone, Debug)]
struct Site {
    method: Definition,
    offset: u32,
    position: Option<Position>,
}

impl Breakpoint {
    /// Whether a module that is loaded has code for it.
    pub fn is_bound(&self) -> bool {
        !self.sites.is_empty()
    }

    /// Whether it is bound, or will be in a module that was [foreseen](crate::Debugger::foresee).
    pub fn has_code(&self) -> bool {
        self.is_bound() || !self.foreseen.is_empty()
    }

    /// The statements that it is at, or else will be.
    pub fn positions(&self) -> impl Iterator<Item = &Position> {
        if self.is_bound() { &self.sites } else { &self.foreseen }.iter().filter_map(|site| site.position.as_ref())
    }
}

#[derive(Default)]
pub struct Breakpoints {
    all: Vec<Breakpoint>,
    last_id: u32,
    pub expected: Vec<Symbols>,
}

impl Breakpoints {
    pub fn all(&self) -> &[Breakpoint] {
        &self.all
    }

    pub fn get(&self, id: u32) -> Option<&Breakpoint> {
        self.all.iter().find(|breakpoint| breakpoint.id == id)
    }

    pub fn add(&mut self, request: Request, modules: &Modules) -> Breakpoint {
        self.last_id += 1;
        let sites = modules.iter().flat_map(|module| find_sites(module, &request.target)).collect();
        let foreseen = self.expected.iter().flat_map(|module| find_sites(module, &request.target)).collect();
        let breakpoint = Breakpoint { id: self.last_id, request, hits: 0, sites, foreseen };
        self.all.push(breakpoint.clone());
        breakpoint
    }

    pub fn remove(&mut self, id: u32) -> bool {
        self.all.extract_if(.., |breakpoint| breakpoint.id == id).count() > 0
    }

    /// Looks for each breakpoint's code in a new module, and gives those that had none before.
    pub fn bind_in(&mut self, module: &Symbols) -> Vec<Breakpoint> {
        let bind = |breakpoint: &mut Breakpoint| {
            let was_bound = breakpoint.is_bound();
            breakpoint.sites.extend(find_sites(module, &breakpoint.request.target));
            (breakpoint.is_bound() && !was_bound).then(|| breakpoint.clone())
        };
        self.all.iter_mut().filter_map(bind).collect()
    }

    /// Forgets the code of the modules that are gone.
    pub fn keep_in(&mut self, modules: &Modules) {
        self.all.iter_mut().for_each(|it| it.sites.retain(|site| modules.get(site.method.0).is_some()));
    }

    pub fn places(&self) -> impl Iterator<Item = (Definition, u32)> {
        self.all.iter().flat_map(|breakpoint| &breakpoint.sites).map(|site| (site.method, site.offset))
    }

    /// The ids of the breakpoints at an instruction.
    pub fn at(&self, method: Definition, offset: u32) -> Vec<u32> {
        let is_here = |it: &&Breakpoint| it.sites.iter().any(|site| (site.method, site.offset) == (method, offset));
        self.all.iter().filter(is_here).map(|breakpoint| breakpoint.id).collect()
    }

    /// Counts a hit, and gives its number.
    pub fn count_hit(&mut self, id: u32) -> u64 {
        self.all.iter_mut().find(|breakpoint| breakpoint.id == id).map_or(0, |breakpoint| {
            breakpoint.hits += 1;
            breakpoint.hits
        })
    }
}

fn find_sites(module: &Symbols, target: &Target) -> Vec<Site> {
    let mut sites = match target {
        Target::Line(file, line) => line_sites(module, file, *line),
        Target::Method(name) => method_sites(module, name),
    };
    sites.retain(|site| module.method(site.method.1).visibility != Visibility::Hidden);
    sites
}

fn site(module: &Symbols, method: MethodDefId, point: Option<&SequencePoint>) -> Site {
    let (offset, position) = point.map_or((0, None), |point| (point.offset, module.position(point)));
    Site { method: (module.id, method), offset, position }
}

/// In each method, the first statement that starts on the line.
fn line_sites(module: &Symbols, file: &Path, line: u32) -> Vec<Site> {
    let Some(pdb) = &module.pdb else { return Vec::new() };
    let mut sites = Vec::new();
    for (document, _) in module.documents.iter().enumerate().filter(|(_, document)| document.is_named(file)) {
        let mut statements = Vec::new();
        for method in module.metadata.rows::<MethodDefId>().map(|row| row.id()) {
            let points = pdb.sequence_points(method).unwrap_or_default().into_iter();
            let here = points.filter(|point| point.document.index() == document);
            statements.extend(here.filter_map(|point| {
                let range = point.range.as_ref()?;
                Some((range.start.0, range.end.0, method, point))
            }));
        }
        let line = nearest_line(statements.iter().map(|&(first, last, ..)| (first, last)), line);
        statements.retain(|&(first, ..)| Some(first) == line);
        statements.dedup_by_key(|&mut (_, _, method, _)| method);
        sites.extend(statements.iter().map(|(_, _, method, point)| site(module, *method, Some(point))));
    }
    sites
}

/// The line itself if a statement starts there. Within a long statement, its first line, unless a lambda in it is next.
fn nearest_line(statements: impl Iterator<Item = (u32, u32)> + Clone, line: u32) -> Option<u32> {
    let next = statements.clone().map(|(first, _)| first).filter(|&first| first >= line).min();
    match statements.filter(|&(first, last)| first < line && line <= last).max() {
        Some((first, last)) if next.is_none_or(|next| next > last) => Some(first),
        _ => next,
    }
}

/// Letter case counts only where the module has a method that matches it.
fn method_sites(module: &Symbols, name: &str) -> Vec<Site> {
    let pattern = names::MethodPattern::new(name);
    let matching = |same: fn(&str, &str) -> bool| -> Vec<MethodDef> {
        let classes = module.metadata.rows::<TypeDefId>();
        classes
            .flat_map(|class| class.methods().map(move |method| (class, method)))
            .filter(|&(class, method)| pattern.matches(class, method, same))
            .map(|(_, method)| method)
            .collect()
    };
    let mut methods = matching(|one, other| one == other);
    if methods.is_empty() {
        methods = matching(str::eq_ignore_ascii_case);
    }
    let bodies = methods.into_iter().filter(|method| method.body().is_ok_and(|body| body.is_some()));
    let starts = bodies.flat_map(|method| {
        let machines = if module.method(method.id()).has_source() { Vec::new() } else { state_machines(method) };
        if machines.is_empty() { vec![method.id()] } else { machines }
    });
    starts.map(|method| site(module, method, module.method(method).first_statement())).collect()
}

/// The `MoveNext` methods that hold the statements of an iterator or an asynchronous method.
fn state_machines(method: MethodDef) -> Vec<MethodDefId> {
    let is_its = |class: &TypeDef| class.name().ok().and_then(names::state_machine_origin) == method.name().ok();
    let machines = method.declaring_type().into_iter().flat_map(TypeDef::nested_types).filter(is_its);
    let methods = machines.flat_map(TypeDef::methods).filter(|it| it.name().is_ok_and(|name| name == "MoveNext"));
    methods.map(|method| method.id()).collect()
}
