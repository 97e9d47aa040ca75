//! The folder that stands for the machine. Nothing in it has to exist.

use std::env;
use std::fs::{self, File};
use std::path::{self, Path, PathBuf};

use ferrule_signing::authenticode::Certificate;

use crate::error::{At, if_present};
use crate::{BindError, Result, Store};

#[derive(Clone, Debug)]
pub struct Home(PathBuf);

impl Home {
    pub fn new(folder: impl Into<PathBuf>) -> Home {
        let folder = folder.into();
        Home(path::absolute(&folder).unwrap_or(folder))
    }

    /// `FERRULE_HOME`, or else `ferrule` in the user's data folder.
    pub fn from_env() -> Home {
        let variable = |name| env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
        Home::new(variable("FERRULE_HOME").unwrap_or_else(|| {
            let data = variable("XDG_DATA_HOME").or_else(|| variable("LOCALAPPDATA"));
            data.unwrap_or_else(|| env::home_dir().unwrap_or_default().join(".local/share")).join("ferrule")
        }))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    pub fn machine_config(&self) -> PathBuf {
        self.0.join("machine.config")
    }

    /// The administrator's limits on what assemblies may do.
    pub fn security_policy(&self) -> PathBuf {
        self.0.join("security.config")
    }

    /// The folder with a folder for each installed version of Ferrule.
    pub fn versions(&self) -> PathBuf {
        self.0.join("versions")
    }

    /// The global assembly cache.
    pub fn gac(&self) -> Store {
        Store::new(self.0.join("gac"))
    }

    /// The assemblies fetched from `http` and `https` code bases.
    pub fn downloads(&self) -> Store {
        Store::new(self.0.join("downloads"))
    }

    /// The certificates that an Authenticode signature may lead to.
    pub fn trusted_roots(&self) -> Result<Vec<Certificate>> {
        let mut roots = Vec::new();
        for path in children(&self.0.join("roots"))? {
            let unusable = |error| BindError::refused(format!("cannot use '{}': {error}", path.display()));
            roots.extend(Certificate::parse_file(&fs::read(&path).at(&path)?).map_err(unusable)?);
        }
        Ok(roots)
    }

    /// The key pair file behind a key container. Container names ignore letter case.
    pub fn key_container(&self, name: &str) -> Result<PathBuf> {
        Ok(self.0.join("keys").join(format!("{}.snk", plain(name, "key container")?.to_lowercase())))
    }
}

/// Refuses a name that would lead outside the folder it is joined to.
pub(crate) fn plain<'a>(name: &'a str, what: &str) -> Result<&'a str> {
    if ferrule_files::is_plain_name(name) {
        Ok(name)
    } else {
        Err(BindError::refused(format!("the {what} name {name:?} is not allowed: it must be a name, not a path")))
    }
}

/// A folder that does not exist has none.
pub(crate) fn children(folder: &Path) -> Result<Vec<PathBuf>> {
    let list = || fs::read_dir(folder)?.map(|child| Ok(child?.path())).collect::<std::io::Result<_>>();
    Ok(if_present(list().at(folder))?.unwrap_or_default())
}

/// Creates `folder` and keeps other writers out of it until the result is dropped or the process dies.
pub(crate) fn lock(folder: &Path) -> Result<File> {
    fs::create_dir_all(folder).at(folder)?;
    let path = folder.join(".lock");
    let file = File::create(&path).at(&path)?;
    file.lock().at(&path)?;
    Ok(file)
}
