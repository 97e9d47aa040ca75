//! The skeleton of overload resolution: matching arguments to parameters, inferring type arguments, and choosing the
//! best candidate. What converts to what, and which conversion is better, is the language's to say through [`Rules`].

mod applicability;
mod betterness;
mod budget;
mod inference;

use std::cmp::Ordering;

pub use applicability::{applicable, exact_match};
pub use betterness::best;
pub use budget::LambdaBudget;
pub use inference::infer;
use smallvec::SmallVec;

use crate::tree::{Arguments, Expr};
use crate::{Case, Compilation, Member, Method, Name, Param, RefKind, Span, Type};

/// What resolution needs to know of an argument.
#[derive(Clone, Copy, Debug)]
pub struct Argument {
    pub name: Option<Name>,
    pub ref_kind: RefKind,
    /// `None` for a lambda, a method group, `null` or `out var`.
    pub ty: Option<Type>,
    /// Left out between commas.
    pub omitted: bool,
}

impl Argument {
    /// A positional argument passed by value.
    pub fn of(ty: Type) -> Argument {
        Argument { name: None, ref_kind: RefKind::Value, ty: Some(ty), omitted: false }
    }
}

/// How well an argument converts to a parameter's type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    None,
    Narrowing,
    Widening,
}

/// A language's rules, applied to the arguments of one call, which `index` counts.
pub trait Rules {
    /// Whether the argument can be passed to a parameter of that type and passing mode.
    fn fit(&mut self, index: usize, target: Type, param: RefKind) -> Fit;

    /// Which of two different types the argument converts to better; `Less` is `a`.
    fn better(&mut self, index: usize, a: Type, b: Type) -> Ordering;

    /// The parameter types of an explicitly typed lambda.
    fn explicit_parameter_types(&mut self, _index: usize) -> Option<Vec<Type>> {
        None
    }

    /// Whether the argument is a lambda or a method group.
    fn is_function(&self, _index: usize) -> bool {
        false
    }

    /// What a lambda or method group returns, given these parameter types.
    fn return_type(&mut self, _index: usize, _params: &[Type]) -> Option<Type> {
        None
    }

    /// The conversion by which inference chooses among a type parameter's bounds.
    fn converts(&mut self, c: &Compilation, from: Type, to: Type) -> bool {
        c.converts_by_any_means(from, to)
    }
}

/// A call to resolve. The receiver of an extension method is its first argument.
#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub arguments: &'a [Argument],
    /// The type arguments written, if any.
    pub type_args: &'a [Type],
    /// How argument names match parameter names.
    pub case: Case,
}

/// A member that the arguments can be passed to.
#[derive(Clone, Debug)]
pub struct Candidate {
    /// With its type arguments.
    pub member: Member,
    /// Whether the last arguments are the elements of a `params` array.
    pub expanded: bool,
    /// For each argument, its parameter.
    pub parameter_of: SmallVec<[u16; 8]>,
    /// For each argument, the type that it must be converted to.
    pub targets: SmallVec<[Type; 4]>,
    pub uses_defaults: bool,
    pub narrowing: bool,
}

/// Why a member is not applicable. Numbers index arguments, but for `MissingArgument`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Failure {
    /// It takes another number of type arguments.
    Arity,
    TooManyArguments,
    /// The parameter at this position has no argument.
    MissingArgument(usize),
    UnknownName(usize),
    DuplicateName(usize),
    Inference,
    /// The type arguments of this method break its constraints.
    Constraint(Method),
    Argument {
        index: usize,
        target: Type,
        ref_kind: RefKind,
    },
    Unsupported,
}

impl Failure {
    /// How near the member came to being applicable.
    fn nearness(self) -> usize {
        match self {
            Failure::Unsupported => 0,
            Failure::Arity => 1,
            Failure::TooManyArguments => 2,
            Failure::MissingArgument(_) => 3,
            Failure::UnknownName(_) => 4,
            Failure::DuplicateName(_) => 5,
            Failure::Inference => 6,
            Failure::Constraint(_) => 7,
            Failure::Argument { index, .. } => 8 + index,
        }
    }
}

#[derive(Clone, Debug)]
pub enum Resolution {
    Best(Candidate),
    /// At least two, none of them worse than another.
    Ambiguous(Vec<Candidate>),
    /// Every member with its failure, the most telling first.
    Inapplicable(Vec<(Member, Failure)>),
}

