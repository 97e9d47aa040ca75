//! The source files that a PDB names.

use sha1::{Digest, Sha1};
use sha2::Sha256;

use super::{guid, inflate};
use crate::{BlobId, BlobReader, Document, Result};

/// A path can name one long part many times, in a few bytes each.
const MAX_PATH: usize = 1 << 17;

const SHA1: [u8; 16] = guid(0xff1816ec_aa5e_4d10_87f7_6f4963833460);
const SHA256: [u8; 16] = guid(0x8829d00f_11b8_4213_878b_770e8597ac16);
const EMBEDDED_SOURCE: [u8; 16] = guid(0x0e8a571b_6926_466e_b4ad_8ab04611f5fe);

/// The hash of a source file's bytes, as they were saved.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Checksum {
    /// The GUID of the algorithm.
    pub algorithm: [u8; 16],
    /// The hash.
    pub hash: Vec<u8>,
}

impl Checksum {
    /// By SHA-256.
    pub fn of(bytes: &[u8]) -> Checksum {
        Checksum { algorithm: SHA256, hash: Sha256::digest(bytes).to_vec() }
    }

    /// Whether these are the bytes.
    pub fn matches(&self, bytes: &[u8]) -> bool {
        if self.algorithm == SHA1 { self.hash == Sha1::digest(bytes)[..] } else { *self == Checksum::of(bytes) }
    }
}

impl Document<'_> {
    /// The path of the source file.
    pub fn path(self) -> Result<String> {
        let mut reader = BlobReader::new(self.name()?, "document name");
        let separator = [reader.u8()?];
        let mut parts = Vec::new();
        while !reader.is_empty() {
            parts.push(self.module().blob(BlobId(reader.compressed()?))?);
        }
        if parts.iter().map(|part| part.len() + 1).sum::<usize>() > MAX_PATH {
            return Err(reader.error("the path is too long"));
        }
        Ok(String::from_utf8_lossy(&parts.join(if separator == [0] { &[][..] } else { &separator })).into_owned())
    }

    /// Its checksum, if it has one by an algorithm that the format defines.
    pub fn checksum(self) -> Option<Checksum> {
        let algorithm = self.hash_algorithm().ok().filter(|algorithm| [SHA1, SHA256].contains(algorithm))?;
        Some(Checksum { algorithm, hash: self.hash().ok().filter(|hash| !hash.is_empty())?.to_vec() })
    }

    /// The file's bytes, if the PDB holds them.
    pub fn embedded_text(self) -> Option<Vec<u8>> {
        let record = self.module().custom_debug_information(self.id().into(), EMBEDDED_SOURCE)?;
        let (size, content) = record.split_first_chunk()?;
        match u32::from_le_bytes(*size) {
            0 => Some(content.to_vec()),
            size => inflate(content, size),
        }
    }
}
