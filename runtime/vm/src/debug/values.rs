//! Reading and changing the values of a halted program. Every access is checked against the types.

use std::marker::PhantomData;

use ferrule_abi::{array, header};
use ferrule_gc::Object;
use ferrule_types::{FieldId, FieldLocation, Repr, TypeId, TypeKind};

use super::{Fault, Inspector};
use crate::objects::{self, type_of};

/// A variable, field or element.
#[derive(Clone, Copy)]
pub struct Place<'a> {
    address: usize,
    ty: TypeId,
    inspector: PhantomData<&'a ()>,
}

/// An object of a class or an array, which is pinned.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Instance<'a>(Object, PhantomData<&'a ()>);

/// What a place holds. A box is read as the value in it.
#[derive(Clone, Copy)]
pub enum Value<'a> {
    Null,
    /// Also a `bool`, a character, an enum or an unmanaged pointer.
    Integer(i128, TypeId),
    Float(f64, TypeId),
    Object(Instance<'a>),
    Struct(Place<'a>),
}

impl Place<'_> {
    pub(super) fn new(address: usize, ty: TypeId) -> Self {
        Place { address, ty, inspector: PhantomData }
    }

    /// The declared type.
    pub fn ty(self) -> TypeId {
        self.ty
    }

    /// # Safety
    /// The place must hold a `T`.
    unsafe fn get<T>(self) -> T {
        // SAFETY: a place outlasts its inspector, and the caller vouches for the type. Packed fields are not aligned.
        unsafe { (self.address as *const T).read_unaligned() }
    }
}

impl Instance<'_> {
    /// The code units, if this is a string.
    pub fn text(&self) -> Option<&[u16]> {
        (type_of(self.0) == TypeId::STRING).then(|| objects::units(&self.0))
    }

    /// The lower bound and the length of each dimension. Only an array has any.
    pub fn dimensions(self) -> Vec<(i32, u32)> {
        use ferrule_abi::record_flags::{GENERAL_ARRAY, VECTOR};
        // SAFETY: this is used for a general array, which has these two words for each of its dimensions.
        let pair = |at| unsafe { (*self.0.field(array::lower_bound(at)), *self.0.field(array::dimension_length(at))) };
        match self.0.record().flags & (VECTOR | GENERAL_ARRAY) {
            VECTOR => vec![(0, self.0.length())],
            GENERAL_ARRAY => (0..self.0.record().rank).map(pair).collect(),
            _ => Vec::new(),
        }
    }
}

impl Value<'_> {
    /// The exact type. That of null is `Object`.
    pub fn ty(self) -> TypeId {
        match self {
            Value::Null => TypeId::OBJECT,
            Value::Integer(_, ty) | Value::Float(_, ty) => ty,
            Value::Object(instance) => type_of(instance.0),
            Value::Struct(place) => place.ty,
        }
    }
}

