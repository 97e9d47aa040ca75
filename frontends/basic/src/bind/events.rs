//! Raising events, and adding and removing their handlers.

use ferrule_basic_syntax::ast::{self, EventSource};
use ferrule_core::tree::{Arguments, Expr, ExprKind, LocalId, Stmt, StmtKind};
use ferrule_core::*;

use super::Binder;
use super::names::{Group, Meaning, Receiver};
use crate::declare::Handler;

impl Binder<'_> {
    pub(super) fn handler_statement(&mut self, event: &ast::Expr, handler: &ast::Expr, is_adding: bool) -> Expr {
        let syntax = std::iter::successors(Some(event), |outer| match &outer.kind {
            ast::ExprKind::Parenthesized(inner) => Some(inner),
            _ => None,
        });
        let syntax = syntax.last().unwrap_or(event);
        let span = self.at(syntax.span);
        match (self.meaning(syntax), &syntax.kind) {
            (Meaning::Event(receiver, event, _), _) => {
                let handler = self.value_as(handler, self.c.event_type(event));
                self.change_handlers(receiver, event, handler, is_adding, span)
            }
            (Meaning::Value(value), _) if value.is_error() => value,
            (_, ast::ExprKind::Name(_) | ast::ExprKind::Member(..)) => self.fail(30676, span, "this is not an event"),
            _ => self.fail(30677, span, "the name of an event is expected"),
        }
    }

    fn change_handlers(
        &mut self,
        receiver: Receiver,
        event: Event,
        handler: Expr,
        is_adding: bool,
        span: Span,
    ) -> Expr {
        let (def, is_virtual) = (&self.c[event.def], !matches!(receiver, Receiver::NonVirtual(_)));
        let Ok(receiver) = self.receiver_for(receiver, Member::Event(event), span) else { return Expr::error(span) };
        let accessor = Method::new(if is_adding { def.adder } else { def.remover }, event.owner);
        self.call(receiver, accessor, vec![handler].into(), is_virtual, span)
    }

    pub(super) fn raise_event(&mut self, name: ast::Ident, arguments: &[ast::Argument], span: Span) -> Expr {
        let (c, own, arguments) = (self.c, self.own_type(), self.arguments(arguments));
        let def = match self.lookup(own, self.name(name), 0, None).members[..] {
            [Member::Event(event)] if event.owner == own => &c[event.def],
            [Member::Event(_)] => return self.fail(30029, span, "a derived class cannot raise the events of its base"),
            [] => return self.fail(30451, span, format!("'{}' is not declared", self.text(name))),
            _ => return self.fail(30676, span, format!("'{}' is not an event", self.text(name))),
        };
        let Some(field) = def.field else {
            let members = Vec::from_iter(def.raiser.map(|raiser| Member::Method(c.self_method(raiser))));
            return if members.is_empty() {
                Expr::error(span)
            } else {
                self.call_group(Group::new(Receiver::Implicit, members, def.name, span), arguments)
            };
        };
        let handlers = self.field(Receiver::Implicit, c.self_field(field), span);
        let call = self.index(Expr::new(ExprKind::Receiver, handlers.ty, span), arguments, span);
        Expr::new(
            ExprKind::ConditionalAccess { receiver: Box::new(handlers), access: Box::new(call) },
            Type::VOID,
            span,
        )
    }

    /// The event that a `Handles` item names on a type, and the delegate that handles it.
    fn handled_event(&mut self, handler: &Handler, ty: Type) -> Option<(Event, Expr)> {
        self.enter(handler.scope);
        let (c, span, text) = (self.c, self.at(handler.syntax.event.span), self.text(handler.syntax.event));
        let [Member::Event(event)] = self.lookup(ty, c.name(text), 0, None).members[..] else {
            if ty != Type::ERROR {
                self.error(30590, span, format!("'{}' has no event '{text}'", self.show(ty)));
            }
            return None;
        };
        let group = Group::new(
            Receiver::Implicit,
            vec![Member::Method(c.self_method(handler.method))],
            c[handler.method].name,
            span,
        );
        let (delegate, suits) =
            self.attempt(|binder| binder.convert_address(group, c.event_type(event), !binder.strict));
        if !suits && c.event_type(event) != Type::ERROR {
            self.error(31029, span, format!("this method does not have a signature that suits the event '{text}'"));
        }
        Some((event, delegate))
    }

    /// Adds, in a constructor, the handlers of the object's own events.
    pub(super) fn hook_up_handlers(&mut self, handlers: &[Handler], is_shared: bool, out: &mut Vec<Stmt>) {
        let (c, own) = (self.c, self.own_type());
        for handler in handlers.iter().filter(|handler| handler.variable.is_none()) {
            let ty = c.base_type(own).filter(|_| matches!(handler.syntax.source, EventSource::MyBase)).unwrap_or(own);
            self.enter(handler.scope);
            let events = self.lookup(ty, self.name(handler.syntax.event), 0, None).members;
            let is_shared_event = events.iter().all(|event| c.header(event.id()).flags.is_static());
            if is_shared == (is_shared_event && c[handler.method].flags.is_static())
                && let Some((event, delegate)) = self.handled_event(handler, ty)
            {
                out.push(self.change_handlers(Receiver::Implicit, event, delegate, true, Span::NONE).into_stmt());
            }
        }
    }

    /// The base class's `WithEvents` variable that a property overrides.
    pub(super) fn inherited_variable(&mut self, property: PropertyId) -> Expr {
        let (c, this) = (self.c, self.me(Span::NONE));
        let Some(Member::Property(inherited)) = c.overridden(c.self_member(MemberId::Property(property))) else {
            return Expr::error(Span::NONE);
        };
        let mut variable = c.property_access(Some(this), inherited, Arguments::default(), Span::NONE);
        if let ExprKind::Property(access) = &mut variable.kind {
            access.is_virtual = false;
        }
        variable
    }

    pub(super) fn with_events_setter(
        &mut self,
        property: PropertyId,
        field: Option<FieldId>,
        value: LocalId,
        out: &mut Vec<Stmt>,
    ) {
        let (c, span) = (self.c, Span::NONE);
        let storage = match field {
            Some(field) => self.field(Receiver::Implicit, c.self_field(field), span),
            None => self.inherited_variable(property),
        };
        let all = self
            .program
            .members
            .construction
            .get(&c[property].owner)
            .map_or(&[][..], |construction| &construction.handlers);
        let mut delegates = Vec::new();
        for handler in all {
            if handler.variable == Some(property)
                && let Some((event, delegate)) = self.handled_event(handler, storage.ty)
            {
                delegates.push((event, self.keep(delegate, out)));
            }
        }
        for is_adding in [false, true] {
            if is_adding {
                out.push(Expr::assign(storage.clone(), self.variables.expr(value, span), span).into_stmt());
            }
            let object = self.keep(storage.clone(), out);
            let change = |(event, delegate): &(Event, Expr)| {
                self.change_handlers(Receiver::Value(object.clone()), *event, delegate.clone(), is_adding, span)
                    .into_stmt()
            };
            let then = Box::new(Stmt::block(Vec::new(), delegates.iter().map(change).collect(), span));
            out.push(Stmt::hidden(StmtKind::If { condition: c.is_null(object).not(), then, otherwise: None }));
        }
    }
}
