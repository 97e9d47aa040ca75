//! Importing the fields, methods, properties and events of a type. Private methods are left out.

use ferrule_metadata::{
    self as md, FieldAttributes, MethodAttributes, MethodSemanticsAttributes as Role, ParamAttributes, TypeSig,
};
use rustc_hash::FxHashMap;

use super::attributes::encoded_constant;
use super::types::Scope;
use super::{has_marker, marker};
use crate::*;

impl Compilation<'_> {
    pub(crate) fn import_members(&self, owner: TypeDefId) -> Vec<MemberId> {
        let Some((module, row)) = self.row_of(owner) else { return Vec::new() };
        let scope = Scope { module, type_params: &self[owner].generic_params, method_params: &[] };
        let mut importer =
            MemberImporter { c: self, scope, owner, row, members: Vec::new(), methods: FxHashMap::default() };
        self.read(module, importer.import_all());
        importer.members
    }
}

struct MemberImporter<'a> {
    c: &'a Compilation<'a>,
    scope: Scope<'a>,
    owner: TypeDefId,
    row: md::TypeDef<'a>,
    members: Vec<MemberId>,
    methods: FxHashMap<md::MethodDefId, MethodId>,
}

impl MemberImporter<'_> {
    fn import_all(&mut self) -> md::Result<()> {
        let (row, reader) = (self.row, self.row.module());
        for field in row.fields().filter(|field| !field.flags().contains(FieldAttributes::RT_SPECIAL_NAME)) {
            self.field(field)?;
        }
        let property_roles = row.properties().flat_map(|property| reader.accessors(property.id()));
        let roles = property_roles.chain(row.events().flat_map(|event| reader.accessors(event.id())));
        let accessors = roles.map(md::MethodSemantics::method).collect::<md::Result<rustc_hash::FxHashSet<_>>>()?;
        let has_extensions = has_marker(reader, row.id(), "ExtensionAttribute");
        for method in row.methods() {
            if access(method.flags().bits()) != Access::Private || method.name()? == ".ctor" {
                self.method(method, accessors.contains(&method.id()), has_extensions)?;
            }
        }
        let default_member = marker(reader, row.id(), "DefaultMemberAttribute")
            .map(md::CustomAttribute::first_string)
            .transpose()?
            .flatten();
        row.properties().try_for_each(|property| self.property(property, default_member.as_deref()))?;
        row.events().try_for_each(|event| self.event(event))
    }

    fn add(&mut self, member: MemberId, row: impl Into<md::HasCustomAttribute>) {
        self.members.push(member);
        if !self.c.header(member).flags.contains(MemberFlags::UNADORNED) {
            self.note_attributes(member.into(), row.into());
        }
    }

    fn adornment(&self, row: impl Into<md::HasCustomAttribute>) -> MemberFlags {
        if self.row.module().attributes(row).is_empty() { MemberFlags::UNADORNED } else { MemberFlags::empty() }
    }

    fn note_attributes(&self, owner: AttributeOwner, row: md::HasCustomAttribute) {
        if !self.row.module().attributes(row).is_empty() {
            self.c.imports.attribute_rows.insert(owner, (self.scope.module, row));
        }
    }

    fn field(&mut self, row: md::Field) -> md::Result<()> {
        let c = self.c;
        let Param { ty, ref_kind, modifiers, .. } = self.slot(self.scope, &row.sig()?);
        let mut flags = self.adornment(row.id());
        flags.set(MemberFlags::STATIC, row.flags().contains(FieldAttributes::STATIC));
        flags.set(MemberFlags::READ_ONLY, row.flags().contains(FieldAttributes::INIT_ONLY));
        flags.set(MemberFlags::UNSUPPORTED, ty == Type::ERROR || ref_kind.is_ref());
        flags.set(
            MemberFlags::VOLATILE,
            modifiers.iter().any(|modifier| c.is_named(modifier.ty, "System.Runtime.CompilerServices", "IsVolatile")),
        );
        let value = match ty {
            _ if row.flags().contains(FieldAttributes::LITERAL) => row.module().constant(row.id())?.map(Constant::from),
            Type::DECIMAL | Type::DATE_TIME if flags.contains(MemberFlags::STATIC | MemberFlags::READ_ONLY) => {
                encoded_constant(row.module(), row.id().into())
            }
            _ => None,
        };
        let constant = value.map(|value| c.known_constant(value));
        let buffer = self.fixed_buffer(row, ty);
        let (ty, fixed_length) = (buffer.map_or(ty, |(element, _)| element), buffer.map(|(_, length)| length));
        let def = FieldDef::new(c.name(row.name()?), self.owner, access(row.flags().bits()), flags, ty, Span::NONE);
        self.add(MemberId::Field(c.add_field(FieldDef { modifiers, constant, fixed_length, ..def })), row.id());
        Ok(())
    }

    /// The element type and length of a fixed-size buffer, whose own type is a nested struct around the first element.
    fn fixed_buffer(&self, row: md::Field, ty: Type) -> Option<(Type, ConstantId)> {
        let c = self.c;
        let (_, buffer) = c.row_of(c.def_of(ty).filter(|&def| c[def].enclosing() == Some(self.owner))?)?;
        let arguments = marker(row.module(), row.id(), "FixedBufferAttribute")?.arguments(&mut |_| None).ok()?.fixed;
        let length = Constant::integer(Type::I32, arguments.get(1)?.to_integer()?)?;
        Some((c.import_type(self.scope, &buffer.fields().next()?.sig().ok()?)?, c.known_constant(length)))
    }

    fn method(&mut self, row: md::MethodDef, is_accessor: bool, has_extensions: bool) -> md::Result<()> {
        let (c, sig, name) = (self.c, row.sig()?, row.name()?);
        let generic_params =
            c.import_generic_params(self.scope.module, row.generic_params(), &[], Some(self.scope.type_params))?;
        let scope = Scope { method_params: &generic_params, ..self.scope };
        let ret = self.slot(scope, &sig.ret);
        let mut params: Vec<_> = sig.params.iter().map(|param| self.slot(scope, param)).collect();
        let param_rows = || row.params().filter(|param| (1..=sig.params.len()).contains(&param.sequence().into()));
        for param in param_rows() {
            self.describe_param(&mut params[usize::from(param.sequence()) - 1], param)?;
        }

        let mut flags = method_flags(row.flags(), self.owner) | self.adornment(row.id());
        flags.set(MemberFlags::VARARG, sig.kind == md::CallKind::VarArg);
        flags.set(MemberFlags::UNSUPPORTED, params.iter().chain([&ret]).any(|param| param.ty == Type::ERROR));
        flags.set(MemberFlags::EXTENSION, has_extensions && has_marker(row.module(), row.id(), "ExtensionAttribute"));
        let mut def = MethodDef::new(c.name(name), self.owner, access(row.flags().bits()), flags, Span::NONE);
        if is_accessor {
            def.kind = MethodKind::Accessor;
        } else if row.flags().contains(MethodAttributes::SPECIAL_NAME | MethodAttributes::STATIC)
            && name.starts_with("op_")
        {
            def.kind = MethodKind::Operator;
        }
        let id = c.add_method(MethodDef { generic_params, params, ret, ..def });
        for param in param_rows().filter(|param| param.flags().contains(ParamAttributes::OPTIONAL)) {
            self.note_attributes(AttributeOwner::Param(id, param.sequence() - 1), param.id().into());
        }
        self.methods.insert(row.id(), id);
        self.add(MemberId::Method(id), row.id());
        Ok(())
    }

    /// A parameter, return or field type with its modifiers. What cannot be expressed is `Type::ERROR`.
    fn slot(&self, scope: Scope, mut sig: &TypeSig) -> Param {
        let mut param = Param::returning(Type::ERROR);
        loop {
            match sig {
                TypeSig::Modified { required, modifier, inner } => {
                    let Some(ty) = self.c.import_token(scope, *modifier) else { return param };
                    param.modifiers.push(Modifier { required: *required, ty, after_ref: param.ref_kind.is_ref() });
                    sig = inner;
                }
                TypeSig::ByRef(inner) if !param.ref_kind.is_ref() => (param.ref_kind, sig) = (RefKind::Ref, inner),
                _ => return Param { ty: self.c.import_type(scope, sig).unwrap_or(Type::ERROR), ..param },
            }
        }
    }

    fn describe_param(&self, param: &mut Param, row: md::Param) -> md::Result<()> {
        let reader = row.module();
        param.name = self.c.name(row.name()?);
        if param.ref_kind.is_ref() && row.flags() & (ParamAttributes::IN | ParamAttributes::OUT) == ParamAttributes::OUT
        {
            param.ref_kind = RefKind::Out;
        }
        param.is_params = self.c.is_array(param.ty) && has_marker(reader, row.id(), "ParamArrayAttribute");
        if row.flags().contains(ParamAttributes::OPTIONAL) {
            let value =
                reader.constant(row.id())?.map(Constant::from).or_else(|| encoded_constant(reader, row.id().into()));
            param.lacks_value = value.is_none();
            param.default = Some(self.c.known_constant(value.unwrap_or(Constant::Null)));
        }
        Ok(())
    }

    fn accessor(&self, association: impl Into<md::HasSemantics>, role: Role) -> Option<MethodId> {
        let row = self.row.module().accessors(association).find(|row| row.semantics().contains(role))?;
        self.methods.get(&row.method().ok()?).copied()
    }

    fn property(&mut self, row: md::Property, default_member: Option<&str>) -> md::Result<()> {
        let c = self.c;
        let (getter, setter) = (self.accessor(row.id(), Role::GETTER), self.accessor(row.id(), Role::SETTER));
        let (ty, params) = match (getter, setter.and_then(|setter| c[setter].params.split_last())) {
            (Some(getter), _) => (c[getter].ret.ty, c[getter].params.clone()),
            (None, Some((value, params))) => (value.ty, params.to_vec()),
            (None, None) => return Ok(()),
        };
        let Some(widest) = getter.into_iter().chain(setter).map(|id| &c[id]).max_by_key(|def| def.access) else {
            return Ok(());
        };
        let (name, owner, access) = (row.name()?, self.owner, widest.access);
        let mut flags = (widest.flags - MemberFlags::UNADORNED) | self.adornment(row.id());
        flags.set(MemberFlags::DEFAULT, default_member == Some(name));
        flags.set(MemberFlags::WITH_EVENTS, setter.is_some() && flags.is_virtual() && self.is_with_events(name));
        let def =
            PropertyDef { name: c.name(name), owner, access, flags, ty, params, getter, setter, span: Span::NONE };
        self.add(MemberId::Property(c.add_property(def)), row.id());
        Ok(())
    }

    /// Visual Basic marks the field behind a `WithEvents` property with the property's name.
    fn is_with_events(&self, property: &str) -> bool {
        let fields =
            self.row.fields().filter(|field| field.name().is_ok_and(|name| name.strip_prefix('_') == Some(property)));
        fields.into_iter().any(|field| has_marker(field.module(), field.id(), "AccessedThroughPropertyAttribute"))
    }

    fn event(&mut self, row: md::Event) -> md::Result<()> {
        let c = self.c;
        let (Some(adder), Some(remover)) =
            (self.accessor(row.id(), Role::ADD_ON), self.accessor(row.id(), Role::REMOVE_ON))
        else {
            return Ok(());
        };
        let MethodDef { access, flags, owner, ref params, .. } = c[adder];
        let [Param { ty, .. }] = params[..] else { return Ok(()) };
        let raiser = self.accessor(row.id(), Role::FIRE);
        let def = EventDef {
            name: c.name(row.name()?),
            owner,
            access,
            flags: flags - MemberFlags::UNADORNED,
            ty,
            adder,
            remover,
            raiser,
            field: None,
            span: Span::NONE,
        };
        self.add(MemberId::Event(c.add_event(def)), row.id());
        Ok(())
    }
}

