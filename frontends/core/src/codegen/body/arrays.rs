//! Creating and indexing arrays.

use ferrule_metadata::OpCode::*;

use super::Generator;
use crate::codegen::references::{ArrayMethod, Reference};
use crate::tree::*;
use crate::{Constant, Type};

/// With fewer elements to set than this, storing each is cheaper than a block copy.
const MIN_BLOCK_ELEMENTS: usize = 4;

impl Generator<'_> {
    /// Pushes an array and its indices.
    pub(super) fn element(&mut self, array: &Expr, indices: &[Expr]) {
        self.value(array);
        self.indices(indices);
    }

    /// A vector takes a `native int`, and the methods of other arrays take `int`s.
    fn indices(&mut self, indices: &[Expr]) {
        for index in indices {
            self.value(index);
            match (self.c.strip_enum(index.ty), indices.len()) {
                (Type::U32, 1) => self.il.op(ConvU),
                (ty @ (Type::I64 | Type::U64), 1) => self.convert_number(ty, Type::INTPTR, true),
                (ty, _) => self.convert_number(ty, Type::I32, true),
            }
        }
    }

    /// With `is_read_only`, the array need not have exactly this element type.
    pub(super) fn element_address(&mut self, array: &Expr, indices: &[Expr], ty: Type, is_read_only: bool) {
        self.element(array, indices);
        if is_read_only {
            self.il.op(Readonly);
        }
        match indices.len() {
            1 => self.typed(Ldelema, ty),
            rank => self.array_method(array.ty, ArrayMethod::Address, rank),
        }
    }

    pub(super) fn array_method(&mut self, array: Type, method: ArrayMethod, rank: usize) {
        let (opcode, pops) = match method {
            ArrayMethod::Constructor => (Newobj, rank),
            ArrayMethod::Get | ArrayMethod::Address => (Call, rank + 1),
            ArrayMethod::Set => (Call, rank + 2),
        };
        self.il.call(opcode, Reference::ArrayMethod(array, method), pops, method != ArrayMethod::Set);
    }

    pub(super) fn new_array(&mut self, ty: Type, sizes: &[Expr], elements: &[Expr]) {
        let element = self.c.element_type(ty).unwrap_or(Type::ERROR);
        self.indices(sizes);
        match sizes.len() {
            1 => self.typed(Newarr, element),
            rank => self.array_method(ty, ArrayMethod::Constructor, rank),
        }
        let has_block = self.initialize_from_block(element, elements);
        let length =
            |size: &Expr| size.as_constant().and_then(Constant::as_integer).map_or(1, |length| length.max(1) as usize);
        let mut strides = vec![1; sizes.len()];
        for dimension in (1..sizes.len()).rev() {
            strides[dimension - 1] = strides[dimension] * length(&sizes[dimension]);
        }
        for (position, value) in elements.iter().enumerate() {
            let is_set = value.as_constant().is_some_and(|constant| has_block || is_zero(constant));
            if is_set || matches!(value.kind, ExprKind::Default) {
                continue;
            }
            self.il.op(Dup);
            let mut rest = position;
            for stride in &strides {
                self.il.int((rest / stride) as i32);
                rest %= stride;
            }
            self.value(value);
            self.store_element(ty, sizes.len());
        }
    }

    /// Fills the array on the stack with the constant elements, from data in the image. Says whether it did.
    fn initialize_from_block(&mut self, element: Type, elements: &[Expr]) -> bool {
        let Some(size) = self.c.strip_enum(element).primitive_size().filter(|_| element != Type::DECIMAL) else {
            return false;
        };
        let count = elements.iter().filter_map(Expr::as_constant).filter(|constant| !is_zero(constant)).count();
        if count < MIN_BLOCK_ELEMENTS {
            return false;
        }
        let bytes = elements.iter().flat_map(|value| {
            value.as_constant().and_then(bits).unwrap_or(0).to_le_bytes().into_iter().take(size as usize)
        });
        self.il.op(Dup);
        self.il.token(Ldtoken, Reference::Data(bytes.collect()));
        let helpers = self.library_type("System.Runtime.CompilerServices", "RuntimeHelpers");
        self.call_library(
            helpers,
            "InitializeArray",
            &[Type::ARRAY, self.library_type("System", "RuntimeFieldHandle")],
        );
        true
    }
}

/// The constant as it lies in memory, unless that depends on the runtime.
fn bits(constant: &Constant) -> Option<u64> {
    match constant {
        Constant::Null => Some(0),
        Constant::Bool(value) => Some(u64::from(*value)),
        Constant::F32(value) => Some(value.to_bits().into()),
        Constant::F64(value) => Some(value.to_bits()),
        _ => constant.as_integer().map(|value| value as u64),
    }
}

pub(super) fn is_zero(constant: &Constant) -> bool {
    bits(constant) == Some(0)
}
