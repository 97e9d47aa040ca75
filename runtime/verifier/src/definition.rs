//! What a type's definition must meet, beyond loading, for verified code that uses it to be safe (Partition II).

use ferrule_metadata::GenericParamAttributes as Parameter;
use ferrule_types::{Error, Implementation, Member, MethodId, Repr, Result, TypeId, TypeKind, TypeSystem};

/// Checks a type's definition. The error is the `TypeLoadException` that it deserves.
pub fn verify_type(types: &TypeSystem, ty: TypeId) -> Result<()> {
    let definition = Definition { types, ty: types.definition(ty) };
    types.load(definition.ty)?;
    definition.check_supertypes()?;
    definition.check_overrides()?;
    definition.check_variance()?;
    definition.check_delegate()
}

/// Whether a type and all its parts meet their constraints, and none of those parts is for the stack only.
pub(crate) fn meets_constraints(types: &TypeSystem, ty: TypeId) -> Result<bool> {
    let suits = |part| -> Result<bool> { Ok(!is_stack_only(types, part) && meets_constraints(types, part)?) };
    let TypeKind::Instance { arguments, .. } = types.kind(ty) else {
        return types.element_type(ty).map_or(Ok(true), suits);
    };
    for &argument in arguments {
        if !suits(argument)? {
            return Ok(false);
        }
    }
    types.satisfies_constraints(Member::Type(ty))
}

/// The value types that hold a pointer into a frame.
pub(crate) fn is_stack_only(types: &TypeSystem, ty: TypeId) -> bool {
    ty == TypeId::TYPED_REFERENCE
        || types.repr(ty) == Ok(Repr::Struct)
            && matches!(types.name(ty), "RuntimeArgumentHandle" | "ArgIterator")
            && types.namespace(ty) == "System"
}

struct Definition<'a> {
    types: &'a TypeSystem,
    ty: TypeId,
}

/// Which way a position lets a type vary: outputs are covariant, and inputs contravariant.
#[derive(Clone, Copy, PartialEq)]
enum Position {
    Output,
    Input,
    Both,
}

