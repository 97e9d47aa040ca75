//! Unification. A type that is not known yet is a generic parameter of nothing, so the core can carry it around.

use ferrule_core::*;
use rustc_hash::FxHashMap;

pub struct Solver<'a> {
    c: &'a Compilation<'a>,
    solutions: FxHashMap<Type, Option<Type>>,
    /// The operands of arithmetic, which are `int` unless something says otherwise.
    pub numbers: Vec<Type>,
}

/// A type variable such as `'a`.
pub fn variable(c: &Compilation, name: Name, index: usize, of_method: bool, span: Span) -> GenericParamId {
    c.add_generic_param(GenericParam { name, index: index as u16, of_method, variance: Variance::Invariant, span })
}

impl<'a> Solver<'a> {
    pub fn new(c: &'a Compilation<'a>) -> Solver<'a> {
        Solver { c, solutions: FxHashMap::default(), numbers: Vec::new() }
    }

    /// Takes a type from `unknown` as one to solve for.
    pub fn adopt(&mut self, unknown: Type) -> Type {
        self.solutions.insert(unknown, None);
        unknown
    }

    pub fn fresh(&mut self) -> Type {
        self.adopt(unknown(self.c))
    }

    pub fn fresh_list(&mut self, count: usize) -> Vec<Type> {
        (0..count).map(|_| self.fresh()).collect()
    }

    /// The type with all that has been learned put in.
    pub fn resolve(&self, ty: Type) -> Type {
        self.c.map_params(ty, &|param| Some(self.resolve((*self.solutions.get(&self.c.param_type(param))?)?)))
    }

    pub fn is_unknown(&self, ty: Type) -> bool {
        self.solutions.get(&ty) == Some(&None)
    }

    pub fn has_unknown(&self, ty: Type) -> bool {
        self.c.find_part(ty, &mut |part| self.is_unknown(part)).is_some()
    }

    /// Learns what it can from a `from` being used as a `to`. It never fails: conversion finds the mismatches.
    pub fn unify(&mut self, from: Type, to: Type) {
        let (c, from, to) = (self.c, self.resolve(from), self.resolve(to));
        if let Some((unknown, other)) = [(to, from), (from, to)].into_iter().find(|pair| self.is_unknown(pair.0)) {
            let is_useless = |part| part == unknown || matches!(part, Type::NULL | Type::ERROR);
            // Anything is an `obj`, so being used as one tells nothing.
            if to != Type::OBJECT && c.find_part(other, &mut |part| is_useless(part)).is_none() {
                self.solutions.insert(unknown, Some(other));
            }
        } else if let (Some(from), Some(to)) = (c.element_type(from), c.element_type(to)) {
            self.unify(from, to);
        } else if let Some(ancestor) = c.def_of(to).filter(|_| from != to).and_then(|def| c.find_ancestor(from, def)) {
            c.type_args(ancestor).iter().zip(c.type_args(to)).for_each(|(&from, &to)| self.unify(from, to));
        }
    }

    pub fn default_numbers(&mut self) {
        std::mem::take(&mut self.numbers).into_iter().for_each(|ty| self.unify(ty, Type::I32));
    }
}

/// A new type that no solver knows yet.
pub fn unknown(c: &Compilation) -> Type {
    c.param_type(variable(c, c.name("_"), 0, true, Span::NONE))
}
