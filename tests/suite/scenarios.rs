//! Shell scripts that use several tools together. Each is sourced after `tests/scenarios/lib.sh`.

use std::path::PathBuf;

use libtest_mimic::Trial;

use crate::sandbox::{Sandbox, succeed};

/// `lib.sh` says why a scenario failed on descriptor 3.
const SCRIPT: &str = r#"exec 3>&2; source "$1"; source "$0""#;

pub fn trial(name: String, path: PathBuf, has_peers: bool) -> Trial {
    let script = std::fs::read_to_string(&path).unwrap_or_default();
    let is_peer = |word: &str| matches!(word, "peer" | "osslsigncode" | "openssl" | "chromium" | "python3");
    let code = script.lines().filter(|line| !line.starts_with('#'));
    let needs_peers = code.flat_map(|line| line.split(|c: char| !c.is_alphanumeric())).any(is_peer);
    let run = move || {
        let sandbox = Sandbox::new()?;
        let mut bash = sandbox.command("bash");
        bash.args(["-c", SCRIPT]).arg(path).arg(crate::tests_folder().join("scenarios/lib.sh"));
        succeed(bash.env("NO_PEERS", if has_peers { "" } else { "1" })).map(drop)
    };
    Trial::test(name, run).with_ignored_flag(needs_peers && !has_peers)
}
