//! The dispatch on an expression's kind, and the expressions that compute a value from their operands.

use super::calls::Group;
use super::*;
use crate::syntax::ast::Kind;

impl<'a> Binder<'a> {
    pub(super) fn expr(&mut self, expr: &'a ast::Expr, goal: Goal) -> Expr {
        let operand = self.operand(expr, goal);
        self.value(operand, goal)
    }

    /// An expression that has a type of its own, to be stored.
    pub(super) fn stored(&mut self, expr: &'a ast::Expr) -> Expr {
        let value = self.expr(expr, Goal::default());
        self.storable(value)
    }

    pub(super) fn value(&mut self, operand: Operand<'a>, goal: Goal) -> Expr {
        match operand {
            Operand::Value(value) => value,
            Operand::Scope(.., span) => self.error(Mistake::Misuse, span, "A type or a namespace is not a value"),
            Operand::Lambda(lambda) => self.delegate(&operand, goal.ty, None, lambda.name.span.to(lambda.body.span)),
            Operand::Methods(mut group) => {
                let span = group.name.span;
                if group.case(self.c).is_some() {
                    return self.call(group, Vec::new(), goal, span);
                }
                group.receiver.iter_mut().for_each(|receiver| self.code.keep(receiver));
                self.delegate(&Operand::Methods(group), goal.ty, None, span)
            }
        }
    }

