//! The `<runtime>` and `<startup>` sections of an application, machine or publisher policy configuration file.

use std::borrow::Cow;
use std::fmt::Display;
use std::fs;
use std::ops::RangeInclusive;
use std::path::Path;

use ferrule_metadata::{AssemblyName, Version};
use roxmltree::{Document, Node};

use crate::assembly::same_text;
use crate::error::{At, if_present};
use crate::{BindError, Disallowed, Result};

#[derive(Clone, Default)]
pub(crate) struct Config {
    /// The file, for messages.
    pub source: String,
    pub dependents: Vec<Dependent>,
    pub private_paths: Vec<String>,
    /// Partial names, each with the full name that it stands for.
    pub qualified: Vec<(AssemblyName, AssemblyName)>,
    pub refuses_publisher_policy: bool,
    pub bypasses_strong_names: bool,
    pub allows_remote_code: bool,
    /// The versions in `<supportedRuntime>`, the preferred one first.
    pub runtimes: Vec<String>,
}

/// A `<dependentAssembly>`.
#[derive(Clone, Default)]
pub(crate) struct Dependent {
    identity: AssemblyName,
    redirects: Vec<(RangeInclusive<Version>, Version)>,
    code_bases: Vec<(Option<Version>, String)>,
    refuses_publisher_policy: bool,
}

/// Reports the first mistake in a configuration file, with its line.
pub fn check_config(source: &str, bytes: &[u8]) -> Result<()> {
    Config::parse(source, bytes).map(drop)
}

impl Config {
    /// An absent file is an empty configuration.
    pub fn load(path: &Path) -> Result<Config> {
        let bytes = if_present(fs::read(path).at(path))?;
        bytes.map_or_else(|| Ok(Config::default()), |bytes| Config::parse(&path.display().to_string(), &bytes))
    }

    pub fn parse(source: &str, bytes: &[u8]) -> Result<Config> {
        let mut config = Config { source: source.to_owned(), ..Config::default() };
        read_xml(source, bytes, |root| config.read(root))?;
        Ok(config)
    }

    /// Turns off what a host forbids its domain.
    pub fn disallow(&mut self, disallowed: Disallowed) {
        self.refuses_publisher_policy |= disallowed.publisher_policy;
        self.allows_remote_code &= !disallowed.code_download;
        if disallowed.redirects {
            self.dependents.iter_mut().for_each(|dependent| dependent.redirects.clear());
        }
    }

    /// The version that the first matching `<bindingRedirect>` gives.
    pub fn redirect(&self, name: &AssemblyName) -> Option<Version> {
        let version = name.version?;
        let mut redirects = self.about(name).flat_map(|dependent| &dependent.redirects);
        redirects.find(|(old, _)| old.contains(&version)).map(|&(_, new)| new)
    }

    /// The address in the first matching `<codeBase>`. Only a strong name's version counts.
    pub fn code_base(&self, name: &AssemblyName) -> Option<&str> {
        let mut code_bases = self.about(name).flat_map(|dependent| &dependent.code_bases);
        let fits = |version: &Option<Version>| !name.is_strong() || version.is_none() || *version == name.version;
        code_bases.find(|(version, _)| fits(version)).map(|(_, href)| href.as_str())
    }

    pub fn applies_publisher_policy(&self, name: &AssemblyName) -> bool {
        !self.refuses_publisher_policy && !self.about(name).any(|dependent| dependent.refuses_publisher_policy)
    }

    fn about(&self, name: &AssemblyName) -> impl Iterator<Item = &Dependent> {
        self.dependents.iter().filter(|Dependent { identity, .. }| {
            same_text(&identity.name, &name.name)
                && identity.token.bytes() == name.token.bytes()
                && identity.culture.as_deref().is_none_or(|culture| same_text(culture, name.culture_name()))
        })
    }

