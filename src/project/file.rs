//! The contents of `ferrule.toml`, and showing a mistake in its place.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Error, Result, anyhow};
use miette::{GraphicalReportHandler, GraphicalTheme, LabeledSpan, MietteDiagnostic, NamedSource, Report};
use serde::Deserialize;
use toml::Spanned;

use crate::files;

/// The newest version of the file's format.
pub const FORMAT: i64 = 1;

/// A string that remembers where it was written.
pub type Text = Spanned<String>;

pub struct Project {
    path: String,
    text: String,
    pub contents: Contents,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Contents {
    #[serde(rename = "format")]
    _format: i64,
    output: Option<String>,
    /// The program that `ferrule run` starts, where there are several.
    pub run: Option<Text>,
    /// Whether a missing key file is made.
    #[serde(default)]
    pub create_keys: bool,
    #[serde(default)]
    pub debug: bool,
    pub optimize: Option<bool>,
    #[serde(default, rename = "assembly")]
    pub assemblies: BTreeMap<Text, Unit>,
    #[serde(default, rename = "module")]
    pub modules: BTreeMap<Text, Unit>,
}

/// An `[assembly.NAME]` or a `[module.NAME]`.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Unit {
    pub sources: Vec<Text>,
    pub references: Vec<Text>,
    pub modules: Vec<Text>,
    pub defines: Vec<String>,
    /// Passed to the compiler as they are.
    pub flags: Vec<String>,

    // The rest describe a manifest, which a module does not have.
    pub kind: Option<Kind>,
    pub main: Option<String>,
    pub merge: bool,
    pub version: Option<Text>,
    pub key: Option<Text>,
    pub delay_sign: bool,
    pub resources: Vec<Text>,
    pub strings: Vec<Text>,
    pub satellites: BTreeMap<Text, Vec<Text>>,
    pub config: Option<Text>,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Library,
    Exe,
    WinExe,
}

impl Unit {
    pub fn is_program(&self) -> bool {
        matches!(self.kind, Some(Kind::Exe | Kind::WinExe))
    }

    /// Whether anything is set that only an assembly can have.
    pub fn has_manifest_settings(&self) -> bool {
        let Unit { kind, main, merge, version, key, delay_sign, resources, strings, satellites, config, .. } = self;
        [kind.is_some(), main.is_some(), *merge, version.is_some(), key.is_some(), *delay_sign, config.is_some()]
            .contains(&true)
            || resources.len() + strings.len() + satellites.len() > 0
    }
}

impl Project {
    pub fn read(file: &Path) -> Result<Project> {
        #[derive(Deserialize)]
        struct Header {
            format: Option<Spanned<i64>>,
        }
        let (path, text) = (file.display().to_string(), files::read_text(file, None)?);
        let invalid =
            |error: toml::de::Error| show(&path, &text, error.span().unwrap_or_default(), shortened(error.message()));
        // The version comes first, since a later format may have settings that this one would call unknown.
        match toml::from_str::<Header>(&text).map_err(invalid)?.format {
            Some(format) if *format.get_ref() == FORMAT => {}
            Some(format) => {
                return Err(show(&path, &text, format.span(), format!("this Ferrule knows only format {FORMAT}")));
            }
            None => return Err(show(&path, &text, 0..0, format!("the file must start with `format = {FORMAT}`"))),
        }
        let mut contents: Contents = toml::from_str(&text).map_err(invalid)?;
        contents.output = contents.output.map(|folder| folder.replace('\\', "/"));
        Ok(Project { path, text, contents })
    }

    /// The folder for assemblies.
    pub fn output(&self) -> &Path {
        Path::new(self.contents.output.as_deref().unwrap_or("bin"))
    }

    /// The folder for what only the build needs.
    pub fn scratch(&self) -> PathBuf {
        self.output().join(".build")
    }

    pub fn mistake(&self, place: &Text, message: impl Display) -> Error {
        show(&self.path, &self.text, place.span(), message)
    }
}

/// In place of the list of all that was expected, names the one that was most likely meant.
fn shortened(message: &str) -> String {
    let suggestion = message.split_once(", expected ").and_then(|(fault, expected)| {
        let meant = ferrule_core::closest_name(fault.split('`').nth(1)?, expected.split('`').skip(1).step_by(2))?;
        Some(format!("{fault}; did you mean `{meant}`?"))
    });
    suggestion.unwrap_or_else(|| message.to_owned())
}

fn show(path: &str, text: &str, span: Range<usize>, message: impl Display) -> Error {
    let details = MietteDiagnostic::new(message.to_string()).with_label(LabeledSpan::underline(span));
    let report = Report::new(details).with_source_code(NamedSource::new(path, text.to_owned()));
    let mut drawn = String::new();
    let handler = GraphicalReportHandler::new_themed(GraphicalTheme::default()).with_wrap_lines(false);
    _ = handler.render_report(&mut drawn, report.as_ref());
    anyhow!("there is a mistake in {path}\n{}", drawn.trim_end())
}
