//! File handling that the tools and the runtime share: writes that appear whole or not at all, lookup that ignores
//! letter case, and the rule that keeps a name from leading outside its folder.

use std::fs;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

/// Who may read a new file.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Access {
    /// Whoever the umask allows.
    Shared,
    Owner,
}

/// Writes `path` by renaming a finished file over it. An existing file keeps its permissions, and a link stays a link.
/// A private key is refused.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if fs::metadata(path).is_ok_and(|existing| !existing.is_file()) {
        // A device or a pipe, such as /dev/stdout, must not be replaced.
        return fs::write(path, bytes);
    }
    Draft::write(path, bytes)?.commit()
}

/// The two halves of [`replace`], for a writer that has the last few bytes late. Dropping it leaves no trace.
pub struct Draft {
    staged: NamedTempFile,
    target: PathBuf,
}

impl Draft {
    pub fn write(path: &Path, bytes: &[u8]) -> io::Result<Draft> {
        let Ok(existing) = fs::metadata(path) else {
            return Ok(Draft { staged: stage(path, bytes, Access::Shared)?, target: path.to_owned() });
        };
        if !existing.is_file() {
            return Err(io::Error::other("it is not a regular file"));
        }
        if holds_private_key(path) {
            return Err(io::Error::other("it holds a private key, which is never overwritten"));
        }
        let target = fs::canonicalize(path)?;
        let staged = stage(&target, bytes, Access::Shared)?;
        staged.as_file().set_permissions(existing.permissions())?;
        Ok(Draft { staged, target })
    }

    /// Starts the transfer to the disk, which a file system would otherwise make [`Self::commit`] start.
    pub fn start_writeback(&self) {
        #[cfg(target_os = "linux")]
        let _only_advice = rustix::fs::fadvise(&self.staged, 0, None, rustix::fs::Advice::DontNeed);
    }

    pub fn patch(&mut self, offset: usize, bytes: &[u8]) -> io::Result<()> {
        let file = self.staged.as_file_mut();
        file.seek(SeekFrom::Start(offset as u64))?;
        file.write_all(bytes)
    }

    pub fn commit(self) -> io::Result<()> {
        Ok(self.staged.persist(self.target).map(drop)?)
    }
}

/// Recognises a strong-name key pair, a PVK file, PKCS #1, #8 and #12 as DER, and PEM.
fn holds_private_key(path: &Path) -> bool {
    /// In PEM, a chain of certificates may come before the key.
    const SEARCHED: u64 = 32 << 10;
    let mut start = Vec::new();
    _ = fs::File::open(path).and_then(|file| file.take(SEARCHED).read_to_end(&mut start));
    match start[..] {
        [b'M', b'Z', ..] => false,
        [7, 2, 0, 0, _, _, _, _, _, _, _, b'2', ..] | [0x1e, 0xf1, 0xb5, 0xb0, ..] => true,
        [0x30, 0x82, _, _, 2, 1, 0 | 3, ..] => true,
        _ => str::from_utf8(&start).is_ok_and(|text| {
            text.lines().any(|line| line.starts_with("-----BEGIN ") && line.ends_with("PRIVATE KEY-----"))
        }),
    }
}

/// Writes `path` whole and durably, or fails with [`io::ErrorKind::AlreadyExists`].
pub fn create(path: &Path, bytes: &[u8], access: Access) -> io::Result<()> {
    let staged = stage(path, bytes, access)?;
    staged.as_file().sync_all()?;
    Ok(staged.persist_noclobber(path).map(drop)?)
}

fn stage(path: &Path, bytes: &[u8], access: Access) -> io::Result<NamedTempFile> {
    let mut options = fs::File::options();
    options.write(true).create_new(true);
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, if access == Access::Owner { 0o600 } else { 0o666 });
    let mut file = tempfile::Builder::new().prefix(".ferrule-").make_in(folder_of(path), |name| options.open(name))?;
    // For a larger write, Linux clears a huge page, which on a virtual machine can take ten times as long.
    bytes.chunks(256 << 10).try_for_each(|chunk| file.as_file_mut().write_all(chunk))?;
    Ok(file)
}

/// The folder that holds `path`; `.` for a bare name.
pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The entry of `folder` called `name`, or else the first whose name differs only in letter case.
pub fn find_entry(folder: &Path, name: &str) -> Option<PathBuf> {
    let exact = folder.join(name);
    if exact.exists() {
        return Some(exact);
    }
    let wanted = name.to_lowercase();
    let entries = fs::read_dir(folder_of(&exact)).ok()?.flatten().map(|entry| entry.file_name());
    let found = entries.filter(|entry| entry.to_str().is_some_and(|entry| entry.to_lowercase() == wanted)).min()?;
    Some(folder.join(found))
}

/// Whether joining `name` to a folder gives an entry of that folder, on any system.
pub fn is_plain_name(name: &str) -> bool {
    !matches!(name, "" | "." | "..") && !name.contains(['/', '\\', ':', '\0'])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn create_keeps_an_existing_file_and_leaves_nothing_behind() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("Key.snk");
        create(&path, b"first", Access::Owner).unwrap();
        assert_eq!(create(&path, b"second", Access::Owner).unwrap_err().kind(), io::ErrorKind::AlreadyExists);
        assert_eq!(fs::read(&path).unwrap(), b"first");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
        assert_eq!(find_entry(folder.path(), "KEY.SNK"), Some(path));
    }

    #[test]
    fn names_that_leave_their_folder_are_not_plain() {
        for name in ["", "..", "../x", "a\\b", "/etc", "c:x"] {
            assert!(!is_plain_name(name), "{name}");
        }
        assert!(is_plain_name("a..b.dll"));
    }
}
