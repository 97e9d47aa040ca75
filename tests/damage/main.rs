//! Damaged and hostile files, through the real binary. A tool may accept or refuse each, and must not crash or hang.

mod random;
mod structures;
mod tools;
