//! The assemblies whose signatures this machine does not check: one `Name,token` to a line, either of which may be `*`.

use std::path::PathBuf;
use std::str::FromStr;
use std::{fmt, fs};

use ferrule_metadata::AssemblyName;

use crate::assembly::same_text;
use crate::config::decode;
use crate::error::{At, if_present};
use crate::{BindError, Home, Result, home};

const ANY: &str = "*";

#[derive(Clone, Debug)]
pub struct SkipEntry {
    name: String,
    token: String,
}

impl SkipEntry {
    /// The entry for every version of one assembly.
    pub fn of(name: &AssemblyName) -> Result<SkipEntry> {
        format!("{},{}", name.name, name.token).parse()
    }

    fn covers(&self, name: &AssemblyName) -> bool {
        (self.name == ANY || same_text(&self.name, &name.name))
            && (self.token == ANY || self.token == name.token.to_string())
    }
}

impl PartialEq for SkipEntry {
    fn eq(&self, other: &SkipEntry) -> bool {
        same_text(&self.name, &other.name) && self.token == other.token
    }
}

impl FromStr for SkipEntry {
    type Err = BindError;

    fn from_str(text: &str) -> Result<SkipEntry> {
        let (name, token) = text.rsplit_once(',').unwrap_or(if text == ANY { (ANY, ANY) } else { ("", "") });
        let (name, token) = (name.trim(), token.trim());
        let is_token = token == ANY || token.len() == 16 && token.bytes().all(|byte| byte.is_ascii_hexdigit());
        if name.is_empty() || name.contains(char::is_control) || !is_token {
            return Err(BindError::refused(format!("{text:?} is not a name or *, a comma, and a 16-digit token or *")));
        }
        Ok(SkipEntry { name: name.to_owned(), token: token.to_ascii_lowercase() })
    }
}

impl fmt::Display for SkipEntry {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{},{}", self.name, self.token)
    }
}

pub struct SkipList {
    pub entries: Vec<SkipEntry>,
}

impl SkipList {
    pub fn load(home: &Home) -> Result<SkipList> {
        let path = path(home);
        let bytes = if_present(fs::read(&path).at(&path))?.unwrap_or_default();
        let text = decode(&path.display().to_string(), &bytes)?;
        let lines = text.lines().zip(1..).filter(|(line, _)| !line.trim().is_empty());
        let parse = |(line, number): (&str, u32)| {
            line.parse().map_err(|error| BindError::refused(format!("{}({number}): {error}", path.display())))
        };
        Ok(SkipList { entries: lines.map(parse).collect::<Result<_>>()? })
    }

    pub fn covers(&self, name: &AssemblyName) -> bool {
        self.entries.iter().any(|entry| entry.covers(name))
    }

    /// Changes the stored list, one writer at a time.
    pub fn update<T>(home: &Home, change: impl FnOnce(&mut Vec<SkipEntry>) -> T) -> Result<T> {
        let _lock = home::lock(home.path())?;
        let mut entries = SkipList::load(home)?.entries;
        let outcome = change(&mut entries);
        let text: String = entries.iter().map(|entry| format!("{entry}\n")).collect();
        ferrule_files::replace(&path(home), text.as_bytes()).at(&path(home))?;
        Ok(outcome)
    }
}

fn path(home: &Home) -> PathBuf {
    home.path().join("skip-verification")
}
