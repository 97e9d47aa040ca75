//! The types that attribute arguments name in text.
//!
//! mcs qualifies those of other modules with an assembly that it names after the module. Without that qualifier, they
//! are sought in the assembly that bears the attribute.

use std::borrow::Cow;

use ferrule_metadata::{ArgumentType, ArgumentValue, AttributeArguments, CustomAttribute, Primitive};

use crate::program::{Program, assumed_assembly};
use crate::{Error, Result};

/// The blob of an attribute, as the linked assembly needs it.
pub(crate) fn attribute_value<'a>(program: Program, attribute: CustomAttribute<'a>) -> Result<Cow<'a, [u8]>> {
    let value = attribute.value()?;
    let assumed = assumed_assembly(attribute.module())?.filter(|_| contains(value, WITHOUT_KEY));
    let qualifier = assumed.map(|name| format!(", {name}, Version="));
    let Some(qualifier) = qualifier.filter(|qualifier| contains(value, qualifier)) else { return Ok(value.into()) };

    let Some(mut arguments) = decode(attribute, value) else {
        let (_, class) = attribute.type_name()?;
        return Err(Error::link(format!("the arguments of a {class} name another module's type, but cannot be read")));
    };
    let names = Names { program, qualifier };
    arguments.fixed.iter_mut().for_each(|value| names.in_value(value));
    for named in &mut arguments.named {
        names.in_type(&mut named.ty);
        names.in_value(&mut named.value);
    }
    Ok(arguments.encode().into())
}

/// How such a qualifier ends.
const WITHOUT_KEY: &str = "PublicKeyToken=null";

fn contains(blob: &[u8], text: &str) -> bool {
    blob.windows(text.len()).any(|window| window == text.as_bytes())
}

/// A blob does not state the size of an enum, whose assembly may not be at hand. So each size is tried for each of the
/// first four, until the blob reads to its very end.
fn decode(attribute: CustomAttribute, value: &[u8]) -> Option<AttributeArguments> {
    const SIZES: [Primitive; 4] = [Primitive::I4, Primitive::U1, Primitive::I2, Primitive::I8];
    (0..SIZES.len().pow(4)).find_map(|mut choices| {
        let arguments = attribute.arguments(&mut |_| {
            let size = SIZES[choices % SIZES.len()];
            choices /= SIZES.len();
            Some(size)
        });
        arguments.ok().filter(|arguments| arguments.encode() == value)
    })
}

struct Names<'a> {
    program: Program<'a>,
    /// How the qualifier to drop starts.
    qualifier: String,
}

impl Names<'_> {
    fn in_value(&self, value: &mut ArgumentValue) {
        match value {
            ArgumentValue::Type(Some(name)) => *name = self.unqualified(name),
            ArgumentValue::Array(Some(items)) => items.iter_mut().for_each(|item| self.in_value(item)),
            ArgumentValue::Boxed(ty, value) => {
                self.in_type(ty);
                self.in_value(value);
            }
            _ => {}
        }
    }

    fn in_type(&self, ty: &mut ArgumentType) {
        match ty {
            ArgumentType::Enum { name, .. } => *name = self.unqualified(name),
            ArgumentType::Array(element) => self.in_type(element),
            ArgumentType::Primitive(_) | ArgumentType::Type => {}
        }
    }

    /// Drops the qualifier after each of our types, type arguments included.
    fn unqualified(&self, name: &str) -> String {
        // For each open bracket, whether the type that starts there is ours.
        let (mut kept, mut is_ours) = (String::new(), vec![self.starts_with_ours(name)]);
        let mut rest = name;
        while let Some(part) = rest.split_inclusive(['[', ']']).next() {
            rest = &rest[part.len()..];
            let text = part.trim_end_matches(['[', ']']);
            let cut =
                text.find(&self.qualifier).filter(|_| text.ends_with(WITHOUT_KEY) && is_ours.last() == Some(&true));
            kept.extend([&text[..cut.unwrap_or(text.len())], &part[text.len()..]]);
            if part.ends_with('[') {
                is_ours.push(self.starts_with_ours(rest));
            } else {
                is_ours.pop();
            }
        }
        kept
    }

    fn starts_with_ours(&self, text: &str) -> bool {
        let outermost = text.split(['+', '[', ']', ',', '*', '&']).next().unwrap_or_default();
        let (namespace, name) = outermost.rsplit_once('.').unwrap_or(("", outermost));
        self.program.0.iter().any(|input| input.module.find_type(namespace, name).is_some())
    }
}
