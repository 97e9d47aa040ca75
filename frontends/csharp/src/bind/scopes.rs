//! The nested declaration spaces of a body.

use ferrule_core::tree::{LabelId, LocalId};
use ferrule_core::{ConstantId, MethodId, Type};
use ferrule_csharp_syntax::ast;
use rustc_hash::FxHashMap;

/// What a simple name means inside a body.
#[derive(Clone, Copy)]
pub enum Symbol<'a> {
    /// A local whose declaration has not been reached.
    Pending,
    Variable(LocalId, Role),
    Constant(ConstantId, Type),
    Function(MethodId),
    /// A variable of a query, with the path to it through transparent identifiers.
    RangeVariable(ast::Expr<'a>),
    Label(LabelId),
}

/// Why a variable is there, as far as that limits its use.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Ordinary,
    Parameter,
    RangeVariable,
}

/// How a new name meets one that is already declared.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Clash {
    SameScope,
    EnclosingScope,
}

/// A name, and whether it is a label's; labels have a declaration space of their own.
type Key<'a> = (&'a str, bool);

struct Entry<'a> {
    key: Key<'a>,
    symbol: Symbol<'a>,
    /// The entry that this one hides.
    hidden: Option<usize>,
}

#[derive(Default)]
struct Scope {
    first_entry: usize,
    /// The first entry of the function that the scope is in.
    function_start: usize,
    locals: Vec<LocalId>,
}

pub struct Scopes<'a> {
    entries: Vec<Entry<'a>>,
    visible: FxHashMap<Key<'a>, usize>,
    current: Scope,
    outer: Vec<Scope>,
}

impl<'a> Scopes<'a> {
    pub fn new() -> Self {
        Scopes { entries: Vec::new(), visible: FxHashMap::default(), current: Scope::default(), outer: Vec::new() }
    }

    pub fn enter(&mut self) {
        let inner =
            Scope { first_entry: self.entries.len(), function_start: self.current.function_start, locals: Vec::new() };
        self.outer.push(std::mem::replace(&mut self.current, inner));
    }

    /// Opens the scope of a function's parameters.
    pub fn enter_function(&mut self) {
        self.enter();
        self.current.function_start = self.entries.len();
    }

    /// Closes a scope, and returns its locals.
    pub fn exit(&mut self) -> Vec<LocalId> {
        for entry in self.entries.drain(self.current.first_entry..).rev() {
            match entry.hidden {
                Some(index) => self.visible.insert(entry.key, index),
                None => self.visible.remove(&entry.key),
            };
        }
        std::mem::replace(&mut self.current, self.outer.pop().unwrap_or_default()).locals
    }

    pub fn declare(&mut self, name: &'a str, symbol: Symbol<'a>) -> Option<Clash> {
        let key = (name, matches!(symbol, Symbol::Label(_)));
        let hidden = self.visible.insert(key, self.entries.len());
        self.entries.push(Entry { key, symbol, hidden });
        self.note_local(symbol);
        let hidden = hidden?;
        Some(if hidden >= self.current.first_entry { Clash::SameScope } else { Clash::EnclosingScope })
    }

    /// Gives a name that was declared as pending its meaning.
    pub fn define(&mut self, name: &'a str, symbol: Symbol<'a>) {
        if let Some(&index) = self.visible.get(&(name, false)) {
            self.entries[index].symbol = symbol;
        }
        self.note_local(symbol);
    }

    fn note_local(&mut self, symbol: Symbol) {
        if let Symbol::Variable(local, Role::Ordinary) = symbol {
            self.list(local);
        }
    }

    /// Makes a local one of those that the current scope's block lists.
    pub fn list(&mut self, local: LocalId) {
        self.current.locals.push(local);
    }

    pub fn lookup(&self, name: &'a str) -> Option<Symbol<'a>> {
        self.visible.get(&(name, false)).map(|&index| self.entries[index].symbol)
    }

    /// Labels outside the current function are not visible.
    pub fn label(&self, name: &'a str) -> Option<LabelId> {
        let &index = self.visible.get(&(name, true)).filter(|&&index| index >= self.current.function_start)?;
        if let Symbol::Label(label) = self.entries[index].symbol { Some(label) } else { None }
    }

    /// The role of a variable that is in scope.
    pub fn role(&self, name: &'a str) -> Option<Role> {
        match self.lookup(name)? {
            Symbol::Variable(_, role) => Some(role),
            Symbol::RangeVariable(_) => Some(Role::RangeVariable),
            _ => None,
        }
    }

    /// Whether some label of that name is declared, even outside the current function.
    pub fn has_label(&self, name: &'a str) -> bool {
        self.visible.contains_key(&(name, true))
    }

    pub fn names(&self) -> impl Iterator<Item = &'a str> {
        self.entries.iter().filter(|entry| !entry.key.1).map(|entry| entry.key.0)
    }
}
