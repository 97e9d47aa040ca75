//! Member access and element access.

use ferrule_core::tree::*;
use ferrule_core::*;
use ferrule_csharp_syntax::ast::{self, ExprKind as Syntax, SimpleName};

use super::arguments::Arg;
use super::operand::{EventAccess, MethodGroup, Operand, Receiver};
use super::{Binder, This};
use crate::resolve::{Miss, NamespaceOrType};

impl<'a> Binder<'a> {
    pub(super) fn member_access(
        &mut self,
        left: ast::Expr<'a>,
        name: &'a SimpleName<'a>,
        is_invoked: bool,
    ) -> Operand<'a> {
        let operand = match &left.kind {
            Syntax::Base => match self.base_type(left.span) {
                Ok(base) => return self.member_in(base, Receiver::Base, name, is_invoked),
                Err(error) => error.into(),
            },
            Syntax::Name(left_name) => {
                let meaning = self.meaning(left_name, false);
                if let Some(ty) = self.type_of_same_name(left_name, &meaning) {
                    return self.member_in(ty, Receiver::ValueOrType(left), name, is_invoked);
                }
                self.use_meaning(left_name, meaning)
            }
            _ => self.expression(left),
        };
        let span = self.span(name.ident.span);
        match operand {
            Operand::Name(NamespaceOrType::ERROR, _) => Expr::error(span).into(),
            Operand::Name(NamespaceOrType::Type(ty), _) if !self.c.is_type_param(ty) => {
                self.member_in(ty, Receiver::Type, name, is_invoked)
            }
            Operand::Name(left, _) => Operand::Name(self.names.member_of(left, name), span),
            other => {
                let operand = self.readable(other);
                let value = self.natural_value(operand);
                self.member_of_value(value, name, is_invoked)
            }
        }
    }

    pub(super) fn member_of_value(&mut self, value: Expr, name: &SimpleName, is_invoked: bool) -> Operand<'a> {
        match value.ty {
            Type::ERROR => value.into(),
            Type::VOID | Type::NULL => error!(
                self,
                23,
                value.span,
                "Operator '.' cannot be applied to operand of type '{}'",
                self.show(value.ty)
            )
            .into(),
            ty => self.member_in(ty, Receiver::Value(value), name, is_invoked),
        }
    }

    fn base_type(&mut self, span: ast::Span) -> Result<Type, Expr> {
        match self.this {
            This::Available => self
                .c
                .base_type(self.owner_type())
                .ok_or_else(|| error!(self, 174, span, "A base class is required for a 'base' reference")),
            This::Static => Err(error!(self, 1511, span, "Keyword 'base' is not available in a static method")),
            _ => Err(error!(self, 1512, span, "Keyword 'base' is not available in the current context")),
        }
    }

    fn member_in(&mut self, ty: Type, receiver: Receiver<'a>, name: &SimpleName, is_invoked: bool) -> Operand<'a> {
        let (key, span) = (self.c.name(name.ident.text), self.span(name.ident.span));
        let is_value = matches!(receiver, Receiver::Value(_) | Receiver::ValueOrType(_));
        let through = is_value.then_some(ty);
        let found = self.lookup(ty, key, name, through, is_invoked);
        let mut miss = Miss::Nothing;
        if let Some(nested) = self.nested_type_over(ty, &found.members, name, key, is_invoked, &mut miss) {
            if let Receiver::Value(_) | Receiver::Base = receiver {
                return error!(self, 572, span, "'{}': cannot reference a type through an expression", name.ident.text)
                    .into();
            }
            return Operand::Name(NamespaceOrType::Type(nested), span);
        }
        if !found.members.is_empty() {
            return self.use_members(found.members, receiver, name);
        }
        if is_value && self.has_extension_methods(key) {
            let type_args = self.names.type_arguments(name);
            return Operand::Methods(Box::new(MethodGroup {
                receiver,
                name: key,
                type_args,
                members: Vec::new(),
                span,
            }));
        }
        let plain = SimpleName { type_arguments: &[], ..*name };
        Operand::Value(if let Some(member) = found.inaccessible {
            self.report_inaccessible(member, through, span)
        } else if let Some(&member) = self.lookup(ty, key, &plain, through, false).members.first() {
            if name.type_arguments.is_empty() {
                self.report_not_invocable(member, span)
            } else {
                self.report_wrong_arity(member, span)
            }
        } else if self.names.report_miss(name, miss) {
            Expr::error(span)
        } else {
            self.report_special_name(ty, key, span)
                .unwrap_or_else(|| self.report_missing_member(ty, key, is_value, span))
        })
    }

    /// Reports a use by name of an accessor or operator, if that is what the name is.
    pub(super) fn report_special_name(&mut self, ty: Type, name: Name, span: Span) -> Option<Expr> {
        let c = self.c;
        let method = c.base_chain(ty).find_map(|base| c.methods_named(base, c.text(name)).pop())?;
        let is_special = matches!(c[method.def].kind, MethodKind::Accessor | MethodKind::Operator);
        is_special
            .then(|| error!(self, 571, span, "'{}': cannot explicitly call an operator or accessor", c.text(name)))
    }

    pub(super) fn report_missing_member(&mut self, ty: Type, name: Name, is_value: bool, span: Span) -> Expr {
        let (c, text) = (self.c, self.c.text(name));
        if c.contains_error(ty) {
            return Expr::error(span);
        }
        if let Some(missing) = c.base_chain(ty).find_map(|base| c.missing_type(base)) {
            return error!(
                self,
                12,
                span,
                "The type '{}' is defined in an assembly that is not referenced",
                c.full_name(missing)
            );
        }
        let (code, extensions) =
            if is_value { (1061, ", and no extension method of that name accepts it") } else { (117, "") };
        let error =
            error!(self, code, span, "'{}' does not contain a definition for '{text}'{extensions}", self.show(ty));
        let linq = c.well_known_type("System.Linq", "Enumerable", 0).filter(|_| is_value);
        let is_linq = linq.is_some_and(|def| c.members_named(def, name, Case::Sensitive).next().is_some())
            && !self.has_extension_methods(name);
        let similar = || closest_name(text, c.member_names(ty)).map(|name| format!("did you mean `{name}`?"));
        self.names.help(|_| is_linq.then(|| "add `using System.Linq;`".to_owned()).or_else(similar));
        error
    }

    pub(super) fn report_inaccessible(&mut self, member: Member, through: Option<Type>, span: Span) -> Expr {
        let shown = self.names.show_member(member);
        match through.filter(|_| self.c.is_accessible(member.id(), self.owner(), None)) {
            Some(ty) => {
                let (qualifier, required) = (self.show(ty), self.show(self.owner_type()));
                error!(
                    self,
                    1540,
                    span,
                    "The protected member '{shown}' needs a qualifier of type '{required}', not '{qualifier}'"
                )
            }
            None => error!(self, 122, span, "'{shown}' is inaccessible due to its protection level"),
        }
    }

    pub(super) fn report_not_invocable(&mut self, member: Member, span: Span) -> Expr {
        error!(
            self,
            1955,
            span,
            "Non-invocable member '{}' cannot be used like a method",
            self.names.show_member(member)
        )
    }

    pub(super) fn report_wrong_arity(&mut self, member: Member, span: Span) -> Expr {
        let shown = self.names.show_member(member);
        match member.as_method().map(|method| self.c[method.def].generic_params.len()) {
            None => error!(self, 307, span, "'{shown}' cannot be used with type arguments"),
            Some(0) => error!(self, 308, span, "The non-generic method '{shown}' cannot be used with type arguments"),
            Some(arity) => {
                error!(self, 305, span, "Using the generic method '{shown}' requires {arity} type arguments")
            }
        }
    }

    /// `members` is not empty.
    pub(super) fn use_members(
        &mut self,
        mut members: Vec<Member>,
        receiver: Receiver<'a>,
        name: &SimpleName,
    ) -> Operand<'a> {
        let span = self.span(name.ident.span);
        if members.iter().any(|member| member.as_method().is_some()) {
            members.retain(|member| member.as_method().is_some());
            let (type_args, name) = (self.names.type_arguments(name), self.c.header(members[0].id()).name);
            return Operand::Methods(Box::new(MethodGroup { receiver, name, type_args, members, span }));
        }
        if members.iter().any(|&member| self.c.params_of(member).is_empty()) {
            members.retain(|&member| self.c.params_of(member).is_empty());
        }
        if let [first, second, ..] = members[..] {
            let (first, second) = (self.names.show_member(first), self.names.show_member(second));
            return error!(self, 229, span, "Ambiguity between '{first}' and '{second}'").into();
        }
        self.use_member(members[0], receiver, Arguments::default(), span)
    }

    /// Accesses a field, property, indexer or event.
    fn use_member(&mut self, member: Member, receiver: Receiver<'a>, arguments: Arguments, span: Span) -> Operand<'a> {
        let (c, is_virtual) = (self.c, !matches!(receiver, Receiver::Base));
        if self.is_in_nameof {
            self.tables.field_uses.note_name(c, member);
        }
        let receiver = match self.instance(receiver, member, span) {
            Ok(receiver) => receiver,
            Err(error) => return error.into(),
        };
        let whole = receiver
            .as_ref()
            .filter(|value| value.span.file == span.file && value.span.start < span.start)
            .map_or(span, |value| value.span.to(span));
        let value = match member {
            Member::Event(event) => return Operand::Event(Box::new(EventAccess { receiver, event, is_virtual, span })),
            Member::Field(field) => self.field_access(receiver, field, whole),
            Member::Property(property) if !c[property.def].params.is_empty() && arguments.values.is_empty() => {
                error!(
                    self,
                    1546,
                    span,
                    "'{}' has parameters, which C# allows only on an indexer",
                    self.names.show_member(member)
                )
            }
            Member::Property(property) => {
                let mut value = c.property_access(receiver, property, arguments, whole);
                if let ExprKind::Property(access) = &mut value.kind {
                    access.is_virtual = is_virtual;
                }
                // A struct's constructor must assign every field before it can call an accessor.
                if c.is_struct(property.owner) { self.backing_field(value) } else { value }
            }
            Member::Method(_) => Expr::error(span),
        };
        self.checked_for_pointers(value).into()
    }

    fn field_access(&mut self, receiver: Option<Expr>, field: Field, span: Span) -> Expr {
        let c = self.c;
        let mut value = c.field_access(receiver, field, span);
        if c[field.def].fixed_length.is_some() {
            let pointer = c.pointer(value.ty);
            if !self.is_fixed(&value) && self.pinned_buffer != Some(span.end) {
                return error!(
                    self,
                    1666, span, "A fixed size buffer in a movable variable must be pinned with a fixed statement"
                );
            }
            return Expr::new(ExprKind::AddressOf(Box::new(value)), pointer, span);
        }
        if self.is_in_enum_member && value.as_constant().is_some() {
            value.ty = c.strip_enum(value.ty);
        }
        value
    }

    pub(super) fn checked_for_pointers(&mut self, value: Expr) -> Expr {
        if !self.names.site.is_unsafe && self.c.is_pointer(value.ty) {
            self.names.require_unsafe(value.span);
        }
        value
    }

    /// The explicit receiver as a value, if it can be one.
    pub(super) fn receiver_value(&mut self, receiver: Receiver<'a>) -> Option<Expr> {
        match receiver {
            Receiver::Value(value) => Some(value),
            Receiver::ValueOrType(syntax) => Some(self.value(syntax)),
            Receiver::Implicit(_) | Receiver::Type | Receiver::Base => None,
        }
    }

    /// Checks a use of the member that was chosen, and gives the object that it needs, if any.
    pub(super) fn instance(
        &mut self,
        receiver: Receiver<'a>,
        member: Member,
        span: Span,
    ) -> Result<Option<Expr>, Expr> {
        let flags = self.c.header(member.id()).flags;
        self.names.check_obsolete(member.id().into(), span, |names| names.show_member(member));
        let (code, problem) = match receiver {
            _ if flags.intersects(MemberFlags::UNSUPPORTED | MemberFlags::VARARG) => {
                (570, "has a signature that is not supported")
            }
            Receiver::Value(_) | Receiver::Base if flags.is_static() => {
                (176, "cannot be accessed with an instance reference; use a type name")
            }
            _ if flags.is_static() => return Ok(None),
            Receiver::Value(_) | Receiver::ValueOrType(_) => return Ok(self.receiver_value(receiver)),
            Receiver::Base if flags.contains(MemberFlags::ABSTRACT) => {
                (205, "is abstract, so it cannot be called through 'base'")
            }
            Receiver::Base => return Ok(Some(Expr::this(self.owner_type(), span))),
            Receiver::Implicit(def) if Some(def) == self.owner() && self.this == This::Available => {
                return Ok(Some(Expr::this(self.owner_type(), span)));
            }
            Receiver::Implicit(def) if Some(def) == self.owner() && self.this == This::InFieldInitializer => {
                (236, "is not static, so a field initializer cannot reference it")
            }
            Receiver::Implicit(_) | Receiver::Type => (120, "is not static, so an object reference is required"),
        };
        Err(error!(self, code, span, "'{}' {problem}", self.names.show_member(member)))
    }

    /// Inside its own type, a field-like event stands for its field.
    pub(super) fn event_field(&mut self, EventAccess { receiver, event, span, .. }: EventAccess) -> Expr {
        let def = &self.c[event.def];
        let is_inside = self.names.enclosing_types().any(|ty| ty == def.owner);
        match def.field {
            Some(field) if is_inside => self.c.field_access(receiver, Field { def: field, owner: event.owner }, span),
            _ => {
                let code = if is_inside { 79 } else { 70 };
                error!(
                    self,
                    code,
                    span,
                    "The event '{}' can only appear on the left of += or -=",
                    self.names.show_member(Member::Event(event))
                )
            }
        }
    }

    pub(super) fn element_access(
        &mut self,
        receiver: ast::Expr<'a>,
        arguments: &[ast::Argument<'a>],
        span: Span,
    ) -> Expr {
        if let Syntax::Base = receiver.kind {
            let arguments = self.arguments(arguments);
            return self
                .base_type(receiver.span)
                .map_or_else(|error| error, |base| self.indexer(base, Receiver::Base, arguments, span));
        }
        let (receiver, arguments) = (self.value(receiver), self.arguments(arguments));
        self.element_of(receiver, arguments, span)
    }

    pub(super) fn element_of(&mut self, receiver: Expr, arguments: Vec<Arg<'a>>, span: Span) -> Expr {
        let rank = match self.c.kind(receiver.ty) {
            TypeKind::Error => return self.abandon(arguments, span),
            TypeKind::Array(_, rank) => usize::from(rank),
            TypeKind::Pointer(_) => 1,
            _ => return self.indexer(receiver.ty, Receiver::Value(receiver), arguments, span),
        };
        let element = self.c.element_type(receiver.ty);
        if arguments.len() != rank {
            return error!(
                self,
                if element.is_some() { 22 } else { 196 },
                span,
                "Wrong number of indices inside []; expected {rank}"
            );
        }
        if let Some(argument) = arguments.iter().find(|argument| argument.name.is_some() || argument.ref_kind.is_ref())
        {
            let code = if argument.name.is_some() { 1742 } else { 1615 };
            return error!(self, code, span, "An array index cannot be named, nor passed with 'ref' or 'out'");
        }
        let mut indices: Vec<_> = arguments.into_iter().map(|argument| self.array_index(argument.operand)).collect();
        match element {
            Some(element) => Expr::new(ExprKind::Element { array: Box::new(receiver), indices }, element, span),
            None => {
                let ty = receiver.ty;
                self.dereference(Expr::binary(BinaryOp::Add, receiver, indices.remove(0), ty, span), span)
            }
        }
    }

    pub(super) fn array_index(&mut self, index: Operand<'a>) -> Expr {
        let ty = [Type::I32, Type::U32, Type::I64, Type::U64].into_iter().find(|&ty| self.converts(&index, ty));
        self.convert(index, ty.unwrap_or(Type::I32))
    }

    fn indexer(&mut self, ty: Type, receiver: Receiver<'a>, arguments: Vec<Arg<'a>>, span: Span) -> Expr {
        let through = matches!(receiver, Receiver::Value(_)).then_some(ty);
        let found =
            self.c.lookup_indexers(ty, &LookupOptions { through, ..LookupOptions::new(Case::Sensitive, self.owner()) });
        if found.members.is_empty() {
            return match found.inaccessible {
                Some(member) => self.report_inaccessible(member, through, span),
                None => {
                    error!(self, 21, span, "Cannot apply indexing with [] to an expression of type '{}'", self.show(ty))
                }
            };
        }
        let Some((member, arguments)) = self.choose(&found.members, arguments, span) else { return Expr::error(span) };
        let operand = self.use_member(member, receiver, arguments, span);
        self.natural_value(operand)
    }
}
