//! Calls. The core chooses the overload and infers type arguments, asking [`Fitting`] about each argument.

use std::cmp::Ordering;

use ferrule_core::overload::{self, Argument, Candidate, Failure, Fit, Request, Resolution, Rules};

use super::*;

/// The members that a name means, with what they are used on.
#[derive(Clone)]
pub(super) struct Group {
    pub receiver: Option<Expr>,
    pub members: Vec<Member>,
    pub name: Ident,
    pub type_args: Vec<Type>,
    /// False after `base`.
    pub is_virtual: bool,
}

impl Group {
    pub fn new(receiver: Option<Expr>, members: Vec<Member>, name: Ident) -> Group {
        Group { receiver, members, name, type_args: Vec::new(), is_virtual: true }
    }

    pub fn of(receiver: Option<Expr>, methods: impl IntoIterator<Item = Method>, name: Name, span: Span) -> Group {
        Group::new(receiver, methods.into_iter().map(Member::Method).collect(), Ident { name, span })
    }

    /// The function that makes a union's case without fields, which is called just by naming it.
    pub fn case(&self, c: &Compilation) -> Option<Method> {
        let [Member::Method(method)] = self.members[..] else { return None };
        let is_case = |case: TypeDefId| c[case].name == c[method.def].name;
        (c[method.def].params.is_empty() && c.union_cases(c.return_type(method)).into_iter().any(is_case))
            .then_some(method)
    }
}

impl<'a> Binder<'a> {
    /// `callee(arguments)`
    pub(super) fn invocation(
        &mut self,
        callee: &'a ast::Expr,
        arguments: &'a [ast::Expr],
        goal: Goal,
        span: Span,
    ) -> Expr {
        let c = self.c;
        let function = match self.operand(callee, Goal::default()) {
            Operand::Methods(group) => return self.apply(group, arguments, goal, span),
            operand => self.value(operand, Goal::default()),
        };
        if self.solver.is_unknown(function.ty) {
            let result = goal.ty.filter(|&ty| ty == Type::VOID).unwrap_or_else(|| self.solver.fresh());
            let params = self.solver.fresh_list(arguments.len());
            let ty = self.function_type(&params, result, span);
            self.solver.unify(function.ty, ty);
        }
        let ty = self.solver.resolve(function.ty);
        let Some(invoke) = c.delegate_invoke(ty) else {
            arguments.iter().for_each(|argument| drop(self.operand(argument, Goal::default())));
            let message = format!("Expected a function, but this is '{}'", self.show(ty));
            return if ty == Type::ERROR { function } else { self.error(Mistake::Misuse, callee.span, message) };
        };
        self.apply(Group::of(Some(function), [invoke], Name::EMPTY, callee.span), arguments, goal, span)
    }

    /// The constructors of `ty` that this class may call, as `new` or with a `receiver` as its base's.
    pub(super) fn construct(
        &mut self,
        receiver: Option<Expr>,
        ty: Type,
        arguments: &'a [ast::Expr],
        span: Span,
    ) -> Expr {
        let (c, through) = (self.c, Some(ty).filter(|_| receiver.is_none()));
        if ty == Type::ERROR {
            return Expr::error(span);
        } else if receiver.is_none() && c.is_value_type(ty) && arguments.is_empty() {
            return Expr::default_value(ty, span);
        }
        let mut constructors = c.constructors(ty);
        constructors.retain(|it| c.is_accessible(MemberId::Method(it.def), Some(self.class.def), through));
        if constructors.is_empty() || c.is_delegate(ty) || (receiver.is_none() && c.is_abstract(ty)) {
            return self.error(Mistake::Misuse, span, format!("'{}' has no constructor to call here", self.show(ty)));
        }
        self.apply(Group::of(receiver, constructors, Name::CONSTRUCTOR, span), arguments, Goal::default(), span)
    }

