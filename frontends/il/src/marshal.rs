//! Marshalling descriptors (II.7.4, II.23.4), from their text and back.

use std::fmt::Write;

use ferrule_il_syntax::ast::MarshalPiece as Piece;
use ferrule_metadata::{BlobReader, BlobWriter, MAX_COMPRESSED};

const FIXED_STRING: u8 = 0x17;
const SAFE_ARRAY: u8 = 0x1D;
const FIXED_ARRAY: u8 = 0x1E;
const ARRAY: u8 = 0x2A;
const CUSTOM: u8 = 0x2C;
const UNSPECIFIED: u8 = 0x50;

#[rustfmt::skip]
const NATIVE_TYPES: &[(&str, u8)] = &[
    ("void", 1), ("bool", 2), ("int8", 3), ("unsigned int8", 4), ("int16", 5), ("unsigned int16", 6), ("int32", 7),
    ("unsigned int32", 8), ("int64", 9), ("unsigned int64", 0xA), ("float32", 0xB), ("float64", 0xC), ("syschar", 0xD),
    ("variant", 0xE), ("currency", 0xF), ("decimal", 0x11), ("date", 0x12), ("bstr", 0x13), ("lpstr", 0x14),
    ("lpwstr", 0x15), ("lptstr", 0x16), ("objectref", 0x18), ("iunknown", 0x19), ("idispatch", 0x1A), ("struct", 0x1B),
    ("interface", 0x1C), ("safearray", 0x1D), ("int", 0x1F), ("unsigned int", 0x20), ("nested struct", 0x21),
    ("byvalstr", 0x22), ("ansi bstr", 0x23), ("tbstr", 0x24), ("variant bool", 0x25), ("method", 0x26),
    ("as any", 0x28), ("lpstruct", 0x2B), ("error", 0x2D), ("uint8", 4), ("uint16", 6), ("uint32", 8), ("uint64", 0xA),
    ("uint", 0x20), ("vbbyrefstr", 0x22),
];

#[rustfmt::skip]
const VARIANT_TYPES: &[(&str, u8)] = &[
    ("null", 1), ("int16", 2), ("int32", 3), ("float32", 4), ("float64", 5), ("currency", 6), ("date", 7), ("bstr", 8),
    ("idispatch", 9), ("error", 10), ("bool", 11), ("variant", 12), ("iunknown", 13), ("decimal", 14), ("int8", 16),
    ("unsigned int8", 17), ("unsigned int16", 18), ("unsigned int32", 19), ("int64", 20), ("unsigned int64", 21),
    ("int", 22), ("unsigned int", 23), ("void", 24), ("hresult", 25), ("safearray", 27), ("carray", 28),
    ("userdefined", 29), ("lpstr", 30), ("lpwstr", 31), ("record", 36), ("filetime", 64), ("blob", 65), ("stream", 66),
    ("storage", 67), ("streamed_object", 68), ("stored_object", 69), ("blob_object", 70), ("cf", 71), ("clsid", 72),
    ("uint8", 17), ("uint16", 18), ("uint32", 19), ("uint64", 21), ("uint", 23),
];

fn code(table: &[(&str, u8)], words: &str) -> Option<u8> {
    table.iter().find(|(own, _)| *own == words).map(|&(_, code)| code)
}

