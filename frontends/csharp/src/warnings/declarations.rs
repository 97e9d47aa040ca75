//! Declarations that are valid, but do less than they seem to.

use ferrule_core::*;

use super::warn;
use crate::DIALECT;

/// Warns about a type and its members.
pub fn check_type(c: &Compilation, def: TypeDefId) {
    check_equality(c, def);
    if let Some(outer) = c[def].enclosing() {
        check_type_parameters(c, c[def].own_generic_params(), outer);
    }
    let is_sealed_class = c[def].kind == TypeDefKind::Class && c[def].flags & TypeFlags::STATIC == TypeFlags::SEALED;
    for &id in c.members(def) {
        let (header, member) = (c.header(id), c.self_member(id));
        let kind = member.as_method().map(|method| c[method.def].kind);
        if kind == Some(MethodKind::Accessor) || header.flags.contains(MemberFlags::COMPILER_GENERATED) {
            continue;
        }
        if let MemberId::Method(method) = id {
            check_type_parameters(c, &c[method].generic_params, def);
        }
        let shown = || c.display_member(member, &DIALECT);
        let is_protected = matches!(header.access, Access::Protected | Access::ProtectedOrInternal);
        if is_sealed_class && is_protected && !header.flags.contains(MemberFlags::OVERRIDE) {
            warn(c, 628, header.span, format!("'{}' is a new protected member of a sealed class", shown()));
        }
        let says_new = header.flags.contains(MemberFlags::NEW);
        if says_new || c[def].kind == TypeDefKind::Interface {
            match (says_new, hides(c, member)) {
                (true, false) => {
                    warn(c, 109, header.span, format!("'{}' hides nothing, so it needs no 'new'", shown()))
                }
                (false, true) => {
                    warn(c, 108, header.span, format!("'{}' hides an inherited member; say so with 'new'", shown()))
                }
                _ => {}
            }
        }
    }
}

fn check_type_parameters(c: &Compilation, params: &[GenericParamId], outer: TypeDefId) {
    for GenericParam { name, span, .. } in params.iter().map(|&param| &c[param]) {
        if c[outer].generic_params.iter().any(|&other| c[other].name == *name) {
            warn(c, 693, *span, format!("The type parameter '{}' hides that of the enclosing type", c.text(*name)));
        }
    }
}

/// Whether an inherited member or nested type has the same name, and is no mere overload.
fn hides(c: &Compilation, member: Member) -> bool {
    let (header, owner) = (c.header(member.id()), member.owner());
    let options = LookupOptions::new(Case::Sensitive, Some(header.owner));
    let is_hidden = |&other: &Member| {
        let is_free =
            c.is_interface(owner) && other.owner() == Type::OBJECT && !header.flags.contains(MemberFlags::NEW);
        !is_free && !c.only_overloads(member, other, &options)
    };
    let interfaces = c.all_interfaces(owner).iter().copied().filter(|_| c.is_interface(owner));
    c.base_type(owner).into_iter().chain(interfaces).any(|base| {
        let nested = c.lookup_nested_type(base, header.name, 0, Case::Sensitive, Some(header.owner)).0;
        let inherited = match header.flags.contains(MemberFlags::DEFAULT) {
            true => c.lookup_indexers(base, &options),
            false => c.lookup_members(base, header.name, &options),
        };
        matches!(nested, TypeLookup::Found(_)) || inherited.members.iter().any(is_hidden)
    })
}

/// `==`, `Equals` and `GetHashCode` must agree, so whoever writes one owes the next.
fn check_equality(c: &Compilation, def: TypeDefId) {
    let ty = c.self_type(def);
    let overrides = |name, params: &[Type]| {
        c.well_known_method(ty, name, params).is_some_and(|method| c[method.def].flags.contains(MemberFlags::OVERRIDE))
    };
    let has_operator = c.methods_named(ty, "op_Equality").iter().any(|it| c[it.def].kind == MethodKind::Operator);
    let (has_equals, has_hash) = (overrides("Equals", &[Type::OBJECT]), overrides("GetHashCode", &[]));
    let faults = [
        (659, has_equals && !has_hash, "overrides Equals but not GetHashCode"),
        (660, has_operator && !has_equals, "defines operator == but does not override Equals"),
        (661, has_operator && !has_hash, "defines operator == but does not override GetHashCode"),
    ];
    for (code, _, fault) in faults.into_iter().filter(|fault| fault.1) {
        warn(c, code, c[def].span, format!("'{}' {fault}", c.display(ty, &DIALECT)));
    }
}
