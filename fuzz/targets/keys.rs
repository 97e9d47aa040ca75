//! Strong-name keys, certificates, publishers' private keys, and Authenticode signatures.

#![no_main]

use std::sync::LazyLock;
use std::time::SystemTime;

use ferrule_fuzz::tools;
use ferrule_metadata::pe::{DirectoryKind, Headers};
use ferrule_signing::authenticode::{self, Certificate, Publisher};
use ferrule_signing::{KeyPair, PublicKey, strong_name};

static IMAGE: LazyLock<Vec<u8>> = LazyLock::new(|| tools::assemble(".assembly a {}").unwrap());

ferrule_fuzz::target!(seeds: keys(), check: check);

fn keys() -> Vec<Vec<u8>> {
    let pairs = [KeyPair::generate_rsa(1024), KeyPair::generate_ed25519()].map(Result::unwrap);
    pairs.iter().flat_map(|pair| [pair.to_bytes(), pair.public_key().blob().to_vec()]).collect()
}

fn check(bytes: &[u8]) {
    _ = PublicKey::parse(bytes).map(|key| (key.description(), key.signature_size()));
    _ = KeyPair::parse(bytes).map(|pair| pair.to_bytes());
    _ = strong_name::verify(&IMAGE, bytes);
    _ = Certificate::parse_file(bytes).map(|all| all.iter().map(Certificate::subject).collect::<Vec<_>>());
    _ = Publisher::new(Vec::new(), bytes);
    _ = authenticode::verify(&with_certificate_table(bytes), &[], SystemTime::UNIX_EPOCH);
}

fn with_certificate_table(signed_data: &[u8]) -> Vec<u8> {
    let (start, size) = ((IMAGE.len() as u32).to_le_bytes(), (signed_data.len() as u32 + 8).to_le_bytes());
    let mut image = [&IMAGE[..], &size, &[0, 2, 2, 0], signed_data].concat();
    let entry = Headers::parse(&image).unwrap().directory_offset(DirectoryKind::Certificate);
    image[entry..entry + 8].copy_from_slice(&[start, size].concat());
    image
}
