//! Raw DEFLATE streams, and the checksum that gzip adds to them.

use flate2::{Compress, Compression, Decompress, FlushCompress, FlushDecompress, Status};

use super::address::Address;

/// A stream's state, which the library owns from `start` until `end`.
pub enum Coder {
    Deflate(Compress),
    Inflate(Decompress),
}

impl Coder {
    fn totals(&self) -> [u64; 2] {
        match self {
            Coder::Deflate(state) => [state.total_in(), state.total_out()],
            Coder::Inflate(state) => [state.total_in(), state.total_out()],
        }
    }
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
    const HAS_HEADER: bool = false;
    Box::into_raw(Box::new(match level {
        ..0 => Coder::Inflate(Decompress::new(HAS_HEADER)),
        _ => Coder::Deflate(Compress::new(Compression::new(level as u32), HAS_HEADER)),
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
    let flush = if progress.read().last != 0 { FlushCompress::Finish } else { FlushCompress::None };
    let coder = &mut coder.slice_mut(1)[0];
    let before = coder.totals();
    let status = match coder {
        Coder::Deflate(state) => state.compress(input, output, flush).ok(),
        Coder::Inflate(state) => state.decompress(input, output, FlushDecompress::None).ok(),
    };
    let [consumed, produced] = [0, 1].map(|side| (coder.totals()[side] - before[side]) as i32);
    progress.write(Progress { consumed, produced, last: i32::from(status == Some(Status::StreamEnd)) });
    status.is_some()
}

pub fn checksum(so_far: u32, bytes: Address<u8>, count: i32) -> u32 {
    let mut hasher = crc32fast::Hasher::new_with_initial(so_far);
    hasher.update(bytes.slice(count));
    hasher.finalize()
}
