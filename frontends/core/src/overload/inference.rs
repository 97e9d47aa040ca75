//! Inferring a generic method's type arguments from the arguments of a call.
//!
//! Typed arguments give each type parameter bounds. Then, in rounds, a lambda whose parameter types are all known gives
//! bounds through its return type, and the type parameters that wait for no lambda are fixed.

use smallvec::SmallVec;

use super::{Argument, Rules};
use crate::semantics::VECTOR_INTERFACES;
use crate::{Compilation, GenericParamId, Method, Type, TypeKind, TypeList, Variance};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Bound {
    Exact,
    Lower,
    Upper,
}

#[derive(Clone, Default)]
struct Variable {
    bounds: SmallVec<[(Bound, Type); 2]>,
    fixed: Option<Type>,
}

/// A lambda or method group, with the signature of the delegate that it is passed as.
struct PendingFunction {
    index: usize,
    inputs: SmallVec<[Type; 4]>,
    output: Type,
}

struct Inference<'a> {
    c: &'a Compilation<'a>,
    method: Method,
    params: &'a [GenericParamId],
    variables: Vec<Variable>,
}

/// The type arguments with which each argument suits its target, a parameter type as `method` declares it.
pub fn infer(
    c: &Compilation,
    method: Method,
    targets: &[Type],
    arguments: &[Argument],
    rules: &mut dyn Rules,
) -> Option<TypeList> {
    let params = &c[method.def].generic_params;
    let mut inference = Inference { c, method, params, variables: vec![Variable::default(); params.len()] };
    let mut pending = Vec::new();
    for (index, (argument, &target)) in arguments.iter().zip(targets).enumerate() {
        if rules.is_function(index) {
            pending.extend(inference.start_function(index, target, rules));
        } else if let Some(ty) = argument.ty.filter(|&ty| ty != Type::NULL && ty != Type::VOID) {
            inference.infer(if argument.ref_kind.is_ref() { Bound::Exact } else { Bound::Lower }, ty, target);
        }
    }
    while inference.variables.iter().any(|variable| variable.fixed.is_none()) {
        pending.retain(|function| !inference.infer_output(function, rules));
        for position in inference.ready_to_fix(&pending)? {
            inference.variables[position].fixed = Some(inference.choose(position, rules)?);
        }
    }
    Some(inference.type_args())
}

