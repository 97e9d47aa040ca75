//! Properties, indexers and events, with their accessors.

use ferrule_core::*;
use ferrule_csharp_syntax::ast::{self, Accessor, ExprKind, Ident, Modifiers};

use super::members::{Declarer, Header};
use super::methods::Heading;
use super::modifiers::{self, ACCESS};
use super::signatures;

/// What the accessors of one property or event share.
struct Accessed<'h> {
    heading: &'h Heading,
    /// Without the interface of an explicit implementation.
    name: &'h str,
    /// As the getter returns it.
    value: Param,
    indices: Vec<Param>,
    span: Span,
}

impl<'q> Declarer<'_, 'q> {
    pub fn property(&mut self, member: &'q ast::Member<'q>, syntax: &'q ast::Property<'q>) {
        let ident = syntax.name.ident;
        let also = if syntax.parameters.is_some() { Modifiers::REF } else { Modifiers::REF | Modifiers::STATIC };
        let heading = self.heading(member.modifiers, also, &syntax.name);
        let Header { modifiers, access, mut flags } = heading.header;
        let name = if syntax.parameters.is_some() { self.indexer_name(member) } else { ident.text.to_owned() };
        let value = signatures::returns(&mut self.resolver, syntax.ty, modifiers.contains(Modifiers::REF));
        let indices = self.parameters(syntax.parameters.unwrap_or_default());
        let accessed =
            Accessed { heading: &heading, name: &name, value, indices, span: self.resolver.span(ident.span) };
        let [get, set] = self.accessor_pair(syntax.accessors, ["get", "set"], 1014);
        let is_auto = syntax.parameters.is_none()
            && syntax.accessors.iter().all(|accessor| accessor.body.is_none())
            && !flags.contains(MemberFlags::ABSTRACT)
            && !modifiers.contains(Modifiers::EXTERN);
        if let Some((code, problem)) = property_fault(&accessed, syntax, [get, set], is_auto) {
            error!(self.resolver, code, ident.span, "The property or indexer '{}' {problem}", ident.text);
        }

        let name = heading.qualified(self.c, &name);
        let field = is_auto.then(|| {
            let name = self.c.name(&format!("<{}>k__BackingField", self.c.text(name)));
            self.hidden_field(name, &accessed, set.is_none(), syntax.initializer)
        });
        let getter = get.map(|get| self.accessor(&accessed, get, field.map(Synthesized::GetField)));
        let setter = set.map(|set| self.accessor(&accessed, set, field.map(Synthesized::SetField)));
        for method in getter.into_iter().chain(setter) {
            self.parameter_attributes(method, syntax.parameters.unwrap_or_default());
        }
        flags.set(MemberFlags::DEFAULT, syntax.parameters.is_some() && heading.interface.is_none());
        let (ty, params, span) = (accessed.value.ty, accessed.indices.clone(), accessed.span);
        let property =
            self.c.add_property(PropertyDef { name, owner: self.def, access, flags, ty, params, getter, setter, span });
        self.tables.backing_fields.extend(field.map(|field| (property, field)));
        self.add_accessed(MemberId::Property(property), &accessed, [getter, setter]);
        let targets = [
            Some(("property", AttributeOwner::Property(property))),
            field.map(|field| ("field", AttributeOwner::Field(field))),
        ];
        self.attributes(member.attributes, &targets.into_iter().flatten().collect::<Vec<_>>());
    }

    /// The name is needed before constants can be evaluated, so `IndexerName` must be given a literal.
    fn indexer_name(&mut self, member: &ast::Member) -> String {
        let inherited = member.modifiers.contains(Modifiers::OVERRIDE).then(|| self.inherited_indexer_name()).flatten();
        match indexer_name_argument(member) {
            Some(argument) => literal_text(argument).unwrap_or_else(|| {
                self.resolver.unsupported(argument.span, "An indexer name other than a string literal is");
                String::new()
            }),
            None => inherited.unwrap_or_else(|| "Item".to_owned()),
        }
    }

    /// Base classes in source may have no members yet, so their syntax is read.
    fn inherited_indexer_name(&self) -> Option<String> {
        let (c, program) = (self.c, self.resolver.program);
        c.base_chain(c.self_type(self.def)).skip(1).filter_map(|base| c.def_of(base)).find_map(|def| {
            match c[def].origin {
                Origin::Source { language, key } if language == program.language => {
                    let mut members = program.types[key as usize].parts.iter().flat_map(|part| part.syntax.members);
                    members.find_map(|member| literal_text(indexer_name_argument(member)?))
                }
                Origin::Imported { .. } => {
                    let indexer = c
                        .members(def)
                        .iter()
                        .map(|&member| c.header(member))
                        .find(|header| header.flags.contains(MemberFlags::DEFAULT))?;
                    Some(c.text(indexer.name).to_owned())
                }
                _ => None,
            }
        })
    }

    fn add_accessed(&mut self, member: MemberId, accessed: &Accessed, accessors: [Option<MethodId>; 2]) {
        self.members.push(member);
        self.note_explicit(accessed.heading, member, accessed.name);
        for accessor in accessors.into_iter().flatten() {
            if let Implementation::Source(key) = self.c[accessor].implementation {
                self.tables.functions[key as usize].accessor_of = Some(member);
            }
        }
    }

    fn hidden_field(
        &mut self,
        name: Name,
        accessed: &Accessed,
        is_read_only: bool,
        initializer: Option<ast::Expr<'q>>,
    ) -> FieldId {
        let mut flags = MemberFlags::COMPILER_GENERATED | (accessed.heading.header.flags & MemberFlags::STATIC);
        flags.set(MemberFlags::READ_ONLY, is_read_only);
        self.add_field(
            FieldDef::new(name, self.def, Access::Private, flags, accessed.value.ty, accessed.span),
            initializer,
        )
    }

    fn accessor_pair(
        &mut self,
        accessors: &'q [Accessor<'q>],
        names: [&str; 2],
        code: u16,
    ) -> [Option<&'q Accessor<'q>>; 2] {
        let mut pair = [None; 2];
        for accessor in accessors {
            let Ident { text, span } = accessor.name;
            match names.iter().position(|&name| name == text) {
                None => _ = error!(self.resolver, code, span, "A {} or {} accessor expected", names[0], names[1]),
                Some(index) if pair[index].is_some() => {
                    _ = error!(self.resolver, 1007, span, "Property accessor already defined")
                }
                Some(index) => pair[index] = Some(accessor),
            }
        }
        pair
    }

    fn accessor(&mut self, accessed: &Accessed, syntax: &Accessor<'q>, synthesized: Option<Synthesized>) -> MethodId {
        let (header, Ident { text: role, span }) = (accessed.heading.header, syntax.name);
        let may_restrict = matches!(role, "get" | "set")
            && accessed.heading.interface.is_none()
            && self.kind() != TypeDefKind::Interface;
        let own = modifiers::keep_allowed(
            &mut self.resolver,
            syntax.modifiers,
            if may_restrict { ACCESS } else { Modifiers::empty() },
            span,
        );
        let access = modifiers::access(own).unwrap_or(header.access);
        if !own.is_empty()
            && (access >= header.access || (access, header.access) == (Access::Internal, Access::Protected))
        {
            error!(
                self.resolver,
                273, span, "The accessibility of the {role} accessor must be more restrictive than the property's"
            );
        } else if !own.is_empty() && access == Access::Private && header.flags.contains(MemberFlags::ABSTRACT) {
            error!(self.resolver, 442, span, "Abstract properties cannot have private accessors");
        } else if own.contains(Modifiers::PROTECTED) && self.c[self.def].flags.contains(TypeFlags::STATIC) {
            error!(self.resolver, 1057, span, "A static class cannot have a protected accessor");
        }
        let mut flags = header.flags;
        flags.set(MemberFlags::COMPILER_GENERATED, synthesized.is_some());
        if access == Access::Private {
            flags -= MemberFlags::VIRTUAL;
        }
        let implementation = match synthesized {
            Some(body) => Implementation::Synthesized(body),
            None => self.implementation(header, ast::MethodKind::Ordinary, syntax.body, syntax.name),
        };
        let name = accessed.heading.qualified(self.c, &format!("{role}_{}", accessed.name));
        let def = MethodDef::new(name, self.def, access, flags, self.resolver.span(span));
        let mut def = MethodDef { kind: MethodKind::Accessor, params: accessed.indices.clone(), implementation, ..def };
        if role == "get" {
            def.ret = accessed.value.clone();
        } else {
            let value = Param::new(self.c.name("value"), accessed.value.ty);
            if let Some(clash) = def.params.iter().find(|param| param.name == value.name) {
                error!(
                    self.resolver,
                    316, clash.span, "The parameter name 'value' conflicts with an automatically-generated one"
                );
            }
            def.params.push(value);
        }
        let method = self.add_method(def);
        let value = AttributeOwner::Param(method, accessed.indices.len() as u16);
        let targets =
            [("method", AttributeOwner::Method(method)), ("return", AttributeOwner::Return(method)), ("param", value)];
        self.attributes(syntax.attributes, &targets[..if role == "get" { 2 } else { 3 }]);
        method
    }

    fn event_value(&mut self, syntax: ast::Type) -> Param {
        let ty = self.resolver.ty(syntax);
        if ty != Type::ERROR && !self.c.is_delegate(ty) {
            return Param::returning(error!(self.resolver, 66, syntax.span, "An event must be of a delegate type"));
        }
        Param::returning(ty)
    }

    pub fn event(&mut self, member: &'q ast::Member<'q>, syntax: &'q ast::Property<'q>) {
        let Ident { text: name, span } = syntax.name.ident;
        let heading = self.heading(member.modifiers, Modifiers::STATIC, &syntax.name);
        let value = self.event_value(syntax.ty);
        let [Some(add), Some(remove)] = self.accessor_pair(syntax.accessors, ["add", "remove"], 1055) else {
            error!(self.resolver, 65, span, "The event '{name}' must have both add and remove accessors");
            return;
        };
        let accessed = Accessed { heading: &heading, name, value, indices: Vec::new(), span: self.resolver.span(span) };
        let event = self.add_event(&accessed, [add, remove], None);
        self.attributes(member.attributes, &[("event", AttributeOwner::Event(event))]);
    }

    pub fn field_like_events(
        &mut self,
        member: &'q ast::Member<'q>,
        ty: ast::Type,
        declarators: &[ast::Declarator<'q>],
    ) {
        for &ast::Declarator { name: ident, value: initializer } in declarators {
            let heading = self.heading(
                member.modifiers,
                Modifiers::STATIC,
                &ast::MemberName { interface: None, ident, type_parameters: &[] },
            );
            let (value, span) = (self.event_value(ty), self.resolver.span(ident.span));
            let accessed = Accessed { heading: &heading, name: ident.text, value, indices: Vec::new(), span };
            let has_field =
                !heading.header.flags.contains(MemberFlags::ABSTRACT) && !member.modifiers.contains(Modifiers::EXTERN);
            if !has_field && initializer.is_some() {
                let code = if self.kind() == TypeDefKind::Interface { 68 } else { 74 };
                error!(
                    self.resolver,
                    code, span, "The event '{}' has no field, so it cannot have an initializer", ident.text
                );
            }
            let field = has_field.then(|| self.hidden_field(self.c.name(ident.text), &accessed, false, initializer));
            let implied = |text| Accessor {
                attributes: &[],
                modifiers: Modifiers::empty(),
                name: Ident { text, ..ident },
                body: None,
            };
            let event = self.add_event(&accessed, [&implied("add"), &implied("remove")], field);
            let EventDef { adder, remover, .. } = self.c[event];
            let mut targets = vec![("event", AttributeOwner::Event(event))];
            targets.extend([adder, remover].map(|method| ("method", AttributeOwner::Method(method))));
            targets.extend(field.map(|field| ("field", AttributeOwner::Field(field))));
            self.attributes(member.attributes, &targets);
        }
    }

    fn add_event(&mut self, accessed: &Accessed, [add, remove]: [&Accessor<'q>; 2], field: Option<FieldId>) -> EventId {
        let adder = self.accessor(accessed, add, field.map(Synthesized::AddHandler));
        let remover = self.accessor(accessed, remove, field.map(Synthesized::RemoveHandler));
        let Header { access, flags, .. } = accessed.heading.header;
        let (name, ty, span) = (accessed.heading.qualified(self.c, accessed.name), accessed.value.ty, accessed.span);
        let event = self.c.add_event(EventDef {
            name,
            owner: self.def,
            access,
            flags,
            ty,
            adder,
            remover,
            raiser: None,
            field,
            span,
        });
        self.add_accessed(MemberId::Event(event), accessed, [Some(adder), Some(remover)]);
        event
    }
}

fn property_fault(
    accessed: &Accessed,
    syntax: &ast::Property,
    [get, set]: [Option<&Accessor>; 2],
    is_auto: bool,
) -> Option<(u16, &'static str)> {
    let restricted = syntax.accessors.iter().filter(|accessor| accessor.modifiers.intersects(ACCESS)).count();
    let is_override = accessed.heading.header.flags.contains(MemberFlags::OVERRIDE);
    Some(if accessed.value.ty == Type::VOID {
        (if syntax.parameters.is_some() { 620 } else { 547 }, "cannot have void type")
    } else if syntax.accessors.is_empty() {
        (548, "must have at least one accessor")
    } else if accessed.indices.iter().any(|index| index.ref_kind.is_ref()) {
        (631, "cannot have ref or out parameters")
    } else if is_auto && get.is_none() {
        (8051, "is auto-implemented, so it must have a get accessor")
    } else if !is_auto && syntax.initializer.is_some() {
        (8050, "is not auto-implemented, so it cannot have an initializer")
    } else if accessed.value.ref_kind.is_ref() && is_auto {
        (8145, "is auto-implemented, so it cannot return by reference")
    } else if accessed.value.ref_kind.is_ref() && set.is_some() {
        (8147, "returns by reference, so it cannot have a set accessor")
    } else if restricted > 1 {
        (274, "cannot have accessibility modifiers on both accessors")
    } else if restricted == 1 && syntax.accessors.len() == 1 && !is_override {
        (276, "must have both accessors for one to have an accessibility modifier")
    } else {
        return None;
    })
}

fn indexer_name_argument<'q>(member: &ast::Member<'q>) -> Option<ast::Expr<'q>> {
    member.attributes.iter().find_map(|attribute| match (attribute.name.kind, attribute.arguments) {
        (ExprKind::Name(name) | ExprKind::Member(_, &name), [argument])
            if matches!(name.ident.text, "IndexerName" | "IndexerNameAttribute") =>
        {
            Some(argument.value)
        }
        _ => None,
    })
}

fn literal_text(syntax: ast::Expr) -> Option<String> {
    if let ExprKind::Literal(ast::Literal::String(text)) = syntax.kind {
        Some(String::from_utf16_lossy(text))
    } else {
        None
    }
}
