//! Checks of declarations that need other members, constraints or attributes.

use ferrule_core::*;
use ferrule_csharp_syntax::ast;
use rayon::prelude::*;

use super::attribute_rules;
use crate::program::{Program, Tables};
use crate::resolve::Resolver;

pub fn link_explicit_implementations(c: &Compilation, program: &Program, tables: &Tables) {
    for &(site, member, interface, name) in
        tables.explicit_implementations.iter().filter(|entry| entry.2 != Type::ERROR)
    {
        let mut resolver = Resolver::new(c, program, site);
        if let Err((code, problem)) = link(c, member, interface, name) {
            let (member, span, interface) =
                (resolver.show_declared(member), c.header(member).span, resolver.show(interface));
            error!(resolver, code, span, "'{member}' cannot implement a member of '{interface}': {problem}");
        }
        resolver.finish();
    }
}

fn link(c: &Compilation, member: MemberId, interface: Type, name: Name) -> Result<(), (u16, &'static str)> {
    let owner = c.header(member).owner;
    if !c.is_interface(interface) {
        return Err((538, "that is not an interface"));
    }
    if !c
        .bases(owner)
        .interfaces
        .iter()
        .any(|&listed| listed == interface || c.all_interfaces(listed).contains(&interface))
    {
        return Err((540, "the containing type does not implement that interface"));
    }
    // An indexer is matched whatever `IndexerName` calls it.
    let is_indexer = matches!(member, MemberId::Property(property) if !c[property].params.is_empty());
    let mut headers = c
        .def_of(interface)
        .filter(|_| is_indexer)
        .into_iter()
        .flat_map(|def| c.members(def))
        .map(|&other| c.header(other));
    let name = headers.find(|other| other.flags.contains(MemberFlags::DEFAULT)).map_or(name, |indexer| indexer.name);
    let found =
        c.find_interface_member(interface, name, member, Case::Sensitive).ok_or((539, "it has no such member"))?;
    if let (MemberId::Method(own), MemberId::Method(other)) = (member, found.id()) {
        let has_params = |method: MethodId| c[method].params.last().is_some_and(|last| last.is_params);
        if c[other].kind == MethodKind::Accessor {
            return Err((683, "that is an accessor"));
        } else if has_params(own) && !has_params(other) {
            return Err((466, "it has a params array where the interface has none"));
        }
    }
    for pair in c.methods_of(c.self_member(member)).into_iter().zip(c.methods_of(found)) {
        match pair {
            (Some(body), Some(declaration)) => c.add_explicit_implementation(body.def, declaration),
            (Some(_), None) => return Err((550, "it adds an accessor")),
            (None, Some(_)) => return Err((551, "an accessor is missing")),
            (None, None) => {}
        }
    }
    Ok(())
}

pub fn check_signatures(c: &Compilation, program: &Program, tables: &Tables) {
    let inactive = tables.inactive_attributes.get().into_iter().flatten();
    c.check_attribute_usage(inactive.map(|(&owner, attributes)| (owner, &attributes[..])));
    for list in &tables.attributes {
        let mut resolver = Resolver::new(c, program, list.site);
        (resolver.checks_uses, resolver.users[0]) = (true, Some(list.targets[0].1));
        list.targets.iter().for_each(|&(_, owner)| attribute_rules::check(&mut resolver, tables, owner));
        resolver.finish();
    }
    program.types.par_iter().for_each(|source| {
        let mut resolver = Resolver::new(c, program, source.parts[0].site);
        resolver.checks_uses = true;
        check_type(&mut resolver, source.def);
        crate::warnings::check_type(c, source.def);
        let is_explicit = attribute_rules::has_explicit_layout(c, source.def);
        for &member in c.members(source.def) {
            resolver.users[0] = Some(member.into());
            match member {
                MemberId::Field(field)
                    if is_explicit && !c[field].flags.is_static() && !attribute_rules::has_offset(c, field) =>
                {
                    error!(
                        resolver,
                        625,
                        c[field].span,
                        "An instance field of a type with explicit layout must have a FieldOffset attribute"
                    );
                }
                MemberId::Field(field) => check_field(&mut resolver, &c[field]),
                MemberId::Method(method) => check_method(&mut resolver, method, tables),
                MemberId::Property(property) => {
                    check_reserved_names(&mut resolver, property);
                    check_mention(&mut resolver, c[property].ty, c[property].span);
                    c[property].params.iter().for_each(|param| check_mention(&mut resolver, param.ty, param.span));
                }
                MemberId::Event(event) => check_mention(&mut resolver, c[event].ty, c[event].span),
            }
        }
        resolver.finish();
    });
}

