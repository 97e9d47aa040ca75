//! Which modifiers a declaration may have, and what they mean.

use ferrule_core::*;
use ferrule_csharp_syntax::ast::{self, Ident, Modifiers};

use super::types::kind_of;
use crate::program::{SourceType, TypePart};
use crate::resolve::Resolver;

pub const ACCESS: Modifiers =
    Modifiers::PUBLIC.union(Modifiers::PROTECTED).union(Modifiers::INTERNAL).union(Modifiers::PRIVATE);
pub const DISPATCH: Modifiers =
    Modifiers::VIRTUAL.union(Modifiers::OVERRIDE).union(Modifiers::ABSTRACT).union(Modifiers::SEALED);

/// `None` for no access modifier, or for a combination that means nothing.
pub fn access(modifiers: Modifiers) -> Option<Access> {
    Some(match modifiers & ACCESS {
        Modifiers::PUBLIC => Access::Public,
        Modifiers::PROTECTED => Access::Protected,
        Modifiers::INTERNAL => Access::Internal,
        Modifiers::PRIVATE => Access::Private,
        both if both == Modifiers::PROTECTED | Modifiers::INTERNAL => Access::ProtectedOrInternal,
        both if both == Modifiers::PROTECTED | Modifiers::PRIVATE => Access::ProtectedAndInternal,
        _ => return None,
    })
}

pub fn flags(modifiers: Modifiers) -> MemberFlags {
    let meanings = [
        (Modifiers::STATIC, MemberFlags::STATIC),
        (Modifiers::VIRTUAL, MemberFlags::VIRTUAL),
        (Modifiers::ABSTRACT, MemberFlags::ABSTRACT),
        (Modifiers::OVERRIDE, MemberFlags::OVERRIDE),
        (Modifiers::SEALED, MemberFlags::SEALED),
        (Modifiers::NEW, MemberFlags::NEW),
        (Modifiers::READONLY, MemberFlags::READ_ONLY),
        (Modifiers::VOLATILE, MemberFlags::VOLATILE),
    ];
    meanings.into_iter().filter(|meaning| modifiers.contains(meaning.0)).map(|meaning| meaning.1).collect()
}

/// Reports the modifiers that are not `allowed`, and returns the others.
pub fn keep_allowed(resolver: &mut Resolver, modifiers: Modifiers, allowed: Modifiers, span: ast::Span) -> Modifiers {
    for (name, modifier) in (modifiers - allowed).iter_names() {
        let code = if modifier == Modifiers::PARTIAL { 267 } else { 106 };
        error!(resolver, code, span, "The modifier '{}' is not valid for this item", name.to_lowercase());
    }
    let kept = modifiers & allowed;
    if kept.intersects(ACCESS) && access(kept).is_none() {
        error!(resolver, 107, span, "More than one protection modifier");
    }
    if kept.contains(Modifiers::UNSAFE) {
        resolver.enter_unsafe(span);
    }
    kept
}

/// Checks the combination on a member of `owner`. What would only cause further errors is dropped.
pub fn check_member(resolver: &mut Resolver, owner: TypeDefId, modifiers: Modifiers, name: Ident) -> Modifiers {
    let owner = &resolver.c[owner];
    let has = |wanted| modifiers.contains(wanted);
    let is_dispatched = modifiers.intersects(DISPATCH - Modifiers::SEALED);
    let is_static_class = owner.flags.contains(TypeFlags::STATIC);
    let is_protected = has(Modifiers::PROTECTED) && !has(Modifiers::OVERRIDE);
    let (code, problem) = if has(Modifiers::STATIC) && is_dispatched {
        (112, "is static, so it cannot be marked as override, virtual or abstract")
    } else if has(Modifiers::OVERRIDE) && modifiers.intersects(Modifiers::NEW | Modifiers::VIRTUAL) {
        (113, "is marked as override, so it cannot be marked as new or virtual")
    } else if is_dispatched && access(modifiers).is_none_or(|access| access == Access::Private) {
        (621, "is virtual or abstract, so it cannot be private")
    } else if has(Modifiers::SEALED) && !has(Modifiers::OVERRIDE) {
        (238, "cannot be sealed because it is not an override")
    } else if has(Modifiers::ABSTRACT | Modifiers::EXTERN) {
        (180, "cannot be both extern and abstract")
    } else if has(Modifiers::ABSTRACT | Modifiers::SEALED) {
        (502, "cannot be both abstract and sealed")
    } else if has(Modifiers::ABSTRACT | Modifiers::VIRTUAL) {
        (503, "is abstract, so it cannot be marked virtual")
    } else if has(Modifiers::READONLY | Modifiers::VOLATILE) {
        (678, "cannot be both volatile and readonly")
    } else if is_static_class && !has(Modifiers::STATIC) {
        (708, "cannot be an instance member of a static class")
    } else if has(Modifiers::VIRTUAL) && owner.flags.contains(TypeFlags::SEALED) {
        (549, "is a new virtual member in a sealed type")
    } else if is_protected && is_static_class {
        (1057, "is protected, which a member of a static class cannot be")
    } else if is_protected && owner.kind == TypeDefKind::Struct {
        (666, "is a new protected member of a struct")
    } else {
        return modifiers;
    };
    error!(resolver, code, name.span, "'{}' {problem}", name.text);
    if code == 112 { modifiers - Modifiers::STATIC } else { modifiers }
}

