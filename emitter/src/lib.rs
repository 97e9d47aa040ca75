//! Writing of ECMA-335 files, for the compilers, the assembler and the linker alike.
//!
//! ```text
//! let mut module = ModuleBuilder::new("a.exe");
//! let rva = module.add_body(&body);                       // from an IlBuilder, or raw bytes
//! let name = module.metadata.string("Main");
//! let main = module.metadata.add(MethodDefRow { rva, name, .. });
//! let bytes = module.finish(&ImageOptions { entry_point: Some(main.token()), ..ImageOptions::default() })?;
//! ```
//!
//! The same calls give the same bytes: the MVID and the time stamp are hashes of the content.

mod heap;
mod il;
mod image;
mod metadata;
mod module;
mod padding;
mod pdb;
pub mod win32;

pub use il::{Code, Handler, IlBuilder, Label, Offsets, Position};
pub use image::{ImageKind, ImageOptions, PdbLink, platform_of};
pub use metadata::MetadataBuilder;
pub use module::ModuleBuilder;
pub use pdb::{LocalScope, MethodSymbols, Pdb, PdbBuilder};
