//! The walk that desugars expressions. Each rule lowers its operands first and builds only lowered nodes.

use super::Lowering;
use super::build::*;
use crate::tree::*;
use crate::{Constant, Name, Span, Type};

impl Lowering<'_> {
    pub(super) fn expression(&mut self, expr: &mut Expr) {
        let span = expr.span;
        match &mut expr.kind {
            ExprKind::Local(_) | ExprKind::This => {}
            ExprKind::Constant(Constant::Decimal(_) | Constant::Date(_))
            | ExprKind::Property(_)
            | ExprKind::Concat(_)
            | ExprKind::Lifted(_)
            | ExprKind::Coalesce { .. }
            | ExprKind::ConditionalAccess { .. }
            | ExprKind::Is { local: Some(_), .. }
            | ExprKind::Update { .. }
            | ExprKind::NewGeneric
            | ExprKind::Current
            | ExprKind::Receiver => *expr = self.rewrite(take(expr)),
            ExprKind::Assign { target, .. } if matches!(target.kind, ExprKind::Property(_)) => {
                *expr = self.rewrite(take(expr))
            }
            // It is lowered with the call that it is an argument of.
            ExprKind::CopyBack(_) => {}
            ExprKind::Lambda(function) => self.nested_function(function),
            _ => {
                self.children(NodeMut::Expr(expr));
                self.transient
                    .extend(initialized_object(expr).filter(|&local| self.variables[local].name == Name::EMPTY));
                self.finish_arguments(expr);
                self.call_operator(expr);
            }
        }
        expr.span = span;
    }

    pub(super) fn children(&mut self, node: NodeMut) {
        node.for_each_child(&mut |child| match child {
            NodeMut::Expr(expr) => self.expression(expr),
            NodeMut::Stmt(statement) => self.statement(statement),
        });
    }

    pub(super) fn nested_function(&mut self, function: &mut Function) {
        self.has_nested_functions = true;
        self.statement(&mut function.body);
    }

    pub(super) fn lowered(&mut self, mut expr: Expr) -> Expr {
        self.expression(&mut expr);
        expr
    }

    /// Lowers `expr`, in which `Current` stands for `current`.
    pub(super) fn lowered_with(&mut self, current: Expr, expr: Expr) -> Expr {
        self.current.push(current);
        let lowered = self.lowered(expr);
        self.current.pop();
        lowered
    }

    fn rewrite(&mut self, Expr { kind, ty, span }: Expr) -> Expr {
        let supplied =
            |values: &[Expr]| values.last().cloned().expect("the binder puts the node inside one that supplies it");
        match kind {
            ExprKind::Constant(value) => self.constructed_constant(&value),
            ExprKind::Property(_) => {
                let place = self.lowered_place(Expr { kind, ty, span });
                self.read(place)
            }
            ExprKind::Concat(operands) => self.concat(operands),
            ExprKind::Lifted(lifted) => self.lifted(*lifted, ty),
            ExprKind::Coalesce { left, when_present, right } => self.coalesce(*left, *when_present, *right, ty),
            ExprKind::ConditionalAccess { receiver, access } => self.conditional_access(*receiver, *access, ty),
            ExprKind::Is { operand, tested, local: Some(local) } => self.type_pattern(*operand, tested, local),
            ExprKind::Assign { target, value } => {
                let (target, value) = (self.lowered_place(*target), self.lowered(*value));
                self.write(target, value, ty)
            }
            ExprKind::Update { target, value, postfix } => self.update(*target, *value, postfix, ty),
            ExprKind::NewGeneric => self.create_instance(ty),
            ExprKind::Current => supplied(&self.current),
            ExprKind::Receiver => supplied(&self.receivers),
            _ => Expr { kind, ty, span },
        }
    }

    /// Metadata has no literals for `decimal` and `Date`, so they are built by their constructors.
    fn constructed_constant(&self, value: &Constant) -> Expr {
        let literal = |value| Expr::literal(value, Span::NONE);
        let arguments = match value {
            Constant::Decimal(value) if value.scale == 0 && value.mantissa() == 0 && !value.negative => {
                return default(Type::DECIMAL);
            }
            Constant::Decimal(value) if value.scale == 0 && (1..=i32::MAX as u128).contains(&value.mantissa()) => {
                vec![int(value.mantissa() as i32 * if value.negative { -1 } else { 1 })]
            }
            Constant::Decimal(value) => {
                let mut parts = [0, 32, 64].map(|shift| int((value.mantissa() >> shift) as i32)).to_vec();
                parts.extend([boolean(value.negative), literal(Constant::U8(value.scale))]);
                parts
            }
            Constant::Date(ticks) => vec![literal(Constant::I64(*ticks))],
            _ => return literal(value.clone()),
        };
        self.call_library(None, value.ty(), ".ctor", arguments)
    }

    /// `e is T x` becomes `(x = e as T) != null`, or for other than reference types `(o = e) is T && (x = (T)o, true)`.
    fn type_pattern(&mut self, operand: Expr, tested: Type, local: LocalId) -> Expr {
        let operand = self.lowered(operand);
        if self.c.is_reference_type(tested) {
            return not_null(Expr::assign(self.local(local), node(ExprKind::As(operand.into()), tested), Span::NONE));
        }
        let (mut effects, boxed) = (Vec::new(), self.c.as_object(operand));
        let object = self.spill(boxed, &mut effects);
        let matches = node(ExprKind::Is { operand: object.clone().into(), tested, local: None }, Type::BOOL);
        let bind = after(vec![store(self.local(local), object.convert(ConvertKind::Unbox, tested))], boolean(true));
        after(effects, test(BinaryOp::AndAlso, matches, bind))
    }

    /// `new T()` becomes `Activator.CreateInstance<T>()`.
    fn create_instance(&self, ty: Type) -> Expr {
        let (c, activator) = (self.c, self.library_type("System", "Activator"));
        let is_generic =
            |method: &crate::Method| c[method.def].generic_params.len() == 1 && c[method.def].params.is_empty();
        let method = c.methods_named(activator, "CreateInstance").into_iter().find(is_generic);
        let method = method.or_else(|| report_missing(c, activator, "CreateInstance", self.span()));
        self.call_found(None, method.map(|method| method.with_type_args(c.list(&[ty]))), Vec::new())
    }
}
