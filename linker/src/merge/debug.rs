//! Joining the modules' portable PDBs.
use crate::Result;
use crate::import::Importer;
use crate::program::Defined;
use ferrule_emitter::{ImageOptions, ModuleBuilder};
pub(super) fn merge(
    _: &[Defined],
    _: &mut Importer,
    _: &mut ModuleBuilder,
    _: &str,
    _: &mut ImageOptions,
) -> Result<Option<Vec<u8>>> {
    Ok(None)
}
