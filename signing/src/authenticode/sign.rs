//! Making an Authenticode signature.

use der::oid::ObjectIdentifier;
use der::{Encode, Tag};
use rsa::pkcs1::DecodeRsaPrivateKey;
use rsa::pkcs8::DecodePrivateKey;

use super::asn1::{self, algorithm, context, encode, sequence};
use super::certificate::der_values;
use super::{Certificate, PKCS7_ENTRY};
use crate::image::{Layout, word};
use crate::{Error, HashAlgorithm, KeyPair, Result};

const PVK_MAGIC: u32 = 0xb0b5_f11e;
const PVK_HEADER_SIZE: usize = 24;

/// A private key with its certificate, and those that vouch for it.
pub struct Publisher {
    key: rsa::PrivateKey,
    own: Certificate,
    certificates: Vec<Certificate>,
}

/// What a signature says beside the file's digest.
pub struct Statement<'a> {
    pub hash: HashAlgorithm,
    pub description: Option<&'a str>,
    pub url: Option<&'a str>,
    pub commercial: bool,
}

impl Publisher {
    /// `key_file` is PVK, or PKCS #1 or #8 as DER or PEM.
    pub fn new(certificates: Vec<Certificate>, key_file: &[u8]) -> Result<Publisher> {
        let key = parse_private_key(key_file)?;
        let own = certificates.iter().find(|it| it.public_key().is_ok_and(|public| public == *key.as_public_key()));
        let own = own.ok_or_else(|| Error::Certificate("the private key matches none of the certificates".into()))?;
        Ok(Publisher { key, own: own.clone(), certificates })
    }

    /// Signs `image`, in place of any signature that it has.
    pub fn sign(&self, image: &mut Vec<u8>, statement: &Statement) -> Result<()> {
        super::remove(image)?;
        image.resize(image.len().next_multiple_of(8), 0);
        let layout = Layout::parse(image)?;
        let mut signature = self.signed_data(&super::digest(image, &layout, statement.hash), statement)?;
        signature.resize(signature.len().next_multiple_of(8), 0);

        let (start, size) = (image.len() as u32, signature.len() as u32 + 8);
        image[layout.certificate_entry.clone()].copy_from_slice(&[start.to_le_bytes(), size.to_le_bytes()].concat());
        image.extend([&size.to_le_bytes(), &PKCS7_ENTRY, &signature[..]].concat());
        layout.update_checksum(image);
        Ok(())
    }

    fn signed_data(&self, digest: &[u8], statement: &Statement) -> Result<Vec<u8>> {
        let (version, hash) = (1u8.to_der()?, algorithm(statement.hash.oid())?);
        let indirect_data = indirect_data(&hash, digest)?;
        let attributes = signed_attributes(&indirect_data, statement)?;
        let digest = statement.hash.digest(&encode(Tag::Set, &[&attributes])?);
        let signer = sequence(&[
            &version,
            &self.own.identifier()?,
            &hash,
            &encode(context(0), &[&attributes])?,
            &algorithm(asn1::RSA)?,
            &encode(Tag::OctetString, &[&self.key.sign(statement.hash.rsa_padding(), &digest)?])?,
        ])?;
        let certificates: Vec<&[u8]> = self.certificates.iter().map(|certificate| &certificate.der[..]).collect();
        let signed_data = sequence(&[
            &version,
            &encode(Tag::Set, &[&hash])?,
            &content_info(asn1::INDIRECT_DATA, &sequence(&[&indirect_data])?)?,
            &encode(context(0), &certificates)?,
            &encode(Tag::Set, &[&signer])?,
        ])?;
        content_info(asn1::SIGNED_DATA, &signed_data)
    }
}

fn content_info(kind: ObjectIdentifier, content: &[u8]) -> Result<Vec<u8>> {
    sequence(&[&kind.to_der()?, &encode(context(0), &[content])?])
}

/// The inside of an `SpcIndirectDataContent`, which is what the message digest covers.
fn indirect_data(hash: &[u8], digest: &[u8]) -> Result<Vec<u8>> {
    // The format requires a file name here, and prescribes this one.
    let link = encode(context(0), &[&encode(context(2), &[&unicode("<<<Obsolete>>>")?])?])?;
    let image_data = sequence(&[&encode(Tag::BitString, &[&[0]])?, &link])?;
    let kind = sequence(&[&asn1::PE_IMAGE_DATA.to_der()?, &image_data])?;
    Ok([kind, sequence(&[hash, &encode(Tag::OctetString, &[digest])?])?].concat())
}

/// The inside of the set of attributes, in DER's order.
fn signed_attributes(content: &[u8], statement: &Statement) -> Result<Vec<u8>> {
    let mut opus = Vec::new();
    if let Some(description) = statement.description {
        opus.extend(encode(context(0), &[&unicode(description)?])?);
    }
    if let Some(url) = statement.url {
        opus.extend(encode(context(1), &[&encode(asn1::TEXT, &[url.as_bytes()])?])?);
    }
    let purpose = if statement.commercial { asn1::COMMERCIAL } else { asn1::INDIVIDUAL };
    let attribute =
        |name: ObjectIdentifier, value: Vec<u8>| sequence(&[&name.to_der()?, &encode(Tag::Set, &[&value])?]);
    let mut attributes = [
        attribute(asn1::CONTENT_TYPE, asn1::INDIRECT_DATA.to_der()?)?,
        attribute(asn1::MESSAGE_DIGEST, encode(Tag::OctetString, &[&statement.hash.digest(content)])?)?,
        attribute(asn1::STATEMENT_TYPE, sequence(&[&purpose.to_der()?])?)?,
        attribute(asn1::OPUS_INFO, sequence(&[&opus])?)?,
    ];
    attributes.sort();
    Ok(attributes.concat())
}

fn unicode(text: &str) -> Result<Vec<u8>> {
    encode(asn1::TEXT, &[&text.encode_utf16().flat_map(u16::to_be_bytes).collect::<Vec<_>>()])
}

fn parse_private_key(file: &[u8]) -> Result<rsa::PrivateKey> {
    let encrypted = || Error::Unsupported("a key under a password (`openssl rsa` removes one)".into());
    if word(file, 0) == PVK_MAGIC {
        if word(file, 12) != 0 {
            return Err(encrypted());
        }
        let salt = word(file, 16) as usize;
        return KeyPair::parse(file.get(PVK_HEADER_SIZE + salt..).unwrap_or_default())?.into_rsa();
    }
    if String::from_utf8_lossy(file).contains("ENCRYPTED") {
        return Err(encrypted());
    }
    let values = der_values(file, &["PRIVATE KEY", "RSA PRIVATE KEY"])?;
    let parse =
        |der: &Vec<u8>| rsa::PrivateKey::from_pkcs8_der(der).ok().or_else(|| rsa::PrivateKey::from_pkcs1_der(der).ok());
    values.iter().find_map(parse).ok_or_else(|| Error::BadKey("it holds no RSA private key as PVK, PEM or DER".into()))
}
