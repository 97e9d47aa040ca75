//! Members' bodies, lambdas and local functions.

use super::calls::Group;
use super::*;
use crate::declare::Item;

impl<'a> Binder<'a> {
    /// The parameters as written, with `Type::ERROR` for each type that is not.
    pub fn params(&mut self, params: &[ast::Param]) -> Vec<Param> {
        let param = |ast::Param { name, ty }: &ast::Param| {
            let ty = ty.as_ref().map_or(Type::ERROR, |ty| self.value_type(ty, name.span));
            Param { span: name.span, ..Param::new(name.name, ty) }
        };
        params.iter().map(param).collect()
    }

    /// A member's own type variables, its parameters and its result, as written.
    pub fn signature(&mut self, binding: &ast::Binding) -> (Vec<GenericParamId>, Vec<Param>, Type) {
        self.declares_variables = binding.params.is_some();
        let params = self.params(binding.params.as_deref().unwrap_or_default());
        let result = self.written_result(binding).unwrap_or(Type::ERROR);
        (self.type_variables.split_off(self.class.syntax.variables.len()), params, result)
    }

    fn written_result(&mut self, binding: &ast::Binding) -> Option<Type> {
        let result = binding.result.as_ref()?;
        Some(if binding.params.is_some() { self.ty(result) } else { self.value_type(result, binding.name.span) })
    }

    /// The body of a method or property, or a field's initialiser as if it were one.
    pub fn item(&mut self, item: &'a Item) -> Body {
        let (c, member) = (self.c, self.c.self_member(item.id));
        let method = c.code_of(item.id);
        self.type_variables.extend(method.iter().flat_map(|&method| &c[method].generic_params));
        self.initializing = member.as_field().map(|field| field.def);
        let itself = method.filter(|&it| !c[it].flags.is_virtual()).map(|it| Callee::Method(c.self_method(it)));
        let function = self.function(c.params_of(member), Some(c.member_type(member)), itself, |binder, _, goal| {
            let value = binder.expr(&item.syntax.body, goal);
            if method.is_none() { binder.storable(value) } else { value }
        });
        self.code.body(function)
    }

    /// Stores the parameters, calls the base's constructor and initialises the fields; for a module, only the last.
    pub fn constructor(&mut self, method: MethodId) -> Body {
        let (c, class) = (self.c, self.class);
        let this = self.has_this.then(|| Expr::this(c.self_type(class.def), Span::NONE));
        let store = |binder: &mut Self, field, value: Expr, span| {
            let target = c.field_access(this.clone(), c.self_field(field), span);
            binder.code.emit(StmtKind::Expr(Expr::assign(target, value, span)), span);
        };
        let function = self.function(&c[method].params, Some(Type::VOID), None, |binder, params, _| {
            c.fields(class.def).zip(params).for_each(|(field, param)| store(binder, field, param, Span::NONE));
            if let Some((this, base)) = this.clone().zip(c.bases(class.def).class) {
                binder.has_this = false;
                let call = binder.construct(Some(this), base, &class.syntax.base_arguments, class.syntax.name.span);
                binder.coerce(call, Type::VOID);
                binder.has_this = true;
            }
            for item in &binder.program.items[class.items.clone()] {
                let MemberId::Field(field) = item.id else { continue };
                binder.initializing = Some(field);
                let value = binder.check(&item.syntax.body, c[field].ty);
                store(binder, field, value, item.syntax.name.span.to(item.syntax.body.span));
            }
            Expr::unit(Span::NONE)
        });
        self.code.body(function)
    }

    /// Binds a function whose `body` is given its parameters. Without a `result`, it has the type of its body.
    fn function(
        &mut self,
        params: &[Param],
        result: Option<Type>,
        itself: Option<Callee>,
        body: impl FnOnce(&mut Self, Vec<Expr>, Goal) -> Expr,
    ) -> Function {
        let params = self.code.enter_function(params, itself);
        let value = body(self, params, Goal { ty: result.map(|ty| self.solver.resolve(ty)), is_tail: true });
        let ty = result.unwrap_or(value.ty);
        let value = self.coerce(value, ty);
        self.code.leave_function(value, self.solver.resolve(ty))
    }

    /// A lambda, or methods wrapped in one, with the given parameter types.
    fn closure(
        &mut self,
        operand: &Operand<'a>,
        types: &[Type],
        result: Option<Type>,
        itself: Option<Callee>,
    ) -> Option<Function> {
        let mut params: Vec<_> = types.iter().map(|&ty| Param::new(Name::EMPTY, ty)).collect();
        if let Operand::Lambda(lambda) = operand {
            let written = self.params(lambda.params.as_ref().filter(|written| written.len() == types.len())?);
            for (param, written) in params.iter_mut().zip(written) {
                self.solver.unify(written.ty, param.ty);
                let ty =
                    Some(self.solver.resolve(param.ty)).filter(|&ty| written.ty == ty || written.ty == Type::ERROR)?;
                *param = Param { ty, ..written };
            }
        }
        // A function may run once every field has its value.
        let initializing = self.initializing.take();
        let function = self.function(&params, result, itself, |binder, params, goal| match operand {
            Operand::Lambda(lambda) => binder.expr(&lambda.body, goal),
            Operand::Methods(group) => {
                binder.call(group.clone(), params.into_iter().map(Operand::Value).collect(), goal, group.name.span)
            }
            _ => Expr::error(Span::NONE),
        });
        self.initializing = initializing;
        Some(function)
    }

