//! Whole functions: methods, constructors, and how each is left.

use std::rc::Rc;

use ferrule_basic_syntax::ast::{self, BlockKind};
use ferrule_core::tree::{Body, Expr, Function, LabelId, Local, LocalId, Stmt, StmtKind};
use ferrule_core::*;
use rustc_hash::FxHashMap;

use super::branches::Jumps;
use super::lambdas::Trial;
use super::names::Receiver;
use super::{Binder, Operand, This};
use crate::declare::{BodyKind, InitialValue, Initializer};

/// The state of the method or lambda being bound.
pub(super) struct Frame {
    /// What its `Exit` statement names. Absent outside any function.
    pub block: Option<BlockKind>,
    /// How many lambdas enclose it.
    pub depth: u32,
    pub returns: Returns,
    /// The return type of the compiled function, which for a lambda is its delegate's.
    emitted: Type,
    /// Of an iterator: the type of its elements.
    pub yields: Option<Type>,
    /// What is returned when control reaches the end.
    result: Option<LocalId>,
    end: Option<LabelId>,
    /// The locals that live as long as the function does.
    pub locals: Vec<LocalId>,
    pub jumps: Jumps,
    /// The control variables of the enclosing `For` loops.
    pub counters: Vec<Expr>,
    /// By the position of the lambda.
    pub trials: FxHashMap<u32, Vec<Rc<Trial>>>,
    /// Inside `GetType`, type arguments may be left out.
    pub allows_open_types: bool,
}

pub(super) enum Returns {
    Nothing,
    Value(Type),
    /// A lambda whose return type is unknown or unused gathers stand-ins for what it returns.
    Inferred(Vec<Operand<'static>>),
}

impl Default for Frame {
    fn default() -> Frame {
        Frame::new(None, Returns::Nothing, Type::VOID, 0)
    }
}

impl Frame {
    pub fn new(block: Option<BlockKind>, returns: Returns, emitted: Type, depth: u32) -> Frame {
        let (yields, result, end, locals, jumps, counters, trials) = Default::default();
        Frame {
            block,
            depth,
            returns,
            emitted,
            yields,
            result,
            end,
            locals,
            jumps,
            counters,
            trials,
            allows_open_types: false,
        }
    }

    pub fn is_in_loop(&self) -> bool {
        self.jumps.is_in_loop()
    }
}

impl Binder<'_> {
    pub fn body(&mut self, method: MethodId, kind: &BodyKind) -> Body {
        let def = &self.c[method];
        (self.method, self.caller) = (Some(method), def.name);
        self.method_generics = def.generic_params.clone();
        self.this = if def.flags.is_static() { This::Absent } else { This::Available };
        let (block, end) = match kind {
            BodyKind::Written { block, body, .. } => (*block, self.at(body.end)),
            _ => (BlockKind::Sub, Span::NONE),
        };
        let returns = if def.ret.ty == Type::VOID { Returns::Nothing } else { Returns::Value(def.ret.ty) };
        self.frame = Frame::new(Some(block), returns, def.ret.ty, 0);
        let function = self.function(def.span, end, |binder, out| {
            let params: Vec<_> = def.params.iter().map(|param| binder.variables.parameter(param)).collect();
            match *kind {
                BodyKind::Written { ref body, name, is_iterator, .. } => {
                    binder.written_body(def, &params, body, name, is_iterator, out)
                }
                BodyKind::ImplicitConstructor => binder.construction(def, None, out),
                BodyKind::WithEventsSetter(property, field) => {
                    binder.with_events_setter(property, field, params[0], out)
                }
                BodyKind::InheritedGetter(property) => {
                    out.push(Stmt::hidden(StmtKind::Return(Some(binder.inherited_variable(property)))))
                }
            }
            binder.frame.locals.extend(binder.implicit_locals());
            params
        });
        if self.c.options.debug {
            self.variables.imports = self.imports().into_iter().flat_map(super::Imports::directives).collect();
        }
        Body { variables: std::mem::take(&mut self.variables), function }
    }

