//! Flow through statements, and jumps.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Flow, Region, State, Target};
use crate::tree::{ExprKind, ForEach, Iteration, LabelId, Loop, Node, Stmt, StmtKind, Switch, Try};
use crate::{Problem, Span};

impl Flow<'_> {
    pub(super) fn stmt(&mut self, stmt: &Stmt) {
        let does_something = !matches!(
            stmt.kind,
            StmtKind::Block(_) | StmtKind::Label(_) | StmtKind::LocalFunction(..) | StmtKind::Throw(_)
        );
        if self.state.reachable {
            self.warned_unreachable = false;
        } else if does_something && !self.warned_unreachable && !stmt.span.is_none() && !self.saw_error {
            self.warned_unreachable = true;
            self.find(Problem::UnreachableCode, stmt.span, None);
        }
        self.stmt_silently(stmt);
    }

    /// Walks a statement without asking whether it can be reached.
    pub(super) fn stmt_silently(&mut self, stmt: &Stmt) {
        match &stmt.kind {
            StmtKind::Block(block) => {
                self.declare(&block.locals);
                self.statements(&block.statements);
            }
            StmtKind::Expr(value) | StmtKind::YieldReturn(value) => self.expr(value),
            StmtKind::Let(local, value) => {
                self.expr(value);
                self.initialize(*local, !matches!(value.kind, ExprKind::Constant(_) | ExprKind::Default));
            }
            StmtKind::If { condition, then, otherwise } => {
                let (when_true, when_false) = self.condition(condition);
                self.state = when_true;
                self.stmt(then);
                let after_then = std::mem::replace(&mut self.state, when_false);
                otherwise.iter().for_each(|otherwise| self.stmt(otherwise));
                self.state.join(&after_then);
            }
            StmtKind::Loop(repeat) => self.repeat(repeat),
            StmtKind::ForEach(each) => self.for_each(each),
            StmtKind::Switch(switch) => self.switch(switch),
            StmtKind::Label(label) => self.label(*label),
            StmtKind::Goto(label) => self.jump(Target::Label(*label), stmt.span),
            StmtKind::Return(value) => {
                value.iter().for_each(|value| self.expr(value));
                self.jump(Target::Return, stmt.span);
            }
            StmtKind::YieldBreak => self.jump(Target::Return, stmt.span),
            StmtKind::Throw(value) => {
                value.iter().for_each(|value| self.expr(value));
                self.state = State::unreachable();
            }
            StmtKind::Try(guarded) => self.guarded(guarded),
            StmtKind::Using { resource: local, value, body }
            | StmtKind::Fixed { pointer: local, target: value, body } => {
                self.expr(value);
                self.initialize(*local, true);
                self.stmt(body);
            }
            StmtKind::Lock { object, body } => {
                self.expr(object);
                self.stmt(body);
            }
            StmtKind::LocalFunction(id, function) => self.local_function(*id, function),
        }
    }

    fn statements(&mut self, statements: &[Stmt]) {
        let known = self.stale_labels.len();
        statements.iter().for_each(|stmt| self.stmt(stmt));
        if self.stale_labels.len() > known {
            self.follow_backward_jumps(statements, known);
        }
    }

    /// Walks again from each stale label among `statements` to the next label. Without this, a chain of backward
    /// jumps would take a run over the whole body for each of its links.
    fn follow_backward_jumps(&mut self, statements: &[Stmt], mut next_stale: usize) {
        let label_of = |stmt: &Stmt| if let StmtKind::Label(label) = stmt.kind { Some(label) } else { None };
        let places: FxHashMap<_, _> =
            statements.iter().enumerate().filter_map(|(index, stmt)| Some((label_of(stmt)?, index))).collect();
        let mut end = self.state.take();
        while let Some(&label) = self.stale_labels.get(next_stale) {
            next_stale += 1;
            let Some(&place) = places.get(&label) else { continue };
            self.label(label);
            for stmt in &statements[place + 1..] {
                if let Some(next) = label_of(stmt) {
                    self.jump(Target::Label(next), Span::NONE);
                    break;
                }
                self.stmt(stmt);
            }
            end.join(&self.state.take());
        }
        self.state = end;
    }

    fn label(&mut self, label: LabelId) {
        let (incoming, passed) = self.labels.entry(label).or_insert_with(|| (State::unreachable(), false));
        incoming.join(&self.state);
        self.state.clone_from(incoming);
        *passed = true;
    }

    pub(super) fn jump(&mut self, target: Target, span: Span) {
        let state = self.state.take();
        self.send(target, state, span);
    }

    fn send(&mut self, target: Target, state: State, span: Span) {
        let leaves = |region: &&mut Region| !matches!(target, Target::Label(label) if region.labels.contains(&label));
        match (self.frame.regions.last_mut().filter(leaves), target) {
            (Some(region), _) => region.exits.push((target, state, span)),
            (None, Target::Return) => self.frame.returns.push((state, span)),
            (None, Target::Label(label)) => {
                let (incoming, passed) = self.labels.entry(label).or_insert_with(|| (State::unreachable(), false));
                let before = passed.then(|| incoming.clone());
                incoming.join(&state);
                self.stale_labels.extend(before.is_some_and(|before| before != *incoming).then_some(label));
            }
        }
    }

    fn repeat(&mut self, repeat: &Loop) {
        let test = |flow: &mut Self| match &repeat.condition {
            Some(condition) => flow.condition(condition),
            None => (flow.state.take(), State::unreachable()),
        };
        let mut exit = State::unreachable();
        if repeat.test_first {
            (self.state, exit) = test(self);
        }
        self.stmt(&repeat.body);
        self.label(repeat.continue_label);
        repeat.step.iter().for_each(|step| self.stmt(step));
        self.state = if repeat.test_first { exit } else { test(self).1 };
        self.label(repeat.break_label);
    }

    fn for_each(&mut self, each: &ForEach) {
        let (Iteration::Indexed(start) | Iteration::Enumerator { start, .. }) = &each.source;
        self.expr(start);
        let empty = self.state.clone();
        self.declare(&each.locals);
        self.stmt_silently(&each.assign);
        self.stmt(&each.body);
        self.label(each.continue_label);
        self.state = empty;
        self.label(each.break_label);
    }

    fn switch(&mut self, switch: &Switch) {
        self.expr(&switch.value);
        let entry = self.state.take();
        let known = switch.value.as_constant();
        let matched = known.and_then(|value| switch.sections.iter().position(|section| section.cases.contains(value)));
        let default = switch.sections.iter().position(|section| section.is_default);
        for (index, section) in switch.sections.iter().enumerate() {
            self.state = if known.is_none() || matched.or(default) == Some(index) {
                entry.clone()
            } else {
                State::unreachable()
            };
            self.label(section.label);
            self.statements(&section.statements);
            if self.state.reachable {
                let problem = if index + 1 == switch.sections.len() {
                    Problem::SwitchFallsOut
                } else {
                    Problem::SwitchFallsThrough
                };
                self.find(problem, section.span, None);
            }
        }
        self.state = if matched.or(default).is_none() { entry } else { State::unreachable() };
        self.label(switch.break_label);
    }

    fn guarded(&mut self, guarded: &Try) {
        let entry = self.state.clone();
        let Some(finally) = &guarded.finally else { return self.try_and_catches(guarded, &entry) };
        let protected = std::iter::once(&guarded.body).chain(guarded.catches.iter().map(|catch| &catch.body));
        let exits = self.in_region(protected, |flow| flow.try_and_catches(guarded, &entry));
        let mut end = std::mem::replace(&mut self.state, entry);
        for (_, _, span) in self.in_region([finally], |flow| flow.stmt(finally)) {
            self.find(Problem::JumpOutOfFinally, span, None);
        }
        for (target, mut state, span) in exits {
            state.then(&self.state);
            self.send(target, state, span);
        }
        end.then(&self.state);
        self.state = end;
    }

    fn try_and_catches(&mut self, guarded: &Try, entry: &State) {
        self.stmt(&guarded.body);
        for catch in &guarded.catches {
            let so_far = std::mem::replace(&mut self.state, entry.clone());
            self.declare(&catch.locals);
            if let Some(variable) = catch.variable {
                self.assign_local(variable);
                self.usage.get_mut(variable.0 as usize).into_iter().for_each(|usage| usage.caught = true);
            }
            if let Some(filter) = &catch.filter {
                self.state = self.condition(filter).0;
            }
            self.stmt(&catch.body);
            self.state.join(&so_far);
        }
    }

    /// Runs `walk`, holding back the jumps that leave `statements`, and gives those.
    fn in_region<'t>(
        &mut self,
        statements: impl IntoIterator<Item = &'t Stmt>,
        walk: impl FnOnce(&mut Self),
    ) -> Vec<(Target, State, Span)> {
        let mut labels = FxHashSet::default();
        for stmt in statements {
            Node::Stmt(stmt).for_each(&mut |node| {
                let Node::Stmt(stmt) = node else { return };
                match &stmt.kind {
                    StmtKind::Label(label) => labels.extend([*label]),
                    StmtKind::Loop(repeat) => labels.extend([repeat.break_label, repeat.continue_label]),
                    StmtKind::ForEach(each) => labels.extend([each.break_label, each.continue_label]),
                    StmtKind::Switch(switch) => {
                        labels.extend(switch.sections.iter().map(|section| section.label).chain([switch.break_label]))
                    }
                    _ => {}
                }
            });
        }
        self.frame.regions.push(Region { labels, exits: Vec::new() });
        walk(self);
        self.frame.regions.pop().map(|region| region.exits).unwrap_or_default()
    }
}
