//! The grammar's actions that are more than a constructor.

use ferrule_metadata::{ArrayShape, Primitive};

use crate::SyntaxError;
use crate::ast::*;

/// Takes the last of some words, of which there is one at least, for the name.
pub fn header<'s>(mut words: Vec<Name<'s>>) -> Header<'s> {
    let name = words.pop().expect("the grammar requires a name");
    Header { words, name }
}

pub fn bare(name: ClassName<'_>) -> Type<'_> {
    Type::Named { name, is_value_type: None, arguments: Vec::new() }
}

/// Boxes keep the parser's stack narrow; the tree has no use for them.
pub fn unboxed<T>(list: impl IntoIterator<Item = Box<T>>) -> Vec<T> {
    list.into_iter().map(|item| *item).collect()
}

/// A lower bound and a size, if a signature can hold them (II.23.2).
pub fn dimension(
    (lower, size): (Option<i128>, Option<i128>),
    span: Span,
) -> Result<(Option<i32>, Option<u32>), SyntaxError> {
    let message = if lower.is_some_and(|lower| !(-0x1000_0000..=0x0FFF_FFFF).contains(&lower)) {
        "a lower bound must be from -268435456 to 268435455"
    } else if size.is_some_and(|size| !(0..=0x1FFF_FFFF).contains(&size)) {
        "a dimension must have from 0 to 536870911 elements"
    } else {
        return Ok((lower.map(|lower| lower as i32), size.map(|size| size as u32)));
    };
    Err(SyntaxError { span, message: message.into() })
}

/// An array type from each dimension's lower bound and size.
pub fn array(element: Type<'_>, dimensions: Vec<(Option<i32>, Option<u32>)>) -> Type<'_> {
    let sized = dimensions.iter().rposition(|(_, size)| size.is_some()).map_or(0, |last| last + 1);
    let bounded = dimensions.iter().rposition(|(lower, _)| lower.is_some()).map_or(0, |last| last + 1);
    let shape = ArrayShape {
        rank: dimensions.len() as u32,
        sizes: dimensions[..sized].iter().map(|(_, size)| size.unwrap_or(0)).collect(),
        lower_bounds: dimensions[..bounded].iter().map(|(lower, _)| lower.unwrap_or(0)).collect(),
    };
    Type::Array(Box::new(element), Box::new(shape))
}

pub fn manifest<'s>(
    kind: ManifestKind,
    words: Vec<Name<'s>>,
    more: Vec<Name<'s>>,
    items: Option<Vec<Item<'s>>>,
) -> ItemKind<'s> {
    ItemKind::Manifest(Box::new(Manifest { kind, words, more, offset: None, items }))
}

pub fn typed<'s>(primitive: Primitive, values: Vec<Literal<'s>>) -> Literal<'s> {
    Literal::Typed(Box::new(TypedLiteral { ty: ValueType::Primitive(primitive), count: None, values }))
}

pub fn utf16(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

/// An event whose type, if it has one, is a plain name, and so looks like the words before it.
pub fn event<'s>(
    paths: Vec<Vec<Name<'s>>>,
    ty: Option<Type<'s>>,
    name: Name<'s>,
    items: Vec<Item<'s>>,
) -> ItemKind<'s> {
    let (flags, mut types): (Vec<_>, Vec<_>) =
        paths.into_iter().partition(|path| path[0].text.ends_with("specialname"));
    let ty = ty.or_else(|| types.pop().map(|path| bare(ClassName::Path(Scope::Here, path))));
    let words = flags.into_iter().chain(types).flatten().collect();
    ItemKind::Event(Box::new(Event { header: Header { words, name }, ty, items }))
}

/// A property of a `.permission`, whose type follows from its value.
pub fn permission_property<'s>(name: Name<'s>, value: Literal<'s>) -> NamedValue<'s> {
    let primitive = match &value {
        Literal::Typed(typed) => return NamedValue { is_field: false, ty: typed.ty.clone(), name, value },
        Literal::Word(word) if matches!(&*word.text, "true" | "false") => Primitive::Boolean,
        Literal::Integer(_) => Primitive::I4,
        _ => Primitive::String,
    };
    NamedValue { is_field: false, ty: ValueType::Primitive(primitive), name, value: typed(primitive, vec![value]) }
}

/// A piece of `.line FIRST[,LAST][:COLUMN[,END]] ['file']`.
pub enum LinePart {
    Number(i128),
    File(String),
    Comma,
    Colon,
}

pub fn source_line<'s>(parts: Vec<LinePart>) -> ItemKind<'s> {
    let (mut line, mut in_columns) = (SourceLine::default(), false);
    for part in parts {
        match part {
            LinePart::Number(number) if in_columns => line.columns.push(number),
            LinePart::Number(number) => line.lines.push(number),
            LinePart::File(file) => line.file = Some(file).filter(|file| !file.is_empty()),
            LinePart::Colon => in_columns = true,
            LinePart::Comma => {}
        }
    }
    ItemKind::Line(Box::new(line))
}
