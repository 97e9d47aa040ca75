//! What the last build saw. This is a cache: if it cannot be read, everything is built again.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{Component, Path, PathBuf};
use std::time::{Duration, SystemTime};
use std::{env, fs};

use anyhow::Result;
use ferrule_signing::HashAlgorithm;
use serde::{Deserialize, Serialize};

use super::step::Step;
use crate::files;

/// A file changed this recently could change again without its time showing it.
const CLOCK_GRAIN: Duration = Duration::from_secs(2);

pub struct State {
    path: PathBuf,
    saved: Saved,
    is_changed: bool,
    /// The digests of this run.
    seen: HashMap<String, String>,
    /// Stands for this build of Ferrule, since another may make other bytes.
    tools: String,
}

#[derive(Default, Serialize, Deserialize)]
struct Saved {
    /// Each file's stamp and digest, so that an untouched one is not read.
    files: BTreeMap<String, (String, String)>,
    /// By first output.
    steps: BTreeMap<String, Record>,
}

#[derive(Clone, Serialize, Deserialize)]
struct Record {
    /// The digest of the command and its inputs.
    before: String,
    /// The digest of the outputs and the discovered inputs.
    after: String,
    outputs: Vec<PathBuf>,
    discovered: Vec<PathBuf>,
}

impl State {
    pub fn load(path: PathBuf) -> State {
        let saved = fs::read(&path).ok().and_then(|bytes| serde_json::from_slice(&bytes).ok()).unwrap_or_default();
        let tools = env::current_exe().and_then(fs::metadata).map(|metadata| stamp(&metadata)).unwrap_or_default();
        State { path, saved, is_changed: false, seen: HashMap::new(), tools }
    }

    pub fn save(mut self) -> Result<()> {
        self.saved.files.retain(|path, _| self.seen.contains_key(path));
        if self.is_changed { files::write(&self.path, &serde_json::to_vec(&self.saved)?) } else { Ok(()) }
    }

    /// If the step must run, the digest of what it will run on.
    pub fn pending(&mut self, step: &Step) -> Option<String> {
        let before = self.digest_all(&format!("{} {step}", self.tools), &step.inputs);
        let record = self.saved.steps.get(&key(step.output())).filter(|record| record.before == before).cloned();
        let is_fresh =
            record.is_some_and(|it| it.after == self.digest_all("", step.outputs.iter().chain(&it.discovered)));
        (!is_fresh).then_some(before)
    }

    pub fn record(&mut self, step: &Step, before: String, mut discovered: Vec<PathBuf>) {
        let known: HashSet<_> = step.inputs.iter().collect();
        discovered.retain(|path| !known.contains(path));
        step.outputs.iter().for_each(|output| drop(self.seen.remove(&key(output))));
        let after = self.digest_all("", step.outputs.iter().chain(&discovered));
        self.saved
            .steps
            .insert(key(step.output()), Record { before, after, outputs: step.outputs.clone(), discovered });
        self.is_changed = true;
    }

    /// Deletes what earlier builds made in `folder` and no step makes or reads now, as a clean build would not have it.
    pub fn remove_leftovers(&mut self, steps: &[Step], folder: &Path) {
        let current: HashSet<_> =
            steps.iter().flat_map(|it| it.outputs.iter().chain(&it.inputs)).map(|it| it.as_os_str()).collect();
        let is_inside = |path: &Path| {
            path.strip_prefix(folder).is_ok_and(|rest| rest.components().all(|it| matches!(it, Component::Normal(_))))
        };
        for record in self.saved.steps.values_mut() {
            for leftover in record.outputs.extract_if(.., |output| !current.contains(output.as_os_str())) {
                self.is_changed = true;
                if is_inside(&leftover) && fs::remove_file(&leftover).is_ok() {
                    // This takes a satellite's folder with its last file.
                    _ = fs::remove_dir(ferrule_files::folder_of(&leftover));
                }
            }
        }
        self.saved.steps.retain(|_, record| !record.outputs.is_empty());
    }

    fn digest_all<'a>(&mut self, prefix: &str, paths: impl IntoIterator<Item = &'a PathBuf>) -> String {
        let mut text = prefix.to_owned();
        for path in paths {
            let key = key(path);
            if !self.seen.contains_key(&key) {
                let digest = self.digest_file(&key).unwrap_or_else(|| "absent".into());
                self.seen.insert(key.clone(), digest);
            }
            text.push_str(&self.seen[&key]);
        }
        digest(text.as_bytes())
    }

    fn digest_file(&mut self, path: &str) -> Option<String> {
        let metadata = fs::metadata(path).ok()?;
        let stamp = stamp(&metadata);
        if let Some((_, digest)) = self.saved.files.get(path).filter(|(known, _)| *known == stamp) {
            return Some(digest.clone());
        }
        let digest = digest(&fs::read(path).ok()?);
        if metadata.modified().is_ok_and(|time| time + CLOCK_GRAIN < SystemTime::now()) {
            self.saved.files.insert(path.to_owned(), (stamp, digest.clone()));
            self.is_changed = true;
        }
        Some(digest)
    }
}

fn key(path: &Path) -> String {
    path.to_string_lossy().into_owned()
}

fn digest(bytes: &[u8]) -> String {
    hex::encode(&HashAlgorithm::Sha256.digest(bytes)[..16])
}

#[cfg(unix)]
fn stamp(metadata: &fs::Metadata) -> String {
    use std::os::unix::fs::MetadataExt;
    // No program can set the change time, as `cp -p` does the modification time.
    format!("{} {} {}.{}", metadata.len(), metadata.ino(), metadata.ctime(), metadata.ctime_nsec())
}

#[cfg(not(unix))]
fn stamp(metadata: &fs::Metadata) -> String {
    format!("{} {:?}", metadata.len(), metadata.modified().ok())
}
