//! Authenticode: a publisher's PKCS #7 signature over a whole PE file, kept in a certificate table at its end.

mod asn1;
mod certificate;
mod sign;
mod verify;

use std::ops::Range;

pub use certificate::Certificate;
pub use sign::{Publisher, Statement};
pub use verify::{Report, Status, verify};

use ferrule_metadata::pe::DirectoryKind;

use crate::image::Layout;
use crate::{Error, HashAlgorithm, Result};

/// `WIN_CERTIFICATE`'s revision 2.0 and its type for PKCS #7 signed data, which follow its length.
const PKCS7_ENTRY: [u8; 4] = [0, 2, 2, 0];

/// Whether the file has a certificate table.
pub fn is_signed(image: &[u8]) -> Result<bool> {
    Ok(!certificate_table(image, &Layout::parse(image)?)?.is_empty())
}

/// Takes the signature off, if there is one.
pub fn remove(image: &mut Vec<u8>) -> Result<()> {
    let layout = Layout::parse(image)?;
    image.truncate(certificate_table(image, &layout)?.start);
    image[layout.certificate_entry].fill(0);
    Ok(())
}

/// An unsigned file has an empty table at its end.
fn certificate_table(image: &[u8], layout: &Layout) -> Result<Range<usize>> {
    let content_end = layout.sections().map(|section| section.end).fold(layout.headers.section_table.end, usize::max);
    let table = layout.headers.directory(DirectoryKind::Certificate);
    match (table.rva as usize, table.size as usize) {
        (_, 0) => Ok(image.len()..image.len()),
        (start, size) if start >= content_end && start + size == image.len() => Ok(start..image.len()),
        _ => Err(Error::BadImage("its certificate table is not at its end, so it was altered or cut short".into())),
    }
}

/// The digest of `content`, which is a file less its certificate table.
fn digest(content: &[u8], layout: &Layout, hash: HashAlgorithm) -> Vec<u8> {
    let (checksum, entry) = (&layout.checksum, &layout.certificate_entry);
    hash.digest_parts([&content[..checksum.start], &content[checksum.end..entry.start], &content[entry.end..]])
}
