//! The rules on attributes that the language or the runtime gives a meaning to.

use ferrule_core::*;

use crate::program::Tables;
use crate::resolve::Resolver;

const INTEROP: &str = "System.Runtime.InteropServices";
const SERVICES: &str = "System.Runtime.CompilerServices";

type Fault = (u16, &'static str);

/// Checks the attributes written on `owner`.
pub fn check(resolver: &mut Resolver, tables: &Tables, owner: AttributeOwner) {
    let c = resolver.c;
    for attribute in c.source_attributes(owner) {
        let Some(class) = c.def_of(attribute.constructor.owner) else { continue };
        let constructor = Member::Method(attribute.constructor);
        resolver.check_obsolete(AttributeOwner::Type(class), attribute.span, |resolver| resolver.show_def(class));
        resolver.check_obsolete(constructor.id().into(), attribute.span, |resolver| resolver.show_member(constructor));
        let Container::Namespace(namespace) = c[class].container else { continue };
        let name = c.text(c[class].name).trim_end_matches("Attribute");
        if let Some((code, problem)) = fault(c, tables, owner, (c.namespace_name(namespace), name), attribute) {
            error!(resolver, code, attribute.span, "The attribute '{name}' {problem}");
        }
    }
}

fn fault(
    c: &Compilation,
    tables: &Tables,
    owner: AttributeOwner,
    name: (&str, &str),
    attribute: &Attribute,
) -> Option<Fault> {
    let first = attribute.arguments.first().and_then(AttributeValue::as_constant);
    let text = first.and_then(Constant::as_string);
    Some(match (name, owner) {
        (("System", "ParamArray"), _) => (674, "cannot be written; use the 'params' keyword"),
        ((SERVICES, "Extension"), _) => (1112, "cannot be written; use the 'this' keyword"),
        ((SERVICES, "FixedBuffer"), _) => (1716, "cannot be written; use the 'fixed' modifier"),
        ((SERVICES, "Dynamic"), _) => (1970, "cannot be written"),
        (("System", "AttributeUsage"), AttributeOwner::Type(def)) if !c.derives_from(def, TypeDefId::ATTRIBUTE) => {
            (641, "is only valid on classes derived from System.Attribute")
        }
        (("System.Reflection", "DefaultMember"), AttributeOwner::Type(def)) if has_indexer(c, def) => {
            (646, "cannot be on a type with an indexer")
        }
        ((SERVICES, "IndexerName"), AttributeOwner::Property(property))
            if !c[property].flags.contains(MemberFlags::DEFAULT) =>
        {
            (415, "is valid only on an indexer that is not an explicit implementation")
        }
        ((SERVICES, "IndexerName") | ("System.Diagnostics", "Conditional"), _)
            if !text.as_deref().is_some_and(is_identifier) =>
        {
            (633, "must be given a valid identifier")
        }
        (("System.Diagnostics", "Conditional"), AttributeOwner::Method(method)) => {
            return conditional_fault(c, &c[method]);
        }
        (("System.Diagnostics", "Conditional"), AttributeOwner::Type(def))
            if !c.derives_from(def, TypeDefId::ATTRIBUTE) =>
        {
            (1689, "is only valid on methods and attribute classes")
        }
        ((INTEROP, "DllImport"), _) if text.is_none_or(|library| library.is_empty()) => (591, "must name a library"),
        ((INTEROP, "DllImport"), AttributeOwner::Method(method)) => return import_fault(c, tables, method),
        ((INTEROP, "FieldOffset"), AttributeOwner::Field(field)) if c[field].flags.is_static() => {
            (637, "is not allowed on static or const fields")
        }
        ((INTEROP, "FieldOffset"), AttributeOwner::Field(field)) if !has_explicit_layout(c, c[field].owner) => {
            (636, "can only be placed on members of types marked with StructLayout(LayoutKind.Explicit)")
        }
        ((INTEROP, "FieldOffset"), _) if first?.as_integer()? < 0 => (591, "cannot be given a negative offset"),
        ((INTEROP, "ComImport"), AttributeOwner::Type(_)) if !c.has_attribute(owner, INTEROP, "GuidAttribute") => {
            (596, "needs a Guid attribute beside it")
        }
        ((INTEROP | SERVICES, name), AttributeOwner::Param(method, index)) => {
            return parameter_fault(c, name, c[method].params.get(usize::from(index))?, owner);
        }
        _ => return None,
    })
}

fn conditional_fault(c: &Compilation, def: &MethodDef) -> Option<Fault> {
    Some(if c[def.owner].kind == TypeDefKind::Interface {
        (582, "is not valid on interface members")
    } else if def.kind != MethodKind::Ordinary || def.flags.contains(MemberFlags::EXPLICIT_IMPLEMENTATION) {
        (577, "is not valid on a constructor, operator, accessor or explicit implementation")
    } else if def.flags.contains(MemberFlags::OVERRIDE) {
        (243, "is not valid on an override")
    } else if def.ret.ty != Type::VOID {
        (578, "is not valid on a method that returns a value")
    } else if def.params.iter().any(|param| param.ref_kind == RefKind::Out) {
        (685, "is not valid on a method with an out parameter")
    } else {
        return None;
    })
}

fn import_fault(c: &Compilation, tables: &Tables, method: MethodId) -> Option<Fault> {
    let def = &c[method];
    if !def.flags.is_static() || !tables.extern_methods.contains(&method) {
        return Some((601, "must be on a method marked 'static' and 'extern'"));
    }
    let is_generic = !def.generic_params.is_empty() || !c[def.owner].generic_params.is_empty();
    is_generic.then_some((7042, "cannot be on a generic method, nor in a generic type"))
}

fn parameter_fault(c: &Compilation, name: &str, param: &Param, owner: AttributeOwner) -> Option<Fault> {
    let (given, [wrong_type, no_default]) = match name {
        "In" if param.ref_kind == RefKind::Out => return Some((36, "cannot be on an out parameter")),
        "Out" if param.ref_kind == RefKind::Ref && !c.has_attribute(owner, INTEROP, "InAttribute") => {
            return Some((662, "cannot be on a ref parameter without the In attribute"));
        }
        "Optional" | "DefaultParameterValue" if param.default.is_some() => {
            return Some((1745, "cannot be combined with a default value"));
        }
        "CallerLineNumber" => (Type::I32, [4017, 4020]),
        "CallerFilePath" => (Type::STRING, [4018, 4021]),
        "CallerMemberName" => (Type::STRING, [4019, 4022]),
        _ => return None,
    };
    if !c.converts_implicitly(given, param.ty) && (given != Type::I32 || !c.strip_nullable(param.ty).is_integer()) {
        return Some((wrong_type, "cannot be on a parameter of this type"));
    }
    param.default.is_none().then_some((no_default, "may only be on a parameter with a default value"))
}

pub fn has_explicit_layout(c: &Compilation, def: TypeDefId) -> bool {
    const EXPLICIT: i128 = 2;
    let layouts = c.find_attributes(AttributeOwner::Type(def), INTEROP, "StructLayoutAttribute");
    layouts
        .iter()
        .any(|layout| layout.arguments.first().and_then(|kind| kind.as_constant()?.as_integer()) == Some(EXPLICIT))
}

pub fn has_offset(c: &Compilation, field: FieldId) -> bool {
    c.has_attribute(AttributeOwner::Field(field), INTEROP, "FieldOffsetAttribute")
}

fn has_indexer(c: &Compilation, def: TypeDefId) -> bool {
    c.members(def).iter().any(|&member| c.header(member).flags.contains(MemberFlags::DEFAULT))
}

fn is_identifier(text: &str) -> bool {
    text.starts_with(|first: char| !first.is_ascii_digit())
        && text.chars().all(|character| character.is_alphanumeric() || character == '_')
}
