//! The virtual machine: it joins the binder, the type system, the JIT and the collector, and runs programs.
//!
//! A [`Runtime`] owns one `Machine`, which all its threads share. Nothing is process-wide but the signal handlers.

#![allow(unsafe_code)]

mod abort;
mod code_map;
pub mod debug;
mod delegates;
mod dispatch;
mod domains;
mod environment;
mod exception;
mod frames;
mod helpers;
mod host;
mod icalls;
mod images;
mod interned;
mod interop;
mod lifetime;
mod locks;
mod machine;
mod methods;
mod numbering;
mod objects;
mod parking;
mod platform;
mod records;
mod statics;
mod thread;
mod tiers;
mod trace;
mod unwind;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fmt, io};

use ferrule_binder::{BindError, Binder, Home, Setup};

pub use ferrule_binder::Sandbox;
pub use ferrule_jit::Tier;
pub use host::{AssemblyHandle, DomainHandle, Thrown, Value};

use machine::Machine;
use thread::Thread;

/// The class library.
#[derive(Clone, Copy)]
pub struct Library {
    /// The name and the bytes of each assembly.
    pub assemblies: &'static [(&'static str, &'static [u8])],
    /// The native image of just these assemblies, or nothing.
    pub image: &'static [u8],
}

/// How a runtime behaves.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub heap: ferrule_gc::Options,
    pub jit: ferrule_jit::Options,
    /// Compiles every method at this tier from the start.
    pub tier: Option<Tier>,
    /// Leaves every method to the JIT, whatever native images there are.
    pub no_images: bool,
    /// Prints the JIT's listings only for methods whose names contain this.
    pub listing_filter: String,
    /// Prints what the JIT and the collector did when the program ends.
    pub statistics: bool,
    /// Names compiled code in the file that Linux `perf` reads.
    pub perf_map: bool,
}

impl Options {
    /// Reads the `FERRULE_*` variables that `docs/runtime.md` lists.
    pub fn from_env() -> Result<Options, Error> {
        let mut options = Options::default();
        for (name, value) in std::env::vars_os() {
            let Some(name) = name.to_str().and_then(|name| name.strip_prefix("FERRULE_")) else { continue };
            let value = value.to_string_lossy();
            let on = !matches!(&*value, "" | "0");
            match name {
                "GC_STRESS" => options.heap.stress = on,
                "HEAP_LIMIT" if on => {
                    let invalid = || Error(format!("FERRULE_HEAP_LIMIT must be a number of MiB, not '{value}'"));
                    options.heap.limit = Some((value.parse::<u32>().map_err(|_| invalid())? as usize) << 20);
                }
                "TIER" if on => {
                    options.tier = Some(match &*value {
                        "unoptimized" => Tier::Unoptimized,
                        "first" => Tier::First,
                        "hot" => Tier::Hot,
                        _ => {
                            return Err(Error(format!(
                                "FERRULE_TIER must be unoptimized, first or hot, not '{value}'"
                            )));
                        }
                    });
                }
                "NO_IMAGES" => options.no_images = on,
                "JIT_VERIFY" => options.jit.verify = on,
                "DUMP" => {
                    (options.jit.dump_ssa, options.jit.dump_code) = (value.contains("ssa"), value.contains("code"))
                }
                "DUMP_ONLY" => options.listing_filter = value.into_owned(),
                "STATISTICS" => options.statistics = on,
                "PERF_MAP" => options.perf_map = on,
                _ => {}
            }
        }
        Ok(options)
    }
}

/// Why a program could not be started.
#[derive(Debug)]
pub struct Error(String);

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for Error {}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Error {
        Error(format!("the runtime cannot get its memory: {error}"))
    }
}

impl From<BindError> for Error {
    fn from(error: BindError) -> Error {
        Error(error.to_string())
    }
}

impl From<ferrule_types::Error> for Error {
    fn from(error: ferrule_types::Error) -> Error {
        Error(error.to_string())
    }
}

/// A program to run.
#[derive(Debug)]
pub struct Program {
    /// Its file. The folder is the application base, and the `.config` file beside it applies.
    pub path: PathBuf,
    /// Its bytes, if it was compiled in memory and the file does not exist.
    pub image: Option<Vec<u8>>,
    /// The portable PDB of that image.
    pub pdb: Option<Vec<u8>>,
    /// What `Main` gets.
    pub arguments: Vec<String>,
    /// Its rights, if it is not fully trusted.
    pub sandbox: Option<Sandbox>,
}

/// A heap, a JIT and a default application domain.
pub struct Runtime(Arc<Machine>);

impl Runtime {
    /// Makes a runtime whose default domain serves the program at this path.
    pub fn new(library: Library, program: &Path, options: Options) -> Result<Runtime, Error> {
        let binder = Binder::new(Home::from_env(), Setup::for_program(program))?;
        Ok(Runtime(Arc::new(Machine::new(library, binder, options)?)))
    }

    /// Runs a program on the calling thread, waits for its foreground threads, and returns its exit status.
    /// `Environment.Exit` and an unhandled exception end the process instead.
    pub fn run(&self, program: Program) -> Result<i32, Error> {
        let Program { path, image, pdb, arguments, sandbox } = program;
        let (machine, domain) = (&self.0, self.0.default_domain());
        let file = match image {
            Some(image) => domain.binder.load_bytes(image)?,
            None => domain.binder.load_program(&path)?,
        };
        let assembly = domain.add(&machine.types, file)?;
        pdb.into_iter().for_each(|pdb| machine.add_pdb(machine.types.manifest_module(assembly), pdb));
        domain.entry_assembly.get_or_init(|| assembly);
        machine.notice(debug::Notice::DomainCreated(domain.id));
        machine.notice_assembly(assembly);
        let program_name = path.to_string_lossy().into_owned();
        machine.command_line.get_or_init(|| [std::slice::from_ref(&program_name), &arguments].concat());
        Thread::attach(machine, domain.id, |thread| {
            let refused =
                |refusal| Error(format!("'{program_name}' cannot run in the sandbox: {}", thread.describe(refusal)));
            thread.confine_program(assembly, sandbox).map_err(refused)?;
            let entry_point = machine.types.entry_point(assembly)?;
            let entry_point = entry_point.ok_or_else(|| Error(format!("'{program_name}' has no entry point")))?;
            thread.notice_start();
            machine.notice(debug::Notice::Starting(entry_point));
            Ok(thread.run_program(entry_point, &arguments))
        })?
    }
}
