//! Stack traces. An exception keeps only return addresses; names and lines are found when someone asks.

use std::fmt::Write as _;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use ferrule_gc::Object;
use ferrule_metadata::Module;
use ferrule_types::{MethodId, ModuleId, TypeId, Unloaded};
use parking_lot::Mutex;
use rustc_hash::FxHashMap;

use crate::exception::Exception;
use crate::machine::Machine;
use crate::objects::{self, elements, type_of};
use crate::records::address_of;
use crate::thread::Thread;

pub const STACK_OVERFLOW: &str = "Process is terminated due to StackOverflowException.";
/// How many frames a fatal error shows, after folding repeats.
const FATAL_FRAMES: usize = 60;

#[derive(Default)]
pub struct Symbols {
    layout: OnceLock<Option<ExceptionLayout>>,
    pdbs: Mutex<FxHashMap<ModuleId, Option<Arc<Module>>>>,
}

impl Symbols {
    pub fn forget(&self, unloaded: Unloaded) {
        self.pdbs.lock().retain(|&module, _| !unloaded.has_module(module));
    }
}

#[derive(Clone, Copy)]
struct ExceptionLayout {
    record: u32,
    trace_record: u32,
    trace_offset: u32,
}

/// A place in a source file.
pub struct Source {
    pub file: String,
    pub line: u32,
    pub column: u32,
}

impl Machine {
    /// Where a place in a method's IL came from, if its module has a PDB.
    pub fn source_of(&self, method: MethodId, offset: u32) -> Option<Source> {
        let (module, row) = self.types.method_row(method)?;
        let (file, line, column) = self.pdb(module)?.source_place(row, offset).ok()??;
        Some(Source { file, line, column })
    }

    /// A module's PDB: embedded in it, or beside its file and made for this build.
    pub fn pdb(&self, module: ModuleId) -> Option<Arc<Module>> {
        let open = || self.types.metadata(module).find_pdb(self.module_path(module).as_deref()).map(Arc::new);
        self.symbols.pdbs.lock().entry(module).or_insert_with(open).clone()
    }

    /// The file of a module, unless it was loaded from bytes.
    pub fn module_path(&self, module: ModuleId) -> Option<PathBuf> {
        let assembly = self.types.module_assembly(module);
        let mut path = self.types.assembly_location(assembly)?.to_path_buf();
        if module != self.types.manifest_module(assembly) {
            path.set_file_name(Path::new(self.types.metadata(module).name().ok()?).file_name()?);
        }
        Some(path)
    }

    /// Supplies the PDB of a module that has no file.
    pub fn add_pdb(&self, module: ModuleId, pdb: Vec<u8>) {
        self.symbols.pdbs.lock().insert(module, Module::parse_metadata(pdb).ok().map(Arc::new));
    }

    /// One line for each frame.
    pub fn format_trace(&self, addresses: impl IntoIterator<Item = usize>) -> String {
        let places = addresses.into_iter().flat_map(|address| self.places(address));
        places.map(|(method, offset)| self.format_place(method, offset)).collect::<Vec<_>>().join("\n")
    }

    fn format_place(&self, method: MethodId, offset: u32) -> String {
        let mut line = format!("   at {}", self.types.method_display(method));
        if let Some(source) = self.source_of(method, offset) {
            let _ = write!(line, " in {}:line {}", source.file, source.line);
        }
        line
    }
}

impl Thread {
    /// The layout of exceptions, if the object is one. IL may throw anything.
    fn exception_layout(&self, object: Object) -> Option<ExceptionLayout> {
        let machine = self.machine();
        let find = || {
            Some(ExceptionLayout {
                record: address_of(machine.record(TypeId::EXCEPTION).ok()?),
                trace_record: address_of(machine.record(machine.types.vector_of(TypeId::INT32).ok()?).ok()?),
                trace_offset: self.field_offset(TypeId::EXCEPTION, "trace").ok()?,
            })
        };
        machine.symbols.layout.get_or_init(find).filter(|layout| object.record().ancestors[1] == layout.record)
    }

    pub fn is_exception(&self, object: Object) -> bool {
        self.exception_layout(object).is_some()
    }

    pub fn trace_of(&self, exception: Object) -> Vec<i32> {
        let Some(layout) = self.exception_layout(exception) else { return Vec::new() };
        // SAFETY: the object is an exception, and the field is a reference.
        let trace = unsafe { *exception.field::<Option<Object>>(layout.trace_offset) };
        trace.as_ref().map(elements).unwrap_or_default().to_vec()
    }

    /// With no memory for it, an exception goes without a trace.
    pub fn set_trace(&self, exception: Object, addresses: &[i32]) {
        let Some(layout) = self.exception_layout(exception) else { return };
        let trace = self.mutator.allocate(self.machine().record_at(layout.trace_record), addresses.len());
        // SAFETY: the vector was just made with this length, and the field of the exception is an `int[]`.
        unsafe {
            if let Some(trace) = trace {
                trace.field::<i32>(ferrule_abi::array::DATA).copy_from(addresses.as_ptr(), addresses.len());
            }
            self.mutator.store(exception.field(layout.trace_offset), trace);
        }
    }

    /// An exception's type and message, found without running its code.
    pub fn describe(&self, exception: Exception) -> String {
        let object = match exception {
            Exception::Load(error) => return format!("{}: {error}", error.kind().exception().1),
            other => self.materialize(other),
        };
        let offset = self.exception_layout(object).and_then(|_| self.field_offset(TypeId::EXCEPTION, "message").ok());
        // SAFETY: the object is an exception, and the field is a reference.
        let message = offset.and_then(|offset| unsafe { *object.field::<Option<Object>>(offset) });
        format!("{}: {}", self.types().type_name(type_of(object)), message.map(objects::text).unwrap_or_default())
    }

    /// Ends the process with a message and this thread's trace. No managed code runs.
    pub fn abort(&self, message: &str) -> ! {
        let mut runs: Vec<(usize, usize)> = Vec::new();
        for address in self.return_addresses() {
            let shown = runs.len();
            match runs.last_mut() {
                Some((last, count)) if *last == address => *count += 1,
                _ if shown == FATAL_FRAMES => break,
                _ => runs.push((address, 1)),
            }
        }
        let mut report = format!("{message}\n");
        for (address, count) in runs {
            let lines = self.machine().format_trace([address]);
            let _ = match count {
                _ if lines.is_empty() => Ok(()),
                1 => writeln!(report, "{lines}"),
                _ => writeln!(report, "{lines} ({count} times)"),
            };
        }
        self.machine().fail(&report)
    }
}
