//! The protocol's messages on a pair of streams: a `Content-Length` header, then JSON.

use std::fs::File;
use std::io::{BufRead, Read, Write};
use std::sync::Mutex;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde_json::{Value, json};

const MAX_HEADER: u64 = 1024;
const MAX_MESSAGE: usize = 64 << 20;

/// A message from the client. Anything but a request has no command.
#[derive(Deserialize)]
pub struct Request {
    seq: i64,
    #[serde(default)]
    pub command: String,
    #[serde(default)]
    pub arguments: Value,
}

/// Reads the next message, unless the client has gone.
pub fn receive(input: &mut impl BufRead) -> Result<Option<Request>> {
    let mut length: Option<usize> = None;
    loop {
        let mut line = String::new();
        if input.take(MAX_HEADER).read_line(&mut line).context("cannot read a message's header")? == 0 {
            return Ok(None);
        }
        if line.trim().is_empty() {
            match length {
                Some(_) => break,
                None => continue,
            }
        }
        let (name, value) =
            line.split_once(':').with_context(|| format!("{:?} is not a header of a message", line.trim()))?;
        if name.eq_ignore_ascii_case("Content-Length") {
            length = Some(value.trim().parse().context("Content-Length must be a number")?);
        }
    }
    let length = length.unwrap_or_default();
    ensure!(length <= MAX_MESSAGE, "a message may have at most {MAX_MESSAGE} bytes, not {length}");
    let mut content = vec![0; length];
    input.read_exact(&mut content).context("the input ends within a message")?;
    serde_json::from_slice(&content).map(Some).context("a message is not a request in JSON")
}

/// The way to the client, with the number of the last message. Any thread may send.
pub struct Client(Mutex<(File, i64)>);

impl Client {
    pub fn new(output: File) -> Client {
        Client(Mutex::new((output, 0)))
    }

    pub fn event(&self, event: &str, body: Value) {
        self.send(json!({ "type": "event", "event": event, "body": body }));
    }

    /// `category` is `stdout`, `stderr` or `console`.
    pub fn output(&self, category: &str, text: &str) {
        self.event("output", json!({ "category": category, "output": text }));
    }

    pub fn respond(&self, request: &Request, outcome: Result<Value>) {
        let mut message = json!({ "type": "response", "request_seq": request.seq, "command": request.command, "success": outcome.is_ok() });
        match outcome {
            Ok(body) => message["body"] = body,
            Err(error) => (message["message"], message["body"]) = (format!("{error:#}").into(), json!({})),
        }
        self.send(message);
    }

    /// A client that no longer reads also ends its requests, which ends the session.
    fn send(&self, mut message: Value) {
        let (output, count) = &mut *self.0.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
        *count += 1;
        message["seq"] = (*count).into();
        drop_nulls(&mut message);
        let content = message.to_string();
        let _ = output.write_all(format!("Content-Length: {}\r\n\r\n{content}", content.len()).as_bytes());
    }
}

/// The protocol leaves out what is absent.
fn drop_nulls(value: &mut Value) {
    match value {
        Value::Object(fields) => {
            fields.retain(|_, field| !field.is_null());
            fields.values_mut().for_each(drop_nulls);
        }
        Value::Array(items) => items.iter_mut().for_each(drop_nulls),
        _ => {}
    }
}
