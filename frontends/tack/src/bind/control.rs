//! The expressions that branch or loop. Each branch is a block that ends by storing its value in one temporary.

use super::*;

/// A branch's statements, and what is left to evaluate after them.
type Branch = (Block, Expr);

impl<'a> Binder<'a> {
    /// `if`
    pub(super) fn choice(&mut self, condition: &'a ast::Expr, branches: [&'a ast::Expr; 2], goal: Goal) -> Expr {
        let condition = self.check(condition, Type::BOOL);
        let branches = branches.map(|branch| self.scoped(|binder| binder.expr(branch, goal)));
        let (mut blocks, result) = self.join(branches.into(), goal);
        let otherwise = blocks.pop().map(Box::new);
        self.code.emit(StmtKind::If { condition, then: Box::new(blocks.remove(0)), otherwise }, Span::NONE);
        result
    }

    /// `match`
    pub(super) fn match_on(&mut self, subject: &'a ast::Expr, arms: &'a [ast::Arm], goal: Goal) -> Expr {
        let (c, mut subject) = (self.c, self.stored(subject));
        self.code.keep(&mut subject);
        let (branches, labels, shapes) = self.arms(&subject, arms, goal);
        if let Some(missing) =
            (!self.is_trial && !subject.is_error()).then(|| c.unmatched(subject.ty, shapes)).flatten()
        {
            self.error(Mistake::IncompleteMatch, subject.span, format!("No pattern matches {missing}"));
        }
        let (blocks, result) = self.join(branches, goal);
        let (exception, span) = (self.system_type("InvalidOperationException", &[], subject.span), subject.span);
        let message = Operand::Value(Expr::literal(Constant::string("No pattern matches the value."), span));
        let constructors = calls::Group::of(None, c.constructors(exception), Name::CONSTRUCTOR, span);
        let failure = self.call(constructors, vec![message], Goal::default(), span);
        self.code.first_match(blocks.into_iter().zip(labels), Stmt::new(StmtKind::Throw(Some(failure)), span));
        result
    }

    /// `try`
    pub(super) fn attempt(&mut self, body: &'a ast::Expr, arms: &'a [ast::Arm], goal: Goal) -> Expr {
        let (goal, caught) = (Goal { is_tail: false, ..goal }, self.code.temporary(Type::EXCEPTION));
        let (mut branches, labels, _) = self.arms(&self.code.variables.expr(caught, body.span), arms, goal);
        branches.insert(0, self.scoped(|binder| binder.expr(body, goal)));
        let (mut blocks, result) = self.join(branches, goal);
        self.code.attempt(blocks.remove(0), caught, blocks.into_iter().zip(labels));
        result
    }

    /// Each arm's branch, where it goes when it does not match, and what the arms without a guard cover.
    fn arms(&mut self, subject: &Expr, arms: &'a [ast::Arm], goal: Goal) -> (Vec<Branch>, Vec<LabelId>, Vec<Shape>) {
        let (mut branches, mut labels, mut shapes) = (Vec::new(), Vec::new(), Vec::new());
        for ast::Arm { pattern, guard, body } in arms {
            let next = self.code.variables.label();
            labels.push(next);
            branches.push(self.scoped(|binder| {
                let shape = binder.pattern(pattern, subject.clone(), next);
                match guard.as_ref().map(|guard| binder.check(guard, Type::BOOL)) {
                    Some(guard) => binder.code.require(guard, next),
                    None => shapes.push(shape),
                }
                binder.expr(body, goal)
            }));
        }
        (branches, labels, shapes)
    }

    /// Ends each branch with a store of its value, and gives them with the value stored.
    fn join(&mut self, branches: Vec<Branch>, goal: Goal) -> (Vec<Stmt>, Expr) {
        let (values, wanted) =
            (branches.iter().map(|branch| &branch.1), goal.ty.filter(|&ty| !self.solver.is_unknown(ty)));
        let ty = match wanted.unwrap_or_else(|| self.solver.join(values.clone().map(|value| value.ty))) {
            Type::NULL if values.clone().any(Expr::is_error) => Type::ERROR,
            Type::NULL => Type::OBJECT,
            ty => ty,
        };
        let result = (ty != Type::VOID).then(|| self.code.temporary(ty));
        let stored = result.map_or(Expr::unit(Span::NONE), |result| self.code.variables.expr(result, Span::NONE));
        let joined = if values.clone().all(Expr::is_never) { Expr::never(Span::NONE) } else { stored };
        let finish = |(block, value): Branch| {
            let outer = self.code.resume(block);
            let value = self.coerce(value, ty);
            result.into_iter().zip([value]).for_each(|(result, value)| self.code.store(result, value));
            Stmt::hidden(StmtKind::Block(self.code.leave(outer)))
        };
        (branches.into_iter().map(finish).collect(), joined)
    }

    /// `for`
    pub(super) fn for_each(&mut self, name: Ident, collection: &'a ast::Expr, body: &'a ast::Expr) -> Expr {
        let (c, mut collection) = (self.c, self.stored(collection));
        if self.solver.is_unknown(collection.ty) {
            let element = self.solver.fresh();
            collection = self.coerce(collection, c.named(TypeDefId::IENUMERABLE_T, &[element]));
        }
        let (ty, span) = (collection.ty, collection.span);
        let iteration = c.iteration(&mut self.code.variables, collection, Some(self.class.def), Case::Sensitive);
        let (source, element) = iteration.unwrap_or_else(|| {
            let message = format!("A value of type '{}' has no elements to go through", self.show(ty));
            (Iteration::Indexed(self.error(Mistake::Mismatch, span, message)), Type::ERROR)
        });
        let (block, (local, _)) = self.scoped(|binder| (binder.declare(name, element), binder.check(body, Type::VOID)));
        self.code.for_each(source, local, block, span);
        Expr::unit(span)
    }
}
