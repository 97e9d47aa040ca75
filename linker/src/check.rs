//! The link errors: types that clash, and references between modules that lead nowhere.

use ferrule_metadata::{
    FieldId, MemberRef, MemberRefId, MemberRefParent, MemberSig, MethodDefId, Module, NESTING_LIMIT, ResolutionScope,
    Token, TypeAttributes, TypeDef, TypeDefId, TypeDefOrRef, TypeRef, TypeRefId, qualified_name,
};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::program::{Defined, Program, is_global};
use crate::{Error, Link, Result};

/// Namespaces of the helpers that compilers copy into each module that needs them.
const EMBEDDED_NAMESPACES: [&str; 4] =
    ["Microsoft.VisualBasic", "Microsoft.CodeAnalysis", "System.Runtime.CompilerServices", "My"];

/// Reports every independent fault.
pub(crate) fn check(link: &Link) -> Result<()> {
    let program = Program(&link.modules);
    let (mut faults, mut reported) = (Vec::new(), FxHashSet::default());
    let (mut owners, mut members) = (FxHashMap::default(), Members::default());
    for (index, input) in program.0.iter().enumerate() {
        let mut record = |outcome: Result<()>| {
            if let Err(fault) = outcome.map_err(|error| input.blame(error).to_string())
                && reported.insert(fault.clone())
            {
                faults.push(fault);
            }
        };
        if input.module.assembly().is_some() {
            record(Err(Error::link(format!(
                "'{}' is an assembly, not a module; build it with /target:module",
                input.file_name
            ))));
            continue;
        }
        if let Some(needed) = link.image.unmet_platform(&input.module) {
            let module = &input.file_name;
            record(Err(Error::link(format!("'{module}' is built for {needed}; link with /platform:{needed}"))));
        }
        for ty in input.module.rows::<TypeDefId>().filter(|&ty| !ty.flags().is_nested() && !is_global(ty)) {
            record(claim_name(program, Defined { input: index, ty }, &mut owners));
        }
        for reference in input.module.rows::<TypeRefId>() {
            record(check_type(link, index, reference));
        }
        for reference in input.module.rows::<MemberRefId>() {
            record(check_member(program, index, reference, &mut members));
        }
    }
    if faults.is_empty() { Ok(()) } else { Err(Error::Link(faults)) }
}

fn claim_name<'a>(
    program: Program,
    this: Defined<'a>,
    owners: &mut FxHashMap<(&'a str, &'a str), Defined<'a>>,
) -> Result<()> {
    let (namespace, name) = (this.ty.namespace()?, this.ty.name()?);
    match owners.insert((namespace, name), this) {
        Some(other) if !(is_generated(other.ty)? && is_generated(this.ty)?) => Err(Error::link(format!(
            "the type '{}' is defined in both '{}' and '{}'",
            qualified_name(namespace, name),
            program.0[other.input].file_name,
            program.0[this.input].file_name
        ))),
        _ => Ok(()),
    }
}

/// Whether a compiler made the type for its own module's use, so that another module may have one of the same name.
fn is_generated(ty: TypeDef) -> Result<bool> {
    let namespace = ty.namespace()?;
    let is_within =
        |root: &str| namespace.strip_prefix(root).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'));
    let is_marked = ty.module().attributes(ty.id()).any(|attribute| {
        attribute.type_name().is_ok_and(|(_, name)| {
            ["CompilerGeneratedAttribute", "GeneratedCodeAttribute", "EmbeddedAttribute"].contains(&name)
        })
    });
    Ok(ty.flags().visibility() == TypeAttributes::NOT_PUBLIC
        && (ty.name()?.contains(['<', '$']) || EMBEDDED_NAMESPACES.into_iter().any(is_within) || is_marked))
}

fn check_type(link: &Link, from: usize, reference: TypeRef) -> Result<()> {
    let is_ours = Program(&link.modules).definition(from, reference.id().into())?.is_some();
    let Some(ResolutionScope::AssemblyRef(id)) = reference.scope()? else { return Ok(()) };
    let assumed = reference.module().row(id)?.name()?;
    if is_ours && !link.merge && !assumed.eq_ignore_ascii_case(&link.name.name) {
        return Err(Error::link(format!(
            "'{}' expects the other modules in an assembly called '{assumed}'; use that name, or /merge",
            link.modules[from].file_name
        )));
    }
    Ok(())
}

