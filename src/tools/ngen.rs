//! `ngen`: the cache of native images.

use std::path::Path;
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use ferrule_binder::{AssemblyFile, Binder, Bound, Home, Setup, matches_pattern};
use ferrule_image::Image;
use ferrule_metadata::AssemblyName;
use ferrule_ngen::{Cache, Entry};

use crate::files;
use crate::flags::{Arguments, Flag, Syntax, Tool};

pub const TOOL: Tool = Tool {
    name: "ngen",
    summary: "Compile assemblies ahead of time, so that they start sooner",
    usage: "install FILE|NAME...\nuninstall FILE|NAME...\ndisplay [FILE|NAME]\nupdate",
    examples: &["ngen install app.exe", "ngen install Plugin.dll /execonfig:host.exe", "ngen uninstall app"],
    syntax: Syntax::Classic,
    flags: &[&[
        Flag::value(&["execonfig"], "PROGRAM", "Bind references as this program would"),
        Flag::value(&["appbase"], "FOLDER", "Bind references from this folder"),
        Flag::switch(&["silent"], "Print no confirmation"),
        Flag::switch(&["nologo"], ""),
        Flag::switch(&["verbose"], ""),
    ]],
    run,
};

fn run(arguments: &Arguments) -> Result<ExitCode> {
    let Some((action, assemblies)) = arguments.operands.split_first() else {
        bail!("say what to do: install, uninstall, display or update")
    };
    let cache = Cache::new(&Home::from_env());
    match (&*action.to_ascii_lowercase(), assemblies) {
        ("install" | "uninstall", []) => bail!("name an assembly to {action}"),
        ("install", _) => assemblies.iter().try_for_each(|assembly| install(arguments, assembly))?,
        ("uninstall", _) => assemblies.iter().try_for_each(|assembly| uninstall(arguments, &cache, assembly))?,
        ("display", []) => display(&cache.list())?,
        ("display", [assembly]) => {
            let mut entries = cache.list();
            entries.retain(matcher(assembly)?);
            ensure!(!entries.is_empty(), "no native image of '{assembly}' is installed");
            display(&entries)?;
        }
        ("update", []) => {
            let roots = cache.list().into_iter().filter(|entry| entry.is_root && entry.source.exists());
            roots.into_iter().try_for_each(|entry| install(arguments, &entry.source.to_string_lossy()))?;
        }
        ("display" | "update", _) => bail!("too many assemblies are named for {action}"),
        _ => bail!("there is no action '{action}'; the actions are install, uninstall, display and update"),
    }
    Ok(ExitCode::SUCCESS)
}

fn install(arguments: &Arguments, assembly: &str) -> Result<()> {
    let setup = match (arguments.value("execonfig"), arguments.value("appbase")) {
        (Some(program), _) => Setup::for_program(Path::new(program)),
        (None, Some(base)) => Setup { base: base.into(), ..Setup::default() },
        (None, None) if is_path(assembly) => Setup::for_program(Path::new(assembly)),
        (None, None) => Setup::default(),
    };
    let binder = Binder::new(Home::from_env(), setup)?;
    let (file, library) = (open(&binder, assembly)?, crate::library::for_runtime());
    let installed = ferrule_ngen::install(&binder, &file, library.assemblies, Image::embedded(library.image).as_ref())
        .with_context(|| format!("the native image of '{assembly}' cannot be installed"))?;
    for image in installed {
        for name in &image.missing {
            let user = &image.entry.name.name;
            eprintln!("ngen: warning: '{name}' did not bind, so the methods of {user} that use it are left out");
        }
        if !arguments.is_on("silent") {
            files::print(&format!("Installed {} ({} methods)\n", image.entry.name, image.methods))?;
        }
    }
    Ok(())
}

/// The file is checked just as it would be if it were run.
fn open(binder: &Binder, assembly: &str) -> Result<Arc<AssemblyFile>> {
    if is_path(assembly) {
        return Ok(binder.load_program(Path::new(assembly))?);
    }
    match binder.bind_partial(&parse(assembly)?, None)? {
        Bound::File(file) => Ok(file),
        Bound::Library(_) => bail!("'{assembly}' is part of the class library, whose image is built in"),
    }
}

fn uninstall(arguments: &Arguments, cache: &Cache, assembly: &str) -> Result<()> {
    let matches = matcher(assembly)?;
    let removed = cache.uninstall(&matches).context("the cache of native images cannot be changed")?;
    ensure!(removed.iter().any(matches), "no native image of '{assembly}' is installed");
    if !arguments.is_on("silent") {
        removed.iter().try_for_each(|entry| files::print(&format!("Uninstalled {}\n", entry.name)))?;
    }
    Ok(())
}

fn display(entries: &[Entry]) -> Result<()> {
    for entry in entries {
        let role = if entry.is_root { "" } else { ", as a dependency" };
        files::print(&format!("{}\n    from {}{role}\n", entry.name, entry.source.display()))?;
    }
    files::print(&format!("Number of items = {}\n", entries.len()))
}

type Matcher = Box<dyn Fn(&Entry) -> bool>;

/// Picks the images of a file, which may be gone by now, or of a full or partial name.
fn matcher(assembly: &str) -> Result<Matcher> {
    if !is_path(assembly) {
        let name = parse(assembly)?;
        return Ok(Box::new(move |entry| matches_pattern(&entry.name, &name)));
    }
    let path = Path::new(assembly);
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let name = AssemblyFile::open(&path).ok().map(|file| file.name);
    let is_known = Cache::new(&Home::from_env()).list().iter().any(|entry| entry.source == path);
    Ok(Box::new(move |entry| if is_known { entry.source == path } else { Some(&entry.name) == name.as_ref() }))
}

fn is_path(assembly: &str) -> bool {
    let lower = assembly.to_ascii_lowercase();
    Path::new(assembly).is_file() || assembly.contains('/') || lower.ends_with(".exe") || lower.ends_with(".dll")
}

fn parse(name: &str) -> Result<AssemblyName> {
    name.parse().with_context(|| format!("'{name}' is neither a file nor an assembly name"))
}
