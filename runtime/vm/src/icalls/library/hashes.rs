//! Cryptographic hashes. The running state is plain data, which the library keeps in a byte array.

use sha2::Digest;

use super::address::Address;

/// The size of the library's array.
const STATE_SIZE: usize = 256;
const _: () = assert!(size_of::<State>() <= STATE_SIZE);

macro_rules! algorithms {
    ($($bits:literal => $name:ident($hasher:ty),)*) => {
        pub enum State {
            $($name($hasher),)*
        }

        /// An algorithm is known by the size of its hash.
        pub fn start(bits: i32, mut state: Address<State>) {
            state.write(match bits {
                $($bits => State::$name(<$hasher>::new()),)*
                _ => unreachable!("the library has no hash of {bits} bits"),
            });
        }

        pub fn update(mut place: Address<State>, bytes: Address<u8>, count: i32) {
            let mut state = place.read();
            match &mut state {
                $(State::$name(hasher) => hasher.update(bytes.slice(count)),)*
            }
            place.write(state);
        }

        pub fn finish(state: Address<State>, mut hash: Address<u8>) {
            match state.read() {
                $(State::$name(hasher) => hash.slice_mut($bits / 8).copy_from_slice(&hasher.finalize()),)*
            }
        }
    };
}

algorithms! {
    128 => Md5(md5::Md5),
    160 => Sha1(sha1::Sha1),
    256 => Sha256(sha2::Sha256),
    384 => Sha384(sha2::Sha384),
    512 => Sha512(sha2::Sha512),
}
