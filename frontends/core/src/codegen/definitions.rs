//! The rows of a type: its flags, bases, generic parameters and overrides.

use ferrule_metadata::{self as md, GenericParamAttributes, TypeAttributes};

use super::attributes::COMPILER_SERVICES;
use super::references::namespace_of;
use super::signatures::Scope;
use super::{Program, Writer, fields_among, methods_among};
use crate::{
    Access, AttributeOwner, Constant, GenericParamId, MemberFlags, MemberId, Method, MethodId, Type, TypeDefId,
    TypeDefKind, TypeFlags, Variance,
};

impl Writer<'_> {
    /// Adds a type that has no symbol. The fields and methods added next are its own.
    pub(super) fn add_plain_type(
        &mut self,
        flags: TypeAttributes,
        name: &str,
        extends: Option<md::TypeDefOrRef>,
    ) -> md::TypeDefId {
        self.add_type_row(flags, "", name, extends)
    }

    fn add_type_row(
        &mut self,
        flags: TypeAttributes,
        namespace: &str,
        name: &str,
        extends: Option<md::TypeDefOrRef>,
    ) -> md::TypeDefId {
        let metadata = &mut self.module.metadata;
        let (field_list, method_list) =
            (metadata.next_id::<md::FieldId>().into(), metadata.next_id::<md::MethodDefId>().into());
        let row = md::TypeDefRow {
            flags,
            name: metadata.string(name),
            namespace: metadata.string(namespace),
            extends,
            field_list,
            method_list,
        };
        metadata.add(row)
    }

    pub(super) fn write_type(&mut self, def: TypeDefId, program: &mut Program) {
        let (c, scope) = (self.c, Scope::of_type(self.c, def));
        let members = program.members.remove(&def).unwrap_or_default();
        let row = self.module.metadata.next_id::<md::TypeDefId>();
        let is_empty = fields_among(&members).all(|field| c[field].flags.is_static());
        let flags = self.apply_type_attributes(def, row, type_flags(&c[def]), is_empty);
        let extends = c.bases(def).class.map(|base| self.type_token(base, scope));
        self.add_type_row(flags, namespace_of(c, def), &c.metadata_name(def), extends);
        if let Some(md::TypeDefOrRef::TypeDef(enclosing)) = c[def].enclosing().map(|outer| self.definition_token(outer))
        {
            self.module.metadata.add(md::NestedClassRow { nested: row, enclosing });
        }
        let is_lowered = program.lowered_types.contains(&def);
        for interface in if is_lowered { c.bases(def).interfaces.clone() } else { c.emitted_interfaces(def) } {
            let interface = self.type_token(interface, scope);
            self.module.metadata.add(md::InterfaceImplRow { class: row, interface });
        }
        self.write_generic_params(row.into(), &c[def].generic_params, scope);
        self.write_members(def, row, &members, program);
        let lowered =
            methods_among(&members).filter_map(|method| Some((method, *program.implementations.get(&method)?)));
        for (body, declaration) in c.slots(def).method_impls.iter().copied().chain(lowered) {
            self.write_override(row, body, declaration, scope);
        }
        self.mark_type(def, row, &members);
    }

    fn write_override(&mut self, class: md::TypeDefId, body: MethodId, declaration: Method, scope: Scope) {
        let Some(&body) = self.method_rows.get(&body) else { return };
        let declaration = self.method_token(declaration, scope);
        self.module.metadata.add(md::MethodImplRow { class, body: body.into(), declaration });
    }

    /// Adds the attributes by which other compilers recognise what the source said with keywords.
    fn mark_type(&mut self, def: TypeDefId, row: md::TypeDefId, members: &[MemberId]) {
        let c = self.c;
        let with_flag =
            |flag| members.iter().map(|&member| c.header(member)).find(|header| header.flags.contains(flag));
        if c[def].flags.contains(TypeFlags::COMPILER_GENERATED) {
            self.mark_generated(row.into());
        }
        let is_extension = |method: MethodId| c[method].flags.is_static() && c.is_extension(method);
        if methods_among(members).any(is_extension) {
            self.has_extension_methods = true;
            self.add_marker_once(AttributeOwner::Type(def), row.into(), COMPILER_SERVICES, "ExtensionAttribute", &[]);
        }
        if let Some(indexer) = with_flag(MemberFlags::DEFAULT)
            .filter(|header| !header.flags.contains(MemberFlags::EXPLICIT_IMPLEMENTATION))
        {
            let name = [Constant::string(c.text(indexer.name))];
            self.add_marker_once(
                AttributeOwner::Type(def),
                row.into(),
                "System.Reflection",
                "DefaultMemberAttribute",
                &name,
            );
        }
    }

    pub(super) fn write_generic_params(&mut self, owner: md::TypeOrMethodDef, params: &[GenericParamId], scope: Scope) {
        let c = self.c;
        for (&param, number) in params.iter().zip(0..) {
            let constraints = c.constraints(param);
            let mut flags = match c[param].variance {
                Variance::Covariant => GenericParamAttributes::COVARIANT,
                Variance::Contravariant => GenericParamAttributes::CONTRAVARIANT,
                Variance::Invariant => GenericParamAttributes::empty(),
            };
            flags.set(GenericParamAttributes::REFERENCE_TYPE, constraints.reference_type);
            flags.set(GenericParamAttributes::VALUE_TYPE, constraints.value_type);
            flags.set(GenericParamAttributes::DEFAULT_CONSTRUCTOR, constraints.constructor || constraints.value_type);
            let name = self.module.metadata.string(c.text(c[param].name));
            let row = self.module.metadata.add(md::GenericParamRow { number, flags, owner, name });
            let implied =
                (constraints.value_type && !constraints.types.contains(&Type::VALUE_TYPE)).then_some(Type::VALUE_TYPE);
            for ty in constraints.types.iter().copied().chain(implied) {
                let constraint = self.type_token(ty, scope);
                self.module.metadata.add(md::GenericParamConstraintRow { owner: row, constraint });
            }
            self.write_attributes(AttributeOwner::GenericParam(param), row.into());
        }
    }
}