impl<'a> Inspector<'a> {
    /// The value in a place; for a managed pointer, the one that it points at.
    pub fn read(&'a self, place: Place<'a>) -> Result<Value<'a>, Fault> {
        let Some(place) = self.referent(place) else { return Ok(Value::Null) };
        let integer = |number: i128| Value::Integer(number, place.ty);
        // SAFETY: each arm reads the type that the representation stands for.
        Ok(unsafe {
            match self.types().repr(place.ty)? {
                Repr::I8 => integer(place.get::<i8>().into()),
                Repr::U8 => integer(place.get::<u8>().into()),
                Repr::I16 => integer(place.get::<i16>().into()),
                Repr::U16 => integer(place.get::<u16>().into()),
                Repr::I32 => integer(place.get::<i32>().into()),
                Repr::U32 => integer(place.get::<u32>().into()),
                Repr::I64 | Repr::NativeInt => integer(place.get::<i64>().into()),
                Repr::U64 | Repr::NativeUInt => integer(place.get::<u64>().into()),
                Repr::F32 => Value::Float(place.get::<f32>().into(), place.ty),
                Repr::F64 => Value::Float(place.get(), place.ty),
                Repr::Reference => self.value_of(place.get()),
                Repr::Struct => Value::Struct(place),
                Repr::Void | Repr::ByRef | Repr::Parameter => return Err(Fault::new("its type has no values")),
            }
        })
    }

    /// Follows a managed pointer, which may be null. Any other place stands for itself.
    pub fn referent(&'a self, place: Place<'a>) -> Option<Place<'a>> {
        let &TypeKind::ByRef(target) = self.types().kind(place.ty) else { return Some(place) };
        // SAFETY: a managed pointer is a word. It lies in a frame, so what it points into is pinned.
        Some(Place::new(unsafe { place.get() }, target)).filter(|target| target.address != 0)
    }

    pub(super) fn value_of(&'a self, object: Option<Object>) -> Value<'a> {
        let Some(object) = object else { return Value::Null };
        self.pin(object);
        let content = Place::new(object.address() + header::SIZE as usize, type_of(object));
        let is_box = self.types().is_value_type(content.ty).unwrap_or(false);
        is_box.then(|| self.read(content).ok()).flatten().unwrap_or(Value::Object(Instance(object, PhantomData)))
    }

    /// An instance field of an object or a struct.
    pub fn field(&'a self, holder: Value<'a>, field: FieldId) -> Result<Place<'a>, Fault> {
        let types = self.types();
        let base = match holder {
            Value::Object(Instance(object, _)) if self.thread.machine().is_proxy(object) => {
                return Err(Fault::new("the object is in another domain"));
            }
            Value::Object(instance) => instance.0.address(),
            Value::Struct(place) => place.address,
            _ => return Err(Fault::new("the value has no fields")),
        };
        match types.field_location(field)? {
            FieldLocation::Instance(offset) if types.ancestors(holder.ty())?.contains(&types.field_owner(field)) => {
                Ok(Place::new(base + offset as usize, types.field_type(field)?))
            }
            _ => Err(Fault::new("the value has no such field")),
        }
    }

    /// An element of an array, counting through all dimensions from zero.
    pub fn element(&'a self, array: Instance<'a>, index: u32) -> Option<Place<'a>> {
        let (ty, record) = (self.types().element_type(type_of(array.0))?, array.0.record());
        let offset = record.base_size as usize + record.element_size as usize * index as usize;
        (index < array.0.length()).then(|| Place::new(array.0.address() + offset, ty))
    }

    /// What a `Nullable<T>` stands for; any other value itself.
    pub fn lift(&'a self, value: Value<'a>) -> Result<Value<'a>, Fault> {
        let Some([flag, content]) = self.nullable_fields(value.ty())? else { return Ok(value) };
        match self.read(self.field(value, flag)?)? {
            Value::Integer(0, _) => Ok(Value::Null),
            _ => self.read(self.field(value, content)?),
        }
    }

    fn nullable_fields(&self, ty: TypeId) -> Result<Option<[FieldId; 2]>, Fault> {
        let fields = self.types().nullable_value(ty).map(|_| self.types().instance_fields(ty)).transpose()?;
        Ok(fields.and_then(|fields| fields.try_into().ok()))
    }

    /// Makes a string.
    pub fn new_string(&'a self, units: &[u16]) -> Result<Value<'a>, Fault> {
        Ok(self.value_of(Some(self.thread.new_string_of(units).map_err(|error| self.fault(error))?)))
    }

    /// Stores a value, which must be of the place's type, or fit it once boxed or made nullable.
    pub fn write(&'a self, place: Place<'a>, value: Value<'a>) -> Result<(), Fault> {
        let types = self.types();
        let place = self.referent(place).ok_or_else(|| Fault::new("the reference is null"))?;
        if !self.fits(value, place.ty)? {
            let [from, to] = [value.ty(), place.ty].map(|ty| types.type_name(ty));
            return Err(Fault::new(format!("a {from} cannot be stored in a {to}")));
        }
        if let (Some([flag, content]), false) = (self.nullable_fields(place.ty)?, value.ty() == place.ty) {
            let (holder, has_value) = (Value::Struct(place), !matches!(value, Value::Null));
            self.write(self.field(holder, flag)?, Value::Integer(has_value.into(), TypeId::BOOLEAN))?;
            return if has_value { self.write(self.field(holder, content)?, value) } else { Ok(()) };
        }
        let (layout, mutator) = (types.value_layout(place.ty)?, &self.thread.mutator);
        let (to, size) = (place.address as *mut u8, layout.size as usize);
        // SAFETY: the value has the place's type, and references go through the barrier.
        unsafe {
            match value {
                _ if types.repr(place.ty)? == Repr::Reference => mutator.store(to.cast(), self.boxed(value)?),
                Value::Integer(number, _) => to.copy_from(number.to_le_bytes().as_ptr(), size),
                Value::Float(number, TypeId::SINGLE) => to.cast::<f32>().write_unaligned(number as f32),
                Value::Float(number, _) => to.cast::<f64>().write_unaligned(number),
                Value::Struct(from) if layout.references.is_empty() => to.copy_from(from.address as *const u8, size),
                Value::Struct(from) => mutator.copy_references(to.cast(), from.address as *const usize, size),
                Value::Null | Value::Object(_) => {}
            }
        }
        Ok(())
    }

    /// Whether [`Inspector::write`] would store the value in a place of this type.
    pub fn fits(&self, value: Value, ty: TypeId) -> Result<bool, Fault> {
        let (types, repr) = (self.types(), self.types().repr(value.ty())?);
        let is_sound = match value {
            Value::Null => return Ok(types.repr(ty)? == Repr::Reference || types.nullable_value(ty).is_some()),
            Value::Integer(..) => !matches!(
                repr,
                Repr::Void | Repr::F32 | Repr::F64 | Repr::Reference | Repr::ByRef | Repr::Struct | Repr::Parameter
            ),
            Value::Float(..) => matches!(value.ty(), TypeId::SINGLE | TypeId::DOUBLE),
            Value::Object(_) | Value::Struct(_) => true,
        };
        let is_same = value.ty() == ty || types.nullable_value(ty) == Some(value.ty());
        Ok(is_sound && (is_same || types.repr(ty)? == Repr::Reference && types.is_assignable(value.ty(), ty)?))
    }

    /// The value as an object.
    pub(super) fn boxed(&'a self, value: Value<'a>) -> Result<Option<Object>, Fault> {
        match self.lift(value)? {
            Value::Null => Ok(None),
            Value::Object(instance) => Ok(Some(instance.0)),
            value if !self.types().is_value_type(value.ty())? => Err(Fault::new("a pointer cannot be boxed")),
            value => {
                let object = self.thread.new_object(value.ty()).map_err(|error| self.fault(error))?;
                self.pin(object);
                self.write(Place::new(object.address() + header::SIZE as usize, value.ty()), value)?;
                Ok(Some(object))
            }
        }
    }
}