fn words(table: &[(&'static str, u8)], code: u8) -> Option<&'static str> {
    table.iter().find(|&&(_, own)| own == code).map(|&(words, _)| words)
}

/// The leading words, joined by spaces, and the rest.
fn split_words<'p, 's>(pieces: &'p [Piece<'s>]) -> (String, &'p [Piece<'s>]) {
    let words: Vec<_> =
        pieces.iter().map_while(|piece| if let Piece::Word(word) = piece { Some(&*word.text) } else { None }).collect();
    (words.join(" "), &pieces[words.len()..])
}

/// The blob that the text describes, or `None` if it describes none.
pub fn encode(pieces: &[Piece]) -> Option<Vec<u8>> {
    let (head, rest) = split_words(pieces);
    let numbers = |mut blob: Vec<u8>, numbers: &[i128]| {
        for &number in numbers {
            blob.put_compressed(u32::try_from(number).ok().filter(|&number| number <= MAX_COMPRESSED)?);
        }
        Some(blob)
    };
    let texts = |mut blob: Vec<u8>, pieces: &[Piece]| {
        for piece in pieces {
            let Piece::Text(text) = piece else { return None };
            blob.put_ser_string(Some(text));
        }
        Some(blob)
    };
    match (head.as_str(), rest) {
        ("", [Piece::Raw(bytes)]) => Some(bytes.clone()),
        ("custom", [_, _]) => texts(vec![CUSTOM, 0, 0], rest),
        ("custom", [_, _, _, _]) => texts(vec![CUSTOM], rest),
        ("fixed sysstring", &[Piece::Bounds(Some(size), None)]) => numbers(vec![FIXED_STRING], &[size]),
        ("fixed array", [Piece::Bounds(Some(size), None), element @ ..]) => Some(
            [numbers(vec![FIXED_ARRAY], &[*size])?, if element.is_empty() { Vec::new() } else { encode(element)? }]
                .concat(),
        ),
        (element, &[Piece::Bounds(size, param)]) => {
            let blob = vec![ARRAY, if element.is_empty() { UNSPECIFIED } else { code(NATIVE_TYPES, element)? }];
            match (size, param) {
                (None, None) => Some(blob),
                (None, Some(param)) => numbers(blob, &[param]),
                (Some(size), param) => numbers(blob, &[param.unwrap_or(0), size, param.is_some().into()]),
            }
        }
        (_, &[Piece::Number(param)]) => numbers(vec![code(NATIVE_TYPES, head.strip_suffix(" iidparam")?)?], &[param]),
        _ => match head.strip_prefix("safearray ") {
            Some(element) => texts(vec![SAFE_ARRAY, code(VARIANT_TYPES, element)?], rest),
            None => rest.is_empty().then_some(vec![code(NATIVE_TYPES, &head)?]),
        },
    }
}

/// Appends the text of a blob; as raw bytes if no keywords say exactly the same.
pub fn describe(blob: &[u8], out: &mut String) {
    out.push_str("marshal(");
    match keywords(blob) {
        Some(text) => out.push_str(&text),
        None => _ = write!(out, "{{{} }}", blob.iter().map(|byte| format!(" {byte:02X}")).collect::<String>()),
    }
    out.push_str(") ");
}

fn keywords(blob: &[u8]) -> Option<String> {
    let numbers = |bytes| {
        let mut reader = BlobReader::new(bytes, "marshalling descriptor");
        std::iter::from_fn(|| (!reader.is_empty()).then(|| reader.compressed().ok()))
            .take(5)
            .collect::<Option<Vec<u32>>>()
    };
    let native = |code: u32| words(NATIVE_TYPES, code.try_into().ok()?);
    let element = |code: u32| if code == UNSPECIFIED.into() { Some("") } else { native(code) };
    let (&first, rest) = blob.split_first()?;
    if first == CUSTOM {
        let mut reader = BlobReader::new(rest.strip_prefix(&[0, 0])?, "marshalling descriptor");
        let (class, cookie) = (reader.ser_string().ok()??, reader.ser_string().ok()??);
        return reader.is_empty().then(|| {
            format!(
                "custom ({}, {})",
                crate::disassemble::quoted(&class, '"'),
                crate::disassemble::quoted(&cookie, '"')
            )
        });
    }
    Some(match (first, &numbers(rest)?[..]) {
        (FIXED_STRING, [size]) => format!("fixed sysstring [{size}]"),
        (FIXED_ARRAY, [size]) => format!("fixed array [{size}]"),
        (FIXED_ARRAY, [size, code]) => format!("fixed array [{size}] {}", native(*code)?),
        (SAFE_ARRAY, [code]) => format!("safearray {}", words(VARIANT_TYPES, (*code).try_into().ok()?)?),
        (ARRAY, [code]) => format!("{}[]", element(*code)?),
        (ARRAY, [code, param]) => format!("{}[ + {param}]", element(*code)?),
        (ARRAY, [code, 0, size, 0]) => format!("{}[{size}]", element(*code)?),
        (ARRAY, [code, param, size, 1]) => format!("{}[{size} + {param}]", element(*code)?),
        (_, []) => native(first.into())?.to_owned(),
        _ => return None,
    })
}
