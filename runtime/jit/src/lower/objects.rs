//! Allocation, type tests and statics, by the protocols of `ferrule_abi`.

use super::{ClifValues, Lowerer, SAFE};
use crate::Symbol;
use crate::ir::Value;
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{self as clif, InstBuilder, types};
use ferrule_abi::{ANCESTORS, Failure, Helper, ThreadBlock, TypeRecord, array, header, heap, string};
use ferrule_types::{Member, Result, TypeId};
use smallvec::smallvec;
use std::mem::offset_of;

impl Lowerer<'_> {
    pub(super) fn new_object(&mut self, ty: TypeId, value: Value) -> Result<clif::Value> {
        let record = self.cx.record(ty)?;
        let object = match self.cx.inline_size(ty)? {
            Some(size) => {
                let size = self.constant(types::I64, size.into());
                self.bump(record, size, None)
            }
            None => self.allocate_slowly(record, None),
        };
        self.fresh = Some(value);
        Ok(object)
    }

    pub(super) fn new_array(&mut self, ty: TypeId, length: Value, value: Value) -> Result<clif::Value> {
        let (base_size, element_size) = match self.cx.types.element_type(ty) {
            Some(element) => (array::DATA, self.cx.shape(element)?.size),
            None => (string::BASE_SIZE, 2),
        };
        let (record, known_length, length) = (self.cx.record(ty)?, self.f.as_constant(length), self.value(length));
        let size = match known_length {
            Some(length) => {
                self.constant(types::I64, (i64::from(base_size) + length.max(0) * i64::from(element_size) + 7) & !7)
            }
            None => {
                let count = self.c.ins().uextend(types::I64, length);
                let bytes = self.times(count, element_size.into());
                let padded = self.plus(bytes, i64::from(base_size) + 7);
                self.c.ins().band_imm_s(padded, !7)
            }
        };
        let object = self.bump(record, size, Some(length));
        self.fresh = Some(value);
        Ok(object)
    }

    fn bump(&mut self, record: Symbol, size: clif::Value, length: Option<clif::Value>) -> clif::Value {
        let (fast, slow, done) = (self.next_block(), self.new_block(true), self.next_block());
        let is_known_small = matches!(self.c.func.dfg.value_def(size).inst().map(|inst| self.c.func.dfg.insts[inst]),
            Some(clif::InstructionData::UnaryImm { imm, .. }) if imm.bits() < heap::LARGE_OBJECT as i64);
        if !is_known_small {
            let (is_small, small) =
                (self.c.ins().icmp_imm_u(IntCC::UnsignedLessThan, size, heap::LARGE_OBJECT as i64), self.next_block());
            self.c.ins().brif(is_small, small, &[], slow, &[]);
            self.go_to(small);
        }
        let thread = self.thread();
        let object = self.c.ins().load(types::I64, SAFE, thread, offset_of!(ThreadBlock, cursor) as i32);
        let end = self.c.ins().iadd(object, size);
        let limit = self.c.ins().load(types::I64, SAFE, thread, offset_of!(ThreadBlock, limit) as i32);
        let fits = self.c.ins().icmp(IntCC::UnsignedLessThanOrEqual, end, limit);
        self.c.ins().brif(fits, fast, &[], slow, &[]);

        self.go_to(slow);
        let allocated = self.allocate_slowly(record, length);
        self.c.ins().jump(done, &[allocated.into()]);

        self.go_to(fast);
        let record = self.symbol(types::I32, record);
        self.c.ins().store(SAFE, end, thread, offset_of!(ThreadBlock, cursor) as i32);
        self.c.ins().store(SAFE, record, object, header::RECORD as i32);
        if let Some(length) = length {
            self.c.ins().store(SAFE, length, object, array::LENGTH as i32);
        }
        self.c.ins().jump(done, &[object.into()]);
        self.go_to(done);
        self.c.func.dfg.append_block_param(done, types::I64)
    }

    fn allocate_slowly(&mut self, record: Symbol, length: Option<clif::Value>) -> clif::Value {
        let length = match length {
            Some(length) => self.c.ins().uextend(types::I64, length),
            None => self.constant(types::I64, 0),
        };
        let record = self.symbol(types::I64, record);
        self.helper(Helper::Allocate, &[record, length]);
        let object = self.thread_word(offset_of!(ThreadBlock, result));
        self.fail_if_null(object, Failure::OutOfMemory);
        object
    }

    pub(super) fn record_of(&mut self, object: clif::Value) -> clif::Value {
        let flags = self.checking_flags();
        self.c.ins().uload32(flags, object, header::RECORD as i32)
    }

    /// Compares the `u32` at an address with the address of a type's record.
    fn holds_record(&mut self, cond: IntCC, base: clif::Value, offset: usize, ty: TypeId) -> Result<clif::Value> {
        let found = self.c.ins().load(types::I32, SAFE, base, offset as i32);
        let record = self.symbol(types::I32, self.cx.record(ty)?);
        Ok(self.c.ins().icmp(cond, found, record))
    }

    pub(super) fn is_instance(&mut self, ty: TypeId, object: clif::Value) -> Result<clif::Value> {
        self.test_type(IntCC::Equal, ty, object)
    }

    /// Tests that an object is of a type, or with `NotEqual` that it is not.
    fn test_type(&mut self, cond: IntCC, ty: TypeId, object: clif::Value) -> Result<clif::Value> {
        let types = self.cx.types;
        if self.cx.is_exact(ty) {
            return self.holds_record(cond, object, header::RECORD as usize, ty);
        }
        let is_placeholder = types.placeholder_number(ty).is_some();
        if !types.is_interface(ty) && !types.is_array(ty) && !types.has_variance(ty) && !is_placeholder {
            let depth = types.ancestors(ty)?.len() - 1;
            if depth < ANCESTORS {
                let record = self.record_of(object);
                return self.holds_record(cond, record, offset_of!(TypeRecord, ancestors) + 4 * depth, ty);
            }
        }
        let answer = self.look_up(object, Symbol::CastSelector(ty), Helper::ResolveCast);
        Ok(self.c.ins().icmp_imm_u(if cond == IntCC::Equal { IntCC::NotEqual } else { IntCC::Equal }, answer, 0))
    }

    /// Asks an object's dispatch table, and the helper if the table does not know.
    pub(super) fn look_up(&mut self, object: clif::Value, selector: Symbol, helper: Helper) -> clif::Value {
        let record = self.record_of(object);
        let table = self.c.ins().load(types::I64, SAFE, record, offset_of!(TypeRecord, dispatch) as i32);
        let mask = self.c.ins().ushr_imm_u(table, 32);
        let wide_selector = self.symbol(types::I64, selector);
        let offset = self.c.ins().band(mask, wide_selector);
        let start = self.c.ins().ireduce(types::I32, table);
        let start = self.c.ins().uextend(types::I64, start);
        let address = self.c.ins().iadd(start, offset);
        let entry = self.c.ins().load(types::I64, SAFE, address, 0);
        let (key, answer) = (self.c.ins().ireduce(types::I32, entry), self.c.ins().ushr_imm_u(entry, 32));
        let wanted = self.symbol(types::I32, selector);
        let misses = self.c.ins().icmp(IntCC::NotEqual, key, wanted);
        self.rarely(misses, &[answer], |this| {
            let selector = this.symbol(types::I32, selector);
            let results = this.helper(helper, &[object, selector]);
            if results.is_empty() { smallvec![this.thread_word(offset_of!(ThreadBlock, result))] } else { results }
        })[0]
    }

    /// Runs code only if a reference is not null.
    fn unless_null(&mut self, object: Value, body: impl FnOnce(&mut Self, clif::Value) -> Result<()>) -> Result<()> {
        let value = self.value(object);
        if self.f[object].known.non_null {
            return body(self, value);
        }
        let (present, done) = (self.next_block(), self.next_block());
        self.c.ins().brif(value, present, &[], done, &[]);
        self.go_to(present);
        body(self, value)?;
        self.c.ins().jump(done, &[]);
        self.go_to(done);
        Ok(())
    }

    pub(super) fn cast(&mut self, ty: TypeId, object: Value) -> Result<()> {
        self.unless_null(object, |this, object| {
            let fails = this.test_type(IntCC::NotEqual, ty, object)?;
            this.raise_if(fails, Helper::RaiseInvalidCast, |this| {
                smallvec![object, this.symbol(types::I32, Symbol::Id(Member::Type(ty)))]
            });
            Ok(())
        })
    }

    pub(super) fn store_check(&mut self, accepting: TypeId, array: Value, value: Value) -> Result<()> {
        let (array, value) = (self.value(array), self.value(value));
        let is_other = self.holds_record(IntCC::NotEqual, array, header::RECORD as usize, accepting)?;
        self.rarely(is_other, &[], |this| {
            let (present, ask, done) = (this.next_block(), this.next_block(), this.next_block());
            this.c.ins().brif(value, present, &[], done, &[]);
            this.go_to(present);
            let (array_record, value_record) = (this.record_of(array), this.record_of(value));
            let element = this.c.ins().uload32(SAFE, array_record, offset_of!(TypeRecord, element) as i32);
            let is_exact = this.c.ins().icmp(IntCC::Equal, element, value_record);
            this.c.ins().brif(is_exact, done, &[], ask, &[]);
            this.go_to(ask);
            this.helper(Helper::CheckArrayStore, &[array, value]);
            this.c.ins().jump(done, &[]);
            this.go_to(done);
            ClifValues::new()
        });
        Ok(())
    }

    /// A base from one of the thread's tables, or from the helper that fills that table.
    pub(super) fn statics(&mut self, ty: TypeId, helper: Helper) -> clif::Value {
        let table = if helper == Helper::ThreadStatics {
            offset_of!(ThreadBlock, thread_statics)
        } else {
            offset_of!(ThreadBlock, statics)
        };
        let table = self.thread_word(table);
        let offset = self.symbol(types::I64, Symbol::StaticsOffset(ty));
        let place = self.c.ins().iadd(table, offset);
        let base = self.c.ins().load(types::I64, SAFE, place, 0);
        let is_missing = self.c.ins().icmp_imm_u(IntCC::Equal, base, 0);
        self.rarely(is_missing, &[base], |this| {
            let id = this.symbol(types::I32, Symbol::Id(Member::Type(ty)));
            this.helper(helper, &[id])
        })[0]
    }
}
