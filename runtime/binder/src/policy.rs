//! Version policy: the application's configuration, then the publisher's, then the machine's, each applied to the
//! result of the one before.

use ferrule_metadata::{AssemblyName, ManifestResourceId};

use crate::binder::Attempt;
use crate::config::Config;
use crate::{AssemblyFile, BindError, Result};

/// The name to look for, and where a configuration says that it is.
pub(crate) struct Target {
    pub name: AssemblyName,
    pub code_base: Option<String>,
}

impl Attempt<'_> {
    pub(crate) fn apply_policy(&mut self, name: &AssemblyName) -> Result<Target> {
        let application = &self.binder.config;
        let mut target = Target { name: name.clone(), code_base: None };
        if name.is_strong() && name.version.is_some() {
            self.redirect(application, &mut target);
            if !application.applies_publisher_policy(name) {
                self.note(format!("{} turns publisher policy off", application.source));
            } else if let Some(publisher) = self.publisher_policy(&target.name)? {
                self.redirect(&publisher, &mut target);
            }
            self.redirect(self.binder.machine_config()?, &mut target);
            if target.name.version == name.version {
                self.note("no policy changes the version".into());
            }
        }
        if target.code_base.is_none() {
            let machine = self.binder.machine_config()?;
            let code_base = application.code_base(&target.name).or_else(|| machine.code_base(&target.name));
            target.code_base = code_base.map(str::to_owned);
        }
        Ok(target)
    }

    /// The file that settles the version has the first say on its code base.
    fn redirect(&mut self, config: &Config, target: &mut Target) {
        if let (Some(old), Some(new)) = (target.name.version, config.redirect(&target.name)) {
            self.note(format!("{} redirects version {old} to {new}", config.source));
            target.name.version = Some(new);
            target.code_base = config.code_base(&target.name).map(str::to_owned);
        }
    }

    /// The configuration in the newest `policy.MAJOR.MINOR.NAME` that the same publisher has in the GAC.
    fn publisher_policy(&mut self, name: &AssemblyName) -> Result<Option<Config>> {
        let Some(gac) = self.binder.gac()? else { return Ok(None) };
        let version = name.version.unwrap_or_default();
        let pattern = AssemblyName {
            culture: Some(name.culture_name().to_owned()),
            token: name.token,
            ..AssemblyName::simple(format!("policy.{}.{}.{}", version.major, version.minor, name.name))
        };
        let Some(newest) = gac.list(Some(&pattern))?.pop() else { return Ok(None) };
        self.binder.open_stored(gac, &newest.name)?.map(|policy| read_policy(&policy)).transpose()
    }
}

/// A policy assembly links its configuration file, or embeds it.
fn read_policy(policy: &AssemblyFile) -> Result<Config> {
    let source = format!("the publisher policy '{}'", policy.name);
    if let Some((file, _)) = policy.files()?.into_iter().find(|(_, is_module)| !is_module) {
        return Config::parse(&source, &policy.read_file(file)?.1);
    }
    let embedded = policy.module.rows::<ManifestResourceId>().find_map(|resource| resource.data().ok().flatten());
    Config::parse(&source, embedded.ok_or_else(|| BindError::refused(format!("{source} holds no configuration")))?)
}
