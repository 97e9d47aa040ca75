//! Visual Basic's rules for choosing among overloads, on the core's skeleton.

use std::cmp::Ordering;

use ferrule_core::overload::{self, Candidate, Failure, Fit, Request, Resolution, Rules};
use ferrule_core::tree::Expr;
use ferrule_core::*;

use super::calls::Argument;
use super::classify::{Strength, numeric_rank};
use super::{Binder, Operand};
use crate::{CASE, DIALECT};

pub(super) struct Chosen {
    pub candidate: Candidate,
    /// That of the weakest conversion of an argument, counting identity as widening.
    pub strength: Strength,
}

pub(super) enum Unresolved {
    Inapplicable(Vec<(Member, Failure)>),
    Ambiguous(Vec<Candidate>, Strength),
}

impl Binder<'_> {
    pub(super) fn resolve(
        &mut self,
        members: &[Member],
        type_args: &[Type],
        arguments: &[Argument],
    ) -> Result<Chosen, Unresolved> {
        let c = self.c;
        let described: Vec<_> = arguments.iter().map(|argument| self.describe(argument)).collect();
        let request = Request { arguments: &described, type_args, case: CASE };
        let mut rules = Call { binder: self, arguments, is_only_member: members.len() == 1, typed_lambdas: Vec::new() };
        if members.len() > 1
            && arguments.iter().all(|argument| matches!(argument.value, Some(Operand::Value(_))))
            && let Some(candidate) = overload::exact_match(c, members, &request, &mut rules)
        {
            return Ok(Chosen { candidate, strength: Strength::Widening });
        }
        let (mut candidates, mut failures, mut strength) = (Vec::new(), Vec::new(), Strength::None);
        for &member in members {
            match rules.applicable(member, &request) {
                Ok(candidate) => {
                    let own = rules.weakest(&candidate);
                    if own < strength {
                        candidates.clear();
                        strength = own;
                    }
                    candidates.extend((own == strength).then_some(candidate));
                }
                Err(failure) => failures.push((member, failure)),
            }
        }
        // Of those that all narrow, one is preferred if it alone narrows nothing but arguments of type `Object`.
        if strength == Strength::Narrowing && candidates.len() > 1 && !rules.binder.strict {
            let preferred: Vec<_> = candidates.iter().filter(|it| rules.narrows_only_objects(it)).collect();
            if let [only] = preferred[..] {
                return Ok(Chosen { candidate: only.clone(), strength });
            }
        }
        match candidates.len() {
            0 => Err(Unresolved::Inapplicable(failures)),
            1 => Ok(Chosen { candidate: candidates.swap_remove(0), strength }),
            _ if strength == Strength::Narrowing => Err(Unresolved::Ambiguous(candidates, strength)),
            _ => match overload::best(c, candidates, &mut rules) {
                Resolution::Best(candidate) => Ok(Chosen { candidate, strength }),
                Resolution::Ambiguous(tied) => match most_derived(c, &tied) {
                    Some(candidate) => Ok(Chosen { candidate, strength }),
                    None => Err(Unresolved::Ambiguous(tied, strength)),
                },
                Resolution::Inapplicable(failures) => Err(Unresolved::Inapplicable(failures)),
            },
        }
    }

    fn describe(&mut self, argument: &Argument) -> overload::Argument {
        let ty = match &argument.value {
            Some(Operand::Value(value)) => Some(value.ty).filter(|&ty| ty != Type::NULL),
            Some(Operand::ArrayLiteral(elements, span)) => {
                Some(self.attempt(|binder| binder.natural_array_type(elements, *span)).0)
            }
            _ => None,
        };
        overload::Argument { name: argument.name, ref_kind: RefKind::Value, ty, omitted: argument.value.is_none() }
    }

    /// Reports why no member of a group was chosen.
    pub(super) fn unresolved(&mut self, why: Unresolved, name: &str, arguments: &[Argument], span: Span) -> Expr {
        let operands = || arguments.iter().filter_map(|argument| argument.value.as_ref());
        if operands().any(|operand| {
            operand.is_error() || matches!(operand, Operand::Lambda(lambda, _) if self.report_lambda_errors(lambda))
        }) {
            return Expr::error(span);
        }
        let has_object = operands().any(|operand| matches!(operand, Operand::Value(value) if value.ty == Type::OBJECT));
        match why {
            Unresolved::Ambiguous(_, Strength::Narrowing) if self.strict => {
                self.fail(30518, span, format!("no accessible '{name}' can be called with these arguments"))
            }
            Unresolved::Ambiguous(_, Strength::Narrowing) if has_object => self.late_binding(30574, span),
            Unresolved::Ambiguous(tied, strength) => {
                let [a, b] = [0, 1].map(|index| self.show_member(tied[index].member));
                let number = if strength == Strength::Narrowing { 30519 } else { 30521 };
                self.fail(number, span, format!("neither '{a}' nor '{b}' suits these arguments better than the other"))
            }
            Unresolved::Inapplicable(mut failures) => {
                let is_count =
                    |failure: &Failure| matches!(failure, Failure::TooManyArguments | Failure::MissingArgument(_));
                if failures.len() > 1 && failures.iter().all(|(_, failure)| *failure == Failure::Arity) {
                    return self.fail(
                        32087,
                        span,
                        format!("no accessible '{name}' takes this number of type arguments"),
                    );
                } else if failures.len() > 1 {
                    failures.retain(|(_, failure)| !is_count(failure) && *failure != Failure::Arity);
                }
                match failures[..] {
                    [] => self.fail(30516, span, format!("no accessible '{name}' takes this number of arguments")),
                    [(member, failure)] => self.inapplicable(member, failure, arguments, span),
                    _ => self.fail(30518, span, format!("no accessible '{name}' can be called with these arguments")),
                }
            }
        }
    }

    fn has_unmentioned_type_parameter(&self, member: Member) -> bool {
        let c = self.c;
        let mentions = |ty, param| c.substitute(ty, &[param], &[Type::OBJECT]) != ty;
        member
            .as_method()
            .iter()
            .flat_map(|method| &c[method.def].generic_params)
            .any(|&generic| !c.params_of(member).iter().any(|param| mentions(param.ty, generic)))
    }

    fn inapplicable(&mut self, member: Member, failure: Failure, arguments: &[Argument], span: Span) -> Expr {
        let (c, shown) = (self.c, self.show_member(member));
        let name_of = |index: usize| c.text(arguments[index].name.unwrap_or(Name::EMPTY));
        let (number, message) = match failure {
            Failure::Arity => (32043, format!("'{shown}' takes another number of type arguments")),
            Failure::TooManyArguments => (30057, format!("too many arguments to '{shown}'")),
            Failure::MissingArgument(position) => (
                30455,
                format!("no argument is given for '{}' of '{shown}'", c.text(c.params_of(member)[position].name)),
            ),
            Failure::UnknownName(index) => (30272, format!("'{}' is not a parameter of '{shown}'", name_of(index))),
            Failure::DuplicateName(index) => {
                (30274, format!("'{}' of '{shown}' already has an argument", name_of(index)))
            }
            Failure::Inference if self.has_unmentioned_type_parameter(member) => {
                (32050, format!("the type arguments of '{shown}' cannot be inferred"))
            }
            Failure::Inference => {
                (36645, format!("the type arguments of '{shown}' cannot be inferred from these arguments"))
            }
            Failure::Unsupported => (30657, format!("'{shown}' has a signature that is not supported")),
            Failure::Constraint(method) => {
                self.diagnostics.extend(c.report_method_constraints(&DIALECT, method, span));
                return Expr::error(span);
            }
            Failure::Argument { index, target, .. } => {
                let mark = self.diagnostics.len();
                arguments[index].value.clone().map(|operand| self.convert(operand, target));
                if self.diagnostics[mark..].iter().any(Diagnostic::is_error) {
                    return Expr::error(span);
                }
                (33037, format!("argument {} cannot be passed to '{shown}' and back", index + 1))
            }
        };
        self.fail(number, span, message)
    }
}

