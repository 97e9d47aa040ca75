//! Values of any type: loading, storing, and the conversions that IL makes without being asked (III.1.6).

use super::Builder;
use crate::Tier;
use crate::context::invalid;
use crate::ir::{Access, Class, ENTRY, Known, Mem, Op, Type, Unary, Value, Values};
use crate::shape::{Part, Shape};
use ferrule_types::{Member, Result, TypeId};
use ferrule_verifier::reader::StackType;
use smallvec::{SmallVec, smallvec};

/// The most fields of a struct in memory that are copied one by one.
const MAX_COPIED_FIELDS: usize = 20;

/// An entry of the evaluation stack; see [`crate::shape`] for its parts.
#[derive(Clone)]
pub struct Item {
    pub ty: StackType,
    pub parts: Values,
}

impl Item {
    /// Any value but a struct.
    pub fn scalar(&self) -> Result<Value> {
        if matches!(self.ty, StackType::Value(_)) {
            Err(invalid("a struct is not allowed here"))
        } else {
            Ok(self.parts[0])
        }
    }

    pub fn integer(&self) -> Result<Value> {
        if self.ty.is_integer() { self.scalar() } else { Err(invalid("an integer is needed")) }
    }

    /// A reference. Unverifiable code may hold one as a native integer.
    pub fn object(&self) -> Result<Value> {
        if self.ty.is_reference() || self.ty == StackType::NativeInt {
            self.scalar()
        } else {
            Err(invalid("an object is needed"))
        }
    }
}

/// Where a value lies. The base is not null.
#[derive(Clone, Copy)]
pub struct Place {
    pub base: Value,
    pub offset: u32,
    pub class: Class,
    pub volatile: bool,
}

impl Place {
    pub fn at(base: Value) -> Place {
        Place::within(base, 0, Class::UNKNOWN)
    }

    pub fn within(base: Value, offset: u32, class: Class) -> Place {
        Place { base, offset, class, volatile: false }
    }

    pub fn plus(self, offset: u32) -> Place {
        Place { offset: self.offset + offset, ..self }
    }

    pub fn access(self, mem: Mem) -> Access {
        Access { volatile: self.volatile, ..Access::new(mem, self.offset, self.class) }
    }
}

