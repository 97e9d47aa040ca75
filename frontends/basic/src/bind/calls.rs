//! Argument lists: calls, properties and indexing.

use ferrule_basic_syntax::ast;
use ferrule_core::overload::{self, Candidate};
use ferrule_core::tree::{Arguments, Call, CopyBack, Expr, ExprKind};
use ferrule_core::*;

use super::classify::Strength;
use super::names::{Group, Meaning, Receiver};
use super::overloads::{Chosen, Unresolved};
use super::{Binder, Operand};
use crate::CASE;

const ELEMENT_AT: &str = "ElementAtOrDefault";

#[derive(Clone)]
pub(super) struct Argument<'e> {
    pub name: Option<Name>,
    /// Absent where it is left out between commas.
    pub value: Option<Operand<'e>>,
}

impl Argument<'_> {
    pub fn positional(value: Expr) -> Self {
        Argument { name: None, value: Some(value.into()) }
    }
}

impl Binder<'_> {
    pub(super) fn arguments<'e>(&mut self, syntax: &'e [ast::Argument]) -> Vec<Argument<'e>> {
        let bind = |argument: &'e ast::Argument| {
            if let Some(bound) = &argument.lower_bound {
                self.error(32017, self.at(bound.span), "'To' can stand only in the bounds of an array");
            }
            Argument {
                name: argument.name.map(|name| self.name(name)),
                value: argument.value.as_ref().map(|value| self.operand(value)),
            }
        };
        syntax.iter().map(bind).collect()
    }

    pub(super) fn invocation(&mut self, target: &ast::Expr, arguments: &[ast::Argument], span: Span) -> Expr {
        let (c, callee, arguments) = (self.c, self.callee(target), self.arguments(arguments));
        // Arguments that a lone function or property cannot take index its result.
        let indexes_result = |group: &Group| match group.members[..] {
            [only] => {
                !arguments.is_empty() && c.params_of(only).is_empty() && self.can_index(c.member_type(only), only)
            }
            _ => false,
        };
        match callee {
            Meaning::Group(group) if !indexes_result(&group) => self.call_group(Group { span, ..group }, arguments),
            other => {
                let object = self.value_of(other);
                self.index(object, arguments, span)
            }
        }
    }

    fn can_index(&self, ty: Type, source: Member) -> bool {
        let c = self.c;
        let is_hidden_by_extension =
            || source.as_method().is_some() && !self.extension_methods(c.header(source.id()).name).is_empty();
        let is_indexable = c.is_array(ty)
            || c.is_delegate(ty)
            || ty == Type::OBJECT
            || !self.default_properties(ty).is_empty()
            || self.is_sequence(ty);
        is_indexable && !is_hidden_by_extension()
    }

    /// A sequence without a default property is indexed through an extension method.
    fn is_sequence(&self, ty: Type) -> bool {
        self.c.find_ancestor(ty, TypeDefId::IENUMERABLE_T).is_some()
            && !self.extension_methods(self.c.name(ELEMENT_AT)).is_empty()
    }

    fn default_properties(&self, ty: Type) -> Vec<Member> {
        self.c
            .lookup_indexers(ty, &LookupOptions { through: Some(ty), ..LookupOptions::new(CASE, self.scope.def) })
            .members
    }

    /// Applies arguments to a value: an array, a delegate, or an object with a default property.
    pub(super) fn index(&mut self, object: Expr, arguments: Vec<Argument>, span: Span) -> Expr {
        let (c, ty) = (self.c, object.ty);
        if let TypeKind::Array(element, rank) = c.kind(ty) {
            return self.element(object, element, rank.into(), arguments, span);
        }
        let members = match c.delegate_invoke(ty) {
            _ if ty == Type::ERROR => return object,
            Some(invoke) => vec![Member::Method(invoke)],
            None => self.default_properties(ty),
        };
        if let Some(first) = members.first() {
            let name = c.header(first.id()).name;
            return self.call_group(Group::new(Receiver::Value(object), members, name, span), arguments);
        }
        if self.is_sequence(ty) {
            return self
                .call_group(Group::new(Receiver::Value(object), Vec::new(), c.name(ELEMENT_AT), span), arguments);
        }
        let number = match c.def_kind(ty) {
            _ if ty == Type::OBJECT || ty == Type::ARRAY => return self.late_binding(30574, span),
            _ if arguments.is_empty() => 30471,
            Some(TypeDefKind::Class) => 30367,
            Some(TypeDefKind::Interface) => 30547,
            Some(TypeDefKind::Struct) => 30690,
            _ => 30471,
        };
        self.fail(number, span, format!("'{}' is not an array or a method, and has no default property", self.show(ty)))
    }

    fn element(&mut self, array: Expr, element: Type, rank: usize, arguments: Vec<Argument>, span: Span) -> Expr {
        if arguments.len() != rank {
            let number = if arguments.len() < rank { 30105 } else { 30106 };
            return self.fail(number, span, format!("this array takes {rank} indices"));
        }
        let index = |argument: Argument| match argument {
            Argument { name: Some(_), .. } => self.fail(30075, span, "an index cannot be named"),
            Argument { value: Some(value), .. } => self.convert(value, Type::I32),
            Argument { value: None, .. } => self.fail(30491, span, "an index is missing"),
        };
        let indices = arguments.into_iter().map(index).collect();
        Expr::new(ExprKind::Element { array: Box::new(array), indices }, element, span)
    }

    /// Chooses among a group's members and the extension methods of its name. Says whether an extension was chosen,
    /// for which it puts a stand-in for the receiver before the arguments.
    pub(super) fn choose<'e>(
        &mut self,
        group: &Group,
        arguments: &mut Vec<Argument<'e>>,
    ) -> Result<(Chosen, bool), Unresolved> {
        let own = self.resolve(&group.members, &group.type_arguments, arguments);
        let is_settled = match own {
            Ok(Chosen { strength, .. }) | Err(Unresolved::Ambiguous(_, strength)) => strength < Strength::Narrowing,
            Err(Unresolved::Inapplicable(_)) => false,
        };
        let object = match &group.receiver {
            _ if is_settled || group.members.iter().any(|member| member.as_method().is_none()) => None,
            // Copying a chain of calls at each link would take the square of its length.
            Receiver::Value(Expr { kind: ExprKind::Call(_), ty, span }) => Some(Expr::current(*ty, *span)),
            Receiver::Value(object) => Some(object.clone()),
            Receiver::Implicit if self.this == super::This::Available => Some(self.me(group.span)),
            _ => None,
        };
        let Some(object) = object else { return Ok((own?, false)) };
        let receiver_type = object.ty;
        arguments.insert(0, Argument::positional(object));
        let mut fallback = None;
        for mut level in self.extension_methods(group.name) {
            level.retain(|&method| self.extends(method, receiver_type));
            match self.resolve_extension(&level, group, arguments) {
                Ok(chosen) if chosen.strength < Strength::Narrowing => return Ok((chosen, true)),
                other if !level.is_empty() && !matches!(fallback, Some(Ok(_))) => fallback = Some(other),
                _ => {}
            }
        }
        match fallback {
            Some(result) if group.members.is_empty() || own.is_err() && result.is_ok() => Ok((result?, true)),
            _ => {
                arguments.remove(0);
                Ok((own?, false))
            }
        }
    }

    /// The type arguments written after an extension method are those that its receiver does not determine.
    fn resolve_extension(
        &mut self,
        members: &[Member],
        group: &Group,
        arguments: &[Argument],
    ) -> Result<Chosen, Unresolved> {
        let (c, written) = (self.c, &group.type_arguments);
        let Some(Operand::Value(object)) = arguments[0].value.as_ref().filter(|_| !written.is_empty()) else {
            return self.resolve(members, written, arguments);
        };
        let complete = |member: &Member| {
            let (method, mut rest) = (member.as_method()?, written.iter().copied());
            let first = c[method.def].params.first()?.ty;
            let actual = c.def_of(first).and_then(|def| c.find_ancestor(object.ty, def)).unwrap_or(object.ty);
            let argument_for = |&param| match_type(c, first, actual, c.param_type(param)).or_else(|| rest.next());
            let all: Vec<Type> = c[method.def].generic_params.iter().map(argument_for).collect::<Option<_>>()?;
            rest.next().is_none().then(|| Member::Method(method.with_type_args(c.list(&all))))
        };
        match members.iter().filter_map(complete).collect::<Vec<_>>() {
            completed if completed.is_empty() => self.resolve(members, written, arguments),
            completed => self.resolve(&completed, &[], arguments),
        }
    }

    /// Whether an extension method may apply to an object: only without changing the object's representation.
    fn extends(&self, method: Member, ty: Type) -> bool {
        let c = self.c;
        match c.params_of(method).first().map(|first| first.ty) {
            Some(first) if c.is_open(first) => c.def_of(first).is_none_or(|def| c.find_ancestor(ty, def).is_some()),
            Some(first) => self.reference_conversion(ty, first) <= Strength::Widening,
            None => false,
        }
    }

    pub(super) fn call_group(&mut self, group: Group, mut arguments: Vec<Argument>) -> Expr {
        let (c, span) = (self.c, group.span);
        let (Chosen { candidate, .. }, is_extension) = match (self.choose(&group, &mut arguments), &group.receiver) {
            (Ok(choice), _) => choice,
            (Err(Unresolved::Inapplicable(failures)), Receiver::Value(object)) if failures.is_empty() => {
                return self.fail(
                    30456,
                    span,
                    format!("'{}' is not a member of '{}'", c.text(group.name), self.show(object.ty)),
                );
            }
            (Err(why), _) => return self.unresolved(why, c.text(group.name), &arguments, span),
        };
        let is_virtual = !matches!(group.receiver, Receiver::NonVirtual(_));
        let receiver = match group.receiver {
            Receiver::Value(object) if is_extension => {
                arguments[0] = Argument::positional(object);
                Receiver::None
            }
            other => other,
        };
        let Ok(receiver) = self.receiver_for(receiver, candidate.member, span) else { return Expr::error(span) };
        let arguments = self.pass(&candidate, arguments, span);
        match candidate.member {
            Member::Method(method) => self.call(receiver, method, arguments, is_virtual, span),
            Member::Property(property) => {
                let mut value = c.property_access(receiver, property, arguments, span);
                if let ExprKind::Property(access) = &mut value.kind {
                    access.is_virtual = is_virtual;
                }
                value
            }
            _ => unreachable!("a group holds methods or properties"),
        }
    }

    pub(super) fn call(
        &mut self,
        receiver: Option<Expr>,
        method: Method,
        arguments: Arguments,
        is_virtual: bool,
        span: Span,
    ) -> Expr {
        if let (None, [argument]) = (&receiver, &arguments.values[..])
            && let Some(value) = self.character_function(method, argument)
        {
            return Expr { span, ..value };
        }
        if let Some(hidden) = self.c.inaccessible_type_argument(method, self.scope.def) {
            return self.fail(30389, span, format!("the inferred type '{}' is not accessible here", self.show(hidden)));
        }
        self.program.usage.note_method(self.c, method.def);
        Expr::new(
            ExprKind::Call(Box::new(Call { receiver, method, arguments, is_virtual })),
            self.c.return_type(method),
            span,
        )
    }

    /// Converts the arguments for the chosen member, and puts them in its order.
    pub(super) fn pass(&mut self, candidate: &Candidate, arguments: Vec<Argument>, span: Span) -> Arguments {
        let c = self.c;
        let params = c.params_of(candidate.member);
        let convert = |(index, argument): (usize, Argument)| {
            let (target, param) = (candidate.targets[index], &params[usize::from(candidate.parameter_of[index])]);
            match argument.value {
                None if param.is_params => {
                    Some(self.fail(30588, span, "an element of a 'ParamArray' cannot be left out"))
                }
                Some(_) if param.is_params && argument.name.is_some() => {
                    Some(self.fail(30587, span, "a named argument cannot match a 'ParamArray'"))
                }
                Some(operand) if param.ref_kind.is_ref() => Some(self.by_reference(operand, target)),
                operand => operand.map(|operand| self.convert_copy(operand, target)),
            }
        };
        let converted = arguments.into_iter().enumerate().map(convert).collect();
        let mut default = |index, param: &Param, ty| {
            let value = self.default_argument(candidate.member, index, ty, span);
            if param.ref_kind.is_ref() && !matches!(value.kind, ExprKind::Ref(_)) { value.by_ref() } else { value }
        };
        // Named arguments too are evaluated in the order of the parameters.
        overload::arrange(c, candidate, converted, span, &mut default).values.into()
    }

    fn default_argument(&mut self, member: Member, index: usize, ty: Type, span: Span) -> Expr {
        let c = self.c;
        if self.file.options.compare_text
            && c.is_named(ty, "Microsoft.VisualBasic", "CompareMethod")
            && c.is_named(member.owner(), "Microsoft.VisualBasic", "Strings")
        {
            return Expr::constant(Constant::I32(1), ty, span);
        }
        match self.method.and_then(|_| c.caller_info(member, index, self.caller, span)) {
            Some(information) => self.convert(Expr::literal(information, span), ty),
            None => c.default_argument(&c.params_of(member)[index], ty, span),
        }
    }

    /// A variable of the parameter's type is passed itself. Anything else that can be assigned is copied in and out.
    fn by_reference(&mut self, operand: Operand, ty: Type) -> Expr {
        match operand {
            Operand::Value(value) if value.ty == ty && !matches!(value.kind, ExprKind::Property(_)) => value.by_ref(),
            Operand::Value(target) if self.assignment_mistake(&target).is_none() && !target.is_error() => {
                let span = target.span;
                let copy_in = self.convert(Expr::current(target.ty, span), ty);
                if self.strict && self.classify_types(ty, target.ty) == Strength::Narrowing {
                    self.error(
                        32029,
                        span,
                        "'Option Strict On' does not narrow a 'ByRef' parameter back to its argument",
                    );
                }
                let copy_out = self.convert_explicitly(Expr::current(ty, span), target.ty);
                Expr::new(ExprKind::CopyBack(Box::new(CopyBack { target, copy_in, copy_out })), ty, span)
            }
            other => super::as_value(self.convert(other, ty)).by_ref(),
        }
    }
}

/// The part of `actual` that stands where `pattern` has `param`.
fn match_type(c: &Compilation, pattern: Type, actual: Type, param: Type) -> Option<Type> {
    match c.element_type(pattern).zip(c.element_type(actual)) {
        _ if pattern == param => Some(actual),
        Some((pattern, actual)) => match_type(c, pattern, actual, param),
        None => c.type_args(pattern).iter().zip(c.type_args(actual)).find_map(|(&p, &a)| match_type(c, p, a, param)),
    }
}
