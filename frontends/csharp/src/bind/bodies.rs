//! The bodies of methods, constructors, finalisers and local functions, and the ways of leaving them.

use ferrule_core::tree::*;
use ferrule_core::*;
use ferrule_csharp_syntax::ast::{self, ExprKind as Syntax, StmtKind as Statement};

use super::lambdas::Returned;
use super::scopes::{Clash, Role, Symbol};
use super::{Binder, FunctionState, Returns, This};
use crate::program::{Program, SourceFunction, Tables};

pub fn body(c: &Compilation, program: &Program, tables: &Tables, method: MethodId, source: &SourceFunction) -> Body {
    let def = &c[method];
    let mut binder = Binder::new(c, program, tables, source.site);
    binder.method = Some(method);
    binder.this = if def.flags.is_static() { This::Static } else { This::Available };
    let full_name = source.accessor_of.map_or(def.name, |member| c.header(member).name);
    let is_explicit = def.flags.contains(MemberFlags::EXPLICIT_IMPLEMENTATION);
    binder.caller_name =
        Some(c.text(full_name).rsplit_once('.').filter(|_| is_explicit).map_or(full_name, |(_, last)| c.name(last)));
    binder.names.checks_uses = true;
    binder.names.users = [Some(AttributeOwner::Method(method)), source.accessor_of.map(AttributeOwner::from)];
    let function =
        binder.declared_function(def, source.own_params.as_deref().unwrap_or(&def.params), source.kind, source.body);
    if !binder.lambda_budget.is_spent() {
        binder.names.finish();
    }
    if c.options.debug {
        binder.variables.imports = program.imports_of(c, source.site);
    }
    let body = Body { variables: binder.variables, function };
    if !c.options.warnings.silence_all {
        crate::warnings::check_body(c, &body, &binder.named_functions);
        tables.field_uses.note(c, Node::Stmt(&body.function.body));
    }
    body
}

impl Returns {
    pub(super) fn of(ret: &Param) -> Returns {
        match ret.ty {
            Type::VOID => Returns::Nothing,
            ty if ret.ref_kind.is_ref() => Returns::Reference(ty),
            ty => Returns::Value(ty),
        }
    }
}

impl<'a> Binder<'a> {
    /// Binds a method or a local function, whose body knows its parameters as `params`.
    pub(super) fn declared_function(
        &mut self,
        def: &'a MethodDef,
        params: &[Param],
        kind: ast::MethodKind<'a>,
        body: Option<ast::Body<'a>>,
    ) -> Function {
        let outer_type_params = self.names.method_type_params.len();
        self.names.method_type_params.extend(&def.generic_params);
        let yields = self
            .c
            .iterator_element(def.ret.ty)
            .filter(|_| matches!(body, Some(ast::Body::Block(block)) if contains_yield(block)));
        if let Some(param) = def
            .params
            .iter()
            .filter(|_| yields.is_some())
            .find(|param| param.ref_kind.is_ref() || self.c.is_pointer(param.ty))
        {
            error!(
                self,
                if param.ref_kind.is_ref() { 1623 } else { 1637 },
                param.span,
                "Iterators cannot have ref, out or pointer parameters"
            );
        }
        let state = FunctionState {
            returns: Returns::of(&def.ret),
            is_nested: def.kind == MethodKind::LocalFunction,
            yields,
            ..FunctionState::default()
        };
        let (function, _) = self.in_function(state, def.span, |binder| {
            // Field initialisers come before the parameters, which they cannot see.
            let mut statements = binder.field_initializers(def, kind);
            let params = params.iter().map(|param| binder.parameter(param)).collect();
            if let ast::MethodKind::Constructor(initializer) = kind
                && !def.flags.is_static()
            {
                // A constructor that nobody wrote is no place for a debugger to stop.
                let call = binder.constructor_initializer(initializer, def.span);
                statements.extend(call.map(|call| if body.is_some() { call } else { Stmt::hidden(call.kind) }));
            }
            let mut own = body.map_or_else(Stmt::empty, |body| binder.function_body(body));
            if let ast::MethodKind::Finalizer = kind {
                own = binder.then_finalize_base(own, def.span);
            }
            if statements.is_empty() {
                return (params, own);
            }
            statements.push(own);
            (params, Stmt::block(Vec::new(), statements, Span::NONE))
        });
        self.names.method_type_params.truncate(outer_type_params);
        function
    }