    /// Binds the current frame's function. `fill` gives its statements and parameters.
    pub(super) fn function(
        &mut self,
        span: Span,
        end: Span,
        fill: impl FnOnce(&mut Self, &mut Vec<Stmt>) -> Vec<LocalId>,
    ) -> Function {
        let mut statements = Vec::new();
        let (params, mut locals, _) = self.in_scope(|binder| fill(binder, &mut statements));
        self.check_jumps();
        let has_left = matches!(statements.last(), Some(Stmt { kind: StmtKind::Return(_) | StmtKind::Throw(_), .. }));
        if !has_left || self.frame.end.is_some() {
            if let (Returns::Value(ty), None) = (&self.frame.returns, self.frame.yields) {
                let (ty, written) = (*ty, Stmt::block(Vec::new(), statements, Span::NONE));
                self.check_result(&written, self.frame.result, ty, end);
                statements = vec![written];
            }
            statements.extend(self.frame.end.map(|label| Stmt::hidden(StmtKind::Label(label))));
            statements.push(self.return_result(end));
        }
        locals.append(&mut self.frame.locals);
        let body = Stmt::block(locals, statements, Span::NONE);
        Function { params, return_type: self.frame.emitted, body, yields: self.frame.yields, span }
    }

    fn written_body(
        &mut self,
        def: &MethodDef,
        params: &[LocalId],
        body: &ast::Body,
        name: Name,
        is_iterator: bool,
        out: &mut Vec<Stmt>,
    ) {
        if is_iterator {
            self.start_iterator(def.span);
            if let Some(param) = def.params.iter().find(|param| param.ref_kind.is_ref()) {
                self.error(36927, param.span, "an iterator cannot have 'ByRef' parameters");
            }
        } else if def.ret.ty != Type::VOID && def.kind != MethodKind::Operator {
            let result = self.variables.add(Local::new(name, def.ret.ty, Span::NONE));
            (self.frame.result, self.named_result) = (Some(result), Some(result));
            self.frame.locals.push(result);
            self.declare_result(name);
        }
        def.params.iter().zip(params).for_each(|(param, &local)| self.declare_parameter(param.name, local, param.span));
        let mut statements = &body.statements[..];
        if def.kind == MethodKind::Constructor {
            let call =
                statements.first().and_then(|first| self.constructor_call(first)).filter(|_| !def.flags.is_static());
            statements = &statements[usize::from(call.is_some())..];
            self.construction(def, call, out);
        }
        self.caller = name;
        self.statements(statements, out);
    }

    pub(super) fn start_iterator(&mut self, span: Span) {
        self.frame.yields = Some(match self.frame.returns {
            Returns::Inferred(_) | Returns::Value(Type::ERROR) => Type::ERROR,
            Returns::Value(ty) if self.c.iterator_element(ty).is_some() => {
                self.c.iterator_element(ty).unwrap_or(Type::ERROR)
            }
            _ => self.fail(36938, span, "an iterator must return 'IEnumerable' or 'IEnumerator'").ty,
        });
    }

    pub(super) fn yield_statement(&mut self, syntax: &ast::Expr, span: Span) -> Stmt {
        if let Some(block) = self.frame.jumps.handler() {
            self.error(36939, span, format!("'Yield' cannot stand in '{block}'"));
        }
        let value = self.returned_value(syntax, self.frame.yields.unwrap_or(Type::ERROR));
        Stmt::new(StmtKind::YieldReturn(value), span)
    }

    /// Converts a result to `ty`, or notes it if the return type is being inferred.
    fn returned_value(&mut self, syntax: &ast::Expr, ty: Type) -> Expr {
        if !matches!(self.frame.returns, Returns::Inferred(_)) {
            return self.value_as(syntax, ty);
        }
        let value = match self.operand(syntax) {
            // What has no type of its own tells nothing about the return type.
            Operand::Lambda(lambda, span) if self.written_parameter_types(lambda).is_none() => {
                Expr::literal(Constant::Null, span)
            }
            Operand::AddressOf(group) => Expr::literal(Constant::Null, group.span),
            operand => self.natural(operand),
        };
        if let Returns::Inferred(results) = &mut self.frame.returns {
            results.push(super::stand_in(&value).into());
        }
        self.typed(value)
    }

