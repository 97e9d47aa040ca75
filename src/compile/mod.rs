//! `csc`, `vbc` and `compile`: flags and files in, an assembly and diagnostics out.

mod flags;
mod inputs;
pub mod keys;
pub mod options;
pub mod render;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, bail};
use ferrule_core::{Input, Language, Options, Source, Target};

use crate::files;
use crate::flags::{Arguments, Syntax, Tool};

pub const TOOLS: &[Tool] = &[CSC, VBC, COMPILE];

const CSC: Tool = Tool {
    name: "csc",
    summary: "Compile C#",
    usage: "[flags] FILE...",
    examples: &["csc hello.cs", "csc /t:library /keyfile:key.snk /out:Shapes.dll /recurse:src/*.cs"],
    syntax: Syntax::Classic,
    flags: &[flags::COMMON, flags::CSHARP, flags::IGNORED],
    run: |arguments| run(arguments, Some("cs")),
};

const VBC: Tool = Tool {
    name: "vbc",
    summary: "Compile Visual Basic",
    usage: "[flags] FILE...",
    examples: &["vbc hello.vb", "vbc /t:module /rootnamespace:Acme /r:Shapes.dll circle.vb"],
    syntax: Syntax::Classic,
    flags: &[flags::COMMON, flags::BASIC, flags::IGNORED],
    run: |arguments| run(arguments, Some("vb")),
};

const COMPILE: Tool = Tool {
    name: "compile",
    summary: "Compile files of any mix of languages into one assembly",
    usage: "[flags] FILE...",
    examples: &["compile /out:app.exe shapes.cs circle.vb"],
    syntax: Syntax::Classic,
    flags: &[flags::COMMON, flags::CSHARP, flags::BASIC, flags::IGNORED],
    run: |arguments| run(arguments, None),
};

/// A compiled and signed module that has not been written yet.
pub struct Compiled {
    /// Where the flags say that it goes.
    pub path: PathBuf,
    pub bytes: Vec<u8>,
    pub pdb: Option<Vec<u8>>,
    /// The files that it was made from.
    pub inputs: Vec<PathBuf>,
}

impl Compiled {
    /// Writes the module, and its PDB beside it.
    pub fn write(&self) -> Result<()> {
        self.pdb.iter().try_for_each(|pdb| files::write(&self.path.with_extension("pdb"), pdb))?;
        files::write(&self.path, &self.bytes)
    }

    /// A rule for Make or Ninja that names the inputs. Each gets an empty rule too, so that it may be deleted.
    fn dependency_rule(&self) -> String {
        let escape = |path: &PathBuf| {
            path.to_string_lossy().replace('$', "$$").replace('#', "\\#").replace(' ', "\\ ").replace(':', "\\:")
        };
        let inputs: String = self.inputs.iter().map(|input| format!(" \\\n  {}", escape(input))).collect();
        let empty_rules: String = self.inputs.iter().map(|input| format!("{}:\n", escape(input))).collect();
        format!("{}:{inputs}\n{empty_rules}", escape(&self.path))
    }
}

/// Does what `ferrule compile` does with these arguments, but writes no file. `None` means that errors were shown.
pub fn in_memory(arguments: &[String]) -> Result<Option<Compiled>> {
    let arguments = &COMPILE.parse(arguments)?;
    build(arguments, options::from_flags(arguments)?, None)
}

fn run(arguments: &Arguments, only: Option<&str>) -> Result<ExitCode> {
    Ok(to_files(arguments, only)?.map_or(ExitCode::FAILURE, |_| ExitCode::SUCCESS))
}

/// Compiles and writes, and gives the files that were read. `None` means that errors were shown.
pub fn to_files(arguments: &Arguments, only: Option<&str>) -> Result<Option<Vec<PathBuf>>> {
    let options = Options { is_last_job: true, ..options::from_flags(arguments)? };
    let Some(compiled) = build(arguments, options, only)? else { return Ok(None) };
    if let Some(path) = arguments.value("depfile") {
        files::write(&files::portable(path), compiled.dependency_rule().as_bytes())?;
    }
    compiled.write()?;
    Ok(Some(compiled.inputs))
}

/// Compiles in the one language with the extension `only`, or in all of them.
fn build(arguments: &Arguments, mut options: Options, only: Option<&str>) -> Result<Option<Compiled>> {
    let is_wanted =
        |language: &&dyn Language| only.is_none_or(|extension| language.dialect().extensions.contains(&extension));
    let languages: Vec<_> = crate::languages().iter().copied().filter(is_wanted).collect();
    let sources = &inputs::sources(arguments)?;
    let (references, added_modules) = (&inputs::references(arguments)?, &inputs::added_modules(arguments)?);
    let key = keys::from_flags(arguments).filter(|_| options.target != Target::Module);
    options.public_key = key.as_ref().map(keys::public_key).transpose()?;

    let compile_as = |path: &Path, options: &mut Options| {
        options.module_name = path.file_name().context("the output needs a file name")?.to_string_lossy().into_owned();
        anyhow::Ok(ferrule_core::compile(&languages, Input { sources, references, added_modules, options }))
    };
    // Without /out, a program is named after the file with its entry point, which is known for sure only afterwards.
    let follows_main = arguments.value("out").is_none()
        && only != Some("vb")
        && matches!(options.target, Target::Exe | Target::WinExe);
    let likely = sources.iter().find(|source| follows_main && sources.len() > 1 && source.text.contains(" Main("));
    let mut path = output_path(arguments, options.target, likely.unwrap_or(&sources[0]));
    let mut output = compile_as(&path, &mut options)?;
    if let Some(main) = output
        .main_file
        .filter(|_| follows_main && output.image.is_some())
        .and_then(|file| sources.get(file.0 as usize))
    {
        let guess = std::mem::replace(&mut path, output_path(arguments, options.target, main));
        if guess != path {
            output = compile_as(&path, &mut options)?;
        }
    }

    render::show(&output.diagnostics, sources);
    let Some(mut image) = output.image else { return Ok(None) };
    let key = key.or(output.key);
    let inputs =
        inputs::files_read(arguments, Input { sources, references, added_modules, options: &options }, key.as_ref());
    if path.exists() && inputs.iter().any(|input| files::are_same(input, &path)) {
        bail!("'{}' is one of the inputs, so the output will not be written over it", path.display());
    }
    if let Some(key) = key {
        let delayed =
            arguments.is_on("publicsign") || arguments.switch("delaysign").or(output.delay_sign) == Some(true);
        keys::sign(&mut image.bytes, &key, delayed)?;
    }
    Ok(Some(Compiled { path, bytes: image.bytes, pdb: image.pdb, inputs }))
}

fn output_path(arguments: &Arguments, target: Target, source: &Source) -> PathBuf {
    let extension = match target {
        Target::Exe | Target::WinExe => "exe",
        Target::Library => "dll",
        Target::Module => "netmodule",
    };
    match arguments.value("out").map(files::portable) {
        Some(out) if out.extension().is_some() => out,
        Some(out) => out.with_extension(extension),
        None => Path::new(source.path.rsplit(['/', '\\']).next().unwrap_or_default()).with_extension(extension),
    }
}
