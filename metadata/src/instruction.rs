//! Decoding of the instruction stream (Partition III).

use crate::{BlobReader, OpCode, OperandKind, Result, Token};

/// One decoded instruction. A prefix is an instruction of its own.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Instruction<'a> {
    /// Where it starts.
    pub offset: u32,
    /// Where the next one starts.
    pub next: u32,
    /// The operation, as written.
    pub opcode: OpCode,
    /// The inline operand.
    pub operand: Operand<'a>,
}

/// The inline operand of an instruction.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operand<'a> {
    /// There is none.
    None,
    /// The number of `ldc.i4`, `ldc.i4.s`, `unaligned.` or `no.`.
    Int(i32),
    /// The number of `ldc.i8`.
    Long(i64),
    /// The number of `ldc.r4`.
    Float(f32),
    /// The number of `ldc.r8`.
    Double(f64),
    /// The index of an argument or local.
    Variable(u16),
    /// The offset that a branch goes to. It is not checked against the code's length.
    Target(u32),
    /// The offsets that a `switch` goes to.
    Switch(SwitchTargets<'a>),
    /// A metadata token.
    Token(Token),
}

/// The jump table of a `switch`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SwitchTargets<'a> {
    displacements: &'a [[u8; 4]],
    base: u32,
}

impl<'a> SwitchTargets<'a> {
    /// The target offset of each case.
    pub fn iter(self) -> impl ExactSizeIterator<Item = u32> + Clone + 'a {
        self.displacements.iter().map(move |&bytes| self.base.wrapping_add(u32::from_le_bytes(bytes)))
    }
}

impl<'a> Instruction<'a> {
    /// Decodes the instruction at `offset`.
    #[inline]
    pub fn decode(code: &'a [u8], offset: u32) -> Result<Self> {
        let start = BlobReader::new(code, "IL").at(offset as usize);
        let mut reader = start;
        let value = match reader.u8()? {
            0xFE => 0xFE00 | u16::from(reader.u8()?),
            byte => byte.into(),
        };
        let opcode = OpCode::from_value(value).ok_or_else(|| start.error(format!("unknown opcode {value:#04x}")))?;
        let target = |displacement: i32, reader: &BlobReader| {
            Operand::Target((reader.position() as u32).wrapping_add_signed(displacement))
        };
        let operand = match opcode.operand_kind() {
            OperandKind::None => Operand::None,
            OperandKind::I8 => Operand::Int(reader.i8()?.into()),
            OperandKind::U8 => Operand::Int(reader.u8()?.into()),
            OperandKind::I32 => Operand::Int(reader.i32()?),
            OperandKind::I64 => Operand::Long(reader.i64()?),
            OperandKind::R32 => Operand::Float(reader.f32()?),
            OperandKind::R64 => Operand::Double(reader.f64()?),
            OperandKind::ShortArg | OperandKind::ShortLocal => Operand::Variable(reader.u8()?.into()),
            OperandKind::Arg | OperandKind::Local => Operand::Variable(reader.u16()?),
            OperandKind::ShortTarget => target(reader.i8()?.into(), &reader),
            OperandKind::Target => target(reader.i32()?, &reader),
            OperandKind::Switch => {
                let count = reader.u32()? as usize;
                let displacements = reader.take(count.saturating_mul(4))?.as_chunks().0;
                Operand::Switch(SwitchTargets { displacements, base: reader.position() as u32 })
            }
            OperandKind::Method
            | OperandKind::Field
            | OperandKind::Type
            | OperandKind::String
            | OperandKind::Signature
            | OperandKind::Token => Operand::Token(Token(reader.u32()?)),
        };
        Ok(Self { offset, next: reader.position() as u32, opcode, operand })
    }

    /// The same instruction in its general form: `ldarg.0` becomes `ldarg 0`, `ldc.i4.s` `ldc.i4`, and `br.s` `br`.
    #[inline]
    pub fn expanded(self) -> Self {
        // A table, as the processor cannot foresee a jump on the opcode.
        const FORMS: &[(OpCode, Option<i8>)] = &{
            let (mut forms, mut index) = ([(OpCode::Nop, None); OpCode::ALL.len()], 0);
            while index < forms.len() {
                forms[index] = general_form(OpCode::ALL[index]);
                index += 1;
            }
            forms
        };
        let (opcode, implied) = FORMS[self.opcode as usize];
        let operand = match implied {
            None => self.operand,
            Some(number) if opcode == OpCode::LdcI4 => Operand::Int(number.into()),
            Some(index) => Operand::Variable(index as u16),
        };
        Self { opcode, operand, ..self }
    }
}

/// With the number or index that the opcode implies, if it does.
const fn general_form(opcode: OpCode) -> (OpCode, Option<i8>) {
    use OpCode::*;
    let (general, zero) = match opcode {
        Ldarg0 | Ldarg1 | Ldarg2 | Ldarg3 => (Ldarg, Ldarg0),
        Ldloc0 | Ldloc1 | Ldloc2 | Ldloc3 => (Ldloc, Ldloc0),
        Stloc0 | Stloc1 | Stloc2 | Stloc3 => (Stloc, Stloc0),
        LdcI4M1 | LdcI40 | LdcI41 | LdcI42 | LdcI43 | LdcI44 | LdcI45 | LdcI46 | LdcI47 | LdcI48 => (LdcI4, LdcI40),
        _ => return (opcode.long_form(), None),
    };
    (general, Some(opcode.value() as i8 - zero.value() as i8))
}

/// An iterator over the instructions of a body. It ends after the first error.
#[derive(Clone, Debug)]
pub struct Instructions<'a> {
    code: &'a [u8],
    offset: u32,
}

impl<'a> Instructions<'a> {
    /// Starts at the beginning of `code`.
    pub fn new(code: &'a [u8]) -> Self {
        Self { code, offset: 0 }
    }
}

impl<'a> Iterator for Instructions<'a> {
    type Item = Result<Instruction<'a>>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        if self.offset as usize >= self.code.len() {
            return None;
        }
        let decoded = Instruction::decode(self.code, self.offset);
        self.offset = decoded.as_ref().map_or(u32::MAX, |instruction| instruction.next);
        Some(decoded)
    }
}
