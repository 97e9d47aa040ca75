//! `AddressOf`. A method whose signature differs from the delegate's is reached through a lambda that converts.

use ferrule_core::tree::{Expr, ExprKind, Function, Stmt, StmtKind};
use ferrule_core::*;

use super::Binder;
use super::calls::Argument;
use super::classify::Strength;
use super::names::{Group, Receiver};

/// The method that a delegate will call.
pub(super) struct Target {
    pub method: Method,
    strength: Strength,
    is_extension: bool,
    ignores_arguments: bool,
}

impl Binder<'_> {
    /// The method of a group that takes arguments of these types, or else none at all.
    pub(super) fn target_of(&mut self, group: &Group, params: &[Type]) -> Option<Target> {
        let variables = params.iter().map(|&ty| Argument::positional(Expr::current(ty, group.span))).collect();
        [(variables, false), (Vec::new(), true)].into_iter().find_map(|(mut arguments, ignores_arguments)| {
            let (chosen, is_extension) = self.choose(group, &mut arguments).ok()?;
            let method = chosen.candidate.member.as_method()?;
            let strength = if ignores_arguments { Strength::Relaxed } else { chosen.strength };
            let is_usable = !ignores_arguments || self.c[method.def].params.len() == usize::from(is_extension);
            is_usable.then_some(Target { method, strength, is_extension, ignores_arguments })
        })
    }

    /// The target for a delegate's `Invoke`, with the strength of the whole conversion.
    fn target_for(&mut self, group: &Group, invoke: Method) -> Option<Target> {
        let c = self.c;
        let mut target = self.target_of(group, &c.param_types(invoke))?;
        let own = c[target.method.def].params.iter().skip(target.is_extension.into());
        let passes_alike =
            own.zip(&c[invoke.def].params).all(|(own, given)| own.ref_kind.is_ref() == given.ref_kind.is_ref());
        target.strength = target.strength.max(match (c.return_type(target.method), c.return_type(invoke)) {
            (own, wanted) if own != wanted && wanted == Type::VOID => Strength::Relaxed,
            (own, wanted) => self.classify_types(own, wanted),
        });
        (passes_alike && target.strength != Strength::None).then_some(target)
    }

    pub(super) fn classify_address(&mut self, group: &Group, to: Type) -> Strength {
        self.c
            .delegate_invoke(to)
            .and_then(|invoke| self.target_for(group, invoke))
            .map_or(Strength::None, |target| target.strength)
    }

    /// An anonymous delegate converts to other delegate types as the address of its `Invoke` would.
    pub(super) fn classify_delegate(&mut self, from: Type, to: Type) -> Strength {
        self.classify_address(&self.invoke_group(Expr::current(from, Span::NONE)), to)
    }

    pub(super) fn convert_delegate(&mut self, value: Expr, to: Type) -> Expr {
        self.convert_address(self.invoke_group(value), to, true)
    }

    fn invoke_group(&self, delegate: Expr) -> Group {
        let (members, span) = (Vec::from_iter(self.c.delegate_invoke(delegate.ty).map(Member::Method)), delegate.span);
        Group::new(Receiver::Value(delegate), members, self.c.name("Invoke"), span)
    }

    pub(super) fn convert_address(&mut self, mut group: Group, to: Type, may_narrow: bool) -> Expr {
        let (c, span) = (self.c, group.span);
        let Some(invoke) = c.delegate_invoke(to) else {
            return self.fail(
                30581,
                span,
                format!("'AddressOf' cannot be converted to '{}', which is not a delegate", self.show(to)),
            );
        };
        let Some(target) = self.target_for(&group, invoke) else {
            return self.fail(
                31143,
                span,
                format!("'{}' does not have a signature that suits '{}'", c.text(group.name), self.show(to)),
            );
        };
        if c[target.method.def].flags.contains(MemberFlags::OMITTED) {
            return self.fail(31440, span, "'AddressOf' cannot take a partial method that has no body");
        }
        if target.strength == Strength::Narrowing && !may_narrow {
            return self.fail(
                36663,
                span,
                format!("'Option Strict On' does not narrow between this method and '{}'", self.show(to)),
            );
        }
        if self.has_signature_of(&target, invoke) {
            let is_virtual = !matches!(group.receiver, Receiver::NonVirtual(_));
            let Ok(receiver) = self.receiver_for(group.receiver, Member::Method(target.method), span) else {
                return Expr::error(span);
            };
            self.program.usage.note_method(c, target.method.def);
            let receiver = receiver.map(|object| {
                Box::new(if c.is_reference_type(object.ty) && !c.is_type_param(object.ty) {
                    object
                } else {
                    self.boxed(object)
                })
            });
            return Expr::new(ExprKind::NewDelegate { receiver, method: target.method, is_virtual }, to, span);
        }
        let mut effects = Vec::new();
        if let Receiver::Value(object) = &mut group.receiver
            && !(matches!(object.kind, ExprKind::This) && c.is_reference_type(object.ty))
        {
            *object = self.keep(object.clone(), &mut effects);
        }
        let adapter = self.adapter(group, invoke, target.ignores_arguments);
        Expr::sequence(effects, Expr::new(ExprKind::Lambda(Box::new(adapter)), to, span))
    }

    fn boxed(&mut self, value: Expr) -> Expr {
        let to = if self.c.is_type_param(value.ty) {
            self.c.base_type(value.ty).unwrap_or(Type::OBJECT)
        } else {
            Type::OBJECT
        };
        value.convert(tree::ConvertKind::Box, to)
    }

    /// Whether the runtime can call the method directly through the delegate.
    fn has_signature_of(&self, target: &Target, invoke: Method) -> bool {
        let c = self.c;
        let fits =
            |from, to| from == to || c.classify(from, to) == Conversion::ImplicitReference && !c.is_type_param(from);
        let (given, taken) = (c.param_types(invoke), c.param_types(target.method));
        let mut pairs = given.iter().zip(&taken).zip(&c[invoke.def].params);
        !target.is_extension
            && given.len() == taken.len()
            && pairs.all(|((&from, &to), param)| if param.ref_kind.is_ref() { from == to } else { fits(from, to) })
            && fits(c.return_type(target.method), c.return_type(invoke))
    }

    /// A function with the signature of `invoke` that calls the group.
    fn adapter(&mut self, group: Group, invoke: Method, ignores_arguments: bool) -> Function {
        let (c, span, return_type) = (self.c, group.span, self.c.return_type(invoke));
        let typed = c[invoke.def].params.iter().zip(c.param_types(invoke));
        let params: Vec<_> =
            typed.map(|(param, ty)| self.variables.parameter(&Param { ty, ..param.clone() })).collect();
        let passed = params
            .iter()
            .filter(|_| !ignores_arguments)
            .map(|&param| Argument::positional(self.variables.expr(param, span)));
        let arguments = passed.collect();
        let call = self.leniently(|binder| binder.call_group(group, arguments));
        let body = match return_type {
            Type::VOID if self.is_omitted(&call) => StmtKind::Return(None),
            Type::VOID => StmtKind::Expr(call),
            _ => StmtKind::Return(Some(self.convert_explicitly(call, return_type))),
        };
        Function { params, return_type, body: Stmt::hidden(body), yields: None, span }
    }

    /// Binds code of the compiler's own, whose narrowing conversions have already been allowed.
    fn leniently(&mut self, bind: impl FnOnce(&mut Self) -> Expr) -> Expr {
        let strict = std::mem::replace(&mut self.strict, false);
        let result = bind(self);
        self.strict = strict;
        result
    }
}
