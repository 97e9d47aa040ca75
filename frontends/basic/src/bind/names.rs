//! Simple names and member access.

use ferrule_basic_syntax::ast;
use ferrule_core::tree::{Expr, ExprKind};
use ferrule_core::*;

use super::namespaces::{Found, Qualifier, Search};
use super::{Binder, This};
use crate::primitive_type;

/// What an expression is, before its context asks for a value.
pub(super) enum Meaning {
    Value(Expr),
    Qualifier(Qualifier, Span),
    /// Methods or properties, which wait for their arguments.
    Group(Group),
    Event(Receiver, Event, Span),
}

#[derive(Clone)]
pub(super) struct Group {
    pub receiver: Receiver,
    /// Empty if only extension methods have the name.
    pub members: Vec<Member>,
    pub name: Name,
    pub type_arguments: Vec<Type>,
    pub span: Span,
}

/// What a member was reached through.
#[derive(Clone)]
pub(super) enum Receiver {
    /// The name of a type or namespace, an import, or an outer type.
    None,
    /// Nothing: the member is the current type's.
    Implicit,
    Value(Expr),
    /// `MyBase` or `MyClass`.
    NonVirtual(Expr),
}

impl Group {
    pub fn new(receiver: Receiver, members: Vec<Member>, name: Name, span: Span) -> Group {
        Group { receiver, members, name, type_arguments: Vec::new(), span }
    }
}