/// The access in the flags of a field or method, which encode it alike.
fn access(flags: u16) -> Access {
    match MethodAttributes::from_bits_retain(flags).access() {
        MethodAttributes::PUBLIC => Access::Public,
        MethodAttributes::FAM_OR_ASSEM => Access::ProtectedOrInternal,
        MethodAttributes::FAMILY => Access::Protected,
        MethodAttributes::ASSEMBLY => Access::Internal,
        MethodAttributes::FAM_AND_ASSEM => Access::ProtectedAndInternal,
        _ => Access::Private,
    }
}

fn method_flags(attributes: MethodAttributes, owner: TypeDefId) -> MemberFlags {
    let has = |bits| attributes.contains(bits);
    let is_override = has(MethodAttributes::VIRTUAL) && !has(MethodAttributes::NEW_SLOT) && owner != TypeDefId::OBJECT;
    let is_overridable = has(MethodAttributes::VIRTUAL) && !has(MethodAttributes::FINAL);
    let mut flags = MemberFlags::empty();
    flags.set(MemberFlags::STATIC, has(MethodAttributes::STATIC));
    flags.set(MemberFlags::ABSTRACT, has(MethodAttributes::ABSTRACT));
    flags.set(MemberFlags::OVERRIDE, is_override);
    flags.set(MemberFlags::SEALED, is_override && !is_overridable);
    flags.set(MemberFlags::VIRTUAL, is_overridable && !is_override && !has(MethodAttributes::ABSTRACT));
    flags.set(MemberFlags::HIDE_BY_NAME, !has(MethodAttributes::HIDE_BY_SIG));
    flags
}
