//! Portable PDBs: source files, sequence points and the names of locals. [`Module::find_pdb`] opens a module's.

mod documents;
mod points;
mod scopes;

use std::io::Read;

use flate2::bufread::DeflateDecoder;

use std::path::Path;

pub use documents::Checksum;
pub use points::SequencePoint;
pub use scopes::{HOISTED_LOCAL_SCOPES, Import, LocalValue};

use crate::pe::{Directory, DirectoryKind};
use crate::{BlobReader, CustomDebugInformationId, HasCustomDebugInformation, Module, Result};

const DEBUG_ENTRY_SIZE: usize = 28;
const CODE_VIEW: u32 = 2;
const EMBEDDED_PDB: u32 = 17;

impl Module {
    /// In a PE file, the id and path of the portable PDB that describes it. The id must equal [`Module::pdb_id`].
    pub fn pdb_link(&self) -> Result<Option<([u8; 20], &str)>> {
        let Some((stamp, record)) = self.debug_entry(CODE_VIEW)? else { return Ok(None) };
        let mut id = [0; 20];
        id[..16].copy_from_slice(record.at(4).take(16)?);
        id[16..].copy_from_slice(&stamp);
        Ok(Some((id, record.at(24).c_string()?)))
    }

    /// The PDB of a PE file: the one embedded in it, or else one beside `path` that was made for this build. That has
    /// the file's own name, or the name in [`Module::pdb_link`]. A damaged PDB counts as none.
    pub fn find_pdb(&self, path: Option<&Path>) -> Option<Module> {
        let (id, linked) = self.pdb_link().ok()??;
        let names = path.into_iter().flat_map(|path| {
            [path.with_extension("pdb"), path.with_file_name(linked.rsplit(['/', '\\']).next().unwrap_or_default())]
        });
        let files = names.filter(|name| name.is_file()).filter_map(|name| std::fs::read(name).ok());
        let all = self.embedded_pdb().into_iter().chain(files);
        all.filter_map(|bytes| Module::parse_metadata(bytes).ok()).find(|pdb| pdb.pdb_id() == Some(id))
    }

    fn embedded_pdb(&self) -> Option<Vec<u8>> {
        let (_, mut record) = self.debug_entry(EMBEDDED_PDB).ok()??;
        let (signature, size) = (record.take(4).ok()?, record.u32().ok()?);
        (signature == b"MPDB").then(|| inflate(record.rest(), size))?
    }

    /// The time stamp and the data of the debug directory's first entry of a type.
    fn debug_entry(&self, kind: u32) -> Result<Option<([u8; 4], BlobReader<'_>)>> {
        for entry in self.directory_data(self.headers().directory(DirectoryKind::Debug))?.chunks_exact(DEBUG_ENTRY_SIZE)
        {
            let entry = BlobReader::new(entry, "debug directory");
            if entry.at(12).u32()? == kind {
                let data = self.directory_data(Directory { size: entry.at(16).u32()?, rva: entry.at(20).u32()? })?;
                return Ok(Some((entry.at(4).array()?, BlobReader::new(data, "debug directory entry"))));
            }
        }
        Ok(None)
    }

    /// In a PDB, the record of a kind that a row has.
    fn custom_debug_information(&self, parent: HasCustomDebugInformation, kind: [u8; 16]) -> Option<&[u8]> {
        let mut records = self.owned_by::<CustomDebugInformationId>(parent.to_cell());
        records.find(|record| record.kind().is_ok_and(|own| own == kind))?.value().ok()
    }
}

/// A GUID as a file holds it, given its digits in the order in which it is written.
pub const fn guid(digits: u128) -> [u8; 16] {
    let [a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p] = digits.to_be_bytes();
    [d, c, b, a, f, e, h, g, i, j, k, l, m, n, o, p]
}

fn inflate(deflated: &[u8], size: u32) -> Option<Vec<u8>> {
    let mut inflated = Vec::new();
    DeflateDecoder::new(deflated).take(size.into()).read_to_end(&mut inflated).ok()?;
    Some(inflated)
}
