//! `.resx`: the XML form.

use std::fmt::Write;

use base64::prelude::{BASE64_STANDARD, Engine};
use roxmltree::{Document, Node};

use super::scalar::unsupported;
use super::{Entry, Error, Result, Scalar, Value};

const FORMS: &str = "System.Windows.Forms, Version=4.0.0.0, Culture=neutral, PublicKeyToken=b77a5c561934e089";

/// Gives the contents of a file that an entry refers to, or says why not.
pub type ReadFile<'a> = &'a mut dyn FnMut(&str) -> std::result::Result<Vec<u8>, String>;

pub fn read(text: &str, read_file: ReadFile) -> Result<Vec<Entry>> {
    let document = Document::parse(text)
        .map_err(|error| Error::new(format!("malformed XML: {error}")).on_line(error.pos().row as usize))?;
    if !document.root_element().has_tag_name("root") {
        return Err(Error::new("the outermost element of a .resx file must be <root>"));
    }
    let line_of = |node: Node| document.text_pos_at(node.range().start).row as usize;
    let data = document.root_element().children().filter(|node| node.has_tag_name("data"));
    data.map(|node| read_entry(node, read_file).map_err(|error| error.on_line(line_of(node)))).collect()
}

fn read_entry(node: Node, read_file: ReadFile) -> Result<Entry> {
    let name = node.attribute("name").ok_or_else(|| Error::new("<data> needs a name"))?;
    let holder = node.children().find(|child| child.has_tag_name("value"));
    let text = match holder {
        Some(holder) => holder.children().filter(Node::is_text).filter_map(|child| child.text()).collect(),
        None => node.text().unwrap_or_default().trim().to_owned(),
    };
    let value = match node.attribute("type").map(class_name) {
        None if node.has_attribute("mimetype") => return Err(unsupported("a serialised object")),
        None | Some("System.String") => Value::String(text),
        Some("System.Resources.ResXNullRef") => Value::Null,
        Some("System.Resources.ResXFileRef") => read_reference(&text, read_file)?,
        Some("System.Byte[]") => {
            let bytes = BASE64_STANDARD.decode(text.split_whitespace().collect::<String>());
            Value::Bytes(bytes.map_err(|error| Error::new(format!("'{name}' is not base64: {error}")))?)
        }
        Some(other) => Value::Scalar(Scalar::parse(other, &text)?),
    };
    Ok(Entry { name: name.to_owned(), value })
}

fn class_name(qualified: &str) -> &str {
    qualified.split(',').next().unwrap_or_default().trim()
}

/// `path;type[;encoding]`, where the path may be quoted.
fn read_reference(text: &str, read_file: ReadFile) -> Result<Value> {
    let text = text.trim();
    let parts = text.strip_prefix('"').map_or_else(|| text.split_once(';'), |quoted| quoted.split_once("\";"));
    let (path, rest) = parts.ok_or_else(|| Error::new("a file reference must have the form path;type"))?;
    let (class, label) = rest.split_once(';').unwrap_or((rest, "utf-8"));
    let mut bytes = || read_file(path).map_err(Error::new);
    match class_name(class) {
        "System.Byte[]" => bytes().map(Value::Bytes),
        "System.IO.MemoryStream" => bytes().map(Value::Stream),
        "System.String" => {
            let encoding = encoding_rs::Encoding::for_label(label.as_bytes());
            match encoding.ok_or_else(|| Error::new(format!("the encoding '{label}' is unknown")))?.decode(&bytes()?) {
                (_, used, true) => Err(Error::new(format!("'{path}' is not {} text", used.name()))),
                (text, ..) => Ok(Value::String(text.into_owned())),
            }
        }
        other => Err(unsupported(other)),
    }
}

pub fn write(entries: &[Entry]) -> Result<String> {
    let mut text = String::from("<?xml version=\"1.0\" encoding=\"utf-8\"?>\n<root>\n");
    let (reader, writer) = (
        format!("System.Resources.ResXResourceReader, {FORMS}"),
        format!("System.Resources.ResXResourceWriter, {FORMS}"),
    );
    for (name, value) in
        [("resmimetype", "text/microsoft-resx"), ("version", "2.0"), ("reader", &reader), ("writer", &writer)]
    {
        _ = writeln!(text, "  <resheader name=\"{name}\">\n    <value>{value}</value>\n  </resheader>");
    }
    for Entry { name, value } in entries {
        let (class, value) = match value {
            Value::String(value) => (None, value.clone()),
            Value::Null => (Some(format!("System.Resources.ResXNullRef, {FORMS}")), String::new()),
            Value::Scalar(scalar) => (Some(format!("{}, mscorlib", scalar.type_name())), scalar.to_string()),
            Value::Bytes(bytes) => (Some("System.Byte[], mscorlib".into()), BASE64_STANDARD.encode(bytes)),
            Value::Stream(_) => {
                return Err(Error::new(format!("'{name}' is a stream, which a .resx file cannot hold")));
            }
        };
        let class = class.map(|class| format!(" type=\"{class}\"")).unwrap_or_default();
        let unfit = || Error::new(format!("{name:?} holds a control character, which XML cannot"));
        let (name, value) = (escape(name, "\r\n\t").ok_or_else(unfit)?, escape(&value, "\r").ok_or_else(unfit)?);
        _ = writeln!(
            text,
            "  <data name=\"{name}\"{class} xml:space=\"preserve\">\n    <value>{value}</value>\n  </data>"
        );
    }
    Ok(text + "</root>\n")
}

/// `fragile` lists the white space that a parser would normalise in this place.
fn escape(text: &str, fragile: &str) -> Option<String> {
    text.chars().try_fold(String::new(), |mut escaped, character| {
        match character {
            '&' => escaped.push_str("&amp;"),
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '"' => escaped.push_str("&quot;"),
            _ if fragile.contains(character) => _ = write!(escaped, "&#{};", u32::from(character)),
            '\0'..='\x08' | '\x0b' | '\x0c' | '\x0e'..='\x1f' | '\u{fffe}' | '\u{ffff}' => return None,
            _ => escaped.push(character),
        }
        Some(escaped)
    })
}