    /// Runs `bind`, which gives the parameters and the body, in a new function.
    pub(super) fn in_function(
        &mut self,
        state: FunctionState,
        span: Span,
        bind: impl FnOnce(&mut Self) -> (Vec<LocalId>, Stmt),
    ) -> (Function, Returns) {
        let outer = std::mem::replace(&mut self.function, FunctionState { span: Some(span), ..state });
        self.scopes.enter_function();
        let (params, body) = bind(self);
        let body = self.close_scope(body);
        let FunctionState { returns, yields, .. } = std::mem::replace(&mut self.function, outer);
        let return_type = if let Returns::Value(ty) | Returns::Reference(ty) = returns { ty } else { Type::VOID };
        (Function { params, return_type, body, yields, span }, returns)
    }

    fn parameter(&mut self, param: &Param) -> LocalId {
        let local = self.variables.parameter(param);
        self.declare_parameter(self.c.text(param.name), param.span, local, Role::Parameter);
        local
    }

    pub(super) fn declare_parameter(&mut self, name: &'a str, span: Span, local: LocalId, role: Role) {
        // A query's lambdas repeat its range variables, so a later clause may meet an earlier one's.
        let is_repeated = role == Role::RangeVariable && self.scopes.role(name) == Some(role);
        match self.scopes.declare(name, Symbol::Variable(local, role)) {
            Some(Clash::SameScope) if self.function.is_lambda && name != "_" => {
                _ = self.error(100, span, Problem::DuplicateParam.message(&[name]))
            }
            Some(Clash::EnclosingScope) if !is_repeated => {
                let code = if role == Role::RangeVariable { 1931 } else { 136 };
                error!(self, code, span, "'{name}' cannot be declared here, as an enclosing scope uses that name");
            }
            _ => {}
        }
    }

    pub(super) fn function_body(&mut self, body: ast::Body<'a>) -> Stmt {
        match body {
            ast::Body::Block(block) => self.statement(block),
            ast::Body::Expression(value) => {
                let kind = match (&value.kind, &self.function.returns) {
                    (Syntax::Throw(exception), _) => StmtKind::Throw(Some(self.exception(exception))),
                    (_, Returns::Nothing) => self.expression_statement(value),
                    _ => self.return_statement(Some(value), value.span),
                };
                Stmt::new(kind, self.span(value.span))
            }
        }
    }

    fn field_initializers(&mut self, constructor: &MethodDef, kind: ast::MethodKind) -> Vec<Stmt> {
        let ast::MethodKind::Constructor(initializer) = kind else { return Vec::new() };
        if let Some(ast::Node { kind: Syntax::Call(ast::Node { kind: Syntax::This, .. }, _), .. }) = initializer {
            return Vec::new();
        }
        let (c, is_static) = (self.c, constructor.flags.is_static());
        let outer = (self.names.site, self.this, self.caller_name, self.names.users);
        let mut statements = Vec::new();
        for initializer in self.tables.initializers.get(&constructor.owner).into_iter().flatten() {
            let def = &c[initializer.field];
            if def.flags.is_static() != is_static {
                continue;
            }
            (self.names.site, self.names.users) =
                (initializer.site, [Some(AttributeOwner::Field(initializer.field)), None]);
            self.this = if is_static { This::Static } else { This::InFieldInitializer };
            self.caller_name =
                Some(c.name(c.text(def.name).trim_start_matches('<').trim_end_matches(">k__BackingField")));
            self.scopes.enter();
            let value = self.initial_value(initializer.value, def.ty);
            let receiver = (!is_static).then(|| Box::new(Expr::this(self.owner_type(), def.span)));
            let field =
                Expr::new(ExprKind::Field { receiver, field: c.self_field(initializer.field) }, def.ty, def.span);
            statements.push(self.close_scope(Expr::assign(field, value, def.span).into_stmt()));
        }
        (self.names.site, self.this, self.caller_name, self.names.users) = outer;
        statements
    }

