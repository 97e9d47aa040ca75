//! Compatibility of types (I.8.7), and the constraints of generics (II.10.1.7).

use std::cell::Cell;

use ferrule_metadata::{GenericParamAttributes as Parameter, MethodAttributes};

use crate::{Member, Repr, Result, TypeId, TypeKind, TypeSystem};

/// Variance and constraints can pose questions that never end, each leading to several more. Past these limits the
/// answer is no.
pub(crate) struct Questions {
    depth: Cell<u32>,
    asked: Cell<u32>,
}

impl Questions {
    const MAX_DEPTH: u32 = 24;
    const MAX_ASKED: u32 = 4096;

    pub fn new() -> Self {
        Self { depth: Cell::new(0), asked: Cell::new(0) }
    }

    fn ask(&self, question: impl FnOnce() -> Result<bool>) -> Result<bool> {
        if self.depth.get() == Self::MAX_DEPTH || self.asked.get() == Self::MAX_ASKED {
            return Ok(false);
        }
        self.asked.update(|asked| asked + 1);
        self.depth.update(|depth| depth + 1);
        let answer = question();
        self.depth.update(|depth| depth - 1);
        answer
    }
}

impl TypeSystem {
    /// Whether an object whose exact type is `from`, boxed if need be, can be cast to `to`.
    pub fn is_assignable(&self, from: TypeId, to: TypeId) -> Result<bool> {
        Ok(self.nullable_value(to) == Some(from) || self.converts(from, to, &Questions::new())?)
    }

    fn converts(&self, from: TypeId, to: TypeId, questions: &Questions) -> Result<bool> {
        if from == to {
            return Ok(true);
        }
        match (self.kind(from), self.kind(to)) {
            (TypeKind::Pointer(_) | TypeKind::ByRef(_) | TypeKind::FunctionPointer(_), _) => Ok(false),
            _ if to == TypeId::OBJECT => Ok(true),
            (TypeKind::Parameter { .. }, _) => Ok(to == TypeId::VALUE_TYPE && self.is_value_type(from)?
                || any(self.constraints(from)?, |bound| questions.ask(|| self.converts(bound, to, questions)))?),
            (&TypeKind::Vector(from), &TypeKind::Vector(to)) => self.elements_convert(from, to, questions),
            (&TypeKind::Array { element, rank }, &TypeKind::Array { element: target, rank: wanted }) => {
                Ok(rank == wanted && self.elements_convert(element, target, questions)?)
            }
            (&TypeKind::Vector(element), _) if self.is_vector_interface(from, to)? => {
                self.elements_convert(element, self.type_arguments(to)[0], questions)
            }
            _ if self.is_interface(to) => {
                let all = self.interfaces(from)?;
                Ok(all.contains(&to) || any(all.iter().copied().chain([from]), |ty| self.varies_to(ty, to, questions))?)
            }
            _ => Ok(self.ancestors(from)?.contains(&to) || self.varies_to(from, to, questions)?),
        }
    }

    /// Whether `interface` is some instantiation of a generic interface that vectors implement.
    pub(crate) fn is_vector_interface(&self, vector: TypeId, interface: TypeId) -> Result<bool> {
        let wanted = self.definition(interface);
        Ok(self.is_interface(interface)
            && self.type_arguments(interface).len() == 1
            && self.own_interfaces(vector)?.iter().any(|&own| self.definition(own) == wanted))
    }

