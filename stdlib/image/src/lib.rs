//! The class library's native image. It is a crate of its own, so that a change to the JIT recompiles no C#.

/// The image's bytes; none without the `precompile` feature.
pub static IMAGE: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/library.image"));
