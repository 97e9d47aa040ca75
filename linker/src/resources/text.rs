//! `.txt` and `.restext`: a `name=value` to a line, with `;` or `#` before a comment.

use std::fmt::Write;

use super::{Entry, Error, Result, Value};

const BLANKS: [char; 2] = [' ', '\t'];

pub fn read(text: &str) -> Result<Vec<Entry>> {
    let lines = text.lines().flat_map(|line| line.split('\r')).map(|line| line.trim_matches(BLANKS)).zip(1..);
    // `[strings]` is a heading left over from the first release.
    let is_entry =
        |line: &str| !(line.is_empty() || line.starts_with([';', '#']) || line.eq_ignore_ascii_case("[strings]"));
    let conditional = |line: &str| ["#ifdef ", "#if !"].iter().any(|directive| line.starts_with(directive));
    let entries = lines.filter(|(line, _)| is_entry(line) || conditional(line)).map(|(line, number)| {
        let entry = if conditional(line) {
            Err(Error::new("conditional sections are not supported"))
        } else {
            read_entry(line)
        };
        entry.map_err(|error| error.on_line(number))
    });
    entries.collect()
}

fn read_entry(line: &str) -> Result<Entry> {
    match line.split_once('=').map(|(name, value)| (name.trim_end_matches(BLANKS), value.trim_start_matches(BLANKS))) {
        Some((name, value)) if !name.is_empty() => {
            Ok(Entry { name: name.into(), value: Value::String(unescape(value)?) })
        }
        _ => Err(Error::new("this line must have the form name=value")),
    }
}

fn unescape(text: &str) -> Result<String> {
    let mut units = Vec::with_capacity(text.len());
    let mut characters = text.chars();
    while let Some(character) = characters.next() {
        if character != '\\' {
            units.extend_from_slice(character.encode_utf16(&mut [0; 2]));
            continue;
        }
        let unit = match characters.next() {
            Some('n') => Some(b'\n'.into()),
            Some('r') => Some(b'\r'.into()),
            Some('t') => Some(b'\t'.into()),
            Some(literal @ ('\\' | '"')) => Some(literal as u16),
            Some('u') => (0..4).try_fold(0, |unit, _| Some(unit << 4 | characters.next()?.to_digit(16)? as u16)),
            _ => None,
        };
        units.push(unit.ok_or_else(|| Error::new(r#"a backslash must start \\, \n, \r, \t, \" or \uXXXX"#))?);
    }
    String::from_utf16(&units).map_err(|_| Error::new("a \\u escape gives half of a surrogate pair"))
}

pub fn write(entries: &[Entry]) -> Result<String> {
    let mut text = String::new();
    for Entry { name, value } in entries {
        let Value::String(value) = value else {
            return Err(Error::new(format!("'{name}' is not a string, so a text file cannot hold it; use .resx")));
        };
        if name.contains(['=', '\n', '\r']) || name.starts_with([';', '#']) || name.is_empty() || name.trim() != name {
            return Err(Error::new(format!("a text file cannot hold the name {name:?}; use .resx")));
        }
        _ = write!(text, "{name}=");
        for (offset, character) in value.char_indices() {
            match character {
                '\\' | '\n' | '\r' | '\t' => text.extend(character.escape_default()),
                ' ' if offset == 0 || offset + 1 == value.len() => text.push_str("\\u0020"),
                _ => text.push(character),
            }
        }
        text.push('\n');
    }
    Ok(text)
}
