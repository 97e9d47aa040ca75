//! Strong-name keys, named by a flag or by an attribute.

use std::path::Path;

use anyhow::{Context, Result};
use ferrule_binder::Home;
use ferrule_core::{KeySource, PublicKey};
use ferrule_signing::Signer;

use crate::files;
use crate::flags::Arguments;

pub fn from_flags(arguments: &Arguments) -> Option<KeySource> {
    let named = |flag| arguments.value(flag).filter(|name| !name.is_empty()).map(str::to_owned);
    named("keyfile").map(KeySource::File).or(named("keycontainer").map(KeySource::Container))
}

pub fn public_key(source: &KeySource) -> Result<PublicKey> {
    let signer = signer(source, true)?;
    Ok(PublicKey { blob: signer.public_key().to_vec(), signature_size: signer.signature_size() as u32 })
}

pub fn sign(image: &mut [u8], source: &KeySource, delayed: bool) -> Result<()> {
    Ok(signer(source, delayed)?.finish(image)?)
}

fn signer(source: &KeySource, delayed: bool) -> Result<Signer> {
    let (name, path) = match source {
        KeySource::File(name) => (name, Path::new(name).to_owned()),
        KeySource::Container(name) => (name, Home::from_env().key_container(name)?),
    };
    let bytes = files::read(&path)?;
    (if delayed { Signer::delayed(&bytes) } else { Signer::immediate(&bytes) })
        .with_context(|| format!("cannot sign with '{name}'"))
}