    pub(super) fn operand(&mut self, expr: &'a ast::Expr, goal: Goal) -> Operand<'a> {
        match self.place(expr, goal) {
            Operand::Value(Expr { kind: ExprKind::Property(access), span, .. }) if access.getter.is_none() => {
                Operand::Value(self.error(Mistake::Misuse, span, "This property cannot be read"))
            }
            operand => operand,
        }
    }

    /// As `operand`, for what may be assigned to and not read.
    fn place(&mut self, expr: &'a ast::Expr, goal: Goal) -> Operand<'a> {
        if self.depth == MAX_DEPTH {
            return Operand::Value(self.error(Mistake::TooDeep, expr.span, "This expression is nested too deeply"));
        }
        self.depth += 1;
        let mut operand = match &expr.kind {
            Kind::Name(name, arguments) => self.name(*name, arguments),
            Kind::Member(target, name, arguments) => self.member(target, *name, arguments),
            Kind::Lambda(lambda) => Operand::Lambda(lambda),
            _ => Operand::Value(self.compute(expr, Goal { ty: goal.ty.map(|ty| self.solver.resolve(ty)), ..goal })),
        };
        self.depth -= 1;
        if let Operand::Value(value) = &mut operand {
            value.ty = self.solver.resolve(value.ty);
            if self.c.is_too_large(value.ty) {
                *value = self.error(Mistake::TooDeep, expr.span, Problem::TypeTooLarge.message(&[]));
            }
            if !matches!(expr.kind, Kind::Let { .. } | Kind::Sequence(..)) {
                value.span = expr.span;
            }
        }
        operand
    }

    fn compute(&mut self, expr: &'a ast::Expr, goal: Goal) -> Expr {
        let (c, span) = (self.c, expr.span);
        match &expr.kind {
            Kind::Name(..) | Kind::Member(..) | Kind::Lambda(_) => self.expr(expr, goal),
            Kind::Literal(value) => Expr::literal(value.clone(), span),
            Kind::This => self.this(span),
            Kind::Base => self.error(Mistake::Misuse, span, "'base' must be followed by a member"),
            Kind::Tuple(parts) if parts.is_empty() => Expr::unit(span),
            Kind::Tuple(parts) => self.tuple(parts, goal, span),
            Kind::Array(elements) => self.array(elements, goal, span),
            Kind::Index(target, indices) => self.index(target, indices, span),
            Kind::Call(callee, arguments) => self.invocation(callee, arguments, goal, span),
            Kind::New(ty, arguments) => {
                let ty = self.ty(ty);
                self.construct(None, ty, arguments, span)
            }
            Kind::Unary(op, operand) => self.unary(*op, operand, span),
            Kind::Binary(op, left, right) => self.binary(*op, left, right, span),
            Kind::Concat(parts) => {
                let parts = self.list(parts, |binder, _, part| binder.stored(part));
                let text = |part: Expr| if part.ty == Type::STRING { part } else { c.as_object(part) };
                Expr::new(ExprKind::Concat(parts.into_iter().map(text).collect()), Type::STRING, span)
            }
            Kind::Annotated(inner, ty) => {
                let ty = self.ty(ty);
                let value = self.expr(inner, Goal { ty: Some(ty), is_tail: goal.is_tail && goal.ty == Some(ty) });
                self.coerce(value, ty)
            }
            Kind::Cast(inner, ty) => match (self.stored(inner), self.value_type(ty, span)) {
                (value, ty) if c.classify(value.ty, ty).exists() => {
                    c.convert(&mut self.code.variables, value, ty, false)
                }
                (value, ty) if self.solver.is_unknown(value.ty) => Expr::default_value(ty, span),
                (value, ty) => self.never_is(value.ty, ty, span),
            },
            Kind::Assign(target, value) => self.assign(target, value, span),
            Kind::Let { is_recursive, binding, body } => self.after(None, |binder| {
                binder.define(binding, *is_recursive);
                binder.expr(body, goal)
            }),
            Kind::Sequence(first, rest) => {
                self.check(first, Type::VOID);
                self.expr(rest, goal)
            }
            Kind::If(condition, then, otherwise) => self.choice(condition, [then, otherwise], goal),
            Kind::For(name, collection, body) => self.for_each(*name, collection, body),
            Kind::Match(subject, arms) => self.match_on(subject, arms, goal),
            Kind::Try(body, arms) => self.attempt(body, arms, goal),
            Kind::Raise(exception) => {
                let exception = self.check(exception, Type::EXCEPTION);
                self.code.emit(StmtKind::Throw(Some(exception)), span);
                Expr::never(span)
            }
        }
    }

    /// Binds operands that are evaluated from left to right.
    fn list(
        &mut self,
        list: impl IntoIterator<Item = &'a ast::Expr>,
        bind: impl Fn(&mut Self, usize, &'a ast::Expr) -> Expr,
    ) -> Vec<Expr> {
        let mut values = Vec::new();
        for (index, expr) in list.into_iter().enumerate() {
            let value = self.after(&mut values, |binder| bind(binder, index, expr));
            values.push(value);
        }
        values
    }

    fn tuple(&mut self, parts: &'a [ast::Expr], goal: Goal, span: Span) -> Expr {
        let c = self.c;
        let wanted = goal.ty.filter(|&ty| c.is_named(ty, "System", "Tuple")).map_or(&[][..], |ty| c.type_args(ty));
        let values = self.list(parts, |binder, index, part| match wanted.get(index) {
            Some(&ty) => binder.check(part, ty),
            None => binder.stored(part),
        });
        let ty = self.system_type("Tuple", &values.iter().map(|value| value.ty).collect::<Vec<_>>(), span);
        c.constructors(ty).first().map_or(Expr::error(span), |&constructor| c.new_object(constructor, values, span))
    }

    fn array(&mut self, elements: &'a [ast::Expr], goal: Goal, span: Span) -> Expr {
        let c = self.c;
        let wanted = goal.ty.and_then(|ty| {
            c.element_type(ty).or_else(|| c.type_args(c.find_ancestor(ty, TypeDefId::IENUMERABLE_T)?).first().copied())
        });
        let values =
            self.list(elements, |binder, _, element| binder.expr(element, Goal { ty: wanted, is_tail: false }));
        let ty = match wanted.unwrap_or_else(|| self.solver.join(values.iter().map(|value| value.ty))) {
            Type::NULL if self.is_trial => self.solver.fresh(),
            Type::NULL | Type::VOID => {
                return self.error(Mistake::CannotInfer, span, "The type of the elements cannot be inferred");
            }
            ty => ty,
        };
        c.new_vector(ty, values.into_iter().map(|value| self.coerce(value, ty)).collect(), span)
    }

    fn index(&mut self, target: &'a ast::Expr, indices: &'a [ast::Expr], span: Span) -> Expr {
        let (c, mut target) = (self.c, self.stored(target));
        if self.solver.is_unknown(target.ty) {
            let element = self.solver.fresh();
            target = self.coerce(target, c.array(element, indices.len() as u8));
        }
        if let TypeKind::Array(element, rank) = c.kind(target.ty)
            && usize::from(rank) == indices.len()
        {
            let indices =
                self.after([&mut target], |binder| binder.list(indices, |binder, _, it| binder.check(it, Type::I32)));
            return Expr::new(ExprKind::Element { array: Box::new(target), indices }, element, span);
        }
        let indexers = c.lookup_indexers(target.ty, &self.scopes.options(Some(target.ty))).members;
        if target.is_error() {
            return target;
        } else if indexers.is_empty() {
            let message = format!("A value of type '{}' does not take these indices", self.show(target.ty));
            return self.error(Mistake::Misuse, span, message);
        }
        self.apply(
            Group::new(Some(target), indexers, Ident { name: Name::EMPTY, span }),
            indices,
            Goal::default(),
            span,
        )
    }

    /// Tack's own names never change, but arrays and the objects of other languages may.
    fn assign(&mut self, target: &'a ast::Expr, value: &'a ast::Expr, span: Span) -> Expr {
        let (c, place) = (self.c, self.place(target, Goal::default()));
        let mut target = self.value(place, Goal::default());
        let (ty, at) = (target.ty, target.span);
        let Some(parts) = c.assignable_parts(&mut target) else {
            return self.error(Mistake::Immutable, at, "This cannot be changed");
        };
        let value = self.after(parts, |binder| binder.check(value, ty));
        self.coerce(Expr::assign(target, value, span), Type::VOID)
    }

    fn unary(&mut self, op: UnaryOp, operand: &'a ast::Expr, span: Span) -> Expr {
        if op == UnaryOp::Not {
            return self.check(operand, Type::BOOL).not();
        }
        let operand = self.stored(operand);
        let Some(ty) = self.solver.number_type(operand.ty, operand.ty).filter(|ty| !ty.is_unsigned()) else {
            return self.user_operator("op_UnaryNegation", vec![operand], span);
        };
        let negated =
            Expr::new(ExprKind::Unary { op, operand: Box::new(self.coerce(operand, ty)), checked: false }, ty, span);
        self.c.fold(negated).unwrap_or_else(|_| self.error(Mistake::Misuse, span, "This overflows"))
    }

    fn binary(&mut self, op: BinaryOp, left: &'a ast::Expr, right: &'a ast::Expr, span: Span) -> Expr {
        let mut left = self.stored(left);
        let hint = Some(left.ty).filter(|&ty| self.c.is_class(ty) && op.is_comparison());
        let right = self.after([&mut left], |binder| binder.expr(right, Goal { ty: hint, is_tail: false }));
        self.operate(op, left, right, span)
    }

    /// Numbers are widened to one type. Anything else needs an operator of its own, or is compared by `Equals`.
    pub(super) fn operate(&mut self, op: BinaryOp, mut left: Expr, mut right: Expr, span: Span) -> Expr {
        let (c, is_equality) = (self.c, matches!(op, BinaryOp::Equal | BinaryOp::NotEqual));
        self.solver.unify(right.ty, left.ty);
        (left.ty, right.ty) = (self.solver.resolve(left.ty), self.solver.resolve(right.ty));
        let is_plain = left.ty == right.ty
            && ((c.is_enum(left.ty) && op.is_comparison()) || (left.ty == Type::BOOL && is_equality));
        let is_number = !(is_equality && self.solver.is_unknown(left.ty));
        let number = || is_number.then(|| self.solver.number_type(left.ty, right.ty)).flatten();
        if let Some(ty) = is_plain.then_some(left.ty).or_else(number) {
            let result = if op.is_comparison() { Type::BOOL } else { ty };
            return Expr::binary(op, self.coerce(left, ty), self.coerce(right, ty), result, span);
        }
        let is_related = c.converts_implicitly(left.ty, right.ty) || c.converts_implicitly(right.ty, left.ty);
        match c.well_known_method(Type::OBJECT, "Equals", &[Type::OBJECT; 2]).filter(|_| is_equality && is_related) {
            Some(equals) => {
                let arguments = [left, right].map(|operand| self.coerce(operand, Type::OBJECT));
                let equal = c.call(None, equals, arguments.into(), span);
                if op == BinaryOp::Equal { equal } else { equal.not() }
            }
            None => self.user_operator(op.method_name(), vec![left, right], span),
        }
    }

    fn user_operator(&mut self, name: &str, operands: Vec<Expr>, span: Span) -> Expr {
        let group = Group::new(None, self.c.operators_of(&operands, name), Ident { name: Name::EMPTY, span });
        if operands.iter().any(Expr::is_error) {
            return Expr::error(span);
        } else if group.members.is_empty() {
            let types: Vec<_> = operands.iter().map(|operand| self.show(operand.ty)).collect();
            let help = (name == "op_Addition" && operands[0].ty == Type::STRING).then(|| "join text with '^'".into());
            let message = format!("This operator does not apply to '{}'", types.join("' and '"));
            return self.advised_error(Mistake::Mismatch, span, message, help);
        }
        self.call(group, operands.into_iter().map(Operand::Value).collect(), Goal::default(), span)
    }
}
