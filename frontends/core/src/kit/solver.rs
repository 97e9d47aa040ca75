//! Unification. A type that is not known yet is a generic parameter of nothing, so any service can carry it around.

use rustc_hash::FxHashMap;

use crate::*;

/// What has been learned about some unknown types.
pub struct Solver<'a> {
    c: &'a Compilation<'a>,
    solutions: FxHashMap<Type, Option<Type>>,
    numbers: Vec<Type>,
}

impl Compilation<'_> {
    /// An invariant type parameter, at `index` among those of its type or method.
    pub fn type_variable(&self, name: Name, index: usize, of_method: bool, span: Span) -> GenericParamId {
        self.add_generic_param(GenericParam {
            name,
            index: index as u16,
            of_method,
            variance: Variance::Invariant,
            span,
        })
    }

    /// A new type for a [`Solver`] to adopt.
    pub fn unknown_type(&self) -> Type {
        self.param_type(self.type_variable(self.name("_"), 0, true, Span::NONE))
    }
}

impl<'a> Solver<'a> {
    /// One that knows of no unknowns.
    pub fn new(c: &'a Compilation<'a>) -> Solver<'a> {
        Solver { c, solutions: FxHashMap::default(), numbers: Vec::new() }
    }

    /// Takes a type from [`Compilation::unknown_type`] as one to solve for.
    pub fn adopt(&mut self, unknown: Type) -> Type {
        self.solutions.insert(unknown, None);
        unknown
    }

    /// A new unknown.
    pub fn fresh(&mut self) -> Type {
        self.adopt(self.c.unknown_type())
    }

    /// Some new unknowns.
    pub fn fresh_list(&mut self, count: usize) -> Vec<Type> {
        (0..count).map(|_| self.fresh()).collect()
    }

    /// The type with all that has been learned put in.
    pub fn resolve(&self, ty: Type) -> Type {
        self.c.map_params(ty, &|param| Some(self.resolve((*self.solutions.get(&self.c.param_type(param))?)?)))
    }

    /// Whether nothing has been learned about it.
    pub fn is_unknown(&self, ty: Type) -> bool {
        self.solutions.get(&ty) == Some(&None)
    }

    /// Whether some part of it is still to be learned.
    pub fn has_unknown(&self, ty: Type) -> bool {
        self.c.find_part(self.resolve(ty), &mut |part| self.is_unknown(part)).is_some()
    }

    /// Learns what it can from a `from` being used as a `to`. It never fails: conversion finds the mismatches.
    pub fn unify(&mut self, from: Type, to: Type) {
        let (c, from, to) = (self.c, self.resolve(from), self.resolve(to));
        if let Some((unknown, other)) = [(to, from), (from, to)].into_iter().find(|pair| self.is_unknown(pair.0)) {
            let mut is_useless = |part| part == unknown || matches!(part, Type::NULL | Type::ERROR);
            // Anything is an object, so being used as one tells nothing.
            if to != Type::OBJECT && !c.is_too_large(other) && c.find_part(other, &mut is_useless).is_none() {
                self.solutions.insert(unknown, Some(other));
            }
        } else if let (Some(from), Some(to)) = (c.element_type(from), c.element_type(to)) {
            self.unify(from, to);
        } else if let Some(ancestor) = c.def_of(to).filter(|_| from != to).and_then(|def| c.find_ancestor(from, def)) {
            c.type_args(ancestor).iter().zip(c.type_args(to)).for_each(|(&from, &to)| self.unify(from, to));
        }
    }

    /// The type that all of these convert to: one of them, or a base class short of `Object`. Failing that, the first.
    /// Nulls and errors have no say, and alone give `Type::NULL`.
    pub fn join(&mut self, types: impl IntoIterator<Item = Type>) -> Type {
        let c = self.c;
        let mut types: Vec<_> = types.into_iter().filter(|&ty| ty != Type::NULL && ty != Type::ERROR).collect();
        types.dedup();
        let Some(&first) = types.first() else { return Type::NULL };
        types.iter().for_each(|&ty| self.unify(ty, first));
        types.iter_mut().for_each(|ty| *ty = self.resolve(*ty));
        let bases =
            c.base_chain(types[0]).filter(|base| !matches!(*base, Type::OBJECT | Type::VALUE_TYPE | Type::ENUM));
        let holds_all = |&to: &Type| types.iter().all(|&from| c.converts_implicitly(from, to));
        types.iter().copied().chain(bases).find(holds_all).unwrap_or(types[0])
    }

    /// The type in which to do arithmetic on two operands: the narrowest from `int` up that holds both. An unknown
    /// stays one, until [`Solver::default_numbers`].
    pub fn number_type(&mut self, left: Type, right: Type) -> Option<Type> {
        if self.is_unknown(left) {
            self.numbers.push(left);
            return Some(left);
        }
        let holds = |&to: &Type| {
            [left, right].iter().all(|&it| it.primitive_size().is_some() && self.c.converts_implicitly(it, to))
        };
        [Type::I32, Type::U32, Type::I64, Type::U64, Type::F32, Type::F64, Type::DECIMAL].into_iter().find(holds)
    }

    /// Makes `int` of the operands of arithmetic about which nothing else is known.
    pub fn default_numbers(&mut self) {
        std::mem::take(&mut self.numbers).into_iter().for_each(|ty| self.unify(ty, Type::I32));
    }

    /// Of overloads that all fail on partly unknown arguments, the one to learn from: it agrees with the most known
    /// arguments, and has everyday types for the rest.
    pub fn likeliest(&self, methods: impl IntoIterator<Item = Method>, arguments: &[Option<Type>]) -> Option<Method> {
        let distance = |method: &Method| {
            let types = self.c.param_types(*method);
            let differs =
                |(given, ty): &(&Option<Type>, &Type)| given.is_some_and(|it| !self.has_unknown(it) && it != **ty);
            let unusual = types.iter().filter(|ty| !matches!(**ty, Type::I32 | Type::F64 | Type::STRING));
            (arguments.iter().zip(&types).filter(differs).count(), unusual.count())
        };
        methods.into_iter().filter(|method| self.c[method.def].params.len() == arguments.len()).min_by_key(distance)
    }

    /// Completes the [signature](Compilation::signature_types) of a member: the unknowns that are left become new type
    /// variables of a method, with the first of `names` that are free. A type that cannot be had is `Type::ERROR`.
    pub fn generalize(
        &self,
        member: MemberId,
        types: &[Type],
        names: impl Iterator<Item = String>,
    ) -> (Vec<GenericParamId>, Vec<Type>) {
        let c = self.c;
        let MemberId::Method(method) = member else {
            let complete = |&ty: &Type| if self.has_unknown(ty) || ty == Type::VOID { Type::ERROR } else { ty };
            return (Vec::new(), types.iter().map(complete).collect());
        };
        let taken = [&c[c[method].owner].generic_params[..], &c[method].generic_params].concat();
        let mut names = names.map(|name| c.name(&name)).filter(|&name| taken.iter().all(|&it| c[it].name != name));
        let (mut unknowns, mut variables) = (Vec::new(), Vec::new());
        let mut complete = |(position, &ty): (usize, &Type)| {
            let is_new = |part, seen: &[_]| matches!(c.kind(part), TypeKind::Param(it) if self.is_unknown(part) && !seen.contains(&it));
            let mut holds_void =
                |part| c.type_args(part).contains(&Type::VOID) || c.element_type(part) == Some(Type::VOID);
            // A result that depends on no parameter could be anything at all.
            let is_unusable = if position + 1 == types.len() { is_new(ty, &unknowns) } else { ty == Type::VOID };
            if is_unusable || c.find_part(ty, &mut holds_void).is_some() {
                return Type::ERROR;
            }
            while let Some(TypeKind::Param(unknown)) =
                c.find_part(ty, &mut |part| is_new(part, &unknowns)).map(|part| c.kind(part))
            {
                let index = c[method].generic_params.len() + variables.len();
                variables.push(c.type_variable(names.next().unwrap_or(Name::EMPTY), index, true, Span::NONE));
                unknowns.push(unknown);
            }
            c.substitute(ty, &unknowns, &c.param_type_list(&variables))
        };
        let types = types.iter().enumerate().map(&mut complete).collect();
        (variables, types)
    }
}
