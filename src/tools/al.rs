//! `al`: the assembly linker.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, bail, ensure};
use ferrule_binder::{AssemblyFile, Home};
use ferrule_emitter::{ImageKind, ImageOptions};
use ferrule_files::folder_of;
use ferrule_linker::{Description, Input, Link, Resource, Settings};
use ferrule_metadata::{AssemblyFlags, AssemblyName, CliFlags, Module, Version, pe};
use ferrule_signing::{HashAlgorithm, Signer};

use crate::compile::options::win32_resources;
use crate::files;
use crate::flags::{Arguments, Flag, Given, Syntax, Tool};

pub const TOOL: Tool = Tool {
    name: "al",
    summary: "Link modules and resources into an assembly",
    usage: "/out:FILE [flags] [MODULE[,COPY]...]",
    examples: &[
        "al Start.netmodule Words.netmodule /t:exe /main:Tool.Start.Main /out:tool.exe",
        "al /merge Start.netmodule Words.netmodule /t:exe /out:tool.exe",
        "al /embed:Strings.de.resources /culture:de /template:app.exe /out:de/app.resources.dll",
        "al /link:policy.config /keyfile:key.snk /version:1.0.0.0 /out:policy.1.0.Clock.dll",
    ],
    syntax: Syntax::Classic,
    flags: &[FLAGS],
    run,
};

const FLAGS: &[Flag] = &[
    Flag::value(&["out"], "FILE", "The file to write, which also names the assembly"),
    Flag::value(&["target", "t"], "KIND", "library (the default), exe or winexe"),
    Flag::value(&["main"], "TYPE.METHOD", "The entry point (default: the only Main)"),
    Flag::switch(&["merge"], "Join the modules, and their PDBs, into one file"),
    Flag::value(&["embed", "embedresource"], "FILE[,NAME[,private]]", "Embed a resource"),
    Flag::value(&["link", "linkresource"], "FILE[,NAME[,COPY[,private]]]", "Name a resource that stays a file"),
    Flag::value(&["version", "v"], "VERSION", "The assembly's version, which may end in *"),
    Flag::value(&["culture", "c"], "NAME", "Make a satellite for this culture"),
    Flag::value(&["template"], "ASSEMBLY", "Take the version and descriptions from another assembly"),
    Flag::value(&["keyfile", "keyf"], "FILE", "Give the assembly a strong name"),
    Flag::value(&["keyname", "keyn", "keycontainer"], "NAME", "The same, with a key installed by sn -i"),
    Flag::switch(&["delaysign", "delay"], "Use only the public key, and leave room for the signature"),
    Flag::value(&["algid"], "ID", "The hash of the other files: 0x8004 (SHA-1, the default) or 0x800c (SHA-256)"),
    Flag::value(&["flags"], "NUMBER", "The assembly's flags, such as 0x100 for retargetable"),
    Flag::value(&["platform"], "CPU", "anycpu (the default), anycpu32bitpreferred, x86, x64, arm or arm64"),
    Flag::value(&["company", "comp"], "TEXT", "The company"),
    Flag::value(&["configuration", "config"], "TEXT", "The build configuration"),
    Flag::value(&["copyright", "copy"], "TEXT", "The copyright"),
    Flag::value(&["description", "descr"], "TEXT", "The description"),
    Flag::value(&["fileversion"], "VERSION", "The file version (default: the assembly's)"),
    Flag::value(&["product", "prod"], "TEXT", "The product"),
    Flag::value(&["productversion", "productv"], "TEXT", "The product version (default: the file version)"),
    Flag::value(&["title"], "TEXT", "The title"),
    Flag::value(&["trademark", "trade"], "TEXT", "The trademark"),
    Flag::value(&["win32icon"], "FILE", "Embed an icon"),
    Flag::value(&["win32res"], "FILE", "Embed a compiled Win32 resource file"),
    Flag::value(&["evidence", "e"], "FILE", ""),
    Flag::value(&["baseaddress", "base"], "ADDRESS", ""),
    Flag::value(&["bugreport"], "FILE", ""),
    Flag::value(&["subsystemversion"], "VERSION", ""),
    Flag::switch(&["deterministic"], ""),
    Flag::switch(&["fullpaths"], ""),
    Flag::switch(&["highentropyva"], ""),
    Flag::switch(&["nologo"], ""),
];

const DESCRIPTIONS: [(&str, Description); 9] = [
    ("company", Description::Company),
    ("configuration", Description::Configuration),
    ("copyright", Description::Copyright),
    ("description", Description::Description),
    ("fileversion", Description::FileVersion),
    ("product", Description::Product),
    ("productversion", Description::InformationalVersion),
    ("title", Description::Title),
    ("trademark", Description::Trademark),
];

