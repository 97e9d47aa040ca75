//! The rows of fields, methods, parameters, properties and events.

use ferrule_metadata::{
    self as md, ConstantValue, FieldAttributes, MethodAttributes, MethodImplAttributes, MethodSemanticsAttributes,
    ParamAttributes, TypeSig,
};

use super::attribute_values::metadata_constant;
use super::attributes::{COMPILER_SERVICES, Pseudo};
use super::body::Compiled;
use super::signatures::Scope;
use super::{Program, Writer};
use crate::{
    Access, AttributeOwner, Compilation, Constant, EventId, FieldId, Implementation, MemberFlags, MemberId, MethodId,
    MethodKind, Param, PropertyId, RefKind, Type, TypeDefId,
};

/// The type of a field. A constant declared without one, as `Object`, has that of its value.
pub(super) fn declared_type(c: &Compilation, field: FieldId) -> Type {
    let value = c[field].constant.filter(|_| c[field].ty == Type::OBJECT).and_then(|id| c.constant(id));
    value.filter(|&value| *value != Constant::Null).map_or(c[field].ty, Constant::ty)
}

/// Fields and methods encode their access alike.
fn access_bits(access: Access) -> u16 {
    let flags = match access {
        Access::Private => MethodAttributes::PRIVATE,
        Access::ProtectedAndInternal => MethodAttributes::FAM_AND_ASSEM,
        Access::Internal => MethodAttributes::ASSEMBLY,
        Access::Protected => MethodAttributes::FAMILY,
        Access::ProtectedOrInternal => MethodAttributes::FAM_OR_ASSEM,
        Access::Public => MethodAttributes::PUBLIC,
    };
    flags.bits()
}

