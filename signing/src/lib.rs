//! Keys, strong names and Authenticode, over the bytes of a PE image. Nothing here reads metadata or touches a file.

pub mod authenticode;
mod hash;
mod image;
mod key;
pub mod strong_name;

pub use hash::HashAlgorithm;
pub use key::{KeyPair, PublicKey, RSA_BITS};
pub use strong_name::{Signer, Verdict};

pub type Result<T> = std::result::Result<T, Error>;

/// Messages read well after the name of the file that they concern.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("not a valid key: {0}")]
    BadKey(String),
    #[error("it holds only a public key; signing needs the private key too, or else delay signing")]
    NoPrivateKey,
    #[error("the key pair does not match the public key that the assembly was built with")]
    WrongKey,
    #[error("not a valid PE image: {0}")]
    BadImage(String),
    #[error("the image has room for a signature of {room} bytes, but this key needs {needed}")]
    NoRoom { room: usize, needed: usize },
    #[error("malformed certificate or signature: {0}")]
    Asn1(#[from] der::Error),
    #[error("{0}")]
    Certificate(String),
    #[error("{0} is not supported")]
    Unsupported(String),
}

impl From<ferrule_metadata::Error> for Error {
    fn from(error: ferrule_metadata::Error) -> Error {
        Error::BadImage(error.to_string())
    }
}

impl From<rsa::Error> for Error {
    fn from(error: rsa::Error) -> Error {
        Error::BadKey(error.to_string())
    }
}
