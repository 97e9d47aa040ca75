//! X.509 certificates: reading them from users' files, and finding a path from one to a trusted root.

use std::time::SystemTime;

use der::asn1::AnyRef;
use der::oid::{AssociatedOid, ObjectIdentifier};
use der::{Decode, Encode};
use rsa::pkcs8::DecodePublicKey;
use x509_cert::ext::pkix::{BasicConstraints, CertificatePolicies, ExtendedKeyUsage, KeyUsage, SubjectAltName};

use super::asn1::{self, SignedData};
use crate::{Error, HashAlgorithm, Result};

pub(super) const CODE_SIGNING: ObjectIdentifier = ObjectIdentifier::new_unwrap("1.3.6.1.5.5.7.3.3");
pub(super) const TIME_STAMPING: ObjectIdentifier = ObjectIdentifier::new_unwrap("1.3.6.1.5.5.7.3.8");
const ANY_PURPOSE: ObjectIdentifier = ObjectIdentifier::new_unwrap("2.5.29.37.0");
/// A signer with this purpose asks that its signatures expire with its certificate, time-stamped or not.
const LIFETIME_SIGNING: ObjectIdentifier = ObjectIdentifier::new_unwrap("1.3.6.1.4.1.311.10.3.13");

/// A certificate with any other critical extension must be refused (RFC 5280, 4.2).
const KNOWN_EXTENSIONS: [ObjectIdentifier; 5] =
    [BasicConstraints::OID, KeyUsage::OID, ExtendedKeyUsage::OID, SubjectAltName::OID, CertificatePolicies::OID];

const RSA_SIGNATURES: [(ObjectIdentifier, HashAlgorithm); 4] = [
    (ObjectIdentifier::new_unwrap("1.2.840.113549.1.1.5"), HashAlgorithm::Sha1),
    (ObjectIdentifier::new_unwrap("1.2.840.113549.1.1.11"), HashAlgorithm::Sha256),
    (ObjectIdentifier::new_unwrap("1.2.840.113549.1.1.12"), HashAlgorithm::Sha384),
    (ObjectIdentifier::new_unwrap("1.2.840.113549.1.1.13"), HashAlgorithm::Sha512),
];

/// The longest chain that is followed.
const CHAIN_LIMIT: usize = 10;

#[derive(Clone, PartialEq)]
pub struct Certificate {
    pub(super) der: Vec<u8>,
    parsed: x509_cert::Certificate,
}

impl Certificate {
    /// Reads a `.cer` or `.spc` file, or PEM text with any number of either.
    pub fn parse_file(bytes: &[u8]) -> Result<Vec<Certificate>> {
        let mut certificates = Vec::new();
        for der in der_values(bytes, &["CERTIFICATE", "PKCS7"])? {
            match asn1::fields(AnyRef::from_der(&der)?)? {
                [first] if first.decode_as::<ObjectIdentifier>().is_ok() => {
                    certificates.extend(Certificate::all_in(&SignedData::from_bytes(&der)?)?);
                }
                _ => certificates.push(Certificate::from_der(der)?),
            }
        }
        if certificates.is_empty() {
            return Err(Error::Certificate("it holds no certificate".into()));
        }
        Ok(certificates)
    }

    pub(super) fn all_in(signed: &SignedData) -> Result<Vec<Certificate>> {
        signed.certificates.iter().map(|value| Certificate::from_der(value.to_der()?)).collect()
    }

    fn from_der(der: Vec<u8>) -> Result<Certificate> {
        Ok(Certificate { parsed: x509_cert::Certificate::from_der(&der)?, der })
    }

    /// The distinguished name, such as `CN=Acme`.
    pub fn subject(&self) -> String {
        self.parsed.tbs_certificate().subject().to_string()
    }

    /// The encoded `IssuerAndSerialNumber` by which a signature names this certificate.
    pub(super) fn identifier(&self) -> Result<Vec<u8>> {
        let body = self.parsed.tbs_certificate();
        asn1::sequence(&[&body.issuer().to_der()?, &body.serial_number().to_der()?])
    }

    pub(super) fn public_key(&self) -> Result<rsa::PublicKey> {
        let key = self.parsed.tbs_certificate().subject_public_key_info().to_der()?;
        rsa::PublicKey::from_public_key_der(&key).map_err(|_| {
            Error::Unsupported(format!("the key of '{}', which is not RSA of 1024 to 8192 bits,", self.subject()))
        })
    }

