//! `ferrule inspect`: what a module or assembly holds, as a tree, as JSON, or as one page.

mod file;
mod neighbours;
mod types;

use std::fmt::Write;
use std::path::Path;
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use ferrule_metadata::Module;
use serde_json::{Value, json};

use self::neighbours::Neighbours;
use crate::files;
use crate::flags::{Arguments, Flag, Syntax, Tool};
use crate::sources::Sources;

pub const TOOL: Tool = Tool {
    name: "inspect",
    summary: "Show the headers, manifest, signatures, resources and types of an assembly or module",
    usage: "[flags] FILE",
    examples: &["inspect app.exe", "inspect --json --members Lib.dll", "inspect --html app.exe >app.html"],
    syntax: Syntax::Long,
    flags: &[&[
        Flag::switch(&["members"], "List the fields, methods, properties and events of each type"),
        Flag::switch(&["json"], "Print JSON"),
        Flag::optional(&["html"], "FILE", "Print or write one page with a search, IL beside its source, and pictures"),
        Flag::value(&["sources"], "FOLDER", "The only folder that the page may take source from (default: this one)"),
    ]],
    run,
};

fn run(arguments: &Arguments) -> Result<ExitCode> {
    let [operand] = &arguments.operands[..] else { bail!("name one assembly or module") };
    ensure!(!(arguments.is_on("json") && arguments.is_on("html")), "choose one of --json and --html");
    let path = files::locate(Path::new(operand));
    let report = report(&path, arguments).with_context(|| format!("cannot inspect '{operand}'"))?;
    let text = match (arguments.is_on("html"), arguments.is_on("json")) {
        (true, _) => page(report),
        (_, true) => format!("{report:#}\n"),
        _ => tree(&report),
    };
    match arguments.value("html") {
        Some(out) if files::are_same(out.as_ref(), &path) => bail!("the page would be written over '{operand}'"),
        Some(out) => files::write(out.as_ref(), text.as_bytes())?,
        None => files::print(&text)?,
    }
    Ok(ExitCode::SUCCESS)
}

fn report(path: &Path, arguments: &Arguments) -> Result<Value> {
    let module = Arc::new(Module::parse(files::read(path)?)?);
    let mut report = file::describe(path, &module)?;
    let mut neighbours = Neighbours::new(path, module)?;
    let is_page = arguments.is_on("html");
    let mut types = Vec::new();
    for module in neighbours.own_modules() {
        let root = Path::new(arguments.value("sources").unwrap_or("."));
        let sources = is_page.then(|| Sources::of(&module, path, root));
        types.extend(types::describe_all(&module, is_page || arguments.is_on("members"), sources.as_ref())?);
    }
    report["types"] = types.into();
    if is_page {
        report["pictures"] = json!({ "bases": neighbours.bases()?, "assemblies": neighbours.assemblies()? });
    }
    Ok(report)
}

/// The data sits in inert elements, and the script puts names on the page only as text. Code is most of it, so each
/// method's is a line of its own, which is parsed when it is shown.
fn page(mut report: Value) -> String {
    let types = report["types"].as_array_mut().into_iter().flatten();
    let methods = types.filter_map(|ty| ty["methods"].as_array_mut()).flatten();
    let mut listings = String::from("\n");
    for (line, code) in (1..).zip(methods.filter_map(|method| method.get_mut("code"))) {
        _ = writeln!(listings, "{}", std::mem::replace(code, line.into()));
    }
    let inert = |id, text: &str| {
        format!("<script id=\"{id}\" type=\"application/json\">{}</script>\n", text.replace('<', "\\u003c"))
    };
    let data = inert("data", &report.to_string()) + &inert("listings", &listings);
    let (before, after) = include_str!("page.html").split_once("<!--DATA-->\n").unwrap_or_default();
    let before = before.replace("/*STYLE*/", include_str!("page.css"));
    before + &data + &after.replace("/*SCRIPT*/", include_str!("page.js"))
}

fn tree(report: &Value) -> String {
    let mut text = format!("{}\n", plain(&report["name"]));
    draw(report, "", &mut text);
    text
}

/// Draws what is below `value`. An object's name labels it, and what is null or empty is left out.
fn draw(value: &Value, indent: &str, text: &mut String) {
    let label = |key: &str, child: &Value| match child {
        Value::Object(_) | Value::Array(_) if child["name"].is_null() => key.replace('_', " "),
        Value::Object(_) => format!("{}: {}", key.replace('_', " "), plain(&child["name"])),
        _ => format!("{}: {}", key.replace('_', " "), plain(child)),
    };
    let is_shown = |key: &str, child: &Value| {
        key != "name" && !child.is_null() && child.as_array().is_none_or(|it| !it.is_empty())
    };
    let children: Vec<(String, &Value)> = match value {
        Value::Object(fields) => {
            fields.iter().filter(|(key, it)| is_shown(key, it)).map(|(key, it)| (label(key, it), it)).collect()
        }
        Value::Array(items) => items.iter().map(|item| (plain(item.get("name").unwrap_or(item)), item)).collect(),
        _ => return,
    };
    for (position, (label, child)) in children.iter().enumerate() {
        let (branch, stem) = if position + 1 == children.len() { ("└─ ", "   ") } else { ("├─ ", "│  ") };
        _ = writeln!(text, "{indent}{branch}{label}");
        draw(child, &format!("{indent}{stem}"), text);
    }
}

/// A name from the file must not be able to steer the terminal.
fn plain(value: &Value) -> String {
    match value.as_str() {
        Some(text) => text.replace(char::is_control, "\u{fffd}"),
        None => value.to_string(),
    }
}
