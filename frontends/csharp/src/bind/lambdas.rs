//! Lambdas and anonymous methods. One is bound once for each signature that overload resolution tries on it.

use ferrule_core::tree::*;
use ferrule_core::*;
use ferrule_csharp_syntax::ast;
use std::cell::RefCell;
use std::rc::Rc;

use super::arguments::Arg;
use super::operand::Operand;
use super::scopes::Role;
use super::{Binder, FunctionState, Returns};

pub struct UnboundLambda<'a> {
    syntax: &'a ast::Lambda<'a>,
    pub span: Span,
    checked: Option<bool>,
    /// If they are written with types.
    declared: Option<Vec<Param>>,
    bindings: RefCell<Vec<Binding>>,
}

impl UnboundLambda<'_> {
    pub fn explicit_types(&self) -> Option<Vec<Type>> {
        Some(self.declared.as_ref()?.iter().map(|param| param.ty).collect())
    }

    fn find(&self, wanted: impl Fn(&Binding) -> bool) -> Option<usize> {
        self.bindings.borrow().iter().position(wanted)
    }

    fn keep(&self, binding: Binding) -> usize {
        self.bindings.borrow_mut().push(binding);
        self.bindings.borrow().len() - 1
    }
}

/// What one `return` gives, in a lambda whose return type is being inferred.
pub struct Returned {
    ty: Option<Type>,
    /// Converts to the same types as the value. There is none for a function, which needs its scope to be converted.
    stand_in: Option<Expr>,
}

impl Returned {
    pub fn of(operand: Option<&Operand>, is_reference: bool) -> Returned {
        let stand_in = match operand {
            _ if is_reference => None,
            Some(Operand::Value(value)) if value.as_constant().is_some() => Some(value.clone()),
            Some(Operand::Value(value)) => Some(Expr::current(value.ty, value.span)),
            _ => None,
        };
        Returned { ty: operand.and_then(Operand::ty), stand_in }
    }
}

/// The body, as bound for one signature.
struct Binding {
    params: Vec<(Type, RefKind)>,
    /// Set if it was made to infer the return type; to the outcome.
    inferred: Option<Option<Type>>,
    /// If it was made to infer the return type, and every path returns a value that has a stand-in: those.
    returned: Option<Vec<Expr>>,
    /// Whether `function` is what binding for its own return type would give.
    is_final: bool,
    function: Function,
    diagnostics: Vec<Diagnostic>,
}