    pub(super) fn return_statement(&mut self, syntax: Option<&ast::Expr>, span: Span) -> Stmt {
        let value = match (syntax, &self.frame.returns) {
            (Some(_), _) if self.frame.yields.is_some() => {
                self.fail(36942, span, "an iterator cannot return a value; use 'Yield'")
            }
            (Some(_), Returns::Nothing) => self.fail(30647, span, "a 'Sub' cannot return a value"),
            (Some(syntax), &Returns::Value(ty)) => self.returned_value(syntax, ty),
            (Some(syntax), Returns::Inferred(_)) => self.returned_value(syntax, Type::ERROR),
            (None, Returns::Value(_) | Returns::Inferred(_)) if self.frame.yields.is_none() => {
                self.fail(30654, span, "a function must return a value")
            }
            (None, _) => return self.exit_function(span),
        };
        if self.frame.emitted == Type::VOID {
            return Stmt::block(Vec::new(), vec![value.into_stmt(), Stmt::hidden(StmtKind::Return(None))], Span::NONE);
        }
        // A `Finally` block can still change the result, through the function's name.
        if let Some(result) = self.named_result.filter(|_| self.frame.depth == 0 && self.frame.jumps.has_finally()) {
            return Stmt::block(
                Vec::new(),
                vec![Stmt::new(StmtKind::Let(result, value), span), self.exit_function(Span::NONE)],
                Span::NONE,
            );
        }
        Stmt::new(StmtKind::Return(Some(self.convert(value, self.frame.emitted))), span)
    }

    pub(super) fn exit_function(&mut self, span: Span) -> Stmt {
        if !self.frame.jumps.has_finally() || self.frame.result.is_none() {
            return self.return_result(span);
        }
        Stmt::new(StmtKind::Goto(*self.frame.end.get_or_insert_with(|| self.variables.label())), span)
    }

    fn return_result(&mut self, span: Span) -> Stmt {
        let value = match (self.frame.result, self.frame.emitted) {
            _ if self.frame.yields.is_some() => return Stmt::new(StmtKind::YieldBreak, span),
            (_, Type::VOID) => None,
            (Some(result), _) => Some(self.variables.expr(result, span)),
            (None, ty) => Some(self.c.default_of(ty, span)),
        };
        Stmt::new(StmtKind::Return(value), span)
    }