fn check_member<'a>(program: Program<'a>, from: usize, reference: MemberRef, members: &mut Members<'a>) -> Result<()> {
    let owner = match reference.class()? {
        MemberRefParent::TypeRef(id) => program.definition(from, id.into())?,
        MemberRefParent::TypeSpec(id) => program.definition(from, id.into())?,
        MemberRefParent::ModuleRef(id) => {
            program.definition(program.module_named(from, id)?, TypeDefId::from_index(0).into())?
        }
        MemberRefParent::TypeDef(_) | MemberRefParent::MethodDef(_) => None,
    };
    let Some(owner) = owner.filter(|owner| owner.input != from) else { return Ok(()) };
    let name = reference.name()?;
    if declares(owner, reference, members)? || (name != ".ctor" && may_inherit(program, owner, name, members)?) {
        return Ok(());
    }
    Err(Error::link(format!(
        "'{}' refers to '{}.{name}', which '{}' does not define with that signature; compile the first again",
        program.0[from].file_name,
        owner.ty.full_name(".")?,
        program.0[owner.input].file_name
    )))
}

fn declares<'a>(owner: Defined<'a>, reference: MemberRef, members: &mut Members<'a>) -> Result<bool> {
    let (module, wanted) = (owner.ty.module(), Shape::of(reference.module(), reference.sig()?));
    let signature = |token: Token| match token.id::<FieldId>() {
        Some(field) => module.row(field).ok()?.sig().ok().map(MemberSig::Field),
        None => module.row(token.id::<MethodDefId>()?).ok()?.sig().ok().map(MemberSig::Method),
    };
    let mut signatures = members.named(owner, reference.name()?).iter().filter_map(|&(_, token)| signature(token));
    Ok(signatures.any(|signature| Shape::of(module, signature) == wanted))
}

/// Whether a base class has a member of this name, or lies in another assembly and so might.
fn may_inherit<'a>(
    program: Program<'a>,
    mut current: Defined<'a>,
    name: &str,
    members: &mut Members<'a>,
) -> Result<bool> {
    for _ in 0..NESTING_LIMIT {
        let Some(base) = current.ty.extends()? else { return Ok(false) };
        let Some(defined) = program.definition(current.input, base)? else {
            let is_root = matches!(current.ty.module().type_name(base)?, ("System", "Object" | "ValueType"));
            return Ok(!is_root || ["Equals", "Finalize", "GetHashCode", "ToString"].contains(&name));
        };
        current = defined;
        if !members.named(current, name).is_empty() {
            return Ok(true);
        }
    }
    Ok(true)
}

/// A field or method, with its name.
type Member<'a> = (&'a str, Token);

/// The members of each type that has been asked about, in order of name.
#[derive(Default)]
struct Members<'a>(FxHashMap<(usize, TypeDefId), Vec<Member<'a>>>);

impl<'a> Members<'a> {
    fn named(&mut self, Defined { input, ty }: Defined<'a>, name: &str) -> &[Member<'a>] {
        let all = self.0.entry((input, ty.id())).or_insert_with(|| {
            let fields = ty.fields().filter_map(|it| Some((it.name().ok()?, it.id().token())));
            let methods = ty.methods().filter_map(|it| Some((it.name().ok()?, it.id().token())));
            let mut all: Vec<_> = fields.chain(methods).collect();
            all.sort_unstable();
            all
        });
        &all[all.partition_point(|&(own, _)| own < name)..all.partition_point(|&(own, _)| own <= name)]
    }
}

/// A signature in a form that compares across modules: its tokens are blanked, and their names listed beside it.
#[derive(PartialEq)]
struct Shape<'a>(MemberSig, Vec<(&'a str, &'a str)>);

impl<'a> Shape<'a> {
    fn of(module: &'a Module, mut signature: MemberSig) -> Shape<'a> {
        let mut names = Vec::new();
        let mut blank = |token: &mut TypeDefOrRef| {
            names.push(module.type_name(*token).unwrap_or_default());
            *token = TypeDefId::from_index(0).into();
        };
        match &mut signature {
            MemberSig::Field(ty) => ty.for_each_token(&mut blank),
            MemberSig::Method(method) => {
                method.params.truncate(method.sentinel.take().unwrap_or(usize::MAX));
                method.for_each_token(&mut blank);
            }
        }
        Shape(signature, names)
    }
}
