//! RSA and AES. An RSA key is a CryptoAPI blob, whose length the library has checked against its header.

use aes::cipher::consts::U16;
use aes::cipher::{BlockCipherDecrypt, BlockCipherEncrypt, KeyInit};
use ferrule_signing::KeyPair;
use getrandom::SysRng;
use rsa::{BoxedUint, Oaep, Pkcs1v15Encrypt, Pkcs1v15Sign, PublicKey};

use super::address::Address;

/// Where the exponent and the modulus start in a blob.
const EXPONENT: usize = 16;
const MODULUS: usize = 20;

/// Writes a key pair's blob and returns its length, or -1 for a size that cannot be made.
pub fn generate_rsa(bits: i32, mut blob: Address<u8>, capacity: i32) -> i32 {
    KeyPair::generate_rsa(bits as usize).map_or(-1, |pair| blob.offer(capacity, &pair.to_bytes()))
}

/// Does a `System.Security.Cryptography.RsaOperation` on the first so many bytes of the data, and leaves the result
/// there. The hash is known by its bits, and zero means none. Returns the result's length, or -1.
pub fn apply_rsa(operation: i32, hash: i32, blob: Address<u8>, length: i32, mut data: Address<u8>, count: i32) -> i32 {
    let blob = blob.slice(length);
    let size = u32::from_le_bytes([blob[12], blob[13], blob[14], blob[15]]).div_ceil(8) as usize;
    rsa_result(operation, hash, blob, size, data.slice(count)).map_or(-1, |result| data.offer(size as i32, &result))
}

fn rsa_result(operation: i32, hash: i32, blob: &[u8], size: usize, input: &[u8]) -> Option<Vec<u8>> {
    let number = BoxedUint::from_le_slice_vartime;
    let public = || PublicKey::new(number(&blob[MODULUS..MODULUS + size]), number(&blob[EXPONENT..MODULUS])).ok();
    let private = || KeyPair::parse(blob).and_then(KeyPair::into_rsa).ok();
    let signature = match hash {
        128 => Pkcs1v15Sign { hash_len: Some(16), prefix: MD5_PREFIX.into() },
        160 => Pkcs1v15Sign::new::<sha1::Sha1>(),
        256 => Pkcs1v15Sign::new::<sha2::Sha256>(),
        384 => Pkcs1v15Sign::new::<sha2::Sha384>(),
        _ => Pkcs1v15Sign::new::<sha2::Sha512>(),
    };
    match (operation, hash) {
        (0, _) => private()?.sign(signature, input).ok(),
        (1, _) => {
            let (digest, signed) = input.split_at_checked(hash as usize / 8)?;
            public()?.verify(signature, digest, signed).ok().map(|()| Vec::new())
        }
        (2, 0) => public()?.encrypt(&mut SysRng, Pkcs1v15Encrypt, input).ok(),
        (2, _) => public()?.encrypt(&mut SysRng, Oaep::<sha1::Sha1>::new(), input).ok(),
        (_, 0) => private()?.decrypt(Pkcs1v15Encrypt, input).ok(),
        _ => private()?.decrypt(Oaep::<sha1::Sha1>::new(), input).ok(),
    }
}

/// The start of an MD5 `DigestInfo`, from RFC 8017, 9.2.
const MD5_PREFIX: &[u8] = b"\x30\x20\x30\x0c\x06\x08\x2a\x86\x48\x86\xf7\x0d\x02\x05\x05\x00\x04\x10";

type Block = [u8; 16];

/// Transforms blocks in place: in CBC mode, leaving the next vector, or in ECB mode if the vector is null.
pub fn apply_aes(
    key: Address<u8>,
    size: i32,
    decrypt: bool,
    mut vector: Address<Block>,
    mut blocks: Address<Block>,
    count: i32,
) {
    let transform = match size {
        16 => chain::<aes::Aes128>,
        24 => chain::<aes::Aes192>,
        _ => chain::<aes::Aes256>,
    };
    let vector = if vector.is_null() { None } else { vector.slice_mut(1).first_mut() };
    transform(key.slice(size), decrypt, vector, blocks.slice_mut(count));
}

fn chain<C>(key: &[u8], decrypt: bool, mut vector: Option<&mut Block>, blocks: &mut [Block])
where
    C: KeyInit + BlockCipherEncrypt<BlockSize = U16> + BlockCipherDecrypt,
{
    let cipher = C::new_from_slice(key).expect("the library checks the size of the key");
    let mix = |block: &mut Block, other: &Block| block.iter_mut().zip(other).for_each(|(byte, other)| *byte ^= other);
    for block in blocks {
        let (input, previous) = (*block, vector.as_deref().copied().unwrap_or_default());
        if decrypt {
            cipher.decrypt_block(block.into());
            mix(block, &previous);
        } else {
            mix(block, &previous);
            cipher.encrypt_block(block.into());
        }
        if let Some(vector) = &mut vector {
            **vector = if decrypt { input } else { *block };
        }
    }
}
