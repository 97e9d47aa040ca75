//! The declarations inside a body: variables, constants, local functions and labels.

use ferrule_core::tree::*;
use ferrule_core::*;
use ferrule_csharp_syntax::ast::{self, Declarator, ExprKind as Syntax, Ident, Modifiers, StmtKind as Statement};

use super::scopes::{Clash, Role, Symbol};
use super::{Binder, This};
use crate::declare;

impl<'a> Binder<'a> {
    /// Enters the names that these statements declare, since each is in scope in the whole block.
    pub(super) fn predeclare(&mut self, statements: &[ast::Stmt<'a>]) {
        for statement in statements {
            match statement.kind {
                Statement::Variables { declarators, .. } | Statement::Constants(_, declarators) => {
                    self.reserve(declarators)
                }
                Statement::LocalFunction(member) => self.declare_local_function(member),
                Statement::Label(name) => {
                    let label = Symbol::Label(self.variables.label());
                    match self.scopes.declare(name.text, label) {
                        Some(Clash::SameScope) => {
                            _ = error!(self, 140, name.span, "The label '{}' is a duplicate", name.text)
                        }
                        Some(Clash::EnclosingScope) => {
                            _ = error!(self, 158, name.span, "The label '{}' shadows another label", name.text)
                        }
                        None => {}
                    }
                }
                _ => {}
            }
        }
    }

    pub(super) fn reserve(&mut self, declarators: &[Declarator<'a>]) {
        declarators.iter().for_each(|declarator| self.declare(declarator.name, Symbol::Pending));
    }

    pub(super) fn declare(&mut self, Ident { text, span }: Ident<'a>, symbol: Symbol<'a>) {
        let c = self.c;
        match self.scopes.declare(text, symbol) {
            Some(Clash::SameScope) => {
                error!(self, 128, span, "A local variable or function named '{text}' is already defined in this scope")
            }
            Some(Clash::EnclosingScope) => {
                error!(self, 136, span, "'{text}' cannot be declared here, as an enclosing scope uses that name")
            }
            None if !self.function.is_nested
                && self.names.method_type_params.iter().any(|&param| c.text(c[param].name) == text) =>
            {
                error!(self, 412, span, "'{text}': a local cannot have the same name as a method type parameter")
            }
            None => return,
        };
    }

    fn new_local(&mut self, name: Ident, ty: Type) -> LocalId {
        self.variables.add(Local::new(self.c.name(name.text), ty, self.span(name.span)))
    }

    /// Declares a variable that is in scope from here on.
    pub(super) fn declare_variable(&mut self, name: Ident<'a>, ty: Type) -> LocalId {
        let local = self.new_local(name, ty);
        self.declare(name, Symbol::Variable(local, Role::Ordinary));
        local
    }

    /// Declares the variable of `out T x` or `is T x`. One named `_` is discarded.
    pub(super) fn expression_variable(&mut self, name: Ident<'a>, ty: Type) -> Expr {
        let local = if name.text == "_" { self.variables.temporary(ty) } else { self.declare_variable(name, ty) };
        self.variables.expr(local, self.span(name.span))
    }

    /// Gives a reserved name its variable.
    pub(super) fn define_variable(&mut self, name: Ident<'a>, ty: Type) -> LocalId {
        let local = self.new_local(name, ty);
        self.scopes.define(name.text, Symbol::Variable(local, Role::Ordinary));
        local
    }

    /// Closes the current scope, which `statement` fills.
    pub(super) fn close_scope(&mut self, statement: Stmt) -> Stmt {
        let locals = self.scopes.exit();
        if locals.is_empty() { statement } else { Stmt::block(locals, vec![statement], Span::NONE) }
    }

    /// `None` for `var`.
    pub(super) fn local_type(&mut self, syntax: ast::Type<'a>) -> Option<Type> {
        (!self.names.is_var(syntax)).then(|| self.names.variable_type(syntax, 723, "the types of variables"))
    }

    /// Defines the variables of a declaration whose names are reserved, and gives each with its initial value.
    pub(super) fn variables(
        &mut self,
        is_ref: bool,
        ty: ast::Type<'a>,
        declarators: &[Declarator<'a>],
    ) -> Vec<(LocalId, Option<Expr>)> {
        let declared = self.local_type(ty);
        if declared.is_none() && declarators.len() > 1 {
            error!(self, 819, ty.span, "Implicitly-typed variables cannot have multiple declarators");
        }
        declarators
            .iter()
            .map(
                |&declarator| {
                    if is_ref { self.ref_variable(declared, declarator) } else { self.variable(declared, declarator) }
                },
            )
            .collect()
    }

    fn variable(
        &mut self,
        declared: Option<Type>,
        Declarator { name, value }: Declarator<'a>,
    ) -> (LocalId, Option<Expr>) {
        let local = declared.map(|ty| self.define_variable(name, ty));
        let value = match (value, declared) {
            (Some(&ast::Node { kind: Syntax::StackAlloc(element, count), span }), _) => {
                let memory = self.stack_allocation(element, count, self.span(span));
                let ty = declared.unwrap_or(memory.ty);
                Some(self.convert(memory.into(), ty))
            }
            (_, Some(ty)) => value.map(|value| self.initial_value(value, ty)),
            (None, None) => Some(error!(self, 818, name.span, "Implicitly-typed variables must be initialized")),
            (Some(ast::Node { kind: Syntax::Initializer(_), .. }), None) => Some(error!(
                self,
                820, name.span, "Cannot initialize an implicitly-typed variable with an array initializer"
            )),
            (Some(value), None) => Some(match self.operand(value) {
                typed if typed.ty().is_some_and(|ty| ty != Type::VOID) => self.natural_value(typed),
                other => error!(
                    self,
                    815,
                    name.span,
                    "Cannot assign {} to an implicitly-typed variable",
                    self.describe(&other)
                ),
            }),
        };
        (
            local.unwrap_or_else(|| self.define_variable(name, value.as_ref().map_or(Type::ERROR, |value| value.ty))),
            value,
        )
    }

    fn ref_variable(
        &mut self,
        declared: Option<Type>,
        Declarator { name, value }: Declarator<'a>,
    ) -> (LocalId, Option<Expr>) {
        let place = match value.map(|value| value.kind) {
            _ if self.function.yields.is_some() => {
                error!(self, 8176, name.span, "Iterators cannot have by-reference locals")
            }
            Some(Syntax::Ref(place)) => self.reference(place, declared),
            Some(_) => error!(self, 8172, name.span, "Cannot initialize a by-reference variable with a value"),
            None => error!(self, 8174, name.span, "A declaration of a by-reference variable must have an initializer"),
        };
        let local = self.define_variable(name, place.ty);
        self.variables[local].ref_kind = RefKind::Ref;
        if self.short_lived(&place).is_some() {
            self.short_lived_references.push(local);
        }
        (local, Some(place.by_ref()))
    }

    pub(super) fn local_constants(&mut self, ty: ast::Type<'a>, declarators: &[Declarator<'a>]) {
        let ty = self
            .local_type(ty)
            .unwrap_or_else(|| error!(self, 822, ty.span, "Implicitly-typed variables cannot be constant").ty);
        for &Declarator { name, value } in declarators {
            let constant = match value {
                Some(value) => self.named_constant(name, value, ty),
                None => {
                    error!(self, 145, name.span, "A constant requires a value to be provided").as_constant().cloned()
                }
            };
            match constant {
                Some(constant) => {
                    if self.c.options.debug {
                        let meaning = StandIn::Constant(constant.clone());
                        self.scopes.list(self.variables.stand_in(self.c.name(name.text), ty, meaning));
                    }
                    self.scopes.define(name.text, Symbol::Constant(self.c.known_constant(constant), ty));
                }
                None => _ = self.define_variable(name, Type::ERROR),
            }
        }
    }

    fn declare_local_function(&mut self, member: &'a ast::Member<'a>) {
        let (ast::MemberKind::Method(syntax), Some(owner)) = (member.kind, self.owner()) else { return };
        let (c, name) = (self.c, syntax.name.ident);
        let outer = (self.names.site, self.names.method_type_params.len(), self.names.checks_uses);
        if member.modifiers.contains(Modifiers::UNSAFE) {
            self.names.enter_unsafe(name.span);
        }
        let generic_params = declare::generic_params(c, self.names.file().id, syntax.name.type_parameters, None);
        self.names.method_type_params.extend(&generic_params);
        self.names.checks_uses = false;
        declare::set_constraints(&mut self.names, &generic_params, syntax.constraints);
        self.names.checks_uses = outer.2;
        let by_ref = member.modifiers.contains(Modifiers::REF);
        let ret =
            syntax.returns.map_or(Param::returning(Type::VOID), |ty| declare::returns(&mut self.names, ty, by_ref));
        let mut params = declare::parameters(&mut self.names, syntax.parameters, |_, _, _| None);
        for (param, syntax) in params.iter_mut().zip(syntax.parameters) {
            param.default = syntax
                .default
                .and_then(|value| self.default_value(syntax.name, value, param.ty))
                .map(|value| c.known_constant(value));
        }
        self.names.site = outer.0;
        self.names.method_type_params.truncate(outer.1);
        let flags = if self.this == This::Available { MemberFlags::empty() } else { MemberFlags::STATIC };
        let def = MethodDef::new(c.name(name.text), owner, Access::Private, flags, self.span(name.span));
        self.declare(
            name,
            Symbol::Function(c.add_method(MethodDef {
                kind: MethodKind::LocalFunction,
                generic_params,
                params,
                ret,
                ..def
            })),
        );
    }

    pub(super) fn local_function(&mut self, member: &'a ast::Member<'a>) -> Option<StmtKind> {
        let ast::MemberKind::Method(syntax) = member.kind else { return None };
        let name = syntax.name.ident;
        let Symbol::Function(method) = self.scopes.lookup(name.text)? else { return None };
        if syntax.body.is_none() {
            return Some(StmtKind::Expr(error!(
                self,
                8112, name.span, "Local function '{}' must declare a body", name.text
            )));
        }
        let outer = self.names.site;
        self.names.site.is_unsafe |= member.modifiers.contains(Modifiers::UNSAFE);
        let def = &self.c[method];
        let function = self.declared_function(def, &def.params, syntax.kind, syntax.body);
        self.names.site = outer;
        Some(StmtKind::LocalFunction(method, Box::new(function)))
    }
}
