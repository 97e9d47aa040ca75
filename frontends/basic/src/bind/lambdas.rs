//! Lambdas. One is bound on trial for each list of parameter types that is proposed, and once more for good.

use std::rc::Rc;

use ferrule_basic_syntax::ast::{self, BlockKind, LambdaBody, Modifier};
use ferrule_core::tree::{Expr, ExprKind, Function, LocalId, Stmt, StmtKind};
use ferrule_core::*;

use super::bodies::{Frame, Returns};
use super::classify::Strength;
use super::{Binder, Operand};

/// What a trial binding of a lambda showed.
pub(super) struct Trial {
    parameters: Vec<Type>,
    /// Stand-ins for the values that it returns or yields.
    results: Vec<Operand<'static>>,
    errors: Vec<Diagnostic>,
}

impl Binder<'_> {
    /// The types of the parameters, if all are written.
    pub(super) fn written_parameter_types(&mut self, lambda: &ast::Lambda) -> Option<Vec<Type>> {
        self.written_types(&lambda.signature).into_iter().collect()
    }

    /// The type of each parameter that has one written. Mistakes are left for when it is declared.
    pub fn written_types(&mut self, signature: &ast::Signature) -> Vec<Option<Type>> {
        self.attempt(|binder| signature.parameters.iter().map(|parameter| binder.written_type(parameter)).collect()).0
    }

    fn written_type(&mut self, parameter: &ast::Parameter) -> Option<Type> {
        let is_written = parameter.ty.is_some() || parameter.declarator.name.type_character.is_some();
        is_written.then(|| self.declared_type(&parameter.declarator, parameter.ty.as_ref(), 36642))
    }

    /// The lambda's own parameter types: as written, or else as `proposed`.
    fn parameter_types(&mut self, lambda: &ast::Lambda, proposed: &[Type]) -> Vec<Type> {
        let parameters = lambda.signature.parameters.iter().zip(proposed);
        parameters.map(|(parameter, &proposed)| self.written_type(parameter).unwrap_or(proposed)).collect()
    }

    /// Whether `target` is a delegate type with parameters that the lambda takes or ignores.
    pub(super) fn has_parameters_for(&self, lambda: &ast::Lambda, target: Type) -> bool {
        let count = lambda.signature.parameters.len();
        self.c.delegate_invoke(target).is_some_and(|invoke| count == 0 || count == self.c[invoke.def].params.len())
    }

    fn trial(&mut self, lambda: &ast::Lambda, proposed: &[Type], span: Span) -> Rc<Trial> {
        let mark = self.diagnostics.len();
        let parameters = self.parameter_types(lambda, proposed);
        let mut earlier = self.frame.trials.get(&lambda.start).into_iter().flatten();
        if let Some(known) = earlier.find(|trial| trial.parameters == parameters).cloned() {
            self.diagnostics.truncate(mark);
            return known;
        }
        let params: Vec<_> = parameters.iter().map(|&ty| Param::new(Name::EMPTY, ty)).collect();
        let was_on_trial = std::mem::replace(&mut self.on_trial, true);
        let (_, results) = self.lambda_function(lambda, &params, None, span);
        self.on_trial = was_on_trial;
        let errors = self.diagnostics.drain(mark..).filter(Diagnostic::is_error).collect();
        let trial = Rc::new(Trial { parameters, results, errors });
        self.frame.trials.entry(lambda.start).or_default().push(trial.clone());
        trial
    }

    /// Reports the lambda's own errors, if it has some whichever way it was tried.
    pub(super) fn report_lambda_errors(&mut self, lambda: &ast::Lambda) -> bool {
        let mut trials = self.frame.trials.get(&lambda.start).into_iter().flatten();
        let first =
            trials.next().filter(|first| !first.errors.is_empty() && trials.all(|trial| !trial.errors.is_empty()));
        first.inspect(|first| self.diagnostics.extend_from_slice(&first.errors)).is_some()
    }

    pub(super) fn lambda_return_type(&mut self, lambda: &ast::Lambda, proposed: &[Type], span: Span) -> Option<Type> {
        let count = lambda.signature.parameters.len();
        if !lambda.is_function || count > proposed.len() {
            return None;
        }
        if let Some(written) = &lambda.signature.return_type {
            return Some(self.attempt(|binder| binder.resolve_type(written)).0);
        }
        let trial = self.trial(lambda, proposed, span);
        let ty = if trial.errors.is_empty() {
            self.dominant_type(&trial.results).unwrap_or(Type::OBJECT)
        } else {
            Type::ERROR
        };
        Some(if lambda.is_iterator { self.c.named(TypeDefId::IENUMERABLE_T, &[ty]) } else { ty })
    }

    /// The anonymous delegate type that a lambda has where no delegate type is asked for.
    pub(super) fn natural_delegate(&mut self, lambda: &ast::Lambda, span: Span) -> Type {
        let param = |parameter: &ast::Parameter| Param {
            ref_kind: passing(parameter),
            ..Param::new(
                self.name(parameter.declarator.name),
                self.declared_type(&parameter.declarator, parameter.ty.as_ref(), 36642),
            )
        };
        let params: Vec<_> = lambda.signature.parameters.iter().map(param).collect();
        let types: Vec<_> = params.iter().map(|param| param.ty).collect();
        let result = self.lambda_return_type(lambda, &types, span).unwrap_or(Type::VOID);
        if result == Type::OBJECT && lambda.signature.return_type.is_none() {
            let trial = self.trial(lambda, &types, span);
            self.dominant_type(&trial.results).unwrap_or_else(|_| self.assume_object(36734, span));
        }
        if types.iter().chain([&result]).any(|&ty| self.c.contains_error(ty)) {
            let trial = self.trial(lambda, &types, span);
            self.diagnostics.extend_from_slice(&trial.errors);
            return Type::ERROR;
        }
        self.c.anonymous_delegate(&params, &Param::returning(result))
    }

    pub(super) fn classify_lambda(&mut self, lambda: &ast::Lambda, to: Type, span: Span) -> Strength {
        let c = self.c;
        let Some(invoke) = c.delegate_invoke(to) else {
            let is_general = matches!(to, Type::OBJECT | Type::DELEGATE | Type::MULTICAST_DELEGATE);
            return if is_general { Strength::Relaxed } else { Strength::None };
        };
        let (proposed, result) = (c.param_types(invoke), c.return_type(invoke));
        if !self.has_parameters_for(lambda, to) || !lambda.is_function && result != Type::VOID {
            return Strength::None;
        }
        let own = self.attempt(|binder| binder.parameter_types(lambda, &proposed)).0;
        let mut strength = if own.len() == proposed.len() { Strength::Widening } else { Strength::Relaxed };
        for (&given, &taken) in proposed.iter().zip(&own) {
            strength = strength.max(self.classify_types(given, taken));
        }
        if lambda.is_function && result != Type::VOID && (lambda.is_iterator || lambda.signature.return_type.is_some())
        {
            let own = self.lambda_return_type(lambda, &proposed, span).unwrap_or(Type::ERROR);
            return strength.max(self.classify_types(own, result));
        }
        let trial = self.trial(lambda, &proposed, span);
        match result {
            _ if !trial.errors.is_empty() => strength.max(Strength::Narrowing),
            Type::VOID if lambda.is_function => strength.max(Strength::Relaxed),
            _ => trial.results.iter().map(|value| self.classify(value, result)).fold(strength, Strength::max),
        }
    }

    pub(super) fn convert_lambda(&mut self, lambda: &ast::Lambda, to: Type, span: Span) -> Expr {
        let c = self.c;
        let Some(invoke) = c.delegate_invoke(to) else {
            return match to {
                Type::OBJECT | Type::DELEGATE | Type::MULTICAST_DELEGATE => {
                    let delegate = self.natural(Operand::Lambda(lambda, span));
                    self.convert(delegate, to)
                }
                _ if c.is_named(to, "System.Linq.Expressions", "Expression") => {
                    self.unsupported(span, "expression trees are not supported")
                }
                _ => self.fail(
                    36625,
                    span,
                    format!("a lambda cannot be converted to '{}', which is not a delegate", self.show(to)),
                ),
            };
        };
        let result = c.return_type(invoke);
        let typed = |(param, ty): (&Param, Type)| Param { ty, ..param.clone() };
        let params: Vec<_> = c[invoke.def].params.iter().zip(c.param_types(invoke)).map(typed).collect();
        let passes_alike = lambda
            .signature
            .parameters
            .iter()
            .zip(&params)
            .all(|(own, param)| passing(own).is_ref() == param.ref_kind.is_ref());
        if !self.has_parameters_for(lambda, to) || !passes_alike || !lambda.is_function && result != Type::VOID {
            let number = if lambda.is_function { 36532 } else { 36670 };
            return self.fail(number, span, format!("this lambda does not have the signature of '{}'", self.show(to)));
        }
        // Inside a trial, the lambda's own trial will do. Binding it again would double the work at each level.
        if self.on_trial {
            let trial = self.trial(lambda, &c.param_types(invoke), span);
            self.diagnostics.extend_from_slice(&trial.errors);
            return Expr::default_value(to, span);
        }
        Expr::new(ExprKind::Lambda(Box::new(self.lambda_function(lambda, &params, Some(result), span).0)), to, span)
    }

    /// Binds a lambda as a function with a delegate's parameters. Without a `result` type, it gathers what is returned.
    fn lambda_function(
        &mut self,
        lambda: &ast::Lambda,
        params: &[Param],
        result: Option<Type>,
        span: Span,
    ) -> (Function, Vec<Operand<'static>>) {
        let returns = match (&lambda.signature.return_type, result) {
            _ if !lambda.is_function => Returns::Nothing,
            (Some(written), _) => Returns::Value(self.resolve_type(written)),
            (None, Some(result)) if result != Type::VOID => Returns::Value(result),
            _ => Returns::Inferred(Vec::new()),
        };
        let block = if lambda.is_function { BlockKind::Function } else { BlockKind::Sub };
        let frame = Frame::new(Some(block), returns, result.unwrap_or(Type::VOID), self.frame.depth + 1);
        let outer = std::mem::replace(&mut self.frame, frame);
        if lambda.is_iterator {
            self.start_iterator(span);
        }
        let mut function = self.function(span, Span::NONE, |binder, out| {
            let declare = |(index, param)| binder.lambda_parameter(lambda.signature.parameters.get(index), param, out);
            let locals = params.iter().enumerate().map(declare).collect();
            match &lambda.body {
                _ if !binder.lambda_budget.allows(binder.c, span) => out.push(Stmt::hidden(StmtKind::Throw(None))),
                LambdaBody::Block(block) => binder.statements(block, out),
                LambdaBody::Expression(value) => out.push(binder.return_statement(Some(value), binder.at(value.span))),
            }
            locals
        });
        function.span = span;
        match std::mem::replace(&mut self.frame, outer).returns {
            Returns::Inferred(results) => (function, results),
            _ => (function, Vec::new()),
        }
    }

    /// Declares the parameter that receives a delegate's argument. One written with another type gets a converted copy.
    fn lambda_parameter(&mut self, syntax: Option<&ast::Parameter>, param: &Param, out: &mut Vec<Stmt>) -> LocalId {
        let Some(syntax) = syntax else {
            return self.variables.parameter(&Param { name: Name::EMPTY, ..param.clone() });
        };
        let (name, span) = (self.name(syntax.declarator.name), self.at(syntax.declarator.name.span));
        if syntax.modifiers.has(Modifier::Optional) || syntax.modifiers.has(Modifier::ParamArray) {
            let number = if syntax.modifiers.has(Modifier::Optional) { 33010 } else { 33009 };
            self.error(number, span, "a lambda cannot have optional or 'ParamArray' parameters");
        }
        let received = self.variables.parameter(&Param { name, span, ..param.clone() });
        match self.written_type(syntax).filter(|&ty| ty != param.ty) {
            None => self.declare_parameter(name, received, span),
            Some(ty) => {
                let value = self.convert(self.variables.expr(received, span), ty);
                self.variables[received].name = Name::EMPTY;
                let copy = self.scoped_local(name, ty, span);
                self.declare_parameter(name, copy, span);
                out.push(Stmt::hidden(StmtKind::Let(copy, value)));
            }
        }
        received
    }
}

fn passing(parameter: &ast::Parameter) -> RefKind {
    if parameter.modifiers.has(Modifier::ByRef) { RefKind::Ref } else { RefKind::Value }
}
