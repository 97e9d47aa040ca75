//! What the fuzz targets share: their seeds, a mutator for source text, and the tools as functions of bytes.

pub mod findings;
pub mod runtime;
pub mod seeds;
pub mod text;
pub mod tools;

/// Declares a target by its seeds, and the check that must not panic on any bytes.
#[macro_export]
macro_rules! target {
    (seeds: $seeds:expr, check: $check:expr $(,)?) => {
        libfuzzer_sys::fuzz_target!(
            init: {
                $crate::seeds::plant(env!("CARGO_BIN_NAME"), || $seeds);
                $crate::findings::watch();
            },
            |bytes: &[u8]| $crate::findings::run(env!("CARGO_BIN_NAME"), bytes, $check)
        );
    };
}

/// Declares a target whose input is the text of the tests' files with one extension.
#[macro_export]
macro_rules! text_target {
    (extension: $extension:literal, check: $check:expr $(,)?) => {
        $crate::target!(
            seeds: $crate::seeds::sources($extension),
            check: |bytes| $check(&String::from_utf8_lossy(bytes)),
        );
        libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
            $crate::text::mutate(data, size, max_size, seed)
        });
    };
}
