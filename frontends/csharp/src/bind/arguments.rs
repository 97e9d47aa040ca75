//! Argument lists, and C#'s part in overload resolution.

use ferrule_core::overload::{self, Candidate, Failure, Fit, Resolution};
use ferrule_core::tree::*;
use ferrule_core::*;
use ferrule_csharp_syntax::ast::{self, ExprKind as Syntax, Passing};
use smallvec::SmallVec;
use std::cmp::Ordering;

use super::Binder;
use super::assignments::Write;
use super::operand::Operand;

#[derive(Clone)]
pub struct Arg<'a> {
    pub name: Option<Name>,
    pub ref_kind: RefKind,
    pub operand: Operand<'a>,
    /// The receiver of an extension method allows fewer conversions.
    pub is_receiver: bool,
}

impl<'a> Arg<'a> {
    pub fn new(operand: impl Into<Operand<'a>>) -> Self {
        Arg { name: None, ref_kind: RefKind::Value, operand: operand.into(), is_receiver: false }
    }
}

struct CallRules<'b, 'a> {
    binder: &'b mut Binder<'a>,
    arguments: &'b [Arg<'a>],
}

impl overload::Rules for CallRules<'_, '_> {
    fn fit(&mut self, index: usize, target: Type, param: RefKind) -> Fit {
        let argument = &self.arguments[index];
        let fits = match argument.operand.ty() {
            _ if argument.ref_kind != param => false,
            ty if param.is_ref() => ty.is_none_or(|ty| ty == target || ty == Type::ERROR),
            Some(ty) if argument.is_receiver => self.binder.c.is_subtype(ty, target),
            _ => self.binder.converts(&argument.operand, target),
        };
        if fits { Fit::Widening } else { Fit::None }
    }

    fn better(&mut self, index: usize, a: Type, b: Type) -> Ordering {
        self.binder.better_conversion(&self.arguments[index].operand, a, b)
    }

    fn explicit_parameter_types(&mut self, index: usize) -> Option<Vec<Type>> {
        if let Operand::Lambda(lambda) = &self.arguments[index].operand { lambda.explicit_types() } else { None }
    }

    fn is_function(&self, index: usize) -> bool {
        matches!(self.arguments[index].operand, Operand::Lambda(_) | Operand::Methods(_))
    }

    fn return_type(&mut self, index: usize, params: &[Type]) -> Option<Type> {
        match &self.arguments[index].operand {
            Operand::Lambda(lambda) => self.binder.inferred_return_type(lambda, params),
            Operand::Methods(group) => self.binder.group_return_type(group, params),
            _ => None,
        }
        .filter(|&ty| ty != Type::VOID)
    }
}