/// Checks one declaration of a type, alone and against the type's first.
pub fn check_type(resolver: &mut Resolver, source: &SourceType, part: &TypePart) {
    let def = &resolver.c[source.def];
    let (kind, name, first) = (kind_of(part.syntax), part.syntax.name, source.parts[0].syntax);
    let allowed = match kind {
        TypeDefKind::Class => {
            Modifiers::ABSTRACT | Modifiers::SEALED | Modifiers::STATIC | Modifiers::PARTIAL | Modifiers::UNSAFE
        }
        TypeDefKind::Struct | TypeDefKind::Interface => Modifiers::PARTIAL | Modifiers::UNSAFE,
        TypeDefKind::Delegate => Modifiers::UNSAFE,
        TypeDefKind::Enum => Modifiers::empty(),
    };
    let if_nested = if def.enclosing().is_some() { Modifiers::NEW } else { Modifiers::empty() };
    let own = keep_allowed(resolver, part.member.modifiers, allowed | ACCESS | if_nested, name.span);
    let all = own | (source.modifiers & allowed);
    let mut parameters = part.syntax.type_parameters.iter().zip(first.type_parameters);
    let outer = def.enclosing().map(|outer| &resolver.c[outer]);
    let (code, problem) = if outer.is_none() && own.intersects(Modifiers::PRIVATE | Modifiers::PROTECTED) {
        (1527, "is declared in a namespace, so it cannot be private or protected")
    } else if all.contains(Modifiers::ABSTRACT) && all.intersects(Modifiers::SEALED | Modifiers::STATIC) {
        (418, "is abstract, so it cannot be sealed or static")
    } else if all.contains(Modifiers::STATIC | Modifiers::SEALED) {
        (441, "cannot be both static and sealed")
    } else if source.parts.len() > 1 && !part.member.modifiers.contains(Modifiers::PARTIAL) {
        (260, "lacks the partial modifier; another partial declaration of this type exists")
    } else if kind != def.kind {
        (261, "must have parts that are all classes, all structs or all interfaces")
    } else if access(own).is_some() && own & ACCESS != source.modifiers & ACCESS {
        (262, "has parts with conflicting accessibility modifiers")
    } else if parameters.clone().any(|(own, first)| own.name.text != first.name.text) {
        (264, "must have the same type parameter names in all its parts")
    } else if parameters.any(|(own, first)| own.variance != first.variance) {
        (1067, "must have the same variance modifiers in all its parts")
    } else if outer.is_some_and(|outer| outer.kind == TypeDefKind::Interface) {
        (524, "cannot be declared in an interface")
    } else if own.contains(Modifiers::PROTECTED) && outer.is_some_and(|outer| outer.kind == TypeDefKind::Struct) {
        (666, "is a new protected member of a struct")
    } else {
        return;
    };
    // What concerns all the parts is reported once, at the first.
    let span = if matches!(code, 262 | 264 | 418 | 441 | 1067) { def.span } else { resolver.span(name.span) };
    error!(resolver, code, span, "'{}' {problem}", name.text);
}
