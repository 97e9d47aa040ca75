//! Invocations, extension methods, and delegates made from method groups.

use ferrule_core::overload::{Failure, Resolution};
use ferrule_core::tree::*;
use ferrule_core::*;
use ferrule_csharp_syntax::ast::{self, ExprKind as Syntax};

use super::arguments::Arg;
use super::operand::{MethodGroup, Operand, Receiver};
use super::{Binder, This};
use crate::resolve::NamespaceOrType;

/// The method of a group that a delegate type selects.
struct DelegateTarget {
    method: Method,
    is_extension: bool,
}

impl<'a> Binder<'a> {
    pub(super) fn invocation(&mut self, callee: ast::Expr<'a>, arguments: &[ast::Argument<'a>], span: Span) -> Expr {
        let callee = match (&callee.kind, arguments) {
            (Syntax::Name(name), [only]) if name.ident.text == "nameof" && self.is_undeclared(name) => {
                return self.name_of(only.value, span);
            }
            (Syntax::Name(name), _) => self.simple_name(name, true),
            (&Syntax::Member(left, name), _) => self
                .nested(1, callee.span, |binder| binder.member_access(left, name, true))
                .unwrap_or_else(Operand::Value),
            _ => self.expression(callee),
        };
        let arguments = self.arguments(arguments);
        self.invoke(callee, arguments, span)
    }

    pub(super) fn invoke(&mut self, callee: Operand<'a>, arguments: Vec<Arg<'a>>, span: Span) -> Expr {
        let delegate = match callee {
            Operand::Methods(group) => return self.call_group(*group, arguments, span),
            Operand::Name(NamespaceOrType::Type(ty), span) if ty != Type::ERROR => {
                error!(self, 1955, span, "Non-invocable member '{}' cannot be used like a method", self.show(ty))
            }
            other => match self.readable(other) {
                Operand::Value(value) => value,
                other => error!(self, 149, other.span(), "Method name expected"),
            },
        };
        let Some(invoke) = self.c.delegate_invoke(delegate.ty) else {
            match &delegate.kind {
                _ if delegate.is_error() => {}
                ExprKind::Field { field, .. } => _ = self.report_not_invocable(Member::Field(*field), delegate.span),
                ExprKind::Property(access) => {
                    _ = self.report_not_invocable(Member::Property(access.property), delegate.span)
                }
                _ => _ = error!(self, 149, delegate.span, "Method name expected"),
            }
            return self.abandon(arguments, span);
        };
        let (name, members) = (self.c[invoke.def].name, vec![Member::Method(invoke)]);
        let resolution = self.resolve(&members, &[], &arguments);
        let group = MethodGroup {
            span: delegate.span,
            receiver: Receiver::Value(delegate),
            name,
            type_args: Vec::new(),
            members,
        };
        self.call_resolved(group, resolution, arguments, span)
    }

    fn call_group(&mut self, mut group: MethodGroup<'a>, mut arguments: Vec<Arg<'a>>, span: Span) -> Expr {
        if group.type_args.contains(&Type::ERROR) {
            return self.abandon(arguments, span);
        }
        let resolution = self.resolve_group(&group, &arguments);
        let may_extend = matches!(group.receiver, Receiver::Value(_) | Receiver::ValueOrType(_));
        if !(matches!(resolution, Resolution::Inapplicable(_))
            && may_extend
            && (group.members.is_empty() || self.has_extension_methods(group.name)))
        {
            return self.call_resolved(group, resolution, arguments, span);
        }
        let Some(receiver) = self.receiver_value(std::mem::replace(&mut group.receiver, Receiver::Type)) else {
            return Expr::error(span);
        };
        let receiver_type = receiver.ty;
        arguments.insert(0, Arg { is_receiver: true, ..Arg::new(receiver) });
        match self.resolve_extension(&group, |binder, members| binder.resolve(members, &group.type_args, &arguments)) {
            Resolution::Inapplicable(_) if !group.members.is_empty() => {
                self.call_resolved(group, resolution, arguments.split_off(1), span)
            }
            Resolution::Inapplicable(failures) if !self.takes_receiver(&failures, receiver_type) => {
                self.abandon(arguments, span);
                self.report_missing_member(receiver_type, group.name, true, group.span)
            }
            extension => self.call_resolved(group, extension, arguments, span),
        }
    }

    /// Whether some failed extension method was at least meant for this kind of receiver.
    fn takes_receiver(&self, failures: &[(Member, Failure)], receiver: Type) -> bool {
        let c = self.c;
        failures.iter().filter_map(|(member, _)| c.params_of(*member).first()).any(|param| match c.def_of(param.ty) {
            Some(def) => c.find_ancestor(receiver, def).is_some(),
            None => true,
        })
    }

    /// Candidates that suit the receiver, static or not, come before those that do not.
    fn resolve_group(&mut self, group: &MethodGroup<'a>, arguments: &[Arg<'a>]) -> Resolution {
        let c = self.c;
        let wants_static = match group.receiver {
            Receiver::Value(_) | Receiver::Base => Some(false),
            Receiver::Implicit(def) if self.this == This::Available && self.owner() == Some(def) => None,
            Receiver::Implicit(_) | Receiver::Type => Some(true),
            Receiver::ValueOrType(_) => None,
        };
        let suits =
            |member: &Member| wants_static.is_none_or(|wanted| c.header(member.id()).flags.is_static() == wanted);
        if !group.members.iter().all(suits) {
            let suitable: Vec<_> = group.members.iter().copied().filter(suits).collect();
            let resolution = self.resolve(&suitable, &group.type_args, arguments);
            if !matches!(resolution, Resolution::Inapplicable(_)) {
                return resolution;
            }
        }
        self.resolve(&group.members, &group.type_args, arguments)
    }

    fn call_resolved(
        &mut self,
        group: MethodGroup<'a>,
        resolution: Resolution,
        arguments: Vec<Arg<'a>>,
        span: Span,
    ) -> Expr {
        let Some((Member::Method(method), arguments)) = self.apply(resolution, arguments, group.span) else {
            return Expr::error(span);
        };
        let (def, is_virtual) = (&self.c[method.def], !matches!(group.receiver, Receiver::Base));
        if def.params.is_empty()
            && def.flags.is_virtual()
            && def.access == Access::Protected
            && self.c.text(def.name) == "Finalize"
            && def.ret.ty == Type::VOID
        {
            return error!(
                self,
                if is_virtual { 245 } else { 250 },
                group.span,
                "Destructors and object.Finalize cannot be called directly"
            );
        }
        if let Some(hidden) = self.c.inaccessible_type_argument(method, self.owner()) {
            return error!(
                self,
                122,
                group.span,
                "The inferred type '{}' is inaccessible due to its protection level",
                self.show(hidden)
            );
        }
        match self.method_receiver(group.receiver, method, group.span) {
            Ok(receiver) => {
                let call = Call { receiver, method, arguments, is_virtual };
                self.checked_for_pointers(Expr::new(ExprKind::Call(Box::new(call)), self.c.return_type(method), span))
            }
            Err(error) => error,
        }
    }

    fn method_receiver(&mut self, receiver: Receiver<'a>, method: Method, span: Span) -> Result<Option<Expr>, Expr> {
        if self.c[method.def].kind == MethodKind::LocalFunction {
            Ok(None)
        } else {
            self.instance(receiver, Member::Method(method), span)
        }
    }

    /// The accessible extension methods of each enclosing namespace and then of its `using` directives.
    fn extension_sets(&self, name: Name) -> impl Iterator<Item = Vec<Member>> + use<'a> {
        let (c, program, site) = (self.c, self.names.program, self.names.site);
        let levels = self.names.enclosing_scopes().flat_map(|scope| [(scope, false), (scope, true)]);
        let methods_at = move |(scope, is_imported): (usize, bool)| {
            let scope = &program.scopes[scope];
            let methods = match is_imported {
                true => scope.opened.get().map(|opened| opened.extension_methods(c, name)).unwrap_or_default(),
                false => c.extension_methods(Container::Namespace(scope.namespace), name, Case::Sensitive),
            };
            let members = methods.into_iter().map(Member::Method);
            members.filter(|member| c.is_accessible(member.id(), site.owner, None)).collect::<Vec<_>>()
        };
        levels.map(methods_at).filter(|members| !members.is_empty())
    }

    pub(super) fn has_extension_methods(&self, name: Name) -> bool {
        self.extension_sets(name).next().is_some()
    }

    fn resolve_extension(
        &mut self,
        group: &MethodGroup<'a>,
        mut resolve: impl FnMut(&mut Self, &[Member]) -> Resolution,
    ) -> Resolution {
        let mut failures = Vec::new();
        for members in self.extension_sets(group.name) {
            match resolve(self, &members) {
                Resolution::Inapplicable(more) => failures.extend(more),
                resolution => return resolution,
            }
        }
        Resolution::Inapplicable(failures)
    }

    /// Whether a call leaves no code: that of a partial method without a body, or of a conditional method whose
    /// symbols are not defined.
    pub(super) fn is_omitted_call(&self, value: &Expr) -> bool {
        matches!(&value.kind, ExprKind::Call(call) if value.ty == Type::VOID && {
            let symbols = self.c.conditional_symbols(call.method);
            self.c[call.method.def].flags.contains(MemberFlags::OMITTED)
                || !symbols.is_empty() && !symbols.iter().any(|symbol| self.names.file().defines.contains(symbol))
        })
    }

    /// Overload resolution for a method group conversion. Only candidates that `accepts` takes part.
    fn delegate_target(
        &mut self,
        group: &MethodGroup<'a>,
        mut arguments: Vec<Arg<'a>>,
        accepts: &dyn Fn(Method) -> bool,
    ) -> Result<DelegateTarget, Resolution> {
        let c = self.c;
        let exact = |binder: &mut Self, members: &[Member], arguments: &[Arg<'a>]| -> Vec<Member> {
            let is_exact = |&member: &Member| {
                binder.applicable(member, &group.type_args, arguments).is_some_and(|found| {
                    let mut pairs = arguments.iter().zip(&found.targets).filter(|(argument, _)| !argument.is_receiver);
                    !found.expanded
                        && !found.uses_defaults
                        && found.member.as_method().is_some_and(accepts)
                        && pairs.all(|(argument, &target)| {
                            argument.operand.ty().is_some_and(|ty| is_reference_compatible(c, ty, target))
                        })
                })
            };
            members.iter().copied().filter(is_exact).collect()
        };
        let candidates = MethodGroup { members: exact(self, &group.members, &arguments), ..group.clone() };
        let mut resolution = self.resolve_group(&candidates, &arguments);
        let is_extension = candidates.members.is_empty();
        if is_extension && let Some(receiver) = self.capturing(|binder| binder.receiver_value(candidates.receiver)).0 {
            arguments.insert(0, Arg { is_receiver: true, ..Arg::new(receiver) });
            resolution = self.resolve_extension(group, |binder, members| {
                let members = exact(binder, members, &arguments);
                binder.resolve(&members, &group.type_args, &arguments)
            });
        }
        match resolution {
            Resolution::Best(overload::Candidate { member: Member::Method(method), .. }) => {
                Ok(DelegateTarget { method, is_extension })
            }
            other => Err(other),
        }
    }

    /// Stand-ins for the arguments that a delegate passes on.
    fn delegate_arguments(&self, invoke: Method, span: Span) -> Vec<Arg<'a>> {
        let params = self.c[invoke.def].params.iter().zip(self.c.param_types(invoke));
        params.map(|(param, ty)| Arg { ref_kind: param.ref_kind, ..Arg::new(Expr::current(ty, span)) }).collect()
    }

    fn target_for(&mut self, group: &MethodGroup<'a>, invoke: Method) -> Result<DelegateTarget, Resolution> {
        let (c, expected) = (self.c, &self.c[invoke.def].ret);
        let returns_right = |method: Method| {
            let (from, to) = (c.return_type(method), c.return_type(invoke));
            c[method.def].ret.ref_kind == expected.ref_kind
                && (from == to || !expected.ref_kind.is_ref() && is_reference_compatible(c, from, to))
        };
        self.delegate_target(group, self.delegate_arguments(invoke, group.span), &returns_right)
    }

    pub(super) fn group_converts(&mut self, group: &MethodGroup<'a>, to: Type) -> bool {
        self.c
            .delegate_invoke(to)
            .is_some_and(|invoke| !matches!(self.target_for(group, invoke), Err(Resolution::Inapplicable(_))))
    }

    pub(super) fn group_return_type(&mut self, group: &MethodGroup<'a>, params: &[Type]) -> Option<Type> {
        // Inference knows only the types, so each candidate in turn lends its `ref` and `out`.
        let c = self.c;
        let by_ref = group
            .members
            .iter()
            .map(|&member| c.params_of(member))
            .filter(|own| own.len() == params.len() && own.iter().any(|param| param.ref_kind.is_ref()));
        std::iter::once(&[][..]).chain(by_ref).find_map(|own: &[Param]| {
            let argument = |(index, &ty)| Arg {
                ref_kind: own.get(index).map_or(RefKind::Value, |param: &Param| param.ref_kind),
                ..Arg::new(Expr::current(ty, group.span))
            };
            let target =
                self.delegate_target(group, params.iter().enumerate().map(argument).collect(), &|_| true).ok()?;
            Some(c.return_type(target.method))
        })
    }

    pub(super) fn delegate_from_group(&mut self, group: MethodGroup<'a>, to: Type) -> Expr {
        let (c, span, name) = (self.c, group.span, self.c.text(group.name));
        let Some(invoke) = c.delegate_invoke(to) else {
            return error!(
                self,
                428,
                span,
                "Cannot convert method group '{name}' to non-delegate type '{}'",
                self.show(to)
            );
        };
        let DelegateTarget { method, is_extension } = match self.target_for(&group, invoke) {
            Ok(target) => target,
            Err(ambiguous @ Resolution::Ambiguous(_)) => {
                self.report_resolution(ambiguous, &[], span);
                return Expr::error(span);
            }
            Err(_) => {
                return match self.delegate_target(&group, self.delegate_arguments(invoke, span), &|_| true) {
                    Ok(other) => error!(
                        self,
                        407,
                        span,
                        "'{}' has the wrong return type",
                        self.names.show_member(Member::Method(other.method))
                    ),
                    Err(_) => error!(self, 123, span, "No overload for '{name}' matches delegate '{}'", self.show(to)),
                };
            }
        };
        let fault = match () {
            _ if c[method.def].flags.contains(MemberFlags::OMITTED) => {
                Some((762, "it is a partial method without a body"))
            }
            _ if !c.conditional_symbols(method).is_empty() => Some((1618, "it has a Conditional attribute")),
            _ if is_extension && !c.is_reference_type(c.param_types(method)[0]) => {
                Some((1113, "it extends a value type"))
            }
            _ if c.is_nullable(method.owner) && !c[method.def].flags.is_virtual() => {
                Some((1728, "it is a member of Nullable<T>"))
            }
            _ => None,
        };
        if let Some((code, problem)) = fault {
            return error!(self, code, span, "Cannot create a delegate from '{name}' because {problem}");
        }
        let is_virtual = !matches!(group.receiver, Receiver::Base);
        let receiver = if is_extension {
            Ok(self.receiver_value(group.receiver))
        } else {
            self.method_receiver(group.receiver, method, span)
        };
        let boxed_as = if is_extension {
            c.param_types(method)[0]
        } else if c.is_value_type(method.owner) {
            Type::OBJECT
        } else {
            method.owner
        };
        match receiver {
            Ok(receiver) => {
                let needs_box = |value: &Expr| c.is_value_type(value.ty) || c.is_type_param(value.ty);
                let receiver = receiver.map(|value| {
                    Box::new(if needs_box(&value) { value.convert(ConvertKind::Box, boxed_as) } else { value })
                });
                Expr::new(ExprKind::NewDelegate { receiver, method, is_virtual }, to, span)
            }
            Err(error) => error,
        }
    }
}

fn is_reference_compatible(c: &Compilation, from: Type, to: Type) -> bool {
    from == to || c.is_reference_type(from) && c.is_subtype(from, to)
}
