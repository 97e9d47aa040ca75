//! `sn`: strong-name keys, signatures, key containers and the skip list.

use std::fs;
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, Result, bail, ensure};
use ferrule_binder::{AssemblyFile, Home, SkipEntry, SkipList};
use ferrule_files::Draft;
use ferrule_metadata::{FileId, PublicKeyToken};
use ferrule_signing::strong_name::Signing;
use ferrule_signing::{HashAlgorithm, KeyPair, PublicKey, Verdict, authenticode, strong_name};

use crate::files;
use crate::flags::{Arguments, Flag, Syntax, Tool};

pub const TOOL: Tool = Tool {
    name: "sn",
    summary: "Make strong-name keys, and sign and verify assemblies",
    usage: "[-q] COMMAND OPERAND...",
    examples: &["sn -k key.snk", "sn -p key.snk public.snk", "sn -R Lib.dll key.snk", "sn -vf Lib.dll"],
    syntax: Syntax::Short,
    flags: &[FLAGS],
    run,
};

const FLAGS: &[Flag] = &[
    Flag::switch(&["k"], "[BITS|ed25519] FILE: make a key pair (default: RSA, 2048 bits)"),
    Flag::switch(&["p"], "PAIR FILE [sha1|sha256]: write the public key, for signatures over that hash"),
    Flag::switch(&["pc"], "CONTAINER FILE [sha1|sha256]: the same, from a key container"),
    Flag::switch(&["e"], "ASSEMBLY FILE: write the assembly's public key"),
    Flag::switch(&["t"], "FILE: show a key's token"),
    Flag::switch(&["tp"], "FILE: show a public key and its token"),
    Flag::switch(&["T"], "ASSEMBLY: show the assembly's token"),
    Flag::switch(&["Tp"], "ASSEMBLY: show the assembly's public key and token"),
    Flag::switch(&["R"], "ASSEMBLY PAIR: sign a delay-signed or altered assembly"),
    Flag::switch(&["Ra"], "ASSEMBLY PAIR: the same, after hashing its other files again"),
    Flag::switch(&["Rc"], "ASSEMBLY CONTAINER: like -R, with a key container"),
    Flag::switch(&["Rca"], "ASSEMBLY CONTAINER: like -Ra, with a key container"),
    Flag::switch(&["v"], "ASSEMBLY: verify the signature, unless the skip list covers it"),
    Flag::switch(&["vf"], "ASSEMBLY: verify the signature in any case"),
    Flag::switch(&["D"], "ASSEMBLY ASSEMBLY: check that two differ only by signature"),
    Flag::switch(&["i"], "PAIR CONTAINER: install a key pair in a container"),
    Flag::switch(&["d"], "CONTAINER: delete a container"),
    Flag::switch(&["Vr"], "ASSEMBLY|NAME,TOKEN|*,TOKEN: add to the skip list"),
    Flag::switch(&["Vu"], "ASSEMBLY|NAME,TOKEN|*,TOKEN: remove from the skip list"),
    Flag::switch(&["Vl"], "Show the skip list"),
    Flag::switch(&["Vx"], "Empty the skip list"),
    Flag::switch(&["q", "quiet"], "Print no confirmation"),
];

const DEFAULT_BITS: usize = 2048;

fn run(arguments: &Arguments) -> Result<ExitCode> {
    let home = &Home::from_env();
    let command = arguments.command(&["q"])?;
    let operands: Vec<_> = arguments.operands.iter().map(String::as_str).collect();
    let key_bytes =
        |name: &str| if command.contains('c') { read_container(home, name) } else { files::read(name.as_ref()) };
    let confirmation = match (command, &operands[..]) {
        ("k", [file]) => generate(&DEFAULT_BITS.to_string(), file)?,
        ("k", [kind, file]) => generate(kind, file)?,
        ("p" | "pc", [key, file, hash @ ..]) if hash.len() <= 1 => {
            let key = with_hash(parse_public(key, &key_bytes(key)?)?, hash.first().copied())?;
            write_public(file, key.blob())?
        }
        ("e", [assembly, file]) => write_public(file, &open_strong(assembly)?.name.public_key)?,
        ("t" | "tp", [key]) => show_key(parse_public(key, &key_bytes(key)?)?.blob(), command == "tp")?,
        ("T" | "Tp", [assembly]) => show_key(&open_strong(assembly)?.name.public_key, command == "Tp")?,
        ("R" | "Ra" | "Rc" | "Rca", [assembly, key]) => {
            let (opened, pair) = beside(|| open_strong(assembly), || parse_pair(key, &key_bytes(key)?));
            sign(assembly, &pair?, opened?, command.ends_with('a'))?
        }
        ("v", [assembly]) => verify(assembly, Some(&SkipList::load(home)?))?,
        ("vf", [assembly]) => verify(assembly, None)?,
        ("D", [one, other]) => compare(one, other)?,
        ("i", [key, container]) => install(home, &parse_pair(key, &key_bytes(key)?)?, container)?,
        ("d", [container]) => delete(home, container)?,
        ("Vr" | "Vu", [entry]) => change_skip_list(home, skip_entry(entry)?, command == "Vr")?,
        ("Vl", []) => show_skip_list(&SkipList::load(home)?)?,
        ("Vx", []) => SkipList::update(home, Vec::clear).map(|()| "The skip list is now empty.".into())?,
        _ => {
            let help = FLAGS.iter().find(|flag| flag.names[0] == command).map_or("", |flag| flag.help);
            bail!("-{command} takes {}", help.split_once(':').map_or("no operand", |(operands, _)| operands))
        }
    };
    if !arguments.is_on("q") && !confirmation.is_empty() {
        files::print(&format!("{confirmation}\n"))?;
    }
    Ok(ExitCode::SUCCESS)
}

