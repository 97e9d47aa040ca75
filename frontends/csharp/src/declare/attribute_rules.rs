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
        let options = LookupOptions::new(Case::Sensitive, None);
        for named in &attribute.named {
            for member in c.lookup_members(attribute.constructor.owner, named.name, &options).members {
                resolver.check_obsolete(member.id().into(), attribute.span, |resolver| resolver.show_member(member));
            }
        }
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
            return conditional_fault(c, method);
        }
        (("System.Diagnostics", "Conditional"), AttributeOwner::Type(def))
            if !c.derives_from(def, TypeDefId::ATTRIBUTE) =>
        {
            (1689, "is only valid on methods and attribute classes")
        }
        ((INTEROP, "DllImport"), _) if text.as_deref().is_none_or(str::is_empty) => (591, "must name a library"),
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
        ((INTEROP, "ComImport"), AttributeOwner::Type(def)) if has_written_constructor(c, def) => {
            (669, "cannot be on a class with a constructor")
        }
        ((INTEROP, "Guid"), _) if !text.as_deref().is_some_and(is_guid) => (591, "must be given a GUID"),
        ((SERVICES, "InternalsVisibleTo"), _) => return friend_fault(text.as_deref()),
        ((INTEROP, "DefaultParameterValue"), AttributeOwner::Param(method, index))
            if let Some(param) = c[method].params.get(usize::from(index)).filter(|it| it.default.is_none()) =>
        {
            return default_value_fault(c, first, param.ty);
        }
        (("System", "CLSCompliant"), AttributeOwner::Method(method))
            if c[method].kind == MethodKind::Accessor
                && matches!(c[method].implementation, Implementation::Source(_)) =>
        {
            (1667, "is not valid on an accessor")
        }
        ((INTEROP | SERVICES, name), AttributeOwner::Param(method, index)) => {
            return parameter_fault(c, name, c[method].params.get(usize::from(index))?, owner);
        }
        _ => return None,
    })
}

fn conditional_fault(c: &Compilation, method: MethodId) -> Option<Fault> {
    let def = &c[method];
    Some(if c[def.owner].kind == TypeDefKind::Interface {
        (582, "is not valid on interface members")
    } else if def.kind != MethodKind::Ordinary || def.flags.contains(MemberFlags::EXPLICIT_IMPLEMENTATION) {
        (577, "is not valid on a constructor, operator, accessor or explicit implementation")
    } else if def.flags.contains(MemberFlags::OVERRIDE) {
        (243, "is not valid on an override")
    } else if c.implements_interface(method) {
        (629, "is not valid on a method that implements an interface member")
    } else if def.ret.ty != Type::VOID {
        (578, "is not valid on a method that returns a value")
    } else if def.params.iter().any(|param| param.ref_kind == RefKind::Out) {
        (685, "is not valid on a method with an out parameter")
    } else {
        return None;
    })
}

fn friend_fault(name: Option<&str>) -> Option<Fault> {
    let Some(name) = name else { return Some((7030, "must name an assembly")) };
    let keys = name.split(',').filter_map(|part| {
        Some(part.split_once('=').filter(|(_, value)| !value.is_empty())?.0.trim().to_ascii_lowercase())
    });
    let is_specific =
        keys.into_iter().any(|key| ["version", "culture", "processorarchitecture"].contains(&key.as_str()));
    is_specific.then_some((1725, "cannot give a version, a culture or a processor architecture"))
}

fn default_value_fault(c: &Compilation, value: Option<&Constant>, ty: Type) -> Option<Fault> {
    let Some(value) = value else { return Some((1910, "must be given a constant")) };
    let suits = c.is_type_param(ty)
        || c.converts_implicitly(value.ty(), c.strip_enum(c.strip_nullable(ty)))
        || c.converts_by_any_means(value.ty(), ty);
    (!suits).then_some((1908, "must be given a value of the parameter's type"))
}

fn has_written_constructor(c: &Compilation, def: TypeDefId) -> bool {
    c.constructors(c.self_type(def)).iter().any(|constructor| !c[constructor.def].params.is_empty())
}

/// Only the form with hyphens and without braces is one here.
fn is_guid(text: &str) -> bool {
    text.split('-').map(str::len).eq([8, 4, 4, 4, 12])
        && text.bytes().all(|byte| byte == b'-' || byte.is_ascii_hexdigit())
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
    if !c.converts_implicitly(given, param.ty)
        && (given != Type::I32 || !matches!(c.strip_nullable(param.ty), Type::U32 | Type::U64))
    {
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