    /// If a statement is `MyBase.New(...)` or `Me.New(...)`: whether it is the former, and its arguments.
    fn constructor_call<'e>(&self, statement: &'e ast::Stmt) -> Option<(bool, &'e [ast::Argument], Span)> {
        use ast::ExprKind::*;
        let ast::StmtKind::Call(call) = &statement.kind else { return None };
        let (callee, arguments) =
            if let Invoke(callee, arguments) = &call.kind { (&**callee, &arguments[..]) } else { (call, &[][..]) };
        let Member(Some(object), segment) = &callee.kind else { return None };
        let is_new = self.is_keyword(segment.name, "New");
        (is_new && matches!(object.kind, MyBase | Me | MyClass))
            .then(|| (matches!(object.kind, MyBase), arguments, self.at(call.span)))
    }

    /// What precedes a constructor's own statements: the other constructor, then handlers and initialisers.
    fn construction(&mut self, def: &MethodDef, call: Option<(bool, &[ast::Argument], Span)>, out: &mut Vec<Stmt>) {
        let (c, own) = (self.c, self.own_type());
        let base = c.base_type(own).filter(|_| !def.flags.is_static() && !c.is_struct(own));
        match (call, base) {
            (Some((true, _, span)), None) => self.error(30044, span, "'MyBase' cannot be used in a structure"),
            (Some((false, [], span)), _) if c.is_struct(own) => return out.push(self.clear_structure(span)),
            (Some((false, arguments, span)), _) => return out.extend(self.chain_to(own, arguments, span)),
            (Some((true, arguments, span)), Some(base)) => out.extend(self.chain_to(base, arguments, span)),
            (None, Some(base)) => out.extend(self.chain_implicitly(base, def)),
            (None, None) if !def.flags.is_static() => out.push(self.clear_structure(Span::NONE)),
            (None, None) => {}
        }
        let Some(construction) = self.program.members.construction.get(&def.owner) else { return };
        let (scope, locals) = (self.scope, std::mem::take(&mut self.locals));
        self.hook_up_handlers(&construction.handlers, def.flags.is_static(), out);
        let is_due = |item: &&Initializer| c.header(item.target).flags.is_static() == def.flags.is_static();
        for initializer in construction.initializers.iter().filter(is_due) {
            self.enter(initializer.scope);
            out.extend(self.initializer(initializer));
        }
        self.locals = locals;
        self.enter(scope);
    }

    fn clear_structure(&mut self, span: Span) -> Stmt {
        Expr::assign(Expr::this(self.own_type(), span), Expr::default_value(self.own_type(), span), span).into_stmt()
    }

    fn chain_to(&mut self, ty: Type, syntax: &[ast::Argument], span: Span) -> Option<Stmt> {
        self.this = This::NotYetConstructed;
        let arguments = self.arguments(syntax);
        let chosen = self.constructor(ty, None, arguments, span);
        self.this = This::Available;
        let (constructor, arguments) = chosen?;
        if ty == self.own_type()
            && let Some(caller) = self.method
        {
            self.check_delegation(caller, constructor.def);
        }
        Some(self.call(Some(Expr::this(self.own_type(), span)), constructor, arguments, false, span).into_stmt())
    }

    /// Whichever constructor of a cycle is bound last finds it, and all of them are reported.
    fn check_delegation(&mut self, caller: MethodId, callee: MethodId) {
        let mut calls = self.program.constructor_calls.lock();
        calls.insert(caller, callee);
        let chain: Vec<_> =
            std::iter::successors(Some(callee), |next| calls.get(next).copied()).take(calls.len()).collect();
        if let Some(last) = chain.iter().position(|&constructor| constructor == caller) {
            chain[..=last]
                .iter()
                .for_each(|&member| self.error(30298, self.c[member].span, "this constructor calls itself"));
        }
    }

    fn chain_implicitly(&mut self, base: Type, def: &MethodDef) -> Option<Stmt> {
        let (call, is_found) = self.attempt(|binder| binder.chain_to(base, &[], Span::NONE));
        if !is_found && base != Type::ERROR && !self.c.is_sealed(base) {
            let number = if def.span == self.c[def.owner].span { 30387 } else { 30148 };
            let message = format!(
                "'{}' has no constructor without arguments, so one must be called with 'MyBase.New'",
                self.show(base)
            );
            self.error(number, def.span, message);
        }
        call
    }

    fn initializer(&mut self, initializer: &Initializer) -> Option<Stmt> {
        let (c, member) = (self.c, self.c.self_member(initializer.target));
        let (ty, header) = (c.member_type(member), c.header(initializer.target));
        let (span, receiver) =
            (header.span, (!header.flags.is_static()).then(|| Expr::this(self.own_type(), header.span)));
        self.caller = header.name;
        let target = match member {
            Member::Field(field) => {
                Expr::new(tree::ExprKind::Field { receiver: receiver.map(Box::new), field }, ty, span)
            }
            _ => self
                .call_group(super::names::Group::new(Receiver::Implicit, vec![member], header.name, span), Vec::new()),
        };
        let value = match &initializer.value {
            InitialValue::Expression(syntax) => self.value_as(syntax, ty),
            InitialValue::Bounds(bounds) => self.allocate(ty, bounds, span),
            InitialValue::Constant(constant) => Expr::constant(c.constant(*constant)?.clone(), ty, span),
        };
        Some(Expr::assign(target, value, span).into_stmt())
    }
}