fn generate(kind: &str, file: &str) -> Result<String> {
    // A large key takes minutes, so this is also checked beforehand.
    ensure!(!files::portable(file).exists(), "'{file}' already exists, and a key is never written over a file");
    let pair = match kind.parse() {
        Ok(bits) => KeyPair::generate_rsa(bits)?,
        Err(_) if kind.eq_ignore_ascii_case("ed25519") => KeyPair::generate_ed25519()?,
        Err(_) => bail!("'{kind}' is neither a number of bits nor ed25519"),
    };
    files::write_private(&files::portable(file), &pair.to_bytes())?;
    Ok(format!("Key pair ({}) written to {file}", pair.public_key().description()))
}

fn parse_public(name: &str, bytes: &[u8]) -> Result<PublicKey> {
    ensure!(!bytes.starts_with(b"MZ"), "'{name}' is an assembly, not a key; -T and -e read assemblies");
    PublicKey::parse(bytes).with_context(|| format!("cannot use '{name}'"))
}

fn parse_pair(name: &str, bytes: &[u8]) -> Result<KeyPair> {
    KeyPair::parse(bytes).with_context(|| format!("cannot use '{name}'"))
}

fn with_hash(key: PublicKey, hash: Option<&str>) -> Result<PublicKey> {
    let Some(name) = hash else { return Ok(key) };
    let hash =
        HashAlgorithm::from_name(name).with_context(|| format!("'{name}' is not sha1, sha256, sha384 or sha512"))?;
    Ok(key.with_hash(hash))
}

fn write_public(file: &str, blob: &[u8]) -> Result<String> {
    files::write(&files::portable(file), blob).map(|()| format!("Public key written to {file}"))
}

/// What is asked for is printed even with `-q`, so there is no confirmation.
fn show_key(blob: &[u8], whole: bool) -> Result<String> {
    if whole {
        let hash = PublicKey::parse(blob).map_or("unknown", |key| key.hash_algorithm().name());
        files::print(&format!("Public key (hash algorithm: {hash}):\n{}\n\n", hex::encode(blob)))?;
    }
    files::print(&format!("Public key token is {}\n", PublicKeyToken::of_key(blob))).map(|()| String::new())
}

fn open_strong(path: &str) -> Result<AssemblyFile> {
    let is_key = || files::read(Path::new(path)).is_ok_and(|bytes| PublicKey::parse(&bytes).is_ok());
    let assembly = match AssemblyFile::open(&files::locate(Path::new(path))) {
        Err(_) if is_key() => bail!("'{path}' is a key, not an assembly; -t and -tp read keys"),
        opened => opened?,
    };
    ensure!(assembly.name.is_strong(), "'{path}' {}", Verdict::NotStrongNamed);
    Ok(assembly)
}