impl Writer<'_> {
    pub(super) fn write_members(
        &mut self,
        def: TypeDefId,
        parent: md::TypeDefId,
        members: &[MemberId],
        program: &mut Program,
    ) {
        if let Some(underlying) = self.c.enum_underlying(self.c.self_type(def)) {
            let ty = self.type_sig(underlying, Scope::DEFAULT);
            self.add_field_row(
                FieldAttributes::PUBLIC | FieldAttributes::SPECIAL_NAME | FieldAttributes::RT_SPECIAL_NAME,
                "value__",
                &ty,
            );
        }
        let metadata = &mut self.module.metadata;
        if members.iter().any(|member| matches!(member, MemberId::Property(_))) {
            metadata.add(md::PropertyMapRow { parent, property_list: metadata.next_id::<md::PropertyId>().into() });
        }
        if members.iter().any(|member| matches!(member, MemberId::Event(_))) {
            metadata.add(md::EventMapRow { parent, event_list: metadata.next_id::<md::EventId>().into() });
        }
        for &member in members {
            let row = match member {
                MemberId::Field(field) => self.write_field(field).into(),
                MemberId::Method(method) => self.write_method(method, program.bodies.remove(&method)).into(),
                MemberId::Property(property) => self.write_property(property).into(),
                MemberId::Event(event) => self.write_event(event).into(),
            };
            self.write_attributes(member.into(), row);
            if self.c.header(member).flags.contains(MemberFlags::COMPILER_GENERATED) {
                self.mark_generated(row);
            }
        }
    }

    pub(super) fn add_field_row(&mut self, flags: FieldAttributes, name: &str, ty: &TypeSig) -> md::FieldId {
        let metadata = &mut self.module.metadata;
        let row = md::FieldRow { flags, name: metadata.string(name), signature: metadata.blob(&ty.encode_field()) };
        metadata.add(row)
    }

    fn write_field(&mut self, field: FieldId) -> md::FieldId {
        let (c, def, row) = (self.c, &self.c[field], self.field_rows[&field]);
        let mut flags = FieldAttributes::from_bits_retain(access_bits(def.access));
        flags.set(FieldAttributes::STATIC, def.flags.is_static());
        match def.constant.and_then(|id| c.constant(id)) {
            Some(value) if self.write_constant(row.into(), value) => {
                flags |= FieldAttributes::LITERAL | FieldAttributes::HAS_DEFAULT
            }
            value => {
                flags.set(FieldAttributes::INIT_ONLY, value.is_some() || def.flags.contains(MemberFlags::READ_ONLY))
            }
        }
        flags |= self.apply_field_attributes(field, row);
        let ty = self.field_sig(field);
        self.add_field_row(flags, c.text(def.name), &ty)
    }

    /// Writes a Constant row and gives `true`, or an attribute for a value that such a row cannot hold.
    fn write_constant(&mut self, parent: md::HasConstant, value: &Constant) -> bool {
        let (name, arguments) = match value {
            Constant::Decimal(value) => {
                let [high, middle, low] = [64, 32, 0].map(|shift| Constant::U32((value.mantissa() >> shift) as u32));
                (
                    "DecimalConstantAttribute",
                    vec![Constant::U8(value.scale), Constant::U8(u8::from(value.negative) << 7), high, middle, low],
                )
            }
            Constant::Date(ticks) => ("DateTimeConstantAttribute", vec![Constant::I64(*ticks)]),
            _ => {
                self.module.metadata.add_constant(parent, &metadata_constant(value).unwrap_or(ConstantValue::Null));
                return true;
            }
        };
        if let Some(parent) = md::HasCustomAttribute::from_token(parent.token()) {
            self.add_marker(parent, COMPILER_SERVICES, name, &arguments);
        }
        false
    }

    fn write_method(&mut self, method: MethodId, body: Option<Compiled>) -> md::MethodDefId {
        let (c, def, row) = (self.c, &self.c[method], self.method_rows[&method]);
        let scope = Scope::of_method(c, method);
        let (flags, mut impl_flags) = self.apply_method_attributes(method, row, method_flags(c, method));
        if def.implementation == Implementation::Runtime {
            impl_flags |= MethodImplAttributes::RUNTIME;
        }
        // The runtime creates COM objects.
        let is_com =
            def.kind == MethodKind::Constructor && self.has_pseudo(AttributeOwner::Type(def.owner), Pseudo::ComImport);
        if is_com {
            impl_flags |= MethodImplAttributes::RUNTIME | MethodImplAttributes::INTERNAL_CALL;
        }
        let rva = self.write_body(row, body.filter(|_| !is_com), scope);
        let signature = self.method_sig(method).encode();
        let metadata = &mut self.module.metadata;
        let (name, signature) = (metadata.string(c.text(def.name)), metadata.blob(&signature));
        metadata.add(md::MethodDefRow {
            rva,
            impl_flags,
            flags,
            name,
            signature,
            param_list: metadata.next_id::<md::ParamId>().into(),
        });
        if !c.source_attributes(AttributeOwner::Return(method)).is_empty() {
            self.write_param(&Param::returning(def.ret.ty), AttributeOwner::Return(method), 0);
        }
        for (param, index) in def.params.iter().zip(0..u16::MAX) {
            self.write_param(param, AttributeOwner::Param(method, index), index + 1);
        }
        self.write_generic_params(row.into(), &def.generic_params, scope);
        if def.flags.contains(MemberFlags::EXTENSION) {
            self.add_marker_once(
                AttributeOwner::Method(method),
                row.into(),
                COMPILER_SERVICES,
                "ExtensionAttribute",
                &[],
            );
        }
        row
    }

    fn write_body(&mut self, row: md::MethodDefId, body: Option<Compiled>, scope: Scope) -> u32 {
        let Some(mut body) = body else { return 0 };
        let locals = (!body.locals.is_empty()).then(|| {
            let types: Vec<TypeSig> = body.locals.iter().map(|&slot| self.slot_sig(slot, scope)).collect();
            let signature = self.module.metadata.blob(&TypeSig::encode_locals(&types));
            self.module.metadata.intern(md::StandAloneSigRow { signature })
        });
        if let Some(debug) = &body.debug {
            self.describe_method(row, locals, debug, scope);
        }
        let resolved = body.code.resolve(locals, |reference| self.token(reference, scope));
        self.module.add_body(&resolved)
    }

    fn write_param(&mut self, param: &Param, owner: AttributeOwner, sequence: u16) {
        let c = self.c;
        let row = self.module.metadata.next_id::<md::ParamId>();
        let (mut flags, attribute_default) = self.apply_param_attributes(owner, row);
        if param.ref_kind == RefKind::Out {
            flags |= ParamAttributes::OUT;
        }
        if param.default.is_some() {
            flags |= ParamAttributes::OPTIONAL;
        }
        let default = param.default.and_then(|id| c.constant(id)).or(attribute_default.as_ref());
        if default.is_some_and(|value| self.write_constant(row.into(), value)) {
            flags |= ParamAttributes::HAS_DEFAULT;
        }
        let name = self.module.metadata.string(c.text(param.name));
        self.module.metadata.add(md::ParamRow { flags, sequence, name });
        if param.is_params {
            self.add_marker_once(owner, row.into(), "System", "ParamArrayAttribute", &[]);
        }
        self.write_attributes(owner, row.into());
    }

    fn write_property(&mut self, property: PropertyId) -> md::PropertyId {
        let (def, signature) = (&self.c[property], self.property_sig(property).encode());
        let mut flags = md::PropertyAttributes::empty();
        flags.set(
            md::PropertyAttributes::SPECIAL_NAME,
            self.has_pseudo(AttributeOwner::Property(property), Pseudo::SpecialName),
        );
        let metadata = &mut self.module.metadata;
        let row = md::PropertyRow {
            flags,
            name: metadata.string(self.c.text(def.name)),
            signature: metadata.blob(&signature),
        };
        let row = metadata.add(row);
        self.write_accessors(
            row.into(),
            &[(MethodSemanticsAttributes::GETTER, def.getter), (MethodSemanticsAttributes::SETTER, def.setter)],
        );
        row
    }

    fn write_event(&mut self, event: EventId) -> md::EventId {
        let (c, def) = (self.c, &self.c[event]);
        let event_type = Some(self.type_token(def.ty, Scope::of_type(c, def.owner)));
        let mut flags = md::EventAttributes::empty();
        flags
            .set(md::EventAttributes::SPECIAL_NAME, self.has_pseudo(AttributeOwner::Event(event), Pseudo::SpecialName));
        let name = self.module.metadata.string(c.text(def.name));
        let row = self.module.metadata.add(md::EventRow { flags, name, event_type });
        let accessors = [
            (MethodSemanticsAttributes::ADD_ON, Some(def.adder)),
            (MethodSemanticsAttributes::REMOVE_ON, Some(def.remover)),
            (MethodSemanticsAttributes::FIRE, def.raiser),
        ];
        self.write_accessors(row.into(), &accessors);
        row
    }

    fn write_accessors(
        &mut self,
        association: md::HasSemantics,
        accessors: &[(MethodSemanticsAttributes, Option<MethodId>)],
    ) {
        for &(semantics, accessor) in accessors {
            if let Some(&method) = accessor.and_then(|accessor| self.method_rows.get(&accessor)) {
                self.module.metadata.add(md::MethodSemanticsRow { semantics, method, association });
            }
        }
    }
}

