//! Arithmetic and numeric conversions.

use ferrule_metadata::OpCode::{self, *};

use super::Generator;
use crate::tree::*;
use crate::{Constant, Type};

/// The values that a type holds on every platform, and those that it may hold on some.
fn ranges(ty: Type) -> Option<[(i128, i128); 2]> {
    let signed = |bits: u32| (-(1 << (bits - 1)), (1 << (bits - 1)) - 1);
    let unsigned = |bits: u32| (0, (1 << bits) - 1);
    match ty {
        Type::INTPTR => Some([signed(32), signed(64)]),
        Type::UINTPTR => Some([unsigned(32), unsigned(64)]),
        _ if ty.is_float() => None,
        _ => ty
            .primitive_size()
            .map(|size| [if ty.is_signed_integer() { signed(8 * size) } else { unsigned(8 * size) }; 2]),
    }
}

fn always_fits(from: Type, to: Type) -> bool {
    matches!((ranges(from), ranges(to)), (Some([_, (min, max)]), Some([(low, high), _])) if low <= min && max <= high)
}

/// Whether the evaluation stack holds it as an `int32`.
fn is_int32(ty: Type) -> bool {
    !ty.is_float() && ty.primitive_size().is_some_and(|size| size <= 4)
}

fn is_unsigned(ty: Type) -> bool {
    ty.is_unsigned() || ty == Type::UINTPTR
}

/// The conversions to a type: unchecked, checked from signed, and checked from unsigned.
fn conversions(to: Type) -> Option<[OpCode; 3]> {
    Some(match to {
        Type::I8 => [ConvI1, ConvOvfI1, ConvOvfI1Un],
        Type::U8 => [ConvU1, ConvOvfU1, ConvOvfU1Un],
        Type::I16 => [ConvI2, ConvOvfI2, ConvOvfI2Un],
        Type::U16 | Type::CHAR => [ConvU2, ConvOvfU2, ConvOvfU2Un],
        Type::I32 => [ConvI4, ConvOvfI4, ConvOvfI4Un],
        Type::U32 => [ConvU4, ConvOvfU4, ConvOvfU4Un],
        Type::I64 => [ConvI8, ConvOvfI8, ConvOvfI8Un],
        Type::U64 => [ConvU8, ConvOvfU8, ConvOvfU8Un],
        Type::INTPTR => [ConvI, ConvOvfI, ConvOvfIUn],
        Type::UINTPTR => [ConvU, ConvOvfU, ConvOvfUUn],
        _ => return None,
    })
}

