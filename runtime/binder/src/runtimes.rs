//! `<supportedRuntime>`: which version of Ferrule is to run a program.

use std::path::{Path, PathBuf};
use std::{env, fs};

use crate::config::Config;
use crate::{BindError, Home, Result, Setup};

const OWN_VERSION: &str = env!("CARGO_PKG_VERSION");
/// What starts a version that names one of Ferrule's.
const PREFIX: &str = "ferrule-";

/// Takes the first runtime in the program's configuration that is at hand. Gives the executable of another version of
/// Ferrule, or `None` for this one.
pub fn choose_runtime(home: &Home, program: &Path) -> Result<Option<PathBuf>> {
    let Some(file) = Setup::for_program(program).config_file else { return Ok(None) };
    let Config { runtimes, source, .. } = Config::load(&file)?;
    for runtime in &runtimes {
        match runtime.to_ascii_lowercase().strip_prefix(PREFIX) {
            Some(OWN_VERSION) => return Ok(None),
            Some(version) if ferrule_files::is_plain_name(version) => {
                let executable = home.versions().join(version).join("ferrule");
                if let Ok(real) = fs::canonicalize(&executable) {
                    return Ok(env::current_exe().is_ok_and(|own| own != real).then_some(executable));
                }
            }
            None if is_version_4(runtime) => return Ok(None),
            _ => {}
        }
    }
    if runtimes.is_empty() {
        return Ok(None);
    }
    Err(BindError::refused(format!(
        "{source} asks for the runtime {}, which is not installed. This is {PREFIX}{OWN_VERSION}, which also stands for \
         v4.0; another version belongs at {}",
        runtimes.join(" or "),
        home.versions().join("VERSION/ferrule").display()
    )))
}

fn is_version_4(runtime: &str) -> bool {
    runtime.trim_start_matches(['v', 'V']).split('.').next() == Some("4")
}
