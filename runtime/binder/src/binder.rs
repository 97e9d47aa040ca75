//! The binder of one application domain.

use std::collections::HashMap;
use std::fs;
use std::path::{self, Path, PathBuf};
use std::sync::{Arc, OnceLock};

use ferrule_metadata::{AssemblyName, Bytes};
use ferrule_signing::Verdict;
use parking_lot::Mutex;

use crate::assembly::same_text;
use crate::config::{Config, split_paths};
use crate::error::At;
use crate::locate::{Address, check_identity, mismatch};
use crate::security_policy::SecurityPolicy;
use crate::{AssemblyFile, BindError, ErrorKind, Home, Library, Origin, Result, SkipList, Store};

/// The parts of an `AppDomainSetup` that binding uses.
#[derive(Clone, Debug, Default)]
pub struct Setup {
    /// `ApplicationBase`
    pub base: PathBuf,
    /// `ConfigurationFile`, relative to the base. It need not exist.
    pub config_file: Option<PathBuf>,
    /// `PrivateBinPath`: folders below the base, separated by semicolons.
    pub private_bin_path: String,
    pub disallowed: Disallowed,
}

/// The `Disallow...` properties of an `AppDomainSetup`, and `PrivateBinPathProbe`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Disallowed {
    /// The redirects in the application's configuration.
    pub redirects: bool,
    pub publisher_policy: bool,
    pub code_download: bool,
    /// Looking in the base folder itself.
    pub base_probing: bool,
    /// Looking in the private paths.
    pub private_probing: bool,
}

impl Setup {
    /// The program's folder, and the `.config` file beside it.
    pub fn for_program(program: &Path) -> Setup {
        let is_link = program.is_symlink();
        let program =
            if is_link { fs::canonicalize(program) } else { path::absolute(program) }.unwrap_or(program.into());
        let base = ferrule_files::folder_of(&program).to_owned();
        let name = format!("{}.config", program.file_name().unwrap_or_default().display());
        let config_file = ferrule_files::find_entry(&base, &name).unwrap_or_else(|| base.join(name));
        Setup { base, config_file: Some(config_file), ..Setup::default() }
    }
}

/// What a name or a path stands for.
#[derive(Clone, Debug)]
pub enum Bound {
    Library(Library),
    /// A binder gives the same `Arc` each time for the same assembly.
    File(Arc<AssemblyFile>),
}

/// It may be shared between threads, and holds no lock while it reads. Failures are not remembered.
pub struct Binder {
    pub(crate) home: Home,
    pub(crate) setup: Setup,
    pub(crate) config: Config,
    machine_config: OnceLock<Result<Config>>,
    pub(crate) security_policy: OnceLock<Result<SecurityPolicy>>,
    gac: OnceLock<Store>,
    state: Mutex<State>,
}

#[derive(Clone, Default)]
struct State {
    /// Every file opened, by its real path.
    files: HashMap<PathBuf, Arc<AssemblyFile>>,
    /// What a name can bind to without a search, by lower-case simple name.
    by_name: HashMap<String, Vec<Arc<AssemblyFile>>>,
    /// What `LoadFrom` loaded, in order.
    by_path: Vec<Arc<AssemblyFile>>,
    added_paths: Vec<String>,
    is_offline: bool,
}

/// One bind, and its log.
pub(crate) struct Attempt<'a> {
    pub binder: &'a Binder,
    pub requester: Option<&'a AssemblyFile>,
    log: Vec<String>,
}

impl Binder {
    /// Fails if the application's configuration file is malformed.
    pub fn new(home: Home, mut setup: Setup) -> Result<Binder> {
        setup.base = path::absolute(Path::new(".").join(&setup.base)).at(&setup.base)?;
        setup.config_file = setup.config_file.map(|file| setup.base.join(file));
        let mut config = setup.config_file.as_deref().map(Config::load).transpose()?.unwrap_or_default();
        config.disallow(setup.disallowed);
        Ok(Binder {
            home,
            setup,
            config,
            machine_config: OnceLock::new(),
            security_policy: OnceLock::new(),
            gac: OnceLock::new(),
            state: Mutex::default(),
        })
    }

    /// A binder that starts out as this one is now, and whose binds leave no trace in it.
    pub fn fork(&self) -> Binder {
        Binder {
            home: self.home.clone(),
            setup: self.setup.clone(),
            config: self.config.clone(),
            machine_config: self.machine_config.clone(),
            security_policy: OnceLock::new(),
            gac: OnceLock::new(),
            state: Mutex::new(self.state.lock().clone()),
        }
    }

    pub fn home(&self) -> &Home {
        &self.home
    }

    /// With absolute paths.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// `Assembly.Load`, and every assembly reference. `requester` is the assembly that asks, if it came from a file.
    pub fn bind(&self, name: &AssemblyName, requester: Option<&AssemblyFile>) -> Result<Bound> {
        self.explain(name, requester).map(|(bound, _)| bound)
    }

