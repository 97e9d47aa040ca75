//! `signcode` and `chktrust`: a publisher's signature on a PE file.

use std::path::Path;
use std::process::ExitCode;
use std::time::SystemTime;

use anyhow::{Context, Result, bail, ensure};
use ferrule_binder::Home;
use ferrule_signing::HashAlgorithm;
use ferrule_signing::authenticode::{self, Certificate, Publisher, Statement, Status};

use crate::files;
use crate::flags::{Arguments, Flag, Syntax, Tool};

pub const SIGNCODE: Tool = Tool {
    name: "signcode",
    summary: "Add an Authenticode signature, after any strong name",
    usage: "-spc CERTIFICATES -v KEY [flags] FILE...",
    examples: &[
        "signcode -spc acme.spc -v acme.pvk -n \"Acme App\" app.exe",
        "signcode -spc acme.pem -v acme.key app.exe",
    ],
    syntax: Syntax::Short,
    flags: &[&[
        Flag::value(&["spc"], "FILE", "The publisher's certificate and its chain, as SPC, DER or PEM"),
        Flag::value(&["v"], "FILE", "The private key, as PVK, DER or PEM (default: the -spc file)"),
        Flag::value(&["a"], "HASH", "sha256 (the default), sha1, sha384 or sha512"),
        Flag::value(&["n"], "TEXT", "The name of the content"),
        Flag::value(&["i"], "URL", "Where to read more about it"),
        Flag::value(&["$"], "AUTHORITY", "individual (the default) or commercial"),
        Flag::value(&["t"], "URL", ""),
    ]],
    run: signcode,
};

pub const CHKTRUST: Tool = Tool {
    name: "chktrust",
    summary: "Check an Authenticode signature and its publisher",
    usage: "[flags] FILE...",
    examples: &["chktrust -root acme.pem app.exe"],
    syntax: Syntax::Short,
    flags: &[&[
        Flag::value(&["root", "CAfile"], "FILE", "Trust these certificates, besides those in FERRULE_HOME/roots"),
        Flag::switch(&["v", "verbose"], "Show the digest too"),
        Flag::switch(&["q", "quiet"], "Print nothing for a trusted file"),
    ]],
    run: chktrust,
};

fn signcode(arguments: &Arguments) -> Result<ExitCode> {
    ensure!(arguments.value("t").is_none(), "time stamping (-t) is not supported");
    ensure!(!arguments.operands.is_empty(), "name a file to sign");
    let certificates = arguments.value("spc").context("name the publisher's certificate with -spc")?;
    let key = arguments.value("v").unwrap_or(certificates);
    let publisher = Publisher::new(read_certificates(certificates.as_ref())?, &files::read(key.as_ref())?)
        .with_context(|| format!("cannot sign with '{key}'"))?;
    let hash = arguments.value("a").unwrap_or("sha256");
    let statement = Statement {
        hash: HashAlgorithm::from_name(hash).with_context(|| format!("the hash '{hash}' is not supported"))?,
        description: arguments.value("n"),
        url: arguments.value("i"),
        commercial: arguments.choice("$", &[("individual", false), ("commercial", true)])?,
    };
    for file in &arguments.operands {
        let path = files::locate(file.as_ref());
        let mut image = files::read(&path)?;
        publisher.sign(&mut image, &statement).with_context(|| format!("cannot sign '{file}'"))?;
        files::write(&path, &image)?;
        files::print(&format!("Signed '{file}'\n"))?;
    }
    Ok(ExitCode::SUCCESS)
}

fn chktrust(arguments: &Arguments) -> Result<ExitCode> {
    ensure!(!arguments.operands.is_empty(), "name a file to check");
    let mut roots = Home::from_env().trusted_roots()?;
    for path in arguments.values("root") {
        roots.extend(read_certificates(path.as_ref())?);
    }
    let mut code = ExitCode::SUCCESS;
    for file in &arguments.operands {
        if let Err(error) = check(file, &roots, arguments) {
            eprintln!("chktrust: error: {error:#}");
            code = ExitCode::FAILURE;
        }
    }
    Ok(code)
}

fn check(file: &str, roots: &[Certificate], arguments: &Arguments) -> Result<()> {
    let report = authenticode::verify(&files::read(file.as_ref())?, roots, SystemTime::now())
        .with_context(|| format!("the signature of '{file}' is invalid"))?
        .with_context(|| format!("'{file}' has no Authenticode signature"))?;
    if arguments.is_on("v") {
        files::print(&format!("{} digest of '{file}': {}\n", report.hash.name(), hex::encode(&report.digest)))?;
    }
    let publisher = report.publisher;
    match report.status {
        Status::Trusted if arguments.is_on("q") => {}
        Status::Trusted => files::print(&format!("'{file}' is signed by '{publisher}', who is trusted\n"))?,
        Status::Untrusted(why) => bail!("'{file}' has a sound signature by '{publisher}', who is not trusted: {why}"),
        Status::Altered => bail!("'{file}' was altered after it was signed: its digest does not match"),
        Status::Forged => bail!("the signature of '{file}' is invalid: the key of '{publisher}' did not make it"),
    }
    Ok(())
}

fn read_certificates(path: &Path) -> Result<Vec<Certificate>> {
    Certificate::parse_file(&files::read(path)?).with_context(|| format!("cannot use '{}'", path.display()))
}
