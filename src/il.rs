//! `ilasm` and `ildasm`.

use std::cell::RefCell;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, bail};
use ferrule_core::{Code, Diagnostic, FileId, KeySource, Source, Span};
use ferrule_emitter::win32;
use ferrule_metadata::{Bytes, CliFlags, Module, pe};
use ferrule_signing::Signer;

use crate::compile::{keys, render};
use crate::files;
use crate::flags::{Arguments, Flag, Syntax, Tool};
use crate::sources::Sources;

pub const TOOLS: &[Tool] = &[ILASM, ILDASM];

const ILASM: Tool = Tool {
    name: "ilasm",
    summary: "Assemble IL",
    usage: "[flags] FILE...",
    examples: &["ilasm hello.il", "ilasm /dll /key:key.snk /output:Shapes.dll shapes.il"],
    syntax: Syntax::Classic,
    flags: &[&[
        Flag::value(&["output", "out"], "FILE", "The file to write (default: beside the first source)"),
        Flag::switch(&["exe"], "Make a program (the default)"),
        Flag::switch(&["dll"], "Make a library or module"),
        Flag::value(&["key"], "FILE|@CONTAINER", "Give the assembly a strong name"),
        Flag::value(&["resource", "res"], "FILE", "Embed a compiled Win32 resource file"),
        Flag::switch(&["x64"], "Make a 64-bit image for x86-64"),
        Flag::switch(&["arm64"], "Make a 64-bit image for ARM64"),
        Flag::CODE_PAGE,
        Flag::optional(&["debug", "deb"], "MODE", "Also write a portable PDB"),
        Flag::value(&["include", "inc"], "FOLDERS", "More folders for #include to look in"),
        Flag::value(&["subsystem", "sub"], "NUMBER", "Override .subsystem"),
        Flag::value(&["flags", "fla"], "NUMBER", "Override .corflags"),
        Flag::value(&["base", "bas"], "ADDRESS", "Override .imagebase"),
        Flag::value(&["stack", "sta"], "SIZE", "Override .stackreserve"),
        Flag::switch(&["32bitpreferred", "32b"], "Prefer a 32-bit process"),
        Flag::switch(&["pdb"], ""),
        Flag::value(&["mdv"], "VERSION", ""),
        Flag::value(&["alignment", "ali"], "SIZE", ""),
        Flag::value(&["ssver", "ssv"], "VERSION", ""),
        Flag::switch(&["clock", "clo"], ""),
        Flag::switch(&["deterministic", "det"], ""),
        Flag::switch(&["fold", "fol"], ""),
        Flag::switch(&["highentropyva", "hig"], ""),
        Flag::switch(&["nologo", "nol"], ""),
        Flag::switch(&["optimize", "opt"], ""),
        Flag::switch(&["pe64"], ""),
        Flag::switch(&["quiet", "qui"], ""),
    ]],
    run: ilasm,
};

const ILDASM: Tool = Tool {
    name: "ildasm",
    summary: "List an assembly or module as IL",
    usage: "[flags] FILE",
    examples: &["ildasm app.exe", "ildasm /out:app.il app.exe"],
    syntax: Syntax::Classic,
    flags: &[
        &[
            Flag::value(&["out", "output"], "FILE", "Write to this file, with the embedded resources beside it"),
            Flag::switch(&["source"], "Put source lines from this folder among the instructions, using the PDB"),
            // These choose another spelling of the same module.
            Flag::switch(&["caverbal", "cav"], ""),
            Flag::switch(&["forward", "for"], ""),
            Flag::switch(&["quoteallnames", "quo"], ""),
            Flag::switch(&["raweh", "raw"], ""),
            Flag::switch(&["typelist", "typ"], ""),
            Flag::switch(&["nobar", "nob"], ""),
            Flag::switch(&["nologo", "nol"], ""),
            Flag::switch(&["text", "tex"], ""),
            Flag::switch(&["utf8", "utf"], ""),
        ],
        UNHEEDED,
    ],
    run: ildasm,
};

/// Recipes for a round trip pass these, and work without what they ask for.
const UNHEEDED: &[Flag] = &[
    Flag::switch(&["all"], ""),
    Flag::switch(&["bytes", "byt"], ""),
    Flag::switch(&["classlist", "cla"], ""),
    Flag::switch(&["headers", "header", "hea"], ""),
    Flag::switch(&["linenum", "lin"], ""),
    Flag::switch(&["stats", "sta"], ""),
    Flag::switch(&["tokens", "tok"], ""),
    Flag::switch(&["unicode", "uni"], ""),
];

fn ilasm(arguments: &Arguments) -> Result<ExitCode> {
    Ok(assemble(arguments)?.map_or(ExitCode::FAILURE, |_| ExitCode::SUCCESS))
}