/// Chooses among the members that lookup found.
pub fn resolve(c: &Compilation, members: &[Member], request: &Request, rules: &mut dyn Rules) -> Resolution {
    if let [only] = *members {
        let failed = |failure| Resolution::Inapplicable(vec![(only, failure)]);
        return applicable(c, only, request, rules).map_or_else(failed, Resolution::Best);
    }
    if let Some(candidate) = exact_match(c, members, request, rules) {
        return Resolution::Best(candidate);
    }
    let (mut candidates, mut failures) = (Vec::new(), Vec::new());
    for &member in members {
        match applicable(c, member, request, rules) {
            Ok(candidate) => candidates.push(candidate),
            Err(failure) => failures.push((member, failure)),
        }
    }
    if candidates.is_empty() {
        failures.sort_by_key(|(_, failure)| std::cmp::Reverse(failure.nearness()));
        return Resolution::Inapplicable(failures);
    }
    if candidates.iter().any(|candidate| !candidate.narrowing) {
        candidates.retain(|candidate| !candidate.narrowing);
    }
    drop_inherited(c, &mut candidates);
    best(c, candidates, rules)
}

/// An applicable member of a derived type wins over all those of its bases. An override counts as its original.
fn drop_inherited(c: &Compilation, candidates: &mut Vec<Candidate>) {
    let is_extension =
        |candidate: &Candidate| candidate.member.as_method().is_some_and(|method| c.is_extension(method.def));
    if candidates.len() < 2 || candidates.iter().any(is_extension) {
        return;
    }
    let owners: Vec<Type> =
        candidates.iter().map(|candidate| c.original_definition(candidate.member).owner()).collect();
    let is_class_over_interface =
        |derived, base| c.is_interface(base) && !c.is_interface(derived) && derived != Type::OBJECT;
    let wins =
        |derived, base| derived != base && (c.is_subtype(derived, base) || is_class_over_interface(derived, base));
    let is_inherited = |base: Type| owners.iter().any(|&derived| wins(derived, base));
    let mut keep = owners.iter().map(|&owner| !is_inherited(owner));
    candidates.retain(|_| keep.next().unwrap_or(true));
}

/// Puts arguments, each converted to its target, into parameter order. `default` supplies those left out, given the
/// parameter's position, declaration and type.
pub fn arrange(
    c: &Compilation,
    candidate: &Candidate,
    converted: Vec<Option<Expr>>,
    span: Span,
    default: &mut dyn FnMut(usize, &Param, Type) -> Expr,
) -> Arguments {
    let params = c.params_of(candidate.member);
    let is_in_order = candidate.parameter_of.is_sorted();
    if is_in_order && !candidate.expanded && !candidate.uses_defaults {
        return converted
            .into_iter()
            .map(|value| value.unwrap_or_else(|| Expr::error(span)))
            .collect::<Vec<_>>()
            .into();
    }
    let mut slots: Vec<Option<Expr>> = params.iter().map(|_| None).collect();
    let (mut elements, mut order) = (Vec::new(), Vec::new());
    for (value, &position) in converted.into_iter().zip(&candidate.parameter_of) {
        let Some(value) = value else { continue };
        match slots.get_mut(usize::from(position)) {
            Some(slot) if !(candidate.expanded && usize::from(position) + 1 == params.len()) => *slot = Some(value),
            _ => elements.push(value),
        }
        if !is_in_order && !order.contains(&position) {
            order.push(position);
        }
    }
    if candidate.expanded
        && let Some(last) = slots.last_mut()
    {
        let element = c.element_type(c.member_param_type(candidate.member, params.len() - 1)).unwrap_or(Type::ERROR);
        *last = Some(c.new_vector(element, elements, span));
    }
    if !order.is_empty() {
        let defaulted: Vec<u16> = (0..params.len() as u16).filter(|position| !order.contains(position)).collect();
        order.extend(defaulted);
    }
    let fill = |(index, slot): (usize, Option<Expr>)| {
        slot.unwrap_or_else(|| default(index, &params[index], c.member_param_type(candidate.member, index)))
    };
    Arguments { values: slots.into_iter().enumerate().map(fill).collect(), order }
}
