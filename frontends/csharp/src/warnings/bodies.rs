//! Code that is valid, but is seldom what was meant.

use ferrule_core::tree::*;
use ferrule_core::*;
use rustc_hash::FxHashSet;

use super::warn;

/// Warns about the slips in one method, which names the local functions in `used`.
pub fn check_body(c: &Compilation, body: &Body, used: &FxHashSet<MethodId>) {
    Node::Stmt(&body.function.body).for_each(&mut |node| match node {
        Node::Stmt(statement) => match &statement.kind {
            StmtKind::If { condition, .. } => check_condition(c, condition),
            StmtKind::Loop(repeat) => repeat.condition.iter().for_each(|condition| check_condition(c, condition)),
            StmtKind::LocalFunction(function, _) if !used.contains(function) => {
                let MethodDef { name, span, .. } = c[*function];
                warn(c, 8321, span, format!("The local function '{}' is declared but never used", c.text(name)));
            }
            _ => {}
        },
        Node::Expr(expr) => check_expression(c, expr),
    });
}

fn check_condition(c: &Compilation, condition: &Expr) {
    if matches!(&condition.kind, ExprKind::Assign { value, .. } if value.as_constant().is_some()) {
        warn(c, 665, condition.span, "This condition assigns a constant; did you mean '=='?");
    }
}

fn check_expression(c: &Compilation, expr: &Expr) {
    match &expr.kind {
        ExprKind::Conditional { condition, .. } => check_condition(c, condition),
        ExprKind::Assign { target, value } if is_same_variable(target, value) => {
            warn(c, 1717, expr.span, "This assigns a variable to itself");
        }
        ExprKind::Binary { op, left, right, .. } if op.is_comparison() && is_same_variable(left, right) => {
            warn(c, 1718, expr.span, "This compares a variable with itself");
        }
        _ => {}
    }
}

fn is_same_variable(a: &Expr, b: &Expr) -> bool {
    match (&a.kind, &b.kind) {
        (ExprKind::Local(a), ExprKind::Local(b)) => a == b,
        (ExprKind::This, ExprKind::This) => true,
        (ExprKind::Field { receiver: a, field }, ExprKind::Field { receiver: b, field: other }) => {
            field == other && a.as_ref().zip(b.as_ref()).is_none_or(|(a, b)| is_same_variable(a, b))
        }
        _ => false,
    }
}
