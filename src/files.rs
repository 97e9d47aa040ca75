//! Reading and writing users' files. Every error names the file.

use std::borrow::Cow;
use std::fs;
use std::io::{self, Write};
use std::path::{Component, Path, PathBuf};
use std::time::UNIX_EPOCH;

use anyhow::{Context, Result, bail};
use ferrule_core::Source;
use ferrule_files::Access;
use ferrule_metadata::Checksum;

pub fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(locate(path)).with_context(|| format!("cannot read '{}'", path.display()))
}

/// Reads text in the encoding that its byte order mark names, else in `code_page`, else in UTF-8.
pub fn read_text(path: &Path, code_page: Option<u16>) -> Result<String> {
    decode(path, read(path)?, code_page)
}

/// Reads a source file as [`read_text`] does. One that a PDB will name gets its checksum.
pub fn read_source(path: &Path, code_page: Option<u16>, for_pdb: bool) -> Result<Source> {
    let bytes = read(path)?;
    let checksum = for_pdb.then(|| Checksum::of(&bytes));
    let mut source = Source::new(path.to_string_lossy(), decode(path, bytes, code_page)?);
    source.checksum = checksum;
    Ok(source)
}

fn decode(path: &Path, bytes: Vec<u8>, code_page: Option<u16>) -> Result<String> {
    let encoding = match code_page {
        Some(number) => codepage::to_encoding(number).with_context(|| format!("code page {number} is unknown"))?,
        None => encoding_rs::UTF_8,
    };
    let (text, used, malformed) = encoding.decode(&bytes);
    // UTF-16 that has lost its byte order mark often passes for UTF-8.
    let is_wide = used == encoding_rs::UTF_8 && bytes.iter().take(2).any(|&byte| byte == 0);
    if malformed || is_wide {
        let line = if is_wide { 1 } else { text.split('\u{fffd}').next().unwrap_or_default().split('\n').count() };
        bail!(
            "{}({line}): this is not {} text; save it as UTF-8 or, for a source file or resource text, name its \
             encoding with /codepage",
            path.display(),
            used.name()
        );
    }
    match text {
        // Plain UTF-8 needs no copy, which for a large listing is a tenth of the assembler's time.
        Cow::Borrowed(text) if text.len() == bytes.len() => Ok(String::from_utf8(bytes)?),
        text => Ok(text.into_owned()),
    }
}

/// Writes a file that appears whole or not at all.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    ferrule_files::replace(path, bytes).with_context(|| format!("cannot write '{}'", path.display()))
}

/// Writes a file that only its owner can read, and never over an existing one.
pub fn write_private(path: &Path, bytes: &[u8]) -> Result<()> {
    match ferrule_files::create(path, bytes, Access::Owner) {
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {
            bail!("'{}' already exists, and a private key is never written over a file", path.display())
        }
        outcome => outcome.with_context(|| format!("cannot write '{}'", path.display())),
    }
}

/// The file that `path` names, or would name on Windows: backslashes separate folders, and letter case is ignored.
pub fn find(path: &Path) -> Option<PathBuf> {
    if path.exists() {
        return Some(path.to_owned());
    }
    portable(path.to_str()?).components().try_fold(PathBuf::new(), |folder, component| match component {
        Component::Normal(name) => ferrule_files::find_entry(&folder, name.to_str()?),
        other => Some(folder.join(other)),
    })
}

/// Like [`find`], but gives `path` back when there is no such file, so that opening it reports why.
pub fn locate(path: &Path) -> PathBuf {
    find(path).unwrap_or_else(|| path.to_owned())
}

/// A path as the user typed it, which may have Windows' backslashes.
pub fn portable(path: &str) -> PathBuf {
    path.replace('\\', "/").into()
}

/// Whether both paths lead to one existing file or folder.
pub fn are_same(one: &Path, other: &Path) -> bool {
    one.canonicalize().is_ok_and(|one| other.canonicalize().is_ok_and(|other| one == other))
}

/// Writes to the standard output. A reader that stops early, as `head` does, is no error.
pub fn print(text: &str) -> Result<()> {
    match io::stdout().lock().write_all(text.as_bytes()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        outcome => outcome.context("cannot write the output"),
    }
}

/// The time that an output may bear, in seconds since 1970: `SOURCE_DATE_EPOCH`, or else now.
pub fn build_time() -> Result<u64> {
    match std::env::var("SOURCE_DATE_EPOCH") {
        Ok(seconds) => seconds.parse().context("SOURCE_DATE_EPOCH must be a number of seconds"),
        Err(_) => Ok(UNIX_EPOCH.elapsed()?.as_secs()),
    }
}