    /// What a lambda or methods would return for parameters of these types, if they take them.
    pub(super) fn result_of(&mut self, operand: &Operand<'a>, params: &[Type]) -> Option<Type> {
        let result = self.trial(|binder| binder.closure(operand, params, None, None))?.return_type;
        (result != Type::ERROR || matches!(operand, Operand::Lambda(_))).then_some(result)
    }

    /// A lambda or methods as a value: of the delegate type that is wanted, or else of their own.
    pub(super) fn delegate(
        &mut self,
        operand: &Operand<'a>,
        goal: Option<Type>,
        itself: Option<Callee>,
        span: Span,
    ) -> Expr {
        let c = self.c;
        let ty = match (goal.filter(|&ty| c.is_delegate(ty) || ty == Type::ERROR), operand) {
            (Some(ty), _) => ty,
            (None, Operand::Lambda(lambda)) if self.is_trial => {
                return Expr::default_value(self.own_type(lambda, false), span);
            }
            (None, Operand::Lambda(lambda)) => self.own_type(lambda, false),
            (None, Operand::Methods(Group { members, .. }))
                if let [Member::Method(only)] = members[..]
                    && c[only.def].generic_params.is_empty() =>
            {
                self.function_type(&c.param_types(only), c.return_type(only), span)
            }
            _ => return self.error(Mistake::CannotInfer, span, "Which of these functions is meant cannot be inferred"),
        };
        let Some(invoke) = c.delegate_invoke(ty) else { return Expr::error(span) };
        let by_value = !c[invoke.def].params.iter().any(|param| param.ref_kind.is_ref());
        let function = self.closure(operand, &c.param_types(invoke), Some(c.return_type(invoke)), itself);
        let Some(function) = function.filter(|_| by_value) else {
            let message = format!("This function's parameters are not those of '{}'", self.show(ty));
            return self.error(Mistake::Mismatch, span, message);
        };
        Expr::new(ExprKind::Lambda(Box::new(function)), ty, span)
    }

    /// The type of a local function, from what it writes and what its body does.
    pub(super) fn own_type(&mut self, lambda: &'a ast::Binding, is_recursive: bool) -> Type {
        let span = lambda.name.span;
        let written = self.params(lambda.params.as_deref().unwrap_or_default());
        let params: Vec<_> =
            written.iter().map(|it| if it.ty == Type::ERROR { self.solver.fresh() } else { it.ty }).collect();
        let result = self.written_result(lambda).unwrap_or_else(|| self.solver.fresh());
        let bind = |binder: &mut Self| {
            if is_recursive {
                let ty = binder.function_type(&params, binder.solver.resolve(result), span);
                binder.declare(lambda.name, ty);
            }
            binder.closure(&Operand::Lambda(lambda), &params, Some(result), None);
        };
        let solved = self.solve(&[&params[..], &[result]].concat(), bind);
        let (params, result) = (&solved[..params.len()], solved[params.len()]);
        if self.is_trial || !solved.iter().any(|&ty| self.solver.has_unknown(ty)) {
            return self.function_type(params, result, span);
        } else if !params.iter().any(|&ty| self.solver.has_unknown(ty)) {
            // Binding the body for real will show why it has no type.
            return self.function_type(params, Type::VOID, span);
        }
        let help = "write them; only a function of a module or class can be generic".into();
        let message = "The types of the parameters cannot be inferred".into();
        self.advised_error(Mistake::CannotInfer, span, message, Some(help)).ty
    }

    /// `let name = value`, for the rest of the current scope.
    pub(super) fn define(&mut self, binding: &'a ast::Binding, is_recursive: bool) {
        let (name, span) = (binding.name, binding.name.span.to(binding.body.span));
        if binding.params.is_none() {
            let value = match self.written_result(binding) {
                Some(ty) => self.check(&binding.body, ty),
                None => self.stored(&binding.body),
            };
            let local = self.declare(name, value.ty);
            return self.code.emit(StmtKind::Let(local, value), span);
        }
        let ty = self.own_type(binding, is_recursive);
        let early = is_recursive.then(|| self.declare(name, ty));
        let lambda = (!self.is_trial)
            .then(|| self.delegate(&Operand::Lambda(binding), Some(ty), early.map(Callee::Local), name.span));
        let local = early.unwrap_or_else(|| self.declare(name, ty));
        self.code.emit(StmtKind::Let(local, lambda.unwrap_or(Expr::never(span))), span);
    }
}
