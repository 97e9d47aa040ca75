//! What the program's modules and their PDBs say of its methods.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use ferrule_metadata::{
    AssemblyRefId, DocumentId, FileId, HasCustomAttribute, MethodDef, MethodDefId, Module, SequencePoint,
};
use ferrule_types::{DomainId, ModuleId, TypeSystem};
use ferrule_vm::Program;
use ferrule_vm::debug::{Definition, LoadedModule};
use parking_lot::Mutex;
use rustc_hash::FxHashMap;

use crate::{Document, Position};

/// The modules of the program, in the order of loading.
#[derive(Clone, Default)]
pub struct Modules(Vec<Arc<Symbols>>);

/// One of them. It can be read without the runtime, so that breakpoints can be set at any time.
pub struct Symbols {
    pub id: ModuleId,
    domain: DomainId,
    path: Option<PathBuf>,
    pub metadata: Module,
    pub pdb: Option<Arc<Module>>,
    /// By row.
    pub documents: Vec<Arc<Document>>,
    methods: Mutex<FxHashMap<MethodDefId, Arc<MethodSymbols>>>,
}

pub struct MethodSymbols {
    pub points: Vec<SequencePoint>,
    pub visibility: Visibility,
}

/// What a method's attributes, and its class's, ask of a debugger.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Visibility {
    Shown,
    /// `DebuggerStepThrough` or `DebuggerNonUserCode`: no step ends in it.
    SteppedThrough,
    /// `DebuggerHidden`: it also has no breakpoints and no frames.
    Hidden,
}

impl Modules {
    pub fn add(&mut self, module: Arc<Symbols>) {
        self.0.push(module);
    }

    pub fn unload(&mut self, domain: DomainId) {
        self.0.retain(|module| module.domain != domain);
    }

    pub fn iter(&self) -> impl Iterator<Item = &Arc<Symbols>> {
        self.0.iter()
    }

    pub fn get(&self, id: ModuleId) -> Option<&Arc<Symbols>> {
        self.iter().find(|module| module.id == id)
    }

    pub fn method(&self, (module, row): Definition) -> Option<Arc<MethodSymbols>> {
        Some(self.get(module)?.method(row))
    }
}

impl Symbols {
    pub fn of_loaded(types: &TypeSystem, module: LoadedModule, folders: &Arc<Mutex<Vec<PathBuf>>>) -> Option<Symbols> {
        Some(Symbols::new(Module::parse(types.metadata(module.id).bytes().clone()).ok()?, module, folders))
    }

    /// A program that has not started, and the modules beside it that it refers to. They have no ids.
    pub fn of_program(program: &Program, folders: &Arc<Mutex<Vec<PathBuf>>>) -> Vec<Symbols> {
        let (mut paths, mut found) = (vec![program.path.clone()], Vec::new());
        for index in 0.. {
            let Some(path) = paths.get(index).cloned() else { break };
            let in_memory = |bytes: &Option<Vec<u8>>| bytes.clone().filter(|_| index == 0);
            let bytes = in_memory(&program.image).or_else(|| std::fs::read(&path).ok());
            let Some(metadata) = bytes.and_then(|bytes| Module::parse(bytes).ok()) else { continue };
            let libraries =
                metadata.rows::<AssemblyRefId>().filter_map(|row| Some(format!("{}.dll", row.name().ok()?)));
            let files = libraries.chain(metadata.rows::<FileId>().filter_map(|row| row.name().map(String::from).ok()));
            for file in files.filter(|name| ferrule_files::is_plain_name(name)).map(|name| path.with_file_name(name)) {
                paths.extend((file.is_file() && !paths.contains(&file)).then_some(file));
            }
            let pdb = in_memory(&program.pdb).and_then(|bytes| Module::parse_metadata(bytes).ok());
            let pdb = pdb.or_else(|| metadata.find_pdb(Some(&path))).map(Arc::new);
            let module = LoadedModule { id: ModuleId::from_index(0), domain: DomainId::SHARED, path: Some(path), pdb };
            found.push(Symbols::new(metadata, module, folders));
        }
        found
    }

