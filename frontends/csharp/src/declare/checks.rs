//! Checks of declarations that need other members, constraints or attributes.

use ferrule_core::*;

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
    let mut headers = c.def_of(interface).into_iter().flat_map(|def| c.members(def)).map(|&other| c.header(other));
    let name = headers
        .find(|other| is_indexer && other.flags.contains(MemberFlags::DEFAULT))
        .map_or(name, |indexer| indexer.name);
    let found =
        c.find_interface_member(interface, name, member, Case::Sensitive).ok_or((539, "it has no such member"))?;
    for pair in methods_of(c, member).into_iter().zip(methods_of(c, found.id())) {
        match pair {
            (Some(body), Some(declaration)) => {
                c.add_explicit_implementation(body, Method::new(declaration, found.owner()))
            }
            (Some(_), None) => return Err((550, "it adds an accessor")),
            (None, Some(_)) => return Err((551, "an accessor is missing")),
            (None, None) => {}
        }
    }
    Ok(())
}

fn methods_of(c: &Compilation, member: MemberId) -> [Option<MethodId>; 2] {
    match member {
        MemberId::Method(method) => [Some(method), None],
        MemberId::Property(property) => [c[property].getter, c[property].setter],
        MemberId::Event(event) => [Some(c[event].adder), Some(c[event].remover)],
        MemberId::Field(_) => [None; 2],
    }
}

pub fn check_signatures(c: &Compilation, program: &Program, tables: &Tables) {
    for source in &program.types {
        let mut resolver = Resolver::new(c, program, source.parts[0].site);
        for &member in c.members(source.def) {
            match member {
                MemberId::Field(field) => check_field(&mut resolver, &c[field]),
                MemberId::Method(method) => check_method(&mut resolver, method, tables),
                MemberId::Property(_) | MemberId::Event(_) => {}
            }
        }
        resolver.finish();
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
    if field.flags.contains(MemberFlags::VOLATILE) && !is_atomic() {
        error!(resolver, 677, field.span, "A volatile field cannot be of the type '{}'", resolver.show(ty));
    } else if c.is_restricted(ty) {
        error!(resolver, 610, field.span, "Field or property cannot be of type '{}'", resolver.show(ty));
    } else if let Some(pointee) = c.pointee(ty) {
        resolver.require_unmanaged(pointee, field.span);
    }
}

fn check_method(resolver: &mut Resolver, method: MethodId, tables: &Tables) {
    let (c, def) = (resolver.c, &resolver.c[method]);
    for pointee in def.params.iter().chain([&def.ret]).filter_map(|param| c.pointee(param.ty)) {
        resolver.require_unmanaged(pointee, def.span);
    }
    let owner = AttributeOwner::Method(method);
    let is_extern = tables.extern_methods.contains(&method);
    let (code, problem) = if c.source_attributes(owner).is_empty() {
        if is_extern {
            resolver.warn(
                626,
                def.span,
                format!("'{}' is marked external and has no attributes on it", c.text(def.name)),
            );
        }
        return;
    } else if c.has_attribute(owner, "System.Runtime.InteropServices", "DllImportAttribute")
        && !(is_extern && def.flags.is_static())
    {
        (601, "has the DllImport attribute, so it must be static and extern")
    } else if !c.has_attribute(owner, "System.Diagnostics", "ConditionalAttribute") {
        return;
    } else if c[def.owner].kind == TypeDefKind::Interface {
        (582, "is an interface member, so it cannot be conditional")
    } else if def.kind != MethodKind::Ordinary || def.flags.contains(MemberFlags::EXPLICIT_IMPLEMENTATION) {
        (577, "is not an ordinary method, so it cannot be conditional")
    } else if def.flags.contains(MemberFlags::OVERRIDE) {
        (243, "is an override, so it cannot be conditional")
    } else if def.ret.ty != Type::VOID {
        (578, "returns a value, so it cannot be conditional")
    } else if def.params.iter().any(|param| param.ref_kind == RefKind::Out) {
        (685, "has an out parameter, so it cannot be conditional")
    } else {
        return;
    };
    error!(resolver, code, def.span, "'{}' {problem}", resolver.show_declared(MemberId::Method(method)));
}
