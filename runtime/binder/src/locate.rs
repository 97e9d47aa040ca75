//! Finding the file for a name once policy has been applied: the GAC, then a code base or else probing.

use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use ferrule_metadata::{AssemblyFlags, AssemblyName, PublicKeyToken};
use percent_encoding::percent_decode_str;

use crate::assembly::same_text;
use crate::binder::Attempt;
use crate::home::plain;
use crate::library::has_platform_token;
use crate::policy::Target;
use crate::{AssemblyFile, BindError, ErrorKind, Origin, Result};

/// What a `<codeBase>` or `LoadFrom` names.
pub(crate) enum Address<'a> {
    File(PathBuf),
    Web(&'a str),
}

impl Address<'_> {
    pub fn parse(text: &str) -> Result<Address<'_>> {
        if let Some(path) = path_in_url(text) {
            return Ok(Address::File(path.into()));
        }
        match text.split_once("://").map(|(scheme, _)| scheme.to_ascii_lowercase()).as_deref() {
            None => Ok(Address::File(text.replace('\\', "/").into())),
            Some("http" | "https") => Ok(Address::Web(text)),
            Some(_) => Err(BindError::refused(format!("'{text}': only file, http and https addresses are supported"))),
        }
    }
}

/// What a `file:` URL names. `Path.GetDirectoryName` leaves only one slash of a `CodeBase`, so any number will do.
pub fn path_in_url(text: &str) -> Option<String> {
    let (_, rest) = text.split_once(':').filter(|(scheme, _)| scheme.eq_ignore_ascii_case("file"))?;
    let path = percent_decode_str(rest).decode_utf8_lossy().replace('\\', "/");
    let after_host = |host| path.strip_prefix(host).map(str::to_owned);
    Some(after_host("//localhost").or_else(|| after_host("//")).unwrap_or_else(|| path.clone()))
}

impl Attempt<'_> {
    pub(crate) fn locate(&mut self, target: &Target) -> Result<Arc<AssemblyFile>> {
        let name = &target.name;
        plain(&name.name, "assembly")?;
        if name.is_strong() && name.version.is_some() {
            if let Some(gac) = self.binder.gac()?
                && let Some(file) = self.binder.open_stored(gac, name)?
            {
                self.note(format!("found in the GAC: {}", file.label()));
                return Ok(file);
            }
            self.note("not in the GAC".into());
        }
        if let Some(href) = &target.code_base {
            return self.follow_code_base(name, href);
        }
        let folders = self.probing_folders();
        if let Some(file) = self.probe(name, &folders, Origin::Application)? {
            return Ok(file);
        }
        if let Some(file) = self.beside_requester(name)? {
            return Ok(file);
        }
        Err(BindError::new(ErrorKind::NotFound, self.why_missing(name)))
    }

    fn why_missing(&self, name: &AssemblyName) -> &'static str {
        let folder = self.requester.and_then(|requester| requester.path.as_deref()?.parent());
        let unsearched = folder.filter(|&folder| folder != self.binder.setup.base);
        if has_platform_token(name) {
            "it is not part of Ferrule's class library, and no file was found for it"
        } else if [".dll", ".exe"].iter().any(|extension| name.name.to_lowercase().ends_with(extension)) {
            "no file was found for it; an assembly's name has no extension, and LoadFrom takes a file's"
        } else if unsearched.and_then(|folder| find_below(folder, format!("{}.dll", name.name).as_ref())).is_some() {
            "no file was found for it; one lies beside the assembly that needs it, where only LoadFrom would look"
        } else {
            "no file was found for it"
        }
    }

    /// A code base is the only place tried.
    fn follow_code_base(&mut self, name: &AssemblyName, href: &str) -> Result<Arc<AssemblyFile>> {
        self.note(format!("the configuration gives the code base {href}"));
        let base = &self.binder.setup.base;
        let path = match Address::parse(href)? {
            Address::Web(address) if name.is_strong() => return self.binder.download(address, Some(name)),
            Address::File(path) => inside(base, &path)
                .or(name.is_strong().then_some(path))
                .map(|path| find_below(base, &path).unwrap_or_else(|| base.join(path))),
            Address::Web(_) => None,
        };
        let outside = || BindError::refused("only a strong name may have a code base outside the application's folder");
        self.accept(name, &path.ok_or_else(outside)?, Origin::Application)
    }

    /// The application's folder, then each private path that stays inside it.
    fn probing_folders(&mut self) -> Vec<(PathBuf, PathBuf)> {
        let base = &self.binder.setup.base;
        let disallowed = self.binder.setup.disallowed;
        let mut folders = Vec::from_iter((!disallowed.base_probing).then(|| (base.clone(), PathBuf::new())));
        for private in self.binder.private_paths().into_iter().filter(|_| !disallowed.private_probing) {
            match inside(base, Path::new(&private)) {
                Some(relative) => folders.push((base.clone(), relative)),
                None => self.note(format!("the private path {private} is ignored: it leaves the application's folder")),
            }
        }
        folders
    }

    /// The first file that exists ends the search, whether or not it is the right one.
    fn probe(
        &mut self,
        name: &AssemblyName,
        folders: &[(PathBuf, PathBuf)],
        origin: Origin,
    ) -> Result<Option<Arc<AssemblyFile>>> {
        let culture = if name.culture_name().is_empty() { "" } else { plain(name.culture_name(), "culture")? };
        for extension in ["dll", "exe"] {
            for (base, folder) in folders {
                for own_folder in ["", &name.name] {
                    let relative = folder.join(culture).join(own_folder).join(format!("{}.{extension}", name.name));
                    match find_below(base, &relative) {
                        Some(path) => return self.accept(name, &path, origin).map(Some),
                        None => self.note(format!("tried {}: no such file", base.join(relative).display())),
                    }
                }
            }
        }
        Ok(None)
    }

    /// What `LoadFrom` loaded may also use what else it loaded, and the files beside it.
    fn beside_requester(&mut self, name: &AssemblyName) -> Result<Option<Arc<AssemblyFile>>> {
        let Some(requester) = self.requester.filter(|requester| requester.origin == Origin::LoadFrom) else {
            return Ok(None);
        };
        if let Some(file) = self.binder.loaded_from_path(name) {
            return Ok(Some(file));
        }
        let folder = requester.path.as_deref().and_then(Path::parent).unwrap_or(Path::new(""));
        self.probe(name, &[(folder.to_owned(), PathBuf::new())], Origin::LoadFrom)
    }

    fn accept(&mut self, name: &AssemblyName, path: &Path, origin: Origin) -> Result<Arc<AssemblyFile>> {
        self.note(format!("trying {}", path.display()));
        self.binder.open_path(path, origin, |file| check_identity(name, file))
    }
}

