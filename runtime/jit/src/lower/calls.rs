//! Calls, and their edges to landing pads.

use super::{ClifValues, Effort, Lowerer, SAFE, clif_type};
use crate::ir::{Callee, Handler, Results, Type, Value};
use crate::{Symbol, Target};
use cranelift_codegen::ir::{
    self as clif, AbiParam, BlockArg, ExceptionTableData, ExceptionTableItem, InstBuilder, types,
};
use cranelift_codegen::isa::CallConv;
use ferrule_abi::{Convention, Helper, ThreadBlock, TypeRecord};
use ferrule_types::{MethodId, Result};
use smallvec::SmallVec;
use std::mem::offset_of;

pub(super) type SignatureKey = (CallConv, SmallVec<[Type; 8]>, Results);

/// The namespaces of external names.
const METHOD: u32 = 0;
const HELPER: u32 = 1;
pub(super) const SYMBOL: u32 = 2;

#[derive(Clone, Copy)]
enum Code {
    Direct(Target),
    Indirect(clif::Value),
}

pub(super) fn signature(call_conv: CallConv, params: impl Iterator<Item = Type>, results: Results) -> clif::Signature {
    let param = |ty| AbiParam::new(clif_type(ty));
    clif::Signature { params: params.map(param).collect(), returns: results.iter().map(param).collect(), call_conv }
}

pub(super) fn target_of(name: &clif::UserExternalName) -> Target {
    if name.namespace == METHOD {
        Target::Method(MethodId::from_index(name.index))
    } else {
        Target::Helper(Helper::ALL[name.index as usize])
    }
}