    /// Binds the arguments from left to right, and calls.
    pub(super) fn apply(&mut self, mut group: Group, arguments: &'a [ast::Expr], goal: Goal, span: Span) -> Expr {
        let c = self.c;
        let goals = match group.members[..] {
            [Member::Method(only)]
                if c[only.def].generic_params.is_empty() && !c[only.def].params.iter().any(|it| it.is_params) =>
            {
                c.param_types(only)
            }
            _ => Default::default(),
        };
        let mut operands = Vec::new();
        for (index, argument) in arguments.iter().enumerate() {
            let values = operands.iter_mut().filter_map(|it| match it {
                Operand::Value(value) => Some(value),
                _ => None,
            });
            let goal = Goal { ty: goals.get(index).copied(), is_tail: false };
            let operand =
                self.after(group.receiver.iter_mut().chain(values), |binder| match binder.operand(argument, goal) {
                    scope @ Operand::Scope(..) => Operand::Value(binder.value(scope, goal)),
                    Operand::Methods(mut group) => {
                        group.receiver.iter_mut().for_each(|receiver| binder.code.keep(receiver));
                        Operand::Methods(group)
                    }
                    operand => operand,
                });
            operands.push(operand);
        }
        self.call(group, operands, goal, span)
    }

    pub(super) fn call(&mut self, group: Group, mut operands: Vec<Operand<'a>>, goal: Goal, span: Span) -> Expr {
        let c = self.c;
        let mut resolution = self.resolve(&group.members, &group.type_args, &operands);
        if let (Resolution::Inapplicable(_), Some(receiver)) = (&resolution, &group.receiver) {
            let extended = [&[Operand::Value(receiver.clone())], &operands[..]].concat();
            let extension = self.resolve(&self.scopes.extensions(group.name.name), &group.type_args, &extended);
            if group.members.is_empty() || matches!(extension, Resolution::Best(_)) {
                (resolution, operands) = (extension, extended);
            }
        }
        if let Resolution::Inapplicable(failures) = &resolution
            && group.type_args.is_empty()
            && let Some(method) = self.unify_call(failures, &operands, goal)
        {
            if self.is_trial {
                return self.use_member(group, Member::Method(method), Arguments::default(), span);
            }
            resolution = self.resolve(&[Member::Method(method)], &[], &operands);
        }
        let candidate = match resolution {
            Resolution::Best(candidate) => candidate,
            failed => return self.explain(&failed, &group, operands),
        };
        let mut converted = Vec::new();
        for (operand, &ty) in operands.into_iter().zip(&candidate.targets) {
            // Resolution has tried a function already, and trying it twice at each level would be exponential.
            let is_done = self.is_trial && operand.ty().is_none();
            let value = if is_done { Expr::never(span) } else { self.value(operand, ty.into()) };
            converted.push(Some(self.coerce(value, ty)));
        }
        let member = candidate.member;
        let arguments = overload::arrange(c, &candidate, converted, span, &mut |index, _, ty| {
            c.omitted_argument(member, index, ty, span)
        });
        let callee = match group.receiver.as_ref().map(|receiver| &receiver.kind) {
            Some(&ExprKind::Local(local)) if c.is_delegate(member.owner()) && group.name.name == Name::EMPTY => {
                Some(Callee::Local(local))
            }
            None | Some(ExprKind::This) => member.as_method().map(Callee::Method),
            _ => None,
        };
        if goal.is_tail && !self.is_trial && callee.is_some_and(|callee| self.code.is_within(callee)) {
            return self.code.tail_call(arguments.values, span);
        }
        self.use_member(group, member, arguments, span)
    }

    pub(super) fn use_member(&mut self, group: Group, member: Member, arguments: Arguments, span: Span) -> Expr {
        if !group.is_virtual && self.c.header(member.id()).flags.contains(MemberFlags::ABSTRACT) {
            return self.error(Mistake::Misuse, span, "The base's member is abstract");
        }
        let used = self.c.use_member(group.receiver, member, arguments, group.is_virtual, self.class.def, span);
        used.unwrap_or_else(|| self.error(Mistake::Misuse, span, "Tack cannot use events"))
    }

