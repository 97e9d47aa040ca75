//! File patterns: `*` and `?` within a name, and `**` for any number of folders.

use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};
use wildmatch::WildMatch;

use crate::files;

/// The matching files in order of name. Wildcards pass over hidden entries and the folder `excluded`.
pub fn expand(pattern: &str, excluded: &Path) -> Vec<PathBuf> {
    let excluded = excluded.strip_prefix(".").unwrap_or(excluded);
    let mut paths = vec![PathBuf::new()];
    for part in &files::portable(pattern) {
        let part = part.to_string_lossy();
        let below = |folder: &PathBuf| match &*part {
            "**" => entries(folder, 0, usize::MAX, excluded).filter(|path| path.join(".").is_dir()).collect(),
            _ if part.contains(['*', '?']) => {
                let wildcard = WildMatch::new_case_insensitive(&part);
                let is_match =
                    |path: &PathBuf| wildcard.matches(&path.file_name().unwrap_or_default().to_string_lossy());
                entries(folder, 1, 1, excluded).filter(is_match).collect()
            }
            _ => Vec::from_iter(files::find(&folder.join(&*part))),
        };
        paths = paths.iter().flat_map(below).collect();
    }
    paths.retain(|path| path.is_file());
    paths
}

fn entries(folder: &Path, least: usize, most: usize, excluded: &Path) -> impl Iterator<Item = PathBuf> {
    let plain = |entry: &DirEntry| entry.path().strip_prefix(".").unwrap_or(entry.path()).to_owned();
    let is_wanted = move |entry: &DirEntry| {
        entry.depth() == 0 || !(entry.file_name().as_encoded_bytes().starts_with(b".") || plain(entry) == excluded)
    };
    let walk = WalkDir::new(Path::new(".").join(folder)).min_depth(least).max_depth(most).sort_by_file_name();
    walk.into_iter().filter_entry(is_wanted).flatten().map(move |entry| plain(&entry))
}
