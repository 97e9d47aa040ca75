//! Turning flags into the options of a compilation.

use std::path::Path;

use anyhow::{Context, Result, bail};
use ferrule_core::{Options, Platform, Resource, Target, WarningPolicy};
use ferrule_emitter::win32;

use super::keys;
use crate::files;
use crate::flags::{Arguments, Given};

const LANGUAGE_SETTINGS: &[&str] =
    &["rootnamespace", "imports", "optionstrict", "optionexplicit", "optioninfer", "optioncompare"];

const TARGETS: &[(&str, Target)] =
    &[("exe", Target::Exe), ("winexe", Target::WinExe), ("library", Target::Library), ("module", Target::Module)];

const PLATFORMS: &[(&str, Platform)] = &[
    ("anycpu", Platform::AnyCpu),
    ("anycpu32bitpreferred", Platform::AnyCpu32BitPreferred),
    ("x86", Platform::X86),
    ("x64", Platform::X64),
    ("arm64", Platform::Arm64),
];

/// Everything but the module's name and the public key.
pub fn from_flags(arguments: &Arguments) -> Result<Options> {
    if arguments.is_on("doc") {
        eprintln!("warning: /doc is not supported, so no XML documentation is written");
    }
    let target = arguments.choice("target", TARGETS)?;
    let setting = |given: &Given| {
        (given.name.to_owned(), given.value.clone().unwrap_or_else(|| if given.on { "+" } else { "-" }.to_owned()))
    };
    Ok(Options {
        target,
        platform: arguments.choice("platform", PLATFORMS)?,
        main_type: arguments.value("main").map(str::to_owned),
        defines: arguments.values("define").map(str::to_owned).collect(),
        allow_unsafe: arguments.is_on("unsafe"),
        check_overflow: arguments.switch("checked").or(arguments.switch("removeintchecks").map(|remove| !remove)),
        optimize: arguments.is_on("optimize"),
        debug: arguments.wants_pdb(),
        resources: resources(arguments)?,
        win32_resources: win32_resources(arguments, target == Target::Library)?,
        key_loader: Some(Box::new(|source| keys::public_key(source).map_err(|error| error.root_cause().to_string()))),
        clock: files::build_time()?,
        language_settings: arguments
            .given
            .iter()
            .filter(|given| LANGUAGE_SETTINGS.contains(&given.name))
            .map(setting)
            .collect(),
        warnings: warning_policy(arguments),
        ..Options::default()
    })
}

fn warning_policy(arguments: &Arguments) -> WarningPolicy {
    let mut policy = WarningPolicy { silence_all: arguments.value("warn") == Some("0"), ..WarningPolicy::default() };
    for given in &arguments.given {
        // Codes of other tools' warnings, which scripts also list, name nothing here.
        let codes = given.value.iter().flat_map(|list| list.split([',', ';', ' ']));
        let numbers = codes.filter_map(|code| {
            code.to_ascii_uppercase().trim_start_matches("CS").trim_start_matches("BC").parse::<u32>().ok()
        });
        match (given.name, given.value.is_some()) {
            ("nowarn", true) => policy.silenced.extend(numbers),
            ("nowarn", false) => policy.silence_all = given.on,
            ("warnaserror", true) => policy.is_error.extend(numbers.map(|number| (number, given.on))),
            ("warnaserror", false) => (policy.all_are_errors, policy.is_error) = (given.on, Vec::new()),
            _ => {}
        }
    }
    policy
}

fn resources(arguments: &Arguments) -> Result<Vec<Resource>> {
    let mut resources: Vec<Resource> = Vec::new();
    for given in arguments.given.iter().filter(|given| matches!(given.name, "resource" | "linkresource")) {
        let mut parts = given.value.as_deref().unwrap_or_default().split(',');
        let path = files::locate(Path::new(parts.next().unwrap_or_default()));
        let file_name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let name = parts.next().filter(|name| !name.is_empty()).unwrap_or(&file_name).to_owned();
        let is_public = match parts.next().map(str::to_ascii_lowercase).as_deref() {
            None | Some("public") => true,
            Some("private") => false,
            Some(other) => bail!("a resource is public or private, not '{other}'"),
        };
        if resources.iter().any(|earlier| earlier.name == name) {
            bail!("the resource name '{name}' is used twice");
        }
        resources.push(Resource {
            name,
            data: files::read(&path)?,
            is_public,
            linked_file: (given.name == "linkresource").then_some(file_name),
        });
    }
    Ok(resources)
}

/// What `/win32res`, `/win32icon` and `/win32manifest` name.
pub fn win32_resources(arguments: &Arguments, is_library: bool) -> Result<Vec<win32::Resource>> {
    let mut resources = Vec::new();
    for flag in ["win32res", "win32icon", "win32manifest"] {
        let Some(path) = arguments.value(flag) else { continue };
        let bytes = files::read(Path::new(path))?;
        let parsed = match flag {
            "win32res" => win32::parse_res(&bytes),
            "win32icon" => win32::parse_icon(&bytes),
            _ => Ok(vec![win32::Resource::manifest(&bytes, is_library)]),
        };
        resources.extend(parsed.with_context(|| format!("cannot use '{path}' for /{flag}"))?);
    }
    Ok(resources)
}
