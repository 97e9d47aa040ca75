//! Properties, and the accessors that events share with them.

use ferrule_basic_syntax::ast::{self, BlockKind, DeclarationKind, Modifier};
use ferrule_core::*;

use super::methods::take_attributes;
use super::modifiers::{ACCESS, written_access};
use super::{Declarer, Header, InitialValue};

impl Declarer<'_> {
    pub(super) fn property(&mut self, header: Header, mut syntax: ast::Property) {
        let (name, span) = (self.spelling(&header, syntax.name), self.binder.at(syntax.name.span));
        let ty = self.binder.named_type(syntax.name, syntax.typing.ty.as_ref(), 30210);
        let attributes = take_attributes(&mut syntax.parameters);
        let params = self.parameters(syntax.parameters);
        let (access, flags) = (header.access, header.flags);
        let mut property =
            PropertyDef { name, owner: self.def, access, flags, ty, params, getter: None, setter: None, span };
        self.check_property_parameters(&property);
        let is_automatic = syntax.accessors.is_none() && !flags.contains(MemberFlags::ABSTRACT);
        let field = is_automatic.then(|| self.backing_field(&property, "_", ""));
        match syntax.accessors {
            Some(accessors) => self.written_accessors(&mut property, &header.modifiers, accessors),
            None => self.implied_accessors(&mut property, &header.modifiers, field),
        }
        for accessor in property.getter.into_iter().chain(property.setter) {
            self.attach_to_parameters(accessor, &attributes);
        }
        property.getter.inspect(|&getter| self.attach(AttributeOwner::Return(getter), syntax.return_attributes));
        let has_setter = property.setter.is_some();
        let member = MemberId::Property(self.add_property(property));
        match (syntax.typing.value, field) {
            (Some(value), Some(field)) => {
                self.initialize(
                    if has_setter { member } else { MemberId::Field(field) },
                    InitialValue::Expression(value),
                );
            }
            (Some(value), None) => {
                self.error(36714, value.span, "only an automatic property can have an initial value")
            }
            (None, _) => {}
        }
        self.attach(member.into(), header.attributes);
        self.implements(member, syntax.implements);
    }

    pub(super) fn add_property(&mut self, property: PropertyDef) -> PropertyId {
        let id = self.c.add_property(property);
        self.list.push(MemberId::Property(id));
        id
    }

    fn check_property_parameters(&mut self, property: &PropertyDef) {
        if let Some(param) = property.params.iter().find(|param| param.ref_kind.is_ref()) {
            self.binder.error(30651, param.span, "the parameter of a property cannot be 'ByRef'");
        }
        if let Some(param) = property.params.iter().find(|param| param.name.matches(property.name, crate::CASE)) {
            self.binder.error(30530, param.span, "a parameter cannot have the name of its property");
        }
        let is_required = |param: &Param| param.default.is_none() && !param.is_params;
        if property.flags.contains(MemberFlags::DEFAULT) && !property.params.iter().any(is_required) {
            self.binder.error(31048, property.span, "a default property needs a required parameter");
        }
    }

    /// The field behind a property or event. Source code can name it.
    pub(super) fn backing_field(&mut self, member: &PropertyDef, prefix: &str, suffix: &str) -> FieldId {
        let name = self.c.name(&format!("{prefix}{}{suffix}", self.c.text(member.name)));
        self.add_field(FieldDef::new(
            name,
            self.def,
            Access::Private,
            member.flags & MemberFlags::STATIC,
            member.ty,
            member.span,
        ))
    }

    /// An accessor without code. `member` describes the property or event.
    pub(super) fn accessor(&self, member: &PropertyDef, kind: BlockKind) -> MethodDef {
        let prefix = match kind {
            BlockKind::Get => "get",
            BlockKind::Set => "set",
            BlockKind::AddHandler => "add",
            BlockKind::RemoveHandler => "remove",
            _ => "raise",
        };
        let name = self.c.name(&format!("{prefix}_{}", self.c.text(member.name)));
        let flags = member.flags - MemberFlags::DEFAULT - MemberFlags::WITH_EVENTS;
        let mut method = MethodDef::new(name, self.def, member.access, flags, member.span);
        (method.kind, method.params) = (MethodKind::Accessor, member.params.clone());
        match kind {
            BlockKind::Get => method.ret.ty = member.ty,
            _ => method.params.push(Param::new(self.c.name("Value"), member.ty)),
        }
        method
    }

    /// An accessor whose code, if it has any, the compiler supplies.
    pub(super) fn implied_accessor(
        &mut self,
        member: &PropertyDef,
        kind: BlockKind,
        implementation: Implementation,
    ) -> MethodId {
        self.add_method(MethodDef { implementation, ..self.accessor(member, kind) })
    }

    fn implied_accessors(&mut self, property: &mut PropertyDef, modifiers: &ast::Modifiers, field: Option<FieldId>) {
        if field.is_some() && !property.params.is_empty() {
            self.binder.error(36759, property.span, "an automatic property cannot have parameters");
        } else if field.is_some() && modifiers.has(Modifier::WriteOnly) {
            self.binder.error(37243, property.span, "an automatic property cannot be 'WriteOnly'");
        }
        let code = |make: fn(FieldId) -> Synthesized| {
            field.map(make).map_or(Implementation::None, Implementation::Synthesized)
        };
        if !modifiers.has(Modifier::WriteOnly) {
            property.getter = Some(self.implied_accessor(property, BlockKind::Get, code(Synthesized::GetField)));
        }
        if !modifiers.has(Modifier::ReadOnly) {
            property.setter = Some(self.implied_accessor(property, BlockKind::Set, code(Synthesized::SetField)));
        }
    }

    fn written_accessors(
        &mut self,
        property: &mut PropertyDef,
        modifiers: &ast::Modifiers,
        list: Vec<ast::Declaration>,
    ) {
        for declaration in list {
            let DeclarationKind::Accessor(accessor) = &declaration.kind else { continue };
            let (kind, span) = (accessor.kind, declaration.span);
            let is_iterator = kind == BlockKind::Get && modifiers.has(Modifier::Iterator);
            let method = self.written_accessor(property, declaration, is_iterator);
            match kind {
                BlockKind::Get if property.getter.replace(method).is_none() => {}
                BlockKind::Set if property.setter.replace(method).is_none() => {}
                BlockKind::Get => self.error(30443, span, "'Get' is already declared"),
                BlockKind::Set => self.error(30444, span, "'Set' is already declared"),
                _ => self.error(32025, span, "a property has only 'Get' and 'Set'"),
            }
        }
        let is_restricted = |accessor: Option<MethodId>| {
            accessor.map(|method| &self.c[method]).map(|method| (method.access != property.access, method.span))
        };
        match (is_restricted(property.getter), is_restricted(property.setter)) {
            (Some((true, _)), Some((true, span))) => {
                self.binder.error(31101, span, "only one accessor can have an access modifier")
            }
            (Some((true, span)), None) => self.binder.error(31105, span, "a lone 'Get' cannot have an access modifier"),
            (None, Some((true, span))) => self.binder.error(31104, span, "a lone 'Set' cannot have an access modifier"),
            _ => {}
        }
        let declared = (modifiers.has(Modifier::ReadOnly), modifiers.has(Modifier::WriteOnly));
        let (number, message) = match (declared, property.getter.is_some(), property.setter.is_some()) {
            _ if property.flags.contains(MemberFlags::ABSTRACT) => (30603, "this property cannot have code"),
            ((true, _), _, true) => (30022, "a 'ReadOnly' property cannot have a 'Set'"),
            ((true, _), false, _) => (30126, "a 'ReadOnly' property needs a 'Get'"),
            ((_, true), true, _) => (30023, "a 'WriteOnly' property cannot have a 'Get'"),
            ((_, true), _, false) => (30125, "a 'WriteOnly' property needs a 'Set'"),
            ((false, false), get, set) if !get || !set => (30124, "this property needs both a 'Get' and a 'Set'"),
            _ => return,
        };
        self.binder.error(number, property.span, message);
    }

    pub(super) fn written_accessor(
        &mut self,
        member: &PropertyDef,
        declaration: ast::Declaration,
        is_iterator: bool,
    ) -> MethodId {
        let DeclarationKind::Accessor(mut syntax) = declaration.kind else {
            unreachable!("callers pass only accessors")
        };
        let mut method = self.accessor(member, syntax.kind);
        method.span = self.binder.at(declaration.span);
        self.binder.check_modifiers(&declaration.modifiers, &[&ACCESS], 31099, "on an accessor");
        if let Some(access) = written_access(&declaration.modifiers) {
            if access >= member.access || (access, member.access) == (Access::Internal, Access::Protected) {
                self.binder.error(31100, method.span, "an accessor must be less accessible than its property");
            } else if access == Access::Private && member.flags.is_virtual() {
                self.binder.error(31108, method.span, "an overridable property cannot have a private accessor");
            }
            method.access = access;
        }
        let mut attributes = vec![Vec::new(); member.params.len()];
        attributes.extend(take_attributes(&mut syntax.parameters));
        let is_typed = syntax.parameters.first().is_some_and(|parameter| parameter.ty.is_some());
        match (syntax.kind, &self.parameters(syntax.parameters)[..]) {
            (BlockKind::RaiseEvent, written) => (method.params, method.access) = (written.to_vec(), Access::Private),
            (BlockKind::Get | BlockKind::Set, []) => {}
            (BlockKind::Get, _) => self.binder.error(30205, method.span, "'Get' has no parameters of its own"),
            (kind, [value]) => {
                let is_set = kind == BlockKind::Set;
                if is_typed && value.ty != member.ty && value.ty != Type::ERROR && member.ty != Type::ERROR {
                    let message = format!("this parameter must have the type '{}'", self.binder.show(member.ty));
                    self.binder.error(if is_set { 31064 } else { 31136 }, value.span, message);
                } else if value.ref_kind.is_ref() || value.is_params || value.default.is_some() {
                    self.binder.error(
                        if is_set { 31065 } else { 31134 },
                        value.span,
                        "this parameter can only be 'ByVal'",
                    );
                }
                method.params[member.params.len()] = Param { span: value.span, ..Param::new(value.name, member.ty) };
            }
            (BlockKind::Set, _) => self.binder.error(31063, method.span, "'Set' has only one parameter"),
            _ => self.binder.error(31133, method.span, "this accessor needs exactly one parameter"),
        }
        let method = self.method_with_body(method, syntax.body, syntax.kind, member.name, is_iterator);
        self.attach(AttributeOwner::Method(method), declaration.attributes);
        self.attach_to_parameters(method, &attributes);
        method
    }
}
