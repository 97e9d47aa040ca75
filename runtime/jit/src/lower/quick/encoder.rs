//! The encoding of x86-64 instructions.

/// A general or vector register, by its number.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Register(pub u8);

pub const RAX: Register = Register(0);
pub const RCX: Register = Register(1);
pub const RDX: Register = Register(2);
pub const RBX: Register = Register(3);
pub const RSP: Register = Register(4);
pub const RBP: Register = Register(5);
pub const RSI: Register = Register(6);
pub const RDI: Register = Register(7);
pub const R8: Register = Register(8);
pub const R9: Register = Register(9);
pub const R10: Register = Register(10);
pub const R11: Register = Register(11);
pub const R12: Register = Register(12);
pub const R13: Register = Register(13);
pub const R14: Register = Register(14);
pub const R15: Register = Register(15);

/// The `r/m` operand of an instruction.
#[derive(Clone, Copy)]
pub enum Operand {
    Register(Register),
    Memory(Register, i32),
}

impl From<Register> for Operand {
    fn from(register: Register) -> Operand {
        Operand::Register(register)
    }
}

/// An opcode, written as the manuals do: any mandatory prefix, then its bytes.
pub type Code = &'static [u8];

pub const ADD: Code = &[0x03];
pub const OR: Code = &[0x0B];
pub const AND: Code = &[0x23];
pub const SUB: Code = &[0x2B];
pub const XOR: Code = &[0x33];
pub const CMP: Code = &[0x3B];
pub const TEST: Code = &[0x85];
pub const IMUL: Code = &[0x0F, 0xAF];
pub const LEA: Code = &[0x8D];
pub const LOAD: Code = &[0x8B];
pub const LOAD_U8: Code = &[0x0F, 0xB6];
pub const LOAD_I8: Code = &[0x0F, 0xBE];
pub const LOAD_U16: Code = &[0x0F, 0xB7];
pub const LOAD_I16: Code = &[0x0F, 0xBF];
pub const LOAD_I32: Code = &[0x63];
pub const STORE: Code = &[0x89];
pub const STORE_8: Code = &[0x88];
pub const STORE_16: Code = &[0x66, 0x89];
pub const EXCHANGE: Code = &[0x87];
pub const EXCHANGE_ADD: Code = &[0x0F, 0xC1];
pub const COMPARE_EXCHANGE: Code = &[0x0F, 0xB1];
pub const CMOVNZ: Code = &[0x0F, 0x45];
pub const TO_VECTOR: Code = &[0x66, 0x0F, 0x6E];
pub const FROM_VECTOR: Code = &[0x66, 0x0F, 0x7E];

/// The prefix that makes an instruction atomic.
pub const LOCK: u8 = 0xF0;

/// An opcode whose register field is more of the opcode.
#[derive(Clone, Copy)]
pub struct Extended(Code, u8);

pub const NOT: Extended = Extended(&[0xF7], 2);
pub const NEG: Extended = Extended(&[0xF7], 3);
pub const MUL_WIDE: Extended = Extended(&[0xF7], 4);
pub const IMUL_WIDE: Extended = Extended(&[0xF7], 5);
pub const DIV: Extended = Extended(&[0xF7], 6);
pub const IDIV: Extended = Extended(&[0xF7], 7);
pub const ROL: Extended = Extended(&[0xD3], 0);
pub const SHL: Extended = Extended(&[0xD3], 4);
pub const SHR: Extended = Extended(&[0xD3], 5);
pub const SAR: Extended = Extended(&[0xD3], 7);
pub const CALL: Extended = Extended(&[0xFF], 2);
pub const JMP: Extended = Extended(&[0xFF], 4);
pub const PUSH: Extended = Extended(&[0xFF], 6);
pub const POP: Extended = Extended(&[0x8F], 0);
const LOAD_IMMEDIATE: Extended = Extended(&[0xC7], 0);

/// The low four bits of a conditional instruction.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Condition(u8);

impl Condition {
    pub const OVERFLOW: Condition = Condition(0);
    pub const BELOW: Condition = Condition(2);
    pub const EQUAL: Condition = Condition(4);
    pub const ABOVE: Condition = Condition(7);
    pub const LESS: Condition = Condition(12);
    pub const GREATER: Condition = Condition(15);

