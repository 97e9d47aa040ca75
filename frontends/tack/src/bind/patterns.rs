//! Patterns: the tests and bindings that they amount to.

use super::*;
use crate::syntax::ast::Pattern;

impl<'a> Binder<'a> {
    /// Emits what binds the pattern's names, or goes to `fail` if `subject` does not match.
    pub(super) fn pattern(&mut self, pattern: &'a Pattern, mut subject: Expr, fail: LabelId) -> Shape {
        let c = self.c;
        subject.ty = self.solver.resolve(subject.ty);
        match pattern {
            Pattern::Bind(ast::Param { name, ty }) => {
                let ty = ty.as_ref().map_or(subject.ty, |ty| self.value_type(ty, name.span));
                let shape =
                    if c.is_subtype(subject.ty, ty) { Shape::Any } else { Shape::Only(Form::Class(ty), Vec::new()) };
                self.narrow(subject, *name, ty, fail);
                shape
            }
            Pattern::Literal(value, span) => {
                let equal = self.operate(BinaryOp::Equal, subject, Expr::literal(value.clone(), *span), *span);
                self.code.require(Expr { span: Span::NONE, ..equal }, fail);
                value.as_bool().map_or(Shape::Few, |value| Shape::Only(Form::Bool(value), Vec::new()))
            }
            Pattern::Tuple(parts, span) => {
                let unknowns = self.solver.fresh_list(parts.len());
                let tuple = self.system_type("Tuple", &unknowns, *span);
                self.take_apart(subject, tuple, parts, *span, fail)
            }
            Pattern::Case(name, parts) => {
                let class = match self.scopes.find(None, name.name, None) {
                    Some(Container::Type(def)) => c.named(def, &self.solver.fresh_list(c[def].generic_params.len())),
                    _ => {
                        let message = format!("There is no case or class '{}'", c.text(name.name));
                        self.error(Mistake::UnknownName, name.span, message).ty
                    }
                };
                self.take_apart(subject, class, parts, name.span, fail)
            }
        }
    }

    /// Names `subject` as a `ty`, if it is one.
    fn narrow(&mut self, subject: Expr, name: Ident, ty: Type, fail: LabelId) -> Expr {
        let (c, local) = (self.c, self.declare(name, ty));
        if subject.ty == ty {
            self.code.emit(StmtKind::Let(local, subject), Span::NONE);
        } else if !c.may_be(subject.ty, ty) {
            self.never_is(subject.ty, ty, name.span);
        } else {
            let test = ExprKind::Is { operand: Box::new(subject), tested: ty, local: Some(local) };
            self.code.require(Expr::new(test, Type::BOOL, Span::NONE), fail);
        }
        self.code.variables.expr(local, name.span)
    }

    /// Matches an object of `class`, whose type arguments are unknowns that the subject's type settles.
    fn take_apart(&mut self, subject: Expr, class: Type, parts: &'a [Pattern], span: Span, fail: LabelId) -> Shape {
        let c = self.c;
        let union =
            c.base_type(class).filter(|&base| self.solver.is_unknown(subject.ty) && !c.union_cases(base).is_empty());
        self.solver.unify(union.unwrap_or(class), subject.ty);
        let mut class = if subject.is_error() { Type::ERROR } else { self.solver.resolve(class) };
        if !self.is_trial && self.solver.has_unknown(class) {
            let message = format!("A value of type '{}' does not have this form", self.show(subject.ty));
            class = self.error(Mistake::Mismatch, span, message).ty;
        }
        let subject = Expr { ty: self.solver.resolve(subject.ty), ..subject };
        let object = self.narrow(subject, Ident { name: Name::EMPTY, span }, class, fail);
        let members = c.positional_parts(class);
        if !parts.is_empty() && parts.len() != members.len() && class != Type::ERROR {
            let message = format!("The parts of '{}' number {}, not {}", self.show(class), members.len(), parts.len());
            self.error(Mistake::Mismatch, span, message);
        }
        let mut shapes = Vec::new();
        for (index, part) in parts.iter().enumerate() {
            let read =
                |&member| c.use_member(Some(object.clone()), member, Arguments::default(), true, self.class.def, span);
            let value = members.get(index).and_then(read).unwrap_or(Expr::error(span));
            shapes.push(self.pattern(part, value, fail));
        }
        if class == Type::ERROR { Shape::Any } else { Shape::Only(Form::Class(class), shapes) }
    }
}