impl Binder<'_> {
    /// `is_called` tells a recursive call from the variable that holds a function's result.
    pub(super) fn simple_name(&mut self, segment: &ast::Segment, is_called: bool) -> Meaning {
        let mut search = self.search(segment, true);
        if let Some(local) = self.local(search.name, is_called || search.arity > 0, search.span) {
            self.check_type_character(segment.name, local.ty);
            return Meaning::Value(local);
        }
        if let Some((found, def)) = self.find_in_enclosing_types(&mut search) {
            let receiver = if Some(def) == self.scope.def { Receiver::Implicit } else { Receiver::None };
            return self.meaning_of(found, receiver, segment, search.span);
        }
        match self.find_outside_types(&mut search) {
            Some(found) => self.meaning_of(found, Receiver::None, segment, search.span),
            None if self.this == This::Available && !self.extension_methods(search.name).is_empty() => {
                let group = Group::new(Receiver::Value(self.me(search.span)), Vec::new(), search.name, search.span);
                Meaning::Group(Group { type_arguments: self.type_arguments(segment), ..group })
            }
            None => Meaning::Value(self.undeclared(segment, &search, is_called)),
        }
    }

    fn undeclared(&mut self, segment: &ast::Segment, search: &Search, is_called: bool) -> Expr {
        let (c, text) = (self.c, self.text(segment.name));
        if self.report_left_out(search) {
            return Expr::error(search.span);
        }
        if !self.file.options.explicit && !is_called && self.frame.block.is_some() {
            return self.implicit_local(segment.name);
        }
        if search.arity > 0 && !self.lookup(self.own_type(), search.name, 0, None).members.is_empty() {
            self.missing_member(Qualifier::Type(self.own_type()), search);
        } else if !self.report_miss(search) {
            self.error(30451, search.span, format!("'{text}' is not declared"));
            self.help(|binder| {
                let known = binder.locals.names().map(|name| c.text(name)).chain(c.member_names(binder.own_type()));
                binder.import_advice(search.name).or_else(|| spelling_advice(text, known))
            });
        }
        Expr::error(search.span)
    }

    fn check_type_character(&mut self, name: ast::Ident, ty: Type) {
        let Some(written) = name.type_character.map(primitive_type) else { return };
        let element = std::iter::successors(Some(ty), |&ty| self.c.element_type(ty)).last().unwrap_or(ty);
        if self.c.strip_nullable(element) != written && ty != Type::ERROR {
            self.error(30277, self.at(name.span), format!("the type character does not match '{}'", self.show(ty)));
        }
    }

    fn meaning_of(&mut self, found: Found, receiver: Receiver, segment: &ast::Segment, span: Span) -> Meaning {
        let Found::Members(members) = found else {
            return match self.complete(found, segment) {
                Qualifier::Type(Type::ERROR) => Meaning::Value(Expr::error(span)),
                qualifier => Meaning::Qualifier(qualifier, span),
            };
        };
        match members[..] {
            [Member::Field(field)] => {
                self.check_type_character(segment.name, self.c.field_type(field));
                Meaning::Value(self.field(receiver, field, span))
            }
            [Member::Event(event)] => Meaning::Event(receiver, event, span),
            _ if members.iter().all(|m| m.as_method().is_some())
                || members.iter().all(|m| m.as_property().is_some()) =>
            {
                let group = Group::new(receiver, members, self.name(segment.name), span);
                Meaning::Group(Group { type_arguments: self.type_arguments(segment), ..group })
            }
            _ => Meaning::Value(self.fail(31429, span, format!("'{}' is ambiguous", self.text(segment.name)))),
        }
    }

    pub(super) fn field(&mut self, receiver: Receiver, field: Field, span: Span) -> Expr {
        let Ok(receiver) = self.receiver_for(receiver, Member::Field(field), span) else { return Expr::error(span) };
        self.c.field_access(receiver, field, span)
    }

    /// The object that a member works on: none for a shared member, whatever it was reached through.
    pub(super) fn receiver_for(&mut self, receiver: Receiver, member: Member, span: Span) -> Result<Option<Expr>, ()> {
        self.check_use(member.id().into(), span);
        let flags = self.c.header(member.id()).flags;
        let (number, text) = match (receiver, self.this) {
            _ if flags.is_static() => return Ok(None),
            (Receiver::NonVirtual(_), _) if flags.contains(MemberFlags::ABSTRACT) => {
                (30399, "is 'MustOverride', so 'MyBase' and 'MyClass' cannot use it")
            }
            (Receiver::Value(value) | Receiver::NonVirtual(value), _) => return Ok(Some(value)),
            (Receiver::Implicit, This::Available) => return Ok(Some(Expr::this(self.own_type(), span))),
            (Receiver::Implicit, This::NotYetConstructed) => (31096, "cannot be used before the object is constructed"),
            (Receiver::Implicit, This::Absent) => (30369, "belongs to an instance, and shared code has none"),
            (Receiver::None, _) => (30469, "is not shared, so it needs an object"),
        };
        self.error(number, span, format!("'{}' {text}", self.show_member(member)));
        Err(())
    }

    pub(super) fn check_use(&mut self, used: AttributeOwner, span: Span) {
        if let Some(method) = self.method {
            self.check_obsolete(used, MemberId::Method(method), span);
        }
    }

    /// Reports the use of something obsolete, unless its user is obsolete too.
    pub fn check_obsolete(&mut self, used: AttributeOwner, user: MemberId, span: Span) {
        let c = self.c;
        let users = c.enclosing_chain(c.header(user).owner).map(AttributeOwner::Type).chain([user.into()]);
        let Some((reason, is_error)) = c.obsolete_to(users, used) else { return };
        match reason {
            Some(reason) if is_error => self.error(30668, span, format!("this is obsolete: {reason}")),
            Some(reason) => self.warning(40000, span, format!("this is obsolete: {reason}")),
            None => self.warning(40008, span, "this is obsolete"),
        }
    }

    /// `Me`, or the object behind `MyBase` or `MyClass`.
    pub(super) fn me(&mut self, span: Span) -> Expr {
        match self.this {
            This::Available => Expr::this(self.own_type(), span),
            This::NotYetConstructed => self.fail(31095, span, "the object cannot be used before it is constructed"),
            This::Absent if self.scope.def.is_some_and(|def| self.c.is_module(def)) => {
                self.fail(32001, span, "a module has no instance")
            }
            This::Absent => self.fail(30043, span, "shared code has no instance"),
        }
    }

    pub(super) fn member_access(&mut self, target: Option<&ast::Expr>, segment: &ast::Segment, span: Span) -> Meaning {
        let Some(target) = target else {
            if let Some(earlier) = self.earlier_anonymous_member(segment.name, span) {
                return Meaning::Value(earlier);
            }
            let object = self.with_object(span);
            return self.member_of_value(object, segment, span);
        };
        if matches!(target.kind, ast::ExprKind::MyBase | ast::ExprKind::MyClass) {
            return self.non_virtual_member(matches!(target.kind, ast::ExprKind::MyBase), segment, span);
        }
        match self.qualifier_or_value(target) {
            Meaning::Qualifier(qualifier, _) => self.member_of_qualifier(qualifier, segment, span),
            meaning => {
                let object = self.value_of(meaning);
                self.member_of_value(object, segment, span)
            }
        }
    }

    pub(super) fn with_object(&mut self, span: Span) -> Expr {
        match self.with_objects.last() {
            Some(object) => Expr { span, ..object.clone() },
            None => self.fail(30157, span, "a leading '.' or '!' can stand only inside 'With'"),
        }
    }

    /// An instance member that has the name of its type stands for that type where there is no instance.
    fn qualifier_or_value(&mut self, target: &ast::Expr) -> Meaning {
        if let ast::ExprKind::Name(segment) = &target.kind
            && self.this != This::Available
            && !self.locals.contains(self.name(segment.name))
            && let [member] = self.lookup(self.own_type(), self.name(segment.name), 0, None).members[..]
            && member.as_method().is_none()
            && let ty = self.c.member_type(member)
            && !self.c.header(member.id()).flags.is_static()
            && self.c.def_of(ty).is_some_and(|def| self.c[def].name.matches(self.name(segment.name), crate::CASE))
        {
            return Meaning::Qualifier(Qualifier::Type(ty), self.at(target.span));
        }
        self.meaning(target)
    }

    fn non_virtual_member(&mut self, of_base: bool, segment: &ast::Segment, span: Span) -> Meaning {
        let (this, own) = (self.me(span), self.own_type());
        if this.is_error() {
            return Meaning::Value(this);
        }
        if of_base && self.c.is_struct(own) {
            return Meaning::Value(self.fail(30044, span, "'MyBase' cannot be used in a structure"));
        }
        let ty = if of_base { self.c.base_type(own).unwrap_or(Type::OBJECT) } else { own };
        let mut search = self.search(segment, true);
        match self.find_in_type(ty, None, &mut search) {
            Some(found) => self.meaning_of(found, Receiver::NonVirtual(this), segment, span),
            None => self.missing_member(Qualifier::Type(ty), &search),
        }
    }

    fn member_of_qualifier(&mut self, qualifier: Qualifier, segment: &ast::Segment, span: Span) -> Meaning {
        if matches!(qualifier, Qualifier::Type(ty) if self.c.is_type_param(ty)) {
            return Meaning::Value(self.fail(32098, span, "a type parameter cannot be followed by a member"));
        }
        let mut search = self.search(segment, true);
        match self.find_type(Some(qualifier), &mut search) {
            Some(found) => self.meaning_of(found, Receiver::None, segment, span),
            None => self.missing_member(qualifier, &search),
        }
    }

    pub(super) fn member_of_value(&mut self, object: Expr, segment: &ast::Segment, span: Span) -> Meaning {
        let object = match object.kind {
            // A method that changes the structure in a `Using` variable changes a copy.
            ExprKind::Local(local) if self.variables[local].read_only => super::as_value(object),
            _ => self.typed(object),
        };
        let ty = object.ty;
        if ty == Type::ERROR {
            return Meaning::Value(object);
        }
        let mut search = self.search(segment, true);
        match self.find_in_type(ty, Some(ty), &mut search) {
            Some(found) => self.meaning_of(found, Receiver::Value(object), segment, span),
            None if ty == Type::OBJECT => Meaning::Value(self.late_binding(30574, span)),
            None if self.extension_methods(search.name).is_empty() => self.missing_member(Qualifier::Type(ty), &search),
            None => {
                let group = Group::new(Receiver::Value(object), Vec::new(), search.name, span);
                Meaning::Group(Group { type_arguments: self.type_arguments(segment), ..group })
            }
        }
    }

    pub(super) fn missing_member(&mut self, owner: Qualifier, search: &Search) -> Meaning {
        let (c, text) = (self.c, self.c.text(search.name));
        match owner {
            _ if self.report_miss(search) => {}
            Qualifier::Type(_) if text.eq_ignore_ascii_case("New") => {
                self.error(30282, search.span, "only the first statement of a constructor can call another");
            }
            Qualifier::Type(ty) if search.arity > 0 && !self.lookup(ty, search.name, 0, None).members.is_empty() => {
                self.error(32045, search.span, format!("'{text}' does not take {} type arguments", search.arity));
            }
            Qualifier::Type(ty) => {
                self.error(30456, search.span, format!("'{text}' is not a member of '{}'", self.show(ty)));
                self.help(|_| spelling_advice(text, c.member_names(ty)));
            }
            Qualifier::Namespace(namespace) => {
                let name = if namespace == NamespaceId::GLOBAL { "Global" } else { c.namespace_name(namespace) };
                self.error(30456, search.span, format!("'{text}' is not a member of '{name}'"));
            }
        }
        Meaning::Value(Expr::error(search.span))
    }

    /// Asks for a variable or property, without requiring that it can be read.
    pub(super) fn place_of(&mut self, meaning: Meaning) -> Expr {
        let c = self.c;
        match meaning {
            Meaning::Value(value) => value,
            Meaning::Group(group) => self.call_group(group, Vec::new()),
            Meaning::Event(_, event, span) => {
                let message = format!("'{}' is an event; use 'RaiseEvent' to raise it", c.text(c[event.def].name));
                self.fail(32022, span, message)
            }
            Meaning::Qualifier(Qualifier::Namespace(namespace), span) => {
                self.fail(30112, span, format!("'{}' is a namespace, not a value", c.namespace_name(namespace)))
            }
            Meaning::Qualifier(Qualifier::Type(ty), span) => {
                let number = match c.def_kind(ty) {
                    Some(TypeDefKind::Enum) => 30107,
                    Some(TypeDefKind::Class) => 30109,
                    Some(TypeDefKind::Struct) => 30110,
                    Some(TypeDefKind::Interface) => 30111,
                    _ => 30108,
                };
                self.fail(number, span, format!("'{}' is a type, not a value", self.show(ty)))
            }
        }
    }

    pub(super) fn value_of(&mut self, meaning: Meaning) -> Expr {
        let place = self.place_of(meaning);
        self.readable(place)
    }

    pub(super) fn readable(&mut self, value: Expr) -> Expr {
        match &value.kind {
            _ if value.ty == Type::VOID => self.fail(30491, value.span, "this does not produce a value"),
            _ if self.c.is_too_large(value.ty) => self.fail(37249, value.span, Problem::TypeTooLarge.message(&[])),
            ExprKind::Property(access) => match access.getter {
                None => self.fail(30524, value.span, "this property is 'WriteOnly'"),
                Some(getter) if !self.can_use(getter, access.receiver.as_ref()) => {
                    self.fail(31103, value.span, "the 'Get' of this property is not accessible")
                }
                Some(getter) => {
                    self.program.usage.note_method(self.c, getter.def);
                    value
                }
            },
            _ => value,
        }
    }

    pub(super) fn can_use(&self, accessor: Method, receiver: Option<&Expr>) -> bool {
        self.c.is_accessible(MemberId::Method(accessor.def), self.scope.def, receiver.map(|receiver| receiver.ty))
    }
}

fn spelling_advice<'a>(written: &str, known: impl IntoIterator<Item = &'a str>) -> Option<String> {
    closest_name(written, known).map(|name| format!("did you mean '{name}'?"))
}
