//! `New`: objects, their initialisers, and anonymous types.

use ferrule_basic_syntax::ast;
use ferrule_core::tree::{Arguments, Expr, ExprKind, Stmt};
use ferrule_core::*;

use super::calls::Argument;
use super::names::{Group, Meaning, Receiver};
use super::{Binder, Operand};
use crate::CASE;

impl Binder<'_> {
    pub(super) fn new_object(&mut self, syntax: &ast::New, span: Span) -> Expr {
        let (ty, arguments) = (self.resolve_type(&syntax.ty), self.arguments(&syntax.arguments));
        let object = self.construct(ty, arguments, span);
        let Some(initializer) = syntax.initializer.as_ref().filter(|_| !object.is_error()) else { return object };
        let mut effects = Vec::new();
        let object = self.keep(object, &mut effects);
        match initializer {
            ast::Initializer::With(members) => self.initialize_members(&object, members, &mut effects),
            ast::Initializer::From(elements) => self.add_elements(&object, elements, &mut effects),
        }
        Expr::sequence(effects, object)
    }

    fn construct(&mut self, ty: Type, mut arguments: Vec<Argument>, span: Span) -> Expr {
        let c = self.c;
        let (number, text) = match (c.kind(ty), &arguments[..]) {
            (TypeKind::Error, _) => return Expr::error(span),
            (TypeKind::Param(param), _) if !c.constraints(param).constructor && !c.constraints(param).value_type => {
                (32046, "cannot be created, as it has no 'New' constraint")
            }
            (TypeKind::Param(_), []) => return Expr::new(ExprKind::NewGeneric, ty, span),
            (TypeKind::Param(_), _) => (32085, "cannot be created with arguments, as it is a type parameter"),
            (_, [Argument { value: Some(Operand::Lambda(..) | Operand::AddressOf(_)), .. }]) if c.is_delegate(ty) => {
                return arguments.remove(0).value.map_or(Expr::error(span), |function| self.convert(function, ty));
            }
            (_, [Argument { value: Some(operand), .. }]) if c.is_delegate(ty) && operand.is_error() => {
                return Expr::error(span);
            }
            _ if c.is_delegate(ty) => (32008, "must be created from one 'AddressOf' or lambda"),
            _ if c.is_interface(ty) => match self.co_class(ty) {
                Some(class) => {
                    let object = self.construct(class, arguments, span);
                    return self.convert_explicitly(object, ty);
                }
                None => (30375, "cannot be created, as it is an interface"),
            },
            _ if c.is_abstract(ty) => (30569, "cannot be created, as it is 'MustInherit'"),
            (_, []) if c.is_value_type(ty) => return Expr::default_value(ty, span),
            _ => {
                let Some((constructor, arguments)) = self.constructor(ty, Some(ty), arguments, span) else {
                    return Expr::error(span);
                };
                return Expr::new(ExprKind::New { constructor, arguments }, ty, span);
            }
        };
        self.fail(number, span, format!("'{}' {text}", self.show(ty)))
    }

    /// The class that `New` creates for an interface of a COM library.
    fn co_class(&self, interface: Type) -> Option<Type> {
        let owner = AttributeOwner::Type(self.c.def_of(interface).filter(|_| self.method.is_some())?);
        match self.c.find_attributes(owner, "System.Runtime.InteropServices", "CoClassAttribute").first()?.arguments[..]
        {
            [AttributeValue::TypeOf(class)] if !self.c.is_interface(class) => Some(class),
            _ => None,
        }
    }

    /// Chooses a constructor. `through` is the type being created, unless a derived type's constructor is calling.
    pub(super) fn constructor(
        &mut self,
        ty: Type,
        through: Option<Type>,
        arguments: Vec<Argument>,
        span: Span,
    ) -> Option<(Method, Arguments)> {
        let (c, all) = (self.c, self.c.constructors(ty));
        let accessible =
            all.iter().filter(|method| c.is_accessible(MemberId::Method(method.def), self.scope.def, through));
        let members: Vec<_> = accessible.copied().map(Member::Method).collect();
        if members.is_empty() {
            let number = if all.is_empty() { 30251 } else { 30517 };
            self.error(number, span, format!("'{}' has no constructor that is accessible here", self.show(ty)));
            return None;
        }
        match self.resolve(&members, &[], &arguments) {
            Ok(chosen) => {
                let constructor = chosen.candidate.member.as_method()?;
                self.check_use(AttributeOwner::Method(constructor.def), span);
                self.program.usage.note_method(c, constructor.def);
                Some((constructor, self.pass(&chosen.candidate, arguments, span)))
            }
            Err(why) => {
                self.unresolved(why, "New", &arguments, span);
                None
            }
        }
    }

    fn initialize_members(&mut self, object: &Expr, members: &[ast::FieldInitializer], out: &mut Vec<Stmt>) {
        self.with_objects.push(object.clone());
        let mut seen = Vec::new();
        for member in members {
            let Some(name) = member.name.filter(|_| !member.key) else {
                self.error(36576, self.at(member.value.span), "'.Name = value' expected");
                continue;
            };
            let (segment, span) = (ast::Segment { name, type_arguments: Box::default() }, self.at(name.span));
            let target = match self.member_of_value(object.clone(), &segment, span) {
                _ if seen.contains(&self.name(name).folded()) => {
                    self.fail(30989, span, "this member is already initialised")
                }
                Meaning::Group(group) if group.members.iter().all(|member| member.as_method().is_some()) => {
                    self.fail(30990, span, "only fields and properties can be initialised")
                }
                meaning => self.place_of(meaning),
            };
            seen.push(self.name(name).folded());
            match &target.kind {
                ExprKind::Field { receiver: None, .. } => {
                    self.error(30991, span, "a shared member cannot be initialised here")
                }
                ExprKind::Property(access) if access.receiver.is_none() => {
                    self.error(30991, span, "a shared member cannot be initialised here")
                }
                _ => {}
            }
            let value = self.operand(&member.value);
            out.push(Stmt::hidden(tree::StmtKind::Expr(self.assign(target, value, span))));
        }
        self.with_objects.pop();
    }

    fn add_elements(&mut self, object: &Expr, elements: &[ast::Expr], out: &mut Vec<Stmt>) {
        let (c, ty, name) = (self.c, object.ty, self.c.name("Add"));
        let members: Vec<_> = self
            .lookup(ty, name, 0, Some(ty))
            .members
            .into_iter()
            .filter(|member| member.as_method().is_some())
            .collect();
        if c.enumeration(ty, self.scope.def, CASE).is_none() {
            return self.error(36718, object.span, format!("'{}' is not a collection", self.show(ty)));
        } else if members.is_empty() && !elements.is_empty() && self.extension_methods(name).is_empty() {
            return self.error(36719, object.span, format!("'{}' has no accessible 'Add' method", self.show(ty)));
        }
        for element in elements {
            let values = match &element.kind {
                ast::ExprKind::ArrayLiteral(values) => values,
                _ => std::slice::from_ref(element),
            };
            let arguments =
                values.iter().map(|value| Argument { name: None, value: Some(self.operand(value)) }).collect();
            let group = Group::new(Receiver::Value(object.clone()), members.clone(), name, self.at(element.span));
            out.push(Stmt::hidden(tree::StmtKind::Expr(self.call_group(group, arguments))));
        }
    }

    pub(super) fn new_anonymous(&mut self, syntax: &[ast::FieldInitializer], span: Span) -> Expr {
        let (mut members, mut values, mut effects) = (Vec::<AnonymousMember>::new(), Vec::new(), Vec::new());
        let outer = self.anonymous_members.replace((self.with_objects.len(), Vec::new()));
        for member in syntax {
            let value = self.value(&member.value);
            let value = self.typed(value);
            let value = self.keep(value, &mut effects);
            match member.name.or_else(|| implied_name(&member.value)).map(|name| self.name(name)) {
                None => self.error(36556, value.span, "this member needs a name"),
                Some(name)
                    if !self.lookup(Type::OBJECT, name, 0, None).members.is_empty()
                        || members.iter().any(|other| other.name.matches(name, CASE)) =>
                {
                    self.error(36547, value.span, format!("'{}' is already a member", self.c.text(name)));
                }
                Some(name) => {
                    members.push(AnonymousMember { name, ty: value.ty, is_key: member.key });
                    self.anonymous_members.iter_mut().for_each(|(_, earlier)| earlier.push((name, value.clone())));
                    values.push(value);
                }
            }
        }
        self.anonymous_members = outer;
        if values.len() < syntax.len() || values.iter().any(|value| value.ty == Type::ERROR) {
            return Expr::error(span);
        }
        let constructor = self.c.constructors(self.c.anonymous_type(&members))[0];
        Expr::sequence(effects, self.c.new_object(constructor, values, span))
    }

    /// Inside `New With {...}`, a leading dot names an earlier member.
    pub(super) fn earlier_anonymous_member(&mut self, name: ast::Ident, span: Span) -> Option<Expr> {
        let (_, earlier) = self.anonymous_members.as_ref().filter(|(depth, _)| *depth == self.with_objects.len())?;
        let found =
            earlier.iter().find(|member| member.0.matches(self.name(name), CASE)).map(|member| member.1.clone());
        Some(found.unwrap_or_else(|| self.fail(36557, span, format!("'{}' is not an earlier member", self.text(name)))))
    }
}

fn implied_name(value: &ast::Expr) -> Option<ast::Ident> {
    match &value.kind {
        ast::ExprKind::Name(segment) | ast::ExprKind::Member(_, segment) => Some(segment.name),
        ast::ExprKind::Dictionary(_, key) => Some(*key),
        ast::ExprKind::Invoke(method, arguments) if arguments.is_empty() => implied_name(method),
        ast::ExprKind::ConditionalAccess(_, access) => implied_name(access),
        _ => None,
    }
}