    fn resolve(&mut self, members: &[Member], type_args: &[Type], operands: &[Operand<'a>]) -> Resolution {
        let argument = |operand: &Operand| Argument {
            ty: operand.ty().map(|ty| self.solver.resolve(ty)),
            ..Argument::of(Type::ERROR)
        };
        let arguments: Vec<_> = operands.iter().map(argument).collect();
        let request = Request { arguments: &arguments, type_args, case: Case::Sensitive };
        overload::resolve(self.c, members, &request, &mut Fitting { binder: self, operands, results: Vec::new() })
    }

    /// Where the core's inference fails, unification can use the goal too, and learn about the arguments.
    fn unify_call(&mut self, failures: &[(Member, Failure)], operands: &[Operand<'a>], goal: Goal) -> Option<Method> {
        let c = self.c;
        let given: Vec<_> = operands.iter().map(Operand::ty).collect();
        let can_learn = given.iter().any(|ty| ty.is_none_or(|ty| self.solver.has_unknown(ty)));
        let is_open = |method: Method| {
            !c[method.def].generic_params.is_empty()
                || c.param_types(method).iter().any(|&ty| self.solver.resolve(ty) != ty || self.solver.has_unknown(ty))
        };
        let methods = failures.iter().filter_map(|failure| failure.0.as_method());
        let method = self.solver.likeliest(methods.filter(|&it| can_learn || is_open(it)), &given)?;
        let unknowns = self.solver.fresh_list(c[method.def].generic_params.len());
        let open = method.with_type_args(c.list(&unknowns));
        if let Some(ty) = goal.ty.filter(|&ty| ty != Type::VOID) {
            self.solver.unify(c.return_type(open), ty);
        }
        let mut pairs: Vec<_> = operands.iter().zip(c.param_types(open)).collect();
        pairs.sort_by_key(|(operand, _)| operand.ty().is_none());
        let solved = self.solve(&unknowns, |binder| {
            for &(operand, ty) in &pairs {
                let value = binder.value(operand.clone(), binder.solver.resolve(ty).into());
                binder.coerce(value, ty);
            }
        });
        let is_settled = !solved.is_empty() && !solved.iter().any(|&ty| self.solver.has_unknown(ty));
        (self.is_trial || is_settled).then(|| method.with_type_args(c.list(&solved)))
    }

    /// Reports why no member was chosen, unless a mistake in an argument is the reason.
    fn explain(&mut self, resolution: &Resolution, group: &Group, mut operands: Vec<Operand<'a>>) -> Expr {
        let (c, span, reported) = (self.c, group.name.span, self.diagnostics.len());
        let show = |member| c.display_member(member, &DIALECT);
        let mut recheck = |index: usize, ty: Type| {
            let value = self.value(operands[index].clone(), ty.into());
            operands[index] = Operand::Value(self.coerce(value, ty));
        };
        let (mistake, message) = match resolution {
            Resolution::Inapplicable(failures) => match failures.first() {
                Some(&(member, Failure::Argument { ref_kind: RefKind::Ref | RefKind::Out, .. })) => (
                    Mistake::NoOverload,
                    format!("'{}' takes a variable by reference, and Tack has none", show(member)),
                ),
                Some(&(member, Failure::Argument { index, target, .. })) => {
                    recheck(index, target);
                    (Mistake::NoOverload, format!("Argument {} does not suit '{}'", index + 1, show(member)))
                }
                Some(&(member, Failure::Inference)) => {
                    (Mistake::CannotInfer, format!("The type arguments of '{}' cannot be inferred", show(member)))
                }
                Some(&(member, _)) => (Mistake::NoOverload, format!("These arguments do not suit '{}'", show(member))),
                None => (Mistake::NoOverload, "There is nothing to call".into()),
            },
            Resolution::Ambiguous(candidates) => {
                candidates[0].targets.iter().enumerate().for_each(|(index, &ty)| recheck(index, ty));
                let names: Vec<_> = candidates.iter().take(2).map(|Candidate { member, .. }| show(*member)).collect();
                (Mistake::NoOverload, format!("This could mean '{}'", names.join("' or '")))
            }
            Resolution::Best(_) => return Expr::error(span),
        };
        let is_damaged = operands.iter().filter_map(Operand::ty).any(|ty| c.contains_error(ty));
        if is_damaged || self.diagnostics.len() > reported {
            Expr::error(span)
        } else {
            self.error(mistake, span, message)
        }
    }
}

/// Tack's rules for the arguments of one call.
struct Fitting<'b, 'a> {
    binder: &'b mut Binder<'a>,
    operands: &'b [Operand<'a>],
    /// What each function gave for the parameter types that it has been tried with.
    results: Vec<(usize, TypeList, Option<Type>)>,
}

impl Fitting<'_, '_> {
    /// The type that an argument offers to a parameter, and the one wanted of it: for a function, of its result.
    fn offer(&mut self, index: usize, target: Type) -> Option<(Type, Type)> {
        let c = self.binder.c;
        match &self.operands[index] {
            Operand::Value(value) if c.widens(value, target) && !c.converts_implicitly(value.ty, target) => {
                Some((Type::ERROR, target))
            }
            Operand::Value(value) => Some((self.binder.solver.resolve(value.ty), target)),
            Operand::Methods(group) if let Some(case) = group.case(c) => {
                (c.def_of(c.return_type(case)) == c.def_of(target)).then_some((target, target))
            }
            _ => {
                let invoke =
                    c.delegate_invoke(target).filter(|it| !c[it.def].params.iter().any(|it| it.ref_kind.is_ref()))?;
                let result = self.result(index, &c.param_types(invoke))?;
                let is_vague = result == Type::NULL || self.binder.solver.has_unknown(result);
                Some((if is_vague { Type::ERROR } else { result }, c.return_type(invoke)))
            }
        }
    }

