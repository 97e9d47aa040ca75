//! The hash algorithms that manifests, strong names and certificates name.

use der::oid::{AssociatedOid, ObjectIdentifier};
use rsa::Pkcs1v15Sign;
use sha1::{Digest, Sha1};
use sha2::{Sha256, Sha384, Sha512};

/// Each has the value of its CryptoAPI `ALG_ID`, as the `Assembly` table stores it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HashAlgorithm {
    Sha1 = 0x8004,
    Sha256 = 0x800c,
    Sha384 = 0x800d,
    Sha512 = 0x800e,
}

/// Evaluates `$body` with `$hasher` standing for the algorithm's type.
macro_rules! with_hasher {
    ($algorithm:expr, $hasher:ident => $body:expr) => {
        with_hasher!($algorithm, $hasher => $body, Sha1 Sha256 Sha384 Sha512)
    };
    ($algorithm:expr, $hasher:ident => $body:expr, $($name:ident)*) => {
        match $algorithm {
            $(HashAlgorithm::$name => {
                type $hasher = $name;
                $body
            })*
        }
    };
}

impl HashAlgorithm {
    const ALL: [HashAlgorithm; 4] = [Self::Sha1, Self::Sha256, Self::Sha384, Self::Sha512];

    /// Zero stands for SHA-1, as it does in the .NET Framework.
    pub fn from_id(id: u32) -> Option<HashAlgorithm> {
        if id == 0 { Some(Self::Sha1) } else { Self::ALL.into_iter().find(|&algorithm| algorithm as u32 == id) }
    }

    pub fn from_name(name: &str) -> Option<HashAlgorithm> {
        Self::ALL.into_iter().find(|algorithm| algorithm.name().eq_ignore_ascii_case(&name.replace('-', "")))
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Sha1 => "sha1",
            Self::Sha256 => "sha256",
            Self::Sha384 => "sha384",
            Self::Sha512 => "sha512",
        }
    }

    pub fn digest(self, bytes: &[u8]) -> Vec<u8> {
        self.digest_parts([bytes])
    }

    /// The digest of the parts, joined.
    pub fn digest_parts<'a>(self, parts: impl IntoIterator<Item = &'a [u8]>) -> Vec<u8> {
        with_hasher!(self, Hasher => parts.into_iter().fold(Hasher::new(), Digest::chain_update).finalize().to_vec())
    }

    pub(crate) fn oid(self) -> ObjectIdentifier {
        with_hasher!(self, Hasher => Hasher::OID)
    }

    pub(crate) fn from_oid(oid: ObjectIdentifier) -> Option<HashAlgorithm> {
        Self::ALL.into_iter().find(|algorithm| algorithm.oid() == oid)
    }

    pub(crate) fn rsa_padding(self) -> Pkcs1v15Sign {
        with_hasher!(self, Hasher => Pkcs1v15Sign::new::<Hasher>())
    }
}
