//! The expressions that branch or loop. Each branch is a block that ends by storing its value in one temporary.

use super::*;

/// A branch's statements, and what is left to evaluate after them.
pub(super) type Branch = (Block, Expr);

impl<'a> Binder<'a> {
    /// `if`
    pub(super) fn choice(
        &mut self,
        condition: &'a ast::Expr,
        branches: [&'a ast::Expr; 2],
        goal: Goal,
        span: Span,
    ) -> Expr {
        let condition = self.check(condition, Type::BOOL);
        let branches = branches.map(|branch| self.scoped(|binder| binder.expr(branch, goal)));
        let (mut blocks, result) = self.join(branches.into(), goal, span);
        let otherwise = blocks.pop().map(Box::new);
        self.emit(StmtKind::If { condition, then: Box::new(blocks.remove(0)), otherwise }, Span::NONE);
        result
    }

    /// `match`
    pub(super) fn match_on(&mut self, subject: &'a ast::Expr, arms: &'a [ast::Arm], goal: Goal, span: Span) -> Expr {
        let (c, mut subject) = (self.c, self.stored(subject));
        self.keep(&mut subject);
        let (branches, labels, shapes) = self.arms(&subject, arms, goal);
        if !self.is_trial
            && !subject.is_error()
            && let Some(missing) = self.unmatched(&[subject.ty], &shapes)
        {
            self.error(Mistake::IncompleteMatch, subject.span, format!("No pattern matches {}", missing.join(", ")));
        }
        let (blocks, result) = self.join(branches, goal, span);
        let exception = self.system_type("InvalidOperationException", &[], span);
        let message = Expr::literal(Constant::string("No pattern matches the value."), Span::NONE);
        let constructor = c.well_known_method(exception, ".ctor", &[Type::STRING]);
        let failure = constructor.map_or(Expr::error(span), |it| c.new_object(it, vec![message], Span::NONE));
        self.block.statements.extend(first_match(
            blocks,
            labels,
            Stmt::new(StmtKind::Throw(Some(failure)), subject.span),
            self.variables.label(),
        ));
        result
    }

    /// `try`, whose arms match the exception, and throw it again if none does.
    pub(super) fn attempt(&mut self, body: &'a ast::Expr, arms: &'a [ast::Arm], goal: Goal, span: Span) -> Expr {
        let goal = Goal { is_tail: false, ..goal };
        let (body, caught) = (self.scoped(|binder| binder.expr(body, goal)), self.temporary(Type::EXCEPTION));
        let (mut branches, labels, _) = self.arms(&self.variables.expr(caught, span), arms, goal);
        branches.insert(0, body);
        let (mut blocks, result) = self.join(branches, goal, span);
        let body = blocks.remove(0);
        let handler = first_match(blocks, labels, Stmt::hidden(StmtKind::Throw(None)), self.variables.label());
        let handler = Stmt::block(Vec::new(), handler, Span::NONE);
        let catch = Catch {
            ty: Type::EXCEPTION,
            locals: vec![],
            variable: Some(caught),
            filter: None,
            body: handler,
            span: Span::NONE,
        };
        self.emit(StmtKind::Try(Box::new(Try { body, catches: vec![catch], finally: None })), Span::NONE);
        result
    }

    /// Each arm's branch, where it goes when it does not match, and what the arms without a guard cover.
    fn arms(
        &mut self,
        subject: &Expr,
        arms: &'a [ast::Arm],
        goal: Goal,
    ) -> (Vec<Branch>, Vec<LabelId>, Vec<Vec<patterns::Shape>>) {
        let (mut branches, mut labels, mut shapes) = (Vec::new(), Vec::new(), Vec::new());
        for ast::Arm { pattern, guard, body } in arms {
            let next = self.variables.label();
            labels.push(next);
            branches.push(self.scoped(|binder| {
                let shape = binder.pattern(pattern, subject.clone(), next);
                match guard.as_ref().map(|guard| binder.check(guard, Type::BOOL)) {
                    Some(guard) => binder.require(guard, next),
                    None => shapes.push(vec![shape]),
                }
                binder.expr(body, goal)
            }));
        }
        (branches, labels, shapes)
    }

    pub(super) fn require(&mut self, condition: Expr, otherwise: LabelId) {
        let then = Box::new(Stmt::hidden(StmtKind::Goto(otherwise)));
        self.emit(StmtKind::If { condition: condition.not(), then, otherwise: None }, Span::NONE);
    }

    /// Ends each branch with a store of its value, and gives them with the value stored.
    fn join(&mut self, branches: Vec<Branch>, goal: Goal, span: Span) -> (Vec<Stmt>, Expr) {
        let values: Vec<_> = branches.iter().map(|(_, value)| value).collect();
        let (returns, is_damaged) =
            (!values.iter().all(|value| is_never(value)), values.iter().any(|value| value.is_error()));
        let ty = match goal.ty.filter(|&ty| !self.solver.is_unknown(ty)).unwrap_or_else(|| self.common_type(&values)) {
            Type::NULL if is_damaged => Type::ERROR,
            Type::NULL => Type::OBJECT,
            ty => ty,
        };
        let result = (ty != Type::VOID).then(|| self.temporary(ty));
        let finish = |(mut block, value): Branch| {
            std::mem::swap(&mut self.block, &mut block);
            let value = self.coerce(value, ty);
            let stop = self.stop_at(&value);
            result.into_iter().zip([value]).for_each(|(result, value)| self.emit(StmtKind::Let(result, value), stop));
            statement(std::mem::replace(&mut self.block, block))
        };
        let blocks = branches.into_iter().map(finish).collect();
        (
            blocks,
            if returns { result.map_or(unit(span), |result| self.variables.expr(result, span)) } else { never(span) },
        )
    }

    /// The type that all the values convert to: one of theirs or a base class. Failing that, the first.
    pub(super) fn common_type(&mut self, values: &[&Expr]) -> Type {
        let c = self.c;
        let mut types: Vec<_> =
            values.iter().map(|value| value.ty).filter(|&ty| ty != Type::NULL && ty != Type::ERROR).collect();
        types.dedup();
        let Some(&first) = types.first() else { return Type::NULL };
        types.iter().for_each(|&ty| self.solver.unify(ty, first));
        types.iter_mut().for_each(|ty| *ty = self.solver.resolve(*ty));
        let bases =
            c.base_chain(types[0]).filter(|base| !matches!(*base, Type::OBJECT | Type::VALUE_TYPE | Type::ENUM));
        let holds_all = |&to: &Type| types.iter().all(|&from| c.converts_implicitly(from, to));
        types.iter().copied().chain(bases).find(holds_all).unwrap_or(types[0])
    }

    /// Where the debugger stops to evaluate a value: nowhere, if its statements have done all the work.
    pub(super) fn stop_at(&self, value: &Expr) -> Span {
        match value.kind {
            ExprKind::Local(local) if self.variables[local].name == Name::EMPTY => Span::NONE,
            ExprKind::Default => Span::NONE,
            _ => value.span,
        }
    }

    /// `for`
    pub(super) fn for_each(&mut self, name: Ident, collection: &'a ast::Expr, body: &'a ast::Expr) -> Expr {
        let (c, mut collection) = (self.c, self.stored(collection));
        if self.solver.is_unknown(collection.ty) {
            let element = self.solver.fresh();
            collection = self.coerce(collection, c.named(TypeDefId::IENUMERABLE_T, &[element]));
        }
        let (ty, span) = (collection.ty, collection.span);
        let iteration = c.iteration(&mut self.variables, collection, Some(self.class.def), Case::Sensitive);
        if iteration.is_none() && ty != Type::ERROR {
            self.error(
                Mistake::Mismatch,
                span,
                format!("A value of type '{}' has no elements to go through", self.show(ty)),
            );
        }
        let element = iteration.as_ref().map_or(Type::ERROR, |(_, element)| *element);
        let local = self.variables.add(Local::new(name.name, element, name.span));
        let (body, _) = self.scoped(|binder| {
            binder.locals.push(local);
            binder.check(body, Type::VOID)
        });
        if let Some((source, _)) = iteration {
            let assign = Stmt::new(StmtKind::Let(local, Expr::current(element, name.span)), name.span);
            let (break_label, continue_label) = (self.variables.label(), self.variables.label());
            let each =
                ForEach { source, locals: vec![local], assign, body: statement(body), break_label, continue_label };
            self.emit(StmtKind::ForEach(Box::new(each)), span);
        }
        unit(span)
    }
}

/// ```text
/// { if (!matches) goto next; ... } goto end; next: { ... } goto end; next: failure; end:
/// ```
fn first_match(arms: Vec<Stmt>, labels: Vec<LabelId>, failure: Stmt, end: LabelId) -> Vec<Stmt> {
    let arm = |(arm, next)| [arm, Stmt::hidden(StmtKind::Goto(end)), Stmt::hidden(StmtKind::Label(next))];
    arms.into_iter().zip(labels).flat_map(arm).chain([failure, Stmt::hidden(StmtKind::Label(end))]).collect()
}
