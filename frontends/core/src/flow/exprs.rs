//! Flow through expressions.

use super::slots::{Slot, is_empty_struct};
use super::{Flow, Nesting, State};
use crate::tree::{Arguments, BinaryOp, Expr, ExprKind, LocalId, Node, UnaryOp};
use crate::{Constant, Implementation, Method, MethodId, Name, Problem, RefKind, Span, Synthesized, Type};

impl Flow<'_> {
    pub(super) fn expr(&mut self, expr: &Expr) {
        match &expr.kind {
            ExprKind::Error => self.saw_error = true,
            ExprKind::Local(_) | ExprKind::This | ExprKind::Field { .. } => {
                self.touch(expr, true);
                match self.slot(expr) {
                    Some(slot) => self.read(slot, expr.span),
                    None => self.children(expr),
                }
            }
            ExprKind::Property(access) => match self.slot(expr) {
                Some(slot) => self.read(slot, expr.span),
                None => self.call(access.receiver.as_ref(), &access.arguments),
            },
            ExprKind::Call(call) => {
                let is_chained = self.slots.this.is_some() && self.is_constructor(call.method);
                self.call(call.receiver.as_ref().filter(|_| !is_chained), &call.arguments);
                self.apply_effects(call.method.def, expr.span, true);
                self.assign(self.slots.this.filter(|_| is_chained));
            }
            ExprKind::New { arguments, .. } => self.call(None, arguments),
            ExprKind::NewDelegate { method, .. } => {
                self.children(expr);
                self.apply_effects(method.def, expr.span, false);
            }
            ExprKind::Lambda(function) => {
                let before = self.state.clone();
                self.function(function, Nesting::Lambda);
                self.state = before;
            }
            ExprKind::Assign { target, value } => {
                self.place(target, value.as_constant().is_none());
                self.expr(value);
                self.assign(self.slot(target));
            }
            ExprKind::Out(target) | ExprKind::AddressOf(target) => {
                self.place(target, true);
                let slot = self.slot(target);
                self.assign(slot);
                if let (ExprKind::AddressOf(_), Some(local)) =
                    (&expr.kind, slot.and_then(|slot| self.slots.info(slot).local))
                {
                    self.usage[local.0 as usize].address = Some(expr.span);
                }
            }
            ExprKind::Binary { op: BinaryOp::AndAlso | BinaryOp::OrElse, .. }
            | ExprKind::Conditional { .. }
            | ExprKind::Is { .. } => {
                let (when_true, when_false) = self.branches(expr);
                self.state = when_true;
                self.state.join(&when_false);
            }
            ExprKind::Coalesce { left: first, right: second, .. }
            | ExprKind::ConditionalAccess { receiver: first, access: second } => {
                self.expr(first);
                let skipped = self.state.clone();
                self.expr(second);
                self.state.join(&skipped);
            }
            _ => self.children(expr),
        }
    }

    fn children(&mut self, expr: &Expr) {
        Node::Expr(expr).for_each_child(&mut |child| match child {
            Node::Expr(expr) => self.expr(expr),
            Node::Stmt(stmt) => self.stmt_silently(stmt),
        });
    }

    fn is_constructor(&self, method: Method) -> bool {
        self.c.is_some_and(|c| c[method.def].name == Name::CONSTRUCTOR)
    }

    /// `out` arguments are assigned only after all the arguments have been evaluated.
    fn call(&mut self, receiver: Option<&Expr>, arguments: &Arguments) {
        receiver.into_iter().for_each(|receiver| self.expr(receiver));
        let in_order = (0..arguments.values.len())
            .map(|index| arguments.order.get(index).map_or(index, |&position| position.into()));
        for argument in in_order.map(|index| &arguments.values[index]) {
            if let ExprKind::Out(target) = &argument.kind { self.place(target, true) } else { self.expr(argument) }
        }
        for argument in &arguments.values {
            if let ExprKind::Out(target) = &argument.kind {
                self.assign(self.slot(target));
            }
        }
    }

    fn apply_effects(&mut self, function: MethodId, span: Span, runs_now: bool) {
        let Some(effects) = self.effects.get(&function).cloned() else { return };
        effects.reads.iter().for_each(|&slot| self.read(slot, span));
        if runs_now {
            self.state.then(&effects.writes);
        }
    }

    /// The states after a condition when it is true and when it is false. Only a constant makes either unreachable.
    pub(super) fn condition(&mut self, condition: &Expr) -> (State, State) {
        let (mut when_true, mut when_false) = self.branches(condition);
        if condition.as_constant().is_none() && !condition.is_error() {
            let reachable = when_true.reachable || when_false.reachable;
            (when_true.reachable, when_false.reachable) = (reachable, reachable);
        }
        (when_true, when_false)
    }

    fn branches(&mut self, expr: &Expr) -> (State, State) {
        match &expr.kind {
            ExprKind::Constant(Constant::Bool(true)) => (self.state.take(), State::unreachable()),
            ExprKind::Constant(Constant::Bool(false)) => (State::unreachable(), self.state.take()),
            ExprKind::Unary { op: UnaryOp::Not, operand, .. } => {
                let (when_true, when_false) = self.branches(operand);
                (when_false, when_true)
            }
            ExprKind::Binary { op: op @ (BinaryOp::AndAlso | BinaryOp::OrElse), left, right, .. } => {
                let (left_true, left_false) = self.branches(left);
                let (goes_on, decided) =
                    if *op == BinaryOp::AndAlso { (left_true, left_false) } else { (left_false, left_true) };
                self.state = goes_on;
                let (mut when_true, mut when_false) = self.branches(right);
                if *op == BinaryOp::AndAlso {
                    when_false.join(&decided)
                } else {
                    when_true.join(&decided)
                }
                (when_true, when_false)
            }
            ExprKind::Conditional { condition, then, otherwise } => {
                let (first, second) = self.branches(condition);
                self.state = first;
                let (mut when_true, mut when_false) = self.branches(then);
                self.state = second;
                let (other_true, other_false) = self.branches(otherwise);
                when_true.join(&other_true);
                when_false.join(&other_false);
                (when_true, when_false)
            }
            ExprKind::Is { operand, local, .. } => {
                self.expr(operand);
                let when_false = self.state.clone();
                local.iter().for_each(|&local| self.initialize(local, true));
                (self.state.take(), when_false)
            }
            _ => {
                self.expr(expr);
                (self.state.clone(), self.state.take())
            }
        }
    }

    /// The tracked variable that an expression names. In a struct's constructor an automatic property is its field.
    fn slot(&self, expr: &Expr) -> Option<Slot> {
        match &expr.kind {
            ExprKind::Local(local) => self.slots.of_local(*local),
            ExprKind::This => self.slots.this,
            ExprKind::Field { receiver, field } => self.slots.of_field(self.slot(receiver.as_ref()?)?, field.def),
            ExprKind::Property(access) if matches!(access.receiver, Some(Expr { kind: ExprKind::This, .. })) => {
                let Implementation::Synthesized(Synthesized::GetField(field)) =
                    self.c?[access.getter?.def].implementation
                else {
                    return None;
                };
                self.slots.of_field(self.slots.this?, field)
            }
            _ => None,
        }
    }

    /// Evaluates the parts of a place that is about to be written. `counts_as_use` keeps its variable from being
    /// called unused.
    fn place(&mut self, target: &Expr, counts_as_use: bool) {
        let is_buffer = |field: &crate::Field| self.c.is_some_and(|c| c[field.def].fixed_length.is_some());
        match &target.kind {
            ExprKind::Field { receiver: Some(receiver), field }
                if is_buffer(field) && self.slot(receiver).is_some() =>
            {
                self.touch(receiver, true)
            }
            _ if self.slot(target).is_some() => self.touch(target, counts_as_use),
            _ => self.expr(target),
        }
    }

    /// Notes a mention of the variable at the root of a place, and checks that it may be captured.
    fn touch(&mut self, place: &Expr, is_read: bool) {
        match &place.kind {
            ExprKind::Field { receiver: Some(receiver), .. } if self.slot(place).is_some() => {
                self.touch(receiver, true)
            }
            ExprKind::This if self.this_is_struct && self.frame.depth > 0 => {
                self.find(Problem::CapturedStructThis, place.span, None)
            }
            ExprKind::Local(id) => {
                let Some(usage) = self.usage.get_mut(id.0 as usize) else { return };
                let local = &self.variables[*id];
                usage.read |= is_read || local.ref_kind.is_ref();
                usage.written |= !is_read;
                let is_captured = usage.declared && usage.depth < self.frame.depth;
                usage.captured |= is_captured;
                if is_captured && local.ref_kind.is_ref() {
                    self.find(Problem::CapturedReference, place.span, Some(local.name));
                }
            }
            _ => {}
        }
    }

    /// Assigns a local as part of its declaration.
    pub(super) fn initialize(&mut self, local: LocalId, counts_as_use: bool) {
        if let Some(usage) = self.usage.get_mut(local.0 as usize) {
            usage.read |= counts_as_use;
            usage.written = true;
        }
        self.assign_local(local);
    }

    pub(super) fn assign_local(&mut self, local: LocalId) {
        self.assign(self.slots.of_local(local));
    }

    fn assign(&mut self, slot: Option<Slot>) {
        if let Some(slot) = slot {
            self.state.set(self.slots.info(slot).bits.clone());
        }
    }

    pub(super) fn is_assigned(&self, state: &State, slot: Slot) -> bool {
        let info = self.slots.info(slot);
        let mut fields = self.slots.fields(slot).peekable();
        state.has(info.bits.clone())
            || info.ty == Type::ERROR
            || self.saw_error
            || match fields.peek() {
                Some(_) => fields.all(|(_, field)| self.is_assigned(state, field)),
                None => self.c.is_none_or(|c| is_empty_struct(c, info.ty)),
            }
    }

    fn read(&mut self, slot: Slot, span: Span) {
        let Some(c) = self.c.filter(|_| !self.is_assigned(&self.state, slot)) else { return };
        let info = self.slots.info(slot);
        let declared_at = info.local.map_or(0, |local| self.usage[local.0 as usize].depth);
        match (&mut self.local_function, info.field, info.local.map(|local| &self.variables[local])) {
            (Some((depth, reads)), ..) if declared_at < *depth => reads.push(slot),
            (_, Some(field), _) => self.find(Problem::UnassignedField, span, Some(c[field].name)),
            (_, _, None) => self.find(Problem::UnassignedThis, span, None),
            (_, _, Some(local)) => {
                let problem = match local.ref_kind {
                    RefKind::Out => Problem::UnassignedOutParam,
                    _ if c.is_reference_type(local.ty) => Problem::UnassignedLocal,
                    _ => Problem::UnassignedValueLocal,
                };
                self.find(problem, span, Some(local.name));
            }
        }
        // Once is enough to say it.
        self.assign(Some(slot));
    }
}