/// Assembles and writes, and gives the files that were read. `None` means that errors were shown.
pub fn assemble(arguments: &Arguments) -> Result<Option<Vec<PathBuf>>> {
    let code_page = arguments.code_page()?;
    let paths: Vec<_> = arguments
        .operands
        .iter()
        .map(|name| {
            files::find(Path::new(&format!("{name}.il")))
                .filter(|_| !name.contains('.'))
                .unwrap_or_else(|| files::locate(name.as_ref()))
        })
        .collect();
    let wants_pdb = arguments.wants_pdb() || arguments.is_on("pdb");
    let mut sources =
        paths.iter().map(|path| files::read_source(path, code_page, wants_pdb)).collect::<Result<Vec<_>>>()?;
    sources.extend(header_directives(arguments)?);
    let first = paths.first().context("no source files were named")?;
    let is_library = arguments.is_on("dll");
    let output = arguments
        .value("output")
        .map_or_else(|| first.with_extension(if is_library { "dll" } else { "exe" }), files::portable);
    let named = ["resource", "key"].into_iter().filter_map(|flag| files::find(arguments.value(flag)?.as_ref()));
    let inputs = RefCell::new(Vec::from_iter(paths.iter().chain(&arguments.response_files).cloned().chain(named)));

    let key = arguments.value("key").map(|name| {
        name.strip_prefix('@').map_or_else(|| KeySource::File(name.into()), |name| KeySource::Container(name.into()))
    });
    let public_key = key.as_ref().map(keys::public_key).transpose()?;
    let read_resources = |path| {
        win32::parse_res(&files::read(Path::new(path))?).with_context(|| format!("cannot use '{path}' for /resource"))
    };
    let library: Vec<_> = crate::library::assemblies()
        .iter()
        .filter_map(|(_, bytes)| Module::parse(Bytes::from_static(bytes)).ok())
        .collect();
    let machines = [("x64", pe::MACHINE_AMD64), ("arm64", pe::MACHINE_ARM64)];
    let included = RefCell::new(Vec::<Source>::new());
    let include = |from: usize, name: &str| {
        let mut included = included.borrow_mut();
        let includer = sources.get(from).unwrap_or_else(|| &included[from - sources.len()]);
        let path = Path::new(&includer.path).with_file_name("").join(files::portable(name));
        let elsewhere = arguments.list("include").map(|folder| files::portable(folder).join(files::portable(name)));
        let path = [path.clone()].into_iter().chain(elsewhere).find_map(|path| files::find(&path)).unwrap_or(path);
        let source = files::read_source(&path, code_page, wants_pdb)?;
        let text = source.text.clone();
        included.push(source);
        inputs.borrow_mut().push(path);
        anyhow::Ok(text)
    };
    let embed = |name: &str| {
        let path = find_beside(first, name)?;
        files::read(&path).inspect(|_| inputs.borrow_mut().push(path))
    };
    let options = ferrule_il::Options {
        file_name: &output.file_name().context("the output needs a file name")?.to_string_lossy(),
        is_library,
        machine: machines
            .into_iter()
            .find(|(flag, _)| arguments.is_on(flag))
            .map_or(pe::MACHINE_I386, |(_, machine)| machine),
        library: &library,
        read_file: &|name| embed(name).map_err(|error| format!("{error:#}")),
        include: &|from, name| include(from, name).map_err(|error| format!("{error:#}")),
        public_key: public_key.as_ref().map(|key| (&key.blob[..], key.signature_size)),
        win32_resources: arguments.value("resource").map(read_resources).transpose()?.unwrap_or_default(),
    };
    let locate = |file: usize, bytes: std::ops::Range<u32>| {
        let included = included.borrow();
        let source = sources.get(file).unwrap_or_else(|| &included[file - sources.len()]);
        let [start, end] = [bytes.start, bytes.end].map(|at| source.position(at)).map(|at| (at.line, at.column));
        ferrule_il::Location { path: source.path.clone(), checksum: source.checksum.clone(), range: start..end }
    };
    let texts: Vec<_> = sources.iter().map(|source| source.text.as_str()).collect();
    match ferrule_il::assemble_with_pdb(&texts, &options, wants_pdb.then_some(&locate)) {
        Ok(ferrule_il::Assembled { mut image, pdb }) => {
            if inputs.borrow().iter().any(|input| files::are_same(input, &output)) {
                bail!("'{}' is a source file, so the output will not be written over it", output.display());
            }
            key.iter().try_for_each(|key| sign(&mut image, key))?;
            pdb.iter().try_for_each(|pdb| files::write(&output.with_extension("pdb"), pdb))?;
            files::write(&output, &image).map(|()| Some(inputs.take()))
        }
        Err(errors) => {
            let sources: Vec<_> = sources.into_iter().chain(included.into_inner()).collect();
            render::show(&errors.into_iter().map(diagnostic).collect::<Vec<_>>(), &sources);
            Ok(None)
        }
    }
}