    fn new(metadata: Module, module: LoadedModule, folders: &Arc<Mutex<Vec<PathBuf>>>) -> Symbols {
        let LoadedModule { id, domain, path, pdb } = module;
        let file = path.as_deref().and_then(|path| std::path::absolute(path).ok());
        let above = file.iter().flat_map(|file| file.ancestors().skip(1)).map(Path::to_owned);
        let roots: Vec<PathBuf> = std::env::current_dir().into_iter().chain(above).collect();
        let rows = pdb.iter().flat_map(|pdb| pdb.rows::<DocumentId>());
        let documents = rows.map(|row| Arc::new(Document::new(row, roots.clone(), folders.clone()))).collect();
        Symbols { id, domain, path, metadata, pdb, documents, methods: Mutex::default() }
    }

    /// The module's file, or else its name.
    pub fn describe(&self) -> String {
        self.path
            .as_ref()
            .map_or_else(|| self.metadata.name().unwrap_or_default().into(), |path| path.display().to_string())
    }

    pub fn has_source(&self) -> bool {
        !self.documents.is_empty()
    }

    pub fn method(&self, row: MethodDefId) -> Arc<MethodSymbols> {
        let read = || {
            let points = self.pdb.as_ref().and_then(|pdb| pdb.sequence_points(row).ok()).unwrap_or_default();
            Arc::new(MethodSymbols { points, visibility: self.metadata.row(row).map_or(Visibility::Shown, visibility) })
        };
        self.methods.lock().entry(row).or_insert_with(read).clone()
    }

    /// The source of a point, unless the compiler added its code.
    pub fn position(&self, point: &SequencePoint) -> Option<Position> {
        let (document, range) = (self.documents.get(point.document.index())?.clone(), point.range.clone()?);
        let ((line, column), (end_line, end_column)) = (range.start, range.end);
        Some(Position { document, line, column, end_line, end_column })
    }

    /// The statement at an offset. Code that the compiler added counts as part of the one before, or else the first.
    pub fn position_at(&self, row: MethodDefId, offset: u32) -> Option<Position> {
        let method = self.method(row);
        let (before, after) = method.points.split_at(method.points.partition_point(|point| point.offset <= offset));
        before.iter().rev().chain(after).find_map(|point| self.position(point))
    }
}

impl MethodSymbols {
    pub fn has_source(&self) -> bool {
        self.first_statement().is_some()
    }

    pub fn first_statement(&self) -> Option<&SequencePoint> {
        self.points.iter().find(|point| point.range.is_some())
    }

    /// The point whose code includes an offset.
    pub fn point_at(&self, offset: u32) -> Option<&SequencePoint> {
        self.points[..self.points.partition_point(|point| point.offset <= offset)].last()
    }
}

fn visibility(method: MethodDef) -> Visibility {
    let module = method.module();
    let class = method.declaring_type().ok();
    let properties = class.iter().flat_map(|class| class.properties());
    let is_accessor = |row: ferrule_metadata::MethodSemantics| row.method().is_ok_and(|it| it == method.id());
    let property = properties.filter(|property| module.accessors(property.id()).any(is_accessor));
    let owners: Vec<HasCustomAttribute> = [method.id().into()]
        .into_iter()
        .chain(class.map(|it| it.id().into()))
        .chain(property.map(|it| it.id().into()))
        .collect();
    let has = |name| owners.iter().any(|&owner| module.find_attribute(owner, "System.Diagnostics", name).is_some());
    if has("DebuggerHiddenAttribute") {
        Visibility::Hidden
    } else if has("DebuggerStepThroughAttribute") || has("DebuggerNonUserCodeAttribute") {
        Visibility::SteppedThrough
    } else {
        Visibility::Shown
    }
}
