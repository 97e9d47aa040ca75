//! Local variables and their scopes.

use ferrule_basic_syntax::ast::{self, Modifier};
use ferrule_core::tree::{Expr, Local, LocalId, Stmt, StmtKind, Try};
use ferrule_core::*;
use rustc_hash::FxHashMap;

use super::Binder;
use super::names::Receiver;
use crate::declare::StaticLocal;

/// The names in scope inside a body.
#[derive(Default)]
pub(super) struct Locals {
    /// In order of declaration, so that each block's are contiguous.
    entries: Vec<Entry>,
    /// The innermost entry of each name, in lower case.
    index: FxHashMap<Name, usize>,
    blocks: Vec<Block>,
    /// The variables that `Option Explicit Off` has made, which belong to the whole function.
    implicit: FxHashMap<Name, LocalId>,
}

struct Entry {
    name: Name,
    meaning: Meaning,
    /// How many lambdas enclose the declaration.
    depth: u32,
    hides: Option<usize>,
    is_captured: bool,
}

enum Meaning {
    /// Declared further down the block.
    Later,
    /// Its type is being inferred from its initialiser.
    Inferring,
    Variable(LocalId),
    /// A variable without an initialiser, which keeps its value when a loop enters its block again.
    Persistent(LocalId),
    Parameter(LocalId),
    /// The name of the function.
    Result,
    /// A constant, or the field of a `Static` local.
    Value(Expr),
}

struct Block {
    first_entry: usize,
    locals: Vec<LocalId>,
}

impl Locals {
    pub fn names(&self) -> impl Iterator<Item = Name> {
        self.entries.iter().map(|entry| entry.name)
    }

    pub fn contains(&self, name: Name) -> bool {
        self.index.contains_key(&name.folded())
    }
}

