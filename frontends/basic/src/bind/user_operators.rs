//! The operators that types declare. One is chosen for stand-ins, as copying the operands of each operator in a chain
//! would take the square of its length.

use ferrule_core::overload::Candidate;
use ferrule_core::tree::{Expr, WhenNull};
use ferrule_core::*;

use super::calls::Argument;
use super::classify::{Strength, is_intrinsic};
use super::{Binder, stand_in};

pub(super) struct Operator {
    candidate: Candidate,
    /// Whether it applies to the values inside nullable operands.
    is_lifted: bool,
}

impl Binder<'_> {
    /// The best operator that the operands' types declare under one of `names`.
    pub(super) fn find_operator(&mut self, names: &[&str], operands: &[Expr]) -> Option<Operator> {
        let (c, mut members) = (self.c, Vec::new());
        let types = operands.iter().map(|operand| c.strip_nullable(operand.ty));
        for ty in types.filter(|&ty| ty == Type::DATE_TIME || !is_intrinsic(ty)) {
            for method in names.iter().flat_map(|name| c.operators(ty, name)).map(Member::Method) {
                if !members.contains(&method) {
                    members.push(method);
                }
            }
        }
        if members.is_empty() {
            return None;
        }
        let arguments: Vec<_> = operands.iter().map(stand_in).map(Argument::positional).collect();
        let direct = self.resolve(&members, &[], &arguments).ok();
        let is_liftable = operands.iter().any(|operand| c.is_nullable(operand.ty));
        if is_liftable && direct.as_ref().is_none_or(|found| found.strength >= Strength::Narrowing) {
            let inside = |operand: &Expr| Expr::current(c.strip_nullable(type_among(operand, operands)), operand.span);
            let values: Vec<_> = operands.iter().map(inside).collect();
            return Some(Operator { is_lifted: true, ..self.find_operator(names, &values)? });
        }
        Some(Operator { candidate: direct?.candidate, is_lifted: false })
    }

    pub(super) fn apply_operator<const N: usize>(
        &mut self,
        operator: &Operator,
        operands: [Expr; N],
        span: Span,
    ) -> Expr {
        let Member::Method(method) = operator.candidate.member else { unreachable!("an operator is a method") };
        let call = |binder: &mut Self, values: [Expr; N]| {
            let arguments = binder.pass(&operator.candidate, values.map(Argument::positional).into(), span);
            binder.call(None, method, arguments, true, span)
        };
        if !operator.is_lifted {
            return call(self, operands);
        }
        let stand_ins = operands.each_ref().map(stand_in);
        let operands = operands.map(|operand| {
            let ty = type_among(&operand, &stand_ins);
            self.convert(operand, ty)
        });
        self.lift(operands, WhenNull::Default, span, call)
    }

    /// `a AndAlso b` is `If(IsFalse(a), a, a And b)`, where `test` names `IsFalse` and `operator` is `And`.
    pub(super) fn short_circuit(
        &mut self,
        operator: &Operator,
        test: &str,
        [left, right]: [Expr; 2],
        span: Span,
    ) -> Expr {
        let ty = self.attempt(|binder| binder.apply_operator(operator, [&left, &right].map(stand_in), span)).0.ty;
        let left = self.convert(left, ty);
        let (store, left) = self.store(left);
        let Some(test) = self.find_operator(&[test], std::slice::from_ref(&left)) else {
            return self.fail(33035, span, format!("'{}' must define 'IsTrue' and 'IsFalse' for this", self.show(ty)));
        };
        let decided = self.apply_operator(&test, [left.clone()], span);
        let (decided, combined) = (self.truth(decided), self.apply_operator(operator, [left.clone(), right], span));
        Expr::sequence(vec![store], Expr::conditional(decided, left, combined))
    }
}

/// `Nothing` takes the type of the other operand.
fn type_among(operand: &Expr, all: &[Expr]) -> Type {
    std::iter::once(operand).chain(all).map(|it| it.ty).find(|&ty| ty != Type::NULL).unwrap_or(Type::NULL)
}