    /// Whether two instantiations of one definition differ only as its variance allows.
    pub(crate) fn varies_to(&self, from: TypeId, to: TypeId, questions: &Questions) -> Result<bool> {
        let definition = self.definition(to);
        if self.definition(from) != definition || !(self.is_interface(to) || self.is_delegate(to)?) {
            return Ok(false);
        }
        let pairs = self.type_arguments(from).iter().zip(self.type_arguments(to));
        for (&parameter, (&from, &to)) in self.type_arguments(definition).iter().zip(pairs) {
            let flags = self.parameter_flags(parameter);
            let fits = from == to
                || flags.contains(Parameter::COVARIANT)
                    && questions.ask(|| self.references_convert(from, to, questions))?
                || flags.contains(Parameter::CONTRAVARIANT)
                    && questions.ask(|| self.references_convert(to, from, questions))?;
            if !fits {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn references_convert(&self, from: TypeId, to: TypeId, questions: &Questions) -> Result<bool> {
        Ok(self.is_reference(from, questions)? && self.converts(from, to, questions)?)
    }

    fn elements_convert(&self, from: TypeId, to: TypeId, questions: &Questions) -> Result<bool> {
        Ok(self.reduced_type(from)? == self.reduced_type(to)? || self.references_convert(from, to, questions)?)
    }

    /// The type with enums and unsignedness taken off (I.8.7).
    pub fn reduced_type(&self, ty: TypeId) -> Result<TypeId> {
        Ok(match self.underlying_type(ty)? {
            TypeId::BYTE => TypeId::SBYTE,
            TypeId::UINT16 => TypeId::INT16,
            TypeId::UINT32 => TypeId::INT32,
            TypeId::UINT64 => TypeId::INT64,
            TypeId::UINTPTR => TypeId::INTPTR,
            other => other,
        })
    }

    /// Whether values of the type are object references, whatever any generic parameter stands for.
    pub fn is_reference_type(&self, ty: TypeId) -> Result<bool> {
        self.is_reference(ty, &Questions::new())
    }

    fn is_reference(&self, ty: TypeId, questions: &Questions) -> Result<bool> {
        if self.repr(ty)? != Repr::Parameter {
            return Ok(self.repr(ty)? == Repr::Reference);
        }
        let forces_reference = |bound| {
            let admits_values =
                self.is_interface(bound) || matches!(bound, TypeId::OBJECT | TypeId::VALUE_TYPE | TypeId::ENUM);
            Ok(!admits_values && questions.ask(|| self.is_reference(bound, questions))?)
        };
        Ok(self.parameter_flags(ty).contains(Parameter::REFERENCE_TYPE)
            || any(self.constraints(ty)?, forces_reference)?)
    }

    /// Whether an object that is known to be a `ty` cannot be of any other exact type.
    pub fn is_exact(&self, ty: TypeId) -> Result<bool> {
        match self.element_type(ty) {
            // Integers and enums of one size stand in for each other in arrays.
            Some(element) => match self.repr(element)? {
                Repr::Reference => self.is_exact(element),
                repr => Ok(matches!(repr, Repr::Struct | Repr::F32 | Repr::F64)),
            },
            None => Ok(self.is_sealed(ty)
                && !self.has_variance(ty)
                && self.nullable_value(ty).is_none()
                && !self.may_be_proxy(ty)),
        }
    }

    /// Whether the generic arguments of a type or method meet the constraints of its parameters.
    pub fn satisfies_constraints(&self, instance: Member) -> Result<bool> {
        let (parameters, arguments, scope) = match instance {
            Member::Type(ty) => {
                (self.type_arguments(self.definition(ty)), self.type_arguments(ty), self.type_scope(ty))
            }
            Member::Method(method) => (
                self.method_arguments(self.method_definition(method)),
                self.method_arguments(method),
                self.scope(method),
            ),
            Member::Field(_) => return Ok(true),
        };
        for (&parameter, &argument) in parameters.iter().zip(arguments) {
            let is_broken = |bound| {
                let bound = self.substitute(bound, scope.type_arguments, scope.method_arguments)?;
                Ok(!self.converts(argument, bound, &Questions::new())?)
            };
            if !self.meets_special(self.parameter_flags(parameter), argument)?
                || any(self.constraints(parameter)?, is_broken)?
            {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn meets_special(&self, flags: Parameter, ty: TypeId) -> Result<bool> {
        Ok((!flags.contains(Parameter::REFERENCE_TYPE) || self.is_reference_type(ty)?)
            && (!flags.contains(Parameter::VALUE_TYPE) || self.is_value_type(ty)? && self.nullable_value(ty).is_none())
            && (!flags.contains(Parameter::DEFAULT_CONSTRUCTOR) || self.has_default_constructor(ty)?))
    }

    fn has_default_constructor(&self, ty: TypeId) -> Result<bool> {
        let is_public = |method| self.method_flags(method).access() == MethodAttributes::PUBLIC;
        Ok(self.is_value_type(ty)?
            || self.parameter_flags(ty).contains(Parameter::DEFAULT_CONSTRUCTOR)
            || !self.is_abstract(ty) && self.find_method(ty, ".ctor", 0).is_some_and(is_public))
    }
}

pub(crate) fn any(types: impl IntoIterator<Item = TypeId>, test: impl Fn(TypeId) -> Result<bool>) -> Result<bool> {
    types.into_iter().map(test).find(|answer| !matches!(answer, Ok(false))).unwrap_or(Ok(false))
}