impl<'a> Binder<'a> {
    pub(super) fn unbound_lambda(&mut self, syntax: &'a ast::Lambda<'a>, span: Span) -> Operand<'a> {
        let parameters = syntax.parameters.unwrap_or_default();
        let typed = parameters.iter().filter(|parameter| parameter.ty.is_some()).count();
        if typed != 0 && typed != parameters.len() {
            return error!(self, 748, span, "Lambda parameter types must be all explicit or all implicit").into();
        }
        if parameters.iter().any(|parameter| {
            parameter.default.is_some() || parameter.is_params || parameter.is_this || !parameter.attributes.is_empty()
        }) {
            return self
                .unsupported(span, "Attributes, default values, 'params' and 'this' on a lambda's parameters are")
                .into();
        }
        let declared = (syntax.parameters.is_some() && typed == parameters.len())
            .then(|| crate::declare::parameters(&mut self.names, parameters, |_, _, _| None));
        Operand::Lambda(Rc::new(UnboundLambda {
            syntax,
            span,
            checked: self.checked,
            declared,
            bindings: RefCell::default(),
        }))
    }

    fn bind_lambda(&mut self, lambda: &UnboundLambda<'a>, params: Vec<(Type, RefKind)>, returns: Returns) -> Binding {
        let is_inside_loop = self.function.region.break_label.is_some();
        let state =
            FunctionState { returns, is_nested: true, is_lambda: true, is_inside_loop, ..FunctionState::default() };
        let role = if lambda.syntax.is_query { Role::RangeVariable } else { Role::Parameter };
        let ((mut function, returns), mut diagnostics) = self.capturing(|binder| {
            binder.with_checking(lambda.checked, |binder| {
                binder.in_function(state, lambda.span, |binder| {
                    let name = |index: usize| lambda.syntax.parameters.map(|list| list[index].name);
                    let locals = params
                        .iter()
                        .enumerate()
                        .map(|(index, &(ty, ref_kind))| binder.lambda_parameter(name(index), ty, ref_kind, role));
                    let locals = locals.collect();
                    match binder.lambda_budget.allows(binder.c, lambda.span) {
                        true => {
                            let body = |binder: &mut Self| binder.function_body(lambda.syntax.body);
                            (
                                locals,
                                binder.nested(super::HEAVY_LEVELS, lambda.span, body).unwrap_or_else(Expr::into_stmt),
                            )
                        }
                        false => (locals, Stmt::hidden(StmtKind::Throw(None))),
                    }
                })
            })
        });
        let runs_off_end =
            || matches!(lambda.syntax.body, ast::Body::Block(_)) && flow::end_is_reachable(&function.body);
        let lacks_return = !matches!(returns, Returns::Nothing) && runs_off_end();
        let (mut inferred, mut returned, mut is_final) = (None, None, true);
        if let Returns::Inferred(all) = returns {
            let best = self.c.best_common_type(all.iter().filter_map(|one| one.ty));
            is_final = best.is_some_and(|best| best != Type::VOID)
                && all.iter().all(|one| one.ty == best && one.stand_in.is_some());
            returned = all.into_iter().map(|one| one.stand_in).collect::<Option<_>>().filter(|_| !lacks_return);
            function.return_type = best.unwrap_or(Type::VOID);
            inferred = Some(best);
        }
        if is_final && lacks_return {
            diagnostics.extend(
                self.capturing(|binder| {
                    error!(binder, 1643, lambda.span, "Not all code paths return a value in this lambda")
                })
                .1,
            );
        }
        Binding { params, inferred, returned, is_final, function, diagnostics }
    }

    fn lambda_parameter(&mut self, name: Option<ast::Ident<'a>>, ty: Type, ref_kind: RefKind, role: Role) -> LocalId {
        let (key, span) = name.map_or((Name::EMPTY, Span::NONE), |name| (self.c.name(name.text), self.span(name.span)));
        let local = self.variables.add(Local { ref_kind, ..Local::new(key, ty, span) });
        if let Some(name) = name {
            self.declare_parameter(name.text, span, local, role);
        }
        local
    }

    pub(super) fn inferred_return_type(&mut self, lambda: &UnboundLambda<'a>, types: &[Type]) -> Option<Type> {
        let params: Vec<_> = match &lambda.declared {
            Some(declared) => declared.iter().map(|param| (param.ty, param.ref_kind)).collect(),
            None if lambda.syntax.parameters.is_some_and(|list| list.len() != types.len()) => return None,
            None => types.iter().map(|&ty| (ty, RefKind::Value)).collect(),
        };
        let index = self.inferring_binding(lambda, params);
        lambda.bindings.borrow()[index].inferred.flatten()
    }

    fn inferring_binding(&mut self, lambda: &UnboundLambda<'a>, params: Vec<(Type, RefKind)>) -> usize {
        let index = lambda.find(|binding| binding.inferred.is_some() && binding.params == params);
        index.unwrap_or_else(|| lambda.keep(self.bind_lambda(lambda, params, Returns::Inferred(Vec::new()))))
    }

    /// The parameters that a delegate type gives a lambda, or why they do not fit.
    fn parameters_for(
        &self,
        lambda: &UnboundLambda<'a>,
        invoke: Method,
    ) -> Result<Vec<(Type, RefKind)>, (u16, &'static str)> {
        let (c, def) = (self.c, &self.c[invoke.def]);
        let params: Vec<_> =
            c.param_types(invoke).into_iter().zip(def.params.iter().map(|param| param.ref_kind)).collect();
        let differs = |(own, &(ty, _)): (&Param, &(Type, RefKind))| own.ty != ty && own.ty != Type::ERROR;
        match (lambda.syntax.parameters, &lambda.declared) {
            (Some(list), _) if list.len() != params.len() => {
                return Err((1593, "it takes a different number of arguments"));
            }
            (None, _) if params.iter().any(|param| param.1 == RefKind::Out) => {
                return Err((1688, "it has out parameters"));
            }
            (_, Some(own)) if own.iter().zip(&params).any(differs) => {
                return Err((1661, "the parameter types do not match"));
            }
            (_, Some(own)) if own.iter().zip(&params).any(|(own, param)| own.ref_kind != param.1) => {
                return Err((1676, "'ref' and 'out' do not match"));
            }
            (Some(_), None) if params.iter().any(|param| param.1.is_ref()) => {
                return Err((1676, "its 'ref' and 'out' parameters must be declared so"));
            }
            _ => {}
        }
        Ok(params)
    }

    fn binding_for(&mut self, lambda: &UnboundLambda<'a>, invoke: Method, params: Vec<(Type, RefKind)>) -> usize {
        let ret = Param { ty: self.c.return_type(invoke), ..self.c[invoke.def].ret.clone() };
        let is_match =
            |binding: &Binding| binding.is_final && binding.function.return_type == ret.ty && binding.params == params;
        let known = lambda.find(is_match).filter(|_| !ret.ref_kind.is_ref());
        known.unwrap_or_else(|| lambda.keep(self.bind_lambda(lambda, params, Returns::of(&ret))))
    }

    /// The delegate type of `Expression<D>`.
    fn expression_tree_delegate(&self, ty: Type) -> Option<Type> {
        self.c.type_args(ty).first().copied().filter(|_| self.c.is_named(ty, "System.Linq.Expressions", "Expression"))
    }

    /// The signature that a lambda must have to become a `ty`.
    pub(super) fn lambda_signature(&self, ty: Type) -> Option<Method> {
        self.c.delegate_invoke(self.expression_tree_delegate(ty).unwrap_or(ty))
    }

    pub(super) fn lambda_converts(&mut self, lambda: &UnboundLambda<'a>, to: Type) -> bool {
        let Some(invoke) = self.lambda_signature(to) else { return false };
        let Ok(params) = self.parameters_for(lambda, invoke) else { return false };
        let is_sound = |index: usize| !lambda.bindings.borrow()[index].diagnostics.iter().any(Diagnostic::is_error);
        let result = self.c.return_type(invoke);
        // Overloads that differ only in the return type, as those of `Sum` do, share one binding. Without that, the
        // time to bind nested lambdas would multiply with each level.
        if result != Type::VOID && !self.c[invoke.def].ret.ref_kind.is_ref() {
            let index = self.inferring_binding(lambda, params.clone());
            if let Some(returned) = &lambda.bindings.borrow()[index].returned {
                return is_sound(index) && returned.iter().all(|value| self.value_converts(value, result));
            }
        }
        is_sound(self.binding_for(lambda, invoke, params))
    }

    pub(super) fn delegate_from_lambda(&mut self, lambda: &UnboundLambda<'a>, to: Type) -> Expr {
        let span = lambda.span;
        if self.expression_tree_delegate(to).is_some() {
            return self.unsupported(span, "Expression trees are");
        }
        let Some(invoke) = self.c.delegate_invoke(to) else {
            return error!(
                self,
                1660,
                span,
                "Cannot convert lambda expression to type '{}' because it is not a delegate type",
                self.show(to)
            );
        };
        match self.parameters_for(lambda, invoke) {
            Ok(params) => {
                let index = self.binding_for(lambda, invoke, params);
                let Binding { function, diagnostics, .. } = lambda.bindings.borrow_mut().swap_remove(index);
                self.names.diagnostics.extend(diagnostics);
                Expr::new(ExprKind::Lambda(Box::new(function)), to, span)
            }
            Err((code, problem)) => {
                error!(self, code, span, "Cannot convert lambda expression to '{}' because {problem}", self.show(to))
            }
        }
    }

    /// Reports the errors in lambda arguments that kept inference from succeeding, and says whether there were any.
    pub(super) fn report_lambda_faults(&mut self, arguments: &[Arg<'a>]) -> bool {
        let before = self.names.diagnostics.len();
        for argument in arguments {
            if let Operand::Lambda(lambda) = &argument.operand
                && let Some(binding) = lambda.bindings.borrow().first()
            {
                self.names
                    .diagnostics
                    .extend(binding.diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).cloned());
            }
        }
        self.names.diagnostics.len() > before
    }
}
