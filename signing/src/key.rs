//! Strong-name keys, and the CryptoAPI blobs that `.snk` files and manifests hold them in.
//!
//! A blob is its kind (public or private), version 2, two reserved bytes, an algorithm id and a four-letter magic,
//! then little-endian numbers. A public key in a manifest has three more words in front: the signature algorithm,
//! the hash algorithm and the blob's length. Ed25519 keys, which only Ferrule knows, keep the same frame.

use std::ops::RangeInclusive;

use ed25519_dalek::{Signature, Signer as _, SigningKey, VerifyingKey};
use ferrule_metadata::ECMA_PUBLIC_KEY;
use getrandom::SysRng;
use rsa::BoxedUint;
use rsa::traits::{PrivateKeyParts, PublicKeyParts};

use crate::{Error, HashAlgorithm, Result};

/// The sizes of RSA key that can be made and read.
pub const RSA_BITS: RangeInclusive<usize> = 1024..=16384;

const PUBLIC_BLOB: u8 = 6;
const PRIVATE_BLOB: u8 = 7;
const RSA_SIGN: u32 = 0x2400;
/// In CryptoAPI's signature class, with a type that it leaves unassigned.
const ED25519_SIGN: u32 = 0x3eed;

/// The public half of a key, with the hash algorithm that its signatures use.
#[derive(Clone, Debug)]
pub struct PublicKey {
    blob: Vec<u8>,
    hash: HashAlgorithm,
    material: Material,
}

#[derive(Clone, Debug, PartialEq)]
enum Material {
    Standard,
    /// The modulus is little-endian.
    Rsa {
        modulus: Vec<u8>,
        exponent: u32,
    },
    Ed25519([u8; 32]),
}

impl PublicKey {
    /// Reads a manifest's public key, a public key file, or the public half of a key pair file.
    pub fn parse(bytes: &[u8]) -> Result<PublicKey> {
        if bytes == ECMA_PUBLIC_KEY {
            return Ok(PublicKey::new(Material::Standard, HashAlgorithm::Sha1));
        }
        if matches!(bytes, [PUBLIC_BLOB | PRIVATE_BLOB, 2, ..]) {
            return Ok(PublicKey::with_default_hash(read_material(&mut Reader(bytes))?));
        }
        if bytes.starts_with(&[0x30, 0x82]) || bytes.starts_with(b"-----") {
            return Err(Error::Unsupported("a PFX or PEM file as a strong-name key (an .snk file is needed)".into()));
        }
        let mut reader = Reader(bytes);
        let (_signature_id, hash_id, _length) = (reader.word()?, reader.word()?, reader.word()?);
        let material = read_material(&mut reader)?;
        let hash = HashAlgorithm::from_id(hash_id)
            .ok_or_else(|| Error::Unsupported(format!("the key's hash algorithm {hash_id:#x}")))?;
        Ok(PublicKey { blob: bytes.to_vec(), hash, material })
    }

    fn with_default_hash(material: Material) -> PublicKey {
        let hash = if matches!(material, Material::Ed25519(_)) { HashAlgorithm::Sha256 } else { HashAlgorithm::Sha1 };
        PublicKey::new(material, hash)
    }

    fn new(material: Material, hash: HashAlgorithm) -> PublicKey {
        let framed = |id: u32, body: Vec<u8>| [words(&[id, hash as u32, body.len() as u32]), body].concat();
        let blob = match &material {
            Material::Standard => ECMA_PUBLIC_KEY.to_vec(),
            Material::Rsa { modulus, exponent } => framed(RSA_SIGN, rsa_blob(PUBLIC_BLOB, b"RSA1", modulus, *exponent)),
            Material::Ed25519(point) => framed(ED25519_SIGN, ed25519_blob(PUBLIC_BLOB, b"EDD1", point)),
        };
        PublicKey { blob, hash, material }
    }

    /// The same key for signatures over another hash. That changes the blob, and so the token.
    pub fn with_hash(&self, hash: HashAlgorithm) -> PublicKey {
        PublicKey::new(self.material.clone(), hash)
    }

    /// The bytes that a manifest or a public key file holds.
    pub fn blob(&self) -> &[u8] {
        &self.blob
    }

    pub fn hash_algorithm(&self) -> HashAlgorithm {
        self.hash
    }

    /// Whether this is the standard's placeholder for the platform's key.
    pub fn is_standard(&self) -> bool {
        self.material == Material::Standard
    }

    /// Such as `RSA 2048`.
    pub fn description(&self) -> String {
        match &self.material {
            Material::Standard => "the ECMA standard key".into(),
            Material::Rsa { modulus, .. } => format!("RSA {}", modulus.len() * 8),
            Material::Ed25519(_) => "Ed25519".into(),
        }
    }