/// Of candidates that tie, the one whose type derives from those of all the others.
fn most_derived(c: &Compilation, tied: &[Candidate]) -> Option<Candidate> {
    let hides = |a: &Candidate, b: &Candidate| {
        a.targets == b.targets
            && a.member.owner() != b.member.owner()
            && c.is_subtype(a.member.owner(), b.member.owner())
    };
    tied.iter().find(|a| tied.iter().all(|b| a.member == b.member || hides(a, b))).cloned()
}

/// The arguments of one call.
struct Call<'b, 'a, 'e> {
    binder: &'b mut Binder<'a>,
    arguments: &'b [Argument<'e>],
    /// With nothing to choose, a lambda need not be tried before it is converted.
    is_only_member: bool,
    /// The lambdas that take part in inference with their anonymous delegate types.
    typed_lambdas: Vec<usize>,
}

impl Call<'_, '_, '_> {
    fn applicable(&mut self, member: Member, request: &Request) -> Result<Candidate, Failure> {
        let c = self.binder.c;
        let first = overload::applicable(c, member, request, self);
        if !matches!(first, Err(Failure::Inference)) {
            return first;
        }
        // A lambda that is passed as a bare type parameter gives it the lambda's own type.
        let mut arguments = request.arguments.to_vec();
        for (index, (argument, param)) in self.arguments.iter().zip(c.params_of(member)).enumerate() {
            if let Some(Operand::Lambda(lambda, span)) = argument.value
                && c.is_type_param(param.ty)
            {
                arguments[index].ty = Some(self.binder.attempt(|binder| binder.natural_delegate(lambda, span)).0);
                self.typed_lambdas.push(index);
            }
        }
        let second = overload::applicable(c, member, &Request { arguments: &arguments, ..*request }, self);
        self.typed_lambdas.clear();
        second
    }

    fn strength(&mut self, index: usize, target: Type, passing: RefKind) -> Strength {
        match &self.arguments[index].value {
            None => Strength::Identity,
            Some(Operand::Value(value)) if passing.is_ref() && self.binder.assignment_mistake(value).is_none() => {
                self.binder.classify_value(value, target).max(self.binder.classify_types(target, value.ty))
            }
            Some(Operand::Lambda(lambda, _))
                if self.is_only_member && self.binder.has_parameters_for(lambda, target) =>
            {
                Strength::Widening
            }
            Some(operand) => self.binder.classify(operand, target),
        }
    }

    fn weakest(&mut self, candidate: &Candidate) -> Strength {
        let is_value = |argument: &Argument| matches!(argument.value, Some(Operand::Value(_)));
        if !candidate.narrowing && self.arguments.iter().all(is_value) {
            return Strength::Widening;
        }
        self.strengths(candidate).into_iter().fold(Strength::Widening, Strength::max)
    }

    fn narrows_only_objects(&mut self, candidate: &Candidate) -> bool {
        let is_object =
            |argument: &Argument| matches!(&argument.value, Some(Operand::Value(it)) if it.ty == Type::OBJECT);
        let mut pairs = self.strengths(candidate).into_iter().zip(self.arguments);
        pairs.all(|(strength, argument)| strength < Strength::Narrowing || is_object(argument))
    }

    /// That of each argument.
    fn strengths(&mut self, candidate: &Candidate) -> Vec<Strength> {
        let params = self.binder.c.params_of(candidate.member);
        let passing = candidate.parameter_of.iter().map(|&position| params[usize::from(position)].ref_kind);
        let targets = candidate.targets.iter().zip(passing).enumerate();
        targets.map(|(index, (&ty, mode))| self.strength(index, ty, mode)).collect()
    }

    fn is_more_specific(&mut self, a: Type, b: Type) -> bool {
        match numeric_rank(a).zip(numeric_rank(b)) {
            Some((a, b)) => a < b,
            None => self.binder.classify_types(a, b) <= Strength::Widening,
        }
    }
}