/// The checks that a type named in a body gets at once, but one in a signature only now.
fn check_mention(resolver: &mut Resolver, ty: Type, span: Span) {
    let c = resolver.c;
    match c.kind(ty) {
        _ if ty.primitive_size().is_some() => {}
        TypeKind::Named(def, arguments) => {
            resolver.check_obsolete(AttributeOwner::Type(def), span, |resolver| resolver.show(ty));
            c.types(arguments).iter().for_each(|&argument| check_mention(resolver, argument, span));
        }
        TypeKind::Array(element, _) => check_mention(resolver, element, span),
        TypeKind::Pointer(pointee) => {
            resolver.require_unmanaged(pointee, span);
            check_mention(resolver, pointee, span);
        }
        TypeKind::Param(_) | TypeKind::Null | TypeKind::Error => {}
    }
}

fn check_type(resolver: &mut Resolver, id: TypeDefId) {
    let (c, def) = (resolver.c, &resolver.c[id]);
    let bases = c.bases(id);
    bases.class.iter().chain(&bases.interfaces).for_each(|&base| check_mention(resolver, base, def.span));
    check_constraints(resolver, def.own_generic_params());
    let mut members = c.members(id).iter().map(|&member| c.header(member));
    let is_type_param = |name| def.own_generic_params().iter().any(|&param| c[param].name == name);
    if let Some(clash) = members.clone().find(|member| is_type_param(member.name)) {
        error!(
            resolver,
            102,
            clash.span,
            "The type '{}' already contains a definition for '{}'",
            resolver.show_def(id),
            c.text(clash.name)
        );
    }
    let is_indexer = |member: &MemberHeader| member.flags.contains(MemberFlags::DEFAULT);
    if let Some(first) = members.find(is_indexer)
        && let Some(other) = members.find(|other| is_indexer(other) && other.name != first.name)
    {
        error!(
            resolver,
            668,
            other.span,
            "Two indexers have different names; every indexer of a type must have the same IndexerName"
        );
    }
    // The core reports a namespace that has types.
    if let Container::Namespace(namespace) = def.container
        && def.arity == 0
        && let Some(twin) = c.child_namespace(namespace, def.name, Case::Sensitive)
        && !c.has_source_types(twin)
        && resolver.program.scopes.iter().any(|scope| scope.namespace == twin)
    {
        error!(resolver, 101, def.span, "'{}' is already the name of a namespace", c.full_name(id));
    }
}

/// A property reserves the signatures of both accessors, even if it has only one.
fn check_reserved_names(resolver: &mut Resolver, property: PropertyId) {
    let (c, def) = (resolver.c, &resolver.c[property]);
    let (prefix, value) = match (def.getter, def.setter) {
        (None, Some(_)) => ("get_", None),
        (Some(_), None) => ("set_", Some(def.ty)),
        _ => return,
    };
    let (owner, name) = (c.self_type(def.owner), format!("{prefix}{}", c.text(def.name)));
    let params: Vec<_> = def.params.iter().map(|param| param.ty).chain(value).collect();
    if c.well_known_method(owner, &name, &params).is_some_and(|it| c[it.def].kind == MethodKind::Ordinary) {
        error!(
            resolver,
            82,
            def.span,
            "Type '{}' already reserves a member called '{name}' with the same parameter types",
            resolver.show(owner)
        );
    }
}

