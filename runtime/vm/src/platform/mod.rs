//! All that is particular to Linux on x86-64: executable memory, hand-written code, and signals.

mod area;
mod low_memory;
pub mod process;
pub mod signals;
pub mod stubs;
pub mod thunks;

pub use area::PAGE;
pub use low_memory::{CodeMemory, DataMemory};
