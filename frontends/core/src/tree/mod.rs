//! The typed tree: what a binder makes of a method body, and what flow analysis and lowering take.
//!
//! It keeps the constructs of the source, so a binder resolves names, overloads and conversions but lowers nothing.

mod build;
mod expr;
mod stmt;
mod walk;

use std::ops::{Index, IndexMut};

use rustc_hash::FxHashMap;

pub use expr::*;
pub use stmt::*;
pub use walk::{Node, NodeMut};

use crate::{Constant, Name, NamespaceId, RefKind, Span, Type};

/// A local or parameter of a [`Body`], or of any function nested in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct LocalId(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct LabelId(pub u32);

/// A bound method.
#[derive(Clone, Debug)]
pub struct Body {
    pub variables: Variables,
    pub function: Function,
}

/// A method, lambda or local function.
#[derive(Clone, Debug)]
pub struct Function {
    /// Without `this`.
    pub params: Vec<LocalId>,
    pub return_type: Type,
    /// Control may run off its end only if it returns nothing or is an iterator.
    pub body: Stmt,
    /// Makes it an iterator of elements of that type.
    pub yields: Option<Type>,
    /// Of its name or arrow: where "not all code paths return a value" points.
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Local {
    /// `Name::EMPTY` for a temporary.
    pub name: Name,
    pub ty: Type,
    /// Of a parameter or a ref local.
    pub ref_kind: RefKind,
    /// A `foreach`, `using` or `fixed` variable.
    pub read_only: bool,
    pub span: Span,
}

impl Local {
    pub fn new(name: Name, ty: Type, span: Span) -> Local {
        Local { name, ty, ref_kind: RefKind::Value, read_only: false, span }
    }
}

/// The locals and labels of a body. Those that the tree never mentions, left by a trial binding, cost nothing.
///
/// A local that a nested function captures must be a parameter or be listed in a scope (`Block`, `ForEach`, `Catch`).
/// Temporaries need not be listed.
#[derive(Clone, Debug, Default)]
pub struct Variables {
    pub locals: Vec<Local>,
    pub label_count: u32,
    /// The locals that [`Variables::stand_in`] made.
    pub(crate) stand_ins: FxHashMap<LocalId, StandIn>,
    /// The directives that apply to the body, innermost first. Only a debugger uses them.
    pub imports: Vec<Import>,
    /// The locals named by code that left nothing in the tree, such as `nameof`. They are not called unused.
    pub mentioned: Vec<LocalId>,
}

/// What a debugger shows under a name that is no local of its block.
#[derive(Clone, Debug)]
pub enum StandIn {
    Constant(Constant),
    /// A local that an outer block lists, as it outlives its name.
    Local(LocalId),
}

/// A `using` or `Imports` directive, with its alias if it has one.
#[derive(Clone, Copy, Debug)]
pub enum Import {
    Namespace(Option<Name>, NamespaceId),
    Type(Option<Name>, Type),
}

impl Variables {
    pub fn add(&mut self, local: Local) -> LocalId {
        self.locals.push(local);
        LocalId(self.locals.len() as u32 - 1)
    }

    pub fn temporary(&mut self, ty: Type) -> LocalId {
        self.add(Local::new(Name::EMPTY, ty, Span::NONE))
    }

    /// A local that only a debugger sees. A block lists it, and nothing else mentions it.
    pub fn stand_in(&mut self, name: Name, ty: Type, meaning: StandIn) -> LocalId {
        let local = self.add(Local::new(name, ty, Span::NONE));
        self.stand_ins.insert(local, meaning);
        local
    }

    /// A local for a declared parameter.
    pub fn parameter(&mut self, param: &crate::Param) -> LocalId {
        self.add(Local { ref_kind: param.ref_kind, ..Local::new(param.name, param.ty, param.span) })
    }

    pub fn label(&mut self) -> LabelId {
        self.label_count += 1;
        LabelId(self.label_count - 1)
    }

    /// An expression that names a local.
    pub fn expr(&self, local: LocalId, span: Span) -> Expr {
        Expr::new(ExprKind::Local(local), self[local].ty, span)
    }
}

impl Index<LocalId> for Variables {
    type Output = Local;

    fn index(&self, id: LocalId) -> &Local {
        &self.locals[id.0 as usize]
    }
}

impl IndexMut<LocalId> for Variables {
    fn index_mut(&mut self, id: LocalId) -> &mut Local {
        &mut self.locals[id.0 as usize]
    }
}
