//! The administrator's policy, which maps what is known of an assembly's origin to what it may do.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use ferrule_metadata::AssemblyName;
use ferrule_signing::Verdict;
use ferrule_signing::authenticode::{self, Status};
use percent_encoding::percent_decode_str;
use roxmltree::Node;

use crate::assembly::same_text;
use crate::config::{Parsed, attribute, elements, mistake, read_xml, required, switch};
use crate::download::normalize;
use crate::error::{At, if_present};
use crate::{AssemblyFile, Binder, Home, Origin, Result};

/// What sandboxed code may do besides compute and use the console.
#[derive(Clone, Debug, Default)]
pub struct Sandbox {
    /// The files, and the folders with all below them, that it may read. Paths are absolute.
    pub readable: Vec<String>,
    /// Those that it may write, create and delete.
    pub writable: Vec<String>,
    /// The environment variables that it may read.
    pub variables: Vec<String>,
}

/// The `<grant>` elements, of which the first that matches decides.
#[derive(Default)]
pub(crate) struct SecurityPolicy(Vec<Grant>);

struct Grant {
    /// All of them have to hold.
    conditions: Vec<Condition>,
    /// `None` for full trust.
    rights: Option<Sandbox>,
}

enum Condition {
    Folder(PathBuf),
    Url(String),
    Name(String),
    /// A name that has only the token of a key.
    Key(AssemblyName),
    /// The subject of a certificate that leads to a trusted root.
    Publisher(String),
}

impl Binder {
    /// What the policy limits an assembly to; `None` if it sets no limit.
    pub fn rights(&self, file: &AssemblyFile) -> Result<Option<Sandbox>> {
        // It has no origin, and is as trusted as the code that loads it.
        if file.origin == Origin::Memory {
            return Ok(None);
        }
        let policy = self.security_policy.get_or_init(|| SecurityPolicy::load(&self.home.security_policy()));
        'grants: for grant in &policy.as_ref().map_err(Clone::clone)?.0 {
            for condition in &grant.conditions {
                if !condition.holds(file, &self.home)? {
                    continue 'grants;
                }
            }
            return Ok(grant.rights.clone());
        }
        Ok(None)
    }
}

impl SecurityPolicy {
    fn load(path: &Path) -> Result<SecurityPolicy> {
        let Some(bytes) = if_present(fs::read(path).at(path))? else { return Ok(SecurityPolicy::default()) };
        read_xml(&path.display().to_string(), &bytes, |root| match root.tag_name().name() {
            "policy" => elements(root).map(Grant::read).collect::<Parsed<_>>().map(SecurityPolicy),
            _ => Err(mistake(root, "the outermost element must be <policy>")),
        })
    }
}

impl Grant {
    fn read(node: Node) -> Parsed<Grant> {
        if node.tag_name().name() != "grant" {
            return Err(mistake(node, "<policy> holds only <grant> elements"));
        }
        let given = node.attributes().filter(|given| !given.name().eq_ignore_ascii_case("fullTrust"));
        let conditions = given.map(|given| Condition::read(node, given.name())).collect::<Parsed<_>>()?;
        let is_full = attribute(node, "fullTrust").is_some() && switch(node, "fullTrust", "true", "false")?;
        let mut rights = Sandbox::default();
        for right in elements(node) {
            match right.tag_name().name() {
                "read" => rights.readable.push(absolute(right, "path")?.to_owned()),
                "write" => rights.writable.push(absolute(right, "path")?.to_owned()),
                "environment" => rights.variables.push(required(right, "name")?.to_owned()),
                other => return Err(mistake(right, format!("<{other}> is not allowed in <grant>"))),
            }
        }
        Ok(Grant { conditions, rights: (!is_full).then_some(rights) })
    }
}

impl Condition {
    fn read(grant: Node, name: &str) -> Parsed<Condition> {
        let value = required(grant, name)?;
        Ok(match &*name.to_ascii_lowercase() {
            "folder" => Condition::Folder(fs::canonicalize(absolute(grant, name)?).unwrap_or_else(|_| value.into())),
            "url" => match value.trim_end_matches(['*', '/']) {
                start if start.contains('*') => return Err(mistake(grant, "a url may have * only at its end")),
                "" => Condition::Url(String::new()),
                start => Condition::Url(comparable(start).map_err(|error| mistake(grant, error))?),
            },
            "name" => Condition::Name(value.to_owned()),
            "publickeytoken" => {
                let keyed = format!("x, PublicKeyToken={value}").parse().ok().filter(AssemblyName::is_strong);
                Condition::Key(keyed.ok_or_else(|| mistake(grant, "a publicKeyToken is 16 hexadecimal digits"))?)
            }
            "publisher" => Condition::Publisher(value.to_owned()),
            _ => return Err(mistake(grant, format!("<grant> has no attribute '{name}'"))),
        })
    }

    fn holds(&self, file: &AssemblyFile, home: &Home) -> Result<bool> {
        Ok(match self {
            Condition::Folder(folder) => file
                .path
                .as_ref()
                .is_some_and(|path| fs::canonicalize(path).as_ref().unwrap_or(path).starts_with(folder)),
            Condition::Url(start) => match &file.origin {
                Origin::Download(address) => is_below(&comparable(address)?, start),
                _ => false,
            },
            Condition::Name(name) => same_text(name, &file.name.name),
            // The skip list lets a file load, but earns it nothing.
            Condition::Key(keyed) => keyed.token == file.name.token && file.verdict()? == Verdict::Valid,
            Condition::Publisher(subject) => publisher(file, home)?.is_some_and(|found| same_text(&found, subject)),
        })
    }
}

fn absolute<'a>(node: Node<'a, '_>, name: &str) -> Parsed<&'a str> {
    let relative = || mistake(node, format!("the {name} must be absolute"));
    Some(required(node, name)?).filter(|path| Path::new(path).is_absolute()).ok_or_else(relative)
}

/// One spelling for the many that lead to a place.
fn comparable(address: &str) -> Result<String> {
    let address = normalize(address.split(['?', '#']).next().unwrap_or(address))?;
    Ok(percent_decode_str(address.trim_end_matches('/')).decode_utf8_lossy().into_owned())
}

fn is_below(address: &str, start: &str) -> bool {
    let parts = address.split_at_checked(start.len());
    parts.is_some_and(|(head, rest)| {
        head.eq_ignore_ascii_case(start) && (start.is_empty() || rest.is_empty() || rest.starts_with('/'))
    })
}

/// Who signed the file, if `chktrust` would trust the signature.
fn publisher(file: &AssemblyFile, home: &Home) -> Result<Option<String>> {
    let report = authenticode::verify(file.module.bytes(), &home.trusted_roots()?, SystemTime::now()).ok().flatten();
    Ok(report.filter(|report| report.status == Status::Trusted).map(|report| report.publisher))
}
