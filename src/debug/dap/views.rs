//! The requests that look at the stopped program. The client's ids are the engine's plus one, as zero means none.

use std::sync::Arc;

use anyhow::{Context, Result};
use ferrule_debugger::{Document, Frame, FrameId, Reason, Stop, ValueId, Variable};
use serde_json::{Value, json};

use super::Adapter;
use crate::debug::text_of;

/// The most items in one answer to a client that does not ask for pages.
const MAX_ITEMS: u32 = 10_000;

fn number(arguments: &Value, name: &str) -> Option<u32> {
    arguments[name].as_u64()?.try_into().ok()
}

fn id(arguments: &Value, name: &str) -> Result<usize> {
    let id = number(arguments, name).and_then(|id| id.checked_sub(1));
    Ok(id.with_context(|| format!("the request needs a `{name}`"))? as usize)
}

fn text(arguments: &Value, name: &str) -> Result<String> {
    Ok(arguments[name].as_str().with_context(|| format!("the request needs a `{name}`"))?.into())
}

/// Requests differ in what they call the value.
fn describe(variable: &Variable, value: &str) -> Value {
    json!({
        "name": variable.name,
        value: variable.value,
        "type": variable.type_name,
        "variablesReference": variable.parts.map_or(0, |id| id.0 + 1),
        "indexedVariables": variable.items,
    })
}

