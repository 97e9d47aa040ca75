//! Warnings that are read off the finished tree.

use ferrule_basic_syntax::ast::BlockKind;
use ferrule_core::tree::{Catch, ExprKind, LocalId, Node, Stmt};
use ferrule_core::*;

use super::Binder;

impl Binder<'_> {
    /// Warns if control reaches the end of a function that never gives its `result` variable a value.
    pub(super) fn check_result(&mut self, body: &Stmt, result: Option<LocalId>, ty: Type, end: Span) {
        let (c, mut is_assigned) = (self.c, false);
        Node::Stmt(body).for_each(&mut |node| {
            if let Node::Expr(expr) = node
                && let ExprKind::Assign { target, .. } | ExprKind::Update { target, .. } | ExprKind::Ref(target) =
                    &expr.kind
            {
                is_assigned |= matches!(target.kind, ExprKind::Local(local) if Some(local) == result);
            }
        });
        let is_property = self.frame.block == Some(BlockKind::Get);
        let number = match is_property {
            _ if is_assigned || end.is_none() || c.has_errors() || !flow::end_is_reachable(body) => return,
            true if c.is_reference_type(ty) => 42107,
            false if c.is_reference_type(ty) => 42105,
            _ if !c.is_enum(ty) && !super::classify::is_intrinsic(ty) => return,
            true => 42355,
            false => 42353,
        };
        self.warning(number, end, "not every path to here returns a value");
    }

    /// Warns about each `Catch` that an earlier one leaves nothing for.
    pub(super) fn check_catches(&mut self, catches: &[Catch]) {
        for (index, catch) in catches.iter().enumerate().filter(|(_, catch)| catch.ty != Type::ERROR) {
            let mut earlier = catches[..index].iter().filter(|it| it.filter.is_none() && it.ty != Type::ERROR);
            if let Some(wider) = earlier.find(|it| self.c.is_subtype(catch.ty, it.ty)) {
                let message = format!("this is never reached, as '{}' is caught above", self.show(wider.ty));
                self.warning(if wider.ty == catch.ty { 42031 } else { 42029 }, catch.span, message);
            }
        }
    }
}
