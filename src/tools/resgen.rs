//! `resgen`: converts between the forms of a resource file.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, anyhow, bail, ensure};
use ferrule_linker::resources::{self, Entry, binary, resx, text};

use crate::files;
use crate::flags::{Arguments, Flag, Syntax, Tool};

pub const TOOL: Tool = Tool {
    name: "resgen",
    summary: "Convert between .txt, .restext, .resx and .resources files",
    usage: "INPUT [OUTPUT]\n/compile INPUT[,OUTPUT]...",
    examples: &["resgen Strings.de.txt", "resgen Strings.resources Strings.resx"],
    syntax: Syntax::Classic,
    flags: &[&[
        Flag::switch(&["compile"], "Convert several files"),
        Flag::switch(&["usesourcepath"], "Seek the files that a .resx names only beside it, not in the current folder"),
        Flag::value(&["str"], "LANGUAGE", ""),
        Flag::value(&["r"], "ASSEMBLY", ""),
        Flag::switch(&["nologo"], ""),
    ]],
    run,
};

#[derive(Clone, Copy)]
enum Form {
    Text,
    Resx,
    Binary,
}

impl Form {
    fn of(path: &Path) -> Result<Form> {
        match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("txt" | "restext") => Ok(Form::Text),
            Some("resx" | "resw") => Ok(Form::Resx),
            Some("resources") => Ok(Form::Binary),
            _ => bail!("'{}' must end in .txt, .restext, .resx or .resources", path.display()),
        }
    }
}

fn run(arguments: &Arguments) -> Result<ExitCode> {
    ensure!(arguments.value("str").is_none(), "/str (strongly typed resource classes) is not supported");
    let operands: Vec<_> = arguments.operands.iter().map(String::as_str).collect();
    let jobs = match operands[..] {
        [_, ..] if arguments.is_on("compile") => operands
            .iter()
            .map(|&job| job.split_once(',').map_or((job, None), |(input, out)| (input, Some(out))))
            .collect(),
        [input] => vec![(input, None)],
        [input, output] => vec![(input, Some(output))],
        _ => bail!("name one file to read and at most one to write, or use /compile"),
    };
    for (input, output) in jobs {
        let input = files::locate(Path::new(input));
        let output = output.map_or_else(|| input.with_extension("resources"), files::portable);
        ensure!(!files::are_same(&input, &output), "'{}' would be written over itself", input.display());
        convert(&input, &output, !arguments.is_on("usesourcepath"))?;
    }
    Ok(ExitCode::SUCCESS)
}

/// Gives the other files that the input refers to.
pub fn convert(input: &Path, output: &Path, tries_current_folder: bool) -> Result<Vec<PathBuf>> {
    let form = Form::of(output)?;
    let (mut entries, referenced) = read(input, tries_current_folder)?;
    for name in resources::remove_duplicates(&mut entries) {
        eprintln!("{}: warning: the name '{name}' is used again; only its first value is kept", input.display());
    }
    let bytes = match form {
        Form::Text => text::write(&entries).map(String::into_bytes),
        Form::Resx => resx::write(&entries).map(String::into_bytes),
        Form::Binary => Ok(binary::write(&entries)),
    };
    files::write(output, &bytes.with_context(|| format!("cannot write '{}'", output.display()))?)?;
    Ok(referenced)
}

fn read(path: &Path, tries_current_folder: bool) -> Result<(Vec<Entry>, Vec<PathBuf>)> {
    let mut referenced = Vec::new();
    let mut read_file = |name: &str| {
        let beside = ferrule_files::folder_of(path).join(files::portable(name));
        let fallback = || files::find(Path::new(name)).filter(|_| tries_current_folder);
        let found = files::find(&beside).or_else(fallback).unwrap_or(beside);
        referenced.push(found.clone());
        files::read(&found).map_err(|error| format!("{error:#}"))
    };
    let entries = match Form::of(path)? {
        Form::Text => text::read(&files::read_text(path, None)?),
        Form::Resx => resx::read(&files::read_text(path, None)?, &mut read_file),
        Form::Binary => binary::read(&files::read(path)?),
    };
    let entries = entries.map_err(|error| match error.line {
        Some(line) => anyhow!("{}({line}): {error}", path.display()),
        None => anyhow!("{}: {error}", path.display()),
    })?;
    Ok((entries, referenced))
}