impl Builder<'_> {
    /// The types of the values that make up a stack entry.
    pub fn part_types(&self, ty: StackType) -> Result<SmallVec<[Type; 4]>> {
        Ok(smallvec![match ty {
            StackType::Value(ty) => return Ok(self.cx.shape(ty)?.types()),
            StackType::Int32 => Type::I32,
            StackType::Float32 => Type::F32,
            StackType::Float64 => Type::F64,
            _ => Type::I64,
        }])
    }

    /// Adds the function's parameters for one argument.
    pub fn add_params(&mut self, ty: TypeId, params: &mut Values) -> Result<()> {
        let Some(parts) = self.cx.shape(ty)?.parts else {
            params.push(self.f.add_param(ENTRY, Type::I64));
            return Ok(());
        };
        for part in parts {
            let param = self.f.add_param(ENTRY, part.mem.ty());
            self.f[param].known = self.known_part(part);
            params.push(param);
        }
        Ok(())
    }

    pub fn known_part(&self, part: Part) -> Known {
        if part.mem == Mem::Ref { self.cx.declared(part.ty) } else { Known::default() }
    }

    pub fn address(&mut self, place: Place) -> Value {
        let offset = Op::Offset { offset: place.offset as i32, class: place.class };
        self.emit_known(offset, Type::I64, &[place.base], Known::NON_NULL)
    }

    /// Reads a value. A struct that stays in memory is copied.
    pub fn load_value(&mut self, ty: TypeId, place: Place) -> Result<Values> {
        let values = self.borrow_value(ty, place)?;
        self.private_copy(ty, values)
    }

    /// Reads a value that is used at once, so that a struct that stays in memory needs no copy.
    pub fn borrow_value(&mut self, ty: TypeId, place: Place) -> Result<Values> {
        let Some(parts) = self.cx.shape(ty)?.parts else { return Ok(smallvec![self.address(place)]) };
        Ok(self.load_parts(&parts, place))
    }

    /// A value that shares no memory with the given one.
    pub fn private_copy(&mut self, ty: TypeId, values: Values) -> Result<Values> {
        if self.cx.mem(ty)?.is_some() || self.cx.shape(ty)?.parts.is_some() {
            return Ok(values);
        }
        Ok(smallvec![self.copy_to_temporary(ty, &values)?])
    }

    pub fn store_value(&mut self, ty: TypeId, place: Place, values: &[Value]) -> Result<()> {
        let shape = self.cx.shape(ty)?;
        if shape.parts.is_none() && self.copy_fields(ty, &shape, place, values[0])? {
            return Ok(());
        }
        let Some(parts) = shape.parts else {
            let copy = Op::Copy { size: shape.size, references: shape.references, class: place.class };
            let destination = self.address(place);
            self.emit(copy, Type::Void, &[destination, values[0]]);
            return Ok(());
        };
        self.store_parts(&parts, place, values);
        Ok(())
    }

    /// Copies a struct field by field, where that lets a local become its fields, or saves a call for the barrier.
    fn copy_fields(&mut self, ty: TypeId, shape: &Shape, to: Place, from: Value) -> Result<bool> {
        let is_local = |address: Value| match self.f[address].op {
            Op::Offset { class, .. } => class == Class::STACK,
            op => matches!(op, Op::SlotAddress(_)),
        };
        let is_worthwhile = self.cx.tier == Tier::Hot && (shape.references || is_local(to.base) || is_local(from));
        if !is_worthwhile || shape.size as usize > 8 * MAX_COPIED_FIELDS {
            return Ok(false);
        }
        let leaves = self.cx.leaves(ty)?;
        if !leaves.complete || leaves.parts.len() > MAX_COPIED_FIELDS {
            return Ok(false);
        }
        let values = self.load_parts(&leaves.parts, Place::at(from));
        self.store_parts(&leaves.parts, to, &values);
        Ok(true)
    }

    fn load_parts(&mut self, parts: &[Part], place: Place) -> Values {
        let load = |&part: &Part| {
            let access = place.plus(part.offset).access(part.mem);
            self.emit_known(Op::Load(access), part.mem.ty(), &[place.base], self.known_part(part))
        };
        parts.iter().map(load).collect()
    }

    fn store_parts(&mut self, parts: &[Part], place: Place, values: &[Value]) {
        for (part, &value) in parts.iter().zip(values) {
            self.store(place.plus(part.offset).access(part.mem), place.base, value);
        }
    }

    pub fn zero_value(&mut self, ty: TypeId, place: Place) -> Result<()> {
        let shape = self.cx.shape(ty)?;
        let Some(parts) = shape.parts else {
            let address = self.address(place);
            self.zero(address, shape.size);
            return Ok(());
        };
        let zeros: Values = parts.iter().map(|part| self.f.constant(part.mem.ty(), 0)).collect();
        self.store_value(ty, place, &zeros)
    }

    pub fn copy_to_temporary(&mut self, ty: TypeId, values: &[Value]) -> Result<Value> {
        let address = self.temporary(self.cx.shape(ty)?.size);
        self.store_value(ty, Place::at(address), values)?;
        Ok(address)
    }

    /// The address of a struct that is on the stack.
    pub fn spill(&mut self, ty: TypeId, values: &[Value]) -> Result<Value> {
        if self.cx.shape(ty)?.parts.is_none() { Ok(values[0]) } else { self.copy_to_temporary(ty, values) }
    }

    /// Changes the width of an integer, as if signed, or of a float.
    pub fn resize(&mut self, value: Value, to: Type) -> Result<Value> {
        let op = match (self.f[value].ty, to) {
            (from, to) if from == to => return Ok(value),
            (Type::I32, Type::I64) => Unary::SignExtend,
            (Type::I64, Type::I32) => Unary::Truncate,
            (Type::F32, Type::F64) | (Type::F64, Type::F32) => Unary::ResizeFloat,
            _ => return Err(invalid("an integer and a floating-point number are mixed")),
        };
        Ok(self.unary(op, to, value))
    }

    pub fn zero_extend(&mut self, value: Value) -> Value {
        if self.f[value].ty == Type::I32 { self.unary(Unary::ZeroExtend, Type::I64, value) } else { value }
    }

    /// What a location of this kind would hold after the value was stored in it.
    pub fn fit(&mut self, value: Value, mem: Mem) -> Result<Value> {
        let value = self.resize(value, mem.ty())?;
        Ok(if mem.size() < 4 { self.unary(Unary::Narrow(mem), Type::I32, value) } else { value })
    }

    /// An address that is about to be used.
    pub fn pointer(&mut self, item: &Item) -> Result<Value> {
        let address = self.resize(item.scalar()?, Type::I64)?;
        self.null_check(address);
        Ok(address)
    }

    /// A stack entry as a value of a declared type.
    pub fn coerce(&mut self, item: &Item, ty: TypeId) -> Result<Values> {
        match (item.ty, self.cx.mem(ty)?) {
            (StackType::Value(from), _) if from == ty => Ok(item.parts.clone()),
            (StackType::Value(from), mem) if mem != Some(Mem::Ref) && self.same_layout(from, ty)? => {
                let address = self.spill(from, &item.parts)?;
                self.borrow_value(ty, Place::at(address))
            }
            (StackType::Int32, Some(Mem::Ref)) if self.f.as_constant(item.parts[0]) == Some(0) => {
                Ok(smallvec![self.word(0)])
            }
            (StackType::Value(_), _) | (_, None) | (StackType::Int32, Some(Mem::Ref)) => {
                Err(invalid(format!("the value on the stack is not a {}", self.cx.types.type_name(ty))))
            }
            (_, Some(mem)) => Ok(smallvec![self.fit(item.parts[0], mem)?]),
        }
    }

    fn same_layout(&self, left: TypeId, right: TypeId) -> Result<bool> {
        let (left, right) = (self.cx.types.value_layout(left)?, self.cx.types.value_layout(right)?);
        Ok(left.size == right.size && left.references == right.references)
    }

    /// A handle or typed reference, from the words that it is made of.
    pub fn pack_words(&mut self, ty: TypeId, words: &[Value]) -> Result<Values> {
        let parts = self.cx.shape(ty)?.parts.unwrap_or_default();
        let pack = |part: &Part| match words.get(part.offset as usize / 8).filter(|_| part.offset.is_multiple_of(8)) {
            Some(&word) => self.resize(word, part.mem.ty()),
            None => Ok(self.f.constant(part.mem.ty(), 0)),
        };
        parts.iter().map(pack).collect()
    }

    /// `ldtoken`.
    pub fn handle(&mut self, member: Member) -> Result<Values> {
        let ty = match member {
            Member::Type(_) => TypeId::RUNTIME_TYPE_HANDLE,
            Member::Method(_) => TypeId::RUNTIME_METHOD_HANDLE,
            Member::Field(_) => TypeId::RUNTIME_FIELD_HANDLE,
        };
        let id = self.id(member, Type::I64);
        self.pack_words(ty, &[id])
    }
}
