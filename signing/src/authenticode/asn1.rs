//! The PKCS #7 shapes that Authenticode uses.
//!
//! They are walked as raw values, not decoded into typed sets: a signature covers the bytes as they were written, and
//! real files carry unsorted sets and kinds of certificate that strict decoders refuse.

use der::asn1::AnyRef;
use der::oid::ObjectIdentifier;
use der::{Decode, Encode, Reader, SliceReader, Tag, TagNumber, Tagged};

use crate::{Error, HashAlgorithm, Result};

pub const SIGNED_DATA: ObjectIdentifier = ObjectIdentifier::new_unwrap("1.2.840.113549.1.7.2");
pub const CONTENT_TYPE: ObjectIdentifier = ObjectIdentifier::new_unwrap("1.2.840.113549.1.9.3");
pub const MESSAGE_DIGEST: ObjectIdentifier = ObjectIdentifier::new_unwrap("1.2.840.113549.1.9.4");
pub const RSA: ObjectIdentifier = ObjectIdentifier::new_unwrap("1.2.840.113549.1.1.1");
pub const INDIRECT_DATA: ObjectIdentifier = ObjectIdentifier::new_unwrap("1.3.6.1.4.1.311.2.1.4");
pub const STATEMENT_TYPE: ObjectIdentifier = ObjectIdentifier::new_unwrap("1.3.6.1.4.1.311.2.1.11");
pub const OPUS_INFO: ObjectIdentifier = ObjectIdentifier::new_unwrap("1.3.6.1.4.1.311.2.1.12");
pub const PE_IMAGE_DATA: ObjectIdentifier = ObjectIdentifier::new_unwrap("1.3.6.1.4.1.311.2.1.15");
pub const INDIVIDUAL: ObjectIdentifier = ObjectIdentifier::new_unwrap("1.3.6.1.4.1.311.2.1.21");
pub const COMMERCIAL: ObjectIdentifier = ObjectIdentifier::new_unwrap("1.3.6.1.4.1.311.2.1.22");
pub const TIME_STAMP: ObjectIdentifier = ObjectIdentifier::new_unwrap("1.3.6.1.4.1.311.3.3.1");

/// The constructed tag `[number]`.
pub const fn context(number: u32) -> Tag {
    Tag::ContextSpecific { constructed: true, number: TagNumber(number) }
}

/// The primitive tag `[0]`, which marks a Unicode string or a URL.
pub const TEXT: Tag = Tag::ContextSpecific { constructed: false, number: TagNumber(0) };

/// Encodes the parts, joined, as one value.
pub fn encode(tag: Tag, parts: &[&[u8]]) -> Result<Vec<u8>> {
    Ok(AnyRef::new(tag, &parts.concat())?.to_der()?)
}

pub fn sequence(parts: &[&[u8]]) -> Result<Vec<u8>> {
    encode(Tag::Sequence, parts)
}

/// An `AlgorithmIdentifier` with null parameters.
pub fn algorithm(oid: ObjectIdentifier) -> Result<Vec<u8>> {
    sequence(&[&oid.to_der()?, &AnyRef::NULL.to_der()?])
}

/// The values inside a constructed one.
pub fn items(value: AnyRef<'_>) -> Result<Vec<AnyRef<'_>>> {
    let mut reader = SliceReader::new(value.value())?;
    let mut items = Vec::new();
    while !reader.is_finished() {
        items.push(reader.decode()?);
    }
    Ok(items)
}

/// The first `N` values inside a constructed one.
pub fn fields<const N: usize>(value: AnyRef<'_>) -> Result<[AnyRef<'_>; N]> {
    items(value)?.first_chunk().copied().ok_or_else(|| value.tag().length_error().to_error().into())
}

/// The hash that an `AlgorithmIdentifier` names.
pub fn hash_algorithm(identifier: AnyRef) -> Result<HashAlgorithm> {
    let [oid] = fields(identifier)?;
    let oid = oid.decode_as()?;
    HashAlgorithm::from_oid(oid).ok_or_else(|| Error::Unsupported(format!("the hash algorithm {oid}")))
}

/// The value of the attribute called `name` in a set of them.
pub fn attribute(set: Option<AnyRef<'_>>, name: ObjectIdentifier) -> Result<Option<AnyRef<'_>>> {
    for attribute in set.map(items).transpose()?.unwrap_or_default() {
        let [oid, values] = fields(attribute)?;
        if oid.decode_as::<ObjectIdentifier>()? == name {
            return Ok(items(values)?.first().copied());
        }
    }
    Ok(None)
}

/// The parts of a `ContentInfo` that holds `SignedData`.
pub struct SignedData<'a> {
    /// The inner content's type and, unless only certificates are carried, its value.
    pub content: AnyRef<'a>,
    pub certificates: Vec<AnyRef<'a>>,
    pub signers: Vec<AnyRef<'a>>,
}

impl<'a> SignedData<'a> {
    /// Only padding may follow the value: no signature covers what lies there.
    pub fn from_bytes(bytes: &'a [u8]) -> Result<SignedData<'a>> {
        let (value, rest) = AnyRef::from_der_partial(bytes)?;
        if rest.iter().any(|&byte| byte != 0) {
            return Err(Error::Certificate("unsigned data follows the signature".into()));
        }
        SignedData::parse(value)
    }

    pub fn parse(content_info: AnyRef<'a>) -> Result<SignedData<'a>> {
        let [_, wrapper] = fields(content_info)?;
        let [signed_data] = fields(wrapper)?;
        let [_version, _algorithms, content, ref rest @ .., signers] = items(signed_data)?[..] else {
            return Err(Tag::Sequence.length_error().to_error().into());
        };
        let certificates = rest.iter().find(|item| item.tag() == context(0));
        let mut certificates = certificates.copied().map(items).transpose()?.unwrap_or_default();
        certificates.retain(|certificate| certificate.tag() == Tag::Sequence);
        Ok(SignedData { content, certificates, signers: items(signers)? })
    }
}