    pub(super) fn limits_signatures_to_its_lifetime(&self) -> Result<bool> {
        let purposes = self.parsed.tbs_certificate().get_extension::<ExtendedKeyUsage>()?;
        Ok(purposes.is_some_and(|(_, purposes)| purposes.0.contains(&LIFETIME_SIGNING)))
    }

    /// Why this certificate cannot be trusted for `purpose` at `time`, if it cannot.
    pub(super) fn distrust(
        &self,
        purpose: ObjectIdentifier,
        time: SystemTime,
        intermediates: &[Certificate],
        roots: &[Certificate],
    ) -> Result<Option<String>> {
        let mut current = self;
        for depth in 0..CHAIN_LIMIT {
            if let Some(fault) = current.fault(purpose, time, depth)? {
                return Ok(Some(format!("the certificate '{}' {fault}", current.subject())));
            }
            if roots.contains(current) {
                return Ok(None);
            }
            // An authority that renews its certificate keeps its name and key, and the old one may still be about.
            let issuers = roots.iter().chain(intermediates).filter(|it| *it != current && it.has_issued(current));
            match issuers.min_by_key(|issuer| !matches!(issuer.fault(purpose, time, depth + 1), Ok(None))) {
                Some(issuer) => current = issuer,
                None => break,
            }
        }
        Ok(Some(format!(
            "the chain ends at '{}', which is not a trusted root",
            current.parsed.tbs_certificate().issuer()
        )))
    }

    /// What rules this certificate out as the one `depth` steps above the signer.
    fn fault(&self, purpose: ObjectIdentifier, time: SystemTime, depth: usize) -> Result<Option<String>> {
        let body = self.parsed.tbs_certificate();
        let (from, until) = (body.validity().not_before, body.validity().not_after);
        let serves = match body.get_extension::<ExtendedKeyUsage>()? {
            Some((_, purposes)) => purposes.0.contains(&purpose) || purposes.0.contains(&ANY_PURPOSE),
            None => depth > 0 || purpose != TIME_STAMPING,
        };
        let may_issue = body.get_extension::<KeyUsage>()?.is_none_or(|(_, usage)| usage.key_cert_sign())
            && body.get_extension::<BasicConstraints>()?.is_some_and(|(_, constraints)| {
                constraints.ca && constraints.path_len_constraint.is_none_or(|limit| depth <= usize::from(limit) + 1)
            });
        let mut extensions = body.extensions().into_iter().flatten();
        let unknown = extensions.find(|it| it.critical && !KNOWN_EXTENSIONS.contains(&it.extn_id));
        Ok(if time < from.to_system_time() || time > until.to_system_time() {
            Some(format!("is valid only from {from} to {until}"))
        } else if let Some(unknown) = unknown {
            Some(format!("has the critical extension {}, which is not supported", unknown.extn_id))
        } else if !serves {
            Some("was issued for other purposes".into())
        } else {
            (depth > 0 && !may_issue).then(|| "may not issue certificates".into())
        })
    }

    fn has_issued(&self, subject: &Certificate) -> bool {
        let verify = || {
            let algorithm = subject.parsed.signature_algorithm().oid;
            let (_, hash) = RSA_SIGNATURES.into_iter().find(|(oid, _)| *oid == algorithm)?;
            let [body] = asn1::fields(AnyRef::from_der(&subject.der).ok()?).ok()?;
            let digest = hash.digest(&body.to_der().ok()?);
            self.public_key().ok()?.verify(hash.rsa_padding(), &digest, subject.parsed.signature().raw_bytes()).ok()
        };
        self.parsed.tbs_certificate().subject() == subject.parsed.tbs_certificate().issuer() && verify().is_some()
    }
}

/// The file itself if it is DER, or else its PEM blocks that bear one of the labels.
pub(super) fn der_values(bytes: &[u8], labels: &[&str]) -> Result<Vec<Vec<u8>>> {
    if AnyRef::from_der(bytes).is_ok() {
        return Ok(vec![bytes.to_vec()]);
    }
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    let mut values = Vec::new();
    for label in labels {
        let end = format!("-----END {label}-----");
        for (start, _) in text.match_indices(&format!("-----BEGIN {label}-----")) {
            let block = text[start..].split_inclusive(&end).next().unwrap_or_default();
            values.push(der::pem::decode_vec(block.as_bytes()).map_err(der::Error::from)?.1);
        }
    }
    Ok(values)
}