    fn read(&mut self, root: Node) -> Parsed<()> {
        if root.tag_name().name() != "configuration" {
            return Err(mistake(root, "the outermost element must be <configuration>"));
        }
        for section in elements(root) {
            match section.tag_name().name() {
                "runtime" => elements(section).try_for_each(|setting| self.read_setting(setting))?,
                "startup" => {
                    for runtime in elements(section).filter(|node| node.tag_name().name() == "supportedRuntime") {
                        self.runtimes.push(required(runtime, "version")?.to_owned());
                    }
                }
                "assemblyBinding" => return Err(mistake(section, "<assemblyBinding> is supported only in <runtime>")),
                "dependentAssembly" => return Err(misplaced(section)),
                name if name.eq_ignore_ascii_case("runtime") && elements(section).any(is_about_binding) => {
                    return Err(mistake(section, "this element is spelled <runtime>"));
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn read_setting(&mut self, setting: Node) -> Parsed<()> {
        match setting.tag_name().name() {
            "bypassTrustedAppStrongNames" => self.bypasses_strong_names = switch(setting, "enabled", "true", "false")?,
            "loadFromRemoteSources" => self.allows_remote_code = switch(setting, "enabled", "true", "false")?,
            "assemblyBinding" if setting.attribute("appliesTo").is_none_or(|runtime| runtime.starts_with("v4")) => {
                elements(setting).try_for_each(|binding| self.read_binding(binding))?;
            }
            "assemblyBinding" => {}
            _ if is_about_binding(setting) => return Err(misplaced(setting)),
            _ => {}
        }
        Ok(())
    }

    fn read_binding(&mut self, binding: Node) -> Parsed<()> {
        match binding.tag_name().name() {
            "dependentAssembly" => self.dependents.push(Dependent::read(binding)?),
            "probing" => self.private_paths.extend(split_paths(required(binding, "privatePath")?)),
            "publisherPolicy" => self.refuses_publisher_policy = !switch(binding, "apply", "yes", "no")?,
            "qualifyAssembly" => {
                let name = |attribute| required(binding, attribute)?.parse().map_err(|error| mistake(binding, error));
                self.qualified.push((name("partialName")?, name("fullName")?));
            }
            "supportPortability" => {}
            other => return Err(mistake(binding, format!("<{other}> is not allowed in <assemblyBinding>"))),
        }
        Ok(())
    }
}

impl Dependent {
    fn read(parent: Node) -> Parsed<Dependent> {
        let mut dependent = Dependent::default();
        for node in elements(parent) {
            let version = |text: &str| text.trim().parse::<Version>().map_err(|error| mistake(node, error));
            match node.tag_name().name() {
                "assemblyIdentity" if dependent.identity.name.is_empty() => dependent.identity = read_identity(node)?,
                "assemblyIdentity" => return Err(mistake(node, "each assembly needs its own <dependentAssembly>")),
                "bindingRedirect" => {
                    let old = required(node, "oldVersion")?;
                    let (low, high) = old.split_once('-').unwrap_or((old, old));
                    let old = version(low)?..=version(high)?;
                    if old.is_empty() {
                        return Err(mistake(node, "the range in oldVersion must start with the lower version"));
                    }
                    dependent.redirects.push((old, version(required(node, "newVersion")?)?));
                }
                "codeBase" => {
                    let href = required(node, "href")?.to_owned();
                    dependent.code_bases.push((node.attribute("version").map(version).transpose()?, href));
                }
                "publisherPolicy" => dependent.refuses_publisher_policy = !switch(node, "apply", "yes", "no")?,
                other => return Err(mistake(node, format!("<{other}> is not allowed in <dependentAssembly>"))),
            }
        }
        if dependent.identity.name.is_empty() && elements(parent).next().is_some() {
            return Err(mistake(parent, "<dependentAssembly> needs an <assemblyIdentity>"));
        }
        Ok(dependent)
    }
}

/// Unknown elements are other programs' settings, but one of these, in any letter case, was meant to take effect.
fn is_about_binding(node: Node) -> bool {
    const NAMES: &str = "assemblyBinding dependentAssembly assemblyIdentity bindingRedirect codeBase probing \
        publisherPolicy qualifyAssembly";
    NAMES.split(' ').any(|name| name.eq_ignore_ascii_case(node.tag_name().name()))
}

fn misplaced(node: Node) -> Mistake {
    mistake(node, "binding settings belong in <assemblyBinding>, spelled so, within <runtime>")
}

fn read_identity(node: Node) -> Parsed<AssemblyName> {
    const KNOWN: [&str; 6] = ["name", "publicKeyToken", "culture", "processorArchitecture", "type", "version"];
    if let Some(unknown) = node.attributes().find(|it| !KNOWN.iter().any(|known| known.eq_ignore_ascii_case(it.name())))
    {
        return Err(mistake(node, format!("<assemblyIdentity> has no attribute '{}'", unknown.name())));
    }
    let token = attribute(node, "publicKeyToken").filter(|token| !token.is_empty()).unwrap_or("null");
    let keyed: AssemblyName = format!("x, PublicKeyToken={token}")
        .parse()
        .map_err(|_| mistake(node, format!("the publicKeyToken '{token}' must be 16 hexadecimal digits, or null")))?;
    let culture = attribute(node, "culture").map(|name| if name.eq_ignore_ascii_case("neutral") { "" } else { name });
    Ok(AssemblyName {
        culture: culture.map(str::to_owned),
        token: keyed.token,
        ..AssemblyName::simple(required(node, "name")?)
    })
}

/// The folders in a `privatePath`.
pub(crate) fn split_paths(list: &str) -> impl Iterator<Item = String> {
    list.split(';').map(|path| path.trim().replace('\\', "/")).filter(|path| !path.is_empty())
}

/// The text of a file that people edit.
pub(crate) fn decode<'a>(source: &str, bytes: &'a [u8]) -> Result<Cow<'a, str>> {
    let (text, encoding, malformed) = encoding_rs::UTF_8.decode(bytes);
    if malformed {
        return Err(BindError::refused(format!("{source}: this is not {} text; save it as UTF-8", encoding.name())));
    }
    Ok(text)
}

/// Hands a file's outermost element to `read`, and gives a mistake its place.
pub(crate) fn read_xml<T>(source: &str, bytes: &[u8], read: impl FnOnce(Node) -> Parsed<T>) -> Result<T> {
    let text = decode(source, bytes)?;
    let document = Document::parse(&text).map_err(|error| {
        BindError::refused(format!("{source}({},{}): malformed XML: {error}", error.pos().row, error.pos().col))
    })?;
    read(document.root_element()).map_err(|Mistake(offset, message)| {
        let place = document.text_pos_at(offset);
        BindError::refused(format!("{source}({},{}): {message}", place.row, place.col))
    })
}

/// An offset in the text, and what is wrong there.
pub(crate) struct Mistake(usize, String);

pub(crate) type Parsed<T> = std::result::Result<T, Mistake>;

pub(crate) fn mistake(node: Node, message: impl Display) -> Mistake {
    Mistake(node.range().start, message.to_string())
}

pub(crate) fn elements<'a, 'input>(parent: Node<'a, 'input>) -> impl Iterator<Item = Node<'a, 'input>> {
    parent.children().filter(Node::is_element)
}

pub(crate) fn attribute<'a>(node: Node<'a, '_>, name: &str) -> Option<&'a str> {
    node.attributes().find(|attribute| attribute.name().eq_ignore_ascii_case(name)).map(|found| found.value().trim())
}

pub(crate) fn required<'a>(node: Node<'a, '_>, name: &str) -> Parsed<&'a str> {
    attribute(node, name)
        .ok_or_else(|| mistake(node, format!("<{}> needs the attribute {name}", node.tag_name().name())))
}

pub(crate) fn switch(node: Node, name: &str, on: &str, off: &str) -> Parsed<bool> {
    match required(node, name)?.to_ascii_lowercase() {
        value if value == on || value == off => Ok(value == on),
        value => Err(mistake(node, format!("{name} must be \"{on}\" or \"{off}\", not \"{value}\""))),
    }
}