const TARGETS: &[(&str, ImageKind)] = &[
    ("library", ImageKind::Library),
    ("lib", ImageKind::Library),
    ("exe", ImageKind::Console),
    ("winexe", ImageKind::Windowed),
    ("win", ImageKind::Windowed),
];

const PLATFORMS: &[(&str, (u16, CliFlags))] = &[
    ("anycpu", (pe::MACHINE_I386, CliFlags::empty())),
    ("anycpu32bitpreferred", (pe::MACHINE_I386, CliFlags::REQUIRES_32_BIT.union(CliFlags::PREFERS_32_BIT))),
    ("x86", (pe::MACHINE_I386, CliFlags::REQUIRES_32_BIT)),
    ("x64", (pe::MACHINE_AMD64, CliFlags::empty())),
    ("arm", (pe::MACHINE_ARM, CliFlags::empty())),
    ("arm64", (pe::MACHINE_ARM64, CliFlags::empty())),
];

/// A file that goes into the assembly, and where the user asked to have it copied.
struct Part {
    path: PathBuf,
    copy: Option<PathBuf>,
    bytes: Vec<u8>,
}

impl Part {
    fn read(path: &str, copy: Option<&str>) -> Result<Part> {
        let path = files::locate(Path::new(path));
        Ok(Part { bytes: files::read(&path)?, path, copy: copy.filter(|copy| !copy.is_empty()).map(files::portable) })
    }

    fn destination(&self) -> &Path {
        self.copy.as_ref().unwrap_or(&self.path)
    }
}

/// What is to be done about the inputs once the link has succeeded.
#[derive(Default)]
struct Inputs {
    all: Vec<PathBuf>,
    /// The files that the manifest lists.
    listed: Vec<PathBuf>,
    copies: Vec<(PathBuf, Vec<u8>)>,
}

impl Inputs {
    fn note(&mut self, part: &Part, is_listed: bool) {
        self.all.push(part.path.clone());
        self.listed.extend(is_listed.then(|| part.destination().to_owned()));
        let copy = part.copy.clone().filter(|copy| !files::are_same(copy, &part.path));
        self.copies.extend(copy.map(|copy| (copy, part.bytes.clone())));
    }
}

fn run(arguments: &Arguments) -> Result<ExitCode> {
    let out = files::portable(arguments.value("out").context("name the file to write with /out")?);
    let named = ["win32res", "win32icon", "keyfile"].into_iter().filter_map(|flag| arguments.value(flag));
    let all = named.map(|path| files::locate(path.as_ref())).chain(arguments.response_files.clone()).collect();
    let mut inputs = Inputs { all, ..Inputs::default() };
    let link = plan(arguments, &out, &mut inputs)?;
    let linked = ferrule_linker::link(&link)?;
    warn_if_never_found(&link);

    let pdb_path = out.with_extension("pdb");
    let copies = inputs.copies.iter().map(|(path, _)| path);
    let written = copies.chain([&out]).chain(linked.pdb.as_ref().map(|_| &pdb_path));
    let replaced: HashSet<_> = written.filter_map(|path| path.canonicalize().ok()).collect();
    let is_output = |input: &&PathBuf| input.canonicalize().is_ok_and(|real| replaced.contains(&real));
    if let Some(input) = inputs.all.iter().find(is_output) {
        bail!("'{}' is an input, so the output will not be written over it", input.display());
    }
    fs::create_dir_all(folder_of(&out)).with_context(|| format!("cannot make the folder of '{}'", out.display()))?;
    inputs.copies.iter().try_for_each(|(path, bytes)| files::write(path, bytes))?;
    linked.pdb.iter().try_for_each(|pdb| files::write(&pdb_path, pdb))?;
    files::write(&out, &linked.image)?;
    for stray in inputs.listed.iter().filter(|path| !files::are_same(folder_of(path), folder_of(&out))) {
        eprintln!("al: warning: '{}' is part of the assembly; copy it beside '{}'", stray.display(), out.display());
    }
    Ok(ExitCode::SUCCESS)
}