impl Generator<'_> {
    /// The primitive type whose arithmetic a type has.
    pub(super) fn number_type(&self, ty: Type) -> Type {
        match self.c.strip_enum(ty) {
            Type::BOOL => Type::U8,
            _ if self.c.is_pointer(ty) => Type::UINTPTR,
            plain => plain,
        }
    }

    /// Whether division, overflow and order need the `.un` instructions. Narrow values are all positive as `int32`.
    pub(super) fn needs_unsigned(&self, ty: Type) -> bool {
        matches!(self.number_type(ty), Type::U32 | Type::U64 | Type::UINTPTR)
    }

    pub(super) fn convert_number(&mut self, from: Type, to: Type, checked: bool) {
        let (from, to) = (self.number_type(from), self.number_type(to));
        if to.is_float() {
            if self.needs_unsigned(from) {
                self.il.op(ConvRUn);
            }
            return self.il.op(if to == Type::F32 { ConvR4 } else { ConvR8 });
        }
        let Some([unchecked, from_signed, from_unsigned]) = conversions(to).filter(|_| from != to) else { return };
        let fits = always_fits(from, to);
        let opcode = match to {
            _ if checked && !fits => {
                if is_unsigned(from) {
                    from_unsigned
                } else {
                    from_signed
                }
            }
            _ if from.is_float() => unchecked,
            Type::I32 | Type::U32 if is_int32(from) => return,
            Type::I64 | Type::U64 if matches!(from, Type::I64 | Type::U64) => return,
            Type::INTPTR | Type::UINTPTR if matches!(from, Type::INTPTR | Type::UINTPTR) => return,
            // Widening extends by the sign of the source.
            Type::I64 | Type::U64 => {
                if is_unsigned(from) {
                    ConvU8
                } else {
                    ConvI8
                }
            }
            Type::INTPTR | Type::UINTPTR => {
                if is_unsigned(from) {
                    ConvU
                } else {
                    ConvI
                }
            }
            _ if fits && is_int32(from) => return,
            _ => unchecked,
        };
        self.il.op(opcode);
    }

    /// Brings the result of arithmetic on a type narrower than `int` back into its range.
    fn narrow(&mut self, ty: Type, checked: bool) {
        if self.number_type(ty).primitive_size().is_some_and(|size| size < 4) {
            self.convert_number(Type::I32, ty, checked);
        }
    }

    pub(super) fn unary(&mut self, op: UnaryOp, operand: &Expr, checked: bool) {
        let ty = self.c.strip_enum(operand.ty);
        match op {
            UnaryOp::Negate if checked && ty.is_integer() => {
                self.integer(0, ty);
                self.value(operand);
                self.il.op(SubOvf);
            }
            UnaryOp::Not if ty == Type::BOOL => {
                self.value(operand);
                return self.negate_truth();
            }
            _ => {
                self.value(operand);
                self.il.op(if op == UnaryOp::Negate { Neg } else { Not });
            }
        }
        self.narrow(ty, checked && op == UnaryOp::Negate);
    }

    pub(super) fn arithmetic(&mut self, op: BinaryOp, left: &Expr, right: &Expr, ty: Type, checked: bool) {
        if self.c.is_pointer(left.ty) || self.c.is_pointer(right.ty) {
            return self.pointer_arithmetic(op, left, right, checked);
        }
        let operand_type = self.number_type(left.ty);
        self.value(left);
        match op {
            BinaryOp::ShiftLeft | BinaryOp::ShiftRight => self.shift_count(right, operand_type),
            _ => self.value(right),
        }
        let by_sign = |signed, unsigned| if self.needs_unsigned(operand_type) { unsigned } else { signed };
        let may_overflow = checked && !operand_type.is_float();
        let opcode = match op {
            BinaryOp::Add if may_overflow => by_sign(AddOvf, AddOvfUn),
            BinaryOp::Subtract if may_overflow => by_sign(SubOvf, SubOvfUn),
            BinaryOp::Multiply if may_overflow => by_sign(MulOvf, MulOvfUn),
            BinaryOp::Add => Add,
            BinaryOp::Subtract => Sub,
            BinaryOp::Multiply => Mul,
            BinaryOp::Divide => by_sign(Div, DivUn),
            BinaryOp::Remainder => by_sign(Rem, RemUn),
            BinaryOp::ShiftLeft => Shl,
            BinaryOp::ShiftRight => by_sign(Shr, ShrUn),
            BinaryOp::And => And,
            BinaryOp::Or => Or,
            _ => Xor,
        };
        self.il.op(opcode);
        if !matches!(opcode, And | Or | Xor | Shr | Rem) {
            self.narrow(ty, checked && opcode != Shl);
        }
    }

    /// IL leaves a shift by the operand's width or more unspecified (III.3.58).
    fn shift_count(&mut self, count: &Expr, shifted: Type) {
        let mask = shifted.primitive_size().unwrap_or(8) as i32 * 8 - 1;
        if let Some(count) = count.as_constant().and_then(Constant::as_integer) {
            return self.il.int(count as i32 & mask);
        }
        self.value(count);
        self.il.int(mask);
        self.il.op(And);
    }

    fn pointer_arithmetic(&mut self, op: BinaryOp, left: &Expr, right: &Expr, checked: bool) {
        let c = self.c;
        let pointer = if c.is_pointer(left.ty) { left.ty } else { right.ty };
        for operand in [left, right] {
            self.value(operand);
            if !c.is_pointer(operand.ty) {
                self.convert_number(operand.ty, Type::INTPTR, false);
                self.scale(pointer, if checked { MulOvf } else { Mul });
            }
        }
        if c.is_pointer(left.ty) && c.is_pointer(right.ty) {
            self.il.op(Sub);
            self.scale(pointer, Div);
            return self.il.op(ConvI8);
        }
        self.il.op(match (op, checked) {
            (BinaryOp::Add, false) => Add,
            (BinaryOp::Add, true) => AddOvfUn,
            (_, false) => Sub,
            (_, true) => SubOvfUn,
        });
    }

    /// Multiplies or divides by the size of what a pointer points to.
    pub(super) fn scale(&mut self, pointer: Type, opcode: OpCode) {
        let element =
            self.c.pointee(pointer).filter(|&element| element != Type::VOID && element.primitive_size() != Some(1));
        if let Some(element) = element {
            self.size_of(element);
            self.il.op(opcode);
        }
    }
}
