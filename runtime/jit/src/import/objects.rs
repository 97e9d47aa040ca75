//! Allocation, boxing, casts, typed references and `localloc`.

use super::values::{Item, Place};
use super::{Builder, SIDE_CURSOR};
use crate::context::invalid;
use crate::ir::{Access, Binary, Class, Cond, Exit, Known, Mem, Op, Type, Value, Values};
use ferrule_abi::{Failure, Helper, ThreadBlock, delegate, header};
use ferrule_types::{Error, FieldLocation, Implementation, Member, MethodId, Result, TypeId};
use smallvec::smallvec;
use std::mem::offset_of;

impl Builder<'_> {
    /// `newobj`.
    pub fn construct(&mut self, constructor: MethodId, operands: &[Item]) -> Result<Values> {
        let types = self.cx.types;
        let ty = types.method_owner(constructor);
        if let Implementation::Array(method) = types.implementation(constructor) {
            return self.array_method(ty, method, operands, false);
        }
        let signature = types.signature(constructor)?;
        let args = self.arguments(&signature.parameters, operands)?;
        self.construct_with(constructor, args)
    }

    pub fn construct_with(&mut self, constructor: MethodId, mut args: Values) -> Result<Values> {
        let types = self.cx.types;
        let ty = types.method_owner(constructor);
        if ty == TypeId::STRING {
            return self.call_method(self.string_factory(constructor)?, &args);
        }
        if !self.cx.is_reference(ty)? {
            let value = self.temporary(self.cx.shape(ty)?.size);
            self.zero_value(ty, Place::at(value))?;
            args.insert(0, value);
            self.call_method(constructor, &args)?;
            return self.borrow_value(ty, Place::at(value));
        }
        if types.is_abstract(ty) {
            return Err(invalid(format!("{} is abstract", types.type_name(ty))));
        }
        if let Some(delegate) = self.construct_plain_delegate(constructor, &args)? {
            return Ok(smallvec![delegate]);
        }
        let object = self.allocate(ty)?;
        self.cx.note_allocation(ty);
        args.insert(0, object);
        self.call_method(constructor, &args)?;
        Ok(smallvec![object])
    }

    fn allocate(&mut self, ty: TypeId) -> Result<Value> {
        self.cx.record(ty)?;
        Ok(self.emit_known(Op::New(ty), Type::I64, &[], Known::exactly(ty)))
    }

    /// A string's size depends on its text, so `String.Construct` stands in for each constructor.
    fn string_factory(&self, constructor: MethodId) -> Result<MethodId> {
        let types = self.cx.types;
        let parameters = &types.signature(constructor)?.parameters;
        let matches = |&method: &MethodId| {
            types.method_name(method) == "Construct"
                && types.signature(method).is_ok_and(|s| s.parameters == *parameters)
        };
        types.methods(TypeId::STRING).into_iter().find(matches).ok_or_else(|| {
            let name = types.method_display(constructor);
            Error::new(ferrule_types::ErrorKind::MissingMethod, format!("Method not found: '{name}'."))
        })
    }

    /// Makes a delegate for an instance method with plain stores, so that the optimiser can see through it.
    fn construct_plain_delegate(&mut self, constructor: MethodId, args: &[Value]) -> Result<Option<Value>> {
        let types = self.cx.types;
        let ty = types.method_owner(constructor);
        let (Implementation::Runtime, &[target, function]) = (types.implementation(constructor), args) else {
            return Ok(None);
        };
        let Op::Entry(method) = self.f[function].op else { return Ok(None) };
        let signature = types.signature(method)?;
        if !signature.has_this
            || !self.cx.is_reference(types.method_owner(method))?
            || types.find_method(ty, "Invoke", signature.parameters.len()).is_none()
        {
            return Ok(None);
        }
        let is_null = self.compare_with(Cond::Eq, target, 0);
        let refuse = |b: &mut Self| {
            b.mark_cold();
            b.call_jit_helper("ThrowNullDelegateTarget", 0, &[])?;
            b.end(Exit::default());
            Ok::<_, Error>(Values::new())
        };
        self.choose(is_null, refuse, |_| Ok(Values::new()))?;
        let object = self.allocate(ty)?;
        self.store(Access::fixed(Mem::Ref, delegate::RECEIVER), object, target);
        self.store(Access::fixed(Mem::I64, delegate::CODE), object, function);
        self.store(Access::fixed(Mem::I64, delegate::FUNCTION), object, function);
        Ok(Some(object))
    }

    /// Where a nullable's value lies. Its flag comes first.
    fn nullable_offset(&self, ty: TypeId) -> Result<u32> {
        match self.cx.types.instance_fields(ty)?.get(1).map(|&field| self.cx.types.field_location(field)) {
            Some(Ok(FieldLocation::Instance(offset))) => Ok(offset),
            _ => Err(invalid("System.Nullable has no value field")),
        }
    }

    pub fn box_value(&mut self, ty: TypeId, values: &[Value]) -> Result<Value> {
        if self.cx.is_reference(ty)? {
            return Ok(values[0]);
        }
        let Some(inner) = self.cx.types.nullable_value(ty) else {
            let object = self.allocate(ty)?;
            self.store_value(ty, boxed(object), values)?;
            return Ok(object);
        };
        let nullable = Place::at(self.spill(ty, values)?);
        let flag = self.load(nullable.access(Mem::U8), nullable.base);
        let has_value = self.compare_with(Cond::Ne, flag, 0);
        let box_inner = |b: &mut Self| {
            let value = b.borrow_value(inner, nullable.plus(b.nullable_offset(ty)?))?;
            Ok::<_, Error>(smallvec![b.box_value(inner, &value)?])
        };
        Ok(self.choose(has_value, box_inner, |b| Ok(smallvec![b.word(0)]))?[0])
    }

    /// The value in a box; for a nullable, a fresh copy.
    pub fn unbox(&mut self, ty: TypeId, object: Value) -> Result<Place> {
        if let Some(inner) = self.cx.types.nullable_value(ty) {
            return self.unbox_nullable(ty, inner, object);
        }
        self.null_check(object);
        if self.cx.mem(ty)?.is_none() {
            return Ok(boxed(self.cast(ty, object)?));
        }
        // An enum and its underlying type unbox as each other.
        let is_exact = self.test_instance(ty, object)?;
        let check_enum = |b: &mut Self| {
            b.mark_cold();
            let mut args = b.handle(Member::Type(ty))?;
            args.insert(0, object);
            b.call_jit_helper("CheckUnbox", 2, &args)
        };
        self.choose(is_exact, |_| Ok(Values::new()), check_enum)?;
        Ok(boxed(object))
    }

    fn unbox_nullable(&mut self, ty: TypeId, inner: TypeId, object: Value) -> Result<Place> {
        let nullable = Place::at(self.temporary(self.cx.shape(ty)?.size));
        self.zero_value(ty, nullable)?;
        let has_value = self.compare_with(Cond::Ne, object, 0);
        let fill = |b: &mut Self| {
            let source = boxed(b.cast(inner, object)?);
            let (value, one) = (b.borrow_value(inner, source)?, b.int(1));
            b.store(nullable.access(Mem::U8), nullable.base, one);
            b.store_value(inner, nullable.plus(b.nullable_offset(ty)?), &value).map(|()| Values::new())
        };
        self.choose(has_value, fill, |_| Ok(Values::new()))?;
        Ok(nullable)
    }

    /// `castclass`.
    pub fn cast(&mut self, ty: TypeId, object: Value) -> Result<Value> {
        let ty = self.cx.types.nullable_value(ty).unwrap_or(ty);
        self.cx.record(ty)?;
        Ok(self.emit_known(Op::Cast(ty), Type::I64, &[object], self.cx.declared(ty)))
    }

    /// `isinst`.
    pub fn try_cast(&mut self, ty: TypeId, object: Value) -> Result<Value> {
        let ty = self.cx.types.nullable_value(ty).unwrap_or(ty);
        let known = Known { non_null: true, ..self.cx.declared(ty) };
        let null = |b: &mut Self| Ok(smallvec![b.word(0)]);
        let test = |b: &mut Self| {
            let matches = b.test_instance(ty, object)?;
            b.choose(matches, |b| Ok::<_, Error>(smallvec![b.refine(object, known)]), null)
        };
        let is_object = self.compare_with(Cond::Ne, object, 0);
        Ok(self.choose(is_object, test, null)?[0])
    }

    fn test_instance(&mut self, ty: TypeId, object: Value) -> Result<Value> {
        self.cx.record(ty)?;
        Ok(self.emit(Op::IsInstance(ty), Type::I32, &[object]))
    }

    /// The address and the type id in a typed reference.
    pub fn open_typed_reference(&mut self, item: &Item) -> Result<(Value, Value)> {
        let values = self.coerce(item, TypeId::TYPED_REFERENCE)?;
        let [address, id, ..] = values[..] else { return Err(invalid("System.TypedReference has the wrong fields")) };
        Ok((address, id))
    }

    pub fn localloc(&mut self, size: Value, zeroed: bool) -> Value {
        let (thread, size) = (self.thread(), self.zero_extend(size));
        let start = self.load(SIDE_CURSOR, thread);
        let limit = self.load(Access { offset: offset_of!(ThreadBlock, side_limit) as i32, ..SIDE_CURSOR }, thread);
        let room = self.binary(Binary::Sub, limit, start);
        let overflows = self.compare(Cond::UGt, size, room);
        self.fail_if(overflows, Failure::StackOverflow);
        let (padding, mask, zero) = (self.word(15), self.word(!15), self.int(0));
        let padded = self.binary(Binary::Add, size, padding);
        let aligned = self.binary(Binary::And, padded, mask);
        let end = self.binary(Binary::Add, start, aligned);
        self.store(SIDE_CURSOR, thread, end);
        if zeroed {
            self.helper(Helper::FillBytes, &[start, zero, size]);
        }
        // The .NET Framework gives null for an empty block.
        let (is_empty, null) = (self.compare_with(Cond::Eq, size, 0), self.word(0));
        self.emit(Op::Select, Type::I64, &[is_empty, null, start])
    }
}

pub fn boxed(object: Value) -> Place {
    Place::within(object, header::SIZE, Class::BOX)
}