impl Adapter {
    fn ask<R: Send + 'static>(
        &self,
        arguments: &Value,
        question: impl FnOnce(&mut Stop) -> ferrule_debugger::Result<R> + Send + 'static,
    ) -> Result<R> {
        let hexadecimal = arguments["format"]["hex"] == true;
        Ok(self.debugger.ask(move |stop| {
            stop.hexadecimal = hexadecimal;
            question(stop)
        })?)
    }

    /// The frame that a request names, or else the one that the program stopped in.
    fn frame(&self, arguments: &Value) -> Result<FrameId> {
        id(arguments, "frameId").map(FrameId).or_else(|_| self.ask(arguments, |stop| Ok(stop.current_thread()?.focus)))
    }

    pub(super) fn line(&self, line: u32) -> u32 {
        line.saturating_sub(1 - self.first_line)
    }

    pub(super) fn source(&mut self, document: &Arc<Document>) -> Value {
        match document.source().map(|source| (&source.file, source.has_changed)) {
            Some((Some(file), has_changed)) => {
                let origin = has_changed.then_some("changed since it was compiled");
                json!({ "name": document.name(), "path": file.to_string_lossy(), "origin": origin })
            }
            Some((None, _)) => {
                let known = self.embedded.iter().position(|known| Arc::ptr_eq(known, document));
                self.embedded.extend(known.is_none().then(|| document.clone()));
                json!({ "name": document.name(), "sourceReference": known.map_or(self.embedded.len(), |at| at + 1) })
            }
            None => {
                json!({ "name": document.name(), "path": document.path.to_string_lossy(), "presentationHint": "deemphasize" })
            }
        }
    }

    pub(super) fn embedded_document(&self, source: &Value) -> Option<&Arc<Document>> {
        self.embedded.get(id(source, "sourceReference").ok()?)
    }

    pub(super) fn embedded_source(&self, arguments: &Value) -> Result<Value> {
        let document = self.embedded_document(arguments).or_else(|| self.embedded_document(&arguments["source"]));
        Ok(
            json!({ "content": text_of(document.and_then(|document| document.source()).context("there is no such source")?) }),
        )
    }

    pub(super) fn list_threads(&self) -> Value {
        let describe = |(&id, name): (&u32, &Option<String>)| {
            let unnamed = || if id == 1 { "Main Thread".into() } else { format!("Thread {id}") };
            json!({ "id": id, "name": name.clone().unwrap_or_else(unnamed) })
        };
        json!({ "threads": self.threads.iter().map(describe).collect::<Vec<_>>() })
    }

    pub(super) fn stack_trace(&mut self, arguments: &Value) -> Result<Value> {
        let thread = number(arguments, "threadId").context("the request needs a `threadId`")?;
        let start = number(arguments, "startFrame").unwrap_or(0) as usize;
        let levels = number(arguments, "levels").filter(|&levels| levels > 0).map_or(usize::MAX, |it| it as usize);
        let (frames, total): (Vec<Frame>, _) = self.ask(arguments, move |stop| {
            let all = stop.thread(thread)?.frames.clone();
            Ok((
                all.clone().skip(start).take(levels).map(|id| stop.frame(FrameId(id))).collect::<Result<_, _>>()?,
                all.len(),
            ))
        })?;
        let frames: Vec<_> = frames.iter().map(|frame| self.describe_frame(frame)).collect();
        Ok(json!({ "stackFrames": frames, "totalFrames": total }))
    }

    fn describe_frame(&mut self, frame: &Frame) -> Value {
        let (position, shift) = (frame.position.as_ref(), 1 - self.first_column);
        json!({
            "id": frame.id.0 + 1,
            "name": format!("{}.{}", frame.class, frame.method),
            "source": position.map(|position| self.source(&position.document)),
            "line": position.map_or(0, |position| self.line(position.line)),
            "column": position.map_or(0, |position| position.column.saturating_sub(shift)),
            "endLine": position.map(|position| self.line(position.end_line)),
            "endColumn": position.map(|position| position.end_column.saturating_sub(shift)),
            "presentationHint": if position.is_some() { "normal" } else { "subtle" },
        })
    }

    pub(super) fn scopes(&self, arguments: &Value) -> Result<Value> {
        let frame = self.frame(arguments)?;
        let (locals, statics) = self.ask(arguments, move |stop| Ok((stop.locals(frame), stop.statics(frame)?)))?;
        // Looking at statics may run their initialiser, so a client does it only when its user asks.
        let scope = |name, id: ValueId, expensive: bool| json!({ "name": name, "variablesReference": id.0 + 1, "expensive": expensive, "presentationHint": (!expensive).then_some("locals") });
        let scopes = [scope("Locals", locals, false)].into_iter().chain(statics.map(|id| scope("Statics", id, true)));
        Ok(json!({ "scopes": scopes.collect::<Vec<_>>() }))
    }

    pub(super) fn variables(&self, arguments: &Value) -> Result<Value> {
        let (whole, start) = (ValueId(id(arguments, "variablesReference")?), number(arguments, "start").unwrap_or(0));
        let count = number(arguments, "count").filter(|&count| count > 0).unwrap_or(MAX_ITEMS);
        let items = if arguments["filter"] == "named" { 0..0 } else { start..start.saturating_add(count) };
        let parts = self.ask(arguments, move |stop| stop.parts(whole, items))?;
        Ok(json!({ "variables": parts.iter().map(|part| describe(part, "value")).collect::<Vec<_>>() }))
    }

    pub(super) fn evaluate(&self, arguments: &Value) -> Result<Value> {
        let (frame, expression) = (self.frame(arguments)?, text(arguments, "expression")?);
        Ok(describe(&self.ask(arguments, move |stop| stop.evaluate(frame, &expression))?, "result"))
    }

    pub(super) fn set_variable(&self, arguments: &Value) -> Result<Value> {
        let whole = ValueId(id(arguments, "variablesReference")?);
        let (name, value) = (text(arguments, "name")?, text(arguments, "value")?);
        Ok(describe(&self.ask(arguments, move |stop| stop.assign_part(whole, &name, &value))?, "value"))
    }

    pub(super) fn set_expression(&self, arguments: &Value) -> Result<Value> {
        let (frame, target, value) =
            (self.frame(arguments)?, text(arguments, "expression")?, text(arguments, "value")?);
        Ok(describe(&self.ask(arguments, move |stop| stop.assign(frame, &target, &value))?, "value"))
    }

    pub(super) fn exception_info(&self) -> Result<Value> {
        let exception = self.debugger.ask(|stop| Ok(stop.exception()))?;
        let (class, message) = exception.context("the program is not stopped at an exception")?;
        Ok(json!({
            "exceptionId": class,
            "description": message,
            "breakMode": if self.last_stop == Some(Reason::Unhandled) { "unhandled" } else { "always" },
            "details": { "message": message, "fullTypeName": class, "evaluateName": "$exception" },
        }))
    }
}