    pub fn signature_size(&self) -> usize {
        match &self.material {
            Material::Standard => 128,
            Material::Rsa { modulus, .. } => modulus.len(),
            Material::Ed25519(_) => Signature::BYTE_SIZE,
        }
    }

    /// Checks a signature as an image stores it.
    pub(crate) fn verifies(&self, digest: &[u8], signature: &[u8]) -> bool {
        match &self.material {
            Material::Standard => false,
            Material::Rsa { modulus, exponent } => {
                let big_endian: Vec<u8> = signature.iter().rev().copied().collect();
                rsa::PublicKey::new_with_size_limits(number(modulus), BoxedUint::from(*exponent), RSA_BITS)
                    .and_then(|key| key.verify(self.hash.rsa_padding(), digest, &big_endian))
                    .is_ok()
            }
            Material::Ed25519(point) => VerifyingKey::from_bytes(point)
                .and_then(|key| key.verify_strict(digest, &Signature::from_slice(signature)?))
                .is_ok(),
        }
    }
}

/// A private key with its public half.
pub struct KeyPair {
    public: PublicKey,
    secret: Secret,
}

enum Secret {
    Rsa(rsa::PrivateKey),
    Ed25519(SigningKey),
}

impl KeyPair {
    pub fn generate_rsa(bits: usize) -> Result<KeyPair> {
        if !RSA_BITS.contains(&bits) || !bits.is_multiple_of(8) {
            let (least, most) = (RSA_BITS.start(), RSA_BITS.end());
            return Err(Error::BadKey(format!("an RSA key has {least} to {most} bits, in steps of 8, not {bits}")));
        }
        let key = rsa::PrivateKey::new(&mut SysRng, bits)?;
        let exponent = key.e().as_words()[0] as u32;
        let material = Material::Rsa { modulus: little_endian(key.n(), bits / 8), exponent };
        Ok(KeyPair { public: PublicKey::with_default_hash(material), secret: Secret::Rsa(key) })
    }

    pub fn generate_ed25519() -> Result<KeyPair> {
        let mut seed = [0; 32];
        getrandom::fill(&mut seed).map_err(|error| Error::BadKey(format!("no randomness: {error}")))?;
        let key = SigningKey::from_bytes(&seed);
        let material = Material::Ed25519(key.verifying_key().to_bytes());
        Ok(KeyPair { public: PublicKey::with_default_hash(material), secret: Secret::Ed25519(key) })
    }

    /// Whether `bytes` claim to be a key pair file, however damaged the rest is.
    pub fn is_key_pair(bytes: &[u8]) -> bool {
        matches!(bytes, [PRIVATE_BLOB, 2, 0, 0, ..])
    }

    /// Reads a key pair file.
    pub fn parse(bytes: &[u8]) -> Result<KeyPair> {
        if !KeyPair::is_key_pair(bytes) {
            return Err(PublicKey::parse(bytes).err().unwrap_or(Error::NoPrivateKey));
        }
        let mut reader = Reader(bytes);
        let material = read_material(&mut reader)?;
        let secret = match &material {
            Material::Rsa { modulus, exponent } => {
                let half = modulus.len().div_ceil(2);
                let primes = vec![number(reader.take(half)?), number(reader.take(half)?)];
                // The Chinese remainder values follow from the rest, and a damaged one would leak the key.
                reader.take(3 * half)?;
                let private = number(reader.take(modulus.len())?);
                Secret::Rsa(rsa::PrivateKey::from_components(number(modulus), (*exponent).into(), private, primes)?)
            }
            _ => {
                let key = SigningKey::from_bytes(&reader.array()?);
                if material != Material::Ed25519(key.verifying_key().to_bytes()) {
                    return Err(Error::BadKey("its two halves do not belong together".into()));
                }
                Secret::Ed25519(key)
            }
        };
        Ok(KeyPair { public: PublicKey::with_default_hash(material), secret })
    }

    /// The contents of a key pair file.
    pub fn to_bytes(&self) -> Vec<u8> {
        match &self.secret {
            Secret::Ed25519(key) => {
                ed25519_blob(PRIVATE_BLOB, b"EDD2", &[key.verifying_key().to_bytes(), key.to_bytes()].concat())
            }
            Secret::Rsa(key) => {
                let size = key.size();
                let mut blob =
                    rsa_blob(PRIVATE_BLOB, b"RSA2", &little_endian(key.n(), size), key.e().as_words()[0] as u32);
                let coefficient = key.crt_coefficient();
                let primes = key.primes().iter().map(|prime| prime.as_ref());
                for part in primes.chain([key.dp(), key.dq(), coefficient.as_ref()].into_iter().flatten()) {
                    blob.extend(little_endian(part, size.div_ceil(2)));
                }
                blob.extend(little_endian(key.d(), size));
                blob
            }
        }
    }

