//! Statements.

use ferrule_emitter::Handler;
use ferrule_metadata::OpCode::*;

use super::Generator;
use crate::codegen::references::{ArrayMethod, Reference, Slot};
use crate::lower::library_method;
use crate::tree::*;
use crate::{Constant, Type, TypeKind};

impl Generator<'_> {
    pub(super) fn statement(&mut self, statement: &Stmt) {
        let scratch = self.scratch.len();
        if !matches!(
            statement.kind,
            StmtKind::Block(_) | StmtKind::Loop(_) | StmtKind::Try(_) | StmtKind::Label(_) | StmtKind::If { .. }
        ) {
            self.sequence_point(statement.span);
        }
        match &statement.kind {
            StmtKind::Block(block) => self.scope(&block.locals, |this| {
                block.statements.iter().for_each(|inner| this.statement(inner));
                this.end_block(statement);
            }),
            StmtKind::Expr(expr) => self.effect(expr),
            StmtKind::Let(local, value) => {
                self.value(value);
                self.variable(Stloc, *local);
            }
            StmtKind::If { condition, then, otherwise } => self.choice(condition, then, otherwise.as_deref()),
            StmtKind::Loop(repeat) => self.repeat(repeat),
            StmtKind::Switch(switch) => self.switch(switch),
            StmtKind::Label(label) => self.mark(*label),
            StmtKind::Goto(label) => {
                let label = self.label(*label);
                self.il.branch(Br, label);
            }
            StmtKind::Return(Some(value)) => self.return_value(value),
            StmtKind::Return(None) => self.leave_method(),
            StmtKind::Throw(Some(exception)) => {
                self.object(exception);
                self.il.op(Throw);
            }
            StmtKind::Throw(None) => self.il.op(Rethrow),
            StmtKind::Try(attempt) => self.attempt(attempt),
            StmtKind::Fixed { pointer, target, body } => self.fixed(*pointer, target, body),
            other => unreachable!("lowering leaves no {other:?}"),
        }
        if self.sequence_depth == 0 {
            self.free.extend(self.scratch.drain(scratch..));
        }
    }

    pub(super) fn mark(&mut self, label: LabelId) {
        let label = self.label(label);
        self.il.mark(label);
    }

    fn choice(&mut self, condition: &Expr, then: &Stmt, otherwise: Option<&Stmt>) {
        self.sequence_point(condition.span);
        if let (StmtKind::Goto(label), None, false) = (&then.kind, otherwise, self.c.options.debug) {
            let label = self.label(*label);
            return self.branch(condition, true, label);
        }
        let other = self.il.label();
        self.branch(condition, false, other);
        self.statement(then);
        let Some(otherwise) = otherwise else { return self.il.mark(other) };
        let end = self.il.label();
        self.il.branch(Br, end);
        self.il.mark(other);
        self.statement(otherwise);
        self.il.mark(end);
    }

    /// The test goes last, so that an iteration takes one branch.
    fn repeat(&mut self, repeat: &Loop) {
        let (top, test) = (self.il.label(), self.il.label());
        if repeat.test_first && repeat.condition.is_some() {
            self.il.branch(Br, test);
        }
        self.il.mark(top);
        self.statement(&repeat.body);
        self.mark(repeat.continue_label);
        repeat.step.iter().for_each(|step| self.statement(step));
        self.il.mark(test);
        match &repeat.condition {
            Some(condition) => {
                self.sequence_point(condition.span);
                self.branch(condition, true, top);
            }
            None => self.il.branch(Br, top),
        }
        self.mark(repeat.break_label);
    }

    /// Returns from each arm of a conditional, which saves the jump to a shared `ret`.
    fn return_value(&mut self, value: &Expr) {
        match &value.kind {
            ExprKind::Sequence { effects, value } => self.sequence(effects, |this| this.return_value(value)),
            ExprKind::Conditional { condition, then, otherwise } => {
                let other = self.il.label();
                self.branch(condition, false, other);
                self.return_value(then);
                self.il.mark(other);
                self.return_value(otherwise);
            }
            _ => {
                self.value(value);
                self.leave_method();
            }
        }
    }

    /// Returns, with any result on the stack.
    fn leave_method(&mut self) {
        if !self.il.in_region() {
            return self.il.op(Ret);
        }
        let ret = &self.c[self.method].ret;
        let (exit, result) = self.exit.unwrap_or_else(|| {
            let slot = Slot { is_ref: ret.ref_kind.is_ref(), ..Slot::value(ret.ty) };
            (self.il.label(), (ret.ty != Type::VOID).then(|| self.new_slot(slot)))
        });
        self.exit = Some((exit, result));
        result.into_iter().for_each(|slot| self.il.variable(Stloc, slot));
        self.il.branch(Br, exit);
    }

    fn attempt(&mut self, Try { body, catches, finally }: &Try) {
        if finally.is_some() {
            self.il.begin_try();
        }
        if catches.is_empty() {
            self.statement(body);
        } else {
            self.il.begin_try();
            self.statement(body);
            catches.iter().for_each(|catch| self.catch(catch));
            self.il.end_try();
        }
        if let Some(finally) = finally {
            self.il.begin_handler(Handler::Finally);
            self.statement(finally);
            self.il.end_try();
        }
    }

    fn catch(&mut self, catch: &Catch) {
        self.il.begin_handler(if catch.filter.is_some() {
            Handler::Filter
        } else {
            Handler::Catch(Reference::Type(catch.ty))
        });
        self.sequence_point(catch.span);
        self.scope(&catch.locals, |this| {
            match &catch.filter {
                Some(filter) => this.filter(catch, filter),
                None => this.receive_exception(catch),
            }
            this.statement(&catch.body);
        });
    }

    fn filter(&mut self, catch: &Catch, filter: &Expr) {
        let (matches, refused, end) = (self.il.label(), self.il.label(), self.il.label());
        self.typed(Isinst, catch.ty);
        self.il.op(Dup);
        self.il.branch(Brtrue, matches);
        self.il.op(Pop);
        self.il.mark(refused);
        self.il.int(0);
        self.il.branch(Br, end);
        self.il.mark(matches);
        self.receive_exception(catch);
        self.branch(filter, false, refused);
        self.il.int(1);
        self.il.mark(end);
        self.il.end_filter();
        self.il.op(Pop);
    }

    fn receive_exception(&mut self, catch: &Catch) {
        let Some(variable) = catch.variable else { return self.il.op(Pop) };
        if self.c.is_type_param(catch.ty) {
            self.typed(UnboxAny, catch.ty);
        }
        self.variable(Stloc, variable);
    }

    fn fixed(&mut self, pointer: LocalId, target: &Expr, body: &Stmt) {
        let mut target = target;
        while let ExprKind::Convert { kind: ConvertKind::Retype, operand } = &target.kind
            && self.c.is_pointer(target.ty)
        {
            target = operand;
        }
        let place = if let ExprKind::AddressOf(place) = &target.kind { Some(place) } else { None };
        let pinned = self.new_slot(Slot {
            ty: place.map_or(target.ty, |place| place.ty),
            is_ref: place.is_some(),
            is_pinned: true,
        });
        match place {
            Some(place) => self.address(place),
            None => self.value(target),
        }
        self.il.variable(Stloc, pinned);
        match self.c.kind(target.ty) {
            TypeKind::Array(element, rank) => self.first_element(pinned, target.ty, element, rank),
            _ => {
                self.il.variable(Ldloc, pinned);
                self.il.op(ConvU);
                if target.ty == Type::STRING {
                    self.first_character();
                }
            }
        }
        self.variable(Stloc, pointer);
        self.statement(body);
        self.constant(&Constant::Null, if place.is_some() { self.c.pointer(Type::VOID) } else { target.ty });
        self.il.variable(Stloc, pinned);
    }

    /// Turns the address of a string on the stack into that of its text. Null stays null.
    fn first_character(&mut self) {
        let end = self.il.label();
        self.il.op(Dup);
        self.il.branch(Brfalse, end);
        self.call_library(
            self.library_type("System.Runtime.CompilerServices", "RuntimeHelpers"),
            "get_OffsetToStringData",
            &[],
        );
        self.il.op(Add);
        self.il.mark(end);
    }

    /// Pushes a pointer to the first element of an array, or null if it is null or empty.
    fn first_element(&mut self, array: u16, ty: Type, element: Type, rank: u8) {
        let (empty, end) = (self.il.label(), self.il.label());
        self.il.variable(Ldloc, array);
        self.il.branch(Brfalse, empty);
        self.il.variable(Ldloc, array);
        match library_method(self.c, Type::ARRAY, "get_Length", &[], self.c[self.method].span) {
            Some(length) if rank > 1 => self.il.call(Callvirt, Reference::Method(length), 1, true),
            _ => self.il.op(Ldlen),
        }
        self.il.branch(Brfalse, empty);
        self.il.variable(Ldloc, array);
        (0..rank).for_each(|_| self.il.int(0));
        match rank {
            1 => self.typed(Ldelema, element),
            _ => self.array_method(ty, ArrayMethod::Address, rank.into()),
        }
        self.il.op(ConvU);
        self.il.branch(Br, end);
        self.il.mark(empty);
        self.il.int(0);
        self.il.op(ConvU);
        self.il.mark(end);
    }
}