    fn constructor_initializer(&mut self, syntax: Option<ast::Expr<'a>>, span: Span) -> Option<Stmt> {
        let (c, own) = (self.c, self.owner_type());
        let (is_this, arguments, span) = match syntax.map(|call| call.kind) {
            Some(Syntax::Call(target, arguments)) => {
                (matches!(target.kind, Syntax::This), arguments, self.span(target.span))
            }
            _ => (false, &[][..], span),
        };
        self.this = This::InConstructorInitializer;
        let caller_name = self.caller_name;
        self.caller_name = caller_name.filter(|_| syntax.is_some());
        let arguments = self.arguments(arguments);
        let this = Expr::this(own, span);
        let statement = match if is_this { Some(own) } else { c.base_type(own) } {
            _ if c.is_struct(own) && !is_this => {
                syntax.map(|_| error!(self, 522, span, "Structs cannot call base class constructors"))
            }
            _ if c.is_struct(own) && arguments.is_empty() => {
                Some(Expr::assign(this, Expr::default_value(own, span), span))
            }
            None | Some(Type::ERROR) => None,
            Some(ty) => self.constructor_call(ty, None, arguments, span).map(|(method, arguments)| {
                if Some(method.def) == self.method && is_this {
                    return error!(self, 516, span, "A constructor cannot call itself");
                }
                if let Some(caller) = self.method.filter(|_| is_this) {
                    self.tables.constructor_chains.note(caller, method.def, span);
                }
                Expr::new(
                    ExprKind::Call(Box::new(Call { receiver: Some(this), method, arguments, is_virtual: false })),
                    Type::VOID,
                    span,
                )
            }),
        };
        (self.this, self.caller_name) = (This::Available, caller_name);
        statement.map(Expr::into_stmt)
    }

    fn then_finalize_base(&mut self, body: Stmt, span: Span) -> Stmt {
        let (c, own) = (self.c, self.owner_type());
        let Some(method) = c.base_chain(own).skip(1).find_map(|base| c.well_known_method(base, "Finalize", &[])) else {
            return body;
        };
        let call =
            Call { receiver: Some(Expr::this(own, span)), method, arguments: Arguments::default(), is_virtual: false };
        let finally = Stmt::hidden(StmtKind::Expr(Expr::new(ExprKind::Call(Box::new(call)), Type::VOID, span)));
        Stmt::hidden(StmtKind::Try(Box::new(Try { body, catches: Vec::new(), finally: Some(finally) })))
    }

    pub(super) fn return_statement(&mut self, value: Option<ast::Expr<'a>>, span: ast::Span) -> StmtKind {
        let is_lambda = self.function.is_lambda;
        StmtKind::Return(match (value, &self.function.returns) {
            _ if self.function.yields.is_some() => Some(error!(
                self,
                1622, span, "Cannot return a value from an iterator; use 'yield return' or 'yield break'"
            )),
            (None, Returns::Nothing) => None,
            (Some(_), Returns::Nothing) => Some(error!(
                self,
                if is_lambda { 8030 } else { 127 },
                span,
                "A function that returns void cannot return a value"
            )),
            (_, Returns::Inferred(_)) => self.inferring_return(value),
            (None, &(Returns::Value(ty) | Returns::Reference(ty))) => {
                Some(error!(self, 126, span, "An object of a type convertible to '{}' is required", self.show(ty)))
            }
            (Some(ast::Node { kind: Syntax::Ref(place), .. }), &Returns::Reference(ty)) => {
                Some(self.returned_reference(place, ty))
            }
            (Some(ast::Node { kind: Syntax::Ref(_), .. }), _) => Some(error!(
                self,
                8149, span, "By-reference returns may only be used in methods that return by reference"
            )),
            (Some(_), Returns::Reference(_)) => {
                Some(error!(self, 8150, span, "By-value returns may only be used in methods that return by value"))
            }
            (Some(value), &Returns::Value(ty)) => Some(self.converted(value, ty)),
        })
    }

