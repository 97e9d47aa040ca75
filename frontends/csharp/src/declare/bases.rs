//! Base lists.

use ferrule_core::*;
use ferrule_csharp_syntax::ast;

use crate::program::Program;
use crate::resolve::Resolver;

pub fn bases(c: &Compilation, program: &Program, key: u32) -> Bases {
    let source = &program.types[key as usize];
    let mut bases = Bases::default();
    for part in &source.parts {
        let mut resolver = Resolver::new(c, program, part.site);
        resolver.is_in_base_list = true;
        let mut listed = Vec::new();
        for syntax in part.syntax.bases {
            let ty = resolver.ty(syntax);
            if listed.contains(&ty) && c.is_interface(ty) {
                error!(resolver, 528, syntax.span, "'{}' is already listed in interface list", resolver.show(ty));
            } else if ty != Type::ERROR {
                add_base(&mut resolver, source.def, &mut bases, ty, listed.first().copied(), syntax.span);
            } else if listed.is_empty() && c[source.def].kind == TypeDefKind::Class {
                bases.class = bases.class.or(Some(Type::ERROR));
            }
            listed.push(ty);
            bases.spans.push((ty, resolver.span(syntax.span)));
        }
        resolver.finish();
    }
    bases
}

/// `first` is what comes first in the same list, unless `ty` does.
fn add_base(
    resolver: &mut Resolver,
    def: TypeDefId,
    bases: &mut Bases,
    ty: Type,
    first: Option<Type>,
    span: ast::Span,
) {
    let c = resolver.c;
    let is_static = c[def].flags.contains(TypeFlags::STATIC);
    let (code, problem) = match c[def].kind {
        TypeDefKind::Enum if ty.is_integer() && first.is_none() => return bases.underlying = Some(ty),
        TypeDefKind::Enum => (1008, "an enum's type must be byte, sbyte, short, ushort, int, uint, long or ulong"),
        _ if c.is_interface(ty) && is_static => (714, "static classes cannot implement interfaces"),
        _ if c.is_interface(ty) => return bases.interfaces.extend((!bases.interfaces.contains(&ty)).then_some(ty)),
        _ if c.is_type_param(ty) => (689, "it is a type parameter"),
        _ if c.def_of(ty).is_none() => (1521, "it is not a valid base type"),
        TypeDefKind::Class if first.is_some_and(|first| c.is_interface(first)) => {
            (1722, "a base class must come before any interfaces")
        }
        TypeDefKind::Class if first.is_some() => (1721, "a class cannot have multiple base classes"),
        TypeDefKind::Class if is_static && ty != Type::OBJECT => (713, "static classes must derive from object"),
        TypeDefKind::Class if bases.class.is_some_and(|other| other != ty) => {
            (263, "its parts specify different base classes")
        }
        TypeDefKind::Class => return bases.class = Some(ty),
        _ => (527, "it is not an interface"),
    };
    error!(resolver, code, span, "'{}' cannot derive from '{}': {problem}", resolver.show_def(def), resolver.show(ty));
}
