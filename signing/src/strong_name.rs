//! Strong-name signatures (ECMA-335 II.6.2.1.3).
//!
//! The signature covers the headers and every section, less three things that are written later: the signature itself,
//! the PE checksum and the certificate table's directory entry. Authenticode can therefore go on top of it.

use std::fmt;
use std::ops::Range;

use ferrule_metadata::CliFlags;
use ferrule_metadata::pe::CliHeader;

use crate::image::{Layout, word};
use crate::{Error, HashAlgorithm, KeyPair, PublicKey, Result};

/// It lies in the first byte of the flags.
const STRONG_NAME_SIGNED: u8 = CliFlags::STRONG_NAME_SIGNED.bits() as u8;

/// What a compiler or the linker needs to give its output a strong name.
pub struct Signer {
    public: PublicKey,
    /// None when signing is delayed.
    pair: Option<KeyPair>,
}

impl Signer {
    /// Signs at once with the key pair in `key_file`.
    pub fn immediate(key_file: &[u8]) -> Result<Signer> {
        let pair = KeyPair::parse(key_file)?;
        Ok(Signer { public: pair.public_key().clone(), pair: Some(pair) })
    }

    /// Only keeps room for the signature; `key_file` may hold a public key or a pair.
    pub fn delayed(key_file: &[u8]) -> Result<Signer> {
        Ok(Signer { public: PublicKey::parse(key_file)?, pair: None })
    }

    /// The manifest's public key.
    pub fn public_key(&self) -> &[u8] {
        self.public.blob()
    }

    /// The room that the image must keep.
    pub fn signature_size(&self) -> usize {
        self.public.signature_size()
    }

    /// Signs a finished image, unless signing is delayed.
    pub fn finish(&self, image: &mut [u8]) -> Result<()> {
        self.pair.as_ref().map_or(Ok(()), |pair| sign(image, &self.public, pair))
    }
}

/// The state of an image's signature.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Valid,
    /// The manifest has no public key.
    NotStrongNamed,
    /// The manifest has a public key, but the signature was never made.
    DelaySigned,
    /// The signature is not that of these bytes and this key.
    Altered,
    /// The room kept for the signature is not the size of the key's signatures, so it can never be signed.
    WrongRoom,
    /// The manifest has the standard's placeholder key, which only the platform's own library may bear.
    PlatformKey,
}

/// Reads well after "the file" or a file's name.
impl fmt::Display for Verdict {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Verdict::Valid => "has a valid strong-name signature",
            Verdict::NotStrongNamed => {
                "does not have a strong name; build it with /keyfile or, without its source, list it with ildasm and \
                 assemble that with `ilasm /key`"
            }
            Verdict::DelaySigned => {
                "is delay-signed, so it has no signature to verify yet; sign it with `sn -R`, or allow it on this \
                 machine with `sn -Vr`"
            }
            Verdict::Altered => {
                "failed strong-name verification: it was altered after it was signed; get a fresh copy, or have the \
                 key's owner sign it again with `sn -R`"
            }
            Verdict::WrongRoom => {
                "failed strong-name verification: the tool that built it kept the wrong room for a signature by this \
                 key, as Mono's ilasm does above 1024 bits; build it again"
            }
            Verdict::PlatformKey => {
                "cannot be verified: it bears the ECMA standard key, which stands for a platform's own library"
            }
        })
    }
}

/// Checks `image` against `public_key`, the key in its manifest. The header's "signed" flag proves nothing, and Mono's
/// tools leave it clear, so it is not consulted.
pub fn verify(image: &[u8], public_key: &[u8]) -> Result<Verdict> {
    if public_key.is_empty() {
        return Ok(Verdict::NotStrongNamed);
    }
    let key = PublicKey::parse(public_key)?;
    let slot = Slot::find(image)?;
    let stored = &image[slot.signature.clone()];
    Ok(if key.is_standard() {
        Verdict::PlatformKey
    } else if stored.iter().all(|&byte| byte == 0) {
        Verdict::DelaySigned
    } else if stored.len() != key.signature_size() {
        Verdict::WrongRoom
    } else if key.verifies(&slot.digest(image, key.hash_algorithm()), stored) {
        Verdict::Valid
    } else {
        Verdict::Altered
    })
}