    /// Like [`Binder::bind`], but gives the log on success too.
    pub fn explain(&self, name: &AssemblyName, requester: Option<&AssemblyFile>) -> Result<(Bound, Vec<String>)> {
        if let Some(library) = Library::of(name) {
            return Ok((Bound::Library(library), Vec::new()));
        }
        let mut attempt = Attempt { binder: self, requester, log: Vec::new() };
        match attempt.bind(name) {
            Ok(file) => Ok((Bound::File(file), attempt.log)),
            Err(error) => Err(BindError { log: attempt.log, ..error.loading(name) }),
        }
    }

    /// `Assembly.LoadWithPartialName`: what [`Binder::bind`] gives, or else the newest match in the GAC.
    pub fn bind_partial(&self, name: &AssemblyName, requester: Option<&AssemblyFile>) -> Result<Bound> {
        self.bind(name, requester).or_else(|error| match self.home.gac().list(Some(name))?.pop() {
            Some(newest) if error.kind == ErrorKind::NotFound => self.bind(&newest.name, None),
            _ => Err(error),
        })
    }

    /// `AppDomain.ApplyPolicy`
    pub fn apply_policy(&self, name: &AssemblyName) -> Result<AssemblyName> {
        Ok(Attempt { binder: self, requester: None, log: Vec::new() }.apply_policy(name)?.name)
    }

    /// Opens the program that the domain runs, so that references to its name bind to it.
    pub fn load_program(&self, path: &Path) -> Result<Arc<AssemblyFile>> {
        let is_not_library = |file: &AssemblyFile| match Library::of(&file.name) {
            Some(_) if file.name.is_strong() => {
                Err(BindError::refused("it bears a name of the built-in class library"))
            }
            _ => Ok(()),
        };
        let file =
            self.open_path(path, Origin::Application, is_not_library).map_err(|error| error.loading(path.display()))?;
        Ok(self.remember(file))
    }

    /// `Assembly.LoadFrom`, for a path or a URL. An assembly of the same name that was loaded this way wins.
    pub fn load_from(&self, address: &str) -> Result<Bound> {
        let load = || match Address::parse(address)? {
            Address::Web(address) => self.download(address, None),
            Address::File(path) => self.open_path(&path, Origin::LoadFrom, |_| Ok(())),
        };
        let file = load().map_err(|error| error.loading(address))?;
        if let Some(library) = Library::of(&file.name) {
            return Ok(Bound::Library(library));
        }
        let mut state = self.state.lock();
        let earlier = state.by_path.iter().find(|earlier| earlier.name == file.name).cloned();
        Ok(Bound::File(earlier.unwrap_or_else(|| {
            state.by_path.push(file.clone());
            file
        })))
    }

    /// `Assembly.LoadFile`: exactly this file, whatever else has its name.
    pub fn load_file(&self, path: &Path) -> Result<Bound> {
        let file =
            self.open_path(path, Origin::Application, |_| Ok(())).map_err(|error| error.loading(path.display()))?;
        Ok(Library::of(&file.name).map_or(Bound::File(file), Bound::Library))
    }

    /// `Assembly.Load(byte[])`: a new assembly each time, which no name binds to.
    pub fn load_bytes(&self, bytes: impl Into<Bytes>) -> Result<Arc<AssemblyFile>> {
        let mut file = AssemblyFile::parse(bytes.into(), None, Origin::Memory)?;
        self.verify(&mut file).map_err(|error| error.loading(&file.name))?;
        Ok(Arc::new(file))
    }

    /// Overrules `<loadFromRemoteSources>`, for a program whose configuration is trusted no more than its code.
    pub fn forbid_downloads(&self) {
        self.state.lock().is_offline = true;
    }

    pub(crate) fn is_offline(&self) -> bool {
        self.state.lock().is_offline
    }

    /// Whether `file` is the one that its name binds to, and not one loaded by path or from bytes.
    pub fn is_bound_by_name(&self, file: &Arc<AssemblyFile>) -> bool {
        self.already_bound(&file.name).is_some_and(|bound| Arc::ptr_eq(&bound, file))
    }

    /// `AppDomain.AppendPrivatePath`
    pub fn append_private_path(&self, paths: &str) {
        self.state.lock().added_paths.extend(split_paths(paths));
    }

    pub(crate) fn private_paths(&self) -> Vec<String> {
        let added = self.state.lock().added_paths.clone();
        split_paths(&self.setup.private_bin_path).chain(added).chain(self.config.private_paths.clone()).collect()
    }

    pub(crate) fn machine_config(&self) -> Result<&Config> {
        self.machine_config.get_or_init(|| Config::load(&self.home.machine_config())).as_ref().map_err(Clone::clone)
    }

    /// The GAC, if the machine has one.
    pub(crate) fn gac(&self) -> Result<Option<&Store>> {
        if self.gac.get().is_none() && self.home.gac().exists()? {
            self.gac.get_or_init(|| self.home.gac());
        }
        Ok(self.gac.get())
    }

