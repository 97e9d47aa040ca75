//! Calls to C functions: the System V rules for x86-64, which Cranelift applies only to scalars.

use super::Builder;
use super::values::{Item, Place};
use crate::ir::{Callee, Mem, Results, Type, Unary, Value, Values};
use ferrule_types::{Result, Signature, TypeId};
use smallvec::smallvec;

const INTEGER_REGISTERS: usize = 6;
const FLOAT_REGISTERS: usize = 8;

#[derive(Default)]
struct Assignment {
    integers: Values,
    floats: Values,
    stack: Values,
}

impl Builder<'_> {
    pub fn call_native(&mut self, signature: &Signature, code: Value, operands: &[Item]) -> Result<Values> {
        let result = signature.result;
        let is_struct = result != TypeId::VOID && self.cx.mem(result)?.is_none();
        let buffer = is_struct.then(|| self.padded_temporary(result)).transpose()?;
        let returned = if is_struct { self.eightbytes(result)? } else { Some(self.cx.shape(result)?.types().to_vec()) };

        let mut assignment = Assignment::default();
        assignment.integers.extend(buffer.filter(|_| returned.is_none()));
        let this = signature.has_this.then_some(TypeId::INTPTR);
        for (ty, operand) in this.into_iter().chain(signature.parameters.iter().copied()).zip(operands) {
            let values = self.coerce(operand, ty)?;
            self.assign(ty, values, &mut assignment)?;
        }
        // With the integer registers full, Cranelift puts further words on the stack in order.
        if !assignment.stack.is_empty() {
            assignment.integers.resize(INTEGER_REGISTERS, self.word(0));
        }
        let args = [&[code][..], &assignment.integers, &assignment.floats, &assignment.stack].concat();
        let values = self.call(Callee::Native, Results::new(returned.into_iter().flatten()), &args);

        let Some(buffer) = buffer else {
            let Some((&value, mem)) = values.first().zip(self.cx.mem(result).ok().flatten()) else { return Ok(values) };
            return Ok(smallvec![self.fit(value, mem)?]);
        };
        for (index, value) in (0..).zip(values) {
            self.store(Place::at(buffer).plus(8 * index).access(Mem::of(self.f[value].ty)), buffer, value);
        }
        self.borrow_value(result, Place::at(buffer))
    }

    fn padded_temporary(&mut self, ty: TypeId) -> Result<Value> {
        Ok(self.temporary(self.cx.shape(ty)?.size.next_multiple_of(8)))
    }

    /// The register type of each eight bytes of a struct; `None` if it travels in memory.
    fn eightbytes(&self, ty: TypeId) -> Result<Option<Vec<Type>>> {
        let size = self.cx.shape(ty)?.size;
        if size > 16 {
            return Ok(None);
        }
        let leaves = self.cx.leaves(ty)?.parts;
        if leaves.iter().any(|leaf| !leaf.offset.is_multiple_of(leaf.mem.size())) {
            return Ok(None);
        }
        // Bytes past the last field belong to a fixed buffer, and are of that field's kind.
        let fallback = leaves.last().is_some_and(|leaf| leaf.mem.ty().is_float());
        let classify = |index: u32| {
            let within = leaves.iter().filter(|leaf| leaf.offset / 8 == index).map(|leaf| leaf.mem.ty().is_float());
            if within.reduce(|all, float| all && float).unwrap_or(fallback) { Type::F64 } else { Type::I64 }
        };
        Ok(Some((0..size.div_ceil(8)).map(classify).collect()))
    }

    fn assign(&mut self, ty: TypeId, mut values: Values, assignment: &mut Assignment) -> Result<()> {
        let mut in_registers = true;
        if self.cx.mem(ty)?.is_none() {
            let copy = Place::at(self.padded_temporary(ty)?);
            self.store_value(ty, copy, &values)?;
            let registers = self.eightbytes(ty)?;
            in_registers = registers.is_some();
            let words = registers.unwrap_or(vec![Type::I64; self.cx.shape(ty)?.size.div_ceil(8) as usize]);
            values =
                (0..).zip(words).map(|(at, ty)| self.load(copy.plus(8 * at).access(Mem::of(ty)), copy.base)).collect();
        }
        let (floats, integers): (Values, Values) =
            values.iter().copied().partition(|&value| self.f[value].ty.is_float());
        if in_registers
            && assignment.integers.len() + integers.len() <= INTEGER_REGISTERS
            && assignment.floats.len() + floats.len() <= FLOAT_REGISTERS
        {
            assignment.integers.extend(integers);
            assignment.floats.extend(floats);
            return Ok(());
        }
        for value in values {
            assignment.stack.push(match self.f[value].ty {
                Type::F32 => self.unary(Unary::Bitcast, Type::I32, value),
                Type::F64 => self.unary(Unary::Bitcast, Type::I64, value),
                _ => value,
            });
        }
        Ok(())
    }
}