/// The flags that override directives, as a last source.
fn header_directives(arguments: &Arguments) -> Result<Option<Source>> {
    const DIRECTIVES: [(&str, &str); 4] =
        [("subsystem", ".subsystem"), ("flags", ".corflags"), ("base", ".imagebase"), ("stack", ".stackreserve")];
    if let Some(version) = arguments.value("mdv").filter(|version| !version.starts_with("v4.0")) {
        bail!("the metadata version {version} is not supported; it is always that of version 4.0");
    }
    let preferred = CliFlags::IL_ONLY | CliFlags::REQUIRES_32_BIT | CliFlags::PREFERS_32_BIT;
    let preference = arguments.is_on("32bitpreferred").then(|| format!(".corflags {}\n", preferred.bits()));
    let given =
        DIRECTIVES.iter().filter_map(|(flag, directive)| Some(format!("{directive} {}\n", arguments.value(flag)?)));
    let text: String = given.chain(preference).collect();
    Ok((!text.is_empty()).then(|| Source::new("command line", text)))
}

/// There is no `/delaysign`: a public key alone asks for that.
fn sign(image: &mut [u8], key: &KeySource) -> Result<()> {
    let is_delayed = matches!(key, KeySource::File(name) if Signer::immediate(&files::read(name.as_ref())?).is_err());
    if is_delayed {
        eprintln!("ilasm: warning: /key names no private key, so the output is delay-signed; finish it with `sn -R`");
    }
    keys::sign(image, key, is_delayed)
}

/// A file that the text names lies in the source's folder or else the current one, and nowhere else.
fn find_beside(source: &Path, name: &str) -> Result<PathBuf> {
    if !ferrule_files::is_plain_name(name) {
        bail!("'{name}' is not a plain file name");
    }
    Ok(files::find(&source.with_file_name(name)).unwrap_or_else(|| files::locate(name.as_ref())))
}

fn diagnostic(error: ferrule_il::Error) -> Diagnostic {
    let span = error.place.map_or(Span::NONE, |(file, range)| Span::new(FileId(file as u32), range.start, range.end));
    Diagnostic::new(Code::error("IL", 1), span, error.message)
}

fn ildasm(arguments: &Arguments) -> Result<ExitCode> {
    let [input] = &arguments.operands[..] else { bail!("name one assembly or module") };
    for name in UNHEEDED.iter().map(|flag| flag.names[0]).filter(|name| arguments.is_on(name)) {
        eprintln!("ildasm: warning: /{name} is not supported, so the listing is the usual one");
    }
    let damaged = || format!("cannot list '{input}'");
    let path = files::locate(input.as_ref());
    let module = Module::parse(files::read(&path)?).with_context(damaged)?;
    let mut listing = ferrule_il::disassemble(&module).with_context(damaged)?;
    if arguments.is_on("source") {
        let sources = Sources::of(&module, &path, Path::new("."));
        listing.notes = Some(Box::new(move |method| sources.notes(method)));
    }
    let Some(output) = &arguments.value("out").map(files::portable) else {
        let (mut stdout, mut failure) = (std::io::BufWriter::with_capacity(1 << 16, std::io::stdout().lock()), None);
        listing
            .write(&mut |text| stdout.write_all(text.as_bytes()).map_err(|error| failure = Some(error)).is_ok())
            .with_context(damaged)?;
        return match failure.or_else(|| stdout.flush().err()) {
            Some(error) if error.kind() != std::io::ErrorKind::BrokenPipe => {
                Err(error).context("cannot write the listing")
            }
            _ => Ok(ExitCode::SUCCESS),
        };
    };
    if files::are_same(&path, output) {
        bail!("'{input}' is the input, so the listing will not be written over it");
    }
    let mut text = String::new();
    listing.write(&mut |piece| std::fmt::Write::write_str(&mut text, piece).is_ok()).with_context(damaged)?;
    let managed = listing.resource_files().with_context(damaged)?;
    let managed = managed.into_iter().map(|(name, content)| (output.with_file_name(name), content));
    let win32 = listing.win32_resource_file().with_context(damaged)?;
    for (path, content) in managed.chain(win32.as_deref().map(|content| (output.with_extension("res"), content))) {
        // The user did not choose this name, so it must not replace one of their files.
        if path == *output || std::fs::read(&path).is_ok_and(|existing| existing != content) {
            bail!("a resource would replace '{}'; move that file, or list into another folder", path.display());
        }
        files::write(&path, content)?;
    }
    files::write(output, text.as_bytes()).map(|()| ExitCode::SUCCESS)
}