impl Inference<'_> {
    fn start_function(&mut self, index: usize, target: Type, rules: &mut dyn Rules) -> Option<PendingFunction> {
        let c = self.c;
        let delegate = if c.is_named(target, "System.Linq.Expressions", "Expression") {
            *c.type_args(target).first()?
        } else {
            target
        };
        let invoke = c.delegate_invoke(delegate)?;
        let inputs = c.param_types(invoke);
        if let Some(written) = rules.explicit_parameter_types(index).filter(|written| written.len() == inputs.len()) {
            written.iter().zip(&inputs).for_each(|(&source, &target)| self.infer(Bound::Exact, source, target));
        }
        Some(PendingFunction { index, inputs, output: c.return_type(invoke) })
    }

    /// Infers from a function's result if its parameter types are known. Says whether it is done with.
    fn infer_output(&mut self, function: &PendingFunction, rules: &mut dyn Rules) -> bool {
        if !self.is_unfixed(function.output) {
            return true;
        }
        let inputs = match rules.explicit_parameter_types(function.index) {
            Some(written) => written,
            None if function.inputs.iter().any(|&input| self.is_unfixed(input)) => return false,
            None => {
                let method = self.method.with_type_args(self.type_args());
                function.inputs.iter().map(|&input| self.c.substitute_for(input, method)).collect()
            }
        };
        if let Some(result) =
            rules.return_type(function.index, &inputs).filter(|&ty| ty != Type::NULL && ty != Type::VOID)
        {
            self.infer(Bound::Lower, result, function.output);
        }
        true
    }

    /// The variables to fix next: those that no lambda's result will bound, or else those that a lambda needs.
    fn ready_to_fix(&self, pending: &[PendingFunction]) -> Option<Vec<usize>> {
        let unfixed = (0..self.params.len()).filter(|&position| self.variables[position].fixed.is_none());
        let bounded = unfixed.filter(|&position| !self.variables[position].bounds.is_empty());
        let is_awaited = |position| pending.iter().any(|function| self.mentions(function.output, position));
        let is_needed = |position| {
            pending.iter().flat_map(|function| &function.inputs).any(|&input| self.mentions(input, position))
        };
        let independent: Vec<_> = bounded.clone().filter(|&position| !is_awaited(position)).collect();
        let ready = if independent.is_empty() {
            bounded.filter(|&position| is_needed(position)).collect()
        } else {
            independent
        };
        (!ready.is_empty()).then_some(ready)
    }

    /// The one bound that satisfies all the bounds and that all other such bounds convert to.
    fn choose(&self, position: usize, rules: &mut dyn Rules) -> Option<Type> {
        let bounds = &self.variables[position].bounds;
        if bounds.iter().any(|&(_, ty)| ty == Type::ERROR) {
            return Some(Type::ERROR);
        }
        let mut converts = |from, to| from == to || rules.converts(self.c, from, to);
        let mut candidates = SmallVec::<[Type; 2]>::new();
        for &(_, candidate) in bounds {
            let satisfies = |&(bound, ty): &(Bound, Type)| match bound {
                Bound::Exact => candidate == ty,
                Bound::Lower => converts(ty, candidate),
                Bound::Upper => converts(candidate, ty),
            };
            if !candidates.contains(&candidate) && bounds.iter().all(satisfies) {
                candidates.push(candidate);
            }
        }
        let mut winners = candidates.iter().filter(|&&to| candidates.iter().all(|&from| converts(from, to)));
        winners.next().copied().filter(|_| winners.next().is_none())
    }

    /// The arguments so far; an unfixed parameter stands for itself.
    fn type_args(&self) -> TypeList {
        let arguments = self
            .variables
            .iter()
            .zip(self.params)
            .map(|(variable, &param)| variable.fixed.unwrap_or_else(|| self.c.param_type(param)));
        self.c.list(&arguments.collect::<SmallVec<[Type; 4]>>())
    }

    fn mentions(&self, ty: Type, position: usize) -> bool {
        self.c.find_part(ty, &mut |part| self.c.kind(part) == TypeKind::Param(self.params[position])).is_some()
    }

    fn is_unfixed(&self, ty: Type) -> bool {
        (0..self.params.len()).any(|position| self.variables[position].fixed.is_none() && self.mentions(ty, position))
    }

    /// Adds the bounds that follow from `source` being exactly, below or above `target`.
    fn infer(&mut self, bound: Bound, source: Type, target: Type) {
        let c = self.c;
        match (c.kind(source), c.kind(target)) {
            (_, TypeKind::Param(param)) => {
                if let Some(position) = self.params.iter().position(|&own| own == param) {
                    self.variables[position].bounds.push((bound, source));
                }
            }
            (_, TypeKind::Named(_, TypeList::EMPTY)) => {}
            (TypeKind::Error, _) => {
                let positions: Vec<_> =
                    (0..self.params.len()).filter(|&position| self.mentions(target, position)).collect();
                positions.into_iter().for_each(|position| self.variables[position].bounds.push((bound, Type::ERROR)));
            }
            (TypeKind::Pointer(source), TypeKind::Pointer(target)) => self.infer(Bound::Exact, source, target),
            (TypeKind::Array(source, rank), TypeKind::Array(target, target_rank)) if rank == target_rank => {
                self.infer_variant(bound, source, target)
            }
            (TypeKind::Array(element, 1), TypeKind::Named(def, arguments))
                if bound == Bound::Lower && VECTOR_INTERFACES.contains(&def) =>
            {
                self.infer_variant(bound, element, c.types(arguments)[0]);
            }
            (TypeKind::Named(def, _), TypeKind::Array(element, 1))
                if bound == Bound::Upper && VECTOR_INTERFACES.contains(&def) =>
            {
                c.type_args(source).iter().for_each(|&argument| self.infer_variant(bound, argument, element));
            }
            _ => self.infer_constructed(bound, source, target),
        }
    }

    /// Only references convert without changing representation, so anything else must match exactly.
    fn infer_variant(&mut self, bound: Bound, source: Type, target: Type) {
        self.infer(if self.c.is_reference_type(source) { bound } else { Bound::Exact }, source, target);
    }

    fn infer_constructed(&mut self, bound: Bound, source: Type, target: Type) {
        let c = self.c;
        let pair = match bound {
            Bound::Exact => Some((source, target)).filter(|_| c.def_of(source) == c.def_of(target)),
            Bound::Lower => self.unique_ancestor(source, target).map(|source| (source, target)),
            Bound::Upper => self.unique_ancestor(target, source).map(|target| (source, target)),
        };
        let Some(((source, target), def)) = pair.and_then(|pair| Some((pair, c.def_of(pair.0)?))) else { return };
        for ((&from, &to), &param) in c.type_args(source).iter().zip(c.type_args(target)).zip(&c[def].generic_params) {
            match (c[param].variance, bound) {
                _ if c.is_nullable(source) => self.infer(bound, from, to),
                (Variance::Invariant, _) | (_, Bound::Exact) => self.infer(Bound::Exact, from, to),
                (Variance::Covariant, _) => self.infer_variant(bound, from, to),
                (Variance::Contravariant, Bound::Lower) => self.infer_variant(Bound::Upper, from, to),
                (Variance::Contravariant, Bound::Upper) => self.infer_variant(Bound::Lower, from, to),
            }
        }
    }

    /// The only type that `ty` is, inherits or implements with the same definition as `like`.
    fn unique_ancestor(&self, ty: Type, like: Type) -> Option<Type> {
        let c = self.c;
        let def = c.def_of(like)?;
        let is_like = |&ancestor: &Type| c.def_of(ancestor) == Some(def);
        c.base_chain(ty).find(is_like).or_else(|| {
            let mut interfaces = c.all_interfaces(ty).iter().copied().filter(is_like);
            interfaces.next().filter(|_| interfaces.next().is_none())
        })
    }
}