fn check_constraints(resolver: &mut Resolver, params: &[GenericParamId]) {
    let c = resolver.c;
    for &param in params {
        c.constraints(param).types.iter().for_each(|&ty| check_mention(resolver, ty, c[param].span));
        let classes = || {
            c.constraints(param)
                .types
                .iter()
                .filter(|&&ty| !c.is_interface(ty))
                .filter_map(|&ty| if c.is_type_param(ty) { c.base_type(ty) } else { Some(ty) })
        };
        let is_value = c.constraints(param).value_type.then_some(Type::VALUE_TYPE);
        let is_unrelated = |&(a, b): &(Type, Type)| !c.is_subtype(a, b) && !c.is_subtype(b, a);
        if let Some((a, b)) = classes().chain(is_value).flat_map(|a| classes().map(move |b| (a, b))).find(is_unrelated)
        {
            let (name, a, b) = (c.text(c[param].name), resolver.show(a), resolver.show(b));
            error!(
                resolver,
                455, c[param].span, "Type parameter '{name}' inherits conflicting constraints '{a}' and '{b}'"
            );
        }
    }
}

fn check_field(resolver: &mut Resolver, field: &FieldDef) {
    let (c, ty) = (resolver.c, field.ty);
    let is_atomic = || {
        let is_small = c.strip_enum(ty).primitive_size().is_some_and(|size| size <= 4);
        is_small
            || c.is_reference_type(ty)
            || c.is_pointer(ty)
            || matches!(ty, Type::INTPTR | Type::UINTPTR | Type::ERROR)
    };
    let buffer_size = || Some(c.constant(field.fixed_length?)?.as_integer()? * i128::from(ty.primitive_size()?));
    if field.flags.contains(MemberFlags::VOLATILE) && !is_atomic() {
        error!(resolver, 677, field.span, "A volatile field cannot be of the type '{}'", resolver.show(ty));
    } else if c.is_restricted(ty) {
        error!(resolver, 610, field.span, "Field or property cannot be of type '{}'", resolver.show(ty));
    } else if buffer_size().is_some_and(|size| size > i128::from(i32::MAX)) {
        error!(resolver, 1664, field.span, "This fixed size buffer is too big");
    } else if !field.flags.contains(MemberFlags::COMPILER_GENERATED) {
        check_mention(resolver, ty, field.span);
    }
}

fn check_method(resolver: &mut Resolver, method: MethodId, tables: &Tables) {
    let (c, def) = (resolver.c, &resolver.c[method]);
    for param in def.params.iter().chain([&def.ret]).filter(|_| def.kind != MethodKind::Accessor) {
        check_mention(resolver, param.ty, param.span.or(def.span));
        if param.ref_kind.is_ref() && c.is_restricted(param.ty) {
            error!(
                resolver,
                1601,
                param.span.or(def.span),
                "Cannot make a reference to a variable of type '{}'",
                resolver.show(param.ty)
            );
        }
    }
    check_constraints(resolver, &def.generic_params);
    if c.is_restricted(def.ret.ty) && def.kind != MethodKind::Accessor && !c.is_restricted(c.self_type(def.owner)) {
        error!(resolver, 1599, def.span, "A method cannot return '{}'", resolver.show(def.ret.ty));
    }
    if tables.extern_methods.contains(&method) && c.source_attributes(AttributeOwner::Method(method)).is_empty() {
        resolver.warn(626, def.span, format!("'{}' is marked external and has no attributes on it", c.text(def.name)));
    }
    if def.owner != TypeDefId::OBJECT
        && def.flags.contains(MemberFlags::OVERRIDE)
        && def.params.is_empty()
        && c.text(def.name) == "Finalize"
        && let Implementation::Source(key) = def.implementation
        && !matches!(tables.functions[key as usize].kind, ast::MethodKind::Finalizer)
        && c.original_definition(Member::Method(c.self_method(method))).owner() == Type::OBJECT
    {
        error!(resolver, 249, def.span, "Do not override object.Finalize; provide a destructor");
    }
}