impl Lowerer<'_> {
    pub(super) fn call(
        &mut self,
        value: Value,
        callee: Callee,
        results: Results,
        tail: bool,
    ) -> Result<Option<clif::Value>> {
        let operands = &self.f[value].args[..];
        let (code, operands) = match callee {
            Callee::Helper(helper) => {
                let args = self.values_of(operands);
                return Ok(self.helper(helper, &args).first().copied());
            }
            Callee::Method(method) | Callee::Query(method) => (Code::Direct(Target::Method(method)), operands),
            Callee::Virtual(method) => (Code::Indirect(self.virtual_code(method, operands[0])?), operands),
            Callee::Delegate(_) | Callee::Indirect | Callee::Native => {
                (Code::Indirect(self.value(operands[0])), &operands[1..])
            }
        };
        let args = self.values_of(operands);
        let convention = if callee == Callee::Native { CallConv::SystemV } else { CallConv::Tail };
        let signature = self.signature((convention, operands.iter().map(|&arg| self.f[arg].ty).collect(), results));
        let values = if tail {
            match code {
                Code::Direct(target) => {
                    let function = self.function(target, signature);
                    self.c.ins().return_call(function, &args)
                }
                Code::Indirect(code) => self.c.ins().return_call_indirect(signature, code, &args),
            };
            ClifValues::new()
        } else if callee == Callee::Native {
            self.helper(Helper::EnterNative, &[]);
            let values = self.plain_call(code, signature, &args);
            self.helper(Helper::LeaveNative, &[]);
            values
        } else if self.is_detour(signature) && callee != Callee::Method(self.cx.root) {
            // Not for plain recursion, which may be deep: each detour takes some 200 bytes of stack.
            self.detour(code, signature, &args)
        } else {
            self.throwing_call(code, signature, &args)
        };
        let first = values.first().copied();
        if values.len() > 1 {
            self.results.insert(value, values);
        }
        Ok(first)
    }

    fn virtual_code(&mut self, method: MethodId, object: Value) -> Result<clif::Value> {
        let (types, object) = (self.cx.types, self.value(object));
        if types.is_interface(types.method_owner(method)) || types.is_generic_method(method) {
            return Ok(self.look_up(object, Symbol::MethodSelector(method), Helper::ResolveMethod));
        }
        let record = self.record_of(object);
        Ok(self.c.ins().load(types::I64, SAFE, record, (TypeRecord::VTABLE + 8 * types.virtual_slot(method)?) as i32))
    }

    pub(super) fn helper(&mut self, helper: Helper, args: &[clif::Value]) -> ClifValues {
        let convention = match helper.convention() {
            Convention::Managed => CallConv::Tail,
            Convention::Preserving => CallConv::PreserveAll,
            Convention::Leaf => CallConv::SystemV,
        };
        let params = helper.parameters().iter().map(|&scalar| scalar.into()).collect();
        let signature = self.signature((convention, params, Results::new(helper.result().map(Type::from))));
        let code = Code::Direct(Target::Helper(helper));
        if convention != CallConv::PreserveAll && self.is_detour(signature) {
            self.detour(code, signature, args)
        } else if convention == CallConv::Tail {
            self.throwing_call(code, signature, args)
        } else {
            self.plain_call(code, signature, args)
        }
    }

    /// Whether a call here is rare, comes back, and has all its values in registers.
    fn is_detour(&self, signature: clif::SigRef) -> bool {
        let clif::Signature { params, returns, .. } = &self.c.func.dfg.signatures[signature];
        let is_plain = matches!(self.effort, Effort::Full) && self.region.is_none() && !self.throwing;
        is_plain && self.is_cold() && params.len() <= 6 && returns.len() <= 1
    }

    /// Calls through the helper that saves every register, so that the code around a rare call need spill none.
    fn detour(&mut self, code: Code, signature: clif::SigRef, args: &[clif::Value]) -> ClifValues {
        let address = match code {
            Code::Direct(target) => {
                let function = self.function(target, signature);
                self.c.ins().func_addr(types::I64, function)
            }
            Code::Indirect(address) => address,
        };
        let thread = self.thread();
        self.c.ins().store(SAFE, address, thread, offset_of!(ThreadBlock, result) as i32);
        let mut preserving = self.c.func.dfg.signatures[signature].clone();
        preserving.call_conv = CallConv::PreserveAll;
        let result = preserving.returns.pop().map(|result| result.value_type);
        let preserving = self.c.func.import_signature(preserving);
        self.plain_call(Code::Direct(Target::Helper(Helper::Detour)), preserving, args);
        let fetch = |ty: clif::Type| {
            let offset =
                if ty.is_float() { offset_of!(ThreadBlock, float_result) } else { offset_of!(ThreadBlock, result) };
            let thread = self.thread();
            self.c.ins().load(ty, SAFE, thread, offset as i32)
        };
        result.map(fetch).into_iter().collect()
    }

    fn plain_call(&mut self, code: Code, signature: clif::SigRef, args: &[clif::Value]) -> ClifValues {
        self.fresh = None;
        let call = match code {
            Code::Direct(target) => {
                let function = self.function(target, signature);
                self.c.ins().call(function, args)
            }
            Code::Indirect(code) => self.c.ins().call_indirect(signature, code, args),
        };
        ClifValues::from_slice(self.c.func.dfg.inst_results(call))
    }

    fn throwing_call(&mut self, code: Code, signature: clif::SigRef, args: &[clif::Value]) -> ClifValues {
        if self.region.is_none() {
            return self.plain_call(code, signature, args);
        }
        self.fresh = None;
        let next = self.next_block();
        let table = self.exception_table(signature, next);
        match code {
            Code::Direct(target) => {
                let function = self.function(target, signature);
                self.c.ins().try_call(function, args, table)
            }
            Code::Indirect(code) => self.c.ins().try_call_indirect(code, args, table),
        };
        self.go_to(next);
        ClifValues::from_slice(self.c.func.dfg.block_params(next))
    }

    /// Lists the pads that an exception can enter directly: none beyond the first `finally`.
    fn exception_table(&mut self, signature: clif::SigRef, next: clif::Block) -> clif::ExceptionTable {
        let dfg = &mut self.c.func.dfg;
        let mut results = SmallVec::<[BlockArg; 4]>::new();
        for index in 0..dfg.signatures[signature].returns.len() {
            dfg.append_block_param(next, dfg.signatures[signature].returns[index].value_type);
            results.push(BlockArg::TryCallRet(index as u32));
        }
        let mut pads = Vec::new();
        for region in self.f.live_regions(self.region) {
            let data = &self.f.regions[region];
            let pad =
                dfg.block_call(self.blocks[data.pad].unwrap(), &[BlockArg::TryCallExn(0), BlockArg::TryCallExn(1)]);
            pads.push(ExceptionTableItem::Tag(clif::ExceptionTag::from_u32(region.as_u32()), pad));
            if data.handler == Handler::Finally {
                break;
            }
        }
        let normal = dfg.block_call(next, &results);
        dfg.exception_tables.push(ExceptionTableData::new(signature, normal, pads))
    }

    fn signature(&mut self, key: SignatureKey) -> clif::SigRef {
        let import = |(convention, params, results): &SignatureKey| {
            self.c.func.import_signature(signature(*convention, params.iter().copied(), *results))
        };
        *self.signatures.entry(key).or_insert_with_key(import)
    }

    fn function(&mut self, target: Target, signature: clif::SigRef) -> clif::FuncRef {
        *self.functions.entry((target, signature)).or_insert_with(|| {
            let name = match target {
                Target::Method(method) => clif::UserExternalName::new(METHOD, method.index()),
                Target::Helper(helper) => clif::UserExternalName::new(HELPER, helper as u32),
            };
            let name = clif::ExternalName::user(self.c.func.declare_imported_user_function(name));
            self.c.func.import_function(clif::ExtFuncData { name, signature, colocated: true, patchable: false })
        })
    }
}