impl Binder<'_> {
    /// Runs `fill` in a new scope, and makes a block of the statements that it gives.
    pub(super) fn scoped(&mut self, fill: impl FnOnce(&mut Self, &mut Vec<Stmt>)) -> Stmt {
        let mut statements = Vec::new();
        let ((), locals, carried) = self.in_scope(|binder| fill(binder, &mut statements));
        if carried.is_empty() {
            return Stmt::block(locals, statements, Span::NONE);
        }
        // Each pass through a loop gives lambdas a new variable, which starts with the value of the previous one.
        let copy = |to, from| Stmt::hidden(StmtKind::Let(to, self.variables.expr(from, Span::NONE)));
        let (mut enter, leave): (Vec<_>, Vec<_>) =
            carried.into_iter().map(|(local, carrier)| (copy(local, carrier), copy(carrier, local))).unzip();
        let [body, finally] = [statements, leave].map(|statements| Stmt::block(Vec::new(), statements, Span::NONE));
        enter.push(Stmt::hidden(StmtKind::Try(Box::new(Try { body, catches: Vec::new(), finally: Some(finally) }))));
        Stmt::block(locals, enter, Span::NONE)
    }

    /// Runs `bind` in a new scope. Also gives its locals, and those whose values a temporary must carry.
    pub(super) fn in_scope<T>(
        &mut self,
        bind: impl FnOnce(&mut Self) -> T,
    ) -> (T, Vec<LocalId>, Vec<(LocalId, LocalId)>) {
        self.locals.blocks.push(Block { first_entry: self.locals.entries.len(), locals: Vec::new() });
        let first_jump = self.frame.jumps.count();
        let result = bind(self);
        let Block { first_entry, mut locals } = self.locals.blocks.pop().expect("pushed above");
        let mut carried = Vec::new();
        if self.locals.entries[first_entry..]
            .iter()
            .any(|entry| entry.is_captured && matches!(entry.meaning, Meaning::Variable(_)))
        {
            self.frame.jumps.close_capturing_scope(first_jump);
        }
        for entry in self.locals.entries.drain(first_entry..).rev() {
            match entry.hides {
                Some(hidden) => self.locals.index.insert(entry.name.folded(), hidden),
                None => self.locals.index.remove(&entry.name.folded()),
            };
            match entry.meaning {
                Meaning::Persistent(local) if entry.is_captured && self.frame.is_in_loop() => {
                    let carrier = self.variables.temporary(self.variables[local].ty);
                    self.frame.locals.push(carrier);
                    locals.push(local);
                    carried.push((local, carrier));
                }
                Meaning::Persistent(local) => {
                    self.frame.locals.push(local);
                    // The debugger is to show it only where its name is in scope.
                    if self.c.options.debug {
                        locals.push(self.variables.stand_in(
                            entry.name,
                            self.variables[local].ty,
                            tree::StandIn::Local(local),
                        ));
                    }
                }
                Meaning::Value(Expr { kind: tree::ExprKind::Constant(value), ty, .. }) if self.c.options.debug => {
                    locals.push(self.variables.stand_in(entry.name, ty, tree::StandIn::Constant(value)));
                }
                _ => {}
            }
        }
        (result, locals, carried)
    }

    /// Enters a name into the current scope, unless that would hide another local.
    fn enter_name(&mut self, name: Name, meaning: Meaning, span: Span) {
        let first_entry = self.locals.blocks.last().map_or(0, |block| block.first_entry);
        let hides = self.locals.index.get(&name.folded()).copied();
        let text = self.c.text(name);
        match hides.map(|index| (&mut self.locals.entries[index], index >= first_entry)) {
            Some((Entry { meaning: earlier @ (Meaning::Later | Meaning::Inferring), .. }, true)) => {
                return *earlier = meaning;
            }
            Some((Entry { meaning: Meaning::Result, .. }, _)) if matches!(meaning, Meaning::Parameter(_)) => {}
            Some((Entry { meaning: Meaning::Result, depth, .. }, _)) if *depth == self.frame.depth => {
                self.error(30290, span, format!("'{text}' is the name of the function"));
            }
            Some(_) if matches!(meaning, Meaning::Parameter(_)) && self.frame.depth == 0 => {}
            Some(_) if matches!(meaning, Meaning::Parameter(_)) => {
                self.error(36641, span, format!("the parameter '{text}' hides a variable"))
            }
            Some((Entry { meaning: Meaning::Parameter(_), depth, .. }, _)) => {
                let number = if *depth == 0 { 30734 } else { 36667 };
                self.error(number, span, format!("'{text}' is already a parameter"));
            }
            Some((_, true)) => self.error(30288, span, format!("'{text}' is already declared in this block")),
            Some(_) => self.error(30616, span, format!("'{text}' hides a variable of an enclosing block")),
            None if self.method_generics.iter().any(|&param| self.c[param].name.folded() == name.folded())
                && !matches!(meaning, Meaning::Parameter(_)) =>
            {
                self.error(32089, span, format!("'{text}' is already a type parameter"));
            }
            None => {}
        }
        self.locals.index.insert(name.folded(), self.locals.entries.len());
        self.locals.entries.push(Entry { name, meaning, depth: self.frame.depth, hides, is_captured: false });
    }

    /// Reserves the names that a block declares: their scope is the whole block.
    pub(super) fn reserve_names(&mut self, block: &[ast::Stmt]) {
        for statement in block {
            let ast::StmtKind::Declare(_, groups) = &statement.kind else { continue };
            for declarator in groups.iter().flat_map(|group| &group.names) {
                self.enter_name(self.name(declarator.name), Meaning::Later, self.at(declarator.name.span));
            }
        }
    }

    pub(super) fn declare_parameter(&mut self, name: Name, local: LocalId, span: Span) {
        self.enter_name(name, Meaning::Parameter(local), span);
    }

    pub(super) fn declare_result(&mut self, name: Name) {
        self.enter_name(name, Meaning::Result, Span::NONE);
    }

    /// A local of the current block, which no name refers to yet.
    pub(super) fn scoped_local(&mut self, name: Name, ty: Type, span: Span) -> LocalId {
        let local = self.variables.add(Local::new(name, ty, span));
        self.locals.blocks.last_mut().map_or(&mut self.frame.locals, |block| &mut block.locals).push(local);
        local
    }

    pub(super) fn declare_variable(&mut self, name: ast::Ident, ty: Type) -> LocalId {
        let (name, span) = (self.name(name), self.at(name.span));
        let local = self.scoped_local(name, ty, span);
        self.enter_name(name, Meaning::Variable(local), span);
        local
    }

    /// Evaluates `value` into a temporary that lambdas may capture, and gives that temporary.
    pub(super) fn keep(&mut self, value: Expr, out: &mut Vec<Stmt>) -> Expr {
        let (local, span) = (self.scoped_local(Name::EMPTY, value.ty, Span::NONE), value.span);
        out.push(Stmt::hidden(StmtKind::Let(local, value)));
        self.variables.expr(local, span)
    }

    /// The statement that evaluates `value` into a temporary, and that temporary.
    pub(super) fn store(&mut self, value: Expr) -> (Stmt, Expr) {
        let (local, span) = (self.variables.temporary(value.ty), value.span);
        (Stmt::hidden(StmtKind::Let(local, value)), self.variables.expr(local, span))
    }

    /// The local of that name. With `is_called`, a function's name means the function and not its result.
    pub(super) fn local(&mut self, name: Name, is_called: bool, span: Span) -> Option<Expr> {
        let Some(&index) = self.locals.index.get(&name.folded()) else {
            return self.locals.implicit.get(&name.folded()).map(|&local| self.variables.expr(local, span));
        };
        let entry = &mut self.locals.entries[index];
        entry.is_captured |= entry.depth < self.frame.depth;
        Some(match &entry.meaning {
            Meaning::Variable(local) | Meaning::Persistent(local) | Meaning::Parameter(local) => {
                self.variables.expr(*local, span)
            }
            Meaning::Value(value) => Expr { span, ..value.clone() },
            Meaning::Result => self.variables.expr(self.named_result.filter(|_| !is_called)?, span),
            Meaning::Later => self.fail(32000, span, format!("'{}' is used before its declaration", self.c.text(name))),
            Meaning::Inferring => {
                self.fail(30980, span, format!("the type of '{}' cannot be inferred from itself", self.c.text(name)))
            }
        })
    }

    pub(super) fn implicit_local(&mut self, name: ast::Ident) -> Expr {
        let (ty, span) = (name.type_character.map_or(Type::OBJECT, crate::primitive_type), self.at(name.span));
        let local = self.variables.add(Local::new(self.name(name), ty, span));
        self.locals.implicit.insert(self.name(name).folded(), local);
        self.variables.expr(local, span)
    }

    /// The variables that `Option Explicit Off` has made, in the order of their first use.
    pub(super) fn implicit_locals(&self) -> Vec<LocalId> {
        let mut locals: Vec<_> = self.locals.implicit.values().copied().collect();
        locals.sort();
        locals
    }

    pub(super) fn declaration(
        &mut self,
        modifiers: &ast::Modifiers,
        groups: &[ast::Variables],
        span: Span,
        out: &mut Vec<Stmt>,
    ) {
        match modifiers.has(Modifier::Const) {
            true => self.check_modifiers(modifiers, &[&[Modifier::Const]], 30246, "on a local constant"),
            false => {
                self.check_modifiers(modifiers, &[&[Modifier::Dim, Modifier::Static]], 30247, "on a local variable")
            }
        }
        for group in groups {
            self.check_variables(group);
            for declarator in &group.names {
                if modifiers.has(Modifier::Const) {
                    self.local_constant(declarator, &group.typing);
                } else if modifiers.has(Modifier::Static) {
                    out.extend(self.static_local(declarator, &group.typing));
                } else if let (local, Some(value)) = self.variable(declarator, &group.typing) {
                    out.push(Stmt::new(StmtKind::Let(local, value), span));
                }
            }
        }
    }

    /// Declares a variable, and gives its initial value.
    pub(super) fn variable(&mut self, declarator: &ast::Declarator, typing: &ast::Typing) -> (LocalId, Option<Expr>) {
        let (name, span) = (self.name(declarator.name), self.at(declarator.name.span));
        let may_infer = typing.as_new || self.file.options.infer;
        if let (None, None, Some(value), true) = (&typing.ty, declarator.name.type_character, &typing.value, may_infer)
        {
            self.enter_name(name, Meaning::Inferring, span);
            let value = self.inferred_value(declarator, value);
            return (self.declare_variable(declarator.name, value.ty), Some(value));
        }
        let ty = self.declared_type(declarator, typing.ty.as_ref(), 30209);
        if typing.value.is_none() && declarator.bounds.is_empty() {
            let local = self.variables.add(Local::new(name, ty, span));
            self.enter_name(name, Meaning::Persistent(local), span);
            return (local, None);
        }
        (self.declare_variable(declarator.name, ty), self.initial_value(declarator, typing, ty))
    }

    fn inferred_value(&mut self, declarator: &ast::Declarator, syntax: &ast::Expr) -> Expr {
        let (c, operand) = (self.c, self.operand(syntax));
        let span = operand.span();
        if !declarator.ranks.is_empty()
            && matches!(&operand, super::Operand::ArrayLiteral(elements, _) if elements.is_empty())
        {
            let ty = self.array_type(Type::OBJECT, &declarator.ranks, span);
            return self.convert(operand, ty);
        }
        let value = self.natural(operand);
        let element = declarator.ranks.iter().try_fold(value.ty, |ty, _| c.element_type(ty));
        let element =
            element.filter(|&ty| ty != Type::NULL).unwrap_or(if value.is_error() { Type::ERROR } else { Type::OBJECT });
        let element =
            if declarator.nullable && !c.is_nullable(element) { self.nullable_type(element, span) } else { element };
        let ty = self.array_type(element, &declarator.ranks, span);
        self.convert_copy(value, ty)
    }

    fn initial_value(&mut self, declarator: &ast::Declarator, typing: &ast::Typing, ty: Type) -> Option<Expr> {
        match &typing.value {
            Some(value) => {
                let value = self.value_as(value, ty);
                Some(self.convert_copy(value, ty))
            }
            None => (!declarator.bounds.is_empty())
                .then(|| self.allocate(ty, &declarator.bounds, self.at(declarator.name.span))),
        }
    }

    fn local_constant(&mut self, declarator: &ast::Declarator, typing: &ast::Typing) {
        let (ty, span) = (self.constant_type(declarator, typing), self.at(declarator.name.span));
        let value =
            typing.value.as_ref().filter(|_| ty != Type::ERROR).and_then(|value| self.constant_value(value, ty));
        let value = value.map_or(Expr::error(span), |(constant, ty)| Expr::constant(constant, ty, span));
        self.enter_name(self.name(declarator.name), Meaning::Value(value), span);
    }

    /// Names the field of a `Static` local, and initialises it once, under a lock.
    fn static_local(&mut self, declarator: &ast::Declarator, typing: &ast::Typing) -> Option<Stmt> {
        let (c, name, span) = (self.c, self.name(declarator.name), self.at(declarator.name.span));
        if self.frame.yields.is_some() {
            self.error(36955, span, "an iterator cannot have 'Static' locals");
        }
        let key = self.method.map(|method| (method, declarator.name.span.start));
        let Some(&StaticLocal { value, flag }) = key.and_then(|key| self.program.members.static_locals.get(&key))
        else {
            let error = self.fail(36672, span, "a lambda cannot have 'Static' locals");
            self.enter_name(name, Meaning::Value(error), span);
            return None;
        };
        let variable = self.field(Receiver::Implicit, c.self_field(value), span);
        self.enter_name(name, Meaning::Value(variable.clone()), span);
        let done = self.field(Receiver::Implicit, c.self_field(flag?), span);
        let value = self.initial_value(declarator, typing, variable.ty)?;
        let mark =
            Stmt::hidden(StmtKind::Expr(Expr::assign(done.clone(), Expr::literal(Constant::Bool(true), span), span)));
        let initialize =
            Try { body: Expr::assign(variable, value, span).into_stmt(), catches: Vec::new(), finally: Some(mark) };
        let unless_done =
            |then| Stmt::hidden(StmtKind::If { condition: done.clone().not(), then: Box::new(then), otherwise: None });
        let object = Expr::new(tree::ExprKind::TypeOf(self.own_type()), Type::TYPE, span);
        let body = Box::new(unless_done(Stmt::hidden(StmtKind::Try(Box::new(initialize)))));
        Some(unless_done(Stmt::hidden(StmtKind::Lock { object, body })))
    }
}