    fn inferring_return(&mut self, syntax: Option<ast::Expr<'a>>) -> Option<Expr> {
        let operand = syntax.map(|value| self.operand(if let Syntax::Ref(place) = value.kind { place } else { value }));
        if let Returns::Inferred(returned) = &mut self.function.returns {
            let is_reference = syntax.is_some_and(|value| matches!(value.kind, Syntax::Ref(_)));
            returned.push(Returned::of(operand.as_ref(), is_reference));
        }
        operand.map(
            |operand| if operand.ty().is_some() { self.natural_value(operand) } else { Expr::error(operand.span()) },
        )
    }

    fn returned_reference(&mut self, syntax: ast::Expr<'a>, ty: Type) -> Expr {
        let place = self.reference(syntax, Some(ty));
        match self.short_lived(&place) {
            Some(code) => error!(
                self,
                code, syntax.span, "Cannot return this variable by reference, because it does not outlive the call"
            ),
            None => place.by_ref(),
        }
    }

    /// The error for returning a reference to `place`, if it may die with the current call.
    pub(super) fn short_lived(&self, place: &Expr) -> Option<u16> {
        match &place.kind {
            ExprKind::Local(local) if self.short_lived_references.contains(local) => Some(8157),
            ExprKind::Local(local) if self.variables[*local].ref_kind.is_ref() => None,
            ExprKind::Local(local) => {
                Some(if self.scopes.role(self.c.text(self.variables[*local].name)) == Some(Role::Parameter) {
                    8166
                } else {
                    8168
                })
            }
            ExprKind::This => Some(8170),
            ExprKind::Field { receiver: Some(receiver), .. } if self.c.is_value_type(receiver.ty) => {
                self.short_lived(receiver)
            }
            ExprKind::Call(call) => {
                let is_short_lived = |argument: &Expr| match &argument.kind {
                    ExprKind::Ref(place) => self.short_lived(place).is_some(),
                    _ => false,
                };
                call.arguments.values.iter().any(is_short_lived).then_some(8347)
            }
            _ => None,
        }
    }

    /// `yield return value`, or `yield break`.
    pub(super) fn yield_statement(&mut self, value: Option<ast::Expr<'a>>, span: ast::Span) -> StmtKind {
        let region = self.function.region;
        let (code, problem) = match (self.function.yields, value) {
            _ if self.function.is_lambda => (1621, "inside an anonymous method or lambda expression"),
            (None, _) => {
                let span = self.function.span.unwrap_or(self.span(span));
                return StmtKind::Expr(error!(
                    self,
                    1624, span, "This function cannot yield, because its return type is not an iterator interface"
                ));
            }
            _ if region.is_in_finally => (1625, "in the body of a finally clause"),
            (_, None) => return StmtKind::YieldBreak,
            _ if region.is_in_catch => (1631, "in the body of a catch clause"),
            _ if region.is_guarded_by_catch => (1626, "in the body of a try block with a catch clause"),
            (Some(element), Some(value)) => return StmtKind::YieldReturn(self.converted(value, element)),
        };
        StmtKind::Expr(error!(self, code, span, "Cannot yield {problem}"))
    }
}

fn contains_yield(statement: ast::Stmt) -> bool {
    let mut pending = vec![statement];
    while let Some(statement) = pending.pop() {
        match statement.kind {
            Statement::YieldReturn(_) | Statement::YieldBreak => return true,
            Statement::Block(inner) | Statement::Switch(_, inner) => pending.extend(inner),
            Statement::If(_, then, otherwise) => pending.extend([then].into_iter().chain(otherwise)),
            Statement::Try { body, catches, finally } => {
                pending.extend(catches.iter().map(|catch| catch.body).chain([body]).chain(finally))
            }
            Statement::While(_, body)
            | Statement::Do(body, _)
            | Statement::For { body, .. }
            | Statement::ForEach { body, .. } => pending.push(body),
            Statement::Checked(_, body) | Statement::Unsafe(body) | Statement::Lock(_, body) => pending.push(body),
            Statement::Using { body, .. } | Statement::Fixed { body, .. } => pending.push(body),
            _ => {}
        }
    }
    false
}
