//! Permission sets as text: by their properties where that says exactly the same, as other assemblers prefer.

use super::*;
use crate::words;

impl Printer<'_> {
    pub(super) fn permissions(&mut self, parent: impl Into<HasDeclSecurity>) -> Result<()> {
        for row in self.module.security(parent) {
            self.check_size()?;
            let action = usize::from(row.action()).checked_sub(1).and_then(|index| words::SECURITY_ACTIONS.get(index));
            let action =
                action.ok_or_else(|| Error::new(format!("the security action {} is unknown", row.action())))?;
            self.line(&format!(".permissionset {action} = "));
            let (blob, start) = (row.permission_set()?, self.out.len());
            if self.permission_set(blob).is_none() {
                self.out.truncate(start);
                self.bytes(blob);
            }
        }
        Ok(())
    }

    /// Writes the binary form of II.22.11, or stops with `None` at what it cannot spell.
    fn permission_set(&mut self, blob: &[u8]) -> Option<()> {
        let mut reader = BlobReader::new(blob.strip_prefix(b".")?, "permission set");
        self.put("{ ");
        for index in 0..reader.count().ok()? {
            self.put(if index == 0 { "" } else { ", " });
            self.reflection_name(&reader.ser_string().ok()??)?;
            self.put(" = { ");
            let mut properties = BlobReader::new(reader.counted().ok()?, "permission set");
            for _ in 0..properties.count().ok()? {
                // The enums of permissions are all 32 bits wide; any other leaves bytes over.
                self.named_argument(&NamedArgument::read(&mut properties, &mut |_| Some(Primitive::I4)).ok()?)?;
            }
            properties.is_empty().then(|| self.put("}"))?;
        }
        reader.is_empty().then(|| self.put(" }"))
    }

    /// A top-level type of a referenced assembly is written as a class name, and any other as text.
    fn reflection_name(&mut self, text: &str) -> Option<()> {
        let (name, assembly) = text.split_once(", ").unwrap_or((text, ""));
        let is_it = |row: &AssemblyRef| row.assembly_name().is_ok_and(|own| own.to_string() == assembly);
        match (self.module.rows::<AssemblyRefId>().find(is_it), name.rsplit_once('.')) {
            (Some(row), Some((namespace, name))) if !namespace.is_empty() => {
                self.put("[");
                self.alias(row.id()).ok()?;
                self.put("]");
                self.type_name(namespace, name, false);
            }
            _ => self.put(&format!("class {}", quoted(text, '\''))),
        }
        Some(())
    }

    fn named_argument(&mut self, argument: &NamedArgument) -> Option<()> {
        self.put(if argument.is_field { "field " } else { "property " });
        match &argument.ty {
            ArgumentType::Primitive(primitive) => self.put(primitive.il_name()),
            ArgumentType::Enum { name, .. } => {
                self.put("enum ");
                self.reflection_name(name)?;
            }
            ArgumentType::Type | ArgumentType::Array(_) => return None,
        }
        let value = match &argument.value {
            ArgumentValue::Scalar(ConstantValue::Boolean(value)) => format!("bool({value})"),
            ArgumentValue::Scalar(value) => format!("{}({})", value.primitive()?.il_name(), value.to_integer()?),
            ArgumentValue::String(Some(text)) => format!("string({})", quoted(text, '\'')),
            _ => return None,
        };
        self.put(&format!(" {} = {value} ", quoted(&argument.name, '\'')));
        Some(())
    }
}
