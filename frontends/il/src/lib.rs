//! IL assembly in both directions: [`assemble`] makes a module from text, and [`disassemble`] the text of a module.
//! Both read one set of keyword tables, so whatever one writes the other reads. Neither touches a file.

mod assemble;
mod disassemble;
mod marshal;
mod words;

pub use assemble::{Assembled, Locate, Location, Options, assemble, assemble_with_pdb};
pub use disassemble::{Listing, Notes, disassemble};
pub use ferrule_il_syntax::{Error, Include};