fn type_flags(def: &crate::TypeDef) -> TypeAttributes {
    let mut flags = match (def.access, def.enclosing()) {
        (Access::Public, None) => TypeAttributes::PUBLIC,
        (_, None) => TypeAttributes::NOT_PUBLIC,
        (Access::Public, _) => TypeAttributes::NESTED_PUBLIC,
        (Access::Private, _) => TypeAttributes::NESTED_PRIVATE,
        (Access::Protected, _) => TypeAttributes::NESTED_FAMILY,
        (Access::Internal, _) => TypeAttributes::NESTED_ASSEMBLY,
        (Access::ProtectedAndInternal, _) => TypeAttributes::NESTED_FAM_AND_ASSEM,
        (Access::ProtectedOrInternal, _) => TypeAttributes::NESTED_FAM_OR_ASSEM,
    };
    flags.set(TypeAttributes::ABSTRACT, def.flags.contains(TypeFlags::ABSTRACT));
    flags.set(TypeAttributes::SEALED, def.flags.intersects(TypeFlags::SEALED | TypeFlags::MODULE));
    flags.set(TypeAttributes::SERIALIZABLE, def.flags.contains(TypeFlags::SERIALIZABLE));
    flags.set(TypeAttributes::BEFORE_FIELD_INIT, def.flags.contains(TypeFlags::BEFORE_FIELD_INIT));
    flags
        | match def.kind {
            TypeDefKind::Class => TypeAttributes::empty(),
            TypeDefKind::Struct => TypeAttributes::SEALED | TypeAttributes::SEQUENTIAL_LAYOUT,
            TypeDefKind::Interface => TypeAttributes::INTERFACE | TypeAttributes::ABSTRACT,
            TypeDefKind::Enum | TypeDefKind::Delegate => TypeAttributes::SEALED,
        }
}
