//! Expressions, for their value or only for their effects.

use ferrule_metadata::OpCode::*;

use super::Generator;
use crate::codegen::references::{Reference, Slot};
use crate::lower::initialized_object;
use crate::tree::*;
use crate::{Constant, Type};

impl Generator<'_> {
    /// Pushes the value of an expression; nothing if its type is `void`, and an address for a `Ref`.
    pub(super) fn value(&mut self, expr: &Expr) {
        let ty = expr.ty;
        match &expr.kind {
            ExprKind::Constant(value) => self.constant(value, ty),
            ExprKind::Default => self.default(ty),
            ExprKind::Local(_)
            | ExprKind::This
            | ExprKind::Field { .. }
            | ExprKind::Element { .. }
            | ExprKind::Deref(_) => {
                self.load(expr);
            }
            ExprKind::Call(call) if self.c[call.method.def].ret.ref_kind.is_ref() => self.load(expr),
            ExprKind::Call(call) => self.call(call),
            ExprKind::New { constructor, arguments } => self.invoke(Newobj, *constructor, &arguments.values),
            ExprKind::NewArray { sizes, elements } => self.new_array(ty, sizes, elements),
            ExprKind::NewDelegate { receiver, method, is_virtual } => {
                self.new_delegate(ty, receiver.as_deref(), *method, *is_virtual)
            }
            ExprKind::Unary { op, operand, checked } => self.unary(*op, operand, *checked),
            ExprKind::Binary { op: BinaryOp::AndAlso | BinaryOp::OrElse, .. } => self.truth_value(expr),
            ExprKind::Binary { op, left, right, .. } if op.is_comparison() => self.comparison(*op, left, right),
            ExprKind::Binary { op, left, right, checked } => self.arithmetic(*op, left, right, ty, *checked),
            ExprKind::Convert { kind, operand } => self.convert(*kind, operand, ty),
            ExprKind::Conditional { condition, then, otherwise } => {
                self.conditional(condition, [then, otherwise], |this, arm| this.arm(arm, ty))
            }
            ExprKind::Is { operand, tested, .. } => {
                self.instance_of(operand, *tested);
                self.il.op(Ldnull);
                self.il.op(CgtUn);
            }
            ExprKind::As(operand) => {
                self.instance_of(operand, ty);
                if self.needs_box(ty) {
                    self.typed(UnboxAny, ty);
                }
            }
            ExprKind::Assign { target, value } => self.assign(target, value, ty != Type::VOID),
            ExprKind::Ref(place) | ExprKind::Out(place) => self.address_or_copy(place),
            ExprKind::Sequence { effects, value } => {
                self.sequence(effects, |this| this.value(value));
                // A table of many initialised objects is one statement, which would otherwise take a slot for each.
                initialized_object(expr).into_iter().for_each(|local| self.release_transient(local));
            }
            _ => self.rare_value(expr),
        }
    }

    /// The expressions of reflection and unsafe code.
    fn rare_value(&mut self, expr: &Expr) {
        match &expr.kind {
            ExprKind::TypeOf(ty) => {
                self.typed(Ldtoken, *ty);
                let handle = self.library_type("System", "RuntimeTypeHandle");
                self.call_library(Type::TYPE, "GetTypeFromHandle", &[handle]);
            }
            ExprKind::SizeOf(ty) => self.size_of(*ty),
            ExprKind::AddressOf(place) => {
                self.address(place);
                self.il.op(ConvU);
            }
            ExprKind::StackAlloc(count) => {
                self.value(count);
                self.il.op(ConvU);
                self.scale(expr.ty, MulOvfUn);
                self.il.op(Localloc);
                // Only a method with locals can ask for zeroed memory.
                self.scratch_slot(Slot::value(Type::I32));
            }
            // Lowering leaves an error only after reporting one, and then nothing is written.
            ExprKind::Error => self.il.op(Ldnull),
            other => unreachable!("lowering leaves no {other:?}"),
        }
    }

    /// Evaluates an expression for its effects.
    pub(super) fn effect(&mut self, expr: &Expr) {
        match &expr.kind {
            ExprKind::Constant(_) | ExprKind::Default | ExprKind::Local(_) | ExprKind::This => {}
            ExprKind::Assign { target, value } => self.assign(target, value, false),
            ExprKind::Sequence { effects, value } => self.sequence(effects, |this| this.effect(value)),
            ExprKind::Conditional { condition, then, otherwise } => {
                self.conditional(condition, [then, otherwise], Self::effect)
            }
            ExprKind::Call(call) => {
                self.call(call);
                if self.c[call.method.def].ret.ty != Type::VOID {
                    self.il.op(Pop);
                }
            }
            _ => {
                self.value(expr);
                self.il.op(Pop);
            }
        }
    }

    pub(super) fn sequence(&mut self, effects: &[Stmt], finish: impl FnOnce(&mut Self)) {
        self.sequence_depth += 1;
        effects.iter().for_each(|effect| self.statement(effect));
        self.sequence_depth -= 1;
        finish(self);
    }

    fn conditional(&mut self, condition: &Expr, [then, otherwise]: [&Expr; 2], emit: impl Fn(&mut Self, &Expr)) {
        let (other, end) = (self.il.label(), self.il.label());
        self.branch(condition, false, other);
        emit(self, then);
        self.il.branch(Br, end);
        self.il.mark(other);
        emit(self, otherwise);
        self.il.mark(end);
    }

    /// The verifier merges two references to a common base class (III.1.8.1.3). Where the type that the language
    /// chose need not be one, a trip through a local of that type says which is meant.
    fn arm(&mut self, arm: &Expr, ty: Type) {
        self.value(arm);
        let mut result = arm;
        while let ExprKind::Sequence { value, .. } = &result.kind {
            result = value;
        }
        let is_widened = match &result.kind {
            ExprKind::Convert { kind: ConvertKind::Retype | ConvertKind::Box, operand } => operand.ty != ty,
            _ => false,
        };
        if is_widened && (self.c.is_interface(ty) || self.c.is_array(ty) || self.c.is_delegate(ty)) {
            let slot = self.stash(ty);
            self.il.variable(Ldloc, slot);
            self.release_scratch();
        }
    }

    pub(super) fn constant(&mut self, value: &Constant, ty: Type) {
        match value {
            Constant::Null if ty == Type::NULL => self.il.op(Ldnull),
            Constant::Null => self.default(ty),
            Constant::Bool(value) => self.il.int(i32::from(*value)),
            Constant::F32(value) => self.il.float(*value),
            Constant::F64(value) => self.il.double(*value),
            Constant::String(units) => self.il.token(Ldstr, Reference::String(units.clone())),
            _ => self.integer(value.as_integer().unwrap_or_default(), value.ty()),
        }
    }

    pub(super) fn integer(&mut self, value: i128, ty: Type) {
        if matches!(ty, Type::I64 | Type::U64) { self.il.long(value as i64) } else { self.il.int(value as i32) }
    }

    fn default(&mut self, ty: Type) {
        match self.c.strip_enum(ty) {
            Type::VOID => {}
            Type::F32 => self.il.float(0.0),
            Type::F64 => self.il.double(0.0),
            plain if plain != Type::DECIMAL && plain.primitive_size().is_some() => self.integer(0, plain),
            _ if self.c.is_pointer(ty) => {
                self.il.int(0);
                self.il.op(ConvU);
            }
            _ if !self.needs_box(ty) => self.il.op(Ldnull),
            _ => {
                let slot = self.scratch_slot(Slot::value(ty));
                self.il.variable(Ldloca, slot);
                self.typed(Initobj, ty);
                self.il.variable(Ldloc, slot);
                self.release_scratch();
            }
        }
    }

    /// Whether a value of this type is, to the verifier, not yet an object reference.
    pub(super) fn needs_box(&self, ty: Type) -> bool {
        self.c.is_type_param(ty) || self.c.is_value_type(ty)
    }

    /// Pushes any value as an object reference.
    pub(super) fn object(&mut self, expr: &Expr) {
        self.value(expr);
        if self.needs_box(expr.ty) {
            self.typed(Box, expr.ty);
        }
    }

    pub(super) fn instance_of(&mut self, operand: &Expr, tested: Type) {
        self.object(operand);
        self.typed(Isinst, tested);
    }

    fn convert(&mut self, kind: ConvertKind, operand: &Expr, to: Type) {
        match kind {
            ConvertKind::Numeric { checked } => {
                self.value(operand);
                self.convert_number(operand.ty, to, checked);
            }
            ConvertKind::Retype if !self.c.is_type_param(operand.ty) || operand.ty == to => self.value(operand),
            ConvertKind::Wrap | ConvertKind::Unwrap => unreachable!("lowering turns nullable conversions into calls"),
            _ => {
                self.object(operand);
                if self.needs_box(to) {
                    self.typed(UnboxAny, to);
                } else if matches!(kind, ConvertKind::Downcast | ConvertKind::Unbox) {
                    self.typed(Castclass, to);
                }
            }
        }
    }

    pub(super) fn size_of(&mut self, ty: Type) {
        match self.c.strip_enum(ty).primitive_size() {
            Some(size) => self.il.int(size as i32),
            None => self.typed(Sizeof, ty),
        }
    }
}