impl<'a> Binder<'a> {
    pub(super) fn arguments(&mut self, syntax: &[ast::Argument<'a>]) -> Vec<Arg<'a>> {
        if let Some(late) =
            syntax.iter().skip_while(|argument| argument.name.is_none()).find(|argument| argument.name.is_none())
        {
            error!(self, 1738, late.value.span, "Named arguments must appear after all positional arguments");
        }
        syntax.iter().map(|argument| self.argument(argument)).collect()
    }

    fn argument(&mut self, &ast::Argument { name, passing, value }: &ast::Argument<'a>) -> Arg<'a> {
        let (ref_kind, operand) = match (passing, &value.kind) {
            (Passing::Value, _) => (RefKind::Value, self.operand(value)),
            (Passing::Ref, _) => (RefKind::Ref, self.target(value, Write::Reference).into()),
            (Passing::Out, &Syntax::Declaration(ty, name)) if self.names.is_var(ty) => {
                (RefKind::Out, Operand::OutVariable(name, self.span(name.span)))
            }
            (Passing::Out, &Syntax::Declaration(ty, name)) => {
                let ty = self.names.ty(ty);
                (RefKind::Out, self.expression_variable(name, ty).into())
            }
            (Passing::Out, Syntax::Name(name)) if name.ident.text == "_" && self.is_undeclared(name) => {
                (RefKind::Out, Operand::OutVariable(name.ident, self.span(value.span)))
            }
            (Passing::Out, _) => (RefKind::Out, self.target(value, Write::Reference).into()),
        };
        Arg { name: name.map(|name| self.c.name(name.text)), ref_kind, operand, is_receiver: false }
    }

    /// Gives up on a call without leaving its `out var` variables undeclared.
    pub(super) fn abandon(&mut self, arguments: Vec<Arg<'a>>, span: Span) -> Expr {
        for argument in arguments {
            if let Operand::OutVariable(name, _) = argument.operand {
                self.expression_variable(name, Type::ERROR);
            }
        }
        Expr::error(span)
    }

    fn with_request<T>(
        &mut self,
        type_args: &[Type],
        arguments: &[Arg<'a>],
        run: impl FnOnce(&overload::Request, &mut dyn overload::Rules) -> T,
    ) -> T {
        let describe = |argument: &Arg| overload::Argument {
            name: argument.name,
            ref_kind: argument.ref_kind,
            ty: argument.operand.ty(),
            omitted: false,
        };
        let described: SmallVec<[_; 6]> = arguments.iter().map(describe).collect();
        run(
            &overload::Request { arguments: &described, type_args, case: Case::Sensitive },
            &mut CallRules { binder: self, arguments },
        )
    }

    pub(super) fn resolve(&mut self, members: &[Member], type_args: &[Type], arguments: &[Arg<'a>]) -> Resolution {
        let c = self.c;
        // A vararg method can only be called with `__arglist`.
        let is_vararg = |member: &Member| c.header(member.id()).flags.contains(MemberFlags::VARARG);
        if members.iter().any(is_vararg) && !members.iter().all(is_vararg) {
            return self.resolve(
                &members.iter().copied().filter(|member| !is_vararg(member)).collect::<Vec<_>>(),
                type_args,
                arguments,
            );
        }
        let resolution =
            self.with_request(type_args, arguments, |request, rules| overload::resolve(c, members, request, rules));
        // A method whose inferred type arguments are inaccessible gives way to any other that applies.
        if let Resolution::Best(Candidate { member: Member::Method(best), .. }) = resolution
            && c.inaccessible_type_argument(best, self.owner()).is_some()
        {
            let others: Vec<_> = members.iter().copied().filter(|it| it.id() != MemberId::Method(best.def)).collect();
            if let other @ Resolution::Best(_) = self.resolve(&others, type_args, arguments) {
                return other;
            }
        }
        resolution
    }

    pub(super) fn applicable(
        &mut self,
        member: Member,
        type_args: &[Type],
        arguments: &[Arg<'a>],
    ) -> Option<Candidate> {
        let c = self.c;
        self.with_request(type_args, arguments, |request, rules| overload::applicable(c, member, request, rules)).ok()
    }

    /// Resolves a call of constructors or indexers, and converts its arguments.
    pub(super) fn choose(
        &mut self,
        members: &[Member],
        arguments: Vec<Arg<'a>>,
        span: Span,
    ) -> Option<(Member, Arguments)> {
        let resolution = self.resolve(members, &[], &arguments);
        self.apply(resolution, arguments, span)
    }

    /// Converts the arguments for the best candidate, or reports why there is none.
    pub(super) fn apply(
        &mut self,
        resolution: Resolution,
        arguments: Vec<Arg<'a>>,
        span: Span,
    ) -> Option<(Member, Arguments)> {
        let Resolution::Best(candidate) = resolution else {
            if !arguments.iter().any(|argument| argument.operand.is_error()) {
                self.report_resolution(resolution, &arguments, span);
            }
            self.abandon(arguments, span);
            return None;
        };
        if !self.names.site.is_unsafe && candidate.targets.iter().any(|&target| self.c.is_pointer(target)) {
            self.names.require_unsafe(span);
        }
        let converted = arguments
            .into_iter()
            .zip(&candidate.targets)
            .map(|(argument, &target)| Some(self.pass(argument, target)))
            .collect();
        let c = self.c;
        let mut default = |index, _: &Param, ty| self.default_argument(candidate.member, index, ty, span);
        let arguments = overload::arrange(c, &candidate, converted, span, &mut default);
        Some((candidate.member, arguments))
    }

    fn pass(&mut self, argument: Arg<'a>, target: Type) -> Expr {
        let place = match argument.operand {
            Operand::OutVariable(name, _) => self.expression_variable(name, target),
            Operand::Value(place) if argument.ref_kind.is_ref() => place,
            operand => return self.convert(operand, target),
        };
        let (ty, span, place) = (place.ty, place.span, Box::new(place));
        Expr::new(if argument.ref_kind == RefKind::Out { ExprKind::Out(place) } else { ExprKind::Ref(place) }, ty, span)
    }

    fn default_argument(&mut self, member: Member, index: usize, ty: Type, span: Span) -> Expr {
        match self.caller_name.and_then(|caller| self.c.caller_info(member, index, caller, span)) {
            Some(value) => self.convert(Expr::literal(value, span).into(), ty),
            None => self.c.omitted_argument(member, index, ty, span),
        }
    }

    /// "Better conversion from expression" in ECMA-334. `Less` means that `a` is better.
    pub(super) fn better_conversion(&mut self, operand: &Operand<'a>, a: Type, b: Type) -> Ordering {
        if a == b || matches!(operand, Operand::OutVariable(..)) {
            return Ordering::Equal;
        }
        let by_exactness = self.matches_exactly(operand, b).cmp(&self.matches_exactly(operand, a));
        by_exactness.then_with(|| self.better_target(a, b))
    }

    fn matches_exactly(&mut self, operand: &Operand<'a>, ty: Type) -> bool {
        let Operand::Lambda(lambda) = operand else { return operand.ty() == Some(ty) };
        let Some(invoke) = self.lambda_signature(ty) else { return false };
        let result = self.c.return_type(invoke);
        result != Type::VOID && self.inferred_return_type(lambda, &self.c.param_types(invoke)) == Some(result)
    }

    /// Between delegates that do not convert to each other, the better return type decides.
    fn better_target(&self, a: Type, b: Type) -> Ordering {
        let c = self.c;
        c.better_target(a, b).then_with(|| {
            match [a, b].map(|ty| self.lambda_signature(ty).map(|invoke| c.return_type(invoke))) {
                [Some(a), Some(b)] => (a == Type::VOID).cmp(&(b == Type::VOID)).then_with(|| c.better_target(a, b)),
                _ => Ordering::Equal,
            }
        })
    }

    pub(super) fn report_resolution(&mut self, resolution: Resolution, arguments: &[Arg<'a>], span: Span) {
        match resolution {
            Resolution::Best(_) => {}
            Resolution::Ambiguous(candidates) => {
                let shown: Vec<_> =
                    candidates.iter().take(2).map(|candidate| self.names.show_member(candidate.member)).collect();
                error!(self, 121, span, "The call is ambiguous between '{}'", shown.join("' and '"));
            }
            Resolution::Inapplicable(failures) => {
                let is_alone = failures.len() == 1;
                if let Some((member, failure)) = failures.into_iter().next() {
                    self.report_failure(member, failure, is_alone, arguments, span);
                }
            }
        }
    }

    fn report_failure(
        &mut self,
        member: Member,
        failure: Failure,
        is_alone: bool,
        arguments: &[Arg<'a>],
        span: Span,
    ) -> Expr {
        let (c, shown) = (self.c, self.names.show_member(member));
        let name_of = |index: usize| arguments[index].name.map_or("", |name| c.text(name));
        let count = arguments.iter().filter(|argument| !argument.is_receiver).count();
        match failure {
            Failure::Argument { index, target, ref_kind } => {
                self.report_argument(arguments, index, target, ref_kind, &shown)
            }
            Failure::Arity => self.report_wrong_arity(member, span),
            Failure::MissingArgument(index) if is_alone => {
                let name = c.text(c.params_of(member)[index].name);
                error!(
                    self,
                    7036,
                    span,
                    "There is no argument given that corresponds to the required parameter '{name}' of '{shown}'"
                )
            }
            Failure::TooManyArguments | Failure::MissingArgument(_) => match c.header(member.id()).name {
                Name::CONSTRUCTOR => error!(
                    self,
                    1729,
                    span,
                    "'{}' does not contain a constructor that takes {count} arguments",
                    self.show(member.owner())
                ),
                _ if c.is_delegate(member.owner()) => {
                    error!(self, 1593, span, "Delegate '{}' does not take {count} arguments", self.show(member.owner()))
                }
                name => error!(self, 1501, span, "No overload for method '{}' takes {count} arguments", c.text(name)),
            },
            Failure::UnknownName(index) => {
                error!(
                    self,
                    if c.is_delegate(member.owner()) { 1746 } else { 1739 },
                    span,
                    "'{shown}' does not have a parameter named '{}'",
                    name_of(index)
                )
            }
            Failure::DuplicateName(index) => {
                let is_named_twice = arguments[..index].iter().any(|earlier| earlier.name == arguments[index].name);
                error!(
                    self,
                    if is_named_twice { 1740 } else { 1744 },
                    span,
                    "The parameter '{}' is given more than one argument",
                    name_of(index)
                )
            }
            Failure::Inference if self.report_lambda_faults(arguments) => Expr::error(span),
            Failure::Inference => {
                error!(self, 411, span, "The type arguments for method '{shown}' cannot be inferred from the usage")
            }
            Failure::Constraint(method) => {
                self.names.diagnostics.extend(c.report_method_constraints(&crate::DIALECT, method, span));
                Expr::error(span)
            }
            Failure::Unsupported => error!(self, 570, span, "'{shown}' has a signature that is not supported"),
        }
    }

    fn report_argument(
        &mut self,
        arguments: &[Arg<'a>],
        index: usize,
        target: Type,
        expected: RefKind,
        method: &str,
    ) -> Expr {
        let Arg { ref operand, ref_kind, is_receiver, .. } = arguments[index];
        let (span, position) = (operand.span(), index + 1);
        let keyword = |kind| if kind == RefKind::Out { "out" } else { "ref" };
        if ref_kind != expected && expected.is_ref() {
            error!(self, 1620, span, "Argument {position} must be passed with the '{}' keyword", keyword(expected))
        } else if ref_kind != expected {
            error!(self, 1615, span, "Argument {position} may not be passed with the '{}' keyword", keyword(ref_kind))
        } else if matches!(operand, Operand::Lambda(_)) || self.c.contains_error(target) {
            self.convert(operand.clone(), target)
        } else if is_receiver {
            let (given, required) = (self.describe(operand), self.show(target));
            error!(
                self,
                1929, span, "The extension method '{method}' requires a receiver of type '{required}', not '{given}'"
            )
        } else {
            error!(
                self,
                1503,
                span,
                "Argument {position}: cannot convert from '{}' to '{}'",
                self.describe(operand),
                self.show(target)
            )
        }
    }
}
