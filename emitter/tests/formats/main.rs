//! What the emitter writes, the metadata crate reads back; and damaged files never panic the reader.

mod blobs;
mod damage;
mod il;
mod modules;

use proptest::test_runner::{Config, RngSeed};

/// A fixed seed, so that a failure repeats.
fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(335), failure_persistence: None, ..Config::default() }
}
