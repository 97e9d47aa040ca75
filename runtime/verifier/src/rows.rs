//! The rules of II.22 for the rows of one type. A type that breaks them may load, and is malformed all the same.

use ferrule_metadata::{
    CallKind, Field, FieldAttributes, GenericParamId, MethodAttributes, MethodDef, MethodSig, Rows, TypeAttributes,
    TypeDef,
};
use rustc_hash::FxHashSet;

/// How deeply types may be nested in each other. A cycle reaches it.
const MAX_ENCLOSING: usize = 200;

/// Why a type is malformed, as the end of a sentence.
pub(crate) struct Fault(pub String);

impl From<ferrule_metadata::Error> for Fault {
    fn from(error: ferrule_metadata::Error) -> Self {
        Fault(error.to_string())
    }
}

type Outcome = Result<(), Fault>;

/// Gives the first of the faults that is there.
fn refuse<const N: usize>(subject: impl Fn() -> String, faults: [(bool, &str); N]) -> Outcome {
    faults
        .into_iter()
        .find(|&(is_there, _)| is_there)
        .map_or(Ok(()), |(_, text)| Err(Fault(format!("{} {text}", subject()))))
}

/// II.22.37, and the rules for the type's members.
pub(crate) fn check(ty: TypeDef) -> Outcome {
    type Flags = TypeAttributes;
    let (flags, name, module) = (ty.flags(), ty.name()?, ty.module());
    let is_first_of_name =
        || Ok::<_, Fault>(module.find_type(ty.namespace()?, name).is_some_and(|first| first.id() == ty.id()));
    let (is_interface, packing) = (flags.contains(Flags::INTERFACE), ty.layout().map_or(0, |row| row.packing_size()));
    refuse(
        || "it".into(),
        [
            (name.is_empty(), "has no name"),
            (!flags.is_nested() && !is_first_of_name()?, "is defined twice"),
            (flags.layout() == Flags::LAYOUT_MASK, "has both sequential and explicit layout"),
            (
                packing > 128 || packing != 0 && !packing.is_power_of_two(),
                "has a packing that is no power of two up to 128",
            ),
            (
                is_interface && flags & (Flags::ABSTRACT | Flags::SEALED) != Flags::ABSTRACT,
                "is an interface, so it must be abstract and not sealed",
            ),
            (is_interface && ty.extends()?.is_some(), "is an interface, so it extends nothing"),
            (!are_numbered(ty.generic_params()), "has generic parameters that are not numbered from 0"),
        ],
    )?;
    check_nesting(ty)?;
    let mut seen = FxHashSet::with_capacity_and_hasher(ty.fields().len() + ty.methods().len(), Default::default());
    ty.fields().try_for_each(|field| check_field(ty, field, &mut seen))?;
    ty.methods().try_for_each(|method| check_method(ty, method, &mut seen))
}

fn are_numbered(parameters: Rows<GenericParamId>) -> bool {
    parameters.enumerate().all(|(index, parameter)| usize::from(parameter.number()) == index)
}

/// II.22.32
fn check_nesting(ty: TypeDef) -> Outcome {
    let mut outwards = std::iter::successors(Some(ty), |inner| inner.enclosing_type().ok().flatten());
    let (mut names, rows) = (FxHashSet::default(), ty.nestings().len());
    refuse(
        || "it".into(),
        [
            (rows > 1, "is nested in more than one type"),
            (ty.flags().is_nested() != (rows == 1), "has a visibility that does not say whether it is nested"),
            (outwards.nth(MAX_ENCLOSING).is_some(), "is nested in itself, or too deeply"),
            (
                !ty.nested_types().all(|inner| names.insert((inner.namespace().ok(), inner.name().ok()))),
                "has two nested types of one name",
            ),
        ],
    )
}

/// The names and signatures of a type's members so far.
type Seen<'a> = FxHashSet<(&'a str, &'a [u8])>;

/// II.22.15
fn check_field<'a>(owner: TypeDef, field: Field<'a>, seen: &mut Seen<'a>) -> Outcome {
    type Flags = FieldAttributes;
    let (flags, name) = (field.flags(), field.name()?);
    let (is_static, is_literal) = (flags.contains(Flags::STATIC), flags.contains(Flags::LITERAL));
    let has_instances = owner.id().index() != 0 && !owner.flags().contains(TypeAttributes::INTERFACE);
    refuse(
        || format!("its field '{name}'"),
        [
            (name.is_empty(), "has no name"),
            (flags.access() == Flags::ACCESS_MASK, "has no known accessibility"),
            (
                flags.access() != Flags::COMPILER_CONTROLLED && !seen.insert((name, field.signature()?)),
                "is defined twice",
            ),
            (!is_static && (is_literal || !has_instances), "must be static"),
            (is_literal && flags.contains(Flags::INIT_ONLY), "is both literal and initonly"),
            (
                flags.contains(Flags::HAS_DEFAULT) && field.module().constant(field.id())?.is_none(),
                "lacks its constant",
            ),
            (flags.contains(Flags::HAS_FIELD_RVA) && field.rva().is_none(), "lacks its data"),
        ],
    )
}

/// II.22.26
fn check_method<'a>(owner: TypeDef, method: MethodDef<'a>, seen: &mut Seen<'a>) -> Outcome {
    type Flags = MethodAttributes;
    let (flags, name, signature) = (method.flags(), method.name()?, method.signature()?);
    let has = |flag| flags.contains(flag);
    let (is_special, parameters) = (matches!(name, ".ctor" | ".cctor"), method.generic_params());
    let (kind, arity) = MethodSig::kind_and_arity(signature)?;
    refuse(
        || format!("its method '{name}'"),
        [
            (name.is_empty(), "has no name"),
            (flags.access() == Flags::ACCESS_MASK, "has no known accessibility"),
            (flags.access() != Flags::COMPILER_CONTROLLED && !seen.insert((name, signature)), "is defined twice"),
            (!matches!(kind, CallKind::Default | CallKind::VarArg), "has an unmanaged calling convention"),
            (
                arity as usize != parameters.len() || !are_numbered(parameters),
                "does not have the generic parameters that its signature says",
            ),
            (!has(Flags::STATIC) && owner.id().index() == 0, "is global, so it must be static"),
            (
                has(Flags::VIRTUAL) && (has(Flags::STATIC) || has(Flags::PINVOKE_IMPL) || is_special),
                "cannot be virtual",
            ),
            (
                !has(Flags::VIRTUAL) && flags.intersects(Flags::ABSTRACT | Flags::FINAL),
                "is abstract or final, so it must be virtual",
            ),
            (
                has(Flags::ABSTRACT) && (has(Flags::FINAL) || method.rva() != 0),
                "is abstract, so it is not final and has no code",
            ),
            (
                has(Flags::RT_SPECIAL_NAME) != is_special && !name.starts_with("_VtblGap"),
                "must be rtspecialname exactly if it is a constructor",
            ),
            (
                is_special && !suits_constructor(owner, method, name == ".cctor")?,
                "does not have the form of a constructor",
            ),
        ],
    )
}

fn suits_constructor(owner: TypeDef, method: MethodDef, is_for_type: bool) -> Result<bool, Fault> {
    let signature = method.sig()?;
    let suits_kind = match is_for_type {
        true => signature.params.is_empty() && signature.kind == CallKind::Default,
        false => !owner.flags().contains(TypeAttributes::INTERFACE),
    };
    Ok(suits_kind && signature.has_this != is_for_type && signature.ret.is_void() && signature.generic_arity == 0)
}
