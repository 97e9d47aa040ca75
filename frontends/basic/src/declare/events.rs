//! Events, `WithEvents` variables and `Handles` clauses.

use ferrule_basic_syntax::ast::{self, BlockKind, DeclarationKind, EventSource, Modifier};
use ferrule_core::*;

use super::inheritance::interface_and_name;
use super::{BodyKind, Declarer, Header};
use crate::CASE;

impl Declarer<'_> {
    pub(super) fn event(&mut self, header: Header, syntax: ast::Event) {
        let (name, span) = (self.binder.name(syntax.name), self.binder.at(syntax.name.span));
        let (owner, access, flags, ty) = (self.def, header.access, header.flags, self.event_type(&syntax));
        let shape =
            PropertyDef { name, owner, access, flags, ty, params: Vec::new(), getter: None, setter: None, span };
        let is_custom = header.modifiers.has(Modifier::Custom);
        if is_custom && syntax.signature.return_type.is_none() {
            self.binder.error(31122, span, "a custom event needs a delegate type in an 'As' clause");
        }
        let field =
            (!is_custom && self.kind() != TypeDefKind::Interface).then(|| self.backing_field(&shape, "", "Event"));
        let [adder, remover, raiser] =
            if is_custom { self.custom_accessors(&shape, syntax.accessors) } else { [None; 3] };
        let mut implied = |kind, make: fn(FieldId) -> Synthesized| {
            self.implied_accessor(
                &shape,
                kind,
                field.map(make).map_or(Implementation::None, Implementation::Synthesized),
            )
        };
        let adder = adder.unwrap_or_else(|| implied(BlockKind::AddHandler, Synthesized::AddHandler));
        let remover = remover.unwrap_or_else(|| implied(BlockKind::RemoveHandler, Synthesized::RemoveHandler));
        let event = self.c.add_event(EventDef { name, owner, access, flags, ty, adder, remover, raiser, field, span });
        self.list.push(MemberId::Event(event));
        self.attach(AttributeOwner::Event(event), header.attributes);
        self.implements(MemberId::Event(event), syntax.implements);
    }

    fn event_type(&mut self, syntax: &ast::Event) -> Type {
        let c = self.c;
        if let Some(written) = &syntax.signature.return_type {
            let ty = self.binder.resolve_type(written);
            if !syntax.signature.parameters.is_empty() {
                self.error(30032, written.span, "an event cannot have a return type");
            } else if !c.is_delegate(ty) && ty != Type::ERROR {
                self.error(31044, written.span, "the type of an event must be a delegate");
            } else {
                return ty;
            }
            return Type::ERROR;
        }
        if let Some(path) = syntax.implements.first() {
            return self.implemented_event_type(path, syntax).unwrap_or(Type::ERROR);
        }
        let name = c.name(&format!("{}EventHandler", self.binder.text(syntax.name)));
        c.source_type(Container::Type(self.def), name, 0, CASE).map_or(Type::ERROR, |def| c.self_type(def))
    }

    /// An event that lists parameters and implements another has the other's delegate type.
    fn implemented_event_type(&mut self, path: &ast::Path, syntax: &ast::Event) -> Option<Type> {
        let c = self.c;
        let (interface, name) = interface_and_name(&mut self.binder, path)?;
        let Member::Event(event) = *self.binder.lookup(interface, name, 0, None).members.first()? else { return None };
        let (ty, own) = (c.event_type(event), self.parameters(syntax.signature.parameters.clone()));
        self.out.event_signatures.push((ty, own, self.binder.scope, self.binder.at(path.span)));
        Some(ty)
    }

    fn custom_accessors(&mut self, shape: &PropertyDef, list: Vec<ast::Declaration>) -> [Option<MethodId>; 3] {
        const KINDS: [BlockKind; 3] = [BlockKind::AddHandler, BlockKind::RemoveHandler, BlockKind::RaiseEvent];
        let mut methods = [None; 3];
        for declaration in list {
            let DeclarationKind::Accessor(accessor) = &declaration.kind else { continue };
            let (kind, span) = (accessor.kind, declaration.span);
            match KINDS.iter().position(|&known| known == kind) {
                Some(index) if methods[index].is_none() => {
                    methods[index] = Some(self.written_accessor(shape, declaration, false))
                }
                Some(index) => self.error(31127 + index as u32, span, format!("'{kind:?}' is already declared")),
                None => self.error(31112, span, "this cannot stand in an event"),
            }
        }
        for (index, kind) in KINDS.iter().enumerate().filter(|&(index, _)| methods[index].is_none()) {
            self.binder.error(31130 + index as u32, shape.span, format!("this custom event lacks its '{kind:?}'"));
        }
        methods
    }

    /// A `WithEvents` variable is an overridable property, so that a derived class can add its handlers to the setter.
    pub(super) fn with_events(&mut self, header: &Header, name: Name, ty: Type, span: Span) -> PropertyId {
        let c = self.c;
        if c.is_array(ty) {
            self.binder.error(30476, span, "a 'WithEvents' variable cannot be an array");
        } else if !c.is_reference_type(ty) && ty != Type::ERROR {
            self.binder.error(30413, span, "a 'WithEvents' variable must have a reference type");
        }
        let mut flags = header.flags | MemberFlags::WITH_EVENTS;
        flags.set(
            MemberFlags::VIRTUAL,
            !flags.is_static() && header.access != Access::Private && !c.is_sealed(c.self_type(self.def)),
        );
        let (owner, access) = (self.def, header.access);
        let shape =
            PropertyDef { name, owner, access, flags, ty, params: Vec::new(), getter: None, setter: None, span };
        let field = self.backing_field(&shape, "_", "");
        self.handling_property(shape, Some(field))
    }

    fn handling_property(&mut self, mut shape: PropertyDef, field: Option<FieldId>) -> PropertyId {
        let key = self.out.bodies.len() as u32;
        let read = field
            .map_or(Implementation::Source(key + 1), |field| Implementation::Synthesized(Synthesized::GetField(field)));
        shape.getter = Some(self.implied_accessor(&shape, BlockKind::Get, read));
        shape.setter = Some(self.implied_accessor(&shape, BlockKind::Set, Implementation::Source(key)));
        let property = self.add_property(shape);
        self.pending_body(BodyKind::WithEventsSetter(property, field));
        if field.is_none() {
            self.pending_body(BodyKind::InheritedGetter(property));
        }
        property
    }

    /// Finds the variable that each `Handles` clause names.
    pub(super) fn resolve_handlers(&mut self) {
        for mut handler in std::mem::take(&mut self.construction.handlers) {
            self.binder.enter(handler.scope);
            match handler.syntax.source {
                _ if self.kind() == TypeDefKind::Struct && !self.c[handler.method].flags.is_static() => {
                    self.error(
                        30728,
                        handler.syntax.event.span,
                        "an instance method of a structure cannot handle events",
                    );
                    continue;
                }
                EventSource::Variable(name) => {
                    handler.variable = self.handled_variable(self.binder.name(name));
                    if handler.variable.is_some_and(|variable| self.c[variable].flags.is_static())
                        && !self.c[handler.method].flags.is_static()
                    {
                        self.error(30594, name.span, "only a shared method can handle the events of a shared variable");
                    } else if handler.variable.is_none() {
                        let message = format!("'{}' is not a 'WithEvents' variable", self.binder.text(name));
                        self.error(30506, name.span, message);
                        continue;
                    }
                }
                _ if self.ty.block == BlockKind::Module => {
                    self.error(31418, handler.syntax.event.span, "'Handles' in a module needs a 'WithEvents' variable");
                    continue;
                }
                _ => {}
            }
            self.construction.handlers.push(handler);
        }
    }

    /// This type's property for a `WithEvents` variable. One that is inherited gets an override.
    fn handled_variable(&mut self, name: Name) -> Option<PropertyId> {
        let c = self.c;
        if let Some(&own) = self.list.iter().find(|&&member| c.header(member).name.matches(name, CASE)) {
            let MemberId::Property(property) = own else { return None };
            return c[property].flags.contains(MemberFlags::WITH_EVENTS).then_some(property);
        }
        let base = c.base_type(c.self_type(self.def))?;
        let inherited = self.binder.lookup(base, name, 0, None).members.first()?.as_property()?;
        let original = &c[inherited.def];
        let is_imported = matches!(c[original.owner].origin, Origin::Imported { .. });
        if !original.flags.is_virtual() || !is_imported && !original.flags.contains(MemberFlags::WITH_EVENTS) {
            return None;
        }
        let (flags, ty) = (MemberFlags::OVERRIDE | MemberFlags::WITH_EVENTS, c.property_type(inherited));
        let shape = PropertyDef { owner: self.def, flags, ty, span: c[self.def].span, ..original.clone() };
        Some(self.handling_property(shape, None))
    }
}