fn plan(arguments: &Arguments, out: &Path, inputs: &mut Inputs) -> Result<Link> {
    ensure!(arguments.value("evidence").is_none(), "/evidence is not supported: version 4 ignores such evidence");
    let merge = arguments.is_on("merge");
    let modules = arguments.operands.iter().map(|it| read_module(it, merge, inputs)).collect::<Result<Vec<_>>>()?;
    let resources = arguments.given.iter().filter(|given| matches!(given.name, "embed" | "link"));
    let resources = resources.map(|given| read_resource(given, inputs)).collect::<Result<Vec<_>>>()?;
    ensure!(!modules.is_empty() || !resources.is_empty(), "there is nothing to link: name a module, /embed or /link");

    let template =
        arguments.value("template").map(|path| AssemblyFile::open(&files::locate(Path::new(path)))).transpose()?;
    inputs.all.extend(template.iter().filter_map(|template| template.path.clone()));
    let settings = settings(arguments, &modules, template.as_ref())?;
    let name = AssemblyName {
        version: Some(Version::from_pattern(settings.version.as_deref().unwrap_or("0"), files::build_time()?)?),
        culture: settings.culture.clone().filter(|culture| !culture.eq_ignore_ascii_case("neutral")),
        flags: AssemblyFlags::from_bits_retain(settings.flags.unwrap_or(0)),
        ..AssemblyName::simple(out.file_stem().unwrap_or_default().to_string_lossy())
    };
    if policy_subject(&name).is_some() {
        // The binder reads the first linked file, or else the first embedded one.
        let configuration = resources.iter().find(|resource| resource.linked_as.is_some()).or(resources.first());
        configuration.map(|resource| ferrule_binder::check_config(&resource.name, &resource.bytes)).transpose()?;
    }
    let signer = signer(&settings, template.as_ref())?;
    let key = signer.as_ref().map(Signer::public_key);
    if let Some(template) = template.filter(|it| it.name.is_strong() && key != Some(&it.name.public_key[..])) {
        eprintln!(
            "al: warning: '{}' has a strong name, so it loads only satellites with its key; name that with /keyfile",
            template.label()
        );
    }
    let hash_id = settings.hash_algorithm.unwrap_or(0);
    Ok(Link {
        file_name: file_name(out),
        signer,
        hash: HashAlgorithm::from_id(hash_id)
            .with_context(|| format!("the hash algorithm {hash_id:#x} is not supported"))?,
        main: arguments.value("main").map(str::to_owned),
        image: image_options(arguments)?,
        descriptions: settings.descriptions,
        name,
        modules,
        resources,
        merge,
    })
}

/// The `NAME` of `policy.MAJOR.MINOR.NAME`.
fn policy_subject(name: &AssemblyName) -> Option<&str> {
    let [word, major, minor, subject] = name.name.splitn(4, '.').collect::<Vec<_>>()[..] else { return None };
    (word.eq_ignore_ascii_case("policy") && is_number(major) && is_number(minor)).then_some(subject)
}

fn is_number(text: &str) -> bool {
    text.parse::<u16>().is_ok()
}