/// Signs an image whose manifest holds `public_key`. On an error the image is unchanged.
pub fn sign(image: &mut [u8], public_key: &PublicKey, pair: &KeyPair) -> Result<()> {
    let signing = Signing::begin(image, public_key, pair)?;
    signing.store(&signing.signature(image)?, image);
    Ok(())
}

/// The steps of [`sign`]. The slow one only reads the image, so a caller can write it out meanwhile.
pub struct Signing<'a> {
    slot: Slot,
    hash: HashAlgorithm,
    pair: &'a KeyPair,
}

impl<'a> Signing<'a> {
    /// Checks that the pair fits the image, and marks the image as signed.
    pub fn begin(image: &mut [u8], public_key: &PublicKey, pair: &'a KeyPair) -> Result<Signing<'a>> {
        if !pair.matches(public_key) {
            return Err(Error::WrongKey);
        }
        let slot = Slot::find(image)?;
        if slot.signature.len() != public_key.signature_size() {
            return Err(Error::NoRoom { room: slot.signature.len(), needed: public_key.signature_size() });
        }
        image[slot.flags] |= STRONG_NAME_SIGNED;
        Ok(Signing { slot, hash: public_key.hash_algorithm(), pair })
    }

    pub fn signature(&self, image: &[u8]) -> Result<Vec<u8>> {
        self.pair.sign(self.hash, &self.slot.digest(image, self.hash))
    }

    /// Returns the parts of the image that this may have changed.
    pub fn store(&self, signature: &[u8], image: &mut [u8]) -> [Range<usize>; 2] {
        let Slot { layout, signature: room, .. } = &self.slot;
        image[room.clone()].copy_from_slice(signature);
        if word(image, layout.checksum.start) != 0 {
            layout.update_checksum(image);
        }
        [room.clone(), layout.checksum.clone()]
    }
}

/// Whether two images are the same but for their signatures.
pub fn differ_only_by_signature(one: &[u8], other: &[u8]) -> Result<bool> {
    let unsigned_digest = |image: &[u8]| {
        let slot = Slot::find(image)?;
        let mut image = image.to_vec();
        image[slot.flags] &= !STRONG_NAME_SIGNED;
        Ok::<_, Error>(slot.digest(&image, HashAlgorithm::Sha256))
    };
    Ok(unsigned_digest(one)? == unsigned_digest(other)?)
}

/// Where an image keeps its signature.
struct Slot {
    layout: Layout,
    flags: usize,
    /// Empty when no room was kept.
    signature: Range<usize>,
}

impl Slot {
    fn find(image: &[u8]) -> Result<Slot> {
        let layout = Layout::parse(image)?;
        let cli = CliHeader::parse(image, &layout.headers)?;
        let signature = layout.headers.range_of(cli.strong_name_signature)?;
        Ok(Slot { layout, flags: cli.flags_offset, signature })
    }

    fn digest(&self, image: &[u8], hash: HashAlgorithm) -> Vec<u8> {
        let mut headers = image[..self.layout.headers.section_table.end].to_vec();
        headers[self.layout.checksum.clone()].fill(0);
        headers[self.layout.certificate_entry.clone()].fill(0);
        let sections = self.layout.sections().flat_map(|raw| {
            let clamp = |offset: usize| offset.clamp(raw.start, raw.end);
            [&image[raw.start..clamp(self.signature.start)], &image[clamp(self.signature.end)..raw.end]]
        });
        hash.digest_parts(std::iter::once(&headers[..]).chain(sections))
    }
}
