//! Vectors and general arrays.

use super::Builder;
use super::values::{Item, Place};
use crate::context::invalid;
use crate::ir::{Access, Binary, Class, Cond, Known, Mem, Op, Type, Unary, Value, Values};
use ferrule_abi::{Failure, Helper, array};
use ferrule_types::{ArrayMethod, Result, TypeId, TypeKind};
use ferrule_verifier::reader::StackType;
use smallvec::smallvec;

impl Builder<'_> {
    pub fn new_vector(&mut self, ty: TypeId, length: Value) -> Result<Value> {
        self.cx.record(ty)?;
        let is_negative = self.compare_with(Cond::Lt, length, 0);
        self.fail_if(is_negative, Failure::Overflow);
        if self.f[length].ty == Type::I64 {
            let is_huge = self.compare_with(Cond::Gt, length, array::MAX_LENGTH.into());
            self.fail_if(is_huge, Failure::OutOfMemory);
        }
        let length = self.resize(length, Type::I32)?;
        Ok(self.emit_known(Op::NewArray(ty), Type::I64, &[length], Known::exactly(ty)))
    }

    /// The length of an array or string.
    pub fn length(&mut self, object: Value) -> Value {
        self.null_check(object);
        self.load(Access::LENGTH, object)
    }

    /// `Array`'s method of this name, if the dimension is sure to be one of a general array's.
    pub fn array_bound(&mut self, name: &str, array: Value, dimension: Value) -> Option<Value> {
        let TypeKind::Array { rank: rank @ 2.., .. } = *self.cx.types.kind(self.f[array].known.ty?) else {
            return None;
        };
        let dimension = u32::try_from(self.f.as_constant(dimension)?).ok().filter(|&dimension| dimension < rank)?;
        self.null_check(array);
        let [lower_bound, length] = [array::lower_bound(dimension), array::dimension_length(dimension)]
            .map(|offset| self.load(Access::fixed(Mem::I32, offset), array));
        Some(match name {
            "GetLength" => length,
            "GetLowerBound" => lower_bound,
            _ => {
                let (end, one) = (self.binary(Binary::Add, lower_bound, length), self.int(1));
                self.binary(Binary::Sub, end, one)
            }
        })
    }

    /// Checks an index of either width, and gives it as an `I64`.
    pub fn checked_index(&mut self, mut index: Value, mut length: Value) -> Value {
        if matches!(self.f[index].op, Op::Unary(Unary::SignExtend | Unary::ZeroExtend)) {
            index = self.f[index].args[0];
        } else if self.f[index].ty == Type::I64 {
            length = self.zero_extend(length);
        }
        let checked = self.bounds_check(index, length);
        self.zero_extend(checked)
    }

    fn bounds_check(&mut self, index: Value, length: Value) -> Value {
        self.emit(Op::BoundsCheck { proven: false }, self.f[index].ty, &[index, length])
    }

    pub fn vector_element(&mut self, element: TypeId, vector: Value, index: Value) -> Result<Place> {
        let length = self.length(vector);
        let index = self.checked_index(index, length);
        self.element(element, vector, array::DATA, index)
    }

    /// The element at a checked index, where the elements start at `data`.
    pub fn element(&mut self, element: TypeId, array: Value, data: u32, index: Value) -> Result<Place> {
        let class = self.cx.mem(element)?.map_or(Class::STRUCT_ELEMENT, Class::element);
        let base = self.emit(Op::Index { stride: self.cx.shape(element)?.size, class }, Type::I64, &[array, index]);
        Ok(Place::within(base, data, class))
    }

    /// Arrays of references are covariant, so a store may fail.
    pub fn check_store(&mut self, array: &Item, value: &Item) -> Result<()> {
        let types = self.cx.types;
        let accepting = match (array.ty, value.ty) {
            (StackType::Object(array), StackType::Object(value))
                if types.element_type(array).and_then(|ty| self.cx.is_assignable(value, ty)) == Some(true)
                    && types.without_loading(|| self.cx.record(array)).is_ok() =>
            {
                array
            }
            _ => types.vector_of(TypeId::OBJECT)?,
        };
        self.emit(Op::StoreCheck(accepting), Type::Void, &[array.object()?, value.object()?]);
        Ok(())
    }

    /// A writable pointer to an element of a reference type needs an array of just that type.
    pub fn check_element_type(&mut self, array: Value, array_type: TypeId) -> Result<()> {
        let record = self.load(Access::RECORD, array);
        let wanted = self.record(array_type)?;
        let differs = self.compare(Cond::Ne, record, wanted);
        self.fail_if(differs, Failure::ArrayTypeMismatch);
        Ok(())
    }

    /// One of the methods that the runtime gives an array type (II.14.2). A constructor gets no `this`.
    pub fn array_method(
        &mut self,
        ty: TypeId,
        method: ArrayMethod,
        operands: &[Item],
        readonly: bool,
    ) -> Result<Values> {
        let element = self.cx.types.element_type(ty).ok_or_else(|| invalid("the type is not an array"))?;
        let rank = self.cx.types.rank(ty) as usize;
        if method == ArrayMethod::Constructor {
            return Ok(smallvec![self.construct_array(ty, operands)?]);
        }
        let indices = operands.get(1..=rank).ok_or_else(|| invalid("an array access has too few indices"))?;
        let array = operands[0].object()?;
        let place = match self.cx.types.kind(ty) {
            TypeKind::Vector(_) => self.vector_element(element, array, indices[0].integer()?)?,
            _ => self.general_element(element, array, indices)?,
        };
        let covariant = self.cx.is_reference(element)?;
        match (method, operands.get(rank + 1)) {
            (ArrayMethod::Set, Some(value)) => {
                let values = self.coerce(value, element)?;
                if covariant {
                    self.check_store(&operands[0], &Item { ty: value.ty, parts: values.clone() })?;
                }
                self.store_value(element, place, &values)?;
                Ok(Values::new())
            }
            (ArrayMethod::Address, _) => {
                if covariant && !readonly {
                    self.check_element_type(array, ty)?;
                }
                Ok(smallvec![self.address(place)])
            }
            _ => self.load_value(element, place),
        }
    }

    fn general_element(&mut self, element: TypeId, object: Value, indices: &[Item]) -> Result<Place> {
        self.null_check(object);
        let mut position = self.int(0);
        for (dimension, index) in (0..).zip(indices) {
            let index = self.resize(index.integer()?, Type::I32)?;
            let lower_bound = self.load(Access::fixed(Mem::I32, array::lower_bound(dimension)), object);
            let length = self.load(Access::fixed(Mem::I32, array::dimension_length(dimension)), object);
            let relative = self.binary(Binary::Sub, index, lower_bound);
            let checked = self.bounds_check(relative, length);
            let rows = self.binary(Binary::Mul, position, length);
            position = self.binary(Binary::Add, rows, checked);
        }
        let position = self.zero_extend(position);
        self.element(element, object, array::general_data(indices.len() as u32), position)
    }

    fn construct_array(&mut self, ty: TypeId, operands: &[Item]) -> Result<Value> {
        let mut numbers = Values::new();
        for operand in operands {
            numbers.push(self.resize(operand.integer()?, Type::I32)?);
        }
        let rank = self.cx.types.rank(ty) as usize;
        if let TypeKind::Vector(_) = self.cx.types.kind(ty) {
            return self.new_nested_vectors(ty, &numbers);
        }
        let (bounds, zero) = (self.temporary(8 * rank as u32), self.int(0));
        for dimension in 0..rank {
            let (lower_bound, length) = match numbers.len() {
                count if count == rank => (zero, numbers[dimension]),
                count if count == 2 * rank => (numbers[2 * dimension], numbers[2 * dimension + 1]),
                _ => return Err(invalid("an array constructor has the wrong number of arguments")),
            };
            let pair = Place::at(bounds).plus(8 * dimension as u32);
            self.store(pair.access(Mem::I32), bounds, length);
            self.store(pair.plus(4).access(Mem::I32), bounds, lower_bound);
        }
        let record = self.record(ty)?;
        let array = self.helper(Helper::NewGeneralArray, &[record, bounds])[0];
        self.f[array].known = Known::exactly(ty);
        Ok(array)
    }

    /// A vector of vectors has a constructor for each depth.
    fn new_nested_vectors(&mut self, ty: TypeId, lengths: &[Value]) -> Result<Value> {
        let first = *lengths.first().ok_or_else(|| invalid("an array constructor has no arguments"))?;
        let vector = self.new_vector(ty, first)?;
        if let Some(inner) = lengths.get(1..).filter(|inner| !inner.is_empty()) {
            let list = self.temporary(4 * inner.len() as u32);
            for (index, &length) in (0..).zip(inner) {
                self.store(Place::at(list).plus(4 * index).access(Mem::I32), list, length);
            }
            let count = self.int(inner.len() as u32);
            self.call_jit_helper("FillWithVectors", 3, &[vector, list, count])?;
        }
        Ok(vector)
    }
}