    fn result(&mut self, index: usize, params: &[Type]) -> Option<Type> {
        let key = self.binder.c.list(params);
        if let Some(known) = self.results.iter().find(|known| (known.0, known.1) == (index, key)) {
            return known.2;
        }
        let result = self.binder.result_of(&self.operands[index], params);
        self.results.push((index, key, result));
        result
    }
}

impl Rules for Fitting<'_, '_> {
    fn fit(&mut self, index: usize, target: Type, param: RefKind) -> Fit {
        let c = self.binder.c;
        let converts = |(offered, wanted)| wanted == Type::VOID || c.converts_implicitly(offered, wanted);
        if !param.is_ref() && self.offer(index, target).is_some_and(converts) { Fit::Widening } else { Fit::None }
    }

    fn better(&mut self, index: usize, a: Type, b: Type) -> Ordering {
        let (Some((from_a, a)), Some((from_b, b))) = (self.offer(index, a), self.offer(index, b)) else {
            return Ordering::Equal;
        };
        let rank = |offered, wanted| (offered != wanted, wanted == Type::VOID);
        rank(from_a, a).cmp(&rank(from_b, b)).then_with(|| self.binder.c.better_target(a, b))
    }

    fn explicit_parameter_types(&mut self, index: usize) -> Option<Vec<Type>> {
        let (c, binder) = (self.binder.c, &mut *self.binder);
        match &self.operands[index] {
            Operand::Lambda(lambda) => {
                lambda.params.iter().flatten().map(|param| Some(binder.ty(param.ty.as_ref()?))).collect()
            }
            Operand::Methods(Group { members, .. }) if let [Member::Method(only)] = members[..] => {
                c[only.def].generic_params.is_empty().then(|| c.param_types(only).to_vec())
            }
            _ => None,
        }
    }

    fn is_function(&self, index: usize) -> bool {
        match &self.operands[index] {
            Operand::Methods(group) => group.case(self.binder.c).is_none(),
            operand => matches!(operand, Operand::Lambda(_)),
        }
    }

    fn return_type(&mut self, index: usize, params: &[Type]) -> Option<Type> {
        self.result(index, params).filter(|&ty| self.binder.is_trial || !self.binder.solver.has_unknown(ty))
    }

    fn converts(&mut self, c: &Compilation, from: Type, to: Type) -> bool {
        c.converts_implicitly(from, to)
    }
}