/// Does `main` here, and `other` on a thread of its own.
fn beside<A, B: Send>(main: impl FnOnce() -> A, other: impl FnOnce() -> B + Send) -> (A, B) {
    std::thread::scope(|scope| {
        let other = scope.spawn(other);
        (main(), other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })
}

fn sign(path: &str, pair: &KeyPair, assembly: AssemblyFile, rehash: bool) -> Result<String> {
    let failed = || format!("cannot sign '{path}'");
    let key = PublicKey::parse(&assembly.name.public_key).with_context(failed)?;
    let hashes = if rehash { fresh_hashes(&assembly)? } else { Vec::new() };
    let bytes = assembly.module.bytes().clone();
    drop(assembly);
    // As its only owner, we get the buffer without a copy.
    let mut image = Vec::from(bytes);
    hashes.iter().for_each(|(start, hash)| image[*start..][..hash.len()].copy_from_slice(hash));

    let signing = Signing::begin(&mut image, &key, pair).with_context(failed)?;
    let breaks_authenticode = authenticode::is_signed(&image).with_context(failed)?
        && strong_name::verify(&image, key.blob())? != Verdict::Valid;
    if breaks_authenticode {
        eprintln!("sn: warning: this removes the Authenticode signature of '{path}'; run signcode again");
        authenticode::remove(&mut image)?;
    }
    write_signed(&files::locate(Path::new(path)), &mut image, &signing).with_context(failed)?;
    Ok(format!("Assembly '{path}' successfully re-signed"))
}

/// Writing a file takes about as long as signing it, so the two overlap.
fn write_signed(path: &Path, image: &mut [u8], signing: &Signing) -> Result<()> {
    let (signature, draft) =
        beside(|| signing.signature(image), || Draft::write(path, image).inspect(Draft::start_writeback));
    let (signature, mut draft) = (signature?, draft?);
    for part in signing.store(&signature, image) {
        draft.patch(part.start, &image[part])?;
    }
    Ok(draft.commit()?)
}

/// The hash of each other file, with the offset of the one that it replaces.
fn fresh_hashes(assembly: &AssemblyFile) -> Result<Vec<(usize, Vec<u8>)>> {
    let mut hashes: Vec<(usize, Vec<u8>)> = Vec::new();
    for file in assembly.module.rows::<FileId>() {
        let (name, old) = (file.name()?, file.hash_value()?);
        let new = assembly.hash_algorithm()?.digest(&files::read(&assembly.file_path(name)?)?);
        let start = old.as_ptr().addr().wrapping_sub(assembly.module.bytes().as_ptr().addr());
        let is_shared = hashes.iter().any(|(other, hash)| *other == start && *hash != new);
        ensure!(
            new.len() == old.len() && !is_shared,
            "the manifest has no room for the hash of '{name}'; link it again"
        );
        hashes.push((start, new));
    }
    Ok(hashes)
}

fn verify(path: &str, skip_list: Option<&SkipList>) -> Result<String> {
    let assembly = open_strong(path)?;
    match assembly.verdict()? {
        Verdict::Valid => {}
        _ if skip_list.is_some_and(|list| list.covers(&assembly.name)) => {
            return Ok(format!("Assembly '{path}' is accepted because it is on the skip list"));
        }
        verdict => bail!("'{path}' {verdict}"),
    }
    for (name, _) in assembly.files()? {
        if let Err(error) = assembly.read_file(name) {
            eprintln!("sn: warning: {}", error.reason);
        }
    }
    Ok(format!("Assembly '{path}' is valid"))
}

fn compare(one: &str, other: &str) -> Result<String> {
    let [first, second] = [one, other].map(|path| AssemblyFile::open(&files::locate(Path::new(path))));
    let are_alike = strong_name::differ_only_by_signature(first?.module.bytes(), second?.module.bytes())?;
    ensure!(are_alike, "'{one}' and '{other}' differ by more than their signatures");
    Ok(format!("'{one}' and '{other}' are identical except for their signatures"))
}

pub(super) fn read_container(home: &Home, name: &str) -> Result<Vec<u8>> {
    let path = home.key_container(name)?;
    ensure!(path.exists(), "there is no key container '{name}'; `sn -i` installs one");
    files::read(&path)
}

fn install(home: &Home, pair: &KeyPair, container: &str) -> Result<String> {
    let path = home.key_container(container)?;
    ensure!(!path.exists(), "the key container '{container}' already exists; delete it first with -d");
    fs::create_dir_all(ferrule_files::folder_of(&path)).with_context(|| format!("cannot make '{}'", path.display()))?;
    files::write_private(&path, &pair.to_bytes()).map(|()| format!("Key pair installed into '{container}'"))
}

fn delete(home: &Home, container: &str) -> Result<String> {
    read_container(home, container)?;
    fs::remove_file(home.key_container(container)?).with_context(|| format!("cannot delete '{container}'"))?;
    Ok(format!("Container '{container}' deleted"))
}

fn skip_entry(text: &str) -> Result<SkipEntry> {
    let is_file = files::find(Path::new(text)).is_some() || !text.contains([',', '*']);
    Ok(if is_file { SkipEntry::of(&open_strong(text)?.name)? } else { text.parse()? })
}

fn change_skip_list(home: &Home, entry: SkipEntry, adds: bool) -> Result<String> {
    let was_listed = SkipList::update(home, |entries| {
        let removed = entries.extract_if(.., |listed| *listed == entry).count();
        entries.extend(adds.then(|| entry.clone()));
        removed > 0
    })?;
    ensure!(adds || was_listed, "'{entry}' is not on the skip list");
    Ok(format!("Verification entry {} for '{entry}'", if adds { "added" } else { "removed" }))
}

fn show_skip_list(list: &SkipList) -> Result<String> {
    list.entries.iter().try_for_each(|entry| files::print(&format!("{entry}\n")))?;
    Ok(if list.entries.is_empty() { "No verification entries registered".into() } else { String::new() })
}
