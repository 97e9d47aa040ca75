//! Checking an Authenticode signature, and the RFC 3161 time stamp that lets it outlive its certificate.

use std::time::SystemTime;

use der::asn1::{AnyRef, GeneralizedTime};
use der::oid::ObjectIdentifier;
use der::{Decode, Encode, Tag, Tagged};

use super::asn1::{self, SignedData, context, fields};
use super::certificate::{CODE_SIGNING, TIME_STAMPING};
use super::{Certificate, PKCS7_ENTRY};
use crate::image::Layout;
use crate::{Error, HashAlgorithm, Result};

/// What a signed file says about itself, and how far that holds.
pub struct Report {
    pub status: Status,
    /// The subject of the signer's certificate.
    pub publisher: String,
    pub hash: HashAlgorithm,
    /// The digest of the file as it is now.
    pub digest: Vec<u8>,
}

#[derive(Debug, PartialEq)]
pub enum Status {
    Trusted,
    /// The signature is sound, but the publisher cannot be trusted, for the given reason.
    Untrusted(String),
    /// The file is not the one that was signed.
    Altered,
    /// The signature was not made with the certificate's key, or was changed afterwards.
    Forged,
}

/// Checks the file's signature at time `now`. An unsigned file gives `None`.
pub fn verify(image: &[u8], roots: &[Certificate], now: SystemTime) -> Result<Option<Report>> {
    let layout = Layout::parse(image)?;
    let table = super::certificate_table(image, &layout)?;
    let signed = match image[table.clone()].split_first_chunk::<8>() {
        None if table.is_empty() => return Ok(None),
        Some((header, signature)) if header[4..] == PKCS7_ENTRY => SignedData::from_bytes(signature)?,
        _ => return Err(Error::Unsupported("a certificate table that holds no PKCS #7 signature".into())),
    };
    let signature = Signature::parse(&signed)?;
    if signature.content_type.decode_as::<ObjectIdentifier>()? != asn1::INDIRECT_DATA {
        return Err(Error::Certificate("it signs something other than a file's digest".into()));
    }
    let [_, digest_info] = fields(signature.content)?;
    let [algorithm, claimed] = fields(digest_info)?;
    let hash = asn1::hash_algorithm(algorithm)?;
    let digest = super::digest(&image[..table.start], &layout, hash);

    let status = if digest != claimed.value() {
        Status::Altered
    } else if !signature.is_sound()? {
        Status::Forged
    } else {
        let stamped =
            if signature.signer.limits_signatures_to_its_lifetime()? { None } else { signature.stamped_time(roots)? };
        let time = stamped.unwrap_or(now);
        signature.distrust(CODE_SIGNING, time, roots)?.map_or(Status::Trusted, Status::Untrusted)
    };
    Ok(Some(Report { status, publisher: signature.signer.subject(), hash, digest }))
}

/// The first signer of some signed data.
struct Signature<'a> {
    content_type: AnyRef<'a>,
    content: AnyRef<'a>,
    signer: Certificate,
    certificates: Vec<Certificate>,
    hash: HashAlgorithm,
    signed_attributes: AnyRef<'a>,
    value: &'a [u8],
    unsigned_attributes: Option<AnyRef<'a>>,
}

impl<'a> Signature<'a> {
    fn parse(signed: &SignedData<'a>) -> Result<Signature<'a>> {
        let lacks = |what: &str| Error::Certificate(format!("the signature lacks {what}"));
        let [content_type, wrapper] = fields(signed.content)?;
        let [content] = fields(wrapper)?;
        let info = *signed.signers.first().ok_or_else(|| lacks("a signer"))?;
        let [_version, identifier, hash, signed_attributes, _algorithm, value] = fields(info)?;
        let (certificates, identifier) = (Certificate::all_in(signed)?, identifier.to_der()?);
        let signer = certificates.iter().find(|it| it.identifier().is_ok_and(|own| own == identifier));
        Ok(Signature {
            content_type,
            content,
            signer: signer.ok_or_else(|| lacks("its signer's certificate"))?.clone(),
            certificates,
            hash: asn1::hash_algorithm(hash)?,
            signed_attributes,
            value: value.value(),
            unsigned_attributes: asn1::items(info)?.into_iter().find(|item| item.tag() == context(1)),
        })
    }

    /// Whether the signer's key signed this content.
    fn is_sound(&self) -> Result<bool> {
        let claimed = asn1::attribute(Some(self.signed_attributes), asn1::MESSAGE_DIGEST)?;
        let digest = self.hash.digest(&asn1::encode(Tag::Set, &[self.signed_attributes.value()])?);
        Ok(asn1::attribute(Some(self.signed_attributes), asn1::CONTENT_TYPE)? == Some(self.content_type)
            && claimed.is_some_and(|claimed| claimed.value() == self.hash.digest(self.content.value()))
            && self.signer.public_key()?.verify(self.hash.rsa_padding(), &digest, self.value).is_ok())
    }

    fn distrust(&self, purpose: ObjectIdentifier, time: SystemTime, roots: &[Certificate]) -> Result<Option<String>> {
        self.signer.distrust(purpose, time, &self.certificates, roots)
    }

    /// When a trusted authority saw this signature, if one did.
    fn stamped_time(&self, roots: &[Certificate]) -> Result<Option<SystemTime>> {
        let Some(token) = asn1::attribute(self.unsigned_attributes, asn1::TIME_STAMP)? else {
            return Ok(None);
        };
        let stamp = Signature::parse(&SignedData::parse(token)?)?;
        let [_version, _policy, imprint, _serial, time] = fields(AnyRef::from_der(stamp.content.value())?)?;
        let [algorithm, digest] = fields(imprint)?;
        // Authorities add fractions of a second, which certificates' times do not have.
        let seconds = time.value().get(.."YYYYMMDDhhmmss".len()).unwrap_or_default();
        let time = GeneralizedTime::from_der(&asn1::encode(Tag::GeneralizedTime, &[seconds, b"Z"])?)?.to_system_time();
        let holds = digest.value() == asn1::hash_algorithm(algorithm)?.digest(self.value)
            && stamp.is_sound()?
            && stamp.distrust(TIME_STAMPING, time, roots)?.is_none();
        Ok(holds.then_some(time))
    }
}
