//! Interned identifiers.

use super::interner::Interner;

/// An interned identifier: see `Compilation::name` and `Compilation::text`. `==` respects letter case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Name {
    id: u32,
    folded: u32,
}

/// Whether letter case tells names apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Case {
    Sensitive,
    Insensitive,
}

impl Name {
    pub const EMPTY: Name = Name { id: 0, folded: 0 };
    pub const CONSTRUCTOR: Name = Name { id: 1, folded: 1 };
    pub const TYPE_INITIALIZER: Name = Name { id: 2, folded: 2 };

    /// The name in lower case: the key of a table that ignores case.
    pub fn folded(self) -> Name {
        Name { id: self.folded, folded: self.folded }
    }

    pub fn matches(self, other: Name, case: Case) -> bool {
        match case {
            Case::Sensitive => self.id == other.id,
            Case::Insensitive => self.folded == other.folded,
        }
    }
}

pub(crate) struct Names(Interner<Spelling>);

struct Spelling {
    text: Box<str>,
    /// The id of the same text in lower case, if that differs.
    folded: Option<u32>,
}

impl Names {
    pub fn new() -> Names {
        let names = Names(Interner::new());
        for text in ["", ".ctor", ".cctor"] {
            names.intern(text);
        }
        names
    }

    pub fn intern(&self, text: &str) -> Name {
        let id = self.0.intern(text, |known| *known.text == *text, || self.spelling(text));
        Name { id, folded: self.0[id].folded.unwrap_or(id) }
    }

    fn spelling(&self, text: &str) -> Spelling {
        let is_plain = text.bytes().all(|byte| byte.is_ascii() && !byte.is_ascii_uppercase());
        let lower = (!is_plain).then(|| text.to_lowercase()).filter(|lower| lower != text);
        Spelling { text: text.into(), folded: lower.map(|lower| self.intern(&lower).id) }
    }

    #[inline]
    pub fn text(&self, name: Name) -> &str {
        &self.0[name.id].text
    }
}
