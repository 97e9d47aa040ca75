//! How each parameter, and the result, of a method crosses to C.

use ferrule_metadata::{OpCode, ParamAttributes};
use ferrule_types::{MethodId, Repr, StubBuilder, TypeId, TypeKind};

use crate::exception::{Exception, Result};
use crate::thread::Thread;

pub const DIRECTIVE: &str = "System.Runtime.InteropServices.MarshalDirectiveException";
/// `UnmanagedType.I1` and `U1`.
const ONE_BYTE: [u8; 2] = [3, 4];
/// `UnmanagedType.VBByRefStr`: C gets the text of a `ref string` itself, and may change it in place.
const TEXT_IN_PLACE: u8 = 34;
/// `UnmanagedType.CustomMarshaler`.
const CUSTOM: u8 = 44;

#[derive(Clone, Copy)]
pub enum Passing {
    Same,
    /// A `bool`, as an integer of this type.
    Boolean(TypeId),
    /// A managed pointer or a vector, whose memory C uses in place.
    Pinned,
    /// Through the `Marshaller` with this number, as a value of the type `native` or as the address of one.
    Converted {
        marshaller: i32,
        native: TypeId,
        by_address: bool,
    },
}

#[derive(Clone, Copy)]
pub struct Parameter {
    pub ty: TypeId,
    /// What it refers to, if it is passed by reference.
    pub referent: Option<TypeId>,
    pub passing: Passing,
}

impl Parameter {
    /// Its type in the C signature.
    pub fn native(&self) -> TypeId {
        match self.passing {
            Passing::Same => self.ty,
            Passing::Boolean(integer) => integer,
            Passing::Converted { native, by_address: false, .. } => native,
            Passing::Pinned | Passing::Converted { .. } => TypeId::INTPTR,
        }
    }
}

/// Turns any non-zero integer on the stack into 1.
pub fn normalize_boolean(stub: &mut StubBuilder) {
    stub.ldc_i4(0);
    stub.op(OpCode::CgtUn);
}

impl Thread {
    /// A method of the library's `Marshaller`.
    pub fn marshaller(&self, name: &str) -> Result<MethodId> {
        let class = self.class("System.Runtime.InteropServices.Marshaller")?;
        self.types().methods_named(class, name).next().ok_or_else(|| self.missing(class, name))
    }

    /// The result of a method, then its parameters.
    pub fn native_parameters(&self, method: MethodId, wide: bool) -> Result<(Parameter, Vec<Parameter>)> {
        let signature = self.types().signature(method)?;
        let parameters =
            (1..).zip(&signature.parameters).map(|(position, &ty)| self.parameter(method, position, ty, wide));
        Ok((self.parameter(method, 0, signature.result, wide)?, parameters.collect::<Result<_>>()?))
    }

    fn parameter(&self, method: MethodId, position: u16, ty: TypeId, wide: bool) -> Result<Parameter> {
        let types = self.types();
        let row = types.method_def(method).and_then(|row| row.params().find(|row| row.sequence() == position));
        let descriptor =
            row.map(|row| row.module().marshal_descriptor(row.id())).transpose()?.flatten().unwrap_or_default();
        let referent = if let TypeKind::ByRef(referent) = *types.kind(ty) { Some(referent) } else { None };
        let passing = match *types.kind(ty) {
            _ if descriptor.first() == Some(&CUSTOM) => {
                let message =
                    format!("'{}' asks for a custom marshaler, which is not supported.", types.method_display(method));
                return Err(Exception::new(DIRECTIVE, message));
            }
            _ if ty == TypeId::BOOLEAN => {
                let is_byte = descriptor.first().is_some_and(|native| ONE_BYTE.contains(native));
                Passing::Boolean(if is_byte { TypeId::BYTE } else { TypeId::INT32 })
            }
            TypeKind::ByRef(_) | TypeKind::Vector(_) if position == 0 => {
                let message = format!("Cannot marshal the result of '{}'.", types.method_display(method));
                return Err(Exception::new(DIRECTIVE, message));
            }
            TypeKind::ByRef(element) | TypeKind::Vector(element) if self.is_blittable(element, wide)? => {
                Passing::Pinned
            }
            _ if self.is_blittable(ty, wide)? => Passing::Same,
            _ => {
                let flags = row.map_or(ParamAttributes::empty(), |row| row.flags());
                let by_address = referent.is_some() && descriptor.first() != Some(&TEXT_IN_PLACE);
                let descriptor = self.new_vector_of(descriptor)?;
                let arguments = [ty.index() as usize, descriptor.address(), flags.bits().into(), wide.into()];
                let marshaller = self.call(self.marshaller("Create")?, &arguments)? as i32;
                let native = self.call(self.marshaller("Shape")?, &[marshaller as usize])? as u32;
                Passing::Converted { marshaller, native: TypeId::from_index(native), by_address }
            }
        };
        Ok(Parameter { ty, referent, passing })
    }

    /// Whether values of a type look the same to C.
    fn is_blittable(&self, ty: TypeId, wide: bool) -> Result<bool> {
        let types = self.types();
        Ok(match types.repr(ty)? {
            _ if ty == TypeId::CHAR => wide,
            Repr::Reference | Repr::ByRef | Repr::Parameter => false,
            Repr::Struct => {
                for field in types.instance_fields(ty)? {
                    if !self.is_blittable(types.field_type(field)?, false)? {
                        return Ok(false);
                    }
                }
                true
            }
            _ => ty != TypeId::BOOLEAN,
        })
    }
}
