//! Comparisons and logic, as values and as branches.

use ferrule_emitter::Label;
use ferrule_metadata::OpCode::*;

use super::Generator;
use super::arrays::is_zero;
use crate::tree::*;
use crate::{Constant, Type};

/// The comparison that holds exactly when `op` does not, NaN aside.
fn opposite(op: BinaryOp) -> BinaryOp {
    match op {
        BinaryOp::Equal => BinaryOp::NotEqual,
        BinaryOp::NotEqual => BinaryOp::Equal,
        BinaryOp::Less => BinaryOp::GreaterOrEqual,
        BinaryOp::LessOrEqual => BinaryOp::Greater,
        BinaryOp::Greater => BinaryOp::LessOrEqual,
        _ => BinaryOp::Less,
    }
}

impl Generator<'_> {
    /// Goes to `target` if the condition's value is `sense`, and otherwise on.
    pub(super) fn branch(&mut self, condition: &Expr, sense: bool, target: Label) {
        match &condition.kind {
            ExprKind::Constant(Constant::Bool(value)) if *value == sense => self.il.branch(Br, target),
            ExprKind::Constant(Constant::Bool(_)) => {}
            ExprKind::Unary { op: UnaryOp::Not, operand, .. } => self.branch(operand, !sense, target),
            ExprKind::Sequence { effects, value } => self.sequence(effects, |this| this.branch(value, sense, target)),
            ExprKind::Binary { op: op @ (BinaryOp::AndAlso | BinaryOp::OrElse), left, right, .. } => {
                let decider = *op == BinaryOp::OrElse;
                let skip = (decider != sense).then(|| self.il.label());
                self.branch(left, decider, skip.unwrap_or(target));
                self.branch(right, sense, target);
                skip.into_iter().for_each(|skip| self.il.mark(skip));
            }
            ExprKind::Binary { op, left, right, .. } if op.is_comparison() => {
                self.compare_and_branch(*op, left, right, sense, target)
            }
            _ => {
                match &condition.kind {
                    ExprKind::Is { operand, tested, .. } => self.instance_of(operand, *tested),
                    _ => self.value(condition),
                }
                self.il.branch(if sense { Brtrue } else { Brfalse }, target);
            }
        }
    }

    fn compare_and_branch(&mut self, op: BinaryOp, left: &Expr, right: &Expr, sense: bool, target: Label) {
        let op = if sense { op } else { opposite(op) };
        self.operand(left);
        if matches!(op, BinaryOp::Equal | BinaryOp::NotEqual)
            && !left.ty.is_float()
            && right.as_constant().is_some_and(is_zero)
        {
            return self.il.branch(if op == BinaryOp::Equal { Brfalse } else { Brtrue }, target);
        }
        self.operand(right);
        // The opposite of a comparison of floats must also hold when they are unordered.
        let un = self.needs_unsigned(left.ty) || (left.ty.is_float() && !sense);
        let (signed, unsigned) = match op {
            BinaryOp::Equal => (Beq, Beq),
            BinaryOp::NotEqual => (BneUn, BneUn),
            BinaryOp::Less => (Blt, BltUn),
            BinaryOp::LessOrEqual => (Ble, BleUn),
            BinaryOp::Greater => (Bgt, BgtUn),
            _ => (Bge, BgeUn),
        };
        self.il.branch(if un { unsigned } else { signed }, target);
    }

    /// A value of a type parameter is compared as a reference.
    fn operand(&mut self, operand: &Expr) {
        match operand.kind {
            ExprKind::Constant(Constant::Null) if self.c.is_type_param(operand.ty) => self.il.op(Ldnull),
            _ if self.c.is_type_param(operand.ty) => self.object(operand),
            _ => self.value(operand),
        }
    }

    pub(super) fn comparison(&mut self, op: BinaryOp, left: &Expr, right: &Expr) {
        self.operand(left);
        self.operand(right);
        // III.1.5 allows `cgt.un` on references for just this test.
        if op == BinaryOp::NotEqual && !left.ty.is_float() && right.as_constant().is_some_and(is_zero) {
            return self.il.op(CgtUn);
        }
        // IL has only `==`, `<` and `>`; the others negate their opposite.
        let is_negated = matches!(op, BinaryOp::NotEqual | BinaryOp::LessOrEqual | BinaryOp::GreaterOrEqual);
        let un = self.needs_unsigned(left.ty) || (left.ty.is_float() && is_negated);
        self.il.op(match if is_negated { opposite(op) } else { op } {
            BinaryOp::Equal => Ceq,
            BinaryOp::Less => {
                if un {
                    CltUn
                } else {
                    Clt
                }
            }
            _ => {
                if un {
                    CgtUn
                } else {
                    Cgt
                }
            }
        });
        if is_negated {
            self.negate_truth();
        }
    }

    pub(super) fn negate_truth(&mut self) {
        self.il.int(0);
        self.il.op(Ceq);
    }

    /// The value of `&&` or `||`.
    pub(super) fn truth_value(&mut self, expr: &Expr) {
        let ExprKind::Binary { op, left, right, .. } = &expr.kind else { return self.value(expr) };
        let (decider, decided, end) = (*op == BinaryOp::OrElse, self.il.label(), self.il.label());
        self.branch(left, decider, decided);
        self.value(right);
        self.il.branch(Br, end);
        self.il.mark(decided);
        self.constant(&Constant::Bool(decider), Type::BOOL);
        self.il.mark(end);
    }
}