    pub fn public_key(&self) -> &PublicKey {
        &self.public
    }

    /// Whether `key` is this pair's public half, whichever hash it names.
    pub fn matches(&self, key: &PublicKey) -> bool {
        self.public.material == key.material
    }

    /// Makes a signature as an image stores it.
    pub(crate) fn sign(&self, hash: HashAlgorithm, digest: &[u8]) -> Result<Vec<u8>> {
        match &self.secret {
            Secret::Rsa(key) => Ok(key.sign(hash.rsa_padding(), digest)?.into_iter().rev().collect()),
            Secret::Ed25519(key) => Ok(key.sign(digest).to_bytes().to_vec()),
        }
    }

    /// The pair as a key for other uses than strong names.
    pub fn into_rsa(self) -> Result<rsa::PrivateKey> {
        match self.secret {
            Secret::Rsa(key) => Ok(key),
            Secret::Ed25519(_) => Err(Error::Unsupported("an Ed25519 key for Authenticode".into())),
        }
    }
}

/// Reads the part that public and private blobs share.
fn read_material(reader: &mut Reader) -> Result<Material> {
    let _header = reader.take(8)?;
    match reader.take(4)? {
        b"RSA1" | b"RSA2" => {
            let (bits, exponent) = (reader.word()? as usize, reader.word()?);
            if !RSA_BITS.contains(&bits) {
                return Err(Error::Unsupported(format!("an RSA key of {bits} bits")));
            }
            Ok(Material::Rsa { modulus: reader.take(bits.div_ceil(8))?.to_vec(), exponent })
        }
        b"EDD1" | b"EDD2" => Ok(Material::Ed25519(reader.array()?)),
        _ => Err(Error::BadKey("it is in no strong-name key format; `sn -k` makes a key".into())),
    }
}

fn rsa_blob(kind: u8, magic: &[u8; 4], modulus: &[u8], exponent: u32) -> Vec<u8> {
    let sizes = words(&[modulus.len() as u32 * 8, exponent]);
    [&[kind, 2, 0, 0][..], &RSA_SIGN.to_le_bytes(), magic, &sizes, modulus].concat()
}

fn ed25519_blob(kind: u8, magic: &[u8; 4], body: &[u8]) -> Vec<u8> {
    [&[kind, 2, 0, 0][..], &ED25519_SIGN.to_le_bytes(), magic, body].concat()
}

fn words(values: &[u32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

fn number(little_endian: &[u8]) -> BoxedUint {
    BoxedUint::from_le_slice_vartime(little_endian)
}

fn little_endian(number: &BoxedUint, size: usize) -> Vec<u8> {
    let mut bytes = number.to_le_bytes().into_vec();
    bytes.resize(size, 0);
    bytes
}

struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn take(&mut self, count: usize) -> Result<&'a [u8]> {
        self.0.split_off(..count).ok_or_else(|| Error::BadKey("it ends too soon".into()))
    }

    fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        let bytes = self.take(N)?;
        Ok(std::array::from_fn(|index| bytes[index]))
    }

    fn word(&mut self) -> Result<u32> {
        self.array().map(u32::from_le_bytes)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_survive_their_file_format_and_no_prefix_of_one_is_a_key() {
        for pair in [KeyPair::generate_rsa(1024), KeyPair::generate_rsa(1032), KeyPair::generate_ed25519()] {
            let bytes = pair.unwrap().to_bytes();
            let pair = KeyPair::parse(&bytes).unwrap();
            assert_eq!(pair.to_bytes(), bytes);
            assert!((0..bytes.len()).all(|length| KeyPair::parse(&bytes[..length]).is_err()));

            let public = PublicKey::parse(pair.public_key().with_hash(HashAlgorithm::Sha256).blob()).unwrap();
            let digest = HashAlgorithm::Sha256.digest(b"text");
            let signature = pair.sign(HashAlgorithm::Sha256, &digest).unwrap();
            assert_eq!(signature.len(), public.signature_size());
            assert!(pair.matches(&public) && public.verifies(&digest, &signature));
            assert!(!public.verifies(&HashAlgorithm::Sha256.digest(b"other"), &signature));
            assert!(matches!(KeyPair::parse(public.blob()), Err(Error::NoPrivateKey)));
        }
    }
}