    /// Opens and verifies a file that passes `check`, or gives the one opened before.
    pub(crate) fn open_path(
        &self,
        path: &Path,
        origin: Origin,
        check: impl Fn(&AssemblyFile) -> Result<()>,
    ) -> Result<Arc<AssemblyFile>> {
        let real = fs::canonicalize(path).at(path)?;
        let known = self.state.lock().files.get(&real).cloned();
        if let Some(file) = known {
            return check(&file).map(|()| file);
        }
        let mut file = AssemblyFile { origin, ..AssemblyFile::open(&real)? };
        check(&file)?;
        // A file with a name of the library is never used: the built-in assembly stands in for it.
        if Library::of(&file.name).is_none() {
            self.verify(&mut file)?;
        }
        Ok(self.state.lock().files.entry(real).or_insert_with(|| Arc::new(file)).clone())
    }

    /// What is in a store was verified on its way in, unless the skip list let it in.
    pub(crate) fn open_stored(&self, store: &Store, name: &AssemblyName) -> Result<Option<Arc<AssemblyFile>>> {
        let Some((entry, mut file)) = store.open(name)? else { return Ok(None) };
        check_identity(name, &file)?;
        file.checks_hashes = false;
        if entry.unverified {
            self.verify(&mut file)?;
        }
        let path = store.manifest_path(&entry)?;
        let real = fs::canonicalize(&path).unwrap_or(path);
        Ok(Some(self.state.lock().files.entry(real).or_insert_with(|| Arc::new(file)).clone()))
    }

    pub(crate) fn loaded_from_path(&self, name: &AssemblyName) -> Option<Arc<AssemblyFile>> {
        self.state.lock().by_path.iter().find(|file| mismatch(name, &file.name).is_none()).cloned()
    }

    fn verify(&self, file: &mut AssemblyFile) -> Result<()> {
        let is_excused = |name: &AssemblyName| Ok(name.is_strong() && SkipList::load(&self.home)?.covers(name));
        if self.config.bypasses_strong_names || is_excused(&file.name)? {
            file.checks_hashes = false;
            return Ok(());
        }
        match file.verdict()? {
            Verdict::Valid | Verdict::NotStrongNamed => Ok(()),
            verdict => Err(file.refusal(verdict)),
        }
    }

    fn already_bound(&self, name: &AssemblyName) -> Option<Arc<AssemblyFile>> {
        let state = self.state.lock();
        let candidates = state.by_name.get(&name.name.to_lowercase())?;
        candidates.iter().find(|file| mismatch(name, &file.name).is_none()).cloned()
    }

    /// Makes `file` what its name binds to, unless another thread got there first.
    fn remember(&self, file: Arc<AssemblyFile>) -> Arc<AssemblyFile> {
        let mut state = self.state.lock();
        let candidates = state.by_name.entry(file.name.name.to_lowercase()).or_default();
        candidates.iter().find(|earlier| earlier.name == file.name).cloned().unwrap_or_else(|| {
            candidates.push(file.clone());
            file
        })
    }
}

impl Attempt<'_> {
    pub(crate) fn note(&mut self, line: String) {
        self.log.push(line);
    }

    fn bind(&mut self, name: &AssemblyName) -> Result<Arc<AssemblyFile>> {
        let name = self.qualify(name);
        self.bind_qualified(&name)
    }

    fn bind_qualified(&mut self, name: &AssemblyName) -> Result<Arc<AssemblyFile>> {
        let target = self.apply_policy(name)?;
        if let Some(file) = self.binder.already_bound(&target.name) {
            self.note(format!("already loaded from {}", file.label()));
            return Ok(file);
        }
        let file = self.locate(&target)?;
        if file.origin == Origin::LoadFrom && self.requester.is_some_and(|it| it.origin == Origin::LoadFrom) {
            let mut state = self.binder.state.lock();
            if !state.by_path.iter().any(|earlier| Arc::ptr_eq(earlier, &file)) {
                state.by_path.push(file.clone());
            }
            return Ok(file);
        }
        if name.version.is_none() && file.name.is_strong() {
            // A partial name only finds out the full one, to which policy and the GAC then apply.
            return self.bind_qualified(&file.name);
        }
        Ok(self.binder.remember(file))
    }

    /// Applies `<qualifyAssembly>`.
    fn qualify(&mut self, name: &AssemblyName) -> AssemblyName {
        let config = &self.binder.config;
        let is_same = |partial: &AssemblyName| {
            same_text(&partial.name, &name.name)
                && (partial.version, &partial.culture, partial.token) == (name.version, &name.culture, name.token)
        };
        let Some((_, full)) = config.qualified.iter().find(|(partial, _)| is_same(partial)) else {
            return name.clone();
        };
        self.note(format!("{} qualifies the name as {full}", config.source));
        full.clone()
    }
}
