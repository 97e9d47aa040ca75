//! `resgen`: converts between the forms of a resource file.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, anyhow, bail, ensure};
use ferrule_linker::resources::accessor::{self, Class};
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
        Flag::value(&["str"], "cs|vb[,NAMESPACE[,CLASS[,FILE]]]", "Also write a class with a property for each entry"),
        Flag::switch(&["publicclass"], "Make that class public"),
        Flag::CODE_PAGE,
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

/// How to read an input.
#[derive(Clone, Copy, Default)]
pub struct Reading {
    /// For the files that a `.resx` names, when they are not beside it.
    tries_current_folder: bool,
    code_page: Option<u16>,
}

fn run(arguments: &Arguments) -> Result<ExitCode> {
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
    let reading =
        Reading { tries_current_folder: !arguments.is_on("usesourcepath"), code_page: arguments.code_page()? };
    for (input, output) in jobs {
        let input = files::locate(Path::new(input));
        let output = output.map_or_else(|| input.with_extension("resources"), files::portable);
        ensure!(!files::are_same(&input, &output), "'{}' would be written over itself", input.display());
        convert(&input, &output, reading)?;
        if let Some(request) = arguments.value("str") {
            write_accessor(request, &output, arguments.is_on("publicclass"))?;
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn write_accessor(request: &str, table: &Path, is_public: bool) -> Result<()> {
    let field = |position| request.split(',').nth(position).map(str::trim).filter(|field| !field.is_empty());
    let (extension, write): (_, fn(&Class, &[Entry]) -> _) =
        match field(0).unwrap_or_default().to_ascii_lowercase().as_str() {
            "cs" | "c#" | "csharp" => ("cs", accessor::csharp),
            "vb" | "visualbasic" => ("vb", accessor::basic),
            other => bail!("/str takes the language cs or vb, not '{other}'"),
        };
    let stem = table.file_stem().unwrap_or_default().to_string_lossy();
    let class = Class { namespace: field(1), name: field(2).unwrap_or(&stem), is_public };
    let path = field(3).map_or_else(|| table.with_file_name(format!("{}.{extension}", class.name)), files::portable);
    let is_ours = || files::read_text(&path, None).is_ok_and(|text| text.contains(accessor::MARK));
    ensure!(!path.exists() || is_ours(), "'{}' was not generated, so it will not be overwritten", path.display());
    files::write(&path, write(&class, &read(table, Reading::default())?.0)?.as_bytes())
}

/// Gives the other files that the input refers to.
pub fn convert(input: &Path, output: &Path, reading: Reading) -> Result<Vec<PathBuf>> {
    let form = Form::of(output)?;
    let (mut entries, referenced) = read(input, reading)?;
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

fn read(path: &Path, reading: Reading) -> Result<(Vec<Entry>, Vec<PathBuf>)> {
    let mut referenced = Vec::new();
    let mut read_file = |name: &str| {
        let beside = ferrule_files::folder_of(path).join(files::portable(name));
        let fallback = || files::find(Path::new(name)).filter(|_| reading.tries_current_folder);
        let found = files::find(&beside).or_else(fallback).unwrap_or(beside);
        referenced.push(found.clone());
        files::read(&found).map_err(|error| format!("{error:#}"))
    };
    let entries = match Form::of(path)? {
        Form::Text => text::read(&files::read_text(path, reading.code_page)?),
        Form::Resx => resx::read(&files::read_text(path, reading.code_page)?, &mut read_file),
        Form::Binary => binary::read(&files::read(path)?),
    };
    let entries = entries.map_err(|error| match error.line {
        Some(line) => anyhow!("{}({line}): {error}", path.display()),
        None => anyhow!("{}: {error}", path.display()),
    })?;
    Ok((entries, referenced))
}