fn method_flags(c: &Compilation, method: MethodId) -> MethodAttributes {
    let def = &c[method];
    let has = |flag| def.flags.contains(flag);
    // Only a virtual method can fill the slot of an interface.
    let only_implements =
        !def.flags.is_virtual() && (has(MemberFlags::EXPLICIT_IMPLEMENTATION) || c.implements_interface(method));
    let is_virtual = def.flags.is_virtual() || only_implements;
    let is_final = is_virtual && (only_implements || has(MemberFlags::SEALED));
    let mut flags = MethodAttributes::from_bits_retain(access_bits(def.access));
    flags.set(MethodAttributes::STATIC, def.flags.is_static());
    flags.set(MethodAttributes::HIDE_BY_SIG, !has(MemberFlags::HIDE_BY_NAME));
    flags.set(MethodAttributes::VIRTUAL, is_virtual);
    flags.set(MethodAttributes::NEW_SLOT, is_virtual && !has(MemberFlags::OVERRIDE));
    flags.set(MethodAttributes::FINAL, is_final);
    flags.set(MethodAttributes::ABSTRACT, has(MemberFlags::ABSTRACT));
    flags.set(
        MethodAttributes::STRICT,
        is_virtual && !is_final && matches!(def.access, Access::Internal | Access::ProtectedAndInternal),
    );
    flags.set(MethodAttributes::SPECIAL_NAME, def.kind != MethodKind::Ordinary);
    flags.set(MethodAttributes::RT_SPECIAL_NAME, def.kind == MethodKind::Constructor);
    flags
}
