//! Symbols as immediate operands.

use super::Lowerer;
use super::calls::SYMBOL;
use crate::{Fixup, Symbol};
use cranelift_codegen::ir::{self as clif, InstBuilder, types};

impl Lowerer<'_> {
    /// A constant or, in precompiled code, an instruction that waits for one.
    pub(super) fn symbol(&mut self, ty: clif::Type, symbol: Symbol) -> clif::Value {
        if let Some(value) = self.cx.value_of(symbol) {
            return self.constant(ty, value as i64);
        }
        let name = clif::UserExternalName::new(SYMBOL, self.symbols.len() as u32);
        self.symbols.push(symbol);
        let name = clif::ExternalName::user(self.c.func.declare_imported_user_function(name));
        let data = clif::GlobalValueData::Symbol { name, offset: 0.into(), colocated: symbol.size() == 4, tls: false };
        let global = self.c.func.create_global_value(data);
        let value = self.c.ins().symbol_value(types::I64, global);
        if ty == types::I64 { value } else { self.c.ins().ireduce(ty, value) }
    }
}

/// The fix-up for a symbol's operand. Cranelift loads a small one with `lea reg, [rip + operand]`; that becomes
/// `mov reg, operand`, which is as long and does not depend on where the code lies.
pub(super) fn fixup(code: &mut [u8], offset: u32, symbol: Symbol) -> Fixup {
    if symbol.size() == 4 {
        let [.., rex, opcode @ 0x8D, mod_rm] = &mut code[..offset as usize] else { unreachable!("it is a lea") };
        // The register moves from the fields REX.R and ModRM.reg to REX.B and ModRM.rm.
        (*rex, *opcode, *mod_rm) = (0x48 | *rex >> 2 & 1, 0xC7, 0xC0 | *mod_rm >> 3 & 7);
    }
    Fixup { offset, symbol }
}
