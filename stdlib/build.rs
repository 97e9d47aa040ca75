//! Compiles each folder of C# into the assembly of its name.
//!
//! What C# cannot say once, such as the members of eight integer types, is in `templates`. A template opens with a
//! table, each line of it after `//|`. It is compiled once for each row, into the assembly in the first column, with
//! the other columns' headings replaced by the row's cells. Before that, a column headed `#` repeats each
//! `$[text$|separator$]` so many times, with `#` in the text counting from one.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use ferrule_core::{Input, ModuleFile, Options, PublicKey, Reference, Source, Target};

/// Each may use those before it.
const ASSEMBLIES: [&str; 4] = ["mscorlib", "System", "System.Core", "System.Xml"];

/// The standard public key of ECMA-335 II.6.2.1.3, whose token is `b77a5c561934e089`.
const ECMA_KEY: [u8; 16] = [0, 0, 0, 0, 0, 0, 0, 0, 4, 0, 0, 0, 0, 0, 0, 0];

fn main() -> Result<(), Box<dyn Error>> {
    let folder = PathBuf::from(env::var("OUT_DIR")?);
    let mut references = Vec::new();
    println!("cargo::rerun-if-changed=templates");
    let templates = read_folder(Path::new("templates"))?;
    for name in ASSEMBLIES {
        println!("cargo::rerun-if-changed={name}");
        let path = format!("{name}.dll");
        let mut files: Vec<_> =
            read_folder(Path::new(name))?.into_iter().map(|(path, text)| Source::new(path, text)).collect();
        files.extend(templates.iter().flat_map(|(path, text)| instances(path, text, name)));
        let bytes = compile(&path, &files, &references)?;
        fs::write(folder.join(&path), &bytes)?;
        let manifest = ModuleFile { path, bytes: bytes.into() };
        references.push(Reference { manifest, modules: Vec::new(), alias: None });
    }
    Ok(())
}

/// The path and text of each source, in order of path, so that the output is the same everywhere.
fn read_folder(folder: &Path) -> io::Result<Vec<(String, String)>> {
    let mut paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    let mut found = Vec::new();
    for path in paths {
        if path.is_dir() {
            found.extend(read_folder(&path)?);
        } else if path.extension().is_some_and(|extension| extension == "cs") {
            found.push((path.to_string_lossy().into_owned(), fs::read_to_string(&path)?));
        }
    }
    Ok(found)
}

/// What a template gives to one assembly.
fn instances(path: &str, template: &str, assembly: &str) -> Vec<Source> {
    let mut rows = template.lines().map_while(|line| line.strip_prefix("//|")).map(|row| row.split('|').map(str::trim));
    let headings: Vec<_> = rows.next().into_iter().flatten().skip(1).collect();
    rows.filter_map(|mut cells| (cells.next() == Some(assembly)).then_some(cells))
        .map(|cells| {
            let row: Vec<_> = headings.iter().copied().zip(cells).collect();
            let count = row.iter().find_map(|&(name, cell)| cell.parse().ok().filter(|_| name == "#"));
            row.iter().fold(repeated(template, count.unwrap_or(0)), |text, (name, cell)| text.replace(name, cell))
        })
        .map(|text| Source::new(path, text))
        .collect()
}

fn repeated(template: &str, count: usize) -> String {
    let Some((before, rest)) = template.split_once("$[") else { return template.to_owned() };
    let (text, rest) = rest.split_once("$|").expect("a repetition has a separator");
    let (separator, after) = rest.split_once("$]").expect("a repetition has an end");
    let copies: Vec<_> = (1..=count).map(|number| text.replace('#', &number.to_string())).collect();
    [before, &copies.join(separator), &repeated(after, count)].concat()
}

fn compile(module_name: &str, sources: &[Source], references: &[Reference]) -> Result<Vec<u8>, String> {
    let options = Options {
        module_name: module_name.to_owned(),
        target: Target::Library,
        allow_unsafe: true,
        optimize: true,
        public_key: Some(PublicKey { blob: ECMA_KEY.to_vec(), signature_size: 128 }),
        ..Options::default()
    };
    let input = Input { sources, references, added_modules: &[], options: &options };
    let output = ferrule_core::compile(&[&ferrule_csharp::CSharp], input);
    for error in output.diagnostics.iter().filter(|diagnostic| diagnostic.is_error()) {
        let place = sources.get(error.span.file.0 as usize).map(|source| {
            let position = source.position(error.span.start);
            format!("stdlib/{}({},{}): ", source.path, position.line, position.column)
        });
        eprintln!(
            "{}error {}{:04}: {}",
            place.unwrap_or_default(),
            error.code.prefix,
            error.code.number,
            error.message
        );
    }
    output.image.map(|image| image.bytes).ok_or_else(|| format!("{module_name} does not compile"))
}
