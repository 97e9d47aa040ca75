//! A mutator that moves words and lines about. Changed bytes seldom get past a parser, and these often do.

use fastrand::Rng;

/// Changes the first `size` bytes of `data`, and gives the new size.
pub fn mutate(data: &mut [u8], size: usize, max_size: usize, seed: u32) -> usize {
    let mut random = Rng::with_seed(seed.into());
    let text = &data[..size];
    let mut pieces: Vec<&[u8]> = match random.u8(..8) {
        _ if size == 0 => Vec::new(),
        0..4 => text.chunk_by(|&left, &right| class(left) == class(right)).collect(),
        4..6 => text.split_inclusive(|&byte| byte == b'\n').collect(),
        _ => Vec::new(),
    };
    if pieces.is_empty() {
        return libfuzzer_sys::fuzzer_mutate(data, size, max_size);
    }
    let is_visible = |&at: &usize| !pieces[at].trim_ascii().is_empty();
    let place = (random.usize(..pieces.len())..pieces.len()).find(is_visible).unwrap_or(0);
    let others = std::iter::repeat_with(|| pieces[random.usize(..pieces.len())]);
    let alike = others.take(20).find(|other| class(other[0]) == class(pieces[place][0])).unwrap_or(b"0");
    match random.u8(..8) {
        0 => _ = pieces.remove(place),
        1 => pieces.insert(place, alike),
        2 => _ = pieces.drain(place..pieces.len().min(place + random.usize(..40))),
        _ => pieces[place] = alike,
    }
    let text = pieces.concat();
    let size = text.len().min(max_size);
    data[..size].copy_from_slice(&text[..size]);
    size
}

#[derive(PartialEq)]
enum Class {
    Word,
    Space,
    Operator,
    Other(u8),
}

fn class(byte: u8) -> Class {
    match byte {
        b'_' | b'0'..=b'9' | b'a'..=b'z' | b'A'..=b'Z' | 0x80.. => Class::Word,
        b' ' | b'\t' => Class::Space,
        _ if b"+-*/%&|^!~=?".contains(&byte) => Class::Operator,
        _ => Class::Other(byte),
    }
}
