//! Visiting the children of a node, in the order in which they are written, nested functions included.

use super::*;

/// A node of either sort.
#[derive(Clone, Copy)]
pub enum Node<'a> {
    Expr(&'a Expr),
    Stmt(&'a Stmt),
}

/// A node of either sort, to be changed in place.
pub enum NodeMut<'a> {
    Expr(&'a mut Expr),
    Stmt(&'a mut Stmt),
}

macro_rules! children {
    ($node:ident $(, $mutability:tt)?) => {
        impl<'a> $node<'a> {
            /// Calls `visit` for each direct child.
            pub fn for_each_child(self, visit: &mut impl FnMut($node<'a>)) {
                match self {
                    $node::Expr(expr) => Self::expr_children(expr, visit),
                    $node::Stmt(stmt) => Self::stmt_children(stmt, visit),
                }
            }

            fn exprs(exprs: impl IntoIterator<Item = &'a $($mutability)? Expr>, visit: &mut impl FnMut($node<'a>)) {
                exprs.into_iter().for_each(|expr| visit($node::Expr(expr)));
            }

            fn stmts(stmts: impl IntoIterator<Item = &'a $($mutability)? Stmt>, visit: &mut impl FnMut($node<'a>)) {
                stmts.into_iter().for_each(|stmt| visit($node::Stmt(stmt)));
            }

            fn expr_children(expr: &'a $($mutability)? Expr, visit: &mut impl FnMut($node<'a>)) {
                use ExprKind::*;
                match & $($mutability)? expr.kind {
                    Error | Constant(_) | Default | Local(_) | This | NewGeneric | Receiver | Current | TypeOf(_)
                    | SizeOf(_) => {}
                    Field { receiver, .. } | NewDelegate { receiver, .. } => {
                        if let Some(receiver) = receiver {
                            visit($node::Expr(receiver));
                        }
                    }
                    Deref(operand) | Unary { operand, .. } | Convert { operand, .. } | Is { operand, .. } | As(operand)
                    | Ref(operand) | Out(operand) | AddressOf(operand) | StackAlloc(operand) => {
                        visit($node::Expr(operand));
                    }
                    Binary { left: first, right: second, .. }
                    | ConditionalAccess { receiver: first, access: second }
                    | Assign { target: first, value: second }
                    | Update { target: first, value: second, .. } => {
                        visit($node::Expr(first));
                        visit($node::Expr(second));
                    }
                    Conditional { condition: first, then: second, otherwise: third }
                    | Coalesce { left: first, when_present: second, right: third } => {
                        visit($node::Expr(first));
                        visit($node::Expr(second));
                        visit($node::Expr(third));
                    }
                    Element { array, indices } => {
                        visit($node::Expr(array));
                        Self::exprs(indices, visit);
                    }
                    Property(access) => {
                        Self::exprs(& $($mutability)? access.receiver, visit);
                        Self::exprs(& $($mutability)? access.arguments.values, visit);
                    }
                    Call(call) => {
                        Self::exprs(& $($mutability)? call.receiver, visit);
                        Self::exprs(& $($mutability)? call.arguments.values, visit);
                    }
                    New { arguments, .. } => Self::exprs(& $($mutability)? arguments.values, visit),
                    NewArray { sizes, elements } => {
                        Self::exprs(sizes, visit);
                        Self::exprs(elements, visit);
                    }
                    Lambda(function) => visit($node::Stmt(& $($mutability)? function.body)),
                    Concat(operands) => Self::exprs(operands, visit),
                    Lifted(lifted) => {
                        for (_, operand) in & $($mutability)? lifted.operands {
                            visit($node::Expr(operand));
                        }
                        visit($node::Expr(& $($mutability)? lifted.value));
                    }
                    CopyBack(copy) => {
                        let super::CopyBack { target, copy_in, copy_out } = & $($mutability)? **copy;
                        Self::exprs([target, copy_in, copy_out], visit);
                    }
                    Sequence { effects, value } => {
                        Self::stmts(effects, visit);
                        visit($node::Expr(value));
                    }
                }
            }

            fn stmt_children(stmt: &'a $($mutability)? Stmt, visit: &mut impl FnMut($node<'a>)) {
                use StmtKind::*;
                match & $($mutability)? stmt.kind {
                    Label(_) | Goto(_) | YieldBreak => {}
                    Block(block) => Self::stmts(& $($mutability)? block.statements, visit),
                    Expr(value) | Let(_, value) | YieldReturn(value) => visit($node::Expr(value)),
                    Return(value) | Throw(value) => Self::exprs(value, visit),
                    Using { value, body, .. } | Lock { object: value, body } | Fixed { target: value, body, .. } => {
                        visit($node::Expr(value));
                        visit($node::Stmt(body));
                    }
                    If { condition, then, otherwise } => {
                        visit($node::Expr(condition));
                        visit($node::Stmt(then));
                        if let Some(otherwise) = otherwise {
                            visit($node::Stmt(otherwise));
                        }
                    }
                    Loop(repeat) => {
                        Self::exprs(& $($mutability)? repeat.condition, visit);
                        visit($node::Stmt(& $($mutability)? repeat.body));
                        Self::stmts(& $($mutability)? repeat.step, visit);
                    }
                    ForEach(each) => {
                        let super::ForEach { source, assign, body, .. } = & $($mutability)? **each;
                        match source {
                            Iteration::Indexed(collection) => visit($node::Expr(collection)),
                            Iteration::Enumerator { start, move_next, current, .. } => {
                                Self::exprs([start, move_next, & $($mutability)? **current], visit);
                            }
                        }
                        Self::stmts([assign, body], visit);
                    }
                    Switch(switch) => {
                        visit($node::Expr(& $($mutability)? switch.value));
                        for section in & $($mutability)? switch.sections {
                            Self::stmts(& $($mutability)? section.statements, visit);
                        }
                    }
                    Try(guarded) => {
                        visit($node::Stmt(& $($mutability)? guarded.body));
                        for catch in & $($mutability)? guarded.catches {
                            Self::exprs(& $($mutability)? catch.filter, visit);
                            visit($node::Stmt(& $($mutability)? catch.body));
                        }
                        Self::stmts(& $($mutability)? guarded.finally, visit);
                    }
                    LocalFunction(_, function) => visit($node::Stmt(& $($mutability)? function.body)),
                }
            }
        }
    };
}

children!(Node);
children!(NodeMut, mut);

impl<'a> Node<'a> {
    /// Calls `visit` for this node and then for everything below it.
    pub fn for_each(self, visit: &mut impl FnMut(Node<'a>)) {
        visit(self);
        self.for_each_child(&mut |child| child.for_each(visit));
    }
}
