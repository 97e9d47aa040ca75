//! Namespaces and types, with the parts of partial types merged.

use ferrule_core::*;
use ferrule_csharp_syntax::Parsed;
use ferrule_csharp_syntax::ast::{self, MemberKind, Modifiers, NamespaceMember};
use rustc_hash::FxHashMap;

use super::{modifiers, signatures};
use crate::program::{File, NamespaceScope, Program, Site, SourceType, TypePart};
use crate::resolve::Place;

pub fn types<'a>(c: &mut Compilation, language: LanguageId, parsed: Vec<(FileId, Parsed<'a>)>) -> Program<'a> {
    let mut program = Program { language, files: Vec::new(), scopes: Vec::new(), types: Vec::new() };
    let mut parts = Vec::new();
    for (id, Parsed { unit, directives, .. }) in parsed {
        let (file, scope) = (program.files.len(), program.scopes.len());
        program.files.push(File { id, defines: directives.defines, attributes: unit.attributes, scope });
        program.scopes.push(NamespaceScope::new(file, None, NamespaceId::GLOBAL));
        collect(c, &mut program.scopes, scope, unit.body, &mut parts);
    }
    declare_all(c, &mut program, parts);
    program
}

fn collect<'a>(
    c: &mut Compilation,
    scopes: &mut Vec<NamespaceScope<'a>>,
    scope: usize,
    body: ast::NamespaceBody<'a>,
    parts: &mut Vec<TypePart<'a>>,
) {
    body.usings.iter().for_each(|&using| scopes[scope].add_import(using));
    for member in body.members {
        match *member {
            NamespaceMember::Type(member) => {
                parts.extend(type_part(Site { scope, owner: None, is_unsafe: false }, member))
            }
            NamespaceMember::Namespace(names, body) => {
                let inner = names.iter().fold(scope, |parent, name| {
                    let namespace = c.declare_namespace(scopes[parent].namespace, c.name(name.text), Case::Sensitive);
                    scopes.push(NamespaceScope::new(scopes[parent].file, Some(parent), namespace));
                    scopes.len() - 1
                });
                collect(c, scopes, inner, body, parts);
            }
        }
    }
}

/// The part's site names the enclosing type until `declare` gives it the type itself.
fn type_part<'a>(outer: Site, member: &'a ast::Member<'a>) -> Option<TypePart<'a>> {
    let MemberKind::Type(syntax) = member.kind else { return None };
    let site = Site { is_unsafe: outer.is_unsafe || member.modifiers.contains(Modifiers::UNSAFE), ..outer };
    Some(TypePart { site, member, syntax })
}

fn container(program: &Program, site: Site) -> Container {
    site.owner.map_or(Container::Namespace(program.scopes[site.scope].namespace), Container::Type)
}

fn declare_all<'a>(c: &mut Compilation, program: &mut Program<'a>, parts: Vec<TypePart<'a>>) {
    let mut groups: Vec<Vec<TypePart>> = Vec::new();
    let mut group_of = FxHashMap::default();
    let is_partial = |part: &TypePart| part.member.modifiers.contains(Modifiers::PARTIAL);
    for part in parts {
        let key = (container(program, part.site), part.syntax.name.text, part.syntax.type_parameters.len());
        let index = *group_of.entry(key).or_insert(groups.len());
        match groups.get_mut(index) {
            Some(group) if is_partial(&part) || is_partial(&group[0]) => group.push(part),
            _ => groups.push(vec![part]),
        }
    }
    for group in groups {
        declare(c, program, group);
    }
}

fn declare<'a>(c: &mut Compilation, program: &mut Program<'a>, mut parts: Vec<TypePart<'a>>) {
    let TypePart { site, syntax, .. } = parts[0];
    let file = program.files[program.scopes[site.scope].file].id;
    let modifiers = parts.iter().fold(Modifiers::empty(), |all, part| all | part.member.modifiers);
    let mut generic_params = site.owner.map_or_else(Vec::new, |outer| c[outer].generic_params.clone());
    generic_params.extend(signatures::generic_params(c, file, syntax.type_parameters, Some(generic_params.len())));

    let mut flags = TypeFlags::empty();
    flags.set(TypeFlags::ABSTRACT, modifiers.intersects(Modifiers::ABSTRACT | Modifiers::STATIC));
    flags.set(TypeFlags::SEALED, modifiers.intersects(Modifiers::SEALED | Modifiers::STATIC));
    let kind = kind_of(syntax);
    let mut members = parts.iter().flat_map(|part| part.syntax.members);
    let has_data = matches!(kind, TypeDefKind::Class | TypeDefKind::Struct);
    flags.set(TypeFlags::BEFORE_FIELD_INIT, has_data && !members.any(|member| is_static_constructor(member)));

    let def = c.declare_type(TypeDef {
        name: c.name(syntax.name.text),
        container: container(program, site),
        kind,
        access: modifiers::access(modifiers).unwrap_or(if site.owner.is_some() {
            Access::Private
        } else {
            Access::Internal
        }),
        flags,
        generic_params,
        arity: syntax.type_parameters.len() as u16,
        span: syntax.name.span.in_file(file),
        origin: Origin::Source { language: program.language, key: program.types.len() as u32 },
    });
    parts.iter_mut().for_each(|part| part.site.owner = Some(def));
    let nested = parts
        .iter()
        .flat_map(|part| part.syntax.members.iter().filter_map(|member| type_part(part.site, member)))
        .collect();
    program.types.push(SourceType { def, parts, modifiers });
    declare_all(c, program, nested);
}

pub fn kind_of(syntax: &ast::TypeDeclaration) -> TypeDefKind {
    match syntax.kind {
        ast::TypeKind::Class => TypeDefKind::Class,
        ast::TypeKind::Struct => TypeDefKind::Struct,
        ast::TypeKind::Interface => TypeDefKind::Interface,
        ast::TypeKind::Enum => TypeDefKind::Enum,
        ast::TypeKind::Delegate { .. } => TypeDefKind::Delegate,
    }
}

fn is_static_constructor(member: &ast::Member) -> bool {
    member.modifiers.contains(Modifiers::STATIC)
        && matches!(member.kind, MemberKind::Method(ast::Method { kind: ast::MethodKind::Constructor(_), .. }))
}
