//! The requests that say where the program stops.

use std::path::PathBuf;

use anyhow::{Context, Result};
use ferrule_debugger::{Breakpoint, Request, Target};
use serde::Deserialize;
use serde_json::{Value, json};

use super::Adapter;

/// A `SourceBreakpoint` or a `FunctionBreakpoint`.
#[derive(Deserialize, Default)]
#[serde(rename_all = "camelCase", default)]
struct Wanted {
    line: u32,
    name: String,
    condition: Option<String>,
    hit_condition: Option<String>,
    log_message: Option<String>,
}

pub fn exception_filters() -> Value {
    json!([
        { "filter": "all", "label": "All exceptions", "default": false },
        { "filter": "unhandled", "label": "Unhandled exceptions", "default": true },
    ])
}

impl Adapter {
    pub(super) fn set_line_breakpoints(&mut self, arguments: &Value) -> Result<Value> {
        let source = &arguments["source"];
        let file = match source["path"].as_str() {
            Some(path) => PathBuf::from(path),
            None => self.embedded_document(source).context("the source has no path")?.path.clone(),
        };
        let shift = 1 - self.first_line;
        self.replace_breakpoints(Some(file.clone()), arguments, |it| {
            Target::Line(file.clone(), it.line.saturating_add(shift))
        })
    }

    pub(super) fn set_method_breakpoints(&mut self, arguments: &Value) -> Result<Value> {
        self.replace_breakpoints(None, arguments, |wanted| Target::Method(wanted.name.clone()))
    }

    /// A breakpoint that is asked for again stays as it is, with its count of hits.
    fn replace_breakpoints(
        &mut self,
        file: Option<PathBuf>,
        arguments: &Value,
        target: impl Fn(&Wanted) -> Target,
    ) -> Result<Value> {
        let wanted = Option::<Vec<Wanted>>::deserialize(&arguments["breakpoints"])?.unwrap_or_default();
        let ids = self.breakpoints.remove(&file).unwrap_or_default();
        let mut old: Vec<_> = self.debugger.breakpoints().into_iter().filter(|it| ids.contains(&it.id)).collect();
        let mut answers = Vec::new();
        for wanted in wanted {
            let set = request(target(&wanted), wanted).and_then(|request| {
                let kept = old.iter().position(|breakpoint| breakpoint.request == request).map(|at| old.remove(at));
                Ok(kept.map_or_else(|| self.debugger.add_breakpoint(request), Ok)?)
            });
            self.breakpoints.entry(file.clone()).or_default().extend(set.iter().map(|breakpoint| breakpoint.id));
            answers.push(match set {
                Ok(breakpoint) => self.describe_breakpoint(&breakpoint),
                Err(error) => json!({ "verified": false, "reason": "failed", "message": format!("{error:#}") }),
            });
        }
        old.iter().for_each(|breakpoint| _ = self.debugger.remove_breakpoint(breakpoint.id));
        Ok(json!({ "breakpoints": answers }))
    }

    pub(super) fn describe_breakpoint(&mut self, breakpoint: &Breakpoint) -> Value {
        let position = breakpoint.positions().next();
        let asked = if let Target::Line(_, line) = breakpoint.request.target { Some(line) } else { None };
        json!({
            "id": breakpoint.id,
            "verified": breakpoint.has_code(),
            "line": position.map(|position| position.line).or(asked).map(|line| self.line(line)),
            "source": position.map(|position| self.source(&position.document)),
            "message": (!breakpoint.has_code()).then_some("No module that is loaded has code for this, or a PDB that says so."),
        })
    }

    /// Other adapters' names for the two filters work too.
    pub(super) fn set_exception_filters(&mut self, arguments: &Value) -> Value {
        let filters = arguments["filters"].as_array().map_or(&[][..], Vec::as_slice);
        let has = |names: [&str; 3]| filters.iter().any(|filter| names.iter().any(|name| filter == name));
        self.debugger.catching(|catching| {
            catching.thrown = has(["all", "raised", "thrown"]);
            catching.unhandled = has(["unhandled", "user-unhandled", "uncaught"]);
        });
        Value::Null
    }
}

/// A hit condition is the number of the first hit to stop at, perhaps after `>=`.
fn request(target: Target, wanted: Wanted) -> Result<Request> {
    let given = |text: Option<String>| text.filter(|text| !text.trim().is_empty());
    let parse =
        |text: String| text.trim().trim_start_matches(">=").trim().parse().context("the hit count must be a number");
    let from_hit = given(wanted.hit_condition).map_or(Ok(1), parse)?;
    Ok(Request { target, condition: given(wanted.condition), from_hit, log: given(wanted.log_message) })
}