/// Satellites and policies are found by their names, so a wrong one is ignored at run time without a word.
fn warn_if_never_found(link: &Link) {
    let (file, culture) = (&link.file_name, link.name.culture_name());
    if let Some(subject) = policy_subject(&link.name) {
        if subject.split_once('.').is_some_and(|(first, _)| is_number(first)) {
            eprintln!("al: warning: a publisher policy is named policy.MAJOR.MINOR.NAME.dll, with only two numbers");
        }
        if link.signer.is_none() {
            eprintln!("al: warning: a publisher policy applies only if it has the key of '{subject}'; add /keyfile");
        }
    }
    let ends = |name: &str, end: &str| name.to_lowercase().ends_with(&end.to_lowercase());
    let tables: Vec<_> =
        link.resources.iter().filter(|it| !culture.is_empty() && ends(&it.name, ".resources")).collect();
    if !tables.is_empty() && !ends(&link.name.name, ".resources") {
        eprintln!("al: warning: ResourceManager seeks a satellite as {culture}/PROGRAM.resources.dll, not '{file}'");
    }
    for Resource { name, .. } in tables.into_iter().filter(|it| !ends(&it.name, &format!(".{culture}.resources"))) {
        eprintln!("al: warning: ResourceManager will not find '{name}', as it does not end in .{culture}.resources");
    }
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

fn read_module(operand: &str, merge: bool, inputs: &mut Inputs) -> Result<Input> {
    let part = match operand.split_once(',').filter(|_| !Path::new(operand).exists()) {
        Some((path, copy)) => Part::read(path, Some(copy))?,
        None => Part::read(operand, None)?,
    };
    inputs.note(&part, !merge);
    let (file_name, Part { path, bytes, .. }) = (file_name(part.destination()), part);
    let module = Module::parse(bytes).with_context(|| format!("'{}' is not a module", path.display()))?;
    let pdb = if merge { read_pdb(&module, &path)? } else { None };
    inputs.all.extend(pdb.as_ref().and_then(|_| files::find(&path.with_extension("pdb"))));
    Ok(Input { file_name, module, pdb })
}

fn read_pdb(module: &Module, path: &Path) -> Result<Option<Module>> {
    let Some(pdb_path) = files::find(&path.with_extension("pdb")) else { return Ok(None) };
    let Some((id, _)) = module.pdb_link()? else { return Ok(None) };
    let pdb = Module::parse_metadata(files::read(&pdb_path)?).ok().filter(|pdb| pdb.pdb_id() == Some(id));
    if pdb.is_none() {
        eprintln!("al: warning: '{}' is not the portable PDB of this build, and is left out", pdb_path.display());
    }
    Ok(pdb)
}

fn read_resource(given: &Given, inputs: &mut Inputs) -> Result<Resource> {
    let is_linked = given.name == "link";
    let mut fields = given.value.as_deref().unwrap_or_default().split(',').map(|field| field.trim_matches('"'));
    let (path, name) = (fields.next().unwrap_or_default(), fields.next().filter(|name| !name.is_empty()));
    let part = Part::read(path, if is_linked { fields.next() } else { None })?;
    inputs.note(&part, is_linked);
    let is_public = match fields.next().map(str::to_ascii_lowercase).as_deref() {
        None | Some("public") => true,
        Some("private") => false,
        Some(other) => bail!("a resource is public or private, not '{other}'"),
    };
    let own_name = file_name(part.destination());
    let name = name.map_or_else(|| own_name.clone(), str::to_owned);
    Ok(Resource { name, is_public, linked_as: is_linked.then_some(own_name), bytes: part.bytes })
}

/// Flags win over the modules' attributes, and those over the template.
fn settings(arguments: &Arguments, modules: &[Input], template: Option<&AssemblyFile>) -> Result<Settings> {
    let mut settings = Settings::of_modules(modules)?;
    if let Some(template) = template {
        let mut inherited = Settings::of_template(&template.module)?;
        inherited.descriptions.append(&mut settings.descriptions);
        (settings.version, settings.descriptions) = (settings.version.or(inherited.version), inherited.descriptions);
    }
    let text = |flag| arguments.value(flag).map(str::to_owned);
    settings.descriptions.extend(DESCRIPTIONS.into_iter().filter_map(|(flag, kind)| Some((kind, text(flag)?))));
    if text("keyfile").or(text("keyname")).is_some() {
        (settings.key_file, settings.key_name) = (text("keyfile"), text("keyname"));
    }
    Ok(Settings {
        version: text("version").or(settings.version),
        culture: text("culture").or(settings.culture),
        delay_sign: arguments.switch("delaysign").or(settings.delay_sign),
        flags: hexadecimal(arguments, "flags")?.or(settings.flags),
        hash_algorithm: hexadecimal(arguments, "algid")?.or(settings.hash_algorithm),
        ..settings
    })
}

fn hexadecimal(arguments: &Arguments, flag: &str) -> Result<Option<u32>> {
    let parse = |text: &str| {
        let digits = text.strip_prefix("0x").or(text.strip_prefix("0X")).unwrap_or(text);
        u32::from_str_radix(digits, 16).with_context(|| format!("/{flag} takes a hexadecimal number, not '{text}'"))
    };
    arguments.value(flag).map(parse).transpose()
}

fn signer(settings: &Settings, template: Option<&AssemblyFile>) -> Result<Option<Signer>> {
    let is_delayed = settings.delay_sign == Some(true);
    let strong_template = template.filter(|template| template.name.is_strong());
    let named = |name: &Option<String>| name.clone().filter(|name| !name.is_empty());
    let (label, key) = match (named(&settings.key_file), named(&settings.key_name), strong_template) {
        (Some(file), ..) => (file.clone(), files::read(Path::new(&file))?),
        (_, Some(container), _) => (container.clone(), super::sn::read_container(&Home::from_env(), &container)?),
        (.., Some(template)) if is_delayed => (template.label(), template.name.public_key.clone()),
        _ if is_delayed => bail!("delay signing needs a public key; add /keyfile"),
        _ => return Ok(None),
    };
    let signer = if is_delayed { Signer::delayed(&key) } else { Signer::immediate(&key) };
    signer.map(Some).with_context(|| format!("cannot sign with '{label}'"))
}

fn image_options(arguments: &Arguments) -> Result<ImageOptions> {
    let (machine, flags) = arguments.choice("platform", PLATFORMS)?;
    let kind = arguments.choice("target", TARGETS)?;
    Ok(ImageOptions {
        kind,
        machine,
        flags: flags | CliFlags::IL_ONLY,
        image_base: hexadecimal(arguments, "baseaddress")?.map(|address| u64::from(address) & !0xffff),
        win32_resources: win32_resources(arguments, kind == ImageKind::Library)?,
        ..ImageOptions::default()
    })
}
