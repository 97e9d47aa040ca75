//! Going on after a panic, so that one run finds many. `KEEP_GOING=1` asks for it.

use std::collections::BTreeSet;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Mutex;
use std::{env, fs};

/// The places of all panics so far, and of the one that the current input was first to reach.
static PLACES: Mutex<(BTreeSet<String>, Option<String>)> = Mutex::new((BTreeSet::new(), None));

/// Replaces libFuzzer's panic hook, which aborts, if asked to.
pub fn watch() {
    if env::var_os("KEEP_GOING").is_none() {
        return;
    }
    panic::set_hook(Box::new(|panic| {
        let place = panic.location().map(|place| format!("{}-{}", place.file(), place.line())).unwrap_or_default();
        let mut places = PLACES.lock().unwrap();
        if places.0.insert(place.clone()) {
            eprintln!("{panic}");
            places.1 = Some(place);
        }
    }));
}

/// Checks one input, and keeps it among the artifacts if it panics at a new place.
pub fn run(target: &str, bytes: &[u8], check: impl FnOnce(&[u8])) {
    if panic::catch_unwind(AssertUnwindSafe(|| check(bytes))).is_err()
        && let Some(place) = PLACES.lock().unwrap().1.take()
    {
        let folder = crate::seeds::folder("artifacts", target);
        let place: Vec<_> = place.rsplit('/').take(3).collect();
        fs::write(folder.join(format!("panic-{}", place.join("-"))), bytes).unwrap();
    }
}
