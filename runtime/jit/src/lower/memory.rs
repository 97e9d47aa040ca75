//! Loads, stores, the write barrier and bulk moves.

use super::{ClifValues, Effort, Lowerer, SAFE, UNLOCKED, clif_type, trap_code};
use crate::Symbol;
use crate::ir::{Access, Atomic, Callee, Class, Mem, Op, Type, Unary, Value, Vector};
use crate::profile::Samples;
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{self as clif, AtomicRmwOp, InstBuilder, MemFlagsData, types};
use ferrule_abi::{Failure, Helper, ThreadBlock, heap};
use std::mem::offset_of;

/// An access this close to a null pointer is sure to fault.
const GUARD_SIZE: i32 = 2048;

/// The most bytes that are copied or cleared without a call.
const INLINE_SIZE: u32 = 128;

impl Lowerer<'_> {
    /// Whether an instruction leaves a waiting null check to wait on, or makes it by faulting.
    pub(super) fn may_fault_for_null(&self, value: Value) -> bool {
        let inst = &self.f[value];
        let is_checked = || self.unchecked == Some(self.f.origin(inst.args[0]));
        match inst.op {
            Op::Load(access) | Op::Store(access) => is_checked() && (0..GUARD_SIZE).contains(&access.offset),
            Op::Call { callee: Callee::Virtual(_), .. } => is_checked(),
            Op::Refine(_) | Op::BoundsCheck { proven: true } => true,
            _ => false,
        }
    }

    /// The flags for the first access of an instruction.
    pub(super) fn checking_flags(&mut self) -> MemFlagsData {
        match self.unchecked.take() {
            Some(_) => MemFlagsData::new().with_trap_code(Some(trap_code(Failure::NullReference))),
            None => SAFE,
        }
    }

    pub(super) fn index(&mut self, base: Value, index: Value, stride: u32) -> clif::Value {
        let (f, base) = (self.f, self.value(base));
        let plain = if f[index].op == Op::Unary(Unary::ZeroExtend) { f[index].args[0] } else { index };
        if let Some(constant) = f.as_constant(f.origin(plain)) {
            return self.plus(base, constant.wrapping_mul(stride.into()));
        }
        let index = self.value(index);
        let scaled = self.times(index, stride.into());
        self.c.ins().iadd(base, scaled)
    }

    pub(super) fn load(&mut self, access: Access, ty: Type, address: Value) -> clif::Value {
        let (address, flags, offset) = (self.value(address), self.checking_flags(), access.offset);
        let ins = self.c.ins();
        match access.mem {
            _ if matches!(ty, Type::Vector(_)) => ins.load(clif_type(ty), flags, address, offset),
            Mem::I8 => ins.sload8(types::I32, flags, address, offset),
            Mem::U8 => ins.uload8(types::I32, flags, address, offset),
            Mem::I16 => ins.sload16(types::I32, flags, address, offset),
            Mem::U16 => ins.uload16(types::I32, flags, address, offset),
            Mem::Low => ins.uload32(flags, address, offset),
            mem => ins.load(clif_type(mem.ty()), flags, address, offset),
        }
    }

    pub(super) fn store(&mut self, access: Access, base: Value, stored: Value) {
        let (address, value, flags) = (self.value(base), self.value(stored), self.checking_flags());
        let ins = self.c.ins();
        match access.mem {
            _ if matches!(self.f[stored].ty, Type::Vector(_)) => ins.store(flags, value, address, access.offset),
            Mem::I8 | Mem::U8 => ins.istore8(flags, value, address, access.offset),
            Mem::I16 | Mem::U16 => ins.istore16(flags, value, address, access.offset),
            Mem::Low => ins.istore32(flags, value, address, access.offset),
            _ => ins.store(flags, value, address, access.offset),
        };
        let holder = if matches!(self.f[base].op, Op::Index { .. }) { self.f[base].args[0] } else { base };
        let is_fresh = self.fresh == Some(self.f.origin(holder));
        if access.mem == Mem::Ref && access.class != Class::STACK && !is_fresh && self.f.as_constant(stored) != Some(0)
        {
            let slot = self.plus(address, access.offset.into());
            self.barrier(slot, access.class == Class::UNKNOWN);
        }
    }

    fn barrier(&mut self, slot: clif::Value, may_be_outside_heap: bool) {
        let outside = may_be_outside_heap.then(|| {
            let start = self.thread_word(offset_of!(ThreadBlock, heap_start));
            let distance = self.c.ins().isub(slot, start);
            let size = self.thread_word(offset_of!(ThreadBlock, heap_size));
            let is_inside = self.c.ins().icmp(IntCC::UnsignedLessThan, distance, size);
            let (inside, outside) = (self.next_block(), self.next_block());
            self.c.ins().brif(is_inside, inside, &[], outside, &[]);
            self.go_to(inside);
            outside
        });
        let line = self.c.ins().ushr_imm_u(slot, i64::from(heap::LINE_SHIFT));
        let lines = self.thread_word(offset_of!(ThreadBlock, lines));
        let entry = self.c.ins().iadd(lines, line);
        let state = self.c.ins().load(types::I8, SAFE, entry, 0);
        let is_old = self.c.ins().icmp_imm_u(IntCC::Equal, state, i64::from(heap::OLD_LINE));
        let fresh = self.fresh;
        self.rarely(is_old, &[], |this| this.helper(Helper::Remember, &[slot]));
        self.fresh = fresh;
        if let Some(outside) = outside {
            self.c.ins().jump(outside, &[]);
            self.go_to(outside);
        }
    }

    pub(super) fn copy(&mut self, destination: Value, source: Value, size: u32, needs_barrier: bool) {
        let (to, from) = (self.value(destination), self.value(source));
        if needs_barrier {
            let args = [self.thread(), to, from, self.constant(types::I64, size.into())];
            self.helper(Helper::CopyReferences, &args);
        } else if size > INLINE_SIZE {
            let size = self.constant(types::I64, size.into());
            self.helper(Helper::CopyBytes, &[to, from, size]);
        } else {
            // Reading all before writing any keeps the overlapping fields of a union right.
            let values: ClifValues =
                chunks(size, self.effort).map(|(offset, ty)| self.c.ins().load(ty, SAFE, from, offset)).collect();
            for ((offset, _), value) in chunks(size, self.effort).zip(values) {
                self.c.ins().store(SAFE, value, to, offset);
            }
        }
    }

    pub(super) fn zero(&mut self, address: Value, size: u32) {
        let address = self.value(address);
        if size > INLINE_SIZE {
            let args = [address, self.constant(types::I32, 0), self.constant(types::I64, size.into())];
            self.helper(Helper::FillBytes, &args);
            return;
        }
        for (offset, ty) in chunks(size, self.effort) {
            let zero = if ty.is_vector() {
                let bytes = self.c.func.dfg.constants.insert(vec![0; 16].into());
                self.c.ins().vconst(ty, bytes)
            } else {
                self.constant(ty, 0)
            };
            self.c.ins().store(SAFE, zero, address, offset);
        }
    }

    pub(super) fn atomic(&mut self, op: Atomic, mem: Mem, args: &[Value]) -> clif::Value {
        let (args, ty) = (self.values_of(args), clif_type(mem.ty()));
        let old = match op {
            Atomic::CompareExchange => self.c.ins().atomic_cas(SAFE, args[0], args[2], args[1]),
            Atomic::Exchange => self.c.ins().atomic_rmw(ty, SAFE, AtomicRmwOp::Xchg, args[0], args[1]),
            Atomic::Add => self.c.ins().atomic_rmw(ty, SAFE, AtomicRmwOp::Add, args[0], args[1]),
        };
        if mem == Mem::Ref {
            self.barrier(args[0], true);
        }
        old
    }

    pub(super) fn vector(&mut self, op: Vector, address: Value, operand: Value) -> clif::Value {
        let (address, operand) = (self.value(address), self.value(operand));
        let ty = if op == Vector::MatchChars { types::I16X8 } else { types::I8X16 };
        let other = if op == Vector::EqualBytes {
            self.c.ins().load(ty, SAFE, operand, 0)
        } else {
            let lane = self.c.ins().ireduce(ty.lane_type(), operand);
            self.c.ins().splat(ty, lane)
        };
        let lanes = self.c.ins().load(ty, SAFE, address, 0);
        let equal = self.c.ins().icmp(IntCC::Equal, lanes, other);
        self.c.ins().vhigh_bits(types::I32, equal)
    }

    /// A store is a use that Cranelift neither drops nor moves.
    pub(super) fn keep_alive(&mut self, object: Value) {
        let (object, slot) = (self.value(object), self.new_slot(8));
        self.c.ins().stack_store(types::I64, object, slot, 0);
    }

    pub(super) fn poll(&mut self) {
        let thread = self.thread();
        let is_asked = self.c.ins().load(types::I32, SAFE, thread, offset_of!(ThreadBlock, poll) as i32);
        self.rarely(is_asked, &[], |this| {
            this.helper(Helper::Poll, &[]);
            let is_aborted = this.thread_word(offset_of!(ThreadBlock, result));
            this.fail_if(is_aborted, Failure::Aborted);
            Default::default()
        });
    }

    /// Counters are most of a small method's first code, so there each is as few instructions as it can be.
    pub(super) fn count(&mut self, base: Value, offset: u32, step: i8) -> clif::Value {
        if let (Effort::Quick, Some(base)) = (self.effort, self.f.as_constant(base)) {
            let address = self.constant(types::I64, base + i64::from(offset));
            let step = self.constant(types::I32, step.into());
            return self.c.ins().atomic_rmw(types::I32, UNLOCKED, AtomicRmwOp::Add, address, step);
        }
        let base = self.value(base);
        let old = self.c.ins().load(types::I32, SAFE, base, offset as i32);
        let new = self.plus(old, step.into());
        self.c.ins().store(SAFE, new, base, offset as i32);
        old
    }

    pub(super) fn sample(&mut self, samples: Symbol, key: Value) {
        let (samples, key) = (self.symbol(types::I64, samples), self.value(key));
        let count = self.c.ins().uload32(SAFE, samples, offset_of!(Samples, count) as i32);
        let next = self.plus(count, 1);
        self.c.ins().istore32(SAFE, next, samples, offset_of!(Samples, count) as i32);
        let index = self.c.ins().band_imm_u(count, Samples::LENGTH as i64 - 1);
        let offset = self.times(index, 4);
        let entry = self.c.ins().iadd(samples, offset);
        self.c.ins().istore32(SAFE, key, entry, offset_of!(Samples, ring) as i32);
    }
}

/// Splits a size into the widest moves that fit. The quick generator has no vectors.
fn chunks(size: u32, effort: Effort) -> impl Iterator<Item = (i32, clif::Type)> {
    let mut offset = 0;
    std::iter::from_fn(move || {
        let ty = [types::I8X16, types::I64, types::I32, types::I16, types::I8]
            .into_iter()
            .find(|ty| offset + ty.bytes() <= size && (effort == Effort::Full || !ty.is_vector()))?;
        offset += ty.bytes();
        Some(((offset - ty.bytes()) as i32, ty))
    })
}