    pub fn negated(self) -> Condition {
        Condition(self.0 ^ 1)
    }
}

/// Machine code as it grows. `wide` selects 64-bit operands throughout.
#[derive(Default)]
pub struct Encoder {
    pub code: Vec<u8>,
}

impl Encoder {
    pub fn offset(&self) -> u32 {
        self.code.len() as u32
    }

    pub fn bytes(&mut self, bytes: &[u8]) {
        self.code.extend_from_slice(bytes);
    }

    /// An instruction with a register and an `r/m` operand. Byte registers must be among the first four.
    pub fn emit(&mut self, opcode: &[u8], wide: bool, register: Register, operand: impl Into<Operand>) {
        let operand = operand.into();
        let (Operand::Register(base) | Operand::Memory(base, _)) = operand;
        let (prefix, opcode) = opcode.split_at(usize::from(matches!(opcode[0], 0x66 | 0xF2 | 0xF3)));
        prefix.iter().for_each(|&byte| self.code.push(byte));
        let rex = u8::from(wide) << 3 | register.0 >> 3 << 2 | base.0 >> 3;
        if rex != 0 {
            self.code.push(0x40 | rex);
        }
        opcode.iter().for_each(|&byte| self.code.push(byte));
        let fields = (register.0 & 7) << 3 | base.0 & 7;
        let Operand::Memory(_, displacement) = operand else { return self.code.push(0xC0 | fields) };
        let short = i8::try_from(displacement);
        self.code.push(if short.is_ok() { 0x40 } else { 0x80 } | fields);
        if base.0 & 7 == RSP.0 {
            self.code.push(0x24);
        }
        match short {
            Ok(short) => self.code.push(short as u8),
            Err(_) => self.bytes(&displacement.to_le_bytes()),
        }
    }

    pub fn extended(&mut self, Extended(opcode, extension): Extended, wide: bool, operand: impl Into<Operand>) {
        self.emit(opcode, wide, Register(extension), operand);
    }

    /// One of `ADD` to `CMP`, with an immediate source.
    pub fn immediate(&mut self, opcode: Code, wide: bool, register: Register, value: i32) {
        let short = i8::try_from(value).is_ok();
        self.extended(Extended(if short { &[0x83] } else { &[0x81] }, opcode[0] >> 3), wide, register);
        self.bytes(&value.to_le_bytes()[..if short { 1 } else { 4 }]);
    }

    /// Leaves the flags alone.
    pub fn constant(&mut self, register: Register, value: i64) {
        if let Ok(value) = i32::try_from(value) {
            self.extended(LOAD_IMMEDIATE, true, register);
            self.bytes(&value.to_le_bytes());
        } else {
            self.bytes(&[0x48 | register.0 >> 3, 0xB8 | register.0 & 7]);
            self.bytes(&value.to_le_bytes());
        }
    }

    /// Sets one of the first four registers to 1 or 0.
    pub fn set_if(&mut self, condition: Condition, register: Register) {
        self.emit(&[0x0F, 0x90 | condition.0], false, RAX, register);
        self.emit(LOAD_U8, false, register, register);
    }

    /// `cdq` or `cqo`.
    pub fn sign_to_rdx(&mut self, wide: bool) {
        self.bytes(&[0x48, 0x99][usize::from(!wide)..]);
    }

    /// An instruction that ends in a displacement. Gives its end, for [`Self::aim`].
    pub fn relative(&mut self, opcode: &[u8]) -> u32 {
        self.bytes(opcode);
        self.bytes(&[0; 4]);
        self.offset()
    }

    pub fn jump(&mut self) -> u32 {
        self.relative(&[0xE9])
    }

    pub fn jump_if(&mut self, condition: Condition) -> u32 {
        self.relative(&[0x0F, 0x80 | condition.0])
    }

    /// Jumps over the next `length` bytes.
    pub fn skip_if(&mut self, condition: Condition, length: u8) {
        self.bytes(&[0x70 | condition.0, length]);
    }

    /// Makes the instruction that ends at `end` lead to an offset.
    pub fn aim(&mut self, end: u32, target: u32) {
        self.code[end as usize - 4..end as usize].copy_from_slice(&target.wrapping_sub(end).to_le_bytes());
    }
}
