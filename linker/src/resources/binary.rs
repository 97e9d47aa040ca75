//! The `.resources` format.
//!
//! After a header come the sorted hashes of the names, the position of each name, the names in UTF-16 with the
//! position of each value, and the values. Version 2 starts a value with a type code; version 1 has only a type table.

use ferrule_metadata::{BlobReader, BlobWriter};

use super::scalar::unsupported;
use super::{Entry, Error, Result, Scalar, Value};

const MAGIC: u32 = 0xBEEF_CACE;
const READER: &str =
    "System.Resources.ResourceReader, mscorlib, Version=4.0.0.0, Culture=neutral, PublicKeyToken=b77a5c561934e089";
const SET: &str = "System.Resources.RuntimeResourceSet";

const NULL: u32 = 0;
const STRING: u32 = 1;
const BYTES: u32 = 0x20;
const STREAM: u32 = 0x21;
const FIRST_USER_TYPE: u32 = 0x40;

/// The names must differ.
pub fn write(entries: &[Entry]) -> Vec<u8> {
    let mut sorted: Vec<_> = entries.iter().collect();
    sorted.sort_by_key(|entry| &entry.name);
    let (mut index, mut names, mut values) = (Vec::new(), Vec::new(), Vec::new());
    for Entry { name, value } in sorted {
        index.push((hash(name), names.len() as u32));
        put_counted(&mut names, &name.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
        names.put_u32(values.len() as u32);
        write_value(value, &mut values);
    }
    index.sort_unstable();

    let mut classes = Vec::new();
    [READER, SET].iter().for_each(|class| put_counted(&mut classes, class.as_bytes()));
    let mut out = Vec::new();
    [MAGIC, 1, classes.len() as u32].into_iter().for_each(|word| out.put_u32(word));
    out.extend(classes);
    [2, index.len() as u32, 0].into_iter().for_each(|word| out.put_u32(word));
    out.extend(b"PAD".iter().cycle().take(out.len().next_multiple_of(8) - out.len()));
    index.iter().for_each(|&(hash, _)| out.put_u32(hash as u32));
    index.iter().for_each(|&(_, position)| out.put_u32(position));
    out.put_u32((out.len() + 4 + names.len()) as u32);
    [out, names, values].concat()
}

fn hash(name: &str) -> i32 {
    name.encode_utf16().fold(5381, |hash: i32, unit| hash.wrapping_mul(33) ^ i32::from(unit))
}

fn write_value(value: &Value, out: &mut Vec<u8>) {
    match value {
        Value::Null => put_number(out, NULL),
        Value::String(text) => {
            put_number(out, STRING);
            put_counted(out, text.as_bytes());
        }
        Value::Scalar(scalar) => {
            put_number(out, scalar.code);
            out.extend(&scalar.bits.to_le_bytes()[..scalar.kind().size]);
        }
        Value::Bytes(bytes) | Value::Stream(bytes) => {
            put_number(out, if matches!(value, Value::Bytes(_)) { BYTES } else { STREAM });
            out.put_u32(bytes.len() as u32);
            out.extend(bytes);
        }
    }
}

/// Seven bits to a byte, lowest first.
fn put_number(out: &mut Vec<u8>, mut number: u32) {
    while number >= 0x80 {
        out.push(number as u8 | 0x80);
        number >>= 7;
    }
    out.push(number as u8);
}

fn put_counted(out: &mut Vec<u8>, bytes: &[u8]) {
    put_number(out, bytes.len() as u32);
    out.extend(bytes);
}

/// Gives the entries in the order that their names are stored in.
pub fn read(bytes: &[u8]) -> Result<Vec<Entry>> {
    let mut reader = BlobReader::new(bytes, "file");
    if reader.u32().ok() != Some(MAGIC) {
        return Err(Error::new("it is not a .resources file"));
    }
    let (_header_version, header_size) = (reader.u32()?, reader.u32()?);
    reader.take(header_size as usize)?;
    let (version, count, type_count) = (reader.u32()?, reader.u32()?, reader.u32()?);
    if !matches!(version, 1 | 2) {
        return Err(Error::new(format!("version {version} of the .resources format is not supported")));
    }
    let types = (0..type_count).map(|_| string(&mut reader)).collect::<Result<Vec<_>>>()?;
    reader.align(8);
    reader.take(8 * count as usize)?;
    let values = reader.u32()? as usize;
    // Entries that shared their values could claim any amount of memory.
    let mut unclaimed = bytes.len();
    let read_entry = |_| {
        let (name, _) = encoding_rs::UTF_16LE.decode_without_bom_handling(counted(&mut reader)?);
        let position = values + reader.u32()? as usize;
        let mut place = reader.at(position);
        let value =
            read_value(&mut place, version, &types).map_err(|error| Error::new(format!("'{name}': {error}")))?;
        unclaimed =
            unclaimed.checked_sub(place.position() - position).ok_or_else(|| Error::new("its values overlap"))?;
        Ok(Entry { name: name.into_owned(), value })
    };
    (0..count).map(read_entry).collect()
}

fn read_value(reader: &mut BlobReader, version: u32, types: &[String]) -> Result<Value> {
    let type_name = |index: u32| types.get(index as usize).and_then(|name| name.split(',').next()).unwrap_or("unknown");
    let code = match (version, number(reader)?) {
        (1, u32::MAX) => NULL,
        (1, index) if type_name(index) == "System.String" => STRING,
        (1, index) => Scalar::code_of(type_name(index)).ok_or_else(|| unsupported(type_name(index)))?,
        (_, code) => code,
    };
    Ok(match code {
        NULL => Value::Null,
        STRING => Value::String(string(reader)?),
        BYTES | STREAM => {
            let length = reader.u32()? as usize;
            (if code == BYTES { Value::Bytes } else { Value::Stream })(reader.take(length)?.to_vec())
        }
        _ => {
            let size =
                Scalar::size_of(code).ok_or_else(|| unsupported(type_name(code.wrapping_sub(FIRST_USER_TYPE))))?;
            let bits = reader.take(size)?.iter().rfold(0, |bits, &byte| bits << 8 | u128::from(byte));
            Value::Scalar(Scalar { code, bits })
        }
    })
}

fn number(reader: &mut BlobReader) -> Result<u32> {
    let mut number = 0;
    for shift in (0..32).step_by(7) {
        let byte = reader.u8()?;
        number |= u32::from(byte & 0x7f) << shift;
        if byte < 0x80 {
            return Ok(number);
        }
    }
    Err(reader.error("a number is too long").into())
}

fn counted<'a>(reader: &mut BlobReader<'a>) -> Result<&'a [u8]> {
    let length = number(reader)?;
    Ok(reader.take(length as usize)?)
}

fn string(reader: &mut BlobReader) -> Result<String> {
    Ok(String::from_utf8_lossy(counted(reader)?).into_owned())
}