impl Rules for Call<'_, '_, '_> {
    fn fit(&mut self, index: usize, target: Type, param: RefKind) -> Fit {
        match self.strength(index, target, param) {
            Strength::None => Fit::None,
            Strength::Constant | Strength::Narrowing => Fit::Narrowing,
            _ => Fit::Widening,
        }
    }

    fn better(&mut self, index: usize, mut a: Type, mut b: Type) -> Ordering {
        let c = self.binder.c;
        let own = match &self.arguments[index].value {
            None => return Ordering::Equal,
            Some(Operand::Value(value)) => value.ty,
            Some(Operand::ArrayLiteral(..)) => self.binder.describe(&self.arguments[index]).ty.unwrap_or(Type::NULL),
            Some(_) => match c.delegate_invoke(a).zip(c.delegate_invoke(b)) {
                Some((first, second)) => {
                    (a, b) = (c.return_type(first), c.return_type(second));
                    self.return_type(index, &c.param_types(first)).unwrap_or(Type::VOID)
                }
                None => Type::NULL,
            },
        };
        (b == own).cmp(&(a == own)).then_with(|| self.is_more_specific(b, a).cmp(&self.is_more_specific(a, b)))
    }

    fn explicit_parameter_types(&mut self, index: usize) -> Option<Vec<Type>> {
        match self.arguments[index].value.as_ref()? {
            Operand::Lambda(lambda, _) => self.binder.written_parameter_types(lambda),
            Operand::AddressOf(group) => match group.members[..] {
                [Member::Method(only)] if self.binder.c[only.def].generic_params.is_empty() => {
                    Some(self.binder.c.param_types(only).to_vec())
                }
                _ => None,
            },
            _ => None,
        }
    }

    fn is_function(&self, index: usize) -> bool {
        matches!(self.arguments[index].value, Some(Operand::Lambda(..) | Operand::AddressOf(_)))
            && !self.typed_lambdas.contains(&index)
    }

    fn return_type(&mut self, index: usize, params: &[Type]) -> Option<Type> {
        match self.arguments[index].value.as_ref()? {
            Operand::Lambda(lambda, span) => self.binder.lambda_return_type(lambda, params, *span),
            Operand::AddressOf(group) => Some(self.binder.c.return_type(self.binder.target_of(group, params)?.method)),
            _ => None,
        }
    }

    fn converts(&mut self, _c: &Compilation, from: Type, to: Type) -> bool {
        self.binder.classify_types(from, to) <= Strength::Widening
    }
}
