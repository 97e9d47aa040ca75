//! Rewrites a bound body into the few constructs that code generation knows, for every language alike.
//!
//! Three passes run in order. *Desugaring* (`statements`, `expressions` and their neighbours) replaces loops over
//! collections, `using`, properties, lifted operators and the like. `closures` then gives each nested function a method
//! of its own, and `iterators` turns each function that yields into a class.
//!
//! A class or method made here lists the very generic parameters that its code mentions, under their old ids. Only the
//! encoding of signatures renumbers them, so no tree is ever substituted.

mod base_calls;
mod build;
mod calls;
mod captures;
mod closures;
mod expressions;
mod iterators;
mod loops;
mod nullable;
mod operators;
mod places;
mod statements;
mod switches;

use rustc_hash::FxHashSet;

pub(crate) use build::{initialized_object, is_place, library_method, library_type};

use crate::tree::{Body, Expr, Function, LocalId, Variables};
use crate::{Compilation, MemberId, Method, MethodId, TypeDefId};

/// A method's own function, and those split off it.
pub(crate) struct Lowered {
    pub variables: Variables,
    /// Temporaries that are dead once the statement that sets them ends.
    pub transient: FxHashSet<LocalId>,
    pub functions: Vec<(MethodId, Function)>,
    pub additions: Additions,
    /// For the `MoveNext` of each iterator, the locals that became fields, in the order of their numbers.
    pub hoisted: Vec<(MethodId, Vec<LocalId>)>,
}

/// What lowering declared, in a fixed order. None of it is entered in the symbol table's member lists.
#[derive(Default)]
pub(crate) struct Additions {
    pub types: Vec<TypeDefId>,
    pub members: Vec<MemberId>,
    /// Each method with the interface method that it implements.
    pub implementations: Vec<(MethodId, Method)>,
}

struct Lowering<'a> {
    c: &'a Compilation<'a>,
    method: MethodId,
    /// The method's position in its type, which keeps invented names apart.
    ordinal: usize,
    name_count: u32,
    variables: Variables,
    transient: FxHashSet<LocalId>,
    functions: Vec<(MethodId, Function)>,
    additions: Additions,
    hoisted: Vec<(MethodId, Vec<LocalId>)>,
    /// What `Current` and `Receiver` stand for, innermost last.
    current: Vec<Expr>,
    receivers: Vec<Expr>,
    has_nested_functions: bool,
}

/// Lowers the body of `method`, which is at position `ordinal` among the methods of its type.
pub(crate) fn lower(c: &Compilation, method: MethodId, ordinal: usize, body: Body) -> Lowered {
    let Body { variables, mut function } = body;
    let mut lowering = Lowering {
        c,
        method,
        ordinal,
        name_count: 0,
        variables,
        transient: FxHashSet::default(),
        functions: Vec::new(),
        additions: Additions::default(),
        hoisted: Vec::new(),
        current: Vec::new(),
        receivers: Vec::new(),
        has_nested_functions: false,
    };
    lowering.statement(&mut function.body);
    if lowering.has_nested_functions || function.yields.is_some() {
        lowering.forward_base_calls(&mut function);
    }
    if lowering.has_nested_functions {
        lowering.convert_closures(&mut function);
    }
    let split_off = std::mem::take(&mut lowering.functions);
    for (method, function) in std::iter::once((method, function)).chain(split_off) {
        match function.yields {
            Some(element) => lowering.convert_iterator(method, function, element),
            None => lowering.functions.push((method, function)),
        }
    }
    let Lowering { variables, transient, functions, additions, hoisted, .. } = lowering;
    Lowered { variables, transient, functions, additions, hoisted }
}
