//! Lifted operators, `??` and `?.`.
//!
//! ```text
//! a + b    =>    (x = a, y = b,
//!                 x.HasValue && y.HasValue ? new T?(x.GetValueOrDefault() + y.GetValueOrDefault()) : null)
//! a?.M()   =>    (x = a, x != null ? x.M() : null)
//! ```

use super::Lowering;
use super::build::*;
use crate::Type;
use crate::tree::*;

impl Lowering<'_> {
    /// Whether a nullable, a reference or a value of a type parameter is not null.
    pub(super) fn has_value(&self, value: Expr) -> Expr {
        match value.ty {
            ty if self.c.is_nullable(ty) => self.call_library(Some(value), ty, "get_HasValue", Vec::new()),
            _ => not_null(value),
        }
    }

    /// What a nullable holds; any other value is itself.
    pub(super) fn unwrapped(&self, value: Expr) -> Expr {
        match value.ty {
            ty if self.c.is_nullable(ty) => self.call_library(Some(value), ty, "GetValueOrDefault", Vec::new()),
            _ => value,
        }
    }

    pub(super) fn wrapped(&self, value: Expr, nullable: Type) -> Expr {
        let constructor = library_method(self.c, nullable, ".ctor", &[self.c.strip_nullable(nullable)], self.span());
        self.call_found(None, constructor, vec![value])
    }

    pub(super) fn lifted(&mut self, Lifted { operands, value, when_null }: Lifted, ty: Type) -> Expr {
        let mut effects = Vec::new();
        // For each operand, its temporary and, if it may be null, the test that it is not.
        let mut parts = Vec::new();
        let mut unwrappings = Vec::new();
        for (local, operand) in operands {
            self.transient.insert(local);
            let plain = self.variables[local].ty;
            let operand = self.lowered(match operand.kind {
                ExprKind::Convert { kind: ConvertKind::Wrap, operand } if operand.ty == plain => *operand,
                _ => operand,
            });
            if operand.ty == plain {
                effects.push(define(local, operand));
                parts.push((self.local(local), None));
            } else {
                let nullable = self.spill(operand, &mut effects);
                unwrappings.push(define(local, self.unwrapped(nullable.clone())));
                parts.push((self.local(local), Some(self.has_value(nullable))));
            }
        }
        effects.extend(unwrappings);
        let value = self.lowered(value);
        let all_present =
            parts.iter().filter_map(|(_, present)| present.clone()).reduce(|a, b| test(BinaryOp::AndAlso, a, b));
        let Some(all_present) = all_present else { return after(effects, value) };
        after(effects, choose(all_present, value, self.null_result(when_null, parts, ty), ty))
    }

    fn null_result(&self, when_null: WhenNull, parts: Vec<(Expr, Option<Expr>)>, ty: Type) -> Expr {
        let any = |holds: &dyn Fn(Expr, Expr) -> Expr| {
            let tests =
                parts.iter().map(|(value, present)| holds(value.clone(), present.clone().unwrap_or(boolean(true))));
            tests.reduce(|a, b| test(BinaryOp::OrElse, a, b)).unwrap_or(boolean(false))
        };
        let decided_by = |decider: bool| {
            let decides =
                any(&|value, present| test(BinaryOp::AndAlso, present, if decider { value } else { value.not() }));
            choose(decides, self.wrapped(boolean(decider), ty), default(ty), ty)
        };
        match when_null {
            WhenNull::Default => default(ty),
            WhenNull::Equal => any(&|_, present| present).not(),
            WhenNull::NotEqual => any(&|_, present| present),
            WhenNull::And => decided_by(false),
            WhenNull::Or => decided_by(true),
        }
    }

    pub(super) fn coalesce(&mut self, left: Expr, when_present: Expr, right: Expr, ty: Type) -> Expr {
        let (mut effects, left) = (Vec::new(), self.lowered(left));
        let left = self.spill(left, &mut effects);
        // `Current` may also stand for the nullable itself, when the result is that same nullable.
        let present = match when_present.kind {
            ExprKind::Current if when_present.ty == left.ty => left.clone(),
            _ => self.lowered_with(self.unwrapped(left.clone()), when_present),
        };
        let right = self.lowered(right);
        after(effects, choose(self.has_value(left), present, right, ty))
    }

    pub(super) fn conditional_access(&mut self, receiver: Expr, access: Expr, ty: Type) -> Expr {
        let (mut effects, receiver) = (Vec::new(), self.lowered(receiver));
        // A type parameter may be a struct, which the access must be able to change in place.
        let receiver = match self.c.is_type_param(receiver.ty) {
            true => self.stabilize_receiver(receiver, &mut effects),
            false => self.spill(receiver, &mut effects),
        };
        self.receivers.push(self.unwrapped(receiver.clone()));
        let access = self.lowered(access);
        self.receivers.pop();
        after(effects, choose(self.has_value(receiver), access, default(ty), ty))
    }
}
