//! The library's public surface is a subset of .NET Framework 4.7.2's, as Mono's reference assemblies give it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use ferrule_metadata::{
    FieldAttributes, MethodAttributes, Module, ResolutionScope, Result, TypeAttributes, TypeDef, TypeDefId,
    TypeDefOrRef, TypeSig,
};

const REFERENCE_FOLDER: &str = "/usr/lib/mono/4.7.2-api";

/// What a program can see of a type.
struct Surface {
    assembly: &'static str,
    base: Option<String>,
    facts: BTreeSet<String>,
}

#[test]
fn every_public_member_exists_in_the_framework() -> Result<()> {
    if !Path::new(REFERENCE_FOLDER).is_dir() {
        assert!(std::env::var_os("CI").is_none(), "CI needs Mono's reference assemblies in {REFERENCE_FOLDER}");
        eprintln!("skipped: Mono's reference assemblies are not in {REFERENCE_FOLDER}");
        return Ok(());
    }
    let (mut ours, mut theirs) = (BTreeMap::new(), BTreeMap::new());
    for &(assembly, bytes) in ferrule_stdlib::ASSEMBLIES {
        let reference = std::fs::read(format!("{REFERENCE_FOLDER}/{assembly}.dll")).expect("a reference assembly");
        survey(assembly, &Module::parse(bytes)?, &mut ours)?;
        survey(assembly, &Module::parse(reference)?, &mut theirs)?;
    }
    let mut additions = Vec::new();
    for (name, surface) in &ours {
        let Some(reference) = theirs.get(name).filter(|reference| reference.assembly == surface.assembly) else {
            additions.push(format!("{name}: not in {}", surface.assembly));
            continue;
        };
        let lineage = std::iter::successors(Some(reference), |surface| theirs.get(surface.base.as_ref()?));
        let is_known = |fact: &String| lineage.clone().any(|surface| surface.facts.contains(fact));
        additions.extend(surface.facts.iter().filter(|fact| !is_known(fact)).map(|fact| format!("{name}: {fact}")));
    }
    assert!(ours.len() > 500, "only {} types were compared", ours.len());
    assert!(additions.is_empty(), "not in the Framework:\n{}", additions.join("\n"));
    Ok(())
}

fn survey(assembly: &'static str, module: &Module, types: &mut BTreeMap<String, Surface>) -> Result<()> {
    for ty in module.rows::<TypeDefId>() {
        if is_visible(ty)? {
            let base = ty.extends()?.map(|base| name_of(module, base)).transpose()?;
            let mut facts = members(module, ty)?;
            facts.extend(base.iter().map(|base| format!("extends {base}")));
            let base = base.and_then(|base| base.split('<').next().map(str::to_owned));
            types.insert(name_of(module, ty.id().into())?, Surface { assembly, base, facts });
        }
    }
    Ok(())
}

fn is_visible(ty: TypeDef) -> Result<bool> {
    use TypeAttributes as A;
    let open =
        [A::PUBLIC, A::NESTED_PUBLIC, A::NESTED_FAMILY, A::NESTED_FAM_OR_ASSEM].contains(&ty.flags().visibility());
    Ok(open && ty.enclosing_type()?.map_or(Ok(true), is_visible)?)
}

/// Fields and methods number their accessibilities alike.
fn access(bits: u16) -> Option<&'static str> {
    match MethodAttributes::from_bits_retain(bits).access() {
        MethodAttributes::PUBLIC => Some("public"),
        MethodAttributes::FAMILY | MethodAttributes::FAM_OR_ASSEM => Some("protected"),
        _ => None,
    }
}

/// Properties and events are covered by their accessors.
fn members(module: &Module, ty: TypeDef) -> Result<BTreeSet<String>> {
    let mut facts = BTreeSet::new();
    for implementation in ty.interfaces() {
        let interface = implementation.interface()?;
        if !matches!(interface, TypeDefOrRef::TypeDef(id) if !is_visible(module.row(id)?)?) {
            facts.insert(format!("implements {}", name_of(module, interface)?));
        }
    }
    for field in ty.fields() {
        if let Some(access) = access(field.flags().bits()) {
            let kind = if field.flags().contains(FieldAttributes::STATIC) { "static" } else { "instance" };
            let (ty, value) = (describe(module, &field.sig()?)?, module.constant(field.id())?);
            facts.insert(format!("{access} {kind} {ty} {} = {value:?}", field.name()?));
        }
    }
    for method in ty.methods() {
        let (flags, sig) = (method.flags(), method.sig()?);
        // An override adds nothing to its base.
        let reuses_slot = flags.contains(MethodAttributes::VIRTUAL) && !flags.contains(MethodAttributes::NEW_SLOT);
        let overrides = reuses_slot && ty.extends()?.is_some();
        let Some(access) = access(flags.bits()).filter(|_| !overrides) else { continue };
        let kind = if sig.has_this { "instance" } else { "static" };
        let (result, parameters) = (describe(module, &sig.ret)?, describe_all(module, &sig.params)?);
        let head = format!("{access} {kind} {result} {}`{}({parameters})", method.name()?, sig.generic_arity);
        // Named arguments make parameter names part of the surface.
        let names = method.params().filter(|param| param.sequence() > 0).map(|param| param.name());
        facts.insert(format!("{head} named ({})", names.collect::<Result<Vec<_>>>()?.join(", ")));
        if flags.contains(MethodAttributes::VIRTUAL) && !flags.contains(MethodAttributes::FINAL) {
            facts.insert(format!("{head} can be overridden"));
        }
        facts.insert(head);
    }
    Ok(facts)
}

fn name_of(module: &Module, ty: TypeDefOrRef) -> Result<String> {
    let outer = match ty {
        TypeDefOrRef::TypeSpec(id) => return describe(module, &module.row(id)?.sig()?),
        TypeDefOrRef::TypeDef(id) => module.row(id)?.enclosing_type()?.map(|outer| outer.id().into()),
        TypeDefOrRef::TypeRef(id) => match module.row(id)?.scope()? {
            Some(ResolutionScope::TypeRef(outer)) => Some(outer.into()),
            _ => None,
        },
    };
    let (namespace, name) = module.type_name(ty)?;
    Ok(format!("{}.{name}", outer.map_or(Ok(namespace.to_owned()), |outer| name_of(module, outer))?))
}

fn describe(module: &Module, sig: &TypeSig) -> Result<String> {
    Ok(match sig.unmodified() {
        TypeSig::Class(ty) | TypeSig::ValueType(ty) => name_of(module, *ty)?,
        TypeSig::Ptr(inner) => describe(module, inner)? + "*",
        TypeSig::ByRef(inner) => describe(module, inner)? + "&",
        TypeSig::SzArray(inner) => describe(module, inner)? + "[]",
        TypeSig::Array(inner, shape) => format!("{}[{shape:?}]", describe(module, inner)?),
        TypeSig::GenericInst { generic, arguments, .. } => {
            format!("{}<{}>", name_of(module, *generic)?, describe_all(module, arguments)?)
        }
        TypeSig::Primitive(primitive) => format!("{primitive:?}"),
        other => format!("{other:?}"),
    })
}

fn describe_all(module: &Module, sigs: &[TypeSig]) -> Result<String> {
    Ok(sigs.iter().map(|sig| describe(module, sig)).collect::<Result<Vec<_>>>()?.join(", "))
}
