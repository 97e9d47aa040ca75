//! Raw DEFLATE streams, and the checksum that gzip adds to them.

use miniz_oxide::deflate::core::{CompressorOxide, create_comp_flags_from_zip_params};
use miniz_oxide::inflate::stream::InflateState;
use miniz_oxide::{DataFormat, MZError, MZFlush, MZStatus};

use super::address::Address;

/// A stream's state, which the library owns from `start` until `end`.
pub enum Coder {
    Deflate(Box<CompressorOxide>),
    Inflate(Box<InflateState>),
}

/// `System.IO.Compression.NativeDeflate.Progress`.
#[repr(C)]
pub struct Progress {
    consumed: i32,
    produced: i32,
    /// On entry, whether the input is the last; on return, whether the stream has ended.
    last: i32,
}

/// A negative level decompresses.
pub fn start(level: i32) -> *mut Coder {
    const NO_HEADER: i32 = -15;
    Box::into_raw(Box::new(match level {
        ..0 => Coder::Inflate(InflateState::new_boxed(DataFormat::Raw)),
        _ => Coder::Deflate(Box::new(CompressorOxide::new(create_comp_flags_from_zip_params(level, NO_HEADER, 0)))),
    }))
}

pub fn end(coder: *mut Coder) {
    // SAFETY: it came from `start`, and the library ends it once.
    drop(unsafe { Box::from_raw(coder) });
}

/// Returns false if the input is damaged.
pub fn step(
    mut coder: Address<Coder>,
    input: Address<u8>,
    count: i32,
    mut output: Address<u8>,
    room: i32,
    mut progress: Address<Progress>,
) -> bool {
    let (input, output) = (input.slice(count), output.slice_mut(room));
    let flush = if progress.read().last != 0 { MZFlush::Finish } else { MZFlush::None };
    let result = match &mut coder.slice_mut(1)[0] {
        Coder::Deflate(state) => miniz_oxide::deflate::stream::deflate(state, input, output, flush),
        Coder::Inflate(state) => miniz_oxide::inflate::stream::inflate(state, input, output, MZFlush::None),
    };
    let last = i32::from(result.status == Ok(MZStatus::StreamEnd));
    progress.write(Progress { consumed: result.bytes_consumed as i32, produced: result.bytes_written as i32, last });
    matches!(result.status, Ok(_) | Err(MZError::Buf))
}

pub fn checksum(so_far: u32, bytes: Address<u8>, count: i32) -> u32 {
    let mut hasher = crc32fast::Hasher::new_with_initial(so_far);
    hasher.update(bytes.slice(count));
    hasher.finalize()
}
