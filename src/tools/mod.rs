//! The tools that work on finished modules and assemblies.

pub mod al;
mod authenticode;
mod bind;
mod gacutil;
mod ngen;
pub mod resgen;
mod sn;

use crate::flags::Tool;

pub const TOOLS: &[Tool] = &[
    al::TOOL,
    resgen::TOOL,
    sn::TOOL,
    authenticode::SIGNCODE,
    authenticode::CHKTRUST,
    gacutil::TOOL,
    ngen::TOOL,
    bind::TOOL,
];
