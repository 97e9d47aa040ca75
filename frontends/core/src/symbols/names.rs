//! Interned identifiers.

use std::borrow::Cow;

use dashmap::DashMap;
use rustc_hash::FxBuildHasher;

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

pub(crate) struct Names {
    ids: DashMap<Box<str>, Name, FxBuildHasher>,
    texts: boxcar::Vec<Box<str>>,
}

impl Names {
    pub fn new() -> Names {
        let names = Names { ids: DashMap::with_capacity_and_hasher(4096, FxBuildHasher), texts: boxcar::Vec::new() };
        for text in ["", ".ctor", ".cctor"] {
            names.intern(text);
        }
        names
    }

    pub fn intern(&self, text: &str) -> Name {
        if let Some(name) = self.ids.get(text) {
            return *name;
        }
        let lower = fold(text);
        let folded = (lower != text).then(|| self.intern(&lower).id);
        *self.ids.entry(text.into()).or_insert_with(|| {
            let id = self.texts.push(text.into()) as u32;
            Name { id, folded: folded.unwrap_or(id) }
        })
    }

    pub fn text(&self, name: Name) -> &str {
        &self.texts[name.id as usize]
    }
}

fn fold(text: &str) -> Cow<'_, str> {
    if text.bytes().all(|byte| byte.is_ascii() && !byte.is_ascii_uppercase()) {
        text.into()
    } else {
        text.to_lowercase().into()
    }
}
