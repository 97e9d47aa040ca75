//! Named values for `ResourceManager`, in the three forms that `resgen` converts between.

pub mod accessor;
pub mod binary;
pub mod resx;
mod scalar;
pub mod text;

use rustc_hash::FxHashSet;
pub use scalar::Scalar;

#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub name: String,
    pub value: Value,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Null,
    String(String),
    /// A number, character, Boolean, date or time span.
    Scalar(Scalar),
    Bytes(Vec<u8>),
    Stream(Vec<u8>),
}

#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    /// Counted from 1, for the text forms.
    pub line: Option<usize>,
    pub message: String,
}

pub type Result<T> = std::result::Result<T, Error>;

impl Error {
    fn new(message: impl Into<String>) -> Error {
        Error { line: None, message: message.into() }
    }

    fn on_line(self, line: usize) -> Error {
        Error { line: Some(line), ..self }
    }
}

impl From<ferrule_metadata::Error> for Error {
    fn from(error: ferrule_metadata::Error) -> Error {
        Error::new(error.to_string())
    }
}

/// Keeps the first entry of each name, in any letter case as the .NET Framework's writer does, and names the others.
pub fn remove_duplicates(entries: &mut Vec<Entry>) -> Vec<String> {
    let mut seen = FxHashSet::default();
    entries.extract_if(.., |entry| !seen.insert(entry.name.to_lowercase())).map(|entry| entry.name).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Strings of the characters that each format treats specially, from a fixed seed.
    fn awkward_entries() -> Vec<Entry> {
        let alphabet: Vec<char> = " \t\r\n\\=;#<>&\"'[]nué\u{a0}😀".chars().collect();
        let mut state = 1u64;
        let mut next = |bound: usize| {
            state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
            (state >> 33) as usize % bound
        };
        let entry = |index| {
            let value = (0..next(12)).map(|_| alphabet[next(alphabet.len())]).collect();
            Entry { name: format!("Name {index:03}"), value: Value::String(value) }
        };
        (0..300).map(entry).collect()
    }

    #[test]
    fn entries_cannot_share_a_value() {
        let entry = |name: &str, length| Entry { name: name.into(), value: Value::Bytes(vec![0; length]) };
        let mut bytes = binary::write(&[entry("a", 1000), entry("b", 0)]);
        let name = bytes.windows(3).position(|name| name == b"\x02b\0").unwrap();
        bytes[name + 3..][..4].fill(0);
        assert_eq!(binary::read(&bytes).unwrap_err().message, "its values overlap");
    }

    #[test]
    fn every_form_gives_back_what_was_written() {
        let mut entries = awkward_entries();
        assert_eq!(text::read(&text::write(&entries).unwrap()).unwrap(), entries);

        let scalars = [
            ("Boolean", "True"),
            ("Char", "é"),
            ("Int64", "-9000000000"),
            ("Double", "-Infinity"),
            ("Decimal", "-0.0150"),
            ("DateTime", "2024-02-29T23:59:58.1230000"),
            ("TimeSpan", "-1.02:03:04.5000000"),
        ];
        let scalars = scalars.map(|(kind, text)| {
            let scalar = Scalar::parse(&format!("System.{kind}"), text).unwrap();
            assert_eq!(scalar.to_string(), text);
            Value::Scalar(scalar)
        });
        let others = scalars.into_iter().chain([Value::Null, Value::Bytes(vec![0, 1, 255])]);
        entries.extend(others.enumerate().map(|(index, value)| Entry { name: format!("Other {index}"), value }));
        assert_eq!(resx::read(&resx::write(&entries).unwrap(), &mut |_| unreachable!()).unwrap(), entries);
        let bytes = binary::write(&entries);
        assert_eq!(binary::read(&bytes).unwrap(), entries);
        assert!((0..bytes.len()).step_by(97).all(|length| binary::read(&bytes[..length]).is_err()));
    }
}