impl Definition<'_> {
    fn require(&self, holds: bool, reason: impl FnOnce() -> String) -> Result<()> {
        if holds { Ok(()) } else { Err(self.types.type_load(self.ty, reason())) }
    }

    fn check_supertypes(&self) -> Result<()> {
        let (types, base) = (self.types, self.types.base_type(self.ty)?);
        let inherited = base.map_or(Ok(&[][..]), |base| types.interfaces(base))?;
        let own = types.interfaces(self.ty)?.iter().copied().filter(|interface| !inherited.contains(interface));
        for supertype in base.into_iter().chain(own) {
            let name = || types.type_name(supertype);
            self.require(types.can_access(self.ty, Member::Type(types.definition(supertype)))?, || {
                format!("'{}' is not accessible", name())
            })?;
            // A base class brings code, which may call that of its arguments.
            let holds = match types.is_interface(supertype) {
                true => types.satisfies_constraints(Member::Type(supertype))?,
                false => meets_constraints(types, supertype)?,
            };
            self.require(holds, || format!("'{}' breaks a constraint", name()))?;
        }
        let is_value = types.is_value_type(self.ty)?;
        self.require(!is_value || types.is_sealed(self.ty), || "a value type must be sealed".into())?;
        let is_plain =
            || Ok::<_, Error>(types.instance_fields(self.ty)?.len() == 1 && types.methods(self.ty).is_empty());
        self.require(!types.is_enum(self.ty)? || is_plain()?, || {
            "an enum has one instance field, and no methods".into()
        })
    }

    /// An override may not reach a method that the type cannot see, nor ask more of its generic arguments (II.9.9).
    fn check_overrides(&self) -> Result<()> {
        let types = self.types;
        if types.is_interface(self.ty) {
            return Ok(());
        }
        let mut pairs = Vec::new();
        if let Some(base) = types.base_type(self.ty)? {
            for slot in 0..types.vtable_len(base)? {
                pairs.push((types.vtable_method(base, slot)?, types.vtable_method(self.ty, slot)?));
            }
        }
        pairs.retain(|(inherited, own)| inherited != own);
        for &(inherited, _) in &pairs {
            let is_visible = types.can_access(self.ty, Member::Method(inherited))?;
            self.require(is_visible, || {
                format!("it overrides {}, which is not accessible", types.method_display(inherited))
            })?;
        }
        for method in types.interfaces(self.ty)?.iter().flat_map(|&interface| types.methods(interface)) {
            if types.is_virtual(method) && types.is_generic_method(method) {
                pairs.extend(types.resolve_virtual(self.ty, method).ok().map(|target| (method, target)));
            }
        }
        pairs.into_iter().try_for_each(|(declared, target)| self.check_constraints(declared, target))
    }

    fn check_constraints(&self, declared: MethodId, target: MethodId) -> Result<()> {
        let types = self.types;
        let (parameters, owner) =
            (types.method_arguments(declared), types.type_arguments(types.method_owner(declared)));
        let special = Parameter::REFERENCE_TYPE | Parameter::VALUE_TYPE | Parameter::DEFAULT_CONSTRUCTOR;
        let theirs = types.type_arguments(types.method_owner(target));
        for (&promised, &wanted) in parameters.iter().zip(types.method_arguments(types.method_definition(target))) {
            let mut given = types.parameter_flags(promised);
            given.set(Parameter::REFERENCE_TYPE, types.is_reference_type(promised)?);
            given.set(
                Parameter::DEFAULT_CONSTRUCTOR,
                given.intersects(Parameter::DEFAULT_CONSTRUCTOR | Parameter::VALUE_TYPE),
            );
            let mut holds = given.contains(types.parameter_flags(wanted) & special);
            let bounds =
                types.constraints(promised)?.into_iter().map(|bound| types.substitute(bound, owner, parameters));
            let bounds = bounds.collect::<Result<Vec<_>>>()?;
            for needed in types.constraints(wanted)? {
                let needed = types.substitute(needed, theirs, parameters)?;
                holds &= bounds.iter().chain([&promised]).any(|&bound| types.is_assignable(bound, needed) == Ok(true));
            }
            self.require(holds, || {
                format!("{} has stronger constraints than what it overrides", types.method_display(target))
            })?;
        }
        Ok(())
    }

    /// II.9.7
    fn check_variance(&self) -> Result<()> {
        let types = self.types;
        if !types.has_variance(self.ty) {
            return Ok(());
        }
        self.require(types.is_interface(self.ty) || types.is_delegate(self.ty)?, || {
            "only interfaces and delegates are variant".into()
        })?;
        let mut holds = types.interfaces(self.ty)?.iter().all(|&required| self.suits(required, Position::Output));
        for method in types.methods(self.ty).into_iter().filter(|&method| !types.is_static(method)) {
            let signature = types.signature(method)?;
            holds &= self.suits(signature.result, Position::Output);
            holds &= signature.parameters.iter().all(|&parameter| self.suits(parameter, Position::Input));
            for &parameter in types.method_arguments(method) {
                holds &= types.constraints(parameter)?.into_iter().all(|bound| self.suits(bound, Position::Input));
            }
        }
        self.require(holds, || "it uses a variant parameter against its variance".into())
    }

    fn suits(&self, ty: TypeId, position: Position) -> bool {
        let types = self.types;
        let allowed = |parameter| match types.parameter_flags(parameter) {
            flags if flags.contains(Parameter::COVARIANT) => Position::Output,
            flags if flags.contains(Parameter::CONTRAVARIANT) => Position::Input,
            _ => Position::Both,
        };
        match *types.kind(ty) {
            TypeKind::Parameter { .. } => allowed(ty) == Position::Both || allowed(ty) == position,
            TypeKind::Vector(element) | TypeKind::Array { element, .. } => self.suits(element, position),
            TypeKind::Pointer(target) | TypeKind::ByRef(target) => self.suits(target, Position::Both),
            _ => types.type_arguments(types.definition(ty)).iter().zip(types.type_arguments(ty)).all(
                |(&parameter, &argument)| {
                    let inner = match (allowed(parameter), position) {
                        (Position::Both, _) | (_, Position::Both) => Position::Both,
                        (variance, outer) if variance == outer => Position::Output,
                        _ => Position::Input,
                    };
                    self.suits(argument, inner)
                },
            ),
        }
    }

    /// II.14.6. Only a delegate has methods that the runtime supplies, and it has nothing else.
    fn check_delegate(&self) -> Result<()> {
        let types = self.types;
        let methods: Vec<_> = types.methods(self.ty).into_iter().filter(|&method| !types.is_static(method)).collect();
        let is_supplied = |&method: &MethodId| types.implementation(method) == Implementation::Runtime;
        if !types.ancestors(self.ty)?.contains(&TypeId::DELEGATE)
            || types.type_domain(self.ty) == ferrule_types::DomainId::SHARED
        {
            return self
                .require(types.is_delegate(self.ty)? || !types.methods(self.ty).iter().any(is_supplied), || {
                    "only a delegate has runtime methods".into()
                });
        }
        let mut holds = types.is_delegate(self.ty)? && types.is_sealed(self.ty) && types.fields(self.ty).is_empty();
        holds &= methods.iter().all(is_supplied) && methods.len() == types.methods(self.ty).len();
        holds &= types.methods_named(self.ty, "Invoke").count() == 1
            && !methods.iter().any(|&method| types.is_generic_method(method));
        for constructor in types.methods_named(self.ty, ".ctor") {
            holds &=
                matches!(*types.signature(constructor)?.parameters, [TypeId::OBJECT, TypeId::INTPTR | TypeId::UINTPTR]);
        }
        self.require(holds, || "it is not a well-formed delegate".into())
    }
}