pub(crate) fn check_identity(wanted: &AssemblyName, file: &AssemblyFile) -> Result<()> {
    let Some(part) = mismatch(wanted, &file.name) else { return Ok(()) };
    let advice = match part {
        "version" => "; rebuild against it, or add a <bindingRedirect> to the program's configuration",
        _ => "",
    };
    let reason = format!("'{}' is '{}', whose {part} does not match{advice}", file.label(), file.name);
    Err(BindError::new(ErrorKind::Mismatch, reason))
}

/// The part of `found` that keeps it from satisfying `wanted`. Without a key, any version will do; a retargetable
/// reference takes any publisher's (II.6.2.1.3).
pub(crate) fn mismatch(wanted: &AssemblyName, found: &AssemblyName) -> Option<&'static str> {
    let is_exact =
        matches!(wanted.token, PublicKeyToken::Token(_)) && !wanted.flags.contains(AssemblyFlags::RETARGETABLE);
    if !same_text(&wanted.name, &found.name) {
        Some("name")
    } else if wanted.culture.as_deref().is_some_and(|culture| !same_text(culture, found.culture_name())) {
        Some("culture")
    } else if is_exact && wanted.token != found.token {
        Some("public key")
    } else {
        (is_exact && wanted.version.is_some_and(|version| found.version != Some(version))).then_some("version")
    }
}

/// `path` relative to `base`, unless it leads outside.
fn inside(base: &Path, path: &Path) -> Option<PathBuf> {
    let mut relative = PathBuf::new();
    for component in path.strip_prefix(base).unwrap_or(path).components() {
        match component {
            Component::Normal(name) => relative.push(name),
            Component::CurDir => {}
            Component::ParentDir if relative.pop() => {}
            _ => return None,
        }
    }
    Some(relative)
}

/// The file at `relative`, in any letter case.
fn find_below(base: &Path, relative: &Path) -> Option<PathBuf> {
    let found =
        relative.iter().try_fold(base.to_owned(), |folder, name| ferrule_files::find_entry(&folder, name.to_str()?));
    found.filter(|path| path.is_file())
}
